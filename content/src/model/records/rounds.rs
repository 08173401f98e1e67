use super::prelude::*;
use super::{ROUNDS, Reach, Win};

/// A match played as several short ones. The ways to win then decide each round.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rounds {
    /// The ways to win above then decide each round, and everyone starts afresh for the next.
    #[schemars(title = "Play in rounds", extend("x-ask" = true))]
    pub on: bool,
    /// Checked after each round, on everything counted so far.
    #[default(Win::any_of(vec![Win::Reach(Reach { count: 3, of: ROUNDS.to_owned() })]))]
    #[schemars(title = "Ways to win the match", extend("x-ask" = true, "x-when" = "on=true"))]
    pub match_win: Win,
    /// If nobody has won it by then, the higher score takes it.
    #[default(Seconds(120.0))]
    #[schemars(title = "Round time limit", range(min = 1, max = 86_400), extend("x-ask" = true, "x-when" = "on=true"))]
    pub time: Seconds,
    /// After this many, most rounds wins. Left empty, it is the most that it could take one side to win.
    #[schemars(title = "Max rounds", range(min = 1, max = 999), extend("x-when" = "on=true"))]
    pub limit: Option<u32>,
    /// Each team moves on to the next team's markers. At zero they never do.
    #[schemars(title = "Swap sides every", range(max = 999), extend("x-unit" = "rounds", "x-when" = "on=true"))]
    pub swap_after: u32,
    #[schemars(title = "Players’ scores", extend("x-when" = "on=true"))]
    pub scores: RoundScores,
    /// How long a round's result is shown.
    #[default(Seconds(4.0))]
    #[schemars(range(min = 0, max = 60), extend("x-when" = "on=true"))]
    pub pause: Seconds,
    /// Before each round but the first.
    #[default(Seconds(3.0))]
    #[schemars(range(min = 0, max = 60), extend("x-when" = "on=true"))]
    pub countdown: Seconds,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RoundScores {
    #[default]
    Accumulate,
    #[schemars(title = "Reset each round")]
    Reset,
}

impl Rounds {
    const USUAL_LIMIT: u32 = 9;

    /// The most rounds in a match of two sides, before any sudden death.
    pub fn most(&self) -> u32 {
        self.most_among(2)
    }

    /// Before one side has enough rounds, each of the others can have all but one.
    pub fn most_among(&self, sides: u32) -> u32 {
        let to_win = self.match_win.leaves().into_iter().find_map(|way| {
            if let Win::Reach(Reach { count, of }) = way { (of == ROUNDS).then_some(*count) } else { None }
        });
        self.limit
            .or(to_win.map(|rounds| rounds.saturating_sub(1).saturating_mul(sides.max(2)).saturating_add(1)))
            .unwrap_or(Rounds::USUAL_LIMIT)
    }
}
