//! Gets a body to a place: finds a route, cuts its corners, and finds another when that one no longer serves.

use super::itinerary::{Itinerary, Resolve};
use super::wayfinding::Chore;
use crate::sim::{Body, World};
use arena_content::Rng;
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid, Search, Terrain};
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
pub(crate) struct Navigator {
    /// The corners ahead, the next one last.
    corners: Vec<Vec2>,
    destination: Vec2,
    grid_version: u32,
    /// Only where devices are in the way.
    itinerary: Option<Box<Itinerary>>,
}

impl Navigator {
    pub fn new() -> Navigator {
        Navigator { corners: Vec::with_capacity(32), destination: Vec2::ZERO, grid_version: 0, itinerary: None }
    }

    pub fn stop(&mut self) {
        self.corners.clear();
        self.itinerary.iter_mut().for_each(|itinerary| itinerary.abandon());
    }

    /// For a place that is known to be a clear walk away.
    pub fn walk_straight(&mut self, to: Option<Vec2>) {
        self.stop();
        self.corners.extend(to);
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.corners.iter().rev().copied()
    }

    /// Sets the way to `to`, keeping the present route while it serves. Gives false if there is none.
    pub fn head_for(
        &mut self,
        me: &Body,
        to: Vec2,
        resolve: Resolve,
        world: &World,
        pathfinder: &mut Pathfinder,
    ) -> bool {
        let Some(detours) = world.detours() else { return self.walk_to(me.at, to, world.grid(), world, pathfinder) };
        let mut itinerary = self.itinerary.take().unwrap_or_default();
        let has_a_way = itinerary.lead(self, (me, world, detours), (to, resolve), pathfinder);
        self.itinerary = Some(itinerary);
        has_a_way
    }

    /// What has to be done to get past a device that is on the way.
    #[inline]
    pub fn chore(&self) -> Option<Chore> {
        self.itinerary.as_ref()?.chore()
    }

    /// As [`Navigator::head_for`], on foot alone and over `grid`, which is the match's or some side's safe ground.
    pub(super) fn walk_to(
        &mut self,
        from: Vec2,
        to: Vec2,
        grid: &Grid,
        world: &World,
        pathfinder: &mut Pathfinder,
    ) -> bool {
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

    pub(super) fn go_straight(&mut self, to: Vec2) -> bool {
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
    pub(super) fn length(&self, from: Vec2) -> f32 {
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
