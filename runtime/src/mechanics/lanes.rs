//! Lanes: sending waves, and keeping bots behind them.

use crate::sim::{BodyId, Duty, PlayerId, SideId, World};
use crate::{
    Compiler, Event, Goal, Mechanic, MonsterId, RouteId, StateHasher, Subject, TICKS_PER_SECOND, Ticks, ticks,
};
use arena_content::Vec2;
use arena_content::mechanics::lanes::{self, LaneSettings, NAME, SPAWNER, Spawner, WAVE, WaveRow};
use arena_content::mechanics::structures::DESTROYED;
use serde::Serialize;
use std::sync::Arc;

/// The most cells between two points of a route.
const GAP: f32 = 3.0;
/// A wave leaves its spawner in file, one in this many ticks.
const FILE: Ticks = 8;
const SURVEY_EVERY: Ticks = 10;
/// How many cells behind its wave's leader a bot keeps.
const BEHIND: f32 = 2.5;
/// Until its wave is this far along, a lane can spare its bot.
const WORTH_JOINING: f32 = 0.3;
/// From this time on, a team's bots push one lane together. Those who play as a squad do so sooner.
const GROUP_UP: Ticks = 9 * 60 * TICKS_PER_SECOND;
const SQUADS_GROUP_UP: Ticks = 150 * TICKS_PER_SECOND;

struct LaneSetup {
    marker: usize,
    side: SideId,
    at: Vec2,
    /// With none, its monsters hunt.
    route: Option<RouteId>,
    every: Ticks,
    rows: Vec<WaveRow>,
    /// By row.
    parties: Vec<Vec<MonsterId>>,
    /// The marker of its barracks.
    stops_with: Option<usize>,
}

#[derive(Clone, Serialize)]
struct Lane {
    #[serde(skip)]
    setup: Arc<LaneSetup>,
    /// How many waves it has begun.
    wave: u32,
    /// By the match clock, unless it has stopped.
    next_wave: Option<Ticks>,
    /// How many of the last wave have yet to come out.
    waiting: usize,
    creeps: Vec<BodyId>,
    /// Where to stand behind the leading creep, and how far along the lane that is from 0 to 1.
    front: Option<(Vec2, f32)>,
}

#[derive(Clone, Serialize)]
pub(super) struct Lanes {
    growth: f32,
    leash: f32,
    lanes: Vec<Lane>,
}

impl Lanes {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let plan = compiler.plan;
        let settings: LaneSettings = plan.settings.mechanic(NAME);
        let leash = compiler.scale.cells(settings.leash).max(GAP * 2.0);
        let lanes = plan.live(SPAWNER).filter_map(|placed| {
            let spawner: Spawner = placed.marker.settings();
            let route = (!spawner.lane.is_empty())
                .then(|| compiler.route(lanes::walk(plan.project, plan.ground, placed.marker).points(GAP)));
            let parties = spawner
                .waves
                .iter()
                .map(|row| row.party.map(|party| compiler.party(party)).unwrap_or_default())
                .collect();
            let stops_with = spawner.stops_with.and_then(|barracks| plan.index_of(barracks));
            let setup = LaneSetup {
                marker: plan.index_of(placed.id)?,
                side: placed.team?.into(),
                at: placed.marker.at.vec2(),
                route,
                every: ticks(spawner.every),
                rows: spawner.waves,
                parties,
                stops_with,
            };
            Some(Lane {
                setup: Arc::new(setup),
                wave: 0,
                next_wave: Some(ticks(spawner.first_after)),
                waiting: 0,
                creeps: Vec::new(),
                front: None,
            })
        });
        Box::new(Lanes { growth: settings.growth.fraction(), leash, lanes: lanes.collect() })
    }
}

impl Lane {
    fn party(&self) -> &[MonsterId] {
        WaveRow::in_force(&self.setup.rows, self.wave).map_or(&[], |row| &self.setup.parties[row])
    }

