//! An author's own art: sheets, tiles and the game's title.

use arena_content::bundle::{self, Snapshot};
use arena_content::checklist::Level::Amber;
use arena_content::grid::{Cell, Terrain};
use arena_content::layout::{Laying, TileBrush, Tiling};
use arena_content::records::{Font, GameTitle, Image, Map};
use arena_content::{Catalog, Layer, Ref, Transaction, import_asset};
use arena_tests::{AsciiArena, assert_contains};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

pub const A_FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime/player/assets/fonts/Inter-Regular.otf");

/// 4 × 4 tiles of 16 pixels, each of its own colour.
pub fn picture(path: PathBuf) -> PathBuf {
    image::RgbImage::from_fn(64, 64, |x, y| image::Rgb([(x / 16 * 60) as u8, (y / 16 * 60) as u8, 9]))
        .save(&path)
        .unwrap();
    path
}

fn export() -> Value {
    let frame = |x: u32, duration: u32| {
        json!({ "frame": { "x": x, "y": 0, "w": 12, "h": 14 }, "rotated": false, "trimmed": true,
        "spriteSourceSize": { "x": 2, "y": 1, "w": 12, "h": 14 }, "sourceSize": { "w": 16, "h": 16 }, "duration": duration })
    };
    json!({ "frames": { "hero 9.ase": frame(0, 100), "hero 10.ase": frame(16, 250), "hero 11.ase": frame(32, 50) },
        "meta": { "image": "hero.png", "frameTags": [{ "name": "WalkDown", "from": 0, "to": 2, "direction": "pingpong" }],
            "slices": [{ "keys": [{ "bounds": { "x": 0, "y": 4 }, "pivot": { "x": 8, "y": 8 } }] }] } })
}

pub fn aseprite(folder: &Path, change: impl FnOnce(&mut Value)) -> PathBuf {
    let (mut export, path) = (export(), picture(folder.join("hero.png")).with_extension("json"));
    change(&mut export);
    std::fs::write(&path, export.to_string()).unwrap();
    path
}

fn with_file(arena: AsciiArena, path: &Path) -> AsciiArena {
    let (_, adding) = import_asset(&arena.project, path).unwrap();
    arena.apply(&adding)
}

fn yard() -> AsciiArena {
    AsciiArena::field("Team Deathmatch", 8, 6).marker("Far", json!("spawn"), (7, 5), 2)
}

fn map(arena: &AsciiArena) -> Ref<Map> {
    arena.plan().arena.map
}

fn edit(arena: AsciiArena, change: impl FnOnce(Tiling) -> Transaction) -> AsciiArena {
    let transaction = change(Tiling::of(&arena.project, map(&arena)).unwrap());
    arena.apply(&transaction)
}

fn tiled() -> AsciiArena {
    let arena = with_file(yard(), &picture(tempfile::tempdir().unwrap().path().join("tiles.png")));
    let image = arena.project.named("tiles").unwrap();
    edit(arena, |tiling| tiling.add_tileset(image, [16, 0, 0]).unwrap())
}

fn paint(arena: AsciiArena, block: Value, laying: Laying, [from, to]: [(i32, i32); 2]) -> AsciiArena {
    let [from, to] = [from, to].map(|(x, y)| Cell::new(x, y));
    let brush = TileBrush { block: serde_json::from_value(block).unwrap(), laying, erases: false };
    edit(arena, |tiling| tiling.paint(0, &brush, from, &from.span_to(to, false, None).collect::<Vec<_>>()).unwrap())
}

fn rows(arena: &AsciiArena, layer: usize) -> Vec<Vec<u32>> {
    arena.project.cells(map(arena), Layer::art(layer)).chunks(8).map(<[u32]>::to_vec).collect()
}

#[test]
fn aseprites_export_keeps_its_order_times_trimming_tags_and_pivot_as_a_hash_or_an_array() {
    let as_an_array =
        |export: &mut Value| export["frames"] = export["frames"].as_object().unwrap().values().cloned().collect();
    for change in [|_: &mut Value| {}, as_an_array] {
        let arena = with_file(yard(), &aseprite(tempfile::tempdir().unwrap().path(), change));
        let image: &Image = arena.project.get(arena.project.named("hero").unwrap()).unwrap();
        let sheet = image.sheet.as_ref().unwrap();
        let walk = &sheet.clips(image.size(), "walk")[0];
        assert_eq!([0.05, 0.3, 0.37, 0.5, 0.7].map(|time| walk.at(time).unwrap().source[0]), [0, 16, 32, 16, 0]);
        assert_eq!((walk.frames[0].offset, walk.heading), ([2, 1], Some(arena_content::Vec2::Y)));
        assert_eq!((sheet.frame_width, sheet.pivot_across.0, sheet.pivot_down.0), (16, 50.0, 75.0));
    }
}

