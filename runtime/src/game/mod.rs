//! One match: its world, mechanics, bots and monsters, stepped together.

mod divergence;
mod eligibility;
mod finale;
mod prizes;
mod requests;
mod result;
mod rules_only;
mod setup;
mod triggers;
mod views;

pub use divergence::Divergence;

pub use prizes::{Payout, PrizeDecision, Unpaid};
pub use requests::{Condition, Request};
pub use result::{MatchResult, PlayerResult, SideResult};
pub use rules_only::Advice;
pub use setup::{BotCount, Setup};

use crate::ai::{BotPlan, Bots, MonsterAi};
use crate::mechanics::MechanicSet;
use crate::sim::{Command, EndedBy, Entrant, Event, EventCounts, Input, Outcome, Phase, PlayerId, SideId, World};
use crate::{Compiled, PersonId, Ticks, ticks};
use arena_content::{Error, Result, Rng, limits};
use finale::{Contestant, Finale};
use serde::Serialize;
use std::sync::Arc;

const RULES_STREAM: u64 = 0;
const BOTS_STREAM: u64 = 1;
const MONSTERS_STREAM: u64 = 2;

/// A clone plays on exactly as the original would, so a match can be branched at any tick.
///
/// It serializes to all that [`Match::state_hash`] takes in. That is for looking at: it cannot be read back, and its
/// shape, like that of [`World`] and its parts, can change in any release.
#[derive(Clone, Serialize)]
pub struct Match {
    #[serde(skip)]
    arena: Arc<Compiled>,
    setup: Setup,
    world: World,
    mechanics: MechanicSet,
    bots: Bots,
    monster_ai: MonsterAi,
    /// The one that has taken over, or did.
    finale: Option<Box<Finale>>,
    /// For a finale, who is to come in at its first tick.
    handed_over: Option<Vec<Contestant>>,
    /// In a rules-only match, what the game has been told.
    #[serde(skip)]
    tracker: Option<Box<requests::RequestTracker>>,
    #[serde(skip)]
    is_traced: bool,
    cap: Ticks,
    event_counts: EventCounts,
    /// The sum over all ticks of how many bodies were alive.
    pub(crate) body_ticks: u64,
}

fn fresh_mechanics(world: &mut World) -> MechanicSet {
    let mut mechanics = MechanicSet::for_layout(world.layout());
    mechanics.iter_mut().for_each(|mechanic| mechanic.prepare(world));
    mechanics
}

impl Match {
    pub fn new(arena: Arc<Compiled>, setup: Setup) -> Result<Match> {
        let most = limits::PLAYERS / arena.teams().max(1) as u32;
        if matches!(setup.bots, BotCount::Exactly(count) if count > most) {
            let each = if arena.teams() > 0 { " a team" } else { "" };
            return Err(Error::Request(format!(
                "a match holds {} players, so at most {most} bots{each}",
                limits::PLAYERS
            )));
        }
        let mut world = World::new(arena.clone(), Rng::new(setup.seed, RULES_STREAM));
        let mechanics = fresh_mechanics(&mut world);
        Ok(Match {
            world,
            bots: Bots::new(Rng::new(setup.seed, BOTS_STREAM)),
            monster_ai: MonsterAi::new(Rng::new(setup.seed, MONSTERS_STREAM)),
            mechanics,
            cap: ticks(arena.settings.bots.cap),
            event_counts: EventCounts::default(),
            body_ticks: 0,
            finale: None,
            handed_over: None,
            tracker: None,
            is_traced: false,
            setup,
            arena,
        })
    }

    pub fn arena(&self) -> &Arc<Compiled> {
        &self.arena
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For a game that scripts its matches. The state hash then depends on what it does, too.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// What the mechanics ask of a host after the last tick.
    pub(crate) fn travels(&self) -> impl Iterator<Item = crate::mechanics::Travel> {
        let of_event =
            move |event| self.mechanics.iter().filter_map(move |mechanic| mechanic.travel(&self.world, event));
        self.world.events().iter().flat_map(of_event)
    }

    /// All that happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.current().world.events()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Phase::Over(outcome) = self.world.phase() { Some(outcome) } else { None }
    }

    /// Plays one tick, and gives all that happened in it. Once the match is over it does nothing.
    /// While a finale is on, the events are those of [`Match::current`].
    pub fn step(&mut self, inputs: &[(PersonId, Input)]) -> &[Event] {
        self.step_watched(inputs, |_| {})
    }

