//! Evening the teams by moving a person.

use crate::sim::{Event, Phase, PlayerId, SideId, World};

impl World {
    /// With bots in the match, the numbers are those that the author or the players asked for.
    fn evens_teams(&self) -> bool {
        self.arena.settings.fair_play.even_teams
            && self.arena.teams() > 1
            && self.present().all(|(_, player)| player.person.is_some())
    }

    /// For someone who is about to respawn. An empty team is left empty, or nobody could win by forfeit.
    pub(super) fn even_the_teams(&mut self, id: PlayerId) {
        let is_a_respawn = self.player(id).deaths > 0 || self.round() > 1;
        if self.player(id).person.is_none() || !is_a_respawn || !self.evens_teams() {
            return;
        }
        // Teams that are meant to differ in size are even when they are as full as each other.
        let share =
            |side: SideId, more: i32| (self.side(side).members as i32 + more) as f32 / self.room(Some(side)) as f32;
        let own = share(self.player(id).side, -1);
        let short = self.sides().filter(|(id, side)| side.contending() && share(*id, 1) <= own);
        if let Some((side, _)) = short.min_by_key(|(_, side)| side.members) {
            self.change_side(id, side);
        }
    }

    /// Before the start, if all are on one team, the last to have come goes to another.
    pub(in crate::sim) fn split_a_lone_team(&mut self) {
        let last = self.roster().filter(|(_, player)| player.present).last().map(|(id, _)| id);
        let empty = self.sides().find(|(_, side)| side.members == 0).map(|(id, _)| id);
        if let Some((id, side)) = last.zip(empty).filter(|_| self.phase() != Phase::Live && self.evens_teams()) {
            self.change_side(id, side);
            self.remove_followers(id);
            self.body_mut(self.player(id).body).alive = false;
            self.roster.player_mut(id).respawn_at = Some(self.timeline.tick());
        }
    }

    fn change_side(&mut self, id: PlayerId, side: SideId) {
        self.roster.player_mut(id).class = self.class_on_joining(id, side);
        self.roster.change_side(id, side);
        self.body_mut(self.player(id).body).side = side;
        self.announce(Event { side: Some(side), ..Event::by(Event::TEAM_CHANGED, id) });
    }
}
