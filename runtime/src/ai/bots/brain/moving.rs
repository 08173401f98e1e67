//! Where a bot goes next. The first that applies of: getting out of harm's way, fighting, and making for its goal.

use super::{Brain, LEASH, Reason};
use crate::ai::bots::cover::Peek;
use crate::ai::bots::footwork::{self, RANGED, STRIDE};
use crate::ai::bots::{BotContext, caution, melee};
use crate::ai::navigation::{self, Resolve};
use crate::mechanics::{Goal, Stance};
use crate::sim::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::records::Sides;

/// After this long without getting anywhere, it steps aside and chooses again.
const PATIENCE: Ticks = TICKS_PER_SECOND * 3 / 2;
/// Once it has fallen back for this long with little rest, it stands and fights for the rest of that life.
const MOST_GROUND_GIVEN: Ticks = 20 * TICKS_PER_SECOND;
/// A post is reached within this many cells.
const AT_THE_POST: f32 = 0.5;
/// It does not fall back from within this many cells of the edge of a place that it has to stand in.
const STANDS_FAST: f32 = 2.0;
/// The share of its stamina that it keeps for when speed matters, without footwork and with.
const RESERVE: [f32; 2] = [0.5, 0.8];

/// Whether a goal is to be near some place, and counts for nothing from further off.
fn is_a_station(goal: &Goal) -> bool {
    let is_tied = goal.stance == Stance::Plain || goal.stance == Stance::Guard { reach: goal.radius };
    is_tied && goal.priority >= Goal::USUAL && goal.radius > 0.0
}

impl Brain {
    pub(super) fn choose_a_way(&mut self, me: &Body, cx: &mut BotContext) {
        let peek = self.peek.take();
        (self.reason, self.is_chasing) = (self.part.reason, false);
        self.step = self.goal.filter(|goal| goal.still).map(|_| Vec2::ZERO);
        if self.step.is_some() {
            return;
        }
        if me.stuck_timer.is_some_and(|stuck_timer| stuck_timer.ticks >= PATIENCE) {
            return self.get_unstuck(me, cx);
        }
        let pressing = self.goal.is_some_and(|goal| goal.pressing);
        let enemy = self.fight.target.and_then(|id| cx.world.alive(id));
        if let Some(reason) = self.keep_out_of_harm(me, enemy, pressing, cx) {
            return (self.reason, self.sprinting) = (Some(reason), true);
        }
        let reserve = RESERVE[usize::from(cx.has_footwork())];
        self.sprinting = pressing || me.stamina > if self.sprinting { reserve } else { 0.95 };
        if cx.plays_as_a_squad() && self.gather(me, cx) {
            self.reason = Some(Reason::Gathering);
        }
        let enemy = enemy.filter(|enemy| !pressing && self.stops_for(me, enemy, cx));
        if cx.style.uses_cover && (enemy.is_some() || peek.is_some() && self.fight.target.is_none() && !pressing) {
            self.take_cover(me, enemy, peek, cx);
        }
        let enemy = enemy.filter(|enemy| self.peek.is_some() || self.engage(me, enemy, cx));
        if enemy.is_none() && self.peek.is_none() {
            self.pursue_goal(me, cx);
        }
        if let Some(bound) = enemy.map(|enemy| enemy.at).or(self.goal.map(|goal| goal.at)).filter(|_| !pressing) {
            self.avoid_towers(me, bound, cx);
        }
        if self.step.is_some() || self.navigator.corners().next().is_none() {
            self.step_off_hazards(me, cx);
        }
    }

    /// Whether the route that it is on will do for another thought, with nothing about to land.
    pub(super) fn can_walk_on(&self, me: &Body, cx: &BotContext) -> bool {
        let combat = &cx.world.combat;
        let is_closing_in = self.fight.target.is_some() && self.retreat.is_none() && !self.part.is_falling_back;
        self.step.is_none()
            && !is_closing_in
            && self.navigator.to_next_corner(me.at).is_some()
            && self.navigator.chore().is_none()
            && combat.blasts().is_empty()
            && combat.zones().is_empty()
            && !cx.world.bodies.spatial_index().may_have_structures_within(
                me.side,
                me.at,
                cx.world.bodies.longest_fixed_range() + 3.0 * STRIDE,
            )
    }

