use super::{at_the_arena, join, long_duel, simply};
use arena_runtime::host::{CharacterFile, Host, Programme, Stage};
use arena_runtime::world::Phase;
use arena_tests::{AsciiArena, TestHost};
use more_asserts::assert_lt;
use serde_json::json;

fn long(settings: serde_json::Value) -> AsciiArena {
    long_duel().set(settings)
}

/// Each player's name and team, as one player's scoreboard has them.
fn roster(host: &TestHost, viewer: &str) -> String {
    let mut players: Vec<String> = host
        .of(viewer)
        .view
        .players
        .iter()
        .map(|player| format!("{}{}", if player.bot { "*" } else { &player.name }, player.side.0))
        .collect();
    players.sort();
    players.join(" ")
}

#[test]
fn the_queue_says_how_many_it_needs_and_forms_whole_teams_each_in_a_match_of_its_own() {
    let mut host = TestHost::new(&long(json!({ "team_size": 2 })));
    assert_eq!(host.ask("ABX", at_the_arena("queue")).of("A").queue, Some(("Arena".to_owned(), 1)));
    assert_eq!(host.ask("X", simply("unqueue")).of("A").queue.as_ref().unwrap().1, 2);
    host.ask("CDEFGHI", at_the_arena("queue")).seconds(1.0);
    assert_eq!([roster(&host, "A"), roster(&host, "E")], ["A0 B1 C0 D1", "E0 F1 G0 H1"]);
    assert_eq!(host.of("A").queue, None);
    assert_eq!(host.of("I").matches, []);
    assert_eq!((host.of("X").browser.listings[0].playing, host.of("X").browser.listings[0].queued), (8, 1));
    host.ask("D", simply("leave")).seconds(1.0);
    assert_eq!(roster(&host, "I"), "A0 B1 C0 I1");
}

#[test]
fn enter_waits_for_the_minimum_and_a_latecomer_sees_what_the_rest_do() {
    let mut host = TestHost::new(&long(json!({ "team_size": 4 })));
    assert_eq!(host.ask("A", at_the_arena("enter")).of("A").view.phase, Phase::Waiting);
    host.ask("B", at_the_arena("enter"))
        .ask("A", json!({ "type": "input", "movement": [1, 0] }))
        .seconds(1.0)
        .ask("C", at_the_arena("enter"));
    let [early, late] = ["A", "C"].map(|name| &host.of(name).view);
    assert_eq!(
        (early.phase, &early.players, &early.sides, early.clock),
        (Phase::Live, &late.players, &late.sides, late.clock)
    );
    assert_eq!(early.bodies.len(), 2);
    early.bodies.iter().zip(&late.bodies).for_each(|(a, b)| assert_lt!(a.at.distance(b.at), 0.02));
    assert_eq!(host.of("B").view.bodies.len(), 1, "B is out of sight of the others");
}

#[test]
fn bots_fill_and_give_way_and_practice_bots_skip_the_wait() {
    let mut host = TestHost::new(&long(json!({ "team_size": 2, "bots.fill": true })));
    assert_eq!(roster(host.ask("A", at_the_arena("enter")), "A"), "*0 *1 *1 A0");
    assert_eq!(roster(host.ask("B", at_the_arena("enter")), "A"), "*0 *1 A0 B1");
    assert_eq!(roster(host.ask("B", simply("leave")), "A"), "*0 *1 *1 A0");
    let mut host = TestHost::new(&long(json!({ "team_size": 4 })));
    host.ask("A", json!({ "type": "queue", "name": "Arena", "bots": 1 }));
    assert_eq!((roster(&host, "A").as_str(), host.of("A").view.phase), ("*0 *1 A0", Phase::Live));
}

