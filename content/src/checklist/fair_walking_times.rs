//! No team is much nearer to the objectives than another.

use crate::base::english::agreeing;
use crate::model::finding::{Finding, Level, Place};
use crate::model::mechanic::SPAWN;
use crate::model::units::TeamNumber;
use crate::model::{Placed, Plan};

/// How much nearer, by walking time, one team may be.
const TOLERANCE: f64 = 0.15;
/// Each objective costs a search of the whole map.
const MOST_OBJECTIVES: usize = 16;

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let objectives: Vec<&Placed> =
        plan.markers.iter().filter(|p| p.is_objective() && plan.teams().len() > 1).take(MOST_OBJECTIVES).collect();
    let of_a_type =
        |name: &str| objectives.iter().copied().filter(|placed| placed.kind.name == name).collect::<Vec<_>>();
    let verdicts: Vec<Option<Finding>> =
        plan.marker_types.iter().filter_map(|kind| judge(plan, &of_a_type(kind.name))).collect();
    if !verdicts.is_empty() && verdicts.iter().all(Option::is_none) {
        return vec![Finding::new(Level::Met, "The teams have about as far to walk")];
    }
    verdicts.into_iter().flatten().collect()
}

/// Compares each team's nearest goal with the others' nearest, then their second nearest, and so on. So two zones, one
/// by each team, are fair. `None` while it cannot be judged, because a team has no spawn or no way there.
fn judge(plan: &Plan, goals: &[&Placed]) -> Option<Option<Finding>> {
    let teams: Vec<_> =
        plan.numbered_teams().map(|(number, team)| (&team.name, arrivals(plan, number, goals))).collect();
    let ranks = teams.iter().map(|(_, arrivals)| arrivals.len()).min().filter(|ranks| *ranks > 0)?;
    // Of the teams' own objectives, only the nearest enemy's is a race.
    let ranks = if goals[0].team.is_some() { 1 } else { ranks };
    Some((0..ranks).find_map(|rank| {
        let times = teams.iter().map(|(name, arrivals)| (name, arrivals[rank]));
        let ((first, (quick, goal)), (last, (slow, _))) =
            (times.clone().min_by(|a, b| a.1.0.total_cmp(&b.1.0))?, times.max_by(|a, b| a.1.0.total_cmp(&b.1.0))?);
        let its_own = if goals.len() > 1 { agreeing(last, " for its own goal", " for their own goal") } else { "" };
        let (reaches, needs) = (agreeing(first, "reaches", "reach"), agreeing(last, "needs", "need"));
        let message = format!(
            "{first} {reaches} {} in {quick:.1} s, while {last} {needs} {slow:.1} s{its_own}",
            goal.marker.name
        );
        (quick < slow * (1.0 - TOLERANCE)).then(|| Finding::new(Level::Amber, message).at(Place::Marker(goal.id)))
    }))
}

/// The goals that are not a team's own, each with the mean time from its spawns, nearest first.
fn arrivals<'a>(plan: &Plan, team: TeamNumber, goals: &[&'a Placed<'a>]) -> Vec<(f64, &'a Placed<'a>)> {
    let mean_time = |goal: &Placed| {
        let times: Vec<_> = plan
            .of_team(SPAWN, team)
            .filter_map(|s| plan.walking_time_for(Some(team), s.cell(), goal.cell()))
            .collect();
        (!times.is_empty()).then(|| times.iter().map(|time| time.0).sum::<f64>() / times.len() as f64)
    };
    let mut arrivals: Vec<_> = goals
        .iter()
        .filter(|goal| goal.team != Some(team))
        .filter_map(|goal| Some((mean_time(goal)?, *goal)))
        .collect();
    arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
    arrivals
}
