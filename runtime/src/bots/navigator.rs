//! Gets a body to a place: finds a route, cuts its corners, and finds another when that one no longer serves.

use super::Senses;
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid, Terrain, route_length};

/// Room kept either side of a short cut, in cells.
const MARGIN: f32 = 0.3;
/// A corner is reached within this many cells.
const REACHED: f32 = 0.35;
/// The longest straight walk that is tried without a search, in cells.
const NEAR: f32 = 12.0;
/// A way round may be this much longer than the shortest.
const DETOUR: f32 = 1.35;
const DETOUR_TRIES: usize = 4;

pub(super) struct Navigator {
    /// The corners ahead, the next one last.
    corners: Vec<Vec2>,
    destination: Vec2,
    grid_version: u32,
}

impl Navigator {
    pub fn new() -> Navigator {
        Navigator { corners: Vec::with_capacity(128), destination: Vec2::ZERO, grid_version: 0 }
    }

    pub fn stop(&mut self) {
        self.corners.clear();
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().rev().copied()
    }

    /// Sets the way to `to`, keeping the present route while it serves. Gives false if there is none.
    pub fn head_for(&mut self, from: Vec2, to: Vec2, senses: &mut Senses) -> bool {
        let (grid, distance) = (senses.world.grid(), from.distance(to));
        if distance <= NEAR && grid.clear_walk(from, to, MARGIN) {
            self.corners.clear();
            self.corners.push(to);
            self.destination = to;
            return true;
        }
        // A destination that drifts matters less the farther off it is.
        let serves = self.destination.distance(to) <= 0.5 + distance * 0.2
            && self.grid_version == senses.world.grid_version()
            && self.corners.last().is_some_and(|next| grid.clear_walk(from, *next, 0.0));
        if !serves {
            let Some(route) = senses.search.route(grid, Cell::at(from), Cell::at(to), senses.rng.bits()) else {
                self.stop();
                return false;
            };
            self.corners.clear();
            self.corners.push(to);
            self.corners.extend(route.iter().rev().map(|cell| cell.centre()));
            (self.destination, self.grid_version) = (to, senses.world.grid_version());
            // The first corner is the middle of the cell that it is in, which is seldom on the way.
            if matches!(self.corners[..], [.., second, _] if grid.clear_walk(from, second, 0.05)) {
                self.corners.pop();
            }
        }
        while matches!(self.corners[..], [.., beyond, _] if grid.clear_walk(from, beyond, MARGIN)) {
            self.corners.pop();
        }
        true
    }

    /// The way to walk this tick; zero on arrival.
    #[inline]
    pub fn steer(&mut self, at: Vec2, speed: f32) -> Vec2 {
        while let Some(next) = self.corners.last() {
            let (toward, distance) = (*next - at, next.distance(at));
            if distance > REACHED {
                // A fast body slows for a corner rather than overshoot it.
                return toward / distance.max(speed);
            }
            self.corners.pop();
        }
        Vec2::ZERO
    }
}

/// A place off the shortest way from `from` to `to` that makes the walk only a little longer.
pub(super) fn detour(from: Vec2, to: Vec2, senses: &mut Senses) -> Option<Vec2> {
    let (field, start) = (senses.arena.ground.distances_to(Cell::at(to)), Cell::at(from));
    let shortest = field.distance(start)?;
    (0..DETOUR_TRIES).find_map(|_| {
        let via = *senses.rng.pick(&senses.arena.roaming)?;
        let onward = field.distance(via).filter(|onward| (0.25 * shortest..0.75 * shortest).contains(onward))?;
        let there = route_length(senses.search.route(senses.world.grid(), start, via, senses.rng.bits())?) as f32;
        (there + onward <= shortest * DETOUR).then(|| via.centre())
    })
}

/// `movement`, or as much of it as does not lead into the void.
#[inline]
pub(super) fn shun_void(grid: &Grid, at: Vec2, movement: Vec2, stride: f32) -> Vec2 {
    let safe =
        |way: &Vec2| [0.5, 1.0].iter().all(|part| grid.terrain(Cell::at(at + *way * stride * *part)) != Terrain::Void);
    let (across, down) = (movement.with_y(0.0), movement.with_x(0.0));
    let (larger, smaller) = if across.x.abs() > down.y.abs() { (across, down) } else { (down, across) };
    [movement, larger, smaller].into_iter().find(safe).unwrap_or_default()
}
