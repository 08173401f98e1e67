//! Where a few defenders can stand so that the rest hear of an attack soonest.

use super::{Analysis, Route};
use crate::grid::{Cell, Field};
use glam::Vec2;

const MOST: usize = 3;
/// Routes are looked at every so many cells.
const STEP: f32 = 3.0;
/// A defender must be there this many cells of walking before an attacker could.
const HEAD_START: f32 = 12.0;
/// A sighting further than this many cells from a place does not say that it will be attacked.
const USEFUL: f32 = 55.0;
/// What each cell between a lookout and the place that it has to get back to takes from its worth.
const WAY_BACK: f32 = 0.2;

/// A point of a route, with how many cells are behind it and ahead of it.
struct Stop {
    at: Vec2,
    gone: f32,
    left: f32,
}

fn stops(route: &Route) -> Vec<Stop> {
    let length = route.walk.length();
    let stop = |gone: f32| Stop { at: route.walk.at(gone), gone, left: length - gone };
    (0..(length / STEP) as usize).map(|step| stop(step as f32 * STEP)).filter(|stop| stop.left <= USEFUL).collect()
}

impl Analysis {
    /// The best first. `routes` are the attackers', each with how likely it is. `home` is the walk from the defenders'
    /// spawns, and `sight` is in cells. Whoever is at the places themselves already gives `warning` cells of notice.
    pub fn lookouts(&self, routes: &[(&Route, f32)], home: &Field, sight: f32, warning: f32) -> Vec<Vec2> {
        let all: Vec<Vec<Stop>> = routes.iter().map(|(route, _)| stops(route)).collect();
        let is_safe =
            |stop: &&Stop| home.distance(Cell::at(stop.at)).is_some_and(|walk| walk + HEAD_START <= stop.gone);
        let survey = |stop: &Stop| {
            let corners = self.cover_near(stop.at, 2).map(|cover| cover.peek.centre());
            let at = corners.min_by_key(|at| at.distance_squared(stop.at).to_bits()).unwrap_or(stop.at);
            let sees = |other: &&Stop| other.at.distance(at) <= sight && self.grid.in_sight(at, other.at);
            let notice: Vec<f32> =
                all.iter().map(|stops| stops.iter().find(sees).map_or(0.0, |first| first.left)).collect();
            (at, stop.left, notice)
        };
        let spots: Vec<_> = all.iter().flatten().filter(is_safe).map(survey).collect();
        let mut known = vec![warning; routes.len()];
        let next = || {
            let worth = |(_, way_back, notice): &&(Vec2, f32, Vec<f32>)| {
                let gains = notice.iter().zip(&known).zip(routes);
                gains.map(|((notice, known), (_, likely))| (notice - known).max(0.0) * likely).sum::<f32>()
                    - way_back * WAY_BACK
            };
            let (at, _, notice) =
                spots.iter().max_by(|a, b| worth(a).total_cmp(&worth(b))).filter(|best| worth(best) > 0.0)?;
            known.iter_mut().zip(notice).for_each(|(known, notice)| *known = known.max(*notice));
            Some(*at)
        };
        std::iter::from_fn(next).take(MOST).collect()
    }
}
