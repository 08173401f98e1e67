//! Who has won a round or a match, by the ways to win.

use super::{CounterId, Outcome, Phase, Side, SideId, World};
use crate::compile::Standings;
use crate::{Compiled, EndedBy, Event, Ticks, ticks};

/// Play that goes on after a tie.
#[derive(Clone, Debug)]
pub(crate) struct SuddenDeath {
    tied: Vec<SideId>,
    counter: CounterId,
}

/// The one side among some, or `None` if there are more or none.
fn sole(mut sides: impl Iterator<Item = SideId>) -> Option<SideId> {
    sides.next().filter(|_| sides.next().is_none())
}

impl World {
    /// Has time run out at this reading of the clock, in place of any limit that it had.
    pub fn set_deadline(&mut self, clock: Ticks) {
        self.deadline = Some(clock);
    }

    /// Ticks until time runs out, if it ever does.
    pub fn time_left(&self) -> Option<Ticks> {
        self.deadline.or(self.arena.time_limit).map(|end| end.saturating_sub(self.clock))
    }

    /// Runs the clock, and gives the end of the round or the match if the ways to win have decided it.
    pub(crate) fn judge(&mut self, arena: &Compiled) -> Option<Outcome> {
        (self.clock, self.played, self.tie) = (self.clock + 1, self.played + 1, None);
        if std::mem::take(&mut self.roster_changed) {
            self.note_who_is_out();
            self.standing_changed = true;
        }
        let (out_of_time, at_a_deadline) =
            (self.deadline.is_some_and(|end| self.clock >= end), arena.deadlines.contains(&self.clock));
        if !std::mem::take(&mut self.standing_changed) && !out_of_time && !at_a_deadline {
            return None;
        }
        if self.sides.iter().all(|side| side.out_at.is_some()) && self.meeting(self.clock).next().is_none() {
            return Some(Outcome::by_play(None));
        }
        if let Some(SuddenDeath { tied, counter }) = &self.sudden_death {
            let winner = sole(self.leaders(tied.iter().copied(), |side| side.count(*counter)));
            return if winner.is_some() {
                Some(Outcome::by_play(winner))
            } else {
                out_of_time.then_some(Outcome { ended_by: EndedBy::Time, winner })
            };
        }
        let (mut winners, mut counter): (Vec<SideId>, _) = (self.meeting(self.clock).collect(), None);
        // With the clock at zero no lead counts, so whoever still wins did it by play. So did anyone between deadlines.
        let by_play = !winners.is_empty() && (self.meeting(0).next().is_some() || !at_a_deadline);
        match winners.first() {
            Some(first) => counter = arena.win.deciding_counter(self.side(*first), &self.standings(self.clock)),
            // A crew has nobody to be ahead of.
            None if out_of_time && arena.teams() == 1 => {}
            None if out_of_time => {
                winners.extend(self.leaders(self.sides().map(|(id, _)| id), |side| side.count(CounterId::POINTS)))
            }
            None => return None,
        }
        let outcome = Outcome {
            ended_by: if by_play { EndedBy::Objective } else { EndedBy::Time },
            winner: sole(winners.iter().copied()),
        };
        self.tie =
            (winners.len() > 1).then(|| SuddenDeath { tied: winners, counter: counter.unwrap_or(CounterId::POINTS) });
        Some(outcome)
    }

    /// Turns the tie that was just judged into sudden death if the arena has that, and gives whether it did.
    pub(crate) fn play_on(&mut self) -> bool {
        let extra = ticks(self.arena.settings.sudden_death);
        let Some(tie) = self.tie.take().filter(|_| extra > 0) else { return false };
        (self.sudden_death, self.deadline) = (Some(tie), Some(self.clock + extra));
        self.announce(Event::new(Event::SUDDEN_DEATH));
        true
    }

    /// The end of a match that every person has left, or that bots alone have played for too long.
    pub(crate) fn stoppage(&self, cap: Ticks) -> Option<Outcome> {
        let people = || self.players.iter().filter(|player| player.person.is_some());
        let ended_by = match people().next() {
            Some(_) => EndedBy::Abandoned,
            None if self.played + self.between_rounds() >= cap => EndedBy::Cap,
            None => return None,
        };
        people().all(|person| !person.present).then_some(Outcome { ended_by, winner: None })
    }

    /// Counted toward the cap, since rounds that end at once would take almost for ever to reach it.
    fn between_rounds(&self) -> Ticks {
        let rounds = &self.arena.settings.rounds;
        if self.round == 1 { 0 } else { (self.round - 1).saturating_mul(ticks(rounds.pause) + ticks(rounds.countdown)) }
    }