#[test]
fn a_bad_sheet_or_font_is_refused_by_name_and_cause() {
    let (folder, arena) = (tempfile::tempdir().unwrap(), yard());
    let refusal = |path: &Path| import_asset(&arena.project, path).unwrap_err().to_string();
    image::GrayImage::new(8193, 1).save(folder.path().join("wide.png")).unwrap();
    for (field, value, words) in [
        ("/frames", json!(3), "hero.json: it is not a sprite sheet's JSON"),
        ("/frames/hero 10.ase/rotated", json!(true), "frame 2 is packed on its side"),
        ("/frames/hero 11.ase/frame/x", json!(4_294_967_295u32), "frame 3 is outside its image of 64 × 64"),
        ("/meta/frameTags/0/to", json!(3), "\"WalkDown\" runs from frame 0 to 3, and there are 3"),
        ("/meta/frameTags/0/direction", json!("bounce"), "\"WalkDown\" has the direction \"bounce\""),
        ("/meta/image", json!("gone.png"), "gone.png, could not be read"),
        ("/meta/image", json!("wide.png"), "wide.png: it is larger than the limit of 8192 × 8192"),
    ] {
        assert_contains(refusal(&aseprite(folder.path(), |export| *export.pointer_mut(field).unwrap() = value)), words);
    }
    std::fs::write(folder.path().join("cut.otf"), &std::fs::read(A_FONT).unwrap()[..300]).unwrap();
    assert_contains(refusal(&folder.path().join("cut.otf")), "cut.otf: it is not a TrueType or OpenType font");
}

#[test]
fn the_checklist_names_a_picture_that_is_missing_and_an_animation_past_its_sheet() {
    let arena = with_file(yard(), &picture(tempfile::tempdir().unwrap().path().join("hero.png")));
    let arena = arena.put("image", json!({ "name": "Lost" })).amend(
        "image",
        "hero",
        "sheet",
        json!({ "turning": "eight", "animations": [{ "name": "walk", "frames": 3 }] }),
    );
    let rows = |image: &str| arena.clone().set(json!({ "fighter.image": image })).rows(Amber).join("\n");
    assert_contains(rows("Lost"), "The image Lost has no picture that can be read, so a symbol is drawn");
    assert_contains(rows("hero"), "The animation walk runs to frame 31, and hero has 16");
    assert!(!rows("hero").contains("Lost"));
}

#[test]
fn a_stamp_repeats_a_random_brush_mixes_and_an_auto_brush_refits_its_neighbours() {
    let stamped = paint(tiled(), json!([[1, 2], [5, 6]]), Laying::Stamp, [(1, 0), (3, 2)]);
    assert_eq!(rows(&stamped, 0)[..3], [[0, 1, 2, 1, 0, 0, 0, 0], [0, 5, 6, 5, 0, 0, 0, 0], [0, 1, 2, 1, 0, 0, 0, 0]]);
    let mut mixed = rows(&paint(tiled(), json!([[3, 4, 7]]), Laying::Random, [(0, 0), (7, 5)]), 0).concat();
    mixed.sort();
    mixed.dedup();
    assert_eq!(mixed, [3, 4, 7]);
    let block = json!([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]);
    let pond =
        paint(paint(tiled(), block.clone(), Laying::Auto, [(0, 0), (2, 2)]), block, Laying::Auto, [(3, 1), (4, 1)]);
    assert_eq!(rows(&pond, 0)[..3], [[1, 2, 3, 0, 0, 0, 0, 0], [5, 6, 6, 14, 15, 0, 0, 0], [9, 10, 11, 0, 0, 0, 0, 0]]);
}

#[test]
fn a_tile_brings_its_terrain_and_layers_move_with_their_tiles() {
    let walled = paint(
        edit(tiled(), |tiling| tiling.set_terrain(&[2], Some(Terrain::Wall))),
        json!([[1, 2]]),
        Laying::Stamp,
        [(2, 2), (5, 2)],
    );
    let swapped = edit(edit(walled, |tiling| tiling.add_layer()), |tiling| tiling.arrange(&[1, 0]));
    assert_eq!(swapped.project.ground(map(&swapped)).unwrap().grid().rows()[2], "...#.#..");
    assert_eq!([0, 1].map(|layer| rows(&swapped, layer)[2].clone()), [[0; 8], [0, 0, 1, 2, 1, 2, 0, 0]]);
    let tiling = Tiling::of(&swapped.project, map(&swapped)).unwrap();
    let refusal = |block, laying| {
        tiling.paint(0, &TileBrush { block, laying, erases: false }, Cell::new(0, 0), &[]).unwrap_err().to_string()
    };
    assert_contains(refusal(vec![vec![17]], Laying::Stamp), "has a tile 17");
    assert_contains(refusal(vec![vec![1, 2]], Laying::Auto), "3 × 3 or 4 × 4");
}

