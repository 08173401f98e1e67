//! The walls that one side of a map has and the other lacks, and what each does there.

use super::change::place;
use super::{CauseKind, Change, Likeness, Scene};
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid, Ground, Terrain};
use arena_content::units::TeamNumber;
use std::collections::{BTreeMap, BTreeSet};

/// Cells that are no further apart than this are of one patch, so that a wall with a door in it is one.
const TOGETHER: i32 = 4;
/// How many patches of each kind are tried by themselves.
const MOST_ALONE: usize = 3;
const MOST_PATCHES: usize = 24;
/// In metres: a wider gap holds nobody up, and a wall that is further from a spawn is not its shelter.
pub(super) const NARROW: f32 = 4.2;
const BY_A_SPAWN: f32 = 6.0;
/// A shelter leaves a spawn open to no more than this share of the floor that it would be open to.
pub(super) const SHELTERED: f32 = 0.78;
/// Floor that is shut in counts as a room if it has this many cells.
const A_ROOM: usize = 25;

pub(super) fn mirrored(scene: &Scene, likeness: &Likeness) -> Vec<Change> {
    let mut by_kind = BTreeMap::<CauseKind, Vec<Vec<Cell>>>::new();
    for patch in patches(scene, likeness).into_iter().take(MOST_PATCHES) {
        by_kind.entry(kind_of(scene, &patch)).or_default().push(patch);
    }
    let mut all = Vec::new();
    for (kind, patches) in by_kind {
        all.extend(
            patches.iter().take(MOST_ALONE).map(|patch| evened(scene, likeness, kind, std::slice::from_ref(patch))),
        );
        all.extend((patches.len() > 1).then(|| evened(scene, likeness, kind, &patches)));
    }
    all
}

/// The largest first.
fn patches(scene: &Scene, likeness: &Likeness) -> Vec<Vec<Cell>> {
    let grid = scene.grid();
    let is_extra = |cell: &Cell| match (grid.terrain(*cell), likeness.cell(*cell)) {
        (Terrain::Floor, _) => false,
        (_, image) if grid.is_floor(image) => scene.walk(scene.ahead, image).is_some(),
        (terrain, image) => terrain == Terrain::Wall && grid.terrain(image) == Terrain::Low,
    };
    let (mut left, mut patches): (BTreeSet<Cell>, _) = (grid.cells().filter(is_extra).collect(), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut patch, mut done) = (vec![first], 0);
        while let Some(cell) = patch.get(done).copied() {
            patch.extend(cell.square(TOGETHER).filter(|near| left.remove(near)));
            done += 1;
        }
        patches.push(patch);
    }
    patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
    patches
}

fn with(grid: &Grid, cells: impl IntoIterator<Item = Cell>, terrain: Terrain) -> Grid {
    let mut changed = grid.clone();
    cells.into_iter().filter(|cell| grid.contains(*cell)).for_each(|cell| changed.set(cell, terrain));
    changed
}

fn kind_of(scene: &Scene, patch: &[Cell]) -> CauseKind {
    if shelters(scene, patch, scene.ahead) {
        CauseKind::SpawnExposure
    } else if is_a_barrier(scene, patch) {
        CauseKind::Chokepoint
    } else if shelters(scene, patch, scene.behind) {
        CauseKind::SpawnExposure
    } else {
        CauseKind::Cover
    }
}

fn shelters(scene: &Scene, patch: &[Cell], team: TeamNumber) -> bool {
    let (spawns, near) = (scene.spawns(team), scene.cells(BY_A_SPAWN));
    let is_near = |cell: &Cell| spawns.iter().any(|spawn| spawn.marker.at.vec2().distance(cell.centre()) <= near);
    let without = || with(scene.grid(), patch.iter().copied(), Terrain::Floor);
    patch.iter().any(is_near) && scene.exposure(scene.grid(), team) < SHELTERED * scene.exposure(&without(), team)
}

/// Whether it is joined to other walls, so that but for its narrow gaps there is no short way round it.
fn is_a_barrier(scene: &Scene, patch: &[Cell]) -> bool {
    let (grid, own): (_, BTreeSet<Cell>) = (scene.grid(), patch.iter().copied().collect());
    let beside = || patch.iter().flat_map(|cell| cell.square(1)).filter(|cell| !own.contains(cell));
    let touches = |end: &Vec2| Cell::at(*end).square(1).any(|cell| own.contains(&cell));
    let gaps = scene.plan.analysis().rooms.chokepoints.iter();
    let gaps = gaps.filter(|gap| gap.width <= scene.cells(NARROW) && gap.ends.iter().any(touches));
    let across = gaps.flat_map(|gap| (0..=16).map(|part| Cell::at(gap.ends[0].lerp(gap.ends[1], part as f32 / 16.0))));
    let sealed = Ground::new(with(grid, across, Terrain::Wall));
    let is_in_a_room = |cell: &Cell| sealed.region(*cell).is_some_and(|region| sealed.region_size(region) >= A_ROOM);
    let Some(field) = beside().find(is_in_a_room).map(|first| sealed.distances_to(first)) else { return false };
    let span = |along: fn(&Cell) -> i32| {
        patch.iter().map(along).max().unwrap_or(0) - patch.iter().map(along).min().unwrap_or(0)
    };
    let way_round = (2 * (span(|cell| cell.x) + span(|cell| cell.y)) + 10) as f32;
    beside().any(|cell| !grid.is_floor(cell))
        && beside().filter(is_in_a_room).any(|cell| field.distance(cell).is_none_or(|walk| walk > way_round))
}

/// Opens a chokepoint, and gives the other side any other patch that it has room for.
fn evened(scene: &Scene, likeness: &Likeness, kind: CauseKind, patches: &[Vec<Cell>]) -> Change {
    let (grid, largest, cells) = (scene.grid(), &patches[0], patches.iter().flatten().copied());
    let middle = largest.iter().map(|cell| cell.centre()).sum::<Vec2>() / largest.len() as f32;
    let at = largest.iter().map(|cell| cell.centre()).min_by_key(|at| at.distance_squared(middle).to_bits());
    let at = at.unwrap_or(middle);
    let [owner, other] = scene.nearer_first(at).map(|team| scene.possessive(team));
    let has_room = |image: Cell| !grid.is_floor(image) || scene.plan.grounded().all(|placed| placed.cell() != image);
    let copies = kind != CauseKind::Chokepoint && cells.clone().all(|cell| has_room(likeness.cell(cell)));
    let here = if patches.len() > 1 { format!("at {} and elsewhere", place(at)) } else { format!("at {}", place(at)) };
    let (fault, thing) = match kind {
        CauseKind::Chokepoint => (format!("The way narrows {here}, on {owner} side and not on {other}"), "way"),
        CauseKind::SpawnExposure => (format!("{owner} spawns are screened {here}, and {other} lie open"), "screen"),
        _ => (format!("{owner} side has cover {here} that {other} lacks"), "cover"),
    };
    let verb = match kind {
        CauseKind::Chokepoint => "Open",
        _ if copies => "Mirror",
        _ => "Clear",
    };
    let painted = cells.map(|cell| if copies { (likeness.cell(cell), cell) } else { (cell, likeness.cell(cell)) });
    Change::new(kind, at, fault, format!("{verb} the {thing} {here}"))
        .exact()
        .painting(&scene.plan, painted.map(|(cell, model)| (cell, grid.terrain(model))).collect())
}
