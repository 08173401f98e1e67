//! The match can end, and not at once.

use super::or_met;
use crate::base::english;
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::Counter;
use crate::model::records::{Group, Join, Lead, Reach, Win};
use crate::model::units::Seconds;
use crate::model::{Plan, Transaction};

const MATCH_WIN: &str = "rounds.match_win";
const SHORTEST_MATCH: f64 = 60.0;
const LONGEST_MATCH: f64 = 7200.0;
/// No match has more rounds than this, and no side counts more of something than this in a second.
const MOST_ROUNDS: u32 = 200;
const FASTEST_RATE: f64 = 100.0;
/// How long a suggested target takes at the very best, in seconds.
const SUGGESTED_MATCH: f64 = 75.0;

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let (win, rounds) = (&plan.settings.win, &plan.settings.rounds);
    let leaves = win.leaves();
    if leaves.is_empty() && plan.is_open_ended() {
        return vec![row(Level::Met, "It stays open for as long as anyone is in it")];
    }
    if leaves.is_empty() && !rounds.on && !plan.ends_by_itself() && !plan.is_ended_by_triggers() {
        let timed = Win::any_of(vec![Win::Lead(Lead::default())]);
        return vec![
            row(Level::Red, "There is no way for the match to end").edit("Add a time limit", replaced(plan, &timed)),
        ];
    }
    let of_the_match = rounds
        .match_win
        .leaves()
        .into_iter()
        .filter(|_| rounds.on)
        .filter_map(|way| never_counted(plan, way, (&rounds.match_win, MATCH_WIN)));
    let mut rows = or_met(
        leaves.iter().filter_map(|way| never_counted(plan, way, (win, "win"))).chain(of_the_match),
        "The match has a way to end",
    );
    let last_word = plan.mechanics().find_map(|mechanic| mechanic.ends_only_when());
    let expects_otherwise = leaves
        .iter()
        .any(|way| matches!(way, Win::Reach(reach) if reach.of == Counter::KILLS) || **way == Win::LastAlive);
    if let Some(when) = last_word.filter(|_| expects_otherwise) {
        rows.push(row(
            Level::Amber,
            format!("No target stops play here: it ends only at a time limit, or when {when}"),
        ));
    }
    rows.extend(too_far_off(plan));
    // A round has a time limit of its own, and is meant to be short.
    if rounds.on {
        return rows;
    }
    if (!plan.settings.respawn.returns || plan.settings.counts_lives(plan.mode.sides))
        && win.time_limit().is_none()
        && !leaves.contains(&&Win::LastAlive)
        && !plan.ends_by_itself()
        && !plan.is_ended_by_triggers()
    {
        let either = Win::any_of(vec![win.clone(), Win::LastAlive]);
        let cause = if plan.settings.respawn.returns { "can run out of lives" } else { "do not respawn" };
        let message = format!("Players {cause}, so the last side standing may have no way to win");
        // With nobody left to kill, it would go on for ever.
        let hopeless = plan.teams().len() != 1 && leaves.iter().all(|way| way.counter() == Some(Counter::KILLS));
        rows.push(
            row(if hopeless { Level::Red } else { Level::Amber }, message).edit("Let it win", replaced(plan, &either)),
        );
    }
    match quickest(plan, win) {
        Some(time) if time < SHORTEST_MATCH => rows.extend(too_quick(plan, win, "win")),
        Some(time) if win.time_limit().is_none_or(|limit| time < limit.0) => rows.push(row(
            Level::Met,
            format!("The target takes about {} at the very quickest", Seconds((time / 10.0).round() * 10.0)),
        )),
        _ => {}
    }
    rows
}

/// The row for a match that could be won, but not in one sitting.
fn too_far_off(plan: &Plan) -> Option<Finding> {
    let (win, rounds) = (&plan.settings.win, &plan.settings.rounds);
    if rounds.on {
        let is_many = |way: &&Win| matches!(way, Win::Reach(Reach { count, of }) if of == Counter::ROUNDS && *count > MOST_ROUNDS);
        let is_endless =
            rounds.match_win.leaves().iter().all(is_many) && rounds.limit.is_none_or(|limit| limit > MOST_ROUNDS);
        let row = Finding::new(Level::Amber, format!("Nobody can win the match in {MOST_ROUNDS} rounds"));
        return is_endless.then(|| {
            row.at(Place::Setting(MATCH_WIN.to_owned())).edit("Play 5 at most", plan.set("rounds.limit", 5.into()).ok())
        });
    }
    let at_best = |way: &Win| match way {
        Win::Reach(reach) => quickest(plan, way).unwrap_or(f64::from(reach.count) / FASTEST_RATE),
        _ => quickest(plan, way).unwrap_or(0.0),
    };
    let times = win.leaves().into_iter().map(at_best);
    let needs_all = matches!(win, Win::Group(Group { join: Join::And, ways }) if ways.len() == win.leaves().len());
    let time = times.reduce(if needs_all { f64::max } else { f64::min })?;
    // What can never be done has a red row of its own.
    (time > LONGEST_MATCH && time.is_finite()).then_some(())?;
    let timed = Win::any_of(vec![win.clone(), Win::Lead(Lead::default())]);
    let message = format!("Nobody can win in less than {} hours", english::grouped((time / 3600.0) as u64));
    Some(row(Level::Amber, message).edit("Add a time limit", replaced(plan, &timed)))
}

