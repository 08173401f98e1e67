//! One bot's decisions.

use super::abilities::{Mark, Situation};
use super::caution::{self, Retreat};
use super::fighting::{self, Fight};
use super::{BotPlan, Goal, Senses, hunting};
use crate::compile::Skill;
use crate::navigator::{self, Navigator};
use crate::world::{Body, BodyId, PlayerId, World};
use crate::{Buttons, Command, Input, Intent, TICKS_PER_SECOND, Ticks};
use arena_content::grid::Cell;
use arena_content::{Rng, Vec2};

const THINK_EVERY: Ticks = 5;
/// After this long without getting anywhere, it steps aside and chooses again.
const PATIENCE: Ticks = TICKS_PER_SECOND * 3 / 2;
/// A guard leaves its post by up to this many cells to fight.
const LEASH: f32 = 6.0;
/// About how far footwork takes it between two thoughts, in cells.
const FOOTWORK_REACH: f32 = 1.5;

pub(super) struct Brain {
    pub player: PlayerId,
    pub body: BodyId,
    skill: Skill,
    next_think: Ticks,
    goal: Option<Goal>,
    /// A place to pass on the way to the goal.
    via: Option<Vec2>,
    navigator: Navigator,
    fight: Fight,
    /// A step to keep taking until it next thinks, in place of following a route.
    footwork: Option<Vec2>,
    sprinting: bool,
    retreat: Option<Retreat>,
    /// Where the ability or item that it last chose is to be pointed.
    mark: Option<Mark>,
}

impl Brain {
    pub fn new(world: &World, player: PlayerId, skill: Skill, rng: &mut Rng) -> Brain {
        Brain {
            player,
            body: world.player(player).body,
            skill,
            next_think: rng.below(THINK_EVERY),
            goal: None,
            via: None,
            navigator: Navigator::new(),
            fight: Fight::default(),
            footwork: None,
            sprinting: false,
            retreat: None,
            mark: None,
        }
    }

    /// Its plans die with it.
    pub fn forget(&mut self) {
        (self.goal, self.via, self.footwork, self.fight.target) = (None, None, None, None);
        (self.retreat, self.mark) = (None, None);
        self.navigator.stop();
    }

    pub fn plan(&self) -> BotPlan {
        let fighting = self.fight.target.is_some()
            && self.goal.is_none_or(|goal| !goal.pressing && !goal.still && goal.target.is_none());
        let goal = if self.retreat.is_some() {
            "Retreating"
        } else if fighting {
            "Fighting"
        } else {
            self.goal.map_or("Waiting", |goal| goal.label)
        };
        BotPlan { goal, route: self.navigator.corners().filter(|_| self.footwork.is_none()).collect() }
    }

    #[inline(always)]
    pub fn play(&mut self, senses: &mut Senses) -> Input {
        let (world, me) = (senses.world, senses.world.body(self.body));
        let mut command = None;
        if self.next_think == 0 {
            self.next_think = THINK_EVERY;
            self.think(me, senses);
            command = self.take_advice(senses).or_else(|| self.choose_ability(me, senses));
        }
        self.next_think -= 1;
        let stride = me.speed(world.tick) * me.build.sprint_factor;
        let mut movement = self.footwork.unwrap_or_else(|| self.navigator.steer(me.at, stride));
        if senses.arena.has_void {
            movement = navigator::shun_void(world.grid(), me.at, movement, stride + 0.05);
        }
        let enemy = self.fight.target.and_then(|id| world.alive(id));
        let attack = command.is_none() && enemy.is_some_and(|enemy| self.fight.attacks(me, enemy, senses));
        let chosen = match command {
            Some(Command::Ability(place)) => world.ready(me, crate::world::Trigger::Ability(place)),
            Some(Command::Use(item)) => world.ready(me, crate::world::Trigger::Item(item)),
            _ => me.cast.map(|cast| cast.action),
        };
        self.mark = self.mark.filter(|_| chosen.is_some());
        let target = match self.mark {
            Some(Mark::Body(id)) => world.alive(id),
            _ => enemy,
        };
        let aim = match (self.mark, target, chosen.or(attack.then_some(me.build.weapon))) {
            (Some(Mark::Along(way)), ..) => way,
            (_, Some(target), Some(action)) => {
                fighting::aim(me, target, &senses.arena.library[action], self.skill, senses)
            }
            _ => enemy.map_or(movement, |enemy| enemy.at - me.at),
        };
        let interact = self.goal.is_some_and(|goal| {
            goal.interacts && (enemy.is_none() || goal.pressing) && world.within_reach(self.player, goal.at)
        });
        let (movement, attack) = if interact { (Vec2::ZERO, false) } else { (movement, attack) };
        Input {
            intent: Intent { movement, aim, buttons: Buttons { attack, sprint: self.sprinting, interact } },
            command,
        }
    }

