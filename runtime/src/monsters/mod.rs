//! What monsters do. Each thinks a few times a second. In between it carries on as it was, and is looked at again only
//! when it is due at a corner or due to strike.

mod mind;
mod scent;
mod targets;

use crate::navigator::Wayfinder;
use crate::world::Body;
use crate::world::{Duty, World, ones};
use crate::{Compiled, Intent, TICKS_PER_SECOND, Ticks};
use arena_content::Rng;
use mind::Mind;
use scent::Scent;

const THINK_EVERY: Ticks = 8;
/// How long it holds a grudge against someone out of its sight range.
const GRUDGE: Ticks = 3 * TICKS_PER_SECOND;

/// Every monster's mind, by its body's place.
pub(crate) struct Herd {
    minds: Vec<Mind>,

    diary: Diary,
    ways: Wayfinder,
    /// One for each side that has had hunters.
    scents: Vec<Scent>,
}

/// For each 64 monsters, those to look at in each of the next ticks, round and round.
type Diary = Vec<[u64; PAGES]>;
const PAGES: usize = 2 * THINK_EVERY as usize;

impl Herd {
    pub fn new(rng: Rng) -> Herd {
        Herd { minds: Vec::new(), diary: Default::default(), ways: Wayfinder::new(rng), scents: Vec::new() }
    }

    #[inline]
    fn book(&mut self, index: usize, tick: Ticks) {
        self.minds[index].due = tick;
        self.diary[index / 64][tick as usize % PAGES] |= 1 << (index % 64);
    }

    #[inline(never)]
    pub fn play(&mut self, world: &mut World, arena: &Compiled) {
        for index in world.newborn.iter() {
            self.minds.resize_with(world.bodies.len(), Mind::new);
            self.diary.resize(world.bodies.len().div_ceil(64), [0; PAGES]);
            let mind = &mut self.minds[index];
            (mind.next_think, mind.returning) = (world.tick + self.ways.rng.below(THINK_EVERY), false);
            mind.navigator.stop();
            self.book(index, self.minds[index].next_think);
        }
        world.newborn.clear();
        self.scents.iter_mut().for_each(|scent| scent.spread(world));
        for word in 0..self.diary.len() {
            let today = std::mem::take(&mut self.diary[word][world.tick as usize % PAGES]);
            ones(today).for_each(|bit| self.attend(world, arena, word * 64 + bit));
        }
    }

    #[inline(always)]
    fn attend(&mut self, world: &mut World, arena: &Compiled, index: usize) {
        let mind = &mut self.minds[index];
        if mind.due != world.tick || !world.bodies[index].alive {
            return;
        }
        if world.tick >= mind.next_think {
            mind.next_think = world.tick + THINK_EVERY;
            mind.breach = None;
            if mind.is_undisturbed(world, &world.bodies[index]) {
                return self.book(index, world.tick + THINK_EVERY);
            }
            if world.bodies[index].duty == Duty::Hunt && !world.bodies[index].is_fixed() {
                mind.hunt(world, index, &mut self.scents, &mut self.ways)
            } else {
                mind.think(world, index, &mut self.ways)
            }
        }
        mind.batter(world, index);
        let me = &world.bodies[index];
        let (intent, wish, carry_on) =
            if mind.resting { (Intent::default(), None, THINK_EVERY) } else { mind.steer(world, arena, me) };
        if wish.is_some() || changes_anything(intent, me) {
            let me = world.body_mut(me.id);
            (me.intent, me.wish) = (intent, wish);
        }
        let due = (world.tick + carry_on).min(mind.next_think).max(world.tick + 1);
        self.book(index, due);
    }
}

/// A turn too slight to see is not worth waking a body for.
#[inline]
fn changes_anything(intent: Intent, body: &Body) -> bool {
    let ahead = intent.aim.dot(body.facing);
    let turns = ahead * ahead.abs() < 0.999 * intent.aim.length_squared();
    let veers = intent.movement.distance_squared(body.intent.movement) > 1e-4 * intent.movement.length_squared();
    turns | veers | intent.buttons.attack | body.intent.buttons.attack | body.cast.is_some()
}
