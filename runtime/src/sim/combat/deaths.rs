//! Who dies at the end of a tick, who gets the credit, and how the rest recover.

use crate::sim::{BodyId, Phase, PlayerId, World};
use crate::{Compiled, Event, Subject, Ticks, ticks};

use arena_content::grid::{Cell, Terrain};
use arena_content::records::Occasion;

impl World {
    #[inline(never)]
    pub(in crate::sim) fn settle(&mut self, arena: &Compiled) {
        for word in 0..self.bodies.awake().words() {
            self.bodies.awake().in_word(word).for_each(|index| self.settle_one(arena, index));
        }
    }

    #[inline]
    fn settle_one(&mut self, arena: &Compiled, index: usize) {
        if !self.bodies[index].alive {
            return self.bodies.let_the_dead_sleep(index);
        }
        if !self.bodies[index].statuses.is_empty() {
            self.tick_statuses(arena, index);
        }
        if self.fall_if_due(arena, index) {
            return;
        }
        let body = self.bodies.get_mut_quietly(index);
        if body.player.is_some() {
            body.gain_resource(body.stats.pool.refill);
        }
        let stats = &body.stats;
        if body.player.is_some() && self.timeline.tick() >= body.last_hurt + stats.recovery_delay {
            body.shield = (body.shield + stats.shield_recovery * stats.shield).min(stats.shield);
            body.health += stats.health_recovery * stats.health;
        }
        if body.health > stats.health {
            body.health = stats.health;
        }
        if body.summons.is_some_and(|(.., until)| until <= self.timeline.tick()) {
            let id = body.id;
            self.remove_monster(id);
        } else {
            self.bodies.let_sleep(index, self.timeline.tick(), arena.has_void);
        }
    }

    /// Gives whether a living body dies now, or will unless a trigger prevents it.
    #[inline(always)]
    pub(in crate::sim) fn fall_if_due(&mut self, arena: &Compiled, index: usize) -> bool {
        let body = &self.bodies[index];
        let in_the_void =
            || self.grid.may_be_by_the_void(body.at) && self.grid.terrain(Cell::at(body.at)) == Terrain::Void;
        if !(body.health <= 0.0 || arena.has_void && in_the_void() && !body.is_airborne()) {
            return false;
        }
        let (id, player) = (body.id, body.player);
        if let Some(player) = player.filter(|_| arena.holds_deaths && !in_the_void() && self.phase() == Phase::Live) {
            self.combat.dying.push(player);
            return true;
        }
        // What it drops must not fall in a wall.
        self.land_at_once(id);
        match player {
            Some(player) => self.kill_player(arena, player),
            None => self.kill_monster(arena, id),
        }
        true
    }

    fn kill_monster(&mut self, arena: &Compiled, id: BodyId) {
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
        if arena.curve.is_some() {
            self.share_xp_for(id, killer);
        }
        self.provoke_the_killer(id, killer);
        if let Some(treasure) = species.and_then(|species| arena.library[species].treasure).filter(|_| killer.is_some())
        {
            self.drop_treasure(at, treasure);
        }
    }

    /// With no player to credit, it is whichever monster struck last.
    fn provoke_the_killer(&mut self, victim: BodyId, killer: Option<PlayerId>) {
        let monster = self.body(victim).last_attacker.filter(|attacker| self.body(*attacker).player.is_none());
        if let Some(body) = killer.map(|killer| self.player(killer).body).or(monster) {
            self.provoke(body, Occasion::Kills, Some(victim));
        }
    }

    pub(super) fn kill_player(&mut self, arena: &Compiled, victim: PlayerId) {
        let id = self.player(victim).body;
        let body = self.body_mut(id);
        (body.alive, body.health) = (false, 0.0);
        let at = body.at;
        self.remove_followers(victim);
        // Stepping into the void during the warm-up costs nothing.
        if self.phase() != Phase::Live {
            return self.roster.player_mut(victim).respawn_at = Some(self.timeline.tick());
        }
        self.roster.player_mut(victim).respawn_at = self.lose_a_life(victim);
        self.roster.note_change();
        let scores = &arena.settings.scores;
        self.roster.player_mut(victim).deaths += 1;
        self.award(victim, scores.death);
        let fall = Event { body: Some(id), at: Some(at), ..Event::default() };
        let killer = self.credited(id, ticks(scores.credit_window));
        self.provoke_the_killer(id, killer);
        let Some(killer) = killer else {
            return self.announce(Event { kind: Event::DEATH, player: Some(victim), ..fall });
        };
        self.count_kill(killer);
        self.award(killer, scores.kill);
        self.announce(Event { kind: Event::KILL, player: Some(killer), other: Some(victim), ..fall });
        self.pay_the_bounty(killer, victim);
        while let Some((helper, _)) = self.body_mut(id).attackers.pop() {
            if helper != killer {
                self.roster.player_mut(helper).assists += 1;
                self.award(helper, scores.assist);
                self.grant_xp(helper, arena.settings.levels.assist);
                self.announce(Event { other: Some(victim), ..Event::by(Event::ASSIST, helper) });
            }
        }
    }

    /// The latest enemy to have hit a body within `window`, drawn at random from those who share that tick.
    /// Leaves only those who deserve any credit in its list of attackers.
    fn credited(&mut self, id: BodyId, window: Ticks) -> Option<PlayerId> {
        let body = self.bodies.get_mut_quietly(id.index());
        body.attackers.retain(|(attacker, when)| {
            self.timeline.tick() - when <= window && self.roster.player(*attacker).side != body.side
        });
        let latest = body.attackers.last()?.1;
        let first_of_those = body.attackers.partition_point(|(_, when)| *when < latest);
        self.luck.pick(&body.attackers[first_of_those..]).map(|(attacker, _)| *attacker)
    }
}
