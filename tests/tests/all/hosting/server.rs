use super::long_duel;
use crate::commands::RUNTIME;
use arena_content::Vec2;
use arena_runtime::host::{CharacterFile, Request};
use arena_runtime::lab::Recordings;
use arena_runtime::server::{Hello, Opening, Options, Server, status_of};
use arena_runtime::view::{Change, Prediction};
use arena_runtime::{Intent, PersonId};
use arena_tests::{AsciiArena, RemoteClient, ServerProcess};
use more_asserts::assert_gt;
use serde_json::json;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use tap::Tap;
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message};

pub fn options(folder: &TempDir, arena: &AsciiArena) -> Options {
    arena.publish(&folder.path().join("game.arenapack"));
    let mut options = Options::new(&folder.path().join("game.arenapack"), &folder.path().join("players"));
    options.listen.set_port(0);
    options
}

#[track_caller]
pub fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never came to pass");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn two_clients_are_paid_and_recorded_and_only_a_whole_new_bundle_is_taken_up() {
    let (folder, arena) = (tempfile::tempdir().unwrap(), AsciiArena::quick_duel());
    let (mut options, recordings) = (options(&folder, &arena), folder.path().join("recordings"));
    options.record = Some(recordings.clone());
    let server = Server::start(options.clone()).unwrap();
    let mut clients = ["A", "B"].map(|name| RemoteClient::new(&server.local_url(), name));
    let mut play = |xp| {
        clients.iter_mut().for_each(|client| _ = client.queue());
        clients.each_mut().map(|client| client.until(|seen| seen.xp() == xp).matches.last().unwrap().2)
    };
    let whole = std::fs::read(&options.bundle).unwrap();
    std::fs::write(&options.bundle, &whole[..whole.len() / 2]).unwrap();
    eventually(|| server.status().refused_bundle.is_some_and(|why| why.contains("damaged or cut short")));
    assert_eq!(play(10), [1, 1]);
    arena.set(json!({ "prizes.taking_part.xp": 500 })).publish(&options.bundle);
    eventually(|| {
        status_of(&server.local_url(), None)
            .is_ok_and(|status| status.census.version == 2 && status.refused_bundle.is_none())
    });
    assert_eq!(play(510), [2, 2]);
    drop(server);
    let found = Recordings::in_folder(&recordings, "Arena").unwrap();
    assert_eq!(
        (found.run.unwrap().summary().matches, found.of_other_versions, found.matches[0].1.prizes.paid[0].xp),
        (1, 1, 500)
    );
}

#[test]
fn signing_in_wants_the_password_the_protocol_and_the_owners_token() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options(&folder, &AsciiArena::quick_duel());
    let mut public = options.clone();
    public.listen.set_ip(std::net::Ipv4Addr::UNSPECIFIED.into());
    assert!(Server::start(public).err().unwrap().to_string().contains("needs a join password"));
    options.password = Some("sesame".to_owned());
    let server = Server::start(options).unwrap();
    let (url, hello) = (server.local_url(), Hello::new("Ada", "0123456789abcdef", Some("sesame".to_owned())));
    let mut owner = RemoteClient::with(&url, hello.clone());
    owner.until(|seen| seen.character.is_some());
    let turned_away = [
        (hello.clone().tap_mut(|hello| hello.password = None), "needs a password"),
        (hello.clone().tap_mut(|hello| hello.password = Some("open".to_owned())), "password is wrong"),
        (
            hello
                .clone()
                .tap_mut(|hello| (hello.name, hello.token) = ("ADA".to_owned(), "another long token".to_owned())),
            "someone else's",
        ),
        (hello.clone().tap_mut(|hello| hello.name = "Ada\u{200b}".to_owned()), "visible characters"),
        (hello.clone().tap_mut(|hello| hello.token = "short".to_owned()), "A token is 16"),
        (hello.clone().tap_mut(|hello| hello.protocol = 2), "speaks version 1"),
    ];
    for (mut client, reason) in turned_away.map(|(hello, reason)| (RemoteClient::with(&url, hello), reason)) {
        client.until(|seen| seen.gone).assert_told(reason);
        assert_eq!(client.state.character, None, "{reason}");
    }
    assert!(status_of(&url, None).err().unwrap().to_string().contains("needs a password"));
    RemoteClient::with(&url, hello).until(|seen| seen.character.is_some());
    assert!(owner.until(|seen| seen.gone).was_told("somewhere else"));
}

fn raw(url: &str, name: &str) -> tungstenite::WebSocket<tungstenite::stream::MaybeTlsStream<std::net::TcpStream>> {
    let mut socket = tungstenite::connect(url).unwrap().0;
    socket.send(Message::text(json!(Opening::Hello(Hello::new(name, "0123456789abcdef", None))).to_string())).unwrap();
    socket
}

