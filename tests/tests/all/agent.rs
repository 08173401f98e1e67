//! The agent, spoken to line by line as the Model Context Protocol specifies.

use crate::commands::{STUDIO, Shell};
use arena_tests::assert_contains;
use more_asserts::{assert_gt, assert_lt};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Agent {
    pub shell: Shell,
    process: Child,
    replies: BufReader<ChildStdout>,
    sent: u64,
}

impl Agent {
    pub fn with_starter() -> Agent {
        let (shell, mut command) = (Shell::with_starter(), Command::new(STUDIO));
        command.arg("agent").arg(shell.path("p.arena")).arg("--allow-write");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut agent = Agent { shell, replies: BufReader::new(process.stdout.take().unwrap()), process, sent: 0 };
        let client = json!({ "name": "test", "version": "1" });
        agent.ask("initialize", json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }));
        agent.write(json!({ "method": "notifications/initialized" }));
        agent
    }

    fn write(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        writeln!(self.process.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn send(&mut self, method: &str, params: Value) -> u64 {
        self.sent += 1;
        self.write(json!({ "id": self.sent, "method": method, "params": params }));
        self.sent
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let mut replies =
            (&mut self.replies).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        replies.find(|reply| reply["id"] == id).unwrap()["result"].take()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.ask("tools/call", json!({ "name": tool, "arguments": arguments }))["structuredContent"].take()
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn a_cancelled_call_stops_whether_it_is_running_or_waiting() {
    let mut agent = Agent::with_starter();
    // Hours of play, unless it stops.
    let lab = json!({ "name": "lab", "arguments": { "arena": "Three Rivers Siege", "matches": 2000 } });
    let lab = agent.send("tools/call", lab);
    let publish = agent.send("tools/call", json!({ "name": "publish", "arguments": { "dry_run": false } }));
    agent.ask("ping", json!({}));
    for id in [publish, lab] {
        agent.write(json!({ "method": "notifications/cancelled", "params": { "requestId": id } }));
        agent.ask("ping", json!({}));
    }
    let file = agent.call("publish", json!({}))["file"].take();
    assert!(!agent.shell.path(file.as_str().unwrap()).exists(), "{file}");
    assert_eq!(agent.call("publish", json!({ "dry_run": false }))["version"], 1);
}

#[test]
fn every_array_in_a_tools_schema_has_items() {
    fn arrays<'a>(schema: &'a Value, found: &mut Vec<&'a Value>) {
        if schema["type"] == "array" || schema["type"].as_array().is_some_and(|types| types.contains(&json!("array"))) {
            found.push(schema);
        }
        let inner =
            schema.as_array().into_iter().flatten().chain(schema.as_object().into_iter().flat_map(|o| o.values()));
        inner.for_each(|inner| arrays(inner, found));
    }
    let (tools, mut found) = (Agent::with_starter().ask("tools/list", json!({})), Vec::new());
    arrays(&tools, &mut found);
    assert_gt!(found.len(), 5);
    found.iter().for_each(|array| assert!(array["items"].is_object(), "{array}"));
}

#[test]
fn long_replies_have_short_forms_that_the_descriptions_lead_to() {
    let mut agent = Agent::with_starter();
    let tools = agent.ask("tools/list", json!({}))["tools"].take();
    for name in ["describe_kind", "paint"] {
        let tool = tools.as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap();
        assert_contains(tool["description"].as_str().unwrap(), "`short`");
    }
    assert!(agent.call("describe_kind", json!({ "kind": "mode" }))["properties"].is_object());
    let outline = agent.call("describe_kind", json!({ "kind": "mode", "short": true }));
    assert_lt!(outline.to_string().len(), 3000);
    let inner = agent.call("describe_kind", json!({ "kind": "mode", "field": "settings.respawn" }));
    assert_contains(inner["fields"]["delay"].as_str().unwrap(), "a number from 0");

    let rows = |agent: &mut Agent| agent.call("see_map", json!({ "map": "Crossfire", "short": true }))["rows"].take();
    let before = rows(&mut agent);
    let shapes = json!([{ "terrain": "~", "from": [0, 0], "to": [1, 0] }]);
    let painted = agent.call("paint", json!({ "map": "Crossfire", "shapes": shapes, "dry_run": false, "short": true }));
    assert_eq!(painted.get("undo"), None);
    assert_ne!(rows(&mut agent), before);
    agent.call("undo", json!({ "undo_id": painted["undo_id"], "dry_run": false }));
    assert_eq!(rows(&mut agent), before);
}

#[test]
fn a_map_is_imported_from_the_projects_folder_and_taught() {
    let mut agent = Agent::with_starter();
    std::fs::write(agent.shell.path("cave.txt"), "######\n#.TT.#\n#....#\n######\n").unwrap();
    let tried = agent.call("import_map", json!({ "file": "cave.txt" }));
    assert_eq!(json!([tried["saved"], tried["import"]["sure"], tried["terrain"][1]]), json!([false, false, "#....#"]));
    let taught = agent.call("import_map", json!({ "file": "cave.txt", "teach": ["2,1=low"], "dry_run": false }));
    assert_eq!(json!([taught["saved"], taught["import"]["sure"], taught["terrain"][1]]), json!([true, true, "#.~~.#"]));
    let outside = agent.ask("tools/call", json!({ "name": "import_map", "arguments": { "file": "../cave.txt" } }));
    assert_contains(outside.to_string(), "must be in the project's folder");
}

#[test]
fn an_assistant_learns_the_phrases_writes_a_trigger_and_reads_its_trace() {
    let (mut agent, name) = (Agent::with_starter(), "Crossfire Capture the Flag");
    assert_contains(agent.call("describe_triggers", json!({}))["phrases"].as_str().unwrap(), "| `prevent-death` |");
    let win = json!({ "name": "First kill wins", "when": "dies", "do": [{ "type": "win", "team": "killer" }] });
    let arena =
        json!({ "name": name, "map": "Crossfire", "mode": "Capture the Flag", "script": { "triggers": [win] } });
    agent.call("save", json!({ "records": [{ "kind": "arena", "record": arena }], "dry_run": false }));
    let trace = agent.call("trace", json!({ "arena": name }));
    let line = &trace["report"]["trace"][0];
    assert_eq!([&line["trigger"], &line["verdict"], &trace["ended_by"]], ["First kill wins", "fired", "objective"]);
}

#[test]
fn an_image_is_imported_and_painted_as_tiles() {
    let mut agent = Agent::with_starter();
    crate::authoring::looks::picture(agent.shell.path("tiles.png"));
    agent.call("import_file", json!({ "file": "tiles.png", "dry_run": false }));
    for mut arguments in [
        json!({ "tileset": { "image": "tiles", "tile_size": 16 } }),
        json!({ "tiles": [[3, 4]], "corners": [[1, 0], [3, 0]] }),
    ] {
        (arguments["map"], arguments["dry_run"], arguments["short"]) = (json!("Crossfire"), json!(false), json!(true));
        agent.call("paint_tiles", arguments);
    }
    let project = arena_content::load(&agent.shell.path("p.arena"), arena_content::Catalog::standard()).unwrap();
    assert_eq!(project.cells(project.named("Crossfire").unwrap(), arena_content::Layer::art(0))[..5], [0, 3, 4, 3, 0]);
}

#[test]
fn devices_are_placed_with_tags_and_wires_and_a_removed_one_takes_its_wires_along() {
    let mut agent = Agent::with_starter();
    let markers = json!([
        { "type": "device-door", "name": "Hatch", "at": [5.5, 5.5], "tag": "Gate" },
        { "type": "device-button", "name": "Lever", "at": [5.5, 8.5], "settings": { "wires": [{ "to": "Hatch" }] } },
    ]);
    agent.call("place_markers", json!({ "map": "Plaza", "markers": markers, "dry_run": false }));
    let read =
        |agent: &Agent, name: &str| agent.shell.json(STUDIO, &["get", "p.arena", "marker", &format!("Plaza/{name}")]);
    assert_eq!(read(&agent, "Hatch")["own"]["tags"], json!(["Gate"]));
    agent.call("save", json!({ "records": [{ "kind": "marker", "replaces": "Plaza/Hatch" }], "dry_run": false }));
    assert_eq!(read(&agent, "Lever")["kind"]["wires"], json!([]));
}
