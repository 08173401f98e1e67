//! What hits do.

use crate::compile::Delivery;
use crate::sim::{Body, BodyId, HitSource, PlayerId, SideId, World};
use crate::{ActionId, Compiled, Event, Subject};
use arena_content::Vec2;
use arena_content::records::Occasion;
use serde::Serialize;

/// Resistance never stops more than this share of a blow.
const MOST_RESISTED: f32 = 0.9;
/// How far an attacker may step back while their shot is in the air, in cells, and still count as in range.
const OUTRANGING: f32 = 1.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Hit {
    pub source: HitSource,
    pub target: BodyId,
    /// The way that it pushes.
    pub heading: Vec2,
}

impl World {
    /// Whether its spawn protection, or a truce, keeps it from harm.
    #[inline]
    pub(crate) fn is_protected(&self, body: &Body) -> bool {
        body.protected_until.max(self.truce_until) > self.tick()
    }

    /// Nobody dies, and no status effect takes hold, until every hit of the tick has landed. So their order does not matter.
    pub(super) fn land_hits(&mut self, arena: &Compiled) {
        (0..self.combat.hits.len()).for_each(|index| self.follow_chain(arena, self.combat.hits[index]));
        let mut hits = std::mem::take(&mut self.combat.hits);
        hits.retain(|hit| {
            let target = self.body(hit.target);
            let sheltered = self.is_protected(target)
                || !self.body(hit.source.body).can_hurt(target)
                || target.hurt_within < f32::MAX
                    && self.body(hit.source.body).at.distance(target.at) > target.hurt_within + OUTRANGING;
            self.alive(hit.target).is_some() && (!sheltered || !arena.library[hit.source.action].is_hostile())
        });
        hits.iter().for_each(|hit| self.land(arena, hit));
        for hit in hits.iter().filter(|hit| arena.library[hit.source.action].effects.cleanses) {
            self.cleanse(hit.target, arena.library[hit.source.action].is_hostile());
        }
        for Hit { source, target, .. } in hits.drain(..) {
            for &status in &arena.library[source.action].effects.statuses {
                self.apply_status(target, status, arena.library[status].lasts, Some(source));
            }
        }
        self.combat.hits = hits;
    }

    fn follow_chain(&mut self, arena: &Compiled, first: Hit) {
        let Some(chain) = arena.library[first.source.action].effects.chain else { return };
        let (mut last, earlier) = (first, self.combat.hits.len());
        for _ in 0..chain.jumps {
            let (from, mut nearest) = (self.body(last.target).at, None::<(f32, BodyId, Vec2)>);
            self.bodies.spatial_index().within(from, chain.range, |other| {
                let fresh =
                    other.id != first.target && self.combat.hits[earlier..].iter().all(|hit| hit.target != other.id);
                let distance = other.at.distance(from);
                if fresh
                    && first.source.touches(arena, other)
                    && nearest.is_none_or(|(least, ..)| distance < least)
                    && self.grid.in_sight(from, other.at)
                {
                    nearest = Some((distance, other.id, other.at));
                }
            });
            let Some((_, target, at)) = nearest else { return };
            last = Hit {
                source: HitSource { strength: last.source.strength * chain.keeps, ..last.source },
                target,
                heading: (at - from).normalize_or_zero(),
            };
            self.combat.hits.push(last);
        }
    }

    fn land(&mut self, arena: &Compiled, &Hit { source, target, heading }: &Hit) {
        let action = &arena.library[source.action];
        let (effects, body) = (&action.effects, self.body_mut(target));
        if !body.stats.unstoppable {
            body.knockback += heading * (effects.push * body.push_taken(&arena.library));
        }
        if effects.heal > 0.0 {
            self.heal(target, effects.heal * source.strength, Some(source));
        }
        if effects.damage > 0.0 || action.is_hostile() {
            let dealt = self.damage(target, effects.damage * source.strength, Some(source));
            if effects.life_steal > 0.0 && self.alive(source.body).is_some() {
                self.heal(source.body, dealt * effects.life_steal, Some(source));
            }
            if dealt > 0.0 && action.reflex.is_none() && source.body != target {
                self.note_a_blow(source.body, target);
            }
        }
    }

    #[inline]
    fn note_a_blow(&mut self, attacker: BodyId, target: BodyId) {
        for (id, when, other) in [(attacker, Occasion::Hits, target), (target, Occasion::IsHit, attacker)] {
            let body = self.bodies.get_mut_quietly(id.index());
            if body.player.is_some() {
                let pool = body.stats.pool;
                body.gain_resource(if id == attacker { pool.per_hit_dealt } else { pool.per_hit_taken });
            }
            self.provoke(id, when, Some(other));
        }
    }

