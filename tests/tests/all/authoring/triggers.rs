//! Reading and checking triggers, recipes, and moving a mode between projects.

use crate::matches::devices::yard;
use crate::matches::triggers::{add, scripted, try_scripted};
use arena_content::checklist::Level;
use arena_content::files::Overwrite;
use arena_content::mechanics::MechanicSpec;
use arena_content::records::Mode;
use arena_content::script::{Names, Phrase, Type};
use arena_content::{Catalog, Entry, OnClash, Package, Project, Recipe, schema_of, stock};
use arena_runtime::Mechanics;
use arena_runtime::mechanics::triggers::OwnPhrase;
use arena_tests::{AsciiArena, TestMatch, assert_contains};
use serde_json::{Value, json};

fn on_death(action: Value) -> Value {
    json!({ "variables": [{ "name": "Count" }], "triggers": [{ "name": "Mine", "when": "dies", "do": [action] }] })
}

#[test]
fn a_malformed_trigger_is_refused_by_its_name_and_its_field() {
    let deep = (0..20).fold(json!(1), |inner, _| json!({ "type": "plus", "a": inner }));
    let cases = [
        (json!({ "type": "hael" }), "there is no phrase \"hael\""),
        (
            json!({ "type": "heal", "who": "victim" }),
            "\"heal\" has no blank \"who\"; it has \"players\" and \"amount\"",
        ),
        (json!({ "type": "add", "variable": "Count", "amount": deep }), "nested more than 16 deep"),
    ];
    for (action, reason) in cases {
        let refusal = try_scripted(&yard("Team Deathmatch"), on_death(action)).err().unwrap();
        ["script.triggers.0.do.0", "in the trigger \"Mine\"", reason]
            .iter()
            .for_each(|words| assert_contains(&refusal, words));
    }
}

#[test]
fn an_unfinished_trigger_is_kept_and_is_red() {
    let cases = [
        (json!({ "type": "heal" }), "a blank for some players is yet to be filled"),
        (json!({ "type": "heal", "players": "attacker" }), "is no part of this event"),
        (json!({ "type": "heal", "players": "victim", "amount": "victim" }), "a number is needed, and not a player"),
        (add("Cuont"), "\"Cuont\" is not a variable"),
        (json!({ "type": "hunt", "player": "killer" }), "is only for when a bot chooses what to do"),
    ];
    for (action, reason) in cases {
        let mut script = on_death(action);
        let rows = scripted(script.clone()).rows(Level::Red).join("\n");
        ["In “Mine”", reason].iter().for_each(|words| assert_contains(&rows, words));
        script["triggers"][0]["disabled"] = true.into();
        assert_eq!(scripted(script).rows(Level::Red), [""; 0]);
    }
}

#[test]
fn oversights_are_amber_and_an_endless_signal_is_red() {
    let home = json!({ "type": "is-within", "place": "player", "other": { "type": "home", "team": "team" } });
    let arena = scripted(json!({ "variables": [{ "name": "Heat" }], "roles": [{ "name": "King" }], "triggers": [
        { "when": { "type": "signalled", "signal": "Go" }, "do": [{ "type": "add-time", "seconds": { "type": "variable", "variable": "Heat" } }] },
        { "name": "Raid", "when": { "type": "player-becomes", "condition": home }, "do": [{ "type": "win", "team": "player" }] }] }));
    let rows = arena.rows(Level::Amber).join("\n");
    for row in [
        "Heat, which is never set",
        "Nothing sends the signal Go",
        "Nobody gets the role King",
        "No bot is told to pursue “Raid”",
    ] {
        assert_contains(&rows, row);
    }
    let echo = json!({ "name": "Echo", "when": { "type": "signalled", "signal": "A" }, "do": [{ "type": "signal", "signal": "a" }] });
    assert_eq!(scripted(json!({ "triggers": [echo] })).rows(Level::Red), ["“Echo” signals itself without end"]);
}

#[test]
fn a_trigger_that_wins_is_a_way_to_win() {
    let endless = yard("Team Deathmatch").set(json!({ "win": { "type": "group", "ways": [] } }));
    assert_eq!(endless.rows(Level::Red).len(), 1);
    let won = try_scripted(&endless, on_death(json!({ "type": "win", "team": "killer" }))).unwrap();
    assert_eq!(won.rows(Level::Red), [""; 0]);
}

#[test]
fn the_pace_of_kills_is_not_held_against_a_score_that_triggers_keep() {
    let quick = yard("Team Deathmatch").set(json!({ "win": { "type": "reach", "count": 10, "of": "points" } }));
    let is_warned = |arena: &AsciiArena| arena.rows(Level::Amber).iter().any(|row| row.contains("could be reached"));
    let script = json!({ "variables": [{ "name": "Banked", "per": "team", "is_score": true }], "triggers": [] });
    assert_eq!([is_warned(&quick), is_warned(&try_scripted(&quick, script).unwrap())], [true, false]);
}

#[test]
fn a_blank_offers_only_what_fits_there() {
    let arena = scripted(on_death(json!({ "type": "heal" })));
    let plan = arena.plan();
    let names = Names::of_arena(&plan);
    let scope = names.read_all()[0].scope;
    let offers = |takes, label: &str| names.choices(takes, scope).iter().any(|choice| choice.label == label);
    assert!(offers(Type::YesNo, "Count is at least [b]") && offers(Type::Number, "the health of [player]"));
    let statuses = names.choices(Type::Record("status-effect"), scope);
    assert_contains(&statuses.iter().find(|choice| choice.label == "Overclocked").unwrap().help, "speed");
    assert!(offers(Type::Players, "the killer") && offers(Type::Number, "Count"));
    assert!(
        !offers(Type::Players, "the attacker")
            && !offers(Type::Players, "that player")
            && !offers(Type::Players, "Count")
    );
}

