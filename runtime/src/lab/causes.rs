//! Why a team is favoured, found by experiment.
//!
//! Each difference between the teams is taken away by itself and raced against the others. The one that evens things
//! most is measured on seeds that had no part in choosing it, and then left out while the next is looked for. So the
//! causes' points add up, and none is counted twice.

use super::search::{Sample, Tilt, race};
use super::trials::{Outcome, SCREENING_SEEDS, Trials};
use super::variants::{self, Change, Purpose, Scene};
use super::{CauseKind, Interim, Monitor, Run, Verdict};
use crate::Compiled;
use arena_content::units::{Point, TeamNumber};
use arena_content::{Result, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// About how many matches an explanation takes, for a progress bar.
pub const USUAL_TO_EXPLAIN: u64 = 3000;
const MOST_CAUSES: usize = 3;
/// The matches that show where the fighting is, and the first round of a race.
const FOR_A_LOOK: u64 = 60;
const FIRST_ROUND: u64 = 50;
/// The fewest and the most matches that an experiment is measured on.
const MEASURED_ON: (f64, f64) = (300.0, 1200.0);
/// Two changes may even things alike, as when a wall makes a walk longer. The exact one is preferred by this share.
const EXACT_IS_BETTER: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cause {
    pub kind: CauseKind,
    pub sentence: String,
    /// How much of the distance from an even share it explains, in points of win rate.
    pub points: f64,
    /// The ends of the 95 % interval for that.
    pub low: f64,
    pub high: f64,
    /// Where to look, in cells.
    pub at: Point,
    /// A match that goes the favoured way, and that the experiment turned.
    pub seed: Option<u64>,
}

/// The causes of a run's verdict, the largest first, with what is left as `Unknown`. There are none unless the verdict
/// is that a side is favoured. `run` is of this arena, and gives the seeds, bots and threads.
pub fn explain(arena: &Arc<Compiled>, run: &Run, monitor: &Monitor) -> Result<Vec<Cause>> {
    let summary = run.summary();
    if summary.fairness != Verdict::Favoured {
        return Ok(Vec::new());
    }
    if arena.teams() < 2 {
        return Ok(among_starts(run, &summary).into_iter().collect());
    }
    let (trials, tilt) = (Trials::new(arena, run.batch, monitor)?, Tilt::of(run));
    // Enough that taking the whole lead away would show at four standard errors.
    let count = (8.0 / tilt.in_run(run).mean().powi(2)).clamp(MEASURED_ON.0, MEASURED_ON.1) as u64;
    trials.announce("Measuring the lead");
    let original = trials.outcomes(arena, 0..count)?;
    let inquiry = Inquiry { trials, tilt, name: &summary.sides[tilt.team].name, original };
    let (mut arena, mut lead, mut causes) = (arena.clone(), tilt.in_outcomes(&inquiry.original), Vec::new());
    while causes.len() < MOST_CAUSES && lead.mean() > lead.margin() {
        let Some((cause, without, left)) = inquiry.next_cause(&arena, lead, &causes)? else { break };
        causes.push(cause);
        monitor.report(Interim::Causes(causes.clone()));
        (arena, lead) = (without, left);
    }
    if causes.is_empty() || lead.mean() >= 0.01 {
        causes.push(inquiry.remainder(&arena, run, lead)?);
    }
    causes.sort_by(|a, b| b.points.total_cmp(&a.points));
    Ok(causes)
}

struct Inquiry<'a> {
    trials: Trials<'a>,
    tilt: Tilt,
    /// Of the team that is furthest from even.
    name: &'a str,
    /// The arena as it is, on the seeds that every experiment is measured on.
    original: Vec<Outcome>,
}

/// A share and its margin, as points and the ends of their interval, within what there is to explain.
fn in_points(share: f64, margin: f64, most: f64) -> [f64; 3] {
    [share, share - margin, share + margin].map(|share| (share.clamp(0.0, most.max(0.0)) * 1000.0).round() / 10.0)
}

