//! Keeping out of harm's way: leaving a fight that is being lost, and stepping out of areas that are about to land.

use super::BotContext;
use super::contacts::FRESH;
use crate::compile::ZoneKind;
use crate::sim::{Body, Strength};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use serde::Serialize;

/// It backs out below this vigour, and comes back above the second.
const NERVE: (f32, f32) = (0.45, 0.6);
/// It stays to finish an enemy who is not at least this much better off.
const OUTMATCHED: f32 = 0.1;
/// Whatever its state, it goes back to work after this long.
const LONGEST_RETREAT: Ticks = 10 * TICKS_PER_SECOND;
/// How far off it looks for cover, in cells.
const COVER_RANGE: f32 = 7.0;
const COVER_TRIES: usize = 6;
/// A teammate is in a fight within this share of the range of a post.
const SUPPORT: f32 = 0.75;
/// With no daring at all, it wants this many times the enemy's power. Four against five have 0.64 times.
const WORST_ODDS: f32 = 1.3;
/// Once it is falling back, the odds must get this many times better before it turns.
const RALLY: f32 = 1.4;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Retreat {
    pub refuge: Vec2,
    until: Ticks,
}

/// The retreat to be on now, given the one that it was on.
pub(super) fn retreat(
    me: &Body,
    enemy: Option<&Body>,
    before: Option<Retreat>,
    cx: &mut BotContext,
) -> Option<Retreat> {
    let (world, vigour) = (cx.world, me.vigour());
    let until = match before {
        Some(before) => Some(before.until).filter(|until| vigour < NERVE.1 && world.tick() < *until)?,
        None => enemy
            .filter(|enemy| vigour < NERVE.0 && enemy.vigour() > vigour + OUTMATCHED)
            .map(|_| world.tick() + LONGEST_RETREAT)?,
    };
    let Some(enemy) = enemy else { return before };
    Some(Retreat { refuge: refuge(me, enemy.at, before.map(|before| before.refuge), cx)?, until })
}

/// The way out of an enemy's area that it is standing in, if it notices.
pub(super) fn dodge(me: &Body, cx: &mut BotContext) -> Option<Vec2> {
    let world = cx.world;
    let blasts = world.combat.blasts().iter().map(|blast| (blast.source, blast.at, blast.radius));
    let zones = world
        .combat
        .zones()
        .iter()
        .filter_map(|zone| Some((zone.source, zone.at, zone.spec(&cx.arena.library)?.radius)));
    let (_, threat, _) = blasts.chain(zones).find(|(source, at, radius)| {
        let action = &cx.arena.library[source.action];
        // A trap cannot be seen, and whoever has an aura has to be fought.
        let can_be_dodged = action.effects.zone.is_none_or(|zone| zone.kind == ZoneKind::Lingering);
        source.side != me.side && action.is_hostile() && can_be_dodged && at.distance(me.at) < radius + me.radius()
    })?;
    let out = (me.at - threat).normalize_or(me.facing.perp());
    (cx.rng.chance(cx.skill.judgement) && world.safe_ground(me.side).clear_walk(me.at, me.at + out, 0.0)).then_some(out)
}

/// An enemy structure that covers a point, with `margin` cells to spare, and whose fire the bot cannot take.
pub(super) fn tower_over<'a>(me: &Body, point: Vec2, margin: f32, world: &'a crate::sim::World) -> Option<&'a Body> {
    let is_a_threat = |tower: &&Body| {
        let weapon = &world.arena.library[tower.stats.weapon];
        if weapon.effects.damage == 0.0 || tower.at.distance(point) > weapon.range + me.radius() + margin {
            return false;
        }
        let busy = tower.target.and_then(|target| world.alive(target)).is_some_and(|target| target.id != me.id);
        let stormers = world
            .present()
            .map(|(id, _)| world.body_of(id))
            .filter(|ally| ally.alive && ally.side == me.side && ally.at.distance(me.at) < weapon.range);
        let can_storm = || tower.protected_until <= world.tick() && world.can_beat(stormers, std::iter::once(*tower));
        !busy && !can_storm() && world.grid().in_sight(tower.at, point)
    };
    let mut threat = None;
    world.bodies.spatial_index().structures_within(
        me.side,
        point,
        world.bodies.longest_fixed_range() + me.radius() + margin,
        |tower| {
            threat = threat.or_else(|| world.alive(tower.id).filter(is_a_threat));
        },
    );
    threat
}

/// The teammate to fall back to, if those who are with it are no match for the enemies that the squad knows of.
pub(super) fn help(me: &Body, is_falling_back: bool, cx: &BotContext) -> Option<Vec2> {
    let (world, near) = (cx.world, cx.arena.tactical_map.post_range);
    let enemies = cx.squad.contacts.within(me.at, near).filter(|contact| contact.when + FRESH >= world.tick());
    let nearest = enemies.clone().map(|contact| contact.at).min_by_key(|at| at.distance_squared(me.at).to_bits())?;
    let theirs: Strength = enemies.map(|contact| contact.strength).sum();
    let least = theirs.power() * (1.0 - cx.style.daring) * WORST_ODDS * if is_falling_back { RALLY } else { 1.0 };
    if world.strength_of(me).power() >= least {
        return None;
    }
    let mates = || world.standing(me.side).map(|(_, body)| body);
    let is_with_it = |mate: &&Body| mate.at.distance(me.at).min(mate.at.distance(nearest)) <= near * SUPPORT;
    let ours: Strength = mates().filter(is_with_it).map(|mate| world.strength_of(mate)).sum();
    let behind = mates().filter(|mate| !is_with_it(mate) && mate.at.distance(nearest) > mate.at.distance(me.at) - 2.0);
    (ours.power() < least).then(|| behind.map(|mate| mate.at).min_by_key(|at| at.distance_squared(me.at).to_bits()))?
}

/// A spot away from an enemy, and out of their sight if there is one near.
pub(super) fn refuge(me: &Body, enemy: Vec2, before: Option<Vec2>, cx: &mut BotContext) -> Option<Vec2> {
    let (world, mechanics) = (cx.world, cx.mechanics);
    let (grid, away) = (world.safe_ground(me.side), (me.at - enemy).normalize_or(me.facing));
    let safety = |spot: &Vec2| {
        let hidden = if grid.in_sight(enemy, *spot) { 0.0 } else { 10.0 };
        (hidden + spot.distance(enemy) - spot.distance(me.at) * 0.5 + 100.0).to_bits()
    };
    let spots = (0..COVER_TRIES).map(|_| me.at + (cx.rng.in_circle() + away * 0.5) * COVER_RANGE).filter(|spot| {
        grid.clear_walk(me.at, *spot, 0.0) && !mechanics.iter().any(|mechanic| mechanic.shuns(world, *spot))
    });
    spots.chain(before).max_by_key(safety)
}
