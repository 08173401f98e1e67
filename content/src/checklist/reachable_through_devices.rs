//! Where there are doors and teleporters, each team has ways of its own, and some lead in one direction only.

use super::{moved_to_nearest, or_met, starting_at};
use crate::grid::{Cell, Reach};
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{Footing, SPAWN};
use crate::model::{Placed, Plan};

/// Each costs a search of the map's regions.
const MOST_SPAWNS: usize = 64;

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let grid = plan.ground.grid();
    let spawns = plan.live(SPAWN).filter(|spawn| grid.is_floor(spawn.cell())).take(MOST_SPAWNS);
    let starts: Vec<(&Placed, Reach)> =
        spawns.filter_map(|spawn| Some((spawn, plan.reach(spawn.team, [spawn.cell()])?))).collect();
    let anywhere = plan.main_region().filter(|_| plan.scatters());
    let anywhere = anywhere.and_then(|main| plan.reach(None, plan.ground.cells_of(main)));
    if starts.is_empty() && anywhere.is_none() {
        return Vec::new();
    }
    let reaches = || starts.iter().map(|(_, reach)| reach).chain(&anywhere);
    let row = |level, message: String, placed: &Placed, suits: &dyn Fn(Cell) -> bool| {
        let near = placed.cell().square(24).filter(|cell| grid.is_floor(*cell) && suits(*cell));
        Finding::new(level, message).at(Place::Marker(placed.id)).edit("Move in reach", moved_to_nearest(placed, near))
    };
    let standing = || {
        let wanted = plan.markers.iter().filter(|placed| placed.kind.footing == Footing::InReach);
        wanted.filter(|placed| placed.kind.name != SPAWN && grid.is_floor(placed.cell()))
    };
    let unreached = standing().filter(|placed| !reaches().any(|reach| reach.has(placed.cell()))).map(|placed| {
        let message = format!("Players cannot walk to {}", placed.marker.name);
        row(Level::Red, message, placed, &|cell| reaches().all(|reach| reach.has(cell)))
    });
    let cut_off = starts.iter().filter_map(|(spawn, own)| {
        let others = || starts.iter().filter(|(other, _)| other.id != spawn.id).map(|(_, reach)| reach);
        let is_for_others = |placed: &&Placed| {
            placed.is_objective() && !own.has(placed.cell()) && others().any(|reach| reach.has(placed.cell()))
        };
        if let Some(goal) = standing().find(is_for_others) {
            let message =
                format!("{} cannot walk from {} to {}", starting_at(plan, spawn), spawn.marker.name, goal.marker.name);
            return Some(row(Level::Red, message, goal, &|cell| reaches().all(|reach| reach.has(cell))));
        }
        let is_a_rival = |other: &Placed| other.id != spawn.id && (other.team.is_none() || other.team != spawn.team);
        let mut rivals = starts.iter().filter(|(other, _)| is_a_rival(other)).peekable();
        (rivals.peek().is_some() && !rivals.any(|(_, reach)| own.meets(reach))).then(|| {
            let message = format!("Players at {} cannot walk to the others", spawn.marker.name);
            row(Level::Amber, message, spawn, &|cell| others().all(|reach| reach.has(cell)))
        })
    });
    or_met(unreached.chain(cut_off), "Every marker can be reached")
}
