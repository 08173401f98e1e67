//! Markers that no mechanic reads: points, areas and paths for the author's own game, and decor. Every arena has them.

use super::{Footing, MarkerType, TeamUse};
use crate::model::records::Look;
use crate::model::records::prelude::*;

pub const POINT: &str = crate::model::records::POINT;
pub const AREA: &str = "area";
pub const PATH: &str = "path";
pub const DECOR: &str = "decor";
pub const ALL: [&str; 4] = [POINT, AREA, PATH, DECOR];

/// A place for your own game to read. It does nothing in a match.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlainPoint {}

/// Ground around a place, for your own game to read. It does nothing in a match.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Area {
    #[default(4.0)]
    #[schemars(range(min = 0, max = 4096), extend("x-unit" = "cells"))]
    pub width: f64,
    #[default(4.0)]
    #[schemars(range(min = 0, max = 4096), extend("x-unit" = "cells"))]
    pub height: f64,
    /// Whether it is an ellipse, and not a rectangle.
    pub round: bool,
}

/// A line through some places, for your own game to read. It does nothing in a match.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Path {
    /// Those after the marker's own place.
    #[schemars(length(max = 500), extend("x-hidden" = true))]
    pub points: Vec<Point>,
}

/// A symbol or a picture that players see on the ground. It blocks nothing.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ornament {
    #[default(Look { colour: Colour::hex(0x6fae7b), ..Look::of("tree") })]
    #[schemars(title = "")]
    pub look: Look,
    #[default(2.0)]
    #[schemars(range(min = 0.1, max = 256), extend("x-unit" = "cells"))]
    pub size: f64,
    /// Clockwise.
    #[schemars(range(min = -360, max = 360))]
    pub rotation: Degrees,
}

pub(super) fn marker_types() -> [MarkerType; 4] {
    [
        MarkerType::new::<PlainPoint>(POINT, "Point", "map-pin", TeamUse::Never),
        MarkerType {
            extent: Some(|marker| marker.settings()),
            ..MarkerType::new::<Area>(AREA, "Area", "selection", TeamUse::Never)
        },
        MarkerType { path: Some("points"), ..MarkerType::new::<Path>(PATH, "Path", "line-segment", TeamUse::Never) },
        MarkerType::new::<Ornament>(DECOR, "Decor", "tree", TeamUse::Never),
    ]
    .map(|kind| MarkerType { footing: Footing::Anywhere, ..kind })
}
