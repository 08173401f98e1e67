//! The runs and studies that a project keeps, read once.

use super::studies::{SavedStudy, Study};
use arena_content::bundle::Snapshot;
use arena_content::records::Arena;
use arena_content::{LabRun, Project, Ref, Result, Store};
use arena_runtime::RULES_VERSION;
use arena_runtime::lab::{Run, Summary, Verdict};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

pub struct SavedRun {
    pub id: i64,
    pub made: i64,
    pub run: Run,
    pub summary: Summary,
}

pub struct NewRun {
    pub run: Run,
    pub snapshot: Snapshot,
    /// The saved run that it adds to.
    pub replaces: Option<i64>,
}

/// An arena's latest verdict, from a run or a quiet one.
pub struct Standing {
    pub verdict: Verdict,
    pub sentence: String,
    pub is_stale: bool,
}

#[derive(Default)]
pub struct SavedRuns {
    studies: HashMap<Ref<Arena>, Vec<Rc<SavedStudy>>>,
    by_arena: HashMap<Ref<Arena>, Vec<Rc<SavedRun>>>,
    /// Of one arena, in one state of the project.
    fingerprint: Option<(Arc<Project>, Ref<Arena>, String)>,
}

impl SavedRuns {
    /// Newest first. There are none until they have been [loaded](SavedRuns::load).
    pub fn of(&self, arena: Ref<Arena>) -> &[Rc<SavedRun>] {
        self.by_arena.get(&arena).map_or(&[], Vec::as_slice)
    }

    /// Newest first.
    pub fn studies(&self, arena: Ref<Arena>) -> &[Rc<SavedStudy>] {
        self.studies.get(&arena).map_or(&[], Vec::as_slice)
    }

    pub fn is_loaded(&self, arena: Ref<Arena>) -> bool {
        self.by_arena.contains_key(&arena) && self.studies.contains_key(&arena)
    }

    /// Each with when it was made, and the fingerprint of what it was played on unless the rules have changed since.
    fn verdicts(&self, arena: Ref<Arena>) -> impl Iterator<Item = (i64, Option<&str>, Verdict, &String)> {
        let of_runs = self.of(arena).iter().map(|kept| {
            let SavedRun { made, run, summary, .. } = &**kept;
            (*made, run.about.rules_version, &run.about.fingerprint, summary.fairness, &summary.verdict)
        });
        let quiet = self.studies(arena).iter().filter_map(|kept| match &kept.study {
            Study::Verdict(verdict, sentence) => {
                Some((kept.made, kept.rules_version, &kept.fingerprint, *verdict, sentence))
            }
            _ => None,
        });
        quiet.chain(of_runs).map(move |(made, rules, fingerprint, verdict, sentence)| {
            (made, (rules == RULES_VERSION).then_some(fingerprint.as_str()), verdict, sentence)
        })
    }

    /// The fingerprints for which a quiet run would add nothing.
    pub fn judged(&self, arena: Ref<Arena>) -> Vec<String> {
        let is_quiet = |on: &str| {
            self.studies(arena).iter().any(|kept| kept.fingerprint == on && matches!(kept.study, Study::Verdict(..)))
        };
        let known = self
            .verdicts(arena)
            .filter_map(|(_, on, verdict, _)| on.filter(|on| verdict != Verdict::Undecided || is_quiet(on)));
        known.map(str::to_owned).collect()
    }

    /// `fingerprint` is the arena's as it is now. A verdict on that comes before a newer one on anything else.
    pub fn standing(&self, arena: Ref<Arena>, fingerprint: &str) -> Option<Standing> {
        let (_, on, verdict, sentence) = self
            .verdicts(arena)
            .max_by_key(|(made, on, verdict, _)| (*on == Some(fingerprint), *verdict != Verdict::Undecided, *made))?;
        Some(Standing { verdict, sentence: sentence.clone(), is_stale: on != Some(fingerprint) })
    }

    pub fn has_a_verdict(&self, arena: Ref<Arena>) -> bool {
        self.verdicts(arena).next().is_some()
    }

    /// In a project that is open for reading only, it lasts until the window closes.
    pub fn save_study(
        &mut self,
        store: &Store,
        arena: Ref<Arena>,
        played_on: (&str, Option<&[u8]>),
        study: Study,
    ) -> Result<()> {
        self.load(store, arena);
        let (known, topic) = (self.studies.entry(arena).or_default(), study.topic());
        let (id, made, fingerprint) = (-1 - known.len() as i64, crate::ui::now(), played_on.0.to_owned());
        let kept = SavedStudy { id, made, fingerprint, rules_version: RULES_VERSION, study };
        if store.is_read_only() {
            known.insert(0, Rc::new(kept));
            return Ok(());
        }
        self.studies.remove(&arena);
        store.keep_lab_study((arena, topic), played_on, &serde_json::json!(kept).to_string())
    }

    pub fn is_study_stale(&mut self, project: &Arc<Project>, arena: Ref<Arena>, kept: &SavedStudy) -> bool {
        kept.rules_version != RULES_VERSION || self.is_stale(project, arena, &kept.fingerprint)
    }

    /// Any that cannot be read are passed over, since they can be played again.
    pub fn load(&mut self, store: &Store, arena: Ref<Arena>) -> &mut Vec<Rc<SavedRun>> {
        let read = |LabRun { id, made, body, .. }| {
            let run: Run = serde_json::from_str(&body).ok()?;
            Some(Rc::new(SavedRun { id, made, summary: run.summary(), run }))
        };
        let studies = || store.lab_studies(arena).unwrap_or_default().into_iter().filter_map(SavedStudy::read);
        self.studies.entry(arena).or_insert_with(|| studies().map(Rc::new).collect());
        self.by_arena
            .entry(arena)
            .or_insert_with(|| store.lab_runs(arena).unwrap_or_default().into_iter().filter_map(read).collect())
    }

    /// Has them read again, since another program may have saved some. Those that are only held here stay.
    pub fn refresh(&mut self) {
        self.by_arena.retain(|_, runs| runs.iter().any(|run| run.id < 0));
        self.studies.retain(|_, studies| studies.iter().any(|study| study.id < 0));
    }

    /// In a project that is open for reading only, it lasts until the window closes.
    pub fn save(&mut self, store: &Store, arena: Ref<Arena>, NewRun { run, snapshot, replaces }: NewRun) -> Result<()> {
        if store.is_read_only() {
            let runs = self.load(store, arena);
            let (id, made) = (-1 - runs.len() as i64, crate::ui::now());
            runs.insert(0, Rc::new(SavedRun { id, made, summary: run.summary(), run }));
            return Ok(());
        }
        self.by_arena.remove(&arena);
        store.keep_lab_run(arena, &snapshot, &serde_json::json!(run).to_string(), replaces).map(drop)
    }

    /// Whether a run would go otherwise today, because the rules or the arena have changed.
    pub fn is_run_stale(&mut self, project: &Arc<Project>, arena: Ref<Arena>, run: &Run) -> bool {
        run.about.rules_version != RULES_VERSION || self.is_stale(project, arena, &run.about.fingerprint)
    }

    /// Whether the arena has changed since something was played on it.
    pub fn is_stale(&mut self, project: &Arc<Project>, arena: Ref<Arena>, played_on: &str) -> bool {
        let fresh = self.fingerprint.take().filter(|(known, id, _)| Arc::ptr_eq(known, project) && *id == arena);
        self.fingerprint
            .insert(fresh.unwrap_or_else(|| (project.clone(), arena, Snapshot::fingerprint_of(project, arena))))
            .2
            != played_on
    }
}
