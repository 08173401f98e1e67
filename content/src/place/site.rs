//! The part of a map that markers are placed on.

use crate::Plan;
use crate::checklist::main_region;
use crate::grid::{Cell, Field, Grid, Region, Symmetry};

/// On a larger map only the middle is used, so that players find each other. In metres of walking.
pub(super) const WIDEST: f64 = 80.0;
const FEWEST_CELLS: usize = 12;

pub(super) struct Site<'a> {
    plan: &'a Plan<'a>,
    pub grid: &'a Grid,
    pub region: Region,
    /// About the middle of the longest walk.
    pub centre: Cell,
    /// The cells worth placing on: in the region, not too far from the centre, and with room around them if possible.
    pub cells: Vec<Cell>,
    /// The swaps under which the map, and this region of it, look the same.
    pub symmetries: Vec<Symmetry>,
}

impl<'a> Site<'a> {
    pub fn of(plan: &'a Plan<'a>) -> Option<Site<'a>> {
        let region = main_region(plan).filter(|region| plan.ground.region_size(*region) >= FEWEST_CELLS)?;
        let (grid, cells): (&Grid, Vec<Cell>) = (plan.ground.grid(), plan.ground.cells_of(region).collect());
        let mut site = Site { plan, grid, region, centre: cells[0], cells, symmetries: Vec::new() };
        site.symmetries = Symmetry::SWAPS.into_iter().filter(|symmetry| site.has(*symmetry)).collect();

        let one_end = site.farthest_from([site.centre]);
        let ends = [one_end, site.farthest_from([one_end])].map(|end| Field::new(grid, [end]));
        let middle = grid.size() / 2.0;
        let from_ends = |cell| ends.iter().filter_map(|end| end.distance(cell)).fold(0.0, f32::max);
        site.centre = site.best(|cell| -from_ends(cell) - cell.centre().distance(middle) * 0.1);

        let (from_centre, radius) = (Field::new(grid, [site.centre]), (WIDEST / 2.0 / plan.map.cell_size.0) as f32);
        site.cells.retain(|cell| from_centre.distance(*cell).is_some_and(|far| far <= radius));
        let roomy: Vec<Cell> = site.cells.iter().copied().filter(|cell| site.is_roomy(*cell)).collect();
        if roomy.len() >= FEWEST_CELLS.max(site.cells.len() / 8) {
            site.cells = roomy;
        }
        Some(site)
    }

    pub fn has(&self, symmetry: Symmetry) -> bool {
        symmetry.holds(self.grid) && self.holds(symmetry.apply(self.grid, self.centre))
    }

    pub fn holds(&self, cell: Cell) -> bool {
        self.plan.ground.region(cell) == Some(self.region)
    }

    pub fn nearest(&self, cell: Cell) -> Cell {
        self.plan.ground.nearest_in(self.region, cell).unwrap_or(self.centre)
    }

    pub fn is_roomy(&self, cell: Cell) -> bool {
        cell.square(1).all(|near| self.grid.is_floor(near))
    }

    /// The cell with the most merit, and of equals the first in reading order.
    pub fn best(&self, merit: impl Fn(Cell) -> f32) -> Cell {
        let rated = self.cells.iter().rev().map(|cell| (merit(*cell), *cell));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.centre, |(_, cell)| cell)
    }

    pub fn farthest_from(&self, others: impl IntoIterator<Item = Cell>) -> Cell {
        let field = Field::new(self.grid, others);
        self.best(|cell| field.distance(cell).unwrap_or(0.0))
    }
}
