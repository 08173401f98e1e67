//! One monster's decisions.

use super::flow_field::{FlowField, NextStep};
use super::targets::{choose_target, in_range, is_unthreatened, within_reach};
use super::{AGGRO_TIME, THINK_EVERY};
use crate::ai::navigation::{self, Chore, Navigator, Pathfinder, Resolve};
use crate::compile::Delivery;
use crate::sim::{ActionSlot, Body, Duty, World};
use crate::{Buttons, Compiled, Event, Intent, Subject, Ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::records::Control;
use serde::Serialize;

/// A follower closes up beyond the first distance, and leaves a fight beyond the second. In cells.
const HEEL: (f32, f32) = (2.5, 11.0);
/// Within this many cells, it is where it should be.
const ARRIVED: f32 = 1.0;
/// A guard who is kept from its home by the rest of its pack settles for being within this many cells, after so long.
const CROWDED_OUT: (f32, Ticks) = (2.5, 2 * THINK_EVERY);
/// Within this many cells of a point on its route, it heads for the next.
const PASSED: f32 = 2.5;
/// How many steps of a flow field a hunter takes in at once.
const LOOKS_AHEAD: usize = 5;
/// How near a piece's middle must be to a monster's edge for it to hit that, in cells.
const PIECE_REACH: f32 = 1.1;

#[derive(Clone, Serialize)]
pub(super) struct MonsterBrain {
    /// The piece or the breakable in its way.
    pub breach: Option<Cell>,
    pub next_think: Ticks,
    /// When it is next to be looked at. Its other entries in the schedule are out of date.
    pub due: Ticks,
    pub navigator: Navigator,
    /// It has been drawn too far, and heeds nobody until it is back.
    pub returning: bool,
    /// Whether it has nothing to do until it next thinks.
    pub resting: bool,
}

impl MonsterBrain {
    pub fn new() -> MonsterBrain {
        MonsterBrain {
            next_think: 0,
            breach: None,
            due: 0,
            navigator: Navigator::new(),
            returning: false,
            resting: true,
        }
    }

    /// Whether thinking would plainly find nothing to do, as it mostly would for a tower or a camp.
    #[inline]
    pub fn is_undisturbed(&self, world: &World, me: &Body) -> bool {
        let settled = match me.duty {
            Duty::Stand => true,
            Duty::Guard { home, .. } => {
                home.distance_squared(me.at) <= CROWDED_OUT.0 * CROWDED_OUT.0 && me.health == me.full_health()
            }
            _ => false,
        };
        settled && self.resting && me.target.is_none() && me.intent.movement == Vec2::ZERO && is_unthreatened(world, me)
    }

    /// Whether thinking would plainly have it go on as it is: marching with nobody near, or trading blows with a monster.
    #[inline]
    pub fn is_in_its_stride(&self, world: &World, me: &Body) -> bool {
        let Duty::March { route, next, .. } = me.duty else { return false };
        if let Some(target) = me.target {
            let is_standing_to_fight = me.weapon_ready > world.tick() && me.intent.movement == Vec2::ZERO;
            return is_standing_to_fight
                && world.alive(target).is_some_and(|enemy| {
                    enemy.player.is_none()
                        && enemy.protected_until <= world.tick()
                        && !enemy.is_hidden(world.tick())
                        && within_reach(&world.arena, me, enemy)
                });
        }
        let is_unhindered = me.velocity.distance_squared(me.intent.movement * me.stats.speed) < 1e-4;
        is_unhindered
            && !self.returning
            && !self.resting
            && !world.arena.has_devices
            && self.navigator.is_bound_for(world.arena.library[route][next], world)
            && me.at.distance_squared(world.arena.library[route][next]) > PASSED * PASSED
            && is_unthreatened(world, me)
    }

    pub fn think(&mut self, world: &mut World, index: usize, pathfinder: &mut Pathfinder) {
        world.bodies.get_mut_quietly(index).duty = onward(world, &world.bodies[index]);
        let me = &world.bodies[index];
        let nearest = |bodies: &mut dyn Iterator<Item = &Body>| {
            let open = bodies.filter(|body| body.alive && body.side != me.side && body.protected_until != Ticks::MAX);
            (
                open.min_by_key(|body| body.at.distance_squared(me.at).to_bits()).map_or(me.at, |body| body.at),
                ARRIVED,
                f32::MAX,
            )
        };
        // Where it belongs, how near is near enough, and how far a fight may draw it.
        let (post, near, leash) = match me.duty {
            _ if me.is_fixed() => (me.at, f32::MAX, f32::MAX),
            Duty::Stand | Duty::Hunt => (me.at, f32::MAX, f32::MAX),
            Duty::Follow(master) => (world.alive(master).map_or(me.at, |master| master.at), HEEL.0, HEEL.1),
            Duty::Guard { home, leash } => {
                let has_settled = self.resting || me.stuck_timer.is_some_and(|timer| timer.ticks >= CROWDED_OUT.1);
                (home, if has_settled { CROWDED_OUT.0 } else { ARRIVED }, leash)
            }
            Duty::March { route, next, leash } => {
                (world.arena.library[route][next], if self.returning { leash / 2.0 } else { 0.0 }, leash)
            }
            Duty::Raze => nearest(&mut world.structures()),
        };
        let away = me.at.distance(post);
        self.returning = away > if self.returning { near } else { leash };
        let mut target = if self.returning { None } else { choose_target(world, me) };
        let walks = !me.is_fixed() && me.duty != Duty::Stand;
        let mut walk_to = |place| walks && self.head_for(me, place, world, pathfinder);
        target.take_if(|enemy| !in_range(world, me, enemy) && !walk_to(enemy.at));
        self.resting = target.is_none() && !((away > near || matches!(me.duty, Duty::March { .. })) && walk_to(post));
        if let Some((player, species)) = target
            .filter(|enemy| me.is_fixed() && me.target != Some(enemy.id))
            .and_then(|enemy| enemy.player.zip(me.species))
        {
            let target = target.map(|enemy| enemy.id);
            world.announce(Event::told(Event::TARGETED, player).about(Subject::Monster(species)));
            return world.body_mut(world.bodies[index].id).target = target;
        }
        let (target, heals) = (target.map(|enemy| enemy.id), self.resting && matches!(me.duty, Duty::Guard { .. }));
        if self.resting {
            self.navigator.stop();
            self.returning = false;
        }
        let (tick, me) = (world.tick(), world.bodies.get_mut_quietly(index));
        me.target = target;
        if heals && tick > me.last_hurt + AGGRO_TIME {
            me.health = me.full_health();
        }
    }

    /// A hunter goes straight for anyone that it can, and otherwise follows its side's flow field.
    pub fn hunt(
        &mut self,
        world: &mut World,
        index: usize,
        flow_fields: &mut Vec<FlowField>,
        pathfinder: &mut Pathfinder,
    ) {
        let me = &world.bodies[index];
        let ground = world.safe_ground(me.side);
        let target = choose_target(world, me)
            .filter(|enemy| in_range(world, me, enemy) || ground.clear_walk(me.at, enemy.at, 0.2));
        let mut bound = target.map(|enemy| enemy.at);
        if bound.is_none() {
            let known = flow_fields.iter().position(|field| field.side == me.side);
            let field = match known {
                Some(place) => &mut flow_fields[place],
                None => flow_fields.push_mut(FlowField::new(me.side)),
            };
            let (mut cell, turn) = (Cell::at(me.at), pathfinder.rng.below(4) as usize);
            for _ in 0..LOOKS_AHEAD {
                match field.next_step(world, cell, turn) {
                    Some(NextStep::Walk(next)) if bound.is_none() || ground.clear_walk(me.at, next.centre(), 0.2) => {
                        (cell, bound) = (next, Some(next.centre()))
                    }
                    Some(NextStep::Break(piece)) => {
                        (self.breach, bound) = (Some(piece), Some(cell.centre()));
                        break;
                    }
                    _ => break,
                }
            }
        }
        self.resting = if bound.is_none() && world.detours().is_some() {
            // The field goes through no device.
            let prey = world.present().filter(|(id, player)| player.side != me.side && world.body_of(*id).alive);
            let prey = world.nearest_of(prey.map(|(id, _)| id), me.at);
            !prey.is_some_and(|prey| self.head_for(me, world.body_of(prey).at, world, pathfinder))
        } else {
            self.navigator.walk_straight(bound);
            bound.is_none()
        };
        world.bodies.get_mut_quietly(index).target = target.map(|enemy| enemy.id);
    }

    fn head_for(&mut self, me: &Body, to: Vec2, world: &World, pathfinder: &mut Pathfinder) -> bool {
        let has_a_way = self.navigator.head_for(me, to, Resolve::Enters, world, pathfinder);
        if let Some(Chore::Strike { cell, .. }) = self.navigator.chore() {
            self.breach = Some(cell);
        }
        has_a_way || self.head_for_a_breach(me, to, world, pathfinder)
    }

    /// With no way round, it makes for the first piece on the way that there would be without them.
    fn head_for_a_breach(&mut self, me: &Body, to: Vec2, world: &World, pathfinder: &mut Pathfinder) -> bool {
        if world.pieces().is_empty() {
            return false;
        }
        let route = pathfinder.route(world.arena.ground.grid(), Cell::at(me.at), Cell::at(to)).unwrap_or_default();
        let near_the_way = |cell: Cell| Cell::STEPS[..4].iter().map(move |step| (cell, cell + *step));
        let last_free = Cell::steps_along(route)
            .zip(Cell::steps_along(route).skip(1))
            .find(|(cell, next)| !world.grid().can_step(*cell, *next - *cell));
        let blocking = last_free.and_then(|(cell, next)| {
            near_the_way(cell)
                .filter(|(_, beside)| world.piece_at(*beside).is_some())
                .min_by_key(|(_, beside)| beside.centre().distance(next.centre()).to_bits())
        });
        self.breach = blocking.map(|(_, piece)| piece);
        blocking.is_some_and(|(cell, _)| self.navigator.head_for(me, cell.centre(), Resolve::Enters, world, pathfinder))
    }

    #[inline]
    pub fn attack_piece(&mut self, world: &mut World, index: usize) {
        let me = &world.bodies[index];
        let Some(piece) = self.breach.filter(|piece| piece.centre().distance(me.at) <= me.radius() + PIECE_REACH)
        else {
            return;
        };
        self.navigator.stop();
        if me.weapon_ready <= world.tick() && me.control != Control::Stun && !world.grid().is_floor(piece) {
            world.attack_piece(me.id, piece);
        }
    }

    /// What to do, and for how many ticks it can go on doing that unwatched.
    #[inline]
    pub fn steer(&mut self, world: &World, arena: &Compiled, me: &Body) -> (Intent, Option<ActionSlot>, Ticks) {
        let enemy = me.target.and_then(|enemy| world.alive(enemy));
        let requested = enemy.and_then(|enemy| ability(world, me, enemy));
        if let Some(enemy) = enemy.filter(|enemy| within_reach(arena, me, enemy)) {
            let lead = match arena.library[me.cast.map_or(me.stats.weapon, |cast| cast.action)].delivery {
                Delivery::Projectile { speed, .. } if enemy.velocity != Vec2::ZERO => {
                    enemy.velocity * (me.at.distance(enemy.at) / speed)
                }
                _ => Vec2::ZERO,
            };
            let strikes = me.weapon_ready <= world.tick();
            // A wall can come between them, and only thinking finds the way round it.
            if !strikes || world.grid().in_sight(me.at, enemy.at) {
                let intent = Intent {
                    movement: Vec2::ZERO,
                    aim: enemy.at + lead - me.at,
                    buttons: Buttons { attack: strikes, ..Buttons::default() },
                };
                // A player may dart off at any moment, and is watched in every tick.
                let watchful = strikes || requested.is_some() || me.cast.is_some() || enemy.player.is_some();
                return (intent, requested, if watchful { 1 } else { me.weapon_ready - world.tick() });
            }
        }
        if me.target.is_some() && enemy.is_none() {
            self.next_think = world.tick() + 1;
        }
        let (mut movement, speed) = (self.navigator.steer(me.at, me.stats.speed), me.speed(world.tick()));
        if arena.has_void {
            movement = navigation::avoid_void(world.grid(), me.at, movement, speed + 0.05);
        }
        let straight_on = self
            .navigator
            .to_next_corner(me.at)
            .filter(|_| enemy.is_none() && !arena.has_void)
            .map_or(1, |far| (far / speed.max(0.01)) as Ticks);
        let aim = enemy.filter(|_| requested.is_some() || me.cast.is_some()).map_or(movement, |enemy| enemy.at - me.at);
        (Intent { movement, aim, ..Intent::default() }, requested, straight_on.min(THINK_EVERY))
    }
}

/// A marcher's duty once it has left behind the points that it is near or past.
fn onward(world: &World, me: &Body) -> Duty {
    let Duty::March { route, mut next, leash } = me.duty else { return me.duty };
    let points = &world.arena.library[route];
    while let Some(&point) = points.get(next) {
        let past =
            points.get(next + 1).is_some_and(|after| me.at.distance_squared(*after) < point.distance_squared(*after));
        if !past && me.at.distance_squared(point) > PASSED * PASSED {
            return Duty::March { route, next, leash };
        }
        next += 1;
    }
    Duty::Raze
}

/// An ability that is ready, and that either reaches the enemy or needs no target.
#[inline]
fn ability(world: &World, me: &Body, enemy: &Body) -> Option<ActionSlot> {
    (0..me.abilities.len()).map(ActionSlot::Ability).find(|slot| {
        world
            .ready(me, *slot)
            .map(|action| &world.arena.library[action])
            .is_some_and(|action| !action.is_hostile() || me.at.distance(enemy.at) <= action.range + enemy.stats.radius)
    })
}
