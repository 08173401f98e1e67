//! The mirror image that a map comes nearest to having, so that what breaks it can be found.

use super::Scene;
use arena_content::grid::{Cell, Grid, Symmetry, Terrain};
use arena_content::units::Point;

/// The share of the floor that may differ from its image: in a close likeness, and in any whose spawns match exactly.
const CLOSE: f32 = 0.12;
const LOOSE: f32 = 0.45;
/// One home's image is within this share of the distance between them from the other.
const HOMES_APART: f32 = 0.4;
/// A marker that has no twin counts as much as this many cells that differ.
const ODD_MARKER: f32 = 2.0;

pub(super) struct Likeness {
    symmetry: Symmetry,
    /// The part of the map that is mirrored: a grid of its size, and its top left corner.
    frame: Grid,
    corner: Cell,
    pub is_close: bool,
}

impl Likeness {
    pub fn find(scene: &Scene) -> Option<Likeness> {
        let grid = scene.grid();
        let floor: Vec<Cell> = grid.cells().filter(|cell| scene.walk(scene.ahead, *cell).is_some()).collect();
        let low = floor.iter().copied().reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y)))?;
        let high = floor.iter().copied().reduce(|a, b| Cell::new(a.x.max(b.x), a.y.max(b.y)))?;
        let whole = (Cell::new(0, 0), Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1));
        let rated = [whole, (low, high)].into_iter().flat_map(|(corner, far)| {
            let frame = Grid::from_fn((far.x - corner.x + 1) as u32, (far.y - corner.y + 1) as u32, |_| Terrain::Floor);
            let fitting: Vec<_> = Symmetry::SWAPS.into_iter().filter(|symmetry| symmetry.fits(&frame)).collect();
            let likeness = move |symmetry| Likeness { symmetry, frame: frame.clone(), corner, is_close: false };
            fitting.into_iter().map(likeness).filter_map(|likeness| likeness.rated(scene, &floor))
        });
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, likeness)| likeness)
    }

    /// With how much breaks it, unless that is too much.
    fn rated(self, scene: &Scene, floor: &[Cell]) -> Option<(f32, Likeness)> {
        let (home, other) = (scene.home(scene.ahead), scene.home(scene.behind));
        let apart = self.cell(Cell::at(home)).centre().distance(other) / home.distance(other);
        let odd_cells = floor.iter().filter(|cell| !scene.grid().is_floor(self.cell(**cell))).count() as f32;
        let is_odd = |placed: &&arena_content::Placed| {
            let image = self.point(placed.marker.at).vec2();
            scene.plan.live(placed.kind.name).all(|other| other.marker.at.vec2().distance(image) > 1.0)
        };
        let spawns_match = !scene.spawns(scene.ahead).iter().any(is_odd);
        let share = 2.0 * odd_cells / floor.len() as f32;
        let flaws = odd_cells + ODD_MARKER * scene.plan.grounded().filter(is_odd).count() as f32;
        (apart <= HOMES_APART && share <= if spawns_match { LOOSE } else { CLOSE })
            .then_some((flaws, Likeness { is_close: share <= CLOSE, ..self }))
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.symmetry.apply(&self.frame, cell - self.corner) + self.corner
    }

    pub fn point(&self, point: Point) -> Point {
        let corner = Point(self.corner.x.into(), self.corner.y.into());
        self.symmetry.carry(&self.frame, point - corner) + corner
    }
}
