//! Links that bring friends and other devices in, and a game's own menu.

use super::serve;
use arena_player::app::{Game, PlayerApp};
use arena_player::client::JoinOptions;
use arena_runtime::protocol::Link;
use arena_tests::{AsciiArena, Window};
use serde_json::json;

fn open(link: impl ToString) -> Window<PlayerApp> {
    Window::player(Game::on_a_server(JoinOptions { address: link.to_string(), ..Default::default() }))
}

fn link_on<A: eframe::App + 'static>(window: &mut Window<A>) -> Link {
    Link::parse(&window.expect("QR code").texts().into_iter().rfind(|text| text.starts_with("http://")).unwrap())
}

#[test]
fn a_lobbys_link_leads_straight_into_it() {
    let (_folder, server) = serve(&AsciiArena::quick_duel(), Some("open sesame"));
    let mut host = open(server.link());
    host.expect_no("Password")
        .enter("Your name", "Ada")
        .wait_for("Host a game")
        .click("Host a game")
        .wait_for("Spectators");
    let link = link_on(&mut host);
    host.click("Copy the link").expect("Copied").expect("only on this computer");
    open(&link).enter("Your name", "Bo").wait_for("Ada starts it");

    let mut stale = link;
    stale.game = Some(arena_runtime::host::GameId(99));
    open(&stale).enter("Your name", "Cy").wait_for("Join Queue").wait_for("That game");
}

#[test]
fn a_character_is_carried_to_another_device_and_a_wrong_key_costs_nothing() {
    let (_folder, server) = serve(&AsciiArena::quick_duel(), Some("open sesame"));
    let mut first = open(server.link());
    first.enter("Your name", "Ada").wait_for("Another device").click("Another device");
    let link = link_on(&mut first);
    let mut outdated = link.clone();
    outdated.password = Some("old".to_owned());
    let mut second = open(&outdated);
    second.wait_for("The password is wrong").enter("Password", "open sesame").wait_for("Join Queue");
    first.wait_for("You have joined from somewhere else");
    // It is kept, and needs the link no more.
    second.click("Disconnect").click("Connect").wait_for("Join Queue").click("Disconnect");

    let mut forged = link;
    forged.key = Some("0123456789abcdef".to_owned());
    second.enter("Server", &forged.to_string()).wait_for("someone else's");
    second.click("Connect").wait_for("Join Queue");
}

#[test]
fn an_exported_game_has_a_menu_that_plays_offline_and_hosts() {
    let folder = tempfile::tempdir().unwrap();
    let titled = AsciiArena::quick_duel().put("game-title", json!({ "name": "Keep Out", "tagline": "A duel" }));
    titled.publish(&folder.path().join("Keep Out.arenapack"));
    std::fs::write(
        folder.path().join("game.json"),
        r#"{ "bundle": "Keep Out.arenapack", "server": "wss://example.org" }"#,
    )
    .unwrap();
    let mut window = Window::player(Game::exported(folder.path(), None).unwrap());
    window.wait_for("A duel").click("Play online").expect("wss://example.org").click("Main menu");
    window.click("Play against bots").expect("Fill the empty slots").click("Main menu").click("Host for friends");
    window.type_in("Port", "many").click("Start hosting").expect("A port is a whole number");
    window.type_in("Password", "sesame").type_in("Port", "0").click("Start hosting");
    window.enter("Your name", "Ada").wait_for("Invite friends").click("Invite friends");
    assert_eq!(link_on(&mut window).password.as_deref(), Some("sesame"));
    window.click("Back").click("Disconnect").click("Main menu").expect("Play against bots");
}

#[test]
fn the_studio_exports_a_game() {
    let mut window = Window::open(Some(&AsciiArena::quick_duel().project));
    let player = window.path("player.exe");
    std::fs::write(&player, "MZ").unwrap();
    window.command("Go to Publish").pick("Export for", "A desktop").type_in("Player program", player.to_str().unwrap());
    window.click("Export the game").wait_for("test.exe starts the game");
    assert_eq!(window.on_disk("test-desktop/test.arenapack").all::<arena_content::records::Arena>().count(), 1);
}
