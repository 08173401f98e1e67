//! What a mechanic declares to authors: its settings, markers, counters and checklist rows.
//! What it does in a match is the runtime's half, found by the same name.

pub mod bomb;
mod common;
mod cues;
pub mod flags;
pub mod jungle;
pub mod lanes;
mod marker_type;
pub mod recall;
pub mod shop;
pub mod structures;
pub mod zones;

pub use common::{BARRIER, Barrier, SPAWN};
pub(crate) use common::{common_counters, common_marker_types};
pub(crate) use cues::COMMON_CUES;
pub use cues::Cue;
pub use marker_type::{MarkerType, TeamUse};

use crate::Plan;
use crate::checklist::Finding;
use crate::place::Placer;
use crate::records::{Settings, Sides};
use serde_json::Value;
use std::sync::Arc;

pub(crate) fn built_in() -> Vec<Arc<dyn MechanicSpec>> {
    vec![
        Arc::new(flags::Flags),
        Arc::new(zones::Zones),
        Arc::new(bomb::Bomb),
        Arc::new(structures::Structures),
        Arc::new(lanes::Lanes),
        Arc::new(jungle::Camps),
        Arc::new(jungle::ObjectiveMonsters),
        Arc::new(shop::Shop),
        Arc::new(recall::Recall),
    ]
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

    /// Roughly the most points that it could give one side in a second, or `None` if it gives some at no known rate.
    fn point_rate(&self, _plan: &Plan) -> Option<f64> {
        Some(0.0)
    }

    /// What it announces.
    fn cues(&self) -> &'static [Cue] {
        &[]
    }

    /// Why it cannot work with these sides and settings, if it cannot.
    fn conflict(&self, _sides: Sides, _settings: &Settings) -> Option<String> {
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

/// Something that a match counts for each side.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    /// The plural noun, as stored in ways to win.
    pub name: &'static str,
    /// The singular, or for a feat what is to be done: "destroy the enemy Core".
    pub one: &'static str,
    /// Whether it is done once and not counted up.
    pub feat: bool,
    /// Roughly the most that one side could gain in a second. Zero means that it can never rise.
    pub best_rate: fn(&Plan) -> Option<f64>,
}

impl Counter {
    pub const KILLS: &str = "kills";
    pub const POINTS: &str = "points";
    pub const ROUNDS: &str = "rounds";
    pub fn new(name: &'static str, one: &'static str, best_rate: fn(&Plan) -> Option<f64>) -> Counter {
        Counter { name, one, feat: false, best_rate }
    }

    pub fn feat(name: &'static str, phrase: &'static str) -> Counter {
        Counter { feat: true, ..Counter::new(name, phrase, |_| None) }
    }
}