#[test]
fn terrain_that_is_painted_under_art_is_shown_in_the_theme_until_it_is_painted_back() {
    let cell = Cell::new(3, 3);
    let repaint = |arena, terrain| edit(arena, |tiling| tiling.repaint([(cell, terrain), (Cell::new(6, 3), terrain)]));
    let hidden = |arena: &AsciiArena, x| arena.project.tile(map(arena), 1, Cell::new(x, 3)).hidden_terrain();
    let wet =
        repaint(repaint(paint(tiled(), json!([[1]]), Laying::Stamp, [(0, 0), (4, 5)]), Terrain::Wall), Terrain::Low);
    assert_eq!([hidden(&wet, 3), hidden(&wet, 6)], [Some(Terrain::Floor), None]);
    let copy = yard().project.with_documents(&wet.project.documents()).unwrap();
    assert_eq!(copy.tile(copy.all::<Map>().next().unwrap().0, 1, cell).hidden_terrain(), Some(Terrain::Floor));
    assert_eq!(hidden(&repaint(wet, Terrain::Floor), 3), None);
}

#[test]
fn a_title_and_its_font_reach_the_bundle_and_like_a_theme_leave_the_labs_runs_fresh() {
    let (folder, plain) = (tempfile::tempdir().unwrap(), yard());
    let name = plain.plan().map.name.clone();
    let titled = with_file(plain.clone(), Path::new(A_FONT))
        .put("game-title", json!({ "name": "Moat", "font": "Inter-Regular" }));
    let titled = titled.amend("map", &name, "theme", json!("desert"));
    let fingerprint = |arena: &AsciiArena| Snapshot::fingerprint_of(&arena.project, arena.plan().id);
    assert_eq!(fingerprint(&titled), fingerprint(&plain));
    assert_contains(titled.try_put("game-title", json!({ "name": "Other" })).err().unwrap(), "already called Moat");
    titled.publish(&folder.path().join("a.arenapack"));
    let project = bundle::read(&folder.path().join("a.arenapack"), Catalog::standard()).unwrap().project;
    let font = GameTitle::of(&project).unwrap().font.unwrap();
    assert!(Font::is_usable(project.entry(font.id).unwrap().data.as_ref().unwrap()));
}

#[test]
fn erasing_takes_away_the_terrain_that_a_tile_brought_and_refits_the_rest() {
    let block = vec![vec![1, 2, 3], vec![5, 6, 7], vec![9, 10, 11]];
    let walls = edit(tiled(), |tiling| tiling.set_terrain(&block.concat(), Some(Terrain::Wall)));
    let walls = paint(walls, json!(block), Laying::Auto, [(1, 1), (4, 3)]);
    let (eraser, cells) = (TileBrush { block, laying: Laying::Auto, erases: true }, [1, 2, 3].map(|y| Cell::new(4, y)));
    let shorter = edit(walls, |tiling| tiling.paint(0, &eraser, cells[0], &cells).unwrap());
    assert_eq!(rows(&shorter, 0)[2], [0, 5, 6, 7, 0, 0, 0, 0]);
    assert_eq!(shorter.project.ground(map(&shorter)).unwrap().grid().rows()[2], ".###....");
}

#[test]
fn the_checklist_offers_to_draw_walls_that_look_like_floor() {
    let wall = |arena: AsciiArena, cells: &[(i32, i32)]| {
        let mut painting = Transaction::default();
        painting.paint(&arena.project, map(&arena), cells.iter().map(|(x, y)| (Cell::new(*x, *y), Terrain::Wall)));
        arena.apply(&painting)
    };
    let said = |arena: &AsciiArena| arena.rows(Amber).into_iter().find(|row| row.contains("cannot see"));
    let (grass, block) =
        (paint(tiled(), json!([[1]]), Laying::Stamp, [(0, 0), (7, 5)]), [(3, 2), (4, 2), (3, 3), (4, 3)]);
    let drawn = paint(grass.clone(), json!([[2]]), Laying::Stamp, [(3, 2), (4, 3)]);
    let fine = [wall(grass.clone(), &block[..3]), wall(drawn, &block), wall(tiled(), &block)];
    assert_eq!(fine.each_ref().map(said), [None, None, None]);

    let bare = wall(grass, &block);
    assert_contains(said(&bare).unwrap(), "4 cells of wall, such as 3, 2, look just like the floor");
    let mended = bare.fix("Draw them");
    assert_eq!(mended.project.tile(map(&mended), 1, Cell::new(4, 3)).hidden_terrain(), Some(Terrain::Floor));
    assert_eq!(said(&mended), None);
}
