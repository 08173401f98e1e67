//! What a mechanic declares to authors: its settings, markers, counters and checklist rows.

mod chart;
mod common;
mod connection_cues;
mod counter;
mod cues;
mod in_use;
mod marker_type;
pub mod plain;

pub use chart::{Chart, Circle};
pub(crate) use common::common_marker_types;
pub use common::{BARRIER, Barrier, SPAWN, WARM_UP_AREA, WarmUpArea};
pub(crate) use connection_cues::CONNECTION_CUES;
pub use counter::Counter;
pub(crate) use counter::common_counters;
pub(crate) use cues::COMMON_CUES;
pub use cues::{Cue, CueEffect};
pub use marker_type::{Footing, MarkerType, TeamUse};

use super::{Plan, Project};
use crate::grid::{Ground, Ways};
use crate::model::finding::Finding;
use crate::model::placer::Placer;
use crate::model::records::{Settings, Sides};
use crate::model::units::TeamNumber;
use serde_json::Value;

pub trait MechanicSpec: Send + Sync {
    /// The key under which a mode lists it and keeps its settings.
    fn name(&self) -> &'static str;

    /// The [`crate::model::schema_of`] its settings struct.
    fn settings_schema(&self) -> Value;

    /// Whether every mode has it, without listing it.
    #[doc(hidden)]
    fn is_in_every_mode(&self) -> bool {
        false
    }

    /// How a team can get about, if it has put anything in the way or made a short cut. With no team, anyone's way will do.
    #[doc(hidden)]
    fn ways(&self, _plan: &Plan, _team: Option<TeamNumber>) -> Option<Ways> {
        None
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        Vec::new()
    }

    /// What it counts for each side, for ways to win.
    fn counters(&self) -> Vec<Counter> {
        Vec::new()
    }

    /// Roughly the most points that it could give one side in a second, or `None` if it gives some at no known rate.
    fn point_rate(&self, _plan: &Plan) -> Option<f64> {
        Some(0.0)
    }

    /// What it announces.
    fn cues(&self) -> &'static [Cue] {
        &[]
    }

    /// The conditions, values and actions that it adds for triggers. Its cues are already their events.
    fn phrases(&self) -> Vec<super::script::Phrase> {
        Vec::new()
    }

    /// Why it cannot work with these sides and settings, if it cannot.
    fn conflict(&self, _sides: Sides, _settings: &Settings) -> Option<String> {
        None
    }

    /// What it brings that only our own combat can play, as a plural. An arena that has any cannot leave bodies to a game.
    fn needs_our_combat(&self) -> Option<&'static str> {
        None
    }

    /// Whether it brings a match with no respawn to an end by itself, with no way to win.
    fn ends_matches(&self) -> bool {
        false
    }

    /// Whether it brings dead players back, even where they do not respawn.
    fn brings_back(&self) -> bool {
        false
    }

    /// If no target ends play before it says so: when that is, as in "the raid is over".
    fn ends_only_when(&self) -> Option<&'static str> {
        None
    }

    /// If it makes an arena open-ended, a social place that players pass through and nobody wins: the name of the
    /// label, among its [`cues`](MechanicSpec::cues), that tells them what to do there.
    fn open_ended_goal(&self) -> Option<&'static str> {
        None
    }

    /// Whether it gives each player a wallet of match gold, where everyone starts with nothing.
    fn keeps_a_wallet(&self) -> bool {
        false
    }

    /// Whether a mode with it is what the checklist should offer a crew as a finale.
    fn makes_a_finale(&self) -> bool {
        false
    }

    /// Whether it counts kills of its own, besides those of players.
    fn counts_kills(&self) -> bool {
        false
    }

    /// Ground that matches are played on in place of the map's. They start at its middle, and need no spawns.
    /// Its markers only stand for that ground, so *Place for me* puts one of each in the middle of the map.
    fn own_ground(&self, _plan: &Plan) -> Option<Ground> {
        None
    }

    /// A plot of what its settings come to, shown under them.
    fn chart(&self, _project: &Project, _settings: &Value) -> Option<Chart> {
        None
    }

    /// What it would add to the map in a match, for the editor to show.
    fn preview(&self, _plan: &Plan) -> Vec<Circle> {
        Vec::new()
    }

    /// A red row if the arena has more than it can take. The checklist then stops there, so as to answer quickly.
    fn check_size(&self, _plan: &Plan) -> Option<Finding> {
        None
    }

    /// Its own checklist rows.
    fn check(&self, _plan: &Plan) -> Vec<Finding> {
        Vec::new()
    }

    /// Adds the markers that it lacks, for *Place for me*.
    fn place(&self, _placer: &mut Placer) {}

    /// Adds markers that it could do without, once every mechanic has placed what it needs.
    fn place_extras(&self, _placer: &mut Placer) {}
}

/// What the name of each type of device starts with.
pub(crate) const DEVICE_PREFIX: &str = "device-";

/// Any marker can be switched, so these are no one mechanic's cues.
pub const SWITCHED_ON: &str = "switched-on";
pub const SWITCHED_OFF: &str = "switched-off";
