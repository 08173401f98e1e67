//! Rows and fixes that many rules share.

use crate::base::{english, field_path};
use crate::grid::Cell;
use crate::model::finding::{Finding, Fix, Level, Place};
use crate::model::mechanic::TeamUse;
use crate::model::records::Marker;
use crate::model::units::TeamNumber;
use crate::model::{Held, Placed, Plan, Transaction, Wording};

/// The most rows that one fault gets, so that a thousand bad markers do not bury the rest.
pub(crate) const ROWS_OF_A_KIND: usize = 20;

/// Who starts at a spawn, as the subject of a sentence.
pub(crate) fn starting_at<'a>(plan: &'a Plan, spawn: &Placed) -> &'a str {
    spawn.team.map_or("Players", |team| &plan.teams()[team.index()].name)
}

/// A red row for each team that has no marker of a type, or one met row.
pub fn team_rows(plan: &Plan, kind: &'static str) -> Vec<Finding> {
    let noun = plan.project.catalog().marker_type(kind).map_or(kind.to_owned(), |known| known.noun());
    let lacking = plan.numbered_teams().filter(|(team, _)| plan.of_team(kind, *team).next().is_none());
    let rows = lacking.map(|(number, team)| {
        let row = Finding::new(
            Level::Red,
            format!("{} {} a {noun}", team.name, english::agreeing(&team.name, "needs", "need")),
        );
        row.fix(Fix::Add { kind, team: Some(number) }).fix(Fix::PlaceForMe)
    });
    or_met(rows, &format!("{} has a {noun}", if plan.teams().len() == 1 { "The crew" } else { "Each team" }))
}

/// The row for a marker of which an arena needs at least one.
pub fn needed_row(plan: &Plan, kind: &'static str) -> Finding {
    let noun = plan.project.catalog().marker_type(kind).map_or(kind.to_owned(), |known| known.noun());
    match plan.live(kind).count() {
        0 => Finding::new(Level::Red, format!("There is no {noun} yet"))
            .fix(Fix::Add { kind, team: None })
            .fix(Fix::PlaceForMe),
        count => Finding::new(Level::Met, format!("It has {}", english::count(count, &noun, &format!("{noun}s")))),
    }
}

/// The row for markers that an arena can do without: "Jungle camps (optional): 4".
pub fn optional_row(plan: &Plan, kind: &'static str, plural: &str) -> Finding {
    let message = format!("{plural} (optional): {}", plan.live(kind).count());
    Finding::new(Level::Optional, message).fix(Fix::Add {
        kind,
        team: plan
            .project
            .catalog()
            .marker_type(kind)
            .filter(|kind| kind.team == TeamUse::Required)
            .map(|_| TeamNumber::from_index(0)),
    })
}

/// The row for something that an arena offers in `place` and its own rule set keeps out.
pub fn forbidden_row(plan: &Plan, place: &str, held: &Held) -> Finding {
    let reason = Wording::of(plan.project).objection(held.objection);
    Finding::new(Level::Amber, format!("The rule set forbids {} in {place}: {reason}", held.name))
}

/// The row for a mechanic's settings that pay match gold in an arena that has none.
pub(crate) fn unpaid_gold(plan: &Plan, mechanic: &str, fields: &[&str]) -> Option<Finding> {
    let (at, mut cleared) = (format!("mechanics.{mechanic}"), plan.settings.mechanics.get(mechanic)?.clone());
    fields.iter().find(|field| !plan.has_wallet() && cleared[field].as_f64() > Some(0.0))?;
    fields.iter().for_each(|field| _ = field_path::set(&mut cleared, field, 0.into()));
    let row = Finding::new(
        Level::Amber,
        format!("Match gold is set under {}, and there is no wallet", english::label(mechanic)),
    );
    let row = row.edit("Turn on gold", plan.set("match_gold", true.into()).ok());
    Some(row.at(Place::Setting("gear".to_owned())).edit("Clear it", plan.set(&at, cleared).ok()))
}

/// The first few `faults`, or one met row if there are none.
pub(crate) fn or_met(faults: impl IntoIterator<Item = Finding>, met: &str) -> Vec<Finding> {
    let rows: Vec<Finding> = faults.into_iter().take(ROWS_OF_A_KIND).collect();
    if rows.is_empty() { vec![Finding::new(Level::Met, met)] } else { rows }
}

/// The transaction that gives a marker's field the value that a new one would have, if the project has that record.
pub(crate) fn stock_value(plan: &Plan, placed: &Placed, field: &str) -> Option<Transaction> {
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
pub(crate) fn changed(name: &str, placed: &Placed, change: impl FnOnce(&mut Marker)) -> Transaction {
    let mut marker = placed.marker.clone();
    change(&mut marker);
    Transaction::new(format!("{name} {}", marker.name)).put(placed.id, &marker)
}

/// The transaction that moves a marker to the middle of a cell.
pub(crate) fn moved(placed: &Placed, cell: Cell) -> Transaction {
    changed("Move", placed, |marker| marker.at = cell.into())
}

/// The transaction that moves a marker to the nearest of some cells, if there are any.
pub(crate) fn moved_to_nearest(placed: &Placed, cells: impl Iterator<Item = Cell>) -> Option<Transaction> {
    let nearest = cells.min_by_key(|cell| cell.centre().distance_squared(placed.marker.at.vec2()).to_bits())?;
    Some(moved(placed, nearest))
}
