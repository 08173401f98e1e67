//! Who is in a match, on which side, with what, and how they come and go.

mod attendance;
mod balance;
mod classes;
mod effort;
mod fighter;
mod inventory;
mod joining;
mod levels;
mod lives;
mod player;
mod player_state;
mod returning;
mod roster;
mod scoring;
mod scripting;
mod side;
mod spawning;

pub use effort::Effort;
pub use inventory::{Belongings, Carried, Origin};
pub(crate) use levels::{RAISE, SUGGESTED};
pub use player::{Earnings, Player};
pub(crate) use roster::Roster;
pub use side::Side;
