//! Who won a finale, and what each player earned in it.

use crate::sim::{Phase, World};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a run's finale came out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FinaleResult {
    pub arena: String,
    /// A player's name, or null.
    pub winner: Option<String>,
    pub players: Vec<FinalePlayer>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FinalePlayer {
    pub name: String,
    pub kills: u32,
    /// In silver. The result's `prizes` say whether it is paid.
    pub pay: u32,
    pub winner: bool,
}

impl FinaleResult {
    pub(crate) fn of(world: &World) -> FinaleResult {
        let winner = if let Phase::Over(outcome) = world.phase() { outcome.winner } else { None };
        let mut players: Vec<FinalePlayer> = world
            .roster()
            .map(|(_, player)| FinalePlayer {
                name: player.name.clone(),
                kills: player.kills,
                pay: player.earnings.silver,
                winner: Some(player.side) == winner,
            })
            .collect();
        players.sort_by_key(|player| std::cmp::Reverse((player.winner, player.pay)));
        FinaleResult {
            arena: world.arena.name().to_owned(),
            winner: winner.map(|side| world.side(side).name.clone()),
            players,
        }
    }
}
