//! Taking a folder's changes into its project.

use super::Comparison;
use super::ledger::SyncState;
use crate::base::{Error, Result, english, files};
use crate::editing::diff;
use crate::formats::folder::{self, Digest, is_a_record, read};
use crate::model::{Id, Project, Stored, Transaction};
use crate::storage::Session;
use crate::storage::store::Staged;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A pull that removes more records than this is as likely a mishap as a teammate's work.
const MOST_REMOVED_UNASKED: usize = 25;

/// What a folder has that its project lacks. Nothing has been changed yet.
pub struct Pull {
    pub(super) staged: Staged,
    pub news: Vec<String>,
    /// If there is one, the author has to confirm it first.
    pub deletion: Option<Deletion>,
}

/// Many records whose files have gone. It displays as "640 records (412 markers, 60 items and 168 others)".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deletion {
    /// How many of each kind, the most first.
    kinds: Vec<(usize, String)>,
}

impl Deletion {
    fn of(removed: &[&Stored]) -> Option<Deletion> {
        let counted = removed
            .chunk_by(|a, b| a.kind.name == b.kind.name)
            .map(|all| (all.len(), english::count(all.len(), &all[0].kind.noun(), all[0].kind.plural)));
        let mut kinds: Vec<_> = counted.collect();
        kinds.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        (removed.len() > MOST_REMOVED_UNASKED).then_some(Deletion { kinds })
    }

    pub(super) fn refusal(&self, folder: &Path) -> Error {
        Error::denied(format!(
            "the files of {self} have gone from {}, and nothing was taken in. Put them back, as by checking out the right branch, \
             or run sync --force to back the project up and delete those records",
            folder.display()
        ))
    }
}

impl fmt::Display for Deletion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = |kinds: &[(usize, String)]| kinds.iter().map(|(count, _)| count).sum::<usize>();
        let (most, rest) = self.kinds.split_at(self.kinds.len().min(4));
        let others = (!rest.is_empty()).then(|| english::count(total(rest), "other", "others"));
        let parts: Vec<String> = most.iter().map(|(_, words)| words.clone()).chain(others).collect();
        write!(f, "{} ({})", english::count(total(&self.kinds), "record", "records"), english::list(&parts, "and"))
    }
}

impl Pull {
    /// Saves it as one step to undo, and gives its news. The session's project must be the one that it was made from.
    pub fn commit(self, session: &mut Session) -> Result<Vec<String>> {
        session.stage(self.staged);
        session.commit(&Transaction::new("Take in the linked folder")).map(|()| self.news)
    }
}

impl Comparison {
    /// `None` if the folder has nothing new.
    pub fn pull(&self) -> Result<Option<Pull>> {
        let (project, folder) = (&*self.project, &self.link.folder);
        let edited: BTreeSet<Id> =
            self.ours.iter().filter(|(path, _)| self.changed_here(path)).map(|(_, (id, _))| *id).collect();
        let vanished: Vec<&String> = self
            .ledger
            .agreed
            .keys()
            .filter(|path| self.changed_there(path) && !self.theirs.contains_key(*path))
            .collect();
        // A record that has been edited here since its file was removed is kept.
        let gone = vanished.iter().filter(|path| is_a_record(path)).filter_map(|path| Some(self.ours.get(*path)?.0));
        let gone: BTreeSet<Id> = gone.filter(|id| !edited.contains(id)).collect();
        let changed: Vec<&str> = self.theirs.keys().map(String::as_str).filter(|path| self.has_news(path)).collect();
        if changed.is_empty() && vanished.is_empty() {
            return Ok(None);
        }
        let read::Taken { after, mut warnings, files, rewired } =
            read::take_in(project, folder, &self.theirs, &changed, &gone)?;

        let mut ledger = self.ledger.clone();
        vanished.iter().for_each(|path| ledger.agree(path, None, None));
        for (path, record) in files.iter().filter_map(|(path, id)| Some((path, after.stored(*id)?))) {
            // One that names its picture or a marker otherwise than the project would is left to be written again.
            let own = Some(folder::files_of_record(&after, record))
                .filter(|own| !rewired.contains(&record.id) && own.keys().all(|path| self.theirs.contains_key(path)));
            let ours = own.and_then(|own| Some(Digest::of(path, own.get(path)?)));
            ledger.agree(path, ours.as_ref(), self.theirs.get(path));
        }

        let (touched, taken_in) =
            (project.changed_records(&after), files.iter().map(|(_, id)| *id).collect::<BTreeSet<Id>>());
        let (kept, removed): (Vec<&Stored>, Vec<&Stored>) = project
            .all_stored()
            .filter(|record| touched.contains(&record.id))
            .partition(|record| after.stored(record.id).is_some());
        let overwritten = kept.iter().filter(|record| edited.contains(&record.id) && taken_in.contains(&record.id));
        let swept_away = removed.iter().filter(|record| !gone.contains(&record.id));
        let mut rescued = BTreeMap::new();
        for (record, what) in overwritten
            .map(|record| (record, "was changed on both sides. The folder's stands"))
            .chain(swept_away.map(|record| (record, "belongs to a record that was removed. It has gone too")))
        {
            rescued.extend(copies(project, record, folder));
            let path = folder::paths::of(project, record);
            warnings.push(format!("{path} {what}, and the project's is kept beside it with the ending .mine."));
        }
        let summary = (!touched.is_empty())
            .then(|| format!("The linked folder {}.", diff::in_brief(&diff::between(project, &after))));
        Ok(Some(Pull {
            news: summary.into_iter().chain(warnings).collect(),
            deletion: Deletion::of(&removed),
            staged: Staged {
                project: (!touched.is_empty()).then(|| Arc::new(after)),
                setting: (SyncState::setting(&self.link.project_file, folder), ledger.to_text()),
                rescued: rescued.into_iter().collect(),
            },
        }))
    }

    /// With no pull, what has to be saved with an edit so that the edit is not mistaken for the folder's.
    pub(super) fn staged(&self) -> Staged {
        let setting = (SyncState::setting(&self.link.project_file, &self.link.folder), self.ledger.to_text());
        Staged { project: None, setting, rescued: Vec::new() }
    }

    /// Whether it is a record's file that has changed in the folder, or whose picture or sound has.
    fn has_news(&self, path: &str) -> bool {
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        let beside = self.theirs.range(format!("{stem}.")..format!("{stem}/")).map(|(other, _)| other);
        let mut assets = beside.filter(|other| !is_a_record(other) && self.ours.contains_key(*other));
        is_a_record(path) && (self.changed_there(path) || assets.any(|asset| self.changed_there(asset)))
    }
}

/// A record's files, under names that hold nothing else.
fn copies(project: &Project, record: &Stored, folder: &Path) -> impl Iterator<Item = (PathBuf, Arc<[u8]>)> {
    folder::files_of_record(project, record).into_iter().filter_map(move |(path, bytes)| {
        let names = [format!("{path}.mine")].into_iter().chain((2..).map(|number| format!("{path}.{number}.mine")));
        let is_free = |file: &PathBuf| !file.exists() || files::read(file).is_ok_and(|old| *old == *bytes);
        Some((names.map(|name| folder.join(name)).find(is_free)?, bytes))
    })
}
