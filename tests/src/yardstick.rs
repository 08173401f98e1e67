//! How much better bots play with tactics than in the Simple style, which has none, and how they play a bomb layout.

use crate::{AsciiArena, soundness};
use arena_content::mechanics::bomb;
use arena_content::{Document, stock};
use arena_runtime::{Compiled, Mechanics};
use serde_json::{Value, json};
use std::path::Path;

/// Matches won and lost.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub won: u64,
    pub lost: u64,
}

impl Record {
    pub fn share(self) -> f64 {
        self.won as f64 / (self.won + self.lost).max(1) as f64
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Record>>(all: I) -> Record {
        all.fold(Record::default(), |sum, one| Record { won: sum.won + one.won, lost: sum.lost + one.lost })
    }
}

impl From<&Compiled> for AsciiArena {
    fn from(arena: &Compiled) -> AsciiArena {
        AsciiArena { project: arena.project.clone(), id: arena.id, mechanics: Mechanics::standard() }
    }
}

/// How one style does against another, in so many matches from each end.
pub fn contest(arena: &AsciiArena, [first, second]: [&str; 2], matches: u64) -> Record {
    let from = |team: usize| {
        let rows = json!([{ "team": team + 1, "style": first }, { "team": 2 - team, "style": second }]);
        let arena = arena.clone().set(json!({ "bots.teams": rows })).compile();
        let sides = soundness::batch_from(&arena, matches, team as u64 * matches).sides;
        Record { won: sides[team].wins, lost: sides[1 - team].wins }
    };
    (0..2).map(from).sum()
}

/// The arena in a file of records, as `put` takes them.
pub fn layout(file: &Path) -> AsciiArena {
    let mechanics = Mechanics::standard();
    let library = stock::library(mechanics.catalog()).unwrap();
    let records: Value = serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
    let of_kind = |kind| records[kind].as_array().unwrap().iter().map(move |body| Document::new(kind, body.clone()));
    let documents: Vec<Document> = ["map", "marker", "arena"].into_iter().flat_map(of_kind).collect();
    let project = library.with_documents(&documents).unwrap();
    let (id, _) = project.all().next().unwrap();
    AsciiArena { project, id, mechanics }
}

/// Everyone has a rifle that kills in three hits at ten shots a second, and sees 40 m. `speed` is its shots'.
pub fn with_rifles(arena: AsciiArena, speed: u32) -> AsciiArena {
    let delivery = json!({ "type": "projectile", "range": 40, "speed": speed });
    let attack = json!({ "delivery": delivery, "cooldown": 0.1, "effects": [{ "type": "damage", "amount": 42 }] });
    arena
        .put("item", json!({ "name": "Rifle", "kind": { "type": "weapon", "attack": attack } }))
        .put("kit", json!({ "name": "Rifleman", "gear": ["Rifle"] }))
        .set(json!({ "gear": "kit", "kit": "Rifleman", "fighter.sight_range": 40 }))
}

/// The rounds that defenders win and lose.
pub fn defence(arena: &AsciiArena, matches: u64) -> Record {
    let events = soundness::batch(&arena.compile(), matches).events;
    let [won, lost] = [bomb::DEFENDERS_WON, bomb::ATTACKERS_WON].map(|kind| events.get(kind).copied().unwrap_or(0));
    Record { won, lost }
}
