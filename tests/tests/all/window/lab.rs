use crate::balancing::race;
use arena_runtime::lab;
use arena_tests::{AsciiArena, Window};
use egui::{Key, Modifiers};
use serde_json::json;

/// Blue has hard bots and the better gear, in matches that are over in seconds.
fn lopsided() -> Window {
    let teams = json!([{ "team": 1, "skill": "Hard", "kit": "Champion" }]);
    let arena = AsciiArena::new("Team Deathmatch", "a.......... ........... ..........b")
        .set(json!({ "gear": "own", "bots.teams": teams, "warm_up.time": 0, "win": { "type": "reach", "count": 4 } }));
    let mut window = Window::open(Some(&arena.project));
    window.click("Lab").pick("Matches", "20").click("Run 20 matches");
    window
}

#[test]
fn a_run_gives_a_verdict_is_kept_and_goes_stale_when_the_arena_changes() {
    let mut window = lopsided();
    window
        .expect("Blue is favoured: it wins 100 %")
        .expect("People may find what bots do not")
        .click("Run 20 more")
        .expect("From 40 matches")
        .click("Statistics")
        .expect("Storm bow");
    let store = arena_content::Store::open(&window.path("test.arena"), arena_content::Catalog::standard()).unwrap();
    assert_eq!(store.lab_runs(window.project().named("Arena").unwrap()).unwrap().len(), 1);
    window
        .click("Map")
        .pick("Overlay", "Traffic")
        .click("Settings")
        .enter("Team size", "2")
        .click("Lab")
        .expect("Stale: the arena has changed");
    window.click("Run 20 matches").click("Compare with").click("The run from just now").expect("On the same seeds");
    window.expect_no("Stale").undo().expect("Stale");
}

#[test]
fn a_kept_run_from_another_version_of_the_rules_is_stale() {
    let arena = AsciiArena::quick_duel();
    let mut run = lab::play(&arena.compile(), lab::Batch::of(2, 1), &Default::default()).unwrap();
    let snapshot = arena_content::bundle::Snapshot::of(&arena.project, arena.id).unwrap();
    let says_stale = [0, 1].map(|later| {
        run.about.rules_version += later;
        let mut window = Window::open(Some(&arena.project));
        let store = arena_content::Store::open(&window.path("test.arena"), arena.mechanics.catalog()).unwrap();
        store.keep_lab_run(arena.id, &snapshot, &json!(run).to_string(), None).unwrap();
        window.click("Lab").expect("From 2 matches").says("Stale: this run was played by another version of the rules")
    });
    assert_eq!(says_stale, [false, true]);
}

#[test]
fn results_stream_in_with_no_verdict_and_can_be_cancelled() {
    let mut window = Window::open(Some(&AsciiArena::starter("Crossfire Control").project));
    window.click("Lab").pick("Matches", "10,000").control("Run 10,000 matches").click();
    window.wait_for("No verdict until all 10,000 matches are played").control("Cancel").click();
    window.settle().expect("Is this arena fair?");
}

#[test]
fn skills_matchups_and_sweeps_each_have_a_page() {
    let mut window = lopsided();
    window
        .click("Skills")
        .click("Play each skill")
        .expect("Easy: Blue is favoured")
        .click("Overview")
        .expect("It holds at each skill");
    window
        .click("Matchups")
        .click("Remove side 4")
        .click("Remove side 3")
        .pick("Side 2: Kit", "Champion")
        .click("Play the matchups")
        .expect("100 % (84 to 100)")
        .expect("Champion, in an average match");
    window
        .click("Sweep")
        .pick("Setting to sweep", "Team size")
        .enter("To", "3")
        .click("Play the sweep")
        .expect("At 3: Blue is favoured");
    window.click("Styles").click("Play the styles").expect("How often each row beats each column").expect("Camper");

    // They are kept through a change, and in the file.
    window.click("Map").click("Settings").enter("Team size", "2").click("Lab");
    window.click("Matchups").expect("Stale: the arena or the rules").expect("Champion, in an average match");
    window.click("Runs").click("A sweep of Team size, from 2 to 3").expect("At 3: Blue is favoured");
    window.undo().expect_no("Stale");
    let store = arena_content::Store::open(&window.path("test.arena"), arena_content::Catalog::standard()).unwrap();
    let arena = window.project().named("Arena").unwrap();
    assert_eq!([store.lab_studies(arena), store.lab_runs(arena)].map(|kept| kept.unwrap().len()), [4, 1]);
}

