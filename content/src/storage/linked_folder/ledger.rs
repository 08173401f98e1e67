//! What a project and a folder held when they last agreed. Whichever has changed since goes to the other.
//!
//! The project keeps the ledger that it syncs by, so an older copy of it brings its own, and sees all that has come since
//! as new. A hidden copy in the folder says which project last wrote there, and what.

use crate::base::{Result, files};
use crate::formats::folder::{Digest, Writer};
use crate::storage::Store;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// Git ignores all that is in it.
pub(super) const HIDDEN: &str = ".arena-sync";
/// With no ending, since scripts take every `.json` in a subfolder for a record.
const FILE: &str = "ledger";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SyncState {
    /// The project that it is for, as a path from the folder.
    pub project: String,
    /// For each file: what the project would have written, and what was there. They differ for one that was typed by hand.
    pub agreed: BTreeMap<String, (Option<Digest>, Option<Digest>)>,
}

impl SyncState {
    pub fn new(project_file: &Path, folder: &Path) -> SyncState {
        SyncState { project: files::relative(project_file, folder), agreed: BTreeMap::new() }
    }

    /// The name of the project's setting that holds its ledger for a folder.
    pub fn setting(project_file: &Path, folder: &Path) -> String {
        format!("ledger for {}", files::relative(folder, files::folder_of(project_file)))
    }

    pub fn parse(text: &str) -> Option<SyncState> {
        serde_json::from_str(text).ok()
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn in_project(store: &Store, folder: &Path) -> Result<Option<SyncState>> {
        Ok(store.setting(&SyncState::setting(store.path(), folder))?.and_then(|text| SyncState::parse(&text)))
    }

    pub fn keep_in_project(&self, store: &Store, folder: &Path) -> Result<()> {
        store.set_setting(&SyncState::setting(store.path(), folder), Some(&self.to_text()))
    }

    pub fn in_folder(folder: &Path) -> Option<SyncState> {
        serde_json::from_slice(&files::read(&folder.join(HIDDEN).join(FILE)).ok()?).ok()
    }

    pub fn keep_in_folder(&self, folder: &Path) -> Result<()> {
        let mut writer = Writer::new(folder);
        writer.write(&format!("{HIDDEN}/.gitignore"), b"*\n")?;
        writer.write(&format!("{HIDDEN}/{FILE}"), self.to_text().as_bytes())?;
        writer.finish()
    }

    pub fn ours(&self, path: &str) -> Option<&Digest> {
        self.agreed.get(path)?.0.as_ref()
    }

    pub fn theirs(&self, path: &str) -> Option<&Digest> {
        self.agreed.get(path)?.1.as_ref()
    }

    pub fn agree(&mut self, path: &str, ours: Option<&Digest>, theirs: Option<&Digest>) {
        match ours.or(theirs) {
            Some(_) => self.agreed.insert(path.to_owned(), (ours.cloned(), theirs.cloned())),
            None => self.agreed.remove(path),
        };
    }
}

/// Whether a path from the folder names a project other than this one. One that is no longer there has been moved, and is
/// taken to be this one.
pub(super) fn is_another(named: &str, project_file: &Path, folder: &Path) -> bool {
    let named = folder.join(named);
    named.is_file() && named.canonicalize().ok() != project_file.canonicalize().ok()
}
