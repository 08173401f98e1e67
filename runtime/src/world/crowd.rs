//! Keeps bodies from overlapping.

use super::{World, slide};
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};

/// A pass can push a body into a third one, so there are several.
const PASSES: usize = 4;
/// An overlap smaller than this, in cells, is left.
const SLOP: f32 = 0.02;
/// Bodies with a smaller gap than this, in cells, could meet within two ticks. So pairs are sought in every other tick.
const CLOSE: f32 = 0.6;
/// The least share of a push that goes sideways when two bodies walk into each other.
const SIDESTEP: f32 = 0.6;

/// Working memory, by the bodies' places.
#[derive(Default)]
pub(super) struct Crowd {
    close: Vec<(u32, u32)>,
    nudges: Vec<Vec2>,
    nudged: Vec<u32>,
}

impl World {
    /// Every push in a pass is worked out before any is made, so the order of the bodies does not matter.
    pub(super) fn part_the_crowd(&mut self) {
        self.nearby.refresh(&self.bodies, &self.awake);
        if self.tick % 2 == 1 {
            self.crowd.close.clear();
            for place in self.awake.iter().filter(|place| self.nearby.holds(*place)) {
                self.nearby.partners(place, CLOSE, &self.awake, |other| {
                    self.crowd.close.push((place as u32, other.id.index() as u32))
                });
            }
        }
        self.crowd.nudges.resize(self.nearby.all.len(), Vec2::ZERO);
        for _ in 0..PASSES {
            self.gather_nudges();
            if self.crowd.nudged.is_empty() {
                return;
            }
            for place in self.crowd.nudged.drain(..).map(|place| place as usize) {
                let (body, nudge) = (&mut self.bodies[place], std::mem::take(&mut self.crowd.nudges[place]));
                let to = slide(&self.grid, body.at, nudge, body.build.clearance);
                // It takes a weapon to put someone in the void; jostling does not.
                if self.grid.terrain(Cell::at(to)) != Terrain::Void {
                    body.at = to;
                    self.nearby.shift(place, to);
                    self.awake.insert(place);
                }
            }
        }
    }

    fn gather_nudges(&mut self) {
        for &(first, second) in &self.crowd.close {
            let (a, b) = (&self.nearby.all[first as usize], &self.nearby.all[second as usize]);
            let (touching, squared) = (a.radius + b.radius, a.at.distance_squared(b.at));
            if squared >= (touching - SLOP) * (touching - SLOP) || a.fixed && b.fixed || !a.is_alive() || !b.is_alive()
            {
                continue;
            }
            let (distance, depth) = (squared.sqrt(), touching - squared.sqrt());
            let apart =
                if distance > 1e-6 { (b.at - a.at) / distance } else { self.rng.in_circle().normalize_or(Vec2::X) };
            let mut push = apart * depth;
            let closing = self.bodies[a.id.index()].intent.movement - self.bodies[b.id.index()].intent.movement;
            if let Some(heading) = closing.try_normalize().filter(|heading| heading.dot(apart) > 0.8) {
                // Head on, they would only stop each other. Each steps toward the side that it is already on.
                let lean = heading.perp_dot(apart);
                let side = if lean == 0.0 { self.rng.signed() } else { lean }.signum();
                push += heading.perp() * (side * depth * SIDESTEP);
            }
            let share = if a.fixed || b.fixed { f32::from(u8::from(b.fixed)) } else { b.radius / touching };
            for (place, nudge) in [(first, push * -share), (second, push * (1.0 - share))] {
                let sum = &mut self.crowd.nudges[place as usize];
                if *sum == Vec2::ZERO && nudge != Vec2::ZERO {
                    self.crowd.nudged.push(place);
                }
                *sum += nudge;
            }
        }
    }
}
