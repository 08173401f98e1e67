//! `arena-player`: the game with no studio.

use super::serve;
use arena_player::app::{Game, PlayerApp};
use arena_player::client::JoinOptions;
use arena_tests::{AsciiArena, Window};
use egui::Key;
use serde_json::json;
use std::process::Command;

const PLAYER: &str = env!("CARGO_BIN_EXE_player-under-test");

/// One against one for `seconds`, and then the results until somebody leaves.
fn duel(seconds: u32) -> AsciiArena {
    AsciiArena::quick_duel().set(json!({ "results_time": 600, "win": { "type": "lead", "after": seconds } }))
}

pub fn offline(arena: &AsciiArena) -> Window<PlayerApp> {
    let folder = tempfile::tempdir().unwrap();
    let bundle = folder.path().join("Duels.arenapack");
    arena.publish(&bundle);
    Window::player(Game::of_bundle(&bundle, Some("Ada")).unwrap())
}

#[test]
fn a_bundle_is_played_offline_against_bots_from_the_browser_to_the_results_and_back() {
    let mut window = offline(&duel(3));
    window.wait_for("Duels · version 1").expect("Fill the empty slots with bots").expect_no("Practice bots per team");
    for needs_other_people in ["Join Queue", "Host a game", "Disconnect", "Chat"] {
        window.expect_no(needs_other_people);
    }
    window.click("Fill the empty slots with bots").click("Fewer practice bots").expect("Practice bots per team: 1");
    window.click("Enter").wait_for("Health").expect("Minimap");
    window.wait_for("Results").expect("Ada").expect("because a bot took part");
    window.click("Rematch").wait_for("Health").wait_for("Results");
    window.click("Leave").wait_for("Practice bots per team");
    // It panics if the idle browser goes on repainting.
    window.harness.run();
}

#[test]
fn an_offline_match_stands_still_while_the_settings_are_open_and_they_are_kept() {
    let mut window = offline(&duel(3));
    window.wait_for("Enter").click("Enter").wait_for("Health").key(Key::Escape).expect("Resume");
    window.harness.run_steps(200);
    window.expect_no("Results").click("Names");
    let kept: serde_json::Value = serde_json::from_slice(&std::fs::read(window.path("player.json")).unwrap()).unwrap();
    assert_eq!(kept["names"], false);
    window.click("Leave").wait_for("Fill the empty slots").click("Enter").wait_for("Health").wait_for("Results");
}

#[test]
fn offline_the_browser_leaves_hubs_out() {
    offline(&AsciiArena::starter("Old Keep Hub")).wait_for("Crossfire Control").expect_no("Old Keep Hub");
}

#[test]
fn the_player_joins_a_server() {
    let (_folder, server) = serve(&duel(1), None);
    let mut window =
        Window::player(Game::on_a_server(JoinOptions { address: server.local_url(), ..Default::default() }));
    window.expect("Quit").enter("Your name", "Ada").wait_for("Join Queue");
    window.click("More practice bots").click("Enter").wait_for("because a bot took part");
}

#[test]
fn the_connect_screen_and_its_errors_keep_the_words_of_the_last_game_joined() {
    let french =
        [("Connect go", "Rejoindre"), ("Connect unreachable", "{name} ne répond pas."), ("Browser queue", "Attendre")];
    let arena =
        french.into_iter().fold(duel(1), |arena, (name, text)| arena.amend("message", name, "text", json!(text)));
    let (_folder, server) = serve(&arena, None);
    let mut window =
        Window::player(Game::on_a_server(JoinOptions { address: server.local_url(), ..Default::default() }));
    window.expect("Connect").enter("Your name", "Ada").wait_for("Attendre");
    drop(server);
    window.wait_for("Rejoindre").click("Rejoindre").wait_for("ne répond pas.");
    arena_tests::assert_contains(std::fs::read_to_string(window.path("connect-messages.json")).unwrap(), "Rejoindre");
}

#[test]
fn t_opens_team_chat() {
    let mut window = offline(&duel(60));
    window.wait_for("Enter").click("Enter").wait_for("Health").key(Key::T);
    window.enter("Team chat", "go left").wait_for("Ada (team): go left");
}

#[test]
fn bad_arguments_and_files_get_a_cause_and_an_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("junk.arenapack"), "junk").unwrap();
    std::fs::write(folder.path().join("my.arena"), "").unwrap();
    for (arguments, code, cause) in [
        (&[][..], 2, "<BUNDLE|URL>"),
        (&["a", "b"], 2, "unexpected argument"),
        (&["missing.arenapack"], 1, "missing.arenapack: there is no such file"),
        (&["junk.arenapack"], 1, "junk.arenapack: "),
        (&["my.arena"], 1, "it is a project; publish it"),
        (&["."], 1, "error: .: "),
        (&["ftp://127.0.0.1"], 1, "starts with ws:// or wss://"),
    ] {
        let output = Command::new(PLAYER).args(arguments).current_dir(folder.path()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{arguments:?}: {said}");
        assert!(said.contains(cause), "{arguments:?}: {said}");
    }
}
