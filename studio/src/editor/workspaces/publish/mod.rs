//! The Publish workspace: what a bundle will hold, what is left out and why, and the button that writes it.

mod export;

use crate::editor::actions::ProjectAction;
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::path_field::PathField;
use crate::editor::panels::{findings, standing};
use crate::editor::services::pending::{ByAddress, Pending};
use crate::ui::{self, Scrolling, theme};
use arena_content::Version;
use arena_content::bundle::{self, Published, Selection, Snapshot};
use arena_content::changes::{self, Change};
use arena_content::records::Arena;
use arena_content::{Project, Ref, Transaction, words};
use egui::{CentralPanel, RichText, ScrollArea, Ui};
use export::ExportSheet;
use std::{collections::HashMap, path::PathBuf, sync::Arc};

const WIDTH: f32 = 640.0;

/// The project, and its last published version.
type Compared = (ByAddress<Project>, Option<ByAddress<Project>>);

type Fingerprints = HashMap<Ref<Arena>, String>;

pub struct Publish {
    file: PathField,
    notes: String,
    pub export: ExportSheet,
    written: Option<(Published, PathBuf)>,
    contents: Pending<Compared, Arc<Contents>>,
    /// Of the arenas that have a verdict.
    fingerprints: Pending<(ByAddress<Project>, Vec<Ref<Arena>>), Fingerprints>,
}

/// The most changes that are listed.
const MOST_CHANGES: usize = 200;

/// What publishing would do, for one state of the project.
struct Contents {
    /// Since the last version, if the project has a copy of that.
    changes: Option<Vec<Change>>,
    selection: Selection,
    /// "1 map, 3 modes and 12 markers".
    records: String,
}

impl Contents {
    fn of(project: &Project, last: Option<&Project>) -> Contents {
        let selection = Selection::of(project);
        let entries = selection.entries(project);
        let kinds = entries.chunk_by(|a, b| a.kind.name == b.kind.name);
        let counts: Vec<String> =
            kinds.map(|same| words::count(same.len(), &same[0].kind.noun(), same[0].kind.plural)).collect();
        Contents {
            changes: last.map(|last| changes::by_name(&last.documents(), &selection.documents(project))),
            records: words::list(&counts, "and"),
            selection,
        }
    }
}

impl Publish {
    pub fn new(project: &std::path::Path) -> Publish {
        Publish {
            file: PathField::to_save(&[bundle::EXTENSION], &project.with_extension(bundle::EXTENSION)),
            notes: String::new(),
            export: ExportSheet::new(project),
            written: None,
            contents: Pending::default(),
            fingerprints: Pending::default(),
        }
    }

    pub fn file(&self) -> arena_content::Result<PathBuf> {
        self.file.chosen()
    }

    pub fn report(&mut self, published: Published, file: PathBuf) {
        self.written = Some((published, file));
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (last, published) = (cx.file.last_version(), &cx.file.last_published);
        let job = |_: &_| {
            let (project, published) = (cx.project.clone(), published.clone());
            move || Arc::new(Contents::of(&project, published.as_deref()))
        };
        let question = (ByAddress(cx.project.clone()), published.clone().map(ByAddress));
        let Some(contents) = self.contents.ask(ui.ctx(), question, job).cloned() else {
            CentralPanel::default().frame(theme::backdrop()).show(ui, |_| {});
            return;
        };
        let judged = cx.project.all().map(|(id, _)| id).filter(|id| cx.runs.has_a_verdict(*id)).collect();
        let job = |(ByAddress(project), arenas): &(ByAddress<Project>, Vec<Ref<Arena>>)| {
            let (project, arenas) = (project.clone(), arenas.clone());
            move || arenas.into_iter().map(|arena| (arena, Snapshot::fingerprint_of(&project, arena))).collect()
        };
        self.fingerprints.ask(ui.ctx(), (ByAddress(cx.project.clone()), judged), job);
        let fingerprints = self.fingerprints.current().cloned().unwrap_or_default();
        CentralPanel::default().frame(theme::backdrop().inner_margin(24)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).page(ui, |ui| {
                ui::centred(ui, WIDTH, |ui| {
                    ui::sheet(ui, "", |ui| self.controls(ui, cx, !contents.selection.ready.is_empty()));
                    self.written
                        .as_ref()
                        .inspect(|(published, file)| ui::sheet(ui, "", |ui| receipt(ui, cx, published, file)));
                    ui::sheet(ui, "", |ui| self.export.show(ui, cx, !contents.selection.ready.is_empty()));
                    contents
                        .changes
                        .iter()
                        .zip(last)
                        .for_each(|(changes, last)| ui::sheet(ui, "", |ui| list_changes(ui, changes, last)));
                    ui::sheet(ui, "", |ui| listing(ui, cx, &contents, &fingerprints));
                    if !cx.file.versions.is_empty() {
                        ui::sheet(ui, "", |ui| versions(ui, cx));
                    }
                });
            });
        });
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut PanelContext, any_ready: bool) {
        ui::title(ui, "Publish a bundle");
        ui::note(
            ui,
            "A bundle is one file that holds the ready arenas and all that they use. Your game loads it; your edits reach players only when you publish again.",
        );
        ui::section(ui, "Bundle file");
        self.file.show(ui, "Bundle file", cx.actions);
        ui::section(ui, "Notes");
        ui::live_text(ui, &mut self.notes, "Notes", "What is new in this version");
        ui.add_space(6.0);
        let out = self.file.chosen();
        ui.horizontal(|ui| {
            let button = ui.add_enabled_ui(any_ready && out.is_ok(), |ui| ui::primary(ui, "Publish the bundle")).inner;
            match out {
                Ok(out) if button.clicked() => cx.ask(ProjectAction::Publish { out, notes: self.notes.clone() }),
                Err(error) => ui::tinted_note(ui, ui::sentence(&error), theme::ui().red),
                Ok(_) if !any_ready => ui::note(ui, "No arena is ready and ticked."),
                Ok(_) => ui::note(
                    ui,
                    cx.file.last_version().map_or("Nothing has been published yet.".to_owned(), |last| {
                        format!("The last version was {last}.")
                    }),
                ),
            }
        });
    }
}

