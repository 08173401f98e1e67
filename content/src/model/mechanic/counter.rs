//! What matches count for each side, and the counters that come from no mechanic: every mode's, and an author's own.

use crate::base::english;
use crate::model::Plan;
use crate::model::records::{self, Holds, Per, Scoring, Script, Sides, Variable};
use internment::Intern;

/// Something that a match counts for each side.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Counter {
    /// The plural noun, as stored in ways to win.
    pub name: &'static str,
    /// The singular, or for a feat what is to be done: "destroy the enemy Core".
    pub one: &'static str,
    /// Whether it is done once and not counted up.
    pub feat: bool,
    /// What a side does to a number of them: "reach", or for waves "survive".
    pub verb: &'static str,
    /// Roughly the most that one side could gain in a second. Zero means that it can never rise.
    pub best_rate: fn(&Plan) -> Option<f64>,
}

impl Counter {
    pub const KILLS: &str = records::KILLS;
    pub const POINTS: &str = records::POINTS;
    pub const ROUNDS: &str = records::ROUNDS;

    pub fn new(name: &'static str, one: &'static str, best_rate: fn(&Plan) -> Option<f64>) -> Counter {
        Counter { name, one, feat: false, verb: "reach", best_rate }
    }

    pub fn feat(name: &'static str, phrase: &'static str) -> Counter {
        Counter { feat: true, ..Counter::new(name, phrase, |_| None) }
    }
}

impl Variable {
    /// What the ways to win call it, if they can count it.
    pub fn counter(&self) -> Option<Counter> {
        (self.is_counted && self.holds == Holds::Number && [Per::Player, Per::Team].contains(&self.per)).then(|| {
            // Counters' names last as long as the program. Each is kept only once.
            let name = Intern::<str>::from(english::kebab_case(&self.name).as_str()).as_ref();
            Counter::new(name, name, |_| None)
        })
    }
}

impl Script {
    pub fn counters(&self) -> impl Iterator<Item = Counter> {
        self.variables.iter().filter_map(Variable::counter)
    }
}

pub(crate) fn common_counters() -> Vec<Counter> {
    vec![
        Counter::new(Counter::KILLS, "kill", |plan| {
            plan.mechanics().all(|mechanic| !mechanic.counts_kills()).then(|| best_kill_rate(plan))
        }),
        Counter::new(Counter::POINTS, "point", best_point_rate),
        Counter::new(Counter::ROUNDS, "round", |_| None),
    ]
}

/// A generous guess at how quickly a player finds an enemy and wins the fight, in seconds.
const QUICKEST_KILL: f64 = 5.0;

fn best_kill_rate(plan: &Plan) -> f64 {
    let settings = &plan.settings;
    let own = if plan.mode.sides == Sides::Solo { settings.squad_size } else { settings.largest_team(plan.mode.sides) };
    let enemies = settings.slots(plan.mode.sides).saturating_sub(own);
    let shortest_life = settings.respawn.delay.0 + settings.respawn.protection.0 + QUICKEST_KILL;
    (f64::from(own) / QUICKEST_KILL).min(f64::from(enemies) / shortest_life)
}

fn best_point_rate(plan: &Plan) -> Option<f64> {
    // There is no telling how fast triggers score.
    if plan.triggers_score() {
        return None;
    }
    let scores = &plan.settings.scores;
    let kills_score = plan.mode.sides != Sides::Teams || scores.scoring == Scoring::Aggregate;
    let per_kill = if kills_score { scores.kill.max(scores.assist).max(scores.death).max(0) } else { 0 };
    let from_kills = best_kill_rate(plan) * f64::from(per_kill);
    let from_mechanics: Option<f64> = plan.mechanics().map(|mechanic| mechanic.point_rate(plan)).sum();
    from_mechanics.map(|rate| rate + from_kills).or((from_kills > 0.0).then_some(from_kills))
}
