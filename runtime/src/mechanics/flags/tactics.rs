//! How bots play for flags. Every flag's place and carrier are public, so these use nothing that a person lacks.

use super::{Flag, Flags, State};
use crate::Goal;
use crate::sim::{PlayerId, SideId, World};
use arena_content::{Vec2, grid::Cell};

/// One player in this many stays to defend.
const DEFENDER_SHARE: u32 = 4;
/// Within this many cells of a flag, reaching it matters more than any fight.
const DASH: f32 = 8.0;
const GUARD_RADIUS: f32 = 4.0;
const ESCORT_RADIUS: f32 = 3.0;

struct Bot<'a> {
    world: &'a World,
    id: PlayerId,
    side: SideId,
    at: Vec2,
}

pub(super) fn goal(flags: &Flags, world: &World, id: PlayerId) -> Option<Goal> {
    let bot = Bot { world, id, side: world.player(id).side, at: world.body_of(id).at };
    let ours = || flags.live(world).filter(|flag| flag.side == bot.side);
    let theirs = || flags.live(world).filter(|flag| flag.side != bot.side);
    let home = bot.nearest(ours().filter(|flag| flag.state == State::Home));
    let lost = bot.nearest(ours().filter(|flag| flag.state != State::Home));
    if flags.carried_by(id).is_some() {
        return home
            .map(|home| Goal::reach("Bringing the flag home", home.stand).pressing())
            .or_else(|| Some(bot.stand_off(lost?)));
    }
    let friend_has_it =
        |flag: &&Flag| matches!(flag.state, State::Carried(carrier) if world.player(carrier).side == bot.side);
    let (escorted, prize) =
        (bot.nearest(theirs().filter(friend_has_it)), bot.nearest(theirs().filter(|f| !friend_has_it(f))));
    let dash = prize.filter(|flag| !matches!(flag.state, State::Carried(_)) && flag.at(world).distance(bot.at) <= DASH);
    if let Some(flag) = dash {
        return Some(Goal::reach("Taking the flag", flag.at(world)).pressing());
    }
    if let Some(flag) =
        lost.filter(|flag| escorted.is_some() || bot.is_defender() || bot.closer_teammates(flag.at(world)) == 0)
    {
        return Some(bot.recover(flags, flag));
    }
    if let Some(flag) = home.filter(|_| bot.is_defender()) {
        return Some(Goal::hold("Defending the flag", flag.stand, GUARD_RADIUS).guarding().at_priority(Goal::DUTY));
    }
    match (escorted, prize) {
        (Some(flag), _) => {
            Some(Goal::hold("Escorting the carrier", flag.at(world), ESCORT_RADIUS).at_priority(Goal::DUTY))
        }
        (None, Some(flag)) => {
            let goal = Goal::reach("Going for the flag", flag.at(world));
            Some(if flag.state == State::Home { goal.by_any_route(true).assaulting(None) } else { goal })
        }
        (None, None) => None,
    }
}

impl Bot<'_> {
    fn nearest<'f>(&self, flags: impl Iterator<Item = &'f Flag>) -> Option<&'f Flag> {
        let distance = |flag: &&Flag| flag.at(self.world).distance_squared(self.at);
        flags.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The first bots of a team in the seed's order defend.
    fn is_defender(&self) -> bool {
        let bots = self.world.present().filter(|(_, player)| player.side == self.side && player.person.is_none());
        let defenders = (self.world.side(self.side).members + 1) / DEFENDER_SHARE;
        bots.take(defenders as usize).any(|(id, _)| id == self.id)
    }

    fn closer_teammates(&self, point: Vec2) -> usize {
        let free =
            self.world.living().filter(|(_, body)| body.side == self.side && body.player.is_some() && !body.marked);
        free.filter(|(_, body)| body.at.distance_squared(point) < self.at.distance_squared(point)).count()
    }

    /// A carrier whose own flag is away waits by the stand, unless nobody else is better placed to fetch it.
    fn stand_off(&self, lost: &Flag) -> Goal {
        let at = lost.at(self.world);
        let within_dash = matches!(lost.state, State::Dropped { .. }) && at.distance(self.at) <= DASH;
        let mut helpers = self.world.present().filter(|(id, player)| player.side == self.side && *id != self.id);
        if within_dash || !helpers.any(|(_, player)| player.person.is_none()) {
            Goal::reach("Getting our flag back", at).at_priority(Goal::DUTY)
        } else {
            Goal::hold("Waiting for our flag", lost.stand, 1.5).pressing()
        }
    }

    /// Touches a dropped flag, or goes for its carrier: at their stand, if that can be reached first.
    fn recover(&self, flags: &Flags, lost: &Flag) -> Goal {
        let (world, at) = (self.world, lost.at(self.world));
        let State::Carried(carrier) = lost.state else { return Goal::reach("Returning our flag", at).pressing() };
        let stands = flags.flags.iter().filter(|flag| flag.side == world.player(carrier).side).map(|flag| flag.stand);
        let ambush = stands.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at))).filter(|stand| {
            let field = world.arena.ground.distances_to(Cell::at(*stand));
            let (mine, theirs) = (field.distance(Cell::at(self.at)), field.distance(Cell::at(at)));
            at.distance(self.at) > DASH * 2.0 && mine < theirs
        });
        match ambush {
            Some(stand) => Goal::hold("Cutting off their carrier", stand, GUARD_RADIUS).at_priority(Goal::DUTY),
            None => Goal::reach("Chasing their carrier", at).pressing(),
        }
    }
}
