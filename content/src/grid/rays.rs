//! Straight lines across the grid: sight, shots and short cuts.

use super::{Cell, Grid, Terrain};
use glam::Vec2;

/// A line that spans more rows than this is seldom in open ground all round, so it is walked without asking.
const FEW_ROWS: i32 = 7;

impl Grid {
    /// Whether a small rectangle is all floor, which is much quicker to learn than walking a line through it.
    #[inline(always)]
    fn all_floor(&self, first: Vec2, last: Vec2) -> bool {
        let (first, last) = (Cell::at(first), Cell::at(last));
        self.contains(first)
            && self.contains(last)
            && last.y - first.y < FEW_ROWS
            && last.x - first.x < 63
            && self.lines[0].are_open(first.y..last.y + 1, first.x, last.x - first.x + 1)
    }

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
        loop {
            let (across, down) = (cell.x != last.x, cell.y != last.y);
            let (go_across, go_down) = (across && (!down || next.x <= next.y), down && (!across || next.y <= next.x));
            let travelled = if go_across { next.x } else { next.y };
            // Through a corner exactly, both cells beside it count, so no compass direction is favoured.
            let beside = [Cell::new(step.x, 0), Cell::new(0, step.y)];
            if go_across && go_down && beside.iter().any(|side| stops(self.terrain(cell + *side))) {
                return Some(travelled.min(1.0));
            }
            if go_across {
                cell.x += step.x;
                next.x += per_cell.x;
            }
            if go_down {
                cell.y += step.y;
                next.y += per_cell.y;
            }
            if stops(self.terrain(cell)) {
                return Some(travelled.min(1.0));
            }
            if cell == last {
                return None;
            }
        }
    }

    /// How far from `from` to `to`, from 0 to 1, a shot or a look meets a wall.
    #[inline]
    pub fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        if self.all_floor(from.min(to), from.max(to)) {
            None
        } else {
            self.first_stop(from, to, |terrain| terrain == Terrain::Wall)
        }
    }

    #[inline]
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.wall_between(from, to).is_none()
    }

    /// Whether there is only floor within `clearance` (under half a cell) either side of the line.
    #[inline]
    pub fn clear_walk(&self, from: Vec2, to: Vec2, clearance: f32) -> bool {
        if self.all_floor(from.min(to) - clearance, from.max(to) + clearance) {
            return true;
        }
        let aside = (to - from).normalize_or_zero().perp() * clearance;
        let clear = |offset: Vec2| self.first_stop(from + offset, to + offset, |t| t != Terrain::Floor).is_none();
        // The two lines can end either side of a wall's corner, with the point between them inside it.
        self.is_floor(Cell::at(to)) && clear(aside) && clear(-aside)
    }
}