    /// Does an action's effects to a body, as the ground would. `share` scales their amounts, and pushes go along `heading`.
    pub(crate) fn subject_to(&mut self, id: BodyId, action: ActionId, share: f32, heading: Vec2) {
        let (arena, is_sheltered) = (self.arena.clone(), self.is_protected(self.body(id)));
        let (effects, body) = (&arena.library[action].effects, self.body_mut(id));
        if !body.stats.unstoppable {
            let push = if effects.zone.is_some() { 0.0 } else { effects.push };
            body.knockback += (heading * (push * body.push_taken(&arena.library)) + body.facing * effects.dash) * share;
        }
        let (at, facing) = (body.at, body.facing);
        let source = HitSource { body: id, player: body.owner, side: body.side, action, strength: 1.0, by_rank: 1.0 };
        let blinks = effects.blink > 0.0 && !body.is_fixed();
        if body.player.is_some() && !effects.summons.is_empty() && !self.has_summons_of(source) {
            self.summon(&arena, source);
        }
        if blinks {
            self.blink(id, facing * effects.blink * share);
        }
        // What it leaves is the body's own, as if that had used it.
        self.leave_behind(&arena, source, at, facing);
        if effects.zone.is_some() {
            return;
        }
        if effects.cleanses {
            self.cleanse(id, false);
        }
        self.restore_health(id, effects.heal * share);
        if effects.damage > 0.0 && !is_sheltered {
            self.damage(id, effects.damage * share, None);
        }
        effects.statuses.iter().for_each(|status| self.afflict(id, *status, arena.library[*status].lasts));
    }

    /// Damage that no action does. Protection stands against it.
    pub(crate) fn hurt(&mut self, id: BodyId, amount: f32, by: Option<PlayerId>) {
        let tick = self.tick();
        if !self.is_protected(self.body(id)) && self.damage(id, amount, None) > 0.0 {
            let attackers = &mut self.body_mut(id).attackers;
            attackers.retain(|(known, _)| Some(*known) != by);
            attackers.extend(by.map(|by| (by, tick)));
        }
    }

    /// Heals a body, up to its fullest.
    pub fn restore_health(&mut self, id: BodyId, amount: f32) {
        let body = self.body(id);
        if body.health > 0.0 {
            self.heal(id, amount.min(body.stats.health - body.health).max(0.0), None);
        }
    }

    /// Health may stand above its fullest until the tick is settled.
    pub(super) fn heal(&mut self, id: BodyId, amount: f32, source: Option<HitSource>) {
        let body = self.body_mut(id);
        let given = amount.min(body.stats.health - body.health).max(0.0);
        body.health += amount;
        if given > 0.0 {
            self.report(Event::HEAL, id, given, source);
        }
    }

    /// Damage that resistance and shields stand against. Gives what is left after resistance.
    pub(super) fn damage(&mut self, id: BodyId, amount: f32, source: Option<HitSource>) -> f32 {
        let body = self.body_mut(id);
        if body.wear.is_invulnerable {
            return 0.0;
        }
        let dealt = amount * (1.0 - body.modifiers.resistance.min(MOST_RESISTED));
        let mut left = dealt;
        for shield in body.statuses.iter_mut().map(|active| &mut active.shield).chain([&mut body.shield]) {
            let soaked = left.min(*shield);
            (*shield, left) = (*shield - soaked, left - soaked);
        }
        body.health -= left;
        self.note_damage(id, source.map(|source| (source.body, source.player)));
        self.report(Event::HIT, id, dealt, source);
        dealt
    }

    /// A blow that a game has dealt. No shield or protection stands against it, since the game has seen to those.
    pub(in crate::sim) fn take_a_reported_blow(&mut self, id: BodyId, by: Option<PlayerId>, amount: f32, melee: bool) {
        let attacker = by.map(|by| self.body_of(by));
        // Triggers tell a blow by hand from a shot by its action.
        let weapons = attacker.into_iter().flat_map(|body| [body.stats.weapon, self.arena.fighter.weapon]);
        let action = { weapons }.find(|it| matches!(self.arena.library[*it].delivery, Delivery::Melee { .. }) == melee);
        self.note_damage(id, attacker.map(|body| (body.id, by)));
        let body = self.body_mut(id);
        body.health -= amount;
        let hit = Event { player: by, other: body.player, amount, ..Event::seen(Event::HIT, id, body.at) };
        self.announce(Event { about: action.map(Subject::Action), ..hit });
    }

    /// `attacker` is a body, and who gets its credit.
    #[inline]
    fn note_damage(&mut self, id: BodyId, attacker: Option<(BodyId, Option<PlayerId>)>) {
        let (tick, body) = (self.timeline.tick(), self.bodies.get_mut(id));
        body.last_hurt = tick;
        body.dismount(tick);
        body.expose(tick);
        body.last_attacker = attacker.map(|(body, _)| body).or(body.last_attacker);
        if let Some(attacker) = attacker.and_then(|(_, player)| player) {
            body.attackers.retain(|(known, _)| *known != attacker);
            body.attackers.push((attacker, tick));
        }
        if body.side == SideId::WILD {
            self.combat.wild_last_hurt = Some(tick);
        }
        self.provoke(id, Occasion::LowHealth, self.body(id).last_attacker);
    }

    fn report(&mut self, kind: &'static str, id: BodyId, amount: f32, source: Option<HitSource>) {
        let body = self.body(id);
        let (player, about) =
            (source.and_then(|source| source.player), source.map(|source| Subject::Action(source.action)));
        self.announce(Event { player, other: body.player, amount, about, ..Event::seen(kind, id, body.at) });
    }
}
