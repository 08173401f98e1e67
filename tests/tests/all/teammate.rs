//! Someone with a git clone, and a project that is linked to the folder in it.

use crate::commands::STUDIO;
use arena_content::{Catalog, Store};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use tempfile::TempDir;

/// Their project is `p.arena`, and their clone is `git` beside it.
pub struct Teammate {
    home: PathBuf,
    _all_homes: Arc<TempDir>,
}

impl Teammate {
    pub fn first(project: &arena_content::Project) -> Teammate {
        let homes = Arc::new(tempfile::tempdir().unwrap());
        let first = Teammate { home: homes.path().join("first"), _all_homes: homes };
        std::fs::create_dir(&first.home).unwrap();
        Store::create(&first.path("p.arena"), project).unwrap();
        first.json("unpack p.arena git --link");
        first.git("init -b main").commit();
        first
    }

    /// Someone who clones this one's work. Each can then pull the other's.
    pub fn join(&self) -> Teammate {
        let second = Teammate { home: self.home.with_file_name("second"), _all_homes: self._all_homes.clone() };
        self.git("clone . ../../second/git").git("remote add origin ../../second/git");
        second.json("pack git p.arena --link");
        second
    }

    pub fn path(&self, inner: &str) -> PathBuf {
        self.home.join(inner)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(STUDIO);
        command.args(line.split(' ')).current_dir(&self.home).stdin(Stdio::null());
        command
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.command(line).arg("--json").output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{line}: {}", complaint(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Checks that it is refused with these words, and that no file has changed.
    #[track_caller]
    pub fn is_refused(&self, line: &str, cause: &str) {
        let (before, output) = (self.files(), self.command(line).output().unwrap());
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(complaint(&output).contains(cause), "{line}: {}", complaint(&output));
        let after = self.files();
        let changed: Vec<_> =
            before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)).collect();
        assert!(changed.is_empty(), "{line} changed {changed:?}");
    }

    /// The line that saves a record.
    pub fn putting(&self, kind: &str, record: Value) -> String {
        self.write("record.json", &record.to_string());
        format!("put p.arena {kind} record.json")
    }

    pub fn put(&self, kind: &str, record: Value) -> &Teammate {
        self.json(&self.putting(kind, record));
        self
    }

    pub fn write(&self, inner: &str, text: &str) {
        std::fs::write(self.path(inner), text).unwrap();
    }

    pub fn read(&self, inner: &str) -> String {
        std::fs::read_to_string(self.path(inner)).unwrap()
    }

    pub fn copy(&self, from: &str, to: &str) {
        std::fs::copy(self.path(from), self.path(to)).unwrap();
    }

    #[track_caller]
    pub fn git(&self, line: &str) -> &Teammate {
        git(&self.path("git"), line);
        self
    }

    pub fn commit(&self) -> &Teammate {
        self.git("add -A").git("commit --allow-empty -m work")
    }

    /// A conflict fails the test.
    #[track_caller]
    pub fn pull(&self) -> &Teammate {
        self.commit().git("pull --no-rebase --no-edit origin main")
    }

    /// A field of a record as the project file alone has it, or null.
    pub fn stored(&self, kind: &str, name: &str, field: &str) -> Value {
        let store = Store::open(&self.path("p.arena"), Catalog::standard()).unwrap();
        store.project().find(kind, name).map_or(Value::Null, |entry| entry.body[field].clone())
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn walk(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            match path.read_dir() {
                Ok(entries) => entries.flat_map(|entry| walk(&entry.unwrap().path())).collect(),
                Err(_) => vec![(path.to_owned(), std::fs::read(path).unwrap())],
            }
        }
        walk(&self.home).into_iter().collect()
    }
}

/// Runs git in a folder. It does not read the user's own settings, which might sign commits or run hooks.
#[track_caller]
pub fn git(folder: &Path, line: &str) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(line.split(' '));
    let output = command.env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(folder).output().unwrap();
    assert!(output.status.success(), "git {line}: {}{}", String::from_utf8_lossy(&output.stdout), complaint(&output));
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
