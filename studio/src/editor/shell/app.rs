//! The window as a whole: the welcome screen or an editor, with dialogs, jobs and notices over it.

use super::project::{Editor, Services};
use super::welcome;
use crate::editor::actions::{AppAction, Dialog, ImportDraft, ImportHome, ProjectAction, commands};
use crate::editor::dialogs::Dialogs;
use crate::editor::services::folders::{Folders, PROJECT_EXTENSION};
use crate::editor::services::jobs::Jobs;
use crate::editor::services::notices::Notices;
use crate::editor::services::pending;
use crate::editor::services::preferences::Preferences;
use crate::editor::sync::backups::AutoBackup;
use crate::ui::{self, theme};
use arena_content::import::{self, Import, Options};
use arena_content::records::{Font, Sound};
use arena_content::{Catalog, Error, Project, Result, Store, stock};
use arena_player::client::{ClientUi, JoinOptions};
use arena_runtime::replay;
use egui::{Ui, ViewportCommand};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tap::Tap;

pub struct Studio {
    ctx: egui::Context,
    folders: Folders,
    recent: Vec<PathBuf>,
    /// As they were last written.
    preferences: Preferences,
    editor: Option<Editor>,
    backup: AutoBackup,
    /// While there is one, it has the whole window.
    client: Option<ClientUi>,
    dialogs: Dialogs,
    jobs: Jobs<AppAction>,
    notices: Notices,
}

impl Studio {
    pub fn new(ctx: &egui::Context, folders: Folders, store: Option<Store>) -> Studio {
        theme::install(ctx);
        let (dialogs, notices) = Default::default();
        let (jobs, recent) = (Jobs::new(ctx), folders.recent());
        let preferences = Preferences::load(&folders);
        preferences.clone().install(ctx);
        let mut studio = Studio {
            ctx: ctx.clone(),
            preferences,
            folders,
            recent,
            editor: None,
            backup: Default::default(),
            client: None,
            dialogs,
            jobs,
            notices,
        };
        store.into_iter().for_each(|store| studio.adopt(store));
        studio
    }

    /// The open project as it stands.
    pub fn project(&self) -> Option<&Project> {
        self.editor.as_ref().map(|editor| editor.project().as_ref())
    }

