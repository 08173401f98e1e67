//! Moving in a fight: keeping the right range, and being hard to hit.

use super::BotContext;
use crate::sim::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use serde::Serialize;

/// Shares of its weapon's reach to fight at: as a rule, when it is being shot at, when it has the upper hand or is
/// left alone, and when it has only to keep the enemy off.
const USUAL_RANGE: f32 = 0.6;
const HUNTED_RANGE: f32 = 0.7;
const CLOSE_RANGE: f32 = 0.35;
const LONG_RANGE: f32 = 0.8;
/// It has the upper hand with this much more vigour.
const UPPER_HAND: f32 = 0.2;
/// A weapon that reaches fewer cells than this is for fighting hand to hand.
pub(super) const RANGED: f32 = 4.0;
/// How long a hit leaves it feeling that it is the target.
const HUNTED: Ticks = TICKS_PER_SECOND * 3 / 2;
/// How far ahead it looks for floor, in cells.
const FOOTING: f32 = 1.0;
/// About how far it goes between two thoughts, in cells.
pub(super) const STRIDE: f32 = 1.5;
/// How far it weaves aside for each step forward.
const WEAVE: f32 = 0.7;

#[derive(Default, Clone, Serialize)]
pub(super) struct Footwork {
    /// Which way it is circling: 1, -1, or 0 for standing.
    pub circling: f32,
}

pub(super) fn is_hunted(me: &Body, enemy: &Body, tick: Ticks) -> bool {
    tick < me.last_hurt + HUNTED || enemy.facing.dot((me.at - enemy.at).normalize_or_zero()) > 0.95
}

impl Footwork {
    /// Where to step while in reach of the enemy: toward the range that suits the fight, and sideways to dodge.
    pub fn step(&mut self, me: &Body, enemy: &Body, range: f32, is_a_guard: bool, cx: &mut BotContext) -> Vec2 {
        let (toward, distance) = ((enemy.at - me.at).normalize_or(me.facing), me.at.distance(enemy.at));
        let is_a_duel = cx.has_footwork() && enemy.player.is_some();
        if self.circling == 0.0 || cx.rng.chance(0.2) {
            let moves = is_a_duel || cx.rng.chance(0.3 + 0.7 * cx.skill.judgement);
            self.circling = if moves { cx.rng.signed().signum() } else { 0.0 };
        }
        let keeps_them_off =
            || is_a_guard && range > RANGED || cx.arena.library[enemy.stats.weapon].range < range * USUAL_RANGE;
        let share = match is_a_duel {
            false => USUAL_RANGE,
            true if keeps_them_off() => LONG_RANGE,
            true if enemy.vigour() + UPPER_HAND > me.vigour() && is_hunted(me, enemy, cx.world.tick()) => HUNTED_RANGE,
            true => CLOSE_RANGE,
        };
        let closing =
            ((distance / (range * share + enemy.stats.radius - me.stats.radius).max(0.1) - 1.0) * 2.0).clamp(-0.7, 1.0);
        let grid = cx.world.safe_ground(me.side);
        for _ in 0..2 {
            let step = (toward * closing + toward.perp() * self.circling).clamp_length_max(1.0);
            if step.length_squared() > 0.2 && grid.clear_walk(me.at, me.at + step * FOOTING, 0.0) {
                return step;
            }
            self.circling = -self.circling;
        }
        Vec2::ZERO
    }
}

/// How far to go aside for each step toward a `corner`, given how far it did. Someone who runs straight at a shooter,
/// or straight away, is easy to hit.
pub(super) fn weave(me: &Body, enemy: &Body, corner: Vec2, before: f32, cx: &mut BotContext) -> f32 {
    let (distance, range) = (enemy.at.distance(me.at), cx.arena.library[enemy.stats.weapon].range);
    if range < RANGED || !(2.0 * STRIDE..=range + 1.0).contains(&distance) || corner.distance(me.at) < STRIDE {
        return 0.0;
    }
    let way = (corner - me.at).normalize_or_zero();
    if way.dot(enemy.at - me.at).abs() < 0.7 * distance {
        return 0.0;
    }
    let aside = WEAVE * if before == 0.0 { cx.rng.signed().signum() } else { -before.signum() };
    let end = me.at + (way + way.perp() * aside).normalize() * STRIDE;
    if cx.world.safe_ground(me.side).clear_walk(me.at, end, 0.0) && !cx.shuns(end) { aside } else { 0.0 }
}
