//! No wall has just the same tiles as the floor beside it, as when a map blocks cells with a bare rectangle.

use crate::editing::layout::Tiling;
use crate::grid::{Cell, Terrain};
use crate::model::Plan;
use crate::model::finding::{Finding, Level};
use std::collections::HashSet;

/// Fewer are taken for the edge of something that is drawn.
const FEWEST_CELLS: usize = 4;

pub(super) fn check(plan: &Plan) -> Option<Finding> {
    let (map, grid) = (plan.map, plan.ground.grid());
    // A picture that is not made of tiles may show a wall anywhere.
    let is_all_tiles = map.background.is_none() && map.art.layers.iter().all(|layer| layer.decor.is_empty());
    if plan.hurried || !map.has_art() || !is_all_tiles || plan.own_ground().is_some() {
        return None;
    }
    let tiles =
        |cell: Cell| (0..map.art.layers.len()).map(move |layer| plan.project.tile(plan.arena.map, layer, cell).0);
    let alike = |cell: Cell, terrain: Terrain| {
        let beside = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Cell::new(cell.x + x, cell.y + y));
        let is_alike = move |other: &Cell| grid.terrain(*other) == terrain && tiles(*other).eq(tiles(cell));
        beside.into_iter().filter(|other| map.contains(*other)).filter(is_alike)
    };
    let (mut seen, mut unseen) = (HashSet::new(), Vec::new());
    for start in grid.cells().filter(|cell| grid.terrain(*cell) == Terrain::Wall) {
        // With no tile at all, the theme is drawn.
        if alike(start, Terrain::Floor).next().is_none() || tiles(start).all(|tile| tile == 0) || !seen.insert(start) {
            continue;
        }
        let (mut patch, mut done) = (vec![start], 0);
        while let Some(&cell) = patch.get(done) {
            patch.extend(alike(cell, Terrain::Wall).filter(|next| seen.insert(*next)));
            done += 1;
        }
        if patch.len() >= FEWEST_CELLS {
            unseen.append(&mut patch);
        }
    }
    let (first, count) = (*unseen.first()?, unseen.len());
    let words = format!(
        "{count} cells of wall, such as {}, {}, look just like the floor beside them, so players cannot see them",
        first.x, first.y
    );
    let drawing = Tiling::of(plan.project, plan.arena.map).ok()?.reveal(unseen);
    Some(Finding::new(Level::Amber, words).edit("Draw them", Some(drawing)))
}
