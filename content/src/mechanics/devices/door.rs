//! Doors.

use super::{AREA, BUTTON, Button, DOOR, PATCH, Wire, cues, obstacles, operators, wires};
use crate::checklist::changed;
use crate::grid::{Cell, Grid};
use crate::model::finding::{Finding, Level};
use crate::model::mechanic::{Footing, MarkerType, TeamUse};
use crate::model::records::prelude::*;
use crate::model::records::{Look, Marker};
use crate::model::{Placed, Plan};

/// The widest gap between walls that a new door fills, in cells.
const WIDEST_DOORWAY: i32 = 9;

/// Blocks the way until it is opened. With a team, it opens only for that team. While it is switched off it stays shut.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Door {
    /// A wire that operates it opens it too, unless it waits for all of them.
    pub opens: Opens,
    /// In match gold.
    #[default(500)]
    #[schemars(range(max = 1_000_000), extend("x-when" = "opens=price"))]
    pub price: u32,
    /// Counted from when nothing holds it open. Left empty, it stays open for the rest of the round.
    #[default(Some(Seconds(1.0)))]
    #[schemars(range(min = 0, max = 3600))]
    pub closes_after: Option<Seconds>,
    #[default(3)]
    #[schemars(range(min = 1, max = 64), extend("x-unit" = "cells"))]
    pub width: u32,
    #[default(1)]
    #[schemars(range(min = 1, max = 64), extend("x-unit" = "cells"))]
    pub height: u32,
    /// Like a grate, it stops walking and lets sight and shots through.
    #[schemars(title = "See-through", extend("x-more" = true))]
    pub see_through: bool,
    /// They are held while it is open.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
    #[default(Look { colour: Colour::hex(0xc9a26b), ..Look::of("door") })]
    #[schemars(extend("x-more" = true))]
    pub look: Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Opens {
    /// For anyone, or if it has a team only for that team.
    #[default]
    #[schemars(title = "For whoever comes near")]
    Near,
    #[schemars(title = "For a price")]
    Price,
    /// While any button, area or other device that is wired to it is held, or a trigger operates it.
    #[schemars(title = "By any of its wires")]
    AnyWire,
    /// While every one of them is held at once.
    #[schemars(title = "By all of its wires at once")]
    AllWires,
}

pub(super) fn marker_type() -> MarkerType {
    MarkerType {
        footing: Footing::Anywhere,
        footprint: Some(obstacles::footprint),
        fit: fill_the_doorway,
        used_by: &[cues::DOOR_OPENED],
        ..MarkerType::new::<Door>(DOOR, "Door", "door", TeamUse::Optional)
    }
}

/// Spans the narrower way between two walls, if there is one. In a wall, it spans the shorter way through.
fn fill_the_doorway(grid: &Grid, marker: &mut Marker) {
    let cell = marker.at.cell();
    let run = |step: Cell| {
        let cells = std::iter::successors(Some(cell + step), |last| Some(*last + step));
        cells.take(WIDEST_DOORWAY as usize).take_while(|next| grid.is_floor(*next) == grid.is_floor(cell)).count()
            as i32
    };
    let [right, left, down, up] = [0, 1, 2, 3].map(|direction| run(Cell::STEPS[direction]));
    let (corner, size) = match (left + right + 1, up + down + 1) {
        (across, along) if across.min(along) > WIDEST_DOORWAY => return,
        (across, along) if across <= along => (cell - Cell::new(left, 0), Cell::new(across, 1)),
        (_, along) => (cell - Cell::new(0, up), Cell::new(1, along)),
    };
    marker.at = (corner + Cell::new(size.x / 2, size.y / 2)).into();
    marker.set("width", size.x);
    marker.set("height", size.y);
}

pub(super) fn row(plan: &Plan, index: usize, placed: &Placed) -> Option<Finding> {
    let (door, operators) = (plan.settings_of::<Door>(placed), operators(&wires(plan), index));
    let mended = changed("Change", placed, |marker| {
        marker.starts_off = false;
        marker.set("opens", Opens::Near);
    });
    let never = |why: &str| {
        let row = Finding::of(Level::Red, placed, &format!("never opens: {why}"));
        Some(row.edit("Open when near", Some(mended.clone())))
    };
    if placed.marker.starts_off && !wires::switchable(plan)[0].contains(&index) {
        return never("it starts switched off, and nothing switches it on");
    }
    match door.opens {
        Opens::Near => return None,
        _ if wires::may_be_operated_by_a_trigger(plan, index) => return None,
        Opens::Price if plan.has_wallet() || door.price == 0 => return None,
        Opens::Price if operators.is_empty() => return never("it has a price, and this arena has no wallet"),
        _ if operators.is_empty() => return never("nothing is wired to it"),
        _ => {}
    }
    if !plan.hurried && !obstacles::can_be_opened(plan, index) {
        return never("nobody can work what is wired to it");
    }
    let is_held_by_hand = |operator: &&usize| match plan.markers[**operator].kind.name {
        BUTTON => plan.settings_of::<Button>(&plan.markers[**operator]).stays_down.0 == 0.0,
        kind => [AREA, PATCH].contains(&kind),
    };
    let holders = operators.iter().filter(is_held_by_hand).count() as u32;
    let side =
        if plan.teams().is_empty() { plan.settings.squad_size } else { plan.settings.largest_team(plan.mode.sides) };
    (door.opens == Opens::AllWires && holders > side)
        .then(|| Finding::of(Level::Amber, placed, &format!("takes {holders} players to open, and a side has {side}")))
}
