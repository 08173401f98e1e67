//! When a bot uses an ability or a consumable. It goes by what each one does, so it can use any that an author makes.

use super::Senses;
use super::fighting::Fight;
use crate::compile::{Delivery, Skill};
use crate::world::{Body, BodyId, Trigger};
use crate::{Action, Command};
use arena_content::Vec2;

/// Healing is held back until this share of it would not be wasted.
const WORTH_HEALING: f32 = 0.8;

/// Where something is to be pointed.
#[derive(Clone, Copy)]
pub(super) enum Mark {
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
    pub fn choose(&self, skill: Skill, senses: &mut Senses) -> Option<(Command, Mark)> {
        let (world, me) = (senses.world, self.me);
        let abilities = (0..me.abilities.len())
            .filter(|_| skill.uses_abilities)
            .map(|place| (Trigger::Ability(place), Command::Ability(place)));
        let bag =
            world.player(me.player?).belongings.bag().iter().filter(|stack| skill.uses_potions && stack.count > 0);
        let ready = bag
            .map(|stack| (Trigger::Item(stack.item), Command::Use(stack.item)))
            .chain(abilities)
            .filter_map(|(trigger, command)| Some((world.ready(me, trigger)?, command)));
        let chosen = { ready }
            .find_map(|(action, command)| Some((command, self.mark_for(&senses.arena.library[action], senses)?)));
        chosen.filter(|_| me.cast.is_none() && senses.rng.chance(0.15 + 0.85 * skill.judgement))
    }

    fn mark_for(&self, action: &Action, senses: &Senses) -> Option<Mark> {
        let (me, effects) = (self.me, &action.effects);
        let engaged = self.enemy.filter(|enemy| {
            self.fight.can_strike(me, enemy, &senses.arena.library[me.build.weapon], senses)
                || senses.world.tick <= me.last_hurt + 20
        });
        let lands_safely = |toward: Vec2| {
            effects.dash == 0.0
                || senses.world.grid().clear_walk(me.at, me.at + toward.normalize_or_zero() * effects.dash * 1.2, 0.3)
        };
        if action.is_hostile() {
            return self
                .enemy
                .filter(|enemy| self.fight.can_strike(me, enemy, action, senses) && lands_safely(enemy.at - me.at))
                .map(|enemy| Mark::Body(enemy.id));
        }
        if effects.dash != 0.0 {
            let reach = senses.arena.library[me.build.weapon].range;
            let closing = self
                .enemy
                .map(|enemy| enemy.at - me.at)
                .filter(|gap| (reach + 1.0..reach + effects.dash.abs() + 1.0).contains(&gap.length()));
            return self
                .fleeing
                .or(closing)
                .map(|way| way * effects.dash.signum())
                .filter(|way| lands_safely(*way))
                .map(Mark::Along);
        }
        let over_time = effects.statuses.iter().map(|status| &senses.arena.library[*status]);
        let healing = effects.heal
            + over_time
                .map(|status| status.health_a_pulse * (status.lasts / crate::compile::PULSE) as f32)
                .sum::<f32>();
        if healing > 0.0 {
            return self.most_hurt(action, healing, senses).map(Mark::Body);
        }
        // Whatever else is for itself or its allies is taken to be a help in a fight.
        let helps = !effects.summons.is_empty() || effects.statuses.iter().any(|status| !me.has_status(*status));
        engaged.filter(|_| helps && effects.damage < me.health).map(|_| Mark::Body(me.id))
    }

    fn most_hurt(&self, action: &Action, healing: f32, senses: &Senses) -> Option<BodyId> {
        let (world, me) = (senses.world, self.me);
        let missing = |body: &Body| body.full_health() - body.health;
        let needy = |body: &Body| missing(body) >= (healing * WORTH_HEALING).min(body.full_health() * 0.6);
        let mut patient = Some(me).filter(|me| needy(me) && !matches!(action.delivery, Delivery::Projectile { .. }));
        if action.range > 0.0 {
            world.nearby.within(me.at, action.range, |other| {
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
