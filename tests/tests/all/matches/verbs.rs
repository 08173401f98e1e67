//! What the effects of heroes' abilities do, whoever has them.

use super::abilities::{arena, health, lined_up, with_action};
use super::devices::{device, yard};
use super::triggers::try_scripted;
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_runtime::view::Figure;
use arena_runtime::{Command, Event, Input, Intent};
use arena_tests::TestMatch;
use more_asserts::{assert_gt, assert_lt};
use serde_json::{Value, json};

fn damage(amount: u32) -> Value {
    json!({ "type": "damage", "amount": amount })
}

fn status(name: &str) -> Value {
    json!({ "type": "status", "status": name })
}

fn thrown(effects: Value) -> Value {
    json!({ "delivery": { "type": "area", "range": 20, "radius": 1, "delay": 0 }, "effects": effects })
}

fn cast_at(game: &mut TestMatch, person: u32, (x, y): (i32, i32)) -> &mut TestMatch {
    let intent = Intent { aim: Cell::new(x, y).centre() - game.body(person).at, ..Intent::default() };
    game.send(person, Input { intent, command: Some(Command::Ability(0)) }).ticks(1)
}

fn sees(game: &TestMatch, viewer: u32, person: u32) -> bool {
    game.view(viewer).bodies.iter().any(|body| body.id == game.body(person).id)
}

/// Everyone has it, and a bow.
fn with_passive(passive: Value) -> TestMatch {
    lined_up(arena(json!({ "name": "Kit", "gear": ["Short bow"], "passives": [passive] })))
}

#[test]
fn a_blink_goes_through_a_wall_but_never_into_one() {
    let blink = json!({ "delivery": "self", "cooldown": 0.05, "effects": [{ "type": "blink", "distance": 4 }] });
    let mut game = with_action(blink);
    let mut landing =
        |from: i32, toward: i32| Cell::at(cast_at(game.put(0, from, 3).ticks(1), 0, (toward, 3)).body(0).at).x;
    assert_eq!([landing(7, 20), landing(5, 20), landing(2, 4), landing(1, -9)], [11, 8, 4, 0]);
}

#[test]
fn stealth_hides_until_it_attacks_or_is_revealed() {
    let mut game = with_action(json!({ "delivery": "self", "cooldown": 1, "effects": [status("Veiled")] }));
    game.cast(0, 0, 1).ticks(1);
    assert_eq!([sees(&game, 1, 0), sees(&game, 3, 0), game.view(0).own_body().unwrap().hidden], [false, true, true]);
    assert!(sees(game.attack(0, 1).ticks(1).rest(0).seconds(2.0), 1, 0));

    let mut game = lined_up(arena(json!({ "name": "Kit", "abilities": ["Vanish", "Flare"] })));
    assert!(!sees(game.cast(0, 0, 1).ticks(1), 1, 0));
    assert!(sees(game.cast(1, 1, 0).seconds(3.0), 1, 0));
}

#[test]
fn silence_stops_abilities_and_breaks_a_channel_but_leaves_the_weapon() {
    let mut game =
        lined_up(arena(json!({ "name": "Kit", "gear": ["Short bow"], "abilities": ["Hush", "Blade storm"] })));
    game.cast(1, 1, 0).cast(0, 0, 1).seconds(0.5);
    let pulses = game.count(Event::CHANNELLED);
    assert_eq!((game.seconds(0.5).count(Event::CHANNELLED), game.own(1).abilities[0].command.clone()), (pulses, None));
    assert_eq!(game.attack(1, 0).ticks(1).count(Event::ATTACK), 1);
    assert!(game.seconds(2.0).own(1).abilities[0].command.is_some());
}

