//! Generated arenas that are mirror images but for one planted cause of unfairness.

use crate::AsciiArena;
use arena_content::Rng;
use arena_content::grid::{Cell, Grid, Symmetry, Terrain};
use arena_runtime::lab::{self, Batch, CauseKind, Monitor, Run, Verdict};
use serde_json::{Value, json};

pub const KINDS: [CauseKind; 7] = [
    CauseKind::Distance,
    CauseKind::Cover,
    CauseKind::Chokepoint,
    CauseKind::SpawnExposure,
    CauseKind::Pickups,
    CauseKind::Structures,
    CauseKind::Loadout,
];
/// A cause that tilts the arena less than this is planted again.
const TILTS_BY: f64 = 0.1;

struct Drawing {
    rng: Rng,
    grid: Grid,
    symmetry: Symmetry,
    /// The first team's spawns, from the top.
    spawns: [Cell; 4],
    /// Each with its team, or 0.
    markers: Vec<(Value, Cell, u32)>,
}

impl Drawing {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low + 1) as u32) as i32
    }

    fn image(&self, cell: Cell) -> Cell {
        self.symmetry.apply(&self.grid, cell)
    }

    /// A place on the first team's side, as it is on that side or on the second's.
    fn on_side(&self, side: u32, cell: Cell) -> Cell {
        if side == 1 { cell } else { self.image(cell) }
    }

    fn middle(&self) -> Cell {
        Cell::new(self.grid.width() as i32 / 2, self.grid.height() as i32 / 2)
    }

    fn fill(&mut self, sides: &[u32], corner: Cell, (width, height): (i32, i32), terrain: Terrain) {
        for (side, step) in sides.iter().flat_map(|side| (0..width * height).map(move |step| (*side, step))) {
            let cell = self.on_side(side, corner + Cell::new(step % width, step / width));
            if self.grid.contains(cell) {
                self.grid.set(cell, terrain);
            }
        }
    }

    fn new(seed: u64) -> Drawing {
        let mut rng = Rng::new(seed, 0);
        let (width, height) = (41 + 2 * rng.below(5) as i32, 23 + 2 * rng.below(4) as i32);
        let is_rim = |cell: Cell| [0, width - 1].contains(&cell.x) || [0, height - 1].contains(&cell.y);
        let grid =
            Grid::from_fn(
                width as u32,
                height as u32,
                |cell| if is_rim(cell) { Terrain::Wall } else { Terrain::Floor },
            );
        let symmetry = if rng.chance(0.5) { Symmetry::HalfTurn } else { Symmetry::LeftRight };
        let spawns = [-3, -1, 1, 3].map(|down| Cell::new(2, height / 2 + down));
        let mut drawing = Drawing { rng, grid, symmetry, spawns, markers: Vec::new() };
        for _ in 0..drawing.between(3, 6) {
            let corner = Cell::new(drawing.between(9, width / 2 - 4), drawing.between(2, height - 5));
            let size = (drawing.between(1, 2), drawing.between(1, 3));
            drawing.fill(&[1, 2], corner, size, Terrain::Wall);
        }
        drawing
    }

    /// A wall before the spawns, with a way round at each end.
    fn shelter(&mut self, sides: &[u32]) {
        self.fill(sides, self.spawns[0] + Cell::new(3, -2), (1, 11), Terrain::Wall);
    }

    fn arena(mut self, mode: &str) -> AsciiArena {
        let spawns = [1, 2]
            .into_iter()
            .flat_map(|team| self.spawns.map(|cell| (json!("spawn"), self.on_side(team, cell), team)));
        let markers: Vec<_> = spawns.chain(self.markers.clone()).collect();
        markers.iter().for_each(|(_, cell, _)| self.grid.set(*cell, Terrain::Floor));
        let empty = AsciiArena::new(mode, &self.grid.rows().join(" "));
        markers.into_iter().enumerate().fold(empty, |arena, (index, (kind, cell, team))| {
            let name = format!("{} {index}", kind["type"].as_str().or(kind.as_str()).unwrap());
            arena.marker(&name, kind, (cell.x, cell.y), team)
        })
    }
}

