//! A map's ground: what each cell is, and the questions of walking and seeing that follow from it.
//!
//! Distances here are in cells. A walk goes to any of eight neighbours, and diagonally only between two floor cells.

#[doc(hidden)]
pub mod analysis;
mod bits;
mod boxes;
mod field;
mod ground;
pub(crate) mod point;
mod rays;
mod regions;
mod search;
pub(crate) mod stencil;
mod strokes;
mod symmetry;
mod walk;
mod ways;

pub use field::Field;
pub use ground::{Ground, Region};
pub(crate) use regions::Regions;
pub use search::{Search, route_length};
pub use symmetry::Symmetry;
pub use walk::Walk;
#[doc(hidden)]
pub use ways::{Gate, Hop, Obstacles, Pad, Reach, Ways};

use bits::Lines;
use boxes::Boxes;
use glam::Vec2;
use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Terrain {
    #[default]
    Floor,
    /// Stops walking, sight and shots.
    Wall,
    /// Water or cover: stops walking only.
    Low,
    /// Kills whoever enters it.
    Void,
}

impl Terrain {
    pub const ALL: [Terrain; 4] = [Terrain::Floor, Terrain::Wall, Terrain::Low, Terrain::Void];

    /// Its character in a map written as text.
    pub fn symbol(self) -> char {
        ['.', '#', '~', '_'][self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Terrain> {
        Terrain::ALL.into_iter().find(|terrain| terrain.symbol() == symbol)
    }

    pub(crate) fn from_code(code: u32) -> Terrain {
        Terrain::ALL.get(code as usize).copied().unwrap_or(Terrain::Wall)
    }

    /// Whether a body is stopped by it.
    pub fn is_solid(self) -> bool {
        matches!(self, Terrain::Wall | Terrain::Low)
    }
}

/// Adding this leaves the nearest whole number in the low bits, for any value under four million. `floor` is a library
/// call on baseline x86-64 and a cast must saturate, which is too slow for what each body does many times a tick.
const ROUNDER: f32 = 12_582_912.0;

/// A column and row, from the top left. Also a step from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    /// The four straight steps, then the four diagonal ones.
    pub const STEPS: [Cell; 8] = [
        Cell::new(1, 0),
        Cell::new(-1, 0),
        Cell::new(0, 1),
        Cell::new(0, -1),
        Cell::new(1, 1),
        Cell::new(-1, 1),
        Cell::new(1, -1),
        Cell::new(-1, -1),
    ];

    pub const fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    #[inline]
    pub fn at(point: Vec2) -> Cell {
        let floor = |value: f32| {
            let sum = value + ROUNDER;
            (sum.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32).wrapping_sub(i32::from(sum - ROUNDER > value))
        };
        Cell::new(floor(point.x), floor(point.y))
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.5, self.y as f32 + 0.5)
    }

    /// This cell and those up to `reach` columns and rows away.
    pub fn square(self, reach: i32) -> impl Iterator<Item = Cell> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Cell::new(x, y)))
    }
}

impl Add for Cell {
    type Output = Cell;

    #[inline]
    fn add(self, step: Cell) -> Cell {
        Cell::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Cell {
    type Output = Cell;

    #[inline]
    fn sub(self, other: Cell) -> Cell {
        Cell::new(self.x - other.x, self.y - other.y)
    }
}

/// The terrain of every cell, kept in the forms that movement, sight and search each read fastest.
/// Everything beyond the edge is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: i32,
    height: i32,
    cells: Vec<Terrain>,
    /// For each cell, bit `i` says whether the neighbour at `Cell::STEPS[i]` is solid.
    solid_around: Vec<u8>,
    /// For each cell, the same for the neighbours that are not floor.
    blocked_around: Vec<u8>,
    /// The cells that are not floor, as seen along each of the four straight steps.
    lines: [Lines; 4],
    /// Most lines lie in a rectangle of open ground, which is much quicker to learn than walking along them.
    walls: Boxes,
    /// The same for all that is not floor.
    obstacles: Boxes,
}

impl Grid {
    pub fn from_fn(width: u32, height: u32, mut terrain: impl FnMut(Cell) -> Terrain) -> Grid {
        let (width, height) = (width as i32, height as i32);
        let lines = [(height, width), (height, width), (width, height), (width, height)];
        let mut grid = Grid {
            width,
            height,
            cells: vec![Terrain::Wall; (width * height) as usize],
            solid_around: vec![u8::MAX; (width * height) as usize],
            blocked_around: vec![u8::MAX; (width * height) as usize],
            lines: lines.map(|(count, length)| Lines::blocked(count, length)),
            walls: Boxes::default(),
            obstacles: Boxes::default(),
        };
        grid.cells().for_each(|cell| _ = grid.replace(cell, terrain(cell)));
        let (width, height) = (width as usize, height as usize);
        grid.walls = Boxes::new(width, height, |x, y| grid.cells[y * width + x] == Terrain::Wall);
        grid.obstacles = Boxes::new(width, height, |x, y| grid.cells[y * width + x] != Terrain::Floor);
        grid
    }

