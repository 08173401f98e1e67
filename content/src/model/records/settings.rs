use super::prelude::*;
use super::{
    Answer, BotSettings, FairPlay, Fighter, HudTheme, Kit, Levels, Mode, Prizes, Rounds, RuleSet, Sides, TeamRules, Win,
};
use crate::base::english;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// Everything about how a match goes. A mode gives the defaults, and an arena may override each.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    #[schemars(title = "Ways to win", extend("x-ask" = true, "x-when" = "contest"))]
    pub win: Win,
    /// After a tie, play goes on until one of the tied sides leads, for at most this long. At zero a tie is a draw.
    #[schemars(range(min = 0, max = 3600))]
    #[schemars(extend("x-when" = "contest"))]
    pub sudden_death: Seconds,
    #[schemars(extend("x-when" = "contest"))]
    pub rounds: Rounds,

    #[default(Team::suggested()[..2].to_vec())]
    #[schemars(length(min = 2, max = limits::TEAMS))]
    #[schemars(extend("x-section" = "Players", "x-ask" = true, "x-when" = "teams", "x-row" = "team"))]
    #[schemars(extend("x-suggested" = Team::suggested()))]
    pub teams: Vec<Team>,
    #[default(Team { name: "Crew".to_owned(), colour: Team::suggested()[0].colour })]
    #[schemars(title = "The crew", extend("x-when" = "coop", "x-more" = true))]
    pub crew: Team,
    /// How many players fit in each team.
    #[default(4)]
    #[schemars(title = "Team size", range(min = 1, max = 64), extend("x-ask" = true, "x-when" = "teams|coop"))]
    pub team_size: u32,
    /// Where one team's size, kit or respawning differs from the rest.
    #[schemars(title = "For one team", length(max = limits::TEAMS), extend("x-row" = "team's rules", "x-when" = "teams"))]
    #[schemars(extend("x-suggested" = [{ "team": 1 }, { "team": 2 }, { "team": 3 }, { "team": 4 }]))]
    pub team_rules: Vec<TeamRules>,
    /// How many players fit in a match.
    #[default(8)]
    #[schemars(title = "Max players", range(min = 2, max = limits::PLAYERS), extend("x-ask" = true, "x-when" = "solo"))]
    pub max_players: u32,
    /// At one, everyone is alone. Squads fill in the order that players come.
    #[default(1)]
    #[schemars(title = "Squad size", range(min = 1, max = 8), extend("x-ask" = true, "x-when" = "solo"))]
    pub squad_size: u32,
    /// Whether players start anywhere on the map, far from each other. No spawns are needed then.
    #[schemars(title = "Random spawns", extend("x-when" = "solo"))]
    pub scatter: bool,
    /// The match waits until this many have joined.
    #[default(2)]
    #[schemars(title = "Min players", range(min = 1, max = limits::PLAYERS))]
    pub min_players: u32,
    /// Whether teammates can hurt each other.
    pub friendly_fire: bool,
    /// A last-one-standing arena that takes over once the whole crew is down. With none, the run just ends.
    #[schemars(extend("x-ask" = true, "x-when" = "run", "x-of" = "finale"))]
    pub finale: Option<Ref<crate::model::records::Arena>>,
    /// With fewer than this in the match, the run ends without its finale.
    #[default(2)]
    #[schemars(title = "Min players for the finale", range(min = 1, max = limits::PLAYERS), extend("x-when" = "run"))]
    pub finale_min_players: u32,

    /// What people fight with.
    #[schemars(extend("x-section" = "Gear", "x-ask" = true))]
    pub gear: Gear,
    /// With none, everyone uses their fists.
    #[schemars(extend("x-ask" = true, "x-when" = "gear=kit"))]
    pub kit: Option<Ref<Kit>>,
    /// The kits on offer, each with the most that one team may have of it.
    #[schemars(length(max = 32), extend("x-ask" = true, "x-row" = "class", "x-when" = "gear=classes"))]
    pub classes: Vec<Class>,
    /// Players earn gold in the match and spend it in a shop, as they always do where they start with nothing.
    #[schemars(title = "Gold and the shop", extend("x-when" = "gear=own|kit|classes"))]
    pub match_gold: bool,
    /// Limits on what can be brought and used. With none, anything goes.
    #[schemars(title = "Match rules", extend("x-ask" = true, "x-when" = "gear=own|kit|classes"))]
    pub rules: Option<Ref<RuleSet>>,

    /// The mechanics that the mode combines, each with its settings under its name.
    #[schemars(extend("title" = "", "x-slot" = "mechanics", "x-fixed" = true))]
    pub mechanics: BTreeMap<String, serde_json::Value>,
    /// The answers to the mode's own questions that differ from its defaults.
    #[schemars(length(max = 64), extend("x-hidden" = true))]
    pub answers: Vec<Answer>,
    pub levels: Levels,
    pub bots: BotSettings,
    pub respawn: Respawn,
    #[schemars(title = "Warm-up")]
    pub warm_up: WarmUp,
    pub scores: Scores,
    #[schemars(extend("x-when" = "contest"))]
    pub fair_play: FairPlay,
    /// How the HUD looks.
    #[schemars(title = "HUD theme", extend("x-section" = "Look"))]
    pub hud: Option<Ref<HudTheme>>,
    /// On a server, before the next game, the lobby or the browser.
    #[default(Seconds(15.0))]
    #[schemars(title = "Results screen time", range(min = 1, max = 600))]
    pub results_time: Seconds,
    /// What players are told to do. Left empty, it is the ways to win, read back in English.
    #[schemars(title = "Objective text")]
    pub goal: Option<String>,
    /// What the score bar calls the thing that it counts. Left empty, it is its English name.
    #[schemars(title = "Score bar label")]
    pub counting: Option<String>,
    #[schemars(title = "Fighters", extend("x-more" = true))]
    pub fighter: Fighter,
    #[schemars(extend("title" = ""))]
    pub prizes: Prizes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Gear {
    /// Everyone is equipped alike, and their own gear stays outside the match.
    #[default]
    #[schemars(title = "One kit for all")]
    Kit,
    /// Each player chooses a kit, and their own gear stays outside the match.
    #[schemars(title = "A choice of classes")]
    Classes,
    /// People fight with what their characters have, within the match rules.
    #[schemars(title = "Bring your own")]
    Own,
    /// Players' own gear stays outside the match, and whatever is found or bought in it is lost when it ends.
    #[schemars(title = "Start with nothing")]
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Class {
    pub kit: Ref<Kit>,
    /// Left empty, any number can have it.
    #[serde(default)]
    #[schemars(range(min = 1, max = limits::PLAYERS), extend("x-lead-in" = "at most"))]
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Team {
    #[default("Team".to_owned())]
    pub name: String,
    #[default(Colour::WHITE)]
    pub colour: Colour,
}

impl Class {
    pub fn new(kit: Ref<Kit>) -> Class {
        Class { kit, limit: None }
    }
}

impl Team {
    /// Colours that stay apart under the common kinds of colour blindness.
    pub fn suggested() -> Vec<Team> {
        let teams = [("Blue", 0x4da3ff), ("Orange", 0xff8a4c), ("Yellow", 0xf5ec62), ("Pink", 0xc9559f)];
        teams.map(|(name, rgb)| Team { name: name.to_owned(), colour: Colour::hex(rgb) }).into()
    }
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Respawn {
    /// Whether dead players come back. If not, they spectate the rest of the match, and so do late joiners.
    #[default(true)]
    #[schemars(title = "Respawn", extend("x-ask" = true))]
    pub returns: bool,
    /// How long a dead player waits to respawn.
    #[default(Seconds(3.0))]
    #[schemars(title = "Respawn delay", range(min = 0, max = 300), extend("x-ask" = true, "x-when" = "returns=true"))]
    pub delay: Seconds,
    /// Added to the respawn delay for each minute played, so that late fights decide more.
    #[schemars(title = "Extra delay per minute", range(min = 0, max = 60), extend("x-when" = "returns=true"))]
    pub growth: Seconds,
    /// How many each player has in a round. Left empty, they never run out.
    #[schemars(range(min = 1, max = 1000), extend("x-when" = "returns=true"))]
    pub lives: Option<u32>,
    /// How long a player cannot be hurt after spawning. It ends early if they attack, summon or work at an objective.
    #[default(Seconds(2.0))]
    #[schemars(title = "Spawn protection", range(min = 0, max = 60))]
    pub protection: Seconds,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WarmUp {
    /// The countdown before the match goes live. Nobody can be hurt in it.
    #[default(Seconds(10.0))]
    #[schemars(title = "Countdown", range(min = 0, max = 600))]
    pub time: Seconds,
    /// What players can do until then.
    #[schemars(title = "Players are")]
    pub style: WarmUpStyle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WarmUpStyle {
    /// Nobody moves or attacks.
    #[default]
    Frozen,
    /// They move about behind the barrier markers, which drop at the start.
    BehindBarriers,
    /// They roam the warm-up areas, and are moved to the map at the start.
    #[schemars(title = "In a warm-up area")]
    InArea,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scores {
    /// Where a team's points come from.
    #[schemars(title = "Team score", extend("x-when" = "teams"))]
    pub scoring: Scoring,
    /// A player's points for a kill.
    #[default(100)]
    #[schemars(range(min = -100_000, max = 100_000))]
    pub kill: i32,
    /// For hurting someone shortly before another player kills them.
    #[schemars(range(min = -100_000, max = 100_000))]
    pub assist: i32,
    /// For dying.
    #[schemars(range(min = -100_000, max = 100_000))]
    pub death: i32,
    /// How long after a hit its attacker can still get the kill or an assist.
    #[default(Seconds(5.0))]
    #[schemars(title = "Kill credit window", range(min = 0, max = 60))]
    pub credit_window: Seconds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// A team's score is the sum of its players' scores.
    #[default]
    #[schemars(title = "Sum of player scores")]
    Aggregate,
    /// Only objectives give team points. Kills still show on the scoreboard.
    #[schemars(title = "Objectives only")]
    Objective,
}

impl Settings {
    /// How many players fit in a match.
    pub fn slots(&self, sides: Sides) -> u32 {
        match sides {
            Sides::Teams => (0..self.teams.len()).map(|side| self.size_of(sides, side)).sum(),
            Sides::Solo => self.max_players,
            Sides::Coop => self.team_size,
        }
    }

    /// The sides that are there before anyone joins.
    pub fn fixed_sides(&self, sides: Sides) -> &[Team] {
        match sides {
            Sides::Teams => &self.teams,
            Sides::Coop => std::slice::from_ref(&self.crew),
            Sides::Solo => &[],
        }
    }

    /// The kits that players or bots can end up with, each once.
    pub fn kits(&self) -> Vec<Ref<Kit>> {
        let mut all: Vec<Ref<Kit>> = match self.gear {
            Gear::Kit => self.kit.into_iter().collect(),
            Gear::Classes => self.classes.iter().map(|class| class.kit).collect(),
            Gear::Own => self.bots.kit.into_iter().chain(self.bots.teams.iter().filter_map(|team| team.kit)).collect(),
            Gear::Nothing => Vec::new(),
        };
        all.extend(self.team_rules.iter().filter_map(|rules| rules.kit));
        all.iter().enumerate().filter(|(index, kit)| !all[..*index].contains(kit)).map(|(_, kit)| *kit).collect()
    }

    pub(crate) fn allows_gold(&self) -> bool {
        self.gear == Gear::Nothing || self.match_gold
    }

    /// The settings of a mechanic, or its defaults if the mode lacks it.
    pub fn mechanic<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        self.mechanics.get(name).and_then(|settings| T::deserialize(settings).ok()).unwrap_or_default()
    }

    pub(super) fn validate(&self, mode: &Mode, project: &Project) -> Result<(), Refusal> {
        self.conflict(mode.sides, project.catalog()).map_or(Ok(()), Err)?;
        Answer::validate(&self.answers, mode)?;
        self.validate_team_rules()?;
        let slots = self.slots(mode.sides);
        let size_field = if mode.sides == Sides::Solo { "max_players" } else { "team_size" };
        if slots > limits::PLAYERS {
            return Err(Refusal::new(
                size_field,
                format!("makes {slots} players, and the limit is {}", limits::PLAYERS),
            ));
        }
        if self.min_players > slots {
            let reason = format!("the match would wait for {} players with room for only {slots}", self.min_players);
            return Err(Refusal::new("min_players", reason));
        }
        if mode.sides == Sides::Solo && self.squad_size >= self.max_players {
            return Err(Refusal::new("squad_size", "would put every player in one squad"));
        }
        for (index, team) in self.teams.iter().enumerate() {
            let name = english::folded(&team.name);
            if name.is_empty() || self.teams[..index].iter().any(|other| english::folded(&other.name) == name) {
                return Err(Refusal::new(format!("teams.{index}.name"), "each team needs a name of its own"));
            }
        }
        Ok(())
    }
}
