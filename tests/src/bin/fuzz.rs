//! `fuzz [INPUTS] [FIRST SEED]`: feeds damaged files and messages to each reader. Run it in a debug build, where
//! arithmetic that overflows panics.
//!
//! `fuzz samples FOLDER`: writes good inputs for `cargo fuzz` to start from.

use arena_tests::fuzz::{Fuzzer, sample_maps, write_samples};

fn main() {
    if let [_, command, folder] = &std::env::args().collect::<Vec<_>>()[..]
        && command == "samples"
    {
        return write_samples(folder.as_ref(), &sample_maps());
    }
    let argument =
        |place, usual| std::env::args().nth(place).map_or(usual, |text| text.parse().expect("a whole number"));
    let (inputs, first): (u64, u64) = (argument(1, 30_000), argument(2, 0));
    for (reader, [taken, refused]) in Fuzzer::new(&sample_maps()).run(first..first + inputs) {
        println!("{reader:?}: {taken} taken, {refused} refused");
    }
}
