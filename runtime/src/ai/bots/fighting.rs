//! Choosing an enemy, and aiming at them.

use super::{BotContext, THINK_EVERY, melee};
use crate::base::{TICKS_PER_SECOND, Ticks, math};
use crate::compile::{Action, Delivery, Skill, Style};
use crate::sim::{ActionSlot, Body, BodyId, Duty, SideId};
use arena_content::Vec2;
use serde::Serialize;

/// An enemy seen again within this time needs no new reaction.
const ALERT: Ticks = TICKS_PER_SECOND;
/// How long it keeps to a choice not to start a fight, and bears a grudge for a hit.
const MEETING: Ticks = 6 * TICKS_PER_SECOND;
/// It does not look to see if an enemy is still there whom its squad has seen within this time.
const NEWS: Ticks = 2 * THINK_EVERY;
/// How long a lapse lasts.
const LAPSE: Ticks = TICKS_PER_SECOND * 3 / 2;
/// One who had their aim on the spot keeps that edge for this long, and errs by this share of the usual.
const STEADY: (Ticks, f32) = (TICKS_PER_SECOND * 3 / 2, 0.55);
/// By these shares of its sight, an enemy seems nearer if a teammate is attacking them, or if they cannot dodge.
const FOCUS: f32 = 0.1;
const PINNED: f32 = 0.3;

#[derive(Default, Clone, Serialize)]
pub(super) struct Fight {
    pub target: Option<BodyId>,
    /// It has reacted, and may attack, from this tick.
    reacted_at: Ticks,
    alert_until: Ticks,
    steady_until: Ticks,
    /// Until when it is making a newcomer's mistakes.
    lapse_until: Ticks,
    /// Until when it has chosen to start no fight.
    passes_until: Ticks,
    /// Where the player is whom it is letting go by.
    pub avoided: Option<Vec2>,
}

impl Fight {
    /// Picks the enemy to attack from those in sight. `is_watching` is whether it has its aim on a way in, and
    /// `pause` is how long it is since it last looked.
    pub fn look_around(
        &mut self,
        me: &Body,
        wanted: Option<BodyId>,
        is_watching: bool,
        pause: Ticks,
        cx: &mut BotContext,
    ) {
        let (world, tick) = (cx.world, cx.world.tick());
        let before = std::mem::take(&mut self.target);
        self.avoided = None;
        let Some(mut enemy) = self.best_in_sight(me, wanted, before, cx) else { return };
        if enemy.player.is_some() && self.lets_go_by(me, enemy, cx) {
            let attacker = me.last_attacker.filter(|_| tick < me.last_hurt + MEETING).and_then(|id| world.alive(id));
            match attacker.filter(|attacker| attacker.side != me.side && world.sees_body(me, attacker)) {
                Some(attacker) => enemy = attacker,
                None => return self.avoided = Some(enemy.at),
            }
        }
        let (is_a_player, reaction) = (enemy.player.is_some(), cx.skill.reaction);
        if tick >= self.alert_until {
            // Whoever a teammate sees is on a person's screen too.
            let is_called_out = || cx.squad.contacts.of(enemy.id).is_some_and(|contact| contact.since < tick);
            // Thinking less often must not make it slower than its skill says.
            let late = (pause - THINK_EVERY) / 2;
            self.reacted_at = tick
                + match is_watching {
                    // It would have seen them at once, and not half a thought later.
                    true => (reaction / 2).saturating_sub(pause / 2),
                    false if is_called_out() => (reaction / 2).saturating_sub(late),
                    false => reaction.saturating_sub(late),
                };
            self.steady_until = if is_watching { tick + STEADY.0 } else { 0 };
        } else if is_a_player && before.is_some_and(|before| before != enemy.id) && tick >= self.steady_until {
            self.reacted_at = self.reacted_at.max(tick + reaction / 2);
        }
        if is_a_player {
            cx.squad.sighting = Some((enemy.at, world.tick()));
        }
        if cx.skill.mistakes > 0.0 && cx.rng.chance(cx.skill.mistakes * pause as f32 / LAPSE as f32) {
            self.lapse_until = tick + LAPSE;
        }
        (self.target, self.alert_until) = (Some(enemy.id), tick + ALERT);
    }

