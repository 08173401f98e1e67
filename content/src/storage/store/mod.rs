//! The project file: one SQLite database, in which every edit is on disk by the time it returns.

mod decor_limit;
mod file;
mod format;
mod history;
mod rows;
mod seal;
mod staged;
mod versions;

use crate::base::{Error, Result, files};

use crate::model::{Catalog, Edit, Project, Transaction};
use file::ProjectFile;
use rusqlite::{Connection, TransactionBehavior};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use history::LabRun;
pub(crate) use staged::Staged;
pub use versions::Version;
pub(crate) use versions::{Built, Latest};

pub struct Store {
    path: PathBuf,
    file: ProjectFile,
    state: State,
    staged: Option<Staged>,
    read_only: bool,
}

/// What this program last read from the file or wrote to it.
struct State {
    project: Arc<Project>,
    /// SQLite's `data_version` at that time. Only another writer moves it. A new connection has none.
    version: Option<i64>,
    /// The inverses of other writers' changes, until [`Store::take_outside_changes`].
    outside: Vec<Transaction>,
}

impl Store {
    /// Writes `project` to a new file and opens it. Never overwrites.
    pub fn create(path: &Path, project: &Project) -> Result<Store> {
        let file = files::temporary_beside(path)?;
        let write = || {
            let mut connection = Connection::open(file.path())?;
            let writing = connection.transaction()?;
            format::create(&writing)?;
            rows::write(&writing, file.path(), &Project::empty(project.catalog().clone()), project)?;
            writing.commit()
        };
        write().map_err(|error| format::explain(path, &error))?;
        files::put_in_new_place(file, path)?;
        Store::open(path, project.catalog().clone())
    }

    /// Opens a project. One that cannot be written to opens too, and refuses edits.
    pub fn open(path: &Path, catalog: Arc<Catalog>) -> Result<Store> {
        let mut file = ProjectFile::open(path)?;
        let reading = file.connection.transaction().map_err(|error| format::explain(path, &error))?;
        let (project, version) = rows::read(&reading, path, catalog)?;
        drop(reading);
        let state = State { project: Arc::new(project), version: Some(version), outside: Vec::new() };
        Ok(Store { path: path.to_owned(), file, state, staged: None, read_only: false })
    }

    /// From now on it refuses every change, and still takes in those of other programs.
    pub fn read_only(self) -> Store {
        Store { read_only: true, ..self }
    }

    pub fn is_read_only(&self) -> bool {
        self.read_only
    }

