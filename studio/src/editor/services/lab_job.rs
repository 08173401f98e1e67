//! The Lab's experiments, which run one at a time on other threads.

use super::saved_runs::{NewRun, SavedRun};
use super::studies::Study;
use crate::ui;
use arena_content::bundle::Snapshot;
use arena_content::records::{Arena, BotSkill};
use arena_content::{Error, Project, Ref, Result, Store, words};
use arena_runtime::lab::{
    self, About, Batch, Contender, Interim, Matchups, Mend, Monitor, Run, Summary, Target, Tunable, Tuning,
};
use arena_runtime::replay::Replay;
use arena_runtime::{Compiled, Mechanics, Setup};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use tap::Tap;

/// How often results that are streaming in are summed up afresh.
const REFRESH: Duration = Duration::from_millis(300);
/// About how many matches a verdict of fair takes.
const USUAL_TO_BE_SURE: u64 = 1000;

/// An arena as it once was.
#[derive(Clone)]
pub struct Earlier {
    pub content: EarlierContent,
    pub arena: String,
}

#[derive(Clone)]
pub enum EarlierContent {
    Version(u32),
    /// What a run was played on, by its fingerprint.
    Snapshot(String),
}

/// What a panel can ask the Lab to play.
pub enum Experiment {
    /// More matches for a saved run take the seeds after its last.
    Run {
        more: Batch,
        whole: Batch,
        adds_to: Option<(i64, Box<Run>)>,
    },
    /// To be shown as `name` beside the run with the id `beside`.
    Comparison {
        beside: i64,
        name: String,
        batch: Batch,
        other: Earlier,
    },
    Causes(Box<Run>),
    Skills(Batch),
    Styles(Batch),
    Matchups(Vec<Contender>, Batch),
    Tune(Vec<Tunable>, Target),
    Sweep {
        path: String,
        label: String,
        values: Vec<f64>,
        batch: Batch,
    },
    FairerLayout,
    Replay(Setup, Option<Earlier>),
}

impl Experiment {
    pub fn run(matches: u64, adds_to: Option<&SavedRun>) -> Experiment {
        let done = adds_to.map_or(0, |saved| saved.run.batch.matches);
        Experiment::Run {
            more: Batch::of(matches, done.saturating_add(1)),
            whole: Batch::of(done.saturating_add(matches), 1),
            adds_to: adds_to.map(|saved| (saved.id, Box::new(saved.run.clone()))),
        }
    }

    pub fn until_sure() -> Experiment {
        Experiment::Run { more: Batch::until_sure(1), whole: Batch::until_sure(1), adds_to: None }
    }

    fn earlier(&self) -> Option<&Earlier> {
        match self {
            Experiment::Comparison { other, .. } => Some(other),
            Experiment::Replay(_, earlier) => earlier.as_ref(),
            _ => None,
        }
    }

    fn progress(&self, project: &Project) -> (&'static str, Extent) {
        let times = |batch: &Batch, count: usize| match batch.until_sure {
            true => Extent::About(USUAL_TO_BE_SURE * count as u64),
            false => Extent::Matches(batch.matches * count as u64),
        };
        let pairs = |sides: usize| sides * sides.saturating_sub(1) / 2;
        match self {
            Experiment::Run { more, .. } => ("Playing", times(more, 1)),
            Experiment::Comparison { batch, .. } => ("Comparing", times(batch, 1)),
            Experiment::Skills(batch) => ("Playing each skill", times(batch, project.all::<BotSkill>().count())),
            Experiment::Causes(_) => ("Experimenting", Extent::About(lab::USUAL_TO_EXPLAIN)),
            Experiment::Styles(batch) => {
                ("Playing the styles", times(batch, pairs(Contender::each_style(project).len())))
            }
            Experiment::Matchups(sides, batch) => ("Playing matchups", times(batch, pairs(sides.len()))),
            Experiment::Tune(..) => ("Tuning", Extent::About(lab::USUAL_TO_TUNE)),
            Experiment::Sweep { values, batch, .. } => ("Sweeping", times(batch, values.len())),
            Experiment::FairerLayout => ("Trying layouts", Extent::About(lab::USUAL_TO_MEND)),
            Experiment::Replay(..) => ("Preparing the replay", Extent::Time(Duration::from_secs(2))),
        }
    }

