//! Going in together: the squad's choice of routes, a feint, and gathering short of the place.

use super::BotContext;
use super::contacts::Contact;
use super::site::{self, Site};
use super::squad::{Member, SAME_PLACE};
use crate::mechanics::{Goal, Stance};
use crate::sim::{Body, BodyId, Strength, World};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use serde::Serialize;

/// How long a squad keeps to its routes before it draws others.
const PLAN_LASTS: Ticks = 45 * TICKS_PER_SECOND;
/// The fewest who split up or spare one for a feint.
const ENOUGH_TO_SPLIT: usize = 4;
/// How deep the band is in which they gather, in cells.
const BAND: f32 = 5.0;
/// With one life, a bot waits this many times as long.
const ONE_LIFE: f32 = 2.5;
/// It gathers for enemies who have this share of the power of those who are ready.
const WORTH_GATHERING: f32 = 0.7;
/// A place is too well guarded with this share of the enemy at it.
const STACKED: f32 = 0.7;
/// A walk goes clear of a place if it is this many cells shorter than one by way of it.
const WIDE_BERTH: f32 = 8.0;
/// What it leaves for the fight and the work, when it reckons whether it can still wait.
const TO_SPARE: Ticks = 14 * TICKS_PER_SECOND;

/// A squad's plan for taking a place.
#[derive(Clone, Serialize)]
pub(super) struct Push {
    pub at: Vec2,
    until: Ticks,
    /// What the main body goes by, and then two who split off. The shortest route needs no such place.
    main: Option<Vec2>,
    split: Option<Option<Vec2>>,
    pub feint: Option<Feint>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Feint {
    pub at: Vec2,
    by: Option<BodyId>,
}

/// The living of its side who follow plans.
fn bots_of<'a>(me: &Body, world: &'a World) -> impl Iterator<Item = &'a Body> + use<'a> {
    world.standing(me.side).filter(|(id, _)| world.player(*id).person.is_none()).map(|(_, body)| body)
}

impl Push {
    fn draw(me: &Body, site: &Site, other: Option<Vec2>, cx: &mut BotContext) -> Push {
        let (approaches, tick, flanking) = (site.approaches(me.side, cx.world), cx.world.tick(), cx.style.flanking);
        let longer = approaches.get(1..).unwrap_or_default();
        let mut flank =
            |chance: f32| cx.rng.pick(longer).filter(|_| cx.rng.chance(chance)).and_then(|one| one.route.turn);
        let (main, second) = (flank(flanking), flank(1.0));
        let is_large = bots_of(me, cx.world).count() >= ENOUGH_TO_SPLIT;
        let mut dares = || is_large && cx.rng.chance(flanking);
        let split = Some(second.filter(|_| second != main)).filter(|split| *split != main && dares());
        let feint = other.filter(|_| split.is_none() && dares()).map(|at| Feint { at, by: None });
        Push { at: site.at, until: tick + PLAN_LASTS, main, split, feint }
    }

    pub fn describe(&self, place: &str, other: Option<&str>) -> String {
        match other {
            Some(other) => format!("feint at {other}, then take {place}"),
            None if self.split.is_some() => format!("take {place} from two sides"),
            None if self.main.is_some() => format!("take {place} by a flank"),
            None => format!("take {place} by the shortest way"),
        }
    }
}

/// The place that the squad's plan has a bot go by, for one who is setting out.
pub(super) fn route(me: &Body, site: &Site, other: Option<Vec2>, cx: &mut BotContext) -> Option<Vec2> {
    let tick = cx.world.tick();
    // The routes start from its spawns, and are no use to one who is already out on the map.
    let is_at_home = site::home(me.side, cx.world).iter().any(|spawn| spawn.distance(me.at) <= 2.0 * BAND);
    if cx.squad.push.as_ref().is_none_or(|push| push.at != site.at || push.until <= tick && is_at_home) {
        let push = Push::draw(me, site, other, cx);
        cx.squad.push = Some(if is_at_home { push } else { Push { main: None, split: None, feint: None, ..push } });
    }
    let push = cx.squad.push.as_ref().filter(|_| is_at_home)?;
    let rank = bots_of(me, cx.world).position(|body| body.id == me.id)?;
    let via = push.split.filter(|_| rank < 2).unwrap_or(push.main)?;
    let walk = via.distance(me.at) + site.walk_from(via);
    has_time(me, walk, cx).then_some(via)
}

