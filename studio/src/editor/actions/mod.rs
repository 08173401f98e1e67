//! Everything that a panel, a menu or a finished job can ask for.

pub mod commands;
mod dialog;
mod map;

pub use dialog::{Dialog, ImportDraft, ImportHome};
pub use map::{Brush, MapCommand, Placement, Tool};

use crate::editor::services::hosting::{HostOptions, Hosting};
use crate::editor::services::preferences::Preferences;
use crate::editor::services::{file_picker::FilePicker, jobs::JobId, lab_job::Experiment, pending::Reply};
use crate::operations::export::{Export, Exported};
use arena_content::bundle::Published;
use arena_content::checklist::Place;
use arena_content::import::{Import, Options};
use arena_content::records::{Arena, Map, Marker};
use arena_content::{Id, Project, Ref, Result, Store, Transaction};
use arena_player::client::JoinOptions;
use arena_runtime::lab::{Recordings, Summary};
use std::path::PathBuf;
use std::sync::Arc;

/// These work with or without a project.
pub enum AppAction {
    Ask(Dialog),
    /// Copies the starter project into the user's folder.
    OpenStarter,
    Create(PathBuf),
    Open(PathBuf),
    OpenToRead(PathBuf),
    Opened(Box<Store>),
    Restore(arena_content::backups::Backup),
    /// Turns the window into a player's client, until they come back.
    Join(JoinOptions),
    /// Reads a map, to ask how it should be imported.
    ReadMap(PathBuf),
    /// Imports a map into a copy of the project, for a preview.
    TryImport {
        project: Arc<Project>,
        path: PathBuf,
        options: Box<Options>,
        reply: Reply<Result<(Import, Project)>>,
    },
    Import {
        path: PathBuf,
        options: Box<Options>,
        /// The file of a project to make for it. With none, it goes into the open one.
        new_project: Option<PathBuf>,
    },
    /// With the project to make for it, if any: its file, and what it starts with.
    Imported(Box<Import>, Option<(PathBuf, Arc<Project>)>),
    Prefer(fn(&mut Preferences)),
    PickFile(FilePicker, Reply<Option<PathBuf>>),
    CancelJob(JobId),
    Close,
    Quit,
    Edit(ProjectAction),
}

/// These need an open project.
pub enum ProjectAction {
    Commit(Transaction),
    Undo,
    Redo,
    /// Asks first if anything uses the record.
    Delete(Id),
    /// Selects a record in the workspace where it is edited.
    GoTo(Id),
    Show(Place),
    SelectMarker(Option<Ref<Marker>>),
    /// Stays in the workspace that is open.
    SelectArena(Ref<Arena>),
    Switch(Workspace),
    StartWizard(Ref<Map>),
    /// Keeps what the wizard made, as one step to undo, or takes it all back.
    EndWizard {
        keep: bool,
    },
    PlaceForMe(Ref<Arena>),
    /// An image, a sprite sheet, a sound or a font.
    ImportAsset(PathBuf),
    ImportTiles(PathBuf),
    Map(MapCommand),
    Export(PathBuf),
    ShowHistory,
    /// Unpacks the project to a folder and keeps the two in step, or with none ends the link.
    LinkFolder(Option<PathBuf>),
    /// The link has been made or ended.
    FolderChanged,
    /// Lets the linked folder remove these records.
    ConfirmDeletion(arena_content::folder::Deletion),
    /// The selected arena's.
    SaveMode(PathBuf),
    /// A saved mode, or with none the stock library.
    ReadPackage(Option<PathBuf>),
    ExportTable(&'static str, PathBuf),
    ImportTable(&'static str, PathBuf, arena_content::table::UnknownColumns),
    StartLab(Ref<Arena>, Box<Experiment>),
    CancelLab,
    /// Shows a place on the selected map.
    ShowPlace(arena_content::Vec2),
    /// Reads the matches of one arena, by its name, from a server's folder.
    ReadRecordings {
        folder: PathBuf,
        arena: String,
        reply: Reply<Result<(Recordings, Option<Summary>)>>,
    },
    OpenReplay(PathBuf),
    Watch(Box<arena_runtime::replay::Replay>),
    SaveReplay(PathBuf),
    SaveReport(PathBuf),
    /// A short message, from a job that has nothing else to show for itself.
    Tell(String),
    Fail(arena_content::Error),
    Playtest,
    Publish {
        out: PathBuf,
        notes: String,
    },
    Published(Published, PathBuf),
    ExportGame(Export),
    GameExported(Exported),
    RestoreVersion(u32),
    AskToHost,
    Host(Box<HostOptions>),
    Hosting(Box<Hosting>),
    StopHosting,
    /// Several, in order, stopping at the first that fails.
    All(Vec<ProjectAction>),
}

impl From<ProjectAction> for AppAction {
    fn from(request: ProjectAction) -> AppAction {
        AppAction::Edit(request)
    }
}

impl From<MapCommand> for AppAction {
    fn from(command: MapCommand) -> AppAction {
        ProjectAction::Map(command).into()
    }
}

impl From<Dialog> for AppAction {
    fn from(dialog: Dialog) -> AppAction {
        AppAction::Ask(dialog)
    }
}

impl ProjectAction {
    /// Saves a new record and then shows it.
    pub fn add(transaction: Transaction, id: Id) -> ProjectAction {
        ProjectAction::All(vec![ProjectAction::Commit(transaction), ProjectAction::GoTo(id)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workspace {
    Map,
    Triggers,
    Database,
    Play,
    Lab,
    Publish,
}

impl Workspace {
    pub const ALL: [(Workspace, &str); 6] = [
        (Workspace::Map, "Map"),
        (Workspace::Triggers, "Triggers"),
        (Workspace::Database, "Database"),
        (Workspace::Play, "Play"),
        (Workspace::Lab, "Lab"),
        (Workspace::Publish, "Publish"),
    ];
}
