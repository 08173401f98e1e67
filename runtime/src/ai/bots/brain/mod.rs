//! One bot: what it keeps in mind, and the input that it sends in each tick.

mod choosing;
mod moving;
mod reason;
mod teamwork;

use super::abilities::{AimTarget, Situation};
use super::caution::Retreat;
use super::cover::Peek;
use super::fighting::Fight;
use super::footwork::{self, Footwork};
use super::{AT_LEISURE, BotContext, BotPlan, THINK_EVERY, melee};
use crate::ai::navigation::{self, Chore, Navigator, Resolve};
use crate::base::math;
use crate::mechanics::Goal;
use crate::sim::{Body, BodyId, PlayerId, RAISE, World};
use crate::{Buttons, Command, Input, Intent, Ticks};
use arena_content::{Rng, Vec2};
use reason::Reason;
use serde::Serialize;
use teamwork::Part;

/// A guard leaves its post by up to this many cells to fight.
const LEASH: f32 = 6.0;
/// For how many thoughts it keeps to a goal that is not urgent.
const SETTLED: u8 = 2;
/// Its pace while it lets a teammate get ahead.
const HANGING_BACK: f32 = 0.6;

#[derive(Clone, Serialize)]
pub(super) struct Brain {
    pub player: PlayerId,
    pub body: BodyId,
    next_think: Ticks,
    /// How long it has left between its last thought and that one.
    pause: Ticks,
    has_plans: bool,
    /// For how many more thoughts it keeps to its goal without weighing others.
    settled: u8,
    /// When it next looks for a device that is worth leaving its goal for.
    next_glance: Ticks,
    goal: Option<Goal>,
    resolve: Resolve,
    /// The places that it has been kept from, each with when it will try again.
    given_up: Vec<(Vec2, Ticks)>,
    /// A place to pass on the way to the goal.
    via: Option<Vec2>,
    navigator: Navigator,
    fight: Fight,
    /// A step to keep taking until it next thinks, in place of following a route.
    step: Option<Vec2>,
    /// Whether it steers after its enemy in every tick, in place of that step.
    is_chasing: bool,
    /// The corner that it is fighting from, which comes before those.
    peek: Option<Peek>,
    /// How it follows a route: so much forward, and so much aside.
    gait: Vec2,
    footwork: Footwork,
    sprinting: bool,
    retreat: Option<Retreat>,
    /// Where the ability or item that it last chose is to be pointed.
    aim_target: Option<AimTarget>,
    part: Part,
    /// How long it has lately spent falling back.
    ground_given: Ticks,
    reason: Option<Reason>,
}

impl Brain {
    pub fn new(world: &World, player: PlayerId, rng: &mut Rng) -> Brain {
        Brain {
            player,
            body: world.player(player).body,
            next_think: rng.below(THINK_EVERY),
            pause: THINK_EVERY,
            has_plans: false,
            settled: 0,
            next_glance: 0,
            goal: None,
            resolve: Resolve::Crosses,
            given_up: Vec::new(),
            via: None,
            navigator: Navigator::new(),
            fight: Fight::default(),
            step: None,
            peek: None,
            gait: Vec2::X,
            footwork: Footwork::default(),
            is_chasing: false,
            sprinting: false,
            retreat: None,
            aim_target: None,
            part: Part::default(),
            ground_given: 0,
            reason: None,
        }
    }

    #[inline]
    pub fn die(&mut self) {
        if std::mem::take(&mut self.has_plans) {
            self.forget();
        }
    }

    /// Its plans die with it.
    pub fn forget(&mut self) {
        (self.goal, self.via, self.step, self.fight.target) = (None, None, None, None);
        (self.retreat, self.aim_target, self.peek, self.reason) = (None, None, None, None);
        (self.part, self.settled, self.ground_given) = (Part::default(), 0, 0);
        self.navigator.stop();
    }

    pub fn bound_for(&self) -> Option<Vec2> {
        self.navigator.corners().last().or(self.goal.map(|goal| goal.at))
    }

    pub fn target(&self) -> Option<BodyId> {
        self.fight.target
    }

