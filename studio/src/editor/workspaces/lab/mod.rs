//! The Lab workspace: is this arena fair? It asks many bot matches.

mod causes;
mod charts;
mod comparing;
mod fairer;
mod matchups;
mod overview;
mod people;
mod replay_viewer;
mod saved;
mod skills;
mod sweep;
mod tune;

use crate::editor::actions::{AppAction, Dialog, ProjectAction};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::{arena_picker, findings};
use crate::editor::services::jobs::Jobs;
use crate::editor::services::lab_job::{Experiment, LabJob, LabOutcome};
use crate::editor::services::notices::Notices;
use crate::editor::services::saved_runs::{SavedRun, SavedRuns};
use crate::editor::services::studies::Study;
use crate::ui::{self, Scrolling, theme};
use arena_content::bundle::Snapshot;
use arena_content::records::Arena;
use arena_content::{Error, Ref, Result, Store, words};
use arena_runtime::lab::{Batch, Cause, Interim, Mend, Summary, Tuning};
use arena_runtime::replay::Replay;
use egui::{CentralPanel, ScrollArea, Ui};
use std::rc::Rc;

const ARENA_PICKER: f32 = 300.0;
const COUNTS: [u64; 6] = [20, 100, 500, 2000, 5000, 10_000];
/// For each part of a study, unless the author has chosen a count.
const FOR_A_STUDY: u64 = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Overview,
    Statistics,
    Skills,
    Styles,
    Matchups,
    Sweep,
    Tune,
    People,
    Runs,
}

const PAGES: [(Page, &str); 9] = [
    (Page::Overview, "Overview"),
    (Page::Statistics, "Statistics"),
    (Page::Skills, "Skills"),
    (Page::Styles, "Styles"),
    (Page::Matchups, "Matchups"),
    (Page::Sweep, "Sweep"),
    (Page::Tune, "Tune"),
    (Page::People, "People"),
    (Page::Runs, "Runs"),
];

/// What is on offer for one state of an arena, and so is not kept.
#[derive(Default)]
struct Findings {
    of: Option<(Ref<Arena>, String)>,
    comparison: Option<(String, Box<Summary>)>,
    tuning: Option<Box<Tuning>>,
    /// Once they have been sought.
    mends: Option<Vec<Mend>>,
    /// Those of a search that has not ended, or was cancelled.
    first_causes: Option<Vec<Cause>>,
}

#[derive(Default)]
pub struct Lab {
    page: Page,
    /// With none, as many as a verdict takes.
    matches: Option<u64>,
    /// The run that is shown. With none, the newest.
    chosen: Option<i64>,
    shown: Option<Rc<SavedRun>>,
    /// The shown run's causes, if they have been sought.
    causes: Option<Vec<Cause>>,
    /// The study that its page shows. With none, the newest.
    chosen_study: Option<i64>,
    work: Option<LabJob>,
    findings: Findings,
    overview: overview::Overview,
    contenders: Vec<arena_runtime::lab::Contender>,
    sweep: sweep::Question,
    tune: tune::Question,
    people: people::People,
    viewer: Option<replay_viewer::ReplayViewer>,
}

impl Lab {
    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    pub fn watch(&mut self, replay: Replay) {
        self.viewer = Some(replay_viewer::ReplayViewer::new(replay));
    }

    pub fn save_replay(&self, path: std::path::PathBuf, jobs: &mut Jobs<AppAction>) {
        if let Some(replay) = self.viewer.as_ref().map(|viewer| viewer.replay.clone()) {
            jobs.start("Saving the replay".to_owned(), move |_| {
                replay.save(&path).map(|()| ProjectAction::Tell(format!("Saved {}.", path.display())).into())
            });
        }
    }

