//! How a round or a match ended.

use crate::sim::{Event, SideId};
use arena_content::records::Sides;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EndedBy {
    /// Play decided it.
    Objective,
    /// The clock ran out.
    Time,
    /// Only bots were playing, and nothing had ended it by the arena's cap.
    Cap,
    /// All the people left.
    Abandoned,
}

impl EndedBy {
    pub const ALL: [EndedBy; 4] = [EndedBy::Objective, EndedBy::Time, EndedBy::Cap, EndedBy::Abandoned];

    pub fn phrase(self) -> &'static str {
        match self {
            EndedBy::Objective => "decided by play",
            EndedBy::Time => "ended by the clock",
            EndedBy::Cap => "stopped at the cap for bot matches",
            EndedBy::Abandoned => "abandoned",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    pub ended_by: EndedBy,
    pub winner: Option<SideId>,
}

impl Outcome {
    /// An end that play has decided. With no winner it is a draw.
    pub fn by_play(winner: Option<SideId>) -> Outcome {
        Outcome { ended_by: EndedBy::Objective, winner }
    }

    pub(crate) fn announcement(self, arena: &crate::Compiled) -> Event {
        let kind = match self {
            Outcome { winner: Some(_), .. } => Event::WON,
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } if arena.sides == Sides::Coop => Event::DEFEAT,
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } if arena.ends_by_a_mechanic => {
                Event::NOBODY_WINS
            }
            Outcome { ended_by: EndedBy::Objective | EndedBy::Time, .. } => Event::DRAW,
            _ => Event::STOPPED,
        };
        Event { side: self.winner, ..Event::new(kind) }
    }

    pub(crate) fn round_announcement(self) -> Event {
        Event {
            side: self.winner,
            ..Event::new(if self.winner.is_some() { Event::ROUND_WON } else { Event::ROUND_DRAWN })
        }
    }
}
