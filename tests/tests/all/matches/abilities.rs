use super::attacking;
use arena_runtime::{Buttons, Event, Intent, PersonId, Viewer};
use arena_tests::{AsciiArena, TestMatch};
use serde_json::{Value, json};
use tap::Tap;

const FIELD: &str = "
    a......................b
    ........................
    ........................
    .........#..............";
/// No shields and no recovery, so that health shows exactly what happened.
pub fn arena(kit: Value) -> AsciiArena {
    AsciiArena::new("Team Deathmatch", FIELD)
        .put("kit", kit)
        .set(json!({ "kit": "Kit", "fighter.shield": 0, "fighter.health_recovery": 0 }))
}

/// Persons 0 and 3 are on Blue at 4,1 and 4,2, and persons 1 and 2 on Orange at 8,1 and 11,1.
pub fn lined_up(arena: AsciiArena) -> TestMatch {
    let mut game = arena.start(&[0, 1, 1, 0]);
    game.put(0, 4, 1).put(1, 8, 1).put(2, 11, 1).put(3, 4, 2).ticks(1);
    game
}

fn with_stock(ability: &str) -> TestMatch {
    lined_up(arena(json!({ "name": "Kit", "gear": ["Short bow"], "abilities": [ability] })))
}

pub fn with_action(action: Value) -> TestMatch {
    let kit = json!({ "name": "Kit", "gear": ["Short bow"], "abilities": ["Trial"] });
    lined_up(
        arena(json!({ "name": "Kit" })).put("ability", json!({ "name": "Trial", "action": action })).put("kit", kit),
    )
}

pub fn health(game: &TestMatch) -> [f32; 4] {
    [0, 1, 2, 3].map(|person| game.body(person).health.round())
}

#[test]
fn an_area_is_seen_coming_and_then_hits_the_enemies_in_it() {
    let mut game = with_action(
        json!({ "delivery": { "type": "area", "radius": 5, "delay": 1 }, "effects": [{ "type": "damage", "amount": 30 }] }),
    );
    assert_eq!(health(game.cast(0, 0, 1).seconds(0.95)), [100.0; 4]);
    assert!(
        game.view(1)
            .shapes
            .iter()
            .any(|shape| matches!(shape.figure, arena_runtime::view::Figure::Filling { radius: 5.0, .. }))
    );
    assert_eq!(health(game.ticks(1)), [100.0, 70.0, 70.0, 100.0]);
}

#[test]
fn a_wall_shelters_from_a_burst() {
    let mut game = with_action(
        json!({ "delivery": { "type": "projectile", "burst": 4 }, "effects": [{ "type": "damage", "amount": 30 }] }),
    );
    assert_eq!(health(game.cast(0, 0, 1).seconds(1.0)), [100.0, 70.0, 70.0, 100.0]);
    assert_eq!(
        health(game.put(0, 4, 3).put(1, 8, 3).put(2, 10, 3).cast(0, 0, 1).seconds(1.0)),
        [100.0, 40.0, 70.0, 100.0]
    );
}

#[test]
fn a_chain_jumps_to_each_enemy_once_and_weakens() {
    assert_eq!(health(with_stock("Chain lightning").cast(0, 0, 1).seconds(1.0)), [100.0, 72.0, 79.0, 100.0]);
}

#[test]
fn healing_reaches_allies_only_and_stops_at_full_health() {
    let mut game = with_stock("Healing circle");
    for (person, health) in [(0, 10.0), (1, 10.0), (3, 90.0)] {
        game.body_mut(person).health = health;
    }
    assert_eq!(health(game.put(1, 5, 1).cast(0, 0, 3).seconds(1.0)), [48.0, 10.0, 100.0, 100.0]);
}

#[test]
fn life_steal_heals_by_the_damage_done() {
    let mut game = with_stock("Drain");
    game.body_mut(0).health = 50.0;
    assert_eq!(health(game.cast(0, 0, 1).seconds(1.0))[..2], [76.0, 74.0]);
}

#[test]
fn a_pull_drags_and_a_dash_carries() {
    assert!((with_stock("Hook").put(1, 10, 1).put(2, 20, 1).cast(0, 0, 1).seconds(2.0).body(1).at.x - 6.5).abs() < 0.1);
    assert!((with_stock("Charge").put(1, 20, 1).cast(0, 0, 1).seconds(2.0).body(0).at.x - 10.0).abs() < 0.1);
}

