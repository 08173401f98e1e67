//! What a run needs to know of its arena, so that it can be read without it.

use super::Heat;
use crate::{Compiled, RULES_VERSION};
use arena_content::bundle::Snapshot;
use arena_content::mechanics::SPAWN;
use arena_content::records::{Sides, Team};
use arena_content::{Placed, Plan, Vec2};
use serde::{Deserialize, Serialize};

/// Each costs a search of the whole map.
const MOST_OBJECTIVES: usize = 16;
/// On a larger map, routes are not looked for.
const MOST_CELLS: u32 = 100_000;
const MOST_SPAWNS_NAMED: usize = 32;
const NINTHS: [&str; 9] =
    ["North-west", "North", "North-east", "West", "Middle", "East", "South-west", "South", "South-east"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct About {
    pub arena: String,
    /// See [`Snapshot::fingerprint`].
    pub fingerprint: String,
    /// The [`RULES_VERSION`] that played it.
    #[serde(default = "first_rules_version")]
    pub rules_version: u32,
    pub sides: Sides,
    pub teams: Vec<Team>,
    /// The name of the bots' skill.
    pub skill: String,
    /// What the score bar counts.
    pub counting: String,
    pub objectives: Vec<Objective>,
    /// Where there are no teams, the places to start from.
    pub starts: Vec<(String, Vec2)>,
    pub heat: Heat,
    /// The markers whose use is counted, in the arena's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub devices: Vec<Device>,
    /// The middle of each way between two teams' spawns, if there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub routes: Vec<Vec2>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Device {
    pub name: String,
    /// What its type is called.
    pub kind: String,
    /// Its place among the arena's live markers.
    pub marker: usize,
    pub used_by: Vec<String>,
}

fn first_rules_version() -> u32 {
    1
}

/// Something that sides race for: one marker of nobody's, or all of the teams' own of one type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    pub name: String,
    pub at: Vec<Vec2>,
    /// Whether each team has its own, and goes for the others'.
    pub owned: bool,
    pub taken_by: Vec<String>,
    /// For each team, the mean seconds from its spawns to the nearest that is not its own.
    pub walks: Vec<Option<f64>>,
}

impl About {
    pub fn new(arena: &Compiled) -> About {
        let plan = Plan::new(&arena.project, arena.id).ok();
        let spawns: Vec<(String, Vec2)> = arena
            .markers
            .iter()
            .filter(|marker| marker.kind.name == SPAWN)
            .map(|marker| (marker.name.clone(), marker.at.vec2()))
            .collect();
        let ninth = |(index, name): (usize, &&str)| {
            (
                name.to_string(),
                (Vec2::new((index % 3) as f32, (index / 3) as f32) + 0.5) / 3.0 * arena.ground.grid().size(),
            )
        };
        About {
            arena: arena.name().to_owned(),
            fingerprint: Snapshot::fingerprint_of(&arena.project, arena.id),
            rules_version: RULES_VERSION,
            sides: arena.sides,
            teams: arena.settings.fixed_sides(arena.sides).to_vec(),
            skill: arena
                .settings
                .bots
                .skill
                .and_then(|skill| arena.project.get(skill))
                .map_or("middling".to_owned(), |skill| skill.name.to_lowercase()),
            counting: arena
                .headline
                .0
                .map_or("alive".to_owned(), |counter| arena.counters[counter.0].replace('-', " ")),
            objectives: plan.as_ref().map(objectives).unwrap_or_default(),
            devices: plan.as_ref().map(devices).unwrap_or_default(),
            routes: plan.as_ref().map(|plan| routes(arena, plan)).unwrap_or_default(),
            starts: match spawns.len() {
                _ if arena.teams() > 0 => Vec::new(),
                1..=MOST_SPAWNS_NAMED => spawns,
                _ => NINTHS.iter().enumerate().map(ninth).collect(),
            },
            heat: Heat::over(arena.ground.grid()),
        }
    }
}

fn routes(arena: &Compiled, plan: &Plan) -> Vec<Vec2> {
    let homes =
        plan.numbered_teams().map(|(team, _)| plan.of_team(SPAWN, team).map(|spawn| spawn.marker.at.vec2()).collect());
    let homes: Vec<Vec<Vec2>> = homes.filter(|spawns: &Vec<Vec2>| !spawns.is_empty()).collect();
    let ways = match &homes[..] {
        [one, other] if plan.map.width * plan.map.height <= MOST_CELLS => {
            arena.tactical_map.analysis.approaches(one, other, 0.0)
        }
        _ => Vec::new(),
    };
    ways.iter().filter(|_| ways.len() > 1).map(|way| way.route.halfway()).collect()
}

fn devices(plan: &Plan) -> Vec<Device> {
    let is_counted = |placed: &Placed| !placed.kind.used_by.is_empty() && (placed.kind.can_be_used)(plan, placed);
    let counted = plan.markers.iter().enumerate().filter(|(_, placed)| is_counted(placed));
    let device = |(marker, placed): (usize, &Placed)| Device {
        name: placed.marker.name.clone(),
        kind: placed.kind.label.to_owned(),
        marker,
        used_by: placed.kind.used_by.iter().map(|kind| kind.to_string()).collect(),
    };
    counted.map(device).collect()
}

fn objectives(plan: &Plan) -> Vec<Objective> {
    let objective = |name: String, markers: Vec<&Placed>| {
        let walk = |team| {
            let times =
                markers.iter().filter(|goal| goal.team != Some(team)).take(MOST_OBJECTIVES).filter_map(|goal| {
                    let times: Vec<f64> = plan
                        .of_team(SPAWN, team)
                        .filter_map(|spawn| Some(plan.walking_time_for(Some(team), spawn.cell(), goal.cell())?.0))
                        .collect();
                    (!times.is_empty()).then(|| times.iter().sum::<f64>() / times.len() as f64)
                });
            times.reduce(f64::min)
        };
        Objective {
            name,
            at: markers.iter().map(|placed| placed.marker.at.vec2()).collect(),
            owned: markers[0].team.is_some(),
            taken_by: taken_by(markers[0]).iter().map(|kind| kind.to_string()).collect(),
            walks: plan.numbered_teams().map(|(team, _)| walk(team)).collect(),
        }
    };
    let contested = || plan.markers.iter().filter(|placed| !taken_by(placed).is_empty() && plan.teams().len() > 1);
    let neutral = contested()
        .filter(|placed| placed.team.is_none())
        .take(MOST_OBJECTIVES)
        .map(|placed| objective(placed.marker.name.clone(), vec![placed]));
    let owned = plan.marker_types.iter().filter_map(|kind| {
        let markers: Vec<&Placed> =
            contested().filter(|placed| placed.kind.name == kind.name && placed.team.is_some()).collect();
        (!markers.is_empty()).then(|| objective(format!("an enemy {}", kind.noun()), markers))
    });
    neutral.chain(owned).collect()
}

/// The events that show who has got to a marker, if it is raced for.
fn taken_by(placed: &Placed) -> &'static [&'static str] {
    if (placed.kind.is_objective)(placed.marker) { placed.kind.used_by } else { placed.kind.taken_by }
}