/// Whichever team it then favours.
pub fn arena(kind: CauseKind, seed: u64) -> AsciiArena {
    let mut map = Drawing::new(seed * KINDS.len() as u64 + kind as u64);
    let (side, middle) = (1 + map.rng.below(2), map.middle());
    let modes = ["Control", "Capture the Flag", "Team Deathmatch"];
    let mode = modes[map.rng.below(if kind == CauseKind::Distance { 2 } else { 3 }) as usize];
    let (flag, mut moved) = (Cell::new(7, map.between(3, 5)), Cell::new(0, 0));
    let (mut settings, sheltered) = (json!({ "team_size": 4, "warm_up.time": 0 }), map.rng.chance(0.5));
    if sheltered && kind != CauseKind::SpawnExposure {
        map.shelter(&[1, 2]);
    }
    match kind {
        CauseKind::Distance => moved = Cell::new(map.between(3, 7), map.between(0, 4)),
        CauseKind::Cover => {
            for down in [-5, -1, 3] {
                let corner = middle + Cell::new(-map.between(3, 6), down);
                map.fill(&[side], corner, (1, 2), Terrain::Wall);
            }
        }
        CauseKind::Chokepoint => {
            let (x, gap) = (map.between(10, 14), map.between(middle.y - 6, middle.y + 6));
            let (height, door) = (map.grid.height() as i32, map.between(1, 2));
            map.fill(&[1, 2], Cell::new(x - 2, gap - 1), (6, 4), Terrain::Floor);
            map.fill(&[side], Cell::new(x, 0), (2, gap), Terrain::Wall);
            map.fill(&[side], Cell::new(x, gap + door), (2, height), Terrain::Wall);
        }
        CauseKind::SpawnExposure => {
            map.shelter(&[side]);
            (settings["respawn.protection"], settings["fighter.sight_range"]) = (json!(0), json!(20));
        }
        CauseKind::Pickups => {
            for down in [-3, 3] {
                let (at, pickup) = (
                    middle + Cell::new(-map.between(5, 9), down),
                    json!({ "type": "device-pickup", "comes_back_after": 5 }),
                );
                map.markers.push((pickup, map.on_side(side, at), 0));
            }
        }
        CauseKind::Structures => {
            let at = middle + Cell::new(-map.between(6, 11), map.between(-4, 4));
            map.markers.push((json!({ "type": "tower", "monster": "Tower" }), map.on_side(side, at), side));
        }
        _ => {
            let kit = ["Defender", "Champion", "Healer", "Gunner"][map.rng.below(4) as usize];
            settings["team_rules"] = json!([{ "team": side, "kit": kit }]);
        }
    }
    match mode {
        "Control" => map.markers.push((json!("zone"), map.on_side(side, middle - moved), 0)),
        "Capture the Flag" => {
            for (team, at) in [(side, flag + moved), (3 - side, flag)] {
                map.markers.push((json!("flag-stand"), map.on_side(team, at), team));
            }
        }
        _ => {}
    }
    let (counter, count) =
        [("points", 60), ("captures", 2), ("kills", 20)][modes.iter().position(|it| *it == mode).unwrap()];
    let ways =
        json!([{ "type": "reach", "of": counter, "count": count }, { "type": "lead", "of": counter, "after": 180 }]);
    settings["win"] = json!({ "type": "group", "ways": ways });
    let arena = map.arena(mode).set(settings);
    match kind {
        CauseKind::Structures => arena.amend("mode", mode, "settings.mechanics.structures", json!({})),
        _ => arena,
    }
}

/// The arenas of a kind, from a seed on, that are ready to play and clearly unfair, each with its seed and its run.
pub fn unfair(kind: CauseKind, first_seed: u64) -> impl Iterator<Item = (u64, AsciiArena, Run)> {
    (first_seed..first_seed + 200).filter_map(move |seed| {
        let arena = arena(kind, seed);
        let compiled = arena_runtime::Compiled::new(&arena.project, arena.id, &arena.mechanics).ok()?;
        let run = lab::play(&compiled, Batch::of(150, 1 << 20), &Monitor::default()).unwrap();
        let summary = run.summary();
        let is_tilted = (summary.sides[0].rate - 0.5).abs() >= TILTS_BY && summary.draws * 2 < summary.matches;
        (summary.fairness == Verdict::Favoured && is_tilted).then_some((seed, arena, run))
    })
}
