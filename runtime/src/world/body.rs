//! A circle that moves and can be hurt: a player's fighter, or a monster.

use super::acting::{Cast, Trigger};
use super::movement::Stretch;
use super::statuses::Affliction;
use super::{Duty, PlayerId, SideId, World};
use crate::compile::{Build, Changes};
use crate::{ActionId, Intent, MonsterId, StateHasher, Ticks};
use arena_content::Vec2;
use arena_content::records::Control;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::hash::Hash;

/// A fallen monster's place is given to the next, under a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct BodyId(pub u32);

impl BodyId {
    const PLACE_BITS: u32 = 17;

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0 & ((1 << BodyId::PLACE_BITS) - 1)) as usize
    }

    pub(super) fn successor(self) -> BodyId {
        BodyId(self.0.wrapping_add(1 << BodyId::PLACE_BITS))
    }
}

#[derive(Clone, Debug)]
// Fields that a tick reads together stay together, which spares the processor's cache.
#[repr(C, align(64))]
pub struct Body {
    pub id: BodyId,
    pub alive: bool,
    /// Whether it carries something that everyone can see, and that makes it the first target.
    pub marked: bool,
    pub side: SideId,
    /// In cells.
    pub at: Vec2,
    /// How far it went in the last tick.
    pub(crate) velocity: Vec2,
    /// How far it tries to go in each tick while it is coasting.
    pub(super) coasts_by: Vec2,
    /// Kept for bodies that no person steers.
    pub(crate) stretch: Option<Stretch>,
    /// It cannot be hurt before this tick.
    pub protected_until: Ticks,
    /// When it last took damage.
    pub last_hurt: Ticks,
    pub health: f32,
    pub(crate) intent: Intent,
    /// The player whose fighter it is.
    pub player: Option<PlayerId>,
    pub(crate) control: Control,
    /// The part of a knock-back or a dash that is still to come.
    pub(crate) shove: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// What a mechanic multiplies its speed by.
    pub pace: f32,
    /// Its build's, with its status effects'.
    pub(crate) changes: Changes,
    /// Whom a monster is fighting.
    pub target: Option<BodyId>,
    /// What a monster does when it has nobody to fight.
    pub duty: Duty,
    /// Whoever last did it.
    pub(crate) last_attacker: Option<BodyId>,
    pub(crate) weapon_ready: Ticks,
    pub(crate) build: Build,
    pub(crate) cast: Option<Cast>,
    /// What it has asked to use in this tick, besides its weapon.
    pub(crate) wish: Option<Trigger>,
    /// For a summon: who called it with which action, and when it goes.
    pub(crate) summons: Option<(BodyId, ActionId, Ticks)>,
    pub(crate) afflictions: Vec<Affliction>,
    /// Each with the tick from which it is ready.
    pub(crate) abilities: Vec<(ActionId, Ticks)>,
    /// Who gets its kills: its player, or the owner of a pet or a summon.
    pub owner: Option<PlayerId>,
    pub species: Option<MonsterId>,
    pub shield: f32,
    /// From 0 to 1.
    pub stamina: f32,
    /// Only attackers within this many cells can hurt it.
    pub hurt_within: f32,
    /// The match gold that a monster pays in place of the usual.
    pub bounty: Option<u32>,
    /// Having run out of stamina, it must rest before it can sprint again.
    pub(crate) winded: bool,
    /// All consumables share one wait.
    pub(crate) item_ready: Ticks,
    /// When it can be back on its mount.
    pub(crate) remounts_at: Ticks,
    /// Each player who has hurt it in this life, and when they last did.
    pub(crate) attackers: Vec<(PlayerId, Ticks)>,
}

impl Body {
    /// A body that has yet to be spawned.
    pub(super) fn new(id: BodyId, build: Build, side: SideId) -> Body {
        Body {
            id,
            alive: false,
            side,
            player: None,
            owner: None,
            species: None,
            duty: Duty::Stand,
            target: None,
            at: Vec2::ZERO,
            facing: Vec2::X,
            health: 0.0,
            shield: 0.0,
            stamina: 0.0,
            protected_until: 0,
            pace: 1.0,
            marked: false,
            hurt_within: f32::MAX,
            bounty: None,
            last_hurt: 0,
            last_attacker: None,
            velocity: Vec2::ZERO,
            coasts_by: Vec2::ZERO,
            build,
            changes: build.changes,
            control: Control::Nothing,
            afflictions: Vec::new(),
            intent: Intent::default(),
            wish: None,
            cast: None,
            shove: Vec2::ZERO,
            winded: false,
            weapon_ready: 0,
            item_ready: 0,
            abilities: Vec::new(),
            remounts_at: 0,
            summons: None,
            attackers: Vec::new(),
            stretch: Some(Stretch::default()),
        }
    }

