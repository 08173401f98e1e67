//! The tools that check an arena and play it.

use super::{Answer, McpSession, McpTool};
use crate::operations::testing;
use arena_content::Result;
use arena_runtime::Match;
use arena_runtime::terminal::MatchArguments;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// The readiness checklist. An arena with a red finding cannot be played or published; an amber one is only advice.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// With none, all of them.
    arena: Option<String>,
}

impl McpTool for Check {
    const NAME: &str = "check";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        Ok(Answer::Json(testing::check(&session.project(), self.arena.as_deref())?.into_json()))
    }
}

/// Plays one match between bots, and gives its result.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Playtest {
    arena: String,
    /// The same seed gives the same match. By default 1.
    seed: Option<u64>,
    /// For each team, or in all where there are no teams. By default they fill every slot.
    bots: Option<std::num::NonZero<u32>>,
}

impl McpTool for Playtest {
    const NAME: &str = "playtest";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let game = MatchArguments { arena: self.arena, seed: self.seed.unwrap_or(1), bots: self.bots.map(Into::into) };
        let mut played = Match::new(game.compile(&session.project())?, game.setup())?;
        Ok(Answer::Json(json!(played.try_play_out(|_| session.stop_if_cancelled())?)))
    }
}
