//! What each device does, with people played by script.

use super::{attacking, points};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_content::mechanics::devices::cues::*;
use arena_runtime::view::Figure;
use arena_runtime::world::SideId;
use arena_runtime::{Command, EndedBy, Event, PersonId, Viewer};
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::{assert_gt, assert_lt};
use serde_json::{Value, json};

/// Open floor with a gap in a wall at 10, 2, and nobody healing by themselves.
pub fn yard(mode: &str) -> AsciiArena {
    let rows =
        "a.........#.........b ..........#.......... ..................... ..........#.......... ..........#..........";
    AsciiArena::new(mode, rows)
        .set(json!({ "fighter.health_recovery": 0, "fighter.shield": 0, "fighter.sight_range": 30 }))
}

fn deathmatch() -> AsciiArena {
    yard("Team Deathmatch")
}

/// A device's settings, with its type.
pub fn device(kind: &str, mut settings: Value) -> Value {
    settings["type"] = format!("device-{kind}").into();
    settings
}

pub fn door(mut settings: Value) -> Value {
    settings["width"] = 1.into();
    device("door", settings)
}

fn is_open(game: &TestMatch) -> bool {
    game.inner.world().grid().is_floor(Cell::new(10, 2))
}

fn cell_of(game: &TestMatch, person: u32) -> (i32, i32) {
    let cell = Cell::at(game.body(person).at);
    (cell.x, cell.y)
}

fn is_on(game: &TestMatch, name: &str) -> bool {
    game.inner.world().is_on(game.inner.arena().markers.iter().position(|marker| marker.name == name).unwrap())
}

fn shoot(game: &mut TestMatch, person: u32, x: f32, y: f32) -> &mut TestMatch {
    game.send(person, attacking(Vec2::new(x, y)))
}

#[test]
fn health_is_taken_only_by_the_hurt_and_comes_back() {
    let mut game =
        deathmatch().marker("Pack", device("pickup", json!({ "comes_back_after": 5 })), (4, 2), 0).start(&[0, 1]);
    assert_eq!(game.put(0, 4, 2).seconds(1.0).count(PICKUP_TAKEN), 0);
    game.body_mut(0).health = 10.0;
    assert_eq!(game.seconds(4.9).body(0).health, 60.0);
    assert_eq!((game.seconds(0.3).body(0).health, game.count(PICKUP_TAKEN)), (game.body(0).full_health(), 2));
}

#[test]
fn a_power_up_is_called_out_timed_and_kept_from_other_teams() {
    let gift = json!({ "gives": { "type": "status", "status": "Double damage" }, "first_after": 3, "announced": true });
    let mut game = deathmatch().marker("Quad", device("pickup", gift), (4, 2), 2).start(&[0, 1]);
    assert_eq!(game.view(1).badges[0].text, "0:03");
    assert_eq!(game.put(0, 4, 2).until(POWER_UP_READY).told(1), ["Double damage is ready"]);
    assert_eq!(game.seconds(1.0).put(0, 0, 0).put(1, 4, 2).until(PICKUP_TAKEN).told(0), ["P1 took Double damage"]);
    assert_eq!([0, 1].map(|person| game.own(person).statuses.len()), [0, 1]);
}

#[test]
fn lava_burns_mud_slows_and_an_area_can_spare_its_own_team() {
    let trap = json!({ "affects": "enemies", "width": 2, "height": 2, "effects": { "on_entry": [{ "type": "damage", "amount": 7 }] } });
    let mut game = deathmatch()
        .marker("Pool", device("surface", json!({ "surface": "Lava", "rows": ["#"] })), (4, 2), 0)
        .marker("Bog", device("surface", json!({ "surface": "Mud", "rows": ["#######"] })), (15, 4), 0)
        .marker("Trap", device("area", trap), (7, 2), 1)
        .start(&[0, 1]);
    let full = game.body(0).full_health();
    assert_eq!(game.put(0, 4, 2).seconds(1.0).body(0).health, full - 60.0);
    assert_eq!(
        (game.put(0, 7, 2).seconds(1.0).body(0).health, game.put(0, 0, 0).put(1, 7, 2).seconds(2.0).body(1).health),
        (full - 60.0, full - 7.0)
    );
    let mut walked = |y| game.put(1, 12, y).ticks(1).walk(1, 1.0, 0.0).seconds(0.5).rest(1).body(1).at.x - 12.5;
    assert_lt!((walked(4) / walked(1) - 0.55).abs(), 0.01);
}

