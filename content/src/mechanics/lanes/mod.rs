//! Lanes: spawners that send waves of creeps along waypoints.

mod placing;
mod settings;

pub use settings::{LaneSettings, Spawner, WaveRow};

use crate::checklist::{or_met, stock_value, team_rows};
use crate::grid::{Ground, Walk};
use crate::model::finding::{Finding, Level};
use crate::model::mechanic::{Cue, MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::prelude::*;
use crate::model::records::{Marker, Settings, Sides};
use crate::model::{Placed, Plan, schema_of};

pub const NAME: &str = "lanes";
pub const SPAWNER: &str = "spawner";
pub const WAVE: &str = "wave-sent";
const CUES: &[Cue] = &[Cue::wordless(WAVE)];

/// The way that a marker's waves really go.
pub fn walk(project: &Project, ground: &Ground, marker: &Marker) -> Walk {
    Walk::through(ground, marker.at.vec2(), marker.path(project).unwrap_or_default().into_iter().map(Point::vec2))
}

/// The speed of the slowest monster in a spawner's first wave.
pub fn pace(project: &Project, marker: &Marker) -> Option<Speed> {
    let party = project.get(marker.settings::<Spawner>().waves.iter().min_by_key(|row| row.from_wave)?.party?)?;
    party
        .members
        .iter()
        .filter_map(|row| Some(project.get(row.monster)?.speed.0))
        .filter(|speed| *speed > 0.0)
        .reduce(f64::min)
        .map(Speed)
}

pub struct Lanes;

impl MechanicSpec for Lanes {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("creeps")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<LaneSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let stock = r#"{"waves": [{"party": "Foot soldiers"}, {"from_wave": 20, "party": "Siege column"}]}"#;
        vec![MarkerType {
            path: Some("lane"),
            pace: Some(pace),
            stock,
            ..MarkerType::new::<Spawner>(SPAWNER, "Creep spawner", "path", TeamUse::Required)
        }]
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn conflict(&self, sides: Sides, _: &Settings) -> Option<String> {
        sides.need_teams("lanes")
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let mut rows = team_rows(plan, SPAWNER);
        if plan.live(SPAWNER).next().is_some() {
            rows.extend(or_met(
                plan.live(SPAWNER).filter_map(|placed| unfinished(plan, placed)),
                "Every spawner has waves and a lane",
            ));
        }
        rows
    }

    fn place(&self, placer: &mut Placer) {
        placing::lay(placer);
    }
}

fn unfinished(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let spawner: Spawner = placed.marker.settings();
    if !WaveRow::all_manned(&spawner.waves, plan.project) {
        return Some(
            Finding::of(Level::Red, placed, "has no monster party")
                .edit("Use the stock waves", stock_value(plan, placed, "waves")),
        );
    }
    spawner.lane.is_empty().then(|| {
        Finding::of(Level::Amber, placed, "has no lane, so it will act as a gate: its monsters hunt players")
            .fix(crate::model::finding::Fix::Draw(placed.id))
    })
}
