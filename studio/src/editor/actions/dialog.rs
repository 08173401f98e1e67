//! The dialogs that can be asked for.

use super::Placement;
use arena_content::import::Survey;
use arena_content::{Id, Project};
use std::{path::PathBuf, sync::Arc};

pub enum Dialog {
    PreviewImport(Box<ImportDraft>),
    LinkFolder,
    OpenToRead,
    Backups,
    /// With the bundle to serve.
    Host(std::path::PathBuf),
    ExportTable(&'static str),
    ImportTable(&'static str),
    Export,
    SaveMode,
    OpenMode,
    /// With whether it is the stock library.
    AddPackage(Box<arena_content::Package>, bool),
    Resize(arena_content::Ref<arena_content::records::Map>),
    /// The names of the steps that are done, and of those that are undone.
    History([Vec<String>; 2]),
    NewProject,
    OpenProject,
    ImportMap,
    ImportImage,
    /// An image too, with no leaving the map.
    ImportTiles,
    ImportSound,
    ImportFont,
    OpenReplay,
    SaveReplay,
    SaveReport,
    BlankMap,
    Delete(Id),
    FolderDeletion(arena_content::folder::Deletion),
    FirstRecord(Placement),
    Search,
    Help,
}

impl Dialog {
    pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];
}

/// A map that has been read once, with the usual choices.
pub struct ImportDraft {
    pub path: PathBuf,
    /// What it is added to: the open project, or the stock library for a new one.
    pub project: Arc<Project>,
    pub home: ImportHome,
    pub survey: Survey,
}

/// Where the project that a map is imported into is saved.
pub enum ImportHome {
    /// The open project's file.
    Open(PathBuf),
    /// A free path to suggest for a new one.
    New(PathBuf),
}
