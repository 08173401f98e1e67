//! What monsters do. They think a few times a second, and only steer and strike in between.

use crate::compile::Delivery;
use crate::navigator::{self, Navigator, Wayfinder};
use crate::world::{Body, BodyId, Duty, SideId, Trigger, World};
use crate::{Buttons, Compiled, Event, Intent, Subject, TICKS_PER_SECOND, Ticks};
use arena_content::{Rng, Vec2};

const THINK_EVERY: Ticks = 8;
/// How long it holds a grudge against someone out of its sight range.
const GRUDGE: Ticks = 3 * TICKS_PER_SECOND;
/// A follower closes up beyond the first distance, and leaves a fight beyond the second. In cells.
const HEEL: (f32, f32) = (2.5, 11.0);
/// Within this many cells, it is where it should be.
const ARRIVED: f32 = 1.0;
/// Within this many cells of a point on its route, it heads for the next.
const PASSED: f32 = 2.5;
/// How many cells nearer than a monster a player must be for a creep to prefer them.
const PLAYERS_SEEM_FARTHER: f32 = 3.0;

/// Every monster's mind, by its body's place.
pub(crate) struct Herd {
    minds: Vec<Mind>,
    ways: Wayfinder,
}

struct Mind {
    /// The body that it was last made for.
    body: Option<BodyId>,
    next_think: Ticks,
    navigator: Navigator,
    /// It has been drawn too far, and heeds nobody until it is back.
    returning: bool,
    /// Whether it has nothing to do until it next thinks.
    resting: bool,
}

impl Herd {
    pub fn new(rng: Rng) -> Herd {
        Herd { minds: Vec::new(), ways: Wayfinder::new(rng) }
    }

    pub fn play(&mut self, world: &mut World, arena: &Compiled) {
        if world.bodies.len() == world.players.len() {
            return;
        }
        self.minds.resize_with(world.bodies.len(), || Mind {
            body: None,
            next_think: 0,
            navigator: Navigator::new(),
            returning: false,
            resting: true,
        });
        for (index, mind) in self.minds.iter_mut().enumerate() {
            let me = &world.bodies[index];
            if !me.alive || me.player.is_some() {
                continue;
            }
            if mind.body != Some(me.id) {
                (mind.body, mind.returning, mind.resting) = (Some(me.id), false, true);
                mind.next_think = world.tick + self.ways.rng.below(THINK_EVERY);
                mind.navigator.stop();
            }
            if world.tick >= mind.next_think {
                mind.next_think = world.tick + THINK_EVERY;
                mind.think(world, index, &mut self.ways);
            } else if mind.resting {
                continue;
            }
            let (intent, wish) = mind.steer(world, arena, &world.bodies[index]);
            (world.bodies[index].intent, world.bodies[index].wish) = (intent, wish);
        }
    }
}

impl Mind {
    fn think(&mut self, world: &mut World, index: usize, ways: &mut Wayfinder) {
        world.bodies[index].duty = onward(world, &world.bodies[index]);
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
            Duty::Stand => (me.at, f32::MAX, f32::MAX),
            Duty::Follow(master) => (world.alive(master).map_or(me.at, |master| master.at), HEEL.0, HEEL.1),
            Duty::Guard { home, leash } => (home, ARRIVED, leash),
            Duty::March { route, next, leash } => {
                (world.arena.library[route][next], if self.returning { leash / 2.0 } else { 0.0 }, leash)
            }
            Duty::Raze => nearest(&mut world.structures()),
            Duty::Hunt => nearest(&mut world.present().map(|(id, _)| world.body_of(id))),
        };
        let away = me.at.distance(post);
        self.returning = away > if self.returning { near } else { leash };
        let mut target = if self.returning { None } else { choose_target(world, me) };
        let walks = !me.is_fixed() && me.duty != Duty::Stand;
        let mut walk_to = |place| walks && self.navigator.head_for(me.at, place, world, ways);
        target.take_if(|enemy| !in_range(world, me, enemy) && !walk_to(enemy.at));
        self.resting = target.is_none() && !((away > near || matches!(me.duty, Duty::March { .. })) && walk_to(post));
        if let Some((player, species)) = target
            .filter(|enemy| me.is_fixed() && me.target != Some(enemy.id))
            .and_then(|enemy| enemy.player.zip(me.species))
        {
            let target = target.map(|enemy| enemy.id);
            world.events.push(Event::told(Event::TARGETED, player).about(Subject::Monster(species)));
            return world.bodies[index].target = target;
        }
        let (target, heals) = (target.map(|enemy| enemy.id), self.resting && matches!(me.duty, Duty::Guard { .. }));
        if self.resting {
            self.navigator.stop();
            self.returning = false;
        }
        let me = &mut world.bodies[index];
        me.target = target;
        if heals && world.tick > me.last_hurt + GRUDGE {
            me.health = me.full_health();
        }
    }

    #[inline]
    fn steer(&mut self, world: &World, arena: &Compiled, me: &Body) -> (Intent, Option<Trigger>) {
        let enemy = me.target.and_then(|enemy| world.alive(enemy));
        if let Some(enemy) = enemy.filter(|enemy| within_reach(arena, me, enemy)) {
            let lead = match arena.library[me.cast.map_or(me.build.weapon, |cast| cast.action)].delivery {
                Delivery::Projectile { speed, .. } if enemy.velocity != Vec2::ZERO => {
                    enemy.velocity * (me.at.distance(enemy.at) / speed)
                }
                _ => Vec2::ZERO,
            };
            let strikes = me.weapon_ready <= world.tick + 1;
            // A wall can come between them, and only thinking finds the way round it.
            if !strikes || world.grid().in_sight(me.at, enemy.at) {
                let buttons = Buttons { attack: strikes, ..Buttons::default() };
                return (
                    Intent { movement: Vec2::ZERO, aim: enemy.at + lead - me.at, buttons },
                    ability(world, me, enemy),
                );
            }
        }
        if me.target.is_some() && enemy.is_none() {
            self.next_think = self.next_think.min(world.tick + 1);
        }
        let mut movement = self.navigator.steer(me.at, me.build.speed);
        if arena.has_void {
            movement = navigator::shun_void(world.grid(), me.at, movement, me.speed(world.tick) + 0.05);
        }
        match enemy.and_then(|enemy| Some((enemy, ability(world, me, enemy)?))) {
            Some((enemy, wish)) => (Intent { movement, aim: enemy.at - me.at, ..Intent::default() }, Some(wish)),
            None => (Intent { movement, aim: movement, ..Intent::default() }, None),
        }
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

/// The enemy player in a structure's range who has just hurt one of its side's players there.
fn bully<'a>(world: &'a World, me: &Body) -> Option<&'a Body> {
    let mut allies = world.present().filter(|(_, player)| player.side == me.side).map(|(id, _)| world.body_of(id));
    allies.find_map(|ally| {
        let attacker = world
            .alive(ally.last_attacker.filter(|_| {
                world.tick <= ally.last_hurt + THINK_EVERY && ally.at.distance(me.at) <= me.build.sight
            })?)?;
        (attacker.player.is_some() && attacker.side != me.side && in_range(world, me, attacker)).then_some(attacker)
    })
}