#[test]
fn a_hosted_game_has_teams_spectators_kicks_chat_and_a_rematch() {
    let mut host = TestHost::new(&AsciiArena::quick_duel().set(json!({ "team_size": 2, "results_time": 5 })));
    assert!(
        host.ask("A", at_the_arena("host")).ask("A", simply("start")).of("A").was_told("More players are needed: 1")
    );
    host.ask("BCD", join())
        .ask("E", join())
        .ask("BCD", json!({ "type": "pick-team", "team": 0 }))
        .ask("B", simply("start"));
    host.of("E").assert_told("no room");
    host.of("D").assert_told("no room");
    host.of("B").assert_told("Only the game's host");
    host.ask("A", json!({ "type": "kick", "player": "d" }))
        .ask("D", join())
        .ask("E", json!({ "type": "join", "game": 1, "watch": true }));
    assert_eq!(host.of("D").game, None);
    assert_eq!(host.of("D").told.iter().filter(|line| line.contains("removed you")).count(), 2);
    host.ask("E", json!({ "type": "say", "text": "good luck" })).ask("A", simply("start"));
    assert_eq!(
        (roster(&host, "E").as_str(), host.of("E").view.bodies.len(), host.of("E").view.own.is_none()),
        ("A1 B0 C0", 3, true)
    );
    host.ask("E", json!({ "type": "say", "text": "behind you" }))
        .ask("B", json!({ "type": "say", "text": "hello" }))
        .seconds(1.0);
    assert_eq!(
        ["E: good luck", "B: hello", "behind you"].map(|words| host.of("A").was_told(words)),
        [true, true, false]
    );
    assert!(!host.of("D").was_told("good luck"), "{:?}", host.of("D").told);
    assert_eq!(host.of("E").xp() + 10, host.of("A").xp());
    host.ask("A", simply("start")).seconds(7.0);
    assert_eq!((host.of("B").results.len(), host.of("B").game.as_ref().unwrap().stage), (2, Stage::Lobby));
    assert_eq!(host.ask("A", simply("leave")).of("B").game.as_ref().unwrap().host.as_deref(), Some("B"));
}

fn with_a_playlist(more: serde_json::Value) -> AsciiArena {
    let quick = json!({ "win": { "type": "lead", "after": 1 }, "warm_up.time": 0, "results_time": 1, "min_players": 2, "max_players": 2 });
    let mut playlist = json!({ "name": "Tour", "games": [{ "arena": "Arena", "overrides": { "prizes.taking_part.xp": 1 } }, { "arena": "Other", "overrides": quick }] });
    playlist.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    AsciiArena::quick_duel().and_arena("Other", "Free-for-All").put("playlist", playlist)
}

#[test]
fn a_playlist_plays_its_games_with_their_settings_and_then_does_as_it_says() {
    let played = |more, seconds| {
        let mut host = TestHost::new(&with_a_playlist(more));
        host.ask("AB", json!({ "type": "queue", "name": "Tour" })).seconds(seconds);
        host.clients.remove("A").unwrap()
    };
    let [repeat, lobby, disband] =
        ["repeat", "lobby", "disband"].map(|afterwards| played(json!({ "afterwards": afterwards }), 5.0));
    assert_eq!([repeat.arenas(), lobby.arenas()], [vec!["Arena", "Other", "Arena"], vec!["Arena", "Other"]]);
    assert_eq!((lobby.xp(), lobby.game.unwrap().stage, disband.game), (48_001, Stage::Lobby, None));
    let shuffled = played(json!({ "shuffled": true }), 39.0);
    let rounds: std::collections::BTreeSet<_> =
        shuffled.arenas().chunks_exact(2).map(|round| round.join(" ")).collect();
    assert_eq!(rounds, ["Arena Other", "Other Arena"].map(String::from).into());
}

#[test]
fn a_playlist_refuses_impossible_settings_and_is_left_out_while_a_game_is_not_ready() {
    let arena = with_a_playlist(json!({}));
    let refusal = arena
        .try_put(
            "playlist",
            json!({ "name": "Bad", "games": [{ "arena": "Arena", "overrides": { "min_players": 9 } }] }),
        )
        .err()
        .unwrap();
    assert!(refusal.contains("games.0.overrides.min_players"), "{refusal}");
    let selection = arena_content::bundle::Selection::of(&arena.remove("arena", "Other").project);
    assert_eq!(
        (selection.playlists.len(), selection.playlists_left_out[0].findings[0].message.as_str()),
        (0, "Game 2: its arena has been deleted")
    );
}

