//! The ground that each side can cross with no harm and no unwanted trip.

use super::{SideId, World};
use crate::compile::{Detours, SideRoutes};
use arena_content::grid::{Cell, Grid, Terrain};
use std::sync::Arc;

/// It follows from the match's grid and its switches.
#[derive(Clone, Default)]
pub(super) struct SafeGround {
    detours: Option<Arc<Detours>>,
    /// By chart, the match's grid with the hazards as low ground. A chart with none needs no grid of its own.
    grids: Vec<Option<Grid>>,
}

impl World {
    /// For the start of a round.
    pub(super) fn draw_hazards(&mut self) {
        let detours = self.layout().detours.clone();
        let grid = |chart: &SideRoutes| {
            let mut grid = (!chart.hazards.is_empty()).then(|| self.grid().clone())?;
            chart.hazards.keys().for_each(|cell| grid.set(*cell, self.as_charted(chart, *cell)));
            Some(grid)
        };
        self.safe_ground =
            SafeGround { grids: detours.iter().flat_map(|all| &all.charts).map(grid).collect(), detours };
    }

    fn as_charted(&self, chart: &SideRoutes, cell: Cell) -> Terrain {
        let is_a_hazard = || chart.hazards.get(&cell).is_some_and(|markers| markers.iter().any(|one| self.is_on(*one)));
        if self.grid.is_floor(cell) && is_a_hazard() { Terrain::Low } else { self.grid.terrain(cell) }
    }

    pub(super) fn redraw_hazards_at(&mut self, cell: Cell) {
        let Some(detours) = self.safe_ground.detours.clone() else { return };
        for (place, chart) in detours.charts.iter().enumerate() {
            let terrain = self.as_charted(chart, cell);
            self.safe_ground.grids[place].iter_mut().for_each(|grid| grid.set(cell, terrain));
        }
    }

    pub(super) fn redraw_hazards_of(&mut self, marker: usize) {
        let Some(detours) = self.safe_ground.detours.clone() else { return };
        for cell in detours.hazard_cells.get(&marker).into_iter().flatten() {
            self.redraw_hazards_at(*cell);
            self.grid.outdate_routes();
        }
    }

    #[inline]
    pub(crate) fn detours(&self) -> Option<&Detours> {
        self.safe_ground.detours.as_deref()
    }

    /// The match's grid, with harmful ground and the pads that would take a side's bodies as obstacles.
    #[inline]
    pub fn safe_ground(&self, side: SideId) -> &Grid {
        let own = self.detours().and_then(|detours| self.safe_ground.grids[detours.chart_of(side)].as_ref());
        own.unwrap_or(&self.grid)
    }

    /// Whether a door, a breakable or a pad is on a cell, so that nothing else may be fixed there.
    pub fn has_a_fixture(&self, cell: Cell) -> bool {
        self.detours().is_some_and(|detours| detours.fixtures.contains(&cell))
    }
}
