//! The two programs, run as a script would run them.

use crate::own_map;
use arena_tests::assert_contains;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

pub const STUDIO: &str = env!("CARGO_BIN_EXE_studio-under-test");
pub const RUNTIME: &str = env!("CARGO_BIN_EXE_runtime-under-test");

pub struct Shell(TempDir);

impl Shell {
    pub fn with_starter() -> Shell {
        let shell = Shell(tempfile::tempdir().unwrap());
        shell.json(STUDIO, &["new", "p.arena"]);
        shell
    }

    pub fn run(&self, program: &str, arguments: &[&str], input: &str) -> Output {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child =
            command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    pub fn reply(&self, program: &str, arguments: &[&str], input: &str) -> (Option<i32>, Value) {
        let output = self.run(program, &[arguments, &["--json"]].concat(), input);
        (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
    }

    pub fn json(&self, program: &str, arguments: &[&str]) -> Value {
        let (code, reply) = self.reply(program, arguments, "");
        assert_eq!(code, Some(0), "{reply}");
        reply
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn project_bytes(&self) -> Vec<u8> {
        std::fs::read(self.0.path().join("p.arena")).unwrap()
    }
}

#[test]
fn a_script_goes_from_a_map_to_a_bundle_that_plays_alone() {
    let shell = Shell(tempfile::tempdir().unwrap());
    let studio = |arguments: &[&str]| shell.json(STUDIO, arguments);
    studio(&["new", "p.arena", "--empty"]);
    assert_eq!(studio(&["list", "p.arena", "arena"]), json!([]));
    let imported = studio(&["import", "p.arena", own_map("yard.tmx").to_str().unwrap(), "--name", "Yard"]);
    assert_eq!([&imported["map"], &imported["width"], &imported["warnings"]], [&json!("Yard"), &json!(30), &json!([])]);
    assert_eq!(studio(&["path", "p.arena", "yard", "1,1", "4,1"])["lengths"], json!([3.0]));
    assert_eq!(studio(&["path", "p.arena", "yard", "1,1", "0,0"])["lengths"], json!([null]));

    let unplaced = studio(&["add-arena", "p.arena", "--map", "yard", "--mode", "free-for-all", "--name", "Later"]);
    assert_eq!((&unplaced["ready"], &unplaced["findings"][0]["level"]), (&json!(false), &json!("red")));
    assert_eq!(
        studio(&["add-arena", "p.arena", "--map", "Yard", "--mode", "Capture the Flag", "--name", "Flags", "--place"])
            ["ready"],
        true
    );
    let mut later = studio(&["get", "p.arena", "arena", "Later"]);
    later["overrides"]["win"] = json!({ "type": "group" });
    assert_eq!(
        shell.reply(STUDIO, &["put", "p.arena", "arena", "-"], &later.to_string()).1["findings"][0]["level"],
        "red"
    );
    assert_eq!(shell.reply(STUDIO, &["check", "p.arena"], "").0, Some(1));
    assert_eq!(studio(&["check", "p.arena", "flags"])["arenas"][0]["ready"], true);

    let played = studio(&["playtest", "p.arena", "Flags", "--seed", "4", "--bots", "2"]);
    assert_eq!(played["players"].as_array().unwrap().len(), 4);
    assert_eq!(
        studio(&["lab", "p.arena", "Flags", "--seed", "4", "--bots", "2", "--matches", "1"])["ticks"],
        played["ticks"]
    );
    let published = studio(&["publish", "p.arena", "--out", "g.arenapack"]);
    assert_eq!((&published["arenas"], &published["left_out"][0]["name"]), (&json!(["Flags"]), &json!("Later")));

    assert_eq!(shell.json(RUNTIME, &["run", "p.arena", "Flags", "--seed", "4", "--bots", "2"]), played);
    std::fs::remove_file(shell.0.path().join("p.arena")).unwrap();
    assert_eq!(shell.json(RUNTIME, &["run", "g.arenapack", "Flags", "--seed", "4", "--bots", "2"]), played);
    assert_eq!(shell.json(RUNTIME, &["list", "g.arenapack"])[0]["mode"], "Capture the Flag");
}

#[test]
fn put_takes_what_get_gives_and_a_dry_run_writes_nothing() {
    let shell = Shell::with_starter();
    let (old, before) = (shell.json(STUDIO, &["get", "p.arena", "bot-skill", "normal"]), shell.project_bytes());
    let mut new = old.clone();
    new["aim_error"] = json!(1.0);
    let (code, reply) = shell.reply(STUDIO, &["put", "p.arena", "bot-skill", "-", "--dry-run"], &new.to_string());
    assert_eq!((code, &reply["saved"], &reply["replaced"]), (Some(0), &json!(false), &old));
    assert_eq!(
        shell.json(STUDIO, &["remove", "p.arena", "bot-skill", "Normal", "--dry-run"])["used_by"][0]["kind"],
        "mode"
    );
    assert!(shell.project_bytes() == before);

    shell.reply(STUDIO, &["put", "p.arena", "bot-skill", "-"], &new.to_string());
    assert_eq!(shell.json(STUDIO, &["remove", "p.arena", "bot-skill", "Normal"])["replaced"], new);
    assert_eq!(shell.json(STUDIO, &["list", "p.arena", "bot-skill"]), json!([{ "name": "Easy" }, { "name": "Hard" }]));
}

#[test]
fn a_refusal_exits_with_1_names_the_cause_and_changes_nothing() {
    let shell = Shell::with_starter();
    let before = shell.project_bytes();
    let cases: [(&[&str], &str, &str); 6] = [
        (&["new", "p.arena"], "", "already exists"),
        (&["import", "p.arena", "nowhere.tmx"], "", "nowhere.tmx: no such file"),
        (&["import", "p.arena", "p.arena"], "", "a project or another database"),
        (&["playtest", "p.arena", "Crossfire Teem Deathmatch"], "", "did you mean \"Crossfire Team Deathmatch\""),
        (
            &["put", "p.arena", "bot-skill", "-"],
            r#"{"name": "Odd", "judgement": 300}"#,
            "judgement: must be at most 100 %",
        ),
        (&["put", "p.arena", "bot-skill", "-"], r#"{"name": "#, "cut short"),
    ];
    for (arguments, input, cause) in cases {
        let output = shell.run(STUDIO, arguments, input);
        let error = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{error}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "");
        assert_contains(&error, cause);
    }
    assert!(shell.project_bytes() == before);
    assert_eq!(shell.run(STUDIO, &["playtest", "p.arena"], "").status.code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_studio_says_so_and_names_the_playtest_command() {
    let output = Shell(tempfile::tempdir().unwrap()).run(STUDIO, &[], "");
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{error}");
    assert_contains(&error, "no display");
    assert_contains(&error, "arena-studio playtest");
}

#[test]
fn released_shards_merge_with_each_other_but_not_with_those_of_other_rules() {
    let shell = Shell::with_starter();
    let released = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("frozen/shards-1");
    for name in ["1.json", "2.json"] {
        std::fs::copy(released.join(name), shell.0.path().join(name)).unwrap();
    }
    let read = |path: std::path::PathBuf| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let (merged, whole) = (shell.json(STUDIO, &["merge", "1.json", "2.json"]), read(released.join("whole.json")));
    whole.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&merged[field], value, "{field}"));

    let mut later = read(released.join("2.json"));
    later["shard"]["about"]["rules_version"] = json!(7);
    std::fs::write(shell.0.path().join("later.json"), later.to_string()).unwrap();
    let (code, reply) = shell.reply(STUDIO, &["merge", "later.json", "1.json"], "");
    assert_contains(
        reply["error"].as_str().unwrap(),
        "versions of the rules (version 1: 1.json; version 7: later.json)",
    );
    assert_eq!(code, Some(1));
}

#[test]
fn shards_merge_into_the_unsharded_run_and_reports_keep_names_as_text() {
    let (shell, name) = (Shell::with_starter(), "=<script>x</script>");
    let overrides = json!({ "win": { "type": "reach", "count": 5 }, "gear": "own", "bots.teams": [{ "team": 1, "kit": "Champion" }] });
    let arena = json!({ "name": name, "map": "Crossfire", "mode": "Team Deathmatch", "overrides": overrides });
    assert_eq!(shell.reply(STUDIO, &["put", "p.arena", "arena", "-"], &arena.to_string()).0, Some(0));
    let lab = |more: &[&str]| shell.reply(STUDIO, &[&["lab", "p.arena", name, "--matches", "12"], more].concat(), "");
    lab(&["--shard", "1/2", "--report", "1.json"]);
    lab(&["--shard", "2/2", "--report", "2.json"]);
    assert_eq!(shell.json(STUDIO, &["merge", "2.json", "1.json", "--report", "r.csv"]), lab(&["--threads", "1"]).1);
    assert_eq!((lab(&[]).0, lab(&["--fail-if-unfair", "--report", "r.html"]).0), (Some(0), Some(1)));
    let read = |file: &str| std::fs::read_to_string(shell.0.path().join(file)).unwrap();
    assert_contains(read("r.html"), "<h1>=&lt;script&gt;");
    assert_eq!(read("r.html").find("<script"), None);
    assert_contains(read("r.html"), "<svg role=\"img\" aria-label=\"Wins\"");
    assert_contains(read("r.html"), "an even share");
    assert!(read("r.csv").contains("Arena,'=<script>"));
    let result = shell.json(RUNTIME, &["run", "p.arena", name, "--record", "m.arenareplay"]);
    assert_eq!(
        json!(arena_runtime::replay::Replay::header_of(&shell.0.path().join("m.arenareplay")).unwrap().result),
        result
    );
}

#[test]
fn a_mode_is_exported_and_added_and_a_clash_must_be_answered() {
    let shell = Shell::with_starter();
    shell.json(STUDIO, &["export-mode", "p.arena", "--mode", "Infection", "--out", "i.arenamode"]);
    let mut kit = shell.json(STUDIO, &["get", "p.arena", "kit", "Zombie"]);
    kit["description"] = "Mine.".into();
    shell.reply(STUDIO, &["put", "p.arena", "kit", "-"], &kit.to_string());
    let refused = shell.run(STUDIO, &["add-mode", "p.arena", "i.arenamode"], "");
    assert_contains(String::from_utf8_lossy(&refused.stderr), "Zombie");
    let added = shell.json(STUDIO, &["add-mode", "p.arena", "i.arenamode", "--on-clash", "rename"]);
    assert_eq!((refused.status.code(), added["added"].as_array().unwrap().len()), (Some(1), 2));
    assert_eq!(shell.json(STUDIO, &["get", "p.arena", "kit", "Zombie"]), kit);
}
