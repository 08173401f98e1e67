//! What a mechanic declares to authors: its settings, markers, counters and checklist rows.
//! What it does in a match is the runtime's half, found by the same name.

mod common;
mod cues;
pub mod flags;

pub use common::{BARRIER, Barrier, SPAWN};
pub(crate) use common::{common_counters, common_marker_types};
pub(crate) use cues::COMMON_CUES;
pub use cues::Cue;

use crate::checklist::Finding;
use crate::place::Placer;
use crate::records::{Marker, Mode};
use crate::{Plan, grid::Cell, schema_of};
use schemars::JsonSchema;
use serde_json::Value;
use std::sync::Arc;

pub(crate) fn built_in() -> Vec<Arc<dyn MechanicSpec>> {
    vec![Arc::new(flags::Flags)]
}

pub trait MechanicSpec: Send + Sync {
    /// The key under which a mode lists it and keeps its settings.
    fn name(&self) -> &'static str;

    /// The [`schema_of`] its settings struct.
    fn settings_schema(&self) -> Value;

    fn marker_types(&self) -> Vec<MarkerType> {
        Vec::new()
    }

    /// What it counts for each side, for ways to win.
    fn counters(&self) -> Vec<Counter> {
        Vec::new()
    }

    /// What it announces.
    fn cues(&self) -> &'static [Cue] {
        &[]
    }

    /// Why it cannot work in `mode`, if it cannot.
    fn conflict(&self, _mode: &Mode) -> Option<String> {
        None
    }

    /// Its own checklist rows.
    fn check(&self, _plan: &Plan) -> Vec<Finding> {
        Vec::new()
    }

    /// Adds the markers that it lacks, for *Place for me*.
    fn place(&self, _placer: &mut Placer) {}
}

#[derive(Clone, Debug)]
pub struct MarkerType {
    /// As stored, in kebab case.
    pub name: &'static str,
    pub label: &'static str,
    pub icon: &'static str,
    pub team: TeamUse,
    /// Whether every team has to be able to walk to it.
    pub objective: bool,
    /// The cells that it takes up, if more than its own.
    pub footprint: Option<fn(&Marker) -> Vec<Cell>>,
    pub schema: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamUse {
    Never,
    Optional,
    Required,
}

impl MarkerType {
    /// A type whose settings are a `T`. The struct's doc comment is its help.
    pub fn new<T: JsonSchema>(
        name: &'static str,
        label: &'static str,
        icon: &'static str,
        team: TeamUse,
    ) -> MarkerType {
        MarkerType { name, label, icon, team, objective: false, footprint: None, schema: schema_of::<T>() }
    }

    pub fn help(&self) -> String {
        self.schema["description"].as_str().unwrap_or_default().replace('\n', " ")
    }
}

/// Something that a match counts for each side.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    /// The plural noun, as stored in ways to win.
    pub name: &'static str,
    pub one: &'static str,
    /// Roughly the most that one side could gain in a second. Zero means that it can never rise.
    pub best_rate: fn(&Plan) -> Option<f64>,
}

impl Counter {
    pub const KILLS: &str = "kills";
    pub const POINTS: &str = "points";
}
