//! Who is in the match, on which side, and what each has scored.

use super::{Body, BodyId, World};
use crate::{Entrant, Event, PersonId, Ticks};
use arena_content::records::{Scoring, Sides};
use arena_content::units::{Colour, TeamNumber};
use serde::{Deserialize, Serialize};

/// A team, or where there are no teams one player's side of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SideId(pub u16);

/// A place on the roster. It is never given to anyone else, even after its player leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

/// One of the things that an arena counts for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CounterId(pub(crate) usize);

impl CounterId {
    pub const KILLS: CounterId = CounterId(0);
    pub const POINTS: CounterId = CounterId(1);

    pub fn named(plan: &arena_content::Plan, name: &str) -> Option<CounterId> {
        plan.counters().iter().position(|counter| counter.name == name).map(CounterId)
    }
}

impl From<TeamNumber> for SideId {
    fn from(team: TeamNumber) -> SideId {
        SideId(team.index() as u16)
    }
}

impl SideId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl PlayerId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug)]
pub struct Side {
    pub name: String,
    pub colour: Colour,
    /// How many of its players are in the match.
    pub members: u32,
    pub(super) counters: Vec<i64>,
}

impl Side {
    pub(super) fn new(name: &str, colour: Colour, counters: usize) -> Side {
        Side { name: name.to_owned(), colour, members: 0, counters: vec![0; counters] }
    }

    pub fn count(&self, counter: CounterId) -> i64 {
        self.counters[counter.0]
    }

    /// A side that everyone has left cannot win.
    pub fn contending(&self) -> bool {
        self.members > 0
    }
}

#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    /// None for a bot.
    pub person: Option<PersonId>,
    pub side: SideId,
    pub body: BodyId,
    /// False once they have left.
    pub present: bool,
    pub kills: u32,
    pub deaths: u32,
    pub assists: u32,
    /// Captures, returns and the like.
    pub objectives: u32,
    pub score: i64,
    /// When they come back, if they are down.
    pub respawn_at: Option<Ticks>,
}

impl World {
    #[inline]
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[id.index()]
    }

    pub fn sides(&self) -> impl Iterator<Item = (SideId, &Side)> {
        (0..).map(SideId).zip(&self.sides)
    }

    /// Everyone who is or has been in the match, in the order that they came.
    pub fn roster(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        (0..).map(PlayerId).zip(&self.players)
    }

    /// The players in the match, in an order drawn from the seed: use it wherever order could matter.
    pub fn present(&self) -> impl Iterator<Item = (PlayerId, &Player)> + Clone {
        self.order.iter().map(|id| (*id, self.player(*id)))
    }

    pub fn find_person(&self, person: PersonId) -> Option<PlayerId> {
        self.present().find(|(_, player)| player.person == Some(person)).map(|(id, _)| id)
    }

    pub fn add_to_counter(&mut self, side: SideId, counter: CounterId, amount: i64) {
        self.sides[side.index()].counters[counter.0] += amount;
        self.standing_changed = true;
    }

    /// Points for a player, and for their side unless only objectives score.
    pub fn award(&mut self, player: PlayerId, points: i32) {
        self.players[player.index()].score += i64::from(points);
        if !self.only_objectives_score() {
            self.add_to_counter(self.player(player).side, CounterId::POINTS, points.into());
        }
    }

    /// Points for an objective: `points` for the player, and `team_points` for the team where only objectives score.
    pub fn award_objective(&mut self, player: PlayerId, points: i32, team_points: i32) {
        self.players[player.index()].objectives += 1;
        self.award(player, points);
        if self.only_objectives_score() {
            self.add_to_counter(self.player(player).side, CounterId::POINTS, team_points.into());
        }
    }

    fn only_objectives_score(&self) -> bool {
        self.arena.sides == Sides::Teams && self.arena.settings.scores.scoring == Scoring::Objective
    }

    /// Lets a person in, in place of a bot if there is no room. A match that is full of people turns them away.
    pub(crate) fn admit(&mut self, person: PersonId, entrant: &Entrant, bots_give_way: bool) {
        let (settings, teams) = (&self.arena.settings, self.arena.teams());
        let room = if teams == 0 { settings.max_players } else { settings.team_size } as usize;
        let on = |side: Option<SideId>| {
            self.present().filter(move |(_, player)| side.is_none_or(|side| player.side == side))
        };
        let people = |side| on(side).filter(|(_, player)| player.person.is_some()).count();
        let open = (0..teams as u16).map(SideId).filter(|side| people(Some(*side)) < room);
        let side = open.min_by_key(|side| (entrant.side != Some(*side), people(Some(*side))));
        if self.find_person(person).is_some() || people(None) >= room * teams.max(1) {
            return;
        }
        let full =
            bots_give_way && on(side).count() >= room || self.order.len() >= arena_content::limits::PLAYERS as usize;
        let bots = on(side).filter(|(_, player)| player.person.is_none());
        if let Some((bot, _)) = bots.min_by_key(|(_, bot)| bot.score).filter(|_| full) {
            self.dismiss(bot);
        }
        let name: String = entrant.name.chars().filter(|c| !c.is_control()).take(32).collect();
        self.enrol(name, Some(person), side);
    }

    /// Adds a player to a team, or with `None` to a new side of their own.
    pub(crate) fn enrol(&mut self, name: String, person: Option<PersonId>, side: Option<SideId>) -> Option<PlayerId> {
        let id = PlayerId(u16::try_from(self.players.len()).ok().filter(|id| *id < u16::MAX)?);
        let side = side.unwrap_or_else(|| {
            let colour = own_colour(self.sides.len());
            self.sides.push(Side::new(&name, colour, self.arena.counters.len()));
            SideId(self.sides.len() as u16 - 1)
        });
        let body = BodyId(self.bodies.len() as u32);
        self.bodies.push(Body::new(self.arena.fighter, side, id, person.is_some()));
        let (kills, deaths, assists, objectives, score) = Default::default();
        let respawn_at = Some(self.tick);
        self.players.push(Player {
            name,
            person,
            side,
            body,
            present: true,
            kills,
            deaths,
            assists,
            objectives,
            score,
            respawn_at,
        });
        self.sides[side.index()].members += 1;
        let place = self.rng.below(self.order.len() as u32 + 1);
        self.order.insert(place as usize, id);
        self.announce(Event::by(Event::JOINED, id));
        Some(id)
    }

    pub(crate) fn dismiss(&mut self, id: PlayerId) {
        let player = &mut self.players[id.index()];
        (player.present, player.respawn_at) = (false, None);
        self.sides[player.side.index()].members -= 1;
        self.bodies[player.body.index()].alive = false;
        self.order.retain(|other| *other != id);
        self.standing_changed = true;
        self.announce(Event::by(Event::LEFT, id));
    }
}

/// Colours for sides of one, each far in hue from those just before it.
fn own_colour(index: usize) -> Colour {
    let hue = (0.58 + index as f32 * 0.381_966).fract() * 6.0;
    let channel = |offset: f32| (((hue + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0) * 160.0 + 95.0;
    Colour([0.0, 4.0, 2.0].map(|offset| channel(offset) as u8))
}