    /// `watch` sees the bodies once they have moved and fought, and before the mechanics have their turn.
    #[inline]
    fn step_watched(&mut self, inputs: &[(PersonId, Input)], watch: impl FnOnce(&World)) -> &[Event] {
        self.world.log.begin_tick();
        if let Some(tracker) = &mut self.tracker {
            tracker.begin_tick(&self.world);
        }
        if self.outcome().is_some() {
            return &[];
        }
        self.world.begin_tick();
        if let Phase::Finale(outcome) = self.world.phase() {
            return self.step_the_finale(inputs, outcome);
        }
        let was_live = self.world.phase() == Phase::Live;
        self.seat_the_contestants();
        inputs.iter().for_each(|(person, input)| self.take(*person, input));
        self.world.take_reported_intents();
        let someone_left = self.world.events().iter().any(|event| event.kind == Event::LEFT);
        if self.world.tick() == 1 || self.fills() && someone_left {
            self.add_bots();
        }
        if matches!(self.world.phase(), Phase::RoundOver { until, .. } if self.world.tick() >= until) {
            self.world.begin_round();
            self.bots.begin_round();
            let before = std::mem::replace(&mut self.mechanics, fresh_mechanics(&mut self.world));
            self.carry_triggers_over(before);
        }
        let needed = self.players_needed();
        let world = &mut self.world;
        world.count_down(needed);
        if world.phase() == Phase::Live {
            if !was_live {
                self.mechanics.iter_mut().for_each(|mechanic| mechanic.start(world));
            }
            if !world.is_rules_only() {
                self.bots.play(world, &self.arena, &self.mechanics);
                self.monster_ai.play(world, &self.arena);
            } else {
                self.bots.forget_the_dead(world);
            }
        } else if !self.arena.warm_up_areas.is_empty() && !world.is_rules_only() {
            self.bots.wander(world);
        }
        if self.world.phase() == Phase::Live && self.world.roster.has_had_people() && !self.arena.is_open_ended {
            self.take_attendance();
        }
        let heard = self.tell_mechanics(0);
        self.pass_on_acts();
        match &mut self.tracker {
            None => self.world.advance(&self.arena),
            Some(tracker) => self.world.advance_by_reports(&self.arena, |world| tracker.note_health(world)),
        }
        watch(&self.world);
        self.run_mechanics(heard);
        if self.world.phase() == Phase::Live {
            self.judge();
        }
        self.keep_count();
        if let Some(tracker) = &mut self.tracker {
            tracker.end_tick(&mut self.world);
        }
        self.world.events()
    }

    /// Lets a person in at once, where [`Command::Join`] would in the next tick, among whose events it counts.
    /// `None` if there is no place for them, or it is over or in its finale.
    pub fn join(&mut self, person: PersonId, entrant: &Entrant) -> Option<PlayerId> {
        self.world
            .seat_for_a_newcomer(entrant.side)
            .filter(|_| !matches!(self.world.phase(), Phase::Over(_) | Phase::Finale(_)))?;
        self.world.log.begin_early();
        self.take(person, &Command::Join(Box::new(entrant.clone())).into());
        self.world.find_person(person)
    }

    fn take_attendance(&mut self) {
        let before = self.world.roster.headcount();
        self.world.take_attendance(self.setup.removes_the_idle);
        if self.fills() && self.world.roster.headcount() < before {
            self.add_bots();
        }
        self.world.follow_the_contest();
    }

    fn judge(&mut self) {
        let world = &mut self.world;
        let by_the_ways = world.judge(&self.arena);
        let decided = self.mechanics.iter().fold(by_the_ways, |outcome, mechanic| mechanic.judge(world, outcome));
        // What decides a round does not decide the match, and so does not save it from the cap.
        let is_final = decided.is_some() && !self.arena.settings.rounds.on;
        let stopped = world.stoppage(self.cap).filter(|stopped| !is_final || stopped.ended_by == EndedBy::Abandoned);
        let stopped = stopped.or_else(|| if is_final { None } else { world.forfeit() });
        let Some(outcome) = stopped.or(decided) else { return };
        if stopped.is_none() && decided == by_the_ways && outcome.winner.is_none() && world.play_on() {
            return;
        }
        self.mechanics.iter_mut().for_each(|mechanic| mechanic.end(world, outcome));
        if stopped.is_some() { world.end_match(outcome) } else { world.conclude(outcome) }
    }

