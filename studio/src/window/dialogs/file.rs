//! Asks for a file: typed, or picked in the system's own dialog.

use super::{Answer, Dialog, Question, buttons, entered, focus_by_default};
use crate::look;
use crate::window::action::{Action, Request};
use crate::window::recent::{Folders, PROJECT_EXTENSION};
use arena_content::{Error, Project, Result, import};
use arena_runtime::replay;
use egui::Ui;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

/// A path as people type and paste them: perhaps in quotes, and perhaps starting from `~`.
fn typed_path(text: &str) -> Result<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']);
    let from_home = text.strip_prefix('~').filter(|rest| rest.starts_with(['/', '\\'])).zip(std::env::home_dir());
    match from_home {
        Some((rest, home)) => Ok(home.join(&rest[1..])),
        None if text.is_empty() => Err(Error::Request("type the file's path, or press Browse".to_owned())),
        None => Ok(text.into()),
    }
}

/// A path field with a Browse button.
pub struct Browser {
    pub path: String,
    extensions: &'static [&'static str],
    saving: bool,
    picking: Option<Receiver<Option<PathBuf>>>,
    /// A system with no file dialog answers just as Cancel does.
    came_back_empty: bool,
}

impl Browser {
    pub fn to_open(extensions: &'static [&'static str]) -> Browser {
        Browser { path: String::new(), extensions, saving: false, picking: None, came_back_empty: false }
    }

    pub fn to_save(extensions: &'static [&'static str], suggested: &Path) -> Browser {
        Browser { path: suggested.display().to_string(), saving: true, ..Browser::to_open(extensions) }
    }

    pub fn for_a_folder(suggested: &Path) -> Browser {
        Browser { path: suggested.display().to_string(), ..Browser::to_open(&[]) }
    }

    /// The path, with the usual ending if it is to be written and has none.
    pub fn chosen(&self) -> Result<PathBuf> {
        let path = typed_path(&self.path)?;
        Ok(if self.saving && path.extension().is_none() { path.with_extension(self.extensions[0]) } else { path })
    }

    /// Gives the field, and whether a file has just been picked.
    pub fn show(&mut self, ui: &mut Ui, name: &str) -> (egui::Response, bool) {
        let answer = self.picking.as_ref().and_then(|picking| picking.try_recv().ok());
        if let Some(answer) = &answer {
            (self.picking, self.came_back_empty) = (None, answer.is_none());
            self.path = answer.as_ref().map_or(self.path.clone(), |path| path.display().to_string());
        }
        let line = ui.horizontal(|ui| {
            let field = look::column(ui, ui.available_width() - 92.0, |ui| {
                look::live_text(ui, &mut self.path, name, "Type or paste a path")
            });
            if ui.add_enabled(self.picking.is_none(), egui::Button::new("Browse…")).clicked() {
                self.browse(ui.ctx().clone());
            }
            field
        });
        if self.came_back_empty {
            look::note(ui, "No file was picked. If no file dialog opened, type the path here.");
        }
        (line.inner, answer.flatten().is_some())
    }

    fn browse(&mut self, ctx: egui::Context) {
        let mut dialog = rfd::AsyncFileDialog::new().add_filter(self.extensions.join(", "), self.extensions);
        if let Ok(path) = typed_path(&self.path) {
            dialog = dialog.set_directory(arena_content::files::folder_of(&path));
            dialog = dialog.set_file_name(path.file_name().unwrap_or_default().to_string_lossy());
        }
        // Opened here, since some systems want that on the main thread, and waited for on another.
        let picking: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = if self.extensions.is_empty() {
            Box::pin(dialog.pick_folder())
        } else if self.saving {
            Box::pin(dialog.save_file())
        } else {
            Box::pin(dialog.pick_file())
        };
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            _ = sender.send(pollster::block_on(picking).map(|file: rfd::FileHandle| file.path().to_owned()));
            ctx.request_repaint();
        });
        self.picking = Some(receiver);
    }
}

pub(super) struct Prompt {
    title: &'static str,
    about: &'static str,
    verb: &'static str,
    browser: Browser,
    action: Box<dyn Fn(PathBuf) -> Action>,
}

