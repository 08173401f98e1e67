//! Waves: monsters that come from gates and hunt the crew.

use super::lanes::WaveRow;
use super::{Chart, Counter, Cue, MarkerType, MechanicSpec, TeamUse};
use crate::checklist::{Finding, Level, Place, needed_row};
use crate::place::Placer;
use crate::records::prelude::*;
use crate::records::{Settings, Sides};
use crate::{Plan, schema_of};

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

/// Monsters come from gates in waves that grow, and hunt the crew. The fallen are back after each wave.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Waves")]
#[non_exhaustive]
pub struct WaveSettings {
    /// From its wave on, each row replaces the one before. The gates share out its monsters.
    #[schemars(title = "Wave rows", length(max = 32), extend("x-ask" = true, "x-row" = "wave row"))]
    pub rows: Vec<WaveRow>,
    /// More monsters than its row has, for each wave before it.
    #[default(Percent(15.0))]
    #[schemars(title = "More each wave", range(min = 0, max = 1000), extend("x-ask" = true))]
    pub more: Percent,
    /// More health and attack, for each wave before it.
    #[default(Percent(8.0))]
    #[schemars(title = "Stronger each wave", range(min = 0, max = 1000), extend("x-ask" = true))]
    pub stronger: Percent,
    /// More monsters for each player beyond the first.
    #[default(Percent(50.0))]
    #[schemars(title = "More each player", range(min = 0, max = 1000))]
    pub per_player: Percent,
    /// Before each wave.
    #[default(Seconds(12.0))]
    #[schemars(title = "Break", range(min = 0, max = 600), extend("x-ask" = true))]
    pub pause: Seconds,
    /// Counted from its last monster coming out. It then counts as survived, and what is left of it stays.
    #[default(Seconds(90.0))]
    #[schemars(title = "A wave lasts at most", range(min = 5, max = 3600))]
    pub longest: Seconds,
    #[default(Seconds(0.8))]
    #[schemars(title = "A gate lets one out every", range(min = 0.05, max = 60))]
    pub every: Seconds,
    /// The rest wait their turn.
    #[default(80)]
    #[schemars(title = "Most at once", range(min = 1, max = 2000))]
    pub most_alive: u32,
    #[default(10)]
    #[schemars(title = "Points a monster", range(min = 0, max = 100_000))]
    pub kill_score: i32,
}

/// Where waves come from. One that is shut off behind a paid barrier waits until that is opened.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Gate {
    #[default(1)]
    #[schemars(title = "In use from wave", range(min = 1, max = 10_000))]
    pub from_wave: u32,
}

impl WaveSettings {
    /// What a wave multiplies its row's count by, and then its monsters' health and attack.
    pub fn scale(&self, wave: u32, players: u32) -> (f32, f32) {
        let before = wave.saturating_sub(1) as f32;
        (
            (1.0 + self.more.fraction() * before)
                * (1.0 + self.per_player.fraction() * players.saturating_sub(1) as f32),
            1.0 + self.stronger.fraction() * before,
        )
    }
}

pub struct Waves;

impl MechanicSpec for Waves {
    fn name(&self) -> &'static str {
        NAME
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
