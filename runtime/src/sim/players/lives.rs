//! Lives, and the wait to respawn after losing one.

use crate::sim::{PlayerId, World};
use crate::{Ticks, ticks};

impl World {
    /// How many lives a player has left, counting any that they are in. `None` if they never run out.
    pub fn lives(&self, id: PlayerId) -> Option<u32> {
        let player = self.player(id);
        let usual = || self.arena.settings.respawn_of(self.arena.sides, player.side.index()).lives;
        Some(player.lives_given.or_else(usual)?.saturating_sub(player.lives_lost))
    }

    /// Takes a life from a player, and gives when they respawn.
    pub(in crate::sim) fn lose_a_life(&mut self, id: PlayerId) -> Option<Ticks> {
        self.roster.player_mut(id).lives_lost += 1;
        let respawn = self.arena.settings.respawn_of(self.arena.sides, self.player(id).side.index());
        let growth = (f64::from(self.clock()) * respawn.growth.0 / 60.0) as Ticks;
        let growth = growth + ticks(self.arena.settings.levels.respawn_delay) * self.player(id).progress.gained;
        let returns = (respawn.returns || self.player(id).lives_given.is_some()) && self.lives(id) != Some(0);
        returns.then(|| self.tick() + ticks(respawn.delay) + growth)
    }
}
