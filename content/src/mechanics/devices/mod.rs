//! Devices: markers that work in every mode, and the wires between them.

mod area;
mod breakable;
mod button;
mod carryable;
mod checklist;
pub mod cues;
mod door;
mod mover;
mod obstacles;
mod pads;
mod patch;
mod pickup;
mod sequence;
mod wires;

pub use area::{Area, Whom};
pub use breakable::Breakable;
pub use button::{Button, WorkedBy};
pub use carryable::{Carryable, Delivering, Neglect, Taking, goals};
pub use door::{Door, Opens};
pub use mover::{AtTheEnd, Mover, Moves};
pub use pads::{Launcher, Teleporter, destination};
pub use patch::Patch;
pub use pickup::{Gift, GoldGift, HealthGift, ItemGift, Pickup, StatusGift};
pub use sequence::{Order, Sequence, members};
pub use wires::{Wire, WireEffect, operators, wires};

#[doc(hidden)]
pub use {
    mover::walk,
    obstacles::{block, harmed_ground, obstacles, pad_cells},
    patch::paint,
    wires::{LinkEnd, linking},
};

use crate::grid::Ways;
use crate::model::finding::Finding;
use crate::model::mechanic::{Counter, Cue, DEVICE_PREFIX, MarkerType, MechanicSpec};
use crate::model::records::prelude::*;
use crate::model::{Placed, Plan, schema_of};

pub const NAME: &str = "map-devices";
// A game's own mechanics may have taken the plain words, such as `door`.
pub const PICKUP: &str = "device-pickup";
pub const AREA: &str = "device-area";
pub const PATCH: &str = "device-surface";
pub const TELEPORTER: &str = "device-teleporter";
pub const LAUNCHER: &str = "device-launcher";
pub const DOOR: &str = "device-door";
pub const BUTTON: &str = "device-button";
pub const BREAKABLE: &str = "device-breakable";
pub const CARRYABLE: &str = "device-carryable";
pub const MOVER: &str = "device-mover";
pub const SEQUENCE: &str = "device-sequence";

/// The counter of carryables brought to a goal.
pub const DELIVERIES: &str = "deliveries";
/// The feat of bringing a mover to the end of its path, or of keeping it from there until its time is up.
pub const ESCORT: &str = "escort-outcome";

/// Whether a type of marker is a device.
pub fn is_device(kind: &str) -> bool {
    kind.starts_with(DEVICE_PREFIX)
}

/// An arena's live devices, each with its place among the live markers.
pub fn all<'a, 'b>(plan: &'b Plan<'a>) -> impl Iterator<Item = (usize, &'b Placed<'a>)> + Clone {
    plan.markers.iter().enumerate().filter(|(_, placed)| is_device(placed.kind.name)).take(limits::DEVICES)
}

/// Those of one type.
pub fn of_type<'a, 'b>(plan: &'b Plan<'a>, kind: &'b str) -> impl Iterator<Item = (usize, &'b Placed<'a>)> + Clone {
    all(plan).filter(move |(_, placed)| placed.kind.name == kind)
}

/// Whether the mode's needs have yet to be placed, so that it is too soon to say what the arena can count.
fn is_unfinished(plan: &Plan) -> bool {
    plan.mode.needs.iter().any(|need| plan.meeting(need, None) < need.count as usize)
}

/// Devices have no settings beyond their markers'.
#[derive(JsonSchema)]
struct NoSettings {}

pub struct Devices;

impl MechanicSpec for Devices {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<NoSettings>()
    }

    fn is_in_every_mode(&self) -> bool {
        true
    }

    fn ways(&self, plan: &Plan, team: Option<TeamNumber>) -> Option<Ways> {
        obstacles::ways(plan, team)
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let [teleporter, launcher] = pads::marker_types();
        vec![
            pickup::marker_type(),
            area::marker_type(),
            teleporter,
            launcher,
            door::marker_type(),
            button::marker_type(),
            breakable::marker_type(),
            carryable::marker_type(),
            mover::marker_type(),
            sequence::marker_type(),
            patch::marker_type(),
        ]
    }

    fn counters(&self) -> Vec<Counter> {
        let deliveries = Counter::new(DELIVERIES, "delivery", |plan| {
            let can_deliver = of_type(plan, CARRYABLE).any(|(_, placed)| !goals(plan, placed).is_empty());
            (!can_deliver && !is_unfinished(plan)).then_some(0.0)
        });
        let escort = Counter {
            best_rate: |plan| (of_type(plan, MOVER).next().is_none() && !is_unfinished(plan)).then_some(0.0),
            ..Counter::feat(ESCORT, "escort the mover to its end, or stop it")
        };
        vec![deliveries, escort]
    }

    fn cues(&self) -> &'static [Cue] {
        cues::ALL
    }

    /// Holding every area and every carryable, but only one of those that take turns.
    fn point_rate(&self, plan: &Plan) -> Option<f64> {
        let in_turns: Vec<usize> = of_type(plan, SEQUENCE).flat_map(|(_, placed)| members(plan, placed)).collect();
        let (mut together, mut by_turns) = (0.0, 0f64);
        for (marker, placed) in all(plan) {
            let (each_second, at_times) = match placed.kind.name {
                AREA => (plan.settings_of::<Area>(placed).points_per_second, 0),
                CARRYABLE => {
                    let carryable: Carryable = plan.settings_of(placed);
                    (carryable.points_per_second, carryable.delivery_points * goals(plan, placed).len() as u32)
                }
                MOVER => (0, plan.settings_of::<Mover>(placed).checkpoint_points),
                _ => continue,
            };
            if at_times > 0 {
                return None;
            }
            match in_turns.contains(&marker) {
                true => by_turns = by_turns.max(each_second.into()),
                false => together += f64::from(each_second),
            }
        }
        (!is_unfinished(plan)).then_some(together + by_turns)
    }

    fn check_size(&self, plan: &Plan) -> Option<Finding> {
        checklist::over_a_limit(plan)
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        checklist::rows(plan)
    }
}
