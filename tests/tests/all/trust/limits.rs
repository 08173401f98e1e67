//! Each limit is refused by name, by a process that may use at most 1 GB of memory and 10 s of CPU time.
#![cfg(target_os = "linux")]

use crate::commands::STUDIO;
use arena_tests::AsciiArena;
use arena_tests::fuzz::{unzipped, zipped};
use base64::Engine;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::io::Write;
use tempfile::TempDir;

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    AsciiArena::quick_duel().publish(&folder.path().join("game.arenapack"));
    folder
}

#[track_caller]
fn refused(folder: &TempDir, arguments: &str, (name, bytes): (&str, impl AsRef<[u8]>), cause: &str) {
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let capped = format!("ulimit -v 976562; ulimit -t 10; exec \"$0\" {arguments}");
    let output =
        std::process::Command::new("sh").args(["-c", &capped, STUDIO]).current_dir(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{:.600}", format!("{output:?}"));
    assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{:.600}", format!("{output:?}"));
}

/// The bundle with a list of records in place of its own, and a manifest that vouches for it.
fn bundle_with(folder: &TempDir, entry: &str, records: Vec<Value>) -> Vec<u8> {
    let (mut entries, bytes) =
        (unzipped(&folder.path().join("game.arenapack")), json!(records).to_string().into_bytes());
    let mut manifest: Value = serde_json::from_slice(&entries[0].1).unwrap();
    manifest["entries"][entry] = format!("{:x}", Sha256::digest(&bytes)).into();
    entries[0].1 = manifest.to_string().into();
    entries.retain(|(name, _)| name != entry);
    entries.push((entry.to_owned(), bytes));
    zipped(&entries)
}

#[test]
fn maps_images_players_and_nesting() {
    let (folder, import, put) = (project(), "import game.arena f", "put game.arena arena f");
    refused(&folder, import, ("f", "type octile\nheight 60000\nwidth 60000\nmap\n."), "2048 × 2048");
    refused(
        &folder,
        import,
        ("f", r#"<map orientation="orthogonal" width="2049" height="4000000" tilewidth="1" tileheight="1"/>"#),
        "2048 × 2048",
    );
    let mut png = Vec::new();
    image::GrayImage::new(8193, 1).write_to(&mut std::io::Cursor::new(&mut png), image::ImageFormat::Png).unwrap();
    refused(&folder, import, ("f", png), "8192 × 8192");
    let arena = |overrides: Value| {
        ("f", json!({ "name": "Arena", "map": "Map", "mode": "Team Deathmatch", "overrides": overrides }).to_string())
    };
    refused(
        &folder,
        put,
        arena(json!({ "teams": [{ "name": "A" }, { "name": "B" }, { "name": "C" }], "team_size": 43 })),
        "the limit is 128",
    );
    refused(
        &folder,
        put,
        arena(json!({ "win": (0..9).fold(json!("last-alive"), |way, _| json!({ "type": "group", "ways": [way] })) })),
        "limit of 8",
    );
    refused(&folder, put, ("f", "[".repeat(1_000_000)), "f: ");
    refused(&folder, import, ("f", format!("<map>{}", "<group>".repeat(200_000))), "f: ");
}

#[test]
fn markers_and_records() {
    let (folder, list) = (project(), "list b.arenapack arena");
    let markers =
        (0..20_001).map(|number| json!({ "name": number.to_string(), "map": "Map", "kind": "spawn", "at": [1, 0] }));
    refused(&folder, list, ("b.arenapack", bundle_with(&folder, "records/marker.json", markers.collect())), "20,000");
    let modes = (0..100_001).map(|number| json!({ "name": number.to_string() }));
    refused(&folder, list, ("b.arenapack", bundle_with(&folder, "records/mode.json", modes.collect())), "100,000");
}

#[test]
fn what_unpacks_huge_or_leaves_its_folder() {
    let (folder, zeros) = (project(), vec![0; 1 << 20]);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("manifest.json", zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    let mut tiles = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..513).for_each(|_| zip.write_all(&zeros).and_then(|()| tiles.write_all(&zeros)).unwrap());
    refused(&folder, "list b.arenapack arena", ("b.arenapack", zip.finish().unwrap().into_inner()), "512 MiB");
    let data = base64::engine::general_purpose::STANDARD.encode(tiles.finish().unwrap());
    let layer = format!(
        r#"<layer name="a" width="2" height="2"><data encoding="base64" compression="zlib">{data}</data></layer>"#
    );
    refused(
        &folder,
        "import game.arena f",
        (
            "f",
            format!(r#"<map orientation="orthogonal" width="2" height="2" tilewidth="1" tileheight="1">{layer}</map>"#),
        ),
        "layer",
    );

    std::fs::File::create(folder.path().join("huge")).unwrap().set_len(513 << 20).unwrap();
    refused(&folder, "import game.arena huge", ("f", ""), "512 MiB");
    refused(
        &folder,
        "list b.arenapack arena",
        ("b.arenapack", bundle_with(&folder, "../outside.json", Vec::new())),
        "leaves the bundle",
    );
    let store =
        arena_content::Store::open(&folder.path().join("game.arena"), arena_content::Catalog::standard()).unwrap();
    arena_content::folder::unpack(&store, &folder.path().join("git"), arena_content::folder::Destroy::Refuse).unwrap();
    refused(
        &folder,
        "pack git new.arena",
        ("git/items/F.json", r#"{"name": "F", "file": "../../game.arena"}"#),
        "is not beside it",
    );
}

#[test]
fn devices_are_counted_before_anything_slow_is_checked() {
    let red = |kind: Value, count: usize| {
        let markers =
            (0..count).map(|number| json!({ "name": number.to_string(), "map": "Map", "kind": kind, "at": [2, 0] }));
        let documents: Vec<_> = markers.map(|body| arena_content::Document::new("marker", body)).collect();
        let arena = AsciiArena::quick_duel();
        let project = arena.project.with_documents(&documents).unwrap();
        arena_content::checklist::Checklist::of(&project, arena.id)
            .rows
            .into_iter()
            .map(|row| row.message)
            .collect::<Vec<_>>()
    };
    let (area, rows) = (json!({ "type": "device-area", "width": 256, "height": 256 }), vec!["#".repeat(2048); 33]);
    assert_eq!(red(area, 5), ["It has 327,680 cells in areas, and the limit is 262,144"]);
    assert_eq!(red(json!("device-teleporter"), 101), ["It has 101 teleporters and launchers, and the limit is 100"]);
    assert_eq!(
        red(json!({ "type": "device-surface", "surface": "Lava", "rows": rows }), 1),
        ["It has 67,584 cells of surface, and the limit is 65,536"]
    );
}

#[test]
fn fonts_and_sweeps() {
    let folder = project();
    let font = folder.path().join("huge.ttf");
    std::fs::File::create(&font).unwrap().set_len(33 << 20).unwrap();
    let refusal = arena_content::import_asset(&AsciiArena::quick_duel().project, &font).err().unwrap();
    arena_tests::assert_contains(refusal.to_string(), "at most 32 MiB");
    let sweep = |values: &str| format!("sweep game.arena Arena --vary respawn.delay --matches 1000000 --at {values}");
    refused(&folder, &sweep(&"3 ".repeat(101)), ("f", ""), "at most 100 values");
    refused(&folder, &sweep("3 -5"), ("f", ""), "respawn.delay");
}
