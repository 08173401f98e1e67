use super::{Own, prelude::*};

/// How well a bot plays.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BotSkill {
    pub name: String,
    /// From first seeing an enemy to attacking them.
    #[default(Seconds(0.35))]
    #[schemars(range(min = 0, max = 5))]
    pub reaction_time: Seconds,
    /// The furthest that a shot strays from where it was meant to go.
    #[default(Degrees(9.0))]
    #[schemars(range(min = 0, max = 60))]
    pub aim_error: Degrees,
    /// How well it leads a moving target, picks whom to attack, and dodges.
    #[default(Percent(65.0))]
    #[schemars(range(min = 0, max = 100))]
    pub judgement: Percent,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
}

impl Record for BotSkill {
    const KIND: &'static str = "bot-skill";
    const PLURAL: &'static str = "bot skills";
    const ICON: &'static str = "robot";
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BotSettings {
    /// How well they play. With none they are middling.
    #[schemars(extend("x-ask" = true))]
    pub skill: Option<Ref<BotSkill>>,
    /// A match of only bots is stopped here if nothing has ended it.
    #[default(Seconds(3600.0))]
    #[schemars(title = "Stop a bot match at", range(min = 1, max = 86_400))]
    pub cap: Seconds,
    /// Handed out in order, between commas.
    #[default("Alder, Birch, Cedar, Elm, Fir, Hazel, Juniper, Larch, Maple, Oak, Pine, Rowan, Spruce, Willow, Yew".to_owned())]
    #[schemars(extend("x-shape" = "paragraph", "x-more" = true))]
    pub names: String,
}
