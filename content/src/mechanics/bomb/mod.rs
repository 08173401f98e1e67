//! The bomb: one team carries it to a site and plants it, and the other stops them or defuses it.

use super::structures;
use crate::checklist::{needed_row, one_way_in};
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{Counter, Cue, MarkerType, MechanicSpec, SPAWN, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::prelude::*;
use crate::model::records::{Settings, Sides};
use crate::model::{Plan, schema_of};

pub const NAME: &str = "bomb";
pub const SITE: &str = "bomb-site";
pub const FEAT: &str = "bomb-outcome";
pub const TAKEN: &str = "bomb-taken";
pub const DROPPED: &str = "bomb-dropped";
pub const PLANTED: &str = "bomb-planted";
pub const DEFUSED: &str = "bomb-defused";
pub const EXPLODED: &str = "bomb-exploded";
pub const ATTACKERS_WON: &str = "attackers-won";
pub const DEFENDERS_WON: &str = "defenders-won";
pub const PLANT: &str = "bomb-plant";
pub const DEFUSE: &str = "bomb-defuse";
pub const ATTACKING: &str = "bomb-attacking";
const CUES: &[Cue] = &[
    Cue::label("goal-feat-bomb-outcome", "set off the bomb, or stop it"),
    Cue::feed(TAKEN, "{player} has the bomb"),
    Cue::feed(DROPPED, "{player} dropped the bomb"),
    Cue::callout(PLANTED, "{player} planted the bomb at {name}"),
    Cue::callout(DEFUSED, "{player} defused the bomb"),
    Cue::feed(EXPLODED, "The bomb went off"),
    Cue::wordless(ATTACKERS_WON),
    Cue::wordless(DEFENDERS_WON),
    Cue::label(PLANT, "Plant the bomb"),
    Cue::label(DEFUSE, "Defuse the bomb"),
    Cue::label(ATTACKING, "{side} attacks").with_plural("{side} attack"),
];

/// How far the defenders walk to a site, as a share of how far the attackers do.
const DEFENDERS_SHARE: f32 = 0.6;

/// The first team carries a bomb to a site and plants it. The second stops them, or defuses it.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Bomb")]
#[non_exhaustive]
pub struct BombSettings {
    /// Moving, attacking or being hit starts it over.
    #[default(Seconds(3.0))]
    #[schemars(title = "Plant time", range(min = 0.05, max = 60), extend("x-ask" = true))]
    pub plant_time: Seconds,
    /// Moving, attacking or being hit starts it over.
    #[default(Seconds(5.0))]
    #[schemars(title = "Defuse time", range(min = 0.05, max = 60), extend("x-ask" = true))]
    pub defuse_time: Seconds,
    /// Once the bomb is planted, this replaces the clock.
    #[default(Seconds(30.0))]
    #[schemars(range(min = 1, max = 600), extend("x-ask" = true))]
    pub fuse: Seconds,
    #[default(200)]
    #[schemars(range(min = 0, max = 100_000))]
    pub plant_score: i32,
    #[default(200)]
    #[schemars(range(min = 0, max = 100_000))]
    pub defuse_score: i32,
    /// For whoever kills the last of the other team.
    #[default(500)]
    #[schemars(range(min = 0, max = 100_000))]
    pub wipe_score: i32,
}

/// Where the bomb can be planted.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Site {
    #[default(Metres(2.5))]
    #[schemars(range(min = 0.5, max = 100))]
    pub radius: Metres,
}

pub struct Bomb;

impl MechanicSpec for Bomb {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<BombSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType {
            radius: |_, marker| Some(marker.settings::<Site>().radius),
            taken_by: &[PLANTED],
            ..MarkerType::new::<Site>(SITE, "Bomb site", "bomb", TeamUse::Never)
        }]
    }

    fn counters(&self) -> Vec<Counter> {
        vec![Counter::feat(FEAT, "set off the bomb, or stop it")]
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn conflict(&self, sides: Sides, settings: &Settings) -> Option<String> {
        if sides != Sides::Teams || settings.teams.len() != 2 {
            return Some("the bomb needs exactly two teams, one to attack and one to defend".to_owned());
        }
        settings.mechanics.contains_key(structures::NAME).then(|| {
            "the bomb cannot go with structures: a planted bomb and a destroyed Core would each decide the match"
                .to_owned()
        })
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        [needed_row(plan, SITE)]
            .into_iter()
            .chain(no_time_to_plant(plan))
            .chain(no_time_to_defuse(plan))
            .chain(one_way_in(plan, SITE))
            .collect()
    }

    fn place(&self, placer: &mut Placer) {
        let wanted = if placer.plan.live(SITE).next().is_none() { 2 } else { 0 };
        placer.keep_one_sided(SITE);
        let misfit = |walks: &[f32]| (walks[walks.len() - 1] / walks[0].max(1.0) - DEFENDERS_SHARE).abs();
        placer.outside_dead_ends(|placer| placer.add_spread(SITE, wanted, misfit));
    }
}

fn setting_row(field: &str, message: String) -> Finding {
    Finding::new(Level::Amber, message).at(Place::Setting(format!("mechanics.{NAME}.{field}")))
}

fn no_time_to_plant(plan: &Plan) -> Option<Finding> {
    let (settings, plant) = (&plan.settings, plan.settings.mechanic::<BombSettings>(NAME).plant_time);
    let limits = settings.win.time_limit().into_iter().chain(settings.rounds.on.then_some(settings.rounds.time));
    let limit = limits.map(|limit| limit.0).reduce(f64::min)?;
    let walks = plan.live(SITE).take(8).flat_map(|site| {
        plan.of_team(SPAWN, plan.first_team).filter_map(|spawn| plan.walking_time(spawn.cell(), site.cell()))
    });
    let walk = walks.map(|walk| walk.0).reduce(f64::min).unwrap_or(0.0).round();
    let row = setting_row(
        "plant_time",
        format!(
            "The bomb takes {plant} to plant after a walk of {}, and time is up at {}",
            Seconds(walk),
            Seconds(limit)
        ),
    );
    let usual = BombSettings::default().plant_time;
    let row = match walk + usual.0 < limit {
        true => row
            .edit(&format!("Plant in {usual}"), plan.set(&format!("mechanics.{NAME}.plant_time"), usual.0.into()).ok()),
        false => row.edit(
            "Lengthen the round",
            plan.set("rounds.time", (2.0 * (walk + plant.0)).into()).ok().filter(|_| settings.rounds.on),
        ),
    };
    (walk + plant.0 >= limit).then_some(row)
}

fn no_time_to_defuse(plan: &Plan) -> Option<Finding> {
    let BombSettings { defuse_time, fuse, .. } = plan.settings.mechanic(NAME);
    (defuse_time >= fuse).then(|| {
        let longer = plan.set(&format!("mechanics.{NAME}.fuse"), (defuse_time.0 * 4.0).into()).ok();
        setting_row("defuse_time", format!("The bomb takes {defuse_time} to defuse, and goes off after {fuse}"))
            .edit("Lengthen the fuse", longer)
    })
}
