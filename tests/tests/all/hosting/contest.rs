//! Who is paid, when people leave, idle and come back.

use super::{at_the_arena, hosted, join, ledge, side_of, simply};
use arena_runtime::host::{CharacterFile, Stage};
use arena_runtime::world::Phase;
use arena_tests::{TestHost, assert_contains};
use serde_json::json;

/// What each has been paid since they came.
fn gains(host: &TestHost, players: &str) -> Vec<u64> {
    players.chars().map(|name| host.of(&name.to_string()).xp() - 48_000).collect()
}

#[test]
fn a_real_contest_is_paid_once() {
    let mut host = hosted(&ledge(json!({})), "A0 B1");
    host.play("AB", 121);
    assert_eq!(host.of("A").view.results, ["A gets 10 XP", "B gets 10 XP"]);
    assert_eq!(gains(host.seconds(30.0), "AB"), [10, 10]);
}

#[test]
fn a_game_with_everyone_on_one_team_does_not_start() {
    let host = hosted(&ledge(json!({})), "A0 B0");
    host.of("A").assert_told("Everyone is on one team");
    assert_eq!(host.of("B").game.as_ref().unwrap().stage, Stage::Lobby);
}

#[test]
fn those_whom_the_warm_up_leaves_on_one_team_are_split_or_else_wait() {
    let after_leaving = |even_teams: bool| {
        let mut host = hosted(&ledge(json!({ "warm_up.time": 2, "fair_play.even_teams": even_teams })), "A0 B0 C1");
        host.ask("C", simply("leave")).seconds(5.0);
        (host.of("A").view.phase, side_of(&host, "B"))
    };
    assert_eq!([true, false].map(after_leaving), [(Phase::Live, 1), (Phase::Waiting, 0)]);
}

#[test]
fn a_forfeit_pays_only_after_the_first_minute() {
    let ends = |seconds| {
        let mut host = hosted(&ledge(json!({})), "A0 B1");
        host.play("AB", seconds).ask("B", simply("leave")).play("A", 19);
        assert_contains(&host.of("A").view.badges[0].text, "forfeit in 1");
        host.play("A", 2);
        assert_eq!(host.of("A").view.banner.as_deref(), Some("Blue wins by forfeit"));
        assert!(host.of("A").results[0].forfeit);
        (host.of("A").view.results[0].clone(), gains(&host, "AB"))
    };
    assert_eq!(ends(50), ("No prizes are paid, because the other side left so early.".to_owned(), vec![0, 0]));
    assert_eq!(ends(70), ("A gets 110 XP".to_owned(), vec![110, 0]));
}

#[test]
fn being_the_last_alive_because_the_other_left_is_a_forfeit_too() {
    let mut host = hosted(&ledge(json!({ "respawn.returns": false, "win": "last-alive" })), "A0 B1");
    host.play("AB", 3).ask("B", simply("leave")).ticks(2);
    assert_eq!((host.of("A").results[0].winner.as_deref(), gains(&host, "A")), (Some("Blue"), vec![0]));
}

#[test]
fn a_kick_cancels_the_payout_unless_it_is_of_a_spectator() {
    let ends = |kicked: &str| {
        let mut host = hosted(&ledge(json!({})), "A0 B1 C1");
        host.ask("D", json!({ "type": "join", "game": 1, "watch": true })).play("ABC", 100);
        host.ask("A", json!({ "type": "kick", "player": kicked })).play("AB", 21);
        host.of("A").view.results[0].clone()
    };
    assert_eq!(
        ["C", "D"].map(ends),
        ["No prizes are paid, because a player was kicked during the match.", "A gets 10 XP"]
    );
}

#[test]
fn a_client_cannot_send_the_hosts_commands() {
    let mut host = hosted(&ledge(json!({})), "A0 B1");
    for command in ["kick", "disconnect", "reconnect"] {
        host.ask("B", json!({ "type": "input", "command": command }));
    }
    assert_eq!(host.of("B").told.iter().filter(|line| line.contains("cannot be done")).count(), 3);
    assert_eq!(gains(host.play("AB", 121), "AB"), [10, 10]);
}

