//! A run on one thread that keeps the selected arena's verdict up to date while the author edits.

use super::saved_runs::SavedRuns;
use super::studies::Study;
use arena_content::bundle::Snapshot;
use arena_content::records::{Arena, Sides};
use arena_content::{Project, Ref, Store};
use arena_runtime::lab::{self, Batch, Monitor};
use arena_runtime::{Compiled, Mechanics};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::Duration;
use tap::Tap;

/// It waits for this long a pause in the editing.
const PAUSE: Duration = Duration::from_secs(1);
const MOST_MATCHES: u64 = 3000;
/// With more players than this all against all, a verdict would take hours.
const MOST_PLAYERS: u32 = 16;

/// What it is asked: an arena in one state of the project, and whether to play it or only to take its fingerprint.
pub struct Question {
    pub project: Arc<Project>,
    pub arena: Ref<Arena>,
    pub plays: bool,
}

struct Job {
    question: Question,
    monitor: Arc<Monitor>,
    fingerprint: Arc<OnceLock<String>>,
    verdict: Arc<OnceLock<Option<Study>>>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

#[derive(Default)]
pub struct QuietRun(Option<Job>);

fn verdict(project: &Project, arena: Ref<Arena>, monitor: &Monitor) -> Option<Study> {
    std::thread::sleep(PAUSE);
    let arena = (!monitor.is_cancelled()).then(|| Compiled::new(project, arena, &Mechanics::standard()))?.ok()?;
    if arena.sides == Sides::Solo && arena.settings.max_players > MOST_PLAYERS {
        return None;
    }
    let batch = Batch::until_sure(1).tap_mut(|batch| (batch.matches, batch.threads) = (MOST_MATCHES, Some(1)));
    let summary = lab::play(&arena, batch, monitor).ok()?.summary();
    (!monitor.is_cancelled()).then_some(Study::Verdict(summary.fairness, summary.verdict))
}

impl QuietRun {
    /// Keeps a verdict that has come, and starts over if the question has changed.
    pub fn update(&mut self, ctx: &egui::Context, question: Option<Question>, store: &Store, runs: &mut SavedRuns) {
        if let Some(job) = self.0.as_mut().filter(|job| job.verdict.get().is_some())
            && let Some(Ok(())) = job.thread.take().map(JoinHandle::join)
            && let Some((fingerprint, Some(Study::Verdict(verdict, sentence)))) =
                job.fingerprint.get().zip(job.verdict.get())
        {
            // It can be played again, so failing to keep it is no reason to stop the author.
            _ = runs.save_study(
                store,
                job.question.arena,
                (fingerprint, None),
                Study::Verdict(*verdict, sentence.clone()),
            );
        }
        let is_asked = |Job { question: old, .. }: &Job| {
            question.as_ref().is_some_and(|new| {
                Arc::ptr_eq(&new.project, &old.project) && (new.arena, new.plays) == (old.arena, old.plays)
            })
        };
        if self.0.as_ref().is_some_and(is_asked) {
            return;
        }
        self.0 = question.map(|question| {
            let (monitor, fingerprint, verdict, thread) = Default::default();
            let mut job = Job { question, monitor, fingerprint, verdict, thread };
            runs.load(store, job.question.arena);
            job.start(ctx.clone(), runs.judged(job.question.arena));
            job
        });
    }

    /// That of the arena as it is now, once that is known.
    pub fn fingerprint(&self, arena: Ref<Arena>) -> Option<&str> {
        self.0.as_ref().filter(|job| job.question.arena == arena)?.fingerprint.get().map(String::as_str)
    }

    pub fn is_playing(&self) -> bool {
        self.0.as_ref().is_some_and(|job| job.question.plays && job.verdict.get().is_none())
    }
}

impl Job {
    fn start(&mut self, ctx: egui::Context, judged: Vec<String>) {
        let Question { ref project, arena, plays } = self.question;
        let (project, monitor, fingerprint, found) =
            (project.clone(), self.monitor.clone(), self.fingerprint.clone(), self.verdict.clone());
        self.thread = Some(std::thread::spawn(move || {
            let is_new = !judged.contains(fingerprint.get_or_init(|| Snapshot::fingerprint_of(&project, arena)));
            ctx.request_repaint();
            _ = found.set((plays && is_new).then(|| verdict(&project, arena, &monitor)).flatten());
            if plays && !monitor.is_cancelled() {
                ctx.request_repaint();
            }
        }));
    }
}
