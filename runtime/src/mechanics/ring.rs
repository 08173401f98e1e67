//! The closing ring: where it is, whom it hurts, and when bots set out for the next circle.

use crate::sim::{PlayerId, World};
use crate::view::{Badge, Figure, ShapeView};
use crate::{Compiler, Event, Goal, Mechanic, StateHasher, TICKS_PER_SECOND, Ticks, View, seconds, ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, Field};
use arena_content::mechanics::Circle;
use arena_content::mechanics::ring::{
    self, CAUGHT, CLOSES_IN, CLOSING, HOLDING, NAME, OUTSIDE, RingSettings, STOPS_IN,
};
use arena_content::units::Colour;
use serde::Serialize;
use std::sync::Arc;

/// A bot sets out when the walk, taking this many times as long as it might, would leave it no more than this to spare.
const CAUTION: (f32, Ticks) = (1.3, 20 * TICKS_PER_SECOND);
/// Bots count this share of the next circle's radius as safe.
const WELL_INSIDE: f32 = 0.8;
/// An idle bot heads for another part of the circle this often.
const WANDER: Ticks = 25 * TICKS_PER_SECOND;

#[derive(Clone, Serialize)]
pub(super) struct Ring {
    #[serde(skip)]
    settings: Arc<RingSettings>,
    first: Circle,
    /// Which phase it is in, and when that began by the match clock.
    phase: usize,
    since: Ticks,
    /// The circle that this phase starts from, and the one that it closes to.
    from: Circle,
    to: Circle,
    /// To the centre of `to`.
    #[serde(skip)]
    walks: Option<Arc<Field>>,
    /// By player: whether a bot is on its way in, and where it wanders otherwise.
    moving: Vec<(bool, Vec2)>,
}

impl Ring {
    pub(super) fn compile(compiler: &mut Compiler) -> Box<dyn Mechanic> {
        let first = ring::first_circle(compiler.plan).unwrap_or(Circle { centre: Vec2::ZERO, radius: 0.0 });
        let walks = Some(compiler.plan.ground.distances_to(Cell::at(first.centre)));
        Box::new(Ring {
            settings: Arc::new(compiler.plan.settings.mechanic(NAME)),
            first,
            phase: 0,
            since: 0,
            from: first,
            to: first,
            walks,
            moving: Vec::new(),
        })
    }

    /// When it starts to close and when it stops, by the match clock.
    fn times(&self) -> (Ticks, Ticks) {
        let phase = &self.settings.phases[self.phase];
        (self.since + ticks(phase.hold), self.since + ticks(phase.hold) + ticks(phase.close))
    }

    fn now(&self, clock: Ticks) -> Circle {
        let (start, end) = self.times();
        self.from.lerp(self.to, (clock.saturating_sub(start) as f32 / (end - start) as f32).min(1.0))
    }

    fn draw_the_next_circle(&mut self, world: &mut World) {
        let Some(walks) = self.walks.take() else { return };
        self.from = self.to;
        self.to = ring::next_circle(
            self.from,
            &walks,
            self.first.radius * self.settings.phases[self.phase].radius.fraction(),
            &mut world.rng,
        );
        self.walks = Some(if self.to.centre == self.from.centre {
            walks
        } else {
            Arc::new(Field::new(world.arena.ground.grid(), [Cell::at(self.to.centre)]))
        });
    }

    /// How many cells it is from a place to safe ground, roughly.
    fn walk_from(&self, place: Vec2) -> f32 {
        let walk = self.walks.as_ref().and_then(|walks| walks.distance(Cell::at(place))).unwrap_or(0.0);
        let safe = self.to.radius * WELL_INSIDE + 1.0;
        if self.to.centre.distance(place) <= safe && walk <= safe * 1.5 { 0.0 } else { (walk - safe).max(1.0) }
    }

    fn is_late(&self, world: &World, place: Vec2, to_spare: Ticks) -> bool {
        let walk = self.walk_from(place);
        let (start, end) = self.times();
        walk > 0.0
            && world.clock() + (walk / world.arena.fighter.speed * CAUTION.0) as Ticks + to_spare >= start.midpoint(end)
    }

