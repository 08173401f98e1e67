//! `fuzz [INPUTS] [FIRST SEED]`: feeds damaged files and messages to each reader. Run it in a debug build, where
//! arithmetic that overflows panics.

use arena_tests::fuzz::{Fuzzer, sample_maps};

fn main() {
    let argument =
        |place, usual| std::env::args().nth(place).map_or(usual, |text| text.parse().expect("a whole number"));
    let (inputs, first): (u64, u64) = (argument(1, 30_000), argument(2, 0));
    for (reader, [taken, refused]) in Fuzzer::new(&sample_maps()).run(first..first + inputs) {
        println!("{reader}: {taken} taken, {refused} refused");
    }
}
