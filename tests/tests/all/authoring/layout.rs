//! Mirroring, copying, resizing and exporting, and that any mix of them can be undone.

use arena_content::files::Overwrite;
use arena_content::grid::{Cell, Grid, Symmetry, Terrain};
use arena_content::layout::{self, Mirror, export::Layout};
use arena_content::records::{Map, Marker, Tile};
use arena_content::{Layer, Project, Ref, Session, Store, Transaction, Vec2, import, units::Point};
use arena_tests::AsciiArena;
use proptest::prelude::*;
use serde_json::{Value, json};
use tap::Tap;

fn marker(project: &Project, name: &str) -> Value {
    project.document(project.find("marker", name).unwrap()).body
}

fn half_a_siege() -> AsciiArena {
    AsciiArena::field("Siege", 20, 20)
        .marker("Tower 1", json!({ "type": "tower", "monster": "Tower" }), (6, 4), 1)
        .marker("Core 1", json!({ "type": "core", "monster": "Core", "protected_by": "Tower 1" }), (3, 4), 1)
        .marker("Spawner 1", json!({ "type": "spawner", "lane": [[8.5, 2.5]] }), (4, 2), 1)
        .marker("Gate 1", json!({ "type": "barrier", "width": 4, "height": 1 }), (5, 7), 0)
}

fn mirror(arena: &AsciiArena, symmetry: Symmetry, teams: usize) -> Mirror<'_> {
    Mirror::new(&arena.project, arena.plan().arena.map, symmetry, teams).unwrap()
}

#[test]
fn mirroring_a_half_swaps_teams_and_carries_lanes_and_links() {
    let arena = half_a_siege();
    let arena = arena.clone().apply(&mirror(&arena, Symmetry::HalfTurn, 2).copy_part(Vec2::new(1.0, 10.0)));
    let (core, spawner) = (marker(&arena.project, "Core 2"), marker(&arena.project, "Spawner 2"));
    assert_eq!(
        [&core["at"], &core["team"], &spawner["kind"]["lane"]],
        [&json!([16.5, 15.5]), &json!(2), &json!([[11.5, 17.5]])]
    );
    assert!(core["kind"]["protected_by"].as_str().unwrap().ends_with("/Tower 2"));
    assert_eq!(
        marker(&arena.project, "Gate 2")["at"],
        json!([15.5, 12.5]),
        "its four cells are the image of the first's"
    );
    let again = arena.project.apply(&mirror(&arena, Symmetry::HalfTurn, 2).copy_part(Vec2::new(1.0, 10.0))).unwrap();
    assert_eq!(arena.project.edits_to(&again), []);
}

#[test]
fn an_edit_reaches_all_three_twins_of_a_quarter_turn() {
    let arena = half_a_siege();
    let arena = arena.clone().apply(&mirror(&arena, Symmetry::QuarterTurn, 4).copy_part(Vec2::ZERO));
    let id = arena.project.named::<Marker>("Tower 1").unwrap();
    let moving = Transaction::new("Move")
        .put(id, &arena.project.get(id).unwrap().clone().tap_mut(|marker| marker.at = Point(7.5, 4.5)));
    let moved = arena.project.apply(&mirror(&arena, Symmetry::QuarterTurn, 4).follow(moving)).unwrap();
    let towers = [2, 3, 4]
        .map(|number| marker(&moved, &format!("Tower {number}")))
        .map(|tower| json!([tower["team"], tower["at"]]));
    assert_eq!(json!(towers), json!([[2, [15.5, 7.5]], [3, [12.5, 15.5]], [4, [4.5, 12.5]]]));
    let removed =
        arena.project.apply(&mirror(&arena, Symmetry::QuarterTurn, 4).follow(arena.project.deletion(id.id))).unwrap();
    assert!(removed.all::<Marker>().all(|(_, marker)| marker.kind.name != "tower"));
}

#[test]
fn shapes_cover_the_cells_that_they_should() {
    let drawn = |cells: Vec<Cell>| {
        Grid::from_fn(7, 5, |cell| if cells.contains(&cell) { Terrain::Wall } else { Terrain::Floor })
    };
    let (first, last) = (Cell::new(0, 0), Cell::new(6, 4));
    let ring = drawn(first.span_to(last, true, Some(1)).collect());
    assert_eq!(ring.rows(), [".#####.", "##...##", "#.....#", "##...##", ".#####."]);
    assert_eq!(
        (ring.patch_at(Cell::new(3, 2)).len(), last.span_to(first, false, None).count(), first.line_to(last).count()),
        (11, 35, 11)
    );
}