    fn take_advice(&mut self, senses: &Senses) -> Option<Command> {
        let command = senses
            .mechanics
            .iter()
            .find_map(|mechanic| mechanic.advise(senses.world, self.player, self.goal.as_ref()))?;
        self.footwork = Some(Vec2::ZERO);
        Some(command)
    }

    fn choose_ability(&mut self, me: &Body, senses: &mut Senses) -> Option<Command> {
        let enemy = self.fight.target.and_then(|id| senses.world.alive(id));
        let running = self.retreat.is_some() && enemy.is_some()
            || self.goal.is_some_and(|goal| goal.pressing && goal.at.distance(me.at) > LEASH);
        let fleeing = self.navigator.corners().next().filter(|_| running).map(|corner| corner - me.at);
        let (command, mark) = Situation { me, enemy, fight: &self.fight, fleeing }.choose(self.skill, senses)?;
        self.mark = Some(mark);
        Some(command)
    }

    #[inline(never)]
    fn think(&mut self, me: &Body, senses: &mut Senses) {
        self.choose_goal(me, senses);
        self.fight.look_around(me, self.goal.and_then(|goal| goal.target), self.skill, senses);
        self.footwork = self.goal.filter(|goal| goal.still).map(|_| Vec2::ZERO);
        if self.footwork.is_some() {
            return;
        }
        if me.stretch.is_some_and(|stretch| stretch.ticks >= PATIENCE) {
            return self.get_unstuck(me, senses);
        }
        let pressing = self.goal.is_some_and(|goal| goal.pressing);
        let on_duty = self.goal.is_some_and(|goal| goal.radius > 0.0 && me.at.distance(goal.at) > goal.radius + LEASH);
        let enemy = self.fight.target.and_then(|id| senses.world.alive(id));
        self.retreat =
            if self.skill.retreats && !pressing { caution::retreat(me, enemy, self.retreat, senses) } else { None };
        self.footwork = caution::dodge(me, self.skill, senses);
        if self.footwork.is_some() || self.retreat.is_some_and(|retreat| self.head_for(me.at, retreat.refuge, senses)) {
            return self.sprinting = true;
        }
        // It keeps half of its stamina for when speed matters.
        self.sprinting = pressing || me.stamina > if self.sprinting { 0.5 } else { 0.95 };
        // A structure is not worth stopping for on the way to somewhere else.
        let in_the_way = |enemy: &&Body| {
            !enemy.is_fixed() || self.goal.is_none_or(|goal| goal.at.distance(enemy.at) <= enemy.build.sight.max(LEASH))
        };
        let enemy =
            enemy.filter(|_| !pressing && !on_duty).filter(in_the_way).filter(|enemy| self.engage(me, enemy, senses));
        if enemy.is_none() {
            self.pursue_goal(me, senses);
        }
        if let Some(bound) = enemy.map(|enemy| enemy.at).or(self.goal.map(|goal| goal.at)).filter(|_| !pressing) {
            self.mind_the_towers(me, bound, senses);
        }
    }

    /// It may run past a tower while it is healthy, but does not walk up to one, or stay under one, that it cannot take.
    fn mind_the_towers(&mut self, me: &Body, bound: Vec2, senses: &mut Senses) {
        let heading = self
            .footwork
            .or_else(|| Some((self.navigator.corners().next()? - me.at).normalize_or_zero()))
            .unwrap_or_default();
        let Some(tower) = caution::tower_over(me, me.at + heading * 1.5, 0.3, senses.world) else { return };
        let (range, distance) =
            (senses.arena.library[tower.build.weapon].range + me.radius(), tower.at.distance(me.at));
        if self.footwork.is_none() && bound.distance(tower.at) > range && me.vigour() > 0.5 {
            return self.sprinting = true;
        }
        let home = senses.world.spawns_of(me.side).next().unwrap_or(me.at);
        let back = me.at + (me.at - tower.at).normalize_or_zero() * 2.5;
        let out = if senses.world.grid().clear_walk(me.at, back, 0.0) { back } else { home };
        self.footwork = (distance > range + 0.3 || !self.head_for(me.at, out, senses)).then_some(Vec2::ZERO);
    }