#[test]
fn the_taunted_come_and_attack_and_then_have_their_own_controls_back() {
    let kit = json!({ "name": "Kit", "abilities": ["Trial"] });
    let trial = json!({ "name": "Trial", "action": thrown(json!([status("Taunted")])) });
    let mut game = lined_up(arena(json!({ "name": "Kit" })).put("ability", trial).put("kit", kit));
    game.cast(0, 0, 1).walk(1, 1.0, 0.0).seconds(1.5);
    assert_lt!(game.body(1).at.x, 6.5);
    assert_lt!(health(&game)[0], 100.0);
    assert_gt!(game.seconds(1.0).body(1).at.x, 8.0);
}

#[test]
fn a_cleanse_takes_harm_off_a_friend_and_help_off_an_enemy() {
    let left = |affects: &str, target: u32| {
        let kit = json!({ "name": "Kit", "abilities": ["Trial", "Both"] });
        let mut trial = thrown(json!(["cleanse"]));
        trial["affects"] = affects.into();
        let both = json!({ "name": "Both", "action": { "delivery": "self", "effects": [status("Chilled"), status("Guarded")] } });
        let stocked = arena(json!({ "name": "Kit" }))
            .put("ability", json!({ "name": "Trial", "action": trial }))
            .put("ability", both);
        let mut game = lined_up(stocked.put("kit", kit));
        game.cast(target, 1, 0)
            .cast(0, 0, target)
            .own(target)
            .statuses
            .into_iter()
            .map(|(_, name, _)| name)
            .collect::<Vec<_>>()
    };
    assert_eq!([left("allies", 3), left("enemies", 1)], [["Guarded"], ["Chilled"]]);
}

#[test]
fn a_lingering_area_hurts_whoever_stays_and_an_aura_goes_with_its_user() {
    let lasting = |kind| thrown(json!([{ "type": kind, "radius": 1.5, "every": 0.5, "lasts": 2 }, damage(10)]));
    let mut game = with_action(lasting("linger"));
    assert_eq!(
        health(game.cast(0, 0, 1).seconds(0.7).put(1, 20, 1).put(2, 8, 1).seconds(3.0)),
        [100.0, 80.0, 80.0, 100.0]
    );
    let mut game = with_action(lasting("aura"));
    assert_eq!(health(game.cast(0, 0, 1).seconds(0.7).put(0, 12, 1).seconds(3.0)), [100.0, 100.0, 80.0, 100.0]);
}

#[test]
fn a_trap_is_secret_springs_once_and_gives_way_to_a_newer_one() {
    let mut game = with_action(thrown(json!([{ "type": "trap", "radius": 1, "most": 2 }, damage(30)])));
    for x in [13, 16, 19] {
        cast_at(&mut game, 0, (x, 1)).seconds(1.0);
    }
    let traps = |game: &TestMatch, viewer| {
        game.view(viewer).shapes.iter().filter(|shape| matches!(shape.figure, Figure::Thing { .. })).count()
    };
    game.put(3, 17, 2).ticks(1);
    assert_eq!([traps(&game, 0), traps(&game, 2)], [2, 0]);
    assert_eq!(health(game.put(1, 13, 1).put(2, 16, 1).seconds(2.0)), [100.0, 100.0, 70.0, 100.0]);
    assert_eq!(traps(&game, 0), 1);
}

#[test]
fn a_wall_stops_shots_and_feet_until_it_falls() {
    let mut game = with_action(thrown(json!([{ "type": "wall", "length": 8, "lasts": 2 }])));
    cast_at(&mut game, 0, (6, 1)).walk(2, -1.0, 0.0).attack(1, 0).seconds(1.8);
    let blocks = game.view(0).shapes.iter().filter(|shape| shape.figure == Figure::Block).count();
    assert_eq!((blocks, health(&game)[0], game.body(2).at.x > 7.0), (4, 100.0, true));
    assert_lt!(health(game.seconds(1.0))[0], 100.0);
}