#[test]
fn an_arena_goes_from_favoured_through_its_cause_to_fair_and_publish_knows() {
    let mut window = Window::open(Some(&race(6).project));
    window.click("Publish").expect("No verdict").click("Lab").click("Run until sure").expect("Blue is favoured");
    window.pick("Whose heat", "Orange").click("Find the cause").expect("Blue can reach Hill, at 6, 2");
    window.click("Watch cause 1").expect("Arena, seed").click("Close the replay");
    window
        .click("Find a fairer layout")
        .expect("Move Hill to 12, 2.")
        .click("Apply change 1")
        .expect("Fair between bots");
    window.expect_no("Fairer layouts").click("Publish").expect("Verdict on Arena: Fair");
    window.undo().expect("Verdict on Arena: Favours a side");
    window.click("Map").click("Settings").enter("Team size", "2").click("Publish").expect("Fair, but stale");
}

#[test]
fn where_all_is_locked_no_fairer_layout_is_found() {
    let lock = |arena: AsciiArena, name: &str| arena.amend("marker", &format!("Map/{name}"), "locked", json!(true));
    let arena = ["Hill", "a 0,2", "b 24,2"].into_iter().fold(race(6), lock);
    Window::open(Some(&arena.project))
        .click("Lab")
        .click("Run until sure")
        .click("Find a fairer layout")
        .expect("No fairer layout was found");
}

#[test]
fn a_quiet_run_keeps_a_verdict_beside_the_checklist() {
    let mut window = Window::open(Some(&race(6).project));
    window.expect("The Lab tells whether it is fair").command("Check fairness while editing");
    window.wait_for("Blue is favoured").click("Settings").enter("Team size", "2").click("Checklist");
    window
        .expect_no("Blue is favoured")
        .wait_for("Blue is favoured")
        .click("Publish")
        .expect("Verdict on Arena: Favours a side");
    window.expect_no("stale").click("Lab").wait_for("Blue is favoured").expect("Is this arena fair?");
    window.click("Map").click("Look into its fairness").expect("Find the cause");
}

#[test]
fn numbers_are_tuned_and_applied_as_one_step() {
    let mut window = Window::open(Some(&race(6).project));
    let count = |window: &Window| {
        arena_content::Plan::new(window.project(), window.project().named("Arena").unwrap()).unwrap().settings_json["win"]["count"].as_f64()
    };
    window.click("Lab").click("Tune").pick("Target", "A match length").enter("Figure to aim at", "0:18");
    window
        .pick("Number to vary", "Ways to win › Target")
        .click("Search for the numbers")
        .expect("Before: The middle match lasts");
    window.click("Apply the numbers");
    assert!(count(&window) > Some(3.0));
    assert_eq!(count(window.undo()), Some(3.0));
}

#[test]
fn a_match_is_watched_scrubbed_saved_and_opened_again() {
    let mut window = lopsided();
    let file = window.path("best.arenareplay").display().to_string();
    window
        .type_in("Seed to watch", "7")
        .click("Watch")
        .click("Pause")
        .expect("Arena, seed 7")
        .key(Key::End)
        .expect("Blue wins")
        .click("Save to a file")
        .enter("File", &file)
        .click("Close the replay");
    window
        .chord(Modifiers::COMMAND, Key::K)
        .enter("Search for", "open a replay")
        .enter("File", &file)
        .expect("Arena, seed 7")
        .wait_for("Blue wins");
}

#[test]
fn another_arena_is_chosen_without_leaving_the_lab_or_the_match() {
    let mut window = Window::open(Some(&AsciiArena::starter("Old Keep Hub").project));
    window.click("Lab").pick("Selected arena", "Old Keep Hub").expect("This is a hub");
    window.pick("Selected arena", "Crossfire Control").expect("Is this arena fair?");
    window.key(Key::F5).pick("Selected arena", "Three Rivers Siege").expect("Destroy the enemy Core");
}