    pub fn plan(&self, squad: Option<String>) -> BotPlan {
        let fighting = (self.fight.target.is_some() || self.peek.is_some())
            && self.goal.is_none_or(|goal| !goal.pressing && !goal.still && goal.target.is_none());
        let goal = if self.retreat.is_some() {
            "Retreating"
        } else if fighting {
            "Fighting"
        } else {
            self.goal.map_or("Waiting", |goal| goal.label)
        };
        let route = self.navigator.corners().filter(|_| self.step.is_none()).collect();
        BotPlan { goal, route, reason: self.reason.map(Reason::phrase), squad }
    }

    #[inline(always)]
    pub fn play(&mut self, cx: &mut BotContext) -> Input {
        let (world, me) = (cx.world, cx.world.body(self.body));
        let mut command = None;
        let mut enemy = self.fight.target.and_then(|id| world.alive(id));
        if self.next_think == 0 || self.pause > THINK_EVERY && enemy.is_none() && self.fight.target.is_some() {
            command = self.think(me, cx);
            let is_alone = || cx.squad.contacts.within(me.at, me.stats.sight).next().is_none();
            self.pause =
                if command.is_none() && self.can_settle(me, cx) && is_alone() { AT_LEISURE } else { THINK_EVERY };
            (self.next_think, self.has_plans) = (self.pause, true);
            enemy = self.fight.target.map(|id| world.body(id));
        }
        self.next_think -= 1;
        let stride = me.speed(world.tick()) * me.stats.sprint_factor;
        let mut movement = match (&self.peek, self.step) {
            (Some(peek), _) => peek.steer(me, world.tick()),
            (None, Some(_)) if let Some(prey) = enemy.filter(|_| self.is_chasing) => {
                melee::chase(me, prey, self.footwork.circling, cx)
            }
            (None, Some(step)) => step,
            (None, None) => self.navigator.steer(me.at, stride).rotate(self.gait),
        };
        if cx.arena.has_void {
            movement = navigation::avoid_void(world.grid(), me.at, movement, stride + 0.05);
        }
        let attack = command.is_none()
            && enemy.is_some_and(|enemy| self.fight.attacks(me, enemy, cx))
            && self.peek.is_none_or(|peek| peek.is_clear(me));
        let chosen = match command {
            Some(Command::Ability(place)) => world.ready(me, crate::sim::ActionSlot::Ability(place)),
            Some(Command::Use(item)) => world.ready(me, crate::sim::ActionSlot::Item(item)),
            _ => me.cast.map(|cast| cast.action),
        };
        self.aim_target = self.aim_target.filter(|_| chosen.is_some());
        let target = match self.aim_target {
            Some(AimTarget::Body(id)) => world.alive(id),
            _ => enemy,
        };
        let aim = match (self.aim_target, target, chosen.or(attack.then_some(me.stats.weapon))) {
            (Some(AimTarget::Along(way)), ..) => way,
            (_, Some(target), Some(action)) => self.fight.aim(me, target, &cx.arena.library[action], cx),
            _ => enemy.map_or(movement, |enemy| enemy.at - me.at),
        };
        let interact = self.goal.is_some_and(|goal| {
            goal.interacts
                && (enemy.is_none() && self.peek.is_none() || goal.pressing)
                && world.within_reach(self.player, goal.at)
        });
        let (movement, attack) = if interact { (Vec2::ZERO, false) } else { (movement, attack) };
        let mut intent = Intent { movement, aim, buttons: Buttons { attack, sprint: self.sprinting, interact } };
        if cx.arena.has_devices && chosen.is_none() {
            self.work_devices(me, enemy.is_some(), &mut intent, cx);
        }
        Input { intent, command }
    }

    /// Throws what it carries, and presses or breaks what is in its way.
    fn work_devices(&mut self, me: &Body, has_an_enemy: bool, intent: &mut Intent, cx: &mut BotContext) {
        let Some(goal) = &self.goal else { return };
        // An enemy whom it is not stopping to fight must not keep it from a door.
        let chore = self.navigator.chore().filter(|_| self.step.is_none());
        if let Some(spot) = goal.attacks_at.filter(|_| !has_an_enemy || goal.pressing) {
            let error = math::turn(cx.rng.signed() * 0.5 * cx.skill.aim_error);
            (intent.aim, intent.buttons.attack) = ((spot - me.at).rotate(error), true);
        } else if let Some(Chore::Interact(spot)) = chore.filter(|_| !intent.buttons.attack || goal.pressing)
            && cx.world.within_reach(self.player, spot)
        {
            (intent.movement, intent.buttons.attack, intent.buttons.interact) = (Vec2::ZERO, false, true);
        } else if let Some(Chore::Strike { face, .. }) = chore.filter(|_| !intent.buttons.attack)
            && me.threat_range(&cx.arena.library).is_some_and(|range| cx.world.is_near(me, face, range * 0.9))
        {
            (intent.movement, intent.aim, intent.buttons.attack) = (Vec2::ZERO, face - me.at, true);
        }
    }

