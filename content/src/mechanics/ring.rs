//! The closing ring: circles that shrink, each inside the last, with damage outside.

use super::{Chart, Circle, Cue, MechanicSpec};
use crate::checklist::{Finding, Level, Place, main_region};
use crate::grid::{Cell, Field, Ground};
use crate::records::prelude::*;
use crate::records::{Settings, Sides};
use crate::{Plan, Rng, Vec2, schema_of};

pub const NAME: &str = "ring";
pub const CLOSING: &str = "ring-closing";
pub const HOLDING: &str = "ring-holding";
pub const CAUGHT: &str = "ring-death";
pub const CLOSES_IN: &str = "ring-closes-in";
pub const STOPS_IN: &str = "ring-stops-in";
pub const OUTSIDE: &str = "ring-outside";
const CUES: &[Cue] = &[
    Cue::callout(CLOSING, "The ring is closing"),
    Cue::feed(HOLDING, "The next circle is on the map"),
    Cue::wordless(CAUGHT),
    Cue::label(CLOSES_IN, "Closes in {time}"),
    Cue::label(STOPS_IN, "Closing: {time}"),
    Cue::label(OUTSIDE, "You are outside the ring"),
];
/// How many cells are tried for a circle's centre.
const TRIES: usize = 200;
/// A centre is passed over while the walk to it is more than this many times the straight line.
const WINDING: f32 = 1.4;

/// A circle that shrinks in phases, and hurts everyone outside it.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Closing ring")]
#[non_exhaustive]
pub struct RingSettings {
    /// In each, the ring holds and then closes. A radius is a share of the first circle, which takes in the whole map.
    #[default(RingPhase::usual())]
    #[schemars(length(min = 1, max = 20), extend("x-ask" = true, "x-row" = "phase"))]
    pub phases: Vec<RingPhase>,
    #[default(Colour::hex(0xf5b942))]
    #[schemars(title = "Colour while it holds")]
    pub holding: Colour,
    #[default(Colour::hex(0xff5a1f))]
    #[schemars(title = "Colour while it closes")]
    pub closing: Colour,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RingPhase {
    #[default(Seconds(30.0))]
    #[schemars(title = "Holds for", range(min = 0, max = 3600))]
    pub hold: Seconds,
    #[default(Seconds(30.0))]
    #[schemars(title = "Closes in", range(min = 1, max = 3600))]
    pub close: Seconds,
    #[schemars(title = "To a radius of", range(min = 0, max = 100))]
    pub radius: Percent,
    /// To everyone outside, each second. Shields do not stop it.
    #[default(10.0)]
    #[schemars(title = "Damage a second", range(min = 0, max = 100_000))]
    pub damage: f64,
}

impl RingPhase {
    fn usual() -> Vec<RingPhase> {
        let table = [
            (300.0, 70.0, 55.0, 1.0),
            (50.0, 45.0, 28.0, 2.0),
            (35.0, 30.0, 12.0, 4.0),
            (25.0, 25.0, 4.0, 7.0),
            (20.0, 20.0, 0.0, 12.0),
        ];
        table
            .map(|(hold, close, radius, damage)| RingPhase {
                hold: Seconds(hold),
                close: Seconds(close),
                radius: Percent(radius),
                damage,
            })
            .into()
    }
}

/// The circle that takes in all the ground in play, centred on that ground.
pub fn first_circle(plan: &Plan) -> Option<Circle> {
    let region = main_region(plan)?;
    let points = || plan.ground.cells_of(region).map(Cell::centre);
    let centre = plan
        .ground
        .nearest_in(region, Cell::at(points().reduce(Vec2::min)?.midpoint(points().reduce(Vec2::max)?)))?
        .centre();
    Some(Circle { centre, radius: points().map(|point| point.distance(centre)).fold(0.0, f32::max) + 1.0 })
}

/// A circle of some radius inside another, whose centre is a fairly straight walk from that one's, given as `walks`.
pub fn next_circle(last: Circle, walks: &Field, radius: f32, rng: &mut Rng) -> Circle {
    let suits = |centre: &Vec2| {
        let apart = centre.distance(last.centre);
        apart <= last.radius - radius
            && walks.distance(Cell::at(*centre)).is_some_and(|walk| walk <= apart * WINDING + 2.0)
    };
    let mut centres = (0..TRIES).map(|_| Cell::at(last.centre + rng.in_circle() * (last.radius - radius)).centre());
    Circle { centre: centres.find(suits).unwrap_or(last.centre), radius }
}

/// One way that the circles could fall, the first included.
pub fn sample(ground: &Ground, first: Circle, phases: &[RingPhase], rng: &mut Rng) -> Vec<Circle> {
    let later = phases.iter().scan(first, |last, phase| {
        *last = next_circle(
            *last,
            &ground.distances_to(Cell::at(last.centre)),
            first.radius * phase.radius.fraction(),
            rng,
        );
        Some(*last)
    });
    [first].into_iter().chain(later).collect()
}

pub struct Ring;

impl MechanicSpec for Ring {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<RingSettings>()
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn conflict(&self, _: Sides, settings: &Settings) -> Option<String> {
        let phases = settings.mechanic::<RingSettings>(NAME).phases;
        let grows = phases.windows(2).position(|pair| pair[1].radius > pair[0].radius)?;
        Some(format!("the ring never grows, and phase {} has a larger radius than the one before", grows + 2))
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let last = plan.settings.mechanic::<RingSettings>(NAME).phases.pop().unwrap_or_default();
        let row = if last.radius.0 > 0.0 || last.damage == 0.0 {
            Finding::new(
                Level::Amber,
                "The ring never closes all the way and hurts, so players could outwait each other",
            )
        } else {
            Finding::new(Level::Met, "The ring closes all the way")
        };
        vec![row.at(Place::Setting(format!("mechanics.{NAME}.phases")))]
    }

    fn chart(&self, _: &Project, settings: &serde_json::Value) -> Option<Chart> {
        let mut points = vec![[0.0, 100.0]];
        for phase in RingSettings::deserialize(settings).ok()?.phases {
            let [minutes, radius] = *points.last()?;
            points.extend([
                [minutes + phase.hold.0 / 60.0, radius],
                [minutes + (phase.hold.0 + phase.close.0) / 60.0, phase.radius.0],
            ]);
        }
        Some(Chart { title: "Radius over time", axes: ["minutes", "%"], points })
    }

    fn preview(&self, plan: &Plan) -> Vec<Circle> {
        first_circle(plan).map_or(Vec::new(), |first| {
            sample(plan.ground, first, &plan.settings.mechanic::<RingSettings>(NAME).phases, &mut Rng::new(1, 0))
        })
    }
}
