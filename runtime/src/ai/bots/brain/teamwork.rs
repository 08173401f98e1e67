//! A bot's part in its squad's plan.

use super::{Brain, Reason};
use crate::ai::bots::site::Site;
use crate::ai::bots::squad::Member;
use crate::ai::bots::{AT_LEISURE, BotContext, assault, guarding, hunting};
use crate::mechanics::{Goal, Stance};
use crate::sim::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use serde::Serialize;

/// An enemy is worth leaving a post for within this share of the range of posts, if they were seen no longer ago than that.
const INTRUDER: (f32, Ticks) = (0.7, 4 * TICKS_PER_SECOND);
/// How many cells to the side a flanker passes.
const FLANK: f32 = 8.0;
/// How long a camper lies in wait, and how far it goes for a corner, in cells.
const AMBUSH: (Ticks, i32) = (15 * TICKS_PER_SECOND, 4);
/// How many cells it keeps behind a teammate on the way in.
const GAP: f32 = 3.0;

#[derive(Default, Clone, Serialize)]
pub(super) struct Part {
    /// The goal's place when the rest of this was worked out, and when that was.
    place: Option<Vec2>,
    since: Ticks,
    site: Option<Site>,
    guards: Option<Vec2>,
    /// Each of these is empty until it has been chosen, which may find none.
    post: Option<Option<Vec2>>,
    lookout: Option<Option<Vec2>>,
    /// Where it is going in place of its goal.
    pub errand: Option<Vec2>,
    /// Why it is where the plan has it.
    pub reason: Option<Reason>,
    /// Where it lies in wait, and until when.
    ambush: Option<(Vec2, Ticks)>,
    /// For how long it has stopped short of its goal.
    waited: Ticks,
    pub is_falling_back: bool,
}

impl Brain {
    /// Fits the goal that it has just chosen to what the squad is doing.
    pub(super) fn follow_the_plan(&mut self, me: &Body, is_new: bool, cx: &mut BotContext) {
        let Some(goal) = &mut self.goal else { return self.part = Part::default() };
        let guards = (goal.stance == Stance::FREE_GUARD).then_some(goal.at);
        if let Some(needed) = guards.and_then(|own| guarding::rotation(me, own, cx)) {
            (goal.at, self.part.reason) = (needed, Some(Reason::Rotating));
        }
        if let Stance::Assault { other: Some(other) } = goal.stance
            && assault::is_abandoned(me, goal.at, other, cx)
        {
            (goal.at, goal.stance, self.part.reason) =
                (other, Stance::Assault { other: None }, Some(Reason::Switching));
        }
        let (goal, has_moved) = (*goal, self.part.place.is_none_or(|place| place.distance_squared(goal.at) > 1.0));
        if is_new || has_moved && goal.stance != Stance::Plain {
            self.set_out(me, &goal, cx);
        }
        if matches!(goal.stance, Stance::Assault { .. }) && (goal.pressing || self.is_late(me, cx)) {
            self.via = None;
        }
        self.part.guards = guards;
        self.part.errand = match goal.stance {
            Stance::Guard { reach } => self.look_out(me, goal.at, cx).or_else(|| self.guard(me, goal.at, reach, cx)),
            Stance::Assault { .. } => assault::feint(me, &goal, self.fight.target.is_some(), cx)
                .inspect(|_| (self.via, self.part.reason) = (None, Some(Reason::Feinting))),
            Stance::Plain if goal.priority == 0 && cx.style.camping > 0.0 => self.lie_in_wait(me, cx),
            Stance::Plain => None,
        };
    }