    fn standings(&self, clock: Ticks) -> Standings<'_> {
        Standings { sides: &self.sides, clock, count: Side::count }
    }

    /// The sides that would meet the ways to win if nothing more happened, with every time limit taken as passed.
    pub fn meeting_the_ways(&self) -> impl Iterator<Item = SideId> {
        self.meeting(Ticks::MAX)
    }

    /// Whether any time limit has been reached, even if play goes on in sudden death.
    pub fn is_out_of_time(&self) -> bool {
        self.sudden_death.is_some()
            || [self.deadline, self.arena.time_limit].into_iter().flatten().any(|end| self.clock >= end)
    }

    /// Whether anyone was up, or due back, when the ways to win were last checked.
    pub fn anyone_in_play(&self) -> bool {
        self.sides.iter().any(|side| side.standing > 0)
    }

    fn meeting(&self, clock: Ticks) -> impl Iterator<Item = SideId> {
        self.sides()
            .filter(move |(_, side)| side.contending() && self.arena.win.met(side, &self.standings(clock)))
            .map(|(id, _)| id)
    }

    fn leaders(
        &self,
        among: impl Iterator<Item = SideId> + Clone,
        merit: impl Fn(&Side) -> i64,
    ) -> impl Iterator<Item = SideId> {
        let merit = move |id: SideId| Some(self.side(id)).filter(|side| side.contending()).map(&merit);
        let best = among.clone().filter_map(&merit).max();
        among.filter(move |id| best.is_some() && merit(*id) == best)
    }

    /// After a round: the end of the match, if this is it. A tie gets one more round where there is sudden death.
    pub(super) fn match_outcome(&mut self, rounds: CounterId) -> Option<Outcome> {
        self.sides.iter_mut().for_each(|side| side.eliminated = false);
        let (settings, standings) =
            (&self.arena.settings, Standings { sides: &self.sides, clock: self.played, count: Side::total });
        let mut winners: Vec<SideId> = self
            .sides()
            .filter(|(_, side)| side.contending() && self.arena.match_win.met(side, &standings))
            .map(|(id, _)| id)
            .collect();
        let ended_by = if winners.is_empty() { EndedBy::Time } else { EndedBy::Objective };
        if winners.is_empty() && self.round < settings.rounds.most() {
            return None;
        }
        if winners.is_empty() && self.arena.teams() != 1 {
            winners.extend(self.leaders(self.sides().map(|(id, _)| id), |side| side.total(rounds)));
        }
        let winner = sole(winners.into_iter());
        (winner.is_some() || settings.sudden_death.0 == 0.0 || self.round > settings.rounds.most())
            .then_some(Outcome { ended_by, winner })
    }

    fn note_who_is_out(&mut self) {
        self.sides.iter_mut().for_each(|side| side.standing = 0);
        for place in 0..self.order.len() {
            let (id, side) = (self.order[place], self.player(self.order[place]).side);
            self.sides[side.index()].standing += u32::from(self.in_play(id));
        }
        self.sides
            .iter_mut()
            .for_each(|side| side.out_at = side.out_at.or(Some(self.tick)).filter(|_| side.standing == 0));
    }

    /// What the score bar shows for a side: the whole match's first counter, which with rounds is usually those.
    pub fn headline(&self, side: &Side) -> i64 {
        match self.arena.headline.0 {
            Some(counter) => side.total(counter),
            None => side.standing.into(),
        }
    }

    /// Each side's, from 1, with ties sharing one: the winner, then by who lasted longest, then by the score bar and by points.
    pub fn places(&self) -> Vec<u32> {
        let won = |id| matches!(self.phase, Phase::Over(outcome) if outcome.winner == Some(id));
        let any = |id, holds: fn(&super::Player) -> bool| {
            self.players.iter().any(|player| player.side == id && holds(player))
        };
        let lasted = |id, side: &Side| match side.out_at.filter(|_| self.arena.rounds_counter.is_none()) {
            Some(_) if !any(id, |player| player.has_played) => 0,
            Some(out_at) if !any(id, |player| player.withdrawn_at.is_some()) => out_at,
            _ => Ticks::MAX,
        };
        let merit = |(id, side): (SideId, &Side)| {
            (won(id), lasted(id, side), self.headline(side), side.total(CounterId::POINTS))
        };
        let merits: Vec<_> = self.sides().map(merit).collect();
        merits.iter().map(|own| 1 + merits.iter().filter(|other| *other > own).count() as u32).collect()
    }
}
