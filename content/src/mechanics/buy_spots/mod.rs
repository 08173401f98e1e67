//! Places where match gold is spent: on something to carry, or on opening the way.

mod sealed;
mod settings;

pub use settings::{BuySpotSettings, Door, Spot};

use crate::checklist::{forbidden_row, optional_row, unset_rows};
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{Cue, MarkerType, MechanicSpec, TeamUse};
use crate::model::placer::Placer;
use crate::model::records::Item;
use crate::model::records::prelude::*;
use crate::model::{Held, Plan, schema_of};

pub const NAME: &str = "buy-spots";
pub const SPOT: &str = "buy-spot";
pub const DOOR: &str = "paid-barrier";
pub const OPENED: &str = "barrier-opened";
pub const BUY: &str = "buy-prompt";
pub const OPEN: &str = "barrier-prompt";
pub const TOO_DEAR: &str = "buy-too-dear";
const CUES: &[Cue] = &[
    Cue::callout(OPENED, "{player} opened {name}"),
    Cue::label(BUY, "Buy {name} for {count}"),
    Cue::label(OPEN, "Open {name} for {count}"),
    Cue::label(TOO_DEAR, "{name} costs {count}"),
];
/// What *Place for me* puts on sale, each with how many metres from the crew.
const USUAL: [(f64, &str); 5] = [
    (3.0, r#"{"item": "Short bow", "price": 400}"#),
    (6.0, r#"{"item": "Barricade", "count": 5, "price": 250}"#),
    (9.0, r#"{"item": "Hunting bow", "price": 1000}"#),
    (12.0, r#"{"item": "Chain mail", "price": 1200}"#),
    (16.0, r#"{"item": "Storm bow", "price": 3000}"#),
];

pub struct BuySpots;

impl MechanicSpec for BuySpots {
    fn name(&self) -> &'static str {
        NAME
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<BuySpotSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![
            MarkerType {
                stock: USUAL[0].1,
                supplies: true,
                ..MarkerType::new::<Spot>(SPOT, "Buy spot", "storefront", TeamUse::Never)
            },
            MarkerType {
                footprint: Some(Door::cells),
                ..MarkerType::new::<Door>(DOOR, "Paid barrier", "door", TeamUse::Never)
            },
        ]
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let mut rows = unset_rows(plan, SPOT, "item", "item to sell");
        let forbidden = |id: Ref<Item>| {
            let item = plan.project.get(id)?;
            Some(Held { name: item.name.clone(), count: 1, objection: plan.rules()?.against_item(id, item)? })
        };
        rows.extend(plan.live(SPOT).find_map(|spot| {
            Some(
                forbidden_row(plan, &spot.marker.name, &forbidden(spot.marker.settings::<Spot>().item?)?)
                    .at(Place::Marker(spot.id)),
            )
        }));
        let priced = plan.live(SPOT).chain(plan.live(DOOR)).find(|placed| {
            !plan.has_wallet() && placed.marker.kind.settings.get("price").is_some_and(|price| *price != 0)
        });
        rows.extend(
            priced.map(|placed| Finding::of(Level::Amber, placed, "has a price, and this arena has no wallet")),
        );
        for door in plan.live(DOOR) {
            let cells = Door::cells(door.marker);
            rows.extend(
                plan.grounded()
                    .find(|other| other.kind.name != DOOR && cells.contains(&other.cell()))
                    .map(|under| Finding::of(Level::Red, under, &format!("is under {}", door.marker.name))),
            );
        }
        rows.extend(sealed::row(plan));
        rows.extend([optional_row(plan, SPOT, "Buy spots"), optional_row(plan, DOOR, "Paid barriers")]);
        rows
    }

    fn place_extras(&self, placer: &mut Placer) {
        for (metres, settings) in
            USUAL.into_iter().take(if placer.plan.live(SPOT).next().is_none() { USUAL.len() } else { 0 })
        {
            for cell in placer.around_the_spawns(metres, 1) {
                placer.add_with(SPOT, cell, None, settings);
            }
        }
    }
}
