//! A circle that moves and can be hurt: a player's fighter, or a monster.

use super::movement::StuckTimer;
use super::{ActionSlot, ActiveStatus, Cast, Duty};
use crate::compile::{Conditions, Modifiers, Stats, Wear};
use crate::sim::{BodyId, Intent, PlayerId, SideId};
use crate::{ActionId, MonsterId, Ticks};
use arena_content::Vec2;
use arena_content::records::Control;
use arena_content::records::Hands;
use serde::Serialize;

/// What the things that a body carries do to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Load {
    pub pace: f32,
    pub hands: Hands,
    /// Whether an attack throws one of them.
    pub throws: bool,
    pub revealed: bool,
    pub is_carrying: bool,
}

impl Load {
    pub const NONE: Load = Load { pace: 1.0, hands: Hands::Free, throws: false, revealed: false, is_carrying: false };
}

#[derive(Clone, Debug, Serialize)]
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
    pub(crate) stuck_timer: Option<StuckTimer>,
    /// It cannot be hurt before this tick.
    pub protected_until: Ticks,
    /// When it last took damage.
    pub last_hurt: Ticks,
    pub health: f32,
    pub(crate) intent: Intent,
    /// The player whose fighter it is.
    pub player: Option<PlayerId>,
    pub(crate) control: Control,
    pub(crate) conditions: Conditions,
    /// The part of a knock-back or a dash that is still to come.
    pub(crate) knockback: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// What a mechanic multiplies its speed by.
    pub pace: f32,
    /// What the ground under it multiplies its speed by.
    pub(crate) footing: f32,
    pub(crate) load: Load,
    #[serde(skip_serializing_if = "Wear::is_none")]
    pub(crate) wear: Wear,
    /// Above the ground, in cells.
    pub(crate) height: f32,
    /// The marker whose ground hides it, as a bush does.
    pub(crate) cover: Option<u32>,
    /// Those of its stats, with its status effects'.
    pub(crate) modifiers: Modifiers,
    /// Whom a monster is fighting.
    pub target: Option<BodyId>,
    /// What a monster does when it has nobody to fight.
    pub duty: Duty,
    /// Whoever last did it.
    pub(crate) last_attacker: Option<BodyId>,
    pub(crate) weapon_ready: Ticks,
    pub(crate) stats: Stats,
    pub(crate) cast: Option<Cast>,
    /// What it has asked to use in this tick, besides its weapon.
    pub(crate) requested: Option<ActionSlot>,
    /// For a summon: who called it with which action, and when it goes.
    pub(crate) summons: Option<(BodyId, ActionId, Ticks)>,
    pub(crate) statuses: Vec<ActiveStatus>,
    /// Each with the tick from which it is ready.
    pub(crate) abilities: Vec<(ActionId, Ticks)>,
    /// Those of its kit and its items, or of its species. Its status effects have their own.
    pub(crate) passives: Vec<ActionId>,
    /// When each passive and each item's active effect is ready, and when each action has all its stored charges back.
    pub(crate) waits: Vec<(ActionId, Ticks)>,
    /// How much it has of its kit's resource.
    pub(crate) resource: f32,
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
    /// Having fought, it cannot hide before this tick.
    pub(crate) exposed_until: Ticks,
    /// Each player who has hurt it in this life, and when they last did.
    pub(crate) attackers: Vec<(PlayerId, Ticks)>,
}