fn receipt(ui: &mut Ui, cx: &mut PanelContext, published: &Published, file: &std::path::Path) {
    ui.label(
        RichText::new(format!("Published version {}", published.version))
            .font(theme::strong(16.0))
            .color(theme::ui().green),
    );
    ui::note(ui, format!("SHA-256 {}", published.sha256));
    ui::section(ui, "To send friends a link");
    if ui.button("Host for friends…").clicked() {
        cx.ask(ProjectAction::AskToHost);
    }
    let file = file.display();
    for (purpose, command) in [
        ("To play it against bots", format!("arena-player \"{file}\"")),
        ("To host it without the studio", format!("arena-runtime serve \"{file}\" --players players.sqlite")),
    ] {
        ui::section(ui, purpose);
        ui.add(egui::Label::new(RichText::new(command).monospace()).selectable(true).wrap());
    }
}

fn list_changes(ui: &mut Ui, changes: &[Change], last: u32) {
    ui::title(ui, format!("Since version {last}"));
    if changes.is_empty() {
        ui::note(ui, "Nothing that is published has changed.");
    }
    for change in changes.iter().take(MOST_CHANGES) {
        ui.label(words::capitalised(&change.to_string()));
        change.fields.iter().for_each(|field| ui::note(ui, format!("    {field}")));
    }
    if changes.len() > MOST_CHANGES {
        ui::note(ui, format!("And {} more.", changes.len() - MOST_CHANGES));
    }
}

fn versions(ui: &mut Ui, cx: &mut PanelContext) {
    ui::title(ui, "Versions");
    ui::note(
        ui,
        "Restore puts a version's records back in the project, as one step to undo. Publish again to give it to players.",
    );
    for Version { publication, made, .. } in &cx.file.versions {
        ui::from_right(ui, |ui| {
            let name = format!("Restore version {}", publication.version);
            if ui.button("Restore").accessible_name(&name).clicked() {
                cx.ask(ProjectAction::RestoreVersion(publication.version));
            }
            ui.weak(ui::ago(*made));
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(format!("{}.  {}", publication.version, publication.notes)).truncate())
            });
        });
    }
}

fn listing(
    ui: &mut Ui,
    cx: &mut PanelContext,
    Contents { selection, records, .. }: &Contents,
    fingerprints: &Fingerprints,
) {
    ui::title(ui, "In the bundle");
    let mut arenas: Vec<_> = selection.ready.iter().chain(&selection.withheld).collect();
    arenas.sort_by_key(|(_, name)| words::folded(name));
    for (id, name) in arenas {
        let Some(mut arena) = cx.project.get(*id).cloned() else { continue };
        let mut goes_in = !arena.withheld;
        let row = ui.horizontal(|ui| {
            let changed = ui.checkbox(&mut goes_in, name).changed();
            if !arena.is_open_ended(cx.project) {
                let standing = fingerprints.get(id).and_then(|now| cx.runs.standing(*id, now));
                ui::from_right(ui, |ui| standing::badge(ui, cx, (*id, name), standing));
            }
            changed
        });
        if row.inner {
            arena.withheld = !goes_in;
            cx.commit(Some(Transaction::new(format!("Change {name}")).put(*id, &arena)));
        }
        if arena.withheld && selection.withheld.iter().all(|(other, _)| other != id) {
            ui::note(ui, "It goes in all the same, as another arena’s finale.");
        }
    }
    for (_, name) in &selection.playlists {
        ui.horizontal(|ui| {
            ui::dot(ui, theme::ui().green);
            ui.label(name);
        });
    }
    let empty = selection.ready.is_empty();
    ui::note(
        ui,
        if empty {
            "Nothing yet. An arena goes in once its checklist has no red rows.".to_owned()
        } else {
            format!("That makes {records}.")
        },
    );
    if !selection.left_out.is_empty() || !selection.playlists_left_out.is_empty() {
        ui.add_space(10.0);
        ui::title(ui, "Left out");
    }
    for arena in &selection.left_out {
        ui.label(RichText::new(&arena.name).font(theme::strong(13.5)));
        ui.push_id(arena.id, |ui| findings::red_rows(ui, cx, arena.id));
    }
    for playlist in &selection.playlists_left_out {
        if ui::link(ui, &playlist.name).clicked() {
            cx.ask(ProjectAction::GoTo(playlist.id.id));
        }
        playlist.findings.iter().for_each(|row| ui::tinted_note(ui, &row.message, theme::ui().red));
    }
}
