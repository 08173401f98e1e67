//! Who has won a round or a match, by the ways to win.

use super::standings::Standings;
use super::timeline::Tie;
use crate::sim::{CounterId, EndedBy, Event, Outcome, Side, SideId, World};
use crate::{Compiled, Ticks, ticks};

/// The one side among some, or `None` if there are more or none.
fn sole(mut sides: impl Iterator<Item = SideId>) -> Option<SideId> {
    sides.next().filter(|_| sides.next().is_none())
}

impl World {
    /// Runs the clock, and gives the end of the round or the match if the ways to win have decided it.
    pub(crate) fn judge(&mut self, arena: &Compiled) -> Option<Outcome> {
        self.timeline.run_clock();
        let changed = self.roster.take_changes(self.timeline.tick(), |player| self.bodies[player.body.index()].alive);
        let (out_of_time, at_a_deadline) =
            (self.timeline.deadline.is_some_and(|end| self.clock() >= end), arena.deadlines.contains(&self.clock()));
        // A trigger that has changed the clock has moved every time limit with it.
        let (clock, at_a_deadline) = match self.timeline.deadline.and(arena.time_limit).filter(|_| arena.has_triggers) {
            Some(limit) if out_of_time => (limit.max(self.clock()), true),
            Some(limit) => (self.clock().min(limit.saturating_sub(1)), false),
            None => (self.clock(), at_a_deadline),
        };
        if !changed && !out_of_time && !at_a_deadline {
            return None;
        }
        if self.roster.sides().iter().all(|side| side.out_at.is_some()) && self.meeting(clock).next().is_none() {
            return Some(Outcome::by_play(None));
        }
        if let Some(Tie { sides: tied, counter }) = self.timeline.sudden_death() {
            let winner = sole(self.leaders(tied.iter().copied(), |side| side.count(*counter)));
            return if winner.is_some() {
                Some(Outcome::by_play(winner))
            } else {
                out_of_time.then_some(Outcome { ended_by: EndedBy::Time, winner })
            };
        }
        let (mut winners, mut counter): (Vec<SideId>, _) = (self.meeting(clock).collect(), None);
        // With the clock at zero no lead counts, so whoever still wins did it by play. So did anyone between deadlines.
        let by_play = !winners.is_empty() && (self.meeting(0).next().is_some() || !at_a_deadline);
        match winners.first() {
            Some(first) => counter = self.standings(clock).deciding_counter(self.side(*first), &arena.win),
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
        self.timeline.tie =
            (winners.len() > 1).then(|| Tie { sides: winners, counter: counter.unwrap_or(CounterId::POINTS) });
        Some(outcome)
    }

    /// Turns the tie that was just judged into sudden death if the arena has that, and gives whether it did.
    pub(crate) fn play_on(&mut self) -> bool {
        let plays_on = self.timeline.begin_sudden_death(ticks(self.arena.settings.sudden_death));
        if plays_on {
            self.announce(Event::new(Event::SUDDEN_DEATH));
        }
        plays_on
    }

    /// The end of a match that every person has left, or that bots alone have played for too long.
    pub(crate) fn stoppage(&self, cap: Ticks) -> Option<Outcome> {
        let ended_by = match self.roster.has_had_people() {
            false if self.timeline.played() + self.between_rounds() >= cap => EndedBy::Cap,
            true if self.present().all(|(_, player)| player.person.is_none()) => EndedBy::Abandoned,
            true if self.contest.unattended >= cap => EndedBy::Cap,
            _ => return None,
        };
        Some(Outcome { ended_by, winner: None })
    }

    /// Counted toward the cap, since rounds that end at once would take almost for ever to reach it.
    fn between_rounds(&self) -> Ticks {
        let rounds = &self.arena.settings.rounds;
        if self.round() == 1 {
            0
        } else {
            (self.round() - 1).saturating_mul(ticks(rounds.pause) + ticks(rounds.countdown))
        }
    }

    fn standings(&self, clock: Ticks) -> Standings<'_> {
        Standings { sides: self.roster.sides(), clock, count: Side::count }
    }

    /// The sides that would meet the ways to win if nothing more happened, with every time limit taken as passed.
    pub fn meeting_the_ways(&self) -> impl Iterator<Item = SideId> {
        self.meeting(Ticks::MAX)
    }

    /// Whether anyone was up, or due back, when the ways to win were last checked.
    pub fn anyone_in_play(&self) -> bool {
        self.roster.sides().iter().any(|side| side.standing > 0)
    }

    fn meeting(&self, clock: Ticks) -> impl Iterator<Item = SideId> {
        self.sides()
            .filter(move |(_, side)| side.contending() && self.standings(clock).meets(side, &self.arena.win))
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
        self.roster.end_round();
        let (settings, standings) = (
            &self.arena.settings,
            Standings { sides: self.roster.sides(), clock: self.timeline.played(), count: Side::total },
        );
        let mut winners: Vec<SideId> = self
            .sides()
            .filter(|(_, side)| side.contending() && standings.meets(side, &self.arena.match_win))
            .map(|(id, _)| id)
            .collect();
        let most = settings.rounds.most_among(self.roster.sides().len() as u32);
        let ended_by = if winners.is_empty() { EndedBy::Time } else { EndedBy::Objective };
        if winners.is_empty() && self.round() < most {
            return None;
        }
        if winners.is_empty() && self.arena.teams() != 1 {
            winners.extend(self.leaders(self.sides().map(|(id, _)| id), |side| side.total(rounds)));
        }
        let winner = sole(winners.into_iter());
        (winner.is_some() || settings.sudden_death.0 == 0.0 || self.round() > most)
            .then_some(Outcome { ended_by, winner })
    }
}