    fn take_advice(&mut self, cx: &BotContext) -> Option<Command> {
        let command =
            cx.mechanics.iter().find_map(|mechanic| mechanic.advise(cx.world, self.player, self.goal.as_ref()))?;
        (self.step, self.peek, self.is_chasing) = (Some(Vec2::ZERO), None, false);
        Some(command)
    }

    fn raise_a_rank(&self, cx: &BotContext) -> Option<Command> {
        Some(Command::act(RAISE, cx.world.suggested_rank(self.player).filter(|_| cx.skill.raises_ranks)?))
    }

    fn choose_ability(&mut self, me: &Body, cx: &mut BotContext) -> Option<Command> {
        let enemy = self.fight.target.and_then(|id| cx.world.alive(id));
        let running = self.retreat.is_some() && enemy.is_some()
            || self.goal.is_some_and(|goal| goal.pressing && goal.at.distance(me.at) > LEASH);
        let fleeing = self.navigator.corners().next().filter(|_| running).map(|corner| corner - me.at);
        let (command, aim_target) = Situation { me, enemy, fight: &self.fight, fleeing }.choose(cx)?;
        self.aim_target = Some(aim_target);
        Some(command)
    }

    #[inline(never)]
    fn think(&mut self, me: &Body, cx: &mut BotContext) -> Option<Command> {
        let (is_settled, before) = (self.settled > 0, self.fight.target);
        if !is_settled && !me.is_airborne() {
            self.choose_goal(me, cx);
        }
        self.fight.look_around(me, self.goal.and_then(|goal| goal.target), self.is_watching(me, cx), self.pause, cx);
        if cx.plays_as_a_squad() {
            self.tell_the_squad(me, cx);
        }
        if !(is_settled && self.fight.target == before && self.can_walk_on(me, cx)) {
            self.choose_a_way(me, cx);
        }
        self.gait = if self.step.is_none() { self.choose_a_gait(me, cx) } else { Vec2::X };
        let advice = if is_settled { None } else { self.take_advice(cx) };
        self.settled = match is_settled {
            true if self.fight.target.is_some() != before.is_some() => 0,
            true if self.pause == AT_LEISURE => 0,
            true => self.settled - 1,
            false if advice.is_none() && self.can_settle(me, cx) => SETTLED,
            false => 0,
        };
        let is_idle = is_settled && self.fight.target.is_none();
        advice
            .or_else(|| if is_idle { None } else { self.choose_ability(me, cx) })
            .or_else(|| self.raise_a_rank(cx).filter(|_| !is_settled))
    }

    /// Whether its goal can wait a moment for a second thought. Most of a match's time goes on bots' choosing.
    fn can_settle(&self, me: &Body, cx: &BotContext) -> bool {
        let is_calm = |goal: Goal| {
            !goal.pressing && !goal.still && goal.attacks_at.is_none() && goal.at.distance_squared(me.at) > 4.0
        };
        // What devices and triggers offer comes and goes too quickly.
        let is_steady = cx.arena.on_its_map && !cx.arena.has_devices && !cx.arena.has_triggers;
        cx.plays_as_a_squad() && is_steady && self.goal.is_some_and(is_calm)
    }

    fn choose_a_gait(&mut self, me: &Body, cx: &mut BotContext) -> Vec2 {
        let Some(enemy) = self.fight.target.map(|id| cx.world.body(id)) else {
            let hangs_back = cx.plays_as_a_squad() && self.is_crowding(me, cx);
            self.sprinting &= !hangs_back;
            return Vec2::X * if hangs_back { HANGING_BACK } else { 1.0 };
        };
        let corner = self.navigator.corners().next().filter(|_| cx.has_footwork() && enemy.player.is_some());
        corner.map_or(Vec2::X, |corner| Vec2::new(1.0, footwork::weave(me, enemy, corner, self.gait.y, cx)).normalize())
    }
}
