//! The target for `cargo fuzz`. `ARENA_FUZZ` names one reader's folder among those that `fuzz samples` writes.
#![no_main]

use arena_fuzz::{Reader, Readers};
use std::path::PathBuf;
use std::sync::LazyLock;

static CHOSEN: LazyLock<(Reader, Readers)> = LazyLock::new(|| {
    let corpus = PathBuf::from(std::env::var_os("ARENA_FUZZ").expect("ARENA_FUZZ names a reader's folder"));
    let reader = Reader::ALL.into_iter().find(|reader| corpus.ends_with(reader.name())).expect("a reader's name");
    (reader, Readers::new(corpus.parent().expect("the folder of good files")))
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    CHOSEN.1.read(CHOSEN.0, input);
});
