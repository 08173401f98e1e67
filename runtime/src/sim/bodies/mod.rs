//! Every body in a match: where it is, how it moves, and whether a tick has to look at it.

mod blink;
mod body;
mod body_set;
mod combat_state;
mod flight;
mod monsters;
mod movement;
mod placement;
mod reach;
mod separation;
mod sight;
mod spatial_index;

pub use body::Body;
pub(crate) use body::Load;
pub(crate) use body_set::{BodySet, ones};
pub(crate) use combat_state::{ActionSlot, ActiveStatus, Cast, HitSource};
pub(super) use flight::Flight;
pub use monsters::Duty;
pub use movement::{WalkingTally, slide};
pub(crate) use reach::ARMS_LENGTH;
pub(crate) use spatial_index::{Neighbour, SpatialIndex};

use super::{BodyId, PlayerId, SideId, World};
use crate::Ticks;
use crate::compile::Stats;
use arena_content::grid::Grid;
use arena_content::{Vec2, limits};
use separation::Separation;
use serde::Serialize;
use std::ops::Deref;

/// It reads as a list of bodies by their places, the dead included.
#[derive(Clone, Serialize)]
pub(crate) struct Bodies {
    list: Vec<Body>,
    /// How many of them are players', whose places are never given out again.
    fighters: usize,
    /// Dead monsters whose places can be given out, and those that died in this tick.
    vacant: Vec<BodyId>,
    vacated: Vec<BodyId>,
    /// The living monsters that cannot move.
    fixed: Vec<BodyId>,
    /// How far the weapon of any of those reaches.
    longest_fixed_range: f32,
    /// The bodies that a tick has to look at in full.
    awake: BodySet,
    /// Monsters that do nothing but walk straight on, unless they are also awake. The rest stand still or are dead.
    coasting: BodySet,
    /// Monsters that have come since monsters last thought.
    spawned: BodySet,
    /// Those that want to use something in this tick.
    acting: BodySet,
    spatial_index: SpatialIndex,
    separation: Separation,
    walking: WalkingTally,
}

impl Deref for Bodies {
    type Target = [Body];

    #[inline]
    fn deref(&self) -> &[Body] {
        &self.list
    }
}

