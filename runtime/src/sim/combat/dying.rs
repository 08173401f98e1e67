//! Deaths that are held back for a moment, so that a trigger can prevent them.

use crate::sim::{PlayerId, World};
use crate::ticks;

impl World {
    /// Those who would have died in this tick. Each must then be passed to [`World::finish_dying`].
    pub(crate) fn take_the_dying(&mut self) -> Vec<PlayerId> {
        std::mem::take(&mut self.combat.dying)
    }

    /// Who would get the kill.
    pub(crate) fn likely_killer(&self, victim: PlayerId) -> Option<PlayerId> {
        let (body, window) = (self.body_of(victim), ticks(self.arena.settings.scores.credit_window));
        let mut attackers = body.attackers.iter().rev().filter(|(_, when)| self.tick() - when <= window);
        attackers.find(|(attacker, _)| self.player(*attacker).side != body.side).map(|(attacker, _)| *attacker)
    }

    pub(crate) fn finish_dying(&mut self, player: PlayerId) {
        let body = self.body_of(player);
        if body.alive && body.health <= 0.0 {
            self.land_at_once(body.id);
            self.kill_player(&self.arena.clone(), player);
        }
    }
}
