//! The Map workspace's tools.

use crate::authoring::linking::tiled;
use arena_content::records::{Map, Marker};
use arena_tests::{AsciiArena, Window};
use egui::{Key, Modifiers};

fn open() -> Window {
    Window::open(Some(
        &AsciiArena::new("Team Deathmatch", "a......... .......... .......... .......... .........b").project,
    ))
}

fn rows(window: &Window) -> Vec<String> {
    window.project().ground(window.project().all::<Map>().next().unwrap().0).unwrap().grid().rows()
}

/// Each marker of a type as its column, its row and its team from 1, in reading order.
fn markers(window: &Window, kind: &str) -> Vec<(i32, i32, usize)> {
    let of_the_type = window.project().all::<Marker>().filter(|(_, marker)| marker.kind.name == kind);
    let mut all: Vec<_> = of_the_type
        .map(|(_, marker)| (marker.at.cell().x, marker.at.cell().y, marker.team.map_or(0, |team| team.index() + 1)))
        .collect();
    all.sort_by_key(|(x, y, _)| (*y, *x));
    all
}

#[test]
fn paint_and_markers_follow_the_symmetry_and_each_is_one_step_to_undo() {
    let mut window = open();
    window.pick("Symmetry", "Rotate 180°").key(Key::R).drag((2, 0), (3, 1)).key(Key::L).drag((0, 4), (2, 4));
    assert_eq!(rows(&window), ["..##...###", "..##......", "..........", "......##..", "###...##.."]);
    window.key(Key::G).click("Water or low cover").click_cell(2, 1).key(Key::Num1).click_cell(1, 2);
    assert_eq!(
        (rows(&window)[3].as_str(), &markers(&window, "spawn")[1..3]),
        ("......~~..", &[(1, 2, 1), (8, 2, 2)][..])
    );
    window.key(Key::V).key(Key::ArrowRight);
    assert_eq!(markers(&window, "spawn")[1..3], [(2, 2, 1), (7, 2, 2)]);
    window.key(Key::Delete);
    assert_eq!(markers(&window, "spawn").len(), 2);
    window.chord(Modifiers::COMMAND, Key::H).click("Before any edit");
    assert!(rows(&window).iter().all(|row| row == ".........."));
    window.chord(Modifiers::COMMAND, Key::H).click("Place Spawn 1");
    assert_eq!(markers(&window, "spawn").len(), 4);
}

#[test]
fn several_markers_are_boxed_edited_moved_duplicated_and_pasted_on_another_map() {
    let mut window = open();
    window
        .click("Area")
        .click_cell(3, 1)
        .click_cell(5, 1)
        .key(Key::V)
        .drag((2, 0), (6, 2))
        .expect("2 markers")
        .enter("Width", "2");
    assert!(
        window
            .project()
            .all::<Marker>()
            .filter(|(_, marker)| marker.kind.settings.get("width").is_some_and(|width| *width == 2.0))
            .count()
            == 2
    );
    window.drag((3, 1), (3, 2)).chord(Modifiers::COMMAND, Key::D);
    assert_eq!(markers(&window, "area"), [(3, 2, 0), (5, 2, 0), (4, 3, 0), (6, 3, 0)]);
    window
        .click("Markers")
        .type_in("Search the markers", "area")
        .click("Select these 4")
        .chord(Modifiers::COMMAND, Key::X);
    window.click("+ Blank map").enter("Map name", "Other").chord(Modifiers::COMMAND, Key::V);
    assert_eq!(
        (
            window.project().on_map::<Marker>(window.project().named("Other").unwrap()).count(),
            markers(&window, "area").len()
        ),
        (4, 4)
    );
}

#[test]
fn the_tape_and_the_overlays_say_how_far_it_is() {
    let mut window = open();
    window.key(Key::M).drag((0, 2), (9, 2)).expect("9.0 m apart · 9.0 m and 2.0 s on foot · in sight");
    window.key(Key::V).pick("Overlay", "Who gets there first").point_at(9, 0).expect("Blue 2.0 s · Orange 0.9 s");
    window
        .pick("Overlay", "Walking time")
        .click_cell(0, 0)
        .point_at(9, 0)
        .expect("A walk of 2.0 s")
        .key(Key::Equals)
        .expect("Minimap");
}