impl Bodies {
    pub(super) fn new(grid: &Grid, players: usize) -> Bodies {
        Bodies {
            list: Vec::with_capacity(players),
            fighters: 0,
            vacant: Vec::new(),
            vacated: Vec::new(),
            fixed: Vec::new(),
            longest_fixed_range: 0.0,
            awake: BodySet::default(),
            coasting: BodySet::default(),
            spawned: BodySet::default(),
            acting: BodySet::default(),
            spatial_index: SpatialIndex::new(grid),
            separation: Separation::default(),
            walking: WalkingTally::default(),
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.vacant.append(&mut self.vacated);
    }

    /// Wakes it, so that the next tick takes in whatever is changed.
    #[inline]
    pub fn get_mut(&mut self, id: BodyId) -> &mut Body {
        self.awake.insert(id.index());
        &mut self.list[id.index()]
    }

    /// For a body that is awake already, or a change that has no bearing on how it moves or whether it lives.
    #[inline]
    pub fn get_mut_quietly(&mut self, place: usize) -> &mut Body {
        &mut self.list[place]
    }

    pub(super) fn wake_all(&mut self) {
        (0..self.list.len()).for_each(|place| self.awake.insert(place));
    }

    #[inline]
    pub(super) fn awake(&self) -> &BodySet {
        &self.awake
    }

    #[inline]
    pub(super) fn acting(&self) -> &BodySet {
        &self.acting
    }

    /// Where the living were when everyone last moved.
    #[inline]
    pub fn spatial_index(&self) -> &SpatialIndex {
        &self.spatial_index
    }

    pub fn longest_fixed_range(&self) -> f32 {
        self.longest_fixed_range
    }

    pub fn walking(&self) -> WalkingTally {
        self.walking
    }

    pub fn add_walking(&mut self, more: WalkingTally) {
        self.walking.trying += more.trying;
        self.walking.stuck += more.stuck;
    }

    /// Visits the place of each monster that has come since this was last called.
    #[inline]
    pub fn drain_spawned(&mut self, visit: impl FnMut(usize)) {
        self.spawned.iter().for_each(visit);
        self.spawned.clear();
    }

    /// A player's body, which has yet to be spawned.
    pub(super) fn add_fighter(&mut self, player: PlayerId, stats: Stats, side: SideId, bot: bool) -> BodyId {
        self.fighters += 1;
        let body = self.list.push_mut(Body::new(BodyId(self.list.len() as u32), stats, side));
        (body.player, body.owner, body.stuck_timer) = (Some(player), Some(player), body.stuck_timer.filter(|_| bot));
        body.id
    }

    /// A living monster with no abilities yet, unless there are as many as a match can hold. `range` is its weapon's.
    fn add_monster(&mut self, stats: Stats, side: SideId, at: Vec2, range: f32) -> Option<&mut Body> {
        let id = match self.vacant.pop() {
            Some(former) => former.successor(),
            None if self.list.len() - self.fighters < limits::MONSTERS => {
                self.list.push_mut(Body::new(BodyId(self.list.len() as u32), stats, side)).id
            }
            None => return None,
        };
        self.spawned.insert(id.index());
        if stats.speed == 0.0 {
            self.fixed.push(id);
            self.longest_fixed_range = self.longest_fixed_range.max(range);
        }
        let body = self.get_mut(id);
        // The lists are handed on so that their memory is used again.
        let Body { statuses, abilities, attackers, .. } = std::mem::replace(body, Body::new(id, stats, side));
        (body.statuses, body.abilities, body.attackers) = (statuses, abilities, attackers);
        body.abilities.clear();
        body.restore(at);
        Some(body)
    }

    fn remove_monster(&mut self, id: BodyId) {
        self.get_mut(id).alive = false;
        self.vacated.push(id);
        if self.list[id.index()].is_fixed() {
            self.fixed.retain(|other| *other != id);
        }
    }

    /// For bodies that a game has moved, in place of [`Bodies::walk`]. `metre` is in cells.
    pub(super) fn reindex(&mut self, metre: f32) {
        for body in &mut self.list {
            if let Some(stuck_timer) = body.stuck_timer.as_mut().filter(|_| body.alive) {
                stuck_timer.record(body.at, body.intent.movement != Vec2::ZERO, metre, &mut self.walking);
            }
            self.spatial_index.enter(body);
        }
    }

    /// A dead body stays awake until the spatial index has forgotten it.
    #[inline]
    pub(super) fn let_the_dead_sleep(&mut self, place: usize) {
        if !self.spatial_index.holds(place) {
            self.awake.remove(place);
        }
    }

    /// Lets a living body sleep or coast, if a tick would do no more to it. Nothing coasts where there is a void.
    #[inline]
    pub(super) fn let_sleep(&mut self, place: usize, tick: Ticks, has_void: bool) {
        let body = &mut self.list[place];
        if !(body.is_steady() && self.spatial_index.holds(place) && self.spatial_index.all[place].at == body.at) {
            return;
        }
        if body.intent.movement == Vec2::ZERO {
            if body.velocity == Vec2::ZERO {
                self.coasting.remove(place);
                self.awake.remove(place);
            }
        } else if !has_void {
            body.coasts_by = body.intent.movement * body.speed(tick);
            self.coasting.insert(place);
            self.awake.remove(place);
        }
    }
}

impl World {
    /// The body that has this id's place, which for a monster that has died may be another. See [`World::alive`].
    #[inline]
    pub fn body(&self, id: BodyId) -> &Body {
        &self.bodies[id.index()]
    }

    /// Its `id`, `player` and `species` say which body it is, and must be left as they are.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> &mut Body {
        self.bodies.get_mut(id)
    }

    /// The body with this id, unless it is dead.
    #[inline]
    pub fn alive(&self, id: BodyId) -> Option<&Body> {
        Some(self.body(id)).filter(|body| body.alive && body.id == id)
    }

    /// A player's body.
    #[inline]
    pub fn body_of(&self, player: PlayerId) -> &Body {
        self.body(self.player(player).body)
    }

    /// The living bodies that cannot move.
    pub fn structures(&self) -> impl Iterator<Item = &Body> {
        self.bodies.fixed.iter().filter_map(|id| self.alive(*id))
    }

    pub fn living(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.bodies.iter().filter(|body| body.alive).map(|body| (body.id, body))
    }
}