#[test]
fn every_recipe_is_ready_and_plays_in_teams_and_alone() {
    for mode in ["Team Deathmatch", "Free-for-All"] {
        let arena = AsciiArena::field(mode, 20, 12).set(json!({ "warm_up.time": 0 })).placed();
        for recipe in Recipe::all() {
            let adding = recipe.adding(&arena.project, arena.id.id).unwrap();
            let arena = arena.clone().apply(&adding);
            assert_eq!(arena.rows(Level::Red), [""; 0], "{} in {mode}", recipe.name);
            let mut game = TestMatch::new(&arena, 2);
            assert!(game.seconds(20.0).inner.trigger_counts().all(|count| !count.stopped), "{}", recipe.name);
        }
    }
}

#[test]
fn a_mode_travels_with_what_it_uses_and_clashes_are_shown_first() {
    let (folder, source) = (tempfile::tempdir().unwrap(), yard("Infection"));
    let file = folder.path().join("Infection.arenamode");
    Package::of_mode(&source.project, source.plan().arena.mode).unwrap().write(&file, Overwrite::OwnOutput).unwrap();
    let package = Package::read(&file, Catalog::standard()).unwrap();
    let document = |project: &Project, kind, name| project.document(project.find(kind, name).unwrap());

    let empty = Project::empty(Catalog::standard());
    let filled = empty.apply(&package.adding(&empty, OnClash::Keep).unwrap()).unwrap();
    for (kind, name) in [("mode", "Infection"), ("kit", "Zombie"), ("item", "Claws")] {
        assert_eq!(document(&filled, kind, name), document(&source.project, kind, name));
    }

    let theirs = source.clone().amend("item", "Claws", "look.icon", json!("knife")).project;
    assert_eq!(
        package.clashes(&theirs).into_iter().map(|entry: &Entry| entry.name.as_str()).collect::<Vec<_>>(),
        ["Claws"]
    );
    let after = |on_clash| theirs.apply(&package.adding(&theirs, on_clash).unwrap()).unwrap();
    let renamed = after(OnClash::Rename);
    assert_eq!(document(&renamed, "item", "Claws"), document(&theirs, "item", "Claws"));
    assert_eq!(document(&renamed, "kit", "Zombie 2").body["gear"], json!(["Claws 2"]));
    assert_eq!(document(&renamed, "mode", "Infection 2").body["script"]["roles"][0]["kit"], "Zombie 2");
    assert_eq!(document(&after(OnClash::Replace), "item", "Claws"), document(&source.project, "item", "Claws"));
}

#[test]
fn new_stock_joins_an_older_project_and_leaves_its_records_alone() {
    let older =
        yard("Team Deathmatch").remove("mode", "Infection").amend("item", "Claws", "look.icon", json!("knife")).project;
    let adding = Package::stock(Catalog::standard()).unwrap().adding(&older, OnClash::Keep).unwrap();
    let newer = older.apply(&adding).unwrap();
    assert_eq!(newer.all::<Mode>().count(), stock::library(Catalog::standard()).unwrap().all::<Mode>().count());
    assert!(older.documents().iter().all(|document| newer.documents().contains(document)));
}

#[derive(schemars::JsonSchema)]
struct NoSettings {}

struct Dice;

impl MechanicSpec for Dice {
    fn name(&self) -> &'static str {
        "dice"
    }

    fn settings_schema(&self) -> Value {
        schema_of::<NoSettings>()
    }

    fn phrases(&self) -> Vec<Phrase> {
        vec![Phrase::new("dice:sides", Type::Number, "the sides of a {die:coin|cube}", "")]
    }
}

#[test]
fn a_mechanic_in_rust_adds_a_phrase_which_the_stock_studio_keeps() {
    let sides = OwnPhrase::Value(|_, blanks| Some(if blanks[0] == Some(0.0.into()) { 2.0 } else { 6.0 }.into()));
    let mechanics =
        Mechanics::standard().with(Dice, |_| unreachable!("no mode lists it")).with_phrase("dice:sides", sides);
    let roll =
        on_death(json!({ "type": "add", "variable": "Count", "amount": { "type": "dice:sides", "die": "cube" } }));
    let arena = AsciiArena::with_mechanics(mechanics, &[], "Team Deathmatch", "a........b");
    let mut game = try_scripted(&arena, roll.clone()).unwrap().start(&[0, 1]);
    assert_eq!(game.kill(0).ticks(1).inner.trigger_report().variables[0].values[0].1, "6");
    assert_contains(scripted(roll).rows(Level::Red).join("\n"), "this program does not know \"dice:sides\"");
}

#[test]
fn every_event_is_offered_as_an_announcement_and_no_label_is() {
    let arena = scripted(on_death(json!("draw")));
    let plan = arena.plan();
    let names = Names::of_arena(&plan);
    let choices = names.choices(Type::Cue, names.read_all()[0].scope);
    let is_offered = |cue| choices.iter().any(|choice| choice.label == cue);
    assert_eq!(["kill", "round-won", "hud-bag"].map(is_offered), [true, true, false]);
}

#[test]
fn healing_the_dead_is_advised_against() {
    let advice = |whom: &str| scripted(on_death(json!({ "type": "heal", "players": whom }))).rows(Level::Amber);
    let is_warned = |whom| advice(whom).contains(&"Mine heals the victim, who is dead by then".to_owned());
    assert_eq!(["victim", "killer"].map(is_warned), [true, false]);
}
