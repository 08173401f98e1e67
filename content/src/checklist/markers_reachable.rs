//! Every team can walk to every objective, and players can find each other.

use super::{moved, or_met, starting_at};
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{Footing, SPAWN};
use crate::model::{Placed, Plan};

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let region = |placed: &Placed| plan.ground.region(placed.cell());
    if plan.scatters() && plan.main_region().is_none() {
        return vec![Finding::new(Level::Red, "The map has no floor to spread the players over")];
    }
    if plan.ways(None).is_some() {
        return if plan.hurried { Vec::new() } else { super::reachable_through_devices::check(plan) };
    }
    let Some(main) =
        plan.main_region().filter(|_| plan.scatters() || plan.live(SPAWN).any(|spawn| region(spawn).is_some()))
    else {
        return Vec::new();
    };
    let objective = plan.markers.iter().find(|placed| placed.is_objective() && region(placed) == Some(main));
    let strays = plan.markers.iter().filter(|placed| region(placed).is_some_and(|region| region != main));
    let rows = strays.filter(|placed| placed.kind.footing == Footing::InReach).map(|placed| {
        let name = &placed.marker.name;
        let team = |spawn: &Placed| starting_at(plan, spawn);
        let row = match objective {
            _ if placed.kind.name != SPAWN => {
                let cut_off = plan.live(SPAWN).find(|spawn| region(spawn) == Some(main));
                Finding::new(Level::Red, format!("{} cannot walk to {name}", cut_off.map_or("Players", team)))
            }
            Some(goal) => {
                Finding::new(Level::Red, format!("{} cannot walk from {name} to {}", team(placed), goal.marker.name))
            }
            None => Finding::new(Level::Amber, format!("Players at {name} cannot walk to the others")),
        };
        let nearest = plan.ground.nearest_in(main, placed.cell());
        row.at(Place::Marker(placed.id)).edit("Move in reach", nearest.map(|cell| moved(placed, cell)))
    });
    or_met(rows, "Every marker can be reached")
}
