//! How bots play for carryables. They know where one is only if it is revealed or their side sees it.

use super::{Carryable, Carryables, State};
use crate::Goal;
use crate::base::math;
use crate::mechanics::devices::areas::{Area, Areas};
use crate::mechanics::devices::tactics::Stakes;
use crate::sim::{Body, PlayerId, World};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::devices::Taking;

/// Within this many cells of a loose one, reaching it matters more than any fight.
const DASH: f32 = 7.0;
/// How far ahead of their carrier teammates run, and how near they keep, in cells.
const LEAD: f32 = 5.0;
const GUARD_RADIUS: f32 = 3.0;
/// A carrier runs from enemies within the first many cells, by the second.
const FLIGHT: (f32, f32) = (10.0, 5.0);
/// A pass must bring it this many cells nearer to the goal.
const GAIN: f32 = 3.0;
const KEEPER_SHARE: u32 = 4;

struct Bot<'a> {
    world: &'a World,
    areas: &'a Areas,
    id: PlayerId,
    me: &'a Body,
}

impl Carryables {
    pub(in crate::mechanics::devices) fn goal(
        &self,
        world: &World,
        areas: &Areas,
        stakes: Stakes,
        id: PlayerId,
    ) -> Option<Goal> {
        if self.all.is_empty() {
            return None;
        }
        let bot = Bot { world, areas, id, me: world.body_of(id) };
        let priority = |one: &Carryable| {
            let settings = &one.site.settings;
            let can_deliver = !one.goals.is_empty();
            let wins = stakes.points && (settings.points_per_second > 0 || can_deliver && settings.delivery_points > 0)
                || stakes.deliveries && can_deliver;
            (can_deliver || settings.points_per_second > 0).then_some(Stakes::priority(wins))
        };
        let offers = self.all.iter().filter_map(|one| {
            let (priority, at) = (priority(one)?, bot.believes_at(one)?);
            let goal = match one.carrier().filter(|_| Some(at) == one.at(world)) {
                Some(carrier) if carrier == id => bot.carry(one),
                _ if let Some(goal) = bot.keep_goal(one, at) => goal,
                Some(carrier) if world.player(carrier).side == bot.me.side => bot.escort(one, at),
                Some(carrier) => Goal::attack("Stopping their carrier", world.body_of(carrier)),
                None if self.may_take(world, one, id) => bot.fetch(one, at),
                None if one.let_go.is_some_and(|(last, _)| last == id) => bot.escort(one, at),
                None => return None,
            };
            // What cannot win is left at once for what can.
            Some(if priority < Goal::USUAL && one.carrier() != Some(id) {
                Goal { pressing: false, priority, ..goal }
            } else {
                goal
            })
        });
        offers.max_by_key(|goal| (goal.priority, std::cmp::Reverse(goal.at.distance_squared(bot.me.at).to_bits())))
    }
}

