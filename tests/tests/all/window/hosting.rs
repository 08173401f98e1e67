use super::serve;
use arena_content::records::{Message, Playlist};
use arena_runtime::lab::Recordings;
use arena_tests::{AsciiArena, Window};
use egui::Key;
use serde_json::json;

fn guest(url: &str, name: &str) -> Window {
    let mut window = Window::open(None);
    window.click("Join a game").type_in("Server", url).enter("Your name", name).wait_for("Join Queue");
    window
}

#[test]
fn two_windows_queue_play_and_are_paid_and_with_a_practice_bot_are_told_why_not() {
    let (_folder, server) = serve(&AsciiArena::quick_duel().set(json!({ "results_time": 600 })), None);
    let [mut first, mut second] = ["Ada", "Bo"].map(|name| guest(&server.local_url(), name));
    first.enter("Chat", "hello").click("Join Queue").wait_for("In the queue for Arena: 1 more needed");
    second
        .wait_for("Ada: hello")
        .click("Join Queue")
        .wait_for("Bo gets 10 XP, Elixir")
        .click("Rematch")
        .wait_for("Waiting for the others")
        .click("Leave")
        .wait_for("10 XP · 0 silver");
    first
        .wait_for("Ada gets 10 XP")
        .click("Leave")
        .wait_for("Join Queue")
        .click("More practice bots")
        .click("Host a game")
        .wait_for("no prizes are paid");
    second.wait_for("Join Ada").click("Join Ada").wait_for("Ada starts it").click("Join Blue");
    first.wait_for("Kick Bo").click("Start").wait_for("because a bot took part").expect("Rematch");
    second.wait_for("Bo would have had 10 XP").enter("Chat", "well played");
    first.wait_for("Bo: well played");
    drop(server);
    second.wait_for("The server has stopped").click("Connect").wait_for("could not be reached");
}

#[test]
fn an_author_hosts_for_friends_joins_and_finds_the_match_in_the_lab() {
    let mut window = Window::open(Some(&AsciiArena::quick_duel().set(json!({ "results_time": 600 })).project));
    window
        .key(Key::F5)
        .click("Host for friends")
        .type_in("Port", "0")
        .pick("Who can join", "Anyone with the password")
        .click("Start hosting")
        .expect("needs a join password");
    window
        .pick("Who can join", "Only this computer")
        .click("Start hosting")
        .expect("Hosting version 1")
        .click("Join")
        .enter("Your name", "Ada")
        .wait_for("Join Queue");
    window
        .click("More practice bots")
        .click("Enter")
        .wait_for("a bot took part")
        .click("Leave")
        .wait_for("Disconnect")
        .click("Disconnect")
        .click("Back to the studio")
        .click("Stop hosting");
    let recordings = window.path("test.recordings");
    window.wait_until(|| Recordings::in_folder(&recordings, "Arena").is_ok_and(|found| found.run.is_some()));
    window
        .click("Lab")
        .click("People")
        .expect("PEOPLE: 1 MATCH")
        .expect("Where players fell")
        .click("Ada")
        .expect("Pause");
}

#[test]
fn a_playlist_is_made_in_the_database_with_settings_of_its_own() {
    let mut window = Window::open(Some(&AsciiArena::quick_duel().project));
    window
        .click("Database")
        .click("Playlists")
        .click("+ New playlist")
        .expect("It has no games yet")
        .click("+ Add game")
        .expect("Every game is ready");
    window.click("1. Arena").enter("Team size", "3").expect("1. Arena · 1 change");
    let (_, playlist) = window.project().all::<Playlist>().next().unwrap();
    assert_eq!(
        (
            json!(playlist.games[0].overrides),
            &window.project().get(playlist.games[0].arena).unwrap().overrides["team_size"]
        ),
        (json!({ "team_size": 3 }), &json!(1))
    );
    window.click("+ Add game").click("Move game 2 up").expect("2. Arena · 1 change");
}

#[test]
fn a_backup_is_restored_from_the_welcome_screen_as_a_new_project() {
    let mut window = Window::open(Some(&AsciiArena::quick_duel().project));
    window.click("Database").click("Playlists").click("+ New playlist").command("close the project");
    std::fs::write(window.path("test.arena"), "ruined").unwrap();
    window.click("Restore a backup").click("test.arena").expect("test restored 1.arena");
    window.project().find("arena", "Arena").unwrap();
    assert_eq!(std::fs::read(window.path("test.arena")).unwrap(), b"ruined");
}

#[test]
fn every_word_of_the_browser_and_the_lobby_is_the_authors() {
    let mut arena = AsciiArena::quick_duel();
    let messages: Vec<Message> = arena.project.all::<Message>().map(|(_, message)| message.clone()).collect();
    for message in messages.iter().filter(|message| {
        ["browser-", "lobby-", "queue-", "hud-", "invite-", "carry-"]
            .iter()
            .any(|start| message.when.starts_with(start))
    }) {
        arena = arena.amend("message", &message.name, "text", json!(format!("«{}»", message.when)));
    }
    let (_folder, server) = serve(&arena, None);
    let mut window = Window::open(None);
    window.click("Join a game").type_in("Server", &server.local_url()).enter("Your name", "Ada");
    let description = &arena.plan().mode.description;
    let names = ["", "Arena Studio", "Ada", "Arena", "Blue", "Orange", description];
    let link = server.link().page();
    for (button, heading) in [("«browser-queue»", "«queue-waiting»"), ("«browser-host»", "«lobby-spectators»")]
    {
        let mut fixed = window.wait_for(button).click(button).wait_for(heading).texts();
        fixed.retain(|text| !text.contains('«') && !text.starts_with(&link) && !names.contains(&text.as_str()));
        assert_eq!(fixed, [""; 0]);
    }
}
