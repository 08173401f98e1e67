//! Matches that would otherwise hang or turn sour.

use super::{hosted, join, ledge, ledge_in, side_of, simply};
use arena_content::checklist::Level::Amber;
use arena_runtime::view::Figure;
use arena_runtime::world::Phase;
use arena_runtime::{EndedBy, Match, Setup};
use arena_tests::{AsciiArena, TestHost, assert_contains};
use more_asserts::{assert_gt, assert_lt};
use serde_json::{Value, json};

fn teams(count: usize) -> Value {
    json!(arena_content::records::Team::suggested()[..count])
}

/// Three teams with one life each.
fn three_sided(more: Value) -> AsciiArena {
    ledge(json!({ "teams": teams(3), "respawn.returns": false, "win": "last-alive", "fair_play.idle_after": 0 }))
        .set(more)
}

fn seen(host: &TestHost, viewer: &str) -> String {
    host.of(viewer).view.bodies.iter().map(|body| body.name.as_str()).collect()
}

fn walk(x: f32) -> Value {
    json!({ "type": "input", "movement": [x, 0] })
}

fn say(kind: &str, text: &str) -> Value {
    json!({ "type": kind, "text": text })
}

#[test]
fn a_forfeit_waits_for_someone_who_has_dropped_and_is_called_off_by_a_newcomer() {
    let mut host = hosted(&ledge(json!({})), "A0 B1");
    host.play("AB", 2).inner.lose("B");
    assert_contains(&host.play("A", 59).of("A").view.badges[0].text, "Waiting for an opponent to reconnect");
    assert!(host.play("A", 2).of("A").results[0].forfeit);

    let mut host = hosted(&ledge(json!({})), "A0 B1");
    host.play("AB", 2).ask("B", simply("leave")).play("A", 15).ask("C", join()).play("AC", 30);
    assert_eq!((host.of("A").view.phase, host.of("A").view.badges.len(), side_of(&host, "C")), (Phase::Live, 0, 1));
}

#[test]
fn lopsided_teams_are_evened_at_a_respawn_unless_the_arena_says_not() {
    let sides = |even_teams: bool| {
        let mut host = hosted(&ledge(json!({ "fair_play.even_teams": even_teams })), "A0 B0 C0 D1");
        let before = side_of(host.seconds(5.0), "C");
        host.fall("C").seconds(4.0).fall("B").seconds(4.0);
        assert_eq!(host.of("D").was_told("C moves to Orange to even the teams"), even_teams);
        [before, side_of(&host, "C"), side_of(&host, "B")]
    };
    assert_eq!([true, false].map(sides), [[0, 1, 0], [0, 0, 0]]);
}

#[test]
fn lopsided_teams_are_evened_between_rounds() {
    let mut host = hosted(&ledge_in("Elimination", json!({})), "A0 B0 C0 D1");
    host.fall("D").seconds(8.0);
    assert_eq!(host.of("A").view.players.iter().filter(|player| player.side.0 == 1).count(), 2);
}

#[test]
fn nobody_is_seated_on_a_side_that_is_out() {
    let mut host = hosted(&three_sided(json!({ "team_size": 2 })), "A0 B1 C2");
    host.fall("A").ask("D", join()).ask("E", join()).ask("F", join());
    assert_eq!([side_of(&host, "D"), side_of(&host, "E")], [1, 2]);
    host.of("F").assert_told("no room");
}

#[test]
fn an_idle_player_is_warned_and_then_gives_up_their_slot() {
    let mut host = hosted(&ledge(json!({ "win": { "type": "reach", "count": 50 } })), "A0 B1 C1");
    assert!(!host.play("A", 89).of("B").was_told("give up your slot"));
    host.play("A", 3).of("B").assert_told("Move, or you give up your slot in 10 s");
    assert_contains(&host.of("B").view.badges[0].text, "Idle: removed in 8");
    host.play("AC", 9).of("B").assert_told("idle for too long");
    assert_eq!((&host.of("B").game, host.of("A").view.players.len()), (&None, 2));
    // With nobody at the keys, even a match with no clock is over.
    assert_eq!(host.seconds(105.0).inner.census().matches, 0);
}