/// Where a bot is to show itself first, if it is the one who feints.
pub(super) fn feint(me: &Body, goal: &Goal, is_seen: bool, cx: &mut BotContext) -> Option<Vec2> {
    let push = cx.squad.push.as_mut()?;
    let feint = push.feint.as_mut()?;
    if feint.by.is_none() && !goal.interacts {
        feint.by = Some(me.id);
    }
    let (at, is_mine) = (feint.at, feint.by == Some(me.id));
    let is_done = is_mine && (is_seen || goal.interacts || at.distance(me.at) <= BAND);
    if is_done || feint.by.is_some_and(|by| cx.world.alive(by).is_none()) {
        push.feint = None;
    }
    (is_mine && !is_done).then_some(at)
}

/// Whether the clock leaves time for a walk of so many cells, and for what is to be done after it.
pub(super) fn has_time(me: &Body, walk: f32, cx: &BotContext) -> bool {
    cx.world.time_left().is_none_or(|left| left as f32 > walk / me.stats.speed + TO_SPARE as f32)
}

/// How many cells short of a place they gather, which is out of sight of it or round a corner.
pub(super) fn stand_off(cx: &BotContext) -> f32 {
    cx.arena.tactical_map.post_range + BAND
}

/// Whether to stop short of a goal for teammates who are on their way, having done so for `waited` already.
pub(super) fn should_gather(me: &Body, (goal, to_go): (&Goal, f32), waited: Ticks, cx: &BotContext) -> bool {
    let (world, edge, has_one_life) = (cx.world, stand_off(cx), !cx.arena.settings.respawn.returns);
    if !(edge - BAND..=edge).contains(&to_go) || !has_time(me, to_go, cx) {
        return false;
    }
    let patience = cx.style.patience as f32 * if has_one_life { ONE_LIFE } else { 1.0 };
    let (here, in_time) = (edge + BAND / 2.0, edge + (patience - waited as f32) * me.stats.speed);
    let party = cx.squad.party(goal.at, world.tick());
    let is_feinting =
        cx.squad.push.as_ref().is_some_and(|push| push.feint.is_some_and(|feint| feint.by.is_some())) && in_time > edge;
    let has_begun =
        |(mate, to_go): (&Member, f32)| to_go <= edge + BAND && mate.target.is_some() || to_go < edge - 2.0 * BAND;
    if !is_feinting && !party.clone().any(|(_, to_go)| to_go > here && to_go < in_time) || party.clone().any(has_begun)
    {
        return false;
    }
    let ours: Strength =
        party.filter(|(_, to_go)| *to_go <= here).map(|(mate, _)| world.strength_of(world.body(mate.body))).sum();
    let theirs: Strength = cx.squad.contacts.within(goal.at, edge).map(|contact| contact.strength).sum();
    has_one_life && matches!(goal.stance, Stance::Assault { .. }) || theirs.power() >= ours.power() * WORTH_GATHERING
}

/// Whether the squad has given up a place for another that would do as well, on finding most of the enemy at the first.
pub(super) fn is_abandoned(me: &Body, first: Vec2, other: Vec2, cx: &mut BotContext) -> bool {
    let world = cx.world;
    let is_there = |contact: &&Contact| contact.at.distance(first) < contact.at.distance(other);
    let guards = cx.squad.contacts.within(first, stand_off(cx)).filter(is_there).count();
    let is_stacked = || {
        guards as f32 >= cx.enemies_left(me.side) as f32 * STACKED && guards >= world.standing(me.side).count() * 3 / 4
    };
    let can_leave = || {
        let walks = cx.arena.ground.distances_to(Cell::at(other));
        let walk_from = |place: Vec2| walks.distance(Cell::at(place)).unwrap_or(f32::MAX);
        cx.squad.party(first, world.tick()).all(|(mate, to_go)| {
            let walk = walk_from(world.body(mate.body).at);
            // If the way there is past the guards, it is no way out.
            walk + WIDE_BERTH < to_go + walk_from(first) && to_go > SAME_PLACE && has_time(me, walk, cx)
        })
    };
    if cx.squad.abandoned.is_none() && guards > 0 && is_stacked() && can_leave() {
        cx.squad.abandoned = Some(first);
    }
    cx.squad.abandoned == Some(first)
}
