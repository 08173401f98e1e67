//! The phases that a match goes through.

use super::Outcome;
use crate::base::Ticks;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// Too few players are in.
    #[default]
    Waiting,
    WarmUp {
        until: Ticks,
    },
    Live,
    RoundOver {
        outcome: Outcome,
        until: Ticks,
    },
    /// The crew is down, and this is how its run will have ended once the finale has.
    Finale(Outcome),
    Over(Outcome),
}
