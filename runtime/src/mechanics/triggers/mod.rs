//! Triggers in a match: what they have done, and how a game adds phrases of its own.
//!
//! They run in each live tick, after every mechanic. Whatever they cause is queued, and answered in the same tick.

mod drawing;
mod firing;
mod hearing;
mod phrases;
mod program;
mod report;
mod run;
mod state;
mod value;

pub use report::{Count, Line, Reading, Report, Verdict};
pub use value::Value;

use crate::sim::{BodyId, Outcome, Phase, PlayerId, World};
use crate::view::Eyes;
use crate::{Compiler, Event, Goal, Mechanic, StateHasher, TICKS_PER_SECOND, Ticks, View};
use arena_content::records::Per;
use arena_content::{Error, Result, Rng};
use firing::Budget;
use program::{Cause, Program, When};
use run::{Access, Run};
use state::{Frame, State};
use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

/// For how long a bot's random choices stay the same, so that it gets to where it chose.
const MIND_MADE_UP: Ticks = 10 * TICKS_PER_SECOND;

/// What a phrase from [`MechanicSpec::phrases`](arena_content::mechanics::MechanicSpec::phrases) does. It is given its
/// blanks in order. One of several words comes as its place among them, from 0.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum OwnPhrase {
    /// For a condition too.
    Value(fn(&World, &[Option<Value>]) -> Option<Value>),
    Action(fn(&mut World, &[Option<Value>])),
}

#[derive(Clone)]
pub(crate) struct Triggers {
    program: Arc<Program>,
    hears_announcements: bool,
    state: State,
    /// The last tick in which they ran, how many of its events they have heard, and how many they have been told of.
    tick: Ticks,
    heard: usize,
    told: (Ticks, usize),
    budget: Budget,
    trace: Option<VecDeque<Line>>,
    notes: Vec<String>,
}

impl Triggers {
    /// `None` for an arena that has none.
    pub(super) fn compile(compiler: &mut Compiler, own: &[(&'static str, OwnPhrase)]) -> Result<Option<Triggers>> {
        if compiler.plan.mode.script.is_empty() && compiler.plan.arena.script.is_empty() {
            return Ok(None);
        }
        let unknown = |key| Error::Request(format!("this program cannot carry out the phrase \"{key}\""));
        let program = Program::compile(compiler, own).map_err(unknown)?;
        Ok(Some(Triggers {
            hears_announcements: program
                .triggers
                .iter()
                .any(|one| matches!(one.when, When::Told(Cause::Announced(_), _))),
            state: State::new(&program),
            program: Arc::new(program),
            tick: 0,
            heard: 0,
            told: (0, 0),
            budget: Budget::default(),
            trace: None,
            notes: Vec::new(),
        }))
    }

    pub(crate) fn inherit(&mut self, before: &mut Triggers) {
        self.state.inherit(&self.program, before.state.clone());
        self.trace = before.trace.take();
    }

    /// Runs the triggers that only read the match, for a bot or a viewer.
    fn ask<'a>(&'a self, world: &'a World, subject: Option<BodyId>, is_asked: fn(&When) -> bool) -> Run<'a> {
        let stream = u64::from(world.tick() / MIND_MADE_UP) << 32 | subject.map_or(0, |id| u64::from(id.0));
        let (frame, access) = (Frame { subject, ..Frame::default() }, Access::Read(world, &self.state));
        let mut run =
            Run::new(&self.program, access, frame, Rng::new(self.state.seed, stream), firing::allowance(world) / 4);
        for trigger in self.program.triggers.iter().filter(|trigger| is_asked(&trigger.when)) {
            if run.failing(&trigger.conditions).is_none() {
                run.act(&trigger.actions);
            }
        }
        run
    }
}

impl Mechanic for Triggers {
    fn prepare(&mut self, world: &mut World) {
        let players: Vec<PlayerId> = world.roster().map(|(id, _)| id).collect();
        players.into_iter().for_each(|player| world.set_role(player, None));
    }

    fn start(&mut self, world: &mut World) {
        self.state.seed = world.rng.bits();
        self.state.rng = Rng::new(self.state.seed, 0);
        // What has happened in this tick so far was part of the warm-up.
        (self.tick, self.heard) = (world.tick(), world.events().len());
        self.begin(world);
    }

    /// Only for what other mechanics announce once the triggers have had their turn. It is answered in the next tick.
    fn on_event(&mut self, world: &mut World, event: &Event) {
        self.told = (world.tick(), if self.told.0 == world.tick() { self.told.1 + 1 } else { 1 });
        if self.tick == world.tick() && self.told.1 > self.heard && world.phase() == Phase::Live {
            self.heard += 1;
            self.hear(world, event);
        }
    }

    fn tick(&mut self, world: &mut World) {
        if std::mem::replace(&mut self.tick, world.tick()) != world.tick() {
            self.heard = 0;
        }
        self.open_the_budget(world);
        self.answer(world);
        let dying = world.take_the_dying();
        dying
            .iter()
            .for_each(|one| self.queue(Cause::Dying, || Triggers::fall(world, *one, world.likely_killer(*one))));
        self.answer(world);
        dying.into_iter().for_each(|player| world.finish_dying(player));
        self.answer(world);
        self.run_the_timers(world);
        self.watch_the_players(world);
        if !self.state.drops.is_empty() {
            self.watch_the_drops(world);
        }
        self.answer(world);
        self.poll(world);
        self.answer(world);
        self.state.forget_old_drops(&self.program);
        self.program.counted.iter().for_each(|(variable, counter)| self.keep_count(world, *variable, *counter));
    }

    fn judge(&self, world: &World, decided: Option<Outcome>) -> Option<Outcome> {
        self.state.decided.filter(|_| !world.arena.is_open_ended).or(decided)
    }

    fn end(&mut self, world: &mut World, outcome: Outcome) {
        self.open_the_budget(world);
        self.queue(Cause::RoundEnds, || Frame { team: outcome.winner, ..Frame::default() });
        self.answer(world);
    }

    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        self.ask(world, Some(world.player(bot).body), |when| matches!(when, When::BotThinks)).goal
    }

    fn draw(&self, world: &World, view: &mut View) {
        let eyes = Eyes::of(world, view);
        self.draw_the_cells(world, &eyes, view);
        self.draw_the_drops(world, &eyes, view);
        let viewer = view.own.as_ref().map(|own| world.player(own.player).body);
        let mut run = self.ask(world, viewer, |when| matches!(when, When::Hud));
        if world.phase() == Phase::Live {
            view.badges.append(&mut run.badges);
            view.shapes.append(&mut run.shapes);
        }
        let shown =
            self.program.variables.iter().enumerate().filter(|(_, one)| one.on_scoreboard && one.per == Per::Player);
        for (place, variable) in shown {
            for player in &mut view.players {
                let value =
                    self.state.read(&self.program, place, Value::Body(player.body).key(), world.timeline.played());
                player.columns.push((variable.name.clone(), run.words(value.as_ref())));
            }
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(&self.state);
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}
