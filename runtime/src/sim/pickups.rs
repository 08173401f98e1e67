//! Items on the ground.

use super::{PlayerId, World};
use crate::{Event, ItemId, Subject, TreasureId};
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid, Terrain};
use serde::Serialize;

/// Beyond this many on the ground, the oldest goes.
const MOST: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pickup {
    pub at: Vec2,
    pub item: ItemId,
    pub count: u32,
    pub(super) charges_used: u32,
}

impl Pickup {
    /// As new.
    pub fn new(at: Vec2, item: ItemId, count: u32) -> Pickup {
        Pickup { at, item, count, charges_used: 0 }
    }
}

/// All that lies on the ground, oldest first. None of it is in the void.
#[derive(Clone, Default, Serialize)]
pub(super) struct Pickups(Vec<Pickup>);

impl Pickups {
    fn add(&mut self, grid: &Grid, pickup: Pickup) {
        if grid.terrain(Cell::at(pickup.at)) != Terrain::Void {
            self.0.push(pickup);
            self.0.drain(..self.0.len().saturating_sub(MOST));
        }
    }

    pub fn destroy_in(&mut self, cell: Cell) {
        self.0.retain(|pickup| Cell::at(pickup.at) != cell);
    }
}

impl World {
    pub fn pickups(&self) -> &[Pickup] {
        &self.pickups.0
    }

    /// Leaves something on the ground. The void destroys it.
    pub fn drop_item(&mut self, pickup: Pickup) {
        self.pickups.add(&self.grid, pickup);
    }

    /// Scatters what a treasure rule gives around a point.
    pub fn drop_treasure(&mut self, around: Vec2, treasure: TreasureId) {
        for _ in 0..self.arena.library[treasure].draws {
            if let Some((item, count)) = self.arena.library[treasure].draw(&mut self.rng) {
                self.scatter(Pickup::new(around, item, count));
            }
        }
    }

    pub(super) fn scatter(&mut self, pickup: Pickup) {
        let around = pickup.at;
        let spot = around + self.luck.in_circle() * 0.8;
        self.drop_item(Pickup { at: if self.grid.clear_walk(around, spot, 0.0) { spot } else { around }, ..pickup });
    }

    /// The place in the list of what Interact would pick up: the nearest, with what the rules allow before what they do not.
    pub(crate) fn pickup_for(&self, player: PlayerId) -> Option<usize> {
        let near = self.pickups.0.iter().enumerate().filter(|(_, pickup)| self.within_reach(player, pickup.at));
        let order = |pickup: &Pickup| {
            (
                self.objection_to(player, pickup.item, pickup.count).is_some(),
                pickup.at.distance(self.body_of(player).at).to_bits(),
            )
        };
        near.min_by_key(|(_, pickup)| order(pickup)).map(|(index, _)| index)
    }

    pub(super) fn pick_up(&mut self) {
        for place in 0..if self.pickups.0.is_empty() { 0 } else { self.roster.headcount() } {
            let player = self.roster.order()[place];
            let Some(index) = self.interacting(player).then(|| self.pickup_for(player)).flatten() else { continue };
            let Pickup { item, count, charges_used, .. } = self.pickups.0[index];
            if self.give_used(player, item, count, charges_used) {
                self.pickups.0.remove(index);
                self.announce(Event {
                    amount: count as f32,
                    ..Event::told(Event::PICKED_UP, player).about(Subject::Item(item))
                });
            }
        }
    }
}
