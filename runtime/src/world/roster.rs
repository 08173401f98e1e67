//! Who is in the match, and on which side.

use super::{Belongings, BodyId, World};
use crate::{PersonId, Ticks};
use arena_content::units::{Colour, TeamNumber};
use arena_content::{Character, Held};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A team, or where there are no teams one player's side of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct SideId(pub u16);

/// A place on the roster. It is never given to anyone else, even after its player leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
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
    /// The side of monsters that fight everyone. It has no score and is not among a match's sides.
    pub const WILD: SideId = SideId(u16::MAX);
    /// No body is of this side.
    pub(crate) const NOBODY: SideId = SideId(u16::MAX - 1);
    /// This side, unless it is the wild.
    pub fn team(self) -> Option<SideId> {
        (self != SideId::WILD).then_some(self)
    }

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
    /// When it was left with nobody in play.
    pub out_at: Option<Ticks>,
    /// Whether a mechanic has put it out for good.
    pub eliminated: bool,
    /// How many of its players were in play when the ways to win were last checked.
    pub(super) standing: u32,
    /// This round's, and those of all the rounds before.
    pub(super) counters: Vec<i64>,
    earlier: Vec<i64>,
}

impl Side {
    pub(super) fn new(name: &str, colour: Colour, counters: usize) -> Side {
        Side {
            name: name.to_owned(),
            colour,
            members: 0,
            out_at: None,
            eliminated: false,
            standing: 0,
            earlier: vec![0; counters],
            counters: vec![0; counters],
        }
    }

    /// In this round.
    pub fn count(&self, counter: CounterId) -> i64 {
        self.counters[counter.0]
    }

    /// In the whole match.
    pub fn total(&self, counter: CounterId) -> i64 {
        self.counters[counter.0] + self.earlier[counter.0]
    }

    pub(super) fn begin_round(&mut self) {
        self.earlier.iter_mut().zip(&mut self.counters).for_each(|(sum, count)| *sum += std::mem::take(count));
        (self.out_at, self.eliminated) = (None, false);
    }

    /// A side that everyone has left, or that has been put out, cannot win.
    pub fn contending(&self) -> bool {
        self.members > 0 && !self.eliminated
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
    /// While they are down and can be revived, the tick until which.
    pub downed_until: Option<Ticks>,
    /// When they left the map for good, unbeaten.
    pub withdrawn_at: Option<Ticks>,
    pub earnings: super::Earnings,
    pub level: u32,
    /// Match gold, and all that they have ever had of it.
    pub gold: u32,
    pub gold_earned: u64,
    pub belongings: Belongings,
    /// What of their own waits at the door.
    pub held: Vec<Held>,
    /// The class that they have chosen, by its place in the arena's list.
    pub class: Option<usize>,
    /// The class that they have in this life.
    pub(crate) wearing: Option<usize>,
    /// Their pet, and when another could come.
    pub(crate) pet: (Option<BodyId>, Ticks),
    /// Whether they left while still in play, which costs them any prize.
    pub(crate) forfeited: bool,
    /// False for someone who left before it went live, or came late and has only watched.
    pub(crate) has_played: bool,
    /// A person's character as it came in. Nothing in a match changes it.
    pub(crate) character: Option<Box<Character>>,
}

impl World {
    #[inline]
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[id.index()]
    }

    pub fn sides(&self) -> impl Iterator<Item = (SideId, &Side)> + Clone {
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

    /// Does something for each player of a side.
    pub fn for_each_member(&mut self, side: SideId, mut work: impl FnMut(&mut World, PlayerId)) {
        for place in 0..self.order.len() {
            if self.player(self.order[place]).side == side {
                work(self, self.order[place]);
            }
        }
    }

    /// Puts a side out: its players watch from now on, and its monsters go.
    pub fn eliminate(&mut self, side: SideId) {
        self.sides[side.index()].eliminated = true;
        self.for_each_member(side, |world, player| {
            world.players[player.index()].respawn_at = None;
            world.body_mut(world.player(player).body).alive = false;
            world.announce(crate::Event::by(crate::Event::ELIMINATED, player));
        });
        self.remove_monsters(|body| body.side == side);
        self.roster_changed = true;
    }

    /// Whether a player is up, or will be back.
    pub fn in_play(&self, id: PlayerId) -> bool {
        self.body_of(id).alive || self.player(id).respawn_at.is_some()
    }

    /// A side's colour, or for the wild that of no team.
    pub fn colour_of(&self, side: SideId) -> Colour {
        side.team().map_or(Colour::hex(0xc9a7ff), |side| self.side(side).colour)
    }
}