#[test]
fn a_carrier_lets_go_at_once_on_dropping_and_after_a_while_idle() {
    let carrying = || {
        let arena = AsciiArena::new("Capture the Flag", "A.........a.B..........b").set(json!({ "warm_up.time": 0 }));
        let mut host = hosted(&arena, "A0 B1");
        host.ask("A", walk(1.0)).seconds(1.0).ask("A", walk(0.0));
        assert_eq!(host.of("B").view.badges.last().unwrap().text, "A");
        host
    };
    let mut host = carrying();
    host.inner.lose("A");
    assert_eq!(host.ticks(2).of("B").view.badges.last().unwrap().text, "0:30");
    let mut host = carrying();
    assert_eq!(host.play("B", 29).of("B").view.badges.last().unwrap().text, "A");
    assert_eq!(host.play("B", 6).of("B").view.badges.last().unwrap().text, "0:25");
    assert_eq!(host.play("AB", 1).of("B").view.badges.last().unwrap().text, "A");
}

#[test]
fn the_bomb_goes_from_someone_who_has_dropped_to_a_teammate() {
    let arena =
        AsciiArena::new("Search and Destroy", "a...................b").marker("Site", json!("bomb-site"), (15, 0), 0);
    let mut host = hosted(&arena.set(json!({ "warm_up.time": 0 })), "A0 B0 C1");
    let carrier = |host: &TestHost, viewer: &str| {
        let view = &host.of(viewer).view;
        let bomb =
            view.shapes.iter().find(|shape| matches!(&shape.figure, Figure::Icon { name, .. } if name == "bomb"));
        view.players.iter().find(|player| Some(player.body) == bomb.unwrap().on).unwrap().name.clone()
    };
    let first = carrier(host.ticks(2), "A");
    let other = if first == "A" { "B" } else { "A" };
    host.inner.lose(&first);
    assert_eq!(carrier(host.ticks(3), other), other);
}

/// A field with Blue's spawn at 10, 10, where everyone has pieces and a long reach.
fn building_site(mode: &str) -> AsciiArena {
    let mut rows = vec![".".repeat(40); 21];
    rows[10] = "..........a............................b".to_owned();
    let arena = AsciiArena::new(mode, &rows.join(" ")).marker("Gate", json!("gate"), (39, 0), 0);
    let arena = arena.amend("mode", mode, "settings.mechanics.building", json!({ "reach": 30, "per_player": 100 }));
    let arena = arena
        .put("kit", json!({ "name": "Mason", "gear": ["Short bow"], "bag": [{ "item": "Barricade", "count": 100 }] }));
    arena.set(json!({ "warm_up.time": 0, "kit": "Mason", "fighter.sight_range": 8 }))
}

fn build(host: &mut TestHost, builder: &str, (x, y): (i32, i32)) {
    let mut command = json!(host.of(builder).view.own.as_ref().unwrap().placing.as_ref().unwrap().rows[0].0.command);
    command["act"]["at"] = json!([x as f32 + 0.5, y as f32 + 0.5]);
    host.ask(builder, json!({ "type": "input", "command": command }));
}

fn pieces(host: &TestHost, viewer: &str) -> usize {
    host.of(viewer).view.shapes.iter().filter(|shape| matches!(shape.figure, Figure::Piece { .. })).count()
}

