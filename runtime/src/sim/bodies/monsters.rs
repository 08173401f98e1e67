//! Bringing monsters into a match and taking them out: pets and summons, and those of mechanics.

use crate::compile::{ItemUse, Stats};
use crate::sim::{Body, BodyId, PlayerId, SideId, World};
use crate::{Compiled, MonsterId, RouteId};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::records::Slot;
use serde::Serialize;

/// What a monster does when it has nobody to fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Duty {
    /// Stays where it is, and attacks whoever comes in range.
    Stand,
    /// Stays near a body.
    Follow(BodyId),
    /// Stays at home. Drawn more than `leash` cells from it, it goes back and heals.
    Guard { home: Vec2, leash: f32 },
    /// Walks a route from its point `next` on, and goes back to it when drawn more than `leash` cells off.
    March { route: RouteId, next: usize, leash: f32 },
    /// Goes for the nearest enemy structure that can be hurt. A march ends in this.
    Raze,
    /// Goes for the nearest enemy player, wherever they are.
    Hunt,
}

impl World {
    /// Adds a monster at a free spot near `at`, unless the match already has as many as it can hold.
    pub fn spawn_monster(&mut self, species: MonsterId, side: SideId, at: Vec2, duty: Duty) -> Option<BodyId> {
        self.spawn_with(species, self.arena.library[species].stats, side, at, duty)
    }

    /// Adds a monster that stands exactly `at` a place for good, whatever its speed.
    pub fn spawn_structure(&mut self, species: MonsterId, side: SideId, at: Vec2) -> Option<BodyId> {
        self.spawn_with(
            species,
            Stats { speed: 0.0, unstoppable: true, ..self.arena.library[species].stats },
            side,
            at,
            Duty::Stand,
        )
    }

    fn spawn_with(&mut self, species: MonsterId, stats: Stats, side: SideId, at: Vec2, duty: Duty) -> Option<BodyId> {
        if self.is_rules_only() {
            return None;
        }
        let at = if stats.speed == 0.0 { at } else { self.free_spot_near(at, stats.radius) };
        let library = &self.arena.library;
        let body = self.bodies.add_monster(stats, side, at, library[stats.weapon].range)?;
        body.abilities.extend(library[species].abilities.iter().map(|ability| (*ability, self.timeline.tick())));
        body.passives.clone_from(&library[species].passives);
        (body.species, body.duty) = (Some(species), duty);
        body.facing = (self.grid.size() / 2.0 - at).normalize_or(Vec2::X);
        Some(body.id)
    }

    /// Takes a monster away with no event. Its body can still be read until the tick is over.
    pub fn remove_monster(&mut self, id: BodyId) {
        if self.alive(id).is_some_and(|body| body.player.is_none()) {
            self.bodies.remove_monster(id);
        }
    }

    /// Takes away a player's pet and summons.
    pub(in crate::sim) fn remove_followers(&mut self, owner: PlayerId) {
        self.remove_monsters(|body| body.owner == Some(owner));
    }

    pub(in crate::sim) fn remove_monsters(&mut self, chosen: impl Fn(&Body) -> bool) {
        for index in 0..self.bodies.len() {
            if chosen(&self.bodies[index]) {
                self.remove_monster(self.bodies[index].id);
            }
        }
    }

    pub(in crate::sim) fn spawn_follower(&mut self, species: MonsterId, master: BodyId) -> Option<BodyId> {
        let Body { side, at, owner, .. } = *self.body(master);
        // From the air over a wall there is no ground to put it on.
        if self.body(master).is_airborne() && self.grid.terrain(Cell::at(at)).is_solid() {
            return None;
        }
        let id = self.spawn_monster(species, side, at, Duty::Follow(master))?;
        self.body_mut(id).owner = owner;
        Some(id)
    }

    /// A pet comes with its owner, and comes back a while after it dies.
    pub(in crate::sim) fn tend_pets(&mut self, arena: &Compiled) {
        for place in 0..self.roster.headcount() {
            let id = self.roster.order()[place];
            let player = self.player(id);
            let Some(ItemUse::Pet { monster, back_after }) =
                player.belongings.worn(Slot::Pet).map(|item| arena.library[item].usage)
            else {
                continue;
            };
            let (body, (pet, due)) = (player.body, player.pet);
            self.roster.player_mut(id).pet = match pet.and_then(|pet| self.alive(pet)) {
                _ if !self.body(body).alive => (None, 0),
                Some(alive) if alive.species == Some(monster) => (pet, self.timeline.tick() + back_after),
                Some(replaced) => {
                    self.remove_monster(replaced.id);
                    (None, due)
                }
                None if due <= self.timeline.tick() => {
                    (self.spawn_follower(monster, body), self.timeline.tick() + back_after)
                }
                None => (None, due),
            };
        }
    }
}
