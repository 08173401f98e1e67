//! The course of a match: waiting, warm-up, live and over. No mode or mechanic has a special case here.

use super::{CounterId, Side, SideId, World};
use crate::{Compiled, EndedBy, Event, Ticks, ticks};
use arena_content::grid::Terrain;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// Too few players are in.
    Waiting,
    WarmUp {
        until: Ticks,
    },
    Live,
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub ended_by: EndedBy,
    pub winner: Option<SideId>,
}

impl Outcome {
    pub(crate) fn announcement(self) -> Event {
        let kind = match self {
            Outcome { winner: Some(_), .. } => Event::WON,
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } => Event::DRAW,
            _ => Event::STOPPED,
        };
        Event { side: self.winner, ..Event::new(kind) }
    }
}

impl World {
    /// Moves through waiting and the warm-up. `needed` is how many players it takes to start.
    pub(crate) fn count_down(&mut self, needed: usize) {
        let enough = self.order.len() >= needed;
        match self.phase {
            Phase::Waiting if enough => {
                self.enter(
                    Phase::WarmUp { until: self.tick + ticks(self.arena.settings.warm_up.time) },
                    Event::WARM_UP,
                );
            }
            Phase::WarmUp { .. } if !enough => self.enter(Phase::Waiting, Event::WAITING),
            _ => {}
        }
        if matches!(self.phase, Phase::WarmUp { until } if self.tick >= until) {
            self.set_barriers(Terrain::Floor);
            self.enter(Phase::Live, Event::LIVE);
        }
    }

    fn enter(&mut self, phase: Phase, announcement: &'static str) {
        self.phase = phase;
        self.announce(Event::new(announcement));
    }

    /// Runs the clock, and ends the match if it is won, deserted or past the cap for bots.
    pub(crate) fn judge(&mut self, arena: &Compiled, cap: Ticks) {
        if self.phase != Phase::Live {
            return;
        }
        self.clock += 1;
        if std::mem::take(&mut self.roster_changed) {
            self.note_who_is_out();
            self.standing_changed = true;
        }
        let due = std::mem::take(&mut self.standing_changed) || arena.deadlines.contains(&self.clock);
        if !due && self.clock < cap {
            return;
        }
        let people = || self.players.iter().filter(|player| player.person.is_some());
        let people_in = people().any(|player| player.present);
        let outcome = match self.decided(arena) {
            _ if !people_in && people().next().is_some() => Outcome { ended_by: EndedBy::Abandoned, winner: None },
            Some(outcome) => outcome,
            None if !people_in && self.clock >= cap => Outcome { ended_by: EndedBy::Cap, winner: None },
            None => return,
        };
        self.phase = Phase::Over(outcome);
        self.announce(outcome.announcement());
    }

    fn note_who_is_out(&mut self) {
        for index in 0..self.sides.len() {
            let standing = self.present().any(|(id, player)| player.side.index() == index && self.in_play(id));
            self.sides[index].out_at = if standing { None } else { self.sides[index].out_at.or(Some(self.tick)) };
        }
    }

    /// From 1, with ties sharing a place: the winner, then by who lasted longest, then by the score bar and by points.
    pub fn place_of(&self, id: SideId) -> u32 {
        let (counter, _) = self.arena.win.headline().unwrap_or((CounterId::POINTS, None));
        let won = |id| matches!(self.phase, Phase::Over(outcome) if outcome.winner == Some(id));
        let merit = |(id, side): (SideId, &Side)| {
            (won(id), side.out_at.unwrap_or(Ticks::MAX), side.count(counter), side.count(CounterId::POINTS))
        };
        1 + self.sides().filter(|other| merit(*other) > merit((id, self.side(id)))).count() as u32
    }

    /// Sides that meet a way to win on the same tick tie.
    fn decided(&self, arena: &Compiled) -> Option<Outcome> {
        let meeting =
            |clock| self.sides().filter(move |(_, side)| side.contending() && arena.win.met(side, &self.sides, clock));
        let mut winners = meeting(self.clock).map(|(id, _)| id);
        let Some(first) = winners.next() else {
            let wiped_out = self.sides.iter().all(|side| side.out_at.is_some());
            return wiped_out.then_some(Outcome { ended_by: EndedBy::Objective, winner: None });
        };
        let tied = winners.next().is_some();
        // With the clock at zero no lead counts, so whoever still wins did it by play. So did anyone who won
        // between deadlines.
        let by_play = meeting(0).next().is_some() || !arena.deadlines.contains(&self.clock);
        Some(Outcome {
            ended_by: if by_play { EndedBy::Objective } else { EndedBy::Time },
            winner: (!tied).then_some(first),
        })
    }
}
