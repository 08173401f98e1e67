//! The kinds of record. Each field's doc comment is its help in the window and in `schemas/`.

mod action;
mod arena;
mod art;
mod bots;
mod fighter;
mod image;
mod item;
mod map;
mod marker;
mod message;
mod mode;
mod prizes;
mod settings;
mod win;

pub use self::image::*;
pub use action::*;
pub use arena::*;
pub use art::*;
pub use bots::*;
pub use fighter::*;
pub use item::*;
pub use map::*;
pub use marker::*;
pub use message::*;
pub use mode::*;
pub use prizes::*;
pub use settings::*;
pub use win::*;

/// What every record's module needs.
mod prelude {
    pub use crate::units::*;
    pub use crate::{Project, Record, Ref, Refusal, limits};
    pub use schemars::JsonSchema;
    pub use serde::{Deserialize, Serialize};
    pub use smart_default::SmartDefault;
}

pub(crate) fn register(catalog: &mut crate::Catalog) {
    catalog.register::<Map>();
    catalog.register::<Marker>();
    catalog.register::<Arena>();
    catalog.register::<Mode>();
    catalog.register::<Item>();
    catalog.register::<Kit>();
    catalog.register::<BotSkill>();
    catalog.register::<Message>();
    catalog.register::<Image>();
}

/// The author's own tags and properties. The studio never reads them; they reach bundles and the runtime intact.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Own {
    /// Words for your own game to read.
    #[schemars(extend("x-row" = "tag"))]
    pub tags: Vec<String>,
    /// Names and values for your own game to read.
    #[schemars(extend("x-shape" = "properties"))]
    pub properties: std::collections::BTreeMap<String, serde_json::Value>,
}
