//! What has to be attacked does not lie behind a single narrow door, where a few could hold off any number.

use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::SPAWN;
use crate::model::{Placed, Plan};

/// Smaller teams do not crowd in a door.
const LEAST_TEAM: u32 = 3;

/// A row for the first marker of a type that does.
pub(crate) fn one_way_in(plan: &Plan, kind: &str) -> Option<Finding> {
    // A teleporter or a launcher may be a second way.
    let has_pads = || plan.ways(None).is_some_and(|ways| !ways.obstacles.pads.is_empty());
    if plan.hurried || plan.settings.team_size < LEAST_TEAM || plan.live(kind).next().is_none() || has_pads() {
        return None;
    }
    let (rooms, doors) = (&plan.analysis().rooms, plan.dead_ends());
    let (placed, door) = plan.live(kind).find_map(|placed| {
        let room = rooms.at(placed.cell())?;
        let attacks =
            |spawn: &&Placed| placed.team.map_or(spawn.team == Some(plan.first_team), |own| spawn.team != Some(own));
        let is_from_outside = plan.live(SPAWN).filter(attacks).any(|spawn| rooms.at(spawn.cell()) != Some(room));
        Some((placed, doors[room].filter(|_| is_from_outside)?))
    })?;
    let (name, width) = (&placed.marker.name, f64::from(door.width) * plan.map.cell_size.0);
    let message = format!("{name} has only one way in, {width:.0} m wide, so it is easy to hold: open another");
    Some(Finding::new(Level::Amber, message).at(Place::Marker(placed.id)))
}
