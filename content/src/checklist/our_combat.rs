//! Which parts of an arena would be missing in a game that has its own movement and combat.

use crate::base::english;
use crate::model::Plan;
use crate::model::finding::{Finding, Level};

/// The phrases that are about monsters, or about attacks that we carry out, and what to call them.
const PHRASES: [(&[&str], &str); 3] = [
    (&["spawn-party", "monster-dies"], "triggers’ monsters"),
    (&["use-ability", "uses-ability"], "triggers’ abilities"),
    (&["recharge", "add-charges"], "triggers’ charges"),
];

/// Each part as a plural.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct CombatParts {
    /// With any of these, a rules-only match is refused.
    pub essential: Vec<&'static str>,
    /// These do nothing in one.
    pub idle: Vec<&'static str>,
}

pub fn needing_our_combat(plan: &Plan) -> CombatParts {
    let in_play = plan.mechanics().filter(|mechanic| {
        let mut types = plan.project.catalog().types_of(mechanic.name());
        types.any(|kind| plan.live(kind).next().is_some()) || mechanic.own_ground(plan).is_some()
    });
    CombatParts {
        essential: in_play.filter_map(|mechanic| mechanic.needs_our_combat()).collect(),
        idle: PHRASES.iter().filter(|(keys, _)| plan.triggers_say(keys)).map(|(_, name)| *name).collect(),
    }
}

pub(super) fn check(plan: &Plan) -> Option<Finding> {
    let CombatParts { essential, idle } = needing_our_combat(plan);
    let ending = if essential.is_empty() { "would go without them" } else { "could not play it" };
    let parts = Some([essential, idle].concat()).filter(|parts| !parts.is_empty())?;
    let words = format!(
        "Only for programmers who embed the rules in another engine: its {} need our combat, so that engine {ending}",
        english::list(&parts, "and")
    );
    Some(Finding::new(Level::Optional, words))
}
