//! Structures: towers, barracks and Cores, which are monsters that stand still and belong to a team.

use super::{Counter, Cue, MarkerType, MechanicSpec, SPAWN, TeamUse};
use crate::checklist::{Finding, Level, optional_row, or_met, stock_value, team_rows};
use crate::grid::{Cell, Field, Grid, Terrain};
use crate::place::{self, Placer};
use crate::records::prelude::*;
use crate::records::{Image, Look, Marker, Monster, Settings, Sides};
use crate::{Placed, Plan, schema_of};

pub const NAME: &str = "structures";
pub const TOWER: &str = "tower";
pub const BARRACKS: &str = "barracks";
pub const CORE: &str = "core";
pub const ROLES: [&str; 3] = [CORE, TOWER, BARRACKS];
pub const LAST_CORE: &str = "enemy-core";
pub const HEALTH: &str = "structure-health";
pub const DESTROYED: &str = "structure-destroyed";
pub const UNDER_ATTACK: &str = "structure-attacked";
pub const TEAM_OUT: &str = "team-out";
const CUES: &[Cue] = &[
    Cue::callout(DESTROYED, "{side} lost {name}"),
    Cue::feed(UNDER_ATTACK, "{name} is under attack"),
    Cue::callout(TEAM_OUT, "{side} is out"),
];

/// Towers, barracks and Cores. A team that loses its Core is out.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Structures")]
#[non_exhaustive]
pub struct StructureSettings {
    /// For whoever lands the last blow.
    #[default(300)]
    #[schemars(title = "Points for one", range(min = 0, max = 100_000))]
    pub score: i32,
    /// Where only objectives score, for the team that destroys one.
    #[schemars(range(min = 0, max = 100_000))]
    pub team_points: i32,
    /// For each player of the team that destroys one.
    #[schemars(title = "Gold for one", range(max = 1_000_000), extend("x-when" = "no-gear"))]
    pub gold: u32,
    /// Whether a structure that can attack is hurt by those who stay beyond its range.
    pub can_be_outranged: bool,
    /// How an enemy tower's range is drawn.
    #[default(Colour::hex(0xff4d4d))]
    pub enemy_range: Colour,
    /// How that of a player's own is.
    #[default(Colour::hex(0x6ea8fe))]
    pub own_range: Colour,
}

/// A building that attacks enemies in range. Where its mode has no structures, it is only scenery.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Structure {
    /// It gives the health, the attack and the usual look.
    pub monster: Option<Ref<Monster>>,
    /// It cannot be hurt while that one stands.
    #[schemars(extend("x-of" = "tower|barracks|core"))]
    pub protected_by: Option<Ref<Marker>>,
    /// Changes only its look.
    #[schemars(extend("x-more" = true))]
    pub graphic: Option<Icon>,
    /// Changes only its look.
    #[schemars(extend("x-more" = true))]
    pub tint: Option<Colour>,
    /// A picture of your own, in place of the graphic.
    #[schemars(title = "Picture", extend("x-more" = true))]
    pub image: Option<Ref<Image>>,
}

impl Structure {
    pub fn look(&self, project: &Project) -> Look {
        let usual = self
            .monster
            .and_then(|monster| project.get(monster))
            .map_or(Look::of("castle-turret"), |monster| monster.look.clone());
        let image = self.image.or(usual.image.filter(|_| self.graphic.is_none()));
        Look { icon: self.graphic.clone().unwrap_or(usual.icon), colour: self.tint.unwrap_or(usual.colour), image }
    }
}

/// The live structures, in reading order.
pub fn all<'p, 'a>(plan: &'p Plan<'a>) -> impl Iterator<Item = &'p Placed<'a>> + Clone {
    plan.markers.iter().filter(|placed| ROLES.contains(&placed.kind.name))
}

/// The floor cells that nobody can walk through while a structure stands.
pub fn cells_under(plan: &Plan, placed: &Placed) -> Vec<Cell> {
    let monster = placed.marker.settings::<Structure>().monster.and_then(|monster| plan.project.get(monster));
    let radius = monster.map_or(0.0, |monster| monster.radius.0 / plan.map.cell_size.0) as f32;
    let covered = |cell: &Cell| *cell == placed.cell() || cell.centre().distance(placed.marker.at.vec2()) < radius;
    placed.cell().square(radius as i32 + 1).filter(covered).filter(|cell| plan.ground.grid().is_floor(*cell)).collect()
}

