//! What an arena's triggers can do to a match, judged by the phrases that they use.

use super::Names;
use crate::model::Plan;

impl Plan<'_> {
    /// Whether a trigger of its mode's or its own has one of these phrases in it.
    pub fn triggers_say(&self, keys: &[&str]) -> bool {
        // A game's own key, which has a colon, may be one that this program lacks.
        let is_a_phrase = |key: &&str| key.contains(':') || self.project.catalog().vocabulary().get(key).is_some();
        debug_assert!(keys.iter().all(is_a_phrase), "one of {keys:?} is no phrase's key");
        self.mode.script.says(keys) || self.arena.script.says(keys)
    }

    /// Whether a trigger can end a round.
    pub(crate) fn is_ended_by_triggers(&self) -> bool {
        self.triggers_say(&["win", "lose", "draw", "set-time"])
    }

    pub(crate) fn triggers_put_players_out(&self) -> bool {
        self.triggers_say(&["keep-out", "lose", "put-out", "set-lives"])
    }

    /// Whether they give points, outright or through a variable that is the score.
    pub(crate) fn triggers_score(&self) -> bool {
        self.triggers_say(&["score", "score-team"]) || Names::of_arena(self).variables().any(|one| one.is_score)
    }
}
