//! What a side's bots tell each other, and where they look for a fight when no mechanic has work for them.

use super::{Goal, Senses};
use crate::world::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::{Vec2, grid::Cell};

/// How long a sighting is worth following.
const FRESH: Ticks = 6 * TICKS_PER_SECOND;
/// Within this many cells, a place has been searched.
const SEARCHED: f32 = 2.5;
const TRIES: usize = 8;

#[derive(Default)]
pub(super) struct Knowledge {
    /// Where an enemy was last seen, and when.
    sighting: Option<(Vec2, Ticks)>,
    /// Where the side is heading. Sharing it keeps a team together.
    pub rally: Option<Vec2>,
}

impl Knowledge {
    pub fn report(&mut self, enemy: Vec2, tick: Ticks) {
        self.sighting = Some((enemy, tick));
    }
}

pub(super) fn goal(me: &Body, senses: &mut Senses) -> Option<Goal> {
    let (world, ground) = (senses.world, &senses.arena.ground);
    let worth_the_walk = |place: &Vec2| place.distance_squared(me.at) > SEARCHED * SEARCHED;
    let reachable = |place: &Vec2| ground.connected(Cell::at(*place), Cell::at(me.at));
    let knowledge = &mut *senses.knowledge;
    knowledge.sighting = knowledge.sighting.filter(|(place, when)| world.tick - when <= FRESH && worth_the_walk(place));
    if let Some((place, _)) = knowledge.sighting.filter(|(place, _)| reachable(place)) {
        return Some(Goal::reach("Hunting", place));
    }
    knowledge.rally = knowledge.rally.filter(worth_the_walk).or_else(|| {
        let places = (0..TRIES).filter_map(|_| match senses.rng.chance(0.5) {
            true => {
                senses.rng.pick(&senses.arena.spawns).filter(|spawn| spawn.side != Some(me.side)).map(|spawn| spawn.at)
            }
            false => senses.rng.pick(&senses.arena.roaming).map(|cell| cell.centre()),
        });
        places.filter(worth_the_walk).find(reachable)
    });
    knowledge.rally.filter(reachable).map(|place| Goal::reach("Searching", place))
}
