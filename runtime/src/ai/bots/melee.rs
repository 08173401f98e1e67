//! Fighting hand to hand: running a player down, and coming to the aid of a teammate who is being run down.

use super::BotContext;
use super::footwork::RANGED;
use crate::sim::Body;
use arena_content::Vec2;

/// Within this many cells a chaser steers in every tick, since a step that lasts a whole thought would overshoot.
const CHASE: f32 = 3.0;
/// How many ticks ahead of its prey it steers, and the share of its weapon's reach that it keeps to.
const LEAD: f32 = 2.0;
const HOLD: f32 = 0.55;
/// How far it circles for each step in.
const CIRCLING: f32 = 0.5;
/// An enemy seems nearer by this share of its sight for each blow short of that many that would finish them.
const A_BLOW: f32 = 0.25;
const MANY_BLOWS: f32 = 8.0;
/// How near a shooter comes to a teammate's attacker, in cells, so as not to miss.
const POINT_BLANK: f32 = 3.5;

pub(super) fn has_a_hand_weapon(body: &Body, cx: &BotContext) -> bool {
    cx.arena.library[body.stats.weapon].range < RANGED
}

/// How much more a chaser wants an enemy for being weak. It has time for few blows, so it finishes someone.
pub(super) fn frailty(me: &Body, enemy: &Body, cx: &BotContext) -> f32 {
    let damage = cx.arena.library[me.stats.weapon].effects.damage.max(1.0);
    (MANY_BLOWS - ((enemy.health + enemy.shield) / damage).ceil()).max(0.0) * A_BLOW
}

fn has_a_clear_run(me: &Body, enemy: &Body, cx: &BotContext) -> bool {
    cx.world.safe_ground(me.side).clear_walk(me.at, enemy.at, 0.2) && !cx.shuns(enemy.at)
}

pub(super) fn can_chase(me: &Body, prey: &Body, cx: &BotContext) -> bool {
    cx.has_footwork() && prey.player.is_some() && me.at.distance(prey.at) < CHASE && has_a_clear_run(me, prey, cx)
}

/// The step that keeps its prey in reach. `circling` is which way it goes round them.
pub(super) fn chase(me: &Body, prey: &Body, circling: f32, cx: &BotContext) -> Vec2 {
    let (gap, reach) = (prey.at + prey.velocity * LEAD - me.at, cx.arena.library[me.stats.weapon].range);
    let toward = gap.normalize_or(me.facing);
    let closing = ((gap.length() / (reach * HOLD).max(0.1) - 1.0) * 3.0).clamp(-0.7, 2.0);
    (toward * closing + toward.perp() * circling * CIRCLING).normalize_or_zero()
}

/// A shooter's step, if an enemy with a hand weapon is after a teammate. Backing off would leave them alone.
pub(super) fn rescue(me: &Body, enemy: &Body, cx: &BotContext) -> Option<Vec2> {
    let distance = me.at.distance(enemy.at);
    let is_after_a_teammate = || cx.world.standing(me.side).any(|(_, mate)| mate.at.distance(enemy.at) < distance);
    let is_called_for = cx.has_footwork() && enemy.player.is_some() && !has_a_hand_weapon(me, cx);
    (is_called_for && has_a_hand_weapon(enemy, cx) && is_after_a_teammate()).then(|| {
        let closes = distance > POINT_BLANK && has_a_clear_run(me, enemy, cx);
        if closes { (enemy.at - me.at) / distance } else { Vec2::ZERO }
    })
}