    fn take(&mut self, person: PersonId, input: &Input) {
        if let Some(Command::Join(entrant)) = &input.command {
            self.world.admit(person, entrant, self.fills() || self.setup.bots == BotCount::Authored);
        }
        if let Some(player) = self.world.find_person(person) {
            self.world.note_input(player, input);
            self.world.apply_input(player, input);
        }
    }

    fn fills(&self) -> bool {
        self.setup.bots == BotCount::Fill || self.setup.bots == BotCount::Authored && self.arena.settings.bots.fill
    }

    fn players_needed(&self) -> usize {
        if matches!(self.setup.bots, BotCount::Exactly(0) | BotCount::Authored) {
            self.arena.least_players() as usize
        } else {
            1
        }
    }

    fn add_bots(&mut self) {
        let teams = self.arena.teams() as u16;
        let sides = (0..teams).map(|team| Some(SideId(team))).chain((teams == 0).then_some(None));
        for side in sides {
            let taken = side.map_or(self.world.roster.headcount() as u32, |side| self.world.side(side).members);
            let free = (self.world.room(side) as u32).saturating_sub(taken);
            let wanted = match self.setup.bots {
                BotCount::Exactly(count) => count,
                _ if self.fills() => free,
                _ => self.arena.bot_profile(side).count.min(free),
            };
            let room = limits::PLAYERS.saturating_sub(self.world.roster.headcount() as u32);
            (0..wanted.min(room)).for_each(|_| self.bots.add(&mut self.world, side));
        }
    }

    /// Each mechanic hears every event once, those that other mechanics announce included.
    fn run_mechanics(&mut self, heard: usize) {
        let mut heard = self.tell_mechanics(heard);
        for index in 0..if self.world.phase() == Phase::Live { self.mechanics.len() } else { 0 } {
            self.mechanics[index].tick(&mut self.world);
            heard = self.tell_mechanics(heard);
        }
    }

    fn pass_on_acts(&mut self) {
        for (player, act) in self.world.log.take_acts() {
            self.mechanics.iter_mut().for_each(|mechanic| mechanic.act(&mut self.world, player, &act));
        }
    }

    fn tell_mechanics(&mut self, mut heard: usize) -> usize {
        while let Some(event) = self.world.events().get(heard).copied() {
            self.mechanics.iter_mut().for_each(|mechanic| mechanic.on_event(&mut self.world, &event));
            heard += 1;
        }
        heard
    }

    fn keep_count(&mut self) {
        self.body_ticks += self.world.bodies.spatial_index().len() as u64;
        self.event_counts.add(self.world.events());
    }

    /// Plays to the end with no further input. A match that would wait for ever is stopped at the arena's cap.
    pub fn play_out(&mut self) -> MatchResult {
        self.play_out_watched(|_| {})
    }

    /// As [`Match::play_out`], calling `watch` after each tick.
    pub fn play_out_watched(&mut self, mut watch: impl FnMut(&Match)) -> MatchResult {
        let Ok(result) = self.try_play_out(|game| {
            watch(game);
            Ok::<(), std::convert::Infallible>(())
        });
        result
    }

    /// As [`Match::play_out_watched`], but an error from `watch` stops the play where it is.
    pub fn try_play_out<E>(&mut self, mut watch: impl FnMut(&Match) -> Result<(), E>) -> Result<MatchResult, E> {
        // Twice the cap leaves room for the pauses between rounds.
        let last = self.world.tick()
            + self.cap * (1 + u32::from(self.arena.settings.rounds.on))
            + ticks(self.arena.settings.warm_up.time)
            + self.arena.finale.as_ref().map_or(0, |finale| ticks(finale.settings.bots.cap))
            + 1;
        loop {
            if let Some(result) = self.result() {
                return Ok(result);
            }
            self.step(&[]);
            if self.world.tick() >= last && self.outcome().is_none() {
                self.world.timeline.stop(Outcome { ended_by: EndedBy::Cap, winner: None });
            }
            watch(self)?;
        }
    }

    /// How many bodies have been alive in an average tick.
    pub fn mean_entities(&self) -> f64 {
        self.body_ticks as f64 / f64::from(self.world.tick().max(1))
    }

    /// What a bot is trying to do, for an author to look at.
    pub fn bot_plan(&self, player: PlayerId) -> Option<BotPlan> {
        self.current().bots.plan(player, self.current().world())
    }
}
