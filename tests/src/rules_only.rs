//! Plays a full match, and beside it a rules-only one that is told only what a game would report.

use arena_runtime::{Compiled, Event, Match, Setup};
use std::sync::Arc;

/// What bodies do or suffer, and what is bought or picked up to do it with. Every other event is the rules' own.
const OF_COMBAT: [&str; 23] = [
    Event::ATTACK,
    Event::ABILITY,
    Event::ITEM_USED,
    Event::CHANNELLED,
    Event::BLINKED,
    Event::BLAST,
    Event::HIT,
    Event::HEAL,
    Event::SLAIN,
    Event::TARGETED,
    Event::PICKED_UP,
    Event::REFUSED,
    Event::GOLD,
    Event::RANK_UP,
    Event::UNLOCKED,
    Event::PIECE_HIT,
    Event::PIECE_BROKEN,
    "bought",
    "sold",
    "piece-built",
    "piece-taken-down",
    "pickup-taken",
    "ring-death",
];

/// Summoned monsters, which are part of combat, set these off too.
const SET_OFF_BY_ANYONE: [&str; 4] = ["launched", "teleported", "door-opened", "door-closed"];

fn of_the_rules(events: &[Event]) -> Vec<String> {
    let is_a_summons = |event: &Event| event.player.is_none() && SET_OFF_BY_ANYONE.contains(&event.kind);
    let kept = events.iter().filter(|event| !OF_COMBAT.contains(&event.kind) && !is_a_summons(event));
    let mut all: Vec<String> =
        kept.map(|it| format!("{} {:?} {:?} {:?}", it.kind, it.player, it.other, it.side)).collect();
    all.sort();
    all
}

/// How many events of the rules were the same, tick for tick, or the first difference. `None` if it is refused.
pub fn compare(arena: &Arc<Compiled>, seed: u64) -> Option<Result<usize, String>> {
    let setup = Setup::bots_only(seed);
    let (mut full, mut fed, mut same) =
        (Match::new(arena.clone(), setup).unwrap(), Match::rules_only(arena.clone(), setup).ok()?, 0);
    while full.outcome().is_none() {
        let reports = full.step_reporting(&[]);
        // The bots come in with the first tick, so there is nobody to report on before it.
        reports.into_iter().filter(|_| full.world().tick() > 1).for_each(|report| fed.report(report).unwrap());
        let [is, was] = [fed.step(&[]), full.events()].map(of_the_rules);
        if is != was {
            return Some(Err(format!(
                "{}, seed {seed}, tick {}: {was:?} became {is:?}",
                arena.name(),
                full.world().tick()
            )));
        }
        same += is.len();
    }
    Some(if fed.outcome() == full.outcome() {
        Ok(same)
    } else {
        Err(format!("{}, seed {seed}: another outcome", arena.name()))
    })
}
