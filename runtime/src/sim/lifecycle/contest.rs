//! Whether a match is being contested by people, and the forfeit when it no longer is.

use crate::sim::{Outcome, Phase, Player, PlayerId, SideId, World};
use crate::{Ticks, ticks};
use serde::Serialize;

/// Nothing in it changes while only bots play.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Contest {
    /// By side, the live ticks in which it had an active person.
    active: Vec<Ticks>,
    unopposed: Option<Unopposed>,
    /// How much had been played when the fighting was over, if play goes on after that.
    settled_after: Option<Ticks>,
    had_a_kick: bool,
    was_forfeited: bool,
    /// Live ticks since any person was in play.
    pub(super) unattended: Ticks,
}

/// When one side's last opponent left or dropped.
#[derive(Clone, Copy, Serialize)]
struct Unopposed {
    tick: Ticks,
    played: Ticks,
}

impl Contest {
    pub fn had_a_kick(&self) -> bool {
        self.had_a_kick
    }

    /// What is played from now on, such as a winner's walk to the crown, needs no opponent.
    pub fn settle(&mut self, played: Ticks) {
        self.settled_after = Some(played);
    }

    pub fn was_forfeited(&self) -> bool {
        self.was_forfeited
    }
}

impl World {
    /// The side of each player who can play on, now or in the next round.
    fn sides_playing(&self, with_the_dropped: bool) -> impl Iterator<Item = SideId> {
        let counts = move |(id, player): &(PlayerId, &Player)| {
            (with_the_dropped || !player.attendance.is_dropped)
                && (self.can_still_play(*id) || self.arena.settings.rounds.on)
        };
        self.present().filter(counts).map(|(_, player)| player.side)
    }

    fn has_two_sides(&self, with_the_dropped: bool) -> bool {
        let mut sides = self.sides_playing(with_the_dropped);
        sides.next().is_some_and(|first| sides.any(|side| side != first))
    }

    /// Whether at least two sides have someone who is connected and can play on.
    pub(in crate::sim) fn is_opposed(&self) -> bool {
        self.has_two_sides(false)
    }

    /// As play goes live, since until then a drop starts no wait.
    pub(super) fn note_drops_in_the_warm_up(&mut self) {
        if self.arena.has_opponents && self.has_two_sides(true) && !self.is_opposed() {
            let now = Unopposed { tick: self.tick(), played: self.timeline.played() };
            self.contest.unopposed.get_or_insert(now);
        }
    }

    /// Whether the first round has gone live, and the last is not over.
    pub(crate) fn is_under_way(&self) -> bool {
        self.timeline.played() > 0 && !matches!(self.phase(), Phase::Over(_))
    }

    /// After someone has left or dropped. `was_opposed` is how it stood before.
    pub(in crate::sim) fn note_a_loss(&mut self, was_opposed: bool) {
        if was_opposed && self.arena.has_opponents && self.is_under_way() && !self.is_opposed() {
            self.contest.unopposed = Some(Unopposed { tick: self.tick(), played: self.timeline.played() });
        }
    }

    pub(in crate::sim) fn kick(&mut self, id: PlayerId) {
        self.contest.had_a_kick |= self.is_under_way() && self.player(id).has_played;
        self.remove_player(id);
    }

    /// Once in each live tick, after attendance.
    pub(crate) fn follow_the_contest(&mut self) {
        let (inactive_after, played) = (ticks(self.arena.settings.fair_play.inactive_after), self.timeline.played());
        let (mut active, mut attended) = (vec![false; self.roster.sides().len()], false);
        for (id, player) in self.roster().filter(|(_, player)| player.person.is_some()) {
            // Someone who has got out has done their part, and someone knocked out of a round is back in the next.
            let takes_part = player.withdrawn_at.is_some()
                || player.present && (self.can_still_play(id) || self.arena.settings.rounds.on && player.has_played);
            active[player.side.index()] |= takes_part && player.attendance.is_active(inactive_after);
            attended |= player.present && self.can_still_play(id);
        }
        self.contest.active.resize(active.len(), 0);
        self.contest.active.iter_mut().zip(active).for_each(|(sum, is_active)| *sum += Ticks::from(is_active));
        self.contest.unattended = if attended { 0 } else { (self.contest.unattended + 1).min(played + 1) };
        if self.contest.unopposed.is_some() && self.is_opposed() {
            self.contest.unopposed = None;
        }
    }

    /// The side that is alone, or `None` while a dropped opponent may return; and the ticks until it wins.
    /// Where a mechanic alone ends play, there is still a crown to take or an exit to reach.
    pub(crate) fn forfeit_due(&self) -> Option<(Option<SideId>, Ticks)> {
        let since = self.contest.unopposed.filter(|_| !self.arena.ends_by_a_mechanic)?.tick;
        let mut sides = self.sides_playing(true);
        let alone = sides.next().filter(|first| sides.all(|side| side == *first));
        Some((alone, (since + ticks(self.arena.settings.fair_play.forfeit_after)).saturating_sub(self.tick())))
    }

    /// The end of the match, if the wait for opponents is over.
    pub(crate) fn forfeit(&mut self) -> Option<Outcome> {
        let (Some(winner), 0) = self.forfeit_due()? else { return None };
        self.contest.was_forfeited = true;
        Some(Outcome::by_play(Some(winner)))
    }

    /// Whether one side's opponents all left before this much had been played.
    pub(crate) fn was_unopposed_before(&self, played: Ticks) -> bool {
        self.contest.unopposed.is_some_and(|since| since.played < played)
    }

    /// How many sides had an active person for this share of the live time.
    pub(crate) fn sides_active_for(&self, share: f32) -> usize {
        let fought =
            self.contest.settled_after.filter(|_| !self.arena.settings.rounds.on).unwrap_or(self.timeline.played());
        let was_there = |side: SideId| {
            let mut members = self.roster().filter(|(_, player)| player.side == side);
            share == 0.0 || members.any(|(_, player)| !player.attendance.was_never_there(self.timeline.played()))
        };
        let sides = (0..).map(SideId).zip(&self.contest.active);
        sides.filter(|(side, active)| **active as f32 >= fought as f32 * share && was_there(*side)).count()
    }
}
