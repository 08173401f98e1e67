//! A project as a folder of JSON, one file to a record, so that two people's work merges in git.

mod paths;
mod read;
mod sync;

pub use sync::{Incoming, Pull, look, push, sync};

use crate::shape::SCHEMA;
use crate::{Catalog, Entry, Error, Project, Publication, Result, Store, files, json::tidy};
use serde_json::{Value, json};
use std::{collections::BTreeMap, path::Path, sync::Arc};

const MANIFEST: &str = "arena-studio.json";
const FORMAT_VERSION: u64 = 1;
/// The field in which a record names the file beside it that holds its picture or its sound.
const FILE: &str = "file";

/// Files by their path in the folder, with `/` between its parts.
type Files = BTreeMap<String, Arc<[u8]>>;

fn files_of_record(project: &Project, entry: &Entry) -> Files {
    let (path, document) = (paths::of(project, entry), project.document(entry));
    let mut body =
        json!({ SCHEMA: format!("{}schemas/{}.json", "../".repeat(path.matches('/').count()), entry.kind.name) });
    body.as_object_mut().zip(document.body.as_object()).into_iter().for_each(|(all, own)| all.extend(own.clone()));
    let asset = document.data.map(|data| {
        let ending = files::extension_for(&data);
        let stem = path.trim_end_matches(".json");
        (format!("{}.{ending}", stem), data)
    });
    asset.iter().for_each(|(path, _)| body[FILE] = path.rsplit('/').next().into());
    [(path, tidy(&body).into_bytes().into())].into_iter().chain(asset).collect()
}

fn files_of(project: &Project) -> Files {
    project
        .catalog()
        .kinds()
        .iter()
        .flat_map(|kind| project.entries(kind.name))
        .flat_map(|entry| files_of_record(project, entry))
        .collect()
}

/// A file that would not change is left alone.
fn write(folder: &Path, path: &str, bytes: &[u8]) -> Result<()> {
    let file = folder.join(path);
    if std::fs::read(&file).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    std::fs::create_dir_all(files::folder_of(&file)).map_err(|error| Error::io(&file, &error))?;
    files::write_atomically(&file, bytes)
}

fn remove(folder: &Path, path: &str) -> Result<()> {
    let file = folder.join(path);
    std::fs::remove_file(&file).map_err(|error| Error::io(&file, &error))?;
    // It goes only if that was its last file.
    _ = std::fs::remove_dir(files::folder_of(&file));
    Ok(())
}

/// All that is in a folder besides its records.
fn furnish(folder: &Path, catalog: &Catalog, last: Option<Publication>) -> Result<()> {
    let theirs =
        manifest(folder).ok().flatten().filter(|theirs| last.as_ref().is_none_or(|ours| theirs.version > ours.version));
    write(
        folder,
        MANIFEST,
        tidy(&json!({ "format": "arena-folder", "format_version": FORMAT_VERSION, "last_published": theirs.or(last) }))
            .as_bytes(),
    )?;
    catalog.kinds().iter().try_for_each(|kind| {
        write(folder, &format!("schemas/{}.json", kind.name), tidy(&kind.file_schema()).as_bytes())
    })
}

/// The version that was last published from it.
fn manifest(folder: &Path) -> Result<Option<Publication>> {
    let file = folder.join(MANIFEST);
    if !file.is_file() {
        return Err(Error::file(folder, format!("it has no {MANIFEST}, so it is not an unpacked project")));
    }
    let manifest: Value = files::parse_json(&files::read_text(&file)?).map_err(|cause| Error::file(&file, cause))?;
    if manifest["format_version"].as_u64().is_some_and(|version| version > FORMAT_VERSION) {
        return Err(Error::file(folder, "it was written by a newer Arena Studio; update to read it"));
    }
    Ok(serde_json::from_value(manifest["last_published"].clone()).ok())
}

/// Makes a folder hold exactly a project's records, and gives how many files that is. Other files in it are left alone.
pub fn unpack(store: &Store, folder: &Path) -> Result<usize> {
    let (project, is_ours) = (store.project(), folder.join(MANIFEST).exists());
    let (wanted, found) = (files_of(project), read::scan(folder, project.catalog())?);
    if let Some(stray) = found.keys().next().filter(|_| !is_ours) {
        return Err(Error::file(
            folder,
            format!(
                "it is not an unpacked project and already holds {stray}, so it was left alone; choose an empty folder"
            ),
        ));
    }
    is_ours.then(|| manifest(folder)).transpose()?;
    furnish(folder, project.catalog(), store.last_publication()?)?;
    wanted.iter().try_for_each(|(path, bytes)| write(folder, path, bytes))?;
    found.keys().filter(|path| !wanted.contains_key(*path)).try_for_each(|path| remove(folder, path))?;
    Ok(wanted.len())
}

/// Makes a new project from a folder, and gives it with any warnings.
pub fn pack(folder: &Path, path: &Path, catalog: Arc<Catalog>) -> Result<(Store, Vec<String>)> {
    let (last, found, empty) = (manifest(folder)?, read::scan(folder, &catalog)?, Project::empty(catalog));
    let taken = read::take_in(&empty, folder, &found, found.keys(), &[])?;
    let store = Store::create(path, &taken.after)?;
    last.iter().try_for_each(|last| store.continue_from(last))?;
    Ok((store, taken.warnings))
}

/// Keeps a project in step with a folder that holds the same records now.
pub fn link(store: &Store, folder: &Path) -> Result<()> {
    sync::start(store, folder)?;
    store.link_folder(Some(folder))
}

/// Links a folder that may hold a project already. Its records are then taken in, and nothing on either side is removed.
pub fn adopt(store: &Store, folder: &Path) -> Result<()> {
    if folder.join(MANIFEST).exists() {
        manifest(folder).and_then(|_| store.link_folder(Some(folder)))
    } else {
        unpack(store, folder).and_then(|_| link(store, folder))
    }
}
