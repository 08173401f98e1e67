//! Where a player's own fighter will be once the server has heard their latest inputs.

use super::{Figure, View};
use crate::sim::{Body, Intent, World, slide};
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid, Terrain};
use arena_content::records::Control;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// A server that has not answered for this many inputs is not guessed at any further.
const MOST_AHEAD: usize = 20;
/// The share of a wrong guess that is still shown a tick later.
const EASING: f32 = 0.7;
/// A correction of more cells than this is a jump, and is shown as one.
const JUMP: f32 = 3.0;

/// How a player's fighter moves just now, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gait {
    /// How far a tick's walk takes it. Zero while it cannot move.
    pub walk: f32,
    /// The same with Sprint held.
    pub sprint: f32,
    /// How near its middle may come to a wall.
    pub clearance: f32,
}

impl Gait {
    pub(crate) fn of(world: &World, body: &Body) -> Gait {
        let walk = if world.frozen() || body.control != Control::Nothing || body.conditions.is_taunted {
            0.0
        } else {
            body.speed(world.tick())
        };
        let sprint = if body.winded { walk } else { walk * body.stats.sprint_factor };
        Gait { walk, sprint, clearance: body.stats.clearance }
    }
}

/// A client's guess at its own place. It walks the inputs that are still on their way, from where the server last
/// put the fighter, with the code that the server uses.
pub struct Prediction {
    map: Arc<Grid>,
    /// The map with the match's barriers and building pieces, and which cells those are.
    grid: Grid,
    blocked: Vec<Cell>,
    gait: Gait,
    unheard: VecDeque<(u32, Intent)>,
    /// Before and after the latest input.
    step: Option<[Vec2; 2]>,
    /// What is added to both, so that a correction is spread over a few ticks.
    error: Vec2,
}

impl Prediction {
    pub fn new(map: Arc<Grid>) -> Prediction {
        let (blocked, gait, unheard, step, error) = Default::default();
        Prediction { grid: Grid::clone(&map), map, blocked, gait, unheard, step, error }
    }

    fn walked(&self, from: Vec2, intent: &Intent) -> Vec2 {
        let pace = if intent.buttons.sprint { self.gait.sprint } else { self.gait.walk };
        // The gait comes over the network, and `slide` panics at a clearance of more than half a cell.
        let clearance = self.gait.clearance.clamp(0.0, 0.5);
        slide(&self.grid, from, intent.sanitised().movement * pace.clamp(0.0, JUMP), clearance)
    }

    /// Call it for each input that is sent, which is one a tick.
    pub fn sent(&mut self, number: u32, intent: Intent) {
        let ahead = self.unheard.len() < MOST_AHEAD;
        self.unheard.extend(ahead.then_some((number, intent)));
        let step = self
            .step
            .map(|[_, at]| [at + self.error * (1.0 - EASING), if ahead { self.walked(at, &intent) } else { at }]);
        (self.step, self.error) = (step, self.error * EASING);
    }

    /// Call it for each frame, with the number of the last input that the server has used.
    pub fn heard(&mut self, view: &View, ack: u32, gait: Option<Gait>) {
        self.gait = gait.unwrap_or(self.gait);
        self.unheard.retain(|(number, _)| *number > ack);
        self.follow_the_ground(view);
        let guess = view
            .own_body()
            .filter(|body| self.grid.contains(Cell::at(body.at)))
            .map(|body| self.unheard.iter().fold(body.at, |at, (_, intent)| self.walked(at, intent)));
        (self.step, self.error) = match (self.step, guess) {
            (Some([from, to]), Some(guess)) if (to + self.error).distance(guess) < JUMP => {
                (Some([from + guess - to, guess]), self.error + to - guess)
            }
            _ => (guess.map(|guess| [guess; 2]), Vec2::ZERO),
        };
    }

    fn follow_the_ground(&mut self, view: &View) {
        let solid = view.shapes.iter().filter(|shape| matches!(shape.figure, Figure::Block | Figure::Piece { .. }));
        let blocked: Vec<Cell> =
            solid.map(|shape| Cell::at(shape.at)).filter(|cell| self.map.contains(*cell)).collect();
        if blocked != self.blocked {
            self.blocked.iter().for_each(|cell| self.grid.set(*cell, self.map.terrain(*cell)));
            blocked.iter().for_each(|cell| self.grid.set(*cell, Terrain::Low));
            self.blocked = blocked;
        }
    }

    /// Where to draw the fighter, `blend` of a tick after the latest input. `None` while it is off the map.
    pub fn place(&self, blend: f32) -> Option<Vec2> {
        self.step.map(|[from, to]| from.lerp(to, blend) + self.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gait_too_wide_for_a_corridor_keeps_to_its_middle() {
        let corridor = Grid::from_fn(5, 3, |cell| if cell.y == 1 { Terrain::Floor } else { Terrain::Wall });
        let mut prediction = Prediction::new(Arc::new(corridor));
        prediction.heard(&View::default(), 0, Some(Gait { walk: 0.25, sprint: 0.25, clearance: 9.0 }));
        let (middle, intent) = (Vec2::new(2.5, 1.5), Intent { movement: Vec2::Y, ..Intent::default() });
        assert_eq!(prediction.walked(middle, &intent), middle);
    }
}