    /// Gives why, if it does.
    fn keep_out_of_harm(
        &mut self,
        me: &Body,
        enemy: Option<&Body>,
        pressing: bool,
        cx: &mut BotContext,
    ) -> Option<Reason> {
        let is_careful = !pressing && !self.is_late(me, cx);
        // Where all are against all, being away from the fighting loses as surely as leaving an objective.
        let has_work = || self.goal.is_some_and(|goal| goal.priority >= Goal::USUAL) || cx.arena.sides == Sides::Solo;
        let is_needed = cx.arena.is_life_cheap && cx.plays_as_a_squad() && has_work();
        self.retreat = if cx.skill.retreats && is_careful && !is_needed && !self.is_running_down(me, cx) {
            caution::retreat(me, enemy, self.retreat, cx)
        } else {
            None
        };
        self.step = caution::dodge(me, cx);
        if self.step.is_some() {
            return Some(Reason::Dodging);
        }
        if self.retreat.is_some_and(|retreat| self.head_for(me, retreat.refuge, cx)) {
            return Some(Reason::Hurt);
        }
        let can_give_ground = is_careful && cx.plays_as_a_squad() && self.ground_given < MOST_GROUND_GIVEN;
        self.part.is_falling_back = can_give_ground && self.fall_back(me, cx);
        self.ground_given = self.ground_given.saturating_sub(Ticks::from(self.ground_given < MOST_GROUND_GIVEN));
        if self.part.is_falling_back {
            self.ground_given += self.pause;
            return Some(Reason::FallingBack);
        }
        self.fight.avoided.is_some_and(|enemy| !pressing && self.keep_clear(me, enemy, cx)).then_some(Reason::Avoiding)
    }

    /// Whether it has been sent after a player with only a hand weapon, and so gains nothing by turning its back.
    fn is_running_down(&self, me: &Body, cx: &BotContext) -> bool {
        let prey = self.goal.and_then(|goal| cx.world.alive(goal.target?));
        cx.plays_as_a_squad() && prey.is_some_and(|prey| prey.player.is_some()) && melee::has_a_hand_weapon(me, cx)
    }

    /// If it is outnumbered, heads for its teammates or for home, by a way that leads from the enemy.
    fn fall_back(&mut self, me: &Body, cx: &mut BotContext) -> bool {
        let stands_fast = |goal: &Goal| is_a_station(goal) && goal.at.distance(me.at) < goal.radius + STANDS_FAST;
        if cx.squad.contacts.all().is_empty()
            || self.fight.is_in_a_lapse(cx.world.tick())
            || self.goal.as_ref().is_some_and(stands_fast)
        {
            return false;
        }
        let Some(help) = caution::help(me, self.part.is_falling_back, cx) else { return false };
        let leads_away = |corner: Vec2, cx: &BotContext| {
            let is_ahead =
                |enemy: Vec2| (corner - me.at).normalize_or_zero().dot((enemy - me.at).normalize_or_zero()) > 0.6;
            !cx.squad.contacts.within(me.at, cx.arena.tactical_map.post_range).any(|contact| is_ahead(contact.at))
        };
        let mut makes_for = |to: Vec2, cx: &mut BotContext| {
            !cx.shuns(to)
                && self.head_for(me, to, cx)
                && self.navigator.corners().next().is_some_and(|corner| leads_away(corner, cx))
        };
        let world = cx.world;
        let home = || {
            world
                .spawns_of(me.side)
                .next()
                .filter(|home| world.arena.sides != Sides::Solo && home.distance(me.at) > LEASH)
        };
        makes_for(help, cx) || home().is_some_and(|home| makes_for(home, cx))
    }

    /// Gives way to an enemy whom it has chosen not to fight. Gives false if they are not in its way.
    fn keep_clear(&mut self, me: &Body, enemy: Vec2, cx: &mut BotContext) -> bool {
        if let Some(goal) = self.goal {
            if goal.at.distance(enemy) >= goal.at.distance(me.at) {
                return false;
            }
            self.give_up(goal.at, cx);
            cx.squad.rally = None;
        }
        caution::refuge(me, enemy, None, cx).is_some_and(|refuge| self.head_for(me, refuge, cx))
    }

