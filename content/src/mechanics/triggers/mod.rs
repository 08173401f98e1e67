//! Triggers as a mechanic that every mode has: what they announce, and their rows in the checklist.

mod checklist;

use crate::model::finding::Finding;
use crate::model::mechanic::{Cue, MechanicSpec};
use crate::model::{Plan, schema_of};

pub const NAME: &str = "script-triggers";

pub const CALLOUT: &str = "trigger-callout";
pub const FEED: &str = "trigger-feed";
/// The event is about the name of the sound.
pub const SOUND: &str = "trigger-sound";
pub const STOPPED: &str = "trigger-stopped";

const CUES: &[Cue] = &[
    Cue::callout(CALLOUT, "{text}"),
    Cue::feed(FEED, "{text}"),
    Cue::wordless(SOUND),
    Cue::feed(STOPPED, "The trigger {text} has been stopped: it did too much"),
];

/// Triggers have no settings beyond themselves.
#[derive(schemars::JsonSchema)]
struct NoSettings {}

pub struct Triggers;

impl MechanicSpec for Triggers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<NoSettings>()
    }

    fn is_in_every_mode(&self) -> bool {
        true
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn point_rate(&self, plan: &Plan) -> Option<f64> {
        (!plan.triggers_score()).then_some(0.0)
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        checklist::rows(plan)
    }
}
