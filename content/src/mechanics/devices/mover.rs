//! Movers: carts and anything else that follows a path.

use super::{MOVER, Wire, cues, operators, wires};
use crate::checklist::changed;
use crate::grid::Walk;
use crate::model::finding::{Finding, Fix, Level};
use crate::model::mechanic::{MarkerType, TeamUse};
use crate::model::records::prelude::*;
use crate::model::records::{Look, Marker};
use crate::model::{Placed, Plan};

/// Follows a path, always or while it is escorted. With a team, only that team escorts it. It blocks nothing.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mover {
    pub moves: Moves,
    #[default(Speed(1.0))]
    #[schemars(range(min = 0.05, max = 20))]
    pub speed: Speed,
    /// It moves while escorts are this near, and no enemy of theirs is.
    #[default(Metres(3.0))]
    #[schemars(range(min = 1, max = 50), extend("x-when" = "moves=escorted"))]
    pub escort_range: Metres,
    /// Once it has been left alone this long, it rolls back as far as the last checkpoint. Left empty, it never does.
    #[default(Some(Seconds(10.0)))]
    #[schemars(range(min = 0, max = 3600), extend("x-when" = "moves=escorted|wired"))]
    pub rolls_back_after: Option<Seconds>,
    /// How many, evenly spaced along its path.
    #[schemars(range(max = 16))]
    pub checkpoints: u32,
    /// The round ends when this runs out, with overtime while an escort is near. Left empty, it sets no limit.
    #[schemars(range(min = 1, max = 86_400))]
    pub time_limit: Option<Seconds>,
    /// What each checkpoint adds to that limit.
    #[default(Seconds(60.0))]
    #[schemars(title = "Checkpoint adds", range(min = 0, max = 3600))]
    pub checkpoint_time: Seconds,
    pub at_the_end: AtTheEnd,
    /// An area that moves with it.
    #[schemars(extend("x-of" = "device-area"))]
    pub carries: Option<Ref<Marker>>,
    /// How fast it rolls back, compared with going forward.
    #[default(Percent(50.0))]
    #[schemars(title = "Rollback speed", range(min = 1, max = 1000), extend("x-more" = true))]
    pub rollback_speed: Percent,
    /// What the escorts' side is paid at each checkpoint, and at the end.
    #[schemars(range(max = 100_000), extend("x-more" = true))]
    pub checkpoint_points: u32,
    /// Its waypoints, after the marker's own place.
    #[schemars(length(max = 500), extend("x-hidden" = true))]
    pub path: Vec<Point>,
    /// They are held while it is at the end of its path.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
    #[default(Look { colour: Colour::hex(0xf5c451), ..Look::of("truck") })]
    #[schemars(extend("x-more" = true))]
    pub look: Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Moves {
    #[default]
    #[schemars(title = "While escorted")]
    Escorted,
    Always,
    /// While any device that operates it is held.
    #[schemars(title = "By its wires")]
    Wired,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AtTheEnd {
    #[default]
    #[schemars(title = "It stops")]
    Stops,
    /// It goes to and fro.
    #[schemars(title = "It turns back")]
    TurnsBack,
    #[schemars(title = "It starts again")]
    StartsAgain,
}

pub(super) fn marker_type() -> MarkerType {
    MarkerType {
        path: Some("path"),
        pace: Some(|_, marker| Some(marker.settings::<Mover>().speed)),
        radius: |_, marker| {
            Some(marker.settings::<Mover>())
                .filter(|mover| mover.moves == Moves::Escorted)
                .map(|mover| mover.escort_range)
        },
        used_by: &[cues::MOVER_STARTED],
        ..MarkerType::new::<Mover>(MOVER, "Mover", "truck", TeamUse::Optional)
    }
}

/// The way that a mover really goes.
pub fn walk(plan: &Plan, placed: &Placed) -> Walk {
    Walk::through(
        plan.ground,
        placed.marker.at.vec2(),
        placed.marker.settings::<Mover>().path.into_iter().map(Point::vec2),
    )
}

pub(super) fn row(plan: &Plan, index: usize, placed: &Placed) -> Option<Finding> {
    let mover: Mover = plan.settings_of(placed);
    if mover.path.iter().all(|point| point.cell() == placed.cell()) {
        return Some(Finding::of(Level::Red, placed, "has no path").fix(Fix::Draw(placed.id)));
    }
    if mover.moves == Moves::Wired
        && operators(&wires(plan), index).is_empty()
        && !wires::may_be_operated_by_a_trigger(plan, index)
    {
        let escorted = changed("Change", placed, |marker| marker.set("moves", Moves::Escorted));
        return Some(
            Finding::of(Level::Amber, placed, "never moves: nothing is wired to it")
                .edit("Have it escorted", Some(escorted)),
        );
    }
    let limit = mover.time_limit.filter(|_| !plan.hurried && mover.moves == Moves::Escorted)?;
    let stretch = f64::from(walk(plan, placed).length()) * plan.map.cell_size.0
        / mover.speed.0
        / f64::from(mover.checkpoints + 1);
    let spare = |passed: u32| limit.0 + mover.checkpoint_time.0 * f64::from(passed) - stretch * f64::from(passed + 1);
    (0..=mover.checkpoints).any(|passed| spare(passed) < 0.0).then(|| {
        let message = format!(
            "takes {} at best, and its time runs out first",
            Seconds((stretch * f64::from(mover.checkpoints + 1)).round())
        );
        Finding::of(Level::Amber, placed, &message)
    })
}