#[test]
fn size_rate_and_connections_are_limited_and_nonsense_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options(&folder, &AsciiArena::quick_duel());
    options.most_connections = 3;
    let server = Server::start(options).unwrap();
    let (url, browse) = (server.local_url(), json!({ "type": "browse" }).to_string());
    let cases = [
        (vec!["{\"type\": \"fly\"}".to_owned()], "not understood"),
        (vec!["x".repeat(5000)], "at most 4096 bytes"),
        (vec![browse; 200], "too fast"),
    ];
    let sockets = ["A", "B", "C"].map(|name| raw(&url, name));
    assert!(RemoteClient::new(&url, "D").until(|seen| seen.gone).was_told("is full"));
    for (mut socket, (messages, answer)) in sockets.into_iter().zip(cases) {
        messages.into_iter().for_each(|text| socket.send(Message::text(text)).unwrap());
        assert!(
            std::iter::from_fn(|| socket.read().ok()).take(300).any(|message| message.to_string().contains(answer)),
            "{answer}"
        );
    }
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_the_rest_play_on() {
    // A bundle too large for the system's buffers, so that the notices behind it pile up in the server.
    let mut rng = arena_content::Rng::new(1, 0);
    let noise: String = (0..16_000_000).map(|_| char::from(b'0' + rng.below(70) as u8)).collect();
    let arena = long_duel().amend("map", "Map", "own.tags", json!([noise]));
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(options(&folder, &arena)).unwrap();
    let (mut slow, mut brisk) = (raw(&server.local_url(), "Slow"), RemoteClient::new(&server.local_url(), "Brisk"));
    let mut send = |request: Request| slow.send(Message::text(json!(request).to_string()));
    send(Request::Bundle { sha256: server.status().census.sha256 })
        .and_then(|()| send(Request::Queue { name: "Arena".to_owned(), bots: 0 }))
        .unwrap();
    brisk.queue();
    // It keeps talking, so only its not reading can have it dropped.
    let dropped_at = (1..120).map(|step| step * 5).find(|tick| {
        brisk.until(|seen| seen.view.tick >= *tick);
        send(Request::Input { seq: 0, intent: Intent::default(), command: None }).is_err()
    });
    assert!(brisk.until(|seen| seen.view.tick > dropped_at.unwrap()).view.players.len() == 2);
}

#[test]
#[cfg(unix)]
fn sigterm_says_goodbye_and_closes_every_stay() {
    let (folder, arena) = (tempfile::tempdir().unwrap(), long_duel());
    ServerProcess::prepare(folder.path(), &arena, &arena.character("Veteran"));
    let mut server = ServerProcess::start(RUNTIME.as_ref(), folder.path(), &["--record", "matches"]);
    let mut clients = ["A", "B"].map(|name| RemoteClient::new(&server.url, name));
    clients.iter_mut().for_each(|client| _ = client.queue());
    clients[0].until(|seen| seen.view.tick > 2);
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", server.process.id())]).status().unwrap();
    clients[0].until(|seen| seen.gone).assert_told("The server has stopped");
    assert!(server.process.wait().unwrap().success());
    let open: i64 = rusqlite::Connection::open(folder.path().join("players"))
        .unwrap()
        .query_row("SELECT count(*) FROM stay", [], |row| row.get(0))
        .unwrap();
    assert_eq!(
        (open, &CharacterFile::list(&folder.path().join("players")).unwrap()[0].1),
        (0, &arena.character("Veteran"))
    );
    assert_eq!(
        Recordings::in_folder(&folder.path().join("matches"), "Arena").unwrap().matches[0].1.ended_by,
        arena_runtime::EndedBy::Abandoned
    );
}

#[test]
fn with_a_delay_each_way_the_predicted_fighter_moves_at_once_and_is_never_corrected() {
    let mut game = AsciiArena::new("Team Deathmatch", "a.....#... ......#... .........b").start(&[0, 1]);
    let (mut prediction, mut view) = (Prediction::new(game.inner.arena().ground.grid().clone()), game.view(0));
    let (mut up, mut down, mut told) = (VecDeque::new(), VecDeque::new(), view.clone());
    prediction.heard(&view, 0, Some(game.inner.gait(PersonId(0))));
    let (mut guesses, mut truths) = (vec![prediction.place(1.0).unwrap()], Vec::new());
    for seq in 1..60 {
        let intent = Intent { movement: if seq < 35 { Vec2::X } else { Vec2::new(0.6, 0.8) }, ..Intent::default() };
        prediction.sent(seq, intent);
        guesses.push(prediction.place(1.0).unwrap());
        up.push_back((seq, intent));
        if let Some((ack, intent)) = (up.len() > 2).then(|| up.pop_front()).flatten() {
            let now = game.send(0, intent).ticks(1).view(0);
            truths.push(game.body(0).at);
            down.push_back((ack, Change::between(Some(&std::mem::replace(&mut told, now)), &told, Vec::new())));
        }
        if let Some((ack, change)) = (down.len() > 2).then(|| down.pop_front()).flatten() {
            change.apply(&mut view).unwrap();
            prediction.heard(&view, ack, None);
        }
    }
    assert_gt!(guesses[1].x, guesses[0].x + 0.2);
    assert_gt!(truths.last().unwrap().x, 7.0);
    assert!(
        guesses[1..].iter().zip(&truths).all(|(guess, truth)| guess.distance(*truth) < 0.05),
        "{guesses:?} {truths:?}"
    );
}

#[test]
fn the_inputs_that_pile_up_in_a_stall_are_not_taken_for_a_flood() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(options(&folder, &AsciiArena::quick_duel())).unwrap();
    let mut client = RemoteClient::new(&server.local_url(), "A");
    (0..400).for_each(|seq| _ = client.ask(Request::Input { seq, intent: Intent::default(), command: None }));
    client.ask(Request::Say { text: "still here".to_owned() }).until(|seen| seen.was_told("A: still here"));
    assert!(!client.state.gone);
}
