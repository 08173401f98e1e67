//! Keeps bodies from overlapping.

use super::{World, slide};
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};

/// A pass can push a body into a third one, so there are several.
const PASSES: usize = 4;
/// An overlap smaller than this, in cells, is left.
const SLOP: f32 = 0.01;
/// The least share of a push that goes sideways when two bodies walk into each other.
const SIDESTEP: f32 = 0.6;

impl World {
    /// Every push in a pass is worked out before any is made, so the order of the bodies does not matter.
    pub(super) fn part_the_crowd(&mut self) {
        self.nearby.rebuild(&self.bodies);
        for _ in 0..PASSES {
            if !self.gather_nudges() {
                return;
            }
            for body in self.bodies.iter_mut().filter(|body| body.nudge != Vec2::ZERO) {
                let to = slide(&self.grid, body.at, std::mem::take(&mut body.nudge), body.build.clearance);
                // It takes a weapon to put someone in the void; jostling does not.
                if self.grid.terrain(Cell::at(to)) != Terrain::Void {
                    body.at = to;
                }
            }
            self.nearby.rebuild(&self.bodies);
        }
    }

    fn gather_nudges(&mut self) -> bool {
        let mut any = false;
        self.nearby.overlapping_pairs(SLOP, |a, b| {
            let apart = (b.at - a.at).try_normalize().unwrap_or_else(|| self.rng.in_circle().normalize_or(Vec2::X));
            let depth = a.radius + b.radius - a.at.distance(b.at);
            let mut push = apart * depth;
            let closing = self.bodies[a.id.index()].intent.movement - self.bodies[b.id.index()].intent.movement;
            if let Some(heading) = closing.try_normalize().filter(|heading| heading.dot(apart) > 0.8) {
                // Head on, they would only stop each other. Each steps toward the side that it is already on.
                let lean = heading.perp_dot(apart);
                let side = if lean == 0.0 { self.rng.signed() } else { lean }.signum();
                push += heading.perp() * (side * depth * SIDESTEP);
            }
            let share = b.radius / (a.radius + b.radius);
            self.bodies[a.id.index()].nudge -= push * share;
            self.bodies[b.id.index()].nudge += push * (1.0 - share);
            any = true;
        });
        any
    }
}
