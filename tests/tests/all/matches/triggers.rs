//! What triggers do in a match, with people played by script.

use super::devices::{device, door, yard};
use arena_content::grid::Cell;
use arena_content::mechanics::devices::cues::{MOVER_STARTED, PICKUP_TAKEN, SEQUENCE_STEPPED, TAKEN};
use arena_content::mechanics::triggers::STOPPED;
use arena_runtime::mechanics::triggers::Verdict;
use arena_runtime::view::Figure;
use arena_runtime::world::SideId;
use arena_runtime::{EndedBy, Event, Match, Setup};
use arena_tests::{AsciiArena, TestMatch, assert_contains};
use more_asserts::{assert_gt, assert_lt};
use serde_json::{Value, json};

/// A Team Deathmatch with a script of the arena's own. Triggers with no name are numbered from 1.
pub fn scripted(script: Value) -> AsciiArena {
    try_scripted(&yard("Team Deathmatch"), script).unwrap()
}

pub fn try_scripted(arena: &AsciiArena, mut script: Value) -> Result<AsciiArena, String> {
    for (number, trigger) in (1..).zip(script["triggers"].as_array_mut().unwrap()) {
        trigger.as_object_mut().unwrap().entry("name").or_insert(format!("Trigger {number}").into());
    }
    let mut body = arena.project.document(arena.project.entry(arena.id.id).unwrap()).body;
    body["script"] = script;
    arena.try_put("arena", body)
}

pub fn add(variable: &str) -> Value {
    json!({ "type": "add", "variable": variable })
}

/// Each owner's, in the order that they joined.
fn values(game: &TestMatch, variable: &str) -> Vec<String> {
    let reading = game.inner.trigger_report().variables.into_iter().find(|one| one.name == variable).unwrap();
    reading.values.into_iter().map(|(_, value)| value).collect()
}

/// One person finishes another, from beside them.
fn finish(game: &mut TestMatch, killer: u32, victim: u32, until: &str) {
    game.put(killer, 4, 2).put(victim, 5, 2).body_mut(victim).health = 0.01;
    game.body_mut(victim).shield = 0.0;
    game.attack(killer, victim).until(until).rest(killer).ticks(1);
}

fn worked_out(value: Value) -> String {
    let set = json!({ "type": "set", "variable": "Result", "value": value });
    let script = json!({ "variables": [{ "name": "Result" }], "lists": [{ "name": "Primes", "of": "numbers", "numbers": [2, 3, 5] }],
        "triggers": [{ "when": { "type": "every", "seconds": 0.5 }, "do": [set] }] });
    values(scripted(script).start(&[0, 0, 1]).seconds(1.0), "Result").remove(0)
}

#[test]
fn values_are_worked_out_and_none_can_fail() {
    let cases = [
        (json!({ "type": "times", "a": { "type": "plus", "a": 2, "b": 3 }, "b": 4 }), "20"),
        (json!({ "type": "divided", "a": 7, "b": 0 }), "0"),
        (json!({ "type": "divided", "a": -1, "b": 9000 }), "0"),
        (json!({ "type": "remainder", "a": 7, "b": 4 }), "3"),
        (json!({ "type": "rounded", "number": 2.5, "way": "up" }), "3"),
        (json!({ "type": "entry", "list": "Primes", "position": 3 }), "5"),
        (json!({ "type": "entry", "list": "Primes", "position": 4 }), "0"),
        (json!({ "type": "count", "group": { "type": "players-on", "team": { "type": "team", "number": 1 } } }), "2"),
        (
            json!({ "type": "sum", "number": { "type": "count", "group": { "type": "allies", "player": "that-player" } } }),
            "2",
        ),
        (json!({ "type": "stat", "stat": "kills", "player": "nobody" }), "0"),
    ];
    for (value, expected) in cases {
        assert_eq!(worked_out(value.clone()), expected, "{value}");
    }
}

