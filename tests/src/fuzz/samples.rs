//! Good inputs for each reader.

use super::damage::damaged;
use crate::AsciiArena;
use arena_content::files::Overwrite;
use arena_content::records::Mode;
use arena_content::table::Table;
use arena_content::{Package, Project, Rng, Store, folder};
use arena_fuzz::{Entries, Reader, unzipped, zipped};
use arena_runtime::Setup;
use arena_runtime::replay::Replay;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Writes into `good` what `Readers` needs, and gives each reader's inputs: what each is, and its bytes.
pub(super) fn write(good: &Path, maps: &[PathBuf]) -> BTreeMap<Reader, Entries> {
    let arena = AsciiArena::field("Capture the Flag", 16, 10).set(json!({ "warm_up.time": 0, "bots.cap": 6 })).placed();
    let [bundle, replay, scratch] = ["good.arenapack", "good.arenareplay", "scratch"].map(|name| good.join(name));
    arena.publish(&bundle);
    Replay::of_bots(arena.compile(), Setup::bots_only(1)).unwrap().save(&replay).unwrap();
    image::GrayImage::new(24, 8).save(good.join("sheet.png")).unwrap();
    let folder = small_folder(&arena, &bundle);
    std::fs::write(good.join("folder.zip"), zipped(&folder)).unwrap();

    let project = &arena.project;
    let shard = |number: u32| {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("frozen/shards-1/{number}.json"));
        serde_json::from_slice::<serde_json::Value>(&std::fs::read(file).unwrap()).unwrap()["shard"].take()
    };
    let written = |what: &str, write: &dyn Fn(&Path)| {
        write(&scratch);
        let bytes = std::fs::read(&scratch).unwrap();
        std::fs::remove_file(&scratch).map(|()| (what.to_owned(), bytes)).unwrap()
    };
    let table =
        |kind| written(kind, &|path| Table::of(project, kind).unwrap().write(path, Overwrite::OwnOutput).unwrap());
    let scripted = || project.all::<Mode>().filter(|(_, mode)| !mode.script.is_empty());
    let saved =
        |id| written("", &|path| Package::of_mode(project, id).unwrap().write(path, Overwrite::OwnOutput).unwrap());
    let script =
        |mode: &Mode| text(&mode.name, &project.document(project.find("mode", &mode.name).unwrap()).body["script"]);
    let sounds = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("sounds"));
    let whole_and_parts = |zip: &Path| [vec![by_ending(zip)], unzipped(zip)].concat();
    BTreeMap::from([
        (Reader::Map, maps.iter().map(|map| by_ending(map)).collect()),
        (Reader::Asset, sounds.iter().flat_map(|sound| [by_ending(sound), sheet()]).collect()),
        (Reader::Bundle, whole_and_parts(&bundle)),
        (Reader::Replay, whole_and_parts(&replay)),
        (Reader::Recording, vec![recording(&replay)]),
        (Reader::Folder, folder),
        (Reader::Table, ["item", "ability", "monster"].map(table).into()),
        (Reader::Record, records(project)),
        (Reader::Triggers, scripted().map(|(_, mode)| script(mode)).collect()),
        (Reader::SavedMode, scripted().map(|(id, _)| saved(id)).collect()),
        (Reader::Shard, vec![text("", json!([1, 2].map(shard)))]),
        (Reader::Scenario, vec![text("", "version 1\n0\tyard.map\t16\t10\t1\t2\t12\t7\t13.07\n")]),
        (
            Reader::Link,
            vec![text("", "https://games.example:8443/play/?game=12&password=a%20b"), text("", "[::1]:7777")],
        ),
        (Reader::Protocol, (0..8).map(|seed| (String::new(), conversation(&mut Rng::new(seed, 0)))).collect()),
    ])
}

fn text(what: &str, text: impl ToString) -> (String, Vec<u8>) {
    (what.to_owned(), text.to_string().into())
}