    pub(super) fn restore(&mut self, at: Vec2) {
        (self.alive, self.at, self.velocity, self.shove) = (true, at, Vec2::ZERO, Vec2::ZERO);
        (self.health, self.shield, self.stamina, self.winded) = (self.build.health, self.build.shield, 1.0, false);
        (self.changes, self.control, self.cast, self.wish) = (self.build.changes, Control::Nothing, None, None);
        (self.remounts_at, self.last_attacker) = (0, None);
        self.attackers.clear();
        self.afflictions.clear();
    }

    /// Takes it off the map, with nothing left to wait for and nothing in its hands.
    pub(super) fn begin_round(&mut self) {
        (self.alive, self.marked, self.pace, self.weapon_ready, self.item_ready) = (false, false, 1.0, 0, 0);
        self.intent = if self.stretch.is_some() { Intent::default() } else { self.intent };
        self.abilities.iter_mut().for_each(|ability| ability.1 = 0);
    }

    /// In cells.
    pub fn radius(&self) -> f32 {
        self.build.radius
    }

    pub fn full_health(&self) -> f32 {
        self.build.health
    }

    /// Gives a monster this much health in all, and adds a share to its attack.
    pub fn strengthen(&mut self, health: f32, attack: f32) {
        (self.build.health, self.health) = (health, health);
        self.build.changes.attack += attack;
        self.changes.attack += attack;
    }

    /// How far its weapon reaches, in cells, if it does any damage.
    pub fn threat_range(&self, library: &crate::Library) -> Option<f32> {
        Some(&library[self.build.weapon]).filter(|weapon| weapon.effects.damage > 0.0).map(|weapon| weapon.range)
    }

    /// Health and shield together, from 0 to 1.
    pub fn vigour(&self) -> f32 {
        (self.health + self.shield) / (self.build.health + self.build.shield)
    }

    /// Whether it can never move, as a tower cannot.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.build.speed == 0.0
    }

    pub fn is_riding(&self, tick: Ticks) -> bool {
        self.build.mount.is_some() && tick >= self.remounts_at
    }

    /// Whether it is stunned, rooted or slowed.
    pub fn is_hindered(&self) -> bool {
        self.control != Control::Nothing || self.changes.speed < self.build.changes.speed
    }

    /// Whether a tick would do nothing to it but walk it on.
    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        self.player.is_none()
            && self.intent.aim == Vec2::ZERO
            && !self.intent.buttons.attack
            && self.shove == Vec2::ZERO
            && self.afflictions.is_empty()
            && self.cast.is_none()
            && self.summons.is_none()
    }

    pub(super) fn dismount(&mut self, tick: Ticks) {
        self.remounts_at = self.build.mount.map_or(0, |(_, after)| tick + after);
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        (self.alive, self.protected_until, self.weapon_ready, self.item_ready, self.last_hurt, self.target)
            .hash(hasher);
        self.abilities.iter().for_each(|(_, ready)| ready.hash(hasher));
        self.afflictions.iter().for_each(|affliction| affliction.until.hash(hasher));
        [self.at, self.facing, self.shove].into_iter().for_each(|point| hasher.point(point));
        hasher.floats([self.health, self.shield, self.stamina]);
    }
}

impl World {
    /// The body that has this id's place, which for a monster that has fallen may be another. See [`World::alive`].
    #[inline]
    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id.index()]
    }

    /// Its `id`, `player` and `species` say which body it is, and must be left as they are.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> &mut Body {
        self.awake.insert(id.index());
        &mut self.bodies[id.index()]
    }

    /// The body with this id, unless it has fallen.
    #[inline]
    pub fn alive(&self, id: BodyId) -> Option<&Body> {
        Some(self.body(id)).filter(|body| body.alive && body.id == id)
    }

    /// A player's body.
    #[inline]
    pub fn body_of(&self, player: PlayerId) -> &Body {
        self.body(self.player(player).body)
    }

    /// The living bodies that cannot move.
    pub fn structures(&self) -> impl Iterator<Item = &Body> {
        self.fixed.iter().filter_map(|id| self.alive(*id))
    }

    pub fn living(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.bodies.iter().filter(|body| body.alive).map(|body| (body.id, body))
    }
}
