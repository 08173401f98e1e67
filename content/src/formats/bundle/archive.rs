//! A bundle's bytes.

use super::{Bundle, FORMAT, Manifest};
use crate::base::files::{self, Budget};
use crate::base::{Error, Result};
use crate::editing::Document;
use crate::formats::extension_for;
use crate::model::format_version::{self, NEWEST};
use crate::model::records::Arena;
use crate::model::{Catalog, Project, Record};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

pub(super) const MANIFEST: &str = "manifest.json";
/// The field in which a record names its asset.
const FILE: &str = "file";

type Failure = Box<dyn std::error::Error>;

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Nothing here depends on the time, the machine or an id, so the same input gives the same bytes.
pub(crate) fn write(documents: &[Document], version: u32, notes: &str) -> Result<Vec<u8>, Failure> {
    let mut entries: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for of_kind in documents.chunk_by(|a, b| a.kind == b.kind) {
        let mut bodies = Vec::new();
        for document in of_kind {
            let body = bodies.push_mut(Cow::Borrowed(&document.body));
            if let Some(data) = &document.data {
                let extension = extension_for(data);
                let name = format!("assets/{}.{extension}", &sha256(data)[..24]);
                body.to_mut()[FILE] = name.as_str().into();
                entries.insert(name, data.to_vec());
            }
        }
        entries.insert(format!("records/{}.json", of_kind[0].kind), serde_json::to_vec_pretty(&bodies)?);
    }
    let arenas = documents.iter().filter(|document| document.kind == Arena::KIND);
    let manifest = Manifest {
        format: FORMAT.to_owned(),
        format_version: documents
            .iter()
            .map(|document| format_version::of_record(&document.kind, &document.body))
            .max()
            .unwrap_or(1),
        version,
        notes: notes.to_owned(),
        arenas: arenas.filter_map(|arena| arena.body["name"].as_str().map(str::to_owned)).collect(),
        entries: entries.iter().map(|(name, bytes)| (name.clone(), sha256(bytes))).collect(),
    };
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let options = options.last_modified_time(DateTime::default()).system(zip::System::Unix).unix_permissions(0o644);
    let (mut zip, mut budget) = (ZipWriter::new(Cursor::new(Vec::new())), Budget::default());
    for (name, bytes) in std::iter::once((MANIFEST.to_owned(), serde_json::to_vec_pretty(&manifest)?)).chain(entries) {
        budget.spend(bytes.len() as u64)?;
        zip.start_file(name, options)?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Reads a bundle, checking every entry against the manifest. Nothing is unpacked to disk.
pub fn read(path: &Path, catalog: Arc<Catalog>) -> Result<Bundle> {
    from_bytes(files::read(path)?, catalog).map_err(|cause| Error::file(path, cause))
}

/// As [`read`], for a bundle that is in memory.
pub fn from_bytes(bytes: impl AsRef<[u8]>, catalog: Arc<Catalog>) -> Result<Bundle, String> {
    unpack(bytes.as_ref(), catalog).map_err(|cause| cause.to_string())
}

fn unpack(bytes: &[u8], catalog: Arc<Catalog>) -> Result<Bundle, Failure> {
    let unreadable = if bytes.starts_with(b"PK") { "the bundle is damaged or cut short" } else { "it is not a bundle" };
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable)?;
    let mut budget = Budget::default();
    let mut entry = |name: &str| -> Result<Vec<u8>, String> {
        let file = zip.by_name(name).map_err(|_| format!("it is not a whole bundle: it has no {name}"))?;
        budget.read(file).map_err(|cause| format!("{name} cannot be unpacked: {cause}"))
    };
    let manifest = read_manifest(&entry(MANIFEST)?)?;
    let mut entries: BTreeMap<&str, Arc<[u8]>> = BTreeMap::new();
    for (name, expected) in &manifest.entries {
        // Nothing here unpacks to disk, but a game's own engine may.
        if name.contains(['\\', ':']) || name.split('/').any(|part| ["", ".."].contains(&part)) {
            return Err(format!("the path {name} leaves the bundle").into());
        }
        let bytes = entry(name)?;
        if sha256(&bytes) != *expected {
            return Err(format!("the bundle is damaged: {name} does not match its checksum").into());
        }
        entries.insert(name, bytes.into());
    }
    let mut documents = Vec::new();
    for (name, bytes) in &entries {
        let Some(kind) = name.strip_prefix("records/").and_then(|rest| rest.strip_suffix(".json")) else { continue };
        let bodies: Vec<serde_json::Map<String, Value>> =
            serde_json::from_slice(bytes).map_err(|e| format!("{name}: {e}"))?;
        for mut body in bodies {
            let data = body.shift_remove(FILE).and_then(|file| entries.get(file.as_str()?).cloned());
            documents.push(Document { kind: kind.to_owned(), body: body.into(), data });
        }
    }
    let project = Project::empty(catalog).with_documents(&documents)?;
    Ok(Bundle { manifest, project, sha256: sha256(bytes) })
}

fn read_manifest(bytes: &[u8]) -> Result<Manifest, Failure> {
    let manifest: Value = serde_json::from_slice(bytes).unwrap_or_default();
    if manifest["format"] != FORMAT {
        return Err("it is another program's zip file, not a bundle".into());
    }
    if let Some(found) = manifest["format_version"].as_u64().filter(|found| *found > NEWEST.into()) {
        let known = format!("format {found}; this program reads up to {NEWEST}");
        return Err(format!("it was published by a newer Arena Studio ({known}); update to open it").into());
    }
    Ok(serde_json::from_value(manifest).map_err(|error| format!("its manifest is damaged: {error}"))?)
}
