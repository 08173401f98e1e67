//! Passives, which answer a hit, a kill or low health, or go off all the time.

use super::Hit;
use crate::compile::{Delivery, PULSE, Reflex};
use crate::sim::{Body, BodyId, World};
use crate::{ActionId, Compiled, Library};
use arena_content::records::{Occasion, Recipient};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Provocation {
    body: BodyId,
    when: Occasion,
    other: Option<BodyId>,
}

impl Body {
    pub(crate) fn all_passives<'a>(&'a self, library: &'a Library) -> impl Iterator<Item = (ActionId, Reflex)> {
        let granted = self.statuses.iter().flat_map(|active| &library[active.status].passives);
        self.passives.iter().chain(granted).filter_map(|action| Some((*action, library[*action].reflex?)))
    }

    #[inline]
    fn may_have_passives(&self) -> bool {
        !self.passives.is_empty() || !self.statuses.is_empty()
    }
}

impl World {
    #[inline]
    pub(super) fn provoke(&mut self, body: BodyId, when: Occasion, other: Option<BodyId>) {
        if self.arena.has_passives && self.body(body).may_have_passives() {
            self.combat.provocations.push(Provocation { body, when, other });
        }
    }

    /// Their hits land together, after all the others of the tick.
    pub(super) fn answer_with_passives(&mut self, arena: &Compiled) {
        for place in 0..if self.tick().is_multiple_of(PULSE) { self.bodies.len() } else { 0 } {
            let body = &self.bodies[place];
            self.provoke(body.id, Occasion::Always, body.last_attacker);
        }
        let mut provocations = std::mem::take(&mut self.combat.provocations);
        for provocation in provocations.drain(..) {
            let Some(body) = self.alive(provocation.body).filter(|body| body.health > 0.0) else { continue };
            let is_due = |(action, reflex): &(ActionId, Reflex)| {
                let by_a_player = || provocation.other.is_some_and(|other| self.body(other).player.is_some());
                reflex.when == provocation.when
                    && body.rested_at(*action) <= self.tick()
                    && match reflex.when {
                        Occasion::LowHealth => body.health < body.full_health() * reflex.below,
                        Occasion::Always => true,
                        _ => !reflex.players_only || by_a_player(),
                    }
            };
            for (action, reflex) in body.all_passives(&arena.library).filter(is_due).collect::<Vec<_>>() {
                if reflex.chance >= 1.0 || self.luck.chance(reflex.chance) {
                    self.set_off(arena, provocation, action, reflex.affects);
                }
            }
        }
        self.combat.provocations = provocations;
        self.land_hits(arena);
    }

    fn set_off(&mut self, arena: &Compiled, provocation: Provocation, id: ActionId, affects: Recipient) {
        let (action, body, tick) = (&arena.library[id], self.body(provocation.body), self.tick());
        let target = match affects {
            Recipient::Other => provocation.other.map(|other| self.body(other)).filter(|other| other.side != body.side),
            _ => Some(body),
        };
        // The same one from two sources counts once.
        let Some(target) = target.filter(|_| body.rested_at(id) <= tick) else { return };
        let (source, heading) = (body.source_of(id, action, 1), (target.at - body.at).normalize_or(body.facing));
        let (at, target) = (target.at, provocation.other.filter(|_| affects == Recipient::Other).unwrap_or(body.id));
        self.bodies.get_mut_quietly(source.body.index()).wait_for(id, tick + action.cooldown);
        self.affect_the_user(arena, source, heading * action.effects.blink);
        self.leave_behind(arena, source, at, heading);
        match (affects, &action.delivery) {
            _ if action.effects.zone.is_some() => {}
            (Recipient::Allies | Recipient::Enemies, Delivery::Area { radius, .. }) => {
                self.hit_all_within(arena, source, at, *radius)
            }
            _ => self.combat.hits.push(Hit { source, target, heading }),
        }
    }
}
