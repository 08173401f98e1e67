//! Guarding places: a post for each guard, and leaving the quiet places for one that is attacked.

use super::BotContext;
use super::site::{self, Site};
use super::squad::{Member, SAME_PLACE};
use crate::sim::{Body, SideId};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use serde::Serialize;

/// Enemies are attacking a place within this many times the range of its posts.
const THREAT: f32 = 4.0;
/// Nor is it known which place they are making for, until the walk to one is under this share of that to any other.
const PLAINLY: f32 = 0.8;
/// A post is no more than this many cells from its place, so that guards can help each other.
const NEAR: f32 = 8.0;
/// How long guards stay at a place after the last news of an attack on it.
const ALARM: Ticks = 20 * TICKS_PER_SECOND;
/// How long that news may take to act on.
const NEWS: Ticks = 4 * TICKS_PER_SECOND;
/// Two guards are at least this many cells apart.
const ELBOW_ROOM: f32 = 2.0;
/// How often a guard passes over a post, so that it is not always found at the best.
const VARIETY: f32 = 0.25;

/// News of an attack on one of several guarded places.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Alarm {
    pub at: Vec2,
    pub until: Ticks,
    /// Whether so many of the enemy are there that it can be no feint.
    is_all_in: bool,
}

/// Where a bot is needed, if not at the place that it was given to guard.
pub(super) fn rotation(me: &Body, own: Vec2, cx: &mut BotContext) -> Option<Vec2> {
    let tick = cx.world.tick();
    if cx.squad.guarded().all(|place| place.distance(own) <= SAME_PLACE) {
        return None;
    }
    cx.squad.alarm = raise_the_alarm(me.side, cx).or(cx.squad.alarm).filter(|alarm| alarm.until > tick);
    let alarm = cx.squad.alarm.filter(|alarm| alarm.at != own)?;
    let anchor = cx.squad.living(tick).find(|member| member.guards == Some(own));
    (alarm.is_all_in || anchor.is_some_and(|anchor| anchor.body != me.id)).then_some(alarm.at)
}

fn raise_the_alarm(side: SideId, cx: &BotContext) -> Option<Alarm> {
    let (world, reach) = (cx.world, cx.arena.tactical_map.post_range * THREAT);
    let news = cx.squad.contacts.all().iter().filter(|contact| contact.when + NEWS >= world.tick());
    let threatened = |enemy: Vec2| {
        let walk =
            |place: Vec2| Some((place, cx.arena.ground.distances_to(Cell::at(place)).distance(Cell::at(enemy))?));
        let walks = cx.squad.guarded().filter_map(walk);
        let (place, least) = walks.clone().filter(|(_, walk)| *walk <= reach).min_by_key(|(_, walk)| walk.to_bits())?;
        walks.filter(|(other, _)| *other != place).all(|(_, walk)| least < walk * PLAINLY).then_some((place, least))
    };
    let places: Vec<Vec2> = news.filter_map(|contact| Some(threatened(contact.at)?.0)).collect();
    let count = |place: &Vec2| places.iter().filter(|other| *other == place).count();
    let at = places
        .iter()
        .copied()
        .max_by_key(|place| (count(place), cx.squad.alarm.is_some_and(|alarm| alarm.at == *place)))?;
    let standing = cx.squad.alarm.filter(|alarm| alarm.until > world.tick() && alarm.is_all_in);
    let is_all_in = count(&at) * 3 >= cx.enemies_left(side) || standing.is_some_and(|alarm| alarm.at == at);
    (is_all_in || standing.is_none()).then_some(Alarm { at, until: world.tick() + ALARM, is_all_in })
}

/// A spot well forward, for a guard who can be spared from one of several places while all are quiet.
pub(super) fn lookout(me: &Body, place: Vec2, cx: &BotContext) -> Option<Vec2> {
    let (world, tick) = (cx.world, cx.world.tick());
    let is_the_anchor = cx.squad.living(tick).find(|member| member.guards == Some(place))?.body == me.id;
    let mut places: Vec<Vec2> =
        cx.squad.guarded().filter_map(|at| Some(site::marker_at(at, cx.arena)?.at.vec2())).collect();
    places.sort_by_key(|place| place.to_array().map(f32::to_bits));
    places.dedup();
    if is_the_anchor || places.len() < 2 || cx.arena.teams() != 2 {
        return None;
    }
    let [ours, theirs] = [me.side.0, 1 - me.side.0].map(|side| site::home(SideId(side), world));
    let all = cx.arena.tactical_map.lookouts(cx.arena.ground.grid(), [&ours, &theirs, &places]);
    let is_out = |mate: &&Member| mate.post.is_some_and(|post| all.contains(&post));
    let guards = |place: Vec2| cx.squad.living(tick).filter(|mate| mate.guards == Some(place) && !is_out(mate)).count();
    // The best-manned place spares one, and leaves fewer than two only to send the first.
    let least = if cx.squad.living(tick).any(|mate| is_out(&mate)) { 3 } else { 2 };
    let can_be_spared = guards(place) >= cx.squad.guarded().map(guards).fold(least, usize::max);
    let is_free = |spot: &Vec2| cx.squad.living(tick).all(|mate| mate.post != Some(*spot));
    all.iter().copied().filter(|_| can_be_spared).find(is_free)
}

/// A corner from which to watch one of the enemy's ways in. Guards take the ways in turn, which crosses their fire,
/// and the first keeps the place itself in sight.
pub(super) fn post(me: &Body, (site, place): (&Site, Vec2), reach: f32, cx: &mut BotContext) -> Option<Vec2> {
    let (world, teams) = (cx.world, cx.arena.teams());
    let rank = cx.squad.party(place, world.tick()).take_while(|(member, _)| member.body != me.id).count();
    let enemy = SideId(((me.side.index() + 1 + rank % (teams - 1)) % teams) as u16);
    let approaches = site.approaches(enemy, world);
    let in_turn = approaches.iter().cycle().skip(rank).take(approaches.len());
    let others = cx.squad.living(world.tick()).filter(|member| member.body != me.id).filter_map(|member| member.post);
    let posts: Vec<Vec2> = in_turn
        .flat_map(|approach| &approach.overlooks)
        .map(|cover| cover.peek.centre())
        .filter(|post| post.distance(place) <= reach.min(NEAR) && world.safe_ground(me.side).is_floor(Cell::at(*post)))
        .filter(|post| others.clone().all(|other| other.distance(*post) >= ELBOW_ROOM))
        .filter(|post| rank > 0 || post.distance(place) < me.stats.sight * 0.8 && world.grid().in_sight(*post, place))
        .collect();
    posts.iter().find(|_| !cx.rng.chance(VARIETY)).or(posts.first()).copied()
}
