//! The checklist's rows for devices. Each type's own are beside its settings.

use super::{
    AREA, Area, BREAKABLE, BUTTON, CARRYABLE, DOOR, LAUNCHER, MOVER, PATCH, PICKUP, Patch, SEQUENCE, TELEPORTER, all,
    block, button, carryable, door, harmed_ground, is_device, mover, of_type, pads, pickup, sequence, wires,
};
use crate::base::{english, limits};
use crate::checklist::{ROWS_OF_A_KIND, changed, moved_to_nearest, or_met, starting_at, unset_rows};
use crate::grid::{Cell, Obstacles, Terrain, Ways, stencil};
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{DEVICE_PREFIX, SPAWN};
use crate::model::records::Marker;
use crate::model::{Placed, Plan, Transaction};
use std::collections::BTreeMap;

pub(super) fn over_a_limit(plan: &Plan) -> Option<Finding> {
    let painted = |(_, placed): (usize, &Placed)| -> usize {
        plan.settings_of::<Patch>(placed).rows.iter().map(|row| row.matches(stencil::PAINTED).count()).sum()
    };
    let covered = |(_, placed): (usize, &Placed)| {
        let Area { width, height, .. } = plan.settings_of(placed);
        (width * height) as usize
    };
    let sizes = [
        (device_count(plan), limits::DEVICES, "devices"),
        (of_type(plan, TELEPORTER).chain(of_type(plan, LAUNCHER)).count(), limits::PADS, "teleporters and launchers"),
        (of_type(plan, PATCH).map(painted).sum(), limits::PAINTED_CELLS, "cells of surface"),
        (of_type(plan, AREA).map(covered).sum(), limits::AREA_CELLS, "cells in areas"),
    ];
    let (has, limit, what) = sizes.into_iter().find(|(has, limit, _)| has > limit)?;
    let [has, limit] = [has, limit].map(|number| english::grouped(number as u64));
    Some(Finding::new(Level::Red, format!("It has {has} {what}, and the limit is {limit}")))
}

fn device_count(plan: &Plan) -> usize {
    plan.markers.iter().filter(|placed| is_device(placed.kind.name)).count()
}

pub(super) fn rows(plan: &Plan) -> Vec<Finding> {
    let own = all(plan).filter_map(|(index, placed)| match placed.kind.name {
        PICKUP => pickup::row(plan, placed),
        AREA => unheld_hill(plan, placed),
        TELEPORTER | LAUNCHER => pads::row(plan, placed),
        DOOR => blocks_nothing(plan, placed).or_else(|| door::row(plan, index, placed)),
        BREAKABLE => blocks_nothing(plan, placed),
        BUTTON => button::row(plan, placed),
        CARRYABLE => carryable::row(plan, placed),
        MOVER => mover::row(plan, index, placed),
        SEQUENCE => sequence::row(plan, index, placed),
        _ => None,
    });
    let mut faults: Vec<Finding> = own.collect();
    faults.extend(
        [unset_rows(plan, PATCH, "surface", "surface"), covered(plan), wires::rows(plan)].into_iter().flatten(),
    );
    faults.extend(harmed_spawn(plan).into_iter().chain(misnamed(plan)));
    faults.extend((!plan.hurried).then(|| [trap(plan), moated(plan)]).into_iter().flatten().flatten());
    faults.sort_by_key(|row| row.level);
    let count = device_count(plan);
    match count {
        0 => faults.into_iter().take(ROWS_OF_A_KIND).collect(),
        1 => or_met(faults, "Its device is ready"),
        _ => or_met(faults, &format!("Its {count} devices are ready")),
    }
}

/// An area that scores, and that some team cannot stand in.
fn unheld_hill(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let area = Some(plan.settings_of::<Area>(placed)).filter(|area| area.points_per_second > 0 && !plan.hurried)?;
    let (cells, plain) =
        (area.cells(plan.ground.grid(), placed.marker.at.vec2()), Ways::new(plan.ground, &Obstacles::default()));
    let spawns = plan.live(SPAWN).filter(|spawn| plan.ground.grid().is_floor(spawn.cell()));
    let (spawn, reach) =
        spawns.filter(|spawn| area.affects.includes(placed.team, spawn.team)).take(64).find_map(|spawn| {
            let reach = plan.ways(spawn.team).unwrap_or(&plain).reach([spawn.cell()].into_iter(), |_, _| true);
            (!cells.iter().any(|cell| reach.has(*cell))).then_some((spawn, reach))
        })?;
    let floor = plan.ground.grid().cells().filter(|cell| plan.ground.grid().is_floor(*cell) && reach.has(*cell));
    let team = starting_at(plan, spawn);
    let row =
        Finding::new(Level::Red, format!("{team} cannot walk from {} to {}", spawn.marker.name, placed.marker.name));
    Some(row.at(Place::Marker(placed.id)).edit("Move in reach", moved_to_nearest(placed, floor)))
}

