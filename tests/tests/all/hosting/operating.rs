//! The server as its operator, a proxy and other engines' clients meet it.

use super::long_duel;
use super::server::{eventually, options};
use arena_runtime::host::{Notice, Request};
use arena_runtime::server::{Options, Server};
use arena_runtime::world::World;
use arena_runtime::{Compiler, Mechanic, Mechanics, StateHasher};
use arena_tests::{AsciiArena, RemoteClient, assert_contains, http};
use more_asserts::assert_gt;
use serde_json::{Value, json};
use std::net::TcpStream;
use std::sync::RwLock;
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const SECRET: &str = "the operator's secret";

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

fn serve(arena: &AsciiArena, adjust: impl FnOnce(&mut Options)) -> (TempDir, Server) {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options(&folder, arena);
    options.operator_secret = Some(SECRET.to_owned());
    adjust(&mut options);
    (folder, Server::start(options).unwrap())
}

#[track_caller]
fn operate(server: &Server, path: &str, body: Option<Value>) -> Value {
    let (status, answer) = http(server, &format!("/admin/{path}"), SECRET, body);
    assert_eq!(status, 200, "{answer}");
    serde_json::from_str(&answer).unwrap()
}

/// An error is the HTTP status.
fn open(server: &Server, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
    let mut request = server.local_url().into_client_request().unwrap();
    headers.iter().for_each(|(name, value)| _ = request.headers_mut().append(*name, value.parse().unwrap()));
    tungstenite::connect(request).map(|(socket, _)| socket).map_err(|error| match error {
        tungstenite::Error::Http(reply) => reply.status().as_u16(),
        other => panic!("{other}"),
    })
}

fn send(socket: &mut Socket, text: &str) {
    socket.send(Message::text(text)).unwrap();
}

/// The next notice that has this in it.
#[track_caller]
fn hear(socket: &mut Socket, words: &str) -> String {
    let mut texts = std::iter::from_fn(|| socket.read().ok()).map(|message| message.to_string());
    texts.by_ref().take(2000).find(|text| text.contains(words)).unwrap_or_else(|| panic!("{words} never came"))
}

/// Gives the first answer.
fn greet(socket: &mut Socket, name: &str, password: &str) -> String {
    let hello =
        json!({ "type": "hello", "protocol": 1.0, "name": name, "token": "0123456789abcdef", "password": password });
    send(socket, &hello.to_string());
    hear(socket, "type")
}

#[test]
fn a_plain_get_is_answered_and_only_health_needs_no_secret() {
    let (_folder, server) = serve(&long_duel(), |options| options.web_player = Some("nowhere".into()));
    assert_eq!(http(&server, "/health", "", None), (200, "ok".to_owned()));
    assert_contains(http(&server, "/", "", None).1, "Arena Studio server");
    assert_eq!(
        ["/nothing", "/metrics", "/admin/players"].map(|path| http(&server, path, "wrong", None).0),
        [404, 401, 401]
    );
    let mut client = RemoteClient::new(&server.local_url(), "A");
    client.queue().until(|seen| seen.queue.is_some());
    eventually(|| server.status().census.queued == 1);
    let metrics = http(&server, "/metrics", SECRET, None).1;
    assert_contains(&metrics, "# TYPE arena_queued gauge\narena_queued 1\n");
    assert_contains(&metrics, "# TYPE arena_sign_ins_total counter\narena_sign_ins_total 1\n");
    assert_contains(http(&server, "/admin/kick", SECRET, Some(json!({ "name": "A" }))).1, "unknown field `name`");

    let (folder, unmanned) = serve(&long_duel(), |options| options.operator_secret = None);
    assert_eq!(http(&unmanned, "/metrics", "", None).0, 403);
    let mut same = options(&folder, &long_duel());
    (same.password, same.operator_secret) = (Some(SECRET.to_owned()), Some(SECRET.to_owned()));
    assert_contains(Server::start(same).err().unwrap().to_string(), "must be another");
}

