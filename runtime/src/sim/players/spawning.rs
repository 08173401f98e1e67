//! Bringing players into play, away from their enemies.

use crate::compile::Spawn;
use crate::sim::{Duty, Phase, PlayerId, SideId, World};
use crate::{Event, ticks};
use arena_content::Vec2;

/// How many spawns are weighed for one return. An arena with more offers a random run of them.
const MOST_WEIGHED: usize = 32;
/// Tries at a spot in a warm-up area that is not behind a wall.
const TRIES: u32 = 48;

impl World {
    pub(in crate::sim) fn respawn_the_due(&mut self) {
        if self.roster.players().iter().all(|player| player.respawn_at.is_none_or(|due| due > self.timeline.tick())) {
            return;
        }
        for place in 0..self.roster.headcount() {
            let id = self.roster.order()[place];
            if self.player(id).respawn_at.is_some_and(|due| due <= self.timeline.tick()) {
                self.spawn(id);
            }
        }
    }

    /// Where a side can come into play now: its spawns that are switched on, or with none on, all of them.
    pub fn spawns_of(&self, side: SideId) -> impl Iterator<Item = Vec2> + Clone {
        let owner = |spawn: &Spawn| spawn.marker.and_then(|marker| self.handed_to(marker)).or(spawn.side);
        let spawns = self.layout().spawns.iter();
        // A side that has lost them all goes back to those that it began with.
        let has_any = spawns.clone().any(|spawn| owner(spawn).is_none_or(|owner| owner == side));
        let own =
            spawns.filter(move |spawn| if has_any { owner(spawn) } else { spawn.side }.is_none_or(|one| one == side));
        let is_on = |marker: Option<usize>| marker.is_none_or(|marker| self.is_on(marker));
        let has_one_on = own.clone().any(|spawn| is_on(spawn.marker));
        own.filter(move |spawn| !has_one_on || is_on(spawn.marker)).map(|spawn| spawn.at)
    }

    /// For a player who has begun to work at an objective.
    pub fn end_spawn_protection(&mut self, id: PlayerId) {
        self.bodies.get_mut_quietly(self.player(id).body.index()).protected_until = 0;
    }

    /// Moves a living player to one of their side's spawns.
    pub fn send_home(&mut self, id: PlayerId) {
        let spawn = self.choose_spawn(self.player(id).side);
        self.teleport(self.player(id).body, spawn);
    }

    fn spawn(&mut self, id: PlayerId) {
        self.even_the_teams(id);
        let (side, body) = (self.player(id).side, self.player(id).body);
        self.issue_kit(id);
        self.roster.player_mut(id).has_played |= self.phase() == Phase::Live;

        let spawn = self
            .in_a_warm_up_area()
            .or_else(|| self.beside_a_squadmate(side))
            .unwrap_or_else(|| self.choose_spawn(side));
        let at = self.free_spot_near(spawn, self.body(body).stats.radius);
        let protection = if self.phase() == Phase::Live { ticks(self.arena.settings.respawn.protection) } else { 0 };
        let (middle, protected_until) = (self.grid().size() / 2.0, self.timeline.tick() + protection);
        let player = self.roster.player_mut(id);
        (player.respawn_at, player.downed_until) = (None, None);
        let spawned = self.body_mut(body);
        spawned.restore(at);
        spawned.protected_until = protected_until;
        spawned.facing = (middle - at).normalize_or(Vec2::X);
        self.announce(Event { player: Some(id), ..Event::seen(Event::SPAWN, body, at) });
    }

    fn in_a_warm_up_area(&mut self) -> Option<Vec2> {
        let area = *(self.phase() != Phase::Live).then(|| self.luck.pick(&self.arena.warm_up_areas))??;
        let spot = (0..TRIES)
            .map(|_| area.centre + self.luck.in_circle() * area.radius)
            .find(|spot| self.grid.clear_walk(area.centre, *spot, 0.0));
        Some(spot.unwrap_or(area.centre))
    }

    fn beside_a_squadmate(&self, side: SideId) -> Option<Vec2> {
        self.arena
            .has_squads()
            .then(|| self.standing(side).find(|(_, mate)| !mate.is_airborne()).map(|(_, mate)| mate.at))?
    }

    /// Takes everyone from the warm-up areas to where they start.
    pub(in crate::sim) fn leave_the_warm_up_areas(&mut self) {
        for place in 0..self.roster.headcount() {
            let id = self.roster.order()[place];
            self.roster.player_mut(id).respawn_at = Some(self.timeline.tick());
            self.body_mut(self.player(id).body).alive = false;
            self.remove_followers(id);
        }
        self.respawn_the_due();
    }

    /// One of a side's spawns, at random among those that are about as far from enemies as it gets.
    fn choose_spawn(&mut self, side: SideId) -> Vec2 {
        let own = self.spawns_of(side);
        let count = own.clone().count();
        let mut rng = self.luck.clone();
        let (start, safe) = (rng.below(count as u32) as usize, self.arena.fighter.sight * 1.25);
        let mut best = (f32::MIN, Vec2::ZERO);
        for spawn in own.cycle().skip(start).take(count.min(MOST_WEIGHED)) {
            let living = self.bodies.iter().filter(|body| body.alive);
            let threat = living
                .clone()
                .filter(|body| body.side != side && (body.side != SideId::WILD || body.duty == Duty::Hunt))
                .map(|enemy| enemy.at.distance(spawn));
            let taken = living.clone().any(|body| body.at.distance_squared(spawn) < 1.0);
            let merit = threat.fold(safe, f32::min) + rng.unit() - if taken { 2.0 } else { 0.0 };
            if merit > best.0 {
                best = (merit, spawn);
            }
        }
        self.luck = rng;
        best.1
    }
}