    pub fn save_report(&self, path: &std::path::Path, notices: &mut Notices) -> Result<()> {
        let kept = self.shown.as_ref().ok_or_else(|| Error::not_found("there is no run to report on"))?;
        crate::report::write(path, &kept.run, self.causes.as_deref(), arena_content::files::Overwrite::OwnOutput)
            .map(|()| notices.tell(format!("Saved {}.", path.display())))
    }

    fn batch(&self) -> Batch {
        Batch::of(self.matches.unwrap_or(FOR_A_STUDY), 1)
    }

    pub fn start(
        &mut self,
        ctx: &egui::Context,
        store: &Store,
        arena: Ref<Arena>,
        experiment: Experiment,
    ) -> Result<()> {
        self.work = Some(LabJob::start(ctx, store, arena, experiment)?);
        Ok(())
    }

    pub fn cancel(&mut self) {
        self.work = None;
    }

    fn run_button(&self, ui: &mut Ui, label: &str, able: bool) -> bool {
        ui.add_enabled_ui(able && self.work.is_none(), |ui| ui::primary(ui, label)).inner.clicked()
    }

    /// Takes in work that has finished, whichever workspace is open.
    pub fn collect(&mut self, store: &Store, runs: &mut SavedRuns) -> Result<()> {
        let Some(work) = &self.work else { return Ok(()) };
        let (interim, found) = (work.take_interim(), work.finished());
        if interim.is_none() && found.is_none() {
            return Ok(());
        }
        // Findings are dropped with the state of the arena that they were about.
        let current = self.findings.of.as_ref().is_some_and(|(arena, fingerprint)| {
            *arena == work.arena && !runs.is_stale(&work.project, work.arena, fingerprint)
        });
        match interim.filter(|_| current) {
            Some(Interim::Causes(causes)) => self.findings.first_causes = Some(causes),
            Some(Interim::Mends(mends)) => self.findings.mends = Some(mends),
            _ => {}
        }
        let Some((found, work)) = found.and_then(|found| Some((found, self.work.take()?))) else { return Ok(()) };
        match found? {
            LabOutcome::Run(run) => {
                (self.chosen, self.findings.comparison) = (None, None);
                runs.save(store, work.arena, *run)?;
            }
            LabOutcome::Replay(replay) => self.watch(*replay),
            LabOutcome::Comparison(with, name, summary) => {
                if self.shown.as_ref().is_some_and(|shown| shown.id == with) {
                    self.findings.comparison = Some((name, summary));
                }
            }
            LabOutcome::Study(study, Snapshot { fingerprint, bundle, .. }) => {
                self.chosen_study = None;
                runs.save_study(store, work.arena, (&fingerprint, Some(&bundle)), *study)?;
            }
            _ if !current => {}
            LabOutcome::Tuning(tuning) => self.findings.tuning = Some(tuning),
            LabOutcome::Mends(mends) => self.findings.mends = Some(mends),
        }
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if let Some(viewer) = &mut self.viewer {
            let open = viewer.show(ui, cx);
            self.viewer.take_if(|_| !open);
            return;
        }
        CentralPanel::default().frame(theme::backdrop().inner_margin(16)).show(ui, |ui| {
            let chosen = cx.selection.arena.and_then(|arena| Some((arena, cx.project.get(arena)?)));
            let Some((arena, record)) = chosen.filter(|(_, record)| !record.is_open_ended(cx.project)) else {
                ui::column(ui, ARENA_PICKER, |ui| arena_picker::show(ui, cx));
                return ui::note(
                    ui,
                    match chosen {
                        Some(_) => "This is a hub, where nobody wins or loses. Choose another arena.",
                        None => "Choose an arena, or add a mode to a map in the Map workspace.",
                    },
                );
            };
            if self
                .findings
                .of
                .as_ref()
                .is_none_or(|(known, fingerprint)| *known != arena || cx.runs.is_stale(cx.project, arena, fingerprint))
            {
                self.findings =
                    Findings { of: Some((arena, Snapshot::fingerprint_of(cx.project, arena))), ..Findings::default() };
            }
            let runs = cx.runs.of(arena);
            self.shown = runs.iter().find(|kept| Some(kept.id) == self.chosen).or(runs.first()).cloned();
            let played_on = self.shown.as_ref().map(|kept| (&kept.run.about.fingerprint, kept.run.about.rules_version));
            let mut studies =
                cx.runs.studies(arena).iter().filter(|kept| Some((&kept.fingerprint, kept.rules_version)) == played_on);
            self.causes = studies
                .find_map(|kept| if let Study::Causes(causes) = &kept.study { Some(causes.clone()) } else { None });
            let stale = self.shown.as_ref().is_some_and(|kept| cx.runs.is_run_stale(cx.project, arena, &kept.run));
            if self.causes.is_none() && !stale {
                self.causes.clone_from(&self.findings.first_causes);
            }
            self.header(ui, cx, arena, stale);
            if !cx.checklist(arena).ready() {
                ui::sheet(ui, "This arena is not ready to play", |ui| findings::red_rows(ui, cx, arena));
            }
            ui.horizontal(|ui| {
                for (page, name) in PAGES {
                    self.page = if ui::tab(ui, name, self.page == page).clicked() { page } else { self.page };
                }
                if let Some(work) = &self.work {
                    ui::from_right(ui, |ui| {
                        ui.add(egui::Label::new(egui::RichText::new(work.doing()).weak()).truncate())
                    });
                }
            });
            ui.add_space(4.0);
            ScrollArea::vertical().id_salt(self.page).auto_shrink(false).page(ui, |ui| match self.page {
                Page::Overview | Page::Statistics => self.results(ui, cx, arena, stale),
                Page::Skills => self.skills(ui, cx, arena),
                Page::Styles => self.styles(ui, cx, arena),
                Page::Tune => self.tune(ui, cx, arena),
                Page::Matchups => self.matchups(ui, cx, arena),
                Page::Sweep => self.sweep(ui, cx, arena),
                Page::People => self.people(ui, cx, (arena, &record.name)),
                Page::Runs => self.runs(ui, cx, arena),
            });
        });
    }

