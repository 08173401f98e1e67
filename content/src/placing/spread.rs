//! Markers that belong to no team, spread over the ground that suits them.

use crate::grid::Cell;
use crate::model::placer::Placer;

/// Cells whose misfit is within this of the best's all suit.
const CLOSE_ENOUGH: f32 = 0.05;
/// Nothing is put where the teams' walks add up to more than this many times the least that suits.
const OUT_OF_THE_WAY: f32 = 1.5;

impl Placer<'_> {
    /// Adds markers that every team has about as far to walk to.
    pub fn add_neutral(&mut self, kind: &str, count: usize) {
        self.add_spread(kind, count, |walks| {
            1.0 - walks.iter().copied().fold(f32::MAX, f32::min) / walks.iter().copied().fold(1.0, f32::max)
        });
    }

    /// Places something with the rooms behind a single narrow door left out, unless most of the map is such rooms.
    pub(crate) fn outside_dead_ends(&mut self, place: impl FnOnce(&mut Self)) {
        let (rooms, doors, all) = (&self.plan.analysis().rooms, self.plan.dead_ends(), self.area.cells.clone());
        let is_open = |cell: &Cell| rooms.at(*cell).is_none_or(|room| doors[room].is_none());
        if all.iter().filter(|cell| is_open(cell)).count() * 2 > all.len() {
            self.area.cells.retain(is_open);
        }
        place(self);
        self.area.cells = all;
    }

    /// Adds markers far from each other, on the cells for which `misfit` is least. It is given each team's walk to a cell,
    /// or where there are no teams the walk from the middle of the map.
    pub fn add_spread(&mut self, kind: &str, count: usize, misfit: impl Fn(&[f32]) -> f32) {
        let homes: Vec<Cell> = self
            .teams()
            .into_iter()
            .map(|team| self.homes.of(team))
            .chain(self.teams().is_empty().then_some(self.area.centre))
            .collect();
        let (fields, taken): (Vec<_>, _) =
            (homes.iter().map(|home| self.plan.ground.distances_to(*home)).collect(), self.taken());
        let rate = |cell: &Cell| {
            let walks: Vec<f32> = fields.iter().map(|field| field.distance(*cell)).collect::<Option<_>>()?;
            Some((*cell, if homes.len() > 1 { misfit(&walks) } else { 0.0 }, walks.iter().sum::<f32>()))
        };
        let mut rated: Vec<(Cell, f32, f32)> =
            self.area.cells.iter().filter(|cell| count > 0 && !taken.contains(cell)).filter_map(rate).collect();
        let best = rated.iter().map(|rating| rating.1).fold(f32::MAX, f32::min);
        rated.retain(|rating| rating.1 <= best + CLOSE_ENOUGH);
        let shortest = rated.iter().map(|rating| rating.2).fold(f32::MAX, f32::min).max(12.0);
        rated.retain(|rating| rating.2 <= shortest * OUT_OF_THE_WAY);
        for placed in 0..count {
            let others = self.cells(kind, None);
            let apart = |cell: Cell| others.iter().map(|other| other.centre().distance(cell.centre())).reduce(f32::min);
            // The first of an odd number goes on the shortest way, and the first of an even number to one side of it.
            let merit = |(cell, misfit, walks): &&(Cell, f32, f32)| {
                apart(*cell).unwrap_or(if (count - placed) % 2 == 1 { -walks } else { *walks }) - misfit * 20.0
            };
            let Some(&(cell, ..)) = rated.iter().rev().max_by(|a, b| merit(a).total_cmp(&merit(b))) else { return };
            self.add(kind, cell, None);
        }
    }
}
