//! One bot's decisions.

use super::fighting::Fight;
use super::navigator::{self, Navigator};
use super::{BotPlan, Goal, Senses, hunting};
use crate::compile::Skill;
use crate::world::{Body, BodyId, PlayerId, World};
use crate::{Buttons, Input, Intent, TICKS_PER_SECOND, Ticks};
use arena_content::grid::Cell;
use arena_content::{Rng, Vec2};

const THINK_EVERY: Ticks = 5;
/// After this long without getting anywhere, it steps aside and chooses again.
const PATIENCE: Ticks = TICKS_PER_SECOND * 3 / 2;
/// A guard leaves its post by up to this many cells to fight.
const LEASH: f32 = 6.0;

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
        }
    }

    /// Its plans die with it.
    pub fn forget(&mut self) {
        (self.goal, self.via, self.footwork, self.fight.target) = (None, None, None, None);
        self.navigator.stop();
    }

    pub fn plan(&self) -> BotPlan {
        let fighting = self.fight.target.is_some() && self.goal.is_none_or(|goal| !goal.pressing);
        let goal = if fighting { "Fighting" } else { self.goal.map_or("Waiting", |goal| goal.label) };
        BotPlan { goal, route: self.navigator.corners().filter(|_| self.footwork.is_none()).collect() }
    }

    #[inline]
    pub fn play(&mut self, senses: &mut Senses) -> Input {
        let (world, me) = (senses.world, senses.world.body(self.body));
        if self.next_think == 0 {
            self.next_think = THINK_EVERY;
            self.think(me, senses);
        }
        self.next_think -= 1;

        let stride = me.build.speed * me.build.sprint_factor * me.pace;
        let mut movement = self.footwork.unwrap_or_else(|| self.navigator.steer(me.at, stride));
        if senses.arena.has_void {
            movement = navigator::shun_void(world.grid(), me.at, movement, stride + 0.05);
        }
        let enemy = self.fight.target.map(|id| world.body(id)).filter(|enemy| enemy.alive);
        let weapon = senses.arena.action(me.build.weapon);
        let shot = enemy.and_then(|enemy| self.fight.attack(me, enemy, weapon, self.skill, senses));
        let aim = shot.or(enemy.map(|enemy| enemy.at - me.at)).unwrap_or(movement);
        Intent { movement, aim, buttons: Buttons { attack: shot.is_some(), sprint: self.sprinting } }.into()
    }

    fn think(&mut self, me: &Body, senses: &mut Senses) {
        self.fight.look_around(me, self.skill, senses);
        self.choose_goal(me, senses);
        self.footwork = None;
        if me.stretch.is_some_and(|stretch| stretch.ticks >= PATIENCE) {
            return self.get_unstuck(me, senses);
        }
        let pressing = self.goal.is_some_and(|goal| goal.pressing);
        let on_duty = self.goal.is_some_and(|goal| goal.radius > 0.0 && me.at.distance(goal.at) > goal.radius + LEASH);
        let enemy = self.fight.target.map(|id| senses.world.body(id));
        // It keeps half of its stamina for when speed matters.
        self.sprinting = pressing || me.stamina > if self.sprinting { 0.5 } else { 0.95 };
        if !enemy.filter(|_| !pressing && !on_duty).is_some_and(|enemy| self.engage(me, enemy, senses)) {
            self.pursue_goal(me, senses);
        }
    }

    fn choose_goal(&mut self, me: &Body, senses: &mut Senses) {
        let offered = senses.mechanics.iter().filter_map(|mechanic| mechanic.goal(senses.world, self.player));
        let reachable = offered.filter(|goal| senses.arena.ground.connected(Cell::at(me.at), Cell::at(goal.at)));
        let goal = reachable.max_by_key(|goal| goal.priority).or_else(|| hunting::goal(me, senses));
        if goal.map(|goal| goal.label) != self.goal.map(|goal| goal.label) {
            self.via = goal.filter(|goal| goal.any_route).and_then(|goal| navigator::detour(me.at, goal.at, senses));
        }
        self.goal = goal;
    }

    /// Closes with an enemy or fights them where it stands. Gives false if it can do neither.
    fn engage(&mut self, me: &Body, enemy: &Body, senses: &mut Senses) -> bool {
        let weapon = senses.arena.action(me.build.weapon);
        if me.at.distance(enemy.at) <= weapon.range * 0.85 {
            self.footwork = Some(self.fight.footwork(me, enemy, weapon, self.skill, senses));
            self.sprinting = false;
            return true;
        }
        self.sprinting = true;
        senses.arena.ground.connected(Cell::at(me.at), Cell::at(enemy.at))
            && self.navigator.head_for(me.at, enemy.at, senses)
    }

    fn pursue_goal(&mut self, me: &Body, senses: &mut Senses) {
        let Some(goal) = self.goal else { return self.navigator.stop() };
        self.via = self.via.filter(|via| via.distance(me.at) > 3.0);
        let at_post = me.at.distance(goal.at) <= goal.radius && senses.world.grid().in_sight(me.at, goal.at);
        if !at_post {
            if !self.navigator.head_for(me.at, self.via.unwrap_or(goal.at), senses) {
                (self.via, senses.knowledge.rally) = (None, None);
            }
            return;
        }
        self.sprinting = false;
        // A guard shifts about now and then, so that it is not always found in one spot.
        let spot = goal.at + senses.rng.in_circle() * goal.radius;
        if senses.rng.chance(0.1) && senses.world.grid().clear_walk(goal.at, spot, 0.3) {
            self.navigator.head_for(me.at, spot, senses);
        } else if self.navigator.corners().last().is_some_and(|end| end == goal.at) {
            self.navigator.stop();
        }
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
