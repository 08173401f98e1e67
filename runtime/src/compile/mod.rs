//! An arena in the form that its matches share: indices in place of names, cells and ticks in place of metres and seconds.

mod action;
mod arena;
mod detours;
mod graphic;
mod kit;
mod library;
mod players;
mod role;
mod scale;
mod stats;
mod tactical_map;
mod win;

pub use action::Action;
pub(crate) use action::{Delivery, Reflex, WallSpec, ZoneKind, ZoneSpec};
pub use arena::Compiled;
pub(crate) use arena::{CompiledMechanics, Layout, Spawn};
pub(crate) use detours::{
    Block, Control, Detours, FACE, FOR_GOOD, Gate, Opening, SideRoutes, Work, floor_of, is_only_switched, post_in,
    ticks_or_for_good,
};
pub use graphic::Graphic;
pub(crate) use kit::Kit;
pub use library::{
    ActionId, Compiler, Item, ItemId, Library, MonsterId, RouteId, Species, Status, StatusId, Treasure, TreasureId,
};
pub(crate) use library::{Conditions, ItemUse, PULSE};
pub(crate) use library::{KitId, RoleId};
pub(crate) use players::{BotProfile, Class, Loadout, Skill, Style};
pub(crate) use role::{Role, Wear};
pub use scale::Scale;
pub(crate) use stats::{Modifiers, Pool, Stats};
pub(crate) use tactical_map::TacticalMap;
pub(crate) use win::WinCondition;
