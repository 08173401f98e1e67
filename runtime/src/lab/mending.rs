//! *Find a fairer layout*: small changes are raced, the point of balance is found along the promising ones, and each
//! offer is confirmed on seeds that had no part in choosing it.

use super::search::{Crossing, Sample, Tilt, race};
use super::trials::{FRESH_SEEDS, SCREENING_SEEDS, TO_BE_SURE, Trials};
use super::variants::{self, Change, Purpose, Scene};
use super::{Batch, CauseKind, Interim, Mark, Monitor, Run, Summary, Verdict};
use crate::Compiled;
use arena_content::grid::Cell;
use arena_content::records::Marker;
use arena_content::{Edit, Error, ErrorKind, Plan, Ref, Result, Transaction};
use serde::Serialize;
use std::ops::Range;
use std::sync::Arc;

/// How many matches a search is given unless the author says otherwise.
pub const USUAL_TO_MEND: u64 = 12_000;
const MOST_OFFERS: usize = 3;
/// How many changes one offer may be made of.
const MOST_PARTS: usize = 3;
/// The budget is spent in rounds, of which it holds this many. The rest are the most rounds for each stage.
const ROUNDS: u64 = 200;
const TO_LOOK: u64 = 5;
const TO_BALANCE: u64 = 16;
const TO_CONFIRM: u64 = 25;
/// How many slides go on from the first race.
const PROMISING: usize = 5;
/// A change that leans less than this is tried again, and one that should be exact with less than the second.
const DOUBTFUL: [f64; 2] = [0.025, 0.08];
const EXACT_IS_BETTER: f64 = 0.06;

/// A change that was confirmed to make an arena fairer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mend {
    /// What it does, as an order.
    pub sentence: String,
    pub marks: Vec<Mark>,
    #[serde(skip)]
    pub transaction: Transaction,
    pub before: Summary,
    /// On fresh seeds, until the verdict was sure.
    pub after: Summary,
    #[serde(skip)]
    parts: Vec<(Transaction, Vec<Mark>)>,
}

impl Mend {
    /// False once the author has locked anything that it changes.
    pub fn is_allowed(&self, plan: &Plan) -> bool {
        self.parts.iter().all(|(transaction, marks)| variants::is_allowed(plan, transaction, marks))
    }
}

/// Up to three ways to make an arena fairer, the fairest first. `batch.matches` is about how many it may play.
/// It changes nothing that is locked.
pub fn mend(arena: &Arc<Compiled>, batch: Batch, monitor: &Monitor) -> Result<Vec<Mend>> {
    Search::new(arena, batch, monitor, false)?.offers(arena)
}

struct Search<'a> {
    trials: Trials<'a>,
    monitor: &'a Monitor,
    budget: u64,
    round: u64,
    /// Whether an offer may only be one move of one objective.
    moves_one_objective: bool,
}

/// An arena on the way to being fair.
#[derive(Clone)]
struct Attempt {
    arena: Arc<Compiled>,
    changes: Vec<Change>,
    run: Run,
}

impl Attempt {
    fn is_fair(&self) -> bool {
        self.run.summary().fairness == Verdict::Fair
    }

    /// For sorting: all that are fair come first, and the rest by how far they lean.
    fn shortfall(&self) -> Option<u64> {
        (!self.is_fair()).then(|| self.lean().mean().abs().to_bits())
    }

    fn lean(&self) -> Sample {
        Tilt::of(&self.run).in_run(&self.run)
    }
}

