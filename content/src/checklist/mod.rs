//! The readiness checklist. Each rule is a pure function from an arena's [`Plan`] to findings.

mod can_do_harm;
mod deleted_references;
mod enough_spawns;
mod fair_play;
mod fair_walking_times;
mod finale_is_ready;
mod markers_on_floor;
mod markers_reachable;
mod markers_without_team;
mod match_can_end;
mod needed_markers;
mod one_way_in;
mod our_combat;
mod pictures_can_be_drawn;
pub(crate) mod place_for_me;
mod playlist_is_ready;
mod ranks_can_be_had;
mod reachable_through_devices;
mod rows;
mod spawns_out_of_sight;
mod usable_gear;
mod usable_mechanics;
mod walls_can_be_seen;
mod warm_up_markers;

pub use crate::model::finding::{Finding, Fix, Level, Place};
pub(crate) use one_way_in::one_way_in;
pub use our_combat::{CombatParts, needing_our_combat};
pub(crate) use rows::{
    ROWS_OF_A_KIND, changed, moved, moved_to_nearest, or_met, starting_at, stock_value, unpaid_gold, unset_rows,
};
pub use rows::{forbidden_row, needed_row, optional_row, team_rows};

use crate::base::english;
use crate::grid::Region;
use crate::model::records::Arena;
use crate::model::{Plan, Project, Ref, Transaction};

const RULES: &[fn(&Plan) -> Vec<Finding>] = &[
    deleted_references::check,
    enough_spawns::check,
    spawns_out_of_sight::check,
    usable_mechanics::check,
    needed_markers::check,
    markers_without_team::check,
    warm_up_markers::check,
    finale_is_ready::check,
    markers_on_floor::check,
    markers_reachable::check,
    match_can_end::check,
    usable_gear::check,
    ranks_can_be_had::check,
    pictures_can_be_drawn::check,
    |plan| walls_can_be_seen::check(plan).into_iter().collect(),
    can_do_harm::check,
    fair_walking_times::check,
    fair_play::check,
    |plan| our_combat::check(plan).into_iter().collect(),
];

/// An arena's rows: red first, then amber, met and optional.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Checklist {
    pub rows: Vec<Finding>,
}

impl Checklist {
    pub fn of(project: &Project, arena: Ref<Arena>) -> Checklist {
        match Plan::new(project, arena) {
            Ok(plan) => Checklist::of_plan(&plan),
            Err(error) => {
                let row = Finding::new(Level::Red, english::capitalised(&error.to_string()));
                let delete = Transaction::new("Delete the arena").remove(arena.id);
                Checklist { rows: vec![row.edit("Delete arena", Some(delete))] }
            }
        }
    }

    /// Without the rows that need a search of the whole map, so it may be ready when the whole is not.
    pub fn at_a_glance(project: &Project, arena: Ref<Arena>) -> Checklist {
        Plan::new(project, arena)
            .map_or_else(|_| Checklist::of(project, arena), |plan| Checklist::of_plan(&Plan { hurried: true, ..plan }))
    }

    pub fn of_plan(plan: &Plan) -> Checklist {
        if let Some(row) = plan.mechanics().find_map(|mechanic| mechanic.check_size(plan)) {
            return Checklist { rows: vec![row] };
        }
        let mut rows: Vec<Finding> = RULES.iter().flat_map(|rule| rule(plan)).collect();
        rows.sort_by_key(|row| row.level);
        Checklist { rows }
    }

    pub fn at(&self, level: Level) -> impl Iterator<Item = &Finding> {
        self.rows.iter().filter(move |row| row.level == level)
    }

    pub fn ready(&self) -> bool {
        self.at(Level::Red).next().is_none()
    }

    /// The red and amber rows.
    pub fn findings(&self) -> Vec<Finding> {
        self.rows.iter().filter(|row| row.level <= Level::Amber).cloned().collect()
    }

    /// "2 things to do, 1 piece of advice".
    pub fn tally(&self) -> String {
        let counts =
            [(Level::Red, "thing to do", "things to do"), (Level::Amber, "piece of advice", "pieces of advice")];
        let parts = counts.map(|(level, one, many)| (self.at(level).count(), one, many));
        let parts: Vec<_> =
            parts.iter().filter(|part| part.0 > 0).map(|(n, one, many)| english::count(*n, one, many)).collect();
        if parts.is_empty() { "Nothing left to do".to_owned() } else { parts.join(", ") }
    }
}

/// The part of the map where the match is meant to be: the one with the most spawns, and of those the largest.
pub fn main_region(plan: &Plan) -> Option<Region> {
    plan.main_region()
}
