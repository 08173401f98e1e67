//! The markers that every mode has.

use super::{Footing, MarkerType, TeamUse};
use crate::grid::Cell;
use crate::model::records::Marker;
use crate::model::units::Metres;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

pub const SPAWN: &str = "spawn";
pub const BARRIER: &str = "barrier";
pub const WARM_UP_AREA: &str = "warm-up-area";

/// Where players start and respawn.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct Spawn {}

/// Holds players back during the warm-up, and drops when the match goes live.
#[derive(Clone, Debug, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Barrier {
    #[default(3)]
    #[schemars(range(min = 1, max = 256), extend("x-unit" = "cells"))]
    pub width: u32,
    #[default(1)]
    #[schemars(range(min = 1, max = 256), extend("x-unit" = "cells"))]
    pub height: u32,
    /// Only the outline blocks, which makes a pen.
    pub hollow: bool,
}

/// Where players wait and roam until the match starts. It need not be joined to the rest of the map.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WarmUpArea {
    #[default(Metres(8.0))]
    #[schemars(range(min = 1, max = 200))]
    pub radius: Metres,
}

impl Barrier {
    pub fn cells(marker: &Marker) -> Vec<Cell> {
        marker.settings::<Barrier>().around(marker.at.cell())
    }

    pub fn around(self, middle: Cell) -> Vec<Cell> {
        let Barrier { width, height, hollow } = self;
        let (width, height) = (width as i32, height as i32);
        let corner = middle - Cell::new(width / 2, height / 2);
        let inside = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        let blocks = |cell: &Cell| !hollow || cell.x == 0 || cell.y == 0 || cell.x == width - 1 || cell.y == height - 1;
        inside.filter(blocks).map(|cell| corner + cell).collect()
    }
}

pub(crate) fn common_marker_types() -> Vec<MarkerType> {
    let barrier = MarkerType::new::<Barrier>(BARRIER, "Barrier", "barricade", TeamUse::Never);
    vec![
        MarkerType::new::<Spawn>(SPAWN, "Spawn", "person", TeamUse::Optional),
        MarkerType { footing: Footing::AnyFloor, footprint: Some(Barrier::cells), ..barrier },
        MarkerType {
            footing: Footing::AnyFloor,
            radius: |_, marker| Some(marker.settings::<WarmUpArea>().radius),
            ..MarkerType::new::<WarmUpArea>(WARM_UP_AREA, "Warm-up area", "hourglass", TeamUse::Never)
        },
    ]
    .into_iter()
    .chain(crate::model::mechanic::plain::marker_types())
    .collect()
}
