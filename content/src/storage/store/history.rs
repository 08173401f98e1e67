//! What a project keeps outside undo and bundles: its Lab runs, and settings such as its linked folder.

use super::{Store, format};
use crate::base::{Error, Result, files};
use crate::formats::bundle::{self, Snapshot};
use crate::model::records::Arena;
use crate::model::{Project, Ref};
use rusqlite::{Connection, OptionalExtension};
use std::path::{Path, PathBuf};

/// For each arena, and each topic of its studies. Older ones make way.
const RUNS_KEPT: u32 = 20;

/// A batch of bot matches. Its body is the runtime's to read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LabRun {
    pub id: i64,
    /// In seconds since 1970.
    pub made: i64,
    /// That of the [`Snapshot`] that it was played on.
    pub fingerprint: String,
    pub body: String,
}

const SET: &str = "INSERT OR REPLACE INTO setting VALUES (?, ?)";

pub(super) fn get(connection: &Connection, name: &str) -> rusqlite::Result<Option<String>> {
    connection.query_row("SELECT value FROM setting WHERE name = ?", [name], |row| row.get(0)).optional()
}

pub(super) fn set(connection: &Connection, name: &str, value: &str) -> rusqlite::Result<()> {
    connection.execute(SET, [name, value]).map(drop)
}

fn read_run(row: &rusqlite::Row) -> rusqlite::Result<LabRun> {
    Ok(LabRun { id: row.get(0)?, made: row.get(1)?, fingerprint: row.get(2)?, body: row.get(3)? })
}

/// Studies share the table of runs, under keys that the first release never asks for.
fn study_key(arena: Ref<Arena>, topic: &str) -> String {
    format!("{}/{topic}", arena.id)
}

impl Store {
    pub(super) fn query<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let rows = || self.file.connection.prepare(sql)?.query_map(values, read)?.collect::<rusqlite::Result<_>>();
        rows().map_err(|error| format::explain(&self.path, &error))
    }

    pub(super) fn unpack(&self, bundles: Vec<Vec<u8>>, what: &str) -> Result<Project> {
        let bytes = bundles.into_iter().next().ok_or_else(|| Error::Request(format!("the project has no {what}")))?;
        bundle::from_bytes(bytes, self.project().catalog().clone())
            .map(|bundle| bundle.project)
            .map_err(|cause| Error::file(&self.path, format!("its {what} cannot be read: {cause}")))
    }

    pub(super) fn execute(&self, sql: &str, values: impl rusqlite::Params) -> Result<()> {
        self.writable()?;
        self.file
            .writing(&self.path, |connection| connection.execute(sql, values))
            .map(drop)
            .map_err(|error| format::explain(&self.path, &error))
    }

    pub(crate) fn setting(&self, name: &str) -> Result<Option<String>> {
        get(&self.file.connection, name).map_err(|error| format::explain(&self.path, &error))
    }

    pub(crate) fn set_setting(&self, name: &str, value: Option<&str>) -> Result<()> {
        match value {
            Some(value) => self.execute(SET, [name, value]),
            None => self.execute("DELETE FROM setting WHERE name = ?", [name]),
        }
    }

    /// The folder of JSON that the project is kept in step with.
    pub fn linked_folder(&self) -> Result<Option<PathBuf>> {
        Ok(self.setting("folder")?.map(|folder| files::folder_of(&self.path).join(folder)))
    }

    pub fn link_folder(&self, folder: Option<&Path>) -> Result<()> {
        self.set_setting(
            "folder",
            folder.map(|folder| files::relative(folder, files::folder_of(&self.path))).as_deref(),
        )
    }

    /// Newest first.
    pub fn lab_runs(&self, arena: Ref<Arena>) -> Result<Vec<LabRun>> {
        self.query(
            "SELECT id, made, fingerprint, body FROM lab_run WHERE arena = ? ORDER BY id DESC",
            [arena.id.to_string()],
            read_run,
        )
    }

    /// What else the Lab has found out about an arena, such as its matchups. Newest first.
    #[doc(hidden)]
    pub fn lab_studies(&self, arena: Ref<Arena>) -> Result<Vec<LabRun>> {
        self.query(
            "SELECT id, made, fingerprint, body FROM lab_run WHERE arena GLOB ? ORDER BY id DESC",
            [study_key(arena, "*")],
            read_run,
        )
    }

    /// Keeps a study. With no `bundle`, its arena is not kept as it was.
    #[doc(hidden)]
    pub fn keep_lab_study(
        &self,
        (arena, topic): (Ref<Arena>, &str),
        (fingerprint, bundle): (&str, Option<&[u8]>),
        body: &str,
    ) -> Result<()> {
        self.keep(&study_key(arena, topic), (fingerprint, bundle), body, None)
    }

    /// The content that a run was played on.
    pub fn snapshot(&self, fingerprint: &str) -> Result<Project> {
        self.unpack(
            self.query("SELECT bundle FROM snapshot WHERE fingerprint = ?", [fingerprint], |row| row.get(0))?,
            "snapshot for that run",
        )
    }

    /// Keeps a run, in place of an earlier one that it adds to.
    pub fn keep_lab_run(
        &self,
        arena: Ref<Arena>,
        snapshot: &Snapshot,
        body: &str,
        replaces: Option<i64>,
    ) -> Result<()> {
        self.keep(&arena.id.to_string(), (&snapshot.fingerprint, Some(&snapshot.bundle)), body, replaces)
    }

    fn keep(
        &self,
        key: &str,
        (fingerprint, bundle): (&str, Option<&[u8]>),
        body: &str,
        replaces: Option<i64>,
    ) -> Result<()> {
        self.writable()?;
        let write = |connection: &Connection| {
            let writing = rusqlite::Transaction::new_unchecked(connection, rusqlite::TransactionBehavior::Immediate)?;
            if let Some(bundle) = bundle {
                writing.execute("INSERT OR IGNORE INTO snapshot VALUES (?, ?)", (fingerprint, bundle))?;
            }
            writing.execute("INSERT INTO lab_run VALUES (NULL, ?, unixepoch(), ?, ?)", (key, fingerprint, body))?;
            writing.execute("DELETE FROM lab_run WHERE id = ?", [replaces])?;
            writing.execute("DELETE FROM lab_run WHERE id IN (SELECT id FROM lab_run WHERE arena = ? ORDER BY id DESC LIMIT -1 OFFSET ?)", (key, RUNS_KEPT))?;
            writing.execute("DELETE FROM snapshot WHERE fingerprint NOT IN (SELECT fingerprint FROM lab_run)", [])?;
            writing.commit()
        };
        self.file.writing(&self.path, write).map_err(|error| format::explain(&self.path, &error))
    }
}
