//! Kills the two programs at seeded moments, and checks what they leave behind.

use crate::{AsciiArena, RemoteClient, ServerProcess};
use arena_content::{Catalog, Character, Project, Rng, bundle};
use arena_runtime::host::{CharacterFile, Request};
use arena_runtime::{Command, Intent};
use more_asserts::assert_le;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How many kills fell in each state of things.
pub type Moments = BTreeMap<&'static str, u32>;

const POTION: &str = "Healing potion";

fn count(character: &Character, item: &str) -> u64 {
    character.bag.iter().filter(|(name, _)| name == item).map(|(_, count)| u64::from(*count)).sum()
}

/// Two players queue, drink a potion each and are paid, until the server is killed: around the entry, around the
/// payout, or at any time.
pub fn kill_the_server(runtime: &Path, kills: u32) -> Moments {
    let (folder, arena, mut rng, mut moments) =
        (tempfile::tempdir().unwrap(), AsciiArena::quick_duel(), Rng::new(1, 0), Moments::new());
    let (mut start, players) = (arena.character("Veteran"), folder.path().join("players"));
    start.gain(POTION, kills + 5);
    ServerProcess::prepare(folder.path(), &arena, &start);
    let mut before = [start.clone(), start.clone()];
    for kill in 0..kills {
        let server = ServerProcess::start(runtime, folder.path(), &[]);
        let mut clients = ["A", "B"].map(|name| RemoteClient::new(&server.url, name));
        clients.iter_mut().for_each(|client| _ = client.until(|seen| seen.character.is_some()));
        clients.iter_mut().for_each(|client| _ = client.queue());
        let drinks = kill % 3 > 0;
        for client in clients.iter_mut().filter(|_| drinks) {
            let own = client
                .until(|seen| seen.view.own.as_ref().is_some_and(|own| own.quick_slots[0].command.is_some()))
                .view
                .own
                .as_ref()
                .unwrap();
            let command: Option<Command> =
                own.quick_slots.iter().find(|slot| slot.name == POTION).unwrap().command.clone();
            client.ask(Request::Input { seq: 1, intent: Intent::default(), command });
        }
        if kill % 3 == 1 {
            clients[0].until(|seen| seen.view.tick >= 19);
        }
        std::thread::sleep(Duration::from_secs_f32(rng.unit() * [0.07, 0.09, 1.3][kill as usize % 3]));
        drop(server);

        let query = |sql: &str| {
            rusqlite::Connection::open(&players).unwrap().query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap() as u64
        };
        let inside = query("SELECT count(*) FROM stay WHERE held LIKE '%Dragon plate%'") > 0;
        drop(CharacterFile::open(&players).unwrap());
        let (after, prizes) = (CharacterFile::list(&players).unwrap(), query("SELECT count(*) FROM prize"));
        let paid = after[0].1.xp > before[0].xp;
        assert_eq!((query("SELECT count(*) FROM stay"), prizes % 2), (0, 0), "kill {kill}");
        for ((client, before), (_, after)) in clients.iter_mut().zip(&mut before).zip(after) {
            let client = client.until(|seen| seen.gone);
            let seen_to_drink = client
                .view
                .own
                .as_ref()
                .is_some_and(|own| own.quick_slots.iter().any(|slot| slot.name == POTION && slot.aside == "2"));
            let drunk = count(before, POTION) - count(&after, POTION);
            assert_le!(u64::from(seen_to_drink), drunk, "kill {kill}: {drunk} drunk");
            assert_le!(drunk, u64::from(drinks), "kill {kill}: {drunk} drunk");
            assert!(paid || client.results.is_empty(), "kill {kill}: a prize was announced and lost");
            before.spend(POTION, drunk as u32);
            before.gain("Elixir", paid.into());
            before.xp += 10 * u64::from(paid);
            assert_eq!((&after, after.xp), (&*before, start.xp + prizes / 2 * 10), "kill {kill}");
        }
        *moments
            .entry(if paid {
                "after the payout"
            } else if inside {
                "in the match"
            } else {
                "before the entry"
            })
            .or_default() += 1;
    }
    moments
}

