//! Choosing an enemy, aiming at them, and footwork.

use super::Senses;
use crate::compile::{Action, Delivery, Skill};
use crate::world::{Body, BodyId};
use crate::{TICKS_PER_SECOND, Ticks, math};
use arena_content::Vec2;

/// An enemy seen again within this time needs no new reaction.
const ALERT: Ticks = TICKS_PER_SECOND;
/// The share of a ranged weapon's reach that a bot likes to fight at.
const FAVOURED_RANGE: f32 = 0.6;
/// How far ahead footwork looks for floor, in cells.
const FOOTING: f32 = 1.0;

#[derive(Default)]
pub(super) struct Fight {
    pub target: Option<BodyId>,
    /// It has reacted, and may attack, from this tick.
    reacted_at: Ticks,
    alert_until: Ticks,
    /// Which way it is circling: 1, -1, or 0 for standing.
    circling: f32,
}

impl Fight {
    /// Picks the enemy to attack from those in sight.
    pub fn look_around(&mut self, me: &Body, skill: Skill, senses: &mut Senses) {
        let (world, mut best) = (senses.world, (f32::MAX, None));
        world.nearby.within(me.at, me.build.sight, |other| {
            let enemy = world.body(other.id);
            if other.side == me.side || !enemy.alive {
                return;
            }
            let protected = if enemy.protected_until > world.tick { 2.0 } else { 0.0 };
            let worth = enemy.vigour() * 0.4 + protected - if enemy.marked { 0.6 } else { 0.0 };
            let loyalty = if self.target == Some(other.id) { 0.15 } else { 0.0 };
            let cost = me.at.distance(enemy.at) / me.build.sight + worth * skill.judgement - loyalty;
            if cost < best.0 && world.sees(me, enemy.at) {
                best = (cost, Some(other.id));
            }
        });
        if let Some(enemy) = best.1 {
            senses.knowledge.report(world.body(enemy).at, world.tick);
            if world.tick >= self.alert_until {
                self.reacted_at = world.tick + skill.reaction;
            } else if self.target.is_some_and(|before| before != enemy) {
                self.reacted_at = self.reacted_at.max(world.tick + skill.reaction / 2);
            }
            self.alert_until = world.tick + ALERT;
        }
        self.target = best.1;
    }

    /// Where to step while in reach of the enemy: toward the range that suits the weapon, and sideways to dodge.
    pub fn footwork(&mut self, me: &Body, enemy: &Body, weapon: &Action, skill: Skill, senses: &mut Senses) -> Vec2 {
        let (toward, distance) = ((enemy.at - me.at).normalize_or(me.facing), me.at.distance(enemy.at));
        if self.circling == 0.0 || senses.rng.chance(0.2) {
            self.circling =
                if senses.rng.chance(0.3 + 0.7 * skill.judgement) { senses.rng.signed().signum() } else { 0.0 };
        }
        let closing = ((distance / (weapon.range * FAVOURED_RANGE) - 1.0) * 2.0).clamp(-0.7, 1.0);
        let grid = senses.world.grid();
        for _ in 0..2 {
            let step = (toward * closing + toward.perp() * self.circling).clamp_length_max(1.0);
            if step.length_squared() > 0.2 && grid.clear_walk(me.at, me.at + step * FOOTING, 0.0) {
                return step;
            }
            self.circling = -self.circling;
        }
        Vec2::ZERO
    }

    /// Where to aim if it attacks this tick.
    #[inline]
    pub fn attack(&self, me: &Body, enemy: &Body, weapon: &Action, skill: Skill, senses: &mut Senses) -> Option<Vec2> {
        let world = senses.world;
        if world.tick < self.reacted_at.max(me.weapon_ready).max(enemy.protected_until) {
            return None;
        }
        let distance = me.at.distance(enemy.at);
        if distance > weapon.range + enemy.build.radius || !world.sees(me, enemy.at) {
            return None;
        }
        let lead = match weapon.delivery {
            Delivery::Projectile { speed, .. } => enemy.velocity * (distance / speed * skill.judgement),
            _ => Vec2::ZERO,
        };
        // The mean of two draws, so that small errors are commoner than large ones.
        let error = (senses.rng.signed() + senses.rng.signed()) * 0.5 * skill.aim_error;
        Some((enemy.at + lead - me.at).rotate(math::turn(error)))
    }
}
