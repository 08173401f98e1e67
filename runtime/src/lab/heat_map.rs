//! Where things happen on a map, counted in square bins.

use super::Tally;
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid};
use serde::{Deserialize, Serialize};

/// A larger map gets bins of several cells.
const MOST_BINS_ACROSS: u32 = 160;
/// Ground is unused where it has less than this share of the mean traffic.
const SELDOM: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeatKind {
    Deaths,
    Kills,
    Traffic,
    Unused,
    Stuck,
}

impl HeatKind {
    pub const ALL: [HeatKind; 5] =
        [HeatKind::Deaths, HeatKind::Kills, HeatKind::Traffic, HeatKind::Unused, HeatKind::Stuck];
    /// Its name, and what it shows.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            HeatKind::Deaths => ("Deaths", "Where players fell"),
            HeatKind::Kills => ("Kills", "Where their killers stood"),
            HeatKind::Traffic => ("Traffic", "Where players spent their time"),
            HeatKind::Unused => ("Unused", "Floor that hardly anyone set foot on"),
            HeatKind::Stuck => ("Stuck", "Where bots and monsters tried to walk and got nowhere"),
        }
    }
}

/// The bins of one map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Heat {
    /// Cells along a bin's side.
    pub bin: u32,
    pub columns: u32,
    /// Row by row, `.` for a bin with any floor and otherwise its terrain's symbol.
    pub ground: String,
}

impl Heat {
    pub(super) fn over(grid: &Grid) -> Heat {
        let bin = grid.width().max(grid.height()).div_ceil(MOST_BINS_ACROSS);
        let (columns, rows, side) = (grid.width().div_ceil(bin), grid.height().div_ceil(bin), bin as i32);
        let symbol = |index: u32| {
            let corner = Cell::new((index % columns * bin) as i32, (index / columns * bin) as i32);
            if (0..side * side).any(|cell| grid.is_floor(corner + Cell::new(cell % side, cell / side))) {
                '.'
            } else {
                grid.terrain(corner).symbol()
            }
        };
        Heat { bin, columns, ground: (0..columns * rows).map(symbol).collect() }
    }

    pub fn rows(&self) -> u32 {
        self.ground.len() as u32 / self.columns.max(1)
    }

    #[inline]
    pub(super) fn index(&self, at: Vec2) -> usize {
        (at.y as u32 / self.bin * self.columns + (at.x as u32 / self.bin).min(self.columns - 1)) as usize
    }

    /// The middle of a bin, in cells.
    pub(super) fn centre(&self, index: usize) -> [u32; 2] {
        [index as u32 % self.columns.max(1), index as u32 / self.columns.max(1)]
            .map(|at| at.saturating_mul(self.bin).saturating_add(self.bin / 2))
    }

    /// The sum of the counts in the square that reaches so many cells from a place.
    pub(super) fn sum_near(&self, counts: &[u64], at: Vec2, reach: f32) -> u64 {
        let bins = Cell::at(at / self.bin as f32).square(reach as i32 / self.bin as i32);
        let inside = bins.filter(|bin| (bin.x as u32) < self.columns && bin.y >= 0);
        inside.filter_map(|bin| counts.get(bin.y as usize * self.columns as usize + bin.x as usize)).sum()
    }

    /// For each bin, from 0 to 1. The hottest few are all 1, so that one spot does not wash out the rest.
    pub fn levels(&self, tally: &Tally, kind: HeatKind) -> Vec<f32> {
        self.levels_of(tally, kind, None)
    }

    /// As [`Heat::levels`], for one team by its place from 0. Where bodies get stuck is not told apart by team.
    pub fn levels_of(&self, tally: &Tally, kind: HeatKind, team: Option<usize>) -> Vec<f32> {
        let counts = tally.heat(kind, team);
        let count = |index: usize| counts.get(index).copied().unwrap_or(0) as f64;
        let mut warm: Vec<u64> = counts.iter().copied().filter(|count| *count > 0).collect();
        warm.sort_unstable();
        let (top, mean) = (
            warm.get(warm.len() * 99 / 100).copied().unwrap_or(1) as f64,
            (0..counts.len()).map(count).sum::<f64>() / warm.len().max(1) as f64,
        );
        let level = |(index, ground): (usize, u8)| {
            if kind == HeatKind::Unused {
                f32::from(ground == b'.' && count(index) < mean * SELDOM)
            } else {
                (count(index) / top).min(1.0) as f32
            }
        };
        self.ground.bytes().enumerate().map(level).collect()
    }
}
