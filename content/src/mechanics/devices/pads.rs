//! Teleporters and launchers.

use super::{BREAKABLE, DOOR, LAUNCHER, TELEPORTER, Wire, all, block, cues, of_type};
use crate::checklist::{changed, moved, moved_to_nearest};
use crate::grid::{Cell, Terrain};
use crate::model::finding::{Finding, Level};
use crate::model::mechanic::{MarkerType, TeamUse};
use crate::model::records::prelude::*;
use crate::model::records::{Look, Marker};
use crate::model::{Placed, Plan};

/// Moves whoever steps on it to another marker at once. With a team, it takes only that team.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Teleporter {
    #[schemars(title = "Leads to", extend("x-of" = "device-teleporter|device-launcher|point"))]
    pub to: Option<Ref<Marker>>,
    /// A teleporter at the other end leads back here, unless it leads somewhere else.
    #[default(true)]
    #[schemars(title = "Both ways")]
    pub two_way: bool,
    /// They fire when it is used.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
    #[default(Look { colour: Colour::hex(0xb48cff), ..Look::of("spiral") })]
    #[schemars(extend("x-more" = true))]
    pub look: Look,
}

/// A jump pad: throws whoever steps on it to another marker, over any walls. With a team, it takes only that team.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Launcher {
    #[schemars(title = "Throws to", extend("x-of" = "device-teleporter|device-launcher|point"))]
    pub to: Option<Ref<Marker>>,
    /// A launcher at the other end throws back here, unless it throws somewhere else.
    #[schemars(title = "Both ways")]
    pub two_way: bool,
    #[default(Speed(14.0))]
    #[schemars(range(min = 2, max = 60))]
    pub speed: Speed,
    /// They fire when it is used.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
    #[default(Look { colour: Colour::hex(0x5fe0d0), ..Look::of("wind") })]
    #[schemars(extend("x-more" = true))]
    pub look: Look,
}

/// What the two have in common.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    to: Option<Ref<Marker>>,
    two_way: bool,
}

pub(super) fn marker_types() -> [MarkerType; 2] {
    [
        MarkerType {
            used_by: &[cues::TELEPORTED],
            can_be_used: leads_somewhere,
            ..MarkerType::new::<Teleporter>(TELEPORTER, "Teleporter", "spiral", TeamUse::Optional)
        },
        MarkerType {
            used_by: &[cues::LAUNCHED],
            can_be_used: leads_somewhere,
            ..MarkerType::new::<Launcher>(LAUNCHER, "Launcher", "wind", TeamUse::Optional)
        },
    ]
}

fn leads_somewhere(plan: &Plan, placed: &Placed) -> bool {
    destination(plan, placed).is_some()
}

fn leading_to<'a, 'b>(plan: &'b Plan<'a>, placed: &'b Placed) -> impl Iterator<Item = (&'b Placed<'a>, Link)> {
    let pads = of_type(plan, TELEPORTER).chain(of_type(plan, LAUNCHER));
    pads.map(|(_, pad)| (pad, pad.marker.settings::<Link>()))
        .filter(|(pad, link)| pad.id != placed.id && link.to == Some(placed.id))
}

/// The live marker that a teleporter or a launcher sends bodies to.
pub fn destination<'a, 'b>(plan: &'b Plan<'a>, placed: &'b Placed) -> Option<&'b Placed<'a>> {
    match placed.marker.settings::<Link>().to {
        Some(to) => Some(&plan.markers[plan.index_of(to).filter(|_| to != placed.id)?]),
        None => leading_to(plan, placed)
            .find(|(pad, link)| link.two_way && pad.kind.name == placed.kind.name)
            .map(|(pad, _)| pad),
    }
}

pub(super) fn row(plan: &Plan, placed: &Placed) -> Option<Finding> {
    let Some(end) = destination(plan, placed) else {
        let is_an_exit = placed.marker.settings::<Link>().to.is_none() && leading_to(plan, placed).next().is_some();
        return (!is_an_exit).then(|| leads_nowhere(plan, placed));
    };
    let blocks = || all(plan).map(|(_, other)| other).filter(|other| [DOOR, BREAKABLE].contains(&other.kind.name));
    let blocker = |cell: Cell| blocks().find(|other| block(plan, other).contains(&cell));
    let into = match plan.ground.grid().terrain(end.cell()) {
        _ if !plan.ground.grid().contains(end.cell()) => "off the map".to_owned(),
        Terrain::Wall => "into a wall".to_owned(),
        Terrain::Low => "into water or onto low cover".to_owned(),
        Terrain::Void => "into the void".to_owned(),
        Terrain::Floor => format!("into {}", blocker(end.cell())?.marker.name),
    };
    let free = end.cell().square(6).filter(|cell| plan.ground.grid().is_floor(*cell) && blocker(*cell).is_none());
    let farther_off = || Some(moved(end, plan.ground.nearest_in(plan.main_region()?, end.cell())?));
    let mend = moved_to_nearest(end, free).or_else(farther_off);
    Some(Finding::of(Level::Red, placed, &format!("leads {into}")).edit(&format!("Move {}", end.marker.name), mend))
}

fn leads_nowhere(plan: &Plan, placed: &Placed) -> Finding {
    let row = Finding::of(Level::Red, placed, "leads nowhere: drag from its plug to where it should lead");
    let others = of_type(plan, placed.kind.name).map(|(_, other)| other).filter(|other| other.id != placed.id);
    let mut unpaired =
        others.filter(|other| destination(plan, other).is_none() && leading_to(plan, other).next().is_none());
    match unpaired.next() {
        Some(other) => row.edit(
            &format!("Link to {}", other.marker.name),
            Some(changed("Link", placed, |marker| marker.set("to", other.id))),
        ),
        None => row.edit("Delete it", Some(plan.project.deletion(placed.id.id))),
    }
}
