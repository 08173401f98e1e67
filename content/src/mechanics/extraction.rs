//! Extraction: carry valuables to an open extraction point and get out before the raid ends.

use super::{Counter, Cue, MarkerType, MechanicSpec, TeamUse, loot};
use crate::checklist::{Finding, Fix, Level, needed_row};
use crate::place::Placer;
use crate::records::prelude::*;
use crate::records::{Arena, Item, ItemKind, Mode, Settings, Sides};
use crate::{Plan, schema_of};

pub const NAME: &str = "extraction";
pub const POINT: &str = "extraction-point";
pub const VALUE: &str = "value";
pub const OPENED: &str = "exit-opened";
pub const CLOSED: &str = "exit-closed";
pub const EXTRACTED: &str = "extracted";
pub const LEFT_BEHIND: &str = "left-behind";
pub const EXTRACTING: &str = "extracting";
pub const OPENS_IN: &str = "exit-opens-in";
pub const CARRYING: &str = "carrying";
pub const SAFE: &str = "extracted-safe";
pub const BANK: &str = "extraction-bank";
pub const SHARE: &str = "extraction-share";
const CUES: &[Cue] = &[
    Cue::callout(OPENED, "{name} is open"),
    Cue::feed(CLOSED, "{name} has closed"),
    Cue::feed(EXTRACTED, "{player} got out with {count}"),
    Cue::feed(LEFT_BEHIND, "{player} was left behind"),
    Cue::label(EXTRACTING, "Getting out"),
    Cue::label(OPENS_IN, "{name} in {time}"),
    Cue::label(CARRYING, "Carrying {count}"),
    Cue::label(SAFE, "You got out"),
    Cue::label(BANK, "{side} banked {count}"),
    Cue::label(SHARE, "Brought out {count} · Share: {share}"),
];
/// How far *Place for me* puts extraction points from the spawns, in metres.
const EXITS_AT: f64 = 30.0;

/// Loot valuables and get out before the raid ends. The ways to win are judged then, and of several the richest wins.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Extraction")]
#[non_exhaustive]
pub struct ExtractionSettings {
    /// Whoever is still in when it ends loses what they carry.
    #[default(Seconds(900.0))]
    #[schemars(title = "The raid lasts", range(min = 10, max = 86_400), extend("x-ask" = true))]
    pub raid: Seconds,
    /// How long a player must stay in an open extraction point with no enemy player there.
    #[default(Seconds(8.0))]
    #[schemars(title = "Getting out takes", range(min = 0.05, max = 600), extend("x-ask" = true))]
    pub hold: Seconds,
    #[schemars(title = "What is extracted", extend("x-ask" = true))]
    pub reward: Reward,
    /// How much of their share each player gets as silver.
    #[default(Percent(100.0))]
    #[schemars(title = "Paid at", range(min = 0, max = 10_000), extend("x-when" = "reward=shares"))]
    pub rate: Percent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reward {
    /// A side's bank is shared equally among its players, and paid in silver.
    #[default]
    #[schemars(title = "Is paid in shares")]
    Shares,
    /// Each player keeps the valuables that they got out with.
    #[schemars(title = "Is kept")]
    Kept,
    /// It only counts toward the quota.
    #[schemars(title = "Only counts")]
    Counted,
}

/// A way out, while it is open.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Exit {
    #[default(Metres(2.5))]
    #[schemars(range(min = 0.5, max = 50))]
    pub radius: Metres,
    #[default(Seconds(60.0))]
    #[schemars(title = "Opens at", range(min = 0, max = 86_400))]
    pub opens: Seconds,
    /// At zero it stays open.
    #[schemars(title = "Stays open for", range(min = 0, max = 86_400))]
    pub open_for: Seconds,
}

pub struct Extraction;

impl MechanicSpec for Extraction {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<ExtractionSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType {
            objective: true,
            taken_by: &[EXTRACTED],
            radius: |_, marker| Some(marker.settings::<Exit>().radius),
            ..MarkerType::new::<Exit>(POINT, "Extraction point", "sign-out", TeamUse::Never)
        }]
    }

    fn counters(&self) -> Vec<Counter> {
        vec![Counter { verb: "extract", ..Counter::new(VALUE, "value", |_| None) }]
    }

    fn point_rate(&self, _: &Plan) -> Option<f64> {
        None
    }

    fn ends_only_when(&self) -> Option<&'static str> {
        Some("everyone is out or down, or the raid is over")
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn ends_matches(&self) -> bool {
        true
    }

    fn conflict(&self, _: Sides, settings: &Settings) -> Option<String> {
        settings.mechanics.contains_key(super::bomb::NAME).then(|| {
            "extraction cannot go with the bomb: the raid timer and the fuse would both be the clock".to_owned()
        })
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let (settings, rounds) = (&plan.settings, &plan.settings.rounds);
        let limits = settings.win.time_limit().into_iter().chain(rounds.on.then_some(rounds.time));
        let raid =
            Seconds(limits.map(|limit| limit.0).fold(settings.mechanic::<ExtractionSettings>(NAME).raid.0, f64::min));
        let late = |placed: &&crate::Placed| placed.marker.settings::<Exit>().opens >= raid;
        let level = if plan.live(POINT).all(|placed| late(&placed)) { Level::Red } else { Level::Amber };
        let mut rows: Vec<Finding> = plan
            .live(POINT)
            .find(late)
            .map(|placed| Finding::of(level, placed, "opens only after the raid has ended"))
            .into_iter()
            .collect();
        let sources = plan.project.reachable(plan.markers.iter().map(|placed| placed.id.id), |entry| {
            ![Mode::KIND, Arena::KIND].contains(&entry.kind.name)
        });
        if !sources
            .iter()
            .filter_map(|entry| entry.get::<Item>())
            .any(|item| item.kind == ItemKind::Valuable && item.value > 0)
        {
            let row = Finding::new(Level::Red, "No chest or monster here holds a valuable");
            rows.push(if plan.uses(loot::NAME) {
                row.fix(Fix::Add { kind: loot::AREA, team: None }).fix(Fix::PlaceForMe)
            } else {
                row
            });
        }
        rows.push(needed_row(plan, POINT));
        rows
    }

    fn place(&self, placer: &mut Placer) {
        let wanted = if placer.plan.live(POINT).next().is_none() { 2 } else { 0 };
        for cell in placer.around_the_spawns(EXITS_AT, wanted) {
            placer.add(POINT, cell, None);
        }
    }
}
