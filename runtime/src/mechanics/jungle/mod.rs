//! The jungle: camps and objective monsters.

mod camps;
mod objective_monsters;

pub(super) use camps::Camps;
pub(super) use objective_monsters::ObjectiveMonsters;
