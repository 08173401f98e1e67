//! Writes afresh the licences of the libraries that the player is built with, on a desktop or in a browser.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const TARGETS: [&str; 4] =
    ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "wasm32-unknown-unknown"];

fn cargo(arguments: &str) -> String {
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "cargo {arguments} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// Where it offers a choice, those of MIT. Fonts have theirs in a folder.
fn licence_files(folder: &Path, terms: &str) -> Vec<PathBuf> {
    let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().to_uppercase();
    let files_in = |folder: &Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_one = |path: &PathBuf| ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name(path).starts_with(start));
    let mut files: Vec<PathBuf> = files_in(folder).filter(|path| path.is_file() && is_one(path)).collect();
    if !terms.contains("AND") && files.iter().any(|path| name(path).contains("MIT")) {
        files.retain(|path| name(path).contains("MIT"));
    }
    files.extend(files_in(&folder.join("fonts")).filter(|path| name(path).ends_with(".TXT")));
    files.sort();
    files
}

fn main() {
    let targets = TARGETS.map(|target| format!("--target {target}")).join(" ");
    let tree = cargo(&format!("tree -p arena-player --all-features -e normal,no-proc-macro --prefix none {targets}"));
    let used: BTreeSet<String> =
        tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let metadata: Value = serde_json::from_str(&cargo("metadata --format-version 1 --all-features")).unwrap();
    let (mut list, mut users_by_text) = (String::new(), BTreeMap::<String, Vec<&str>>::new());
    for package in metadata["packages"].as_array().unwrap().iter().filter(|package| !package["source"].is_null()) {
        let [name, version, terms, home, manifest] = ["name", "version", "license", "repository", "manifest_path"]
            .map(|field| package[field].as_str().unwrap_or_default());
        if used.contains(&format!("{name} v{version}")) {
            list += format!("{name} {version} ({terms}) {home}").trim_end();
            list += "\n";
            for file in licence_files(Path::new(manifest).parent().unwrap(), terms) {
                let text = String::from_utf8_lossy(&std::fs::read(file).unwrap()).replace('\r', "");
                users_by_text.entry(text.trim().to_owned()).or_default().push(name);
            }
        }
    }
    let texts: String =
        users_by_text.iter().map(|(text, users)| format!("\n\n==== {}\n\n{text}\n", users.join(", "))).collect();
    let heading = "The Rust libraries, with their terms and where their source is. Their own notices follow.";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime/player/assets/LICENSES-libraries.txt");
    std::fs::write(path, format!("{heading}\n\n{list}{texts}")).unwrap();
}
