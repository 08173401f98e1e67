//! Files as format 1 wrote them. Every later version has to pass this with the same files: add new ones, and never
//! write these again.

use arena_content::records::Arena;
use arena_content::{Catalog, Project, Store, bundle};
use arena_runtime::host::{CharacterFile, Characters};
use arena_runtime::replay::Replay;
use arena_runtime::world::Phase;
use arena_runtime::{BotCount, Command, Compiled, EndedBy, Event, Match, MatchResult, Mechanics, PersonId, Setup};
use arena_tests::assert_contains;
use more_asserts::assert_gt;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tap::Tap;
use tempfile::TempDir;

const HUB: &str = "Old Keep Hub";

/// A copy, since opening a file may upgrade it.
pub(super) fn frozen(format: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(format!("{}/frozen/{format}", env!("CARGO_MANIFEST_DIR"))).unwrap().flatten() {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

/// A later version may add fields, but has to keep every value.
pub(super) fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, value)| holds(&now[key], value)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then || now.as_f64().is_some() && now.as_f64() == then.as_f64(),
    }
}

/// The bundle's own JSON is the record of what was authored.
pub(super) fn is_whole(project: &Project, folder: &TempDir) {
    let entries = arena_tests::fuzz::unzipped(&folder.path().join("game.arenapack"));
    let (documents, mut checked) = (project.documents(), 0);
    for (kind, bytes) in
        entries.iter().filter_map(|(name, bytes)| Some((name.strip_prefix("records/")?.strip_suffix(".json")?, bytes)))
    {
        for mut then in serde_json::from_slice::<Vec<Value>>(bytes).unwrap() {
            let file = then
                .as_object_mut()
                .unwrap()
                .remove("file")
                .map(|file| &entries.iter().find(|(name, _)| file == *name).unwrap().1[..]);
            assert!(
                documents.iter().any(|now| now.kind == kind && holds(&now.body, &then) && now.data.as_deref() == file),
                "the {kind} {} has changed",
                then["name"]
            );
            checked += 1;
        }
    }
    assert_gt!(checked, 400);
    assert_gt!(project.all::<arena_content::records::Image>().count(), 0);
}

/// The result of each arena but the hub, played by bots until its own rules end it.
fn play_each(project: &Project) -> BTreeMap<String, MatchResult> {
    let play = |(id, arena): (_, &Arena)| {
        let compiled = Compiled::new(project, id, &Mechanics::standard()).unwrap();
        let result = Match::new(compiled, Setup::bots_only(1)).unwrap().play_out();
        assert!(!matches!(result.ended_by, EndedBy::Cap | EndedBy::Abandoned), "{result}");
        assert!([Event::KILL, Event::SLAIN].iter().any(|kind| result.events.contains_key(*kind)), "{result:?}");
        (arena.name.clone(), result)
    };
    project.all::<Arena>().filter(|(_, arena)| arena.name != HUB).map(play).collect()
}

#[test]
fn the_hub_stays_open_past_the_cap_until_its_last_visitor_leaves() {
    let project = arena_content::load(&frozen(1).path().join("game.arenapack"), Catalog::standard()).unwrap();
    let hub = Compiled::new(&project, project.named(HUB).unwrap(), &Mechanics::standard()).unwrap();
    let cap = arena_runtime::ticks(hub.settings.bots.cap);
    let mut game = Match::new(hub, Setup::new(1, BotCount::Authored)).unwrap();
    game.step(&[(PersonId(0), Command::Join(Box::default()).into())]);
    (0..2 * cap).for_each(|_| _ = game.step(&[]));
    assert_eq!(game.world().phase(), Phase::Live);
    game.step(&[(PersonId(0), Command::Leave.into())]);
    assert_eq!(game.result().map(|result| (result.ended_by, result.winner)), Some((EndedBy::Abandoned, None)));
}

#[test]
fn the_project_and_the_bundle_open_whole_and_play() {
    let folder = frozen(1);
    let bundled = bundle::read(&folder.path().join("game.arenapack"), Catalog::standard()).unwrap().project;
    is_whole(&bundled, &folder);
    let mut store = Store::open(&folder.path().join("game.arena"), Catalog::standard()).unwrap();
    is_whole(store.project(), &folder);
    let results = play_each(&bundled);
    assert_eq!(results.len(), 18);
    assert_eq!(play_each(store.project()), results);
    let kept = store.lab_runs(store.project().named("Yard").unwrap()).unwrap().remove(0);
    let run: arena_runtime::lab::Run = serde_json::from_str(&kept.body).unwrap();
    assert_eq!((run.summary().matches, run.about.rules_version), (3, 1));
    store.snapshot(&kept.fingerprint).unwrap();
    store.published(1).unwrap();
    assert_eq!(bundle::publish(&mut store, &folder.path().join("next.arenapack"), "next").unwrap().version, 2);
}

#[test]
fn the_replay_plays_to_its_result() {
    let replay = Replay::open(&frozen(1).path().join("match.arenareplay"), Catalog::standard()).unwrap();
    let (last, result) = (replay.view_at(usize::MAX), &replay.header.result);
    assert_eq!(
        (last.tick, last.players.iter().map(|player| player.kills).collect::<Vec<_>>()),
        (result.ticks, result.players.iter().map(|player| player.kills).collect())
    );
    assert_gt!(last.players.iter().map(|player| player.kills).max(), Some(0));
    assert_contains(last.banner.unwrap(), result.winner.as_ref().unwrap());
}

#[test]
fn the_characters_keep_their_owners_prizes_and_open_stay() {
    let folder = frozen(1);
    let mut file = CharacterFile::open(&folder.path().join("game.players")).unwrap();
    assert_eq!(
        ["another token altogether", "the frozen token"].map(|token| file.sign_in("first", token).unwrap()),
        [None, Some("First".to_owned())]
    );
    let payout = arena_runtime::Payout::default().tap_mut(|payout| payout.xp = 99);
    file.record(&[arena_runtime::host::Entry::new("paid", "First", arena_runtime::host::Deed::Paid(payout))]).unwrap();
    let then = json!({ "level": 1, "xp": 25, "gear": ["Short bow", "Padded vest"], "bag": [["Healing potion", 1], ["Elixir", 2]], "abilities": ["Volley"] });
    assert!(holds(&json!(file.character("First").unwrap()), &then));
}

#[test]
fn the_project_is_backed_up_before_it_first_takes_a_newer_format_even_if_that_is_killed() {
    let moments = arena_tests::crashes::kill_an_upgrade(crate::commands::STUDIO.as_ref(), 5);
    assert_eq!(moments.values().sum::<u32>(), 5);

    let folder = frozen(1);
    let mut store = Store::open(&folder.path().join("game.arena"), Catalog::standard()).unwrap();
    store.commit(&store.project().deletion(store.project().find("arena", "Yard").unwrap().id)).unwrap();
    assert!(!folder.path().join("game.arena.v1.backup").exists(), "it is still format 1");
}
