//! Markers that every team needs, and markers that need a team.

use super::{Finding, Fix, Level, Place, ROWS_OF_A_KIND, changed, or_met};
use crate::mechanics::{SPAWN, TeamUse};
use crate::{Placed, Plan, units::TeamNumber};

/// A red row for each team that has no marker of a type, or one met row.
pub fn team_rows(plan: &Plan, kind: &'static str) -> Vec<Finding> {
    let noun = plan.project.catalog().marker_type(kind).map_or(kind.to_owned(), |known| known.noun());
    let lacking = plan.numbered_teams().filter(|(team, _)| plan.of_team(kind, *team).next().is_none());
    let rows = lacking.map(|(number, team)| {
        let row = Finding::new(Level::Red, format!("{} needs a {noun}", team.name));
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
        count => Finding::new(Level::Met, format!("It has {}", crate::words::count(count, &noun, &format!("{noun}s")))),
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

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let unowned = plan.markers.iter().filter(|placed| placed.kind.team == TeamUse::Required && placed.team.is_none());
    let rows = unowned.filter_map(|placed| {
        let team = likely_owner(plan, placed)?;
        let row = Finding::new(Level::Red, format!("{} has no team", placed.marker.name)).at(Place::Marker(placed.id));
        let give = changed("Give a team to", placed, |marker| marker.team = Some(team));
        Some(row.edit(&format!("Give to {}", plan.teams()[team.index()].name), Some(give)))
    });
    rows.take(ROWS_OF_A_KIND).collect()
}

/// A team that has no such marker yet, and of those the one with the nearest spawn.
fn likely_owner(plan: &Plan, placed: &Placed) -> Option<TeamNumber> {
    let nearest_spawn = |team| {
        let distances = plan.of_team(SPAWN, team).map(|spawn| spawn.marker.at.vec2().distance(placed.marker.at.vec2()));
        distances.fold(f32::MAX, f32::min) as u32
    };
    let teams = plan.numbered_teams().map(|(team, _)| team);
    teams.min_by_key(|team| (plan.of_team(placed.kind.name, *team).count(), nearest_spawn(*team)))
}
