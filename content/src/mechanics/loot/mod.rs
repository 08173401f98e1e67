//! Loot: areas with chests in them.

use super::ring;
use crate::checklist::{optional_row, unset_rows};
use crate::model::finding::{Finding, Fix, Level};
use crate::model::mechanic::{Cue, MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::prelude::*;
use crate::model::records::{Gear, Look, TreasureRule};
use crate::model::{Plan, schema_of};

pub const NAME: &str = "loot";
pub const AREA: &str = "loot-area";
pub const OPENED: &str = "chest-opened";
pub const RESTOCKED: &str = "chests-restocked";
pub const OPEN: &str = "chest-open";
const CUES: &[Cue] =
    &[Cue::wordless(OPENED), Cue::feed(RESTOCKED, "New chests have appeared"), Cue::label(OPEN, "Open the chest")];
/// *Place for me* gives each area about this many square metres, and makes no more areas than the second number.
const SPACING: (f64, usize) = (220.0, 90);

/// Chests to open, in the loot areas on the map.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Loot")]
#[non_exhaustive]
pub struct LootSettings {
    #[default(Seconds(0.6))]
    #[schemars(title = "Open time", range(min = 0.05, max = 60))]
    pub open_time: Seconds,
    /// Whether dead players drop all that they found.
    #[default(true)]
    #[schemars(title = "Drop loot on death", extend("x-ask" = true))]
    pub dropped_on_death: bool,
    /// What *Place for me* fills chests with.
    #[schemars(title = "Default contents")]
    pub usual: Option<Ref<TreasureRule>>,
    #[default(Look { colour: Colour::hex(0xf5c451), ..Look::of("treasure-chest") })]
    #[schemars(title = "Chests", extend("x-more" = true))]
    pub look: Look,
}

/// Ground that chests appear on, at spots that differ from match to match.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LootArea {
    /// What each chest holds.
    #[schemars(title = "Contents")]
    pub treasure: Option<Ref<TreasureRule>>,
    #[default(3)]
    #[schemars(range(min = 1, max = 50))]
    pub chests: u32,
    #[schemars(title = "Chests spawn at")]
    pub timing: Timing,
    #[default(Metres(6.0))]
    #[schemars(range(min = 0, max = 200))]
    pub radius: Metres,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Timing {
    /// Once, as the match starts.
    #[default]
    MatchStart,
    /// New ones whenever the ring begins to move.
    #[schemars(title = "Each ring phase")]
    RingPhase,
}

pub struct Loot;

impl MechanicSpec for Loot {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<LootSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType {
            radius: |_, marker| Some(marker.settings::<LootArea>().radius),
            stock: r#"{"treasure": "Gear chest"}"#,
            supplies: true,
            ..MarkerType::new::<LootArea>(AREA, "Loot area", "treasure-chest", TeamUse::Never)
        }]
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let mut rows = unset_rows(plan, AREA, "treasure", "contents");
        let waiting = plan
            .live(AREA)
            .find(|placed| placed.marker.settings::<LootArea>().timing == Timing::RingPhase && !plan.uses(ring::NAME));
        rows.extend(
            waiting.map(|placed| Finding::of(Level::Amber, placed, "waits for the ring, and this mode has none")),
        );
        let bare = plan.settings.gear == Gear::Nothing && plan.live(AREA).next().is_none();
        rows.push(if bare {
            Finding::new(Level::Amber, "Everyone starts with nothing, and there is no loot area")
                .fix(Fix::Add { kind: AREA, team: None })
                .fix(Fix::PlaceForMe)
        } else {
            optional_row(plan, AREA, "Loot areas")
        });
        rows
    }

    fn place(&self, placer: &mut Placer) {
        let (plan, usual) = (placer.plan, placer.plan.settings.mechanic::<LootSettings>(NAME).usual);
        let wanted = if plan.live(AREA).next().is_none() {
            ((placer.area_of_play() / SPACING.0) as usize).clamp(5, SPACING.1)
        } else {
            0
        };
        for (index, cell) in placer.all_over(wanted).into_iter().enumerate() {
            let late = plan.uses(ring::NAME) && index % 8 == 7;
            let marker = placer.add_with(
                AREA,
                cell,
                None,
                if late { r#"{"treasure": "Supply drop", "chests": 1, "timing": "ring-phase"}"# } else { "{}" },
            );
            usual.filter(|_| !late).into_iter().for_each(|usual| marker.set("treasure", usual));
            // Another mode on this map would want other things in its chests.
            marker.only_in.modes.push(plan.arena.mode);
        }
    }
}
