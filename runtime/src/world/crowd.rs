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
/// Bodies with a smaller gap than this could be pushed together within one tick's passes.
const BRUSHING: f32 = 0.08;
/// The least share of a push that goes sideways when two bodies walk into each other.
const SIDESTEP: f32 = 0.6;

/// Two bodies that touch or nearly do, by their places, with all that stays the same from pass to pass.
struct Contact {
    places: [u32; 2],
    touching: f32,
    /// The first one's share of the push.
    share: f32,
    /// The step aside that goes with the push, if they meet head on.
    aside: Vec2,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Crowd {
    close: Vec<[u32; 2]>,
    brushing: Vec<[u32; 2]>,
    contacts: Vec<Contact>,
    /// The places of those in a contact.
    jostled: super::Places,
    /// By place.
    nudges: Vec<Vec2>,
}

impl World {
    /// Every push in a pass is worked out before any is made, so the order of the bodies does not matter.
    pub(super) fn part_the_crowd(&mut self) {
        self.nearby.refresh(&self.bodies, &self.awake);
        if self.tick % 2 == 1 {
            self.crowd.close.clear();
            for place in self.awake.iter().filter(|place| self.nearby.holds(*place)) {
                self.nearby
                    .partners(place, CLOSE, &self.awake, |other| self.crowd.close.push([place as u32, other as u32]));
            }
        }
        if !self.find_contacts() {
            return;
        }
        self.crowd.nudges.resize(self.nearby.all.len(), Vec2::ZERO);
        for _ in 0..PASSES {
            if !self.gather_nudges() {
                break;
            }
            for place in self.crowd.jostled.iter() {
                let (known, nudge) = (&mut self.nearby.all[place], std::mem::take(&mut self.crowd.nudges[place]));
                let to = slide(&self.grid, known.at, nudge, known.clearance);
                // It takes a weapon to put someone in the void; jostling does not.
                if !known.fixed && (!self.arena.has_void || self.grid.terrain(Cell::at(to)) != Terrain::Void) {
                    known.at = to;
                }
            }
        }
        for place in self.crowd.jostled.iter() {
            let to = self.nearby.all[place].at;
            if std::mem::replace(&mut self.bodies[place].at, to) != to {
                self.nearby.shift(place, to);
                self.awake.insert(place);
            }
        }
    }

    /// Gives whether any two overlap. Which pairs do cannot be foreseen, so the loops over all of them have no branches.
    fn find_contacts(&mut self) -> bool {
        let (crowd, all, mut count, mut overlapping) = (&mut self.crowd, &self.nearby.all, 0, false);
        crowd.brushing.resize(crowd.close.len().max(crowd.brushing.len()), [0; 2]);
        for &pair in &crowd.close {
            let (a, b) = (&all[pair[0] as usize], &all[pair[1] as usize]);
            let (touching, squared) = (a.radius + b.radius, a.at.distance_squared(b.at));
            crowd.brushing[count] = pair;
            count += usize::from(squared < (touching + BRUSHING) * (touching + BRUSHING));
            overlapping |= squared < (touching - SLOP) * (touching - SLOP);
        }
        if !overlapping {
            return false;
        }
        crowd.contacts.clear();
        crowd.jostled.clear();
        for &places in &crowd.brushing[..count] {
            let [first, second] = places.map(|place| place as usize);
            let (a, b) = (&all[first], &all[second]);
            if a.fixed & b.fixed | !a.is_alive() | !b.is_alive() {
                continue;
            }
            let (apart, touching) = (b.at - a.at, a.radius + b.radius);
            let closing = self.bodies[first].intent.movement - self.bodies[second].intent.movement;
            let (along, lean, pace) = (closing.dot(apart), closing.perp_dot(apart), closing.length_squared());
            // Head on, they would only stop each other. Each steps toward the side that it is already on.
            let head_on = f32::from(u8::from(along * along.abs() > 0.64 * pace * apart.length_squared()));
            let aside = if lean == 0.0 && (head_on > 0.0 || apart == Vec2::ZERO) {
                closing.perp().normalize_or(self.rng.in_circle()) * self.rng.signed().signum() * SIDESTEP
            } else {
                closing.perp() * (head_on * SIDESTEP / pace.max(1e-12).sqrt()).copysign(lean)
            };
            let share = if a.fixed | b.fixed { f32::from(u8::from(b.fixed)) } else { b.radius / touching };
            crowd.contacts.push(Contact { places, touching, share, aside });
            crowd.jostled.insert(first);
            crowd.jostled.insert(second);
        }
        true
    }

    /// Gives whether there are any.
    fn gather_nudges(&mut self) -> bool {
        let (all, nudges, mut any) = (&self.nearby.all[..], &mut self.crowd.nudges[..], false);
        for &Contact { places, touching, share, aside } in &self.crowd.contacts {
            let [first, second] = places.map(|place| place as usize);
            let apart = all[second].at - all[first].at;
            let distance = apart.length();
            let deep = touching - distance > SLOP;
            let push = (apart / (distance + 1e-6) + aside) * ((touching - distance) * f32::from(u8::from(deep)));
            nudges[first] -= push * share;
            nudges[second] += push * (1.0 - share);
            any |= deep;
        }
        any
    }
}
