//! What triggers do to players that no mechanic does.

use super::Origin;
use crate::compile::{Loadout, RoleId, Wear};
use crate::sim::{Event, PlayerId, SideId, World};
use crate::{ItemId, Ticks};

impl World {
    /// A role with a kit of its own changes what they have at once, and so does taking one away.
    pub(crate) fn set_role(&mut self, id: PlayerId, role: Option<RoleId>) {
        let (arena, body) = (self.arena.clone(), self.player(id).body);
        let wear = role.map_or(Wear::default(), |role| arena.library[role].wear(role));
        let before = std::mem::replace(&mut self.body_mut(body).wear, wear).role;
        if before == role {
            return;
        }
        self.body_mut(body).cast = None;
        match before.into_iter().chain(role).any(|role| arena.library[role].loadout.is_some()) {
            true => self.issue_kit(id),
            false => self.recompute_stats(id),
        }
    }

    /// In place of their kit, until they next spawn.
    pub(crate) fn lend_kit(&mut self, id: PlayerId, kit: &Loadout) {
        self.roster.player_mut(id).kit = kit.kit;
        let belongings = &mut self.roster.player_mut(id).belongings;
        belongings.start_a_life();
        belongings.issue(&self.arena.library, kit, Origin::Lent);
        self.change_hands(id);
    }

    pub(crate) fn arm(&mut self, id: PlayerId, item: ItemId) {
        self.roster.player_mut(id).belongings.lend(&self.arena.library, item);
        self.change_hands(id);
    }

    pub(crate) fn confiscate(&mut self, id: PlayerId, item: ItemId) {
        self.roster.player_mut(id).belongings.lose(item);
        self.change_hands(id);
    }

    pub(crate) fn recharge(&mut self, id: PlayerId) {
        self.roster.player_mut(id).belongings.recharge();
        self.body_mut(self.player(id).body).abilities.iter_mut().for_each(|(_, ready)| *ready = 0);
        self.body_mut(self.player(id).body).waits.clear();
        self.recompute_stats(id);
    }

    pub(crate) fn add_charges(&mut self, id: PlayerId, charges: i32) {
        self.roster.player_mut(id).belongings.add_charges(&self.arena.library, charges);
        self.recompute_stats(id);
    }

    /// Someone who is out comes back if they are given any.
    pub(crate) fn set_lives(&mut self, id: PlayerId, lives: u32) {
        let is_in_play = self.in_play(id);
        let player = self.roster.player_mut(id);
        (player.lives_lost, player.lives_given) = (0, Some(lives));
        if lives == 0 || !is_in_play {
            self.set_respawn(id, (lives > 0).then_some(0));
        }
    }

    pub(crate) fn put_out(&mut self, id: PlayerId) {
        if self.player(id).withdrawn_at.is_none() {
            self.land_at_once(self.player(id).body);
            self.withdraw(id);
            self.announce(Event::by(Event::ELIMINATED, id));
        }
    }

    fn change_hands(&mut self, id: PlayerId) {
        self.body_mut(self.player(id).body).cast = None;
        self.recompute_stats(id);
    }

    /// Until the round ends, with no announcement, and whatever the teams' sizes.
    pub(crate) fn move_to_team(&mut self, id: PlayerId, side: SideId) {
        if self.player(id).side != side && side.index() < self.arena.teams() && !self.side(side).eliminated {
            self.remove_followers(id);
            let own = self.player(id).moved_from.unwrap_or(self.player(id).side);
            self.roster.change_side(id, side);
            self.roster.player_mut(id).moved_from = Some(own);
            self.body_mut(self.player(id).body).side = side;
        }
    }

    pub(crate) fn can_come_back(&self, id: PlayerId) -> bool {
        let player = self.player(id);
        !self.body_of(id).alive && player.withdrawn_at.is_none() && !self.side(player.side).eliminated
    }

    /// With `None`, a dead player stays out.
    pub(crate) fn set_respawn(&mut self, id: PlayerId, after: Option<Ticks>) {
        if self.can_come_back(id) {
            self.roster.player_mut(id).respawn_at = after.map(|after| self.timeline.tick().saturating_add(after));
            self.roster.note_change();
        }
    }

    pub(crate) fn set_score(&mut self, id: PlayerId, score: i64) {
        self.roster.player_mut(id).score = score;
    }
}
