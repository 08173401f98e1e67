//! Bundles: the ready arenas of a project, published as a zip that any engine can read.
//!
//! `manifest.json` lists every other entry with its SHA-256. `records/<kind>.json` is a list of records in the form
//! that `get` prints, and `assets/` holds the files of images, each named in its record's `file` field.

mod archive;
mod restore;
mod selection;
mod snapshot;

pub use archive::{from_bytes, read};
pub use restore::restoring;
pub use selection::{LeftOut, Selection};
pub use snapshot::Snapshot;

use crate::{Error, Project, Publication, Result, Store, files};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, io::Read, path::Path};

pub const EXTENSION: &str = "arenapack";
const FORMAT: &str = "arena-bundle";
const FORMAT_VERSION: u32 = 1;

/// The first entry of a bundle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Manifest {
    /// Always `arena-bundle`.
    pub format: String,
    pub format_version: u32,
    /// Counts the project's publications, from 1.
    pub version: u32,
    pub notes: String,
    /// The names of the arenas.
    pub arenas: Vec<String>,
    /// The SHA-256 of every other entry, in hexadecimal.
    pub entries: BTreeMap<String, String>,
}

#[non_exhaustive]
pub struct Bundle {
    pub manifest: Manifest,
    pub project: Project,
    /// Of the whole file, in hexadecimal.
    pub sha256: String,
}

/// What publishing did.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Published {
    pub version: u32,
    /// Of the whole file.
    pub sha256: String,
    pub arenas: Vec<String>,
    pub left_out: Vec<LeftOut>,
    pub playlists: Vec<String>,
    pub playlists_left_out: Vec<LeftOut<crate::records::Playlist>>,
}

/// Writes the ready arenas to `out`. The version goes up unless content and notes are just as they last were.
pub fn publish(store: &mut Store, out: &Path, notes: &str) -> Result<Published> {
    publish_unless(store, out, notes, &|| false)
}

/// As [`publish`], but nothing is written or recorded if `cancelled` says so once the bundle is built.
pub fn publish_unless(store: &mut Store, out: &Path, notes: &str, cancelled: &dyn Fn() -> bool) -> Result<Published> {
    if out.exists() && !looks_like_one(out) {
        return Err(Error::file(out, "it exists and is not a bundle, so it was left alone; choose another name"));
    }
    let mut selection = Selection::default();
    let Publication { version, sha256, .. } = store.record_publication(|project, last| {
        selection = Selection::of(project);
        selection.require_an_arena()?;
        let documents = selection.documents(project);
        let build = |version| {
            let bytes = archive::write(&documents, version, notes).map_err(|cause| Error::file(out, cause))?;
            Ok((Publication { version, notes: notes.to_owned(), sha256: archive::sha256(&bytes) }, bytes))
        };
        let unchanged = last.as_ref().map(|last| build(last.version)).transpose()?;
        let unchanged = unchanged.filter(|(again, _)| Some(again) == last.as_ref());
        let (publication, bytes) =
            unchanged.map_or_else(|| build(last.map_or(1, |last| last.version + 1)), Ok::<_, Error>)?;
        if cancelled() {
            return Err(Error::Request("publishing was cancelled".to_owned()));
        }
        files::clear_abandoned(files::folder_of(out));
        files::write_atomically(out, &bytes)?;
        Ok((publication, bytes))
    })?;
    let arenas = selection.ready.iter().map(|(_, name)| name.clone()).collect();
    let Selection { left_out, playlists, playlists_left_out, .. } = selection;
    let playlists = playlists.into_iter().map(|(_, name)| name).collect();
    Ok(Published { version, sha256, arenas, left_out, playlists, playlists_left_out })
}

/// Whether a file starts as a bundle does, or failing that is named like one and is not a project.
pub(crate) fn looks_like_one(path: &Path) -> bool {
    let mut start = Vec::new();
    // A file that cannot be read is judged by its name, and whoever opens it next reports why.
    let _ = std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    let named = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION));
    start.get(30..).is_some_and(|name| name.starts_with(archive::MANIFEST.as_bytes()))
        || named && !start.starts_with(b"SQLite")
}