#[test]
fn a_shot_pierces_so_many_and_a_homing_one_turns() {
    let shot = |delivery: Value| with_action(json!({ "delivery": delivery, "effects": [damage(20)] }));
    let through =
        |pierces| health(shot(json!({ "type": "projectile", "pierces": pierces })).cast(0, 0, 1).seconds(1.0));
    assert_eq!([through(0), through(1)], [[100.0, 80.0, 100.0, 100.0], [100.0, 80.0, 80.0, 100.0]]);
    let wide = |homing| {
        health(
            cast_at(&mut shot(json!({ "type": "projectile", "speed": 8, "homing": homing })), 0, (8, 3)).seconds(2.0),
        )[1]
    };
    assert_eq!([wide(0), wide(200)], [100.0, 80.0]);
}

#[test]
fn a_channel_goes_off_again_and_again_and_is_paid_for_once() {
    let mut action = thrown(json!([damage(5)]));
    (action["channel"], action["cost"]) = (json!({ "lasts": 1, "every": 0.25 }), 60.into());
    let mut game = with_action(action);
    assert_eq!((health(game.cast(0, 0, 1).seconds(2.0))[1], game.count(Event::ABILITY)), (80.0, 1));
}

#[test]
fn stored_charges_are_used_at_once_and_come_back_one_by_one() {
    let mut game = with_action(json!({ "delivery": "self", "cooldown": 10, "stored": 3, "effects": ["heal"] }));
    for _ in 0..5 {
        game.cast(0, 0, 1).seconds(0.5);
    }
    let charges = |game: &TestMatch| game.own(0).abilities[0].aside.clone();
    assert_eq!((game.count(Event::ABILITY), charges(&game)), (3, "0".to_owned()));
    assert_eq!([charges(game.seconds(8.0)), charges(game.seconds(10.0)), charges(game.seconds(60.0))], ["1", "2", "3"]);
}

#[test]
fn passives_answer_a_hit_a_kill_and_low_health_and_never_each_other() {
    let shoot = |game: &mut TestMatch| health(game.attack(0, 1).ticks(1).rest(0).seconds(0.5));
    let passive =
        |when, affects, effect| json!({ "when": when, "affects": affects, "cooldown": 0.05, "effects": [effect] });
    assert_eq!(shoot(&mut with_passive(passive("hits", "other", damage(4))))[..2], [100.0, 70.0]);
    assert_eq!(shoot(&mut with_passive(passive("is-hit", "other", damage(4))))[..2], [96.0, 74.0]);

    let mut game = with_passive(passive("kills", "enemies", damage(9)));
    game.put(2, 4, 0).body_mut(1).health = 1.0;
    assert_eq!(shoot(&mut game)[1..3], [0.0, 91.0]);

    let mut game = with_passive(passive("low-health", "itself", json!({ "type": "heal", "amount": 50 })));
    assert_eq!([shoot(&mut game)[1], shoot(&mut game)[1], shoot(&mut game)[1]], [74.0, 48.0, 72.0]);
}

#[test]
fn a_passive_that_is_always_on_is_an_aura_that_keeps_to_its_cooldown() {
    let mut game = with_passive(
        json!({ "when": "always", "affects": "enemies", "radius": 1.5, "cooldown": 1, "effects": [damage(3)] }),
    );
    assert_eq!(health(game.put(1, 4, 0).seconds(4.0)), [88.0, 88.0, 100.0, 100.0]);
}

#[test]
fn a_device_and_a_trigger_have_the_same_verbs() {
    let aura =
        json!({ "effects": { "on_entry": [{ "type": "aura", "radius": 4, "every": 1, "lasts": 2 }, damage(10)] } });
    let mut game = yard("Team Deathmatch").marker("Shrine", device("area", aura), (3, 2), 0).start(&[0, 1]);
    game.put(1, 7, 2).put(0, 4, 2).seconds(3.0);
    assert_eq!([game.body(0).health, game.body(1).health], [100.0, 80.0]);

    let flicker = json!({ "type": "use-ability", "players": "everyone", "ability": { "ability": "Flicker" }, "place": { "marker": "Middle" } });
    let script = json!({ "triggers": [{ "when": { "type": "every", "seconds": 2 }, "do": [flicker] }] });
    let arena = yard("Team Deathmatch").marker("Middle", json!({ "type": "point" }), (5, 2), 0);
    let mut game = try_scripted(&arena, script).unwrap().start(&[0, 1]);
    assert_lt!(game.seconds(2.5).body(0).at.distance(Vec2::new(5.5, 2.5)), 0.2);
    assert_eq!(game.own(0).statuses[0].1, "Guarded");
}