    /// Whether it leaves its way for an enemy, and does not just shoot as it goes.
    fn stops_for(&self, me: &Body, enemy: &Body, cx: &BotContext) -> bool {
        let Some(goal) = &self.goal else { return true };
        // A structure is not worth stopping for on the way to somewhere else.
        if enemy.is_fixed() && goal.at.distance(enemy.at) > enemy.stats.sight.max(LEASH) {
            return false;
        }
        if me.at.distance(goal.at) <= goal.radius + LEASH {
            return true;
        }
        let is_a_threat =
            || enemy.player.is_some() && enemy.at.distance(me.at) <= cx.arena.library[enemy.stats.weapon].range + 1.0;
        let is_on_the_plan = cx.plays_as_a_squad() && goal.stance != Stance::Plain;
        (cx.style.stops_to_fight || goal.priority < Goal::USUAL || goal.target.is_some())
            && (goal.radius == 0.0 || self.part.errand.is_some() || is_on_the_plan && is_a_threat())
    }

    fn take_cover(&mut self, me: &Body, enemy: Option<&Body>, before: Option<Peek>, cx: &mut BotContext) {
        let thinks_of_it =
            enemy.is_none_or(|enemy| enemy.player.is_some()) && (before.is_some() || cx.rng.chance(cx.skill.judgement));
        if !thinks_of_it || self.fight.is_in_a_lapse(cx.world.tick()) || self.is_late(me, cx) {
            return;
        }
        let station = self.goal.filter(is_a_station);
        self.peek = Peek::choose(
            me,
            enemy,
            before,
            |spot| station.is_none_or(|goal| goal.at.distance(spot) <= goal.radius),
            cx,
        );
        if self.peek.is_some() {
            (self.reason, self.step, self.sprinting) = (Some(Reason::Peeking), Some(Vec2::ZERO), false);
        }
    }

    /// Wherever it would otherwise stand and fight or wait.
    fn step_off_hazards(&mut self, me: &Body, cx: &BotContext) {
        let bound = self.goal.map_or(me.at, |goal| goal.at);
        if let Some(out) = cx.world.detours().and_then(|_| navigation::way_out(cx.world, me, bound)) {
            (self.step, self.peek, self.is_chasing) = (Some((out - me.at).normalize_or_zero()), None, false);
        }
    }

    /// It may run past a tower while it is healthy, but does not walk up to one, or stay under one, that it cannot take.
    fn avoid_towers(&mut self, me: &Body, bound: Vec2, cx: &mut BotContext) {
        let heading = self
            .step
            .or_else(|| Some((self.navigator.corners().next()? - me.at).normalize_or_zero()))
            .unwrap_or_default();
        let Some(tower) = caution::tower_over(me, me.at + heading * 1.5, 0.3, cx.world) else { return };
        (self.peek, self.is_chasing) = (None, false);
        let (range, distance) = (cx.arena.library[tower.stats.weapon].range + me.radius(), tower.at.distance(me.at));
        if self.step.is_none() && bound.distance(tower.at) > range && me.vigour() > 0.5 {
            return self.sprinting = true;
        }
        let home = cx.world.spawns_of(me.side).next().unwrap_or(me.at);
        let back = me.at + (me.at - tower.at).normalize_or_zero() * 2.5;
        let out = if cx.world.safe_ground(me.side).clear_walk(me.at, back, 0.0) { back } else { home };
        self.step = (distance > range + 0.3 || !self.head_for(me, out, cx)).then_some(Vec2::ZERO);
    }

