mod access;
mod controls;
mod devices;
mod editing;
mod forms;
mod heroes;
mod hosting;
mod invites;
mod journey;
mod lab;
mod lanes;
mod looks;
mod mapping;
mod player;
mod playing;
mod sharing;
mod triggers;

use arena_runtime::server::{Options, Server};
use arena_tests::AsciiArena;
use tempfile::TempDir;

/// A server on a free port, and the folder that has its files.
fn serve(arena: &AsciiArena, password: Option<&str>) -> (TempDir, Server) {
    let folder = tempfile::tempdir().unwrap();
    let bundle = folder.path().join("game.arenapack");
    arena.publish(&bundle);
    let mut options = Options::new(&bundle, &folder.path().join("players"));
    options.listen.set_port(0);
    options.password = password.map(str::to_owned);
    (folder, Server::start(options).unwrap())
}