fn row(level: Level, message: impl Into<String>) -> Finding {
    Finding::new(level, message).at(Place::Setting("win".to_owned()))
}

fn replaced(plan: &Plan, win: &Win) -> Option<Transaction> {
    plan.set("win", serde_json::to_value(win).ok()?).ok()
}

/// `None` if the mode does not count it; `Some(None)` if it does, at a rate that is not known.
fn best_rate(plan: &Plan, counter: &str) -> Option<Option<f64>> {
    plan.counters().into_iter().find(|known| known.name == counter).map(|known| (known.best_rate)(plan))
}

/// `within` is all the ways that it is one of, and their field.
fn never_counted(plan: &Plan, way: &Win, (within, field): (&Win, &str)) -> Option<Finding> {
    if *way == Win::LastAlive && plan.teams().len() == 1 {
        return Some(row(Level::Red, "A way to win is to be the last alive, and a crew has no rivals"));
    }
    if *way == Win::LastAlive && !plan.players_can_be_out() {
        let stay_down = plan.set("respawn.returns", false.into()).ok();
        return Some(
            row(Level::Red, "A way to win is to be the last alive, and dead players always respawn")
                .edit("Turn off respawn", stay_down),
        );
    }
    let counter = way.counter()?;
    let message = match best_rate(plan, counter) {
        None if matches!(way, Win::Achieve(_)) => format!(
            "Nobody in {} can do this: {}",
            plan.mode.name,
            way.sentence(&plan.project.catalog().counters()).trim_end_matches('.')
        ),
        None => format!("A way to win counts {counter}, and {} has none", plan.mode.name),
        Some(Some(0.0)) => format!("A way to win counts {counter}, and nothing in this arena gives any"),
        Some(_) if counter == Counter::ROUNDS && field != MATCH_WIN => {
            "Rounds cannot win a round: count them under the ways to win the match".to_owned()
        }
        Some(_) => return None,
    };
    let rest = serde_json::to_value(within.pruned(&|other| other != way).unwrap_or_default()).ok()?;
    Some(
        Finding::new(Level::Red, message)
            .at(Place::Setting(field.to_owned()))
            .edit("Remove it", plan.set(field, rest).ok()),
    )
}

/// The fewest seconds in which a way could be met, where that is known.
fn quickest(plan: &Plan, way: &Win) -> Option<f64> {
    match way {
        Win::Reach(Reach { count, of }) => best_rate(plan, of)?.map(|rate| f64::from(*count) / rate),
        Win::Lead(lead) => Some(lead.after.0),
        Win::LastAlive | Win::Achieve(_) => None,
        Win::Group(Group { join: Join::Or, ways }) => {
            ways.iter().filter_map(|way| quickest(plan, way)).reduce(f64::min)
        }
        Win::Group(Group { join: Join::And, ways }) => {
            ways.iter().filter_map(|way| quickest(plan, way)).reduce(f64::max)
        }
    }
}

fn too_quick(plan: &Plan, way: &Win, field: &str) -> Option<Finding> {
    match way {
        Win::Group(group) => group
            .ways
            .iter()
            .enumerate()
            .find_map(|(index, way)| too_quick(plan, way, &format!("{field}.ways.{index}"))),
        Win::Reach(Reach { count, of }) => {
            let time = quickest(plan, way).filter(|time| *time < SHORTEST_MATCH)?;
            let suggested = (f64::from(*count) * SUGGESTED_MATCH / time).ceil() as u32;
            // Two figures are all that such an estimate is good for.
            let suggested =
                suggested.checked_next_multiple_of(10u32.pow(suggested.max(10).ilog10() - 1)).unwrap_or(suggested);
            let message =
                format!("The target of {} could be reached in about {:.0} s", of.replace('-', " "), time.max(1.0));
            let raise = plan.set(&format!("{field}.count"), suggested.into()).ok();
            Some(row(Level::Amber, message).edit(&format!("Make it {}", english::grouped(suggested.into())), raise))
        }
        Win::Lead(_) | Win::LastAlive | Win::Achieve(_) => None,
    }
}