    /// Closes with an enemy or fights them where it stands. Gives false if it does neither.
    fn engage(&mut self, me: &Body, enemy: &Body, cx: &mut BotContext) -> bool {
        let (range, tick) = (cx.world.range_against(&cx.arena.library[me.stats.weapon], enemy), cx.world.tick());
        if self.is_running_down(me, cx) && melee::can_chase(me, enemy, cx) && !self.fight.is_in_a_lapse(tick) {
            self.step = Some(self.step_in_a_fight(me, enemy, range, cx));
            (self.is_chasing, self.sprinting, self.reason) = (true, true, None);
            return true;
        }
        if me.at.distance(enemy.at) <= range * 0.85 + enemy.stats.radius - me.stats.radius * 0.5 {
            self.reason = self.fight.is_in_a_lapse(tick).then_some(Reason::Lapse);
            self.step =
                Some(if self.reason.is_some() { Vec2::ZERO } else { self.step_in_a_fight(me, enemy, range, cx) });
            self.sprinting = cx.has_footwork()
                && enemy.player.is_some()
                && me.stamina > RESERVE[0]
                && footwork::is_hunted(me, enemy, tick);
            return true;
        }
        let is_waiting =
            matches!(self.reason, Some(Reason::AtAPost | Reason::LookingOut | Reason::LyingInWait | Reason::Gathering));
        if is_waiting && (me.last_hurt == 0 || tick >= me.last_hurt + TICKS_PER_SECOND) {
            return false;
        }
        self.sprinting = true;
        !cx.shuns(enemy.at)
            && cx.arena.ground.connected(Cell::at(me.at), Cell::at(enemy.at))
            && self.head_for(me, enemy.at, cx)
    }

    fn step_in_a_fight(&mut self, me: &Body, enemy: &Body, range: f32, cx: &mut BotContext) -> Vec2 {
        let is_a_guard = self.is_a_guard(cx);
        if is_a_guard && let Some(step) = melee::rescue(me, enemy, cx) {
            return step;
        }
        let mut step = self.footwork.step(me, enemy, range, is_a_guard, cx);
        let is_leaving = |goal: &Goal| is_a_station(goal) && goal.at.distance(me.at + step) > goal.radius * 1.2;
        if cx.plays_as_a_squad()
            && enemy.player.is_some()
            && range > RANGED
            && let Some(goal) = self.goal.filter(is_leaving)
            && cx.world.safe_ground(me.side).clear_walk(me.at, goal.at, 0.2)
        {
            let back = (goal.at - me.at).normalize_or_zero();
            step = (step + back * 1.2).normalize_or(back);
        }
        let over_the_brink = cx.shuns(me.at + step * STRIDE) && !cx.shuns(me.at);
        if over_the_brink { Vec2::ZERO } else { step }
    }

    fn pursue_goal(&mut self, me: &Body, cx: &mut BotContext) {
        let Some(goal) = self.goal else { return self.navigator.stop() };
        self.via = self.via.filter(|via| via.distance(me.at) > 3.0);
        if self.reason == Some(Reason::Gathering)
            || self.part.errand.is_some_and(|errand| errand.distance(me.at) <= AT_THE_POST)
        {
            return self.navigator.stop();
        }
        if self.part.errand.is_some_and(|errand| self.head_for(me, errand, cx)) {
            return;
        }
        self.reason = self.reason.or(self.via.map(|_| Reason::Flanking));
        let at_post = me.at.distance(goal.at) <= goal.radius && cx.world.grid().in_sight(me.at, goal.at);
        if !at_post {
            if !self.navigator.head_for(me, self.via.unwrap_or(goal.at), self.resolve, cx.world, cx.pathfinder) {
                if self.via.is_none() && cx.world.detours().is_some() {
                    self.give_up(goal.at, cx);
                }
                (self.via, cx.squad.rally) = (None, None);
            }
            return;
        }
        self.sprinting = false;
        // A guard shifts about now and then, so that it is not always found in one spot.
        let spot = goal.at + cx.rng.in_circle() * goal.radius;
        if cx.rng.chance(0.1) && cx.world.safe_ground(me.side).clear_walk(goal.at, spot, 0.3) {
            self.head_for(me, spot, cx);
        } else if self.navigator.corners().last().is_some_and(|end| end == goal.at) {
            self.navigator.stop();
        }
    }

    fn head_for(&mut self, me: &Body, to: Vec2, cx: &mut BotContext) -> bool {
        self.navigator.head_for(me, to, Resolve::KeepsSafe, cx.world, cx.pathfinder)
    }

    fn get_unstuck(&mut self, me: &Body, cx: &mut BotContext) {
        let ways = (0..4).map(|_| cx.rng.in_circle().normalize_or_zero());
        self.step = { ways }.find(|way| cx.world.safe_ground(me.side).clear_walk(me.at, me.at + *way * 1.5, 0.0));
        (self.via, self.sprinting) = (None, true);
        if self.step.is_some() {
            self.navigator.stop();
        }
    }
}
