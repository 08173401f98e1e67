//! How bots attack and defend bomb sites. Defenders use only what is public: the sites, and the bomb once it is planted.

use super::{Bomb, State};
use crate::Goal;
use crate::sim::{PlayerId, World};

const GUARD_RADIUS: f32 = 4.0;
/// Below a fresh sighting, so that defenders who have no plan go to where the attack is coming from.
const WATCH: u8 = 50;
/// With no more than this many times the planting or defusing time left, it is done under fire.
const LAST_CHANCE: u32 = 2;

pub(super) fn goal(bomb: &Bomb, world: &World, bot: PlayerId) -> Option<Goal> {
    // With every site switched off, they wait at one for it to come on.
    let sites = || bomb.live_sites(world).cycle().chain(bomb.sites.iter().cycle());
    let (side, site) = (world.player(bot).side, sites().nth(bomb.chosen)?);
    let team =
        || world.present().filter(|(_, player)| player.side == side && player.person.is_none()).map(|(id, _)| id);
    let is_nearest = |point| world.nearest_of(team().filter(|id| world.body_of(*id).alive), point) == Some(bot);
    let work = |label, at, takes| {
        let goal = Goal::reach(label, at).interacting().at_priority(Goal::DUTY + 1);
        if world.time_left().is_some_and(|left| left <= crate::ticks(takes) * LAST_CHANCE) {
            goal.pressing()
        } else {
            goal
        }
    };
    let is_seen_being_defused =
        || bomb.effort.worker().is_some_and(|defuser| world.side_has_in_sight(side, world.body_of(defuser)));
    let next = sites().nth(bomb.chosen + 1).map(|next| next.at).filter(|next| *next != site.at);
    Some(match (side == bomb.attackers, bomb.state) {
        (_, State::Gone) => return None,
        (true, State::Carried(carrier)) if carrier == bot => {
            work("Planting the bomb", site.at, bomb.settings.plant_time).assaulting(next)
        }
        (true, State::Carried(carrier)) if world.player(carrier).person.is_some() => {
            Goal::hold("Escorting the bomb", world.body_of(carrier).at, GUARD_RADIUS)
        }
        (true, State::Dropped(at)) if is_nearest(at) => {
            Goal::reach("Fetching the bomb", at).at_priority(Goal::DUTY + 1)
        }
        (true, State::Dropped(at)) => Goal::hold("Escorting the bomb", at, GUARD_RADIUS),
        (true, State::Carried(_)) => Goal::hold("Clearing the site", site.at, GUARD_RADIUS).assaulting(next),
        (true, State::Planted { at, .. }) if is_seen_being_defused() => {
            Goal::reach("Stopping the defuse", at).at_priority(Goal::DUTY + 1).pressing()
        }
        (true, State::Planted { at, .. }) => {
            Goal::hold("Guarding the bomb", at, GUARD_RADIUS).guarding().at_priority(Goal::DUTY + 1)
        }
        (false, State::Planted { at, .. }) if is_nearest(at) => {
            work("Defusing the bomb", at, bomb.settings.defuse_time).assaulting(None)
        }
        (false, State::Planted { at, .. }) => {
            Goal::hold("Covering the defuse", at, GUARD_RADIUS).assaulting(None).at_priority(Goal::DUTY + 1)
        }
        (false, _) => Goal::hold("Watching a site", sites().nth(team().position(|id| id == bot)?)?.at, GUARD_RADIUS)
            .guarding()
            .at_priority(WATCH),
    })
}