#[test]
fn variables_reset_each_life_each_round_or_never() {
    let variables =
        ["life", "round", "never"].map(|resets| json!({ "name": resets, "per": "player", "resets": resets }));
    let counts = ["life", "round", "never"].map(|name| json!({ "type": "add", "variable": name, "of": "player" }));
    let script = json!({ "variables": variables, "triggers": [{ "when": "spawns", "do": counts }] });
    let all = |game: &TestMatch| ["life", "round", "never"].map(|name| values(game, name).remove(0));

    let mut game = scripted(script.clone()).set(json!({ "respawn.delay": 1 })).start(&[0, 1]);
    assert_eq!(all(game.ticks(2).kill(0).seconds(2.0)), ["1", "2", "2"]);
    let mut game = try_scripted(&yard("Elimination"), script).unwrap().start(&[0, 1]);
    assert_eq!(all(game.seconds(10.0).kill(0).seconds(20.0)), ["1", "1", "2"]);
}

#[test]
fn a_timer_ends_a_signal_is_heard_and_a_trigger_wins() {
    let script = json!({ "variables": [{ "name": "Fuse", "holds": "timer" }], "triggers": [
        { "when": "round-starts", "do": [{ "type": "start-timer", "timer": "Fuse", "seconds": 3 }] },
        { "when": { "type": "timer-ends", "timer": "Fuse" }, "do": [{ "type": "signal", "signal": "Boom" }] },
        { "when": { "type": "signalled", "signal": "boom" }, "do": [{ "type": "win", "team": { "type": "team", "number": 2 } }] }] });
    let mut game = scripted(script).start(&[0, 1]);
    assert!(game.seconds(2.5).inner.outcome().is_none());
    let outcome = game.seconds(1.0).inner.outcome().unwrap();
    assert_eq!((outcome.winner, game.inner.play_out().ended_by), (Some(SideId(1)), EndedBy::Objective));
}

#[test]
fn a_condition_fires_once_when_it_has_stayed_true() {
    let near = json!({ "type": "is-within", "place": "player", "metres": 2, "other": { "type": "home", "team": { "type": "other-team", "team": "player" } } });
    let script = json!({ "variables": [{ "name": "Raids" }],
        "triggers": [{ "when": { "type": "player-becomes", "condition": near, "seconds": 2 }, "do": [add("Raids")] }] });
    let mut game = scripted(script).start(&[0, 1]);
    assert_eq!(
        values(game.put(0, 19, 1).seconds(1.5).put(0, 5, 1).ticks(1).put(0, 19, 1).seconds(1.5), "Raids"),
        ["0"]
    );
    assert_eq!(values(game.seconds(6.0), "Raids"), ["1"]);
}

#[test]
fn a_role_changes_its_wearer_and_lasts_through_death() {
    let giant = json!({ "type": "give-role", "players": { "type": "team", "number": 1 }, "role": "Giant" });
    let script = json!({ "roles": [{ "name": "Giant", "health": 300, "size": 200, "can_move": false }],
        "triggers": [{ "when": { "type": "becomes-true", "condition": { "type": "any", "group": "everyone" } }, "do": [giant] }] });
    let mut game = scripted(script).set(json!({ "respawn.delay": 1 })).start(&[0, 1]);
    game.ticks(2).kill(0).seconds(2.0);
    assert_eq!((game.body(0).health, game.body(0).radius()), (game.body(1).health * 3.0, game.body(1).radius() * 2.0));
    let at = game.put(0, 4, 2).body(0).at;
    assert_eq!(game.walk(0, 1.0, 0.0).seconds(1.0).body(0).at, at);
}

#[test]
fn a_role_passes_by_touch_and_comes_back_only_once_they_have_parted() {
    let it = json!({ "type": "wearer", "role": "It" });
    let script = json!({ "roles": [{ "name": "It" }], "variables": [{ "name": "Chaser", "holds": "player" }], "triggers": [
        { "when": "joins", "if": [{ "type": "is-player", "player": "player" }, { "type": "is-ally", "player": "player", "other": "team" }],
          "do": [{ "type": "give-role", "players": "player", "role": "It" }] },
        { "when": { "type": "meets", "role": "It" }, "do": [{ "type": "take-role", "players": "player" },
          { "type": "give-role", "players": "other-player", "role": "It" }, { "type": "set", "variable": "Chaser", "value": it }] }] });
    let mut game = scripted(script).start(&[0, 1]);
    assert_eq!(values(game.ticks(2).put(0, 4, 2).put(1, 5, 2).seconds(1.0), "Chaser"), ["P1"]);
    assert_eq!(values(game.put(1, 9, 2).ticks(2).put(0, 8, 2).ticks(2), "Chaser"), ["P0"]);
}