impl Bot<'_> {
    /// Where it is, or for all that the bot knows its home.
    fn believes_at(&self, one: &Carryable) -> Option<Vec2> {
        let (world, side, site) = (self.world, self.me.side, &one.site);
        let is_known = |at: &Vec2| match one.carrier() {
            _ if site.settings.revealed => true,
            Some(carrier) => world.side_sees_body(side, world.body_of(carrier)),
            None => world.side_sees(side, *at),
        };
        let is_coming =
            matches!(one.state, State::Gone { until } if until < world.tick() + 10 * crate::TICKS_PER_SECOND);
        let may_be_home = || if site.settings.revealed { is_coming } else { !world.side_sees(side, site.at) };
        one.at(world)
            .filter(is_known)
            .or_else(|| (!one.is_a_copy && world.is_on(site.marker) && may_be_home()).then_some(site.at))
    }

    fn goal_of<'b>(&'b self, one: &'b Carryable, from: Vec2) -> Option<&'b Area> {
        one.goals_for(self.world, self.areas, self.me.side)
            .min_by_key(|goal| goal.post().distance_squared(from).to_bits())
    }

    fn teammates(&self) -> impl Iterator<Item = &Body> {
        self.world.standing(self.me.side).filter(|(id, _)| *id != self.id).map(|(_, body)| body)
    }

    fn enemies(&self) -> impl Iterator<Item = &Body> {
        let others = self.world.present().filter(|(_, player)| player.side != self.me.side);
        others.map(|(id, _)| self.world.body_of(id)).filter(|other| other.alive && self.world.sees_body(self.me, other))
    }

    /// One bot in four stays between it and the goal that their enemies would score in, until it comes near.
    fn keep_goal(&self, one: &Carryable, at: Vec2) -> Option<Goal> {
        let (world, side) = (self.world, self.me.side);
        let bots = world.present().filter(|(_, player)| player.side == side && player.person.is_none());
        bots.take(((world.side(side).members + 1) / KEEPER_SHARE) as usize).find(|(id, _)| *id == self.id)?;
        let goals =
            one.goals.iter().map(|place| &self.areas.all[*place]).filter(|goal| world.is_on(goal.site().marker));
        let threatened = goals.filter(|goal| !one.site.settings.deliver_to.counts(goal.site().side(world), Some(side)));
        let post = threatened.map(Area::post).min_by_key(|post| post.distance_squared(at).to_bits())?;
        let is_loose_nearby = one.carrier().is_none() && at.distance(self.me.at) <= DASH;
        let spot =
            Some(post.move_towards(at, LEAD / 2.0)).filter(|spot| world.safe_ground(side).clear_walk(post, *spot, 0.0));
        (!is_loose_nearby).then(|| Goal::hold("Keeping goal", spot.unwrap_or(post), 1.0))
    }

    fn fetch(&self, one: &Carryable, at: Vec2) -> Goal {
        let goal =
            Goal { interacts: one.site.settings.taken_by == Taking::Interact, ..Goal::reach("Going for it", at) };
        let distance = at.distance(self.me.at);
        let is_first = distance <= DASH && self.teammates().all(|mate| mate.at.distance(at) >= distance);
        if is_first && one.at(self.world) == Some(at) { goal.pressing() } else { goal }
    }

    fn escort(&self, one: &Carryable, at: Vec2) -> Goal {
        let ahead = self.goal_of(one, at).map(|goal| at.move_towards(goal.post(), LEAD));
        let ahead = ahead.filter(|ahead| self.world.safe_ground(self.me.side).clear_walk(at, *ahead, 0.0));
        Goal::hold("Escorting the carrier", ahead.unwrap_or(at), GUARD_RADIUS)
    }

    fn carry(&self, one: &Carryable) -> Goal {
        let Some(goal) = self.goal_of(one, self.me.at) else { return self.keep_away(one) };
        let run = Goal::reach("Taking it to the goal", goal.post()).pressing();
        match self.shot(one, goal).or_else(|| self.pass(one, goal)) {
            Some((label, spot)) => Goal { label, attacks_at: Some(spot), ..run },
            None => run,
        }
    }

    /// Whether a throw would get to a place, past walls and enemies' hands.
    fn can_throw_to(&self, one: &Carryable, spot: Vec2) -> bool {
        let (from, way) = (self.me.at, spot - self.me.at);
        way.length() <= one.throw_range
            && self.world.grid().in_sight(from, spot)
            && self.enemies().all(|enemy| math::first_touch(from, way, enemy.at, super::REACH).is_none())
    }

    fn shot(&self, one: &Carryable, goal: &Area) -> Option<(&'static str, Vec2)> {
        let spot = self.me.at.move_towards(goal.post(), one.throw_range * 0.99);
        let is_well_in = goal.covers(spot.move_towards(self.me.at, 0.5)) && one.throw_range > 0.0;
        (is_well_in && self.can_throw_to(one, spot)).then_some(("Shooting", spot))
    }

    fn pass(&self, one: &Carryable, goal: &Area) -> Option<(&'static str, Vec2)> {
        let to_go = |at: Vec2| at.distance(goal.post());
        let is_in_trouble = self.me.vigour() < 0.4;
        let is_better =
            |mate: &&Body| to_go(mate.at) + GAIN <= to_go(self.me.at) || is_in_trouble && mate.vigour() > 0.6;
        let meeting = |mate: &Body| mate.at + mate.velocity * (mate.at.distance(self.me.at) / one.throw_speed);
        let open = self.teammates().filter(is_better).map(meeting).filter(|spot| self.can_throw_to(one, *spot));
        Some(("Passing", open.min_by_key(|spot| to_go(*spot).to_bits())?))
    }

    /// With nowhere to take it, a carrier stays by its teammates and away from its enemies.
    fn keep_away(&self, one: &Carryable) -> Goal {
        let (me, label) = (self.me, "Keeping it from them");
        let nearest = |bodies: &mut dyn Iterator<Item = &Body>| {
            bodies.map(|body| body.at).min_by_key(|at| at.distance_squared(me.at).to_bits())
        };
        let refuge = nearest(&mut self.teammates()).unwrap_or(me.at);
        let Some(threat) = nearest(&mut self.enemies()).filter(|threat| threat.distance(me.at) < FLIGHT.0) else {
            let is_there = refuge == me.at || !self.world.arena.ground.connected(Cell::at(refuge), Cell::at(me.at));
            return Goal::hold(label, if is_there { me.at } else { refuge }, FLIGHT.1).at_priority(Goal::DUTY);
        };
        let (away, ground) = ((me.at - threat).normalize_or(me.facing) * FLIGHT.1, self.world.safe_ground(me.side));
        let spots = [0.0, 0.7, -0.7, 1.4, -1.4].map(|angle| me.at + away.rotate(math::turn(angle)));
        let safety = |spot: &Vec2| {
            let shelter = if self.world.grid().in_sight(threat, *spot) { 0.0 } else { FLIGHT.0 };
            (1e4 + shelter + spot.distance(threat) - spot.distance(refuge) * 0.5).to_bits()
        };
        let is_armed = one.site.settings.hands == arena_content::records::Hands::Free;
        match spots.into_iter().filter(|spot| ground.clear_walk(me.at, *spot, 0.0)).max_by_key(safety) {
            Some(spot) if !is_armed || me.vigour() < 0.5 => Goal::reach(label, spot).pressing(),
            _ => Goal::hold(label, me.at, FLIGHT.1).at_priority(Goal::DUTY),
        }
    }
}
