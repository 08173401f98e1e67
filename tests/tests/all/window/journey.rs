use crate::{commands::RUNTIME, own_map};
use arena_content::records::{Arena, Map, Marker};
use arena_tests::Window;
use egui::{Key, Modifiers};

fn imported() -> Window {
    let mut window = Window::open(None);
    window
        .click("Import a map")
        .enter("File", own_map("yard.tmx").to_str().unwrap())
        .click("Import")
        .expect("Imported yard: 30 × 16 cells");
    window
}

#[test]
fn from_a_map_file_to_a_bundle_by_clicking() {
    let mut window = imported();
    window
        .click("Capture the Flag")
        .enter("Way to win 1: Target", "1")
        .expect("Reach 1 capture, or have the most captures after 10 min.");
    window.click("Next").expect("Blue needs a spawn").click_cell(2, 2).click_cell(27, 13).click_cell(2, 13);
    window.expect("Orange needs a flag stand").click_cell(27, 2).click("Next").expect("Capture the Flag is ready");
    window
        .click("Next")
        .enter("XP", "40")
        .click("Save arena")
        .expect("Saved yard Capture the Flag. It is ready to play.");

    window.key(Key::F5).expect("Starting in").click("16×").wait_for("captured the").wait_for("It was decided by play");
    window.click("Publish").click("Publish the bundle").expect("Published version 1");

    let run = ["run", "yard.arenapack", "yard Capture the Flag", "--json"];
    let output = std::process::Command::new(RUNTIME).args(run).current_dir(window.folder.path()).output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["events"]["flag-captured"], 1);
    window.click("Play").expect(&format!("{} wins", result["winner"].as_str().unwrap()));
    assert_eq!(window.on_disk("yard.arena").all::<Arena>().next().unwrap().1.overrides["prizes.taking_part.xp"], 40);
}

#[test]
fn a_newcomer_is_watching_a_match_in_two_clicks() {
    let mut window = Window::open(None);
    window.click("Try the starter project").click("Playtest  F5").click("64×").wait_for("defeated").click("Pause");
    window.click("Alder").expect("Alder: ");
    window.chord(Modifiers::COMMAND, Key::W).click("Starter.arena").expect("Capture the Flag is ready");
}

#[test]
fn the_wizard_loses_nothing_going_back_and_is_one_step_to_undo() {
    let mut window = imported();
    window.click("Capture the Flag").enter("Team size", "2").click("Back").click("Team Deathmatch").click("Back");
    window.click("Capture the Flag");
    assert_eq!(window.control("Team size").value().unwrap(), "2");
    window.click("Next").click("Place for me").click("Save arena");
    let counts = |window: &Window| (window.project().all::<Arena>().count(), window.project().all::<Marker>().count());
    assert_eq!(counts(&window), (1, 6));

    window
        .click("+ Add another mode")
        .click("Free-for-All")
        .click("Save arena")
        .expect("Saved yard Free-for-All. 1 thing to do");
    window.click("+ Add another mode").click("Team Deathmatch").click("Cancel");
    assert_eq!(counts(&window), (2, 6));
    assert_eq!(counts(window.undo().undo()), (0, 0));
    assert_eq!(window.project().all::<Map>().count(), 1);
}

#[test]
fn a_bad_file_keeps_the_dialog_open_with_the_cause() {
    let mut window = Window::open(None);
    window
        .click("Import a map")
        .enter("File", own_map("../Cargo.toml").to_str().unwrap())
        .expect("Cargo.toml: it is not a map");
    window.click("Cancel").click("Open a project").enter("File", "nowhere.arena").expect("nowhere.arena: no such file");
    assert_eq!(std::fs::read_dir(window.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_dropped_map_is_imported() {
    let mut window = Window::open(None);
    window.drop_file(own_map("yard.json")).click("Import").expect("What will people play here?");
}

#[test]
fn doubted_walls_are_mended_by_a_click_on_the_map_or_on_another_guess() {
    let (mut window, picture) = (Window::open(None), "The map as it would be imported");
    window.drop_file(own_map("cases/walls-and-bricks/map.tmx")).wait_for("36 blocked").expect("WHICH ARE THE WALLS?");
    window.click_within(picture, (0.46, 0.5)).wait_for("40 blocked").expect_no("WHICH ARE THE WALLS?");
    window.click("Forget click 1").wait_for("36 blocked");
    let other =
        window.texts().into_iter().find(|text| text.starts_with("Guess") && text.ends_with("40 blocked")).unwrap();
    window.click(&other).wait_for("12 × 8 cells, 40 blocked").click("Import").expect("40 blocked");
}

#[test]
fn the_author_can_click_where_the_markers_go() {
    let mut window = Window::open(None);
    window.drop_file(own_map("placing/placed-outside-the-level/map.tmx")).wait_for("Walls: ");
    window.pick("spawn becomes", "Nothing").click("Import");
    window
        .click("Team Deathmatch")
        .click("Next")
        .click("Choose where")
        .click_cell(2, 2)
        .wait_for("Everything that it needs");
    let ground = window.project().ground(window.project().all::<Map>().next().unwrap().0).unwrap();
    let outside = |marker: &Marker| ground.connected(marker.at.cell(), arena_content::grid::Cell::new(2, 2));
    let inside = window.project().all::<Marker>().filter(|(_, marker)| !outside(marker));
    assert_eq!(inside.map(|(_, marker)| &marker.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_wizard_sorts_modes_by_genre_and_finds_them_by_it() {
    let mut window = imported();
    window.type_in("Search the modes", "party").expect("Infection").expect_no("Team Deathmatch");
    let mut window = imported();
    window.type_in("Search the modes", "lanes").expect("Hero Siege").expect_no("Infection");
}

#[test]
fn a_first_import_asks_where_its_project_goes_and_links_the_map_only_if_told_to() {
    let mut window = Window::open(None);
    window.drop_file(own_map("cases/walls-and-bricks/map.tmx")).wait_for("36 blocked");
    assert!(window.control("Project file").value().unwrap().ends_with("map.arena"));
    window.click_within("The map as it would be imported", (0.46, 0.5)).wait_for("40 blocked");
    let chosen = window.path("Bricks").display().to_string();
    window.expect("Tick it to keep your clicks").type_in("Project file", &chosen).click("Import").expect("40 blocked");
    assert!(window.on_disk("Bricks.arena").all::<Map>().next().unwrap().1.link.is_none());
}
