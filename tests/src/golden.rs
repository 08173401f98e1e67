//! What matches do, pinned: each arena of the frozen bundle, played from a few seeds. A move, a rename or a speed-up
//! must not change any of it. This file reads no files and starts no threads, so it also runs as WebAssembly.

use arena_runtime::content::records::Arena;
use arena_runtime::content::{Rng, Vec2, bundle};
use arena_runtime::{
    Buttons, Command, Compiled, EndedBy, Entrant, Event, Input, Intent, Match, Mechanics, PersonId, Setup, Ticks,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::sync::Arc;

const BUNDLE: &[u8] = include_bytes!("../frozen/1/game.arenapack");
const SEEDS: [u64; 3] = [1, 2, 3];
/// With this seed a person plays too, so that joining, commands and leaving are pinned as well.
const SEED_WITH_A_PERSON: u64 = 3;
const PERSON_LEAVES: Ticks = 3000;
/// The `RULES_VERSION` of the last release. Raise it with each release.
const RELEASED_RULES_VERSION: u32 = 2;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Golden {
    pub rules_version: u32,
    pub matches: Vec<Pinned>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Pinned {
    pub arena: String,
    pub seed: u64,
    pub winner: Option<String>,
    pub ended_by: EndedBy,
    pub ticks: Ticks,
    pub side_scores: Vec<i64>,
    pub player_scores: Vec<i64>,
    pub events: u64,
    /// Of every field of every event, with its tick.
    pub digest: String,
}

impl Golden {
    pub fn pinned() -> Golden {
        serde_json::from_str(include_str!("../golden/matches.json")).unwrap()
    }

    /// Users have runs that name a released version of the rules, so its results may be added to but never changed.
    pub fn check_replacement(&self, next: &Golden) -> Result<(), String> {
        if next.rules_version < self.rules_version {
            return Err(format!("RULES_VERSION has gone down from {} to {}", self.rules_version, next.rules_version));
        }
        let may_change = next.rules_version > self.rules_version || next.rules_version > RELEASED_RULES_VERSION;
        match self.matches.iter().find(|pinned| !may_change && !next.matches.contains(pinned)) {
            Some(Pinned { arena, seed, .. }) => Err(format!(
                "{arena} with seed {seed} has changed, and version {} of the rules is released: if that is on purpose, raise RULES_VERSION",
                self.rules_version
            )),
            None => Ok(()),
        }
    }

    /// As JSON with one match to a line, so that a diff shows which have changed.
    pub fn to_text(&self) -> String {
        let lines: Vec<String> = self.matches.iter().map(|pinned| serde_json::to_string(pinned).unwrap()).collect();
        format!("{{\"rules_version\":{},\"matches\":[\n{}\n]}}\n", self.rules_version, lines.join(",\n"))
    }
}

/// The frozen bundle's arenas, by name.
pub fn arenas() -> Vec<Arc<Compiled>> {
    let mechanics = Mechanics::standard();
    let project = bundle::from_bytes(BUNDLE, mechanics.catalog()).unwrap().project;
    let mut arenas: Vec<_> =
        project.all::<Arena>().map(|(id, _)| Compiled::new(&project, id, &mechanics).unwrap()).collect();
    arenas.sort_by(|a, b| a.name().cmp(b.name()));
    arenas
}

/// Every pinned match, as this build plays it.
pub fn play_all() -> Vec<Pinned> {
    arenas().iter().flat_map(|arena| SEEDS.map(|seed| play(arena, seed))).collect()
}

fn play(arena: &Arc<Compiled>, seed: u64) -> Pinned {
    let mut game = Match::new(arena.clone(), Setup::bots_only(seed)).unwrap();
    let (mut digest, mut events, mut keys) = (Sha256::new(), 0, Rng::new(seed, 0));
    while game.outcome().is_none() {
        let tick = game.world().tick();
        let input = (seed == SEED_WITH_A_PERSON).then(|| persons_input(tick, &mut keys)).flatten();
        for event in game.step(input.map(|input| (PersonId(1), input)).as_slice()) {
            take_in(&mut digest, tick, event);
            events += 1;
        }
    }
    let result = game.result().unwrap();
    Pinned {
        arena: result.arena,
        seed,
        winner: result.winner,
        ended_by: result.ended_by,
        ticks: result.ticks,
        side_scores: result.sides.iter().map(|side| side.score).collect(),
        player_scores: result.players.iter().map(|player| player.score).collect(),
        events,
        digest: digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect(),
    }
}

/// Someone who joins, presses keys at random twice a second, and leaves.
fn persons_input(tick: Ticks, keys: &mut Rng) -> Option<Input> {
    match tick {
        0 => Some(Command::Join(Box::<Entrant>::default()).into()),
        PERSON_LEAVES => Some(Command::Leave.into()),
        _ if tick.is_multiple_of(10) => {
            let buttons = Buttons { attack: keys.chance(0.5), sprint: keys.chance(0.3), interact: keys.chance(0.3) };
            let intent = Intent { movement: keys.in_circle() * 2.0, aim: keys.in_circle() * 8.0, buttons };
            Some(Input { intent, command: keys.chance(0.2).then(|| Command::Ability(keys.below(3) as usize)) })
        }
        _ => None,
    }
}

fn take_in(digest: &mut Sha256, tick: Ticks, event: &Event) {
    let at = event.at.unwrap_or(Vec2::NEG_ONE);
    let numbers = [
        tick,
        event.player.map_or(u32::MAX, |player| player.0.into()),
        event.other.map_or(u32::MAX, |player| player.0.into()),
        event.side.map_or(u32::MAX, |side| side.0.into()),
        event.body.map_or(u32::MAX, |body| body.0),
        at.x.to_bits(),
        at.y.to_bits(),
        event.amount.to_bits(),
    ];
    numbers.iter().for_each(|number| digest.update(number.to_le_bytes()));
    digest.update(format!("{} {:?} {:?} {:?}", event.kind, event.about, event.detail, event.audience));
}
