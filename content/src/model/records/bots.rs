use super::prelude::*;
use super::{Kit, Look, Own};

/// How well a bot plays.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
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
    /// How often it has a lapse in a fight, as a newcomer does: it stands still to shoot, or overlooks a second enemy.
    #[schemars(range(min = 0, max = 100))]
    pub mistakes: Percent,
    #[default(true)]
    pub uses_abilities: bool,
    /// Potions, bombs and every other consumable.
    #[default(true)]
    pub uses_potions: bool,
    /// Whether it backs out of a fight that it is losing, to recover.
    #[default(true)]
    pub retreats: bool,
    /// Whether it spends its gold.
    #[default(true)]
    pub shops: bool,
    /// Whether it raises its abilities as it gains levels.
    #[default(true)]
    pub raises_ranks: bool,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
}

impl Record for BotSkill {
    const KIND: &'static str = "bot-skill";
    const PLURAL: &'static str = "bot skills";
    const ICON: &'static str = "robot";
}

/// How a bot likes to play, however well it does so.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BotStyle {
    pub name: String,
    #[schemars(extend("x-shape" = "paragraph"))]
    pub description: String,
    /// Whether it follows its squad's plan: holding posts, rotating on news, sharing a route and a target.
    #[default(true)]
    pub teamwork: bool,
    /// Whether it fights from corners, and ducks behind them between shots.
    #[default(true)]
    pub uses_cover: bool,
    /// Whether it weaves and sprints under fire, and picks its range by how the fight is going.
    #[default(true)]
    pub footwork: bool,
    /// How poor the odds may be before it falls back or passes up a fight. At 100 % it takes any.
    #[default(Percent(50.0))]
    #[schemars(range(min = 0, max = 100))]
    pub daring: Percent,
    /// How long it waits for teammates before it goes in. With one life, it waits over twice as long.
    #[default(Seconds(8.0))]
    #[schemars(range(min = 0, max = 60))]
    pub patience: Seconds,
    /// How often it takes a longer way round, or feints.
    #[default(Percent(40.0))]
    #[schemars(range(min = 0, max = 100))]
    pub flanking: Percent,
    /// How often it lies in wait when it has nothing else to do, and does not go looking.
    #[schemars(range(min = 0, max = 100))]
    pub camping: Percent,
    /// Whether it leaves its way to the objective to fight. If not, it shoots as it goes.
    #[default(true)]
    pub stops_to_fight: bool,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
}

impl Record for BotStyle {
    const KIND: &'static str = "bot-style";
    const PLURAL: &'static str = "bot styles";
    const ICON: &'static str = "users-three";
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BotSettings {
    /// Whether bots take every slot that no person has. A match with a bot in it pays no prizes.
    #[schemars(title = "Fill with bots", extend("x-ask" = true))]
    pub fill: bool,
    /// How many join every match: in each team, or in all where there are no teams.
    #[schemars(title = "How many", range(max = 64), extend("x-when" = "fill=false"))]
    pub count: u32,
    /// How well they play. With none, they play as the stock Normal does.
    #[schemars(extend("x-ask" = true))]
    pub skill: Option<Ref<BotSkill>>,
    /// How they like to play. With none, they play a balanced game.
    pub style: Option<Ref<BotStyle>>,
    #[default(1)]
    #[schemars(range(min = 1, max = limits::LEVEL))]
    pub level: u32,
    /// What they bring where people bring their own. The match rules apply to it.
    #[schemars(title = "Gear", extend("x-ask" = true, "x-when" = "own-gear"))]
    pub kit: Option<Ref<Kit>>,
    /// Where one team's bots differ from the rest.
    #[schemars(title = "For one team", length(max = limits::TEAMS), extend("x-row" = "team's bots", "x-when" = "teams", "x-more" = true))]
    pub teams: Vec<TeamBots>,
    /// Left off, they look like human players.
    #[schemars(title = "Custom look", extend("x-more" = true))]
    pub look: Option<Look>,
    /// A match of only bots is stopped here if nothing has ended it.
    #[default(Seconds(3600.0))]
    #[schemars(title = "Bot match time limit", range(min = 1, max = 86_400), extend("x-more" = true))]
    pub cap: Seconds,
    /// Handed out in order, between commas.
    #[default("Alder, Birch, Cedar, Elm, Fir, Hazel, Juniper, Larch, Maple, Oak, Pine, Rowan, Spruce, Willow, Yew".to_owned())]
    #[schemars(extend("x-shape" = "paragraph", "x-more" = true))]
    pub names: String,
}

/// Whatever is left empty is as for all bots.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TeamBots {
    #[default(TeamNumber::from_index(0))]
    pub team: TeamNumber,
    #[schemars(title = "How many", range(max = 64))]
    pub count: Option<u32>,
    pub skill: Option<Ref<BotSkill>>,
    // Left out where it is empty, so that a row stays in format 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Ref<BotStyle>>,
    #[schemars(range(min = 1, max = limits::LEVEL))]
    pub level: Option<u32>,
    #[schemars(title = "Gear", extend("x-when" = "own-gear"))]
    pub kit: Option<Ref<Kit>>,
    #[schemars(title = "Custom look")]
    pub look: Option<Look>,
}

impl BotSettings {
    /// The settings for one team's bots, or with `None` for bots where there are no teams.
    pub fn for_team(&self, team: Option<TeamNumber>) -> BotSettings {
        let Some(own) = self.teams.iter().find(|row| Some(row.team) == team) else { return self.clone() };
        BotSettings {
            count: own.count.unwrap_or(self.count),
            skill: own.skill.or(self.skill),
            style: own.style.or(self.style),
            level: own.level.unwrap_or(self.level),
            kit: own.kit.or(self.kit),
            look: own.look.clone().or(self.look.clone()),
            ..self.clone()
        }
    }
}