impl Prompt {
    fn new<A: Into<Action>>(
        [title, verb, about]: [&'static str; 3],
        browser: Browser,
        action: impl Fn(PathBuf) -> A + 'static,
    ) -> Prompt {
        Prompt { title, about, verb, browser, action: Box::new(move |path| action(path).into()) }
    }

    pub fn new_project(folders: &Folders) -> Prompt {
        Prompt::new(
            ["New project", "Create", "A project is one file, and every edit is saved to it as you make it."],
            Browser::to_save(&[PROJECT_EXTENSION], &folders.free_path("My game")),
            Action::Create,
        )
    }

    pub fn open_project() -> Prompt {
        Prompt::new(
            ["Open a project", "Open", "You can also drop an .arena file on the window."],
            Browser::to_open(&[PROJECT_EXTENSION]),
            Action::Open,
        )
    }

    pub fn open_to_read() -> Prompt {
        Prompt::new(
            ["Open for reading only", "Open", "You can look, playtest and run the Lab. No edit is saved."],
            Browser::to_open(&[PROJECT_EXTENSION]),
            Action::OpenToRead,
        )
    }

    pub fn import_map() -> Prompt {
        Prompt::new(
            [
                "Import a map",
                "Next",
                "From Tiled, LDtk or Moving AI, or an image whose dark pixels are walls. You see it before it is added.",
            ],
            Browser::to_open(import::EXTENSIONS),
            Action::Survey,
        )
    }

    pub fn import_image() -> Prompt {
        Prompt::new(
            ["Import an image", "Import", "A PNG, JPEG, GIF or BMP file. It is copied into the project."],
            Browser::to_open(Dialog::IMAGE_EXTENSIONS),
            Request::ImportImage,
        )
    }

    pub fn import_sound() -> Prompt {
        Prompt::new(
            ["Import a sound", "Import", "A WAV or Ogg Vorbis file. It is copied into the project."],
            Browser::to_open(arena_content::records::Sound::EXTENSIONS),
            Request::ImportSound,
        )
    }

    pub fn open_replay() -> Prompt {
        Prompt::new(
            ["Open a replay", "Open", "It holds all that it needs, so it can be of any project."],
            Browser::to_open(&[replay::EXTENSION]),
            Request::OpenReplay,
        )
    }

    pub fn save_replay(suggested: &Path) -> Prompt {
        Prompt::new(
            ["Save the replay", "Save", "One file, which opens in any project and in later versions."],
            Browser::to_save(&[replay::EXTENSION], &suggested.with_extension(replay::EXTENSION)),
            Request::SaveReplay,
        )
    }

    pub fn save_report(suggested: &Path) -> Prompt {
        Prompt::new(
            ["Save a report", "Save", "A web page, a spreadsheet or data, by the file's ending: .html, .csv or .json."],
            Browser::to_save(crate::report::EXTENSIONS, suggested),
            Request::SaveReport,
        )
    }

    pub fn export(suggested: &Path) -> Prompt {
        Prompt::new(
            [
                "Export the layout",
                "Export",
                "The arena's markers, lanes and settings, in its source map's pixels: .tmx or .tmj for Tiled, or .json.",
            ],
            Browser::to_save(arena_content::layout::export::EXTENSIONS, suggested),
            Request::Export,
        )
    }

    pub fn link_folder(suggested: &Path) -> Prompt {
        Prompt::new(
            [
                "Link a folder for git",
                "Link",
                "Each record becomes a JSON file in it. Your edits are written there, and what a pull brings is taken in.",
            ],
            Browser::for_a_folder(suggested),
            |path| Request::LinkFolder(Some(path)),
        )
    }

    pub fn export_table(kind: &'static str, suggested: &Path) -> Prompt {
        Prompt::new(
            ["Export as CSV", "Export", "One row for each record, to balance in a spreadsheet and import again."],
            Browser::to_save(&["csv"], suggested),
            move |path| Request::ExportTable(kind, path),
        )
    }

    pub fn import_table(kind: &'static str) -> Prompt {
        Prompt::new(
            [
                "Import from CSV",
                "Import",
                "Each row changes the record of its name, or adds one. Nothing is deleted, and it is one step to undo.",
            ],
            Browser::to_open(&["csv", "tsv", "txt"]),
            move |path| Request::ImportTable(kind, path),
        )
    }
}

impl Question for Prompt {
    fn show(&mut self, ui: &mut Ui, _: Option<&Project>) -> Option<Answer> {
        look::title(ui, self.title);
        look::note(ui, self.about);
        ui.add_space(6.0);
        let (field, picked) = self.browser.show(ui, "File");
        focus_by_default(ui, &field);
        buttons(ui, self.verb, picked || entered(ui, &field), || {
            self.browser.chosen().map(&self.action).map_or_else(Answer::Refused, Answer::Do)
        })
    }
}
