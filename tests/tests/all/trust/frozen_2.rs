//! Files as format 2 wrote them, and what its server and its C library said. Never write these again.

use super::frozen::{frozen, holds, is_whole};
use arena_content::records::Arena;
use arena_content::{Catalog, OnClash, Package, Store, bundle, folder};
use arena_runtime::host::{CharacterFile, Characters, Notice, Request};
use arena_runtime::replay::Replay;
use arena_runtime::server::{Options, Server};
use arena_runtime::{Compiled, EndedBy, Match, Mechanics, Setup};
use arena_tests::{AsciiArena, RemoteClient, TestClient};
use more_asserts::assert_gt;
use serde_json::{Value, json};

#[test]
fn the_project_the_bundle_and_the_folder_open_whole_and_every_arena_plays_to_its_end() {
    let (copy, catalog) = (frozen(2), Catalog::standard);
    let file = |name: &str| copy.path().join(name);
    let bundled = bundle::read(&file("game.arenapack"), catalog()).unwrap().project;
    let store = Store::open(&file("game.arena"), catalog()).unwrap();
    zip::ZipArchive::new(std::fs::File::open(file("folder.zip")).unwrap()).unwrap().extract(file("git")).unwrap();
    let (packed, warnings) = folder::pack(&file("git"), &file("packed.arena"), catalog()).unwrap();
    assert_eq!(warnings, [""; 0]);
    [&bundled, store.project(), packed.project()].into_iter().for_each(|project| is_whole(project, &copy));

    let arenas = bundled.all::<Arena>().filter(|(_, arena)| !arena.is_open_ended(&bundled));
    let results = arenas.map(|(id, _)| {
        let compiled = Compiled::new(&bundled, id, &Mechanics::standard()).unwrap();
        Match::new(compiled, Setup::bots_only(1)).unwrap().play_out()
    });
    assert_eq!(results.filter(|result| !matches!(result.ended_by, EndedBy::Cap | EndedBy::Abandoned)).count(), 32);

    let kept = store.lab_runs(store.project().named("Yard").unwrap()).unwrap().remove(0);
    let run: arena_runtime::lab::Run = serde_json::from_str(&kept.body).unwrap();
    assert_eq!((run.summary().matches, run.about.rules_version), (3, 2));
    store.snapshot(&kept.fingerprint).unwrap();
    store.published(1).unwrap();
}

#[test]
fn the_saved_mode_is_added_whole() {
    let (copy, project) = (frozen(2), AsciiArena::quick_duel().remove("mode", "Bed Wars").project);
    let path = copy.path().join("game.arenamode");
    let adding = Package::read(&path, Catalog::standard()).unwrap().adding(&project, OnClash::Replace).unwrap();
    let project = project.apply(&adding).unwrap();
    let then = &serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["records"]["mode"][0];
    assert!(then["script"].is_object());
    assert!(holds(&project.document(project.find("mode", "Bed Wars").unwrap()).body, then));
}

#[test]
fn the_replay_plays_to_its_result() {
    let replay = Replay::open(&frozen(2).path().join("match.arenareplay"), Catalog::standard()).unwrap();
    let (last, result) = (replay.view_at(usize::MAX), &replay.header.result);
    assert_eq!(last.tick, result.ticks);
    arena_tests::assert_contains(last.banner.unwrap(), result.winner.as_ref().unwrap());
}

#[test]
fn the_characters_keep_their_prizes_and_their_ban() {
    let copy = frozen(2);
    let path = copy.path().join("game.players");
    let character = CharacterFile::open(&path).unwrap().character("First").unwrap();
    assert!(holds(&json!(character), &json!({ "xp": 25, "bag": [["Healing potion", 1], ["Elixir", 2]] })));
    let mut options = Options::new(&copy.path().join("game.arenapack"), &path);
    options.listen.set_port(0);
    let server = Server::start(options).unwrap();
    RemoteClient::new(&server.local_url(), "Second").until(|seen| seen.gone).assert_told("Cheating.");
}

#[test]
fn every_field_of_the_conversation_still_has_its_place() {
    let mut client = TestClient::default();
    for line in std::fs::read_to_string(frozen(2).path().join("conversation.jsonl")).unwrap().lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let now = match then.get("request") {
            Some(request) => json!({ "request": serde_json::from_value::<Request>(request.clone()).unwrap() }),
            None => {
                let notice: Notice = serde_json::from_value(then["notice"].clone()).unwrap();
                let now = json!({ "notice": notice });
                client.take(notice);
                now
            }
        };
        assert!(holds(&now, &then), "{line} is now {now}");
    }
    assert_eq!(client.arenas(), ["Three Rivers Hero Siege", "Plaza Gem Grab"]);
}

/// Without comments. An enum may gain values, so each of those counts as one.
fn declarations(header: &str) -> Vec<String> {
    let is_code = |line: &&str| !["/*", "*", "//"].iter().any(|start| line.trim_start().starts_with(start));
    let blocks = header.split("\n\n").map(|block| block.lines().filter(is_code).collect::<Vec<_>>());
    let split = |lines: Vec<&str>| match lines.first() {
        Some(&"typedef enum {") => lines.into_iter().map(str::to_owned).collect(),
        _ => vec![lines.join("\n")],
    };
    blocks.flat_map(split).filter(|one| !one.starts_with("#define ARENA_VERSION")).collect()
}

#[test]
fn the_c_header_keeps_every_declaration() {
    let then = declarations(&std::fs::read_to_string(frozen(2).path().join("arena.h")).unwrap());
    let now = declarations(include_str!("../../../../runtime/capi/include/arena.h"));
    assert_gt!(then.len(), 50);
    assert_eq!(then.iter().find(|declaration| !now.contains(declaration)), None);
}
