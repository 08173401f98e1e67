//! Whether holding one spot or one route, or camping the spawns, early in a match goes with winning it.
//!
//! This is seen and not tried, so it may be that the stronger side both gets the place and wins.

use super::statistics::ratio;
use super::{About, Run};
use crate::Ticks;
use arena_content::Vec2;
use arena_content::units::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The map is cut into squares, this many along its longer side, and of at least so many cells.
const SPOTS: (u32, u32) = (8, 6);
/// A player is on a route within this many cells of its middle. A spot that is as near to an objective is just that.
const NEAR: f32 = 5.0;
/// A place is held by the team that was seen there more, if that was this many more times.
const HELD_BY: i64 = 6;
/// It decides matches if its holder is shown to win this share. So many places are looked at that the test is strict.
const DECISIVE: f64 = 0.7;
const STANDARD_ERRORS: f64 = 3.0;
/// Each team has to hold it in this share of the matches, or it is only that team's own ground.
const CONTESTED: f64 = 0.1;
/// Spawns are being camped if this share of the kills come just after one.
const CAMPED: f64 = 0.15;
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DeciderKind {
    SpawnCamping,
    Route,
    Spot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Decider {
    pub kind: DeciderKind,
    pub sentence: String,
    /// How often the team that had it won, as the mean of the two teams' shares.
    pub rate: f64,
    /// In cells.
    pub at: Option<Point>,
}

/// For spawn camping, then each route, and then each spot; and for each team: the matches in which it had that, and
/// those of them that it won.
pub(super) type Holds = Vec<[[u64; 2]; 2]>;

/// The cells along a spot's side, and the spots across the map.
fn spots(about: &About) -> (u32, u32) {
    let [width, height] = [about.heat.columns, about.heat.rows()].map(|bins| bins.saturating_mul(about.heat.bin));
    let side = width.max(height).div_ceil(SPOTS.0).max(SPOTS.1);
    (side, width.div_ceil(side).max(1))
}

/// Follows one match between two teams.
#[derive(Default)]
pub(super) struct HoldWatch {
    /// When a team was seen in a place, or killed at a spawn.
    seen: Vec<(Ticks, Vec2, usize)>,
    spawn_kills: Vec<(Ticks, usize)>,
}

impl HoldWatch {
    pub fn note_a_player(&mut self, clock: Ticks, at: Vec2, team: usize) {
        self.seen.push((clock, at, team));
    }

    pub fn note_a_spawn_kill(&mut self, clock: Ticks, team: usize) {
        self.spawn_kills.push((clock, team));
    }

    /// Places count in the first quarter of the match, and spawn kills in its first half.
    pub fn finish(&self, about: &About, winner: usize, length: Ticks) -> Holds {
        let ((side, across), sign) = (spots(about), |team: usize| if team == 0 { 1 } else { -1 });
        let early_kills = self.spawn_kills.iter().filter(|(clock, _)| *clock <= length / 2);
        let mut leads: Vec<i64> = vec![0; 1 + about.routes.len() + (across * SPOTS.0) as usize];
        leads[0] = early_kills.map(|(_, team)| sign(*team) * HELD_BY).sum();
        for (_, at, team) in self.seen.iter().take_while(|(clock, ..)| *clock <= length / 4) {
            let spot = about.routes.len() + (at.y as u32 / side * across + at.x as u32 / side) as usize;
            let routes = (0..about.routes.len()).filter(|route| about.routes[*route].distance(*at) <= NEAR);
            routes
                .chain([spot])
                .for_each(|place| leads.get_mut(1 + place).into_iter().for_each(|lead| *lead += sign(*team)));
        }
        let held = |lead: i64, team: usize| {
            [1, u64::from(winner == team)].map(|count| count * u64::from(lead * sign(team) >= HELD_BY))
        };
        leads.into_iter().map(|lead| [held(lead, 0), held(lead, 1)]).collect()
    }
}

impl Decider {
    pub(super) fn all(Run { about, tally, .. }: &Run) -> Vec<Decider> {
        let (side, across) = spots(about);
        let decider = |(place, teams): (usize, &[[u64; 2]; 2])| {
            let rate = teams.iter().map(|[held, won]| ratio(*won, *held)).sum::<f64>() / 2.0;
            let error = teams.iter().map(|[held, _]| 0.25 / *held as f64).sum::<f64>().sqrt() / 2.0;
            let is_contested = teams.iter().all(|[held, _]| ratio(*held, tally.matches) >= CONTESTED);
            if !is_contested || rate - STANDARD_ERRORS * error < DECISIVE {
                return None;
            }
            let wins = format!("wins {:.0} %", rate * 100.0);
            let Some(place) = place.checked_sub(1) else {
                let share = Some(ratio(tally.spawn_kills[1], tally.spawn_kills[0])).filter(|share| *share >= CAMPED)?;
                let sentence = format!(
                    "Spawn camping may decide it: {:.0} % of kills come within 5 s of a spawn, and the team with more of those by half time {wins}.",
                    share * 100.0
                );
                return Some(Decider { kind: DeciderKind::SpawnCamping, sentence, rate, at: None });
            };
            let spot = place.saturating_sub(about.routes.len()) as u32;
            let (kind, noun, at) = match about.routes.get(place) {
                Some(middle) => (DeciderKind::Route, "route through", *middle),
                None => (
                    DeciderKind::Spot,
                    "spot round",
                    (Vec2::new((spot % across) as f32, (spot / across) as f32) + 0.5) * side as f32,
                ),
            };
            let mut objectives = about.objectives.iter().flat_map(|objective| &objective.at);
            let sentence = format!(
                "The {noun} {}, {} may decide it: the team that is there more in the first quarter {wins}.",
                at.x as u32, at.y as u32
            );
            objectives.all(|goal| goal.distance(at) > NEAR).then_some(Decider {
                kind,
                sentence,
                rate,
                at: Some(Point(at.x.into(), at.y.into())),
            })
        };
        let mut all: Vec<Decider> = tally.holds.iter().enumerate().filter_map(decider).collect();
        all.sort_by(|a, b| b.rate.total_cmp(&a.rate));
        all.truncate(MOST_NAMED);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::{Batch, Tally};
    use crate::{Compiled, Mechanics};

    /// What is said of 200 matches, in which the team that is at each place early on wins this many. In the corner
    /// it kills at a spawn too.
    fn said(places: [Vec2; 2], wins: usize) -> Vec<(DeciderKind, Option<Point>)> {
        let mechanics = Mechanics::standard();
        let project = arena_content::stock::starter(mechanics.catalog()).unwrap();
        let arena = Compiled::new(&project, project.named("Crossfire Team Deathmatch").unwrap(), &mechanics).unwrap();
        let (about, mut tally) =
            (About { routes: vec![Vec2::new(24.0, 28.0)], ..About::new(&arena) }, Tally::default());
        for number in 0..200 {
            let (mut watch, team) = (HoldWatch::default(), number % 2);
            (0..10).for_each(|clock| watch.note_a_player(clock, places[team], team));
            let is_camped = places[team] == Vec2::ZERO;
            is_camped.then(|| watch.note_a_spawn_kill(5, team));
            let holds = watch.finish(&about, if number < wins { team } else { 1 - team }, 100);
            tally.add(&Tally { matches: 1, holds, spawn_kills: [4, is_camped.into()], ..Tally::default() });
        }
        Decider::all(&Run::new(about, Batch::of(200, 1), tally)).into_iter().map(|it| (it.kind, it.at)).collect()
    }

    #[test]
    fn a_place_is_named_only_if_both_teams_win_by_it() {
        let (spot, route) = (Vec2::new(10.0, 3.0), Vec2::new(24.0, 27.0));
        assert_eq!(said([spot; 2], 180), [(DeciderKind::Spot, Some(Point(10.5, 3.5)))]);
        assert_eq!(said([route; 2], 180)[0], (DeciderKind::Route, Some(Point(24.0, 28.0))));
        assert_eq!(said([Vec2::ZERO; 2], 180)[0], (DeciderKind::SpawnCamping, None));
        assert_eq!([said([spot; 2], 130), said([spot, route], 200)], [[], []]);
    }
}
