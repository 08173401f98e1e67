//! Where the user's files go, and the projects that they last opened.

use arena_content::{Error, Result, files};
use directories::UserDirs;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

const RECENT: &str = "recent.json";
const MOST_RECENT: usize = 8;
pub const PROJECT_EXTENSION: &str = "arena";

#[derive(Clone, Debug)]
pub struct Folders {
    /// Where new projects go unless the user says otherwise.
    pub projects: PathBuf,
    /// Where preferences, backups and the list of recent projects are kept.
    pub settings: PathBuf,
}

impl Folders {
    pub fn of_user() -> Folders {
        let documents = UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        let projects = documents.unwrap_or_default().join("Arena Studio");
        let settings = crate::ui::settings_folder();
        Folders { settings: settings.unwrap_or(projects.clone()), projects }
    }

    /// A path for a new project that no file has yet.
    pub fn free_path(&self, name: &str) -> PathBuf {
        let name: String =
            name.chars().map(|c| if c.is_alphanumeric() || " -_".contains(c) { c } else { '-' }).take(60).collect();
        let names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        let mut paths = names.map(|name| self.projects.join(format!("{name}.{PROJECT_EXTENSION}")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    /// Makes the folder for projects if `path` is to go in it.
    pub fn prepare_for(&self, path: &Path) -> Result<()> {
        let wanted = path.parent() == Some(&self.projects);
        if wanted {
            std::fs::create_dir_all(&self.projects).map_err(|error| Error::io(&self.projects, &error))
        } else {
            Ok(())
        }
    }

    pub fn backups(&self) -> arena_content::backups::Backups {
        arena_content::backups::Backups(self.settings.join("backups"))
    }

    /// A file of settings that is missing or damaged gives the defaults.
    pub(super) fn load<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let bytes = files::read(&self.settings.join(name)).ok();
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Settings are a convenience, so failing to write them is no reason to stop the author.
    pub(super) fn save(&self, name: &str, settings: &impl Serialize) {
        if let (Ok(()), Ok(text)) = (std::fs::create_dir_all(&self.settings), serde_json::to_vec_pretty(settings)) {
            _ = files::write_atomically(&self.settings.join(name), &text);
        }
    }

    /// Newest first. A list that is missing or damaged is empty.
    pub fn recent(&self) -> Vec<PathBuf> {
        self.load::<Vec<PathBuf>>(RECENT).into_iter().filter(|path| path.exists()).collect()
    }

    pub fn remember(&self, project: &Path) {
        let project = std::path::absolute(project).unwrap_or(project.to_owned());
        let others = self.recent().into_iter().filter(|path| *path != project);
        let paths: Vec<PathBuf> = std::iter::once(project.clone()).chain(others).take(MOST_RECENT).collect();
        self.save(RECENT, &paths);
    }
}
