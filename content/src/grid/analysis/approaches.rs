//! The ways from one place to another, each with the cover that watches it.
//!
//! Ties between routes have to go one way or another, and on a mirrored map that would favour a team. So a question
//! and its mirror image are both answered as whichever of the two sorts first.

use super::{Analysis, Cover, Route, cover, routes};
use crate::grid::point::Point;
use crate::grid::{Cell, Field, Grid, Symmetry, Walk};
use glam::Vec2;

/// A point this near to a cell's edge is in the cells on both sides.
const HAIR: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Approach {
    pub route: Route,
    /// Where someone who waits at its end can watch it come. The best is first.
    pub overlooks: Vec<Cover>,
}

/// A symmetry, done so many times.
#[derive(Clone, Copy, Debug)]
pub(super) struct Image(Symmetry, usize);

impl Image {
    /// Those under which a grid stays the same, the first of which changes nothing.
    pub(super) fn all_of(grid: &Grid) -> Vec<Image> {
        let held = Symmetry::SWAPS.into_iter().chain([Symmetry::QuarterTurn]).filter(|symmetry| symmetry.holds(grid));
        let images = held.flat_map(|symmetry| (1..=symmetry.images()).map(move |times| Image(symmetry, times)));
        [Image(Symmetry::HalfTurn, 0)].into_iter().chain(images).collect()
    }

    fn undone(self) -> Image {
        Image(self.0, (4 - self.1) % 4)
    }

    fn of(self, grid: &Grid, point: Vec2) -> Vec2 {
        (0..self.1).fold(Point(point.x.into(), point.y.into()), |point, _| self.0.carry(grid, point)).vec2()
    }

    fn of_a_cell(self, grid: &Grid, cell: Cell) -> Cell {
        Cell::at(self.of(grid, cell.centre()))
    }

    fn cells_at(self, grid: &Grid, points: &[Vec2]) -> Vec<Cell> {
        let around = |at: Vec2| Cell::STEPS[4..].iter().map(move |step| Cell::at(at + (step.centre() - 0.5) * HAIR));
        let mut cells: Vec<Cell> = points.iter().flat_map(|point| around(self.of(grid, *point))).collect();
        cells.sort();
        cells.dedup();
        cells
    }
}

impl Analysis {
    /// The ways from some places to the nearest of some others that are worth telling apart, shortest first. Their
    /// overlooks are within `range` cells of the end.
    pub fn approaches(&self, from: &[Vec2], to: &[Vec2], range: f32) -> Vec<Approach> {
        let grid = &self.grid;
        let questions =
            self.images.iter().map(|image| ([from, to].map(|end| image.cells_at(grid, end)), image.undone()));
        let Some((ends, back)) = questions.min_by(|one, other| one.0.cmp(&other.0)) else { return Vec::new() };
        let [from, to] = ends.map(|cells| Field::new(grid, cells));
        let middles = self.rooms.all.iter().map(|room| room.middle);
        let turns = middles.chain(self.rooms.chokepoints.iter().map(|choke| choke.at));
        let approach = |route: Route| Approach {
            overlooks: cover::overlooking(grid, &self.cover, &route, &to, range)
                .into_iter()
                .map(|Cover { at, peek }| Cover { at: back.of_a_cell(grid, at), peek: back.of_a_cell(grid, peek) })
                .collect(),
            route: Route {
                walk: Walk { corners: route.walk.corners.iter().map(|corner| back.of(grid, *corner)).collect() },
                turn: route.turn.map(|turn| back.of(grid, turn)),
            },
        };
        routes::between(grid, &from, &to, turns).into_iter().map(approach).collect()
    }
}