impl<'a> Search<'a> {
    fn new(arena: &Compiled, batch: Batch, monitor: &'a Monitor, moves_one_objective: bool) -> Result<Search<'a>> {
        if arena.teams() < 2 {
            return Err(Error::Request("a fairer layout can be sought only between teams".to_owned()));
        }
        let (trials, round) = (Trials::new(arena, batch, monitor)?, (batch.matches / ROUNDS).max(8));
        Ok(Search { trials, monitor, budget: batch.matches, round, moves_one_objective })
    }

    /// Seeds that this search has not used.
    fn unused(&self, from: u64, rounds: u64) -> Range<u64> {
        let start = from + self.trials.spent();
        start..start + rounds * self.round
    }

    fn to_confirm(&self) -> Range<u64> {
        let least = if self.moves_one_objective { 0 } else { TO_BE_SURE.div_ceil(self.round) };
        self.unused(FRESH_SEEDS, TO_CONFIRM.max(least))
    }

    fn is_spent(&self) -> bool {
        self.trials.spent() >= self.budget
    }

    fn offers(&self, arena: &Arc<Compiled>) -> Result<Vec<Mend>> {
        self.trials.announce("Measuring the lead");
        let mut run = self.trials.run(arena, self.unused(FRESH_SEEDS, TO_LOOK), false)?;
        if run.summary().fairness != Verdict::Favoured {
            run = self.trials.run(arena, self.to_confirm(), true)?;
        }
        let start = Attempt { arena: arena.clone(), changes: Vec::new(), run };
        if start.is_fair() || start.lean().mean() <= start.lean().margin() {
            return Ok(Vec::new());
        }
        let mut found = self.single_changes(&start)?;
        if !self.moves_one_objective && !found.iter().any(Attempt::is_fair) {
            found.extend(self.several_changes(found.first().cloned())?);
        }
        Ok(best_of(found, &start))
    }

    /// The fairest first. No two are of the same thing.
    fn single_changes(&self, start: &Attempt) -> Result<Vec<Attempt>> {
        let mut found: Vec<Attempt> = Vec::new();
        for (slide, end) in self.promising(start)? {
            let fair = || found.iter().filter(|attempt| attempt.is_fair());
            let enough = if fair().next().is_some() { self.budget / 3 } else { self.budget * 2 / 3 };
            if fair().count() == MOST_OFFERS || !found.is_empty() && self.trials.spent() > enough {
                break;
            }
            let touched = |change: &Change| change.transaction.edits.iter().map(Edit::record).collect::<Vec<_>>();
            if fair().all(|attempt| touched(&attempt.changes[0]) != touched(&slide[0])) {
                found.extend(self.follow(start, &slide, end)?);
                if found.last().is_some_and(Attempt::is_fair) {
                    self.monitor.report(Interim::Mends(best_of(found.clone(), start)));
                }
            }
        }
        found.sort_by_key(Attempt::shortfall);
        Ok(found)
    }

    /// Puts further changes on top of one that was not enough. `None` if they do no better.
    fn several_changes(&self, first: Option<Attempt>) -> Result<Option<Attempt>> {
        let Some(mut best) = first else { return Ok(None) };
        'parts: while best.changes.len() < MOST_PARTS && !best.is_fair() && !self.is_spent() {
            for (slide, end) in self.promising(&best)?.into_iter().take_while(|_| !self.is_spent()) {
                if let Some(better) = self.follow(&best, &slide, end)?.filter(|it| it.shortfall() < best.shortfall()) {
                    best = better;
                    continue 'parts;
                }
            }
            break;
        }
        Ok(Some(best).filter(|best| best.changes.len() > 1))
    }

    fn sample(&self, from: &Attempt, change: &Change, seeds: Range<u64>) -> Result<Option<Sample>> {
        self.trials.announce(&change.transaction.name);
        let outcomes = change.applied_to(&from.arena).map(|changed| self.trials.outcomes(&changed, seeds));
        Ok(outcomes.transpose()?.map(|outcomes| Tilt::of(&from.run).in_outcomes(&outcomes)))
    }

    /// The slides that are likeliest to reach fairness, each with how its last step did.
    fn promising(&self, from: &Attempt) -> Result<Vec<(Vec<Change>, Sample)>> {
        let scene = Scene::new(&from.arena, &from.run)?;
        let suspects = variants::suspects(&scene, Purpose::Mend).into_iter().map(|change| vec![change]);
        let mut slides: Vec<Vec<Change>> = suspects.chain(variants::slides(&scene)).collect();
        let is_an_objective = |id: Ref<Marker>| scene.plan.markers.iter().any(|it| it.id == id && it.is_objective());
        for slide in &mut slides {
            slide.retain(|change| variants::is_allowed(&scene.plan, &change.transaction, &change.marks));
            slide.retain(|change| !self.moves_one_objective || moved_by(change).is_some_and(is_an_objective));
            while slide.pop_if(|last| last.applied_to(&from.arena).is_none()).is_some() {}
        }
        slides.retain(|slide| !slide.is_empty());
        let first = self.unused(SCREENING_SEEDS, 0).start;
        let play = |slide: &Vec<Change>, seeds: Range<u64>| {
            self.sample(from, &slide[slide.len() - 1], first + seeds.start..first + seeds.end)
        };
        // A slide that goes past even has the point of balance on it, and the further past, the sooner.
        let cost = |slide: &Vec<Change>, left: f64| match &slide[..] {
            [only] => left.abs() - 2.0 * EXACT_IS_BETTER * f64::from(only.is_exact),
            _ => left.max(left / 20.0),
        };
        race(slides, (self.round, PROMISING), play, cost)
    }