fn blocks_nothing(plan: &Plan, placed: &Placed) -> Option<Finding> {
    block(plan, placed).is_empty().then(|| {
        let mut cleared = Transaction::new(format!("Clear the ground under {}", placed.marker.name));
        let cells = super::obstacles::footprint(placed.marker).into_iter().filter(|cell| plan.map.contains(*cell));
        cleared.paint(plan.project, plan.arena.map, cells.map(|cell| (cell, Terrain::Floor)));
        let row = Finding::of(Level::Amber, placed, "has no floor under it, and so does nothing");
        row.edit("Make it floor", Some(cleared).filter(|cleared| !cleared.edits.is_empty()))
    })
}

/// Markers that a door or a breakable stands on, and blocks that share a cell.
fn covered(plan: &Plan) -> Vec<Finding> {
    let mut blocked: BTreeMap<Cell, &Placed> = BTreeMap::new();
    let mut rows = Vec::new();
    for (_, placed) in of_type(plan, DOOR).chain(of_type(plan, BREAKABLE)) {
        let others: Vec<&Placed> =
            block(plan, placed).into_iter().filter_map(|cell| blocked.insert(cell, placed)).collect();
        rows.extend(others.first().map(|other| {
            let delete = plan.project.deletion(placed.id.id);
            Finding::of(Level::Red, placed, &format!("overlaps {}", other.marker.name)).edit("Delete it", Some(delete))
        }));
    }
    for under in plan.grounded().filter(|_| !blocked.is_empty()) {
        let cells = under.kind.footprint.map_or_else(|| vec![under.cell()], |cells| cells(under.marker));
        let Some(over) = cells.iter().find_map(|cell| blocked.get(cell)) else { continue };
        let free = under
            .cell()
            .square(4)
            .filter(|cell| plan.ground.connected(*cell, under.cell()) && !blocked.contains_key(cell));
        let moved = moved_to_nearest(under, free).filter(|_| cells.len() == 1);
        rows.push(
            Finding::of(Level::Red, under, &format!("is under {}", over.marker.name)).edit("Move it aside", moved),
        );
    }
    rows
}

fn trap(plan: &Plan) -> Option<Finding> {
    let door = super::obstacles::trap(plan)?;
    let left_open = changed("Change", door, |marker| marker.set("closes_after", serde_json::Value::Null));
    let row = Finding::of(Level::Amber, door, "can shut players in: nothing opens it, or leads out, from inside");
    Some(row.edit("Leave it open", Some(left_open)))
}

/// A pickup that cannot be walked to with no harm.
fn moated(plan: &Plan) -> Option<Finding> {
    of_type(plan, PICKUP).next()?;
    let (ways, spawns) = (plan.ways(None)?, plan.live(SPAWN).map(Placed::cell));
    let (safely, at_all) = (ways.safe_reach(spawns.clone()), ways.reach(spawns, |_, _| true));
    let (_, pickup) =
        of_type(plan, PICKUP).find(|(_, pickup)| at_all.has(pickup.cell()) && !safely.has(pickup.cell()))?;
    Some(Finding::of(Level::Amber, pickup, "is beyond harmful ground with no gap in it, so bots will not take it"))
}

fn harmed_spawn(plan: &Plan) -> Option<Finding> {
    all(plan).filter(|(_, placed)| !placed.marker.starts_off).find_map(|(_, placed)| {
        let (cells, whom) = harmed_ground(plan, placed)?;
        let spawn =
            plan.live(SPAWN).find(|spawn| whom.includes(placed.team, spawn.team) && cells.contains(&spawn.cell()))?;
        Some(Finding::of(Level::Amber, spawn, &format!("is in {}, which hurts", placed.marker.name)))
    })
}

/// A marker of an unknown type, such as `door`, that was most likely meant to be a device.
fn misnamed(plan: &Plan) -> Option<Finding> {
    let catalog = plan.project.catalog();
    plan.project.on_map::<Marker>(plan.arena.map).find_map(|(id, marker)| {
        let name = Some(&marker.kind.name).filter(|name| catalog.marker_type(name).is_none())?;
        let meant = catalog.marker_type(&format!("{DEVICE_PREFIX}{name}"))?.name;
        let message = format!("{} is of the type {name}, which does nothing here. The device is {meant}", marker.name);
        Some(Finding::new(Level::Amber, message).at(Place::Marker(id)))
    })
}
