//! Someone who leaves a match and comes back is the same player, so leaving gains them nothing.

use crate::sim::{Entrant, Event, Phase, PlayerId, World};
use crate::{PersonId, Ticks};
use serde::Serialize;

/// What a player left behind them.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Absence {
    round: u32,
    /// When they could be on the map again in that round, if at all.
    back_at: Option<Ticks>,
}

impl World {
    /// Leaving on one's feet costs what a death would, or it would be a free way home.
    pub(super) fn absence(&mut self, id: PlayerId) -> Absence {
        let back_at = match self.phase() {
            Phase::Live if self.body_of(id).alive => self.lose_a_life(id),
            Phase::Waiting | Phase::WarmUp { .. } => Some(self.tick()),
            _ => self.player(id).respawn_at,
        };
        Absence { round: self.round(), back_at }
    }

    /// The latest place on the roster that a person has had, whether or not they are still in it.
    pub(crate) fn last_stay(&self, person: PersonId) -> Option<PlayerId> {
        self.roster().filter(|(_, player)| player.person == Some(person)).last().map(|(id, _)| id)
    }

    /// Who a person was, if they have played in this match and left. Nothing is at stake where play never ends.
    pub(crate) fn former_player(&self, person: PersonId) -> Option<PlayerId> {
        let id = self.last_stay(person)?;
        let player = self.player(id);
        (!player.present && player.has_played && !self.arena.is_open_ended).then_some(id)
    }

    pub(super) fn readmit(&mut self, id: PlayerId, entrant: &Entrant) {
        let (player, is_live) = (self.player(id), !matches!(self.phase(), Phase::Waiting | Phase::WarmUp { .. }));
        let back_at = match player.absence {
            _ if self.side(player.side).eliminated => None,
            Some(absence) if absence.round == self.round() => absence.back_at,
            _ if is_live => self.arena.settings.respawn.returns.then_some(self.tick()),
            _ => Some(self.tick()),
        };
        let class = self.class_on_joining(id, player.side);
        self.pieces.disown(id);
        let player = self.roster.player_mut(id);
        (player.respawn_at, player.class, player.attendance.is_dropped, player.attendance.idle) =
            (back_at, class, false, 0);
        player.belongings.keep_what_is_owned(&self.arena.library, &entrant.character);
        (player.character, player.paid_today) = (Some(Box::new(entrant.character.clone())), entrant.paid_today);
        self.roster.restore(id, &mut self.rng);
        self.announce(Event::by(Event::JOINED, id));
    }
}