#[test]
fn a_running_match_stays_on_its_version_and_the_next_takes_the_new() {
    let arena = AsciiArena::quick_duel();
    let mut host = TestHost::new(&arena);
    host.ask("A", at_the_arena("host")).ask("B", join()).ask("A", simply("start"));
    host.publish(&arena.set(json!({ "prizes.taking_part.xp": 500 }))).seconds(1.2);
    assert_eq!(host.of("B").xp(), 48_010);
    host.ask("A", simply("start")).seconds(1.2);
    assert_eq!(
        (host.of("B").xp(), host.of("B").matches.iter().map(|(.., version)| *version).collect::<Vec<_>>()),
        (48_510, vec![1, 2])
    );
}

#[test]
fn an_empty_server_and_an_unpublished_arena_say_so() {
    let arena = AsciiArena::quick_duel();
    assert!(
        TestHost::new(&arena)
            .ask("A", json!({ "type": "enter", "name": "Draft" }))
            .of("A")
            .was_told("Draft is not available")
    );
    let (folder, empty) = (tempfile::tempdir().unwrap(), arena.remove("arena", "Arena"));
    let host = Host::new(
        Programme::of_project(&empty.project, &empty.mechanics).unwrap(),
        CharacterFile::open(&folder.path().join("p")).unwrap(),
    );
    assert_eq!(host.browse().note.as_deref(), Some("This server has no arenas."));
}

#[test]
fn a_dropped_player_stands_still_and_has_a_minute_to_come_back() {
    let mut host = TestHost::new(&long(json!({ "fair_play.idle_after": 0 })));
    host.ask("AB", at_the_arena("queue")).ask("A", json!({ "type": "input", "movement": [1, 0] }));
    let at = host.of("A").view.own_body().unwrap().at;
    host.inner.lose("A");
    host.seconds(59.0).inner.arrive("A").unwrap();
    assert_lt!(host.ticks(1).of("A").view.own_body().unwrap().at.distance(at), 0.02);
    assert!(!host.of("B").was_told("A left"), "{:?}", host.of("B").told);
    host.inner.lose("A");
    assert!(host.seconds(61.0).of("B").was_told("A left"));
}

#[test]
fn no_input_moves_faster_buys_on_credit_or_smuggles_a_character_in() {
    let shop = json!([{ "type": "item", "item": "Storm bow", "price": 5000 }]);
    let mut host = TestHost::new(&long(json!({ "gear": "nothing", "mechanics.shop.rows": shop })));
    host.ask("AB", at_the_arena("queue"));
    let start = ["A", "B"].map(|name| host.of(name).view.own_body().unwrap().at);
    for _ in 0..10 {
        host.ask("AAAAAAAA", json!({ "type": "input", "movement": [1000, 0] }));
    }
    assert!((host.of("A").view.own_body().unwrap().at.x - start[0].x - 4.5 / 2.0).abs() < 0.03);
    assert_eq!(host.of("B").view.own_body().unwrap().at, start[1]);
    host.ask("A", json!({ "type": "input", "command": { "act": { "verb": "buy", "choice": 0 } } })).ticks(3);
    host.ask("A", json!({ "type": "input", "command": { "join": { "name": "Twin", "character": { "level": 999 } } } }));
    assert_eq!(host.of("A").view.own.as_ref().unwrap().weapon, None);
    host.of("A").assert_told("cannot be done");
    assert_eq!(roster(&host, "A"), "A0 B1");
}

#[test]
fn those_who_wait_are_not_stranded_by_a_new_version_or_a_smaller_game() {
    let arena = long(json!({}));
    let mut host = TestHost::new(&arena);
    host.ask("A", at_the_arena("enter"))
        .publish(&arena.set(json!({ "respawn.delay": 9 })))
        .ask("B", at_the_arena("enter"));
    assert_eq!((roster(&host, "A").as_str(), host.of("A").matches[1].2), ("A0 B1", 2));

    let games = json!([{ "arena": "Arena", "overrides": { "team_size": 2 } }, { "arena": "Arena", "overrides": { "win": { "type": "lead", "after": 600 } } }]);
    let mut host = TestHost::new(&with_a_playlist(json!({ "games": games })));
    host.ask("ABCD", json!({ "type": "queue", "name": "Tour" }))
        .seconds(3.0)
        .ask("C", json!({ "type": "say", "text": "my turn" }));
    assert_eq!(
        (roster(&host, "C").as_str(), ["A", "D"].map(|name| host.of(name).was_told("my turn"))),
        ("A0 B1", [false, true])
    );
    assert_eq!(roster(host.ask("A", simply("leave")).ticks(1), "C"), "B1 C0");
}