#[test]
fn an_operator_lists_announces_kicks_and_bans_and_a_ban_outlasts_the_server() {
    let (folder, server) = serve(&long_duel().set(json!({ "fair_play.forfeit_after": 0 })), |_| {});
    let [mut first, mut second] = ["Ada", "Bo"].map(|name| RemoteClient::new(&server.local_url(), name));
    second.queue();
    first.queue().until(|seen| seen.view.tick > 2);
    assert_eq!(operate(&server, "games", None)[0]["members"].as_array().unwrap().len(), 2);
    let ada = json!({ "name": "Ada", "game": 1, "queued_for": null, "connected": true, "address": "127.0.0.1" });
    assert_eq!(operate(&server, "players", None)[0], ada);
    assert_eq!(operate(&server, "announce", Some(json!({ "text": "Restart in\n{five}" }))), json!({ "told": 2 }));
    first.until(|seen| seen.was_told("Server: Restart in {five}"));

    assert_eq!(
        operate(&server, "kick", Some(json!({ "player": "BO", "reason": "Be kind." }))),
        json!({ "kicked": ["Bo"] })
    );
    second.until(|seen| seen.gone).assert_told("operator has removed you. Be kind.");
    assert_contains(
        first.until(|seen| !seen.results.is_empty()).results[0].prizes.withheld.as_ref().unwrap(),
        "kicked",
    );
    assert_eq!(http(&server, "/admin/ban", SECRET, Some(json!({ "player": "Ada", "address": true }))).0, 409);
    operate(&server, "ban", Some(json!({ "player": "ada", "reason": "Cheating." })));
    first.until(|seen| seen.gone).assert_told("banned from this server. Cheating.");

    drop(server);
    let mut again = options(&folder, &long_duel());
    again.operator_secret = Some(SECRET.to_owned());
    let server = Server::start(again).unwrap();
    RemoteClient::new(&server.local_url(), "Ada").until(|seen| seen.gone).assert_told("Cheating.");
    assert_eq!(operate(&server, "bans", None), json!([{ "player": "ada", "address": null, "reason": "Cheating." }]));
    operate(&server, "unban", Some(json!({ "player": "Ada" })));
    RemoteClient::new(&server.local_url(), "Ada").until(|seen| seen.character.is_some());
}

#[test]
fn with_no_password_only_local_and_allowed_pages_may_connect() {
    let (_folder, server) =
        serve(&long_duel(), |options| options.allowed_origins = vec!["https://game.example".to_owned()]);
    let refusal = |server: &Server, origin| open(server, &[("origin", origin)]).err();
    for origin in ["http://localhost:8000", "http://127.0.0.1:7878", "http://[::1]", "https://GAME.example"] {
        assert_eq!(refusal(&server, origin), None, "{origin}");
    }
    for origin in ["https://other.example", "http://localhost.other.example", "http://127.0.0.1.other.example", "null"]
    {
        assert_eq!(refusal(&server, origin), Some(403), "{origin}");
    }
    let (_folder, guarded) = serve(&long_duel(), |options| options.password = Some("sesame".to_owned()));
    assert_eq!(refusal(&guarded, "https://other.example"), None);
}

#[test]
fn behind_a_trusted_proxy_the_password_the_limit_and_bans_go_by_the_clients_address() {
    let behind_a_proxy = |options: &mut Options| options.trusted_proxies = vec![[127, 0, 0, 1].into()];
    // The first is whatever the client claimed.
    let from = |server: &Server, address: &str| open(server, &[("x-forwarded-for", &format!("127.0.0.1, {address}"))]);
    let (_folder, server) = serve(&long_duel(), behind_a_proxy);
    assert_contains(greet(&mut from(&server, "192.0.2.1").unwrap(), "A", ""), "until its operator sets a password");
    assert_eq!(from(&server, "unknown").err(), Some(400));
    let (_folder, trusts_nobody) = serve(&long_duel(), |_| {});
    assert_contains(greet(&mut from(&trusts_nobody, "192.0.2.1").unwrap(), "A", ""), "character");

    let (_folder, server) = serve(&long_duel(), |options| {
        behind_a_proxy(options);
        options.password = Some("sesame".to_owned());
    });
    let signed_in = |number| {
        let mut socket = from(&server, "192.0.2.1").unwrap();
        assert_contains(greet(&mut socket, &format!("P{number}"), "sesame"), "character");
        socket
    };
    let crowd: Vec<Socket> = (0..16).map(signed_in).collect();
    assert_eq!(["192.0.2.1", "192.0.2.2"].map(|address| from(&server, address).err()), [Some(503), None]);
    let banned = operate(&server, "ban", Some(json!({ "player": "P3", "address": true })));
    assert_eq!(banned["kicked"].as_array().unwrap().len(), 16);
    drop(crowd);
    eventually(|| {
        from(&server, "192.0.2.1").is_ok_and(|mut socket| greet(&mut socket, "Fresh", "sesame").contains("banned"))
    });
}

#[test]
fn a_close_frame_is_answered_before_a_hello_and_after() {
    let (_folder, server) = serve(&long_duel(), |_| {});
    for name in [None, Some("A")] {
        let mut socket = open(&server, &[]).unwrap();
        name.map(|name| greet(&mut socket, name, ""));
        socket.close(None).unwrap();
        assert!(std::iter::from_fn(|| socket.read().ok()).any(|message| message.is_close()), "{name:?}");
    }
}

