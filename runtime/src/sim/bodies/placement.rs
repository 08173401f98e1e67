//! Finding room for a body on the floor.

use crate::sim::World;
use arena_content::Vec2;
use arena_content::grid::Cell;

/// Tries at a free spot, each a little farther out.
const TRIES: u32 = 48;

impl World {
    /// Never exactly the centre itself: bodies on mirrored spots would tie in every distance.
    pub(in crate::sim) fn free_spot_near(&mut self, centre: Vec2, radius: f32) -> Vec2 {
        let centre = self.floor_near(centre);
        for attempt in 0..TRIES {
            let spot = centre + self.luck.in_circle() * (0.2 + attempt as f32 * radius * 0.4);
            let mut apart = self
                .present()
                .map(|(id, _)| self.body_of(id))
                .all(|body| !body.alive || body.at.distance(spot) >= radius + body.stats.radius);
            self.bodies.spatial_index().within(spot, radius, |other| apart &= other.player);
            if apart && self.grid().clear_walk(centre, spot, 0.0) {
                return spot;
            }
        }
        Cell::at(centre).centre() + self.luck.in_circle() * 0.2
    }

    /// Moves everyone out of a cell that has closed.
    pub(in crate::sim) fn clear_out(&mut self, cell: Cell) {
        // A summoned sentry cannot step aside, so it is crushed.
        self.remove_monsters(|body| body.is_fixed() && body.summons.is_some() && Cell::at(body.at) == cell);
        for index in 0..self.bodies.len() {
            let body = &self.bodies[index];
            if body.alive && !body.is_fixed() && !body.is_airborne() && Cell::at(body.at) == cell {
                let (id, at) = (body.id, self.free_spot_near(body.at, body.radius()));
                self.body_mut(id).at = at;
            }
        }
    }

    /// The place itself, unless the match has since closed its cell, as a building piece does.
    fn floor_near(&mut self, place: Vec2) -> Vec2 {
        let (cell, widest) = (Cell::at(place), self.grid.width().max(self.grid.height()));
        if self.grid.is_floor(cell) {
            return place;
        }
        for reach in (0..=widest.ilog2() + 1).map(|power| 1 << power) {
            let floor: Vec<Cell> = cell
                .square(reach)
                .filter(|near| self.grid.is_floor(*near) && self.arena.ground.connected(cell, *near))
                .collect();
            if let Some(near) = self.luck.pick(&floor) {
                return near.centre();
            }
        }
        place
    }
}