#[test]
fn a_bush_hides_someone_from_the_enemy_until_they_attack() {
    let bush = device("surface", json!({ "surface": "Bushes", "rows": ["#####"] }));
    let mut game = deathmatch().marker("Bush", bush, (4, 4), 0).start(&[0, 1, 0]);
    let sees = |game: &TestMatch, person| game.view(person).bodies.iter().any(|body| body.id == game.body(0).id);
    game.put(0, 2, 4).put(1, 6, 1).put(2, 8, 0).ticks(1);
    assert_eq!((sees(&game, 1), sees(&game, 2), game.view(0).badges[0].text.as_str()), (false, true, "Hidden"));
    let body = game.body(0).id;
    game.body_mut(0).health = 5.0;
    game.inner.world_mut().restore_health(body, 1.0);
    let heard = [1, 2].map(|person| {
        game.inner.happenings(Viewer::Person(PersonId(person))).iter().any(|heard| heard.kind == Event::HEAL)
    });
    assert_eq!(heard, [false, true]);
    assert!(sees(game.put(1, 6, 4).ticks(1), 1), "from inside the same bush");
    assert!(sees(shoot(game.put(1, 6, 1), 0, -1.0, 0.0).until(Event::ATTACK).rest(0), 1));
    assert!(!sees(game.seconds(2.0), 1));
}

#[test]
fn a_teleporter_sends_each_body_once_and_leads_back_if_it_goes_both_ways() {
    let pads = |two_way: bool| {
        let arena = deathmatch().marker("Out", device("teleporter", json!({})), (16, 2), 0);
        arena.marker("In", device("teleporter", json!({ "to": "Out", "two_way": two_way })), (4, 2), 0).start(&[0, 1])
    };
    for (two_way, ends) in [(true, (4, 2)), (false, (16, 2))] {
        let mut game = pads(two_way);
        assert_eq!((cell_of(game.put(0, 4, 2).seconds(3.0), 0), game.count(TELEPORTED)), ((16, 2), 1));
        assert_eq!(cell_of(game.put(0, 18, 2).ticks(2).put(0, 16, 2).seconds(1.0), 0), ends);
    }
}

#[test]
fn a_launcher_throws_over_a_wall_and_someone_who_dies_in_the_air_falls_where_they_would_have_landed() {
    let arena = deathmatch().marker("Landing", json!("point"), (15, 4), 0);
    let mut game =
        arena.marker("Pad", device("launcher", json!({ "to": "Landing", "speed": 10 })), (5, 4), 0).start(&[0, 1]);
    game.put(0, 5, 4).until(LAUNCHED).seconds(0.5);
    assert_eq!((cell_of(&game, 0), game.view(0).own_body().unwrap().height), ((10, 4), 2.0));
    assert_eq!((cell_of(game.seconds(0.5), 0), game.body(0).is_airborne()), ((15, 4), false));
    assert_eq!(cell_of(game.seconds(1.0).put(0, 5, 4).until(LAUNCHED).seconds(0.4).kill(0), 0), (15, 4));
}

#[test]
fn a_teams_door_opens_for_it_alone_and_moves_out_whoever_it_closes_on() {
    let mut game = deathmatch().marker("Gate", door(json!({})), (10, 2), 1).start(&[0, 1]);
    assert!(!is_open(game.put(1, 11, 2).seconds(1.0)));
    assert!(is_open(game.put(0, 9, 2).ticks(1)));
    game.put(0, 0, 0).put(1, 10, 2).body_mut(1).at.x += 0.2;
    assert_eq!((is_open(game.seconds(0.9)), is_open(game.seconds(0.2)), cell_of(&game, 1)), (true, false, (11, 2)));
}

#[test]
fn a_door_is_paid_for_and_says_what_it_costs() {
    let arena = yard("Team Deathmatch").set(json!({ "gear": "nothing" }));
    let mut game = arena
        .marker("Gate", door(json!({ "opens": "price", "price": 100_000, "closes_after": null })), (10, 2), 0)
        .start(&[0, 1]);
    assert_eq!(game.put(0, 9, 2).interact(0).seconds(1.0).own(0).progress.unwrap().0, "Gate costs 100000");
    let (player, before) = (game.own(0).player, game.player(0).gold);
    game.inner.world_mut().pay(player, 100_000, None);
    assert!(is_open(game.until(TOLL_PAID)));
    assert_lt!(game.player(0).gold, before + 100);
    assert!(is_open(game.put(0, 0, 0).seconds(20.0)));
}

