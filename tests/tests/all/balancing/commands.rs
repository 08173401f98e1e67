use super::race;
use crate::agent::Agent;
use crate::commands::{STUDIO, Shell};
use arena_content::Store;
use arena_tests::assert_contains;
use serde_json::{Value, json};

fn with_a_race(zone: i32) -> Shell {
    let shell = Shell::with_starter();
    Store::create(&shell.path("race.arena"), &race(zone).project).unwrap();
    shell
}

#[test]
fn a_script_goes_from_favoured_through_the_cause_to_fair() {
    let shell = with_a_race(6);
    let studio = |command: &str, more: &[&str]| shell.reply(STUDIO, &[&[command, "race.arena"], more].concat(), "");
    let (code, lab) =
        studio("lab", &["Arena", "--until-sure", "--explain", "--require-fair", "--heat", "--report", "r.html"]);
    assert_eq!(
        json!([code, lab["fairness"], lab["causes"][0]["kind"], lab["causes"][0]["at"]]),
        json!([3, "favoured", "distance", [6.5, 2.5]])
    );
    assert_eq!(json!([lab["heat"]["maps"][5]["kind"], lab["heat"]["maps"][5]["team"]]), json!(["traffic", "Blue"]));
    assert_contains(std::fs::read_to_string(shell.path("r.html")).unwrap(), "Move Hill to 12, 2");
    let codes = [&["Arena", "--matches", "2"][..], &["Nowhere"], &[]].map(|more| studio_code(&shell, more));
    assert_eq!(codes, [3, 1, 2]);

    assert_eq!(studio("mend", &["Arena", "--matches", "8000", "--apply"]).1["offers"][0]["after"]["fairness"], "fair");
    let (code, all) = studio("lab", &["--all", "--until-sure", "--require-fair"]);
    assert_eq!(json!([code, all["arenas"][0]["fairness"]]), json!([0, "fair"]));
}

fn studio_code(shell: &Shell, more: &[&str]) -> i32 {
    shell.run(STUDIO, &[&["lab", "race.arena", "--require-fair"], more].concat(), "").status.code().unwrap()
}

#[test]
fn matchups_sweeps_and_tuning_are_commands_and_tuning_saves_only_when_told() {
    let shell = with_a_race(12);
    let studio = |command: &str, more: &[&str]| shell.json(STUDIO, &[&[command, "race.arena", "Arena"], more].concat());
    let duel = studio("matchups", &["--kit", "Champion", "--kit", "archer", "--matches", "40"])["duels"][0].take();
    assert_eq!((&duel["between"], duel["low"].as_f64().unwrap() > 0.5), (&json!(["Champion", "Archer"]), true));
    let points = studio("sweep", &["--vary", "win.count", "--at", "2", "20", "--matches", "10"])["points"].take();
    assert!(points[0]["median_seconds"].as_u64() < points[1]["median_seconds"].as_u64(), "{points}");

    let count = || shell.json(STUDIO, &["get", "race.arena", "arena", "Arena"])["overrides"]["win"]["count"].take();
    let tune = ["--vary", "win.count=1..60", "--length", "0:40", "--matches", "600"];
    let tried = studio("tune", &tune);
    assert_eq!((count(), &tried["changes"][0]["from"]), (json!(3), &json!(3.0)));
    assert_eq!(studio("tune", &[&tune[..], &["--apply"]].concat())["after"], tried["after"]);
    assert_eq!(count().as_f64(), tried["changes"][0]["to"].as_f64());
    let (code, refusal) =
        shell.reply(STUDIO, &["tune", "race.arena", "Arena", "--vary", "win.count", "--win-rate", "0.6"], "");
    assert_eq!(
        (code, &refusal["error"]),
        (Some(1), &json!("a rate is in per cent: write 60 if that is what 0.6 means"))
    );
}

#[test]
fn the_agent_explains_mends_compares_and_tunes() {
    let (mut agent, arena) = (Agent::with_starter(), race(6));
    let is_new = |kind: &str| ["map", "marker", "arena"].contains(&kind);
    let documents = arena.project.documents().into_iter().filter(|document| is_new(&document.kind));
    let records: Vec<Value> =
        documents.map(|document| json!({ "kind": document.kind, "record": document.body })).collect();
    assert_eq!(agent.call("save", json!({ "records": records, "dry_run": false, "short": true }))["saved"], true);
    let lab = json!({ "arena": "Arena", "until_sure": true, "explain": true, "heat": true });
    assert_eq!(agent.call("lab", lab.clone())["causes"][0]["kind"], "distance");
    let mend = agent.call("mend", json!({ "arena": "Arena", "matches": 8000, "dry_run": false, "short": true }));
    assert_eq!(json!([mend["save"]["saved"], agent.call("lab", lab)["fairness"]]), json!([true, "fair"]));
    let skills = json!({ "arena": "Arena", "sides": { "skills": ["Easy", "Hard"] }, "matches": 60 });
    assert_eq!(agent.call("matchups", skills)["dominant"], "Hard");
    let sweep = json!({ "arena": "Arena", "vary": "win.count", "values": [2, 4], "matches": 2 });
    assert_eq!(agent.call("sweep", sweep)["points"][1]["value"], 4.0);
    let tune = json!({ "arena": "Arena", "vary": ["win.count=1..60"], "target": { "length": "40" }, "matches": 600, "short": true });
    let tuned = agent.call("tune", tune);
    assert_eq!(json!([tuned["changes"][0]["field"], tuned["save"]["saved"]]), json!(["win.count", false]));
}