    fn each_second(&mut self, world: &mut World) {
        let (circle, damage) = (self.now(world.clock()), self.settings.phases[self.phase].damage as f32);
        self.moving.resize(world.roster.len(), (false, self.to.centre));
        for place in 0..world.roster.headcount() {
            let (player, me) = (world.roster.order()[place], world.body_of(world.roster.order()[place]));
            let (id, at, health) = (me.id, me.at, me.health);
            if !me.alive {
                continue;
            }
            let (moving, wander) = self.moving[player.index()];
            let restless = !self.to.holds(wander)
                || (world.clock() + player.0 as u32 * TICKS_PER_SECOND) % WANDER < TICKS_PER_SECOND;
            let spot =
                restless.then(|| self.to.centre + world.rng.in_circle() * self.to.radius * WELL_INSIDE).map(|spot| {
                    if self.walk_from(spot) == 0.0
                        && world.arena.ground.connected(Cell::at(spot), Cell::at(self.to.centre))
                    {
                        spot
                    } else {
                        self.to.centre
                    }
                });
            self.moving[player.index()] = (
                if moving { self.walk_from(at) > 0.0 } else { self.is_late(world, at, CAUTION.1) },
                spot.unwrap_or(wander),
            );
            if damage > 0.0 && (circle.radius <= 0.0 || !circle.holds(at)) {
                world.drain(id, damage);
                if health > 0.0 && health <= damage {
                    world.announce(Event::told(CAUGHT, player));
                }
            }
        }
    }
}

impl Mechanic for Ring {
    fn start(&mut self, world: &mut World) {
        self.draw_the_next_circle(world);
    }

    fn tick(&mut self, world: &mut World) {
        let ((start, end), clock) = (self.times(), world.clock());
        if clock == end && self.phase + 1 < self.settings.phases.len() {
            (self.phase, self.since) = (self.phase + 1, clock);
            self.draw_the_next_circle(world);
            world.announce(Event::new(HOLDING));
        }
        if clock == start || clock == self.times().0 {
            world.announce(Event::new(CLOSING));
        }
        if clock.is_multiple_of(TICKS_PER_SECOND) {
            self.each_second(world);
        }
    }

    fn goal(&self, _: &World, bot: PlayerId) -> Option<Goal> {
        let (moving, wander) = *self.moving.get(bot.index())?;
        Some(if moving {
            Goal::reach("Moving for the ring", self.to.centre).pressing().at_priority(Goal::ESCAPE)
        } else {
            Goal::hold("Roaming inside the ring", wander, 2.0).at_priority(Goal::IDLE)
        })
    }

    fn shuns(&self, world: &World, place: Vec2) -> bool {
        self.is_late(world, place, CAUTION.1 * 2)
    }

    fn rewards_waiting(&self, world: &World) -> f32 {
        let others_fight = world.arena.teams() == 0 && !world.arena.settings.respawn.returns;
        if others_fight { (self.from.radius / self.first.radius.max(1.0)).min(1.0) } else { 0.0 }
    }

    fn draw(&self, world: &World, view: &mut View) {
        if world.clock() == 0 {
            return;
        }
        let ((start, end), clock, circle, wording) =
            (self.times(), world.clock(), self.now(world.clock()), &world.arena.wording);
        let closing = (start..end).contains(&clock);
        let colour = if closing { self.settings.closing } else { self.settings.holding };
        view.shapes.push(ShapeView::new(circle.centre, colour, Figure::Boundary { radius: circle.radius }));
        if clock < end {
            view.shapes.push(ShapeView::new(self.to.centre, Colour::WHITE, Figure::Outline { radius: self.to.radius }));
            let (cue, due) = if closing { (STOPS_IN, end) } else { (CLOSES_IN, start) };
            view.badges.push(Badge {
                urgent: closing,
                ..Badge::new("tornado", colour, wording.say(cue, &[("time", &seconds(due - clock).clock())]))
            });
        }
        if let Some(own) = view
            .own
            .as_mut()
            .filter(|own| world.body_of(own.player).alive && !circle.holds(world.body_of(own.player).at))
        {
            own.alarm = true;
            view.badges.push(Badge { urgent: true, ..Badge::new("warning", colour, wording.label(OUTSIDE)) });
        }
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.state(self);
    }
}