    fn writable(&self) -> Result<()> {
        if self.read_only {
            Err(Error::Request("the project is open for reading only, so nothing was saved".to_owned()))
        } else {
            Ok(())
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes all that is in the file, as it stands between edits, to another.
    pub(crate) fn copy_to(&self, path: &Path) -> Result<()> {
        format::copy(&self.file.connection, path)
    }

    pub fn project(&self) -> &Arc<Project> {
        self.staged.as_ref().and_then(|staged| staged.project.as_ref()).unwrap_or(&self.state.project)
    }

    /// Validates and saves a transaction, and gives its inverse.
    pub fn commit(&mut self, transaction: &Transaction) -> Result<Transaction> {
        self.change(&transaction.name, |project, _| {
            let after = project.apply(transaction)?;
            decor_limit::check(transaction, project, &after).map(|()| after)
        })
    }

    /// Saves an inverse that this store gave out, and gives the inverse of that.
    pub(crate) fn revert(&mut self, inverse: &Transaction) -> Result<Transaction> {
        self.change(&inverse.name, |project, changed_outside| match changed_outside {
            true => Err(Error::Conflict("the project".to_owned())),
            false => project.restore(inverse.edits.clone()),
        })
    }

    fn change(&mut self, name: &str, change: impl FnOnce(&Project, bool) -> Result<Project>) -> Result<Transaction> {
        let (before, ()) =
            self.write(|_, project, changed_outside| Ok((Arc::new(change(project, changed_outside)?), ())))?;
        Ok(Transaction { name: name.to_owned(), edits: self.state.project.edits_to(&before) })
    }

    /// One SQLite transaction, which saves what is staged and the project that `work` gives. `work` is told whether
    /// another program has changed anything since this one last looked. Gives the project as it was on disk before.
    fn write<T>(
        &mut self,
        work: impl FnOnce(&Connection, &Arc<Project>, bool) -> Result<(Arc<Project>, T)>,
    ) -> Result<(Arc<Project>, T)> {
        self.writable()?;
        self.follow_the_file()?;
        let (staged, failed) = (self.staged.take(), |error| format::explain(&self.path, &error));
        self.file.writing(&self.path, |connection| {
            let writing =
                rusqlite::Transaction::new_unchecked(connection, TransactionBehavior::Immediate).map_err(failed)?;
            let unseen = self.state.catch_up(&writing, &self.path)?;
            let staged = if unseen.is_empty() { staged } else { Staged::overtaken(staged)? };
            let before = self.state.project.clone();
            let start = staged.as_ref().and_then(|staged| staged.project.as_ref()).unwrap_or(&before);
            let back_up = |after: &Project| {
                format::back_up_before_raising(&writing, &self.path, || rows::format_needed(&before, after))
            };
            // What is staged is known already, and a large write by `work` would lock the copy out.
            let is_backed_up = back_up(start)?;
            let (after, outcome) = work(&writing, start, !unseen.is_empty())?;
            if !is_backed_up {
                back_up(&after)?;
            }
            let edits = if unseen.is_empty() { Vec::new() } else { before.edits_to(&after) };
            if let Some(clash) = edits.iter().find(|edit| unseen.iter().any(|other| same_target(edit, other))) {
                return Err(Error::Conflict(describe(clash, &after, &before)));
            }
            staged.iter().try_for_each(|staged| staged.save(&writing, &self.path))?;
            rows::write(&writing, &self.path, &before, &after).and_then(|()| writing.commit()).map_err(failed)?;
            self.state.project = after;
            Ok((before, outcome))
        })
    }

    /// Opens whatever file is now at its path, as after a checkout.
    fn follow_the_file(&mut self) -> Result<()> {
        if self.file.may_be_replaced(&self.path) {
            (self.file, self.state.version) = (ProjectFile::open(&self.path)?, None);
        }
        Ok(())
    }

    /// Takes in what other programs have saved since this one last looked.
    pub fn refresh(&mut self) -> Result<()> {
        self.follow_the_file()?;
        let reading = self.file.connection.transaction().map_err(|error| format::explain(&self.path, &error))?;
        self.state.catch_up(&reading, &self.path).map(drop)
    }

    /// The inverses of the changes by other programs that have been taken in, oldest first.
    pub(crate) fn take_outside_changes(&mut self) -> Vec<Transaction> {
        std::mem::take(&mut self.state.outside)
    }
}

impl State {
    /// Reads the file again if another writer has been at it, and gives what they changed.
    fn catch_up(&mut self, connection: &Connection, path: &Path) -> Result<Vec<Edit>> {
        if Some(rows::data_version(connection).map_err(|error| format::explain(path, &error))?) == self.version {
            return Ok(Vec::new());
        }
        let (found, version) = rows::read(connection, path, self.project.catalog().clone())?;
        self.version = Some(version);
        let edits = self.project.edits_to(&found);
        if !edits.is_empty() {
            let name = format!(
                "Another program {}",
                crate::editing::diff::in_brief(&crate::editing::diff::between(&self.project, &found))
            );
            self.outside.push(Transaction { name, edits: found.edits_to(&self.project) });
            // Through the edits, so that untouched maps keep what has been worked out about them.
            self.project = Arc::new(self.project.restore(edits.clone())?);
        }
        Ok(edits)
    }
}

fn same_target(a: &Edit, b: &Edit) -> bool {
    match (a, b) {
        (Edit::Put { id: a, .. } | Edit::Remove(a), Edit::Put { id: b, .. } | Edit::Remove(b)) => a == b,
        (Edit::Paint { key: a, .. }, Edit::Paint { key: b, .. }) => a == b,
        _ => false,
    }
}

fn describe(edit: &Edit, after: &Project, before: &Project) -> String {
    let id = edit.record();
    after.entry(id).or(before.entry(id)).map_or_else(|| "the project".to_owned(), |entry| entry.described())
}
