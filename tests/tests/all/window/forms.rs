use arena_content::mechanics::{MarkerType, MechanicSpec, TeamUse};
use arena_content::records::Item;
use arena_content::units::Seconds;
use arena_content::{Catalog, Document, Ref, schema_of, stock};
use arena_runtime::Mechanics;
use arena_tests::{AsciiArena, Window};
use egui::Key;
use serde_json::{Value, json};

fn overrides(window: &Window) -> Value {
    window.project().find("arena", "Arena").unwrap().body["overrides"].clone()
}

fn settings() -> Window {
    let mut window = Window::open(Some(&AsciiArena::new("Capture the Flag", "a.A..B.b").project));
    window.click("Settings");
    window
}

#[test]
fn a_refused_value_stays_in_its_field_with_the_reason() {
    let mut window = settings();
    window.enter("Respawn delay", "10 min").expect("Not saved. Must be at most 5 min, not 10 min.");
    assert_eq!((window.control("Respawn delay").value().unwrap().as_str(), overrides(&window)), ("10 min", json!({})));
    assert_eq!(overrides(window.enter("Respawn delay", "1,5 min")), json!({ "respawn.delay": 90.0 }));
    assert!(!window.says("Not saved"));
    assert_eq!(overrides(window.click("Reset Respawn delay")), json!({}));
}

#[test]
fn text_being_typed_is_saved_by_whatever_comes_next_except_esc() {
    let mut window = settings();
    assert_eq!(overrides(window.type_in("Team size", "7").key(Key::Escape)), json!({}));
    assert_eq!(overrides(window.type_in("Team size", "6").click("Checklist")), json!({ "team_size": 6 }));
    assert_eq!(overrides(window.click("Settings").type_in("Team size", "5").key(Key::F5)), json!({ "team_size": 5 }));
}

#[test]
fn ways_to_win_are_assembled_and_read_back() {
    let mut window = settings();
    window.click("+ Add way to win").pick("Way to win 3", "Group").click("Remove way to win 1");
    // The group's own controls come before the outer list's Add button, and after its other controls.
    let inner_add = |window: &mut Window| {
        use egui_kittest::kittest::Queryable;
        window.harness.get_all_by_label("+ Add way to win").next().unwrap().click_accesskit();
        window.settle();
    };
    inner_add(&mut window);
    inner_add(&mut window);
    window.pick("Needs", "all of these").pick("Way to win 2: Counting", "captures").enter("Way to win 2: Target", "2");
    window.expect("Have the most captures after 10 min, or (reach 10 kills and reach 2 captures).");
}

/// A game's own marker, with rows inside rows and a reference in each.
#[derive(Default, serde::Serialize, schemars::JsonSchema)]
#[serde(default)]
struct Dispenser {
    every: Seconds,
    #[schemars(extend("x-row" = "wave"))]
    waves: Vec<Wave>,
}

#[derive(Default, serde::Serialize, schemars::JsonSchema)]
#[serde(default)]
struct Wave {
    #[schemars(range(max = 99))]
    from_wave: u32,
    #[schemars(extend("x-row" = "drop"))]
    drops: Vec<Drop>,
}

#[derive(serde::Serialize, schemars::JsonSchema)]
struct Drop {
    #[schemars(range(min = 1, max = 12))]
    count: u32,
    item: Ref<Item>,
}

struct Dispensers;

impl MechanicSpec for Dispensers {
    fn name(&self) -> &'static str {
        "dispensers"
    }

    fn settings_schema(&self) -> Value {
        schema_of::<Wave>()
    }

    fn marker_types(&self) -> Vec<MarkerType> {
        vec![MarkerType::new::<Dispenser>("dispenser", "Dispenser", "gift", TeamUse::Never)]
    }
}