    /// On the way, it tells its squad of every player whom it sees.
    fn best_in_sight<'a>(
        &self,
        me: &Body,
        wanted: Option<BodyId>,
        before: Option<BodyId>,
        cx: &mut BotContext<'a>,
    ) -> Option<&'a Body> {
        let (world, tick, mut best) = (cx.world, cx.world.tick(), (f32::MAX, None));
        // Whoever is nearest is the easiest to hit and the most danger, so a practised fighter changes target readily.
        let usual_loyalty = if cx.has_footwork() { 0.04 } else { 0.15 };
        let loyalty = if self.is_in_a_lapse(tick) { 1.0 } else { usual_loyalty };
        let is_running_down = wanted.is_some_and(|prey| world.body(prey).player.is_some())
            && cx.has_footwork()
            && melee::has_a_hand_weapon(me, cx);
        world.bodies.spatial_index().others_within(me.side, me.at, me.stats.sight, |other| {
            let Some(enemy) = world.alive(other.id) else {
                return;
            };
            let asleep = enemy.side == SideId::WILD
                && enemy.duty != Duty::Hunt
                && enemy.target.is_none_or(|target| world.body(target).side != me.side);
            if asleep && wanted != Some(enemy.id) || enemy.protected_until == Ticks::MAX || !me.can_hurt(enemy) {
                return;
            }
            let lesser = match enemy.player {
                None if wanted == Some(enemy.id) => 0.0,
                None if other.fixed => 0.6,
                None => 0.4,
                Some(_) if is_running_down => -melee::frailty(me, enemy, cx),
                Some(_) if wanted == Some(enemy.id) && cx.arena.has_triggers => -0.6,
                Some(_) => 0.0,
            };
            let protected = if enemy.protected_until > tick { 2.0 } else { 0.0 };
            let mut worth = enemy.vigour() * 0.4 + lesser + protected - if enemy.is_revealed() { 0.6 } else { 0.0 };
            let is_shared = cx.style.teamwork && other.player;
            if is_shared {
                let is_called = cx.squad.is_attacking(enemy.id, me.id, tick);
                worth -= if is_called { FOCUS } else { 0.0 } + if enemy.is_hindered() { PINNED } else { 0.0 };
            }
            let loyalty = if before == Some(enemy.id) { loyalty } else { 0.0 };
            let cost = me.at.distance(enemy.at) / me.stats.sight + worth * cx.skill.judgement - loyalty;
            let is_news = is_shared && cx.squad.contacts.of(enemy.id).is_none_or(|known| known.when + NEWS <= tick);
            if (cost < best.0 || is_news) && world.sees_body(me, enemy) {
                if cost < best.0 {
                    best = (cost, Some(enemy));
                }
                if is_news {
                    cx.squad.contacts.note(enemy, enemy.at, world);
                }
            }
        });
        best.1
    }

    pub fn is_in_a_lapse(&self, tick: Ticks) -> bool {
        tick < self.lapse_until
    }

    /// Where it pays to outlast the rest, it decides every so often whether to start a fight. It always answers one.
    fn lets_go_by(&mut self, me: &Body, enemy: &Body, cx: &mut BotContext) -> bool {
        let (world, Style { daring, .. }) = (cx.world, *cx.style);
        if world.tick() >= self.alert_until.max(self.passes_until) && daring < 1.0 {
            let gain = cx.mechanics.iter().fold(0.0, |most, mechanic| mechanic.rewards_waiting(world).max(most));
            // It meets someone every few seconds, and any of a squad can start a fight for all, so the chance is small.
            let nerve = || {
                let is_easy = world.can_beat(std::iter::once(me), std::iter::once(enemy));
                daring * daring * daring * if is_easy { 1.0 } else { daring * daring }
                    / world.side(me.side).members.max(1) as f32
            };
            if gain > 0.0 && cx.rng.chance(gain * (1.0 - nerve())) {
                self.passes_until = world.tick() + MEETING;
            }
        }
        let is_theirs = |body: Option<BodyId>| body.is_some_and(|id| world.body(id).side == enemy.side);
        let is_attacked = || world.tick() < me.last_hurt + MEETING && is_theirs(me.last_attacker);
        world.tick() < self.passes_until
            && !is_attacked()
            && !cx.squad.living(world.tick()).any(|mate| is_theirs(mate.target))
    }

    /// Whether it has reacted to an enemy, and an action would reach them.
    #[inline]
    pub fn can_strike(&self, me: &Body, enemy: &Body, action: &Action, cx: &BotContext) -> bool {
        cx.world.tick() >= self.reacted_at.max(enemy.protected_until)
            && me.at.distance(enemy.at) <= cx.world.range_against(action, enemy) + enemy.stats.radius
            && cx.world.sees_body(me, enemy)
    }

    /// Whether to attack in this tick.
    #[inline]
    pub fn attacks(&self, me: &Body, enemy: &Body, cx: &BotContext) -> bool {
        me.weapon_ready <= cx.world.tick()
            && cx
                .world
                .ready(me, ActionSlot::Weapon)
                .is_some_and(|weapon| self.can_strike(me, enemy, &cx.arena.library[weapon], cx))
    }

    /// Where to point an action so that it meets a body, as well as this bot can.
    #[inline]
    pub fn aim(&self, me: &Body, target: &Body, action: &Action, cx: &mut BotContext) -> Vec2 {
        let Skill { aim_error, judgement, .. } = *cx.skill;
        let ticks_ahead = match action.delivery {
            Delivery::Projectile { speed, .. } => me.at.distance(target.at) / speed,
            // People seldom run straight for as long as an area takes to land.
            Delivery::Area { delay, .. } => delay as f32 * 0.5,
            Delivery::OnSelf | Delivery::Melee { .. } => 0.0,
        };
        let most = if cx.world.tick() < self.steady_until { aim_error * STEADY.1 } else { aim_error };
        // The mean of two draws, so that small errors are commoner than large ones.
        let error = (cx.rng.signed() + cx.rng.signed()) * 0.5 * most;
        (target.at + target.velocity * (ticks_ahead * judgement) - me.at).rotate(math::turn(error))
    }
}
