//! Whether a small rectangle has any marked cell in it, from two words, and whether a short line does, from a word a row.

use super::{Cell, ROUNDER};
use glam::{Vec2, Vec4};

/// Strips are 1, 2, 4 and 8 rows deep, so two that overlap cover any depth under 16.
const DEPTHS: usize = 4;
/// A word holds 64 columns and starts this many after the last, so any run of this many lies within one word.
const STRIDE: usize = 32;

/// A line this near to a corner touches it.
const HAIR: f32 = 1e-4;

/// Every cell beyond the edge counts as marked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Boxes {
    width: usize,
    height: usize,
    /// By word and then by row: the columns that have a mark in each strip that starts at that row.
    strips: Vec<[u64; DEPTHS]>,
}

impl Boxes {
    pub fn new(width: usize, height: usize, marked: impl Fn(usize, usize) -> bool) -> Boxes {
        let mut boxes = Boxes { width, height, strips: Vec::with_capacity(width.div_ceil(STRIDE) * height) };
        for left in (0..width).step_by(STRIDE) {
            let row = |y| {
                (left..width.min(left + 64)).fold(u64::MAX, |word, x| word ^ u64::from(!marked(x, y)) << (x - left))
            };
            boxes.strips.extend((0..height).map(|y| [row(y); DEPTHS]));
            (1..DEPTHS).for_each(|depth| boxes.merge(left / STRIDE, depth, 0..height));
        }
        boxes
    }

    /// Works out the strips of one depth from those half as deep.
    fn merge(&mut self, word: usize, depth: usize, rows: std::ops::Range<usize>) {
        let strips = &mut self.strips[word * self.height..][..self.height];
        for y in rows {
            let lower = strips.get(y + (1 << (depth - 1))).map_or(u64::MAX, |lower| lower[depth - 1]);
            strips[y][depth] = strips[y][depth - 1] | lower;
        }
    }

    /// For a cell that is on the grid.
    pub fn flip(&mut self, cell: Cell) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        for word in (x / STRIDE).saturating_sub(1)..=x / STRIDE {
            self.strips[word * self.height + y][0] ^= 1 << (x - word * STRIDE);
            (1..DEPTHS).for_each(|depth| self.merge(word, depth, (y + 1).saturating_sub(1 << depth)..y + 1));
        }
    }

    /// True only if no marked cell is within `margin` of the rectangle between two points. A large one gives false.
    #[inline(always)]
    pub fn is_clear(&self, a: Vec2, b: Vec2, margin: f32) -> bool {
        let corners = Vec4::from((a.min(b), a.max(b))) + Vec4::new(-1.0, -1.0, 1.0, 1.0) * (margin + 1e-3);
        let [left, top, right, bottom] =
            ((corners - 0.5) + ROUNDER).to_array().map(|sum| sum.to_bits().wrapping_sub(ROUNDER.to_bits()) as usize);
        let (across, down) = (right.wrapping_sub(left), bottom.wrapping_sub(top));
        if across >= STRIDE || down >= (1 << DEPTHS) - 1 || left >= self.width || top > bottom || bottom >= self.height
        {
            return false;
        }
        let (depth, first) = ((down + 1).ilog2() as usize % DEPTHS, left / STRIDE * self.height);
        let Some(strips) = self.strips.get(first + top..first + bottom + 1) else { return false };
        let marks = strips[0][depth] | strips[strips.len() - (1 << depth)][depth];
        marks >> (left % STRIDE) << (63 - across) == 0
    }

    /// Whether a line touches a marked cell, at a corner too. A long one, or one that leaves the grid, gives no answer.
    /// Which cell a line enters next cannot be foreseen, so this takes in a row at a time, with no branches.
    #[inline]
    pub fn is_crossed(&self, a: Vec2, b: Vec2) -> Option<bool> {
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let (first, last) = (Cell::at(top), Cell::at(bottom));
        let (left, right) = (usize::try_from(first.x.min(last.x)).ok()?, first.x.max(last.x) as usize);
        if right - left >= STRIDE || right >= self.width || first.y < 0 || last.y as usize >= self.height {
            return None;
        }
        let (start, origin) = (left / STRIDE * self.height, (left / STRIDE * STRIDE) as i32);
        let (last_row, rows) = self.strips.get(start + first.y as usize..=start + last.y as usize)?.split_last()?;
        let column = |x: f32| ((x - 0.5) + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
        let ends = [first.x - origin, last.x - origin];
        let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let run = |[a, b]: [i32; 2], [c, d]: [i32; 2]| {
            (u64::MAX << (a.min(c).max(low) & 63)) & (u64::MAX >> (!b.max(d).min(high) & 63))
        };
        let slope = (bottom.x - top.x) / (bottom.y - top.y).max(1e-9);
        let (mut x, mut entry, mut marks) =
            (top.x - origin as f32 + slope * ((first.y + 1) as f32 - top.y), [ends[0]; 2], 0);
        for row in rows {
            let exit = [column(x - HAIR), column(x + HAIR)];
            marks |= row[0] & run(entry, exit);
            (x, entry) = (x + slope, exit);
        }
        Some(marks | last_row[0] & run(entry, [ends[1]; 2]) != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    #[test]
    fn a_line_is_crossed_just_when_a_trace_along_it_meets_a_wall() {
        use crate::grid::{Grid, Terrain};
        let mut rng = Rng::new(2, 0);
        let grid = Grid::from_fn(100, 40, |_| if rng.chance(0.05) { Terrain::Wall } else { Terrain::Floor });
        let mut crossed = 0;
        for line in 0..20_000 {
            let from = Vec2::new(rng.unit(), rng.unit()) * grid.size();
            let ends = [from, from + rng.in_circle() * 20.0];
            // Those between the middles of cells go through corners exactly.
            let [from, to] = ends.map(|end| if line % 2 == 0 { Cell::at(end).centre() } else { end });
            let Some(is_crossed) = grid.walls.is_crossed(from, to) else { continue };
            let aside = (to - from).normalize_or_zero().perp() * 3.0 * HAIR;
            let meets = [Vec2::ZERO, aside, -aside].map(|aside| grid.wall_between(from + aside, to + aside).is_some());
            assert!(if is_crossed { meets.contains(&true) } else { !meets[0] }, "{from} to {to}");
            crossed += u32::from(is_crossed);
        }
        assert!((3000..12_000).contains(&crossed), "{crossed}");
    }

    #[test]
    fn a_rectangle_is_clear_just_when_each_of_its_cells_is() {
        let (mut rng, width, height) = (Rng::new(1, 0), 100, 40);
        let mut marks = vec![false; width * height];
        let mut boxes = Boxes::new(width, height, |_, _| false);
        for _ in 0..30 {
            let (x, y) = (rng.below(100) as usize, rng.below(40) as usize);
            marks[y * width + x] ^= true;
            boxes.flip(Cell::new(x as i32, y as i32));
        }
        assert_eq!(boxes, Boxes::new(width, height, |x, y| marks[y * width + x]));
        let is_open = |cell: Cell| {
            (0..100).contains(&cell.x) && (0..40).contains(&cell.y) && !marks[(cell.y * 100 + cell.x) as usize]
        };
        for _ in 0..20_000 {
            let first = Cell::new(rng.below(104) as i32 - 2, rng.below(44) as i32 - 2);
            let last = first + Cell::new(rng.below(32) as i32, rng.below(15) as i32);
            let expected = first.span_to(last, false, None).all(is_open);
            assert_eq!(boxes.is_clear(last.centre(), first.centre(), 0.0), expected, "{first:?} to {last:?}");
        }
    }
}
