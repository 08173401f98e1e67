use super::prelude::*;
use super::{Action, Image};

/// What every player is like before gear.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fighter {
    #[default(100.0)]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub health: f64,
    /// Soaks up damage before health does, and comes back out of a fight.
    #[default(25.0)]
    #[schemars(range(min = 0, max = 1_000_000))]
    pub shield: f64,
    /// How long after the last hit the shield and health start to come back.
    #[default(Seconds(5.0))]
    #[schemars(title = "Regeneration delay", range(min = 0, max = 600))]
    pub recovery_delay: Seconds,
    /// How much of the full shield comes back each second.
    #[default(Percent(40.0))]
    #[schemars(range(min = 0, max = 100))]
    pub shield_recovery: Percent,
    /// How much of full health comes back each second.
    #[default(Percent(3.0))]
    #[schemars(range(min = 0, max = 100))]
    pub health_recovery: Percent,
    #[default(Speed(4.5))]
    #[schemars(title = "Walking speed", range(min = 0.5, max = 20))]
    pub speed: Speed,
    /// How much faster a sprint is than a walk.
    #[default(Percent(45.0))]
    #[schemars(range(min = 0, max = 200))]
    pub sprint_bonus: Percent,
    /// How long a rested fighter can sprint.
    #[default(Seconds(3.0))]
    #[schemars(range(min = 0, max = 600))]
    pub stamina: Seconds,
    /// How long it takes to get all of it back.
    #[default(Seconds(7.0))]
    #[schemars(range(min = 0.1, max = 600))]
    pub stamina_refill: Seconds,
    /// At 0.3 m or less, two can pass in a corridor one metre wide.
    #[default(Metres(0.3))]
    #[schemars(range(min = 0.1, max = 2))]
    pub radius: Metres,
    #[default(Metres(14.0))]
    #[schemars(range(min = 1, max = 200))]
    pub sight_range: Metres,
    /// More health and attack for each level above the first. A character's level counts only with Bring your own.
    #[default(Percent(1.0))]
    #[schemars(title = "Bonus per level", range(min = 0, max = 100))]
    pub level_bonus: Percent,
    /// A picture of your own, drawn in place of the usual figure.
    #[schemars(title = "Picture")]
    pub image: Option<Ref<Image>>,
    /// The attack of someone with no weapon.
    pub fists: Action,
}

/// What a carrier can still fight with. They are in order of how little that is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hands {
    #[default]
    #[schemars(title = "All their weapons")]
    Free,
    /// No weapon, abilities or items.
    #[schemars(title = "Only their fists")]
    Fists,
    #[schemars(title = "No attack")]
    Full,
}
