//! One person or bot in a match.

use super::Belongings;
use super::attendance::Attendance;
use super::levels::Progress;
use super::returning::Absence;
use crate::ItemId;
use crate::base::{BodyId, PersonId, SideId, Ticks};
use crate::compile::KitId;
use arena_content::{Character, Held};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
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
    pub earnings: Earnings,
    pub level: u32,
    /// Match gold, and all that they have ever had of it.
    pub gold: u32,
    pub gold_earned: u64,
    pub belongings: Belongings,
    /// What of their own the match rules hold back.
    #[serde(skip)]
    pub held: Vec<Held>,
    /// The class that they have chosen, by its place in the arena's list.
    pub class: Option<usize>,
    /// The class that they have in this life.
    pub(crate) wearing: Option<usize>,
    /// The kit that they have in this life, whether by their class, their team, their role or a trigger.
    pub(crate) kit: Option<KitId>,
    /// The kit that a bot has brought, where people bring their own.
    pub(super) brought_kit: Option<KitId>,
    pub(crate) progress: Progress,
    /// How many lives they have lost in this round, and how many they have in all if a trigger has said.
    pub(crate) lives_lost: u32,
    pub(crate) lives_given: Option<u32>,
    /// The side that they go back to for the next round, if a trigger has moved them.
    pub(super) moved_from: Option<SideId>,
    /// Their pet, and when another could come.
    pub(crate) pet: (Option<BodyId>, Ticks),
    /// Whether they left while still in play, which costs them any prize.
    pub(crate) forfeited: bool,
    /// False for someone who left before it went live, or came late and has only watched.
    pub(crate) has_played: bool,
    pub(crate) attendance: Attendance,
    /// How things stood when they last left.
    pub(super) absence: Option<Absence>,
    /// How many matches of this arena had paid them in the day before they came in.
    pub(crate) paid_today: u32,
    /// A person's character as it came in. Nothing in a match changes it.
    #[serde(skip)]
    pub(crate) character: Option<Box<Character>>,
}

/// What a player has won in play, on top of the arena's prizes and under the same rules.
#[derive(Clone, Debug, Default, Hash, Serialize)]
#[non_exhaustive]
pub struct Earnings {
    pub silver: u32,
    pub items: Vec<(ItemId, u32)>,
}

impl Player {
    /// Someone who has just joined with nothing, and is not yet due to spawn.
    pub(super) fn new(name: String, person: Option<PersonId>, side: SideId, body: BodyId) -> Player {
        Player {
            name,
            person,
            side,
            body,
            present: true,
            kills: 0,
            deaths: 0,
            assists: 0,
            objectives: 0,
            score: 0,
            respawn_at: None,
            downed_until: None,
            withdrawn_at: None,
            earnings: Earnings::default(),
            level: 1,
            gold: 0,
            gold_earned: 0,
            belongings: Belongings::default(),
            held: Vec::new(),
            class: None,
            wearing: None,
            kit: None,
            brought_kit: None,
            progress: Progress::default(),
            lives_lost: 0,
            lives_given: None,
            moved_from: None,
            pet: (None, 0),
            forfeited: false,
            has_played: false,
            attendance: Attendance::default(),
            absence: None,
            paid_today: 0,
            character: None,
        }
    }

    pub(crate) fn has_left_before(&self) -> bool {
        self.absence.is_some()
    }
}
