//! What monsters do. Each thinks a few times a second. In between it carries on as it was, and is looked at again only
//! when it is due at a corner or due to strike.

use crate::compile::Delivery;
use crate::navigator::{self, Navigator, Wayfinder};
use crate::scent::{Lead, Scent};
use crate::world::{Body, BodyId, Duty, SideId, Trigger, World, ones};
use crate::{Buttons, Compiled, Event, Intent, Subject, TICKS_PER_SECOND, Ticks};
use arena_content::grid::Cell;
use arena_content::records::Control;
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

/// How many steps of a scent a hunter takes in at once.
const LOOKS_AHEAD: usize = 5;
/// How near a piece's middle must be to a monster's edge for it to hit that, in cells.
const BATTERS_FROM: f32 = 1.1;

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

struct Mind {
    /// The piece in its way.
    breach: Option<Cell>,
    next_think: Ticks,
    /// When it is next to be looked at. Its other entries in the diary are out of date.
    due: Ticks,
    navigator: Navigator,
    /// It has been drawn too far, and heeds nobody until it is back.
    returning: bool,
    /// Whether it has nothing to do until it next thinks.
    resting: bool,
}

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
            self.minds.resize_with(world.bodies.len(), || Mind {
                next_think: 0,
                breach: None,
                due: 0,
                navigator: Navigator::new(),
                returning: false,
                resting: true,
            });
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
        if intent != me.intent || wish.is_some() {
            let me = world.body_mut(me.id);
            (me.intent, me.wish) = (intent, wish);
        }
        let due = (world.tick + carry_on).min(mind.next_think).max(world.tick + 1);
        self.book(index, due);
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
            Duty::Stand | Duty::Hunt => (me.at, f32::MAX, f32::MAX),
            Duty::Follow(master) => (world.alive(master).map_or(me.at, |master| master.at), HEEL.0, HEEL.1),
            Duty::Guard { home, leash } => (home, ARRIVED, leash),
            Duty::March { route, next, leash } => {
                (world.arena.library[route][next], if self.returning { leash / 2.0 } else { 0.0 }, leash)
            }
            Duty::Raze => nearest(&mut world.structures()),
        };
        let away = me.at.distance(post);
        self.returning = away > if self.returning { near } else { leash };
        let mut target = if self.returning { None } else { choose_target(world, me) };
        let walks = !me.is_fixed() && me.duty != Duty::Stand;
        let mut walk_to = |place| {
            walks
                && (self.navigator.head_for(me.at, place, world, ways)
                    || self.head_for_a_breach(me.at, place, world, ways))
        };
        target.take_if(|enemy| !in_range(world, me, enemy) && !walk_to(enemy.at));
        self.resting = target.is_none() && !((away > near || matches!(me.duty, Duty::March { .. })) && walk_to(post));
        if let Some((player, species)) = target
            .filter(|enemy| me.is_fixed() && me.target != Some(enemy.id))
            .and_then(|enemy| enemy.player.zip(me.species))
        {
            let target = target.map(|enemy| enemy.id);
            world.events.push(Event::told(Event::TARGETED, player).about(Subject::Monster(species)));
            return world.body_mut(world.bodies[index].id).target = target;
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

    /// A hunter goes straight for anyone that it can, and otherwise follows its side's scent.
    fn hunt(&mut self, world: &mut World, index: usize, scents: &mut Vec<Scent>, ways: &mut Wayfinder) {
        let me = &world.bodies[index];
        let target = choose_target(world, me)
            .filter(|enemy| in_range(world, me, enemy) || world.grid().clear_walk(me.at, enemy.at, 0.2));
        let mut bound = target.map(|enemy| enemy.at);
        if bound.is_none() {
            let known = scents.iter().position(|scent| scent.side == me.side);
            let scent = match known {
                Some(place) => &mut scents[place],
                None => scents.push_mut(Scent::new(me.side)),
            };
            let (mut cell, turn) = (Cell::at(me.at), ways.rng.below(4) as usize);
            for _ in 0..LOOKS_AHEAD {
                match scent.lead(world, cell, turn) {
                    Some(Lead::Walk(next)) if bound.is_none() || world.grid().clear_walk(me.at, next.centre(), 0.2) => {
                        (cell, bound) = (next, Some(next.centre()))
                    }
                    Some(Lead::Break(piece)) => {
                        (self.breach, bound) = (Some(piece), Some(cell.centre()));
                        break;
                    }
                    _ => break,
                }
            }
        }
        self.navigator.walk_straight(bound);
        (self.resting, world.bodies[index].target) = (bound.is_none(), target.map(|enemy| enemy.id));
    }

    /// With no way round, it makes for the first piece on the way that there would be without them.
    fn head_for_a_breach(&mut self, from: Vec2, to: Vec2, world: &World, ways: &mut Wayfinder) -> bool {
        if world.pieces().is_empty() {
            return false;
        }
        let route = ways.route(world.arena.ground.grid(), Cell::at(from), Cell::at(to)).unwrap_or_default();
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
        blocking.is_some_and(|(cell, _)| self.navigator.head_for(from, cell.centre(), world, ways))
    }

    #[inline]
    fn batter(&mut self, world: &mut World, index: usize) {
        let me = &world.bodies[index];
        let Some(piece) = self.breach.filter(|piece| piece.centre().distance(me.at) <= me.radius() + BATTERS_FROM)
        else {
            return;
        };
        self.navigator.stop();
        if me.weapon_ready <= world.tick && me.control != Control::Stun && world.piece_at(piece).is_some() {
            world.batter(me.id, piece);
        }
    }

    /// What to do, and for how many ticks it can go on doing that unwatched.
    #[inline]
    fn steer(&mut self, world: &World, arena: &Compiled, me: &Body) -> (Intent, Option<Trigger>, Ticks) {
        let enemy = me.target.and_then(|enemy| world.alive(enemy));
        let wish = enemy.and_then(|enemy| ability(world, me, enemy));
        if let Some(enemy) = enemy.filter(|enemy| within_reach(arena, me, enemy)) {
            let lead = match arena.library[me.cast.map_or(me.build.weapon, |cast| cast.action)].delivery {
                Delivery::Projectile { speed, .. } if enemy.velocity != Vec2::ZERO => {
                    enemy.velocity * (me.at.distance(enemy.at) / speed)
                }
                _ => Vec2::ZERO,
            };
            let strikes = me.weapon_ready <= world.tick;
            // A wall can come between them, and only thinking finds the way round it.
            if !strikes || world.grid().in_sight(me.at, enemy.at) {
                let intent = Intent {
                    movement: Vec2::ZERO,
                    aim: enemy.at + lead - me.at,
                    buttons: Buttons { attack: strikes, ..Buttons::default() },
                };
                // A player may dart off at any moment, and is watched in every tick.
                let watchful = strikes || wish.is_some() || me.cast.is_some() || enemy.player.is_some();
                return (intent, wish, if watchful { 1 } else { me.weapon_ready - world.tick });
            }
        }
        if me.target.is_some() && enemy.is_none() {
            self.next_think = world.tick + 1;
        }
        let (mut movement, speed) = (self.navigator.steer(me.at, me.build.speed), me.speed(world.tick));
        if arena.has_void {
            movement = navigator::shun_void(world.grid(), me.at, movement, speed + 0.05);
        }
        let straight_on = self
            .navigator
            .to_next_corner(me.at)
            .filter(|_| enemy.is_none() && !arena.has_void)
            .map_or(1, |far| (far / speed.max(0.01)) as Ticks);
        let aim = enemy.filter(|_| wish.is_some() || me.cast.is_some()).map_or(movement, |enemy| enemy.at - me.at);
        (Intent { movement, aim, ..Intent::default() }, wish, straight_on.min(THINK_EVERY))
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

/// Wild monsters stand by each other.
fn friends_enemy(world: &World, me: &Body) -> Option<BodyId> {
    let mut enemy = None;
    if me.side == SideId::WILD
        && me.duty != Duty::Hunt
        && world.wild_last_hurt.is_some_and(|hurt| world.tick <= hurt + GRUDGE)
    {
        world.nearby.within(me.at, me.build.sight, |other| {
            if other.side == me.side {
                let friend = world.body(other.id);
                enemy = enemy.or(friend.last_attacker.filter(|_| world.tick <= friend.last_hurt + GRUDGE));
            }
        });
    }
    enemy
}

/// It keeps its target while it can, and otherwise takes the nearest, or whoever is fighting it or its friends.
fn choose_target<'a>(world: &'a World, me: &Body) -> Option<&'a Body> {
    let fair_game = |enemy: &&Body| enemy.side != me.side && enemy.protected_until <= world.tick;
    if me.is_fixed() {
        let (mut anyone_in_range, mut players_in_range) = (false, false);
        world.nearby.others_within(me.side, me.at, me.threat_range(&world.arena.library)?, |other| {
            (anyone_in_range, players_in_range) = (true, players_in_range | other.player);
        });
        if !anyone_in_range {
            return None;
        }
        if let Some(bully) = players_in_range.then(|| bully(world, me)).flatten().filter(fair_game) {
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
    let mut nearest = None::<(f32, &Body)>;
    world.nearby.others_within(me.side, me.at, range, |other| {
        let distance = other.at.distance(me.at) - other.radius + if other.player { player_handicap } else { 0.0 };
        if nearest.is_some_and(|(least, _)| least <= distance) {
            return;
        }
        // A follower lets sleeping beasts lie.
        let wanted = |enemy: &&Body| {
            me.owner.is_none() || enemy.side != SideId::WILD || enemy.target.is_some() || enemy.duty == Duty::Hunt
        };
        if let Some(enemy) = world
            .alive(other.id)
            .filter(fair_game)
            .filter(wanted)
            .filter(|enemy| world.grid().in_sight(me.at, enemy.at))
        {
            nearest = Some((distance, enemy));
        }
    });
    nearest.map(|(_, enemy)| enemy).or(provoked).or_else(|| world.alive(friends_enemy(world, me)?).filter(fair_game))
}
