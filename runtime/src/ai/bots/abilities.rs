//! When a bot uses an ability or a consumable. It goes by what each one does, so it can use any that an author makes.

use super::BotContext;
use super::fighting::Fight;
use crate::compile::{Delivery, ZoneKind};
use crate::sim::{ActionSlot, Body, BodyId};
use crate::{Action, Command};
use arena_content::Vec2;
use arena_content::grid::Cell;
use serde::Serialize;

/// Healing is held back until this share of it would not be wasted.
const WORTH_HEALING: f32 = 0.8;

/// How far behind an enemy a wall goes, and how far out of reach one must be to be worth stalking, in cells.
const BEHIND: f32 = 1.5;
const STALKING: f32 = 4.0;

/// Where something is to be pointed.
#[derive(Clone, Copy, Serialize)]
pub(super) enum AimTarget {
    Body(BodyId),
    Along(Vec2),
}

pub(super) struct Situation<'a> {
    pub me: &'a Body,
    pub enemy: Option<&'a Body>,
    pub fight: &'a Fight,
    /// Where it is running, if getting there matters more than fighting.
    pub fleeing: Option<Vec2>,
}

impl Situation<'_> {
    pub fn choose(&self, cx: &mut BotContext) -> Option<(Command, AimTarget)> {
        let (world, me, skill) = (cx.world, self.me, cx.skill);
        let abilities = (0..me.abilities.len())
            .filter(|_| skill.uses_abilities)
            .map(|place| (ActionSlot::Ability(place), Command::Ability(place)));
        let belongings = &world.player(me.player?).belongings;
        let things = belongings
            .bag()
            .iter()
            .chain(belongings.all_worn().filter(|worn| cx.arena.library[worn.item].active.is_some()));
        let ready = things
            .filter(|stack| skill.uses_potions && stack.count > 0)
            .map(|stack| (ActionSlot::Item(stack.item), Command::Use(stack.item)))
            .chain(abilities)
            .filter_map(|(slot, command)| Some((world.ready(me, slot)?, command)));
        let chosen =
            { ready }.find_map(|(action, command)| Some((command, self.aim_for(&cx.arena.library[action], cx)?)));
        chosen.filter(|_| me.cast.is_none() && cx.rng.chance(0.15 + 0.85 * skill.judgement))
    }

    fn aim_for(&self, action: &Action, cx: &BotContext) -> Option<AimTarget> {
        let (me, effects) = (self.me, &action.effects);
        let engaged = self.enemy.filter(|enemy| {
            self.fight.can_strike(me, enemy, &cx.arena.library[me.stats.weapon], cx)
                || cx.world.tick() <= me.last_hurt + 20
        });
        let lands_safely = |toward: Vec2| {
            effects.dash == 0.0
                || cx.world.safe_ground(me.side).clear_walk(
                    me.at,
                    me.at + toward.normalize_or_zero() * effects.dash * 1.2,
                    0.3,
                )
        };
        if action.channel.0 > 0 && self.fleeing.is_some() {
            return None;
        }
        if action.is_only_a_wall() {
            return self.place_for_a_wall(action, cx).map(AimTarget::Along);
        }
        if effects.blink > 0.0 {
            return self.way_to_blink(action, cx).map(AimTarget::Along);
        }
        if action.is_hostile() {
            return self
                .enemy
                .filter(|enemy| is_worth_it(action, enemy, cx))
                .filter(|enemy| self.fight.can_strike(me, enemy, action, cx) && lands_safely(enemy.at - me.at))
                .map(|enemy| AimTarget::Body(enemy.id));
        }
        if effects.dash != 0.0 {
            let reach = cx.arena.library[me.stats.weapon].range;
            let closing = self
                .enemy
                .map(|enemy| enemy.at - me.at)
                .filter(|gap| (reach + 1.0..reach + effects.dash.abs() + 1.0).contains(&gap.length()));
            return self
                .fleeing
                .or(closing)
                .map(|way| way * effects.dash.signum())
                .filter(|way| lands_safely(*way))
                .map(AimTarget::Along);
        }
        if effects.statuses.iter().any(|status| cx.arena.library[*status].conditions.is_stealthed) {
            return self.should_hide(cx).then_some(AimTarget::Body(me.id));
        }
        if effects.cleanses {
            let harm = |body: &Body| {
                body.statuses.iter().filter(|active| !cx.arena.library[active.status].is_a_boon()).count()
            };
            if let Some(patient) = self.neediest(action, cx, |body| harm(body) > 0) {
                return Some(AimTarget::Body(patient));
            }
        }
        let over_time = effects.statuses.iter().map(|status| &cx.arena.library[*status]);
        let healing = effects.heal
            + over_time
                .map(|status| status.health_a_pulse * (status.lasts / crate::compile::PULSE) as f32)
                .sum::<f32>();
        if healing > 0.0 {
            let pulses = effects.zone.map_or(1, |zone| zone.lasts / zone.every) * (action.channel.0 + 1);
            let wanted = |body: &Body| (healing * pulses as f32 * WORTH_HEALING).min(body.full_health() * 0.6);
            return self
                .neediest(action, cx, |body| body.full_health() - body.health >= wanted(body))
                .map(AimTarget::Body);
        }
        // Whatever else is for itself or its allies is taken to be a help in a fight.
        let helps = !effects.summons.is_empty() || effects.statuses.iter().any(|status| !me.has_status(*status));
        let engaged = engaged.filter(|enemy| is_a_worthy_foe(enemy, cx) || !is_precious(action) && !effects.cleanses);
        engaged.filter(|_| helps && effects.damage < me.health).map(|_| AimTarget::Body(me.id))
    }

    /// To get away, or to come up on a player unseen.
    fn should_hide(&self, cx: &BotContext) -> bool {
        let (me, reach) = (self.me, cx.arena.library[self.me.stats.weapon].range);
        let is_far = |enemy: &Body| enemy.player.is_some() && enemy.at.distance(me.at) > reach + STALKING;
        !me.conditions.is_stealthed && self.enemy.is_some_and(|enemy| self.fleeing.is_some() || is_far(enemy))
    }

    /// Between itself and a player whom it is losing to, or behind one who is about to run.
    fn place_for_a_wall(&self, action: &Action, cx: &BotContext) -> Option<Vec2> {
        let (me, enemy) = (self.me, self.enemy.filter(|enemy| is_a_worthy_foe(enemy, cx) && !enemy.is_fixed())?);
        let (gap, can_be_thrown) = (enemy.at - me.at, matches!(action.delivery, Delivery::Area { .. }));
        let behind = gap + gap.normalize_or_zero() * BEHIND;
        match self.fleeing {
            Some(way) => (gap.length() > 2.0 * BEHIND && gap.dot(way) < 0.0).then_some(gap / 2.0),
            None => (can_be_thrown && enemy.vigour() < me.vigour().min(0.6) && behind.length() <= action.range)
                .then_some(behind),
        }
    }

    /// Away from a fight that it is leaving, or into reach of an enemy.
    fn way_to_blink(&self, action: &Action, cx: &BotContext) -> Option<Vec2> {
        let (me, most) = (self.me, action.effects.blink);
        let reach = if action.is_hostile() { action.range } else { cx.arena.library[me.stats.weapon].range };
        let closing = self.enemy.filter(|enemy| is_a_worthy_foe(enemy, cx) && !enemy.is_fixed()).and_then(|enemy| {
            let (gap, can_spare_it) = (enemy.at - me.at, action.is_hostile() || reach < most || enemy.vigour() < 0.3);
            let short = gap.length() - reach * 0.6;
            (can_spare_it && gap.length() > reach + 1.0 && short <= most).then(|| gap.normalize_or_zero() * short)
        });
        let way = self.fleeing.map(|way| way.normalize_or_zero() * most).or(closing)?;
        let landing = cx.world.blink_landing(me, way)?;
        let is_safe = cx.world.safe_ground(me.side).is_floor(Cell::at(landing)) && !cx.shuns(landing);
        let is_covered = super::caution::tower_over(me, landing, 0.0, cx.world).is_some();
        (is_safe && !is_covered && landing.distance(me.at) > way.length() / 2.0).then_some(way)
    }

    /// Itself or an ally in range, whichever of the `needy` has the least health.
    fn neediest(&self, action: &Action, cx: &BotContext, needy: impl Fn(&Body) -> bool) -> Option<BodyId> {
        let (world, me) = (cx.world, self.me);
        let mut patient = Some(me).filter(|me| needy(me) && !matches!(action.delivery, Delivery::Projectile { .. }));
        if action.range > 0.0 {
            world.bodies.spatial_index().within(me.at, action.range, |other| {
                let ally = world
                    .alive(other.id)
                    .filter(|ally| ally.side == me.side && ally.player.is_some() && ally.id != me.id && needy(ally));
                if ally.is_some_and(|ally| {
                    patient.is_none_or(|patient| ally.health < patient.health) && world.sees(me, ally.at)
                }) {
                    patient = ally;
                }
            });
        }
        patient.map(|patient| patient.id)
    }
}

/// What unlocks late is kept for a real fight.
fn is_precious(action: &Action) -> bool {
    action.ranks.unlocks_at > 1
}

/// A player, or where there are none to fight, anything.
fn is_a_worthy_foe(enemy: &Body, cx: &BotContext) -> bool {
    enemy.player.is_some() || !cx.arena.has_opponents
}

/// Whether a hostile action would not be wasted on an enemy.
fn is_worth_it(action: &Action, enemy: &Body, cx: &BotContext) -> bool {
    let (library, effects) = (&cx.arena.library, &action.effects);
    let conditions = || effects.statuses.iter().map(|status| library[*status].conditions);
    let is_for_players = is_precious(action) || conditions().any(|does| does.is_silenced || does.is_revealed);
    let has_a_boon = || enemy.statuses.iter().any(|active| library[active.status].is_a_boon());
    let only_cleanses = effects.cleanses && effects.damage == 0.0 && effects.statuses.is_empty();
    let is_a_trap = effects.zone.is_some_and(|zone| zone.kind == ZoneKind::Trap);
    (!is_for_players || is_a_worthy_foe(enemy, cx))
        && (!only_cleanses || has_a_boon())
        && !(is_a_trap && enemy.is_fixed())
}
