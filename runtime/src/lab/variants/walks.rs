//! How far the teams have to walk to the objectives, and the moves that would even that out.

use super::change::place;
use super::{CauseKind, Change, Scene};
use arena_content::Placed;
use arena_content::grid::Cell;
use arena_content::units::TeamNumber;

/// In seconds.
pub(super) const WORTH_NAMING: f64 = 0.3;
/// The farthest move, in cells.
pub(super) const FARTHEST: i32 = 30;
/// Moving this many cells counts against a layout as much as one cell of difference between the teams' walks.
const SMALL_IS_BETTER: f32 = 25.0;
const MOST_OBJECTIVES: usize = 16;
const MOST_TRIED: usize = 3;

fn walks(scene: &Scene, to: Cell) -> Option<Vec<f32>> {
    scene.plan.numbered_teams().map(|(team, _)| scene.walk(team, to)).collect()
}

/// Each objective, with each team's walk to it.
fn layout<'s, 'a>(scene: &'s Scene<'a>) -> Vec<(&'s Placed<'a>, Vec<f32>)> {
    let goals = scene.plan.markers.iter().filter(|placed| placed.is_a_goal()).take(MOST_OBJECTIVES);
    goals.filter_map(|placed| Some((placed, walks(scene, placed.cell())?))).collect()
}

/// How many seconds sooner the winning team gets to what is not its own, or with no objectives to the map's middle.
pub(super) fn head_start(scene: &Scene) -> f64 {
    let layout = layout(scene);
    let walk = |team: TeamNumber| {
        let goals: Vec<f32> =
            layout.iter().filter(|(goal, _)| goal.team != Some(team)).map(|(_, walks)| walks[team.index()]).collect();
        match goals.len() {
            0 => scene.home(team).distance(scene.grid().size() / 2.0),
            count => goals.iter().sum::<f32>() / count as f32,
        }
    };
    scene.seconds(walk(scene.behind) - walk(scene.ahead))
}

/// What is uneven about the way to an objective.
pub(super) fn described(scene: &Scene, goal: &Placed) -> String {
    let (name, at) = (&goal.marker.name, place(goal.marker.at.vec2()));
    let [near, far] = scene.nearer_first(goal.marker.at.vec2());
    match scene.walk(near, goal.cell()).zip(scene.walk(far, goal.cell())).filter(|_| goal.team.is_none()) {
        Some((short, long)) => {
            let (lead, [near, far]) = (scene.seconds(long - short).abs(), [near, far].map(|team| scene.name(team)));
            format!("{near} can reach {name}, at {at}, {lead:.1} s sooner than {far}")
        }
        None => {
            let gap = scene.seconds(imbalance(&layout(scene)));
            format!("With {name} at {at}, the teams’ walks to attack and defend differ by {gap:.1} s")
        }
    }
}

/// For each of a few objectives, the move that would most even out the walks.
pub(super) fn evened(scene: &Scene) -> Vec<Change> {
    let before = layout(scene);
    let best_move = |(index, (goal, _)): (usize, &(&Placed, Vec<f32>))| {
        let mut layout = before.clone();
        let has_room = |cell: &Cell| cell.square(1).all(|near| scene.grid().is_floor(near));
        let rated = goal.cell().square(FARTHEST).filter(has_room).filter_map(|cell| {
            layout[index].1 = walks(scene, cell)?;
            Some((imbalance(&layout) + cell.centre().distance(goal.cell().centre()) / SMALL_IS_BETTER, cell))
        });
        let mut rated: Vec<(f32, Cell)> = rated.collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (left, to) = rated.into_iter().find(|(_, cell)| scene.is_clear(*cell, &[goal]))?;
        let order = format!("Move {} to {}", goal.marker.name, place(to.centre()));
        let change = Change::new(CauseKind::Distance, goal.marker.at.vec2(), described(scene, goal), order);
        (scene.seconds(imbalance(&before) - left) >= WORTH_NAMING)
            .then(|| (left, change.moving(&scene.plan, goal, to.into())))
    };
    let mut moves: Vec<(f32, Change)> = before.iter().enumerate().filter_map(best_move).collect();
    moves.sort_by(|a, b| a.0.total_cmp(&b.0));
    moves.into_iter().take(MOST_TRIED).map(|(_, change)| change).collect()
}

/// How far the teams' walks differ, in cells: to their nearest of each type, their second nearest and so on, with what
/// they attack and what they defend taken apart.
fn imbalance(layout: &[(&Placed, Vec<f32>)]) -> f32 {
    let teams = layout.first().map_or(0, |(_, walks)| walks.len());
    let ranked = |kind: &str, own: bool, team: usize| {
        let fits = layout.iter().filter(|(placed, _)| {
            placed.kind.name == kind && (placed.team.map(|owner| owner.index()) == Some(team)) == own
        });
        let mut walks: Vec<f32> = fits.map(|(_, walks)| walks[team]).collect();
        walks.sort_by(f32::total_cmp);
        walks
    };
    let gap = |kind: &str, own: bool| {
        (1..teams)
            .map(|team| {
                ranked(kind, own, 0)
                    .iter()
                    .zip(ranked(kind, own, team))
                    .map(|(first, other)| (first - other).abs())
                    .sum::<f32>()
            })
            .sum::<f32>()
    };
    let kinds: std::collections::BTreeSet<&str> = layout.iter().map(|(placed, _)| placed.kind.name).collect();
    kinds.into_iter().map(|kind| gap(kind, false) + gap(kind, true)).sum()
}