#[test]
fn someone_who_never_touches_a_key_is_not_paid_and_is_no_opponent() {
    let arena = ledge(json!({ "win": { "type": "lead", "after": 20 } }));
    let mut host = hosted(&arena, "A0 B1 C1");
    host.ask("C", json!({ "type": "say", "text": "brb" })).play("AB", 21);
    assert_eq!(gains(&host, "ABC"), [10, 10, 0]);
    assert_eq!(host.of("A").view.results[2], "C is not paid: they were idle for too much of it.");
    let mut host = hosted(&arena, "A0 B1");
    assert_eq!(gains(host.play("A", 21), "AB"), [0, 0]);
    assert_contains(&host.of("A").view.results[0], "fewer than two sides really played");
}

#[test]
fn a_key_held_against_a_wall_is_not_playing() {
    let mut host = hosted(&ledge(json!({ "fair_play.idle_after": 0 })), "A0 B1 C1");
    host.ask("C", json!({ "type": "input", "movement": [0, -1] })).play("AB", 121);
    assert_eq!(gains(&host, "ABC"), [10, 10, 0]);
}

#[test]
fn a_player_must_be_in_a_quarter_of_the_match() {
    let mut host = hosted(&ledge(json!({})), "A0 B1");
    host.play("AB", 85).ask("C", join()).play("ABC", 10).ask("D", join()).play("ABCD", 26);
    assert_eq!(gains(&host, "ABCD"), [10, 10, 10, 0]);
    assert_eq!(host.of("D").view.results[3], "D is not paid: they were in too little of the match.");
}

#[test]
fn an_arena_can_limit_its_paid_matches_in_a_day() {
    let mut host = hosted(&ledge(json!({ "prizes.daily_limit": 2, "win": { "type": "lead", "after": 2 } })), "A0 B1");
    let again = |host: &mut TestHost| gains(host.play("AB", 3).ask("A", simply("start")), "A")[0];
    assert_eq!([(); 3].map(|()| again(&mut host)), [10, 20, 20]);
    host.play("AB", 3);
    assert_contains(&host.of("A").view.results[0], "A is not paid: they have had this arena's prizes for the day");
    let file = rusqlite::Connection::open(host.players_file()).unwrap();
    file.execute("UPDATE prize SET paid = paid - 86400", []).unwrap();
    assert_eq!(again(host.ask("A", simply("start"))), 30);
}

#[test]
fn someone_who_comes_back_has_their_side_their_deaths_and_their_wait() {
    let mut host = hosted(&ledge(json!({ "respawn.delay": 10, "fair_play.even_teams": false })), "A0 B1 C1 D1");
    host.fall("B").ask("B", simply("leave")).seconds(2.0).ask("B", join()).ticks(1);
    let players = &host.of("A").view.players;
    let back = players.iter().find(|player| player.name == "B").unwrap();
    assert_eq!((players.len(), back.side.0, back.deaths, back.alive), (4, 1, 1, false));
    assert_eq!(back.back_in.map(|wait| wait.0), Some(8.0));
    assert!(host.seconds(8.0).of("B").view.own_body().is_some());
    host.play("ABCD", 121);
    assert_eq!(host.of("A").results[0].players.len(), 4);
}

#[test]
fn leaving_on_ones_feet_costs_the_wait_or_with_no_respawn_the_life() {
    let alive_after = |settings| {
        let mut host = hosted(&ledge(settings), "A0 B1 C1");
        host.ticks(5).ask("B", simply("leave")).ask("B", join());
        [1.0, 3.0].map(|seconds| host.seconds(seconds).of("B").view.own_body().is_some())
    };
    assert_eq!([json!({}), json!({ "respawn.returns": false })].map(alive_after), [[false, true], [false, false]]);
}

