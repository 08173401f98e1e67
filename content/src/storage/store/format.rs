//! The project file's identity, tables and versions.

use crate::base::{Error, Result, files};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

/// "ARNA".
const APPLICATION_ID: i64 = 0x4152_4e41;
const HEADER_LENGTH: u64 = 100;
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// Step `n` takes a file from format version `n` to `n + 1`. Add steps; never change one that was released.
/// A format that only adds fields to records has an empty step, and a file moves to it when it first holds one.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE record (
        id TEXT PRIMARY KEY NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL CHECK (json_valid(body)),
        data BLOB
    ) STRICT;
    CREATE TABLE chunk (
        map TEXT NOT NULL,
        layer INTEGER NOT NULL,
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        cells BLOB NOT NULL,
        PRIMARY KEY (map, layer, x, y)
    ) STRICT;
    CREATE TABLE publication (
        version INTEGER PRIMARY KEY,
        notes TEXT NOT NULL,
        sha256 TEXT NOT NULL,
        made INTEGER NOT NULL,
        bundle BLOB NOT NULL
    ) STRICT;
    CREATE TABLE setting (
        name TEXT PRIMARY KEY NOT NULL,
        value TEXT NOT NULL
    ) STRICT;
    CREATE TABLE snapshot (
        fingerprint TEXT PRIMARY KEY NOT NULL,
        bundle BLOB NOT NULL
    ) STRICT;
    CREATE TABLE lab_run (
        id INTEGER PRIMARY KEY,
        arena TEXT NOT NULL,
        made INTEGER NOT NULL,
        fingerprint TEXT NOT NULL,
        body TEXT NOT NULL CHECK (json_valid(body))
    ) STRICT;
",
    "",
];

pub(super) fn create(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    run_steps(connection, MIGRATIONS, 0)
}

fn run_steps(connection: &Connection, steps: &[&str], from: usize) -> rusqlite::Result<()> {
    steps[from..].iter().try_for_each(|step| connection.execute_batch(step))?;
    connection.pragma_update(None, "user_version", oldest_usable(steps) as i64)
}

/// The first format that has today's tables.
fn oldest_usable(steps: &[&str]) -> usize {
    steps.iter().rposition(|step| !step.is_empty()).map_or(0, |last| last + 1)
}

/// Has the file say that it holds something of this format.
pub(super) fn raise(connection: &Connection, version: u32) -> rusqlite::Result<()> {
    if version > 1 && connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? < version {
        connection.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}

/// Before a file first says a newer format, after which older programs refuse it. `needed` gives the format of what is
/// about to be written. Gives whether it made a copy.
pub(super) fn back_up_before_raising(writing: &Connection, path: &Path, needed: impl FnOnce() -> u32) -> Result<bool> {
    let version = writing.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    let version = version.map_err(|error| explain(path, &error))? as usize;
    if version == MIGRATIONS.len() || needed() as usize <= version {
        return Ok(false);
    }
    // A connection cannot copy its file while it is in a transaction.
    back_up(&identify(path, MIGRATIONS.len())?.0, path, version).map(|()| true)
}

fn back_up(connection: &Connection, path: &Path, version: usize) -> Result<()> {
    copy(connection, &path.with_added_extension(format!("v{version}.backup")))
}

pub(super) fn open(path: &Path) -> Result<Connection> {
    open_with(path, MIGRATIONS)
}

fn open_with(path: &Path, steps: &[&str]) -> Result<Connection> {
    let (mut connection, version) = identify(path, steps.len())?;
    let failed = |error| explain(path, &error);
    // On macOS only a full sync reaches the disk itself.
    let settings = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA trusted_schema = OFF";
    connection.execute_batch(settings).map_err(failed)?;
    if version < oldest_usable(steps) {
        back_up(&connection, path, version)?;
        let writing = connection.transaction().map_err(failed)?;
        run_steps(&writing, steps, version).and_then(|()| writing.commit()).map_err(failed)?;
    }
    Ok(connection)
}

/// Writes all that is in a database, as it stands between edits, to another file.
pub(super) fn copy(connection: &Connection, to: &Path) -> Result<()> {
    let copy = files::temporary_beside(to)?;
    connection.execute("VACUUM INTO ?", [copy.path().to_string_lossy()]).map_err(|error| explain(to, &error))?;
    files::put_in_place(copy, to)
}

/// A connection and the file's format version, or why it is not a project that this program can read.
/// Only SQLite reads a database: see [`files::OpenDatabase`].
fn identify(path: &Path, newest: usize) -> Result<(Connection, usize)> {
    let about = path.metadata().map_err(|error| Error::io(path, &error))?;
    let read = || {
        // SQLite falls back to reading only where it cannot write. Its rollback journal, unlike a write-ahead log, lets
        // readers work in a read-only folder and leaves a single file between edits.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
        Ok::<_, rusqlite::Error>((number("application_id")?, number("user_version")?, connection))
    };
    if about.is_dir() || about.len() < HEADER_LENGTH {
        return Err(not_a_database(path));
    }
    let cause = match read() {
        Ok((APPLICATION_ID, version, _)) if version > newest as i64 => format!(
            "it was saved by a newer Arena Studio (format {version}; this one reads up to {newest}); update Arena Studio to open it"
        ),
        Ok((APPLICATION_ID, version @ 1.., connection)) => return Ok((connection, version as usize)),
        Ok(_) => "it is another program's SQLite database, not an Arena Studio project".to_owned(),
        Err(error) if matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::CannotOpen)) => {
            return Err(not_a_database(path));
        }
        Err(error) => return Err(explain(path, &error)),
    };
    Err(Error::file(path, cause))
}

