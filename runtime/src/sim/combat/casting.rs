//! From a press of a button to an action that goes off: readiness, cost and casting.

use crate::compile::ItemUse;
use crate::sim::bodies::Cast;
use crate::sim::{ActionSlot, Body, BodyId, HitSource, World};
use crate::{Action, ActionId, Compiled, Event, ItemId, Subject, Ticks};
use arena_content::Vec2;
use arena_content::records::Control;
use arena_content::records::Hands;

/// The points of a resource that stand for the whole of a stamina bar.
const POINTS: f32 = 100.0;

impl Body {
    /// What its damage and healing are multiplied by.
    pub(in crate::sim) fn strength(&self, action: &Action) -> f32 {
        let scaling = &action.scaling;
        let growth = scaling.attack.fraction() * self.modifiers.attack
            + scaling.level.fraction() * (self.stats.level - 1) as f32
            + scaling.health.fraction() * self.stats.health / 100.0;
        (1.0 + growth).max(0.0)
    }

    #[inline]
    pub(super) fn source_of(&self, id: ActionId, action: &Action, rank: u32) -> HitSource {
        let by_rank = action.ranks.strength_at(rank);
        let strength = self.strength(action) * by_rank;
        HitSource { body: self.id, player: self.owner, side: self.side, action: id, strength, by_rank }
    }

    #[inline]
    fn can_pay(&self, action: &Action) -> bool {
        // A hair's grace, since a cost is kept as a share.
        if self.stats.pool.full > 0.0 {
            action.cost * POINTS <= self.resource + 1e-3
        } else {
            action.cost <= self.stamina
        }
    }

    #[inline]
    pub(super) fn gain_resource(&mut self, amount: f32) {
        self.resource = (self.resource + amount).clamp(0.0, self.stats.pool.full);
    }
}

impl World {
    /// The action behind a slot, if the body has it, has waited long enough and can pay for it.
    #[inline]
    pub(crate) fn ready(&self, body: &Body, slot: ActionSlot) -> Option<ActionId> {
        let (action, ready) = match slot {
            ActionSlot::Weapon if body.can_attack() => (body.stats.weapon, body.weapon_ready),
            ActionSlot::Weapon => return None,
            _ if body.load.hands != Hands::Free || body.wear.is_disarmed => return None,
            ActionSlot::Ability(place) => {
                let is_unlocked =
                    |action: ActionId| self.arena.library[action].ranks.unlocks_at <= body.stats.seniority;
                *body.abilities.get(place).filter(|(action, _)| !body.conditions.is_silenced && is_unlocked(*action))?
            }
            ActionSlot::Item(item) => self.use_of(body, item)?,
        };
        (ready <= self.timeline.tick() && body.can_pay(&self.arena.library[action])).then_some(action)
    }

    /// What using an item would do, and when it is ready.
    pub(crate) fn use_of(&self, body: &Body, item: ItemId) -> Option<(ActionId, Ticks)> {
        let (library, belongings) = (&self.arena.library, &self.player(body.player?).belongings);
        if let ItemUse::Consumable(action) = library[item].usage {
            return (belongings.in_bag(item) > 0).then_some((action, body.item_ready));
        }
        let active = library[item].active.filter(|_| !body.conditions.is_silenced)?;
        let spare = body.cooldown(&library[active], 1) * (library[active].stored - 1);
        let is_in_use = belongings.in_use(library).any(|thing| thing.item == item);
        is_in_use.then(|| (active, body.rested_at(active).saturating_sub(spare)))
    }

    /// Begins what a body has asked to use, or carries on with what it is casting.
    pub(super) fn cast(&mut self, arena: &Compiled, place: usize) {
        let (tick, body) = (self.tick(), self.bodies.get_mut_quietly(place));
        if !body.alive {
            return;
        }
        let (id, requested) = (body.id, body.requested.take());
        if body.control == Control::Stun {
            return body.cast = None;
        }
        if body.conditions.is_silenced {
            body.cast.take_if(|cast| matches!(cast.slot, ActionSlot::Ability(_)) || cast.repeats > 0);
        }
        let body = &self.bodies[place];
        let begin = |slot| {
            let action = self.ready(body, slot)?;
            Some(Cast { slot, action, until: tick + arena.library[action].cast_time, repeats: 0 })
        };
        let attack = || body.intent.buttons.attack.then_some(ActionSlot::Weapon).and_then(begin);
        let Some(cast) = body.cast.or_else(|| requested.and_then(begin)).or_else(attack) else { return };
        let (action, aim) = (&arena.library[cast.action], body.intent.aim);
        if cast.until > tick {
            return self.bodies.get_mut_quietly(place).cast = Some(cast);
        }
        let repeats = if cast.repeats > 0 { cast.repeats - 1 } else { action.channel.0 };
        self.bodies.get_mut_quietly(place).cast =
            (repeats > 0).then(|| Cast { until: tick + action.channel.1, repeats, ..cast });
        let rank = self.rank(&self.bodies[place], cast.action);
        let source = self.bodies[place].source_of(cast.action, action, rank);
        let kind = if cast.repeats > 0 { Event::CHANNELLED } else { self.pay_for(arena, id, cast, rank) };
        self.go_off(arena, source, kind, aim);
    }

