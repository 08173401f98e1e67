//! From one phase of a match to the next.

use crate::sim::switches::Switches;
use crate::sim::{Event, Outcome, Phase, Player, PlayerId, World};
use crate::ticks;
use arena_content::grid::Terrain;
use arena_content::records::{RoundScores, WarmUpStyle};

impl World {
    /// Which of the arena's layouts this round is played on.
    pub(crate) fn layout(&self) -> &crate::compile::Layout {
        let swaps = (self.round() - 1).checked_div(self.arena.settings.rounds.swap_after).unwrap_or(0);
        &self.arena.layouts[swaps as usize % self.arena.layouts.len()]
    }

    /// Whether nobody can move just now.
    pub(crate) fn frozen(&self) -> bool {
        self.phase() != Phase::Live && self.arena.settings.warm_up.style == WarmUpStyle::Frozen
    }

    /// Moves through waiting and the warm-up. `needed` is how many players it takes to start.
    pub(crate) fn count_down(&mut self, needed: usize) {
        if !matches!(self.phase(), Phase::Waiting | Phase::WarmUp { .. }) {
            return;
        }
        let enough = self.round() > 1 || self.roster.headcount() >= needed && self.find_opponents(needed);
        match self.phase() {
            Phase::Waiting if enough => self.enter(
                Phase::WarmUp { until: self.timeline.tick() + ticks(self.arena.settings.warm_up.time) },
                Event::new(Event::WARM_UP),
            ),
            Phase::WarmUp { .. } if !enough => self.enter(Phase::Waiting, Event::new(Event::WAITING)),
            _ => {}
        }
        if matches!(self.phase(), Phase::WarmUp { until } if self.timeline.tick() >= until) {
            self.go_live();
        }
    }

    /// Whether there are two sides to play, or need not be. An arena that starts with one player lets them play alone.
    fn find_opponents(&mut self, needed: usize) -> bool {
        let has_two_sides = |world: &World| world.sides().filter(|(_, side)| side.members > 0).nth(1).is_some();
        if needed <= 1 || !self.arena.has_opponents || has_two_sides(self) {
            return true;
        }
        self.split_a_lone_team();
        has_two_sides(self)
    }

    pub(crate) fn go_live(&mut self) {
        self.set_barriers(Terrain::Floor);
        self.enter(Phase::Live, Event::new(Event::LIVE));
        self.roster.go_live();
        if self.arena.warm_up_areas.is_empty() {
            self.respawn_the_due()
        } else {
            self.leave_the_warm_up_areas()
        }
        self.note_drops_in_the_warm_up();
    }

    fn enter(&mut self, phase: Phase, announcement: Event) {
        self.timeline.phase = phase;
        self.announce(announcement);
    }

    pub(crate) fn end_match(&mut self, outcome: Outcome) {
        let still_going =
            |(id, player): (PlayerId, &Player)| self.in_play(id) || player.withdrawn_at == Some(self.timeline.tick());
        let wiped = outcome == Outcome::by_play(None) && !self.present().any(still_going);
        if wiped
            && self.arena.finale.is_some()
            && self.roster.headcount() >= self.arena.settings.finale_min_players as usize
            && !matches!(self.phase(), Phase::Finale(_))
        {
            return self.enter(Phase::Finale(outcome), Event::new(Event::FINALE));
        }
        self.enter(Phase::Over(outcome), outcome.announcement(&self.arena));
    }

    /// Ends the round, or with no rounds the match.
    pub(crate) fn conclude(&mut self, outcome: Outcome) {
        let Some(rounds) = self.arena.rounds_counter else { return self.end_match(outcome) };
        outcome.winner.into_iter().for_each(|side| self.add_to_counter(side, rounds, 1));
        self.enter(
            Phase::RoundOver { outcome, until: self.timeline.tick() + ticks(self.arena.settings.rounds.pause) },
            outcome.round_announcement(),
        );
        self.match_outcome(rounds).into_iter().for_each(|outcome| self.end_match(outcome));
    }

    /// Clears the map and brings everyone back.
    pub(crate) fn begin_round(&mut self) {
        let (arena, before) = (self.arena.clone(), self.layout() as *const _);
        self.timeline.begin_round(arena.round_time);
        self.remove_monsters(|_| true);
        self.combat.begin_round();
        (self.pickups, self.pieces, self.truce_until) = Default::default();
        self.grid.reset(arena.ground.grid());
        self.switches = Switches::new(&arena.starts_off);
        self.flights.clear();
        self.draw_hazards();
        self.set_barriers(Terrain::Low);
        self.roster.begin_round(self.timeline.tick(), arena.settings.rounds.scores == RoundScores::Accumulate);
        for player in (0..self.roster.len() as u16).map(|id| self.roster.player(PlayerId(id))) {
            let body = self.bodies.get_mut(player.body);
            body.side = player.side;
            body.begin_round();
        }
        self.enter(
            Phase::WarmUp { until: self.timeline.tick() + ticks(arena.settings.rounds.countdown) },
            Event::new(Event::WARM_UP),
        );
        if !std::ptr::eq(before, self.layout()) {
            self.announce(Event::new(Event::SIDES_SWAPPED));
        }
        self.respawn_the_due();
    }
}
