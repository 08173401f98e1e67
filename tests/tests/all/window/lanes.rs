use arena_content::records::Marker;
use arena_tests::{AsciiArena, Window};
use egui::Key;
use serde_json::{Value, json};

fn open() -> Window {
    let rows = [
        "a..............b",
        ".......#........",
        ".......#........",
        ".......#........",
        "................",
        "................",
        "................",
    ];
    Window::open(Some(&AsciiArena::new("Siege", &rows.join(" ")).project))
}

fn kind_of(window: &Window, name: &str) -> Value {
    window.stored("marker", name)["kind"].take()
}

fn lane(window: &Window) -> Vec<(i32, i32)> {
    let marker = window.project().get(window.project().named::<Marker>("Creep spawner 1").unwrap()).unwrap();
    marker.path(window.project()).unwrap().iter().map(|point| (point.cell().x, point.cell().y)).collect()
}

#[test]
fn waypoints_are_drawn_reordered_dragged_inserted_and_removed() {
    let mut window = open();
    window.click("Creep spawner").click_cell(2, 2).expect("has no lane").click("Draw lane").click_cell(12, 2);
    // Straight through the wall it would be 10 m.
    window
        .expect("11 m · 3 s to walk")
        .click_cell(12, 6)
        .click_cell(4, 6)
        .click_cell(1, 4)
        .key(Key::Backspace)
        .key(Key::Escape);
    assert_eq!(lane(&window), [(12, 2), (12, 6), (4, 6)]);
    assert_eq!(lane(window.click("Move waypoint 3 earlier")), [(12, 2), (4, 6), (12, 6)]);
    assert_eq!(lane(window.click("Remove waypoint 1")), [(4, 6), (12, 6)]);
    assert_eq!(lane(window.drag((12, 6), (14, 6)).drag((9, 6), (9, 4))), [(4, 6), (9, 4), (14, 6)]);
    assert_eq!(
        lane(window.button((9, 4), true).point_at(9, 1).key(Key::Escape).button((9, 1), false).undo()),
        [(4, 6), (14, 6)]
    );
}

#[test]
fn a_protector_is_picked_by_name_or_on_the_map() {
    let mut window = open();
    window.click("Tower").click_cell(5, 5).click("Core").click_cell(1, 5).pick("Protected by", "Tower 1");
    assert_eq!(
        [&kind_of(&window, "Core 1")["protected_by"], &kind_of(&window, "Core 1")["monster"]],
        ["Map/Tower 1", "Core"]
    );
    window.click("Barracks").click_cell(3, 3).click("Protected by: pick on the map").click_cell(1, 5);
    assert_eq!(kind_of(&window, "Barracks 1")["protected_by"], "Map/Core 1");
    window
        .click_cell(5, 5)
        .click("Protected by: pick on the map")
        .click_cell(3, 3)
        .expect("would protect each other in a circle");
}

#[test]
fn a_camp_is_added_from_the_checklist_and_asks_for_its_first_monster() {
    let mut window = open();
    window
        .click("Add: Jungle camps (optional): 0")
        .click_cell(8, 5)
        .expect("Which monster is in this jungle camp?")
        .enter("Search the list", "ogre");
    assert_eq!(
        kind_of(window.expect("Jungle camps (optional): 1"), "Jungle camp 1")["monsters"],
        json!([{ "count": 1, "monster": "Ogre" }])
    );
}
