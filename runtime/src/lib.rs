//! Plays the arenas made in Arena Studio.
//!
//! An arena is [`Compiled`] once and shared by all its matches. A [`Match`] is a pure step: [`Match::step`] takes
//! inputs and gives events, and [`Match::view`] gives what a viewer may see. It has no clock, files or threads, and
//! the same content, seed and inputs give the same [`Match::state_hash`] on any machine.
//!
//! ```
//! use arena_runtime::{Compiled, Match, Mechanics, Setup, content};
//!
//! let mechanics = Mechanics::standard();
//! // A game would call `content::load` with the path of its bundle.
//! let project = content::stock::starter(mechanics.catalog())?;
//! let arena = Compiled::new(&project, project.named("Crossfire Capture the Flag")?, &mechanics)?;
//! let result = Match::new(arena, Setup::bots_only(7))?.play_out();
//! println!("{result}");
//! # Ok::<(), content::Error>(())
//! ```
//!
//! The source is in these parts, and each imports only from those before it:
//!
//! 1. `base`: ids, time, portable arithmetic and the state hash
//! 2. `compile`: an arena in the form that its matches share
//! 3. `sim`: the state of a match, and the rules that every mode shares
//! 4. `view`: what a viewer may see of that state
//! 5. `mechanics`: flags, zones and the rest, and the hooks that they use
//! 6. `ai`: bots, monsters and navigation
//! 7. `game`: the match, which steps all of those together, and its result
//! 8. `lab`: batch runs, statistics and replays
//! 9. `host`: queues, lobbies and characters, with no network
//! 10. `protocol`: how a client finds a server and signs in
//! 11. `terminal`: what the two programs' command lines share
//! 12. `server`: the host over WebSocket, and the page that plays on it

mod ai;
mod base;
mod compile;
mod game;
pub mod host;
pub mod lab;
pub mod mechanics;
pub mod protocol;
#[cfg(feature = "server")]
pub mod server;
mod sim;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub mod terminal;
pub mod view;

/// The state of one match, which mechanics read and change.
pub mod world {
    pub use crate::sim::{
        Belongings, Body, BodyId, Carried, CounterId, Duty, Earnings, Effort, Origin, Outcome, Phase, Pickup, Piece,
        Player, PlayerId, Side, SideId, WalkingTally, World, slide,
    };
}

/// For a game that has its own movement and combat, and wants only the rules. See [`Match::rules_only`].
///
/// ```
/// use arena_runtime::rules_only::{BodyReport, Report, Request};
/// use arena_runtime::{Compiled, Intent, Match, Mechanics, Setup, content};
///
/// let mechanics = Mechanics::standard();
/// let project = content::stock::starter(mechanics.catalog())?;
/// let arena = Compiled::new(&project, project.named("Crossfire Capture the Flag")?, &mechanics)?;
/// let mut game = Match::rules_only(arena, Setup::bots_only(7))?;
/// game.step(&[]);
/// for request in game.requests().to_vec() {
///     if let Request::Spawn { player, at, .. } = request {
///         game.report(Report::Body(BodyReport::new(player, at, Intent::default())))?;
///     }
/// }
/// game.step(&[]);
/// # Ok::<(), content::Error>(())
/// ```
pub mod rules_only {
    pub use crate::game::{Advice, Condition, Request};
    pub use crate::sim::{BodyReport, Report};
}

/// A match as it looked, tick by tick. It holds views and not inputs, so it opens after the rules' code has changed.
pub mod replay {
    pub use crate::lab::replay::*;
}

pub use ai::BotPlan;
pub use arena_content as content;
pub use base::{PersonId, StateHasher, TICKS_PER_SECOND, Ticks, seconds, ticks};
pub use compile::{
    Action, ActionId, Compiled, Compiler, Item, ItemId, Library, MonsterId, RouteId, Scale, Species, Status, StatusId,
    Treasure, TreasureId,
};
pub use game::{
    BotCount, Divergence, Match, MatchResult, Payout, PlayerResult, PrizeDecision, Setup, SideResult, Unpaid,
};
pub use mechanics::{Goal, Mechanic, Mechanics};
pub use sim::{
    Act, Audience, Buttons, Command, EndedBy, Entrant, Event, FinalePlayer, FinaleResult, Input, Intent, Subject,
};
pub use view::{View, Viewer};

/// Which rules and bots this build plays by. Within one version, the same content, seed and inputs give the same match.
pub const RULES_VERSION: u32 = 2;
