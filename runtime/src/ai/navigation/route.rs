//! A walk to a place: finds a route, cuts its corners, and finds another when that one no longer serves.

use crate::sim::World;
use arena_content::grid::{Cell, Grid, Search};
use arena_content::{Rng, Vec2};
use serde::Serialize;

/// Room kept either side of a short cut, in cells.
const MARGIN: f32 = 0.3;
/// The least room that will do.
const BRUSHING: f32 = 0.05;
/// A corner is reached within this many cells.
const REACHED: f32 = 0.35;
/// Within this many cells, a straight walk is tried even while the present route serves.
const NEAR: f32 = 12.0;

/// What finding routes takes, shared by all who walk under one driver.
#[derive(Clone, Serialize)]
pub(crate) struct Pathfinder {
    /// Working memory.
    #[serde(skip)]
    search: Option<Search>,
    pub rng: Rng,
}

impl Pathfinder {
    pub fn new(rng: Rng) -> Pathfinder {
        Pathfinder { search: None, rng }
    }

    /// The corners of a short walk, both ends included.
    pub fn route(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<&[Cell]> {
        self.search.get_or_insert_with(|| Search::hasty(grid)).route(grid, from, to, self.rng.bits())
    }
}

#[derive(Clone, Serialize)]
pub(super) struct Route {
    /// The corners ahead, the next one last.
    corners: Vec<Vec2>,
    destination: Vec2,
    grid_version: u32,
}

impl Route {
    pub fn new() -> Route {
        Route { corners: Vec::with_capacity(32), destination: Vec2::ZERO, grid_version: 0 }
    }

    pub fn stop(&mut self) {
        self.corners.clear();
    }

    pub fn walk_straight(&mut self, to: Option<Vec2>) {
        self.stop();
        self.corners.extend(to);
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().rev().copied()
    }

    /// Sets the way over `grid`, which is the match's or some side's safe ground. Gives false if there is none.
    pub fn walk_to(&mut self, from: Vec2, to: Vec2, grid: &Grid, world: &World, pathfinder: &mut Pathfinder) -> bool {
        if is_straight_on(grid, from, to) {
            self.grid_version = world.grid_version();
            return self.go_straight(to);
        }
        let Some(beside) = approach(grid, from, to) else {
            self.stop();
            return false;
        };
        if beside != to && is_straight_on(grid, from, beside) {
            return self.go_straight(beside);
        }
        self.follow_a_route(from, beside, grid, world.grid_version(), pathfinder)
    }

    fn follow_a_route(&mut self, from: Vec2, to: Vec2, grid: &Grid, version: u32, pathfinder: &mut Pathfinder) -> bool {
        let distance = from.distance(to);
        // A destination that drifts matters less the farther off it is.
        let serves = self.destination.distance(to) <= 0.5 + distance * 0.3
            && self.corners.last().is_some_and(|next| grid.clear_walk(from, *next, 0.0))
            && (self.grid_version == version
                || self.corners.windows(2).all(|leg| grid.clear_walk(leg[0], leg[1], 0.0)));
        self.grid_version = version;
        if !serves {
            // Near by, a way that only just clears a corner is not worth a search.
            if grid.clear_walk(from, to, if distance > NEAR { MARGIN } else { BRUSHING }) {
                return self.go_straight(to);
            }
            let Some(route) = pathfinder.route(grid, Cell::at(from), Cell::at(to)) else {
                self.stop();
                return false;
            };
            self.corners.clear();
            self.corners.push(to);
            self.corners.extend(route.iter().rev().map(|cell| cell.centre()));
            self.destination = to;
            // The first corner is the middle of the cell that it is in, which is seldom on the way.
            if matches!(self.corners[..], [.., second, _] if grid.clear_walk(from, second, BRUSHING)) {
                self.corners.pop();
            }
        }
        while matches!(self.corners[..], [.., beyond, _] if grid.clear_walk(from, beyond, MARGIN)) {
            self.corners.pop();
        }
        true
    }

    pub fn go_straight(&mut self, to: Vec2) -> bool {
        self.walk_straight(Some(to));
        self.destination = to;
        true
    }

    /// Whether it is on a route to a place, and the map is as it was when that was found.
    #[inline]
    pub fn is_bound_for(&self, to: Vec2, world: &World) -> bool {
        self.destination == to && !self.corners.is_empty() && self.grid_version == world.grid_version()
    }

    /// How many cells it is to the end.
    pub fn length(&self, from: Vec2) -> f32 {
        self.corners().fold((0.0, from), |(length, last), corner| (length + corner.distance(last), corner)).0
    }

    /// How many cells it is to the next corner.
    #[inline]
    pub fn to_next_corner(&self, at: Vec2) -> Option<f32> {
        self.corners.last().map(|next| next.distance(at))
    }

    /// The way to walk this tick; zero on arrival.
    #[inline]
    pub fn steer(&mut self, at: Vec2, speed: f32) -> Vec2 {
        while let Some(next) = self.corners.last() {
            let (toward, distance) = (*next - at, next.distance(at));
            if distance > REACHED {
                // A fast body slows for a corner rather than overshoot it.
                return toward / if distance > speed { distance } else { speed };
            }
            self.corners.pop();
        }
        Vec2::ZERO
    }
}

#[inline]
pub(super) fn is_straight_on(grid: &Grid, from: Vec2, to: Vec2) -> bool {
    from.distance_squared(to) <= NEAR * NEAR && grid.clear_walk(from, to, MARGIN)
}

/// `to`, or if something stands there the nearest floor beside it.
#[inline]
pub(super) fn approach(grid: &Grid, from: Vec2, to: Vec2) -> Option<Vec2> {
    if grid.is_floor(Cell::at(to)) {
        return Some(to);
    }
    let cost = |spot: &Vec2| (spot.distance(to) * 2.0 + spot.distance(from)).to_bits();
    [1, 2, 5].into_iter().find_map(|reach| {
        Cell::at(to)
            .square(reach)
            .filter(|cell| grid.is_floor(*cell))
            .map(Cell::centre)
            .filter(|spot| grid.in_sight(*spot, to))
            .min_by_key(cost)
    })
}