    /// Finds the best step of a slide, and plays it until the verdict is sure. A near miss gets two more tries.
    fn follow(&self, from: &Attempt, slide: &[Change], end: Sample) -> Result<Option<Attempt>> {
        let tilt = Tilt::of(&from.run);
        let (mut crossing, mut best) = (Crossing::new(tilt.in_run(&from.run), slide.len()), None::<(usize, Attempt)>);
        crossing.note(slide.len(), Some(end));
        for rounds in [TO_BALANCE, TO_BALANCE / 2, TO_BALANCE / 2] {
            for _ in 0..if slide.len() > 1 { rounds } else { 0 } {
                let Some(step) = crossing.guess().filter(|_| !crossing.is_out_of_reach()) else { break };
                crossing.note(step, self.sample(from, &slide[step - 1], self.unused(SCREENING_SEEDS, 1))?);
            }
            // One even arena in thirty is called favoured, and more than that take long to be called fair.
            let is_doubted = |it: &Attempt| it.lean().mean() < DOUBTFUL[usize::from(slide[0].is_exact)];
            let step =
                crossing.guess().filter(|step| best.as_ref().is_none_or(|(tried, it)| tried != step || is_doubted(it)));
            let Some((step, arena)) = step.and_then(|step| Some((step, slide[step - 1].applied_to(&from.arena)?)))
            else {
                break;
            };
            self.trials.announce(&format!("Confirming: {}", slide[step - 1].transaction.name));
            let run = self.trials.run(&arena, self.to_confirm(), true)?;
            crossing.note(step, Some(tilt.in_run(&run)));
            let attempt = Attempt { arena, changes: [&from.changes[..], &slide[step - 1..step]].concat(), run };
            if attempt.is_fair() {
                return Ok(Some(attempt));
            }
            if best.as_ref().is_none_or(|(_, best)| attempt.shortfall() < best.shortfall()) {
                best = Some((step, attempt));
            }
            if self.is_spent() {
                break;
            }
        }
        Ok(best.map(|(_, attempt)| attempt))
    }
}

fn best_of(mut found: Vec<Attempt>, start: &Attempt) -> Vec<Mend> {
    // What falls short of fair is offered only for want of better.
    let (lead, any_fair) = (start.lean(), found.iter().any(Attempt::is_fair));
    found.retain(|attempt| attempt.is_fair() || !any_fair && lead.fall_to(attempt.lean()).is_some());
    // A layout is what was asked for.
    found.sort_by_key(|attempt| (attempt.shortfall(), attempt.changes.iter().any(|it| it.kind == CauseKind::Loadout)));
    let offer = |Attempt { arena: after, changes, run }: Attempt| {
        let orders: Vec<&str> = changes.iter().map(|change| change.transaction.name.as_str()).collect();
        let (sentence, edits) = (orders.join(". "), start.arena.project.edits_to(&after.project));
        Mend {
            transaction: Transaction { name: sentence.clone(), edits },
            sentence,
            marks: changes.iter().flat_map(|change| change.marks.clone()).collect(),
            parts: changes.into_iter().map(|change| (change.transaction, change.marks)).collect(),
            before: start.run.summary(),
            after: run.summary(),
        }
    };
    found.into_iter().take(MOST_OFFERS).map(offer).collect()
}

/// The marker, if a change is one move.
fn moved_by(change: &Change) -> Option<Ref<Marker>> {
    match (&change.marks[..], &change.transaction.edits[..]) {
        ([Mark::Moved { .. }], [edit]) => Some(Ref::new(edit.record())),
        _ => None,
    }
}

/// A move of one objective that was confirmed to make an arena fairer.
#[non_exhaustive]
pub struct Proposal {
    pub marker: Ref<Marker>,
    pub to: Cell,
    pub transaction: Transaction,
    pub before: Summary,
    pub after: Summary,
}

/// As [`find_fairer_layout_in`], for about as long as `budget`.
#[cfg(not(target_family = "wasm"))]
pub fn find_fairer_layout(
    arena: &Arc<Compiled>,
    budget: std::time::Duration,
    monitor: &Monitor,
) -> Result<Option<Proposal>> {
    let (started, trial) = (std::time::Instant::now(), 16);
    super::play(arena, Batch::of(trial, 0), monitor)?;
    let affordable = budget.saturating_sub(started.elapsed()).div_duration_f64(started.elapsed()) * trial as f64;
    find_fairer_layout_in(arena, (affordable as u64).min(2 * USUAL_TO_MEND), monitor)
}

/// As [`mend`], moving only one objective. Gives `None` if it finds nothing that it can confirm, or is cancelled.
pub fn find_fairer_layout_in(arena: &Arc<Compiled>, matches: u64, monitor: &Monitor) -> Result<Option<Proposal>> {
    let offers = match Search::new(arena, Batch::of(matches, 1), monitor, true)?.offers(arena) {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Ok(None),
        offers => offers?,
    };
    Ok(offers.into_iter().find_map(|Mend { marks, transaction, before, after, .. }| {
        let (Mark::Moved { to, .. }, edit) = (marks.first()?, transaction.edits.first()?) else { return None };
        Some(Proposal { marker: Ref::new(edit.record()), to: to.cell(), transaction, before, after })
    }))
}