    fn header(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>, stale: bool) {
        ui::from_right(ui, |ui| {
            if let Some(work) = &self.work {
                if work.show(ui) {
                    cx.ask(ProjectAction::CancelLab);
                }
            } else {
                let earlier = self.shown.clone().filter(|_| !stale);
                let label = match self.matches.map(words::grouped) {
                    None => "Run until sure".to_owned(),
                    Some(count) if earlier.is_some() => format!("Run {count} more"),
                    Some(count) => format!("Run {count} matches"),
                };
                if ui.add_enabled_ui(cx.checklist(arena).ready(), |ui| ui::primary(ui, &label)).inner.clicked() {
                    ask_for(
                        cx,
                        self.matches
                            .map_or_else(Experiment::until_sure, |count| Experiment::run(count, earlier.as_deref())),
                    );
                    self.page = if self.page == Page::Statistics { Page::Statistics } else { Page::Overview };
                }
                let counts = [(None, "As needed".to_owned())]
                    .into_iter()
                    .chain(COUNTS.map(|count| (Some(count), words::grouped(count))));
                ui::column(ui, 110.0, |ui| ui::choose(ui, "Matches", &mut self.matches, counts));
                if self.shown.is_some() {
                    ui::column(ui, 190.0, |ui| self.compare_with(ui, cx, arena));
                    if ui.button("Save a report").clicked() {
                        cx.ask(Dialog::SaveReport);
                    }
                }
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui::column(ui, ARENA_PICKER.min(ui.available_width()), |ui| arena_picker::show(ui, cx))
            });
        });
    }
}

/// Asks for an experiment on the selected arena.
fn ask_for(cx: &mut PanelContext, experiment: Experiment) {
    if let Some(arena) = cx.selection.arena {
        cx.ask(ProjectAction::StartLab(arena, Box::new(experiment)));
    }
}