pub fn vault(arena: AsciiArena, closes_after: u32) -> AsciiArena {
    let button = device("button", json!({ "wires": [{ "to": "Vault" }] }));
    let arena = arena.marker("Vault", door(json!({ "opens": "all-wires", "closes_after": closes_after })), (10, 2), 0);
    arena.marker("North", button.clone(), (7, 0), 0).marker("South", button, (7, 4), 0)
}

#[test]
fn a_vault_is_open_only_while_both_of_its_buttons_are_held() {
    let rows = "a.........#.... ..........#.... ............... ..........#.... b.........#....";
    let mut game = vault(AsciiArena::new("Team Deathmatch", rows), 0).start(&[0, 0]);
    assert_eq!(game.put(0, 7, 0).put(1, 7, 4).ticks(1).own(0).prompt.unwrap(), "Press North");
    assert!(!is_open(game.interact(0).seconds(1.0)));
    assert!(is_open(game.interact(1).seconds(1.0)));
    assert!(!is_open(game.rest(0).ticks(2)));
}

#[test]
fn a_button_keeps_to_its_times_and_switches_any_marker() {
    let settings = json!({ "worked_by": "standing", "hold_time": 1, "cooldown": 3, "wires": [{ "does": "toggles", "to": "B 18,2" }] });
    let rows = "a...................b ..................... ..A...............B..";
    let mut game =
        AsciiArena::new("Capture the Flag", rows).marker("Plate", device("button", settings), (6, 0), 0).start(&[0, 1]);
    assert_eq!([0.9, 0.15, 5.0].map(|time| is_on(game.put(0, 6, 0).seconds(time), "B 18,2")), [true, false, false]);
    assert_eq!(game.put(0, 18, 2).seconds(1.0).count("flag-taken"), 0);
    assert_eq!([2.8, 0.4].map(|time| is_on(game.put(0, 6, 0).seconds(time), "B 18,2")), [false, true]);
    assert_eq!(game.put(0, 18, 2).seconds(1.0).count("flag-taken"), 1);
}

#[test]
fn a_spawn_that_is_off_is_not_used() {
    let rows = "a...................b ..................... ..........a..........";
    let arena = AsciiArena::new("Team Deathmatch", rows).set(json!({ "respawn.delay": 0 }));
    let mut body = arena.project.document(arena.project.find("marker", "a 0,0").unwrap()).body;
    body["starts_off"] = true.into();
    let mut game = arena.put("marker", body).start(&[0, 1]);
    for _ in 0..8 {
        assert_lt!(game.kill(0).until(Event::SPAWN).body(0).at.distance(Vec2::new(10.5, 2.5)), 1.0);
    }
}

#[test]
fn a_breakable_blocks_until_an_enemy_destroys_it_and_comes_back() {
    let mut game =
        deathmatch().marker("Crate", device("breakable", json!({ "comes_back_after": 4 })), (10, 2), 2).start(&[0, 1]);
    assert!(!is_open(shoot(game.put(1, 13, 2), 1, -1.0, 0.0).seconds(8.0).rest(1).put(1, 20, 0)));
    assert!(is_open(shoot(game.put(0, 6, 2), 0, 1.0, 0.0).until(BREAKABLE_BROKEN).rest(0)));
    assert_gt!(game.count(BREAKABLE_HIT), 0);
    assert_eq!((is_open(game.put(0, 10, 2).seconds(4.1)), cell_of(&game, 0).0 == 10), (false, false));
}

#[test]
fn what_is_out_of_sight_looks_the_same_whatever_has_become_of_it() {
    let arena = deathmatch().set(json!({ "fighter.sight_range": 3 })).marker("Gate", door(json!({})), (10, 2), 0);
    let hidden = device("carryable", json!({ "revealed": false }));
    let arena = arena.marker("Pack", device("pickup", json!({})), (9, 2), 0).marker("Gem", hidden, (8, 2), 0);
    let mut game =
        arena.marker("Plate", device("button", json!({ "worked_by": "standing" })), (9, 2), 0).start(&[0, 1]);
    let before = game.ticks(1).view(1).shapes;
    game.body_mut(0).health = 1.0;
    game.put(0, 8, 2).ticks(1);
    assert_eq!(game.inner.happenings(Viewer::Person(PersonId(1))), []);
    game.put(0, 9, 2).seconds(1.0);
    assert_eq!([TAKEN, PICKUP_TAKEN, DOOR_OPENED, BUTTON_PRESSED].map(|kind| game.count(kind)), [1; 4]);
    assert_eq!(game.view(1).shapes, before);
}

