use crate::matches::devices::yard;
use crate::matches::triggers::{add, scripted};
use arena_tests::Window;
use egui::{Key, Modifiers};
use serde_json::{Value, json};

fn open(arena: &arena_tests::AsciiArena) -> Window {
    let mut window = Window::open(Some(&arena.project));
    window.chord(Modifiers::COMMAND, Key::Num6);
    window
}

fn script(window: &Window, kind: &str, name: &str) -> Value {
    window.stored(kind, name)["script"].take()
}

#[test]
fn a_trigger_is_written_by_searching_its_blanks_and_undone() {
    let mut window = open(&yard("Team Deathmatch"));
    window.click("+ Trigger").click("an event…").enter("Fill in the blank", "player dies");
    window
        .click("+ Action")
        .enter("Fill in the blank", "heal")
        .click("the victim")
        .enter("Fill in the blank", "killer");
    window.click("25").enter("Fill in the blank", "40");
    let trigger = &script(&window, "mode", "Team Deathmatch")["triggers"][0];
    assert_eq!((&trigger["when"], &trigger["do"][0]["players"]), (&json!("dies"), &json!("killer")));
    assert_eq!(trigger["do"][0]["amount"].as_f64(), Some(40.0));
    assert_eq!(script(window.undo(), "mode", "Team Deathmatch")["triggers"][0]["do"][0]["amount"], Value::Null);
}

#[test]
fn a_blank_of_a_card_that_was_not_selected_is_the_one_that_is_filled() {
    let heals = [11, 22, 33].map(|amount| json!({ "type": "heal", "players": "killer", "amount": amount }));
    let mut window = open(&scripted(json!({ "triggers": [{ "when": "dies", "do": heals }] })));
    window.click("22").enter("Fill in the blank", "44");
    let rows = &script(&window, "arena", "Arena")["triggers"][0]["do"];
    assert_eq!([0, 1, 2].map(|row| rows[row]["amount"].as_f64().unwrap()), [11.0, 44.0, 33.0]);
}

#[test]
fn a_recipe_is_dropped_in() {
    let mut window = open(&yard("Team Deathmatch"));
    window.click("From a recipe…").click("Kill streak");
    assert_eq!(script(&window, "mode", "Team Deathmatch")["triggers"][0]["group"], "Kill streak");
}

#[test]
fn the_debugger_steps_to_each_line_and_counts_what_fired() {
    let late = json!({ "type": "compare", "a": "clock", "b": 3 });
    let counting = json!({ "when": { "type": "every", "seconds": 2 }, "if": [late], "do": [add("Count")] });
    let mut window = open(&scripted(json!({ "variables": [{ "name": "Count" }], "triggers": [counting] })));
    window.expect("Nothing reads Count").click("Step").expect("fired 0 times").expect("0:02  Trigger 1");
    window.click("Step").expect("fired 1 time");
}

#[test]
fn a_playtest_shows_roles_and_goals_beside_the_match_and_the_lab_sweeps_a_question() {
    let crown =
        json!({ "when": "round-starts", "do": [{ "type": "give-role", "players": "everyone", "role": "King" }] });
    let arena = scripted(json!({ "roles": [{ "name": "King" }], "triggers": [crown] })).amend(
        "mode",
        "Team Deathmatch",
        "questions",
        json!([{ "name": "Crowns to win" }]),
    );
    let mut window = open(&arena);
    window.key(egui::Key::F5).click("Show what the triggers do").wait_for("Trigger 1").expect("King");
    window.wait_for("WHAT BOTS ARE AFTER").command("Lab").click("Sweep").pick("Setting to sweep", "Crowns to win");
}
