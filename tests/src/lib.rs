//! What the tests and sweeps share: arenas drawn as text, matches played by script, and a window to drive.

mod ascii_arena;
pub mod balance;
pub mod crashes;
pub mod fuzz;
pub mod golden;
pub mod lopsided;
pub mod planted;
pub mod public_maps;
mod reference;
pub mod rules_only;
pub mod scale;
mod schemas;
pub mod soundness;
pub mod sweep;
mod test_client;
mod test_host;
mod test_match;
pub mod walks;
mod window;
pub mod yardstick;

pub use ascii_arena::AsciiArena;
pub use test_client::{RemoteClient, ServerProcess, TestClient, http};
pub use test_host::TestHost;
pub use test_match::TestMatch;
pub use window::Window;

#[track_caller]
pub fn assert_contains(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "{part:?} is not in {:?}", text.as_ref());
}

/// The files that are written from the code, by their paths, with what each should hold.
pub fn generated() -> Vec<(std::path::PathBuf, String)> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let schemas = schemas::all().into_iter().map(|(name, text)| (root.join("schemas").join(name), text));
    schemas
        .chain(reference::all().into_iter().map(|(name, text)| (root.join("docs/reference").join(name), text)))
        .collect()
}
