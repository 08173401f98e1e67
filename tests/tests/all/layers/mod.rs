//! Lower folders never import higher ones, so a crate's top folders have no circles.

mod modules;
mod order;

use std::path::Path;

#[test]
fn each_crate_keeps_its_folders_in_order() {
    let mut faults = Vec::new();
    for name in ["content", "runtime", "runtime/player", "studio"] {
        let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        faults.extend(order::faults(&src).into_iter().map(|fault| format!("{name}/src: {fault}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

const ROOT: &str = "
//! 1. `low`: what all else stands on
//! 2. `high`: what uses it
mod high;
mod low;
pub use high::{Tower, Tower as Spire, extras::*};
pub use low::Stone;
pub mod kept { pub use crate::high::Tower; pub use crate::low::Stone; }
pub const HEIGHT: u32 = 1;
";

/// The faults of a little crate whose `low/inner.rs` is this, with more files that are empty.
fn check(inner: &str, more: &[&str]) -> Vec<String> {
    let src = tempfile::tempdir().unwrap();
    let high = "use crate::low::Stone; pub struct Tower(Stone); pub mod extras { pub struct Flag; }";
    let low = "mod inner; #[cfg(test)] mod tests; pub struct Stone;";
    let files = [("lib.rs", ROOT), ("main.rs", ""), ("high.rs", high), ("low/mod.rs", low), ("low/inner.rs", inner)];
    for (name, text) in files.into_iter().chain(more.iter().map(|name| (*name, ""))) {
        let file = src.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    order::faults(src.path())
}

#[test]
fn an_import_from_above_is_found_however_it_is_written() {
    for (source, import) in [
        ("use crate::high::Tower;", "crate::high::Tower"),
        ("use crate::{low::Stone, high::{self}};", "crate::high"),
        ("fn f() { crate::high::build(); }", "crate::high::build"),
        ("fn f(_: Vec<super::super::high::Tower>) {}", "super::super::high::Tower"),
        ("mod deep { use super::super::super::Tower; }", "super::super::super::Tower"),
        ("fn f() { vec![A { a: crate::Tower::new() }]; }", "crate::Tower::new"),
        ("use crate::Spire as S;", "crate::Spire"),
        ("use crate::Flag;", "crate::Flag"),
        ("use crate::kept::Tower;", "crate::kept::Tower"),
        ("use crate::*;", "crate::*"),
    ] {
        assert_eq!(check(source, &[]), [format!("low/inner.rs imports {import}, but high is above low")]);
    }
}

#[test]
fn tests_doc_links_and_imports_from_below_are_let_be() {
    for source in [
        "use crate::{HEIGHT, Stone, kept::Stone as S}; use super::*; use other::high::Tower;",
        "#[cfg(test)] mod tests { use crate::high::Tower; }",
        "/// See [`crate::high::Tower`].\npub(crate) struct Brick;",
    ] {
        assert_eq!(check(source, &[]), [""; 0], "{source}");
    }
}

#[test]
fn a_folder_or_a_loose_file_must_be_in_the_list() {
    assert_eq!(
        check("", &["loose.rs", "shed/mod.rs"]),
        ["loose is not in the list in lib.rs", "shed is not in the list in lib.rs"]
    );
}
