//! A replay's file: a zip of the header, the bundle and the frames, one to a line. The frames are never in memory whole.

use super::{FORMAT_VERSION, Failure, Header, LONGEST_FRAME, MOST_FRAMES, damaged};
use arena_content::files::{self, Budget};
use arena_content::{Error, Result};
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const HEADER: &str = "replay.json";
const BUNDLE: &str = "arena.arenapack";
const FRAMES: &str = "frames.jsonl";

pub(super) fn write(
    path: &Path,
    header: &Header,
    bundle: &[u8],
    write_frames: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let file = files::temporary_beside(path)?;
    let pack = || -> io::Result<()> {
        let (mut zip, mut budget) = (ZipWriter::new(BufWriter::new(file.as_file())), Budget::default());
        let options = SimpleFileOptions::default().compression_level(Some(3));
        for (name, bytes) in [(HEADER, &serde_json::to_vec(header)?[..]), (BUNDLE, bundle)] {
            budget.spend(bytes.len() as u64).map_err(io::Error::other)?;
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        zip.start_file(FRAMES, options.large_file(true))?;
        write_frames(&mut zip)?;
        zip.finish()?.flush()
    };
    pack().map_err(|error| Error::io(path, &error))?;
    files::put_in_place(file, path)
}

pub(super) struct Archive {
    zip: ZipArchive<BufReader<File>>,
    budget: Budget,
}

fn lacks(name: &str) -> String {
    format!("it is a bundle or another zip file, not a replay: it has no {name}")
}

/// A newer header may not be readable as a whole.
pub(super) fn refuse_a_newer(header: &[u8]) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    match serde_json::from_slice(header) {
        Ok(Versioned { format_version }) if format_version > FORMAT_VERSION => Err(format!(
            "it was recorded by a newer version (format {format_version}; this program reads up to {FORMAT_VERSION}); update to open it"
        )),
        _ => Ok(()),
    }
}

impl Archive {
    pub fn new(file: File) -> Result<Archive, Failure> {
        if file.metadata()?.is_dir() {
            return Err("this is a folder, not a file".into());
        }
        let mut file = BufReader::new(file);
        let is_a_zip = file.fill_buf()?.starts_with(b"PK");
        let cause = if is_a_zip { "the replay is damaged or cut short" } else { "it is not a replay" };
        Ok(Archive { zip: ZipArchive::new(file).map_err(|_| cause)?, budget: Budget::default() })
    }

    fn entry(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let entry = self.zip.by_name(name).map_err(|_| lacks(name))?;
        self.budget.read(entry).map_err(|cause| format!("{name} cannot be unpacked: {cause}"))
    }

    pub fn header(&mut self) -> Result<Header, Failure> {
        let bytes = self.entry(HEADER)?;
        refuse_a_newer(&bytes)?;
        Ok(serde_json::from_slice(&bytes).map_err(damaged)?)
    }

    pub fn bundle(&mut self) -> Result<Vec<u8>, String> {
        self.entry(BUNDLE)
    }

    pub fn each_frame(&mut self, mut take: impl FnMut(&[u8]) -> Result<(), Failure>) -> Result<(), Failure> {
        let (mut lines, mut line) = (BufReader::new(self.zip.by_name(FRAMES).map_err(|_| lacks(FRAMES))?), Vec::new());
        for _ in 0..MOST_FRAMES {
            line.clear();
            let read = lines.by_ref().take(LONGEST_FRAME).read_until(b'\n', &mut line);
            match read.map_err(|cause| format!("{FRAMES} cannot be unpacked: {cause}"))? as u64 {
                0 => break,
                LONGEST_FRAME => return Err(damaged(format!("a frame is over {} MiB", LONGEST_FRAME >> 20)).into()),
                _ if line.trim_ascii().is_empty() => {}
                _ => take(line.trim_ascii())?,
            }
        }
        Ok(())
    }
}
