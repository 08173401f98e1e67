//! What mechanics do in a match. Each is the other half of a [`MechanicSpec`](arena_content::mechanics::MechanicSpec) of the same name.

mod goal;
mod goods;
mod mechanic;
mod monster_site;
mod registry;
mod set;
mod travel;

mod bomb;
mod building;
mod buy_spots;
mod devices;
mod extraction;
mod flags;
mod floor;
mod jungle;
mod lanes;
mod loot;
mod portals;
mod recall;
mod revive;
mod ring;
mod roamers;
mod shop;
mod structures;
pub mod triggers;
mod waves;
mod zones;

pub use goal::{Goal, Stance};
pub use mechanic::{Afresh, Mechanic};
pub use registry::{Compile, Mechanics};
pub(crate) use set::MechanicSet;
pub use travel::Travel;

use arena_content::mechanics as spec;

const STOCK: &[(&str, Compile)] = &[
    (spec::flags::NAME, flags::Flags::compile),
    (spec::zones::NAME, zones::Zones::compile),
    (spec::bomb::NAME, bomb::Bomb::compile),
    (spec::structures::NAME, structures::Structures::compile),
    (spec::lanes::NAME, lanes::Lanes::compile),
    (spec::jungle::CAMPS, jungle::Camps::compile),
    (spec::jungle::OBJECTIVE_MONSTERS, jungle::ObjectiveMonsters::compile),
    (spec::ring::NAME, ring::Ring::compile),
    (spec::waves::NAME, waves::Waves::compile),
    (spec::extraction::NAME, extraction::Extraction::compile),
    (spec::floor::NAME, floor::FallingFloor::compile),
    (spec::loot::NAME, loot::Loot::compile),
    (spec::roamers::NAME, roamers::Roamers::compile),
    (spec::revive::NAME, revive::Revive::compile),
    (spec::buy_spots::NAME, buy_spots::BuySpots::compile),
    (spec::building::NAME, building::Building::compile),
    (spec::shop::NAME, shop::Shop::compile),
    (spec::recall::NAME, recall::Recall::compile),
    (spec::portals::NAME, portals::Portals::compile),
];