#[test]
fn nobody_is_put_in_a_run_that_they_could_only_watch() {
    let together = |mode| {
        let mut host = TestHost::new(&AsciiArena::field(mode, 30, 30).placed().set(json!({ "warm_up.time": 0 })));
        host.ask("A", at_the_arena("enter")).ticks(2).ask("B", at_the_arena("enter")).of("A").view.players.len()
    };
    assert_eq!(["Horde", "Crew Extraction"].map(together), [2, 1]);
}

#[test]
fn a_playlist_is_red_under_an_arenas_name_or_once_a_game_has_become_a_hub() {
    let faults = |arena: &AsciiArena| {
        arena_content::bundle::Selection::of(&arena.project).playlists_left_out.remove(0).findings.remove(0).message
    };
    assert!(faults(&with_a_playlist(json!({ "name": "other" }))).contains("same name"));
    let arena = AsciiArena::field("Horde", 9, 9)
        .put("playlist", json!({ "name": "P", "games": [{ "arena": "Arena" }] }))
        .marker("Way", json!({ "type": "portal", "playlist": "P" }), (5, 5), 0);
    assert!(faults(&arena.amend("mode", "Horde", "settings.mechanics.portals", json!({}))).contains("is a hub"));
}

#[test]
fn where_nobody_hosts_a_rematch_starts_once_all_ask_and_otherwise_the_willing_queue_again() {
    let mut host = TestHost::new(&AsciiArena::quick_duel().set(json!({ "results_time": 5 })));
    assert!(host.ask("AB", at_the_arena("queue")).ask("A", simply("start")).of("A").was_told("cannot be done"));
    host.seconds(1.5).ask("A", simply("start"));
    let asked = host.of("B").game.as_ref().unwrap().members.iter().map(|member| member.again);
    assert_eq!((asked.collect::<Vec<_>>(), host.of("B").matches.len()), (vec![true, false], 1));
    assert_eq!(host.ask("B", simply("start")).ticks(1).of("A").matches.len(), 2);
    host.seconds(1.5).ask("B", simply("start")).seconds(5.0);
    assert_eq!(["A", "B"].map(|name| host.of(name).queue.clone()), [None, Some(("Arena".to_owned(), 1))]);
}

#[test]
fn someone_who_leaves_and_comes_back_within_a_tick_is_in_the_match_once() {
    let mut host = TestHost::new(&long(json!({ "team_size": 2 })));
    host.ask("AB", at_the_arena("enter")).inner.ask("A", arena_runtime::host::Request::Leave);
    host.ask("A", at_the_arena("enter")).seconds(3.0).ask("A", json!({ "type": "input", "movement": [1, 0] }));
    let start = host.of("A").view.own_body().unwrap().at;
    assert!(host.seconds(0.5).of("A").view.own_body().unwrap().at.x > start.x + 1.0);
    assert_eq!(roster(&host, "B"), "A0 B1");
}

#[test]
fn a_trigger_that_runs_away_in_one_match_is_stopped_and_no_other_match_notices() {
    let echo = json!({ "type": "signal", "signal": "Echo" });
    let walks = json!({ "type": "compare", "a": { "type": "stat", "stat": "speed", "player": "player" } });
    let script = json!({ "triggers": [{ "when": { "type": "player-becomes", "condition": walks }, "do": [echo] },
        { "name": "Runaway", "when": { "type": "signalled", "signal": "Echo" }, "if": [true], "do": [echo, echo] }] });
    let arena = crate::matches::triggers::try_scripted(&long(json!({ "team_size": 1 })), script).unwrap();
    let mut host = TestHost::new(&arena);
    host.ask("ABCD", at_the_arena("queue")).seconds(2.0);
    host.ask("A", json!({ "type": "input", "movement": [1, 0] })).seconds(1.0);
    assert_eq!(
        ["B", "C"].map(|player| host.of(player).was_told("The trigger Runaway has been stopped")),
        [true, false]
    );
    let before = ["B", "C"].map(|player| host.of(player).view.tick);
    host.seconds(1.0);
    assert_eq!(["B", "C"].map(|player| host.of(player).view.tick), before.map(|tick| tick + 20));
}
