//! Which goal a bot takes, of those that it is offered.

use super::Brain;
use crate::ai::bots::{BotContext, THINK_EVERY, hunting};
use crate::ai::navigation::Resolve;
use crate::mechanics::{Goal, Stance};
use crate::sim::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::Cell;

const GLANCE_EVERY: Ticks = 3 * THINK_EVERY;
/// For how long it passes over goals at a place that it has been kept from, and within how many cells of that.
const GIVES_UP: (Ticks, f32) = (10 * TICKS_PER_SECOND, 2.0);

impl Brain {
    pub(super) fn give_up(&mut self, place: Vec2, cx: &mut BotContext) {
        self.given_up.push((place, cx.world.tick() + GIVES_UP.0));
        cx.squad.forget(place);
    }

    pub(super) fn choose_goal(&mut self, me: &Body, cx: &mut BotContext) {
        let (ground, mut best) = (&cx.arena.ground, None::<Goal>);
        let here = ground.region(Cell::at(me.at));
        self.given_up.retain(|(_, until)| *until > cx.world.tick());
        let is_open = |place: Vec2| here.is_some() && ground.region(Cell::at(place)) == here && !cx.shuns(place);
        let can_reach =
            |place: Vec2| is_open(place) && self.given_up.iter().all(|(other, _)| other.distance(place) > GIVES_UP.1);
        let mut weigh = |offer: Option<Goal>| {
            let Some(goal) = offer.as_ref().filter(|goal| best.is_none_or(|best| goal.priority >= best.priority))
            else {
                return;
            };
            if goal.still || if goal.priority >= Goal::ESCAPE { is_open(goal.at) } else { can_reach(goal.at) } {
                best = offer;
            }
        };
        cx.mechanics.iter().for_each(|mechanic| weigh(mechanic.goal(cx.world, self.player)));
        weigh(hunting::loot(me, cx));
        let glances = cx.arena.has_devices && cx.world.tick() >= self.next_glance;
        let aside = glances
            .then(|| cx.mechanics.iter().find_map(|one| one.side_goal(cx.world, self.player, &can_reach)))
            .flatten();
        if glances && aside.is_none() {
            self.next_glance = cx.world.tick() + GLANCE_EVERY;
        }
        weigh(aside);
        let stays = |goal: &Goal| !cx.style.stops_to_fight || cx.plays_as_a_squad() && goal.stance != Stance::Plain;
        let rival = best.map(|goal| if stays(&goal) { goal.priority.max(Goal::HUNT) } else { goal.priority });
        let goal = hunting::goal(me, rival, cx).filter(|goal| !cx.shuns(goal.at)).or(best);
        let is_new = goal.map(|goal| goal.label) != self.goal.map(|goal| goal.label);
        if is_new {
            let strays = |goal: &Goal| goal.any_route && !(cx.plays_as_a_squad() && goal.stance != Stance::Plain);
            self.via = goal.filter(strays).and_then(|goal| hunting::detour(me.at, goal.at, cx));
        }
        self.resolve = match goal {
            Some(_) if aside.is_some() && goal == aside => Resolve::KeepsSafe,
            Some(goal) if goal.priority >= Goal::USUAL && goal.radius == 0.0 && goal.target.is_none() => {
                Resolve::Enters
            }
            _ => Resolve::Crosses,
        };
        (self.goal, self.part.reason) = (goal, None);
        if cx.plays_as_a_squad() {
            self.follow_the_plan(me, is_new, cx);
        }
    }
}
