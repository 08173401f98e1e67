//! Walks through a list of waypoints, as bodies would really go.

use super::{Cell, Grid, Ground, Search};
use glam::Vec2;

/// Room kept either side of a straight stretch, in cells.
const MARGIN: f32 = 0.3;

/// A line of straight stretches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walk {
    pub corners: Vec<Vec2>,
}

impl Walk {
    /// A leg is straight where it can be, and otherwise goes round. A waypoint that cannot be walked to is passed over.
    pub fn through(ground: &Ground, start: Vec2, waypoints: impl IntoIterator<Item = Vec2>) -> Walk {
        let (grid, mut corners, mut search) = (ground.grid(), vec![start], None);
        for to in waypoints.into_iter().filter(|to| ground.connected(Cell::at(start), Cell::at(*to))) {
            let from = corners[corners.len() - 1];
            if !grid.clear_walk(from, to, MARGIN) {
                let route =
                    search.get_or_insert_with(|| Search::new(grid)).route(grid, Cell::at(from), Cell::at(to), 0);
                corners.extend(Walk::along(grid, route.unwrap_or_default()).corners);
            }
            corners.push(to);
        }
        corners.dedup();
        Walk { corners }
    }

    /// A route from a search, pulled tight.
    pub fn along(grid: &Grid, route: &[Cell]) -> Walk {
        let mut corners: Vec<Vec2> = Vec::new();
        for cell in Cell::steps_along(route) {
            match corners[..] {
                [.., before, ref mut last] if grid.clear_walk(before, cell.centre(), MARGIN) => *last = cell.centre(),
                _ => corners.push(cell.centre()),
            }
        }
        Walk { corners }
    }

    /// In cells.
    pub fn length(&self) -> f32 {
        self.corners.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]))
    }

    /// The point this many cells from its start, or its end.
    pub fn at(&self, mut distance: f32) -> Vec2 {
        for leg in self.corners.windows(2) {
            if distance <= leg[0].distance(leg[1]) {
                return leg[0].move_towards(leg[1], distance.max(0.0));
            }
            distance -= leg[0].distance(leg[1]);
        }
        self.corners.last().copied().unwrap_or_default()
    }

    /// Its corners, with more between them so that no two are over `gap` cells apart.
    pub fn points(&self, gap: f32) -> Vec<Vec2> {
        let between = self.corners.windows(2).flat_map(|leg| {
            let parts = (leg[0].distance(leg[1]) / gap) as u32 + 1;
            (0..parts).map(move |part| leg[0].lerp(leg[1], part as f32 / parts as f32))
        });
        between.chain(self.corners.last().copied()).collect()
    }

    pub(crate) fn reversed(&self) -> Walk {
        Walk { corners: self.corners.iter().rev().copied().collect() }
    }
}

impl Cell {
    /// Every cell of a route from a search, whose legs are all straight or diagonal.
    pub fn steps_along(route: &[Cell]) -> impl Iterator<Item = Cell> {
        let legs = route.windows(2).flat_map(|leg| {
            let toward = Cell::new((leg[1].x - leg[0].x).signum(), (leg[1].y - leg[0].y).signum());
            std::iter::successors(Some(leg[0]), move |cell| Some(*cell + toward).filter(|next| *next != leg[1]))
        });
        legs.chain(route.last().copied())
    }
}
