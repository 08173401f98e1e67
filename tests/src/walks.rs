//! An independent A*, to hold our own search against.

use arena_content::Rng;
use arena_content::grid::{Cell, Grid, Search, Terrain, route_length};

const STEP_COSTS: [u64; 2] = [1_000_000, 1_414_214];

/// In cells, by the `pathfinding` crate.
pub fn by_a_star(grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
    let steps = |&cell: &Cell| {
        Cell::STEPS
            .into_iter()
            .enumerate()
            .filter(move |(_, step)| grid.can_step(cell, *step))
            .map(move |(direction, step)| (cell + step, STEP_COSTS[direction / 4]))
    };
    let estimate = |cell: &Cell| {
        let (across, down) = (u64::from(cell.x.abs_diff(to.x)), u64::from(cell.y.abs_diff(to.y)));
        across.min(down) * STEP_COSTS[1] + across.abs_diff(down) * STEP_COSTS[0]
    };
    let ends_are_floor = grid.is_floor(from) && grid.is_floor(to);
    ends_are_floor
        .then(|| pathfinding::prelude::astar(&from, steps, estimate, |cell| *cell == to))?
        .map(|(_, cost)| cost as f64 / STEP_COSTS[0] as f64)
}

/// Whether both searches agree on some walks with 600 pieces on random floor, and again as those are taken away.
pub fn agree_among_pieces(grid: &Grid, walks: &[(Cell, Cell)]) -> bool {
    let (mut changed, mut search, mut rng) = (grid.clone(), Search::new(grid), Rng::new(1, 0));
    let mut floor: Vec<Cell> = grid.cells().filter(|cell| grid.is_floor(*cell)).collect();
    let pieces: Vec<Cell> =
        (0..600.min(floor.len())).map(|_| floor.swap_remove(rng.below(floor.len() as u32) as usize)).collect();
    let agreed =
        [(Terrain::Low, 600), (Terrain::Floor, 300), (Terrain::Floor, 600)].into_iter().all(|(terrain, count)| {
            pieces.iter().take(count).for_each(|cell| changed.set(*cell, terrain));
            walks.iter().all(|&(from, to)| {
                match (search.route(&changed, from, to, 0).map(route_length), by_a_star(&changed, from, to)) {
                    (Some(ours), Some(theirs)) => (ours - theirs).abs() < 1e-3,
                    (ours, theirs) => ours == theirs,
                }
            })
        });
    agreed && changed == *grid
}