#[test]
fn a_monster_has_passives_and_can_be_taunted() {
    let thorns = json!([{ "when": "is-hit", "effects": [damage(7)] }]);
    let camp = json!({ "type": "camp", "monsters": [{ "monster": "Ogre" }] });
    let prickly = arena(json!({ "name": "Kit", "gear": ["Short bow"], "abilities": ["Challenge"] }))
        .amend("monster", "Ogre", "passives", thorns)
        .amend("monster", "Ogre", "unstoppable", json!(false))
        .marker("Camp", camp, (14, 2), 0);
    let mut game = prickly.start(&[0, 1]);
    game.seconds(1.0).put(0, 11, 2).ticks(1).cast(0, 0, 1).ticks(1);
    assert_eq!(game.body(0).health, 93.0);
    assert!(game.monsters("Ogre")[0].is_hindered());
}

#[test]
fn a_sentry_is_crushed_by_a_cell_that_closes_on_it() {
    let mut game = with_action(json!({ "delivery": "self", "effects": [{ "type": "summon", "party": "Sentry" }] }));
    let sentry = |game: &TestMatch| game.view(0).bodies.iter().find(|body| body.name == "Sentry").map(|body| body.at);
    let at = sentry(cast_at(&mut game, 0, (6, 1)).ticks(2)).unwrap();
    game.inner.world_mut().set_terrain(Cell::at(at), arena_content::grid::Terrain::Wall);
    assert_eq!(sentry(game.ticks(1)), None);
}

#[test]
fn a_sentry_and_a_raised_wall_are_shown_only_to_their_side_and_to_those_who_see_them() {
    let shown = |effect: Value| {
        let mut game = with_action(thrown(json!([effect])));
        cast_at(game.put(1, 23, 0).put(2, 23, 1), 0, (6, 1)).ticks(15);
        let has_it = |view: arena_runtime::View| {
            view.bodies.iter().any(|body| body.name == "Sentry")
                || view.shapes.iter().any(|shape| shape.figure == arena_runtime::view::Figure::Block)
        };
        [has_it(game.view(0)), has_it(game.view(1)), has_it(game.put(1, 12, 1).ticks(1).view(1))]
    };
    assert_eq!(shown(json!({ "type": "summon", "party": "Sentry" })), [true, false, true]);
    assert_eq!(shown(json!({ "type": "wall", "length": 2, "lasts": 5 })), [true, false, true]);
}

#[test]
fn a_sentry_is_summoned_from_the_air_only_over_floor() {
    let summon = json!({ "delivery": "self", "cast_time": 0, "effects": [{ "type": "summon", "party": "Sentry" }] });
    let is_summoned_over = |row: i32| {
        let arena = arena(json!({ "name": "Kit" }))
            .put("ability", json!({ "name": "Trial", "action": summon }))
            .put("kit", json!({ "name": "Kit", "abilities": ["Trial"] }))
            .marker("Landing", json!("point"), (12, row), 0)
            .marker("Pad", device("launcher", json!({ "to": "Landing", "speed": 2 })), (6, row), 0);
        let mut game = arena.start(&[0, 1]);
        game.put(0, 6, row).until(arena_content::mechanics::devices::cues::LAUNCHED).seconds(1.4);
        let summoner = cast_at(&mut game, 0, (0, 0)).body(0);
        assert_eq!((Cell::at(summoner.at).x, summoner.is_airborne()), (9, true));
        !game.monsters("Sentry").is_empty()
    };
    assert_eq!([2, 3].map(is_summoned_over), [true, false]);
}
