//! Everyone has a spawn, or room to start in.

use super::team_rows;
use crate::base::english;
use crate::model::Plan;
use crate::model::finding::{Finding, Fix, Level, Place};
use crate::model::mechanic::SPAWN;
use crate::model::units::TeamNumber;

/// In square metres.
const ROOM_FOR_A_PLAYER: f64 = 80.0;
/// A team of this many is too large for one spawn.
const LARGE_TEAM: u32 = 8;

pub(super) fn check(plan: &Plan) -> Vec<Finding> {
    if !plan.needs_spawns() {
        return crowded(plan).into_iter().collect();
    }
    if plan.teams().is_empty() {
        return vec![enough_for_everyone(plan)];
    }
    let lone = plan.numbered_teams().filter_map(|(team, _)| lone_spawn(plan, team));
    team_rows(plan, SPAWN).into_iter().chain(lone).collect()
}

/// A large team should not all start in one place. People come to a hub one by one, and nobody fights there.
fn lone_spawn(plan: &Plan, team: TeamNumber) -> Option<Finding> {
    let (mut spawns, players) = (plan.of_team(SPAWN, team), plan.settings.size_of(plan.mode.sides, team.index()));
    let spawn = spawns.next()?;
    (players >= LARGE_TEAM && spawns.next().is_none() && !plan.is_open_ended()).then(|| {
        let rest = format!("is the only spawn for {players} players, so they start in a crowd and are easy to ambush");
        Finding::of(Level::Amber, spawn, &rest).fix(Fix::Add { kind: SPAWN, team: Some(team) })
    })
}

/// Players who are spread over the map should not land in a fight.
fn crowded(plan: &Plan) -> Option<Finding> {
    let cells = plan.ground.region_size(plan.main_region().filter(|_| plan.scatters() && plan.own_ground().is_none())?);
    let (players, area) = (plan.settings.max_players, cells as f64 * plan.map.cell_size.0 * plan.map.cell_size.0);
    let fit = ((area / ROOM_FOR_A_PLAYER) as u32).max(plan.settings.squad_size + 1);
    let mut settings = plan.settings_json.clone();
    (settings["max_players"], settings["min_players"]) = (fit.into(), plan.settings.min_players.min(fit).into());
    let row = Finding::new(Level::Amber, format!("{players} players are too many for a map of this size"))
        .at(Place::Setting("max_players".to_owned()));
    (fit < players).then(|| row.edit(&format!("Make it {fit}"), plan.set("", settings).ok()))
}

fn enough_for_everyone(plan: &Plan) -> Finding {
    let (placed, needed) = (plan.live(SPAWN).count(), plan.spawns_needed());
    if placed >= needed {
        return Finding::new(Level::Met, "There are enough spawns for everyone");
    }
    let more = english::count(needed - placed, "more spawn", "more spawns");
    let row = Finding::new(
        Level::Red,
        format!(
            "Place {more}, so that {needed} {} can start apart",
            if plan.settings.squad_size > 1 { "squads" } else { "players" }
        ),
    );
    row.fix(Fix::Add { kind: SPAWN, team: None }).fix(Fix::PlaceForMe)
}
