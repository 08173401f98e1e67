//! Bots and monsters among devices that nobody has told them about.

use super::devices::{device, door, vault, yard};
use arena_content::grid::Cell;
use arena_content::mechanics::devices::cues::*;
use arena_content::mechanics::flags;
use arena_runtime::world::{BodyId, SideId};
use arena_runtime::{BotCount, Event, Setup};
use arena_tests::{AsciiArena, TestMatch, soundness};
use more_asserts::{assert_gt, assert_lt};
use serde_json::json;

/// Bots on the first team, against one person who stands far off at their spawn and cannot be hurt.
fn bots(arena: AsciiArena, count: u32) -> TestMatch {
    let arena = arena.set(json!({ "warm_up.time": 0, "min_players": 1, "team_size": count }));
    let mut game = TestMatch::with(&arena, Setup::new(1, BotCount::Fill));
    game.join(&vec![1; count as usize]);
    (0..count).for_each(|person| game.body_mut(person).protected_until = u32::MAX);
    game
}

fn bot(game: &TestMatch) -> BodyId {
    game.inner.world().present().find(|(_, player)| player.side == SideId(0)).unwrap().1.body
}

/// The enemy's flag is beyond a wall, with a gap at 10, 2 unless it is `sealed`.
fn beyond_a_wall(sealed: bool) -> AsciiArena {
    let gap = if sealed { '#' } else { '.' };
    let rows = format!(
        "a.........#.........b ..........#.......... .A........{gap}......B... ..........#.......... ..........#.........."
    );
    AsciiArena::new("Capture the Flag", &rows)
}

#[test]
fn a_hurt_bot_goes_for_health_and_a_healthy_one_does_not() {
    let mut game = bots(
        beyond_a_wall(false)
            .amend("bot-skill", "Easy", "uses_potions", json!(false))
            .set(json!({ "fighter.health_recovery": 0, "bots.skill": "Easy" }))
            .marker("Pack", device("pickup", json!({})), (3, 4), 0),
        1,
    );
    game.until(flags::TAKEN).until(flags::CAPTURED);
    let id = bot(&game);
    game.inner.world_mut().body_mut(id).health = 30.0;
    assert_eq!((game.until(PICKUP_TAKEN).count(flags::TAKEN), game.inner.world().body(id).health), (1, 80.0));
}

#[test]
fn a_bot_is_waiting_when_a_power_up_comes() {
    let gift =
        json!({ "gives": { "type": "status", "status": "Double damage" }, "first_after": 20, "announced": true });
    let mut game = bots(yard("Team Deathmatch").marker("Quad", device("pickup", gift), (5, 4), 0), 1);
    assert_eq!(game.until(POWER_UP_READY).seconds(1.0).count(PICKUP_TAKEN), 1);
}

#[test]
fn a_bot_goes_round_lava_and_crosses_it_only_where_it_must() {
    let burns = |rows: serde_json::Value| {
        let arena = AsciiArena::new(
            "Capture the Flag",
            "a...............b .A............B.. ................. .................",
        );
        let mut game =
            bots(arena.marker("Moat", device("surface", json!({ "surface": "Lava", "rows": rows })), (8, 2), 0), 1);
        game.until(flags::CAPTURED).count(Event::HIT)
    };
    assert_eq!(burns(json!(["#", "#", "#", ".", "."])), 0);
    assert_gt!(burns(json!(["#", "#", "#", "#", "#"])), 0);
}

#[test]
fn a_bot_loses_sight_of_someone_in_a_bush() {
    let shots = |surface: &str| {
        let arena =
            yard("Team Deathmatch").marker("Patch", device("surface", json!({ "surface": surface })), (7, 3), 0);
        let mut game = bots(arena, 1);
        game.put(0, 7, 4).seconds(1.0).count(Event::ATTACK)
    };
    assert_eq!((shots("Bushes"), shots("Paving").min(1)), (0, 1));
}

#[test]
fn a_bot_takes_a_teleporter_or_a_launcher_there_and_back() {
    for (kind, cue) in [("teleporter", TELEPORTED), ("launcher", LAUNCHED)] {
        let arena = beyond_a_wall(true).marker("Far", device(kind, json!({})), (14, 4), 0);
        let mut game = bots(arena.marker("Near", device(kind, json!({ "to": "Far", "two_way": true })), (6, 0), 0), 1);
        assert_eq!(game.until(flags::CAPTURED).count(cue), 2, "{kind}");
    }
}

