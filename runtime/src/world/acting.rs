//! From a press of a button to an action that goes off: readiness, cost and casting.

use super::harm::Source;
use super::{Body, BodyId, World};
use crate::compile::Power;
use crate::{Action, ActionId, Compiled, Event, ItemId, Subject, Ticks};
use arena_content::records::Control;

/// What an action is used through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Weapon,
    Ability(usize),
    Item(ItemId),
}

/// An action being got ready. Nothing is paid until it goes off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    trigger: Trigger,
    pub action: ActionId,
    pub until: Ticks,
}

impl Body {
    /// What its damage and healing are multiplied by.
    pub(super) fn strength(&self, action: &Action) -> f32 {
        let scaling = &action.scaling;
        let growth = scaling.attack.fraction() * self.changes.attack
            + scaling.level.fraction() * (self.build.level - 1) as f32
            + scaling.health.fraction() * self.build.health / 100.0;
        (1.0 + growth).max(0.0)
    }
}

impl World {
    /// The action behind a trigger, if the body has it, has waited long enough and has the stamina.
    #[inline]
    pub(crate) fn ready(&self, body: &Body, trigger: Trigger) -> Option<ActionId> {
        let (action, ready) = match trigger {
            Trigger::Weapon => (body.build.weapon, body.weapon_ready),
            Trigger::Ability(place) => *body.abilities.get(place)?,
            Trigger::Item(item) if self.player(body.player?).belongings.in_bag(item) > 0 => {
                let Power::Consumable(action) = self.arena.library[item].power else { return None };
                (action, body.item_ready)
            }
            Trigger::Item(_) => return None,
        };
        (ready <= self.tick && self.arena.library[action].cost <= body.stamina).then_some(action)
    }

    pub(super) fn act(&mut self, arena: &Compiled) {
        let acting = std::mem::take(&mut self.acting);
        for index in acting.iter() {
            let body = &mut self.bodies[index];
            if !body.alive {
                continue;
            }
            let (id, wish) = (body.id, body.wish.take());
            if body.control == Control::Stun {
                body.cast = None;
                continue;
            }
            let body = &self.bodies[index];
            let begin = |trigger| {
                self.ready(body, trigger).map(|action| Cast {
                    trigger,
                    action,
                    until: self.tick + arena.library[action].cast_time,
                })
            };
            let attack = || body.intent.buttons.attack.then_some(Trigger::Weapon).and_then(begin);
            let cast = body.cast.or_else(|| wish.and_then(begin)).or_else(attack);
            self.bodies[index].cast = cast.filter(|cast| cast.until > self.tick);
            if let Some(cast) = cast.filter(|cast| cast.until <= self.tick) {
                self.go_off(arena, id, cast);
            }
        }
        self.acting = acting;
    }

    fn go_off(&mut self, arena: &Compiled, id: BodyId, cast: Cast) {
        let (action, body) = (&arena.library[cast.action], &mut self.bodies[id.index()]);
        let (ready, player, at) = (self.tick + action.cooldown, body.player, body.at);
        let source = Source {
            body: id,
            player: body.owner,
            side: body.side,
            action: cast.action,
            strength: body.strength(action),
        };
        if player.is_some() {
            body.stamina = (body.stamina - action.cost).max(0.0);
        }
        if action.is_hostile() && player.is_some() {
            body.protected_until = 0;
            body.dismount(self.tick);
        }
        if body.control == Control::Nothing && !body.is_fixed() {
            body.shove += body.facing * action.effects.dash;
        }
        let kind = match cast.trigger {
            Trigger::Weapon => {
                body.weapon_ready = ready;
                Event::ATTACK
            }
            Trigger::Ability(place) => {
                body.abilities.get_mut(place).into_iter().for_each(|ability| ability.1 = ready);
                Event::ABILITY
            }
            Trigger::Item(_) => {
                body.item_ready = ready;
                Event::ITEM_USED
            }
        };
        match (cast.trigger, player) {
            (Trigger::Weapon, Some(player)) => self.use_a_charge(player),
            (Trigger::Item(item), Some(player)) => _ = self.consume(player, item),
            _ => {}
        }
        self.announce(Event { player, ..Event::seen(kind, id, at).about(Subject::Action(cast.action)) });
        if !action.effects.summons.is_empty() {
            self.summon(arena, source);
        }
        self.deliver(arena, source);
    }
}
