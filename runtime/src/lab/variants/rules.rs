//! The settings in which one team differs from another.

use super::{CauseKind, Change, Scene};
use arena_content::path;
use arena_content::units::TeamNumber;
use serde_json::Value;
use tap::Tap;

/// A list of rows by team, a field of those rows, what kind of cause it is, and what it is called.
const DIFFERENCES: [(&str, &str, CauseKind, &str); 9] = [
    ("team_rules", "kit", CauseKind::Loadout, "kit"),
    ("bots.teams", "kit", CauseKind::Loadout, "gear"),
    ("bots.teams", "level", CauseKind::Loadout, "level"),
    ("team_rules", "size", CauseKind::TeamRules, "size"),
    ("team_rules", "respawn_delay", CauseKind::TeamRules, "respawn delay"),
    ("team_rules", "lives", CauseKind::TeamRules, "number of lives"),
    ("bots.teams", "count", CauseKind::TeamRules, "number of bots"),
    ("bots.teams", "skill", CauseKind::Bots, "skill"),
    ("bots.teams", "style", CauseKind::Bots, "style"),
];

/// For each, gives every team what the arena has for all.
pub(super) fn evened(scene: &Scene) -> Vec<Change> {
    let plan = &scene.plan;
    let even = |(list, field, kind, noun): (&str, &str, CauseKind, &str)| {
        let mut rows = path::get(&plan.settings_json, list)?.as_array()?.clone();
        let of = |team: TeamNumber| {
            let row = rows.iter().find(|row| row["team"] == team.index() + 1);
            row.map(|row| &row[field]).filter(|value| !value.is_null())
        };
        let said = |value: Option<&Value>| {
            let record = value.and_then(|id| plan.project.entry(id.as_str()?.parse().ok()?));
            let number = || value?.as_f64().map(arena_content::units::format_number);
            record.map(|record| record.name.clone()).or_else(number).unwrap_or("the usual".to_owned())
        };
        let [ahead, behind] = Some([scene.ahead, scene.behind].map(of)).filter(|[a, b]| a != b)?.map(said);
        let fault = format!(
            "{} {noun} is {ahead}, and {} is {behind}",
            scene.possessive(scene.ahead),
            scene.possessive(scene.behind)
        );
        rows.iter_mut().for_each(|row| row[field] = Value::Null);
        let mut change = Change::new(kind, scene.home(scene.ahead), fault, format!("Give the teams the same {noun}"));
        change.transaction.edits = plan.set(list, rows.into()).ok()?.edits;
        Some(change.exact())
    };
    DIFFERENCES.into_iter().filter_map(even).collect()
}

/// Has the two teams change ends: each takes the other's spawns and all else that it owns.
pub(in crate::lab) fn swapped_ends(scene: &Scene) -> Change {
    let mut change =
        Change::new(CauseKind::Unknown, scene.home(scene.ahead), String::new(), "Swap the ends".to_owned());
    for placed in &scene.plan.markers {
        let other = [(scene.ahead, scene.behind), (scene.behind, scene.ahead)].into_iter();
        let team = other.filter(|(own, _)| placed.team == Some(*own)).map(|(_, other)| other).next().or(placed.team);
        if team.is_some() {
            change.transaction.add(placed.id, &placed.marker.clone().tap_mut(|marker| marker.team = team), None);
        }
    }
    change
}
