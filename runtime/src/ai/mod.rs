//! Who steers the bodies that no person does: bots, monsters, and the routes that both walk.

mod bots;
mod monsters;
mod navigation;

pub use bots::BotPlan;
pub(crate) use bots::Bots;
pub(crate) use monsters::MonsterAi;
