use super::prelude::*;

/// Something that a fighter does to others: how it reaches them, and what it does to each.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    pub delivery: Delivery,
    /// The wait before it can be used again.
    #[default(Seconds(0.5))]
    #[schemars(range(min = 0.05, max = 3600))]
    pub cooldown: Seconds,
    #[default(vec![Effect::default()])]
    #[schemars(length(min = 1, max = 8), extend("x-row" = "effect"))]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Delivery {
    /// A sweep that hits everyone close in front.
    #[default]
    Melee(Melee),
    /// A shot that flies until it hits someone or a wall.
    Projectile(Projectile),
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Melee {
    #[default(Metres(1.2))]
    #[schemars(range(min = 0.3, max = 20))]
    pub range: Metres,
    /// How wide the sweep is.
    #[default(Degrees(90.0))]
    #[schemars(range(min = 10, max = 360))]
    pub arc: Degrees,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Projectile {
    #[default(Metres(10.0))]
    #[schemars(range(min = 1, max = 200))]
    pub range: Metres,
    #[default(Speed(20.0))]
    #[schemars(range(min = 1, max = 500))]
    pub speed: Speed,
    /// The shot's own size.
    #[default(Metres(0.15))]
    #[schemars(range(min = 0.01, max = 3))]
    pub radius: Metres,
    /// How many fly at once.
    #[default(1)]
    #[schemars(range(min = 1, max = 16))]
    pub shots: u32,
    /// The fan that several shots spread over.
    #[schemars(range(min = 0, max = 360))]
    pub spread: Degrees,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Effect {
    /// Takes shield, then health.
    #[default]
    Damage(Damage),
    /// Knocks the target away, or with a negative distance pulls it closer.
    Push(Push),
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Damage {
    #[default(10.0)]
    #[schemars(range(min = 0, max = 1_000_000))]
    pub amount: f64,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Push {
    #[default(Metres(1.0))]
    #[schemars(range(min = -20, max = 20))]
    pub distance: Metres,
}