#[test]
fn whole_numbers_may_come_as_floats() {
    let (_folder, server) = serve(&long_duel(), |_| {});
    let mut socket = open(&server, &[]).unwrap();
    greet(&mut socket, "A", "");
    send(&mut socket, r#"{ "type": "enter", "name": "Arena", "bots": 1.0 }"#);
    send(&mut socket, r#"{ "type": "input", "seq": 7.0, "movement": [1.0, 0.0], "command": { "ability": 0.0 } }"#);
    hear(&mut socket, r#""ack":7"#);
    send(&mut socket, r#"{ "type": "input", "seq": 7.5 }"#);
    hear(&mut socket, "not understood");
}

#[test]
fn pings_come_between_the_pieces_of_a_bundle_and_their_pongs_are_no_flood() {
    let mut rng = arena_content::Rng::new(1, 0);
    let noise: String = (0..14_000_000).map(|_| char::from(b'0' + rng.below(70) as u8)).collect();
    let (folder, server) = serve(&long_duel().amend("map", "Map", "own.tags", json!([noise])), |_| {});
    let mut socket = open(&server, &[]).unwrap();
    greet(&mut socket, "A", "");
    send(&mut socket, &json!(Request::Bundle { sha256: server.status().census.sha256 }).to_string());
    hear(&mut socket, r#""type":"bundle""#);
    let mut pings = 0;
    let bytes = loop {
        match socket.read().unwrap() {
            Message::Binary(bytes) => break bytes,
            other => pings += usize::from(other.is_ping()),
        }
    };
    assert!(bytes == std::fs::read(folder.path().join("game.arenapack")).unwrap());
    assert_gt!(pings, 600);
    send(&mut socket, r#"{ "type": "say", "text": "got it" }"#);
    assert!(matches!(serde_json::from_str(&hear(&mut socket, "got it")), Ok(Notice::Chat { .. })));
}

#[test]
#[cfg(unix)]
fn a_new_bundle_is_found_when_its_folder_is_moved_or_a_link_to_it_is_swapped() {
    let folder = tempfile::tempdir().unwrap();
    let (at, arena) = (|name: &str| folder.path().join(name), long_duel());
    let release = |name: &str| {
        arena.clone().set(json!({ "goal": name })).publish(&at("game.arenapack"));
        std::fs::create_dir(at(name)).unwrap();
        std::fs::copy(at("game.arenapack"), at(name).join("game.arenapack")).unwrap();
    };
    ["one", "two", "three"].into_iter().for_each(release);
    let point_at = |name| {
        std::os::unix::fs::symlink(at(name), at("next")).and_then(|()| std::fs::rename(at("next"), at("current")))
    };
    point_at("one").unwrap();
    let mut options = Options::new(&at("current/game.arenapack"), &at("players"));
    options.listen.set_port(0);
    let server = Server::start(options).unwrap();
    point_at("two").unwrap();
    eventually(|| server.status().census.version == 2);
    std::fs::rename(at("two"), at("old")).and_then(|()| std::fs::rename(at("three"), at("two"))).unwrap();
    eventually(|| server.status().census.version == 3);
}

#[test]
fn the_server_turns_players_away_in_the_authors_words() {
    let arena = long_duel().amend("message", "Server needs password", "text", json!("Il faut un mot de passe."));
    let (_folder, server) = serve(&arena, |options| options.password = Some("sesame".to_owned()));
    RemoteClient::new(&server.local_url(), "A").until(|seen| seen.gone).assert_told("Il faut un mot de passe.");
}

/// While a test has it for writing, a match with the mechanic cannot finish a tick.
static GATE: RwLock<()> = RwLock::new(());

#[derive(Clone)]
struct Stall;

impl arena_content::mechanics::MechanicSpec for Stall {
    fn name(&self) -> &'static str {
        "stall"
    }

    fn settings_schema(&self) -> Value {
        json!({ "type": "object", "title": "Stall", "properties": {} })
    }
}

impl Mechanic for Stall {
    fn tick(&mut self, _: &mut World) {
        drop(GATE.read());
    }

    fn hash_state(&self, _: &mut StateHasher) {}
}

#[test]
fn a_match_that_is_stuck_in_a_tick_holds_up_no_other() {
    let mechanics = Mechanics::standard().with(Stall, |_: &mut Compiler| Box::new(Stall));
    let arena = AsciiArena::with_mechanics(mechanics.clone(), &[], "Team Deathmatch", "a........b")
        .put("mode", json!({ "name": "Stuck", "settings": { "win": { "type": "lead" }, "warm_up": { "time": 0 }, "mechanics": { "stall": {} } } }))
        .put("arena", json!({ "name": "Stuck", "map": "Map", "mode": "Stuck" }));
    let (_folder, server) = serve(&arena, |options| options.mechanics = mechanics);
    let [mut stuck, mut other] = [("A", "Stuck"), ("B", "Arena")].map(|(player, name)| {
        let mut client = RemoteClient::new(&server.local_url(), player);
        client.ask(Request::Enter { name: name.to_owned(), bots: 1 }).until(|seen| seen.view.tick > 2);
        client
    });
    let (gate, before) = (GATE.write().unwrap(), server.status().ticks as u32);
    other.until(|seen| seen.view.tick > before + 20);
    drop(gate);
    stuck.until(|seen| seen.view.tick > before + 10);
}