#[test]
fn each_viewer_has_only_their_own_hud() {
    let script = json!({ "variables": [{ "name": "Deaths", "per": "player", "on_scoreboard": true }], "triggers": [
        { "when": "dies", "do": [{ "type": "add", "variable": "Deaths", "of": "victim" }] },
        { "when": "hud", "if": [{ "type": "is-ally", "player": "viewer", "other": "team" }],
          "do": [{ "type": "show-bar", "label": "Secret", "value": 1, "most": 4 }] }] });
    let mut game = scripted(script).start(&[0, 1]);
    let bars =
        |game: &TestMatch, person| game.view(person).badges.iter().filter_map(|one| one.fill).collect::<Vec<_>>();
    assert_eq!((bars(game.ticks(1), 0), bars(&game, 1)), (vec![0.25], vec![]));
    let columns: Vec<_> = game.kill(1).ticks(1).view(0).players.into_iter().flat_map(|player| player.columns).collect();
    assert_eq!(columns, [("Deaths".to_owned(), "0".to_owned()), ("Deaths".to_owned(), "1".to_owned())]);
}

#[test]
fn a_bot_goes_where_a_trigger_tells_it() {
    let goal = json!({ "type": "hold", "metres": 1, "place": { "marker": "Map/Corner" }, "priority": "urgent" });
    let arena = yard("Team Deathmatch").marker("Corner", json!("point"), (12, 4), 0);
    let arena = try_scripted(&arena, json!({ "triggers": [{ "when": "bot-thinks", "do": [goal] }] })).unwrap();
    let mut game =
        TestMatch::new(&arena.set(json!({ "warm_up.time": 0, "fighter.sight_range": 2, "respawn.protection": 30 })), 1);
    let corner = Cell { x: 12, y: 4 }.centre();
    let away: Vec<f32> = game.seconds(6.0).inner.world().living().map(|(_, body)| body.at.distance(corner)).collect();
    assert!(away.len() == 2 && away.iter().all(|away| *away < 2.5), "{away:?}");
}

#[test]
fn walls_rise_round_a_spawn_but_not_on_it() {
    let walls = json!({ "type": "set-cells", "metres": 1, "place": { "type": "home", "team": "team" } });
    let mut game =
        scripted(json!({ "triggers": [{ "when": { "type": "every", "seconds": 1 }, "do": [walls] }] })).start(&[0, 1]);
    let grid = game.seconds(1.5).inner.world().grid();
    assert_eq!([0, 1, 2].map(|x| grid.is_floor(Cell { x, y: 0 })), [true, false, true]);
}

