//! The jungle: camps and objective monsters, which belong to nobody and fight everyone.

mod checklist;
mod placing;
mod settings;

pub use settings::{Camp, CampRow, CampSettings, ObjectiveMonster, ObjectiveMonsterSettings};

use crate::checklist::{optional_row, stock_value};
use crate::model::finding::{Finding, Level};
use crate::model::mechanic::{Cue, MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::Monster;
use crate::model::records::prelude::*;
use crate::model::{Plan, schema_of};
use checklist::{drops_something, reward_rows};

pub const CAMPS: &str = "camps";
pub const CAMP: &str = "camp";
pub const CLEARED: &str = "camp-cleared";
pub const OBJECTIVE_MONSTERS: &str = "objective-monsters";
pub const OBJECTIVE_MONSTER: &str = "objective-monster";
pub const ARRIVED: &str = "monster-arrived";
pub const SLAIN: &str = "monster-slain";
pub const SLAIN_FOR_BUFF: &str = "monster-slain-for-buff";
const CAMP_CUES: &[Cue] = &[Cue::wordless(CLEARED)];
const MONSTER_CUES: &[Cue] = &[
    Cue::callout(ARRIVED, "{name} has arrived"),
    Cue::callout(SLAIN, "{side} slew {name}"),
    Cue::callout(SLAIN_FOR_BUFF, "{side} slew {name}: {detail} for {count} s"),
];

pub struct Camps;

impl MechanicSpec for Camps {
    fn name(&self) -> &'static str {
        CAMPS
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("jungle camps")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<CampSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let validate =
            |_: &Project, marker: &crate::model::records::Marker| match marker.settings::<Camp>().monsters.is_empty() {
                true => Err(Refusal::new("monsters", "a camp needs at least one monster")),
                false => Ok(()),
            };
        vec![MarkerType {
            radius: |_, marker| Some(marker.settings::<Camp>().spread),
            asks_for: Some(Monster::KIND),
            validate,
            supplies: true,
            ..MarkerType::new::<Camp>(CAMP, "Jungle camp", "paw-print", TeamUse::Never)
        }]
    }

    fn cues(&self) -> &'static [Cue] {
        CAMP_CUES
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let advice = plan.live(CAMP).filter_map(|placed| {
            let camp: Camp = placed.marker.settings();
            reward_rows(
                plan,
                placed,
                camp.gold + camp.clear_bonus > 0,
                camp.monsters.iter().any(|row| drops_something(plan, row.monster)),
            )
        });
        advice.take(crate::checklist::ROWS_OF_A_KIND).chain([optional_row(plan, CAMP, "Jungle camps")]).collect()
    }

    fn place_extras(&self, placer: &mut Placer) {
        placing::camps(placer);
    }
}

pub struct ObjectiveMonsters;

impl MechanicSpec for ObjectiveMonsters {
    fn name(&self) -> &'static str {
        OBJECTIVE_MONSTERS
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("objective monsters")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<ObjectiveMonsterSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let stock = r#"{"monster": "Dragon", "buff": "Dragon’s might"}"#;
        vec![MarkerType {
            objective: true,
            taken_by: &[SLAIN, SLAIN_FOR_BUFF],
            stock,
            ..MarkerType::new::<ObjectiveMonster>(OBJECTIVE_MONSTER, "Objective monster", "flame", TeamUse::Never)
        }]
    }

    fn cues(&self) -> &'static [Cue] {
        MONSTER_CUES
    }

    fn point_rate(&self, plan: &Plan) -> Option<f64> {
        plan.live(OBJECTIVE_MONSTER)
            .all(|placed| placed.marker.settings::<ObjectiveMonster>().team_points == 0)
            .then_some(0.0)
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let faults = plan.live(OBJECTIVE_MONSTER).filter_map(|placed| {
            let lair: ObjectiveMonster = placed.marker.settings();
            let Some(monster) = lair.monster else {
                return Some(
                    Finding::of(Level::Red, placed, "has no monster")
                        .edit("Use the stock one", stock_value(plan, placed, "monster")),
                );
            };
            reward_rows(
                plan,
                placed,
                lair.gold > 0,
                lair.buff.is_some() || lair.team_points > 0 || drops_something(plan, monster),
            )
        });
        faults.chain([optional_row(plan, OBJECTIVE_MONSTER, "Objective monsters")]).collect()
    }

    fn place_extras(&self, placer: &mut Placer) {
        placing::lair(placer);
    }
}
