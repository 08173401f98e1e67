//! An open project with its workspaces.

mod requests;

use super::top_bar;
use crate::editor::actions::commands::Scope;
use crate::editor::actions::{AppAction, Dialog, Workspace};
use crate::editor::panels::context::{PanelContext, Selection};
use crate::editor::services::checklists::Checklists;
use crate::editor::services::jobs::Jobs;
use crate::editor::services::notices::Notices;
use crate::editor::services::preferences::Preferences;
use crate::editor::services::quiet_run::{Question, QuietRun};
use crate::editor::services::saved_runs::SavedRuns;
use crate::editor::services::store_info::StoreInfo;
use crate::editor::sync::file_watcher::FileWatcher;
use crate::editor::sync::folder::LinkedFolder;
use crate::editor::sync::linked_maps::LinkedMaps;
use crate::editor::workspaces::database::Database;
use crate::editor::workspaces::lab::Lab;
use crate::editor::workspaces::map::MapWorkspace;
use crate::editor::workspaces::play::Play;
use crate::editor::workspaces::publish::Publish;
use crate::editor::workspaces::triggers::Triggers;
use arena_content::import::Report;
use arena_content::records::Arena;
use arena_content::{Project, Ref, Session, Store};
use arena_player::render::Pictures;
use egui::Ui;
use std::sync::Arc;

pub struct Editor {
    session: Session,
    file: StoreInfo,
    watch: FileWatcher,
    links: LinkedMaps,
    folder: Option<LinkedFolder>,
    ctx: egui::Context,
    selection: Selection,
    workspace: Workspace,
    checklists: Checklists,
    pictures: Pictures,
    map: MapWorkspace,
    triggers: Triggers,
    database: Database,
    play: Play,
    lab: Lab,
    runs: SavedRuns,
    quiet_run: QuietRun,
    publish: Publish,
}

/// What a request can use of the window around the editor.
pub struct Services<'a> {
    pub jobs: &'a mut Jobs<AppAction>,
    pub notices: &'a mut Notices,
    /// A question to put to the author.
    pub dialog: Option<Dialog>,
}

impl Editor {
    pub fn new(ctx: &egui::Context, store: Store) -> Editor {
        let (links, pictures, map, triggers, database, play, lab, runs) = Default::default();
        Editor {
            watch: FileWatcher::files(ctx, &[store.path().to_owned()]),
            links,
            selection: Selection::default().mended(store.project()),
            workspace: Workspace::Map,
            folder: LinkedFolder::of(ctx, &store),
            ctx: ctx.clone(),
            publish: Publish::new(store.path()),
            file: StoreInfo::new(&store),
            session: Session::new(store),
            checklists: Checklists::new(ctx),
            pictures,
            map,
            triggers,
            database,
            play,
            lab,
            runs,
            quiet_run: QuietRun::default(),
        }
    }

    pub fn path(&self) -> &std::path::Path {
        self.session.store().path()
    }

    pub fn scope(&self) -> Scope {
        if self.workspace == Workspace::Map { Scope::Map } else { Scope::Project }
    }

    pub fn is_busy(&self) -> bool {
        self.lab.is_busy()
    }

    pub fn project(&self) -> &Arc<Project> {
        self.session.project()
    }

    pub fn report_import(&mut self, report: Report) {
        self.map.report_import(report);
    }

    /// Before a frame: takes in what has changed on disk or finished in the background, and reads what panels need.
    pub fn update(&mut self, actions: &mut Vec<AppAction>, notices: &mut Notices) {
        if self.watch.take_hint() {
            match self.session.refresh() {
                Ok(news) => news.iter().for_each(|change| notices.tell(format!("{change}. Undo takes it back."))),
                Err(error) => notices.fail(&error),
            }
            self.file.read_versions(self.session.store());
        }
        actions.extend(self.folder.as_mut().and_then(|folder| folder.update(&self.ctx, &mut self.session)));
        let (store, project) = (self.session.store(), self.session.project());
        self.selection = self.selection.mended(project);
        if !store.is_read_only() {
            self.links.update(&self.ctx, project, arena_content::files::folder_of(store.path()), actions);
        }

        self.lab.collect(store, &mut self.runs).unwrap_or_else(|error| notices.fail(&error));
        // It gives way to a match and to the Lab.
        let has_time = !matches!(self.workspace, Workspace::Play | Workspace::Lab) && !self.lab.is_busy();
        let plays = has_time && Preferences::of(&self.ctx).quiet_run;
        let question = self.selection.arena.map(|arena| Question { project: project.clone(), arena, plays });
        self.quiet_run.update(&self.ctx, question, store, &mut self.runs);
        if let Some(arena) = self.selection.arena {
            self.runs.load(store, arena);
        }
        if self.workspace == Workspace::Publish {
            // Runs are slow to read, so a frame reads only one arena's.
            let unread: Vec<Ref<Arena>> =
                project.all().map(|(id, _)| id).filter(|id| !self.runs.is_loaded(*id)).collect();
            if unread.into_iter().any(|arena| !self.runs.load(store, arena).is_empty()) {
                self.ctx.request_repaint();
            }
            self.file.read_last_published(&self.ctx, store);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<AppAction>) {
        let steps = top_bar::NextSteps {
            undo: self.session.next_undo().map(str::to_owned),
            redo: self.session.next_redo().map(str::to_owned),
        };
        let cx = &mut PanelContext {
            project: self.session.project(),
            file: &self.file,
            runs: &mut self.runs,
            quiet_run: &self.quiet_run,
            selection: self.selection,
            checklists: &mut self.checklists,
            pictures: &mut self.pictures,
            actions,
        };
        top_bar::show(ui, cx, &steps, self.workspace);
        top_bar::status(
            ui,
            &self.file,
            self.folder.as_ref().map(|folder| folder.path.as_path()),
            if self.workspace == Workspace::Map { self.map.status() } else { "" },
        );
        match self.workspace {
            Workspace::Map => self.map.show(ui, cx),
            Workspace::Triggers => self.triggers.show(ui, cx),
            Workspace::Database => self.database.show(ui, cx),
            Workspace::Play => self.play.show(ui, cx),
            Workspace::Lab => self.lab.show(ui, cx),
            Workspace::Publish => self.publish.show(ui, cx),
        }
    }
}
