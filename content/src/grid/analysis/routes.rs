//! The different ways between two places. Each is the shortest walk through some room or chokepoint, and is kept if it
//! does not double back and something stands between it and those that are shorter.

use crate::grid::{Cell, Field, Grid, Walk};
use glam::Vec2;

const MOST: usize = 4;
/// A route may be this many times as long as the shortest.
const LONGEST: f32 = 1.8;
/// At least this share of it is more than so many cells from any shorter one.
const ITS_OWN: (f32, i32) = (0.25, 3);
/// It doubles back if the cells this many steps before and after its turn are closer than that, with nothing between.
const TURNS: [usize; 3] = [3, 6, 12];

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub walk: Walk,
    /// The place to go by so as to take it. The shortest needs none.
    pub turn: Option<Vec2>,
}

impl Route {
    /// Where two who set out from its ends together would meet.
    pub fn halfway(&self) -> Vec2 {
        self.walk.at(self.walk.length() / 2.0)
    }
}

/// Every cell from `start` to the nearest source of a field.
fn descent(grid: &Grid, field: &Field, start: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), |cell| {
        field.distance(*cell).filter(|left| *left > 0.0)?;
        let steps = Cell::STEPS.into_iter().filter(|step| grid.can_step(*cell, *step));
        let onward =
            |step: &Cell| field.distance(*cell + *step).map(|left| (left + (step.centre() - 0.5).length()).to_bits());
        steps.min_by_key(|step| onward(step).unwrap_or(u32::MAX)).map(|step| *cell + step)
    })
}

fn doubles_back(grid: &Grid, cells: &[Cell], turn: usize) -> bool {
    TURNS.into_iter().filter(|steps| *steps <= turn && turn + steps < cells.len()).any(|steps| {
        let [before, after] = [turn - steps, turn + steps].map(|place| cells[place].centre());
        before.distance(after) < steps as f32 && grid.clear_walk(before, after, 0.0)
    })
}

pub(super) fn between(grid: &Grid, from: &Field, to: &Field, through: impl Iterator<Item = Cell>) -> Vec<Route> {
    let measured = |cell: Cell| Some((from.distance(cell)? + to.distance(cell)?, cell));
    let starts = grid.cells().filter(|cell| from.distance(*cell) == Some(0.0)).filter_map(measured);
    let Some((shortest, start)) = starts.min_by_key(|(length, _)| length.to_bits()) else { return Vec::new() };
    let mut turns: Vec<(f32, Cell)> =
        through.filter_map(measured).filter(|(length, _)| *length <= shortest * LONGEST).collect();
    turns.sort_by_key(|(length, _)| length.to_bits());

    let (mut kept, mut is_taken) = (Vec::<(Vec<Cell>, Cell)>::new(), vec![false; grid.terrains().len()]);
    for turn in std::iter::once(start).chain(turns.into_iter().map(|(_, turn)| turn)) {
        let is_free = |cell: &Cell| grid.index(*cell).is_some_and(|index| !is_taken[index]);
        let is_beside = |(other, _): &(Vec<Cell>, Cell)| {
            let nearest =
                other.iter().map(|cell| cell.centre()).min_by_key(|at| at.distance_squared(turn.centre()).to_bits());
            nearest.is_some_and(|nearest| grid.clear_walk(nearest, turn.centre(), 0.0))
        };
        if !is_free(&turn) || kept.iter().any(is_beside) {
            continue;
        }
        let mut cells: Vec<Cell> = descent(grid, from, turn).collect();
        cells.reverse();
        let at_the_turn = cells.len() - 1;
        cells.extend(descent(grid, to, turn).skip(1));
        let its_own = cells.iter().filter(|cell| is_free(cell)).count() as f32 / cells.len() as f32;
        if its_own < ITS_OWN.0 || doubles_back(grid, &cells, at_the_turn) {
            continue;
        }
        cells
            .iter()
            .flat_map(|cell| cell.square(ITS_OWN.1))
            .filter_map(|cell| grid.index(cell))
            .for_each(|index| is_taken[index] = true);
        kept.push((cells, turn));
        if kept.len() == MOST {
            break;
        }
    }
    let route = |(cells, turn): &(Vec<Cell>, Cell)| Route {
        walk: Walk::along(grid, cells),
        turn: (*turn != start).then(|| turn.centre()),
    };
    kept.iter().map(route).collect()
}