#[test]
fn a_layout_goes_out_to_tiled_and_comes_back_as_the_same_markers() {
    let (arena, folder) = (
        half_a_siege().amend("marker", "Tower 1", "own.properties", json!({ "<cry>": "\"a\" & b\nc", "rank": 2 })),
        tempfile::tempdir().unwrap(),
    );
    for name in ["out.tmx", "out.tmj"] {
        let file = folder.path().join(name);
        Layout::of(&arena.project, arena.id).unwrap().write(&file, Overwrite::OwnOutput).unwrap();
        let options = import::Options::default().tap_mut(|options| {
            options.markers = ["tower=tower", "spawner=spawner"].map(|text| text.parse().unwrap()).into()
        });
        let back = arena.project.apply(&import::import(&arena.project, &file, &options).unwrap().transaction).unwrap();
        let (tower, spawner) = (marker(&back, "out/Tower 1"), marker(&back, "out/Spawner 1"));
        assert_eq!(
            json!([
                tower["at"],
                tower["own"]["properties"]["<cry>"],
                tower["own"]["properties"]["rank"],
                spawner["kind"]["lane"]
            ]),
            json!([[6.5, 4.5], "\"a\" & b\nc", 2, [[8.5, 2.5]]])
        );
    }
    std::fs::copy(crate::own_map("yard.tmx"), folder.path().join("mine.tmx")).unwrap();
    assert!(
        Layout::of(&arena.project, arena.id)
            .unwrap()
            .write(&folder.path().join("mine.tmx"), Overwrite::OwnOutput)
            .unwrap_err()
            .to_string()
            .contains("left alone")
    );
}

/// One of the things that an author can do, on whichever map and marker the numbers pick.
fn step(project: &Project, (what, a, b): (u8, i32, i32)) -> Option<Transaction> {
    let maps: Vec<Ref<Map>> = project.all().map(|(id, _)| id).collect();
    let map = *maps.get(a as usize % maps.len().max(1))?;
    let markers: Vec<(Ref<Marker>, Marker)> =
        project.on_map::<Marker>(map).skip(b as usize % 4).take(3).map(|(id, marker)| (id, marker.clone())).collect();
    let mirror = Mirror::new(project, map, Symmetry::SWAPS[b as usize % 3], 2)?;
    Some(match what {
        0 | 1 => {
            let mut painting = Transaction::new("Paint");
            painting.paint(
                project,
                map,
                Cell::new(a, b)
                    .span_to(Cell::new(b, 3), what == 0, None)
                    .map(|cell| (cell, Terrain::ALL[a as usize % 4])),
            );
            painting
        }
        2 => layout::resized(project, map, [a as u32 + 1, b as u32 + 1], Cell::new(b - 20, 3)).ok()?,
        3 => mirror.follow(layout::copies(project, maps[b as usize % maps.len()], &markers, Point(1.0, 2.0)).1),
        4 => mirror.copy_part(Vec2::new(a as f32, b as f32)),
        5 => mirror.follow(project.deletion(markers.first()?.0.id)),
        6 => import::import(project, &crate::own_map("yard.tmx"), &Default::default()).ok()?.transaction,
        7 => project.duplicate(project.entries("item").nth(a as usize % 9)?).1,
        8 => arena_content::place::place_for_me(project, project.on_map(map).next()?.0).ok()?,
        _ => project.deletion(map.id),
    })
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn any_sequence_of_edits_undone_restores_the_project_exactly(steps in prop::collection::vec((0..10u8, 0..70, 0..70), 1..12)) {
        let (folder, start) = (tempfile::tempdir().unwrap(), half_a_siege().project);
        let path = folder.path().join("p.arena");
        let mut session = Session::new(Store::create(&path, &start).unwrap());
        let on_disk_is = |expected: &Project, now: &Project| {
            let read = arena_content::load(&path, start.catalog().clone()).unwrap();
            read.edits_to(expected).is_empty() && read.all::<Map>().all(|(map, _)| read.ground(map).unwrap().grid() == now.ground(map).unwrap().grid())
        };
        for numbers in steps { step(session.project(), numbers).into_iter().for_each(|edit| session.commit(&edit).unwrap()); }
        let end = session.project().clone();
        prop_assert!(on_disk_is(&end, &end));
        while session.next_undo().is_some() { session.undo().unwrap(); }
        prop_assert!(on_disk_is(&start, session.project()));
        while session.next_redo().is_some() { session.redo().unwrap(); }
        prop_assert!(on_disk_is(&end, session.project()));
    }
}

/// A blank map of 6 × 6 cells of 16 pixels, with tile 1 as large as a cell and tile 2 twice as tall.
fn with_art(tiles: [&str; 6], decor: Value) -> AsciiArena {
    let tileset =
        |first: u32, height: u32| json!({ "first": first, "count": 1, "tile_width": 16, "tile_height": height });
    let art = json!({ "cell_width": 16, "cell_height": 16, "tilesets": [tileset(1, 16), tileset(2, 32)], "layers": [{ "tiles": tiles, "decor": decor }] });
    let arena = AsciiArena::new("Team Deathmatch", "a..... ...... ...... ...... ...... .....b");
    let name = arena.project.get(arena.plan().arena.map).unwrap().name.clone();
    arena.amend("map", &name, "art", art)
}