/// What a file is that SQLite cannot open, and so holds no lock on.
fn not_a_database(path: &Path) -> Error {
    let mut start = Vec::new();
    if let Err(error) = File::open(path).and_then(|file| file.take(HEADER_LENGTH).read_to_end(&mut start)) {
        return Error::io(path, &error);
    }
    let cause = match &start[..] {
        [] => "it is empty, not an Arena Studio project",
        [b'P', b'K', ..] => "it is a published bundle or another zip file, not a project",
        start if start.starts_with(SQLITE_MAGIC) => CUT_SHORT,
        _ => "it is not an Arena Studio project",
    };
    Error::file(path, cause)
}

const CUT_SHORT: &str = "the project is damaged or cut short; copy it again or restore a backup";

pub(super) fn explain(path: &Path, error: &rusqlite::Error) -> Error {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => CUT_SHORT,
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            "the project or its folder is read-only, or it has been moved, so nothing was saved"
        }
        Some(ErrorCode::DiskFull) => "the disk is full, so nothing was saved; free some space and try again",
        Some(ErrorCode::SystemIoFailure) => "the disk failed or has no room, so nothing was saved",
        Some(ErrorCode::DatabaseBusy) => "another program is keeping the project busy; try again in a moment",
        _ => return Error::file(path, error),
    };
    Error::file(path, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_file_is_backed_up_and_then_migrated() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.arena");
        create(&Connection::open(&path).unwrap()).unwrap();
        open(&path).unwrap().execute("INSERT INTO setting VALUES ('kept', 'yes')", []).unwrap();

        let steps = [MIGRATIONS, &["CREATE TABLE later (n INTEGER) STRICT"]].concat();
        let connection = open_with(&path, &steps).unwrap();

        assert_eq!(connection.execute("INSERT INTO later VALUES (1)", []), Ok(1));
        let backup = folder.path().join("old.arena.v1.backup");
        let (backup, version) = identify(&backup, MIGRATIONS.len()).unwrap();
        assert_eq!(version, 1);
        assert_eq!(backup.query_row("SELECT value FROM setting", [], |row| row.get(0)), Ok("yes".to_owned()));
        assert_eq!(backup.table_exists(None, "later"), Ok(false));
        assert_eq!(connection.pragma_query_value(None, "fullfsync", |row| row.get(0)), Ok(true));
        let error = open(&path).unwrap_err().to_string();
        assert!(error.contains("newer Arena Studio"), "{error}");
    }
}
