//! A whole project to a folder, and back.

use super::ledger::{HIDDEN, SyncState, is_another};
use super::{Destroy, Link};
use crate::base::{Error, Result, english, files};
use crate::formats::folder::{self, Digest, MANIFEST, Writer, publications, read};
use crate::model::Catalog;
use crate::storage::Store;
use std::path::Path;
use std::sync::Arc;

pub struct Unpacked {
    /// How many hold the project's records.
    pub files: usize,
    pub warnings: Vec<String>,
}

/// What is known of where a folder's files came from.
struct History(Vec<SyncState>);

impl History {
    /// Refuses a folder that another project has written, and that this one was not made from.
    fn of(store: &Store, folder: &Path, is_linked: bool, destroy: Destroy) -> Result<History> {
        let is_ours = |ledger: &SyncState| !is_another(&ledger.project, store.path(), folder);
        let (own, last_written) = (SyncState::in_project(store, folder)?.filter(is_ours), SyncState::in_folder(folder));
        if let Some(other) =
            last_written.as_ref().filter(|last| own.is_none() && !is_ours(last) && destroy == Destroy::Refuse)
        {
            let cause = format!(
                "it is the folder of another project, {}, so it was left alone; choose an empty folder, or replace it with --force",
                other.project
            );
            return Err(Error::file(folder, cause));
        }
        // A linked project may be an older copy of the one that last wrote there.
        let last_written = last_written.filter(|last| is_ours(last) && !(is_linked && own.is_some()));
        Ok(History(own.into_iter().chain(last_written).collect()))
    }

    /// Whether the project wrote this very file, or has taken it in.
    fn vouches_for(&self, path: &str, digest: &Digest) -> bool {
        self.0.iter().any(|ledger| ledger.theirs(path) == Some(digest))
    }
}

/// Writes a project's records to a folder, and removes the files of those that it no longer has. Someone else's new files
/// are kept and their changes refuse it, unless it is forced. A copy is kept of any file of theirs that is replaced.
pub fn unpack(store: &Store, folder: &Path, destroy: Destroy) -> Result<Unpacked> {
    let project = store.project();
    let (wanted, found) = (folder::listing_of(project), read::scan(folder, project.catalog())?);
    if folder.join(MANIFEST).exists() {
        folder::manifest(folder)?;
    } else if let Some(stray) = found.keys().next() {
        let cause = format!(
            "it is not an unpacked project and already holds {stray}, so it was left alone; choose an empty folder"
        );
        return Err(Error::file(folder, cause));
    }
    let is_linked = Link::of(store)?.is_some_and(|link| files::relative(link.folder(), folder).is_empty());
    let history = History::of(store, folder, is_linked, destroy)?;
    let differs = |(path, digest): &(&String, &Digest)| wanted.get(*path).is_none_or(|(_, ours)| ours != *digest);
    let foreign = found.iter().filter(differs).filter(|(path, digest)| !history.vouches_for(path, digest));
    let (mut replaced, mut kept): (Vec<&String>, Vec<&String>) =
        foreign.map(|(path, _)| path).partition(|path| wanted.contains_key(*path));
    match destroy {
        Destroy::Force => replaced.append(&mut kept),
        // With no history, as in a fresh clone, the project's own earlier output cannot be told from anyone else's.
        Destroy::Refuse if replaced.is_empty() || history.0.is_empty() => {}
        Destroy::Refuse => {
            let cause = format!(
                "someone else has changed {}, so it was left alone; take their changes in with sync or pack, or replace them with --force",
                some_of(&replaced)
            );
            return Err(Error::file(folder, cause));
        }
    }

    let (mut writer, mut ledger) = (Writer::new(folder), SyncState::new(store.path(), folder));
    for path in &replaced {
        writer.write(&format!("{HIDDEN}/replaced/{path}"), &files::read(&folder.join(path))?)?;
    }
    folder::write_manifest_and_schemas(&mut writer, project)?;
    let mut stale = found.keys().filter(|path| !wanted.contains_key(*path) && kept.binary_search(path).is_err());
    stale.try_for_each(|path| writer.remove(path))?;
    for (path, (id, digest)) in &wanted {
        if let Some(record) = project.stored(*id).filter(|_| found.get(path) != Some(digest)) {
            writer.write(path, &folder::files_of_record(project, record)[path])?;
        }
        ledger.agree(path, Some(digest), Some(digest));
    }
    writer.finish()?;
    store.last_publication()?.iter().try_for_each(|last| publications::record(folder, last))?;
    ledger.keep_in_folder(folder)?;
    if is_linked {
        ledger.keep_in_project(store, folder)?;
    }
    let warnings = [
        (!kept.is_empty())
            .then(|| format!("Kept {}, which the project has never had; --force removes such files.", some_of(&kept))),
        (!replaced.is_empty()).then(|| format!("Replaced {}, with copies in {HIDDEN}/replaced.", some_of(&replaced))),
    ];
    Ok(Unpacked { files: wanted.len(), warnings: warnings.into_iter().flatten().collect() })
}

fn some_of(paths: &[&String]) -> String {
    match paths {
        [first, rest @ ..] if !rest.is_empty() => {
            format!("{first} and {}", english::count(rest.len(), "other file", "other files"))
        }
        _ => paths.iter().map(|path| path.as_str()).collect(),
    }
}

/// Makes a new project from a folder, and gives it with any warnings.
pub fn pack(folder: &Path, path: &Path, catalog: Arc<Catalog>) -> Result<(Store, Vec<String>)> {
    let (last, found) = (publications::last(folder)?, read::scan(folder, &catalog)?);
    let read::Taken { after, warnings, files, .. } = read::as_listed(folder, &found, catalog)?;
    let store = Store::create(path, &after)?;
    let mut ledger = SyncState::new(path, folder);
    files.iter().for_each(|(file, _)| ledger.agree(file, None, found.get(file)));
    ledger.keep_in_project(&store, folder)?;
    store.disown_versions()?;
    last.iter().try_for_each(|last| store.continue_from(last))?;
    Ok((store, warnings))
}
