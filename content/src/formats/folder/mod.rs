//! A project as a folder of JSON, one file to a record, so that two people's work merges in git.

mod identity;
mod namesakes;
pub(crate) mod paths;
pub(crate) mod publications;
pub(crate) mod read;
mod writer;

pub(crate) use writer::Writer;

use super::extension_for;
use crate::base::json::tidy;
use crate::base::{Error, Result, files};

use crate::model::shape::SCHEMA;
use crate::model::{Id, Project, Stored};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) const MANIFEST: &str = "arena-studio.json";
/// The field in which a record names the file beside it that holds its picture or its sound.
const FILE: &str = "file";

/// Files by their path in the folder, with `/` between its parts.
pub(crate) type Files = BTreeMap<String, Arc<[u8]>>;

/// Stands for a file's bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Digest(String);

/// The same for each file in a folder.
pub(crate) type Listing = BTreeMap<String, Digest>;

impl Digest {
    pub fn of(path: &str, bytes: &[u8]) -> Digest {
        let mut digest = Sha256::new();
        // Git on Windows may change the ends of a record's lines.
        let is_text = is_a_record(path);
        bytes.split(|byte| is_text && *byte == b'\r').for_each(|part| digest.update(part));
        Digest(format!("{:.16}", format!("{:x}", digest.finalize())))
    }
}

/// Any other file is a record's picture, sound or font.
pub(crate) fn is_a_record(path: &str) -> bool {
    path.as_bytes().last_chunk::<5>().is_some_and(|ending| ending.eq_ignore_ascii_case(b".json"))
}

/// A record's JSON, and its picture or its sound.
pub(crate) fn files_of_record(project: &Project, record: &Stored) -> Files {
    let (path, document) = (paths::of(project, record), project.document_of(record));
    let mut body =
        json!({ SCHEMA: format!("{}schemas/{}.json", "../".repeat(path.matches('/').count()), record.kind.name) });
    if let (Some(all), Value::Object(own)) = (body.as_object_mut(), document.body) {
        all.extend(own);
    }
    let asset = document.data.map(|data| {
        let stem = path.strip_suffix(".json").unwrap_or(&path);
        (format!("{stem}.{}", extension_for(&data)), data)
    });
    asset.iter().for_each(|(path, _)| body[FILE] = path.rsplit('/').next().into());
    [(path, tidy(&body).into_bytes().into())].into_iter().chain(asset).collect()
}

/// The files that a project would write, each with the record that it is of.
pub(crate) fn listing_of(project: &Project) -> BTreeMap<String, (Id, Digest)> {
    let files = project
        .all_stored()
        .flat_map(|record| files_of_record(project, record).into_iter().map(|file| (record.id, file)));
    files.map(|(id, (path, bytes))| (path.clone(), (id, Digest::of(&path, &bytes)))).collect()
}

/// All that is in a folder besides its records and its published versions.
pub(crate) fn write_manifest_and_schemas(writer: &mut Writer, project: &Project) -> Result<()> {
    if !writer.folder().join(MANIFEST).exists() || project.format_version() > 1 {
        let known = known_manifest(writer)?;
        let version = known["format_version"].as_u64().unwrap_or(1).max(project.format_version().into());
        write_manifest(writer, version.into(), known["last_published"].clone())?;
    }
    project
        .catalog()
        .kinds()
        .iter()
        .try_for_each(|kind| writer.write(&format!("schemas/{}.json", kind.name), tidy(&kind.file_schema()).as_bytes()))
}

fn known_manifest(writer: &Writer) -> Result<Value> {
    if writer.folder().join(MANIFEST).exists() { manifest(writer.folder()) } else { Ok(json!({ "format_version": 1 })) }
}

fn write_manifest(writer: &mut Writer, format_version: Value, last_published: Value) -> Result<()> {
    let manifest =
        json!({ "format": "arena-folder", "format_version": format_version, "last_published": last_published });
    writer.write(MANIFEST, tidy(&manifest).as_bytes())
}

/// Refuses a folder that is not an unpacked project that this program can read.
pub(crate) fn manifest(folder: &Path) -> Result<Value> {
    let file = folder.join(MANIFEST);
    if !file.is_file() {
        return Err(Error::file(folder, format!("it has no {MANIFEST}, so it is not an unpacked project")));
    }
    let manifest: Value = files::parse_json(&files::read_text(&file)?).map_err(|cause| Error::file(&file, cause))?;
    if manifest["format_version"].as_u64().is_some_and(|version| version > crate::model::format_version::NEWEST.into())
    {
        return Err(Error::file(folder, "it was written by a newer Arena Studio; update to read it"));
    }
    Ok(manifest)
}
