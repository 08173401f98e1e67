//! Choosing an enemy, aiming at them, and footwork.

use super::Senses;
use crate::compile::{Action, Delivery, Skill};
use crate::world::{Body, BodyId, Duty, SideId, Trigger};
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
    pub fn look_around(&mut self, me: &Body, quarry: Option<BodyId>, skill: Skill, senses: &mut Senses) {
        let (world, mut best) = (senses.world, (f32::MAX, None));
        world.nearby.others_within(me.side, me.at, me.build.sight, |other| {
            let Some(enemy) = world.alive(other.id) else {
                return;
            };
            let asleep = enemy.side == SideId::WILD
                && enemy.duty != Duty::Hunt
                && enemy.target.is_none_or(|target| world.body(target).side != me.side);
            if asleep && quarry != Some(enemy.id) || enemy.protected_until == Ticks::MAX {
                return;
            }
            let lesser = match enemy.player {
                None if quarry == Some(enemy.id) => 0.0,
                None if other.fixed => 0.6,
                None => 0.4,
                Some(_) => 0.0,
            };
            let protected = if enemy.protected_until > world.tick { 2.0 } else { 0.0 };
            let worth = enemy.vigour() * 0.4 + lesser + protected - if enemy.marked { 0.6 } else { 0.0 };
            let loyalty = if self.target == Some(other.id) { 0.15 } else { 0.0 };
            let cost = me.at.distance(enemy.at) / me.build.sight + worth * skill.judgement - loyalty;
            if cost < best.0 && world.sees(me, enemy.at) {
                best = (cost, Some(other.id));
            }
        });
        if let Some(enemy) = best.1 {
            if world.body(enemy).player.is_some() {
                senses.knowledge.report(world.body(enemy).at, world.tick);
            }
            if world.tick >= self.alert_until {
                self.reacted_at = world.tick + skill.reaction;
            } else if self.target.is_some_and(|before| before != enemy) && world.body(enemy).player.is_some() {
                self.reacted_at = self.reacted_at.max(world.tick + skill.reaction / 2);
            }
            self.alert_until = world.tick + ALERT;
        }
        self.target = best.1;
    }

    /// Where to step while in reach of the enemy: toward the range that suits the weapon, and sideways to dodge.
    pub fn footwork(&mut self, me: &Body, enemy: &Body, range: f32, skill: Skill, senses: &mut Senses) -> Vec2 {
        let (toward, distance) = ((enemy.at - me.at).normalize_or(me.facing), me.at.distance(enemy.at));
        if self.circling == 0.0 || senses.rng.chance(0.2) {
            self.circling =
                if senses.rng.chance(0.3 + 0.7 * skill.judgement) { senses.rng.signed().signum() } else { 0.0 };
        }
        let closing = ((distance / (range * FAVOURED_RANGE + enemy.build.radius - me.build.radius).max(0.1) - 1.0)
            * 2.0)
            .clamp(-0.7, 1.0);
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

    /// Whether it has reacted to an enemy, and an action would reach them.
    #[inline]
    pub fn can_strike(&self, me: &Body, enemy: &Body, action: &Action, senses: &Senses) -> bool {
        senses.world.tick >= self.reacted_at.max(enemy.protected_until)
            && me.at.distance(enemy.at) <= senses.world.range_against(action, enemy) + enemy.build.radius
            && senses.world.sees(me, enemy.at)
    }

    /// Whether to attack in this tick.
    #[inline]
    pub fn attacks(&self, me: &Body, enemy: &Body, senses: &Senses) -> bool {
        me.weapon_ready <= senses.world.tick
            && senses
                .world
                .ready(me, Trigger::Weapon)
                .is_some_and(|weapon| self.can_strike(me, enemy, &senses.arena.library[weapon], senses))
    }
}

/// Where to point an action so that it meets a body, as well as this bot can.
#[inline]
pub(super) fn aim(me: &Body, target: &Body, action: &Action, skill: Skill, senses: &mut Senses) -> Vec2 {
    let ticks_ahead = match action.delivery {
        Delivery::Projectile { speed, .. } => me.at.distance(target.at) / speed,
        // People seldom run straight for as long as an area takes to land.
        Delivery::Area { delay, .. } => delay as f32 * 0.5,
        Delivery::OnSelf | Delivery::Melee { .. } => 0.0,
    };
    // The mean of two draws, so that small errors are commoner than large ones.
    let error = (senses.rng.signed() + senses.rng.signed()) * 0.5 * skill.aim_error;
    (target.at + target.velocity * (ticks_ahead * skill.judgement) - me.at).rotate(math::turn(error))
}
