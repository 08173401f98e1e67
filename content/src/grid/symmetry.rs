//! The ways in which a map can look the same from two teams' sides.

use super::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    HalfTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    OtherDiagonal,
    QuarterTurn,
}

impl Symmetry {
    /// Those that swap two sides.
    pub const SWAPS: [Symmetry; 5] =
        [Symmetry::HalfTurn, Symmetry::LeftRight, Symmetry::TopBottom, Symmetry::Diagonal, Symmetry::OtherDiagonal];

    pub fn apply(self, grid: &Grid, Cell { x, y }: Cell) -> Cell {
        let (far_x, far_y) = (grid.width - 1 - x, grid.height - 1 - y);
        match self {
            Symmetry::HalfTurn => Cell::new(far_x, far_y),
            Symmetry::LeftRight => Cell::new(far_x, y),
            Symmetry::TopBottom => Cell::new(x, far_y),
            Symmetry::Diagonal => Cell::new(y, x),
            Symmetry::OtherDiagonal => Cell::new(far_y, far_x),
            Symmetry::QuarterTurn => Cell::new(far_y, x),
        }
    }

    pub fn holds(self, grid: &Grid) -> bool {
        let needs_square = matches!(self, Symmetry::Diagonal | Symmetry::OtherDiagonal | Symmetry::QuarterTurn);
        (!needs_square || grid.width == grid.height)
            && grid.cells().all(|cell| grid.terrain(cell) == grid.terrain(self.apply(grid, cell)))
    }
}
