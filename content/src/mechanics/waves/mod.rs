//! Waves: monsters that come from gates and hunt the crew.

mod settings;

pub use settings::{Gate, WaveSettings};

use crate::checklist::needed_row;
use crate::mechanics::lanes::WaveRow;
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{Chart, Counter, Cue, MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::prelude::*;
use crate::model::records::{Settings, Sides};
use crate::model::{Plan, schema_of};

pub const NAME: &str = "waves";
pub const GATE: &str = "gate";
pub const SURVIVED: &str = "waves";
pub const BEGUN: &str = "wave-begun";
pub const CLEARED: &str = "wave-survived";
pub const NUMBER: &str = "wave-number";
pub const LEFT: &str = "wave-monsters-left";
pub const NEXT_IN: &str = "wave-next-in";
pub const BACK: &str = "wave-back";
pub const REACHED: &str = "wave-reached";
const CUES: &[Cue] = &[
    Cue::label("counter-waves", "waves"),
    Cue::label("goal-reach-waves", "survive {count} waves"),
    Cue::label("goal-first-waves", "survive 1 wave"),
    Cue::callout(BEGUN, "Wave {count}"),
    Cue::callout(CLEARED, "Wave {count} survived"),
    Cue::label(NUMBER, "Wave {count}"),
    Cue::label(LEFT, "{count} left"),
    Cue::label(NEXT_IN, "Next wave in {time}"),
    Cue::label(BACK, "Back for the next wave"),
    Cue::label(REACHED, "You reached wave {count}"),
];
/// How far *Place for me* puts gates from the crew, in metres.
const GATES_AT: f64 = 26.0;
const CHARTED: u32 = 20;

pub struct Waves;

impl MechanicSpec for Waves {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("waves of monsters")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<WaveSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType::new::<Gate>(GATE, "Monster gate", "ghost", TeamUse::Never)]
    }

    fn counters(&self) -> Vec<Counter> {
        vec![Counter { verb: "survive", ..Counter::new(SURVIVED, "wave", |_| None) }]
    }

    fn point_rate(&self, _: &Plan) -> Option<f64> {
        None
    }

    fn counts_kills(&self) -> bool {
        true
    }

    fn brings_back(&self) -> bool {
        true
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn ends_matches(&self) -> bool {
        true
    }

    fn conflict(&self, sides: Sides, _: &Settings) -> Option<String> {
        (sides != Sides::Coop).then(|| "waves need one co-operating crew to hunt".to_owned())
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let rows = plan.settings.mechanic::<WaveSettings>(NAME).rows;
        let manned = WaveRow::all_manned(&rows, plan.project) && WaveRow::in_force(&rows, 1).is_some();
        let unmanned = Finding::new(Level::Red, "The waves need a row from wave 1, and a monster party in every row")
            .at(Place::Setting(format!("mechanics.{NAME}.rows")));
        let late =
            plan.live(GATE).next().filter(|_| plan.live(GATE).all(|gate| gate.marker.settings::<Gate>().from_wave > 1));
        [needed_row(plan, GATE)]
            .into_iter()
            .chain((!manned).then_some(unmanned))
            .chain(
                late.map(|gate| Finding::of(Level::Red, gate, "is not in use for wave 1, and nor is any other gate")),
            )
            .collect()
    }

    fn place(&self, placer: &mut Placer) {
        let wanted = if placer.plan.live(GATE).next().is_none() { 4 } else { 0 };
        for cell in placer.around_the_spawns(GATES_AT, wanted) {
            placer.add(GATE, cell, None);
        }
    }

    fn chart(&self, project: &Project, settings: &serde_json::Value) -> Option<Chart> {
        let settings = WaveSettings::deserialize(settings).ok()?;
        let health = |wave| {
            let (more, stronger) = settings.scale(wave, 1);
            WaveRow::in_force(&settings.rows, wave)
                .map_or(0.0, |row| settings.rows[row].strength(project).1 * f64::from(more * stronger))
        };
        Some(Chart {
            title: "Wave strength against one player",
            axes: ["wave", "health in all"],
            points: (1..=CHARTED).map(|wave| [wave.into(), health(wave)]).collect(),
        })
    }
}
