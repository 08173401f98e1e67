//! The state of one match and the rules that every mode shares. It knows no mechanic and no bot.

mod bodies;
mod combat;
mod commands;
mod event;
mod event_log;
mod input;
mod lifecycle;
mod match_grid;
mod outcome;
mod phase;
mod pickups;
mod pieces;
mod players;
mod reports;
mod safe_ground;
mod switches;
mod world;

pub use crate::base::{BodyId, CounterId, PlayerId, SideId};
pub(crate) use bodies::{ARMS_LENGTH, ActionSlot, HitSource, Load, ones};
pub use bodies::{Body, Duty, WalkingTally, slide};
pub(crate) use combat::Strength;
pub(crate) use commands::chat_line;
pub use event::{Audience, Event, Subject};
pub(crate) use event_log::EventCounts;
pub use input::{Act, Buttons, Command, Entrant, Input, Intent};
pub use lifecycle::{FinalePlayer, FinaleResult};
pub use outcome::{EndedBy, Outcome};
pub use phase::Phase;
pub use pickups::Pickup;
pub use pieces::Piece;
pub use players::{Belongings, Carried, Earnings, Effort, Origin, Player, Side};
pub(crate) use players::{RAISE, SUGGESTED};
pub use reports::{BodyReport, Report};
pub(crate) use switches::Order;
pub use world::World;
