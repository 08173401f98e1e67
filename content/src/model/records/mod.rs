//! The kinds of record. Each field's doc comment is its help in the window and in `schemas/`.

mod ability;
mod action;
mod arena;
mod art;
mod bots;
mod effect;
mod fair_play;
mod fighter;
mod game_title;
mod hud_theme;
mod image;
mod item;
mod kit;
mod levels;
mod look;
mod map;
mod marker;
mod marker_links;
mod message;
mod mode;
mod monster;
mod need;
mod passive;
mod playlist;
mod prizes;
mod question;
mod rounds;
mod rule_set;
mod script;
mod settings;
mod sheet;
mod sound;
mod surface;
mod team_rules;
mod win;

pub use self::image::*;
pub use ability::*;
pub use action::*;
pub use arena::*;
pub use art::*;
pub use bots::*;
pub use effect::*;
pub use fair_play::*;
pub use fighter::*;
pub use game_title::*;
pub use hud_theme::*;
pub use item::*;
pub use kit::*;
pub use levels::*;
pub use look::*;
pub use map::*;
pub use marker::*;
pub use message::*;
pub use mode::*;
pub use monster::*;
pub use need::*;
pub use passive::*;
pub use playlist::*;
pub use prizes::*;
pub use question::*;
pub use rounds::*;
pub use rule_set::*;
pub use script::*;
pub use settings::*;
pub use sheet::*;
pub use sound::*;
pub use surface::*;
pub use team_rules::*;
pub use win::*;

/// What every module that declares fields needs.
pub(crate) mod prelude {
    pub use crate::base::{Refusal, limits};
    pub use crate::model::units::*;
    pub use crate::model::{Project, Record, Ref};
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};
    pub use smart_default::SmartDefault;
}

pub(crate) fn register(catalog: &mut crate::model::Catalog) {
    catalog.register::<Map>();
    catalog.register::<Marker>();
    catalog.register::<Arena>();
    catalog.register::<Mode>();
    catalog.register::<Item>();
    catalog.register::<Ability>();
    catalog.register::<StatusEffect>();
    catalog.register::<Monster>();
    catalog.register::<Party>();
    catalog.register::<TreasureRule>();
    catalog.register::<Surface>();
    catalog.register::<Kit>();
    catalog.register::<LevelCurve>();
    catalog.register::<RuleSet>();
    catalog.register::<Playlist>();
    catalog.register::<TestCharacter>();
    catalog.register::<BotSkill>();
    catalog.register::<BotStyle>();
    catalog.register::<GameTitle>();
    catalog.register::<HudTheme>();
    catalog.register::<Message>();
    catalog.register::<Sound>();
    catalog.register::<Image>();
    catalog.register::<Font>();
}

/// The author's own tags and properties. They reach bundles and the runtime intact.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Own {
    /// Words for your own game to read. Modes and devices also pick markers by them.
    #[schemars(extend("x-row" = "tag"))]
    pub tags: Vec<String>,
    /// Names and values for your own game to read.
    #[schemars(extend("x-shape" = "properties"))]
    pub properties: std::collections::BTreeMap<String, serde_json::Value>,
}
