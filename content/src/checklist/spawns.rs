//! Enough spawns, and none that looks straight at an enemy's.

use super::{Finding, Fix, Level, Place, team_rows};
use crate::mechanics::SPAWN;
use crate::{Placed, Plan, words};

/// Beyond this many players, several start beside one spawn.
const MOST_SPAWNS_NEEDED: u32 = 8;
/// In square metres.
const ROOM_FOR_A_PLAYER: f64 = 80.0;

/// How many spawns an arena without teams needs.
pub fn spawns_needed(plan: &Plan) -> usize {
    plan.settings.max_players.div_ceil(plan.settings.squad_size).min(MOST_SPAWNS_NEEDED) as usize
}

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    if !plan.needs_spawns() {
        return crowded(plan).into_iter().collect();
    }
    let mut rows = if plan.teams().is_empty() { vec![enough_for_everyone(plan)] } else { team_rows(plan, SPAWN) };
    rows.extend(enemies_in_sight(plan));
    rows
}

/// Players who are spread over the map should not land in a fight.
fn crowded(plan: &Plan) -> Option<Finding> {
    let cells =
        plan.ground.region_size(super::main_region(plan).filter(|_| plan.scatters() && plan.own_ground().is_none())?);
    let (players, area) = (plan.settings.max_players, cells as f64 * plan.map.cell_size.0 * plan.map.cell_size.0);
    let fit = ((area / ROOM_FOR_A_PLAYER) as u32).max(plan.settings.squad_size + 1);
    let mut settings = plan.settings_json.clone();
    (settings["max_players"], settings["min_players"]) = (fit.into(), plan.settings.min_players.min(fit).into());
    let row = Finding::new(Level::Amber, format!("{players} players are a crush on a map of this size"))
        .at(Place::Setting("max_players".to_owned()));
    (fit < players).then(|| row.edit(&format!("Make it {fit}"), plan.set("", settings).ok()))
}

fn enough_for_everyone(plan: &Plan) -> Finding {
    let (placed, needed) = (plan.live(SPAWN).count(), spawns_needed(plan));
    if placed >= needed {
        return Finding::new(Level::Met, "There are enough spawns for everyone");
    }
    let more = words::count(needed - placed, "more spawn", "more spawns");
    let row = Finding::new(
        Level::Red,
        format!(
            "Place {more}, so that {needed} {} can start apart",
            if plan.settings.squad_size > 1 { "squads" } else { "players" }
        ),
    );
    row.fix(Fix::Add { kind: SPAWN, team: None }).fix(Fix::PlaceForMe)
}

fn enemies_in_sight(plan: &Plan) -> Option<Finding> {
    let range = (plan.settings.fighter.sight_range.0 / plan.map.cell_size.0) as f32;
    let spawns: Vec<&Placed> = plan.live(SPAWN).collect();
    let at = |spawn: &Placed| spawn.marker.at.vec2();
    let (a, b) = spawns.iter().enumerate().find_map(|(index, a)| {
        // Markers are in reading order, so the rest of the list only gets farther down the map.
        let near = spawns[index + 1..].iter().take_while(|b| at(b).y - at(a).y <= range);
        let mut enemies = near.filter(|b| a.team.is_none() || a.team != b.team);
        enemies.find(|b| at(a).distance(at(b)) <= range && plan.ground.grid().in_sight(at(a), at(b))).map(|b| (a, b))
    })?;
    let message = format!("Enemies at {} and {} start in sight of each other", a.marker.name, b.marker.name);
    Some(Finding::new(Level::Amber, message).at(Place::Marker(b.id)))
}