    fn set_out(&mut self, me: &Body, goal: &Goal, cx: &mut BotContext) {
        let site = (goal.stance != Stance::Plain).then(|| Site::at(goal.at, cx.arena)).flatten();
        self.via = match (goal.stance, &site) {
            (Stance::Assault { other }, Some(site)) => assault::route(me, site, other, cx),
            _ if goal.priority == Goal::HUNT => flank(me, goal.at, cx),
            _ => self.via,
        };
        let Part { waited, is_falling_back, reason, .. } = self.part;
        self.part = Part {
            place: Some(goal.at),
            since: cx.world.tick(),
            site,
            waited,
            is_falling_back,
            reason,
            ..Part::default()
        };
    }

    fn lie_in_wait(&mut self, me: &Body, cx: &mut BotContext) -> Option<Vec2> {
        let tick = cx.world.tick();
        // Between two ambushes it walks on for a while.
        if self.part.ambush.is_none_or(|(_, until)| until + AMBUSH.0 / 3 <= tick) {
            let corners = cx.arena.tactical_map.analysis.cover_near(me.at, AMBUSH.1).map(|cover| cover.peek.centre());
            let nearest = corners.min_by_key(|at| at.distance_squared(me.at).to_bits());
            let corner = nearest.filter(|at| hunting::can_walk_to(me, *at, cx))?;
            let is_at_home =
                cx.arena.teams() > 0 && cx.world.spawns_of(me.side).any(|spawn| spawn.distance(me.at) < FLANK);
            let camps = !is_at_home && cx.rng.chance(cx.style.camping);
            self.part.ambush = Some((corner, if camps { tick + AMBUSH.0 } else { tick }));
        }
        let (corner, _) = self.part.ambush.filter(|(_, until)| *until > tick)?;
        self.part.reason = Some(Reason::LyingInWait);
        Some(corner)
    }

    /// Where it watches from until there is news, if it is one who goes forward.
    fn look_out(&mut self, me: &Body, place: Vec2, cx: &BotContext) -> Option<Vec2> {
        if self.part.guards != Some(place) || cx.squad.alarm.is_some() || self.part.is_falling_back {
            self.part.lookout = Some(None);
        }
        // By then the whole squad has said what it guards.
        if self.part.lookout.is_none() && cx.world.tick() >= self.part.since + 2 * AT_LEISURE {
            self.part.lookout = Some(guarding::lookout(me, place, cx));
        }
        self.part.lookout.flatten().inspect(|_| self.part.reason = Some(Reason::LookingOut))
    }

    /// Where to be once it is near: after an enemy who has got in, or else at its post.
    fn guard(&mut self, me: &Body, place: Vec2, reach: f32, cx: &mut BotContext) -> Option<Vec2> {
        let site = self.part.site.as_ref().filter(|site| site.walk_from(me.at) < assault::stand_off(cx))?;
        let (tick, inside) = (cx.world.tick(), (cx.arena.tactical_map.post_range * INTRUDER.0).min(reach));
        let lately = cx.squad.contacts.all().iter().filter(|contact| contact.when + INTRUDER.1 >= tick);
        let intruders = lately.map(|contact| contact.at).filter(|at| site.walk_from(*at) <= inside);
        if let Some(intruder) = intruders.min_by_key(|at| at.distance_squared(place).to_bits()) {
            self.part.reason = Some(Reason::Intruder);
            return Some(intruder);
        }
        let post = *self.part.post.get_or_insert_with(|| guarding::post(me, (site, place), reach, cx));
        post.inspect(|_| self.part.reason = Some(Reason::AtAPost))
    }

    /// How many cells it is from its goal.
    pub(super) fn to_go(&self, me: &Body, goal: &Goal) -> f32 {
        let walk_from =
            |at: Vec2| self.part.site.as_ref().map_or_else(|| at.distance(goal.at), |site| site.walk_from(at));
        self.via.map_or_else(|| walk_from(me.at), |via| via.distance(me.at) + walk_from(via))
    }