#[test]
fn an_ability_needs_its_stamina_and_its_cooldown() {
    let mut game =
        with_action(json!({ "delivery": "self", "cooldown": 1, "cost": 60, "effects": [{ "type": "heal" }] }));
    assert_eq!(game.cast(0, 0, 1).seconds(1.1).cast(0, 0, 1).count(Event::ABILITY), 1);
    assert_eq!(game.seconds(0.5).cast(0, 0, 1).count(Event::ABILITY), 2);
    game.body_mut(0).stamina = 1.0;
    assert_eq!(game.cast(0, 0, 1).count(Event::ABILITY), 2);
}

#[test]
fn a_stun_breaks_a_cast_and_costs_it_nothing() {
    let mut game = with_action(
        json!({ "delivery": { "type": "melee", "range": 5 }, "cast_time": 1, "cooldown": 30, "effects": [{ "type": "status", "status": "Stunned" }] }),
    );
    game.cast(0, 0, 1).seconds(0.5).cast(1, 0, 0).seconds(2.0);
    assert_eq!((game.count(Event::ABILITY), game.own(1).abilities[0].wait), (1, None));
}

#[test]
fn stuns_roots_and_slows_each_stop_what_they_say() {
    for (status, walked, attacked) in
        [("Stunned", 0.0, false), ("Rooted", 0.0, true), ("Chilled", 1.24, true), ("Enraged", 2.48, true)]
    {
        let mut game = with_action(
            json!({ "delivery": { "type": "melee", "range": 4 }, "effects": [{ "type": "status", "status": status }] }),
        );
        let go = Intent {
            movement: -arena_content::Vec2::X,
            aim: arena_content::Vec2::Y,
            buttons: Buttons { attack: true, ..Buttons::default() },
        };
        game.cast(0, 0, 1).send(1, go).seconds(0.5);
        assert!((8.5 - game.body(1).at.x - walked).abs() < 0.01, "{status}: {}", game.body(1).at);
        assert_eq!(game.count(Event::ATTACK) > 0, attacked, "{status}");
    }
}

#[test]
fn damage_over_time_ends_and_can_get_the_kill() {
    let mut game = with_action(
        json!({ "delivery": { "type": "melee", "range": 4 }, "effects": [{ "type": "status", "status": "Burning" }] }),
    );
    assert_eq!(health(game.cast(0, 0, 1).seconds(9.0))[1], 85.0);
    game.body_mut(1).health = 12.0;
    assert_eq!(game.cast(0, 0, 1).seconds(3.0).player(0).kills, 1);
}

#[test]
fn a_granted_shield_soaks_damage_first() {
    let mut game = with_stock("War cry");
    assert_eq!(health(game.cast(1, 0, 0).attack(0, 1).until(Event::HIT))[1], 100.0);
    assert_eq!(health(game.until(Event::HIT))[1], 83.0);
}

#[test]
fn gear_and_level_scale_damage_given_and_taken() {
    let hit = |gear: Value, level| {
        let entrant = |team, level| {
            arena_runtime::Entrant::default().tap_mut(|entrant| {
                (entrant.side, entrant.character) = (
                    Some(arena_runtime::world::SideId(team)),
                    arena_content::Character::default().tap_mut(|character| {
                        (character.level, character.gear) = (level, serde_json::from_value(gear.clone()).unwrap())
                    }),
                )
            })
        };
        let gear_choice = if level > 1 { "own" } else { "kit" };
        let mut game = arena(json!({ "name": "Kit", "gear": gear }))
            .set(json!({ "gear": gear_choice }))
            .start_with([entrant(0, level), entrant(1, 1)]);
        game.put(0, 4, 1).put(1, 8, 1).attack(0, 1).until(Event::HIT);
        ((game.body(1).full_health() - game.body(1).health) * 10.0).round()
    };
    assert_eq!([hit(json!(["Short bow"]), 1), hit(json!(["Short bow"]), 51)], [260.0, 390.0]);
    assert_eq!(
        [hit(json!(["Short bow", "Ruby amulet"]), 1), hit(json!(["Short bow", "Leather cap"]), 1)],
        [312.0, 247.0]
    );
}

#[test]
fn sprinting_is_faster_until_stamina_runs_out() {
    let mut game = with_stock("Charge");
    game.put(0, 0, 0).send(
        0,
        Intent {
            movement: arena_content::Vec2::X,
            buttons: Buttons { sprint: true, ..Buttons::default() },
            ..Intent::default()
        },
    );
    assert!((game.seconds(1.0).body(0).at.x - 7.025).abs() < 0.01);
    assert!((game.seconds(2.2).put(0, 0, 0).seconds(1.0).body(0).at.x - 5.0).abs() < 0.01);
}

