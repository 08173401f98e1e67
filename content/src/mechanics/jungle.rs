//! The jungle: camps and objective monsters, which belong to nobody and fight everyone.

use super::{Cue, MarkerType, MechanicSpec, TeamUse};
use crate::checklist::{Finding, Level, changed, optional_row, stock_value};
use crate::place::{self, Placer};
use crate::records::prelude::*;
use crate::records::{Monster, StatusEffect, one};
use crate::{Placed, Plan, schema_of};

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

/// Packs of monsters that belong to nobody, to farm between fights.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Jungle camps")]
#[non_exhaustive]
pub struct CampSettings {
    /// Drawn farther than this from its camp, a monster goes home and heals.
    #[default(Metres(8.0))]
    #[schemars(title = "Camp leash", range(min = 2, max = 100))]
    pub leash: Metres,
}

/// A great monster whose death rewards a whole team.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Objective monsters")]
#[non_exhaustive]
pub struct ObjectiveMonsterSettings {
    /// Drawn farther than this from its lair, it goes home and heals.
    #[default(Metres(10.0))]
    #[schemars(title = "Lair leash", range(min = 2, max = 100))]
    pub leash: Metres,
}

/// Monsters that wait here and fight anyone who comes near.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Camp {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(min = 1, max = 8), extend("x-row" = "monster"))]
    pub monsters: Vec<CampRow>,
    /// Counted from when it is cleared. At zero it never does.
    #[default(Seconds(60.0))]
    #[schemars(range(min = 0, max = 3600))]
    pub comes_back_after: Seconds,
    #[schemars(title = "Gold a kill", range(max = 1_000_000))]
    pub gold: u32,
    /// For whoever kills the last of them.
    #[schemars(range(max = 1_000_000), extend("x-more" = true))]
    pub clear_bonus: u32,
    #[schemars(title = "First appears at", range(min = 0, max = 3600), extend("x-more" = true))]
    pub first_after: Seconds,
    /// How far from the marker they stand.
    #[default(Metres(1.2))]
    #[schemars(range(min = 0, max = 20), extend("x-more" = true))]
    pub spread: Metres,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CampRow {
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 12))]
    pub count: u32,
    pub monster: Ref<Monster>,
}

impl CampRow {
    pub fn new(count: u32, monster: Ref<Monster>) -> CampRow {
        CampRow { count, monster }
    }
}

/// A great monster. The team that kills it gets a buff.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ObjectiveMonster {
    pub monster: Option<Ref<Monster>>,
    /// For the teammates who are alive when it dies. Where there are no teams, for its killer.
    #[schemars(title = "Team buff")]
    pub buff: Option<Ref<StatusEffect>>,
    #[default(Seconds(90.0))]
    #[schemars(range(min = 1, max = 3600))]
    pub buff_lasts: Seconds,
    /// At zero it comes once in a match.
    #[default(Seconds(180.0))]
    #[schemars(range(min = 0, max = 3600))]
    pub comes_back_after: Seconds,
    #[schemars(title = "Gold for each", range(max = 1_000_000), extend("x-more" = true))]
    pub gold: u32,
    #[schemars(range(min = 0, max = 100_000), extend("x-more" = true))]
    pub team_points: i32,
    /// Left empty, it has its monster's.
    #[schemars(title = "Hit points", range(min = 1, max = 10_000_000), extend("x-more" = true))]
    pub health: Option<u32>,
    #[default(Seconds(120.0))]
    #[schemars(title = "First appears at", range(min = 0, max = 3600), extend("x-more" = true))]
    pub first_after: Seconds,
}

/// The amber rows for a jungle marker that gives nothing, or gives gold where there is none.
fn reward_rows(plan: &Plan, placed: &Placed, has_gold: bool, has_other: bool) -> Option<Finding> {
    if has_gold && !plan.has_wallet() {
        let clear = changed("Change", placed, |marker| {
            marker.kind.settings.retain(|field, _| !["gold", "clear_bonus"].contains(&field.as_str()))
        });
        return Some(
            Finding::of(Level::Amber, placed, "pays match gold, and this arena has no wallet")
                .edit("Clear it", Some(clear)),
        );
    }
    (!has_gold && !has_other).then(|| Finding::of(Level::Amber, placed, "rewards nothing"))
}

fn drops_something(plan: &Plan, monster: Ref<Monster>) -> bool {
    plan.project.get(monster).is_some_and(|monster| monster.treasure.is_some())
}

pub struct Camps;

impl MechanicSpec for Camps {
    fn name(&self) -> &'static str {
        CAMPS
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<CampSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let validate =
            |_: &Project, marker: &crate::records::Marker| match marker.settings::<Camp>().monsters.is_empty() {
                true => Err(Refusal::new("monsters", "a camp needs at least one monster")),
                false => Ok(()),
            };
        vec![MarkerType {
            radius: |_, marker| Some(marker.settings::<Camp>().spread),
            asks_for: Some(Monster::KIND),
            validate,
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
        place::jungle::camps(placer);
    }
}

pub struct ObjectiveMonsters;

impl MechanicSpec for ObjectiveMonsters {
    fn name(&self) -> &'static str {
        OBJECTIVE_MONSTERS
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
        place::jungle::lair(placer);
    }
}
