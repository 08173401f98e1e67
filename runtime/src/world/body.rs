//! A circle that moves and can be hurt.

use super::movement::Stretch;
use super::{PlayerId, SideId, World};
use crate::compile::Build;
use crate::{Intent, StateHasher, Ticks};
use arena_content::Vec2;
use serde::{Deserialize, Serialize};
use std::hash::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub u32);

impl BodyId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Body {
    pub alive: bool,
    pub side: SideId,
    pub player: PlayerId,
    /// In cells.
    pub at: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    pub health: f32,
    pub shield: f32,
    /// From 0 to 1.
    pub stamina: f32,
    /// It cannot be hurt before this tick.
    pub protected_until: Ticks,
    /// What a mechanic multiplies its speed by.
    pub pace: f32,
    /// Whether it carries something that everyone can see, and that makes it the first target.
    pub marked: bool,
    /// How far it went in the last tick.
    pub(crate) velocity: Vec2,
    pub(crate) build: Build,
    pub(crate) intent: Intent,
    /// The part of a knock-back that is still to come.
    pub(crate) shove: Vec2,
    /// This tick's push from the bodies that it overlaps.
    pub(crate) nudge: Vec2,
    /// Having run out of stamina, it must rest before it can sprint again.
    pub(crate) winded: bool,
    pub(crate) weapon_ready: Ticks,
    pub(crate) last_hurt: Ticks,
    /// Each player who has hurt it in this life, and when they last did.
    pub(crate) attackers: Vec<(PlayerId, Ticks)>,
    /// Kept for bodies that no person steers.
    pub(crate) stretch: Option<Stretch>,
}

impl Body {
    /// A body that has yet to be spawned.
    pub(super) fn new(build: Build, side: SideId, player: PlayerId, steered_by_person: bool) -> Body {
        Body {
            alive: false,
            side,
            player,
            at: Vec2::ZERO,
            facing: Vec2::X,
            health: 0.0,
            shield: 0.0,
            stamina: 0.0,
            protected_until: 0,
            pace: 1.0,
            marked: false,
            velocity: Vec2::ZERO,
            build,
            intent: Intent::default(),
            shove: Vec2::ZERO,
            nudge: Vec2::ZERO,
            winded: false,
            weapon_ready: 0,
            last_hurt: 0,
            attackers: Vec::with_capacity(8),
            stretch: (!steered_by_person).then(Stretch::default),
        }
    }

    pub(super) fn restore(&mut self, at: Vec2) {
        (self.alive, self.at, self.velocity, self.shove) = (true, at, Vec2::ZERO, Vec2::ZERO);
        (self.health, self.shield, self.stamina, self.winded) = (self.build.health, self.build.shield, 1.0, false);
        self.attackers.clear();
    }

    /// In cells.
    pub fn radius(&self) -> f32 {
        self.build.radius
    }

    /// Health and shield together, from 0 to 1.
    pub fn vigour(&self) -> f32 {
        (self.health + self.shield) / (self.build.health + self.build.shield)
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        (self.alive, self.protected_until, self.weapon_ready, self.last_hurt).hash(hasher);
        [self.at, self.facing, self.shove].into_iter().for_each(|point| hasher.point(point));
        hasher.floats([self.health, self.shield, self.stamina]);
    }
}

impl World {
    #[inline]
    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id.index()]
    }

    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> &mut Body {
        &mut self.bodies[id.index()]
    }

    /// A player's body.
    #[inline]
    pub fn body_of(&self, player: PlayerId) -> &Body {
        self.body(self.player(player).body)
    }

    pub fn living(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        (0..).map(BodyId).zip(&self.bodies).filter(|(_, body)| body.alive)
    }
}
