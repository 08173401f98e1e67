//! What monsters do. Each thinks a few times a second. In between it carries on as it was, and is looked at again only
//! when it is due at a corner or due to strike.

mod brain;
mod flow_field;
mod schedule;
mod targets;

use crate::ai::navigation::Pathfinder;
use crate::sim::{Body, Duty, World};
use crate::{Compiled, Intent, TICKS_PER_SECOND, Ticks};
use arena_content::Rng;
use brain::MonsterBrain;
use flow_field::FlowField;
use schedule::ThinkSchedule;
use serde::Serialize;

const THINK_EVERY: Ticks = 8;
/// How long it goes after an attacker who is out of its sight range.
const AGGRO_TIME: Ticks = 3 * TICKS_PER_SECOND;

/// Every monster's brain, by its body's place.
#[derive(Clone, Serialize)]
pub(crate) struct MonsterAi {
    brains: Vec<MonsterBrain>,
    schedule: ThinkSchedule,
    pathfinder: Pathfinder,
    /// One for each side that has had hunters.
    flow_fields: Vec<FlowField>,
}

impl MonsterAi {
    pub fn new(rng: Rng) -> MonsterAi {
        MonsterAi {
            brains: Vec::new(),
            schedule: ThinkSchedule::default(),
            pathfinder: Pathfinder::new(rng),
            flow_fields: Vec::new(),
        }
    }

    #[inline]
    fn wake_at(&mut self, index: usize, tick: Ticks) {
        self.brains[index].due = tick;
        self.schedule.add(index, tick);
    }

    #[inline(never)]
    pub fn play(&mut self, world: &mut World, arena: &Compiled) {
        let (tick, places) = (world.tick(), world.bodies.len());
        world.bodies.drain_spawned(|index| {
            self.brains.resize_with(places, MonsterBrain::new);
            self.schedule.make_room(places);
            let brain = &mut self.brains[index];
            (brain.next_think, brain.returning) = (tick + self.pathfinder.rng.below(THINK_EVERY), false);
            brain.navigator.stop();
            self.wake_at(index, self.brains[index].next_think);
        });
        self.flow_fields.iter_mut().for_each(|field| field.spread(world));
        for group in 0..self.schedule.groups() {
            self.schedule.take(group, tick).for_each(|index| self.attend(world, arena, index));
        }
    }

    #[inline(always)]
    fn attend(&mut self, world: &mut World, arena: &Compiled, index: usize) {
        let brain = &mut self.brains[index];
        if brain.due != world.tick() || !world.bodies[index].alive {
            return;
        }
        if world.tick() >= brain.next_think {
            brain.next_think = world.tick() + THINK_EVERY;
            brain.breach = None;
            if brain.is_undisturbed(world, &world.bodies[index]) {
                return self.wake_at(index, world.tick() + THINK_EVERY);
            }
            if world.bodies[index].duty == Duty::Hunt && !world.bodies[index].is_fixed() {
                brain.hunt(world, index, &mut self.flow_fields, &mut self.pathfinder)
            } else if !brain.is_in_its_stride(world, &world.bodies[index]) {
                brain.think(world, index, &mut self.pathfinder)
            }
        }
        brain.attack_piece(world, index);
        let me = &world.bodies[index];
        let (intent, requested, carry_on) =
            if brain.resting { (Intent::default(), None, THINK_EVERY) } else { brain.steer(world, arena, me) };
        if requested.is_some() || changes_anything(intent, me) {
            let me = world.body_mut(me.id);
            (me.intent, me.requested) = (intent, requested);
        }
        let due = (world.tick() + carry_on).min(brain.next_think).max(world.tick() + 1);
        self.wake_at(index, due);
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