#[inline]
fn within_reach(arena: &Compiled, me: &Body, enemy: &Body) -> bool {
    let reach = arena.library[me.build.weapon].range + enemy.build.radius;
    me.at.distance_squared(enemy.at) <= reach * reach
}

fn in_range(world: &World, me: &Body, enemy: &Body) -> bool {
    within_reach(&world.arena, me, enemy) && world.grid().in_sight(me.at, enemy.at)
}

/// An ability that is ready, and that either reaches the enemy or needs no target.
#[inline]
fn ability(world: &World, me: &Body, enemy: &Body) -> Option<Trigger> {
    (0..me.abilities.len()).map(Trigger::Ability).find(|trigger| {
        world
            .ready(me, *trigger)
            .map(|action| &world.arena.library[action])
            .is_some_and(|action| !action.is_hostile() || me.at.distance(enemy.at) <= action.range + enemy.build.radius)
    })
}

/// It keeps its target while it can, and otherwise takes the nearest, or whoever is fighting it or its friends.
fn choose_target<'a>(world: &'a World, me: &Body) -> Option<&'a Body> {
    let fair_game = |enemy: &&Body| enemy.side != me.side && enemy.protected_until <= world.tick;
    if me.is_fixed() {
        me.threat_range(&world.arena.library)?;
        if let Some(bully) = bully(world, me).filter(fair_game) {
            return Some(bully);
        }
    }
    let (range, player_handicap) = match me.duty {
        _ if me.is_fixed() => (world.arena.library[me.build.weapon].range, f32::from(u16::MAX)),
        Duty::March { .. } | Duty::Raze => (me.build.sight, PLAYERS_SEEM_FARTHER),
        _ => (me.build.sight, 0.0),
    };
    let provoked = me
        .last_attacker
        .filter(|_| world.tick <= me.last_hurt + GRUDGE)
        .and_then(|enemy| world.alive(enemy))
        .filter(fair_game);
    if let Some(kept) =
        me.target.and_then(|enemy| world.alive(enemy)).filter(fair_game).filter(|enemy| in_range(world, me, enemy))
    {
        return Some(kept);
    }
    let (mut nearest, mut friends_enemy) = (None::<(f32, &Body)>, None);
    world.nearby.within(me.at, range, |other| {
        if other.side == me.side {
            if me.side == SideId::WILD {
                friends_enemy = friends_enemy.or(world
                    .body(other.id)
                    .last_attacker
                    .filter(|_| world.tick <= world.body(other.id).last_hurt + GRUDGE));
            }
            return;
        }
        let distance = other.at.distance(me.at) - other.radius + if other.player { player_handicap } else { 0.0 };
        if nearest.is_some_and(|(least, _)| least <= distance) {
            return;
        }
        // A follower lets sleeping beasts lie.
        let wanted = |enemy: &&Body| me.owner.is_none() || enemy.side != SideId::WILD || enemy.target.is_some();
        if let Some(enemy) = world
            .alive(other.id)
            .filter(fair_game)
            .filter(wanted)
            .filter(|enemy| world.grid().in_sight(me.at, enemy.at))
        {
            nearest = Some((distance, enemy));
        }
    });
    nearest.map(|(_, enemy)| enemy).or(provoked).or_else(|| world.alive(friends_enemy?).filter(fair_game))
}