impl Inquiry<'_> {
    fn measure(&self, arena: &Arc<Compiled>) -> Result<Vec<Outcome>> {
        self.trials.outcomes(arena, 0..self.original.len() as u64)
    }

    /// With the arena that is rid of it, and the lead that is left there.
    fn next_cause(
        &self,
        arena: &Arc<Compiled>,
        lead: Sample,
        earlier: &[Cause],
    ) -> Result<Option<(Cause, Arc<Compiled>, Sample)>> {
        let Inquiry { trials, tilt, name, .. } = self;
        let look = trials.run(arena, 0..self.look_for(lead), false)?;
        let screen = |change: &Change, seeds: std::ops::Range<u64>| {
            trials.announce(&change.transaction.name);
            let seeds = SCREENING_SEEDS + seeds.start..SCREENING_SEEDS + seeds.end;
            let outcomes = change.applied_to(arena).map(|changed| trials.outcomes(&changed, seeds));
            Ok(outcomes.transpose()?.map(|outcomes| tilt.in_outcomes(&outcomes)))
        };
        // To go past even shows more than to stop as far short of it.
        let cost = |change: &Change, left: f64| left.max(-left / 2.0) - EXACT_IS_BETTER * f64::from(change.is_exact);
        let suspects = variants::suspects(&Scene::new(arena, &look)?, Purpose::Experiment);
        let first_round = FIRST_ROUND.max(self.original.len() as u64 / suspects.len().max(4) as u64);
        // If the first fails on fresh seeds, the second has its turn.
        for (change, _) in race(suspects, (first_round, 2), screen, cost)? {
            trials.announce(&change.transaction.name);
            let Some(without) = change.applied_to(arena) else { continue };
            let outcomes = self.measure(&without)?;
            let left = tilt.in_outcomes(&outcomes);
            let Some(fall) = lead.fall_to(left) else { continue };
            let [points, low, high] = in_points(fall, lead.margin().hypot(left.margin()), tilt.most());
            let (points, [was, is]) = (
                points.min(in_points(lead.mean(), 0.0, 1.0)[0]),
                [lead, left].map(|lean| tilt.share(lean.mean()) * 100.0),
            );
            let (fault, order, low) = (&change.fault, &change.transaction.name, low.min(points));
            let places: Vec<String> = earlier.iter().map(|cause| variants::place(cause.at.vec2())).collect();
            let on_top = if earlier.is_empty() {
                String::new()
            } else {
                format!(" on top of the change at {}", words::list(&places, "and at"))
            };
            let sentence = format!(
                "{fault}. {order}{on_top}, and {name} would win {is:.0} % in place of {was:.0} %: it explains {points:.0} points ({low:.0} to {high:.0})."
            );
            let turned = self.original.iter().zip(&outcomes).filter(|(_, after)| !tilt.is_borne_out_by(after));
            let seed = self.quickest(turned.map(|(before, _)| before));
            return Ok(Some((
                Cause { kind: change.kind, sentence, points, low, high, at: change.at, seed },
                without,
                left,
            )));
        }
        Ok(None)
    }

    /// Enough matches to show which team is ahead.
    fn look_for(&self, lead: Sample) -> u64 {
        (lead.mean().powi(-2) as u64).clamp(FOR_A_LOOK, self.original.len() as u64)
    }

    fn quickest<'o>(&self, outcomes: impl Iterator<Item = &'o Outcome>) -> Option<u64> {
        let telling = outcomes.filter(|outcome| self.tilt.is_borne_out_by(outcome));
        telling.min_by_key(|outcome| outcome.ticks).map(|outcome| outcome.seed)
    }

    /// What no experiment explains. Swapping the ends tells whether it lies in the map.
    fn remainder(&self, arena: &Arc<Compiled>, run: &Run, lead: Sample) -> Result<Cause> {
        let ([points, low, high], scene) =
            (in_points(lead.mean(), lead.margin(), self.tilt.most()), Scene::new(arena, run)?);
        let swapped = (low > 0.0).then(|| variants::swapped_ends(&scene).applied_to(arena)).flatten();
        self.trials.announce("Swap the ends");
        let swapped = swapped.map(|arena| self.measure(&arena)).transpose()?.map(|all| self.tilt.in_outcomes(&all));
        let wins = |lean: Sample| {
            format!("With the ends swapped {} won {:.0} %", self.name, self.tilt.share(lean.mean()) * 100.0)
        };
        let hint = match swapped {
            Some(lean) if lean.mean() < -lean.margin() => format!(" {}, so it lies in the map.", wins(lean)),
            Some(lean) if lean.mean() > lean.margin() => {
                format!(" {}, so it lies in the team’s role or rules.", wins(lean))
            }
            Some(lean) => format!(" {}.", wins(lean)),
            None if low == 0.0 => " That may be chance.".to_owned(),
            None => String::new(),
        };
        let sentence = format!("Unknown: no experiment explains {points:.0} points ({low:.0} to {high:.0}).{hint}");
        let at = scene.home(TeamNumber::from_index(self.tilt.team));
        let (at, seed) = (Point(at.x.into(), at.y.into()), self.quickest(self.original.iter()));
        Ok(Cause { kind: CauseKind::Unknown, sentence, points, low, high, at, seed })
    }
}

/// Without teams there are no two sides to make alike, so the whole lead is unknown.
fn among_starts(run: &Run, summary: &super::Summary) -> Option<Cause> {
    let even = 1.0 / summary.sides.len().max(1) as f64;
    let start = summary.starts.iter().max_by(|a, b| (a.rate - even).abs().total_cmp(&(b.rate - even).abs()))?;
    let (_, at) = run.about.starts.iter().find(|(name, _)| *name == start.name)?;
    let [points, low, high] = in_points((start.rate - even).abs(), (start.high - start.low) / 2.0, 1.0);
    let sentence = format!(
        "Unknown: {} is {points:.0} points ({low:.0} to {high:.0}) from even. Experiments need teams to compare.",
        start.name
    );
    Some(Cause {
        kind: CauseKind::Unknown,
        sentence,
        points,
        low,
        high,
        at: Point(at.x.into(), at.y.into()),
        seed: None,
    })
}
