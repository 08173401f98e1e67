mod characters;
mod contest;
mod fair_play;
mod games;
mod hubs;
mod mishaps;
mod operating;
mod pages;
mod server;

use arena_tests::{AsciiArena, TestHost};
use serde_json::{Value, json};

/// A request about the arena that an `AsciiArena` has.
fn at_the_arena(kind: &str) -> Value {
    json!({ "type": kind, "name": "arena" })
}

fn simply(kind: &str) -> Value {
    json!({ "type": kind })
}

fn join() -> Value {
    json!({ "type": "join", "game": 1 })
}

/// A duel that outlasts any test.
fn long_duel() -> AsciiArena {
    AsciiArena::quick_duel().set(json!({ "win": { "type": "lead", "after": 600 } }))
}

/// A row of spawns out of each other's sight, with the void below it. It pays 10 XP, and 100 more for winning.
fn ledge_in(mode: &str, settings: Value) -> AsciiArena {
    let floor = "a...........b...........c...........d";
    let usual = json!({ "warm_up.time": 0, "results_time": 600, "fighter.sight_range": 5, "prizes.taking_part.xp": 10, "prizes.winners.xp": 100 });
    AsciiArena::new(mode, &format!("{floor} {}", "_".repeat(floor.len()))).set(usual).set(settings)
}

/// Team Deathmatch, for two minutes.
fn ledge(settings: Value) -> AsciiArena {
    ledge_in("Team Deathmatch", json!({ "win": { "type": "lead", "of": "kills", "after": 120 } })).set(settings)
}

/// `players` is like "A0 B1": each picks that team if there are teams, and the first, who hosts, presses Start.
fn hosted(arena: &AsciiArena, players: &str) -> TestHost {
    let (mut host, has_teams) = (TestHost::new(arena), arena.plan().teams().len() > 1);
    for (place, (name, team)) in players.split(' ').map(|player| player.split_at(1)).enumerate() {
        host.ask(name, if place == 0 { at_the_arena("host") } else { join() });
        host.ask(name, json!({ "type": "pick-team", "team": has_teams.then(|| team.parse::<u16>().unwrap()) }));
    }
    host.ask(&players[..1], simply("start"));
    host
}

fn side_of(host: &TestHost, name: &str) -> u16 {
    host.of(name).view.players.iter().find(|player| player.name == name).unwrap().side.0
}
