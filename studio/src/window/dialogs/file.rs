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
        let picking: std::pin::Pin<Box<dyn Future<Output = _> + Send>> =
            if self.saving { Box::pin(dialog.save_file()) } else { Box::pin(dialog.pick_file()) };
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
    action: fn(PathBuf) -> Action,
}

impl Prompt {
    pub fn new_project(folders: &Folders) -> Prompt {
        Prompt {
            title: "New project",
            about: "A project is one file, and every edit is saved to it as you make it.",
            verb: "Create",
            browser: Browser::to_save(&[PROJECT_EXTENSION], &folders.free_path("My game")),

            action: Action::Create,
        }
    }

    pub fn open_project() -> Prompt {
        Prompt {
            title: "Open a project",
            about: "You can also drop an .arena file on the window.",
            verb: "Open",
            browser: Browser::to_open(&[PROJECT_EXTENSION]),

            action: Action::Open,
        }
    }

    pub fn import_map() -> Prompt {
        Prompt {
            title: "Import a map",
            about: "From Tiled, LDtk or Moving AI, or an image whose dark pixels are walls. You see it before it is added.",
            verb: "Import",
            browser: Browser::to_open(import::EXTENSIONS),
            action: Action::Survey,
        }
    }

    pub fn import_image() -> Prompt {
        Prompt {
            title: "Import an image",
            about: "A PNG, JPEG, GIF or BMP file. It is copied into the project.",
            verb: "Import",
            browser: Browser::to_open(Dialog::IMAGE_EXTENSIONS),

            action: |path| Request::ImportImage(path).into(),
        }
    }

    pub fn import_sound() -> Prompt {
        Prompt {
            title: "Import a sound",
            about: "A WAV or Ogg Vorbis file. It is copied into the project.",
            verb: "Import",
            browser: Browser::to_open(arena_content::records::Sound::EXTENSIONS),

            action: |path| Request::ImportSound(path).into(),
        }
    }

    pub fn open_replay() -> Prompt {
        Prompt {
            title: "Open a replay",
            about: "It holds all that it needs, so it can be of any project.",
            verb: "Open",
            browser: Browser::to_open(&[replay::EXTENSION]),

            action: |path| Request::OpenReplay(path).into(),
        }
    }

    pub fn save_replay(suggested: &Path) -> Prompt {
        Prompt {
            title: "Save the replay",
            about: "One file, which opens in any project and in later versions.",
            verb: "Save",
            browser: Browser::to_save(&[replay::EXTENSION], &suggested.with_extension(replay::EXTENSION)),

            action: |path| Request::SaveReplay(path).into(),
        }
    }

    pub fn save_report(suggested: &Path) -> Prompt {
        Prompt {
            title: "Save a report",
            about: "A web page, a spreadsheet or data, by the file's ending: .html, .csv or .json.",
            verb: "Save",
            browser: Browser::to_save(crate::report::EXTENSIONS, suggested),

            action: |path| Request::SaveReport(path).into(),
        }
    }

    pub fn export(suggested: &Path) -> Prompt {
        Prompt {
            title: "Export the layout",
            about: "The arena's markers, lanes and settings, in its source map's pixels: .tmx or .tmj for Tiled, or .json.",
            verb: "Export",
            browser: Browser::to_save(arena_content::layout::export::EXTENSIONS, suggested),
            action: |path| Request::Export(path).into(),
        }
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
            self.browser.chosen().map(self.action).map_or_else(Answer::Refused, Answer::Do)
        })
    }
}
