//! Stepping off harmful ground, and not into the void.

use crate::sim::{Body, World};
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid, Terrain};

/// The nearest safe floor for a body that is standing on a hazard, leaning toward where it is `bound`.
pub(crate) fn way_out(world: &World, me: &Body, bound: Vec2) -> Option<Vec2> {
    let (safe, here) = (world.safe_ground(me.side), Cell::at(me.at));
    if safe.is_floor(here) || !world.grid().is_floor(here) {
        return None;
    }
    let cost = |spot: &Vec2| (spot.distance(me.at) * 3.0 + spot.distance(bound)).to_bits();
    [1, 3, 8].into_iter().find_map(|reach| {
        let spots = here.square(reach).filter(|cell| safe.is_floor(*cell)).map(Cell::centre);
        spots.filter(|spot| world.grid().clear_walk(me.at, *spot, 0.0)).min_by_key(cost)
    })
}

/// `movement`, or as much of it as does not lead into the void.
#[inline(always)]
pub(crate) fn avoid_void(grid: &Grid, at: Vec2, movement: Vec2, stride: f32) -> Vec2 {
    if stride <= 1.0 && !grid.may_be_by_the_void(at) { movement } else { skirt_void(grid, at, movement, stride) }
}

fn skirt_void(grid: &Grid, at: Vec2, movement: Vec2, stride: f32) -> Vec2 {
    let safe =
        |way: &Vec2| [0.5, 1.0].iter().all(|part| grid.terrain(Cell::at(at + *way * stride * *part)) != Terrain::Void);
    let (across, down) = (movement.with_y(0.0), movement.with_x(0.0));
    let (larger, smaller) = if across.x.abs() > down.y.abs() { (across, down) } else { (down, across) };
    [movement, larger, smaller].into_iter().find(safe).unwrap_or_default()
}
