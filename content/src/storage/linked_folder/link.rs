//! Making and ending a link, and telling a linked project from a copy of one.

use super::ledger::{SyncState, is_another};
use super::{Destroy, unpack};
use crate::base::{Result, files};
use crate::formats::bundle::Publication;
use crate::formats::folder::{self, MANIFEST, read};
use crate::storage::Store;
use std::path::{Path, PathBuf};

/// The setting that says where the project was, as a path from its folder, when the two last agreed.
const LINKED_FROM: &str = "linked from";

/// A project's link, as its file has it just now. It can be used on another thread.
pub struct Link {
    pub(super) project_file: PathBuf,
    pub(super) folder: PathBuf,
    pub(super) ledger: Option<String>,
    pub(super) own_publication: Option<Publication>,
}

/// What a project is to remember of a sync.
pub struct Agreed {
    pub(super) ledger: Option<(String, String)>,
    pub(super) linked_from: String,
    pub(super) published: Option<Publication>,
}

/// The project that this one is a copy of, if that is the one whose link it has.
fn original(store: &Store, folder: &Path) -> Result<Option<PathBuf>> {
    let from = store.setting(LINKED_FROM)?.or_else(|| Some(SyncState::in_folder(folder)?.project));
    Ok(from.filter(|from| is_another(from, store.path(), folder)).map(|from| folder.join(from)))
}

impl Link {
    /// A copy of a linked project has none.
    pub fn of(store: &Store) -> Result<Option<Link>> {
        let Some(folder) = store.linked_folder()? else { return Ok(None) };
        if original(store, &folder)?.is_some() {
            return Ok(None);
        }
        let ledger = store.setting(&SyncState::setting(store.path(), &folder))?;
        Ok(Some(Link {
            project_file: store.path().to_owned(),
            folder,
            ledger,
            own_publication: store.own_publication()?,
        }))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

impl Agreed {
    /// It writes to the project only if there is something new.
    pub fn save(&self, store: &Store) -> Result<()> {
        self.ledger.iter().try_for_each(|(name, text)| store.set_setting(name, Some(text)))?;
        if store.setting(LINKED_FROM)?.as_ref() != Some(&self.linked_from) {
            store.set_setting(LINKED_FROM, Some(&self.linked_from))?;
        }
        let known = store.last_publication()?.map(|last| last.version);
        self.published.iter().filter(|last| Some(last.version) > known).try_for_each(|last| store.continue_from(last))
    }
}

/// Keeps a project in step with the folder that it has just been unpacked to or packed from.
pub fn link(store: &Store, folder: &Path) -> Result<()> {
    let (ours, theirs) = (folder::listing_of(store.project()), read::scan(folder, store.project().catalog())?);
    let mut ledger = SyncState::new(store.path(), folder);
    // Files that were packed under other names stay on record, so that the first sync puts them in their places.
    let packed = SyncState::in_project(store, folder)?.unwrap_or_default().agreed;
    ledger.agreed.extend(packed.into_iter().filter(|(_, (ours, _))| ours.is_none()));
    for (path, (_, digest)) in ours.iter().filter(|(path, _)| theirs.contains_key(*path)) {
        ledger.agree(path, Some(digest), theirs.get(path));
    }
    ledger.keep_in_folder(folder)?;
    point_at(store, folder, &ledger)
}

/// Links a folder that may hold a project already. Its records are then taken in, and nothing on either side is removed.
pub fn adopt(store: &Store, folder: &Path) -> Result<()> {
    if folder.join(MANIFEST).exists() {
        folder::manifest(folder)?;
        store.disown_versions()?;
        point_at(store, folder, &SyncState::new(store.path(), folder))
    } else {
        unpack(store, folder, Destroy::Refuse).and_then(|_| link(store, folder))
    }
}

fn point_at(store: &Store, folder: &Path, ledger: &SyncState) -> Result<()> {
    ledger.keep_in_project(store, folder)?;
    store.set_setting(LINKED_FROM, Some(&files::relative(store.path(), folder)))?;
    store.link_folder(Some(folder))
}

pub fn unlink(store: &Store) -> Result<()> {
    store.link_folder(None).and_then(|()| store.set_setting(LINKED_FROM, None))
}

/// Ends the link that a copy has from its original, so that it stays ended if the original goes. Gives what to tell.
pub fn unlink_copy(store: &Store) -> Result<Option<String>> {
    let Some(folder) = store.linked_folder()? else { return Ok(None) };
    let Some(original) = original(store, &folder)? else { return Ok(None) };
    unlink(store)?;
    store.set_setting(&SyncState::setting(store.path(), &folder), None)?;
    store.disown_versions()?;
    let original = original.file_name().unwrap_or_default().display();
    Ok(Some(format!("This project is a copy of {original}, so it is not linked to {}.", folder.display())))
}