fn by_ending(path: &Path) -> (String, Vec<u8>) {
    (path.extension().unwrap().to_string_lossy().into_owned(), std::fs::read(path).unwrap())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Only what the arena uses, since it is written afresh for each input.
fn small_folder(arena: &AsciiArena, bundle: &Path) -> Entries {
    let (scratch, project) =
        (tempfile::tempdir().unwrap(), arena_content::load(bundle, arena.mechanics.catalog()).unwrap());
    let (store, root) =
        (Store::create(&scratch.path().join("small.arena"), &project).unwrap(), scratch.path().join("folder"));
    folder::unpack(&store, &root, folder::Destroy::Refuse).unwrap();
    let mut entries = entries_of(&root);
    entries.retain(|(name, _)| !name.starts_with('.') && !name.starts_with("messages"));
    entries
}

/// Every file under a folder, by its path there.
pub fn entries_of(root: &Path) -> Entries {
    let (mut waiting, mut entries) = (files_in(root), Vec::new());
    while let Some(path) = waiting.pop() {
        match std::fs::read(&path) {
            Ok(bytes) => entries.push((path.strip_prefix(root).unwrap().to_string_lossy().into_owned(), bytes)),
            Err(_) => waiting.extend(files_in(&path)),
        }
    }
    entries
}

/// The start of a replay, as the records that it was made from.
fn recording(replay: &Path) -> (String, Vec<u8>) {
    let entries: BTreeMap<String, Vec<u8>> = unzipped(replay).into_iter().collect();
    let header: serde_json::Value = serde_json::from_slice(&entries["replay.json"]).unwrap();
    let frames = str::from_utf8(&entries["frames.jsonl"]).unwrap().lines().take(20).map(|frame| format!("F{frame}\n"));
    text("", format!("H{header}\n{}S{}", frames.collect::<String>(), header["result"]))
}

/// The longest of each kind.
fn records(project: &Project) -> Entries {
    let mut all: Entries = project.documents().iter().map(|document| text(&document.kind, &document.body)).collect();
    all.sort_by_key(|(kind, bytes)| (kind.clone(), std::cmp::Reverse(bytes.len())));
    all.dedup_by_key(|(kind, _)| kind.clone());
    all
}

fn sheet() -> (String, Vec<u8>) {
    let frame = |x: u32| json!({ "frame": { "x": x, "y": 0, "w": 8, "h": 8 }, "sourceSize": { "w": 8, "h": 8 }, "duration": 90 });
    let tags = json!([{ "name": "walk left", "from": 0, "to": 2, "direction": "pingpong" }]);
    text(
        "json",
        json!({ "frames": [frame(0), frame(8), frame(16)], "meta": { "image": "sheet.png", "frameTags": tags } }),
    )
}

/// Three players send requests in any order, some of them damaged, and drop and come back.
pub(super) fn conversation(rng: &mut Rng) -> Vec<u8> {
    let requests = [
        json!({ "type": "enter", "name": "Arena", "bots": 0 }),
        json!({ "type": "queue", "name": "Arena", "bots": 0 }),
        json!({ "type": "host", "name": "Arena", "bots": 1 }),
        json!({ "type": "join", "game": 1 + rng.below(4), "watch": rng.chance(0.5) }),
        json!({ "type": "pick-team", "team": 1 }),
        json!({ "type": "spectate", "watch": rng.chance(0.5) }),
        json!({ "type": "kick", "player": "B" }),
        json!({ "type": "start" }),
        json!({ "type": "leave" }),
        json!({ "type": "unqueue" }),
        json!({ "type": "say", "text": "hello" }),
        json!({ "type": "bundle", "sha256": "" }),
        json!({ "type": "input", "seq": 1, "movement": [1, 0], "aim": [1, 1], "buttons": { "attack": true }, "command": { "ability": 0 } }),
        json!({ "type": "input", "command": { "act": { "verb": "recall", "choice": 0, "at": [1, 1] } } }),
        json!({ "type": "input", "command": { "use": 1 } }),
    ];
    let line = |_| {
        let (player, request) = (b'A' + rng.below(3) as u8, rng.pick(&requests).unwrap().to_string().into_bytes());
        let said = match rng.below(20) {
            0..3 => b"+".to_vec(),
            3 => b"-".to_vec(),
            4..10 => damaged(&request, rng),
            _ => request,
        };
        [vec![player], said, vec![b'\n']].concat()
    };
    (0..150).flat_map(line).collect()
}

/// The repository's own maps, and any small public ones.
pub fn sample_maps() -> Vec<PathBuf> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps");
    let cases = files_in(&own.join("cases")).into_iter().flat_map(|case| files_in(&case));
    let cases = cases.filter(|file| file.file_stem().is_some_and(|stem| stem == "map"));
    let public = crate::public_maps::all().into_iter().map(|map| map.path);
    let small = public.filter(|path| path.metadata().is_ok_and(|file| file.len() < 400_000));
    files_in(&own).into_iter().filter(|path| path.is_file()).chain(cases).chain(small).collect()
}
