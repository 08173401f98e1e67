//! An arena on a map drawn as text.

use crate::TestMatch;
use arena_content::checklist::{Checklist, Fix, Level};
use arena_content::records::Arena;
use arena_content::{Catalog, Character, Document, Plan, Project, Ref, Transaction, stock};
use arena_runtime::world::SideId;
use arena_runtime::{Compiled, Entrant, Mechanics};
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};
use tap::Tap;

/// Reading it takes longer than most matches here do.
pub static LIBRARY: LazyLock<Project> = LazyLock::new(|| stock::library(Catalog::standard()).unwrap());

#[derive(Clone)]
pub struct AsciiArena {
    pub project: Project,
    pub id: Ref<Arena>,
    pub mechanics: Mechanics,
}

/// The marker that a letter stands for, and its team.
fn marker(letter: char) -> Option<(&'static str, Option<u32>)> {
    match letter {
        'a'..='d' => Some(("spawn", Some(letter as u32 - 'a' as u32 + 1))),
        'A'..='D' => Some(("flag-stand", Some(letter as u32 - 'A' as u32 + 1))),
        's' => Some(("spawn", None)),
        'F' => Some(("flag-stand", None)),
        _ => None,
    }
}

impl AsciiArena {
    /// `a` to `d` are the teams' spawns and `s` a shared one. `A` to `D` are their flag stands and `F` one with no team.
    /// The map is called Map and the arena Arena. A marker is named by its letter and its place, as in `a 1,2`.
    pub fn new(mode: &str, drawing: &str) -> AsciiArena {
        AsciiArena::with_mechanics(Mechanics::standard(), &[], mode, drawing)
    }

    pub fn with_mechanics(mechanics: Mechanics, extra: &[Document], mode: &str, drawing: &str) -> AsciiArena {
        let rows: Vec<&str> = drawing.split_whitespace().collect();
        let terrain: Vec<String> = rows.iter().map(|row| row.replace(|letter| marker(letter).is_some(), ".")).collect();
        let map = json!({ "name": "Map", "width": rows[0].len(), "height": rows.len(), "terrain": terrain });
        let arena = json!({ "name": "Arena", "map": "Map", "mode": mode });
        let mut documents = [&[Document::new("map", map), Document::new("arena", arena)], extra].concat();
        for (y, row) in rows.iter().enumerate() {
            for (x, letter, (kind, team)) in
                row.char_indices().filter_map(|(x, letter)| Some((x, letter, marker(letter)?)))
            {
                let (name, at) = (format!("{letter} {x},{y}"), [x as f64 + 0.5, y as f64 + 0.5]);
                documents.push(Document::new(
                    "marker",
                    json!({ "name": name, "map": "Map", "kind": kind, "team": team, "at": at }),
                ));
            }
        }
        let is_standard = Arc::ptr_eq(&mechanics.catalog(), &Catalog::standard());
        let library = if is_standard { LIBRARY.clone() } else { stock::library(mechanics.catalog()).unwrap() };
        let project = library.with_documents(&documents).unwrap();
        AsciiArena { id: project.named("Arena").unwrap(), project, mechanics }
    }

    /// One of the starter's arenas.
    pub fn starter(arena: &str) -> AsciiArena {
        let (mechanics, project) = (Mechanics::standard(), stock::starter(Mechanics::standard().catalog()).unwrap());
        AsciiArena { id: project.named(arena).unwrap(), project, mechanics }
    }

    /// Saves a record as `put` would.
    pub fn put(self, kind: &str, body: Value) -> AsciiArena {
        self.try_put(kind, body).unwrap()
    }

    pub fn try_put(&self, kind: &str, body: Value) -> Result<AsciiArena, String> {
        let project = self.project.with_documents(&[Document::new(kind, body)]).map_err(|error| error.to_string())?;
        Ok(AsciiArena { project, ..self.clone() })
    }

    /// Adds a marker in the middle of a cell. Team 0 is none.
    pub fn marker(self, name: &str, kind: Value, (x, y): (i32, i32), team: u32) -> AsciiArena {
        self.put("marker", json!({ "name": name, "map": "Map", "kind": kind, "at": [f64::from(x) + 0.5, f64::from(y) + 0.5], "team": (team > 0).then_some(team) }))
    }

    /// Changes one field of a record, by path. References go by name.
    pub fn amend(self, kind: &str, name: &str, field: &str, value: Value) -> AsciiArena {
        let mut body = self.project.document(self.project.find(kind, name).unwrap()).body;
        assert!(arena_content::path::set(&mut body, field, value), "no {field} in {body}");
        self.put(kind, body)
    }

