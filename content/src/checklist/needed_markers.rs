//! The arena has the markers that its mode says it needs.

use crate::base::english::{self, agreeing};
use crate::model::Plan;
use crate::model::finding::{Finding, Fix, Level, Place};
use crate::model::records::Need;

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    plan.mode.needs.iter().enumerate().flat_map(|(index, need)| rows(plan, index, need)).collect()
}

fn rows(plan: &Plan, index: usize, need: &Need) -> Vec<Finding> {
    if plan.marker_types.iter().all(|kind| kind.name != need.marker.name) {
        let message =
            format!("{} needs a {}, and has no mechanic that uses a {}", plan.mode.name, need.name, need.marker.name);
        return vec![Finding::new(Level::Red, message).at(Place::Record(plan.arena.mode.id))];
    }
    let noun = need.name.trim().to_lowercase();
    let counted = |count: usize| english::count(count, &noun, &format!("{noun}s"));
    let lacking = need.owners(plan.teams().len()).into_iter().filter_map(|team| {
        let (has, who) = (plan.meeting(need, team), team.map_or("It", |team| &plan.teams()[team.index()].name));
        let needs = format!("{who} {} {}", agreeing(who, "needs", "need"), counted(need.count as usize));
        let message = match has {
            0 => needs,
            _ => format!("{needs}, and {} {has}", agreeing(who, "has", "have")),
        };
        (has < need.count as usize)
            .then(|| Finding::new(Level::Red, message).fix(Fix::Supply { need: index, team }).fix(Fix::PlaceForMe))
    });
    super::or_met(lacking, &format!("It has {}", counted(plan.meeting(need, None))))
}
