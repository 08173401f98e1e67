//! Rough judgements of strength, for bots and for the mechanics that give them goals.

use crate::Action;
use crate::sim::{Body, World};
use serde::Serialize;

/// Those who start a fight want to end it with this share of their strength left.
const RESERVE: f32 = 0.35;

/// What some bodies deal in a tick, and how much they can take.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Strength {
    rate: f32,
    toughness: f32,
}

impl Strength {
    /// In a straight exchange the greater wins. Twice the bodies have four times as much.
    pub fn power(self) -> f32 {
        self.rate * self.toughness
    }
}

impl std::iter::Sum for Strength {
    fn sum<I: Iterator<Item = Strength>>(all: I) -> Strength {
        all.fold(Strength::default(), |sum, one| Strength {
            rate: sum.rate + one.rate,
            toughness: sum.toughness + one.toughness,
        })
    }
}

impl World {
    pub(crate) fn strength_of(&self, body: &Body) -> Strength {
        let toughness = (body.health + body.shield) / (1.0 - body.modifiers.resistance).max(0.1);
        Strength { rate: self.damage_rate(body), toughness }
    }

    /// What a body's weapon does in a tick, if every blow lands.
    pub(crate) fn damage_rate(&self, body: &Body) -> f32 {
        let weapon = &self.arena.library[body.stats.weapon];
        weapon.effects.damage * (1.0 + body.modifiers.attack).max(0.0) / weapon.cooldown.max(weapon.cast_time) as f32
    }

    /// Whether some bodies would beat others in a straight exchange, with something to spare.
    pub fn can_beat<'a>(&self, ours: impl Iterator<Item = &'a Body>, theirs: impl Iterator<Item = &'a Body>) -> bool {
        let ours: Strength = ours.map(|body| self.strength_of(body)).sum();
        let theirs: Strength = theirs.map(|body| self.strength_of(body)).sum();
        ours.rate > 0.0 && theirs.power() <= ours.power() * (1.0 - RESERVE)
    }

    /// How far from a body's edge an action can be used on it.
    #[inline]
    pub(crate) fn range_against(&self, action: &Action, target: &Body) -> f32 {
        action.range.min(target.hurt_within - target.stats.radius)
    }

    /// Whether a player's side knows of an enemy player within some cells of them.
    pub fn enemy_near(&self, me: &Body, reach: f32) -> bool {
        self.present().map(|(id, _)| self.body_of(id)).any(|other| {
            other.alive
                && other.side != me.side
                && other.at.distance(me.at) <= reach
                && self.side_sees_body(me.side, other)
        })
    }
}
