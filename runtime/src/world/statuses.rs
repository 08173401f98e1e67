//! Status effects on a body.

use super::harm::Source;
use super::{Body, BodyId, World};
use crate::compile::PULSE;
use crate::{Compiled, Library, StatusId, Ticks};
use arena_content::records::Control;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Affliction {
    pub status: StatusId,
    pub until: Ticks,
    /// What is left of it.
    pub shield: f32,
    source: Option<Source>,
}

impl Body {
    pub(super) fn reckon_changes(&mut self, library: &Library) {
        (self.changes, self.control) = (self.build.changes, Control::Nothing);
        for status in self.afflictions.iter().map(|affliction| &library[affliction.status]) {
            self.changes += status.changes;
            if !self.build.unstoppable && status.control as u8 > self.control as u8 {
                self.control = status.control;
            }
        }
    }

    pub fn has_status(&self, status: StatusId) -> bool {
        self.afflictions.iter().any(|affliction| affliction.status == status)
    }
}

impl World {
    /// Puts a status effect on a body, or starts it afresh.
    pub fn afflict(&mut self, id: BodyId, status: StatusId, lasts: Ticks) {
        self.afflict_from(id, status, lasts, None);
    }

    pub(super) fn afflict_from(&mut self, id: BodyId, status: StatusId, lasts: Ticks, source: Option<Source>) {
        self.awake.insert(id.index());
        let (library, body) = (&self.arena.library, &mut self.bodies[id.index()]);
        let earlier = body.afflictions.extract_if(.., |affliction| affliction.status == status).next();
        let until = (self.tick + lasts).max(earlier.map_or(0, |earlier| earlier.until));
        body.afflictions.push(Affliction { status, until, shield: library[status].shield, source });
        body.reckon_changes(library);
    }

    pub(super) fn wear_on_statuses(&mut self, arena: &Compiled, index: usize) {
        let id = self.bodies[index].id;
        for place in 0..if self.tick.is_multiple_of(PULSE) { self.bodies[index].afflictions.len() } else { 0 } {
            let Affliction { status, source, .. } = self.bodies[index].afflictions[place];
            let amount = arena.library[status].health_a_pulse * source.map_or(1.0, |source| source.strength);
            if amount > 0.0 {
                self.heal(id, amount, source);
            } else if amount < 0.0 && self.bodies[index].protected_until.max(self.truce_until) <= self.tick {
                self.wound(id, -amount, source);
            }
        }
        let body = &mut self.bodies[index];
        if body.afflictions.iter().any(|affliction| affliction.until <= self.tick) {
            body.afflictions.retain(|affliction| affliction.until > self.tick);
            body.reckon_changes(&arena.library);
        }
    }
}
