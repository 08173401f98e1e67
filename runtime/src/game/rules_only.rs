//! A match that leaves bodies to the game, which has its own movement and combat.

use super::requests::RequestTracker;
use super::{Match, Request, Setup};
use crate::sim::{BodyReport, Command, Event, Input, Intent, Phase, PlayerId, Report, Subject, World};
use crate::{Compiled, PersonId};
use arena_content::grid::Cell;
use arena_content::mechanics::building;
use arena_content::mechanics::devices::cues::{BREAKABLE_BROKEN, BREAKABLE_HIT};
use arena_content::records::Control;
use arena_content::{Error, Plan, Result, Vec2, checklist, words};
use std::sync::Arc;

/// What a bot would do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The controls that it would hold in this tick.
    pub intent: Intent,
    /// Where it is bound in the end, for a game that finds its own routes.
    pub goal: Option<Vec2>,
    pub target: Option<PlayerId>,
}

impl Match {
    /// Starts a match that runs the rules and leaves bodies to the game. Before each [`step`](Match::step), give it a
    /// [`report`](Match::report) of each body and of what has happened. Afterwards, carry out its
    /// [`requests`](Match::requests). An arena that needs monsters is refused.
    pub fn rules_only(arena: Arc<Compiled>, setup: Setup) -> Result<Match> {
        let needed = checklist::needing_our_combat(&Plan::new(&arena.project, arena.id)?).essential;
        if !needed.is_empty() {
            let parts = words::list(&needed, "and");
            return Err(Error::denied(format!(
                "{} cannot leave bodies to a game: its {parts} need our combat",
                arena.name()
            )));
        }
        let mut game = Match::new(arena, setup)?;
        game.world.leave_bodies_to_the_game();
        game.tracker = Some(Box::new(RequestTracker::new(&game.arena)));
        Ok(game)
    }

    /// It counts in the next tick. One about a player who is dead, or has left, is passed over.
    pub fn report(&mut self, report: Report) -> Result<()> {
        if self.outcome().is_some() { Ok(()) } else { self.world.take_report(report) }
    }

    /// What the game is to do after the last tick, in order. A full match has none.
    pub fn requests(&self) -> &[Request] {
        self.tracker.as_ref().map_or(&[], |tracker| &tracker.requests)
    }

    /// Has a bot of a rules-only match think. Ask once in each tick. It buys and builds by itself.
    /// `None` for anyone who is not such a bot.
    pub fn advice(&mut self, bot: PlayerId) -> Option<Advice> {
        let is_a_bot = self.world.present().any(|(id, player)| id == bot && player.person.is_none());
        if !is_a_bot || self.tracker.is_none() {
            return None;
        }
        if self.world.phase() != Phase::Live || !self.world.body_of(bot).alive {
            return Some(Advice::default());
        }
        let (Input { intent, command }, goal, target) = self.bots.advise(bot, &self.world, &self.mechanics)?;
        if let Some(Command::Act(act)) = command {
            self.world.log.request(bot, act);
        }
        Some(Advice { intent, goal, target: target.and_then(|body| self.world.body(body).player) })
    }

    /// Plays a tick of a full match, and gives what a game would have reported of it. Fed to a rules-only match with
    /// the same arena and setup, they bring about the same objectives and the same winner.
    pub fn step_reporting(&mut self, inputs: &[(PersonId, Input)]) -> Vec<Report> {
        let mut reports = Vec::new();
        self.step_watched(inputs, |world| reports = of_bodies(world));
        for event in self.world.events() {
            if let Some(Report::Died { by, .. }) =
                reports.iter_mut().find(|it| matches!(it, Report::Died { player, .. } if Some(*player) == event.other))
                && event.kind == Event::KILL
            {
                *by = event.player;
            }
            let piece =
                event.at.filter(|_| [building::BUILT, building::TAKEN_DOWN, Event::PIECE_BROKEN].contains(&event.kind));
            reports.extend(
                piece.map(Cell::at).map(|cell| Report::Terrain { cell, terrain: self.world.grid().terrain(cell) }),
            );
            let struck = event.at.filter(|_| [BREAKABLE_HIT, BREAKABLE_BROKEN].contains(&event.kind));
            reports.extend(struck.map(|at| Report::Struck { at, by: event.player, amount: event.amount }));
        }
        reports
    }
}

fn of_bodies(world: &World) -> Vec<Report> {
    let mut reports = Vec::new();
    for (player, _) in world.present() {
        let body = world.body_of(player);
        let has_fallen =
            || world.events().iter().any(|event| event.body == Some(body.id) && event.lost_player() == Some(player));
        // Outside live play a death has no event, and its victim is due back at once.
        let has_slipped = world.phase() != Phase::Live && world.player(player).respawn_at == Some(world.tick());
        let has_died = if body.alive { body.health <= 0.0 } else { has_slipped || has_fallen() };
        if body.alive || has_died {
            let (health, shield, is_stunned) =
                (Some(body.health.max(0.0)), Some(body.shield), body.control == Control::Stun);
            reports.push(Report::Body(BodyReport {
                player,
                at: body.at,
                intent: body.intent,
                health,
                shield,
                is_stunned,
            }));
        }
        reports.extend(has_died.then_some(Report::Died { player, by: None }));
    }
    let hurt = |event: &Event| {
        let (Event::HIT, Some(player), Some(Subject::Action(action))) = (event.kind, event.other, event.about) else {
            return None;
        };
        let melee = matches!(world.arena.library[action].delivery, crate::compile::Delivery::Melee { .. });
        Some(Report::Hurt { player, by: event.player, amount: event.amount, melee })
    };
    reports.extend(world.events().iter().filter_map(hurt));
    reports
}