/// Kills `put`, `import` and `publish` in turn, each at a seeded share of the time that it takes. Every other kill
/// instead waits for the command to begin writing.
pub fn kill_the_studio(studio: &Path, kills: u32) -> Moments {
    let (folder, mut rng, mut moments) = (tempfile::tempdir().unwrap(), Rng::new(2, 0), Moments::new());
    let (path, out) = (folder.path().join("game.arena"), folder.path().join("game.arenapack"));
    AsciiArena::quick_duel().publish(&out);
    let rows: Vec<String> =
        (0..200).map(|_| (0..200).map(|_| if rng.chance(0.2) { '@' } else { '.' }).collect()).collect();
    std::fs::write(
        folder.path().join("m.map"),
        format!("type octile\nheight 200\nwidth 200\nmap\n{}\n", rows.join("\n")),
    )
    .unwrap();
    let open = || arena_content::load(&path, Catalog::standard()).unwrap();
    let mut takes = [Duration::ZERO; 3];
    for turn in 0..kills + 3 {
        let (job, name) = (turn as usize % 3, format!("N{turn}"));
        std::fs::write(folder.path().join("item.json"), json!({ "name": name }).to_string()).unwrap();
        let arguments = [
            "put game.arena item item.json".to_owned(),
            format!("import game.arena m.map --name {name}"),
            format!("publish game.arena --out game.arenapack --notes {name}"),
        ];
        let (before, old_bundle, began): (Project, _, _) = (open(), std::fs::read(&out).unwrap(), Instant::now());
        let mut process = std::process::Command::new(studio)
            .args(arguments[job].split(' '))
            .current_dir(folder.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // The first of each runs to its end, to be timed.
        if turn >= 3 {
            let journal = path.with_extension("arena-journal");
            while turn % 2 == 0 && !journal.exists() && process.try_wait().unwrap().is_none() {}
            std::thread::sleep(
                if turn % 2 == 0 { Duration::from_millis(4) } else { takes[job] }.mul_f32(rng.unit() * 1.1),
            );
            _ = process.kill();
        }
        let acknowledged = process.wait().unwrap().success();
        takes[job] = if turn < 3 { began.elapsed() } else { takes[job] };
        let writing = path.with_extension("arena-journal").exists();

        let (after, published) = (open(), bundle::read(&out, Catalog::standard()).unwrap());
        let done = match job {
            0 => after.find("item", &name).is_ok(),
            1 => after
                .named(&name)
                .is_ok_and(|map| after.ground(map).unwrap().grid().rows().concat() == rows.concat().replace('@', "#")),
            _ => published.manifest.notes == name,
        };
        let edits = before.edits_to(&after);
        assert!(done || !acknowledged, "turn {turn}: an acknowledged change was lost");
        assert!(
            if done && job < 2 {
                edits.iter().all(|edit| before.entry(edit.record()).is_none())
            } else {
                edits.is_empty()
            },
            "turn {turn}: half a change was kept"
        );
        assert!(
            done && job == 2 || std::fs::read(&out).unwrap() == old_bundle,
            "turn {turn}: the bundle is neither the old nor the new"
        );
        let check: String = rusqlite::Connection::open(&path)
            .unwrap()
            .query_row("PRAGMA integrity_check", [], |row| row.get(0))
            .unwrap();
        assert_eq!(check, "ok");
        // SQLite leaves a journal that it never used, and the next turn would take it for a write.
        _ = std::fs::remove_file(path.with_extension("arena-journal"));
        *moments
            .entry(if writing {
                "while writing"
            } else if done {
                "after the write"
            } else {
                "before the write"
            })
            .or_default() += u32::from(turn >= 3);
    }
    moments
}

/// Kills the first edit that takes the first release's project to a newer format, at seeded shares of its time.
pub fn kill_an_upgrade(studio: &Path, kills: u32) -> Moments {
    let (mut rng, mut moments, mut takes) = (Rng::new(3, 0), Moments::new(), Duration::ZERO);
    for turn in 0..=kills {
        let folder = tempfile::tempdir().unwrap();
        let [path, backup] = ["game.arena", "game.arena.v1.backup"].map(|name| folder.path().join(name));
        std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("frozen/1/game.arena"), &path).unwrap();
        std::fs::write(folder.path().join("style.json"), json!({ "name": "Bold" }).to_string()).unwrap();
        let open = |path: &Path| {
            let project = arena_content::load(path, Catalog::standard()).unwrap();
            let file = rusqlite::Connection::open(path).unwrap();
            (project, file.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).unwrap())
        };
        let ((before, _), began) = (open(&path), Instant::now());
        let mut command = std::process::Command::new(studio);
        command.args(["put", "game.arena", "bot-style", "style.json"]).current_dir(folder.path());
        let mut process = command.stdout(Stdio::null()).spawn().unwrap();
        // The first runs to its end, to be timed. Reading takes most of that, and the writes come last.
        if turn > 0 {
            std::thread::sleep(takes.mul_f32(0.5 + rng.unit() * 0.6));
            _ = process.kill();
        }
        let acknowledged = process.wait().unwrap().success();
        takes = if turn == 0 { began.elapsed() } else { takes };

        let (after, format) = open(&path);
        assert_eq!(before.edits_to(&after).len(), usize::from(format == 2), "turn {turn}");
        assert!(format == 2 || !acknowledged && turn > 0, "turn {turn}: an acknowledged change was lost");
        assert!(format == 1 || backup.exists(), "turn {turn}: it was upgraded with no backup");
        if backup.exists() {
            let (kept, format) = open(&backup);
            assert_eq!((before.edits_to(&kept), format), (Vec::new(), 1), "turn {turn}");
        }
        let moment = match (backup.exists(), format) {
            (false, _) => "before the backup",
            (true, 1) => "between the backup and the upgrade",
            (true, _) => "after the upgrade",
        };
        *moments.entry(moment).or_default() += u32::from(turn > 0);
    }
    moments
}
