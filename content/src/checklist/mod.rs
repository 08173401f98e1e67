//! The readiness checklist. Each rule is a pure function from an arena's [`Plan`] to findings.

mod fairness;
mod finale;
mod footing;
mod gear;
mod reach;
mod references;
mod spawns;
mod teams;
mod warm_up;
mod winning;

pub use gear::forbidden_row;
pub use reach::main_region;
pub(crate) use spawns::spawns_needed;
pub use teams::{needed_row, optional_row, team_rows};

use crate::records::{Arena, Marker};
use crate::units::TeamNumber;
use crate::{Id, Plan, Project, Ref, Transaction, words};
use schemars::JsonSchema;
use serde::Serialize;

const RULES: &[fn(&Plan) -> Vec<Finding>] = &[
    references::check,
    spawns::check,
    mechanics_rows,
    teams::check,
    warm_up::check,
    finale::check,
    footing::check,
    reach::check,
    winning::check,
    gear::check,
    fairness::check,
];

/// The most rows that one fault gets, so that a thousand bad markers do not bury the rest.
pub(crate) const ROWS_OF_A_KIND: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Something is missing: the arena cannot be played or published.
    Red,
    /// Advice, which never stops anything.
    Amber,
    Met,
    /// Something that the arena could have, and does not need.
    Optional,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    pub level: Level,
    pub message: String,
    #[serde(skip)]
    pub place: Option<Place>,
    #[serde(skip)]
    pub fixes: Vec<Fix>,
}

/// Where a finding's cause is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    Marker(Ref<Marker>),
    /// A field path in the arena's settings.
    Setting(String),
    Record(Id),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fix {
    /// Mends it outright. The label is a button's.
    Edit {
        label: String,
        transaction: Transaction,
    },
    /// Lets the author click a marker into place.
    Add {
        kind: &'static str,
        team: Option<TeamNumber>,
    },
    /// Lets the author click a marker's waypoints into place.
    Draw(Ref<Marker>),
    PlaceForMe,
}

impl Finding {
    pub fn new(level: Level, message: impl Into<String>) -> Finding {
        Finding { level, message: message.into(), place: None, fixes: Vec::new() }
    }

    pub fn at(self, place: Place) -> Finding {
        Finding { place: Some(place), ..self }
    }

    pub fn fix(mut self, fix: Fix) -> Finding {
        self.fixes.push(fix);
        self
    }

    /// A row about a marker, whose sentence starts with its name.
    pub fn of(level: Level, placed: &crate::Placed, rest: &str) -> Finding {
        Finding::new(level, format!("{} {rest}", placed.marker.name)).at(Place::Marker(placed.id))
    }

    /// Offers an edit under `label`, if there is one.
    pub fn edit(mut self, label: &str, transaction: Option<Transaction>) -> Finding {
        self.fixes.extend(transaction.map(|transaction| Fix::Edit { label: label.to_owned(), transaction }));
        self
    }
}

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
                let row = Finding::new(Level::Red, words::capitalised(&error.to_string()));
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
            parts.iter().filter(|part| part.0 > 0).map(|(n, one, many)| words::count(*n, one, many)).collect();
        if parts.is_empty() { "Nothing left to do".to_owned() } else { parts.join(", ") }
    }
}

fn mechanics_rows(plan: &Plan) -> Vec<Finding> {
    let unknown = plan.settings.mechanics.keys().filter(|name| plan.project.catalog().mechanic(name).is_none());
    let unknown = unknown.map(|name| {
        let message = format!("{} uses the mechanic \"{name}\", which this program does not have", plan.mode.name);
        Finding::new(Level::Red, message).at(Place::Record(plan.arena.mode.id))
    });
    let conflict = plan.settings.conflict(plan.mode.sides, plan.project.catalog());
    let conflict = conflict.map(|refusal| {
        Finding::new(Level::Red, words::capitalised(&refusal.reason)).at(Place::Record(plan.arena.mode.id))
    });
    let is_idle = |field: &&String| {
        field.strip_prefix("mechanics.").and_then(|rest| rest.split('.').next()).is_some_and(|name| !plan.uses(name))
    };
    let idle = plan.arena.overrides.keys().find(is_idle).map(|field| {
        Finding::new(Level::Amber, format!("{field} is set, but {} does not have that mechanic", plan.mode.name))
            .at(Place::Record(plan.arena.mode.id))
    });
    unknown.chain(conflict).chain(idle).chain(plan.mechanics().flat_map(|mechanic| mechanic.check(plan))).collect()
}

/// The first few `faults`, or one met row if there are none.
pub(crate) fn or_met(faults: impl IntoIterator<Item = Finding>, met: &str) -> Vec<Finding> {
    let rows: Vec<Finding> = faults.into_iter().take(ROWS_OF_A_KIND).collect();
    if rows.is_empty() { vec![Finding::new(Level::Met, met)] } else { rows }
}

/// The transaction that gives a marker's field the value that a new one would have, if the project has that record.
pub(crate) fn stock_value(plan: &Plan, placed: &crate::Placed, field: &str) -> Option<Transaction> {
    let value = placed.kind.resolved(plan.project, placed.kind.stock).remove(field)?;
    Some(changed("Change", placed, |marker| marker.set(field, value)))
}

/// A red row for each marker of a type that has left a field empty, with the offer of the stock value.
pub(crate) fn unset_rows(plan: &Plan, kind: &str, field: &str, noun: &str) -> Vec<Finding> {
    let unset =
        plan.live(kind).filter(|placed| placed.marker.kind.settings.get(field).is_none_or(serde_json::Value::is_null));
    unset
        .take(ROWS_OF_A_KIND)
        .map(|placed| {
            Finding::of(Level::Red, placed, &format!("has no {noun}"))
                .edit("Use the stock one", stock_value(plan, placed, field))
        })
        .collect()
}

/// The transaction that saves a changed copy of a marker.
pub(crate) fn changed(name: &str, placed: &crate::Placed, change: impl FnOnce(&mut Marker)) -> Transaction {
    let mut marker = placed.marker.clone();
    change(&mut marker);
    Transaction::new(format!("{name} {}", marker.name)).put(placed.id, &marker)
}
