//! Straight lines across the grid: sight, shots and short cuts.

use super::{Cell, Grid, Terrain};
use glam::Vec2;

impl Grid {
    /// How far from `from` to `to`, from 0 to 1, the line first enters a cell that `stops` it.
    #[inline]
    fn first_stop(&self, from: Vec2, to: Vec2, stops: impl Fn(Terrain) -> bool) -> Option<f32> {
        let (mut cell, last, line) = (Cell::at(from), Cell::at(to), to - from);
        if stops(self.terrain(cell)) {
            return Some(0.0);
        }
        if cell == last {
            return None;
        }
        let step = Cell::new(if line.x < 0.0 { -1 } else { 1 }, if line.y < 0.0 { -1 } else { 1 });
        let per_cell = line.abs().max(Vec2::splat(1e-12)).recip();
        let edge = cell.centre() + Vec2::new(step.x as f32, step.y as f32) * 0.5;
        let mut next = (edge - from).abs() * per_cell;
        let blocked = |cell: Cell| stops(self.terrain(cell));
        while cell.x != last.x && cell.y != last.y {
            let travelled = if next.x < next.y {
                cell.x += step.x;
                let further = next.x + per_cell.x;
                std::mem::replace(&mut next.x, further)
            } else {
                // Through a corner exactly, both cells beside it count, so no compass direction is favoured.
                if next.x == next.y {
                    if blocked(cell + Cell::new(step.x, 0)) || blocked(cell + Cell::new(0, step.y)) {
                        return Some(next.x.min(1.0));
                    }
                    (cell.x, next.x) = (cell.x + step.x, next.x + per_cell.x);
                }
                cell.y += step.y;
                let further = next.y + per_cell.y;
                std::mem::replace(&mut next.y, further)
            };
            if blocked(cell) {
                return Some(travelled.min(1.0));
            }
        }
        // The rest is along one row or one column.
        let (step, mut travelled, per_cell) = if cell.x == last.x {
            (Cell::new(0, step.y), next.y, per_cell.y)
        } else {
            (Cell::new(step.x, 0), next.x, per_cell.x)
        };
        while cell != last {
            cell = cell + step;
            if blocked(cell) {
                return Some(travelled.min(1.0));
            }
            travelled += per_cell;
        }
        None
    }

    /// How far from `from` to `to`, from 0 to 1, a shot or a look meets a wall.
    #[inline]
    pub fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        if self.walls.is_clear(from, to, 0.0) { None } else { self.trace_to_a_wall(from, to) }
    }

    fn trace_to_a_wall(&self, from: Vec2, to: Vec2) -> Option<f32> {
        self.first_stop(from, to, |terrain| terrain == Terrain::Wall)
    }

    #[inline]
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.walls.is_clear(from, to, 0.0) || self.trace_a_look(from, to)
    }

    fn trace_a_look(&self, from: Vec2, to: Vec2) -> bool {
        !self.walls.is_crossed(from, to).unwrap_or_else(|| self.trace_to_a_wall(from, to).is_some())
    }

    /// Whether there is only floor within `clearance` (under half a cell) either side of the line.
    #[inline]
    pub fn clear_walk(&self, from: Vec2, to: Vec2, clearance: f32) -> bool {
        self.obstacles.is_clear(from, to, clearance) || self.trace_a_walk(from, to, clearance)
    }

    #[inline(never)]
    fn trace_a_walk(&self, from: Vec2, to: Vec2, clearance: f32) -> bool {
        let aside = (to - from).normalize_or_zero().perp() * clearance;
        let clear = |offset: Vec2| {
            let trace = || self.first_stop(from + offset, to + offset, |terrain| terrain != Terrain::Floor).is_some();
            !self.obstacles.is_crossed(from + offset, to + offset).unwrap_or_else(trace)
        };
        // The two lines can end either side of a wall's corner, with the point between them inside it.
        self.is_floor(Cell::at(to)) && clear(aside) && (clearance == 0.0 || clear(-aside))
    }
}
