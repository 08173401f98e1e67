//! Every marker stands on floor.

use super::{Finding, Level, Place, changed, or_met};
use crate::grid::Terrain;
use crate::{Placed, Plan};

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    if plan.markers.is_empty() {
        return Vec::new();
    }
    or_met(plan.markers.iter().filter_map(|placed| misplaced(plan, placed)), "Every marker stands on floor")
}

fn misplaced(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let (ground, cell) = (plan.ground, placed.cell());
    let fault = match ground.grid().terrain(cell) {
        Terrain::Floor => return None,
        _ if !ground.grid().contains(cell) => "is off the map",
        Terrain::Wall => "is in a wall",
        Terrain::Low => "is in water or on low cover",
        Terrain::Void => "is in the void",
    };
    let floor = super::reach::main_region(plan).and_then(|region| ground.nearest_in(region, cell));
    let moved = floor.map(|floor| changed("Move", placed, |marker| marker.at = floor.into()));
    let row = Finding::new(Level::Red, format!("{} {fault}", placed.marker.name));
    Some(row.at(Place::Marker(placed.id)).edit("Move to floor", moved))
}
