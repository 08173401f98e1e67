//! No team is much nearer to an objective than another.

use super::{Finding, Level, Place};
use crate::mechanics::SPAWN;
use crate::units::TeamNumber;
use crate::{Placed, Plan};

/// How much nearer, by walking time, one team may be.
const TOLERANCE: f64 = 0.15;
/// Each objective costs a search of the whole map.
const MOST_OBJECTIVES: usize = 16;

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    let objectives: Vec<&Placed> = plan.markers.iter().filter(|p| p.kind.objective).take(MOST_OBJECTIVES).collect();
    // Each neutral objective is a race of its own. The teams' objectives are one race, each to the nearest enemy's.
    let (owned, neutral): (Vec<&Placed>, Vec<&Placed>) = objectives.iter().partition(|placed| placed.team.is_some());
    let races = neutral.chunks(1).chain([owned.as_slice()]);
    let verdicts: Vec<Option<Finding>> = races.filter_map(|goals| judge(plan, goals)).collect();
    if !verdicts.is_empty() && verdicts.iter().all(Option::is_none) {
        return vec![Finding::new(Level::Met, "The teams have about as far to walk")];
    }
    verdicts.into_iter().flatten().collect()
}

/// `None` while the race cannot be judged, because a team has no spawn or no way there.
fn judge(plan: &Plan, goals: &[&Placed]) -> Option<Option<Finding>> {
    let arrivals: Option<Vec<_>> =
        plan.numbered_teams().map(|(number, team)| Some((&team.name, first_arrival(plan, number, goals)?))).collect();
    let mut arrivals = arrivals?;
    arrivals.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let ((first, (quick, goal)), (last, (slow, _))) = (arrivals.first()?, arrivals.last()?);
    let message = format!(
        "{first} reaches {} in {quick:.1} s, while {last} needs {slow:.1} s for its own goal",
        goal.marker.name
    );
    Some((*quick < slow * (1.0 - TOLERANCE)).then(|| Finding::new(Level::Amber, message).at(Place::Marker(goal.id))))
}

/// The goal that is nearest to a team's spawns on average, and that time.
fn first_arrival<'a>(plan: &Plan, team: TeamNumber, goals: &[&'a Placed<'a>]) -> Option<(f64, &'a Placed<'a>)> {
    let mean_time = |goal: &Placed| {
        let times: Vec<_> =
            plan.of_team(SPAWN, team).filter_map(|s| plan.walking_time(s.cell(), goal.cell())).collect();
        (!times.is_empty()).then(|| times.iter().map(|time| time.0).sum::<f64>() / times.len() as f64)
    };
    let others = goals.iter().filter(|goal| goal.team != Some(team));
    others.filter_map(|goal| Some((mean_time(goal)?, *goal))).min_by(|a, b| a.0.total_cmp(&b.0))
}
