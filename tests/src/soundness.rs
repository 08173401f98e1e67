//! What makes a mode sound. The tests run these checks on a few matches, and the `soundness` program on thousands.

use crate::public_maps::PublicMap;
use arena_content::mechanics::{bomb, flags, jungle, lanes, recall, shop, structures, zones};
use arena_content::records::{Arena, Mode};
use arena_content::{Ref, Transaction, place};
use arena_runtime::lab::{self, Batch, Summary};
use arena_runtime::world::SideId;
use arena_runtime::{BotCount, Command, Compiled, EndedBy, Entrant, Event, Match, Mechanics, PersonId, Setup};
use std::sync::Arc;

/// The fewest connected cells on which every mode must play.
const SMALLEST_MAP: usize = 1000;

pub fn batch(arena: &Arc<Compiled>, matches: u64) -> Summary {
    batch_from(arena, matches, 1)
}

pub fn batch_from(arena: &Arc<Compiled>, matches: u64, first_seed: u64) -> Summary {
    lab::run(arena, Batch { matches, first_seed, bots: BotCount::Fill, threads: None }, || {}).unwrap()
}

/// The events that most matches of an arena should have.
fn main_events(arena: &Compiled) -> Vec<&'static str> {
    let has = |kind| arena.markers.iter().any(|marker| marker.kind.name == kind);
    let only_if = |live: bool, events: &[&'static str]| if live { events.to_vec() } else { Vec::new() };
    let of_mechanic = |name: &String| match name.as_str() {
        flags::NAME => vec![flags::TAKEN, flags::DROPPED, flags::RETURNED, flags::CAPTURED],
        structures::NAME => vec![structures::DESTROYED, structures::TEAM_OUT, Event::TARGETED],
        zones::NAME => vec![zones::CAPTURED],
        bomb::NAME => vec![bomb::PLANTED, bomb::DEFUSED, bomb::DROPPED],
        lanes::NAME => vec![lanes::WAVE],
        jungle::CAMPS => only_if(has(jungle::CAMP), &[jungle::CLEARED]),
        jungle::OBJECTIVE_MONSTERS => {
            only_if(has(jungle::OBJECTIVE_MONSTER), &[jungle::ARRIVED, jungle::SLAIN_FOR_BUFF])
        }
        shop::NAME => only_if(arena.has_wallet, &[shop::BOUGHT]),
        recall::NAME => only_if(arena.settings.mechanic::<recall::RecallSettings>(name).allowed, &[Event::RECALLED]),
        other => panic!("list the main events of {other} here"),
    };
    arena.settings.mechanics.keys().flat_map(of_mechanic).chain([Event::KILL]).collect()
}

/// What is wrong with how a batch of matches went.
pub fn faults(arena: &Compiled, summary: &Summary) -> Vec<String> {
    let ended = |how| summary.ended_by[&how];
    let checks = [
        (ended(EndedBy::Cap) > 0, "a match ran to the cap".to_owned()),
        (ended(EndedBy::Objective) * 10 < summary.matches * 9, "under 90 % were decided by play".to_owned()),
        (summary.stuck_share >= 0.01, format!("bots were stuck for {:.3} of their walking", summary.stuck_share)),
    ];
    let rare = main_events(arena).into_iter().map(|kind| {
        (summary.matches_with.get(kind).is_none_or(|count| count * 2 <= summary.matches), format!("{kind} is rare"))
    });
    let count = |kind| summary.events.get(kind).copied().unwrap_or(0);
    let rounds = count(Event::ROUND_WON) + count(Event::ROUND_DRAWN);
    let shares = [(bomb::ATTACKERS_WON, 30), (bomb::DEFENDERS_WON, 30), (bomb::PLANTED, 50)]
        .into_iter()
        .filter(|_| arena.settings.mechanics.contains_key(bomb::NAME));
    let lopsided = shares
        .map(|(kind, least)| (count(kind) * 100 < rounds * least, format!("{kind} in under {least} % of rounds")));
    checks.into_iter().chain(rare).chain(lopsided).filter(|(failed, _)| *failed).map(|(_, fault)| fault).collect()
}

/// How many matches bots win when one team, or everyone but one bot, is people who never touch the controls.
pub fn wins_against_the_idle(arena: &Arc<Compiled>, matches: u64) -> u64 {
    let idle = if arena.teams() > 0 { arena.settings.team_size } else { arena.settings.max_players - 1 };
    let won = |seed: &u64| {
        let mut game = Match::new(arena.clone(), Setup::bots_only(*seed)).unwrap();
        let entrant = Entrant { name: "Idle".to_owned(), side: Some(SideId(*seed as u16 % 2)), ..Entrant::default() };
        let joining = (0..idle).map(|person| (PersonId(person), Command::Join(Box::new(entrant.clone())).into()));
        game.step(&joining.collect::<Vec<_>>());
        let result = game.play_out();
        result.players.iter().any(|player| player.bot && Some(&player.side) == result.winner.as_ref())
    };
    (0..matches).filter(won).count() as u64
}

/// Every stock mode on a public map, with *Place for me*. None if the map is too small or cannot be imported.
pub fn placed_on(map: &PublicMap) -> Vec<Arc<Compiled>> {
    let Ok((project, import)) = map.import() else { return Vec::new() };
    let ground = project.ground(import.map).unwrap();
    if ground.largest_region().is_none_or(|region| ground.region_size(region) < SMALLEST_MAP) {
        return Vec::new();
    }
    let placed = |(mode, _)| {
        let id = Ref::random();
        let project = project.apply(&Transaction::default().put(id, &Arena::new(&project, import.map, mode))).unwrap();
        let project = project.apply(&place::place_for_me(&project, id).unwrap()).unwrap();
        Compiled::new(&project, id, &Mechanics::standard()).unwrap_or_else(|error| panic!("{}: {error}", map.file))
    };
    project.all::<Mode>().map(placed).collect()
}