impl Body {
    /// A body that has yet to be spawned.
    pub(super) fn new(id: BodyId, stats: Stats, side: SideId) -> Body {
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
            footing: 1.0,
            load: Load::NONE,
            wear: Wear::default(),
            height: 0.0,
            cover: None,
            exposed_until: 0,
            marked: false,
            hurt_within: f32::MAX,
            bounty: None,
            last_hurt: 0,
            last_attacker: None,
            velocity: Vec2::ZERO,
            coasts_by: Vec2::ZERO,
            stats,
            modifiers: stats.modifiers,
            control: Control::Nothing,
            conditions: Conditions::default(),
            statuses: Vec::new(),
            passives: Vec::new(),
            waits: Vec::new(),
            resource: 0.0,
            intent: Intent::default(),
            requested: None,
            cast: None,
            knockback: Vec2::ZERO,
            winded: false,
            weapon_ready: 0,
            item_ready: 0,
            abilities: Vec::new(),
            remounts_at: 0,
            summons: None,
            attackers: Vec::new(),
            stuck_timer: Some(StuckTimer::default()),
        }
    }

    pub(in crate::sim) fn restore(&mut self, at: Vec2) {
        (self.alive, self.at, self.velocity, self.knockback) = (true, at, Vec2::ZERO, Vec2::ZERO);
        (self.health, self.shield, self.stamina, self.winded) = (self.stats.health, self.stats.shield, 1.0, false);
        (self.modifiers, self.control, self.cast, self.requested) =
            (self.stats.modifiers, self.wear.control, None, None);
        (self.remounts_at, self.last_attacker) = (0, None);
        (self.footing, self.height, self.cover, self.exposed_until) = (1.0, 0.0, None, 0);
        self.conditions = Conditions::default();
        self.refill();
        self.attackers.clear();
        self.statuses.clear();
    }

    /// Gives it the shield and the resource that it starts a life with.
    pub(in crate::sim) fn refill(&mut self) {
        let pool = self.stats.pool;
        (self.shield, self.resource) = (self.stats.shield, if pool.starts_full { pool.full } else { 0.0 });
    }

    /// Takes it off the map, with nothing left to wait for and nothing in its hands.
    pub(in crate::sim) fn begin_round(&mut self) {
        (self.alive, self.marked, self.pace, self.weapon_ready, self.item_ready) = (false, false, 1.0, 0, 0);
        self.intent = if self.stuck_timer.is_some() { Intent::default() } else { self.intent };
        self.abilities.iter_mut().for_each(|ability| ability.1 = 0);
        self.waits.clear();
    }

    /// In cells.
    pub fn radius(&self) -> f32 {
        self.stats.radius
    }

    pub fn full_health(&self) -> f32 {
        self.stats.health
    }

    /// Gives a monster this much health in all, and adds a share to its attack.
    pub fn strengthen(&mut self, health: f32, attack: f32) {
        (self.stats.health, self.health) = (health, health);
        self.stats.modifiers.attack += attack;
        self.modifiers.attack += attack;
    }

    /// How far its weapon reaches, in cells, if it does any damage.
    pub fn threat_range(&self, library: &crate::Library) -> Option<f32> {
        let weapon = &library[self.stats.weapon];
        (weapon.effects.damage > 0.0 && self.can_attack()).then_some(weapon.range)
    }

    /// Whether an attack would use its weapon.
    #[inline]
    pub(crate) fn can_attack(&self) -> bool {
        self.load.hands != Hands::Full && !self.load.throws && !self.wear.is_disarmed
    }

    /// Whether their roles let its blows land on another.
    #[inline]
    pub(crate) fn can_hurt(&self, other: &Body) -> bool {
        !(other.wear.is_invulnerable || self.is_allied_by_role(other))
    }

    #[inline]
    pub(crate) fn is_allied_by_role(&self, other: &Body) -> bool {
        other.wear.is_allied && other.wear.role == self.wear.role
    }

    /// What a push on it is multiplied by.
    #[inline]
    pub(crate) fn push_taken(&self, library: &crate::Library) -> f32 {
        match self.wear.role {
            _ if self.stats.unstoppable => 0.0,
            Some(role) => library[role].record.push_taken.fraction(),
            None => 1.0,
        }
    }

    /// Whether it has been launched, and is yet to land. It may be over a wall.
    #[inline]
    pub fn is_airborne(&self) -> bool {
        self.height > 0.0
    }

    /// Whether everyone knows where it is, for what it carries or what has been done to it.
    #[inline]
    pub fn is_revealed(&self) -> bool {
        self.marked | self.load.revealed | self.wear.is_revealed | self.conditions.is_revealed
    }

    /// Health and shield together, from 0 to 1.
    pub fn vigour(&self) -> f32 {
        (self.health + self.shield) / (self.stats.health + self.stats.shield)
    }

    /// A map's structures are no secret. A sentry that someone has set down is.
    #[inline]
    pub(crate) fn is_known_to_all(&self) -> bool {
        self.is_revealed() || self.is_fixed() && self.summons.is_none()
    }

    /// Whether it can never move, as a tower cannot.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.stats.speed == 0.0
    }

    pub fn is_riding(&self, tick: Ticks) -> bool {
        self.stats.mount.is_some() && tick >= self.remounts_at
    }

    /// Whether it is stunned, rooted, silenced or slowed.
    pub fn is_hindered(&self) -> bool {
        self.control != Control::Nothing
            || self.conditions.is_silenced
            || self.modifiers.speed < self.stats.modifiers.speed
    }

    /// Whether a tick would do nothing to it but walk it on.
    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        self.player.is_none()
            && self.intent.aim == Vec2::ZERO
            && !self.intent.buttons.attack
            && self.knockback == Vec2::ZERO
            && self.statuses.is_empty()
            && self.cast.is_none()
            && self.summons.is_none()
    }

    pub(in crate::sim) fn dismount(&mut self, tick: Ticks) {
        self.remounts_at = self.stats.mount.map_or(0, |(_, after)| tick + after);
    }
}
