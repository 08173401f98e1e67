//! Every marker and waypoint stands on floor.

use super::{changed, moved, or_met};
use crate::grid::{Cell, Terrain};
use crate::model::finding::{Finding, Level};
use crate::model::{Placed, Plan};

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    if plan.grounded().next().is_none() {
        return Vec::new();
    }
    let faults =
        plan.grounded().flat_map(|placed| misplaced(plan, placed).into_iter().chain(stray_waypoint(plan, placed)));
    or_met(faults, "Every marker stands on floor")
}

fn fault(plan: &Plan, cell: Cell) -> Option<&'static str> {
    match plan.ground.grid().terrain(cell) {
        Terrain::Floor => None,
        _ if !plan.ground.grid().contains(cell) => Some("is off the map"),
        Terrain::Wall => Some("is in a wall"),
        Terrain::Low => Some("is in water or on low cover"),
        Terrain::Void => Some("is in the void"),
    }
}

fn nearest_floor(plan: &Plan, cell: Cell) -> Option<Cell> {
    plan.ground.nearest_in(plan.main_region()?, cell)
}

fn misplaced(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let row = Finding::of(Level::Red, placed, fault(plan, placed.cell())?);
    Some(row.edit("Move to floor", nearest_floor(plan, placed.cell()).map(|floor| moved(placed, floor))))
}

fn stray_waypoint(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let (field, mut points) = (placed.kind.path?, placed.marker.path(plan.project)?);
    let cut_off = |cell| {
        (plan.ground.grid().is_floor(placed.cell()) && !plan.ground.connected(cell, placed.cell()))
            .then_some("cannot be walked to")
    };
    let (index, fault) = points
        .iter()
        .enumerate()
        .find_map(|(index, point)| Some((index, fault(plan, point.cell()).or(cut_off(point.cell()))?)))?;
    let mend = nearest_floor(plan, points[index].cell()).map(|floor| {
        points[index] = floor.into();
        changed("Move a waypoint of", placed, |marker| marker.set(field, points))
    });
    Some(
        Finding::of(Level::Red, placed, &format!("has a waypoint, number {}, that {fault}", index + 1))
            .edit("Move to floor", mend),
    )
}