    /// Takes the cost and starts the wait, and gives the kind of event that the use is.
    fn pay_for(&mut self, arena: &Compiled, id: BodyId, cast: Cast, rank: u32) -> &'static str {
        let (action, body) = (&arena.library[cast.action], self.bodies.get_mut_quietly(id.index()));
        let (tick, player, cooldown) = (self.timeline.tick(), body.player, body.cooldown(action, rank));
        match player {
            Some(_) if body.stats.pool.full > 0.0 => body.resource = (body.resource - action.cost * POINTS).max(0.0),
            Some(_) => body.stamina = (body.stamina - action.cost).max(0.0),
            None => {}
        }
        let ready = body.spend_a_charge((cast.action, action), cooldown, tick);
        match cast.slot {
            ActionSlot::Weapon => {
                body.weapon_ready = ready;
                if let Some(player) = player.filter(|_| body.load.hands == Hands::Free) {
                    self.use_a_charge(player);
                }
                Event::ATTACK
            }
            ActionSlot::Ability(place) => {
                body.abilities.get_mut(place).into_iter().for_each(|ability| ability.1 = ready);
                Event::ABILITY
            }
            ActionSlot::Item(item) if matches!(arena.library[item].usage, ItemUse::Consumable(_)) => {
                body.item_ready = ready;
                player.into_iter().for_each(|player| _ = self.consume(player, item));
                Event::ITEM_USED
            }
            ActionSlot::Item(_) => {
                body.wait_for(cast.action, ready.max(body.rested_at(cast.action)));
                Event::ITEM_USED
            }
        }
    }

    /// Has a body use an action toward a place, with no cost and no wait. Its hits land in the next tick.
    pub(crate) fn use_freely(&mut self, id: BodyId, action: ActionId, toward: Vec2) {
        let (arena, rank) = (self.arena.clone(), self.rank(self.body(id), action));
        let body = self.body_mut(id);
        let (aim, source) = (toward - body.at, body.source_of(action, &arena.library[action], rank));
        body.facing = aim.normalize_or(body.facing);
        self.go_off(&arena, source, Event::CHANNELLED, aim);
    }

    fn go_off(&mut self, arena: &Compiled, source: HitSource, kind: &'static str, aim: Vec2) {
        let (action, body) = (&arena.library[source.action], self.bodies.get_mut_quietly(source.body.index()));
        let (tick, player, at) = (self.timeline.tick(), body.player, body.at);
        if action.is_hostile() {
            body.expose(tick);
            if body.conditions.is_stealthed {
                body.statuses.retain(|active| !arena.library[active.status].conditions.is_stealthed);
                body.recompute_modifiers(&arena.library);
            }
        }
        if action.is_hostile() && player.is_some() {
            body.protected_until = 0;
            body.dismount(tick);
        }
        if !action.effects.summons.is_empty() && player.is_some() {
            body.protected_until = 0;
        }
        let way = if aim == Vec2::ZERO { body.facing * action.effects.blink } else { aim };
        self.announce(Event { player, ..Event::seen(kind, source.body, at).about(Subject::Action(source.action)) });
        self.affect_the_user(arena, source, way);
        self.deliver(arena, source, aim + (at - self.body(source.body).at));
    }

    /// Dashing, blinking along `way`, and summoning.
    #[inline]
    pub(super) fn affect_the_user(&mut self, arena: &Compiled, source: HitSource, way: Vec2) {
        let (effects, body) = (&arena.library[source.action].effects, self.body(source.body));
        if body.control == Control::Nothing && !body.is_fixed() {
            if effects.dash != 0.0 {
                let dash = body.facing * effects.dash;
                self.body_mut(source.body).knockback += dash;
            }
            if effects.blink > 0.0 {
                self.blink(source.body, way.clamp_length_max(effects.blink));
            }
        }
        if !effects.summons.is_empty() {
            self.summon(arena, source);
        }
    }
}
