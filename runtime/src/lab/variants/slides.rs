//! Rows of ever larger moves, along which the point of balance can be looked for.

use super::change::{place, point};
use super::walks::FARTHEST;
use super::{CauseKind, Change, Scene};
use arena_content::grid::{Cell, Walk};
use arena_content::mechanics::SPAWN;
use arena_content::units::{TeamNumber, format_number};
use arena_content::{Placed, Vec2};

/// A marker goes no more than this share of the way to a team's spawns, and spawns no more than the second.
const MOST_OF_THE_WAY: [f32; 2] = [0.6, 0.35];
/// In cells. A whole one can be worth ten points.
const STEP: f32 = 0.25;
const MOST_OBJECTIVES: usize = 4;
const MOST_OTHERS: usize = 3;
const MOST_SPAWNS: usize = 16;

/// Each has the smallest move first.
pub(in crate::lab) fn slides(scene: &Scene) -> Vec<Vec<Change>> {
    if !scene.has_homes() {
        return Vec::new();
    }
    let (teams, plan) = ([scene.behind, scene.ahead], &scene.plan);
    // What has a path or a shape was drawn to fit its place.
    let is_loose = |placed: &&Placed| {
        let kind = placed.kind;
        !placed.marker.locked && kind.path.is_none() && kind.painted.is_none() && kind.footprint.is_none()
    };
    let goals = plan.grounded().filter(|placed| placed.is_a_goal()).filter(is_loose).take(MOST_OBJECTIVES);
    let is_of_use = |placed: &&Placed| !placed.is_a_goal() && (placed.kind.supplies || !placed.kind.used_by.is_empty());
    let mut others: Vec<&Placed> = plan.markers.iter().filter(is_of_use).filter(is_loose).collect();
    let uses = |placed: &Placed| {
        let mut devices = scene.run.about.devices.iter().zip(&scene.run.tally.devices);
        devices.find(|(device, _)| device.name == placed.marker.name).map_or(0, |(_, [uses, _])| *uses)
    };
    others.sort_by_key(|placed| std::cmp::Reverse(uses(placed)));
    let markers = goals.chain(others.into_iter().take(MOST_OTHERS));
    let mut all: Vec<_> = markers.flat_map(|placed| teams.map(|team| marker_toward(scene, placed, team))).collect();
    for [team, other] in [teams, [scene.ahead, scene.behind]] {
        let forward = Walk::through(plan.ground, scene.home(team), [scene.home(other)]);
        let back = Walk { corners: away_from(scene, other, scene.home(team)).take(FARTHEST as usize).collect() };
        let reach = forward.length() * MOST_OF_THE_WAY[1];
        all.extend([forward, back].map(|walk| spawns_along(scene, team, steps(&walk, reach).into_iter())));
    }
    all.retain(|slide| !slide.is_empty());
    all
}

/// Places along the start of a walk.
fn steps(walk: &Walk, reach: f32) -> Vec<Vec2> {
    let count = (reach.min(walk.length()).min(FARTHEST as f32) / STEP) as u32;
    let mut places: Vec<Vec2> = (1..=count).map(|step| (walk.at(step as f32 * STEP) / STEP).round() * STEP).collect();
    places.dedup();
    places
}

fn order(scene: &Scene, what: &str, from: Vec2, to: Vec2) -> String {
    let metres = f64::from(from.distance(to) / scene.cells(1.0));
    format!("Move {what} by {} m, to {}", format_number((metres * 10.0).round() / 10.0), place(to))
}

fn marker_toward(scene: &Scene, placed: &Placed, team: TeamNumber) -> Vec<Change> {
    let from = placed.marker.at.vec2();
    let walk = Walk::through(scene.plan.ground, from, [scene.home(team)]);
    let places = steps(&walk, walk.length() * MOST_OF_THE_WAY[0]);
    let kind = if placed.is_a_goal() { CauseKind::Distance } else { CauseKind::Devices };
    let step = |to: Vec2| {
        Change::new(kind, from, String::new(), order(scene, &placed.marker.name, from, to)).moving(
            &scene.plan,
            placed,
            point(to),
        )
    };
    places.into_iter().filter(|to| *to != from && scene.is_clear(Cell::at(*to), &[placed])).map(step).collect()
}

/// Places that are each a step further from a team's spawns.
fn away_from<'s>(scene: &'s Scene, team: TeamNumber, from: Vec2) -> impl Iterator<Item = Vec2> + 's {
    let further = move |cell: &Cell| {
        let steps = Cell::STEPS.into_iter().filter(|step| scene.grid().can_step(*cell, *step)).map(|step| *cell + step);
        let walk = |cell: &Cell| scene.walk(team, *cell).map(f32::to_bits);
        steps.max_by_key(walk).filter(|next| walk(next) > walk(cell))
    };
    std::iter::successors(Some(Cell::at(from)), further).map(Cell::centre)
}

/// Moves a team's spawns together, keeping their formation as far as the walls let it.
fn spawns_along(scene: &Scene, team: TeamNumber, places: impl Iterator<Item = Vec2>) -> Vec<Change> {
    let (home, spawns): (_, Vec<&Placed>) = (scene.home(team), scene.plan.of_team(SPAWN, team).collect());
    let step = |to: Vec2| {
        let what = format!("{} spawns", scene.possessive(team));
        let (mut change, mut taken) =
            (Change::new(CauseKind::Distance, home, String::new(), order(scene, &what, home, to)), Vec::new());
        for spawn in &spawns {
            let wanted = spawn.marker.at.vec2() + to - home;
            let suits = |cell: &Cell| {
                !taken.contains(cell)
                    && scene.is_clear(*cell, &spawns)
                    && scene.grid().clear_walk(to, cell.centre(), 0.0)
            };
            let near = Cell::at(wanted).square(2).chain(Cell::at(to).square(2)).filter(suits);
            let cell = near.min_by_key(|cell| cell.centre().distance_squared(wanted).to_bits())?;
            taken.push(cell);
            change =
                change.moving(&scene.plan, spawn, point(if cell == Cell::at(wanted) { wanted } else { cell.centre() }));
        }
        Some(change)
    };
    places.filter(|_| spawns.len() <= MOST_SPAWNS).filter_map(step).collect()
}
