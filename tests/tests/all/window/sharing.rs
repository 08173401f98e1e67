//! The window beside other programs, folders, tables and its own published versions.

use arena_content::{Catalog, Document, Store};
use arena_tests::{AsciiArena, Window};
use serde_json::{Value, json};

fn open() -> Window {
    Window::open(Some(&AsciiArena::new("Team Deathmatch", "a......... .........b").project))
}

fn field(window: &Window, kind: &str, name: &str, field: &str) -> Value {
    window.project().find(kind, name).map_or(Value::Null, |entry| entry.body[field].clone())
}

#[test]
fn another_programs_change_is_named_and_can_be_undone() {
    let mut window = open();
    let mut other = Store::open(&window.path("test.arena"), Catalog::standard()).unwrap();
    let mut bow = other.project().document(other.project().find("item", "Short bow").unwrap());
    bow.body["tier"] = json!(9);
    other
        .commit(&other.project().saving("", &[bow, Document::new("monster", json!({ "name": "Imp" }))]).unwrap().0)
        .unwrap();
    window.wait_for("Another program changed the item \"Short bow\" (tier), and 1 more").undo();
    assert_eq!(
        (field(&window, "item", "Short bow", "tier"), field(&window, "monster", "Imp", "name")),
        (json!(1), Value::Null)
    );
}

#[test]
fn a_cell_of_the_table_is_written_to_the_linked_folder_and_a_pull_is_taken_in() {
    let mut window = open();
    window.command("link a folder for git").click("Link").expect("linked to content");
    window
        .command("short bow")
        .click("Show as a table")
        .click("Sort by tier")
        .click("Sort by tier")
        .type_in("Search the records", "bow")
        .enter("Short bow: tier", "4");
    let file = window.path("content/items/Short bow.json");
    window.wait_until(|| std::fs::read_to_string(&file).unwrap().contains("\"tier\": 4"));
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("\"tier\": 4", "\"tier\": 6")).unwrap();
    window.wait_for("The linked folder changed the item \"Short bow\" (tier)");
    assert_eq!(field(&window, "item", "Short bow", "tier"), 6);
}

#[test]
fn publish_lists_what_has_changed_and_restores_a_version() {
    let mut window = open();
    let before = window.project().clone();
    window.click("Publish").click("Publish the bundle").expect("Nothing that is published has changed");
    window
        .click("Map")
        .click("Spawn")
        .click_cell(4, 0)
        .click("Close the card")
        .click("Settings")
        .enter("Team size", "3");
    window.click("Publish").expect("overrides.team_size: 3").expect("Added the marker").click("Restore version 1");
    assert_eq!(before.edits_to(window.project()), []);
}

#[test]
fn a_window_that_only_reads_saves_nothing() {
    let mut window = open();
    let (file, before) = (window.path("test.arena"), std::fs::read(window.path("test.arena")).unwrap());
    window
        .command("open for reading only")
        .enter("File", file.to_str().unwrap())
        .click("Spawn")
        .click_cell(4, 0)
        .expect("open for reading only, so nothing was saved");
    assert_eq!(std::fs::read(file).unwrap(), before);
}

#[test]
fn a_large_deletion_in_the_linked_folder_waits_for_the_author() {
    let mut window = open();
    window.command("link a folder for git").click("Link").expect("linked to content");
    let messages = window.project().entries("message").count();
    std::fs::rename(window.path("content/messages"), window.path("away")).unwrap();
    window.wait_for(&format!("{messages} messages"));
    assert_eq!(window.project().entries("message").count(), messages);
    window.click("Back up and delete").wait_for("The project as it was is in");
    let backup = Store::open(&window.path("test before sync 1.arena"), Catalog::standard()).unwrap();
    assert_eq!([backup.project(), window.project()].map(|project| project.entries("message").count()), [messages, 0]);
}