#[test]
fn a_new_type_of_marker_gets_a_card_with_no_code_for_one() {
    let mechanics = Mechanics::standard().with(Dispensers, |_| unreachable!("no match is played"));
    let mode = Document::new("mode", json!({ "name": "Gifts", "settings": { "mechanics": { "dispensers": {} } } }));
    let mut window = Window::open(Some(&AsciiArena::with_mechanics(mechanics, &[mode], "Gifts", "a......b").project));
    window.click("Dispenser").click_cell(3, 0).enter("Every", "0:45").click("+ Add wave").enter("From wave", "20");
    window
        .click("+ Add drop")
        .pick("Drop 1: Item", "Short bow")
        .enter("Drop 1: Count", "13")
        .expect("Must be at most 12");
    let project = window.enter("Drop 1: Count", "3").project();
    let waves = json!([{ "from_wave": 20, "drops": [{ "count": 3, "item": "Short bow" }] }]);
    let saved = project.document(project.find("marker", "Dispenser 1").unwrap()).body;
    assert_eq!(saved["kind"], json!({ "type": "dispenser", "every": 45.0, "waves": waves }));
}

#[test]
fn every_kind_in_the_database_can_be_made_copied_and_deleted() {
    let library = stock::library(Catalog::standard()).unwrap();
    let mut window = Window::open(Some(&library));
    window.click("Database");
    window.click("Game titles").click("+ New game title").click("Duplicate").expect("already called New game title");
    let made_otherwise = ["map", "marker", "arena", "image", "sound", "font", "game-title"];
    for kind in library.catalog().kinds().iter().filter(|kind| !made_otherwise.contains(&kind.name)) {
        window.click(&arena_content::words::capitalised(kind.plural)).click(&format!("+ New {}", kind.noun()));
        window.click("Duplicate").expect(&format!("New {} copy", kind.noun())).click("Delete");
        assert_eq!(
            window.project().entries(kind.name).count(),
            library.entries(kind.name).count() + 1,
            "{}",
            kind.name
        );
    }
}

#[test]
fn deleting_something_in_use_first_shows_what_uses_it() {
    let mut window = settings();
    window.command("short bow").click("Delete").expect("Delete the item \"Short bow\"?");
    assert!(window.expect("Archer").project().find("item", "Short bow").is_ok());
    window.click("Delete anyway").click("Map").click("Checklist").expect("uses a deleted item");
}

#[test]
fn a_copied_mode_with_other_mechanics_gets_its_own_questions_palette_and_checklist() {
    let mut window = Window::open(Some(&AsciiArena::new("Team Deathmatch", "a......b ........ ........").project));
    window.command("free-for-all").click("Duplicate").enter("Name", "Hill Fight");
    window.click("Flags").expect("Not saved. Flags need teams to own them.").click("Zones").click("Jungle camps");
    window
        .click("Map")
        .click("+ Add another mode")
        .click("Hill Fight")
        .expect("Capture time")
        .click("Next")
        .expect("There is no zone yet");
    window.expect("Zone").expect_no("Flag stand").expect_no("Jungle camp");
}

#[test]
fn the_wizard_says_how_soon_a_target_is_reached_and_offers_only_what_is_counted() {
    let mut window = Window::open(Some(&AsciiArena::new("Team Deathmatch", "a......b").project));
    window
        .click("+ Add another mode")
        .click("Domination")
        .click("Make it 2,800: The target of points could be reached in about 6 s")
        .expect("Reach 2,800 points");
    window.click("Way to win 1: Counting").expect("zone captures");
    assert!(!window.texts().iter().any(|text| ["captures", "rounds"].contains(&text.as_str())));
}

#[test]
fn a_message_is_found_by_its_words_and_says_what_it_can_fill_in() {
    let mut window = settings();
    window.click("Database").click("Messages").type_in("Search the records", "} defeated {").click("Kill");
    window.expect("Its text can fill in {player} and {other}.");
}

#[test]
fn a_new_project_whose_name_has_a_dot_still_gets_its_ending() {
    let mut window = Window::open(None);
    let typed = window.path("Game v1.2").display().to_string();
    assert!(window.click("New project").enter("File", &typed).path("Game v1.2.arena").exists());
}

#[test]
fn a_colour_is_typed_as_a_code_or_picked_by_its_hue() {
    let mut window = settings();
    window.click("Database").click("HUD themes").click("+ New HUD theme").click("Panel").expect_no("U8");
    let code = |window: &Window| window.control("Hex code").value().unwrap();
    assert_eq!(code(window.enter("Hex code", "FF0000")), "#ff0000");
    assert_eq!(code(window.click_within("Hue", (0.5, 0.5))), "#00ffff");
    window.enter("Hex code", "teal").expect("Not saved");
}
