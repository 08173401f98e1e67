//! Who dies at the end of a tick, who gets the credit, and how the rest recover.

use super::{BodyId, CounterId, Phase, PlayerId, World};
use crate::{Compiled, Event, Subject, Ticks, ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};

impl World {
    #[inline(never)]
    pub(super) fn settle(&mut self, arena: &Compiled) {
        for word in 0..self.awake.words() {
            self.awake.in_word(word).for_each(|index| self.settle_one(arena, index));
        }
    }

    #[inline]
    fn settle_one(&mut self, arena: &Compiled, index: usize) {
        // One that has fallen stays awake until the search for neighbours has forgotten it.
        if !self.bodies[index].alive {
            return if !self.nearby.holds(index) {
                self.awake.remove(index)
            };
        }
        if !self.bodies[index].afflictions.is_empty() {
            self.wear_on_statuses(arena, index);
        }
        let body = &mut self.bodies[index];
        let in_the_void =
            || self.grid.may_be_by_the_void(body.at) && self.grid.terrain(Cell::at(body.at)) == Terrain::Void;
        if body.health <= 0.0 || arena.has_void && in_the_void() {
            let id = body.id;
            match body.player {
                Some(player) => self.fell(arena, player),
                None => self.slay(arena, id),
            }
            return;
        }
        let build = &body.build;
        if body.player.is_some() && self.tick >= body.last_hurt + build.recovery_delay {
            body.shield = (body.shield + build.shield_recovery * build.shield).min(build.shield);
            body.health += build.health_recovery * build.health;
        }
        if body.health > build.health {
            body.health = build.health;
        }
        if body.summons.is_some_and(|(.., until)| until <= self.tick) {
            let id = body.id;
            self.remove_monster(id);
        } else if body.is_steady() && self.nearby.holds(index) && self.nearby.all[index].at == body.at {
            if body.intent.movement == Vec2::ZERO {
                if body.velocity == Vec2::ZERO {
                    self.coasting.remove(index);
                    self.awake.remove(index);
                }
            } else if !arena.has_void {
                body.coasts_by = body.intent.movement * body.speed(self.tick);
                self.coasting.insert(index);
                self.awake.remove(index);
            }
        }
    }

    fn slay(&mut self, arena: &Compiled, id: BodyId) {
        // A monster is the last blow's, so one that a tower finishes is nobody's. A shove into the void still counts.
        let window = if self.body(id).health <= 0.0 { 0 } else { ticks(arena.settings.scores.credit_window) };
        let killer = self.credited(id, window);
        self.remove_monster(id);
        let (at, species, side) = (self.body(id).at, self.body(id).species, self.body(id).side);
        self.announce(Event {
            player: killer,
            side: side.team(),
            about: species.map(Subject::Monster),
            ..Event::seen(Event::SLAIN, id, at)
        });
        if let Some(treasure) = species.and_then(|species| arena.library[species].treasure).filter(|_| killer.is_some())
        {
            self.drop_treasure(at, treasure);
        }
    }

    fn fell(&mut self, arena: &Compiled, victim: PlayerId) {
        let id = self.player(victim).body;
        let body = self.body_mut(id);
        (body.alive, body.health) = (false, 0.0);
        let (at, respawn) = (body.at, &arena.settings.respawn);
        self.remove_followers(victim);
        // Stepping into the void during the warm-up costs nothing.
        if self.phase != Phase::Live {
            return self.players[victim.index()].respawn_at = Some(self.tick);
        }
        self.players[victim.index()].respawn_at = respawn
            .returns
            .then(|| self.tick + ticks(respawn.delay) + (f64::from(self.clock) * respawn.growth.0 / 60.0) as Ticks);
        self.roster_changed = true;
        let scores = &arena.settings.scores;
        self.players[victim.index()].deaths += 1;
        self.award(victim, scores.death);
        let fall = Event { body: Some(id), at: Some(at), ..Event::default() };
        let Some(killer) = self.credited(id, ticks(scores.credit_window)) else {
            return self.announce(Event { kind: Event::DEATH, player: Some(victim), ..fall });
        };
        self.players[killer.index()].kills += 1;
        self.add_to_counter(self.player(killer).side, CounterId::KILLS, 1);
        self.award(killer, scores.kill);
        self.announce(Event { kind: Event::KILL, player: Some(killer), other: Some(victim), ..fall });
        while let Some((helper, _)) = self.body_mut(id).attackers.pop() {
            if helper != killer {
                self.players[helper.index()].assists += 1;
                self.award(helper, scores.assist);
                self.announce(Event { other: Some(victim), ..Event::by(Event::ASSIST, helper) });
            }
        }
    }

    /// The latest enemy to have hit a body within `window`, drawn at random from those who share that tick.
    /// Leaves only those who deserve any credit in its list of attackers.
    fn credited(&mut self, id: BodyId, window: Ticks) -> Option<PlayerId> {
        let body = &mut self.bodies[id.index()];
        body.attackers
            .retain(|(attacker, when)| self.tick - when <= window && self.players[attacker.index()].side != body.side);
        let latest = body.attackers.last()?.1;
        let first_of_those = body.attackers.partition_point(|(_, when)| *when < latest);
        self.rng.pick(&body.attackers[first_of_those..]).map(|(attacker, _)| *attacker)
    }
}