    fn play(self, arena: &Arc<Compiled>, monitor: &Monitor) -> Result<LabOutcome> {
        let study =
            |study: Study| Ok::<_, Error>(LabOutcome::Study(Box::new(study), Snapshot::of(&arena.project, arena.id)?));
        Ok(match self {
            Experiment::Run { more, whole, adds_to } => {
                let mut run = lab::play(arena, more, monitor)?
                    .tap_mut(|run| run.batch = if whole.until_sure { run.batch } else { whole });
                adds_to.iter().for_each(|(_, before)| run.tally.add(&before.tally));
                let snapshot = Snapshot::of(&arena.project, arena.id)?;
                LabOutcome::Run(Box::new(NewRun { run, snapshot, replaces: adds_to.map(|(id, _)| id) }))
            }
            Experiment::Comparison { beside, name, batch, .. } => {
                LabOutcome::Comparison(beside, name, Box::new(lab::play(arena, batch, monitor)?.summary()))
            }
            Experiment::Causes(run) => study(Study::Causes(lab::explain(arena, &run, monitor)?))?,
            Experiment::Skills(batch) => study(Study::Skills(lab::at_each_skill(arena, batch, monitor)?))?,
            Experiment::Styles(batch) => {
                study(Study::Styles(Matchups::play(arena, &Contender::each_style(&arena.project), batch, monitor)?))?
            }
            Experiment::Matchups(sides, batch) => {
                study(Study::Matchups(Matchups::play(arena, &sides, batch, monitor)?))?
            }
            Experiment::Sweep { path, label, values, batch } => {
                study(Study::Sweep(label, lab::sweep(arena, &path, &values, batch, monitor)?))?
            }
            Experiment::Tune(numbers, target) => LabOutcome::Tuning(Box::new(lab::tune(
                arena,
                &numbers,
                &target,
                Batch::of(lab::USUAL_TO_TUNE, 1),
                monitor,
            )?)),
            Experiment::FairerLayout => LabOutcome::Mends(lab::mend(arena, Batch::of(lab::USUAL_TO_MEND, 1), monitor)?),
            Experiment::Replay(setup, _) => LabOutcome::Replay(Box::new(Replay::of_bots(arena.clone(), setup)?)),
        })
    }
}

impl Earlier {
    /// The arena of that name, or the only one if it has been renamed since.
    fn read(&self, store: &Store) -> Result<(Arc<Project>, Ref<Arena>)> {
        let project = match &self.content {
            EarlierContent::Version(version) => store.published(*version)?,
            EarlierContent::Snapshot(fingerprint) => store.snapshot(fingerprint)?,
        };
        let sole = project.all::<Arena>().map(|(id, _)| id).next().filter(|_| project.all::<Arena>().count() == 1);
        let arena = project.named(&self.arena).or_else(|error| sole.ok_or(error))?;
        Ok((Arc::new(project), arena))
    }
}

pub enum LabOutcome {
    Run(Box<NewRun>),
    /// With the run that it is to be shown beside.
    Comparison(i64, String, Box<Summary>),
    /// With the arena that it was played on.
    Study(Box<Study>, Snapshot),
    Tuning(Box<Tuning>),
    Mends(Vec<Mend>),
    Replay(Box<Replay>),
}

/// What a job's progress is measured against.
#[derive(Clone, Copy)]
enum Extent {
    Matches(u64),
    /// A search, which usually takes about so many matches.
    About(u64),
    Time(Duration),
}

pub struct LabJob {
    pub arena: Ref<Arena>,
    /// The project as it was at the start.
    pub project: Arc<Project>,
    label: &'static str,
    extent: Extent,
    started: Instant,
    monitor: Arc<Monitor>,
    about: Arc<OnceLock<About>>,
    outcome: Receiver<Result<LabOutcome>>,
    /// For a run: the whole of what is planned, and what earlier matches have already given.
    streams: Option<(Batch, Option<Run>)>,
    so_far: Option<(Instant, Run, Summary)>,
}