#[test]
fn a_trigger_that_runs_away_is_stopped_by_name_and_the_rest_go_on() {
    let echo = json!({ "type": "signal", "signal": "Echo" });
    let loops = (0..9).fold(add("Ticks"), |inner, _| json!({ "type": "for-each-player", "do": [inner] }));
    let spawn = json!({ "type": "spawn-party", "party": { "party": "Wolves" }, "place": "anywhere" });
    let runaways = [
        json!({ "when": { "type": "signalled", "signal": "Echo" }, "if": [true], "do": [echo, echo] }),
        json!({ "when": { "type": "signalled", "signal": "Echo" }, "do": [loops] }),
        json!({ "when": { "type": "every", "seconds": 0.05 }, "do": [{ "type": "for-each-player", "do": [spawn, spawn, spawn] }] }),
        json!({ "when": { "type": "every", "seconds": 0.05 }, "do": [{ "type": "drop", "drop": "Gem", "count": 50, "place": "anywhere" }] }),
    ];
    for mut runaway in runaways {
        runaway["name"] = "Runaway".into();
        let script = json!({ "variables": [{ "name": "Ticks" }, { "name": "Seconds" }], "drops": [{ "name": "Gem" }], "triggers": [runaway,
            { "when": { "type": "every", "seconds": 1 }, "do": [add("Seconds"), echo] }] });
        let arena = yard("Team Deathmatch")
            .put("party", json!({ "name": "Wolves", "members": [{ "monster": "Wolf", "count": 20 }] }));
        let mut game = try_scripted(&arena, script).unwrap().start(&[0, 0, 1, 1]);
        assert_contains(game.until(STOPPED).told(0).join("\n"), "The trigger Runaway has been stopped");
        let before: u32 = values(&game, "Seconds")[0].parse().unwrap();
        assert_eq!(values(game.seconds(1.0), "Seconds"), [(before + 1).to_string()], "{runaway}");
        assert_eq!(game.count(STOPPED), 1);
    }
}

#[test]
fn the_trace_names_the_condition_that_failed_and_changes_nothing() {
    let late = json!({ "type": "compare", "a": "clock", "b": 2.5 });
    let script = json!({ "variables": [{ "name": "Count" }], "triggers": [
        { "when": { "type": "every", "seconds": 2 }, "if": [true, late], "do": [{ "type": "add", "variable": "Count", "amount": "random-number" }] }] });
    let arena = scripted(script).set(json!({ "warm_up.time": 0 })).compile();
    let [mut plain, mut traced] = [(); 2].map(|_| Match::new(arena.clone(), Setup::bots_only(3)).unwrap());
    traced.trace_triggers();
    (0..100).for_each(|_| _ = (plain.step(&[]), traced.step(&[])));
    let verdicts: Vec<_> = traced.trigger_report().trace.into_iter().map(|line| line.verdict).collect();
    assert_eq!(
        verdicts,
        [Verdict::Failed("the seconds played in this round is at least 2.5".to_owned()), Verdict::Fired]
    );
    assert_eq!(plain.state_hash(), traced.state_hash());
}

