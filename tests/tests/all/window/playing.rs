use arena_tests::{AsciiArena, Window};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use serde_json::json;

fn hold(window: &mut Window, key: Key, pressed: bool) -> &mut Window {
    window.harness.event(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE });
    window.settle()
}

/// The veteran against one bot that never gets round to attacking, in a corridor.
fn duel() -> Window {
    let settings = json!({ "gear": "own", "rules": "Even Footing", "team_size": 1, "warm_up.time": 2, "win": { "type": "reach", "count": 1 }, "prizes.winners.xp": 80, "bots.kit": null, "fighter.sight_range": 5 });
    let arena = AsciiArena::new("Team Deathmatch", "a......~b").set(settings).amend(
        "rule-set",
        "Even Footing",
        "gear.allow",
        json!(["Storm bow"]),
    );
    let mut window = Window::open(Some(&arena.project));
    window.key(Key::F5).pick("Play as", "Veteran").click("Join the match");
    window
}

#[test]
fn an_author_takes_a_slot_scores_a_kill_and_is_told_why_nothing_is_paid() {
    let mut window = duel();
    window.expect("Dragon plate: it is tier 4, and the limit is 2").wait_for("Fight!");
    hold(&mut window, Key::Tab, true).expect("1.  Blue   0");
    assert!(!hold(&mut window, Key::Tab, false).says("1.  Blue"));
    hold(&mut window, Key::D, true);
    let pos = window.control("The match").rect().center() + vec2(200.0, 0.0);
    window.harness.hover_at(pos);
    window.harness.event(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    });
    window
        .wait_for("Blue wins")
        .expect("Veteran defeated Alder")
        .expect("No prizes are paid, because a bot took part.")
        .expect("Veteran would have had 80 XP");
}

#[test]
fn keys_use_abilities_open_the_bag_chat_and_pause() {
    let mut window = duel();
    window.wait_for("Fight!").expect("Stamina 100 %");
    assert!(!window.key(Key::Num1).says("Stamina 100 %"));
    window.key(Key::I).click("Steel sword").key(Key::I);
    window.expect("Steel sword").expect_no("Storm bow");
    window.key(Key::Enter).enter("Chat", "hello").expect("Veteran: hello");
    window.key(Key::Escape).expect("Paused").click("Leave the match").expect("Join the match");
}

#[test]
fn the_arrows_and_enter_buy_from_the_shop_and_enter_is_chat_again_afterwards() {
    let rows = ["Steel sword", "Storm bow"].map(|item| json!({ "type": "item", "item": item, "price": 10 }));
    let arena = AsciiArena::field("Horde", 9, 9).marker("Gate", json!("gate"), (8, 8), 0).set(json!({
        "gear": "nothing", "warm_up.time": 0, "team_size": 1, "mechanics.waves.pause": 600,
        "mechanics.shop.rows": rows, "mechanics.shop.starting_gold": 10,
    }));
    let mut window = Window::open(Some(&arena.project));
    window.key(Key::F5).click("Join the match").expect("use the arrows and Enter");
    window.key(Key::ArrowUp).key(Key::ArrowDown).key(Key::ArrowDown).key(Key::Enter).key(Key::I);
    window.expect("Storm bow").expect_no("Steel sword");
    window.key(Key::Enter).enter("Chat", "hello").expect(": hello");
}

