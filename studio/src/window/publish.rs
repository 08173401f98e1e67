//! The Publish workspace: what a bundle will hold, what is left out and why, and the button that writes it.

use super::action::Request;
use super::context::Context;
use super::dialogs::Browser;
use super::{map, notices};
use crate::look::{self, theme};
use arena_content::bundle::{self, Published, Selection};
use arena_content::{Project, Store, words};
use egui::{CentralPanel, Frame, RichText, ScrollArea, Ui};
use std::{path::PathBuf, sync::Arc};

const WIDTH: f32 = 640.0;

pub struct Publish {
    file: Browser,
    notes: String,
    last_version: Option<u32>,
    written: Option<(Published, PathBuf)>,
    contents: Option<Contents>,
}

/// What publishing would do, for one state of the project.
struct Contents {
    project: Arc<Project>,
    selection: Selection,
    /// "1 map, 3 modes and 12 markers".
    records: String,
}

impl Contents {
    fn of(project: &Arc<Project>) -> Contents {
        let selection = Selection::of(project);
        let entries = selection.entries(project);
        let kinds = entries.chunk_by(|a, b| a.kind.name == b.kind.name);
        let counts: Vec<String> =
            kinds.map(|same| words::count(same.len(), &same[0].kind.noun(), same[0].kind.plural)).collect();
        Contents { project: project.clone(), records: words::list(&counts, "and"), selection }
    }
}

impl Publish {
    pub fn new(store: &Store) -> Publish {
        Publish {
            file: Browser::to_save(&[bundle::EXTENSION], &store.path().with_extension(bundle::EXTENSION)),
            notes: String::new(),
            last_version: store.last_publication().ok().flatten().map(|last| last.version),
            written: None,
            contents: None,
        }
    }

    pub fn report(&mut self, published: Published, file: PathBuf) {
        self.last_version = Some(published.version);
        self.written = Some((published, file));
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let fresh = self.contents.take().filter(|contents| Arc::ptr_eq(&contents.project, cx.project));
        let contents = fresh.unwrap_or_else(|| Contents::of(cx.project));
        CentralPanel::default().frame(Frame::new().fill(theme::ui().canvas).inner_margin(24)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.add_space((ui.available_width() - WIDTH).max(0.0) / 2.0);
                    look::column(ui, WIDTH, |ui| {
                        look::sheet(ui, "", |ui| self.controls(ui, cx, !contents.selection.ready.is_empty()));
                        self.written
                            .as_ref()
                            .inspect(|(published, file)| look::sheet(ui, "", |ui| receipt(ui, published, file)));
                        look::sheet(ui, "", |ui| listing(ui, cx, &contents));
                    });
                });
            });
        });
        self.contents = Some(contents);
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Context, any_ready: bool) {
        look::title(ui, "Publish a bundle");
        look::note(
            ui,
            "A bundle is one file that holds the ready arenas and all that they use. Your game loads it; your edits reach players only when you publish again.",
        );
        look::section(ui, "Bundle file");
        self.file.show(ui, "Bundle file");
        look::section(ui, "Notes");
        look::live_text(ui, &mut self.notes, "Notes", "What is new in this version");
        ui.add_space(6.0);
        let out = self.file.chosen();
        ui.horizontal(|ui| {
            let button = ui.add_enabled_ui(any_ready && out.is_ok(), |ui| look::primary(ui, "Write the bundle")).inner;
            match out {
                Ok(out) if button.clicked() => cx.ask(Request::Publish { out, notes: self.notes.clone() }),
                Err(error) => look::tinted_note(ui, notices::sentence(&error), theme::ui().red),
                Ok(_) if !any_ready => look::note(ui, "No arena is ready yet."),
                Ok(_) => look::note(
                    ui,
                    self.last_version.map_or("Nothing has been published yet.".to_owned(), |last| {
                        format!("The last version was {last}.")
                    }),
                ),
            }
        });
    }
}

fn receipt(ui: &mut Ui, published: &Published, file: &std::path::Path) {
    ui.label(
        RichText::new(format!("Published version {}", published.version)).font(theme::strong(16.0)).color(theme::ui().green),
    );
    look::note(ui, format!("SHA-256 {}", published.sha256));
    look::section(ui, "To play it without the studio");
    let command =
        format!("arena-runtime run \"{}\" \"{}\"", file.display(), published.arenas.first().map_or("", String::as_str));
    ui.add(egui::Label::new(RichText::new(command).monospace()).selectable(true).wrap());
}

fn listing(ui: &mut Ui, cx: &mut Context, Contents { selection, records, .. }: &Contents) {
    look::title(ui, "In the bundle");
    for (_, name) in &selection.ready {
        ui.horizontal(|ui| {
            look::dot(ui, theme::ui().green);
            ui.label(name);
        });
    }
    let empty = selection.ready.is_empty();
    look::note(
        ui,
        if empty {
            "Nothing yet. An arena goes in once its checklist has no red rows.".to_owned()
        } else {
            format!("That makes {records}.")
        },
    );
    if !selection.left_out.is_empty() {
        ui.add_space(10.0);
        look::title(ui, "Left out");
    }
    for arena in &selection.left_out {
        ui.label(RichText::new(&arena.name).font(theme::strong(13.5)));
        ui.push_id(arena.id, |ui| map::red_rows(ui, cx, arena.id));
    }
}
