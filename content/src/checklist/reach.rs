//! Every team can walk to every objective, and players can find each other.

use super::{Finding, Level, Place, changed, or_met};
use crate::grid::Region;
use crate::mechanics::{Footing, SPAWN};
use crate::{Placed, Plan};
use std::collections::BTreeMap;

/// The part of the map where the match is meant to be: the one with the most spawns, and of those the largest.
pub fn main_region(plan: &Plan) -> Option<Region> {
    let mut spawns: BTreeMap<Region, usize> = BTreeMap::new();
    for region in plan.live(SPAWN).filter_map(|spawn| plan.ground.region(spawn.cell())) {
        *spawns.entry(region).or_default() += 1;
    }
    let busiest = spawns.into_iter().max_by_key(|(region, count)| (*count, plan.ground.region_size(*region)));
    busiest.map(|(region, _)| region).or_else(|| plan.ground.largest_region())
}

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let region = |placed: &Placed| plan.ground.region(placed.cell());
    if plan.scatters() && main_region(plan).is_none() {
        return vec![Finding::new(Level::Red, "The map has no floor to spread the players over")];
    }
    let Some(main) =
        main_region(plan).filter(|_| plan.scatters() || plan.live(SPAWN).any(|spawn| region(spawn).is_some()))
    else {
        return Vec::new();
    };
    let objective = plan.markers.iter().find(|placed| placed.kind.objective && region(placed) == Some(main));
    let strays = plan.markers.iter().filter(|placed| region(placed).is_some_and(|region| region != main));
    let rows = strays.filter(|placed| placed.kind.footing == Footing::InReach).map(|placed| {
        let name = &placed.marker.name;
        let team = |spawn: &Placed| spawn.team.map_or("Players", |team| &plan.teams()[team.index()].name).to_owned();
        let row = match objective {
            _ if placed.kind.name != SPAWN => {
                let cut_off = plan.live(SPAWN).find(|spawn| region(spawn) == Some(main));
                Finding::new(
                    Level::Red,
                    format!("{} cannot walk to {name}", cut_off.map_or("Players".to_owned(), team)),
                )
            }
            Some(goal) => {
                Finding::new(Level::Red, format!("{} cannot walk from {name} to {}", team(placed), goal.marker.name))
            }
            None => Finding::new(Level::Amber, format!("Players at {name} cannot walk to the others")),
        };
        let nearest = plan.ground.nearest_in(main, placed.cell());
        let moved = nearest.map(|cell| changed("Move", placed, |marker| marker.at = cell.into()));
        row.at(Place::Marker(placed.id)).edit("Move in reach", moved)
    });
    or_met(rows, "Every marker can be reached")
}
