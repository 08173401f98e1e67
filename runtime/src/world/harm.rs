//! What hits do, who dies of them, and who gets the credit.

use super::{BodyId, CounterId, Phase, PlayerId, World};
use crate::compile::{ActionId, Effect};
use crate::{Compiled, Event, ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, Terrain};

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub attacker: BodyId,
    pub target: BodyId,
    pub action: ActionId,
    /// The way that it pushes.
    pub heading: Vec2,
}

impl World {
    /// Nobody dies until every hit of the tick has landed, so two players can kill each other.
    pub(super) fn land_hits(&mut self, arena: &Compiled) {
        for index in 0..self.hits.len() {
            let hit = self.hits[index];
            let attacker = self.body(hit.attacker).player;
            let target = &mut self.bodies[hit.target.index()];
            if target.protected_until > self.tick {
                continue;
            }
            let mut amount = 0.0;
            for effect in &arena.action(hit.action).effects {
                match *effect {
                    Effect::Damage(damage) => amount += damage,
                    Effect::Push(distance) => target.shove += hit.heading * distance,
                }
            }
            let soaked = amount.min(target.shield);
            target.shield -= soaked;
            target.health -= amount - soaked;
            target.last_hurt = self.tick;
            target.attackers.retain(|(known, _)| *known != attacker);
            target.attackers.push((attacker, self.tick));
            let seen = Event::seen(Event::HIT, hit.target, target.at);
            self.events.push(Event { player: Some(attacker), other: Some(target.player), amount, ..seen });
        }
        self.hits.clear();
    }

    pub(super) fn settle_deaths(&mut self, arena: &Compiled) {
        for id in (0..self.bodies.len() as u32).map(BodyId) {
            let body = &mut self.bodies[id.index()];
            if !body.alive {
                continue;
            }
            if body.health <= 0.0 || arena.has_void && self.grid.terrain(Cell::at(body.at)) == Terrain::Void {
                self.fell(arena, id);
            } else if self.tick >= body.last_hurt + body.build.recovery_delay {
                body.shield = (body.shield + body.build.shield_recovery).min(body.build.shield);
                body.health = (body.health + body.build.health_recovery).min(body.build.health);
            }
        }
    }

    fn fell(&mut self, arena: &Compiled, id: BodyId) {
        let body = self.body_mut(id);
        (body.alive, body.health) = (false, 0.0);
        let (victim, at) = (body.player, body.at);
        // Stepping into the void during the warm-up costs nothing.
        let live = self.phase == Phase::Live;
        self.players[victim.index()].respawn_at =
            Some(self.tick + if live { ticks(arena.settings.respawn.delay) } else { 0 });
        if !live {
            return;
        }
        let scores = &arena.settings.scores;
        self.players[victim.index()].deaths += 1;
        self.award(victim, scores.death);
        let fall = Event { body: Some(id), at: Some(at), ..Event::default() };
        let Some(killer) = self.credited(arena, id) else {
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

    /// The latest enemy to have hit a body, drawn at random from those who share that tick.
    /// Leaves only those who deserve any credit in its list of attackers.
    fn credited(&mut self, arena: &Compiled, id: BodyId) -> Option<PlayerId> {
        let (body, window) = (&mut self.bodies[id.index()], ticks(arena.settings.scores.credit_window));
        body.attackers
            .retain(|(attacker, when)| self.tick - when <= window && self.players[attacker.index()].side != body.side);
        let latest = body.attackers.last()?.1;
        let first_of_those = body.attackers.partition_point(|(_, when)| *when < latest);
        self.rng.pick(&body.attackers[first_of_those..]).map(|(attacker, _)| *attacker)
    }
}
