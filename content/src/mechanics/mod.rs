//! What a mechanic declares to authors: its settings, markers, counters and checklist rows.
//! What it does in a match is the runtime's half, found by the same name.

pub mod bomb;
pub mod building;
pub mod buy_spots;
pub mod devices;
pub mod extraction;
pub mod flags;
pub mod floor;
pub mod jungle;
pub mod lanes;
pub mod loot;
pub mod portals;
pub mod recall;
pub mod revive;
pub mod ring;
pub mod roamers;
pub mod shop;
mod standard;
pub mod structures;
pub mod triggers;
pub mod waves;
pub mod zones;

pub use crate::model::mechanic::{
    BARRIER, Barrier, Chart, Circle, Counter, Cue, CueEffect, Footing, MarkerType, MechanicSpec, SPAWN, SWITCHED_OFF,
    SWITCHED_ON, TeamUse, WARM_UP_AREA, WarmUpArea, plain,
};
