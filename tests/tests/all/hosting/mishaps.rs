//! What goes wrong around a running server: its files, its log and its disk.

use super::long_duel;
use super::server::eventually;
use crate::commands::RUNTIME;
use arena_content::Catalog;
use arena_runtime::host::CharacterFile;
use arena_runtime::replay::{self, Replay};
use arena_tests::{AsciiArena, RemoteClient, ServerProcess, assert_contains};
use more_asserts::assert_ge;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

struct Site(TempDir);

impl Site {
    fn with(arena: &AsciiArena) -> Site {
        let folder = tempfile::tempdir().unwrap();
        ServerProcess::prepare(folder.path(), arena, &Default::default());
        Site(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn serve(&self, more: &[&str]) -> ServerProcess {
        ServerProcess::start(RUNTIME.as_ref(), self.0.path(), more)
    }

    fn run(&self, line: &str) -> Output {
        Command::new(RUNTIME).args(line.split(' ')).current_dir(&self.0).output().unwrap()
    }

    fn xp(&self, file: &str) -> Vec<u64> {
        CharacterFile::list(&self.path(file)).unwrap().iter().map(|(_, character)| character.xp).collect()
    }

    fn recordings(&self, extension: &str) -> Vec<PathBuf> {
        let files = self.path("matches").read_dir().unwrap().map(|entry| entry.unwrap().path());
        files.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
    }
}

fn two_clients(server: &ServerProcess) -> [RemoteClient; 2] {
    ["A", "B"].map(|name| RemoteClient::new(&server.url, name))
}

/// Plays a match, which brings each to this much experience.
fn play(clients: &mut [RemoteClient], xp: u64) {
    clients.iter_mut().for_each(|client| _ = client.queue());
    clients.iter_mut().for_each(|client| _ = client.until(|seen| seen.xp() == xp));
}

#[test]
#[cfg(unix)]
fn a_characters_file_that_is_deleted_or_replaced_is_written_again() {
    let site = Site::with(&AsciiArena::quick_duel());
    let server = site.serve(&[]);
    let mut clients = two_clients(&server);
    play(&mut clients, 10);
    std::fs::remove_file(site.path("players")).unwrap();
    play(&mut clients, 20);
    std::fs::write(site.path("other"), "someone's file").unwrap();
    std::fs::rename(site.path("other"), site.path("players")).unwrap();
    play(&mut clients, 30);
    drop(server);
    assert_eq!(site.xp("players"), [30, 30]);
    assert_eq!(std::fs::read_to_string(site.path("players.replaced-1")).unwrap(), "someone's file");
}

#[test]
fn a_backup_is_whole_while_the_server_runs_and_after_it_is_killed() {
    let site = Site::with(&AsciiArena::quick_duel());
    let server = site.serve(&[]);
    let mut clients = two_clients(&server);
    play(&mut clients, 10);
    assert!(site.run("backup players safe").status.success());
    assert_eq!(site.xp("safe"), [10, 10]);
    play(&mut clients, 20);
    drop(server);
    assert!(site.run("backup players safe").status.success());
    assert_eq!(site.xp("safe"), [20, 20]);
    for (line, cause) in
        [("backup players game.arenapack", "not an earlier backup"), ("backup players players --force", "itself")]
    {
        assert_contains(String::from_utf8_lossy(&site.run(line).stderr), cause);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_server_whose_log_cannot_be_written_goes_on_serving() {
    let site = Site::with(&AsciiArena::quick_duel());
    let mut command = Command::new(RUNTIME);
    command.args("serve game.arenapack --players players --listen 0 --json".split(' ')).current_dir(&site.0);
    let server = ServerProcess::of(command.stderr(std::fs::File::create("/dev/full").unwrap()));
    play(&mut two_clients(&server), 10);
    assert_eq!(site.xp("players"), [10, 10]);
}

#[test]
fn a_crash_keeps_what_was_recorded() {
    let site = Site::with(&long_duel());
    let server = site.serve(&["--record", "matches"]);
    let mut clients = two_clients(&server);
    clients.iter_mut().for_each(|client| _ = client.queue());
    let frames = |path: &Path| Replay::open(path, Catalog::standard()).map_or(0, |replay| replay.frame_count());
    eventually(|| site.recordings(replay::UNFINISHED_EXTENSION).iter().any(|path| frames(path) >= 20));
    drop(server);

    let _server = site.serve(&["--record", "matches"]);
    eventually(|| site.recordings(replay::UNFINISHED_EXTENSION).is_empty());
    let [saved] = &site.recordings(replay::EXTENSION)[..] else { panic!("there is not just one replay") };
    assert_ge!(frames(saved), 20);
    assert!(Replay::header_of(saved).unwrap().is_cut_short());
}

#[test]
fn a_capped_folder_loses_its_oldest_recordings_and_nothing_else() {
    let site = Site::with(&AsciiArena::quick_duel());
    std::fs::create_dir(site.path("matches")).unwrap();
    let names = ["favourite", "000000000000000a", "000000000000000b", "000000000000000c"];
    let paths = names.map(|name| site.path(&format!("matches/{name}.arenareplay")));
    assert!(site.run("run game.arenapack Arena --record m.arenareplay").status.success());
    paths.iter().for_each(|path| _ = std::fs::copy(site.path("m.arenareplay"), path).unwrap());
    let room_for_two = paths[0].metadata().unwrap().len() * 2;
    drop(replay::RecordingFolder::open(&site.path("matches"), Some(room_for_two)).unwrap());
    assert_eq!(paths.map(|path| path.exists()), [true, false, true, true]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_recording_is_never_held_in_memory() {
    let arena = AsciiArena::starter("Three Rivers Siege");
    // The rest of the starter would take up most of the cap.
    let others = arena.project.all::<arena_content::records::Arena>().filter(|(id, _)| *id != arena.id);
    let removal = others.fold(arena_content::Transaction::default(), |removal, (id, _)| removal.remove(id.id));
    let site = Site::with(&arena.apply(&removal));
    // Its frames alone take several times the cap.
    let capped = "ulimit -d 50000; exec \"$0\" run game.arenapack 'Three Rivers Siege' --record m.arenareplay";
    let output = Command::new("sh").args(["-c", capped, RUNTIME]).current_dir(&site.0).output().unwrap();
    assert!(output.status.success(), "{:.600}", String::from_utf8_lossy(&output.stderr));
    assert_ge!(Replay::header_of(&site.path("m.arenareplay")).unwrap().result.ticks, 5000);
}
