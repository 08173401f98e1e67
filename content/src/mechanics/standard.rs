//! The one list of built-in mechanics, and the catalog that has them.

use super::{
    bomb, building, buy_spots, devices, extraction, flags, floor, jungle, lanes, loot, portals, recall, revive, ring,
    roamers, shop, structures, triggers, waves, zones,
};
use crate::model::Catalog;
use crate::model::mechanic::MechanicSpec;
use crate::model::records::{Mode, Settings, Sides};
use std::sync::{Arc, LazyLock};

fn built_in() -> Vec<Arc<dyn MechanicSpec>> {
    vec![
        Arc::new(flags::Flags),
        Arc::new(zones::Zones),
        Arc::new(bomb::Bomb),
        Arc::new(structures::Structures),
        Arc::new(lanes::Lanes),
        Arc::new(jungle::Camps),
        Arc::new(jungle::ObjectiveMonsters),
        Arc::new(ring::Ring),
        Arc::new(waves::Waves),
        Arc::new(extraction::Extraction),
        Arc::new(floor::FallingFloor),
        Arc::new(loot::Loot),
        Arc::new(roamers::Roamers),
        Arc::new(revive::Revive),
        Arc::new(buy_spots::BuySpots),
        Arc::new(building::Building),
        Arc::new(shop::Shop),
        Arc::new(recall::Recall),
        Arc::new(portals::Portals),
        Arc::new(devices::Devices),
        Arc::new(triggers::Triggers),
    ]
}

impl Catalog {
    /// The catalog with the built-in mechanics.
    pub fn standard() -> Arc<Catalog> {
        static STANDARD: LazyLock<Arc<Catalog>> = LazyLock::new(|| Catalog::with_mechanics([]));
        STANDARD.clone()
    }

    /// The built-in mechanics and a game's own.
    pub fn with_mechanics(extra: impl IntoIterator<Item = Arc<dyn MechanicSpec>>) -> Arc<Catalog> {
        Catalog::new(built_in().into_iter().chain(extra).collect())
    }
}

impl Mode {
    /// [`Mode::is_open_ended`] in the standard catalog.
    pub fn is_a_hub(&self) -> bool {
        self.is_open_ended(&Catalog::standard())
    }
}

impl Settings {
    /// [`Settings::facts_in`] the standard catalog.
    pub fn facts(&self, sides: Sides) -> Vec<&'static str> {
        self.facts_in(sides, &Catalog::standard())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_falling_floor_goes_with_no_mechanic_that_has_markers() {
        for other in built_in().iter().filter(|other| other.name() != floor::NAME && !other.marker_types().is_empty()) {
            let mut settings = Settings::default();
            settings.mechanics.insert(other.name().to_owned(), serde_json::json!({}));
            let conflict = floor::FallingFloor.conflict(Sides::Solo, &settings).unwrap();
            assert!(conflict.ends_with(&other.name().replace('-', " ")), "{conflict}");
        }
    }
}