    fn send(&mut self, world: &mut World, growth: f32, leash: f32) {
        let Some(due) = self.next_wave.filter(|_| !world.side(self.setup.side).eliminated) else { return };
        if !world.is_on(self.setup.marker) {
            // The wave that is due comes as soon as it is switched on.
            return (self.waiting, self.next_wave) = (0, Some(due.max(world.clock())));
        }
        if world.clock() >= due && self.waiting == 0 {
            (self.wave, self.next_wave) = (self.wave + 1, Some(due + self.setup.every));
            self.waiting = self.party().len();
            world.announce(Event {
                side: Some(self.setup.side),
                amount: self.wave as f32,
                ..Event::new(WAVE).about(Subject::Marker(self.setup.marker))
            });
        }
        if self.waiting == 0 || !world.clock().is_multiple_of(FILE) {
            return;
        }
        // A wave too long to file out before the next comes out several at a time.
        for _ in 0..self.waiting.min(self.party().len().div_ceil((self.setup.every / FILE).max(1) as usize)) {
            let (species, extra) = (self.party()[self.party().len() - self.waiting], growth * (self.wave - 1) as f32);
            self.waiting -= 1;
            let duty = self.setup.route.map_or(Duty::Hunt, |route| Duty::March { route, next: 0, leash });
            if let Some(id) = world.spawn_monster(species, self.setup.side, self.setup.at, duty) {
                let creep = world.body_mut(id);
                creep.strengthen(creep.full_health() * (1.0 + extra), extra);
                self.creeps.push(id);
            }
        }
    }

    fn survey(&mut self, world: &World) {
        self.creeps.retain(|creep| world.alive(*creep).is_some());
        let Some(points) = self.setup.route.map(|route| &world.arena.library[route]) else { return };
        let progress = |duty| if let Duty::March { next, .. } = duty { next } else { points.len() };
        // The oldest wins a tie, and is the farthest on.
        let leader = self.creeps.iter().rev().map(|creep| world.body(*creep)).max_by_key(|creep| progress(creep.duty));
        self.front = leader.map(|leader| {
            let behind = leader.at.move_towards(points[progress(leader.duty).saturating_sub(2)], BEHIND);
            (
                if world.grid().clear_walk(leader.at, behind, 0.0) { behind } else { leader.at },
                progress(leader.duty) as f32 / points.len() as f32,
            )
        });
    }
}

impl Mechanic for Lanes {
    fn on_event(&mut self, _: &mut World, event: &Event) {
        if let (Some(Subject::Marker(fallen)), DESTROYED) = (event.about, event.kind) {
            self.lanes
                .iter_mut()
                .filter(|lane| lane.setup.stops_with == Some(fallen))
                .for_each(|lane| lane.next_wave = None);
        }
    }

    fn tick(&mut self, world: &mut World) {
        let clock = world.clock();
        for lane in
            self.lanes.iter_mut().filter(|lane| lane.waiting > 0 || lane.next_wave.is_some_and(|due| clock >= due))
        {
            lane.send(world, self.growth, self.leash);
        }
        if clock.is_multiple_of(SURVEY_EVERY) {
            self.lanes.iter_mut().for_each(|lane| lane.survey(world));
        }
    }

    /// A team's bots share out its lanes in the seed's order. Later, or once its own has stopped, a bot takes the one that is farthest on.
    fn goal(&self, world: &World, bot: PlayerId) -> Option<Goal> {
        let (side, at) = (world.player(bot).side, world.body_of(bot).at);
        let ours = self.lanes.iter().filter(|lane| lane.setup.side == side && lane.setup.route.is_some());
        let place = world
            .present()
            .filter(|(_, player)| player.side == side && player.person.is_none())
            .position(|(id, _)| id == bot)?;
        let count = ours.clone().count();
        let group_up = if world.arena.bot_profile(Some(side)).style.teamwork { SQUADS_GROUP_UP } else { GROUP_UP };
        let own = ours
            .clone()
            .nth(place.checked_rem(count)?)
            .filter(|lane| lane.next_wave.is_some() && world.clock() < group_up);
        // A lane must be well ahead to be worth crossing the map for.
        let appeal = |lane: &&Lane| {
            lane.front.map_or(0, |(front, along)| (1000.0 + along * 100.0 - front.distance(at) * 0.4) as u32)
        };
        let lane = own.or_else(|| ours.max_by_key(appeal))?;
        let Some((front, along)) = lane.front.filter(|(_, along)| *along >= WORTH_JOINING || own.is_none()) else {
            let points = &world.arena.library[lane.setup.route?];
            return Some(
                Goal::hold("Waiting for the wave", points[(points.len() as f32 * WORTH_JOINING) as usize], 2.5)
                    .at_priority(Goal::IDLE),
            );
        };
        // Those left over once each lane has a bot roam the jungle until there is a push to join.
        let spare = place >= count && along < 0.55 && own.is_some();
        Some(Goal::hold("Pushing a lane", front, 1.5).at_priority(if spare { Goal::IDLE } else { Goal::USUAL }))
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
