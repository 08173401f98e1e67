//! The [host](crate::host) over WebSocket, and a client for it.
//!
//! One thread owns the host and keeps time, and another runs every connection. Matches are played, the ledger and the
//! recordings are written, and the files are watched on others, so that nothing slow holds up a tick.

mod addresses;
mod admin;
mod characters_watch;
mod client;
mod connection;
mod hot_reload;
mod http;
mod limits;
mod listener;
mod metrics;
mod pages;
mod sending;
#[doc(hidden)]
pub mod terminal;
mod tick_loop;
mod watch;
#[doc(hidden)]
pub mod web_build;
mod workers;

pub use crate::protocol::{DEFAULT_PORT, Hello, Opening, PROTOCOL};
pub use client::{Client, Heard, status_of};
pub use metrics::Status;

use crate::Mechanics;
use crate::host::{CharacterFile, Host, Programme};
use crate::lab::replay::RecordingFolder;
use crate::protocol::Link;
use arena_content::{Character, Error, Result, Wording};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;
use tick_loop::{HostMessage, TickLoop};

#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// It is watched, and a new version is taken up.
    pub bundle: PathBuf,
    /// The characters file, which is made if need be.
    pub players: PathBuf,
    /// Port 0 takes any that is free.
    pub listen: SocketAddr,
    /// Required unless it listens on loopback.
    pub password: Option<String>,
    /// A folder to save a replay of each match in.
    pub record: Option<PathBuf>,
    /// Beyond this, the oldest finished recordings are deleted.
    pub most_recorded_bytes: Option<u64>,
    /// What a new player starts with.
    pub newcomer: Character,
    pub most_connections: usize,
    pub mechanics: Mechanics,
    /// What `/metrics` and `/admin/` ask for. With none, they answer nobody.
    pub operator_secret: Option<String>,
    /// The web pages, beyond those on this computer, that may connect while there is no password. `*` is any.
    pub allowed_origins: Vec<String>,
    /// The addresses whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// The folder with the browser's player. With none, it is looked for where `cargo web` puts it.
    pub web_player: Option<PathBuf>,
}

impl Options {
    /// On loopback, with no password and no recordings.
    pub fn new(bundle: &Path, players: &Path) -> Options {
        Options {
            bundle: bundle.to_owned(),
            players: players.to_owned(),
            listen: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            password: None,
            record: None,
            most_recorded_bytes: None,
            newcomer: Character::default(),
            most_connections: 512,
            mechanics: Mechanics::standard(),
            operator_secret: None,
            allowed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            web_player: None,
        }
    }
}

/// A running server. Dropping it ends its matches, writes the ledger and the recordings, and says goodbye to its clients.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    _bundle_watch: watch::Watch,
    _characters_watch: watch::Watch,
}

/// What all of a server's threads have.
struct Shared {
    options: Options,
    characters: CharacterFile,
    to_host: mpsc::Sender<HostMessage>,
    status: metrics::SharedStatus,
    /// That of the version which new matches use.
    wording: Mutex<Arc<Wording>>,
}

impl Shared {
    fn wording(&self) -> Arc<Wording> {
        self.wording.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn reword(&self, wording: &Wording) {
        *self.wording.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(wording.clone());
    }

    /// Looked for each time, so that it can be built while the server runs.
    fn web_player(&self) -> Option<PathBuf> {
        self.options.web_player.clone().or_else(web_build::find).filter(|folder| web_build::is_in(folder))
    }

    /// `None` once the server is stopping.
    async fn on_the_host<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut TickLoop) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = tokio::sync::oneshot::channel();
        _ = self.to_host.send(HostMessage::Operate(Box::new(move |server| _ = answer.send(work(server)))));
        answered.await.ok()
    }

    /// On a thread that may wait for the disk.
    async fn with_characters<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut CharacterFile) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut characters = self.characters.clone();
        let done = tokio::task::spawn_blocking(move || work(&mut characters)).await;
        done.map_err(|error| Error::file(&self.options.players, error))?
    }
}

fn runtime() -> Result<tokio::runtime::Runtime> {
    let built = tokio::runtime::Builder::new_current_thread().enable_all().build();
    built.map_err(|error| Error::Request(format!("the network could not be set up: {error}")))
}

impl Server {
    pub fn start(mut options: Options) -> Result<Server> {
        options.password.take_if(|password| password.is_empty());
        if options.password.is_none() && !options.listen.ip().is_loopback() {
            return Err(Error::Request(format!(
                "other computers can reach {}, so it needs a join password",
                options.listen
            )));
        }
        options.operator_secret.take_if(|secret| secret.is_empty());
        if options.operator_secret.is_some() && options.operator_secret == options.password {
            return Err(Error::denied(
                "every player knows the join password, so the operator's secret must be another",
            ));
        }
        options.trusted_proxies.iter_mut().for_each(|proxy| *proxy = proxy.to_canonical());
        let stamp = hot_reload::Stamp::of(&options.bundle);
        let programme = Programme::open(&options.bundle, &options.mechanics)?;
        let unusable = |error| Error::Request(format!("cannot listen on {}: {error}", options.listen));
        let listener = std::net::TcpListener::bind(options.listen).map_err(unusable)?;
        let address = listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(unusable)?;
        let characters = CharacterFile::open(&options.players)?.with_newcomer(options.newcomer.clone());
        let recordings =
            options.record.as_ref().map(|folder| RecordingFolder::open(folder, options.most_recorded_bytes));
        let recordings = recordings.transpose()?;

        let ((to_host, inbox), (stopped, stopping)) = (mpsc::channel(), tokio::sync::oneshot::channel());
        let (network, workers) = (runtime()?, workers::Workers::new()?);
        let (wording, status) = (Mutex::new(Arc::new(programme.wording().clone())), Default::default());
        let shared = Arc::new(Shared { options, characters: characters.clone(), to_host, status, wording });
        let _bundle_watch = hot_reload::watch(shared.clone(), stamp, programme.sha256().to_owned());
        let host = recordings.into_iter().fold(Host::new(programme, characters.clone()), Host::recording_to);
        let status = Status { protocol: PROTOCOL, census: host.census(), ..Status::default() };
        shared.status.with(|readings| readings.status = status);
        let [ticking, listening] = [shared.clone(), shared.clone()];
        let threads = vec![
            std::thread::spawn(move || tick_loop::run(host, workers, &inbox, ticking, stopped)),
            std::thread::spawn(move || network.block_on(listener::run(listening, listener, stopping))),
        ];
        let _characters_watch = characters_watch::watch(characters);
        Ok(Server { address, shared, threads, _bundle_watch, _characters_watch })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a client on the same computer finds it.
    pub fn local_url(&self) -> String {
        let ip = if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        format!("ws://{}", SocketAddr::new(ip, self.address.port()))
    }

    /// What to send to friends. On every interface, it has this computer's address in the home network.
    pub fn link(&self) -> Link {
        let ip = if self.address.ip().is_unspecified() { addresses::own_address() } else { self.address.ip() };
        let mut link = Link::parse(&SocketAddr::new(ip, self.address.port()).to_string());
        link.password.clone_from(&self.shared.options.password);
        link
    }

    /// Whether a browser that opens the link gets the player, and not a page that says how to build it.
    pub fn has_a_page(&self) -> bool {
        self.shared.web_player().is_some()
    }

    pub fn status(&self) -> Status {
        self.shared.status.get().status
    }

    /// False once one of its threads has failed.
    pub fn is_running(&self) -> bool {
        self.threads.iter().all(|thread| !thread.is_finished())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.shared.to_host.send(HostMessage::Stop);
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}
