//! Good files for each reader that is our own, to be damaged by seed or handed to a guided fuzzer.

mod damage;
mod samples;

pub use arena_fuzz::{Reader, unzipped, zipped};
pub use samples::{entries_of, sample_maps};

use arena_content::Rng;
use arena_fuzz::{Entries, Readers};
use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

pub struct Fuzzer {
    readers: Readers,
    samples: BTreeMap<Reader, Entries>,
}

fn input(what: &str, bytes: &[u8]) -> Vec<u8> {
    [what.as_bytes(), b"\n", bytes].concat()
}

impl Fuzzer {
    pub fn new(maps: &[PathBuf]) -> Fuzzer {
        let good = tempfile::tempdir().unwrap();
        let samples = samples::write(good.path(), maps);
        Fuzzer { readers: Readers::new(good.path()), samples }
    }

    /// Whether a reader takes its first sample, once that has been changed.
    pub fn takes(&self, reader: Reader, change: impl FnOnce(&[u8]) -> Vec<u8>) -> bool {
        let (what, good) = &self.samples[&reader][0];
        self.readers.read(reader, &input(what, &change(good))).is_some()
    }

    /// For each reader, how many damaged inputs it took and how many it refused. A panic names the seed.
    pub fn run(&self, seeds: Range<u64>) -> BTreeMap<Reader, [u64; 2]> {
        let mut counts = BTreeMap::new();
        for seed in seeds {
            let (reader, rng) = (Reader::ALL[seed as usize % Reader::ALL.len()], &mut Rng::new(seed, 0));
            let (what, good) = rng.pick(&self.samples[&reader]).unwrap();
            let bytes =
                if reader == Reader::Protocol { samples::conversation(rng) } else { damage::damaged(good, rng) };
            let read = catch_unwind(AssertUnwindSafe(|| self.readers.read(reader, &input(what, &bytes))));
            let read = read.unwrap_or_else(|_| {
                panic!(
                    "the {reader:?} reader panicked; repeat it with `cargo run -p arena-tests --bin fuzz -- 1 {seed}`"
                )
            });
            counts.entry(reader).or_insert([0; 2])[usize::from(read.is_none())] += 1;
        }
        counts
    }
}

/// Writes the good files, and beside them a folder of inputs for each reader.
pub fn write_samples(folder: &Path, maps: &[PathBuf]) {
    std::fs::create_dir_all(folder).unwrap();
    for (reader, samples) in samples::write(folder, maps) {
        let corpus = folder.join(reader.name());
        std::fs::create_dir_all(&corpus).unwrap();
        for (number, (what, bytes)) in samples.iter().enumerate() {
            std::fs::write(corpus.join(number.to_string()), input(what, bytes)).unwrap();
        }
    }
}