impl LabJob {
    /// It takes the store, so no panel can start one.
    pub fn start(ctx: &egui::Context, store: &Store, arena: Ref<Arena>, experiment: Experiment) -> Result<LabJob> {
        let (project, arena) = match experiment.earlier() {
            Some(earlier) => earlier.read(store)?,
            None => (store.project().clone(), arena),
        };
        let streams = match &experiment {
            Experiment::Run { whole, adds_to, .. } => Some((*whole, adds_to.as_ref().map(|(_, run)| Run::clone(run)))),
            _ => None,
        };
        let ((sender, outcome), (label, extent)) = (mpsc::channel(), experiment.progress(&project));
        let work = LabJob {
            arena,
            project: project.clone(),
            label,
            extent,
            started: Instant::now(),
            monitor: Arc::default(),
            about: Arc::default(),
            outcome,
            streams,
            so_far: None,
        };
        let (ctx, monitor, about) = (ctx.clone(), work.monitor.clone(), work.about.clone());
        std::thread::spawn(move || {
            let compiled = Compiled::new(&project, arena, &Mechanics::standard())
                .inspect(|compiled| _ = about.set(About::new(compiled)));
            _ = sender.send(compiled.and_then(|compiled| experiment.play(&compiled, &monitor)));
            ctx.request_repaint();
        });
        Ok(work)
    }

    pub fn finished(&self) -> Option<Result<LabOutcome>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(Error::Request(format!("{} stopped unexpectedly", self.label))))
            }
        }
    }

    /// A run's results as they stand.
    pub fn so_far(&mut self) -> Option<(&Run, &Summary)> {
        let (batch, earlier) = self.streams.as_ref()?;
        if self.so_far.as_ref().is_none_or(|(when, ..)| when.elapsed() >= REFRESH) {
            let mut run = Run::new(self.about.get()?.clone(), *batch, self.monitor.so_far().clone());
            earlier.iter().for_each(|earlier| run.tally.add(&earlier.tally));
            let summary = run.summary();
            self.so_far = Some((Instant::now(), run, summary));
        }
        self.so_far.as_ref().map(|(_, run, summary)| (run, summary))
    }

    pub fn take_interim(&self) -> Option<Interim> {
        self.monitor.take_interim()
    }

    /// What a search is trying at the moment.
    pub fn doing(&self) -> String {
        self.monitor.doing().clone()
    }

    /// Its bar and its button. Gives whether that was pressed.
    pub fn show(&self, ui: &mut egui::Ui) -> bool {
        let (cancelled, played) = (ui.button("Cancel").clicked(), self.monitor.played());
        let (done, words) = match self.extent {
            Extent::Matches(all) => (
                played as f32 / all as f32,
                format!("{}: {} of {}", self.label, words::grouped(played), words::grouped(all)),
            ),
            Extent::About(usual) => (
                1.0 - (-2.0 * played as f32 / usual as f32).exp(),
                format!(
                    "{}: {} matches{}",
                    self.label,
                    words::grouped(played),
                    time_left(played, usual, self.started.elapsed())
                ),
            ),
            Extent::Time(all) => (self.started.elapsed().div_duration_f32(all).min(0.99), self.label.to_owned()),
        };
        ui.visuals_mut().extreme_bg_color = ui::theme::ui().border;
        ui.add(egui::ProgressBar::new(done).desired_width(180.0).desired_height(8.0).fill(ui::theme::ui().accent))
            .accessible_name("Progress");
        ui.weak(words);
        ui.ctx().request_repaint_after(REFRESH / 2);
        cancelled
    }
}

/// How long a search may still take, once its pace is known and while it is within its usual number of matches.
fn time_left(played: u64, usual: u64, spent: Duration) -> String {
    if spent < Duration::from_secs(5) || !(1..usual).contains(&played) {
        return String::new();
    }
    format!(", up to about {} min more", (spent.as_secs() * (usual - played) / played).div_ceil(60).max(1))
}

impl Drop for LabJob {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_says_how_long_it_may_still_take() {
        let left = |played, seconds| time_left(played, 12_000, Duration::from_secs(seconds));
        assert_eq!(
            [left(0, 9), left(100, 1), left(2000, 30), left(13_000, 99)],
            ["", "", ", up to about 3 min more", ""]
        );
    }
}
