//! Status effects on a body.

use crate::compile::{Conditions, PULSE};
use crate::sim::bodies::ActiveStatus;
use crate::sim::{Body, BodyId, HitSource, World};
use crate::{Compiled, Library, StatusId, Ticks};

impl Body {
    pub(in crate::sim) fn recompute_modifiers(&mut self, library: &Library) {
        (self.modifiers, self.control) = (self.stats.modifiers, self.wear.control);
        self.conditions = Conditions::default();
        for status in self.statuses.iter().map(|active| &library[active.status]) {
            let (all, own, can_be_stopped) = (&mut self.conditions, status.conditions, !self.stats.unstoppable);
            all.is_silenced |= own.is_silenced && can_be_stopped;
            all.is_taunted |= own.is_taunted && can_be_stopped;
            all.is_stealthed |= own.is_stealthed;
            all.is_revealed |= own.is_revealed;
            self.modifiers += status.modifiers;
            if !self.stats.unstoppable && status.control as u8 > self.control as u8 {
                self.control = status.control;
            }
        }
    }

    pub fn has_status(&self, status: StatusId) -> bool {
        self.statuses.iter().any(|active| active.status == status)
    }
}

impl World {
    /// Puts a status effect on a body, or starts it afresh.
    pub fn afflict(&mut self, id: BodyId, status: StatusId, lasts: Ticks) {
        self.apply_status(id, status, lasts, None);
    }

    pub(in crate::sim) fn apply_status(
        &mut self,
        id: BodyId,
        status: StatusId,
        lasts: Ticks,
        source: Option<HitSource>,
    ) {
        let (library, body) = (&self.arena.library, self.bodies.get_mut(id));
        let earlier = body.statuses.extract_if(.., |active| active.status == status).next();
        let until = (self.timeline.tick() + lasts).max(earlier.map_or(0, |earlier| earlier.until));
        let shield = library[status].shield * source.map_or(1.0, |source| source.by_rank);
        body.statuses.push(ActiveStatus { status, until, shield, source });
        if library[status].conditions.is_stealthed && earlier.is_none() {
            body.exposed_until = 0;
        }
        body.recompute_modifiers(library);
    }

    pub(crate) fn cure(&mut self, id: BodyId, status: StatusId) {
        let body = self.bodies.get_mut(id);
        body.statuses.retain(|active| active.status != status);
        body.recompute_modifiers(&self.arena.library);
    }

    /// Takes off a body's harmful status effects, or its `boons`.
    pub(super) fn cleanse(&mut self, id: BodyId, boons: bool) {
        let (library, body) = (&self.arena.library, self.bodies.get_mut(id));
        body.statuses.retain(|active| library[active.status].is_a_boon() != boons);
        body.recompute_modifiers(library);
    }

    pub(in crate::sim) fn tick_statuses(&mut self, arena: &Compiled, index: usize) {
        let id = self.bodies[index].id;
        for place in 0..if self.timeline.tick().is_multiple_of(PULSE) { self.bodies[index].statuses.len() } else { 0 } {
            let ActiveStatus { status, source, .. } = self.bodies[index].statuses[place];
            let amount = arena.library[status].health_a_pulse * source.map_or(1.0, |source| source.strength);
            if amount > 0.0 {
                self.heal(id, amount, source);
            } else if amount < 0.0 && !self.is_protected(&self.bodies[index]) {
                self.damage(id, -amount, source);
            }
        }
        let body = self.bodies.get_mut_quietly(index);
        if body.statuses.iter().any(|active| active.until <= self.timeline.tick()) {
            body.statuses.retain(|active| active.until > self.timeline.tick());
            body.recompute_modifiers(&arena.library);
        }
    }
}