#[test]
fn build_mode_places_a_piece_with_a_click_and_takes_it_down_with_the_other_button() {
    let arena = AsciiArena::field("Horde", 9, 9).marker("Gate", json!("gate"), (8, 8), 0).set(
        json!({ "warm_up.time": 0, "team_size": 1, "mechanics.waves.pause": 600, "mechanics.building.per_player": 1 }),
    );
    let mut window = Window::open(Some(&arena.project));
    window.key(Key::F5).click("Join the match").key(Key::B).expect("right-click takes yours down");
    let canvas = window.control("The match").rect();
    let mut click = |x: f32, button| {
        let pos = canvas.center()
            + vec2(x - 4.0, -3.0) * canvas.height() / arena_player::input::Preferences::default().view_height;
        window.harness.hover_at(pos);
        for pressed in [true, false] {
            window.settle().harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        window.settle().texts().join("\n")
    };
    assert!(click(1.0, PointerButton::Primary).contains("Barricade: it is too close to a spawn or a gate"));
    assert!(click(2.0, PointerButton::Primary).contains("Barricade: it needs free floor"));
    assert!(!click(2.0, PointerButton::Secondary).contains("it needs free floor"));
}

#[test]
fn the_wizard_plots_the_ring_and_the_waves_and_offers_a_finale() {
    let mut window =
        Window::open(Some(&AsciiArena::field("Free-for-All", 30, 20).and_arena("Drop", "Last Loser Standing").project));
    window.click("+ Add another mode").click("Battle Royale").expect("Radius over time").expect("Build freely");
    window.click("Back").click("Horde").expect("Wave strength against one player").click("Finale");
    assert_eq!(window.texts().iter().filter(|text| *text == "Arena").count(), 0, "a team mode is no finale");
    window
        .click("Drop")
        .click("Next")
        .click("Place for me")
        .click("Save arena")
        .expect("Drop takes over when the crew is down");
}

#[test]
fn the_stepper_counts_bots_per_team_or_in_total() {
    for (arena, words) in [
        ("Crossfire Team Deathmatch", "Practice bots per team: 2"),
        ("Crossfire Free-for-All", "Practice bots in total: 2"),
    ] {
        let mut window = Window::open(Some(&AsciiArena::starter(arena).project));
        window
            .command(arena)
            .key(Key::F5)
            .click("Fill the empty slots with bots")
            .click("More practice bots")
            .expect(words);
        window
            .click("Fewer practice bots")
            .click("Fewer practice bots")
            .click("Join the match")
            .expect("Waiting for players");
    }
}

#[test]
fn a_rule_sets_form_previews_what_it_takes_and_warns_when_it_takes_nothing() {
    let mut window = Window::open(Some(&AsciiArena::starter("Crossfire Free-for-All").project));
    window
        .click("Database")
        .click("Items")
        .click("Match rules")
        .expect("Chosen in 1 arena.")
        .expect("Pony: mounts are not allowed");
    window
        .pick("Try it on", "Newcomer")
        .expect("Newcomer keeps everything.")
        .click("+ New rule set")
        .expect("restricts nothing");
}

#[test]
fn the_rule_set_picker_is_hidden_where_everyone_starts_with_nothing() {
    let mut window = Window::open(Some(&AsciiArena::starter("Crossfire Capture the Flag").project));
    window
        .click("Match rules")
        .pick("Gear", "Bring your own")
        .pick("Match rules", "Even Footing")
        .expect("Open the rule set");
    assert!(!window.pick("Gear", "Start with nothing").says("Even Footing"));
}

#[test]
fn a_play_key_is_changed_swaps_with_its_holder_and_is_remembered() {
    let mut window = duel();
    window.wait_for("Fight!").key(Key::Escape).click("Ability 1 1").key(Key::Escape).expect("Paused");
    window.click("Ability 1 1").key(Key::I).expect("Bag 1").click("Scoreboard Tab").key(Key::Space).click("Resume");
    window.key(Key::Num1).expect("Steel sword").expect("Stamina 100 %");
    assert!(!window.key(Key::I).says("Stamina 100 %"));
    hold(&mut window, Key::Space, true).expect("1.  Blue");
    let kept: serde_json::Value =
        serde_json::from_slice(&std::fs::read(window.path("settings/preferences.json")).unwrap()).unwrap();
    assert_eq!(kept["player"]["keys"], json!({ "Num1": "I", "I": "Num1", "Tab": "Space", "Space": "Tab" }));
    window.key(Key::Num1).key(Key::Escape).click("Reset keys to defaults").expect("Bag I");
}

#[test]
fn a_match_on_a_large_map_is_set_up_while_the_window_goes_on_drawing() {
    let arena = AsciiArena::field("Team Deathmatch", 400, 300).marker("Other", json!("spawn"), (20, 20), 0);
    let mut window = Window::open(Some(&arena.project));
    window.harness.key_down(Key::F5);
    window.wait_for("Starting the match").settle().click("Next seed").expect("Join the match");
}