#[test]
fn a_spawn_cannot_be_walled_in_but_a_crew_can_build_a_fort() {
    let ring = |mode: &str, players: &str, reach: i32| {
        let mut host = hosted(&building_site(mode), players);
        let square = arena_content::grid::Cell::new(10, 10).square(reach);
        let edge = square.filter(|cell| (cell.x - 10).abs().max((cell.y - 10).abs()) == reach);
        edge.for_each(|cell| build(&mut host, "A", (cell.x, cell.y)));
        (pieces(&host, "A"), host.of("A").was_told("it would wall a spawn in"))
    };
    assert_eq!(ring("Team Deathmatch", "A0 B1", 2), (15, true));
    assert_eq!(ring("Team Deathmatch", "A0 B1", 4), (31, true));
    assert_eq!([2, 4].map(|reach| ring("Horde", "A0", reach)), [(15, true), (32, false)]);
}

#[test]
fn a_piece_is_sent_only_to_its_side_and_those_who_see_it() {
    let arena = building_site("Team Deathmatch").amend("item", "Barricade", "kind.tall", json!(true));
    let mut host = hosted(&arena, "A0 B1");
    // Out of B's range, right in front of B, and behind that.
    [(20, 5), (36, 10), (33, 10)].into_iter().for_each(|cell| build(&mut host, "A", cell));
    assert_eq!([pieces(&host, "A"), pieces(&host, "B")], [3, 1]);
}

#[test]
fn a_summon_or_standing_on_a_zone_ends_spawn_protection() {
    let is_protected = |host: &mut TestHost| host.seconds(1.0).of("A").view.own_body().unwrap().protected;
    let arena = ledge(json!({ "respawn.protection": 30 }));
    let summoner =
        arena.put("kit", json!({ "name": "Druid", "abilities": ["Call wolves"] })).set(json!({ "kit": "Druid" }));
    let mut host = hosted(&summoner, "A0 B1");
    assert!(is_protected(&mut host));
    assert!(!is_protected(host.ask("A", json!({ "type": "input", "command": { "ability": 0 } }))));

    let hill = AsciiArena::new("Control", "a...............b").marker("Hill", json!("zone"), (6, 0), 0);
    let mut host = hosted(&hill.set(json!({ "respawn.protection": 30, "warm_up.time": 0 })), "A0 B1");
    assert!(is_protected(&mut host));
    assert!(!is_protected(host.ask("A", walk(1.0))));
}

#[test]
fn with_four_teams_the_round_limit_lets_one_side_get_there() {
    let arena = ledge_in("Elimination", json!({ "teams": teams(4), "rounds.pause": 0, "rounds.countdown": 0 }));
    let arena = arena.set(json!({ "rounds.match_win": { "type": "reach", "of": "rounds", "count": 2 } }));
    let mut host = hosted(&arena, "A0 B1 C2 D3");
    for losers in ["BCD", "ACD", "ABD", "ABC", "ABC"] {
        host.fall(losers).seconds(1.0);
    }
    let result = &host.of("A").results[0];
    assert_eq!((result.winner.as_deref(), result.ended_by), (Some("Pink"), EndedBy::Objective));
}

#[test]
fn bots_alone_are_stopped_at_the_cap_though_someone_who_is_out_watches() {
    let arena = AsciiArena::new(
        "Free-for-All",
        "s....s....s....s....s.....s.....s.....s _______________________________________",
    );
    let arena = arena.set(json!({ "warm_up.time": 0, "respawn.returns": false, "win": "last-alive", "bots.cap": 60, "fighter.health": 1_000_000 }));
    let mut host = TestHost::new(&arena);
    host.ask("A", json!({ "type": "enter", "name": "Arena", "bots": 7 })).fall("A").seconds(61.0);
    assert_eq!(host.of("A").results.len(), 1);
}