#[test]
fn a_hill_pays_a_team_that_has_it_alone_and_moves_on() {
    let mut game = yard("Hardpoint")
        .placed()
        .set(json!({ "answers": [{ "question": "The hill moves every", "value": 10 }] }))
        .start(&[0, 1]);
    let live = |game: &TestMatch| -> Vec<Cell> {
        let hills = game.inner.arena().markers.iter().filter(|marker| marker.has_tag("Hill"));
        hills.filter(|hill| is_on(game, &hill.name)).map(|hill| hill.at.cell()).collect()
    };
    let hill = live(&game)[0];
    assert_eq!(points(game.put(0, hill.x, hill.y).seconds(4.0)), [4, 0]);
    game.put(1, hill.x, hill.y).body_mut(1).at.y += 0.3;
    assert_eq!((points(game.seconds(3.0)), game.view(1).badges[0].text.as_str()), (vec![4, 0], "Contested"));
    let turns = [live(&game), live(game.seconds(3.5)), live(game.seconds(10.0))].concat();
    assert_eq!((turns.len(), turns.iter().collect::<std::collections::BTreeSet<_>>().len()), (3, 3));
}

#[test]
fn an_oddballs_carrier_scores_is_revealed_has_only_fists_and_drops_it() {
    let mut game = yard("Oddball").set(json!({ "fighter.sight_range": 3 })).placed().start(&[0, 1]);
    let home = game.inner.arena().markers.iter().find(|marker| marker.name == "Oddball 1").unwrap().at.cell();
    let reach = |game: &TestMatch| game.body(0).threat_range(&game.inner.arena().library).unwrap();
    let armed = reach(&game);
    assert_eq!(game.put(0, home.x, home.y).until(TAKEN).told(1), ["Oddball 1 was taken by P0"]);
    assert_eq!((points(game.put(0, 3, 3).seconds(5.0)), game.view(1).bodies.len()), (vec![5, 0], 2));
    assert_lt!(reach(&game), armed / 2.0);
    let drop: Command = game.own(0).controls.into_iter().find(|(key, _)| *key == 'Q').unwrap().1.command.unwrap();
    assert_eq!((game.send(0, drop).ticks(2).count(DROPPED), reach(&game), game.view(1).bodies.len()), (1, armed, 1));
    assert_eq!(game.until(TAKEN).send(0, Command::Leave).ticks(1).count(DROPPED), 2);
}

#[test]
fn a_ball_is_thrown_caught_and_scored_with_and_then_everyone_starts_again() {
    let arena = AsciiArena::new("Ball", "a...................b ..................... ..........#..........");
    let mode = arena.project.document(arena.project.find("mode", "Ball").unwrap()).body;
    let tagged = |arena: AsciiArena, name: &str, need: usize, x, team| {
        arena.marker(name, mode["needs"][need]["marker"].clone(), (x, 1), team).amend(
            "marker",
            name,
            "own.tags",
            json!([mode["needs"][need]["name"]]),
        )
    };
    let mut game = tagged(tagged(tagged(arena, "West", 0, 2, 1), "East", 0, 18, 2), "Ball", 1, 7, 0).start(&[0, 1, 0]);
    game.put(0, 7, 1).put(2, 12, 1).until(TAKEN).put(0, 2, 1).seconds(1.0).put(0, 7, 1);
    assert_eq!(game.count(DELIVERED), 0, "not in their own goal");
    assert_eq!(shoot(&mut game, 0, 6.0, 0.0).until(TAKEN).rest(0).told(1), ["Ball was taken by P2"]);
    assert_eq!(shoot(game.ticks(1), 2, 30.0, 0.0).until(DELIVERED).told(1), ["P2 scores!"]);
    assert_eq!((game.view(0).sides[0].count, game.count(Event::ATTACK)), (1, 0));
    assert_lt!(game.body(2).at.x, 3.0);
}

