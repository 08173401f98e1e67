//! Where bots look for a fight when no mechanic has work for them.

use super::BotContext;
use crate::mechanics::Goal;
use crate::sim::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, route_length};

/// How long a sighting is worth following.
const FRESH: Ticks = 6 * TICKS_PER_SECOND;
/// Within this many cells, a place has been searched.
const SEARCHED: f32 = 2.5;
const TRIES: usize = 8;
/// A bot with other work hunts only within this many cells.
const WORTH_THE_WALK: f32 = 20.0;
/// A way round may be this much longer than the shortest.
const DETOUR: f32 = 1.35;
const DETOUR_TRIES: usize = 4;

/// `rival` is the priority of the best goal that the bot has so far.
pub(super) fn goal(me: &Body, rival: Option<u8>, cx: &mut BotContext) -> Option<Goal> {
    let (world, ground) = (cx.world, &cx.arena.ground);
    let worth_the_walk = |place: &Vec2| place.distance_squared(me.at) > SEARCHED * SEARCHED;
    let reachable = |place: &Vec2| ground.connected(Cell::at(*place), Cell::at(me.at));
    let squad = &mut *cx.squad;
    squad.sighting = squad.sighting.filter(|(place, when)| world.tick() - when <= FRESH && worth_the_walk(place));
    let beats_the_rival =
        |place: &Vec2| rival.is_none_or(|rival| rival < Goal::HUNT && place.distance(me.at) <= WORTH_THE_WALK);
    if let Some((place, _)) = squad.sighting.filter(|(place, _)| beats_the_rival(place) && reachable(place)) {
        return Some(Goal::reach("Hunting", place).at_priority(Goal::HUNT));
    }
    if rival.is_some() {
        return None;
    }
    squad.rally = squad.rally.filter(worth_the_walk).or_else(|| {
        let places = (0..TRIES).filter_map(|_| match cx.rng.chance(0.5) {
            true => {
                cx.rng.pick(&world.layout().spawns).filter(|spawn| spawn.side != Some(me.side)).map(|spawn| spawn.at)
            }
            false => cx.rng.pick(&cx.arena.roaming).map(|cell| cell.centre()),
        });
        places.filter(worth_the_walk).find(reachable)
    });
    squad.rally.filter(reachable).map(|place| Goal::reach("Searching", place).at_priority(0))
}

pub(super) fn can_walk_to(me: &Body, place: Vec2, cx: &BotContext) -> bool {
    let cell = Cell::at(place);
    cx.arena.ground.connected(Cell::at(me.at), cell) && cx.world.safe_ground(me.side).is_floor(cell) && !cx.shuns(place)
}

/// A place off the shortest way from `from` to `to` that makes the walk only a little longer.
pub(super) fn detour(from: Vec2, to: Vec2, cx: &mut BotContext) -> Option<Vec2> {
    let (field, start) = (cx.arena.ground.distances_to(Cell::at(to)), Cell::at(from));
    let shortest = field.distance(start)?;
    (0..DETOUR_TRIES).find_map(|_| {
        let via = *cx.rng.pick(&cx.arena.roaming)?;
        let onward = field.distance(via).filter(|onward| (0.25 * shortest..0.75 * shortest).contains(onward))?;
        let there = route_length(cx.pathfinder.route(cx.world.grid(), start, via)?) as f32;
        (there + onward <= shortest * DETOUR).then(|| via.centre())
    })
}

/// The nearest thing in sight on the ground that is better than what it has, or that it can use up.
pub(super) fn loot(me: &Body, cx: &BotContext) -> Option<Goal> {
    let (world, player) = (cx.world, me.player?);
    let (library, belongings) = (&cx.arena.library, &world.player(player).belongings);
    let useful = |item: crate::ItemId| library[item].slot.is_none() || belongings.would_equip(library, item);
    let wanted = world.pickups().iter().filter(|pickup| {
        world.sees(me, pickup.at)
            && useful(pickup.item)
            && world.objection_to(player, pickup.item, pickup.count).is_none()
            && !cx.shuns(pickup.at)
            && (world.detours().is_none() || world.safe_ground(me.side).is_floor(Cell::at(pickup.at)))
    });
    let nearest = wanted.min_by_key(|pickup| pickup.at.distance_squared(me.at).to_bits())?;
    let goal = Goal::reach("Picking something up", nearest.at).interacting().at_priority(Goal::USUAL + 2);
    // Fists are no reason to stop and fight.
    Some(if belongings.weapon(library).is_none() { goal.pressing().at_priority(Goal::PRESSING + 1) } else { goal })
}
