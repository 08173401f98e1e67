//! Taking a zip apart, and putting it together with one entry changed.

use sha2::{Digest, Sha256};
use std::io::{Cursor, Read, Write};
use std::path::Path;

pub type Entries = Vec<(String, Vec<u8>)>;

pub fn unzipped(path: &Path) -> Entries {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let entry = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    (0..zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap().len()).map(entry).collect()
}

pub fn zipped(entries: &Entries) -> Vec<u8> {
    zipped_by(zip::CompressionMethod::Stored, entries)
}

pub fn zipped_by(method: zip::CompressionMethod, entries: &Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Any manifest is made to vouch for the new entry, so that it gets past the checksum.
pub(crate) fn with_entry(entries: &Entries, index: usize, bytes: &[u8]) -> Vec<u8> {
    let (mut entries, digest) = (entries.clone(), |bytes: &[u8]| format!("{:x}", Sha256::digest(bytes)));
    let before = digest(&std::mem::replace(&mut entries[index].1, bytes.to_vec()));
    entries[0].1 = String::from_utf8_lossy(&entries[0].1).replace(&before, &digest(bytes)).into();
    zipped(&entries)
}
