//! What makes a mode sound. The tests run these checks on a few matches, and the `soundness` program on thousands.

use crate::public_maps::PublicMap;
use arena_content::grid::Cell;
use arena_content::mechanics::{
    bomb, building, buy_spots, devices, extraction, flags, floor, jungle, lanes, loot, recall, revive, ring, roamers,
    shop, structures, waves, zones,
};
use arena_content::records::{Arena, Mode};
use arena_content::{Ref, Transaction, place};
use arena_runtime::lab::{self, Batch, Summary};
use arena_runtime::view::Figure;
use arena_runtime::world::SideId;
use arena_runtime::{Command, Compiled, EndedBy, Entrant, Event, Match, Mechanics, PersonId, Setup};
use std::sync::Arc;
use tap::Tap;

/// The fewest connected cells on which every mode must play.
const SMALLEST_MAP: usize = 1000;
/// And those on which one that spreads its players over the map must.
const SMALLEST_OPEN_WORLD: usize = 50_000;

/// The share of their walking that bots may spend stuck over `MEASURED_MATCHES`.
const MOST_STUCK: f64 = 0.00025;
/// How many matches the manual's figures are of.
pub const MEASURED_MATCHES: u64 = 200;

pub fn batch(arena: &Arc<Compiled>, matches: u64) -> Summary {
    batch_from(arena, matches, 1)
}

pub fn batch_from(arena: &Arc<Compiled>, matches: u64, first_seed: u64) -> Summary {
    lab::run(arena, Batch::of(matches, first_seed)).unwrap()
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
        shop::NAME => only_if(
            arena.has_wallet && !arena.settings.mechanic::<shop::ShopSettings>(name).rows.is_empty(),
            &[shop::BOUGHT],
        ),
        recall::NAME => only_if(arena.settings.mechanic::<recall::RecallSettings>(name).allowed, &[Event::RECALLED]),
        ring::NAME => vec![ring::CLOSING, ring::HOLDING],
        loot::NAME => only_if(has(loot::AREA), &[loot::OPENED, Event::PICKED_UP]),
        waves::NAME => vec![waves::BEGUN, waves::CLEARED],
        revive::NAME => only_if(arena.teams() > 0 || arena.has_squads(), &[revive::DOWNED, revive::REVIVED]),
        buy_spots::NAME => {
            [only_if(has(buy_spots::SPOT), &[shop::BOUGHT]), only_if(has(buy_spots::DOOR), &[buy_spots::OPENED])]
                .concat()
        }
        building::NAME => vec![building::BUILT],
        roamers::NAME => only_if(has(roamers::PACK), &[Event::SLAIN]),
        extraction::NAME => vec![extraction::OPENED, extraction::EXTRACTED],
        floor::NAME => {
            vec![floor::DROP, floor::WARNING, floor::FALL, floor::LAST_STANDING, floor::SHATTERED, floor::CROWNED]
        }
        other => panic!("list the main events of {other} here"),
    };
    arena
        .settings
        .mechanics
        .keys()
        .flat_map(of_mechanic)
        .chain(of_devices(arena))
        .chain(arena.settings.levels.on.then_some(Event::LEVEL_UP))
        .chain([match arena.teams() {
            1 => Event::SLAIN,
            _ if says(arena, "prevent-death") => Event::HIT,
            _ => Event::KILL,
        }])
        .collect()
}

/// Whether a trigger of an arena or its mode has a phrase.
pub fn says(arena: &Compiled, key: &str) -> bool {
    arena.record.script.says(&[key]) || arena.project.get(arena.record.mode).unwrap().script.says(&[key])
}

/// Those of the devices that are objectives.
fn of_devices(arena: &Compiled) -> impl Iterator<Item = &'static str> {
    use devices::cues::*;
    arena.markers.iter().flat_map(|marker| match marker.kind.name.as_str() {
        devices::AREA if marker.settings::<devices::Area>().points_per_second > 0 => vec![AREA_TAKEN],
        devices::CARRYABLE if marker.settings::<devices::Carryable>().throw_range.0 > 0.0 => {
            vec![TAKEN, THROWN, DELIVERED]
        }
        devices::CARRYABLE => vec![TAKEN, DROPPED],
        devices::MOVER => vec![MOVER_STARTED, CHECKPOINT],
        devices::SEQUENCE => vec![SEQUENCE_STEPPED],
        _ => Vec::new(),
    })
}

/// Whether one team has a deadline, and the other wins by lasting until it.
pub fn has_roles(arena: &Compiled) -> bool {
    arena.settings.win.leaves().iter().any(|way| way.counter() == Some(devices::ESCORT)) || says(arena, "change-team")
}

/// What is wrong with how a batch of matches went.
pub fn faults(arena: &Compiled, summary: &Summary) -> Vec<String> {
    let ended = |how| summary.ended_by[&how];
    // One bot in a corner weighs more among fewer matches.
    let most_stuck = if summary.matches < MEASURED_MATCHES { 2.0 * MOST_STUCK } else { MOST_STUCK };
    let checks = [
        (ended(EndedBy::Cap) > 0, "a match ran to the cap".to_owned()),
        (
            ended(EndedBy::Objective) * 100 < summary.matches * 95 && !has_roles(arena),
            "under 95 % were decided by play".to_owned(),
        ),
        (summary.triggers.iter().any(|trigger| trigger.stopped > 0.0), "a trigger was stopped".to_owned()),
        (summary.stuck_share >= most_stuck, format!("bots were stuck for {:.4} of their walking", summary.stuck_share)),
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
    checks
        .into_iter()
        .chain(rare)
        .chain(lopsided)
        .chain(
            targets(arena, summary)
                .into_iter()
                .map(|target| (!target.wanted.contains(&target.figure), target.to_string())),
        )
        .filter(|(failed, _)| *failed)
        .map(|(_, fault)| fault)
        .collect()
}

/// A figure that one mechanic's starter arenas should keep within bounds.
pub struct Target {
    name: &'static str,
    figure: f64,
    wanted: std::ops::RangeInclusive<f64>,
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {:.2}", self.name, self.figure)
    }
}

