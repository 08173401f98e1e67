//! The C library. `include/arena.h` is generated from this source, and its opening comment has the rules for callers.

// What each function needs of its pointers is the same for all, and is in the header.
#![allow(clippy::missing_safety_doc)]

mod boundary;
mod bundle;
mod game;
mod rules_only;
mod view;

pub use boundary::*;
pub use bundle::*;
pub use game::*;
pub use rules_only::*;
pub use view::*;

/// The version of this header. It rises whenever something is added.
pub const ARENA_VERSION: u32 = 1;
/// In place of a player or a team: nobody, any, or for a viewer one who sees all.
pub const ARENA_NONE: i32 = -1;

/// The library's ARENA_VERSION. It serves any program that was compiled with the same or a lower one.
#[unsafe(no_mangle)]
pub extern "C" fn arena_version() -> u32 {
    ARENA_VERSION
}