    /// Whether work is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy() || pending::is_busy(&self.ctx) || self.editor.as_ref().is_some_and(Editor::is_busy)
    }

    /// Turns the window into a player's client.
    pub fn join(&mut self, options: JoinOptions) {
        self.client = Some(ClientUi::online(&self.ctx, &self.folders.settings, options));
    }

    fn adopt(&mut self, store: Store) {
        self.jobs.cancel_all();
        self.folders.remember(store.path());
        self.ctx.send_viewport_cmd(ViewportCommand::Title(format!("{} – Arena Studio", ui::file_name(store.path()))));
        (self.editor, self.backup) = (Some(Editor::new(&self.ctx, store)), Default::default());
    }

    fn create(&mut self, path: &Path, project: &Project) -> Result<()> {
        self.folders.prepare_for(path)?;
        self.adopt(Store::create(path, project)?);
        Ok(())
    }

    fn run(&mut self, action: AppAction) -> Result<()> {
        match action {
            AppAction::Ask(dialog) => self.ask(dialog),
            AppAction::OpenStarter => {
                self.create(&self.folders.free_path("Starter"), &stock::starter(Catalog::standard())?)?
            }
            AppAction::Create(path) => self.create(&path, &stock::library(Catalog::standard())?)?,
            AppAction::Open(path) => self.jobs.start(format!("Opening {}", ui::file_name(&path)), move |_| {
                Ok(AppAction::Opened(Box::new(Store::open(&path, Catalog::standard())?)))
            }),
            AppAction::OpenToRead(path) => self.jobs.start(format!("Opening {}", ui::file_name(&path)), move |_| {
                Ok(AppAction::Opened(Box::new(Store::open(&path, Catalog::standard())?.read_only())))
            }),
            AppAction::Restore(backup) => {
                let elsewhere = self.folders.projects.clone();
                self.jobs.start("Restoring".to_owned(), move |_| {
                    Ok(AppAction::Opened(Box::new(backup.restore(&elsewhere, Catalog::standard())?)))
                });
            }
            AppAction::Join(options) => self.join(options),
            AppAction::Opened(store) => self.adopt(*store),
            AppAction::ReadMap(path) => self.read_map(path)?,
            AppAction::Import { path, options, new_project } => {
                let project = self.project_or_library()?;
                self.jobs.start(format!("Importing {}", ui::file_name(&path)), move |_| {
                    let import = import::import(&project, &path, &options)?;
                    Ok(AppAction::Imported(Box::new(import), new_project.map(|file| (file, project))))
                })
            }
            AppAction::TryImport { project, path, options, reply } => reply.fill(&self.ctx, move || {
                let import = import::import(&project, &path, &options)?;
                project.apply(&import.transaction).map(|after| (import, after))
            }),
            AppAction::PickFile(picker, reply) => picker.open(&self.ctx, reply),
            AppAction::CancelJob(id) => self.jobs.cancel(id),
            AppAction::Imported(import, new_project) => {
                if let Some((file, project)) = new_project {
                    self.create(&file, &project)?;
                }
                self.finish_import(*import)?
            }
            AppAction::Prefer(change) => Preferences::change(&self.ctx, change),
            AppAction::Close => {
                self.jobs.cancel_all();
                (self.editor, self.recent) = (None, self.folders.recent());
                self.ctx.send_viewport_cmd(ViewportCommand::Title("Arena Studio".to_owned()));
            }
            AppAction::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
            AppAction::Edit(request) => self.edit(request)?,
        }
        Ok(())
    }

    fn edit(&mut self, request: ProjectAction) -> Result<()> {
        let editor = self.editor.as_mut().ok_or_else(|| Error::Request("open or make a project first".to_owned()))?;
        let mut services = Services { jobs: &mut self.jobs, notices: &mut self.notices, dialog: None };
        editor.run(request, &mut services)?;
        services.dialog.into_iter().for_each(|dialog| self.ask(dialog));
        Ok(())
    }

    fn ask(&mut self, dialog: Dialog) {
        self.dialogs.open(
            dialog,
            &self.folders,
            self.editor.as_ref().map(|editor| arena_content::files::folder_of(editor.path())),
        );
    }

    fn project_or_library(&self) -> Result<Arc<Project>> {
        self.editor
            .as_ref()
            .map_or_else(|| stock::library(Catalog::standard()).map(Arc::new), |editor| Ok(editor.project().clone()))
    }

    fn read_map(&mut self, path: PathBuf) -> Result<()> {
        let (project, folders) = (self.project_or_library()?, self.folders.clone());
        let open = self.editor.as_ref().map(|editor| editor.path().to_owned());
        self.jobs.start(format!("Reading {}", ui::file_name(&path)), move |_| {
            // A mask may be too large until the author has said how many pixels make a cell.
            let coarse =
                || import::import(&project, &path, &Options::default().tap_mut(|options| options.pixels = Some(4)));
            let Import { survey, report, .. } =
                import::import(&project, &path, &Options::default()).or_else(|error| coarse().map_err(|_| error))?;
            let home = open.map_or_else(|| ImportHome::New(folders.free_path(&report.map)), ImportHome::Open);
            Ok(Dialog::PreviewImport(Box::new(ImportDraft { path, project, home, survey })).into())
        });
        Ok(())
    }

    fn finish_import(&mut self, Import { map, transaction, report, .. }: Import) -> Result<()> {
        self.edit(ProjectAction::All(vec![
            ProjectAction::EndWizard { keep: true },
            ProjectAction::Commit(transaction),
            ProjectAction::StartWizard(map),
        ]))?;
        if let Some(editor) = &mut self.editor {
            editor.report_import(report);
        }
        Ok(())
    }

    fn keep_preferences(&mut self) {
        let now = Preferences::follow(&self.ctx);
        if !now.differ_only_in_place(&self.preferences) && !self.ctx.input(|input| input.pointer.any_down()) {
            now.save(&self.folders);
            self.preferences = now;
        }
    }

    /// A dropped file is a project, an image, a sound or a map, by its name.
    fn dropped(&self, path: &Path) -> AppAction {
        let named = |extension: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        match path.to_owned() {
            path if named(&PROJECT_EXTENSION) => AppAction::Open(path),
            path if [replay::EXTENSION, replay::UNFINISHED_EXTENSION].iter().any(named) => {
                ProjectAction::OpenReplay(path).into()
            }
            // A project with no map has more need of an image's walls than of its picture.
            path if self
                .project()
                .is_some_and(|project| project.all::<arena_content::records::Map>().next().is_some())
                && Dialog::IMAGE_EXTENSIONS.iter().any(named) =>
            {
                ProjectAction::ImportAsset(path).into()
            }
            path if self.editor.is_some() && Sound::EXTENSIONS.iter().chain(Font::EXTENSIONS).any(named) => {
                ProjectAction::ImportAsset(path).into()
            }
            path => AppAction::ReadMap(path),
        }
    }
}

impl eframe::App for Studio {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.client.iter_mut().for_each(|client| client.keep_up(ctx));
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(client) = &mut self.client {
            let stays = client.show(ui, Some("Back to the studio"));
            self.client.take_if(|_| !stays);
            return self.keep_preferences();
        }
        // Taken first and run last, so that text being typed is saved before a shortcut acts.
        let shortcuts = if self.dialogs.is_open() {
            Vec::new()
        } else {
            commands::pressed(ui, self.editor.as_ref().map_or(commands::Scope::Window, Editor::scope))
        };
        let mut actions = Vec::new();
        match &mut self.editor {
            Some(editor) => {
                editor.update(&mut actions, &mut self.notices);
                editor.show(ui, &mut actions);
            }
            None => welcome::show(ui, &self.recent, &mut actions),
        }
        let project = self.editor.as_ref().map(|editor| editor.project().as_ref());
        self.dialogs.show(ui, project, &self.jobs, &mut actions);
        actions
            .extend(self.notices.show(ui, (!self.dialogs.is_open()).then_some(&self.jobs)).map(AppAction::CancelJob));

        actions.extend(shortcuts);
        actions.extend(
            self.editor.as_ref().and_then(|editor| {
                self.backup.update(ui.ctx(), self.folders.backups(), editor.path(), editor.project())
            }),
        );
        actions.extend(ui.input(|input| input.raw.dropped_files.clone()).iter().map(|file| self.dropped(file.path())));
        for outcome in actions.into_iter().map(Ok).chain(self.jobs.finished()) {
            if let Err(error) = outcome.and_then(|action| self.run(action))
                && !self.dialogs.show_error(&error)
            {
                self.notices.fail(&error);
            }
            ui.ctx().request_repaint();
        }
        if !self.jobs.is_busy() {
            self.dialogs.close_if_answered();
        }
        self.keep_preferences();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        Preferences::of(&self.ctx).save(&self.folders);
    }
}