pub fn targets(arena: &Compiled, summary: &Summary) -> Vec<Target> {
    let (count, matches) = (|kind| summary.events.get(kind).copied().unwrap_or(0) as f64, summary.matches as f64);
    let (uses, endless) = (|name| arena.settings.mechanics.contains_key(name), arena.settings.win.leaves().is_empty());
    let all = [
        (
            uses(ring::NAME),
            "% of deaths to the ring",
            100.0 * count(ring::CAUGHT) / (count(Event::KILL) + count(Event::DEATH)),
            0.0..=0.1_f64.next_down(),
        ),
        (uses(waves::NAME) && !endless, "% of runs won", 100.0 * summary.sides[0].wins as f64 / matches, 30.0..=80.0),
        (
            uses(waves::NAME) && endless,
            "median wave",
            summary.median_counts.get(waves::SURVIVED).map_or(0.0, |survived| *survived as f64 + 1.0),
            5.0..=f64::MAX,
        ),
        (
            uses(extraction::NAME),
            "% of bots who get out",
            100.0 * count(extraction::EXTRACTED) / matches / f64::from(arena.settings.slots(arena.sides)),
            30.0..=80.0,
        ),
        (has_roles(arena), "% won by the first team", 100.0 * summary.sides[0].wins as f64 / matches, 30.0..=70.0),
        (uses(floor::NAME), "% of matches with a crown", 100.0 * count(floor::CROWNED) / matches, 100.0..=100.0),
    ];
    all.into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, name, figure, wanted)| Target { name, figure, wanted })
        .collect()
}

/// How many matches bots win when one team, or all sides but one, is people who never touch the controls. A crew has no rivals.
pub fn wins_against_the_idle(arena: &Arc<Compiled>, matches: u64) -> Option<u64> {
    let idle = if arena.teams() > 0 {
        arena.settings.team_size
    } else {
        arena.settings.max_players - arena.settings.squad_size
    };
    let won = |seed: &u64| {
        let mut game = Match::new(arena.clone(), Setup::bots_only(*seed)).unwrap();
        let entrant = Entrant::default()
            .tap_mut(|entrant| (entrant.name, entrant.side) = ("Idle".to_owned(), Some(SideId(*seed as u16 % 2))));
        let joining = (0..idle).map(|person| (PersonId(person), Command::Join(Box::new(entrant.clone())).into()));
        game.step(&joining.collect::<Vec<_>>());
        let result = game.play_out();
        result.players.iter().any(|player| player.bot && Some(&player.side) == result.winner.as_ref())
    };
    (arena.teams() != 1).then(|| (0..matches).filter(won).count() as u64)
}

/// Whether, in some matches, each of the ring's circles lies inside the last and is centred where everyone can walk.
pub fn circles_are_sound(arena: &Arc<Compiled>, matches: u64) -> bool {
    (0..matches).all(|seed| {
        let (mut game, mut last) =
            (Match::new(arena.clone(), Setup::bots_only(seed)).unwrap(), None::<(arena_content::Vec2, f32)>);
        while game.outcome().is_none() {
            if game.step(&[]).iter().all(|event| ![Event::LIVE, ring::HOLDING].contains(&event.kind)) {
                continue;
            }
            let shapes = game.view(arena_runtime::Viewer::Everything).shapes;
            let (centre, radius) = shapes
                .iter()
                .find_map(
                    |shape| if let Figure::Outline { radius } = shape.figure { Some((shape.at, radius)) } else { None },
                )
                .unwrap();
            let reachable =
                game.world().living().all(|(_, body)| arena.ground.connected(Cell::at(body.at), Cell::at(centre)));
            if !reachable
                || last
                    .replace((centre, radius))
                    .is_some_and(|(before, wider)| before.distance(centre) + radius > wider + 0.01)
            {
                return false;
            }
        }
        true
    })
}

/// Every stock mode on a public map, with *Place for me*. None if the map is too small or cannot be imported.
pub fn placed_on(map: &PublicMap) -> Vec<Arc<Compiled>> {
    let Ok((project, import)) = map.import() else { return Vec::new() };
    let ground = project.ground(import.map).unwrap();
    let cells = ground.largest_region().map_or(0, |region| ground.region_size(region));
    let placed = |(mode, _)| {
        let id = Ref::random();
        let project = project.apply(&Transaction::default().put(id, &Arena::new(&project, import.map, mode))).unwrap();
        let project = project.apply(&place::place_for_me(&project, id).unwrap()).unwrap();
        Compiled::new(&project, id, &Mechanics::standard()).unwrap_or_else(|error| panic!("{}: {error}", map.file))
    };
    project
        .all::<Mode>()
        .filter(|(_, mode)| {
            !mode.is_open_ended(project.catalog())
                && cells >= if mode.settings.scatter { SMALLEST_OPEN_WORLD } else { SMALLEST_MAP }
        })
        .map(placed)
        .collect()
}
