//! Carryables: balls, skulls, gems.

use super::{AREA, Area, CARRYABLE, Whom, Wire, cues, of_type};
use crate::checklist::moved_to_nearest;
use crate::grid::{Cell, Obstacles, Ways};
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{MarkerType, TeamUse};
use crate::model::records::Hands;
use crate::model::records::prelude::*;
use crate::model::records::{Look, Marker};
use crate::model::{Placed, Plan};

/// Something to take and carry, which scores while it is held or when it is delivered. The marker is its home.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Carryable {
    /// What it pays its carrier's side.
    #[schemars(range(max = 100_000))]
    pub points_per_second: u32,
    /// How fast its carrier moves, compared with everyone else.
    #[default(Percent(100.0))]
    #[schemars(range(min = 10, max = 200))]
    pub carrier_speed: Percent,
    #[schemars(title = "Its carrier has")]
    pub hands: Hands,
    /// Everyone sees where it is, and who has it.
    #[default(true)]
    pub revealed: bool,
    /// How far an attack throws it. At zero it cannot be thrown.
    #[schemars(range(min = 0, max = 60))]
    pub throw_range: Metres,
    /// The areas that it is delivered to.
    #[schemars(length(max = 16), extend("x-row" = "goal", "x-of" = "device-area", "x-section" = "Delivery"))]
    pub goals: Vec<Ref<Marker>>,
    /// Every area with this tag is a goal too.
    pub goal_tag: String,
    /// Which of the goals that have a team count for a carrier. One with no team counts for everyone.
    #[schemars(title = "Scores in")]
    pub deliver_to: Delivering,
    /// What a delivery pays the side.
    #[default(1)]
    #[schemars(range(max = 100_000))]
    pub delivery_points: u32,
    /// After a delivery, every player starts again from a spawn.
    #[schemars(title = "Resets everyone")]
    pub resets: bool,
    #[schemars(extend("x-more" = true))]
    pub taken_by: Taking,
    /// Who can take it, if it has a team.
    #[schemars(title = "For", extend("x-more" = true))]
    pub takers: Whom,
    /// Someone who has this many carryables cannot take it.
    #[default(1)]
    #[schemars(title = "Stacks to", range(min = 1, max = 99), extend("x-more" = true))]
    pub stack: u32,
    #[default(Speed(14.0))]
    #[schemars(range(min = 1, max = 60), extend("x-more" = true))]
    pub throw_speed: Speed,
    /// A stun makes its carrier drop it.
    #[schemars(extend("x-more" = true))]
    pub dropped_by_stun: bool,
    /// How long it lies where it was dropped. Left empty, it lies there until it is taken.
    #[default(Some(Seconds(20.0)))]
    #[schemars(range(min = 1, max = 3600), extend("x-more" = true))]
    pub lies_for: Option<Seconds>,
    #[schemars(title = "And then", extend("x-more" = true))]
    pub then: Neglect,
    /// Once it has been delivered or has vanished. Left empty, it does not.
    #[default(Some(Seconds(3.0)))]
    #[schemars(range(min = 0, max = 3600), extend("x-more" = true))]
    pub comes_back_after: Option<Seconds>,
    /// They fire when it is delivered.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
    #[default(Look { colour: Colour::hex(0xffe98a), ..Look::of("baseball") })]
    #[schemars(extend("x-more" = true))]
    pub look: Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Taking {
    #[default]
    #[schemars(title = "A touch")]
    Touch,
    Interact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Delivering {
    #[default]
    #[schemars(title = "Their own team’s goal")]
    Own,
    #[schemars(title = "An enemy’s goal")]
    Enemy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Neglect {
    #[default]
    #[schemars(title = "It goes home")]
    GoesHome,
    #[schemars(title = "It vanishes")]
    Vanishes,
}

impl Delivering {
    /// Whether a goal of `owner`'s counts for a carrier of some team or side.
    pub fn counts<T: PartialEq>(self, owner: Option<T>, carrier: Option<T>) -> bool {
        if self == Delivering::Own { Whom::OwnTeam } else { Whom::Enemies }.includes(owner, carrier)
    }
}

pub(super) fn marker_type() -> MarkerType {
    MarkerType {
        is_objective: |marker| {
            let Carryable { points_per_second, goals, goal_tag, takers, .. } = marker.settings();
            takers == Whom::Everyone && (points_per_second > 0 || !goals.is_empty() || !goal_tag.is_empty())
        },
        used_by: &[cues::TAKEN],
        ..MarkerType::new::<Carryable>(CARRYABLE, "Carryable", "baseball", TeamUse::Optional)
    }
}

/// A carryable's live goals, by their places among the live markers.
pub fn goals(plan: &Plan, placed: &Placed) -> Vec<usize> {
    let Carryable { goals, goal_tag, .. } = placed.marker.settings();
    let own = of_type(plan, AREA).filter(|(_, area)| goals.contains(&area.id) || area.marker.has_tag(&goal_tag));
    own.map(|(index, _)| index).collect()
}

pub(super) fn row(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let (carryable, grid) = (plan.settings_of::<Carryable>(placed), plan.ground.grid());
    let goals = Some(goals(plan, placed)).filter(|_| !plan.hurried && grid.is_floor(placed.cell()))?;
    let (plain, range) =
        (Ways::new(plan.ground, &Obstacles::default()), carryable.throw_range.0 / plan.map.cell_size.0);
    let teams = plan.numbered_teams().map(|(team, _)| Some(team)).chain(plan.teams().is_empty().then_some(None));
    { teams }.filter(|team| carryable.takers.includes(placed.team, *team)).find_map(|team| {
        let reach = plan.ways(team).unwrap_or(&plain).reach([placed.cell()].into_iter(), |_, _| true);
        let can_stand = |cell: &Cell| grid.is_floor(*cell) && reach.has(*cell);
        let can_score_in = |goal: &Placed| {
            let at = goal.marker.at.vec2();
            let mut shots =
                goal.cell().square(range as i32).filter(|cell| f64::from(cell.centre().distance(at)) <= range);
            plan.settings_of::<Area>(goal).cells(grid, at).iter().any(can_stand)
                || shots.any(|cell| can_stand(&cell) && grid.in_sight(cell.centre(), at))
        };
        let mut theirs =
            goals.iter().map(|goal| &plan.markers[*goal]).filter(|goal| carryable.deliver_to.counts(goal.team, team));
        let goal = theirs.find(|goal| !can_score_in(goal))?;
        let moved = moved_to_nearest(goal, grid.cells().filter(can_stand));
        let by = team.filter(|_| plan.teams().len() > 1).map(|team| format!(" by {}", plan.teams()[team.index()].name));
        let message =
            format!("{} cannot be brought to {}{}", placed.marker.name, goal.marker.name, by.unwrap_or_default());
        Some(Finding::new(Level::Red, message).at(Place::Marker(goal.id)).edit("Move in reach", moved))
    })
}
