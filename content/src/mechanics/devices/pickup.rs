//! Pickups: something to take by walking over it.

use super::{PICKUP, Wire, cues};
use crate::checklist::forbidden_row;
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{MarkerType, TeamUse};
use crate::model::records::prelude::*;
use crate::model::records::{Item, Look, StatusEffect};
use crate::model::{Held, Placed, Plan};

/// Gives health, a status effect, an item or gold to whoever walks over it. With a team, only that team can take it.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pickup {
    pub gives: Gift,
    /// Left empty, it can be taken only once a round.
    #[default(Some(Seconds(20.0)))]
    #[schemars(range(min = 1, max = 3600))]
    pub comes_back_after: Option<Seconds>,
    /// How long into the round it first appears.
    #[schemars(range(min = 0, max = 3600))]
    pub first_after: Seconds,
    /// Everyone sees its timer, and is told when it is ready and who takes it.
    pub announced: bool,
    /// They fire when it is taken.
    #[schemars(length(max = 16), extend("x-row" = "wire", "x-of" = "*", "x-more" = true))]
    pub wires: Vec<Wire>,
    /// With none, it looks like what it gives.
    #[schemars(title = "A look of its own", extend("x-more" = true))]
    pub look: Option<Look>,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Gift {
    /// Only someone who is hurt takes it.
    #[default]
    Health(HealthGift),
    /// A power-up.
    #[schemars(title = "Status effect")]
    Status(StatusGift),
    Item(ItemGift),
    /// Match gold, where there is a wallet.
    Gold(GoldGift),
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HealthGift {
    #[default(50.0)]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub amount: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StatusGift {
    pub status: Ref<StatusEffect>,
    /// Left empty, it lasts as long as the status effect says.
    #[serde(default)]
    #[schemars(range(min = 0.05, max = 3600))]
    pub lasts: Option<Seconds>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ItemGift {
    pub item: Ref<Item>,
    #[serde(default = "crate::model::records::one")]
    #[schemars(title = "How many", range(min = 1, max = 999))]
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GoldGift {
    #[default(100)]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub gold: u32,
}

pub(super) fn marker_type() -> MarkerType {
    MarkerType {
        used_by: &[cues::PICKUP_TAKEN],
        supplies: true,
        ..MarkerType::new::<Pickup>(PICKUP, "Pickup", "heart", TeamUse::Optional)
    }
}

pub(super) fn row(plan: &Plan, placed: &Placed) -> Option<Finding> {
    match plan.settings_of::<Pickup>(placed).gives {
        Gift::Gold(_) if !plan.has_wallet() => {
            Some(Finding::of(Level::Amber, placed, "gives gold, and this arena has no wallet"))
        }
        Gift::Item(ItemGift { item: id, count }) => {
            let item = plan.project.get(id)?;
            let held = Held { name: item.name.clone(), count, objection: plan.rules()?.against_item(id, item)? };
            Some(forbidden_row(plan, &placed.marker.name, &held).at(Place::Marker(placed.id)))
        }
        _ => None,
    }
}
