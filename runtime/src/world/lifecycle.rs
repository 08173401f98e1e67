//! The course of a match: waiting, warm-up, rounds and the end. No mode or mechanic has a special case here.

use super::{SideId, World};
use crate::{EndedBy, Event, Ticks, ticks};
use arena_content::grid::Terrain;
use arena_content::records::{RoundScores, Sides};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Too few players are in.
    #[default]
    Waiting,
    WarmUp {
        until: Ticks,
    },
    Live,
    RoundOver {
        outcome: Outcome,
        until: Ticks,
    },
    /// The crew is down, and this is how its run will have ended once the finale has.
    Finale(Outcome),
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    pub ended_by: EndedBy,
    pub winner: Option<SideId>,
}

impl Outcome {
    /// An end that play has decided. With no winner it is a draw.
    pub fn by_play(winner: Option<SideId>) -> Outcome {
        Outcome { ended_by: EndedBy::Objective, winner }
    }

    pub(crate) fn announcement(self, arena: &crate::Compiled) -> Event {
        let kind = match self {
            Outcome { winner: Some(_), .. } => Event::WON,
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } if arena.sides == Sides::Coop => Event::DEFEAT,
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } if arena.ends_by_a_mechanic => {
                Event::NOBODY_WINS
            }
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } => Event::DRAW,
            _ => Event::STOPPED,
        };
        Event { side: self.winner, ..Event::new(kind) }
    }

    pub(crate) fn round_announcement(self) -> Event {
        Event {
            side: self.winner,
            ..Event::new(if self.winner.is_some() { Event::ROUND_WON } else { Event::ROUND_DRAWN })
        }
    }
}

impl World {
    /// From 1. A match without rounds is all in its first.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Which of the arena's layouts this round is played on.
    pub(crate) fn layout(&self) -> &crate::compile::Layout {
        let swaps = (self.round - 1).checked_div(self.arena.settings.rounds.swap_after).unwrap_or(0);
        &self.arena.layouts[swaps as usize % self.arena.layouts.len()]
    }

    /// Moves through waiting and the warm-up. `needed` is how many players it takes to start.
    pub(crate) fn count_down(&mut self, needed: usize) {
        let enough = self.order.len() >= needed || self.round > 1;
        match self.phase {
            Phase::Waiting if enough => self.enter(
                Phase::WarmUp { until: self.tick + ticks(self.arena.settings.warm_up.time) },
                Event::new(Event::WARM_UP),
            ),
            Phase::WarmUp { .. } if !enough => self.enter(Phase::Waiting, Event::new(Event::WAITING)),
            _ => {}
        }
        if matches!(self.phase, Phase::WarmUp { until } if self.tick >= until) {
            self.go_live();
        }
    }

    pub(crate) fn go_live(&mut self) {
        self.set_barriers(Terrain::Floor);
        self.enter(Phase::Live, Event::new(Event::LIVE));
        self.order.iter().for_each(|id| self.players[id.index()].has_played = true);
        if self.arena.warm_up_areas.is_empty() { self.respawn_the_due() } else { self.leave_the_warm_up_areas() }
    }

    fn enter(&mut self, phase: Phase, announcement: Event) {
        self.phase = phase;
        self.announce(announcement);
    }

    pub(crate) fn end_match(&mut self, outcome: Outcome) {
        let still_going = |(id, player): (super::PlayerId, &super::Player)| {
            self.in_play(id) || player.withdrawn_at == Some(self.tick)
        };
        let wiped = outcome == Outcome::by_play(None) && !self.present().any(still_going);
        if wiped && self.arena.finale.is_some() && self.order.len() >= 2 && !matches!(self.phase, Phase::Finale(_)) {
            return self.enter(Phase::Finale(outcome), Event::new(Event::FINALE));
        }
        self.enter(Phase::Over(outcome), outcome.announcement(&self.arena));
    }

    /// Ends the round, or with no rounds the match.
    pub(crate) fn conclude(&mut self, outcome: Outcome) {
        let Some(rounds) = self.arena.rounds_counter else { return self.end_match(outcome) };
        outcome.winner.into_iter().for_each(|side| self.add_to_counter(side, rounds, 1));
        self.enter(
            Phase::RoundOver { outcome, until: self.tick + ticks(self.arena.settings.rounds.pause) },
            outcome.round_announcement(),
        );
        self.match_outcome(rounds).into_iter().for_each(|outcome| self.end_match(outcome));
    }

    /// Clears the map and brings everyone back.
    pub(crate) fn begin_round(&mut self) {
        let (arena, before) = (self.arena.clone(), self.layout() as *const _);
        (self.round, self.clock, self.deadline, self.sudden_death) = (self.round + 1, 0, arena.round_time, None);
        self.remove_monsters(|_| true);
        self.projectiles.clear();
        self.blasts.clear();
        self.pickups.clear();
        (self.pieces, self.truce_until) = Default::default();
        (self.grid, self.grid_version) = (arena.ground.grid().clone(), self.grid_version + 1);
        self.set_barriers(Terrain::Low);
        self.sides.iter_mut().for_each(super::Side::begin_round);
        for place in 0..self.order.len() {
            let player = &mut self.players[self.order[place].index()];
            (player.respawn_at, player.withdrawn_at) = (Some(self.tick), None);
            player.score *= i64::from(arena.settings.rounds.scores == RoundScores::Accumulate);
            let id = player.body;
            self.body_mut(id).begin_round();
        }
        self.enter(
            Phase::WarmUp { until: self.tick + ticks(arena.settings.rounds.countdown) },
            Event::new(Event::WARM_UP),
        );
        if !std::ptr::eq(before, self.layout()) {
            self.announce(Event::new(Event::SIDES_SWAPPED));
        }
        self.respawn_the_due();
        self.roster_changed = true;
    }
}