#[test]
fn a_weapon_that_runs_out_gives_way_to_the_next_and_is_full_in_the_next_life() {
    let arena = arena(json!({ "name": "Kit", "gear": ["Sawn-off shotgun", "Iron sword"] })).amend(
        "item",
        "Sawn-off shotgun",
        "kind.charges",
        json!(2),
    );
    let mut game = lined_up(arena);
    assert_eq!(game.put(1, 20, 1).attack(0, 1).seconds(0.5).own(0).weapon.unwrap().aside, "1");
    assert_eq!(game.seconds(0.5).own(0).weapon.unwrap().name, "Iron sword");
    assert_eq!(game.rest(0).kill(0).until(Event::SPAWN).own(0).weapon.unwrap().aside, "2");
}

#[test]
fn a_kits_potion_is_used_up_and_is_back_in_the_next_life() {
    let mut game = lined_up(arena(json!({ "name": "Kit", "bag": [{ "item": "Healing potion" }] })));
    game.body_mut(0).health = 20.0;
    assert_eq!(health(game.choose(0, "Healing potion"))[0], 65.0);
    assert_eq!(game.seconds(7.0).own(0).quick_slots[0].command, None);
    assert_eq!(game.kill(0).until(Event::SPAWN).own(0).quick_slots[0].aside, "1");
}

#[test]
fn summons_fight_for_their_owner_who_gets_the_kill_and_then_go() {
    let mut game = with_stock("Call wolves");
    assert_eq!(game.cast(0, 0, 1).until(Event::KILL).player(0).kills, 1);
    assert_eq!(game.monsters("Spirit wolf").len(), 2);
    assert_eq!(game.seconds(12.0).monsters("Spirit wolf").len(), 0);
}

#[test]
fn a_pet_follows_falls_with_its_owner_and_comes_back() {
    let mut game = arena(json!({ "name": "Kit", "gear": ["Hound whistle"] })).start(&[0]);
    game.walk(0, 1.0, 0.0).seconds(6.0);
    assert!(game.monsters("Hound")[0].at.x > 19.0);
    let hound = game.monsters("Hound")[0].id;
    game.inner.world_mut().body_mut(hound).health = 0.0;
    assert_eq!([19.0, 2.0].map(|wait| game.seconds(wait).monsters("Hound").len()), [0, 1]);
    assert_eq!(game.kill(0).monsters("Hound").len(), 0);
}

#[test]
fn a_mount_speeds_its_rider_until_they_fight() {
    let mut game = lined_up(arena(json!({ "name": "Kit", "gear": ["Pony"] })));
    let pace =
        |game: &mut TestMatch| ((game.put(0, 0, 0).walk(0, 1.0, 0.0).seconds(1.0).body(0).at.x - 0.5) * 10.0).round();
    assert_eq!([pace(&mut game), pace(game.attack(0, 1).ticks(1)), pace(game.seconds(3.0))], [63.0, 45.0, 63.0]);
}

#[test]
fn a_slain_monster_drops_its_treasure_for_the_taking() {
    let arena = arena(json!({ "name": "Kit", "gear": ["Short bow", "Hound whistle"] }))
        .put("treasure-rule", json!({ "name": "Helm", "rows": [{ "item": "Knight’s helm" }] }));
    let mut game = arena
        .put("monster", json!({ "name": "Hound", "health": 1, "sight_range": 1, "treasure": "Helm" }))
        .start(&[0, 1]);
    let at = game
        .seconds(1.0)
        .put(1, 12, 1)
        .seconds(5.0)
        .monsters("Hound")
        .iter()
        .find(|hound| hound.side.0 == 1)
        .unwrap()
        .at;
    // From the side that is away from its master, who would stop the arrow.
    let aim = arena_content::Vec2::X * (game.body(1).at.x - at.x).signum();
    game.body_mut(0).at = at - aim * 4.0;
    game.send(0, attacking(aim)).until(Event::SLAIN);
    game.body_mut(0).at = game.inner.world().pickups()[0].at;
    assert_eq!(game.own(0).prompt.unwrap(), "Pick up Knight’s helm");
    assert_eq!(game.interact(0).ticks(1).body(0).full_health(), 120.0);
}

#[test]
fn sounds_are_sent_by_cue_unless_the_action_has_its_own() {
    for (weapon, sound) in [("Short bow", "Twang"), ("Sawn-off shotgun", "Bang")] {
        let mut game = lined_up(arena(json!({ "name": "Kit", "gear": [weapon] })));
        let heard = game.attack(0, 1).ticks(1).inner.happenings(Viewer::Person(PersonId(1)));
        assert_eq!(heard[0].sound.as_deref(), Some(sound));
    }
}