    /// Overrides the arena's settings, each by its path.
    pub fn set(self, overrides: Value) -> AsciiArena {
        self.try_set(overrides).unwrap()
    }

    pub fn try_set(&self, overrides: Value) -> Result<AsciiArena, String> {
        let mut body = self.project.document(self.project.entry(self.id.id).unwrap()).body;
        body["overrides"].as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
        self.try_put("arena", body)
    }

    pub fn apply(self, transaction: &Transaction) -> AsciiArena {
        AsciiArena { project: self.project.apply(transaction).unwrap(), ..self }
    }

    pub fn remove(self, kind: &str, name: &str) -> AsciiArena {
        let deletion = self.project.deletion(self.project.find(kind, name).unwrap().id);
        self.apply(&deletion)
    }

    pub fn placed(self) -> AsciiArena {
        let placing = arena_content::place::place_for_me(&self.project, self.id).unwrap();
        self.apply(&placing)
    }

    pub fn plan(&self) -> Plan<'_> {
        Plan::new(&self.project, self.id).unwrap()
    }

    pub fn rows(&self, level: Level) -> Vec<String> {
        Checklist::of(&self.project, self.id).at(level).map(|row| row.message.clone()).collect()
    }

    /// Presses the checklist's button with this label.
    pub fn fix(self, wanted: &str) -> AsciiArena {
        let mut fixes = Checklist::of(&self.project, self.id).rows.into_iter().flat_map(|row| row.fixes);
        let fix = fixes.find_map(|fix| {
            if let Fix::Edit { label, transaction } = fix { (label == wanted).then_some(transaction) } else { None }
        });
        self.apply(&fix.unwrap_or_else(|| panic!("no fix is labelled {wanted}")))
    }

    /// Writes the bundle, from a project that is kept beside it so that versions count up.
    pub fn publish(&self, bundle: &std::path::Path) {
        let (path, catalog) = (bundle.with_extension("arena"), self.mechanics.catalog());
        let mut store = arena_content::Store::open(&path, catalog)
            .or_else(|_| arena_content::Store::create(&path, &self.project))
            .unwrap();
        store.commit(&Transaction { name: String::new(), edits: store.project().edits_to(&self.project) }).unwrap();
        arena_content::bundle::publish(&mut store, bundle, "").unwrap();
    }

    /// One against one, with their own gear under Even Footing. It is a draw after a second, and pays both 10 XP and an Elixir.
    pub fn quick_duel() -> AsciiArena {
        AsciiArena::new("Team Deathmatch", "a................b").set(json!({ "team_size": 1, "gear": "own", "rules": "Even Footing", "warm_up.time": 0, "results_time": 1, "fighter.sight_range": 5,
            "win": { "type": "lead", "after": 1 }, "prizes.taking_part.xp": 10, "prizes.taking_part.items": [{ "item": "Elixir" }] }))
    }

    pub fn compile(&self) -> Arc<Compiled> {
        Compiled::new(&self.project, self.id, &self.mechanics).unwrap()
    }

    /// The same arena with one more of the stock modes' arenas on its map, with *Place for me*.
    pub fn and_arena(self, name: &str, mode: &str) -> AsciiArena {
        let (arena, other) = (self.id, self.put("arena", json!({ "name": name, "map": "Map", "mode": mode })));
        AsciiArena { id: arena, ..AsciiArena { id: other.project.named(name).unwrap(), ..other }.placed() }
    }

    /// Open floor with a spawn in its top left corner.
    pub fn field(mode: &str, width: usize, height: usize) -> AsciiArena {
        AsciiArena::new(mode, &vec![".".repeat(width); height].join(" ").replacen('.', "s", 1))
    }

    /// A live match with no bots, and a person on each of these teams, counted from 0.
    pub fn start(self, teams: &[u16]) -> TestMatch {
        self.start_with(
            teams.iter().map(|team| Entrant::default().tap_mut(|entrant| entrant.side = Some(SideId(*team)))),
        )
    }

    pub fn character(&self, name: &str) -> Character {
        Character::of(&self.project, self.project.get(self.project.named(name).unwrap()).unwrap())
    }

    pub fn start_with(self, entrants: impl IntoIterator<Item = Entrant>) -> TestMatch {
        let mut game = TestMatch::new(&self.set(json!({ "warm_up.time": 0, "min_players": 1 })), 0);
        game.admit(entrants);
        game
    }
}
