//! Devices, triggers, heroes and an author's own art, together in each of the ways that an arena can be played.

use crate::matches::devices::{door, yard};
use crate::matches::triggers::try_scripted;
use arena_runtime::replay::Replay;
use arena_runtime::view::Figure;
use arena_runtime::{Command, Event, Setup, View};
use arena_tests::{AsciiArena, TestHost, assert_contains};
use serde_json::{Value, json};

/// Everyone is a Warden with a picture of the author's. A trigger opens a gate after 2 s, and counts on the HUD.
fn with_everything(arena: AsciiArena) -> AsciiArena {
    let (_, adding) = arena_content::import_asset(&arena.project, &crate::own_map("yard.png")).unwrap();
    let gate = door(json!({ "opens": "any-wire", "see_through": true, "closes_after": null }));
    let arena = arena
        .apply(&adding)
        .amend("kit", "Warden", "look.image", json!("yard"))
        .marker("Gate", gate, (10, 2), 0)
        .amend("marker", "Gate", "own.tags", json!(["Gate"]))
        .set(json!({ "gear": "kit", "kit": "Warden", "classes": [], "bots.kit": "Warden", "warm_up.time": 0 }));
    let open = json!({ "type": "operate", "markers": { "type": "tagged", "tag": "Gate" } });
    let triggers = json!([
        { "when": { "type": "every", "seconds": 2 }, "do": [open, { "type": "set", "variable": "Opened", "value": 1 }] },
        { "when": "hud", "do": [{ "type": "show-counter", "label": "Opened", "value": { "type": "variable", "variable": "Opened" } }] },
    ]);
    let script = json!({ "variables": [{ "name": "Opened", "resets": "round" }], "triggers": triggers });
    try_scripted(&arena, script).unwrap()
}

/// Checks the hero and the art, and gives whether the gate is open by both the map and the HUD.
#[track_caller]
fn is_open(view: &View) -> bool {
    assert_eq!(view.bodies[0].look.as_ref().unwrap().image.as_deref(), Some("yard"));
    view.own.iter().for_each(|own| assert_eq!(own.abilities[2].name, "Rampart"));
    let is_open = !view.shapes.iter().any(|shape| shape.figure == Figure::Block && shape.at == [10.5, 2.5].into());
    let badges: Vec<&str> = view.badges.iter().map(|badge| badge.text.as_str()).collect();
    let counter = badges.iter().find(|text| text.contains("Opened")).unwrap();
    assert_contains(counter, if is_open { "1" } else { "0" });
    is_open
}

fn as_hosted(host: &mut TestHost) -> [bool; 2] {
    [0.5, 2.0].map(|seconds| is_open(&host.seconds(seconds).of("A").view))
}

fn named(kind: &str, name: &str) -> Value {
    json!({ "type": kind, "name": name })
}

/// A crew's run, whose finale on the same map has everything.
fn run_with_a_finale() -> AsciiArena {
    let settings = json!({ "win": "last-alive", "scatter": true, "respawn": { "returns": false } });
    let run =
        yard("Crew Extraction").placed().put("mode", json!({ "name": "Duel", "sides": "solo", "settings": settings }));
    let (id, run) = (run.id, run.and_arena("Own", "Duel"));
    let finale = AsciiArena { id: run.project.named("Own").unwrap(), ..run }.set(json!({ "fighter.sight_range": 30 }));
    let finale = with_everything(finale).amend("marker", "Gate", "only_in.arenas", json!(["Own"]));
    AsciiArena { id, ..finale }.set(json!({ "finale": "Own" }))
}

#[test]
fn each_round_starts_afresh() {
    let arena = with_everything(yard("Team Deathmatch")).set(json!({ "rounds.on": true, "rounds.time": 4 }));
    let mut game = arena.start(&[0, 1]);
    for _ in 0..2 {
        assert_eq!([0.5, 2.0].map(|seconds| is_open(&game.seconds(seconds).view(0))), [false, true]);
        game.until(Event::LIVE);
    }
}

#[test]
fn a_finale_has_them_and_its_triggers_can_be_traced() {
    let mut game = run_with_a_finale().start(&[0, 0]);
    game.inner.trace_triggers();
    game.kill(0).kill(1).ticks(2).put(0, 9, 2).put(1, 2, 2);
    assert_eq!([0.5, 2.0].map(|seconds| is_open(&game.seconds(seconds).view(0))), [false, true]);
    assert_eq!(game.inner.trigger_report().trace[0].trigger, "Trigger 1");
}

#[test]
fn a_player_keeps_their_hero_in_a_finale_that_offers_it() {
    let classes = json!([{ "kit": "Warden" }, { "kit": "Tinker" }]);
    let arena = run_with_a_finale().set(json!({ "gear": "classes", "classes": classes }));
    let finale = AsciiArena { id: arena.project.named("Own").unwrap(), ..arena.clone() };
    let finale = finale.set(json!({ "gear": "classes", "classes": classes }));
    let mut game = AsciiArena { id: arena.id, ..finale }.start(&[0, 0]);
    game.send(1, Command::Class(1)).ticks(1).kill(0).kill(1).ticks(3);
    assert_eq!([0, 1].map(|person| game.own(person).abilities[1].name.clone()), ["Challenge", "Sentry"]);
}

#[test]
fn each_game_of_a_playlist_has_them() {
    let short = json!({ "win": { "type": "lead", "after": 3 }, "results_time": 1, "min_players": 2, "max_players": 2, "team_size": 1 });
    let games = json!([{ "arena": "Arena", "overrides": short }, { "arena": "Arena", "overrides": short }]);
    let arena = with_everything(yard("Team Deathmatch")).put("playlist", json!({ "name": "Tour", "games": games }));
    let mut host = TestHost::new(&arena);
    host.ask("AB", named("queue", "Tour"));
    for game in 1..=2 {
        let began = (0..400).any(|_| host.ticks(1).of("A").matches.len() == game);
        assert!(began, "{:?}", host.of("A").told);
        assert_eq!(as_hosted(&mut host), [false, true]);
    }
}

#[test]
fn a_hub_has_them_and_no_trigger_ends_it() {
    let hub = with_everything(
        AsciiArena::new("Hub", "s.........#.. ..........#.. .............").set(json!({ "fighter.sight_range": 30 })),
    );
    let hub = hub.marker("Steward", json!("greeter"), (5, 1), 0);
    let mut host = TestHost::new(&hub);
    assert_eq!(as_hosted(host.ask("A", named("enter", "Arena"))), [false, true]);

    let ending = json!({ "triggers": [{ "name": "The end", "when": { "type": "every", "seconds": 1 }, "do": [{ "type": "draw" }] }] });
    let hub = try_scripted(&hub.amend("marker", "Gate", "kind.opens", json!("near")), ending).unwrap();
    assert_contains(
        hub.rows(arena_content::checklist::Level::Amber).join("\n"),
        "The end decides a match, and a hub never ends",
    );
    let mut host = TestHost::new(&hub);
    let visitor = host.ask("A", named("enter", "Arena")).seconds(3.0).of("A");
    assert_eq!((visitor.results.len(), visitor.game.is_some()), (0, true));
}

#[test]
fn a_saved_replay_shows_them() {
    let arena = with_everything(yard("Team Deathmatch")).set(json!({ "win": { "type": "lead", "after": 4 } }));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.arenareplay");
    Replay::of_bots(arena.compile(), Setup::bots_only(1)).unwrap().save(&file).unwrap();
    let replay = Replay::open(&file, arena.mechanics.catalog()).unwrap();
    assert_eq!([10, 50].map(|frame| is_open(&replay.view_at(frame))), [false, true]);
}
