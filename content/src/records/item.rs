use super::{Action, Own, prelude::*};

/// Something that a fighter can carry.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub name: String,
    #[default("sword".into())]
    pub icon: Icon,
    pub kind: ItemKind,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ItemKind {
    /// Gives its holder an attack.
    #[default]
    Weapon(Weapon),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub attack: Action,
}

impl Record for Item {
    const KIND: &'static str = "item";
    const PLURAL: &'static str = "items";
    const ICON: &'static str = "sword";
}

/// What a fighter is handed at the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Kit {
    pub name: String,
    /// The first weapon is the one in hand.
    #[schemars(length(max = 16), extend("x-row" = "item"))]
    pub gear: Vec<Ref<Item>>,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
}

impl Record for Kit {
    const KIND: &'static str = "kit";
    const PLURAL: &'static str = "kits";
    const ICON: &'static str = "backpack";
}
