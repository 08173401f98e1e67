//! Roaming monsters: packs that wander about a place.

use crate::checklist::{optional_row, unset_rows};
use crate::model::finding::Finding;
use crate::model::mechanic::{MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::Party;
use crate::model::records::prelude::*;
use crate::model::{Plan, schema_of};

pub const NAME: &str = "roamers";
pub const PACK: &str = "roaming-pack";
/// *Place for me* puts a pack on about this many square metres.
const SPACING: f64 = 450.0;

/// Packs of monsters wander the map and attack whoever they meet.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Roaming monsters")]
#[non_exhaustive]
pub struct RoamerSettings {
    #[default(Seconds(12.0))]
    #[schemars(title = "Wander interval", range(min = 1, max = 600))]
    pub every: Seconds,
    /// Drawn farther than this from where it was going, it gives up the chase.
    #[default(Metres(16.0))]
    #[schemars(title = "Chase distance", range(min = 2, max = 200))]
    pub leash: Metres,
    /// More health and attack for each minute played, so that staying has a price.
    #[default(Percent(10.0))]
    #[schemars(title = "Stronger each minute", range(min = 0, max = 1000))]
    pub growth: Percent,
}

/// Monsters that wander about here.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pack {
    pub party: Option<Ref<Party>>,
    #[default(Metres(12.0))]
    #[schemars(title = "Wander radius", range(min = 0, max = 200))]
    pub radius: Metres,
    /// Counted from when it is cleared. At zero it never respawns.
    #[default(Seconds(60.0))]
    #[schemars(title = "Respawn time", range(min = 0, max = 3600))]
    pub comes_back_after: Seconds,
}

pub struct Roamers;

impl MechanicSpec for Roamers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("roaming packs")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<RoamerSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType {
            radius: |_, marker| Some(marker.settings::<Pack>().radius),
            stock: r#"{"party": "Prowlers"}"#,
            ..MarkerType::new::<Pack>(PACK, "Roaming pack", "footprints", TeamUse::Never)
        }]
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        unset_rows(plan, PACK, "party", "monster party")
            .into_iter()
            .chain([optional_row(plan, PACK, "Roaming packs")])
            .collect()
    }

    fn place_extras(&self, placer: &mut Placer) {
        let wanted = if placer.plan.live(PACK).next().is_none() {
            ((placer.area_of_play() / SPACING) as usize).clamp(1, 12)
        } else {
            0
        };
        for cell in placer.all_over(wanted) {
            placer.add(PACK, cell, None);
        }
    }
}