#[test]
fn nothing_carried_is_lost_in_the_void() {
    let arena = AsciiArena::new("Team Deathmatch", "a........b ..___.....");
    let mut game = arena.marker("Gem", device("carryable", json!({ "lies_for": null })), (5, 0), 0).start(&[0, 1]);
    assert_eq!(game.put(0, 5, 0).until(TAKEN).put(0, 3, 1).ticks(3).count(RETURNED), 1);
}

fn payload() -> TestMatch {
    let cart = json!({ "path": [[16.5, 2.5]], "checkpoints": 1, "checkpoint_points": 1, "rolls_back_after": 2, "carries": "Aura" });
    let arena = yard("Payload").marker("Aura", device("area", json!({ "width": 2, "height": 2 })), (4, 2), 0);
    let arena =
        arena.marker("Cart", device("mover", cart), (4, 2), 1).amend("marker", "Cart", "own.tags", json!(["Cart"]));
    let answers = json!([{ "question": "Cart speed", "value": 1 }, { "question": "Time to begin with", "value": 20 }, { "question": "A checkpoint adds", "value": 10 }]);
    arena.set(json!({ "answers": answers })).start(&[0, 1])
}

/// Where the cart is, which is where its area is too.
fn cart(game: &TestMatch) -> f32 {
    let shapes = game.view(0).shapes;
    let at = |wanted: f32| shapes.iter().find(|shape| shape.figure == Figure::Ring { radius: wanted }).unwrap().at.x;
    assert_lt!((at(0.8) - at(1.0)).abs(), 0.001);
    (at(0.8) * 10.0).round() / 10.0
}

#[test]
fn a_cart_moves_while_only_attackers_are_near_rolls_back_and_wins_at_its_end() {
    let mut game = payload();
    assert_eq!(cart(game.put(0, 5, 2).seconds(2.0)), 6.5);
    assert_eq!(cart(game.put(1, 8, 2).seconds(2.0)), 6.5);
    assert_eq!(cart(game.put(0, 0, 0).put(1, 20, 0).seconds(3.95)), 5.5);
    let before = game.put(0, 8, 2).ticks(1).view(0).clock.0;
    assert_eq!((game.until(CHECKPOINT).view(0).clock.0 - before, points(&game)), (5.0, vec![1, 0]));
    assert_eq!(cart(game.put(0, 0, 0).seconds(6.0)), 10.5);
    game.put(0, 12, 2).seconds(2.0).put(0, 14, 2).until(MOVER_ARRIVED);
    assert_eq!(
        game.inner.outcome().map(|outcome| (outcome.winner, outcome.ended_by)),
        Some((Some(SideId(0)), EndedBy::Objective))
    );
}

#[test]
fn defenders_win_by_time_but_not_while_the_cart_is_contested() {
    let mut game = payload();
    assert_eq!(game.put(0, 3, 2).put(1, 6, 2).until(OVERTIME).seconds(5.0).inner.outcome(), None);
    game.put(0, 0, 0).seconds(1.1);
    assert_eq!(
        game.inner.outcome().map(|outcome| (outcome.winner, outcome.ended_by)),
        Some((Some(SideId(1)), EndedBy::Time))
    );
}

#[test]
fn a_loop_of_wires_takes_a_tick_for_each_turn() {
    let plate = |to: &str| {
        device("button", json!({ "worked_by": "standing", "hold_time": 0, "wires": [{ "does": "toggles", "to": to }] }))
    };
    let arena = deathmatch().marker("One", plate("a 0,0"), (4, 2), 0).marker("Two", plate("One"), (4, 2), 0);
    let mut game = arena.marker("One", plate("Two"), (4, 2), 0).start(&[0, 1]);
    game.put(0, 4, 2).ticks(40);
    assert_eq!([BUTTON_PRESSED, SWITCHED_OFF].map(|kind| game.count(kind)), [2, 2]);
}

#[test]
fn a_new_round_puts_every_device_back() {
    let arena = deathmatch().set(json!({ "rounds.on": true, "rounds.time": 3 })).marker(
        "Gate",
        door(json!({ "closes_after": null })),
        (10, 2),
        0,
    );
    let mut game = arena.marker("Gem", device("carryable", json!({ "hands": "full" })), (9, 2), 0).start(&[0, 1]);
    assert!(is_open(game.put(0, 9, 2).seconds(1.0)));
    assert_eq!((is_open(game.until(Event::LIVE)), game.body(0).is_revealed()), (false, false));
    assert_eq!(shoot(&mut game, 0, 1.0, 0.0).seconds(1.0).count(Event::ATTACK).min(1), 1);
}
