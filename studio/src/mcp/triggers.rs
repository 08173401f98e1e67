//! The tools for writing triggers and seeing what they do.

use super::{Answer, McpSession, McpTool};
use arena_content::{Recipe, Result};
use arena_runtime::terminal::MatchArguments;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

const GUIDE: &str = "A mode or an arena has a `script`, with lists of `triggers`, `variables`, `roles`, `lists` and `drops`; \
    describe_kind gives their fields. A trigger is {name, when, if: [conditions], do: [actions]}. A phrase is \
    {\"type\": KEY, BLANK: VALUE}, or its key alone if no blank is needed. Numbers and true or false stand for themselves. A \
    record is {\"item\": NAME}, and likewise kit, status-effect, ability, party, sound, and in an arena's script marker. A \
    variable, role, list, drop, question, tag or signal is its name. A player stands for their place, their team or a group \
    of one, and a team for its players. Bots do nothing for a new objective until a bot-thinks trigger gives them a goal. \
    The mode's `needs` are markers that place_for_me adds, tagged with the need's name. After saving: check, then trace.";

/// The language of triggers, with which a new mode needs no code: every event, condition, value and action, and recipes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DescribeTriggers {
    /// Gives only this recipe, as a script to learn from or to add.
    recipe: Option<String>,
}

impl McpTool for DescribeTriggers {
    const NAME: &str = "describe_triggers";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        if let Some(name) = self.recipe {
            return Ok(Answer::Json(json!({ "script": Recipe::called(&name)?.script })));
        }
        let recipes: Vec<String> =
            Recipe::all().iter().map(|recipe| format!("{}: {}", recipe.name, recipe.about)).collect();
        let phrases = session.project().catalog().vocabulary().reference();
        Ok(Answer::Json(json!({ "guide": GUIDE, "phrases": phrases, "recipes": recipes })))
    }
}

/// Plays one match between bots, and gives what its triggers did: when each fired or which condition failed, how often,
/// and what the variables held at the end.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    arena: String,
    /// By default 1.
    seed: Option<u64>,
    /// Gives the lines of only this trigger.
    trigger: Option<String>,
    /// How many lines to give. By default 40.
    lines: Option<usize>,
}

impl McpTool for Trace {
    const NAME: &str = "trace";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let game = MatchArguments { arena: self.arena, seed: self.seed.unwrap_or(1), bots: None };
        let wanted = (self.trigger.as_deref(), self.lines.unwrap_or(40));
        Ok(Answer::Json(
            crate::operations::trace::trace(&session.project(), &game, wanted, || session.stop_if_cancelled())?
                .into_json(),
        ))
    }
}