const BARE: &str = "0,0,0,0,0,0";

#[test]
fn a_mirrored_tile_shows_the_image_of_each_of_its_pixels() {
    // Which point of its picture a tile shows at a place in its cell, by Tiled's rules.
    let shown = |tile: Tile, at: Vec2| {
        let [across, down, diagonal] = tile.flips();
        let (x, y) = (if across { 1.0 - at.x } else { at.x }, if down { 1.0 - at.y } else { at.y });
        if diagonal { (y, x) } else { (x, y) }
    };
    for (symmetry, flips) in Symmetry::SWAPS
        .into_iter()
        .chain([Symmetry::QuarterTurn])
        .flat_map(|symmetry| (0..8).map(move |flips| (symmetry, flips)))
    {
        let tile = Tile(1 | flips << 29);
        let arena = with_art([BARE, &format!("{},0,0,0,0,0", tile.0), BARE, BARE, BARE, "0,0,0,0,1,0"], json!([]));
        let arena = arena.clone().apply(&mirror(&arena, symmetry, 2).copy_part(Vec2::new(0.5, 1.5)));
        let map = arena.plan().arena.map;
        let (tiles, grid) = (arena.project.cells(map, Layer::art(0)), arena.project.ground(map).unwrap().grid());
        if symmetry == Symmetry::Diagonal {
            // Both are below this axis, and so both are kept.
            assert_eq!(tiles.iter().filter(|tile| **tile != 0).count(), 4);
        } else {
            assert_eq!(tiles.iter().filter(|tile| **tile != 0).count(), 1 + symmetry.images(), "{symmetry:?}");
        }
        let mut place = Point(0.125, 1.25);
        for _ in 0..symmetry.images() {
            place = symmetry.carry(grid, place);
            let image = Tile(tiles[(place.cell().y * 6 + place.cell().x) as usize]);
            assert_eq!(
                (image.number(), shown(image, place.vec2().fract())),
                (1, shown(tile, Vec2::new(0.125, 0.25))),
                "{symmetry:?}"
            );
        }
    }
}

#[test]
fn tall_tiles_and_decor_are_mirrored_off_the_grid_and_a_backdrop_stays() {
    let piece = |tile: u32, at: [f64; 2], size: [f64; 2], rotation: f64| json!({ "tile": tile, "at": at, "size": size, "rotation": rotation });
    let (backdrop, kept) = (piece(1, [0.0, 96.0], [96.0, 96.0], 0.0), piece(1, [40.0, 8.0], [16.0, 8.0], 90.0));
    let arena = with_art(
        [BARE, "0,2,0,0,0,0", BARE, BARE, BARE, BARE],
        json!([backdrop, kept, piece(1, [8.0, 90.0], [8.0, 8.0], 0.0)]),
    );
    let mirrored =
        |arena: AsciiArena| arena.clone().apply(&mirror(&arena, Symmetry::TopBottom, 2).copy_part(Vec2::new(3.0, 0.0)));
    let decor = |arena: &AsciiArena| json!(arena.project.get(arena.plan().arena.map).unwrap().art.layers[0].decor);
    let (once, down) = (mirrored(arena), 1 << 30);
    let images = [piece(2 | down, [16.0, 96.0], [16.0, 32.0], 0.0), piece(1 | down, [48.0, 88.0], [16.0, 8.0], -90.0)];
    assert_eq!(decor(&once), json!([backdrop, images[0], kept, images[1]]));
    assert_eq!(decor(&mirrored(once.clone())), decor(&once));
}

#[test]
fn a_stamp_is_laid_whole_on_the_other_side_of_a_mirror() {
    let arena = with_art([BARE; 6], json!([]));
    let (map, mut brush) = (arena.plan().arena.map, layout::TileBrush::default());
    brush.block = vec![vec![1, 2]];
    let (mirror, cells) = (mirror(&arena, Symmetry::LeftRight, 2), [Cell::new(1, 0), Cell::new(2, 0)]);
    let painting =
        layout::Tiling::of(&arena.project, map).unwrap().paint_mirrored(&mirror, 0, &brush, cells[0], &cells);
    assert_eq!(arena.project.apply(&painting.unwrap()).unwrap().cells(map, Layer::art(0))[..6], [0, 1, 2, 1, 2, 0]);
    let (start, cells) = (Cell::new(0, 0), [Cell::new(0, 0)]);
    let painting = layout::Tiling::of(&arena.project, map).unwrap().paint_mirrored(&mirror, 0, &brush, start, &cells);
    assert_eq!(arena.project.apply(&painting.unwrap()).unwrap().cells(map, Layer::art(0))[..6], [1, 0, 0, 0, 0, 2]);
}