    pub(super) fn tell_the_squad(&mut self, me: &Body, cx: &mut BotContext) {
        let (world, reach) = (cx.world, cx.arena.library[me.stats.weapon].range + 1.0);
        cx.squad.contacts.listen(me, world.tick().saturating_sub(self.pause), world);
        cx.squad.contacts.tidy(me, world);
        let is_in_reach = |enemy: &Body| enemy.player.is_some() && enemy.at.distance_squared(me.at) <= reach * reach;
        let goal = self.goal.as_ref().filter(|_| self.part.reason != Some(Reason::Feinting));
        cx.squad.report(Member {
            body: me.id,
            when: world.tick(),
            bound: goal.map(|goal| (goal.at, self.to_go(me, goal))),
            guards: self.part.guards,
            post: self.peek.map(|peek| peek.spot()).or(self.part.lookout.flatten()).or(self.part.post.flatten()),
            target: self.fight.target.filter(|id| is_in_reach(world.body(*id)) && !self.part.is_falling_back),
        });
    }

    /// Whether it stops short of its goal for its teammates.
    pub(super) fn gather(&mut self, me: &Body, cx: &BotContext) -> bool {
        let Some(goal) = self.goal.as_ref().filter(|goal| !goal.pressing && self.part.errand.is_none()) else {
            return false;
        };
        let to_go = self.to_go(me, goal);
        let waits = assault::should_gather(me, (goal, to_go), self.part.waited, cx);
        self.part.waited = match waits {
            true => self.part.waited + self.pause,
            false if to_go > assault::stand_off(cx) * 1.5 => 0,
            false => self.part.waited,
        };
        waits
    }

    /// Whether, with its one life, it is on the heels of a teammate, where one blast would do for both.
    pub(super) fn is_crowding(&self, me: &Body, cx: &BotContext) -> bool {
        let goal = self.goal.as_ref().filter(|goal| matches!(goal.stance, Stance::Assault { .. }));
        let Some((goal, corner)) = goal.zip(self.navigator.corners().next()) else { return false };
        let is_just_ahead = |mate: &Body| {
            mate.at.distance(me.at) < GAP
                && (mate.at - me.at).dot(corner - me.at) > 0.0
                && mate.velocity.dot(corner - me.at) > 0.0
        };
        !cx.arena.settings.respawn.returns
            && !self.is_late(me, cx)
            && cx.squad.party(goal.at, cx.world.tick()).any(|(mate, _)| is_just_ahead(cx.world.body(mate.body)))
    }

    /// Whether the clock leaves it no time to be careful.
    pub(super) fn is_late(&self, me: &Body, cx: &BotContext) -> bool {
        let is_late = |goal: &Goal| {
            matches!(goal.stance, Stance::Assault { .. }) && !assault::has_time(me, self.to_go(me, goal), cx)
        };
        cx.plays_as_a_squad() && self.goal.as_ref().is_some_and(is_late)
    }

    pub(super) fn is_a_guard(&self, cx: &BotContext) -> bool {
        cx.plays_as_a_squad() && self.goal.as_ref().is_some_and(|goal| matches!(goal.stance, Stance::Guard { .. }))
    }

    /// Whether it is standing with its aim on a way in.
    pub(super) fn is_watching(&self, me: &Body, cx: &BotContext) -> bool {
        me.velocity == Vec2::ZERO && (self.is_a_guard(cx) || self.part.reason == Some(Reason::LyingInWait))
    }
}

/// A place from which to come at a far enemy from the side, as often as its style has it.
fn flank(me: &Body, enemy: Vec2, cx: &mut BotContext) -> Option<Vec2> {
    let flanks = me.at.distance(enemy) > FLANK * 2.0 && cx.rng.chance(cx.style.flanking * cx.style.flanking);
    let aside = flanks.then(|| (enemy - me.at).normalize().perp() * FLANK * cx.rng.signed().signum())?;
    let spots = [aside, -aside].map(|aside| enemy.move_towards(me.at, FLANK / 2.0) + aside);
    spots.into_iter().find(|spot| hunting::can_walk_to(me, *spot, cx) && cx.world.grid().in_sight(*spot, enemy))
}