    fn choose_goal(&mut self, me: &Body, senses: &mut Senses) {
        let (ground, mut best) = (&senses.arena.ground, None::<Goal>);
        let here = ground.region(Cell::at(me.at));
        let mut weigh = |offer: Option<Goal>| {
            let Some(goal) = offer.as_ref().filter(|goal| best.is_none_or(|best| goal.priority >= best.priority))
            else {
                return;
            };
            if goal.still || here.is_some() && ground.region(Cell::at(goal.at)) == here && !senses.shuns(goal.at) {
                best = offer;
            }
        };
        senses.mechanics.iter().for_each(|mechanic| weigh(mechanic.goal(senses.world, self.player)));
        weigh(hunting::loot(me, senses));
        let goal =
            hunting::goal(me, best.map(|goal| goal.priority), senses).filter(|goal| !senses.shuns(goal.at)).or(best);
        if goal.map(|goal| goal.label) != self.goal.map(|goal| goal.label) {
            self.via = goal.filter(|goal| goal.any_route).and_then(|goal| hunting::detour(me.at, goal.at, senses));
        }
        self.goal = goal;
    }

    /// Closes with an enemy or fights them where it stands. Gives false if it can do neither.
    fn engage(&mut self, me: &Body, enemy: &Body, senses: &mut Senses) -> bool {
        let range = senses.world.range_against(&senses.arena.library[me.build.weapon], enemy);
        if me.at.distance(enemy.at) <= range * 0.85 + enemy.build.radius - me.build.radius * 0.5 {
            let step = self.fight.footwork(me, enemy, range, self.skill, senses);
            let over_the_brink = senses.shuns(me.at + step * FOOTWORK_REACH) && !senses.shuns(me.at);
            self.footwork = Some(if over_the_brink { Vec2::ZERO } else { step });
            self.sprinting = false;
            return true;
        }
        self.sprinting = true;
        !senses.shuns(enemy.at)
            && senses.arena.ground.connected(Cell::at(me.at), Cell::at(enemy.at))
            && self.head_for(me.at, enemy.at, senses)
    }

    fn pursue_goal(&mut self, me: &Body, senses: &mut Senses) {
        let Some(goal) = self.goal else { return self.navigator.stop() };
        self.via = self.via.filter(|via| via.distance(me.at) > 3.0);
        let at_post = me.at.distance(goal.at) <= goal.radius && senses.world.grid().in_sight(me.at, goal.at);
        if !at_post {
            if !self.head_for(me.at, self.via.unwrap_or(goal.at), senses) {
                (self.via, senses.knowledge.rally) = (None, None);
            }
            return;
        }
        self.sprinting = false;
        // A guard shifts about now and then, so that it is not always found in one spot.
        let spot = goal.at + senses.rng.in_circle() * goal.radius;
        if senses.rng.chance(0.1) && senses.world.grid().clear_walk(goal.at, spot, 0.3) {
            self.head_for(me.at, spot, senses);
        } else if self.navigator.corners().last().is_some_and(|end| end == goal.at) {
            self.navigator.stop();
        }
    }

    fn head_for(&mut self, from: Vec2, to: Vec2, senses: &mut Senses) -> bool {
        self.navigator.head_for(from, to, senses.world, senses.ways)
    }

    fn get_unstuck(&mut self, me: &Body, senses: &mut Senses) {
        let ways = (0..4).map(|_| senses.rng.in_circle().normalize_or_zero());
        self.footwork = { ways }.find(|way| senses.world.grid().clear_walk(me.at, me.at + *way * 1.5, 0.0));
        (self.via, self.sprinting) = (None, true);
        if self.footwork.is_some() {
            self.navigator.stop();
        }
    }
}