#[test]
fn coming_back_gives_no_fresh_consumables_and_charges_each_once() {
    let mut host = hosted(&ledge(json!({ "gear": "own", "rules": "Even Footing" })), "A0 B1 C1");
    let potions = |host: &TestHost| host.of("B").view.own.as_ref().unwrap().quick_slots[0].clone();
    let drink = json!({ "type": "input", "command": potions(&host).command });
    assert_eq!(potions(host.ask("B", drink.clone()).seconds(2.0)).aside, "2");
    assert_eq!(potions(host.ask("B", simply("leave")).ask("B", join()).seconds(20.0)).aside, "2");
    host.ask("B", drink).seconds(2.0).ask("B", simply("leave"));
    let stored = CharacterFile::list(&host.players_file()).unwrap();
    let count = |place: usize| stored[place].1.bag.iter().find(|(item, _)| item == "Healing potion").unwrap().1;
    assert_eq!(count(0) - count(1), 2);
}

#[test]
fn with_a_kit_a_characters_level_gives_no_health() {
    let health = |gear: &str| {
        let arena = ledge(json!({ "gear": gear, "kit": null }));
        let host = hosted(&arena.amend("test-character", "Veteran", "gear", json!([])), "A0 B1");
        host.of("A").view.own.as_ref().unwrap().health.full
    };
    assert_eq!(["kit", "nothing"].map(health), [100.0, 100.0]);
    more_asserts::assert_gt!(health("own"), 105.0);
}

#[test]
fn every_empty_slot_can_be_filled_and_a_bot_gives_way() {
    let mut host = TestHost::new(&ledge(json!({})));
    let bots = |host: &TestHost| {
        host.of("A")
            .view
            .players
            .iter()
            .map(|player| player.bot)
            .fold((0, 0), |(all, bots), bot| (all + 1, bots + u32::from(bot)))
    };
    assert_eq!(bots(host.ask("A", at_the_arena("fill"))), (8, 7));
    assert_eq!(bots(host.ask("B", join())), (8, 6));
    let lobby = host.ask("C", json!({ "type": "fill", "name": "Arena", "lobby": true })).of("C").game.clone().unwrap();
    assert_eq!((lobby.stage, lobby.fill, lobby.needed), (Stage::Lobby, true, 0));
}

#[test]
fn coming_back_pays_no_starting_gold_again() {
    let shop = json!({ "gear": "nothing", "mechanics.shop.starting_gold": 300, "mechanics.shop.gold_per_second": 0 });
    let mut host = hosted(&ledge(shop), "A0 B1 C1");
    host.ticks(5).ask("B", simply("leave")).ticks(2).ask("B", join()).seconds(4.0);
    let gold = |name| {
        host.of(name).view.own.as_ref().unwrap().menus.iter().find(|menu| menu.key == 'N').unwrap().aside.clone()
    };
    assert_eq!(["B", "C"].map(gold), ["300"; 2]);
}

#[test]
fn someone_who_is_away_as_a_round_begins_has_all_its_lives() {
    let mut host = hosted(&ledge(json!({ "rounds.on": true, "rounds.time": 3, "respawn.lives": 3 })), "A0 B1 C1");
    host.ticks(5).ask("B", simply("leave"));
    (0..400).find(|_| matches!(host.ticks(1).of("A").view.phase, Phase::WarmUp { .. })).unwrap();
    host.ask("B", join()).ticks(5);
    let lives = |name| host.of(name).view.badges.iter().any(|badge| badge.text == "Lives: 3");
    assert_eq!(["B", "C"].map(lives), [true; 2]);
}

#[test]
fn an_opponent_who_drops_in_the_warm_up_and_stays_away_forfeits() {
    let mut host = hosted(&ledge(json!({ "warm_up.time": 3 })), "A0 B1");
    host.seconds(1.0).inner.lose("B");
    assert!(host.play("A", 70).of("A").results[0].forfeit);
}
