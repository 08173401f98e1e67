//! One program for all these tests, since linking each file by itself would take longer than running them.

mod agent;
mod authoring;
mod balancing;
mod commands;
mod exporting;
mod hosting;
mod lab;
mod layers;
mod matches;
mod pairs;
mod public_maps;
mod teammate;
mod trust;
mod window;

/// A property test that tries the same cases in every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// One of the maps made for these tests.
fn own_map(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("maps").join(name)
}

/// One of the other files made for these tests, by its path from their folder.
fn fixture(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
