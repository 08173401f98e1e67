//! `freeze FOLDER`: writes one of everything that this version stores or sends, with every kind of record in it. When
//! a format changes, keep its output in a new folder under `tests/frozen`.

use arena_content::bundle::{self, Snapshot};
use arena_content::files::Overwrite;
use arena_content::{Package, Store, folder, import, import_asset};
use arena_runtime::host::{CharacterFile, Characters, Deed, Entry, Request};
use arena_runtime::replay::Replay;
use arena_runtime::server::{Options, Server};
use arena_runtime::{Payout, Setup, TICKS_PER_SECOND, lab};
use arena_tests::{AsciiArena, TestHost, fuzz, http};
use serde_json::json;
use std::path::{Path, PathBuf};
use tap::Tap;

fn main() {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("a folder to make"));
    std::fs::create_dir(&folder).unwrap();
    let arena = with_art(yard());
    for kind in arena.project.catalog().kinds() {
        assert!(arena.project.entries(kind.name).next().is_some(), "there is no {}", kind.name);
    }
    let mut store = Store::create(&folder.join("game.arena"), &arena.project).unwrap();
    bundle::publish(&mut store, &folder.join("game.arenapack"), "Frozen").unwrap();
    let run = lab::play(&arena.compile(), lab::Batch::of(3, 1), &Default::default()).unwrap();
    store
        .keep_lab_run(arena.id, &Snapshot::of(&arena.project, arena.id).unwrap(), &json!(run).to_string(), None)
        .unwrap();
    write_folder(&arena, &folder.join("folder.zip"));
    let mode = Package::of_mode(&arena.project, arena.project.named("Bed Wars").unwrap()).unwrap();
    mode.write(&folder.join("game.arenamode"), Overwrite::OwnOutput).unwrap();
    let gems = AsciiArena::starter("Plaza Gem Grab").compile();
    Replay::of_bots(gems, Setup::bots_only(1)).unwrap().save(&folder.join("match.arenareplay")).unwrap();
    write_characters(&arena, &folder);
    std::fs::write(folder.join("conversation.jsonl"), conversation(&arena)).unwrap();
    std::fs::copy(here("../runtime/capi/include/arena.h"), folder.join("arena.h")).unwrap();
}

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The starter, and an arena on an imported map.
fn yard() -> AsciiArena {
    let starter = AsciiArena::starter("Old Keep Hub");
    let yard = import::import(&starter.project, &here("maps/yard.tmx"), &Default::default()).unwrap();
    let own = json!({ "tags": ["frozen"], "properties": { "ünïcode": [1, { "deep": true }] } });
    let overrides = json!({ "warm_up.time": 1, "win": { "type": "reach", "count": 3 } });
    let arena = json!({ "name": "Yard", "map": yard.report.map, "mode": "Capture the Flag", "own": own, "overrides": overrides });
    let arena = starter.apply(&yard.transaction).put("arena", arena);
    AsciiArena { id: arena.project.named("Yard").unwrap(), ..arena }.placed()
}

fn with_art(arena: AsciiArena) -> AsciiArena {
    let scratch = tempfile::tempdir().unwrap();
    let sheet = scratch.path().join("hero.png");
    image::RgbImage::from_fn(64, 16, |x, y| image::Rgb([x as u8 * 4, y as u8 * 16, 9])).save(&sheet).unwrap();
    let files = [sheet, here("sounds/pcm.wav"), here("../runtime/player/assets/fonts/Inter-Regular.otf")];
    let add = |arena: AsciiArena, file: &PathBuf| {
        let (_, adding) = import_asset(&arena.project, file).unwrap();
        arena.apply(&adding)
    };
    let title =
        json!({ "name": "Frozen", "tagline": "Format 2", "logo": "hero", "font": "Inter-Regular", "music": "pcm" });
    files
        .iter()
        .fold(arena, add)
        .amend("image", "hero", "sheet", json!({ "animations": [{ "name": "walk", "frames": 4 }] }))
        .put("game-title", title)
        .set(json!({ "fighter.image": "hero" }))
}

/// From a project of its own, since unpacking links the two.
fn write_folder(arena: &AsciiArena, zip: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    let (store, root) = (Store::create(&scratch.path().join("game.arena"), &arena.project), scratch.path().join("git"));
    folder::unpack(&store.unwrap(), &root, folder::Destroy::Refuse).unwrap();
    let entries = fuzz::entries_of(&root).tap_mut(|all| all.retain(|(name, _)| !name.starts_with(".arena-sync")));
    std::fs::write(zip, arena_fuzz::zipped_by(zip::CompressionMethod::Deflated, &entries)).unwrap();
}

fn write_characters(arena: &AsciiArena, folder: &Path) {
    let (path, secret) = (folder.join("game.players"), "the operator's secret");
    let mut options = Options::new(&folder.join("game.arenapack"), &path);
    options.listen.set_port(0);
    options.operator_secret = Some(secret.to_owned());
    let ban = json!({ "player": "Second", "reason": "Cheating." });
    assert_eq!(http(&Server::start(options).unwrap(), "/admin/ban", secret, Some(ban)).0, 200);

    let mut file = CharacterFile::open(&path).unwrap().with_newcomer(arena.character("Newcomer"));
    file.sign_in("First", "the frozen token").unwrap();
    let payout =
        Payout::default().tap_mut(|payout| (payout.xp, payout.items) = (25, [("Elixir".to_owned(), 2)].into()));
    let deeds = [
        ("paid", Deed::Paid(payout)),
        ("open", Deed::Entered { held: [("Padded vest".to_owned(), 1)].into() }),
        ("open", Deed::Spent([("Healing potion".to_owned(), 1)].into())),
    ];
    file.record(&deeds.map(|(match_id, change)| Entry::new(match_id, "First", change))).unwrap();
    drop(file);
    std::fs::remove_file(folder.join("game.players.lock")).unwrap();
}

/// What one player asks and is told in the first seconds of a match with heroes, and of one with devices and triggers.
fn conversation(arena: &AsciiArena) -> String {
    let (mut host, mut lines) = (TestHost::new(arena), String::new());
    host.inner.arrive("First").unwrap();
    for name in ["Three Rivers Hero Siege", "Plaza Gem Grab"] {
        let requests = [
            json!({ "type": "host", "name": name, "bots": 1 }),
            json!({ "type": "pick-team", "team": 1 }),
            json!({ "type": "start" }),
            json!({ "type": "say", "text": "hello" }),
            json!({ "type": "input", "seq": 1, "movement": [1, 0], "aim": [1, 1], "command": { "ability": 0 } }),
            json!({ "type": "leave" }),
        ];
        for request in requests.map(|request| serde_json::from_value::<Request>(request).unwrap()) {
            lines += &format!("{}\n", json!({ "request": request }));
            host.inner.ask("First", request);
            let notices = (0..TICKS_PER_SECOND / 4).flat_map(|_| host.inner.tick());
            lines.extend(notices.map(|(_, notice)| format!("{}\n", json!({ "notice": notice }))));
        }
    }
    lines
}
