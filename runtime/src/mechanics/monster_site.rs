//! What camps, objective monsters and roaming packs have in common.

use crate::sim::{Body, BodyId, Duty, SideId, World};
use crate::{MonsterId, Ticks, ticks};
use arena_content::units::Seconds;
use arena_content::{Placed, Plan, Vec2};
use serde::Serialize;

/// Monsters that live at one place, and come back a while after the last of them falls.
#[derive(Clone, Serialize)]
pub(super) struct MonsterSite {
    /// While this is switched off, none come.
    marker: Option<usize>,
    pub at: Vec2,
    pub leash: f32,
    /// Zero is never.
    back_after: Ticks,
    /// By the match clock.
    pub due: Option<Ticks>,
    pub living: Vec<BodyId>,
}

impl MonsterSite {
    /// `leash` is in cells.
    pub fn new(plan: &Plan, placed: &Placed, leash: f32, first_after: Seconds, back_after: Seconds) -> MonsterSite {
        MonsterSite {
            marker: plan.index_of(placed.id),
            at: placed.marker.at.vec2(),
            leash,
            back_after: ticks(back_after),
            due: Some(ticks(first_after)),
            living: Vec::new(),
        }
    }

    pub fn is_due(&mut self, world: &World) -> bool {
        // A trigger can clear monsters away with no event.
        while let Some(gone) = self.living.iter().copied().find(|id| world.alive(*id).is_none()) {
            self.lose(world, gone);
        }
        self.due.take_if(|due| *due <= world.clock() && self.marker.is_none_or(|marker| world.is_on(marker))).is_some()
    }

    pub fn spawn(&mut self, world: &mut World, species: MonsterId, home: Vec2, bounty: u32) -> Option<BodyId> {
        let id = world.spawn_monster(species, SideId::WILD, home, Duty::Guard { home, leash: self.leash })?;
        world.body_mut(id).bounty = Some(bounty);
        Some(*self.living.push_mut(id))
    }

    /// Notes a death, and gives whether it was one of its own.
    pub fn lose(&mut self, world: &World, body: BodyId) -> bool {
        let Some(place) = self.living.iter().position(|living| *living == body) else { return false };
        self.living.remove(place);
        self.due = (self.living.is_empty() && self.back_after > 0).then(|| world.clock() + self.back_after);
        true
    }

    pub fn bodies<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Body> {
        self.living.iter().filter_map(|id| world.alive(*id))
    }
}