#[test]
fn someone_whose_side_is_out_sees_the_map_late_or_not_at_all() {
    let mut host = hosted(&three_sided(json!({ "fair_play.spectator_delay": 10 })), "A0 B1 C2");
    let start = host.of("B").view.own_body().unwrap().at.x;
    assert_eq!(seen(host.fall("A"), "A"), "");
    assert_contains(&host.of("A").view.badges[0].text, "Watching 10 s behind");
    host.seconds(15.0).ask("B", walk(1.0)).seconds(1.0).ask("B", walk(0.0));
    let place = |host: &TestHost| host.of("A").view.bodies.iter().find(|body| body.name == "B").unwrap().at.x;
    assert_eq!((seen(&host, "A").as_str(), place(&host)), ("BC", start));
    assert_gt!(place(host.seconds(10.0)), start + 4.0);

    for spectators in ["team", "nobody"] {
        let mut host = hosted(&three_sided(json!({ "fair_play.spectators": spectators })), "A0 B1 C2");
        assert_eq!(seen(host.fall("A").seconds(40.0), "A"), "", "{spectators}");
    }
}

#[test]
fn an_arena_chooses_what_a_spectator_sees() {
    let watching = |settings| {
        let mut host = hosted(&ledge(settings), "A0 B1");
        host.ask("C", json!({ "type": "join", "game": 1, "watch": true })).ask("A", walk(1.0)).seconds(1.0);
        host
    };
    let lag = |host: TestHost| host.of("A").view.own_body().unwrap().at.x - host.of("C").view.bodies[0].at.x;
    assert_gt!(lag(watching(json!({}))), 4.0);
    assert_lt!(lag(watching(json!({ "fair_play.spectator_delay": 0 }))), 0.02);
    assert_eq!(seen(&watching(json!({ "fair_play.spectators": "team" })), "C"), "");
    watching(json!({ "fair_play.spectators": "nobody" })).of("C").assert_told("takes no spectators");
}

#[test]
fn the_living_do_not_hear_those_who_are_out_and_a_team_can_talk_by_itself() {
    let mut host = hosted(&three_sided(json!({})), "A0 B1 C1 D2 E2");
    host.fall("AE").ask("A", say("say", "ghost")).ask("B", say("say-to-team", "plan")).ask("D", say("say", "hello"));
    host.ask("E", say("say-to-team", "behind you"));
    let hearers =
        |words: &str| "ABCDE".chars().filter(|name| host.of(&name.to_string()).was_told(words)).collect::<String>();
    assert_eq!(["A: ghost", "B (team): plan", "D: hello", "behind you"].map(hearers), ["AE", "BC", "ABCDE", "E"]);
}

#[test]
fn match_start_chests_come_when_the_fight_begins() {
    let arena = AsciiArena::field("Crew Extraction", 30, 3)
        .put("treasure-rule", json!({ "name": "Idols", "rows": [{ "item": "Gold idol" }] }))
        .marker("Hoard", json!({ "type": "loot-area", "treasure": "Idols", "chests": 2 }), (5, 1), 0)
        .marker("Lift", json!("extraction-point"), (20, 1), 0);
    let mut host = hosted(&arena.set(json!({ "warm_up.time": 2 })), "A0");
    let mut chests = |seconds| {
        host.seconds(seconds)
            .of("A")
            .view
            .shapes
            .iter()
            .filter(|shape| matches!(shape.figure, Figure::Floating { .. }))
            .count()
    };
    assert_eq!([chests(1.0), chests(2.0)], [0, 2]);
}

/// A raid on a ledge, with a finale.
fn raid(settings: Value) -> AsciiArena {
    let arena = AsciiArena::new("Crew Extraction", "....s......................... ______________________________")
        .put("treasure-rule", json!({ "name": "Idols", "rows": [{ "item": "Gold idol" }] }))
        .marker("Hoard", json!({ "type": "loot-area", "treasure": "Idols", "radius": 0 }), (15, 0), 0)
        .marker("Lift", json!("extraction-point"), (25, 0), 0);
    arena.fix("Add").set(json!({ "warm_up.time": 0 })).set(settings)
}

#[test]
fn the_finale_needs_as_many_players_as_the_arena_says() {
    let after_a_wipe = |least: u32| {
        hosted(&raid(json!({ "finale_min_players": least })), "A0 B0").fall("AB").of("A").view.arena.clone()
    };
    assert_eq!([2, 3].map(after_a_wipe), ["Map Last Loser Standing", "Arena"]);
    let too_many = raid(json!({ "finale_min_players": 9 }));
    assert!(
        too_many.rows(Amber).iter().any(|row| row.starts_with("The finale needs 9 players")),
        "{:?}",
        too_many.rows(Amber)
    );
}