pub struct Structures;

impl MechanicSpec for Structures {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<StructureSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        let role = |name, label, icon, stock| MarkerType {
            scenery: Some(|project, marker| marker.settings::<Structure>().look(project)),
            objective: name == CORE,
            taken_by: &[DESTROYED],
            radius: range,
            validate: refuse_a_circle,
            stock,
            ..MarkerType::new::<Structure>(name, label, icon, TeamUse::Required)
        };
        vec![
            role(CORE, "Core", "diamond", r#"{"monster": "Core"}"#),
            role(TOWER, "Tower", "castle-turret", r#"{"monster": "Tower"}"#),
            role(BARRACKS, "Barracks", "warehouse", r#"{"monster": "Barracks"}"#),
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
        rows.extend([optional_row(plan, TOWER, "Towers"), optional_row(plan, BARRACKS, "Barracks")]);
        rows.extend(super::shop::unpaid_gold(plan, NAME, &["gold"]));
        rows
    }

    fn place(&self, placer: &mut Placer) {
        placer.for_each_team(CORE, |placer, team| vec![placer.base_of(team)]);
    }

    fn place_extras(&self, placer: &mut Placer) {
        place::lanes::fortify(placer);
    }
}

fn range(project: &Project, marker: &Marker) -> Option<Metres> {
    project.get(marker.settings::<Structure>().monster?)?.attack.harmful_range()
}

fn refuse_a_circle(project: &Project, marker: &Marker) -> Result<(), Refusal> {
    let (mut chain, mut next) = (vec![marker], marker.settings::<Structure>().protected_by);
    while let Some(protector) = next.and_then(|id| project.get(id)) {
        if chain.iter().any(|earlier| std::ptr::eq(*earlier, protector)) {
            let names: Vec<&str> = chain.iter().map(|link| link.name.as_str()).collect();
            let reason = if chain.len() == 1 {
                "a structure cannot protect itself".to_owned()
            } else {
                format!("{} would protect each other in a circle", crate::words::list(&names, "and"))
            };
            return Err(Refusal::new("protected_by", reason));
        }
        chain.push(protector);
        next = protector.settings::<Structure>().protected_by;
    }
    Ok(())
}

fn unfinished(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let Structure { monster, protected_by, .. } = placed.marker.settings();
    if monster.is_none() {
        return Some(
            Finding::of(Level::Red, placed, "has no monster")
                .edit("Use the stock one", stock_value(plan, placed, "monster")),
        );
    }
    let protector = &plan.markers[plan.index_of(protected_by?)?];
    (protector.team != placed.team).then(|| {
        Finding::of(
            Level::Amber,
            placed,
            &format!("is protected by {}, which is another team's", protector.marker.name),
        )
    })
}

/// Nobody can destroy their own structures, so those must not stand on a spawn or shut the way to an enemy's.
fn walled_in(plan: &Plan, team: TeamNumber) -> Option<Finding> {
    let mut grid = Grid::clone(plan.ground.grid());
    for placed in all(plan) {
        let cells = cells_under(plan, placed);
        if let Some(under) = plan.grounded().find(|other| other.id != placed.id && cells.contains(&other.cell())) {
            return Some(Finding::of(Level::Red, under, &format!("is under {}", placed.marker.name)));
        }
        cells.into_iter().filter(|_| placed.team == Some(team)).for_each(|cell| grid.set(cell, Terrain::Low));
    }
    let (own, target) = (
        all(plan).find(|placed| placed.team == Some(team))?,
        all(plan).find(|placed| placed.team.is_some_and(|owner| owner != team))?,
    );
    let field = Field::new(&grid, [target.cell()]);
    let mut starts = plan
        .grounded()
        .filter(|placed| placed.team == Some(team) && (placed.kind.name == SPAWN || placed.kind.path.is_some()));
    let shut_in = starts
        .find(|start| field.distance(start.cell()).is_none() && plan.ground.connected(start.cell(), target.cell()))?;
    let reached = |placed: &&Placed| {
        placed.team == Some(team)
            && placed.cell().square(2).any(|cell| field.distance(cell).is_some())
            && placed.cell().square(2).any(|cell| grid.is_floor(cell) && field.distance(cell).is_none())
    };
    Some(Finding::of(
        Level::Red,
        all(plan).find(reached).unwrap_or(own),
        &format!("blocks the only way out from {}", shut_in.marker.name),
    ))
}
