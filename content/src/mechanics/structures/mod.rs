//! Structures: towers, barracks and Cores, which are monsters that stand still and belong to a team.

mod checklist;
mod placing;
mod settings;

pub use settings::{Fallen, Structure, StructureSettings};

use crate::checklist::{optional_row, or_met, team_rows, unpaid_gold};
use crate::grid::Cell;
use crate::model::finding::Finding;
use crate::model::mechanic::{Counter, Cue, MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::prelude::*;
use crate::model::records::{Marker, Settings, Sides};
use crate::model::{Placed, Plan, schema_of};
use checklist::{out_of_reach, unfinished, walled_in};
use std::collections::{BTreeSet, VecDeque};

pub const NAME: &str = "structures";
pub const TOWER: &str = "tower";
pub const BARRACKS: &str = "barracks";
pub const CORE: &str = "core";
pub const ROLES: [&str; 3] = [CORE, TOWER, BARRACKS];
pub const LAST_CORE: &str = crate::model::records::ENEMY_CORE;
pub const HEALTH: &str = "structure-health";
pub const DESTROYED: &str = "structure-destroyed";
pub const UNDER_ATTACK: &str = "structure-attacked";
pub const TEAM_OUT: &str = "team-out";
const CUES: &[Cue] = &[
    Cue::label("goal-feat-enemy-core", "destroy the enemy Core"),
    Cue::label("counter-structure-health", "structure health"),
    Cue::label("goal-reach-structure-health", "reach {count} structure health"),
    Cue::label("goal-first-structure-health", "reach 1 structure health"),
    Cue::callout(DESTROYED, "{side} lost {name}"),
    Cue::feed(UNDER_ATTACK, "{name} is under attack"),
    Cue::callout(TEAM_OUT, "{side} is out").with_plural("{side} are out"),
];

/// The live structures, in reading order.
pub fn all<'p, 'a>(plan: &'p Plan<'a>) -> impl Iterator<Item = &'p Placed<'a>> + Clone {
    plan.markers.iter().filter(|placed| ROLES.contains(&placed.kind.name))
}

/// The floor cells that nobody can walk through while a structure stands.
pub fn cells_under(plan: &Plan, placed: &Placed) -> Vec<Cell> {
    footprint(plan, placed.marker)
}

fn footprint(plan: &Plan, marker: &Marker) -> Vec<Cell> {
    let monster = marker.settings::<Structure>().monster.and_then(|monster| plan.project.get(monster));
    let radius = monster.map_or(0.0, |monster| monster.radius.0 / plan.map.cell_size.0) as f32;
    let covered = |cell: &Cell| *cell == marker.at.cell() || cell.centre().distance(marker.at.vec2()) < radius;
    marker
        .at
        .cell()
        .square(radius as i32 + 1)
        .filter(covered)
        .filter(|cell| plan.ground.grid().is_floor(*cell))
        .collect()
}

pub struct Structures;

impl MechanicSpec for Structures {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("structures")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<StructureSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let role = |name, label, icon, stock, help: &str| {
            let mut kind = MarkerType {
                scenery: Some(|project, marker| marker.settings::<Structure>().look(project)),
                objective: name == CORE,
                taken_by: &[DESTROYED],
                solid: true,
                radius: range,
                validate: refuse_a_circle,
                stock,
                ..MarkerType::new::<Structure>(name, label, icon, TeamUse::Required)
            };
            // The three share their settings, whose own help cannot tell them apart.
            kind.schema["description"] = format!("{help} Where its mode has no structures, it is only scenery.").into();
            kind
        };
        vec![
            role(
                CORE,
                "Core",
                "diamond",
                r#"{"monster": "Core"}"#,
                "A team's main building. A team that loses its Core is out.",
            ),
            role(
                TOWER,
                "Tower",
                "castle-turret",
                r#"{"monster": "Tower"}"#,
                "A building that attacks enemies in range.",
            ),
            role(
                BARRACKS,
                "Barracks",
                "warehouse",
                r#"{"monster": "Barracks"}"#,
                "A building that keeps a creep spawner going. Once it is destroyed, that spawner stops.",
            ),
        ]
    }

    fn counters(&self) -> Vec<Counter> {
        vec![Counter::feat(LAST_CORE, "destroy the enemy Core"), Counter::new(HEALTH, "structure health", |_| None)]
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn point_rate(&self, _: &Plan) -> Option<f64> {
        None
    }

    fn conflict(&self, sides: Sides, _: &Settings) -> Option<String> {
        sides.need_teams("structures")
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let needs_cores = plan.settings.win.leaves().iter().any(|way| way.counter() == Some(LAST_CORE));
        let mut rows = if needs_cores { team_rows(plan, CORE) } else { vec![optional_row(plan, CORE, "Cores")] };
        if all(plan).next().is_some() {
            rows.extend(or_met(
                all(plan).filter_map(|placed| unfinished(plan, placed)),
                "Every structure has a monster",
            ));
        }
        rows.extend(plan.numbered_teams().filter(|_| !plan.hurried).find_map(|(team, _)| walled_in(plan, team)));
        rows.extend(all(plan).find_map(|placed| out_of_reach(plan, placed)));
        rows.extend([optional_row(plan, TOWER, "Towers"), optional_row(plan, BARRACKS, "Barracks")]);
        rows.extend(unpaid_gold(plan, NAME, &["gold"]));
        rows
    }

    fn place(&self, placer: &mut Placer) {
        placer.for_each_team(CORE, |placer, team| vec![placing::core_site(placer, team)]);
    }

    fn place_extras(&self, placer: &mut Placer) {
        placing::fortify(placer);
    }
}

fn range(project: &Project, marker: &Marker) -> Option<Metres> {
    project.get(marker.settings::<Structure>().monster?)?.attack.harmful_range()
}

fn refuse_a_circle(project: &Project, marker: &Marker) -> Result<(), Refusal> {
    let structure = marker.settings::<Structure>();
    let field = |id| if structure.protected_by == Some(id) { "protected_by" } else { "also_protected_by" };
    // Each chain is followed outward from this structure, and each protector only once.
    let mut chains: VecDeque<_> =
        structure.protectors().into_iter().map(|id| (field(id), vec![&marker.name], id)).collect();
    let mut seen = BTreeSet::new();
    while let Some((field, mut chain, id)) = chains.pop_front() {
        let Some(protector) = project.get(id).filter(|_| seen.insert(id.id)) else { continue };
        if (protector.map, &protector.name) == (marker.map, &marker.name) {
            let reason = if chain.len() == 1 {
                "a structure cannot protect itself".to_owned()
            } else {
                format!("{} would protect each other in a circle", crate::base::english::list(&chain, "and"))
            };
            return Err(Refusal::new(field, reason));
        }
        chain.push(&protector.name);
        chains.extend(
            protector.settings::<Structure>().protectors().into_iter().map(|next| (field, chain.clone(), next)),
        );
    }
    Ok(())
}