    /// Reads rows of [`Terrain::symbol`]s.
    pub fn from_rows<S: AsRef<str>>(rows: &[S]) -> Result<Grid, String> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let mut cells = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            for symbol in row.as_ref().chars() {
                let unknown =
                    || format!("row {y} has '{symbol}'; use . for floor, # for wall, ~ for low and _ for void");
                cells.push(Terrain::from_symbol(symbol).ok_or_else(unknown)?);
            }
            if cells.len() != width * (y + 1) {
                return Err(format!("row {y} is not {width} cells long like the first"));
            }
        }
        Ok(Grid::from_fn(width as u32, rows.len() as u32, |cell| cells[cell.y as usize * width + cell.x as usize]))
    }

    pub fn rows(&self) -> Vec<String> {
        self.cells.chunks(self.width.max(1) as usize).map(|row| row.iter().map(|t| t.symbol()).collect()).collect()
    }

    /// Row by row.
    pub fn terrains(&self) -> &[Terrain] {
        &self.cells
    }

    pub fn width(&self) -> u32 {
        self.width as u32
    }

    pub fn height(&self) -> u32 {
        self.height as u32
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| (cell.y * self.width + cell.x) as usize)
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        // A row above or below the grid gives a place beyond the last cell.
        let [x, y, width] = [cell.x, cell.y, self.width].map(|number| u64::from(number as u32));
        match usize::try_from(y * width + x).ok().and_then(|index| self.cells.get(index)) {
            Some(terrain) if x < width => *terrain,
            _ => Terrain::Wall,
        }
    }

    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Floor
    }

    /// Bit `i` says whether the neighbour at `Cell::STEPS[i]` is solid.
    #[inline]
    pub fn solid_around(&self, cell: Cell) -> u8 {
        self.index(cell).map_or(u8::MAX, |index| self.solid_around[index])
    }

    /// The place of the cell that a point is in. On the line between two, it gives either.
    #[inline(always)]
    fn rough_index(&self, point: Vec2) -> Option<usize> {
        let [x, y] = ((point - 0.5) + ROUNDER).to_array().map(|sum| sum.to_bits().wrapping_sub(ROUNDER.to_bits()));
        (x < self.width as u32 && y < self.height as u32).then(|| (y * self.width as u32 + x) as usize)
    }

    /// A quick look that gives true only if nothing solid is in the cells around a point's own.
    #[inline(always)]
    pub fn is_in_the_open(&self, point: Vec2) -> bool {
        self.rough_index(point).is_some_and(|index| self.solid_around[index] == 0)
    }

    /// A quick look that gives false only if there is no void within a cell of a point.
    #[inline(always)]
    pub fn may_be_by_the_void(&self, point: Vec2) -> bool {
        self.rough_index(point).is_none_or(|index| {
            self.blocked_around[index] != self.solid_around[index] || self.cells[index] == Terrain::Void
        })
    }

    /// Bit `i` says whether the neighbour at `Cell::STEPS[i]` is not floor.
    #[inline]
    fn blocked_around(&self, cell: Cell) -> u8 {
        self.index(cell).map_or(u8::MAX, |index| self.blocked_around[index])
    }

    /// How many cells cannot be walked on.
    pub fn blocked(&self) -> usize {
        self.cells.iter().filter(|terrain| **terrain != Terrain::Floor).count()
    }

    /// Whether a walk may take `step` from `from`.
    #[inline]
    pub fn can_step(&self, from: Cell, step: Cell) -> bool {
        self.is_floor(from + step)
            && (step.x == 0
                || step.y == 0
                || self.is_floor(from + Cell::new(step.x, 0)) && self.is_floor(from + Cell::new(0, step.y)))
    }

    pub fn set(&mut self, cell: Cell, terrain: Terrain) {
        let Some(former) = self.replace(cell, terrain) else { return };
        if (former == Terrain::Wall) != (terrain == Terrain::Wall) {
            self.walls.flip(cell);
        }
        if (former == Terrain::Floor) != (terrain == Terrain::Floor) {
            self.obstacles.flip(cell);
        }
    }

    /// Changes all but the boxes, and gives what was there if that was something else.
    fn replace(&mut self, cell: Cell, terrain: Terrain) -> Option<Terrain> {
        let index = self.index(cell).filter(|index| self.cells[*index] != terrain)?;
        let former = std::mem::replace(&mut self.cells[index], terrain);
        for (bit, step) in Cell::STEPS.into_iter().enumerate() {
            if let Some(neighbour) = self.index(cell - step) {
                let write = |around: &mut u8, flag: bool| *around = *around & !(1 << bit) | u8::from(flag) << bit;
                write(&mut self.solid_around[neighbour], terrain.is_solid());
                write(&mut self.blocked_around[neighbour], terrain != Terrain::Floor);
            }
        }
        for direction in 0..4 {
            let (line, along) = self.along(direction, cell);
            self.lines[direction].set(line, along, terrain != Terrain::Floor);
        }
        Some(former)
    }

    /// A cell's line, and how far along it lies, for a walk in the direction `Cell::STEPS[direction]`.
    #[inline]
    fn along(&self, direction: usize, cell: Cell) -> (i32, i32) {
        match direction {
            0 => (cell.y, cell.x),
            1 => (cell.y, self.width - 1 - cell.x),
            2 => (cell.x, cell.y),
            _ => (cell.x, self.height - 1 - cell.y),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_in_the_cell_that_flooring_gives() {
        for value in [0.0, -0.0, 0.5, 1.5, 2.5, 3.0, 2.999_999_8, -1e-9, -0.5, -1.0, -1.5, 2047.99, 1e6, -1e6f32] {
            assert_eq!(Cell::at(Vec2::new(value, 0.0)).x, value.floor() as i32, "{value}");
        }
    }
}
