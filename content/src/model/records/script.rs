use super::prelude::*;
use super::{Item, Kit, Look, Marker};
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::Value;
use std::borrow::Cow;

/// Triggers, and the things of the author's own that they name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Script {
    /// Those that wait for the same thing run in this order.
    #[schemars(length(max = 200), extend("x-row" = "trigger"))]
    pub triggers: Vec<Trigger>,
    #[schemars(length(max = 100), extend("x-row" = "variable"))]
    pub variables: Vec<Variable>,
    #[schemars(length(max = 32), extend("x-row" = "role"))]
    pub roles: Vec<Role>,
    #[schemars(length(max = 32), extend("x-row" = "list"))]
    pub lists: Vec<ValueList>,
    #[schemars(length(max = 32), extend("x-row" = "drop"))]
    pub drops: Vec<DropKind>,
}

/// When something happens, if some conditions hold, do some actions.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    #[default("Trigger".to_owned())]
    pub name: String,
    /// Neighbours with the same group are listed under it.
    pub group: String,
    /// For whoever reads it next.
    pub note: String,
    /// One that is disabled never runs, and is not checked.
    pub disabled: bool,
    /// An event.
    pub when: Expression,
    /// All of these must be true.
    #[serde(rename = "if")]
    #[schemars(length(max = 32))]
    pub conditions: Vec<Expression>,
    /// Done in order.
    #[serde(rename = "do")]
    #[schemars(length(max = 100))]
    pub actions: Vec<Expression>,
}

/// An event, a condition, a value or an action, as [`crate::script`] reads it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Expression(pub Value);

impl JsonSchema for Expression {
    fn schema_name() -> Cow<'static, str> {
        "Expression".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "x-shape": "expression", "x-slot": "expression" })
    }
}

/// Something that triggers remember.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Variable {
    #[default("Count".to_owned())]
    pub name: String,
    pub holds: Holds,
    #[schemars(title = "Belongs to")]
    pub per: Per,
    pub resets: Resets,
    #[schemars(range(min = -1e9, max = 1e9), extend("x-when" = "holds=number"))]
    pub starts_at: f64,
    /// A side's points are then this, or the sum of its players', so the ways to win can count it.
    #[schemars(title = "Is the score", extend("x-when" = "holds=number"))]
    pub is_score: bool,
    /// The ways to win can count it by its name, for a side or over its players, and results and the Lab show it.
    #[schemars(title = "Is counted", extend("x-when" = "holds=number"))]
    pub is_counted: bool,
    /// Everyone sees it in a column of its own.
    #[schemars(title = "On the scoreboard", extend("x-when" = "per=player"))]
    pub on_scoreboard: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Holds {
    #[default]
    Number,
    #[schemars(title = "Yes or no")]
    YesNo,
    Player,
    Team,
    Marker,
    /// It counts down once it is started, and reads as the seconds left.
    Timer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Per {
    #[default]
    #[schemars(title = "The match")]
    Match,
    #[schemars(title = "Each team")]
    Team,
    #[schemars(title = "Each player")]
    Player,
    #[schemars(title = "Each marker")]
    Marker,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Resets {
    #[default]
    #[schemars(title = "Each round")]
    Round,
    /// When its player spawns. Any other variable then resets each round.
    #[schemars(title = "Each life")]
    Life,
    Never,
}

/// What a player is while they wear it. It lasts through death, until it is taken away or the round ends.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Role {
    #[default("Role".to_owned())]
    pub name: String,
    #[default(Percent(100.0))]
    #[schemars(range(min = 1, max = 10_000))]
    pub health: Percent,
    #[default(Percent(100.0))]
    #[schemars(range(min = 20, max = 300))]
    pub speed: Percent,
    #[default(Percent(100.0))]
    #[schemars(range(min = 50, max = 250))]
    pub size: Percent,
    #[default(Percent(100.0))]
    #[schemars(range(min = 0, max = 10_000))]
    pub damage_dealt: Percent,
    #[default(Percent(100.0))]
    #[schemars(range(min = 10, max = 10_000))]
    pub damage_taken: Percent,
    #[default(Percent(100.0))]
    #[schemars(range(min = 0, max = 1000))]
    pub push_taken: Percent,
    /// In place of the one that they would have.
    pub kit: Option<Ref<Kit>>,
    #[default(true)]
    pub can_move: bool,
    #[default(true)]
    pub can_attack: bool,
    #[default(true)]
    pub can_be_hurt: bool,
    /// Everyone sees them, even through walls.
    pub revealed: bool,
    /// Those who wear it cannot hurt each other, whatever their sides.
    pub allied: bool,
    #[schemars(title = "A look of its own")]
    pub look: Option<Look>,
}

/// Things to read by position, from 1.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ValueList {
    #[default("List".to_owned())]
    pub name: String,
    pub of: ListOf,
    #[schemars(length(max = 100), extend("x-when" = "of=items", "x-row" = "item", "x-ordered" = true))]
    pub items: Vec<Ref<Item>>,
    #[schemars(length(max = 100), extend("x-when" = "of=kits", "x-row" = "kit", "x-ordered" = true))]
    pub kits: Vec<Ref<Kit>>,
    #[schemars(length(max = 100), extend("x-when" = "of=markers", "x-row" = "marker", "x-of" = "*", "x-ordered" = true))]
    pub markers: Vec<Ref<Marker>>,
    #[schemars(length(max = 100), extend("x-when" = "of=numbers", "x-row" = "number", "x-ordered" = true))]
    pub numbers: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ListOf {
    #[default]
    Items,
    Kits,
    Markers,
    Numbers,
}

/// Something that triggers leave on the ground, such as a gem. While it lies there it counts as a marker.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DropKind {
    #[default("Gem".to_owned())]
    pub name: String,
    /// Left empty, it lies there until it is removed.
    #[schemars(range(min = 1, max = 3600))]
    pub lasts: Option<Seconds>,
    /// One that is a team's takes that team's colour.
    #[default(Look::of("diamond"))]
    #[schemars(title = "")]
    pub look: Look,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        *self == Script::default()
    }

    /// Whether a trigger that is not disabled has one of these phrases anywhere in it.
    pub fn says(&self, keys: &[&str]) -> bool {
        self.triggers.iter().any(|trigger| !trigger.disabled && trigger.says(keys))
    }
}

impl Trigger {
    pub(crate) fn says(&self, keys: &[&str]) -> bool {
        fn has(value: &Value, keys: &[&str]) -> bool {
            match value {
                Value::String(word) => keys.contains(&word.as_str()),
                Value::Array(rows) => rows.iter().any(|row| has(row, keys)),
                // A bare word in a blank may be the author's own, such as a variable called "score".
                Value::Object(slots) => {
                    value["disabled"] != true
                        && slots.iter().any(|(key, slot)| (key == "type" || !slot.is_string()) && has(slot, keys))
                }
                _ => false,
            }
        }
        std::iter::once(&self.when).chain(&self.conditions).chain(&self.actions).any(|row| has(&row.0, keys))
    }
}