#[test]
fn a_resize_moves_the_markers_with_their_ground() {
    let mut window = open();
    window.command("resize the map").type_in("Width in cells", "14").pick("Anchor", "Right").click("Resize");
    assert_eq!((rows(&window)[0].len(), markers(&window, "spawn")), (14, vec![(4, 0, 1), (13, 4, 2)]));
}

#[test]
fn a_key_is_rebound_and_the_theme_chosen_and_both_are_remembered() {
    let mut window = open();
    window
        .key(Key::F1)
        .click("Measure tool")
        .key(Key::B)
        .click("Close")
        .key(Key::B)
        .expect("Drag from one place to another");
    window.command("dark theme");
    assert!(!window.harness.ctx.global_style().visuals.dark_mode);
    let kept: serde_json::Value =
        serde_json::from_slice(&std::fs::read(window.path("settings/preferences.json")).unwrap()).unwrap();
    assert_eq!(
        serde_json::json!([kept["light"], kept["keys"]["Measure tool"]["logical_key"], kept["keys"]["Paint by hand"]]),
        serde_json::json!([true, "B", null])
    );
}

#[test]
fn a_linked_map_waits_out_a_half_written_save_and_the_checklist_flags_a_buried_marker() {
    let mut window = Window::open(None);
    let file = window.path("row.tmj");
    std::fs::write(&file, tiled([0, 0, 1], 8.0)).unwrap();
    window
        .click("Import a map")
        .enter("File", file.to_str().unwrap())
        .expect("1 blocked. Walls: the layer \"Collision\"")
        .pick("Walls", "None")
        .expect("0 blocked");
    window
        .pick("Walls", "Detect automatically")
        .pick("start becomes", "Nothing")
        .pick("start becomes", "Spawn")
        .enter("Cell size", "2")
        .click("Reload when the file changes")
        .click("Import");
    window.click("Team Deathmatch").click("Save arena");
    assert_eq!(window.project().all::<Map>().next().unwrap().1.cell_size.0, 2.0);
    let whole = tiled([1, 0, 0], 8.0);
    std::fs::write(&file, &whole[..90]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(50));
    window.settle();
    std::thread::sleep(std::time::Duration::from_millis(200));
    window.settle().expect_no("cut short");
    assert_eq!(rows(&window), ["..#"]);
    std::fs::write(&file, whole).unwrap();
    window.wait_for("Spawn 1 is in a wall");
}

#[test]
fn a_camp_that_asks_for_its_monster_gets_a_twin_too() {
    let mut window = open();
    window.pick("Symmetry", "Rotate 180°").click("Jungle camp").click_cell(2, 1).enter("Search the list", "wolf");
    assert_eq!(markers(&window, "camp"), [(2, 1, 0), (7, 3, 0)]);
}

#[test]
fn a_button_shows_the_key_that_its_command_has_been_given() {
    let mut window = open();
    window.key(Key::F1).click("Playtest, or back to the map").key(Key::F6).click("Close").expect("Playtest  F6");
}

#[test]
fn the_overlays_find_rooms_chokepoints_and_routes() {
    let halls = "......#...... ............. ......#...... a.....#.....b ......#...... ......#...... ......#...... ............. ......#......";
    let mut window = Window::open(Some(&AsciiArena::new("Team Deathmatch", halls).project));
    window.pick("Overlay", "Chokepoints").point_at(0, 0).expect("2 rooms and 2 chokepoints");
    window.point_at(6, 1).expect("1.0 m wide");
    window.pick("Overlay", "Routes").point_at(0, 0).expect("Blue to Orange, with 2 routes");
}

#[test]
fn the_longest_names_of_overlays_fit_their_picker() {
    let mut window = open();
    for name in ["Who gets there first", "Cover and sight lines"] {
        assert!(!window.pick("Overlay", name).cut_short().contains(&name.to_owned()), "{name} is cut short");
    }
}
