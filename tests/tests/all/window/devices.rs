use crate::matches::devices::yard;
use arena_tests::Window;
use egui::Key;
use serde_json::{Value, json};

fn marker(window: &Window, name: &str) -> Value {
    window.stored("marker", name)
}

fn drag_the_plug(window: &mut Window, to: (i32, i32)) -> &mut Window {
    let plug = window.control("Plug").rect().center();
    window.button_at(plug, true).point_at(to.0, to.1).button(to, false)
}

#[test]
fn a_door_fills_its_doorway_and_a_button_is_wired_to_it_by_dragging() {
    let mut window = Window::open(Some(&yard("Team Deathmatch").project));
    window.click("Door").click_cell(10, 2).click("Button").click_cell(6, 4).expect("Button 1 is wired to nothing");
    drag_the_plug(&mut window, (10, 2)).expect_no("is wired to nothing");
    let (door, button) = (marker(&window, "Door 1"), marker(&window, "Button 1"));
    assert_eq!(
        [&door["kind"]["width"], &door["kind"]["opens"], &door["team"]],
        [&json!(1), &json!("any-wire"), &Value::Null]
    );
    assert_eq!(button["kind"]["wires"], json!([{ "does": "operates", "to": "Map/Door 1" }]));
    assert_eq!(marker(window.click("More options").click("Starts switched off"), "Button 1")["starts_off"], true);
}

#[test]
fn a_teleporters_plug_makes_its_other_end_and_the_tape_goes_through() {
    let mut window = Window::open(Some(&yard("Team Deathmatch").project));
    drag_the_plug(window.click("Teleporter").click_cell(3, 4).expect("leads nowhere"), (17, 4))
        .expect_no("leads nowhere");
    assert_eq!(marker(&window, "Teleporter 2")["at"], json!([17.5, 4.5]));
    window.click("Measure").drag((1, 4), (19, 4)).expect("18.0 m apart · 4.0 m and");
}

#[test]
fn a_surface_is_painted_selected_by_its_cells_and_undone() {
    let mut window = Window::open(Some(&yard("Team Deathmatch").project));
    window.click("Surface").click("Mud").drag((3, 3), (6, 3));
    assert_eq!(marker(&window, "Mud 1")["kind"]["rows"], json!(["####"]));
    window.key(Key::Escape).click_cell(3, 3).expect("Mud 1").undo().expect_no("Mud 1");
}

#[test]
fn a_modes_needs_are_clicked_into_place_and_its_questions_answered() {
    let mut window = Window::open(Some(&yard("Oddball").project));
    window.click("Add: It needs 1 oddball").click_cell(10, 2).expect("Oddball is ready").click("Close the card");
    window.click("Settings").enter("Carrier speed", "900").expect("Not saved").enter("Carrier speed", "70 %");
    let overrides = &window.stored("arena", "Arena")["overrides"];
    assert_eq!(
        (&overrides["answers"][0]["question"], overrides["answers"][0]["value"].as_f64()),
        (&json!("Carrier speed"), Some(70.0))
    );
}

#[test]
fn a_door_that_is_clicked_onto_a_wall_makes_a_doorway() {
    let arena = arena_tests::AsciiArena::new("Team Deathmatch", "a...#.... ....#.... ....#.... ....#...b");
    let mut window = Window::open(Some(&arena.project));
    window.click("Door").click_cell(4, 1).expect("Its device is ready").expect("Every marker can be reached");
}