#[test]
fn a_bot_takes_a_short_cut_only_if_it_is_shorter() {
    let trips = |exit: i32| {
        let rows = [format!("a{}b", ".".repeat(39)), format!(".A{}B.", ".".repeat(37)), ".".repeat(41)].join(" ");
        let arena =
            AsciiArena::new("Capture the Flag", &rows).marker("Far", device("teleporter", json!({})), (exit, 2), 0);
        bots(arena.marker("Near", device("teleporter", json!({ "to": "Far" })), (5, 2), 0), 1)
            .until(flags::CAPTURED)
            .count(TELEPORTED)
    };
    assert_eq!([trips(35), trips(7)], [2, 0]);
}

#[test]
fn a_bot_presses_the_button_for_a_door_on_its_way() {
    let button = device("button", json!({ "wires": [{ "to": "Gate" }] }));
    let arena =
        beyond_a_wall(false).marker("Gate", door(json!({ "opens": "any-wire", "closes_after": 2 })), (10, 2), 0);
    let mut game = bots(arena.marker("West", button.clone(), (7, 4), 0).marker("East", button, (12, 4), 0), 1);
    assert_eq!(game.until(flags::CAPTURED).count(BUTTON_PRESSED), 2);
}

#[test]
fn a_bot_breaks_what_blocks_it() {
    for kit in ["Archer", "Fighter"] {
        let arena = beyond_a_wall(false).set(json!({ "kit": kit, "bots.kit": kit })).marker(
            "Crate",
            device("breakable", json!({})),
            (10, 2),
            0,
        );
        assert_eq!(bots(arena, 1).until(flags::CAPTURED).count(BREAKABLE_BROKEN), 1, "{kit}");
    }
}

#[test]
fn bots_open_a_vault_together_and_help_a_person_to() {
    let rows = "a.........#.... ..........#.... ............... ..........#.... b.........#....";
    let gift = json!({ "gives": { "type": "status", "status": "Double damage" }, "announced": true });
    let plain = vault(AsciiArena::new("Team Deathmatch", rows), 5);
    assert_eq!(
        bots(plain.clone().marker("Quad", device("pickup", gift), (13, 2), 0), 2)
            .until(PICKUP_TAKEN)
            .count(DOOR_OPENED),
        1
    );
    let mut game = TestMatch::with(
        &plain.set(json!({ "warm_up.time": 0, "min_players": 1, "team_size": 2 })),
        Setup::new(1, BotCount::Fill),
    );
    game.join(&[0, 1, 1]);
    (1..3).for_each(|person| game.body_mut(person).protected_until = u32::MAX);
    game.put(0, 7, 0).interact(0).until(DOOR_OPENED).seconds(10.0);
    assert!(game.inner.world().grid().is_floor(Cell::new(10, 2)));
}

#[test]
fn monsters_come_through_crates_doors_and_teleporters_and_round_lava() {
    let horde = |gap: char| {
        let rows = format!(
            "a.........#.......... ..........#.......... ..........{gap}.......... ..........#.......... ..........#.........."
        );
        let arena = AsciiArena::new("Horde", &rows).marker("Gate", json!("gate"), (19, 2), 0);
        arena.set(json!({ "mechanics.waves.pause": 1 }))
    };
    let far = horde('#').marker("Far", device("teleporter", json!({})), (5, 4), 0);
    let arenas = [
        (horde('.').marker("Crate", device("breakable", json!({})), (10, 2), 0), BREAKABLE_BROKEN),
        (horde('.').marker("Door", door(json!({})), (10, 2), 0), DOOR_OPENED),
        (far.marker("Near", device("teleporter", json!({ "to": "Far" })), (15, 0), 0), TELEPORTED),
        (horde('.').marker("Pool", device("surface", json!({ "surface": "Lava" })), (6, 1), 0), Event::SPAWN),
    ];
    for (arena, cue) in arenas {
        let mut game = arena.start(&[0]);
        let first_hit = *game.until(Event::HIT).log.iter().find(|event| event.kind == Event::HIT).unwrap();
        assert_eq!((first_hit.body, game.count(cue).min(1)), (Some(game.body(0).id), 1), "{cue}");
    }
}

#[test]
fn the_lab_counts_each_devices_use_and_names_those_never_used() {
    let arena = AsciiArena::new("Team Deathmatch", "a.........#.........b ..................... ..........#..........");
    let arena = arena.marker("Gate", door(json!({})), (10, 1), 0).marker(
        "Attic",
        device("pickup", json!({ "first_after": 3600 })),
        (3, 2),
        0,
    );
    let summary = soundness::batch(&arena.set(json!({ "team_size": 2 })).compile(), 2);
    assert_eq!(
        summary.devices.iter().map(|device| (device.name.as_str(), device.share)).collect::<Vec<_>>(),
        [("Attic", 0.0), ("Gate", 1.0)]
    );
    assert!(summary.to_string().lines().any(|line| line.contains("Attic") && line.contains("never used")), "{summary}");
    assert_lt!(summary.stuck_share, 0.01);
}
