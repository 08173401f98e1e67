//! Markers that are spread over much of a map, or that stand around a crew.

use crate::base::Rng;
use crate::grid::{Cell, Field, Ground, Region};
use crate::model::mechanic::WARM_UP_AREA;
use crate::model::placer::Placer;

/// Cells are weighed from a sample of at most this many.
const SAMPLE: usize = 3000;
/// A separate piece of floor with this many cells will do for the warm-up.
const ISLET: usize = 150;

/// Up to `count` of some cells, each as far as can be from those before it and from `taken`.
pub fn far_apart(cells: &[Cell], taken: &[Cell], count: usize) -> Vec<Cell> {
    // A sample at a fixed stride would fall into columns.
    let mut rng = Rng::new(0, 0);
    let sample: Vec<Cell> = if cells.len() <= SAMPLE {
        cells.to_vec()
    } else {
        (0..SAMPLE).filter_map(|_| rng.pick(cells).copied()).collect()
    };
    let gap = |a: Cell, b: Cell| i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2);
    let mut rated: Vec<(i64, Cell)> = sample
        .into_iter()
        .map(|cell| (taken.iter().map(|other| gap(cell, *other)).min().unwrap_or(i64::MAX), cell))
        .collect();
    let next = || {
        let (_, best) = *rated.iter().max().filter(|(room, _)| *room > 0)?;
        rated.iter_mut().for_each(|(room, cell)| *room = gap(*cell, best).min(*room));
        Some(best)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// The cells of a region that have floor all round them, or all of its cells if few do.
pub fn roomy_cells(ground: &Ground, region: Region) -> Vec<Cell> {
    let roomy: Vec<Cell> =
        ground.cells_of(region).filter(|cell| cell.square(1).all(|near| ground.grid().is_floor(near))).collect();
    if roomy.len() * 8 >= ground.region_size(region) { roomy } else { ground.cells_of(region).collect() }
}

impl Placer<'_> {
    /// The ground that the match is played on: all that is joined up where players are spread over it, or else the middle.
    fn field_of_play(&self) -> Vec<Cell> {
        if self.plan.scatters() { roomy_cells(self.plan.ground, self.area.region) } else { self.area.cells.clone() }
    }

    /// In square metres.
    pub fn area_of_play(&self) -> f64 {
        self.field_of_play().len() as f64 * self.plan.map.cell_size.0.powi(2)
    }

    /// Cells all over the field of play, away from the markers that are there.
    pub fn all_over(&self, count: usize) -> Vec<Cell> {
        far_apart(&self.field_of_play(), &self.taken(), count)
    }

    /// Cells far from each other, about this many metres' walk from the middle of the spawns, or as near that as there is room for.
    pub fn around_the_spawns(&self, metres: f64, count: usize) -> Vec<Cell> {
        let spawns = self.plan.live(crate::model::mechanic::SPAWN).map(|placed| placed.cell()).chain(
            self.added
                .iter()
                .filter(|marker| marker.kind.name == crate::model::mechanic::SPAWN)
                .map(|marker| marker.at.cell()),
        );
        let (field, taken) =
            (Field::new(self.area.grid, spawns.chain(self.plan.scatters().then_some(self.area.centre))), self.taken());
        let walks: Vec<(Cell, f32)> = roomy_cells(self.plan.ground, self.area.region)
            .into_iter()
            .filter(|cell| !taken.contains(cell))
            .filter_map(|cell| Some((cell, field.distance(cell)?)))
            .collect();
        // There may be only a corridor at that distance.
        let asked = (metres / self.plan.map.cell_size.0) as f32;
        let wanted =
            walks.iter().map(|(_, walk)| *walk).min_by_key(|walk| (walk - asked).abs().to_bits()).unwrap_or(asked);
        let band: Vec<Cell> = walks
            .into_iter()
            .filter(|(_, walk)| (wanted * 0.7..=wanted * 1.1 + 1.0).contains(walk))
            .map(|(cell, _)| cell)
            .collect();
        far_apart(&band, &[], count)
    }

    /// On a separate piece of floor if there is one, or else in the middle of the map.
    pub(super) fn set_aside_a_warm_up_area(&mut self) {
        let ground = self.plan.ground;
        if self.plan.live(WARM_UP_AREA).next().is_some() {
            return;
        }
        let outside = ground.level();
        let islets = ground
            .grid()
            .cells()
            .filter_map(|cell| ground.region(cell))
            .filter(|region| *region != self.area.region && ground.region_size(*region) >= ISLET)
            // Where the map has a play area of its own, the largest floor is what lies outside it.
            .filter(|region| ![ground.margin(), self.plan.map.play_area.and(outside)].contains(&Some(*region)));
        let on_an_islet = islets.max_by_key(|region| ground.region_size(*region)).and_then(|region| {
            let cells = roomy_cells(ground, region);
            cells.get(cells.len() / 2).copied()
        });
        self.add(WARM_UP_AREA, on_an_islet.unwrap_or(self.area.centre), None);
        if on_an_islet.is_some() {
            self.keep_one_sided(WARM_UP_AREA);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_far_off_the_map_is_kept_away_from_like_any_other() {
        let cells = [Cell::new(0, 0), Cell::new(5, 0)];
        assert_eq!(far_apart(&cells, &[Cell::new(1_000_000, 0)], 2), cells);
    }
}
