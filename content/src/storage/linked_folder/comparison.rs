//! One look at a project and its folder, and writing the project's changes to the folder.

use super::ledger::{SyncState, is_another};
use super::{Agreed, Link};
use crate::base::{Result, files};
use crate::formats::folder::{self, Digest, Listing, Writer, publications, read};
use crate::model::{Id, Project};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Making one changes nothing.
pub struct Comparison {
    pub(super) link: Link,
    pub(super) project: Arc<Project>,
    pub(super) ledger: SyncState,
    pub(super) ours: BTreeMap<String, (Id, Digest)>,
    pub(super) theirs: Listing,
}

impl Comparison {
    pub fn new(link: Link, project: Arc<Project>) -> Result<Comparison> {
        folder::manifest(&link.folder)?;
        let (ours, theirs) = (folder::listing_of(&project), read::scan(&link.folder, project.catalog())?);
        let mut ledger = SyncState::new(&link.project_file, &link.folder);
        ledger.agreed = match link.ledger.as_deref().and_then(SyncState::parse) {
            Some(kept) => kept.agreed,
            // With only the folder's, the project may be an older copy. So that counts only where the project bears it out.
            None => SyncState::in_folder(&link.folder)
                .filter(|kept| !is_another(&kept.project, &link.project_file, &link.folder))
                .into_iter()
                .flat_map(|kept| kept.agreed)
                .filter(|(path, (was, _))| was.as_ref() == ours.get(path).map(|(_, digest)| digest))
                .collect(),
        };
        let mut comparison = Comparison { link, project, ledger, ours, theirs };
        for path in comparison.paths() {
            let theirs = comparison.theirs.get(&path);
            if comparison.ours(&path) == theirs {
                comparison.ledger.agree(&path, theirs, theirs);
            }
        }
        Ok(comparison)
    }

    fn paths(&self) -> BTreeSet<String> {
        self.ours.keys().chain(self.theirs.keys()).chain(self.ledger.agreed.keys()).cloned().collect()
    }

    fn ours(&self, path: &str) -> Option<&Digest> {
        self.ours.get(path).map(|(_, digest)| digest)
    }

    pub(super) fn changed_here(&self, path: &str) -> bool {
        self.ours(path) != self.ledger.ours(path)
    }

    pub(super) fn changed_there(&self, path: &str) -> bool {
        self.theirs.get(path) != self.ledger.theirs(path)
    }

    /// Writes the project's changes. It never touches a file with changes that have not been taken in.
    pub fn push(mut self) -> Result<Agreed> {
        let is_due = |path: &String| {
            let lacks_a_side = self.ours(path).is_some() != self.theirs.contains_key(path);
            !self.changed_there(path) && (self.changed_here(path) || lacks_a_side)
        };
        let (written, removed): (Vec<String>, Vec<String>) =
            self.paths().into_iter().filter(is_due).partition(|path| self.ours.contains_key(path));
        // A renamed record's new file comes before its old one goes, unless some disks would take the two for one.
        let new_names: BTreeSet<String> = written.iter().map(|path| path.to_lowercase()).collect();
        let (first, last): (Vec<_>, Vec<_>) =
            removed.into_iter().partition(|path| new_names.contains(&path.to_lowercase()));
        let mut writer = Writer::new(&self.link.folder);
        // A record's picture or sound comes before the file that names it.
        let (records, assets): (Vec<_>, Vec<_>) = written.into_iter().partition(|path| folder::is_a_record(path));
        for path in [first, assets, records, last].concat() {
            self.push_file(&mut writer, &path)?;
        }
        folder::write_manifest_and_schemas(&mut writer, &self.project)?;
        writer.finish()?;

        let Link { project_file, folder, ledger: kept, own_publication } = &self.link;
        own_publication.iter().try_for_each(|own| publications::record(folder, own))?;
        self.ledger.keep_in_folder(folder)?;
        let text = Some(self.ledger.to_text()).filter(|text| Some(text) != kept.as_ref());
        Ok(Agreed {
            ledger: text.map(|text| (SyncState::setting(project_file, folder), text)),
            linked_from: self.ledger.project,
            published: publications::last(folder)?,
        })
    }

    fn push_file(&mut self, writer: &mut Writer, path: &str) -> Result<()> {
        // Git may have been at it since the look.
        let now = files::read(&self.link.folder.join(path)).ok().map(|bytes| Digest::of(path, &bytes));
        if now.as_ref() != self.theirs.get(path) {
            return Ok(());
        }
        let ours = self.ours.get(path);
        match ours.and_then(|(id, _)| self.project.stored(*id)) {
            Some(record) => writer.write(path, &folder::files_of_record(&self.project, record)[path])?,
            None if now.is_some() => writer.remove(path)?,
            None => {}
        }
        let digest = ours.map(|(_, digest)| digest);
        self.ledger.agree(path, digest, digest);
        Ok(())
    }
}