#[test]
fn a_late_joiner_starts_at_a_spawn_of_the_runs_map_and_then_watches_the_finale() {
    let mut host = hosted(&raid(json!({})), "A0 B0");
    let view = &host.fall("AB").ask("C", join()).ticks(1).of("C").view;
    assert_eq!(
        (view.map.as_deref(), view.own.as_ref().unwrap().camera.map(|at| at.to_array())),
        (Some("Map"), Some([4.5, 0.5]))
    );
    assert_eq!(seen(host.seconds(4.0), "C"), "AB");
}

#[test]
fn the_announcer_turns_at_the_authored_speed() {
    let off_by = |speed: f64| {
        let arena = AsciiArena::new("Last Loser Standing", "###").placed();
        let arena = arena.set(json!({ "warm_up.time": 0, "mechanics.falling-floor.announcer.turn_speed": speed }));
        let mut host = hosted(&arena, "A0 B0 C0");
        host.seconds(3.5);
        ["A", "B", "C"]
            .map(|name| {
                let view = &host.of(name).view;
                let gaze = view.shapes.iter().find_map(|shape| {
                    if let Figure::Head { looks_at, .. } = shape.figure { Some(looks_at) } else { None }
                });
                gaze.unwrap().distance(view.own_body().unwrap().at)
            })
            .into_iter()
            .fold(0.0, f32::max)
    };
    assert_lt!(off_by(3600.0), 0.05);
    assert_gt!(off_by(1.0), 1.0);
}

#[test]
fn the_goal_sentence_is_made_of_messages() {
    let arena = AsciiArena::new("Capture the Flag", "aA......Bb");
    let goal = |arena: &AsciiArena| {
        let view = hosted(arena, "A0 B1").clients.remove("A").unwrap().view;
        (view.goal, view.counting)
    };
    assert_eq!(goal(&arena).0, "Reach 3 captures, or have the most captures after 10 min.");
    let french = [
        ("Goal reach captures", "prenez {count} drapeaux"),
        ("Goal or", "{first} ou {second}"),
        ("Goal lead", "menez aux {name} après {time}"),
        ("Goal minutes", "{count} minutes"),
        ("Counter captures", "drapeaux"),
    ];
    let arena = french.into_iter().fold(arena, |arena, (name, text)| arena.amend("message", name, "text", json!(text)));
    assert_eq!(
        goal(&arena),
        ("Prenez 3 drapeaux ou menez aux drapeaux après 10 minutes.".to_owned(), "drapeaux".to_owned())
    );
}

#[test]
fn the_checklist_warns_of_settings_that_strangers_could_abuse() {
    let lax = json!({ "prizes.active_share": 0, "fair_play.spectator_delay": 0, "fair_play.idle_after": 0, "win": { "type": "reach", "count": 50 } });
    let (arena, usual) = (ledge(lax), ledge(json!({ "win": { "type": "reach", "count": 50 } })).rows(Amber));
    assert_eq!(arena.rows(Amber).len(), usual.len() + 3, "{:?}", arena.rows(Amber));
    assert_eq!(arena.fix("Ask for half the match").fix("Delay their view").fix("Kick idle players").rows(Amber), usual);
}

#[test]
fn a_playtest_removes_nobody_for_idling() {
    let arena = ledge(json!({ "min_players": 1 }));
    let compiled = arena.compile();
    let mut game = Match::new(compiled, Setup::new(1, arena_runtime::BotCount::Authored)).unwrap();
    game.step(&[(arena_runtime::PersonId(0), arena_runtime::Command::Join(Box::default()).into())]);
    assert_eq!(game.play_out().ended_by, EndedBy::Time);
}