#[test]
fn a_variable_is_in_the_state_hash() {
    let hash = |starts_at: u32| {
        let script = json!({ "variables": [{ "name": "Count", "starts_at": starts_at }], "triggers": [{ "when": "spawns", "do": [add("Count")] }] });
        scripted(script).start(&[0, 1]).ticks(3).inner.state_hash()
    };
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn a_tag_scores_for_an_enemy_and_is_denied_by_a_friend() {
    let mut game = yard("Kill Confirmed").start(&[0, 1, 1]);
    game.put(1, 5, 2).kill(1).put(2, 5, 2).seconds(1.0).put(2, 8, 2).put(0, 5, 2).ticks(2);
    assert_eq!(values(&game, "Tags"), ["0", "0", "0"]);
    assert_eq!(values(game.kill(2).put(0, 8, 2).seconds(1.0), "Tags"), ["1", "0", "0"]);
}

#[test]
fn the_frozen_do_not_die_and_are_thawed_by_a_friend() {
    let mut game = yard("Freeze Tag").start(&[0, 1, 1]);
    game.seconds(10.0).put(1, 5, 2).kill(1).ticks(1);
    let at = game.body(1).at;
    assert_eq!((game.walk(1, -1.0, 0.0).seconds(1.0).body(1).at, game.player(1).deaths), (at, 0));
    assert_lt!(game.put(2, 6, 2).seconds(4.0).body(1).at.x, at.x - 1.0);
    assert_eq!(game.rest(1).put(2, 18, 2).kill(1).kill(2).ticks(2).count(Event::ROUND_WON), 1);
}

#[test]
fn a_kill_in_gun_game_changes_the_weapon_and_the_score() {
    let arena = AsciiArena::new("Gun Game", "s.........s ........... ...........").set(json!({ "max_players": 2 }));
    let mut game = arena.start_with([Default::default(), Default::default()]);
    let before = game.ticks(2).own(0).weapon.unwrap().name;
    finish(&mut game, 0, 1, Event::KILL);
    assert_eq!((values(&game, "Level"), game.player(0).score), (vec!["1".to_owned(), "0".to_owned()], 1));
    assert_eq!([before, game.own(0).weapon.unwrap().name], ["Storm bow", "Ember staff"]);
    assert_gt!(game.view(0).badges.iter().find_map(|badge| badge.fill).unwrap(), 0.1);
}

fn team(number: u32) -> Value {
    json!({ "type": "team", "number": number })
}

/// One trigger, which does these after a second.
fn soon(arena: &AsciiArena, actions: Value) -> AsciiArena {
    let when = json!({ "type": "becomes-true", "condition": { "type": "compare", "a": "clock", "b": 1 } });
    let script = json!({ "variables": [{ "name": "Result" }], "triggers": [{ "when": when, "do": actions }] });
    try_scripted(arena, script).unwrap()
}

#[test]
fn a_door_and_a_spawn_change_hands() {
    let arena = yard("Team Deathmatch").marker("Door", door(json!({ "opens": "near" })), (10, 2), 1).marker(
        "Outpost",
        json!({ "type": "spawn" }),
        (3, 4),
        1,
    );
    let hand = |name| json!({ "type": "give-marker", "markers": { "marker": name }, "team": team(2) });
    let mut game = soon(&arena, json!([hand("Door"), hand("Outpost")])).start(&[0, 1]);
    let state = |game: &TestMatch| {
        let world = game.inner.world();
        (world.grid().is_floor(Cell::new(10, 2)), [0, 1].map(|side| world.spawns_of(SideId(side)).count()))
    };
    assert_eq!(state(game.put(1, 11, 2).seconds(0.5)), (false, [2, 1]));
    assert_eq!(state(game.seconds(1.5)), (true, [1, 2]));
}

#[test]
fn a_copy_of_a_pickup_is_taken_once_and_one_of_a_carryable_can_be_cleared_away() {
    let arena = yard("Team Deathmatch")
        .marker("Pack", device("pickup", json!({ "comes_back_after": 1 })), (15, 4), 0)
        .marker("Ball", device("carryable", json!({})), (16, 4), 0)
        .marker("Here", json!({ "type": "point" }), (5, 4), 0);
    let copy = |name| json!({ "type": "spawn-copy", "marker": { "marker": name }, "place": { "marker": "Here" } });
    let mut game = soon(&arena, json!([copy("Pack"), copy("Ball"), copy("Ball")])).start(&[0, 1]);
    game.seconds(2.0).body_mut(0).health = 1.0;
    game.put(0, 5, 4).seconds(3.0);
    assert_eq!([game.count(PICKUP_TAKEN), game.count(TAKEN)], [1, 1]);
    assert_eq!(game.own(0).controls.len(), 1);

    let clear = json!({ "type": "remove-copies", "markers": { "marker": "Ball" } });
    let mut game = soon(&arena, json!([copy("Ball"), clear])).start(&[0, 1]);
    assert_eq!(game.seconds(2.0).put(0, 5, 4).seconds(1.0).count(TAKEN), 0);

    let flood = json!({ "name": "Flood", "when": { "type": "every", "seconds": 0.05 }, "do": [copy("Pack")] });
    let mut game = try_scripted(&arena, json!({ "triggers": [flood] })).unwrap().start(&[0, 1]);
    assert_contains(game.until(STOPPED).told(0).join("\n"), "The trigger Flood has been stopped");
}

#[test]
fn a_counted_variable_wins_by_its_name_and_is_in_the_result() {
    let arena = yard("Team Deathmatch").set(json!({ "win": { "type": "reach", "of": "Gold Bars", "count": 3 } }));
    let script = |name| {
        let earn = json!({ "type": "add", "variable": name, "of": team(2) });
        json!({ "variables": [{ "name": name, "per": "team", "is_counted": true }],
            "triggers": [{ "when": { "type": "every", "seconds": 1 }, "do": [earn] }] })
    };
    let mut game = try_scripted(&arena, script("Gold bars")).unwrap().start(&[0, 1]);
    assert_eq!(game.view(0).goal, "Reach 3 gold bars.");
    let result = game.seconds(4.0).inner.result().unwrap();
    assert_eq!((result.winner.unwrap(), result.sides[1].counters["gold-bars"]), ("Orange".to_owned(), 3));
    assert_contains(try_scripted(&arena, script("Kills")).err().unwrap(), "already count something of that name");
}

#[test]
fn one_player_is_put_out_and_another_is_given_lives() {
    let one_of = |number| json!({ "type": "random-player", "players": { "type": "players-on", "team": team(number) } });
    let actions =
        json!([{ "type": "put-out", "players": one_of(1) }, { "type": "set-lives", "players": team(2), "lives": 1 }]);
    let mut game = soon(&yard("Team Deathmatch"), actions).start(&[0, 0, 1]);
    game.seconds(2.0).kill(2).seconds(10.0);
    let alive = [0, 1, 2].map(|person| u8::from(game.body(person).alive));
    assert_eq!((alive[0] + alive[1], alive[2], game.player(0).deaths + game.player(1).deaths), (1, 0, 0));
}

#[test]
fn players_are_told_apart_by_kit_and_by_tag_and_their_charges_can_be_changed() {
    let arena = yard("Team Deathmatch")
        .put(
            "item",
            json!({ "name": "Darts", "kind": { "type": "weapon", "charges": 9 }, "own": { "tags": ["Sharp"] } }),
        )
        .put("kit", json!({ "name": "Thrower", "gear": ["Darts"] }))
        .set(json!({ "team_rules": [{ "team": 1, "kit": "Thrower" }] }));
    let result = |first: Value, value: Value| {
        let actions = json!([first, { "type": "set", "variable": "Result", "value": value }]);
        values(soon(&arena, actions).start(&[0, 0, 1]).seconds(2.0), "Result").remove(0)
    };
    let those = |condition| json!({ "type": "count", "group": { "type": "players-where", "condition": condition } });
    let nothing = || json!({ "type": "note" });
    assert_eq!(
        result(nothing(), those(json!({ "type": "has-kit", "player": "that-player", "kit": { "kit": "Thrower" } }))),
        "2"
    );
    assert_eq!(result(nothing(), those(json!({ "type": "bears-tag", "player": "that-player", "tag": "sharp" }))), "2");
    let charges = json!({ "type": "sum", "number": { "type": "stat", "stat": "charges", "player": "that-player" } });
    assert_eq!(result(json!({ "type": "add-charges", "players": "everyone", "charges": -4 }), charges), "10");
}

#[test]
fn a_shot_passes_through_those_who_share_an_allied_role() {
    let ally = json!({ "type": "give-role", "players": { "type": "players-on", "team": team(1) }, "role": "Pack" });
    let join = json!({ "type": "give-role", "players": { "type": "players-on", "team": team(2) }, "role": "Pack" });
    let script = json!({ "roles": [{ "name": "Pack", "allied": true }], "triggers": [{ "when": "round-starts", "do": [ally, join] }] });
    let teams = json!([{ "name": "A" }, { "name": "B" }, { "name": "C" }]);
    let arena =
        yard("Team Deathmatch").marker("c", json!({ "type": "spawn" }), (20, 4), 3).set(json!({ "teams": teams }));
    let mut game = try_scripted(&arena, script).unwrap().start(&[0, 1, 2]);
    game.seconds(3.0).put(0, 2, 2).put(1, 4, 2).put(2, 7, 2).attack(0, 2).seconds(1.5);
    assert_eq!([1, 2].map(|person| game.body(person).health < game.body(person).full_health()), [false, true]);
}

#[test]
fn cells_that_a_trigger_sets_are_drawn_for_those_who_see_them() {
    let drawn = |terrain: &str, sight: u32| {
        let cells = json!({ "type": "set-cells", "metres": 1, "terrain": terrain, "place": { "type": "home", "team": { "type": "team", "number": 1 } } });
        let arena = scripted(json!({ "triggers": [{ "when": "round-starts", "do": [cells] }] }));
        let mut game = arena.set(json!({ "fighter.sight_range": sight })).start(&[0, 1]);
        let shapes = game.put(0, 15, 4).put(1, 5, 0).ticks(2).view(1).shapes;
        let cells = shapes.iter().flat_map(|shape| match &shape.figure {
            Figure::Tiles { cells, .. } => cells.clone(),
            _ => vec![shape.at],
        });
        cells.map(Cell::at).any(|cell| cell == Cell::new(1, 0))
    };
    assert_eq!(["wall", "low cover", "void", "floor"].map(|terrain| drawn(terrain, 30)), [true, true, true, false]);
    assert!(!drawn("wall", 2));
}

#[test]
fn a_change_of_team_lasts_until_the_round_ends() {
    let turn = json!({ "type": "change-team", "players": "victim", "team": { "type": "team", "number": 1 } });
    let arena = scripted(json!({ "triggers": [{ "when": "dies", "do": [turn] }] }));
    let mut game = arena.set(json!({ "rounds.on": true, "rounds.time": 3 })).start(&[0, 1, 1]);
    let sides =
        |game: &TestMatch| (game.player(1).side.0, game.body(1).side.0, game.inner.world().side(SideId(1)).members);
    assert_eq!(sides(game.kill(1).ticks(1)), (0, 0, 1));
    assert_eq!(sides(game.until(Event::LIVE)), (1, 1, 2));
}

#[test]
fn a_trigger_operates_a_door_a_mover_and_a_sequence() {
    let operated = |kind: Value, seconds: f32| {
        let arena =
            yard("Team Deathmatch").marker("One", json!("point"), (3, 3), 0).marker("Two", json!("point"), (4, 3), 0);
        let arena = arena.marker("It", kind, (10, 2), 0).amend("marker", "It", "own.tags", json!(["It"]));
        let operate = json!({ "type": "operate", "markers": { "type": "tagged", "tag": "It" }, "seconds": seconds });
        let triggers = json!([{ "when": { "type": "every", "seconds": 3 }, "do": [operate] }]);
        try_scripted(&arena, json!({ "triggers": triggers })).unwrap().start(&[0, 1])
    };
    let mut game = operated(door(json!({ "opens": "all-wires", "closes_after": 0 })), 1.0);
    let is_open = [2.5, 1.0, 1.0].map(|seconds| game.seconds(seconds).inner.world().grid().is_floor(Cell::new(10, 2)));
    assert_eq!(is_open, [false, true, false]);

    let mut game = operated(device("mover", json!({ "moves": "wired", "path": [[18.5, 2.5]] })), 1.0);
    assert_eq!([2.5, 1.0, 1.0, 2.0].map(|seconds| game.seconds(seconds).count(MOVER_STARTED)), [0, 1, 1, 2]);

    let mut game = operated(device("sequence", json!({ "members": ["One", "Two"], "every": null })), 1.0);
    assert_eq!([2.5, 2.0, 2.0].map(|seconds| game.seconds(seconds).count(SEQUENCE_STEPPED)), [1, 2, 3]);
}

#[test]
fn walls_leave_a_cell_to_stand_on() {
    let walls = json!({ "type": "set-cells", "metres": 9, "place": "anywhere" });
    let arena = AsciiArena::new("Free-for-All", "..... .....").set(json!({ "scatter": true }));
    let script = json!({ "triggers": [{ "when": { "type": "every", "seconds": 1 }, "do": [walls] }] });
    let mut game = try_scripted(&arena, script).unwrap().start(&[0, 1]);
    let at = game.seconds(1.5).body(0).at;
    let grid = game.inner.world().grid();
    assert_eq!(grid.cells().filter(|cell| grid.is_floor(*cell)).collect::<Vec<_>>(), [Cell::at(at)]);
}

#[test]
fn shots_in_flight_have_a_limit() {
    let fan = json!({ "type": "projectile", "range": 200, "speed": 1, "shots": 16, "spread": 5 });
    let arena = yard("Team Deathmatch").put("ability", json!({ "name": "Hail", "action": { "delivery": fan } }));
    let east = json!({ "type": "home", "team": { "type": "team", "number": 2 } });
    let fire = json!({ "type": "use-ability", "players": "everyone", "ability": { "ability": "Hail" }, "place": east });
    let script = json!({ "triggers": [{ "when": { "type": "every", "seconds": 0.05 }, "do": vec![fire; 10] }] });
    let shapes = try_scripted(&arena, script).unwrap().start(&[0]).seconds(3.0).view(0).shapes;
    assert_eq!(shapes.iter().filter(|shape| matches!(shape.figure, Figure::Shot { .. })).count(), 5000);
}

#[test]
fn a_role_that_grows_its_wearer_takes_up_the_room_at_once() {
    let grow = json!({ "type": "give-role", "players": "everyone", "role": "Giant" });
    let script = json!({ "roles": [{ "name": "Giant", "size": 250 }],
        "triggers": [{ "when": { "type": "every", "seconds": 2 }, "do": [grow] }] });
    let mut game = scripted(script).start(&[0, 1]);
    game.put(0, 4, 2).put(1, 5, 2).seconds(3.5);
    assert_gt!(game.body(0).at.distance(game.body(1).at), game.body(0).radius() * 1.9);
}

/// Every second.
pub fn with_monsters_cleared(arena: &AsciiArena) -> AsciiArena {
    let clear = json!({ "when": { "type": "every", "seconds": 1 }, "do": [{ "type": "remove-monsters" }] });
    try_scripted(arena, json!({ "triggers": [clear] })).unwrap()
}

#[test]
fn a_variable_that_is_named_like_a_phrase_is_not_taken_for_one() {
    let arena =
        scripted(json!({ "variables": [{ "name": "win" }], "triggers": [{ "when": "joins", "do": [add("win")] }] }));
    assert_eq!(["add", "win"].map(|phrase| arena.plan().triggers_say(&[phrase])), [true, false]);
}

#[test]
fn a_drops_variables_go_with_it() {
    let gems = json!({ "type": "dropped", "drop": "Gem" });
    let mark = json!({ "type": "add", "variable": "Worth", "of": "that-marker" });
    let script = json!({ "drops": [{ "name": "Gem" }], "variables": [{ "name": "Worth", "per": "marker", "resets": "never" }],
        "triggers": [{ "when": "round-starts", "do": [{ "type": "drop", "drop": "Gem", "place": "anywhere" },
          { "type": "for-each-marker", "markers": gems, "do": [mark] }] }] });
    let mut game = try_scripted(&yard("Elimination"), script).unwrap().start(&[0, 1]);
    game.seconds(10.0).kill(0).seconds(20.0);
    assert_eq!((game.inner.world().round(), values(&game, "Worth")), (2, vec!["1".to_owned()]));
}

#[test]
fn a_monster_whose_place_another_has_taken_is_nobody() {
    let spawn =
        json!({ "type": "spawn-party", "party": { "party": "Spirit wolves" }, "place": "anywhere", "duty": "stand" });
    let first =
        json!({ "type": "set", "variable": "First", "value": { "type": "random-player", "players": "monsters" } });
    let known = json!({ "type": "variable", "variable": "First" });
    let script = json!({ "variables": [{ "name": "First", "holds": "player" }, { "name": "Known" }], "triggers": [
        { "when": "round-starts", "do": [spawn, first] },
        { "when": { "type": "every", "seconds": 2 }, "do": ["remove-monsters", spawn] },
        { "when": { "type": "every", "seconds": 1 }, "if": [{ "type": "same", "a": known, "b": known }], "do": [add("Known")] }] });
    let mut game = scripted(script).start(&[0, 1]);
    assert_eq!(values(game.seconds(1.5), "Known"), ["1"]);
    let soon_after = values(game.seconds(8.0), "Known");
    assert_eq!(values(game.seconds(4.0), "Known"), soon_after);
}
