mod abilities;
mod bomb;
mod bots;
mod building;
mod combat;
mod device_bots;
pub mod devices;
mod door;
mod economy;
mod endings;
mod extraction;
mod falling_floor;
mod finale;
mod flags;
mod heroes;
mod horde;
mod jungle;
mod lifecycle;
mod prizes;
mod rounds;
mod royale;
mod rules_only;
mod siege;
mod squads;
mod teams;
pub mod triggers;
mod verbs;
mod watching;
mod zones;

use arena_content::Vec2;
use arena_content::checklist::Level;
use arena_runtime::{Buttons, Intent};
use arena_tests::{AsciiArena, TestMatch};

/// Standing still with the attack button held.
fn attacking(aim: Vec2) -> Intent {
    Intent { aim, buttons: Buttons { attack: true, ..Buttons::default() }, ..Intent::default() }
}

/// Each side's.
fn points(game: &TestMatch) -> Vec<i64> {
    game.view(0).sides.iter().map(|side| side.points).collect()
}

#[track_caller]
fn assert_row(arena: AsciiArena, level: Level, row: &str) {
    let rows = arena.rows(level);
    assert!(rows.contains(&row.to_owned()), "{row:?} is not in {rows:?}");
}
