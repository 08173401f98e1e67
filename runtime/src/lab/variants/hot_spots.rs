//! Changes to the terrain of a map that has no mirror image, made where the matches were won and lost.

use super::change::place;
use super::terrain::{NARROW, SHELTERED};
use super::{CauseKind, Change, Scene};
use crate::lab::HeatKind;
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain, Walk};
use arena_content::units::TeamNumber;

/// How far from a spot the cover is that serves it, in cells.
const AROUND: f32 = 3.0;
const MOST_CHOKEPOINTS: usize = 3;
const MOST_SPOTS: usize = 2;
/// A screen stands this many cells before a spawn, and reaches this many to each side.
const SCREEN: (f32, i32) = (4.0, 2);

pub(super) fn changes(scene: &Scene) -> Vec<Change> {
    let all = chokepoints(scene).into_iter().chain(cover(scene)).chain(screen(scene));
    all.filter(|change| !change.marks.is_empty()).collect()
}

fn count_near(scene: &Scene, team: TeamNumber, kind: HeatKind, at: Vec2) -> u64 {
    let counts = scene.run.tally.heat(kind, Some(team.index()));
    scene.run.about.heat.sum_near(counts, at, AROUND)
}

/// The cells round a place that are not floor. The map's rim is left, so that it stays shut.
fn cleared(scene: &Scene, at: Vec2, radius: f32) -> Vec<(Cell, Terrain)> {
    let (grid, near) = (scene.grid(), Cell::at(at).square(radius as i32 + 1));
    let is_inside = |cell: &Cell| cell.square(1).all(|beside| grid.contains(beside));
    let solid = near.filter(|cell| cell.centre().distance(at) <= radius && !grid.is_floor(*cell)).filter(is_inside);
    solid.map(|cell| (cell, Terrain::Floor)).collect()
}

/// Opens those where the losing team falls most.
fn chokepoints(scene: &Scene) -> Vec<Change> {
    let all = scene.plan.analysis().rooms.chokepoints.iter();
    let narrow = all.filter(|gap| gap.width <= scene.cells(NARROW) && gap.gate.is_none());
    let deaths = |team, at: Cell| count_near(scene, team, HeatKind::Deaths, at.centre());
    let mut costly: Vec<_> =
        narrow.map(|gap| (deaths(scene.behind, gap.at).saturating_sub(deaths(scene.ahead, gap.at)), gap)).collect();
    costly.sort_by_key(|(lost, _)| std::cmp::Reverse(*lost));
    let open = |(_, gap): (u64, &arena_content::grid::analysis::Chokepoint)| {
        let (at, here) = (gap.at.centre(), place(gap.at.centre()));
        let fault = format!("{} must fight through the narrow way at {here}", scene.name(scene.behind));
        Change::new(CauseKind::Chokepoint, at, fault, format!("Widen the way at {here}"))
            .painting(&scene.plan, cleared(scene, at, gap.width / 2.0 + AROUND))
    };
    costly.into_iter().filter(|(lost, _)| *lost > 0).take(MOST_CHOKEPOINTS).map(open).collect()
}

/// Clears the corners that the winning team kills from most.
fn cover(scene: &Scene) -> Vec<Change> {
    let kills = |team, at| count_near(scene, team, HeatKind::Kills, at);
    let corners = scene.plan.analysis().cover.iter().map(|cover| cover.at.centre());
    let mut rated: Vec<_> =
        corners.map(|at| (kills(scene.ahead, at).saturating_sub(kills(scene.behind, at)), at)).collect();
    rated.sort_by_key(|(kills, _)| std::cmp::Reverse(*kills));
    let mut spots: Vec<Vec2> = Vec::new();
    for (_, at) in rated.into_iter().filter(|(kills, _)| *kills > 0) {
        if spots.len() < MOST_SPOTS && spots.iter().all(|other| other.distance(at) > 2.0 * AROUND) {
            spots.push(at);
        }
    }
    let clear = |at: Vec2| {
        let fault = format!("{} got many kills from the cover at {}", scene.name(scene.ahead), place(at));
        Change::new(CauseKind::Cover, at, fault, format!("Clear the cover at {}", place(at)))
            .painting(&scene.plan, cleared(scene, at, AROUND))
    };
    spots.into_iter().map(clear).collect()
}

/// Builds a wall before the losing team's spawns, if they are the more open.
fn screen(scene: &Scene) -> Option<Change> {
    let [sheltered, open] = [scene.ahead, scene.behind].map(|team| scene.exposure(scene.grid(), team));
    let (home, [ahead, behind]) =
        (scene.home(scene.behind), [scene.ahead, scene.behind].map(|team| scene.possessive(team)));
    let middle = Walk::through(scene.plan.ground, home, [scene.home(scene.ahead)]).at(SCREEN.0);
    let across = (middle - home).try_normalize().filter(|_| sheltered < open * SHELTERED)?.perp();
    let cells = (-SCREEN.1..=SCREEN.1).map(|step| Cell::at(middle + across * step as f32));
    let fault = format!("{behind} spawns, at {}, lie more open than {ahead}", place(home));
    let change = Change::new(CauseKind::SpawnExposure, home, fault, format!("Build a wall at {}", place(middle)));
    Some(change.painting(
        &scene.plan,
        cells.filter(|cell| scene.is_clear(*cell, &[])).map(|cell| (cell, Terrain::Wall)).collect(),
    ))
}
