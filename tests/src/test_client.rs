//! What a player knows from the notices that they have had, from a host or over a real connection.

use crate::AsciiArena;
use arena_content::Character;
use arena_runtime::host::{Browser, GameView, Notice, Request};
use arena_runtime::server::Server;
use arena_runtime::server::{Client, Heard, Hello};
use arena_runtime::{MatchResult, View};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

#[derive(Debug, Default)]
pub struct TestClient {
    pub character: Option<Character>,
    pub browser: Browser,
    pub queue: Option<(String, u32)>,
    pub game: Option<GameView>,
    /// The id, the arena and the version of each match that they have been in.
    pub matches: Vec<(String, String, u32)>,
    pub view: View,
    pub results: Vec<MatchResult>,
    /// Refusals, reasons, chat and the words of happenings.
    pub told: Vec<String>,
    pub gone: bool,
}

impl TestClient {
    pub fn take(&mut self, notice: Notice) {
        match notice {
            Notice::Character { character, .. } => self.character = Some(character),
            Notice::Browser(browser) => self.browser = browser,
            Notice::Queue { name, needed, .. } => self.queue = name.map(|name| (name, needed)),
            Notice::Game(game) => self.game = Some(game),
            Notice::Match { id, arena, version, .. } => {
                self.matches.push((id, arena, version));
                self.view = View::default();
            }
            Notice::Frame { change, .. } => {
                change.apply(&mut self.view).expect("a frame follows from the last");
                self.told.extend(change.happenings.into_iter().filter_map(|happening| Some(happening.message?.1)));
            }
            Notice::Result { result, .. } => self.results.push(*result),
            Notice::Outside { reason, .. } => {
                self.game = None;
                self.told.extend(reason);
            }
            Notice::ShowBrowser => self.told.push("(the browser)".to_owned()),
            Notice::Chat { from, text, .. } => self.told.push(format!("{from}: {text}")),
            Notice::Refused { reason, .. } => self.told.push(reason),
            Notice::Goodbye { reason } => {
                self.gone = true;
                self.told.push(reason);
            }
            _ => {}
        }
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.told.iter().any(|line| line.contains(words))
    }

    #[track_caller]
    pub fn assert_told(&self, words: &str) {
        assert!(self.was_told(words), "{words:?} is not in {:?}", self.told);
    }

    pub fn arenas(&self) -> Vec<&str> {
        self.matches.iter().map(|(_, arena, _)| arena.as_str()).collect()
    }

    pub fn xp(&self) -> u64 {
        self.character.as_ref().map_or(0, |character| character.xp)
    }
}

/// A client of a real server.
pub struct RemoteClient {
    pub connection: Client,
    pub state: TestClient,
}

impl RemoteClient {
    pub fn new(url: &str, name: &str) -> RemoteClient {
        RemoteClient::with(url, Hello::new(name, &format!("the secret token of {name}"), None))
    }

    pub fn with(url: &str, hello: Hello) -> RemoteClient {
        RemoteClient { connection: Client::connect(url, hello, || {}), state: TestClient::default() }
    }

    pub fn ask(&mut self, request: Request) -> &mut RemoteClient {
        self.connection.send(request);
        self
    }

    pub fn queue(&mut self) -> &mut RemoteClient {
        self.ask(Request::Queue { name: "Arena".to_owned(), bots: 0 })
    }

    /// Listens until something is so, and fails if it never is.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&TestClient) -> bool) -> &TestClient {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(&self.state) {
            assert!(!self.state.gone, "the connection ended first: {:?}", self.state.told);
            assert!(Instant::now() < deadline, "it never came to pass: {:?}", self.state.told);
            match self.connection.hear(Duration::from_millis(100)) {
                Some(Heard::Notice(notice)) => self.state.take(*notice),
                Some(Heard::Lost(reason)) => self.state.take(Notice::Goodbye { reason }),
                None => {}
            }
        }
        &self.state
    }
}

/// The status and the body. With a body it is a POST.
pub fn http(server: &Server, path: &str, secret: &str, body: Option<Value>) -> (u16, String) {
    let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
    let (mut stream, mut answer) = (TcpStream::connect(server.address()).unwrap(), String::new());
    let headers = format!("Host: arena\r\nAuthorization: Bearer {secret}\r\nContent-Length: {}", body.len());
    stream.write_all(format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.trim().to_owned())
}

/// `arena-runtime serve` as a process of its own, which is killed when this is dropped.
pub struct ServerProcess {
    pub process: Child,
    pub url: String,
}

impl ServerProcess {
    /// Publishes to `game.arenapack` in the folder, and writes `newcomer.json`.
    pub fn prepare(folder: &Path, arena: &AsciiArena, newcomer: &Character) {
        arena.publish(&folder.join("game.arenapack"));
        std::fs::write(folder.join("newcomer.json"), serde_json::json!(newcomer).to_string()).unwrap();
    }

    pub fn start(program: &Path, folder: &Path, more: &[&str]) -> ServerProcess {
        let arguments = "serve game.arenapack --players players --newcomer newcomer.json --listen 0 --log error --json";
        ServerProcess::of(Command::new(program).args(arguments.split(' ')).args(more).current_dir(folder))
    }

    /// The command must be `serve`, with `--json`.
    pub fn of(command: &mut Command) -> ServerProcess {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = serde_json::from_str::<serde_json::Value>(&line)
            .ok()
            .and_then(|started| Some(started["url"].as_str()?.to_owned()));
        ServerProcess { process, url: url.unwrap_or_else(|| panic!("the server did not start: {line}")) }
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
