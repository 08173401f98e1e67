//! Where a match is in time: its tick, phase, round and clock.

use crate::base::{CounterId, SideId, Ticks};
use crate::sim::{Outcome, Phase, World};
use serde::Serialize;

/// Sides that are level, and the counter that would part them.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Tie {
    pub sides: Vec<SideId>,
    pub counter: CounterId,
}

#[derive(Clone, Serialize)]
pub(crate) struct Timeline {
    tick: Ticks,
    /// The tick before its first. A finale goes on counting from its run's last.
    opened: Ticks,
    pub(super) phase: Phase,
    round: u32,
    /// Ticks of live play in this round, and in all.
    clock: Ticks,
    played: Ticks,
    /// When time runs out by the clock, apart from the ways to win.
    pub(super) deadline: Option<Ticks>,
    /// The tie that this tick has ended in, and the one that is being played out.
    pub(super) tie: Option<Tie>,
    sudden_death: Option<Tie>,
}

impl Timeline {
    pub(in crate::sim) fn new(deadline: Option<Ticks>) -> Timeline {
        let (phase, tie, sudden_death) = (Phase::Waiting, None, None);
        Timeline { tick: 0, opened: 0, phase, round: 1, clock: 0, played: 0, deadline, tie, sudden_death }
    }

    /// For a match that goes on counting from another's tick.
    pub fn open_after(&mut self, tick: Ticks) {
        (self.tick, self.opened) = (tick, tick);
    }

    #[inline]
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    pub fn is_past_its_first_tick(&self) -> bool {
        self.tick > self.opened + 1
    }

    pub fn played(&self) -> Ticks {
        self.played
    }

    pub(super) fn sudden_death(&self) -> Option<&Tie> {
        self.sudden_death.as_ref()
    }

    pub(in crate::sim) fn begin_tick(&mut self) {
        self.tick += 1;
    }

    pub(super) fn run_clock(&mut self) {
        (self.clock, self.played, self.tie) = (self.clock + 1, self.played + 1, None);
    }

    /// Plays this tick's tie out for `extra` ticks, and gives whether there was one and any time for it.
    pub(super) fn begin_sudden_death(&mut self, extra: Ticks) -> bool {
        let Some(tie) = self.tie.take().filter(|_| extra > 0) else { return false };
        (self.sudden_death, self.deadline) = (Some(tie), Some(self.clock + extra));
        true
    }

    pub(super) fn begin_round(&mut self, deadline: Option<Ticks>) {
        (self.round, self.clock, self.deadline, self.sudden_death) = (self.round + 1, 0, deadline, None);
    }

    /// Ends the match in any phase, with no announcement.
    pub fn stop(&mut self, outcome: Outcome) {
        self.phase = Phase::Over(outcome);
    }
}

impl World {
    /// Ticks since the match was made.
    #[inline]
    pub fn tick(&self) -> Ticks {
        self.timeline.tick
    }

    /// Ticks of live play in this round.
    #[inline]
    pub fn clock(&self) -> Ticks {
        self.timeline.clock
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        self.timeline.phase
    }

    /// From 1. A match without rounds is all in its first.
    pub fn round(&self) -> u32 {
        self.timeline.round
    }

    /// Has time run out at this reading of the clock, in place of any limit that it had.
    pub fn set_deadline(&mut self, clock: Ticks) {
        self.timeline.deadline = Some(clock);
    }

    /// Gives the round back the time that its arena allows.
    pub(crate) fn lift_deadline(&mut self) {
        self.timeline.deadline = self.arena.round_time;
    }

    /// Ticks until time runs out, if it ever does.
    pub fn time_left(&self) -> Option<Ticks> {
        self.timeline.deadline.or(self.arena.time_limit).map(|end| end.saturating_sub(self.clock()))
    }

    /// Whether any time limit has been reached, even if play goes on in sudden death.
    pub fn is_out_of_time(&self) -> bool {
        self.timeline.sudden_death.is_some()
            || [self.timeline.deadline, self.arena.time_limit].into_iter().flatten().any(|end| self.clock() >= end)
    }
}
