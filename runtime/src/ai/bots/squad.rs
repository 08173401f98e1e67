//! What a side's bots tell each other, and the plan that they share.

use super::AT_LEISURE;
use super::assault::Push;
use super::contacts::Contacts;
use super::guarding::Alarm;
use crate::Ticks;
use crate::sim::{BodyId, World};
use arena_content::Vec2;
use serde::Serialize;

/// Goals within this many cells of each other are at one place.
pub(super) const SAME_PLACE: f32 = 6.0;

#[derive(Default, Clone, Serialize)]
pub(super) struct Squad {
    /// Where an enemy was last fought, and when.
    pub sighting: Option<(Vec2, Ticks)>,
    /// Where the side is heading when it knows of nobody. Sharing it keeps a team together.
    pub rally: Option<Vec2>,
    pub contacts: Contacts,
    /// The dead stay on it, so that each keeps its place.
    members: Vec<Member>,
    pub alarm: Option<Alarm>,
    pub push: Option<Push>,
    /// The place that it has found too well guarded, once in a round.
    pub abandoned: Option<Vec2>,
}

/// What one bot last told the rest.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Member {
    pub body: BodyId,
    pub when: Ticks,
    /// Where it is going, and how many cells it has still to go.
    pub bound: Option<(Vec2, f32)>,
    /// The place that a mechanic has it guard, even while it is away helping at another.
    pub guards: Option<Vec2>,
    pub post: Option<Vec2>,
    /// The player whom it has in reach of its weapon.
    pub target: Option<BodyId>,
}

impl Squad {
    /// For a place that cannot be got to.
    pub fn forget(&mut self, place: Vec2) {
        self.sighting.take_if(|(seen, _)| *seen == place);
    }

    pub fn report(&mut self, member: Member) {
        match self.members.iter_mut().find(|known| known.body == member.body) {
            Some(known) => *known = member,
            None => self.members.push(member),
        }
    }

    /// Those who have not died since they last spoke.
    pub fn living(&self, tick: Ticks) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.when + AT_LEISURE >= tick)
    }

    /// Whether anyone but `me` has an enemy in reach and is attacking them.
    #[inline]
    pub fn is_attacking(&self, enemy: BodyId, me: BodyId, tick: Ticks) -> bool {
        // Which of them it is cannot be foreseen, so this has no branches.
        let attacks =
            |mate: &Member| (mate.target == Some(enemy)) & (mate.body != me) & (mate.when + AT_LEISURE >= tick);
        self.members.iter().fold(false, |any, mate| any | attacks(mate))
    }

    /// The living who are going to a place, each with how far they have to go.
    pub fn party(&self, place: Vec2, tick: Ticks) -> impl Iterator<Item = (&Member, f32)> + Clone {
        self.living(tick).filter_map(move |member| {
            let (_, to_go) = member.bound.filter(|(at, _)| at.distance_squared(place) <= SAME_PLACE * SAME_PLACE)?;
            Some((member, to_go))
        })
    }

    /// A place comes once for each who guards it, or died doing so.
    pub fn guarded(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.members.iter().filter_map(|member| member.guards)
    }

    /// The plan, as a phrase. There is none where each bot just follows its own goal.
    pub fn plan(&self, world: &World) -> Option<String> {
        let name = |place: Vec2| super::site::marker_at(place, &world.arena).map(|marker| marker.name.as_str());
        let mut guarded: Vec<&str> = self.living(world.tick()).filter_map(|member| name(member.guards?)).collect();
        guarded.sort_unstable();
        guarded.dedup();
        let defence = match self.alarm.filter(|alarm| alarm.until > world.tick()) {
            _ if guarded.is_empty() => None,
            Some(alarm) => name(alarm.at).map(|name| format!("rotate to {name}")),
            None => Some(format!("hold {}", guarded.join(" and "))),
        };
        let push = self
            .push
            .as_ref()
            .filter(|push| self.party(push.at, world.tick()).any(|(member, _)| member.guards.is_none()));
        let attack =
            push.and_then(|push| Some(push.describe(name(push.at)?, push.feint.and_then(|feint| name(feint.at)))));
        let is_hunted = |place: &(Vec2, Ticks)| self.party(place.0, world.tick()).count() > 1;
        let hunt = || self.sighting.filter(is_hunted).map(|_| "close in on the enemy that it last saw".to_owned());
        [defence, attack].into_iter().flatten().reduce(|one, other| format!("{one}, and {other}")).or_else(hunt)
    }
}
