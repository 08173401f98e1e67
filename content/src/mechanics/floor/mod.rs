//! The falling floor: a fight on a platform that drops away ring by ring, for a crown in a glass case.

mod platform;
mod settings;

use super::{
    bomb, buy_spots, devices, extraction, flags, jungle, lanes, loot, portals, revive, ring, roamers, structures,
    waves, zones,
};
use crate::checklist::needed_row;
use crate::grid::Ground;
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::{Circle, Counter, Cue, CueEffect, Footing, MarkerType, MechanicSpec, TeamUse};
use crate::model::records::{Gear, ItemKind, Settings, Sides, WarmUpStyle};
use crate::model::{Plan, schema_of};
pub use platform::{Part, Platform};
pub use settings::{Announcer, Crown, FloorSettings};

pub const NAME: &str = "falling-floor";
pub const PLATFORM: &str = "platform";
pub const FEAT: &str = "crown";
pub const BLACKOUT: &str = "floor-blackout";
pub const DROP: &str = "floor-drop";
pub const FIGHT: &str = "floor-fight";
pub const WARNING: &str = "floor-warning";
pub const FALL: &str = "floor-fall";
pub const KILL: &str = "floor-kill";
pub const LAST_STANDING: &str = "floor-last-standing";
pub const SHATTERED: &str = "floor-glass-broken";
pub const CROWNED: &str = "floor-crowned";
pub const NOBODY: &str = "floor-nobody";
pub const TAKE: &str = "floor-take-the-crown";
const CUES: &[Cue] = &[
    Cue::label("goal-feat-crown", "take the crown"),
    Cue::wordless(BLACKOUT),
    Cue::banner(DROP, "LAST LOSER STANDING"),
    Cue::wordless(FIGHT),
    Cue::banner(WARNING, "THE FLOOR IS LEAVING"),
    Cue::wordless(FALL),
    Cue::banner(KILL, "{name} +${reward}"),
    Cue::banner(LAST_STANDING, "BREAK THE GLASS"),
    Cue::wordless(SHATTERED).with_effect(CueEffect::Shatter),
    Cue::banner(CROWNED, "{name} WINS"),
    Cue::banner(NOBODY, "NOBODY WINS"),
    Cue::label(TAKE, "TAKE THE CROWN"),
];

/// An arena's platform. While it has none, this is the usual one.
pub fn platform(plan: &Plan) -> Platform {
    plan.live(PLATFORM).next().map(|placed| placed.marker.settings()).unwrap_or_default()
}

/// The stock mechanics that need the map, which the platform replaces.
const ON_THE_MAP: [&str; 16] = [
    flags::NAME,
    zones::NAME,
    bomb::NAME,
    structures::NAME,
    lanes::NAME,
    jungle::CAMPS,
    jungle::OBJECTIVE_MONSTERS,
    ring::NAME,
    waves::NAME,
    extraction::NAME,
    loot::NAME,
    roamers::NAME,
    revive::NAME,
    buy_spots::NAME,
    portals::NAME,
    devices::NAME,
];

pub struct FallingFloor;

impl MechanicSpec for FallingFloor {
    fn name(&self) -> &'static str {
        NAME
    }

    fn needs_our_combat(&self) -> Option<&'static str> {
        Some("falling floors")
    }

    fn settings_schema(&self) -> serde_json::Value {
        schema_of::<FloorSettings>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType {
            footing: Footing::Anywhere,
            validate: |_, marker| marker.settings::<Platform>().validate(),
            radius: |_, marker| Some(marker.settings::<Platform>().radius_of(Part::OuterRing)),
            ..MarkerType::new::<Platform>(PLATFORM, "Platform", "crown", TeamUse::Never)
        }]
    }

    fn counters(&self) -> Vec<Counter> {
        vec![Counter::feat(FEAT, "take the crown")]
    }

    fn ends_only_when(&self) -> Option<&'static str> {
        Some("the crown is taken, or nobody is left to take it")
    }

    fn cues(&self) -> &'static [Cue] {
        CUES
    }

    fn ends_matches(&self) -> bool {
        true
    }

    fn makes_a_finale(&self) -> bool {
        true
    }

    fn conflict(&self, sides: Sides, settings: &Settings) -> Option<String> {
        let floor: FloorSettings = settings.mechanic(NAME);
        if let Some(other) = ON_THE_MAP.into_iter().find(|other| settings.mechanics.contains_key(*other)) {
            return Some(format!(
                "the falling floor is played on its own platform, so it cannot go with {}",
                other.replace('-', " ")
            ));
        }
        let needs = [
            (sides == Sides::Solo && settings.squad_size == 1, "everyone against everyone"),
            (!settings.respawn.returns, "respawn to be off"),
            (settings.gear == Gear::Nothing, "everyone to start with nothing"),
            (settings.warm_up.style == WarmUpStyle::Frozen && !settings.scatter, "a frozen warm-up on its platform"),
            (floor.weapons_from <= floor.weapons_to, "its nearest weapon to be no farther out than its farthest"),
        ];
        needs.into_iter().find(|(met, _)| !met).map(|(_, need)| format!("the falling floor needs {need}"))
    }

    fn own_ground(&self, plan: &Plan) -> Option<Ground> {
        Some(Ground::new(platform(plan).grid(plan.map.cell_size)))
    }

    fn check(&self, plan: &Plan) -> Vec<Finding> {
        let (settings, platform) = (plan.settings.mechanic::<FloorSettings>(NAME), platform(plan));
        let about = |level, field: &str, message: &str| {
            Finding::new(level, message).at(Place::Setting(format!("mechanics.{NAME}.{field}")))
        };
        let (edge, cell) = (platform.radius_of(Part::OuterRing).0, plan.map.cell_size.0);
        let unarmed = settings
            .weapons
            .iter()
            .filter_map(|item| plan.project.get(*item))
            .all(|item| !matches!(item.kind, ItemKind::Weapon(_)));
        let rows = [
            Some(needed_row(plan, PLATFORM)),
            plan.live(PLATFORM)
                .nth(1)
                .map(|spare| Finding::of(Level::Amber, spare, "is not used: an arena has one platform")),
            (settings.drop_circle.0 + cell > edge)
                .then(|| about(Level::Red, "drop_circle", "Players would drop past the edge of the platform")),
            (platform.core.0 < cell * 1.5).then(|| {
                about(
                    Level::Red,
                    "drop_circle",
                    "The platform's core is too small to stand on, with this map's cell size",
                )
            }),
            (settings.weapons_to.0 + cell > edge)
                .then(|| about(Level::Amber, "weapons_to", "Weapons could appear past the edge of the platform")),
            unarmed.then(|| {
                about(Level::Amber, "weapons", "There are no weapons on the floor, so everyone fights with fists")
            }),
            plan.live(PLATFORM).next().filter(|_| !platform.falls.contains(&Part::Core)).map(|placed| {
                Finding::of(Level::Amber, placed, "has a core that never falls, so players could stall for ever")
            }),
        ];
        rows.into_iter().flatten().collect()
    }

    fn preview(&self, plan: &Plan) -> Vec<Circle> {
        let ring = |placed: &crate::model::Placed, part| Circle {
            centre: placed.marker.at.vec2(),
            radius: (platform(plan).radius_of(part).0 / plan.map.cell_size.0) as f32,
        };
        plan.live(PLATFORM).take(1).flat_map(|placed| Part::ALL.map(|part| ring(placed, part))).collect()
    }
}
