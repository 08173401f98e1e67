use super::assert_row;
use arena_content::checklist::Level::{Amber, Red};
use arena_content::mechanics::jungle::{ARRIVED, CLEARED};
use arena_runtime::Event;
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::assert_lt;
use serde_json::{Value, json};

fn clearing(mode: &str) -> AsciiArena {
    let rows =
        [vec![format!("a{}b", ".".repeat(38))], vec![".".repeat(40); 12], vec![format!("sssssss{}", ".".repeat(33))]]
            .concat();
    AsciiArena::new(mode, &rows.join(" ")).set(json!({ "gear": "nothing", "fighter.health": 9999 }))
}

fn with_camp(mode: &str, more: Value) -> AsciiArena {
    let mut camp = json!({ "type": "camp", "monsters": [{ "count": 2, "monster": "Wolf" }], "gold": 7, "clear_bonus": 100, "comes_back_after": 10, "spread": 3 });
    camp.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    clearing(mode).marker("Camp", camp, (20, 6), 0).set(json!({ "mechanics.shop.gold_per_creep": 1000 }))
}

fn slay(game: &mut TestMatch, person: u32, name: &str) {
    let monster = game.monsters(name)[0].id;
    game.finish(person, monster);
}

#[test]
fn a_camp_pays_its_own_gold_and_comes_back_counted_from_being_cleared() {
    let mut game = with_camp("Team Deathmatch", json!({ "first_after": 5 })).start(&[0]);
    assert_eq!([4.0, 2.0].map(|wait| game.seconds(wait).monsters("Wolf").len()), [0, 2]);
    slay(&mut game, 0, "Wolf");
    assert_eq!((game.seconds(15.0).monsters("Wolf").len(), game.player(0).gold), (1, 7));
    slay(&mut game, 0, "Wolf");
    assert_eq!((game.player(0).gold, game.player(0).kills, game.count(CLEARED)), (114, 0, 1));
    assert_eq!([9.5, 1.0].map(|wait| game.seconds(wait).monsters("Wolf").len()), [0, 2]);
}

#[test]
fn a_camp_that_comes_back_after_zero_never_does() {
    let mut game =
        with_camp("Free-for-All", json!({ "comes_back_after": 0, "monsters": [{ "monster": "Wolf" }] })).start(&[0]);
    slay(&mut game, 0, "Wolf");
    assert_eq!(game.seconds(120.0).monsters("Wolf").len(), 0);
}

#[test]
fn a_monster_that_no_player_kills_pays_nothing_and_resets() {
    let mut game = with_camp("Team Deathmatch", json!({ "monsters": [{ "monster": "Wolf" }] })).start(&[0]);
    let wolf = game.monsters("Wolf")[0].id;
    game.inner.world_mut().body_mut(wolf).health = 0.0;
    assert_eq!((game.ticks(1).monsters("Wolf")[0].health, game.player(0).gold, game.count(CLEARED)), (90.0, 0, 0));
}

#[test]
fn pulled_too_far_a_monster_goes_home_and_heals() {
    let mut game = with_camp("Team Deathmatch", json!({ "monsters": [{ "monster": "Wolf" }], "spread": 0 }))
        .set(json!({ "fighter.speed": 3 }))
        .start(&[0]);
    let wolf = game.put(0, 22, 6).until(Event::HIT).monsters("Wolf")[0].id;
    game.inner.world_mut().body_mut(wolf).health = 10.0;
    assert!(game.walk(0, 1.0, 0.0).seconds(2.0).monsters("Wolf")[0].at.x > 25.0);
    let wolf = game.seconds(8.0).monsters("Wolf")[0];
    assert_lt!(wolf.at.x, 21.6);
    assert_eq!(wolf.health, 90.0);
}

#[test]
fn a_camp_holds_one_to_twelve_of_each_monster() {
    let refusal = |monsters: Value| {
        clearing("Team Deathmatch")
            .try_put(
                "marker",
                json!({ "name": "C", "map": "Map", "at": [1, 1], "kind": { "type": "camp", "monsters": monsters } }),
            )
            .err()
            .unwrap()
    };
    assert!(refusal(json!([])).contains("kind.monsters: needs at least 1"));
    assert!(refusal(json!([{ "count": 13, "monster": "Wolf" }])).contains("must be at most 12"));
}

fn with_dragon(mode: &str) -> AsciiArena {
    let lair = json!({ "type": "objective-monster", "monster": "Dragon", "buff": "Dragon’s might", "buff_lasts": 30, "gold": 50, "team_points": 9, "health": 777, "first_after": 2, "comes_back_after": 0 });
    clearing(mode).marker("Lair", lair, (20, 6), 0)
}

#[test]
fn the_objective_monster_is_announced_and_buffs_only_living_teammates() {
    let mut game = with_dragon("Team Deathmatch").start(&[0, 0, 0, 1]);
    assert_eq!(game.until(ARRIVED).told(3), ["Dragon has arrived"]);
    assert_eq!(game.kill(2).monsters("Dragon")[0].health, 777.0);
    slay(&mut game, 0, "Dragon");
    assert_eq!(game.told(3), ["Blue slew Dragon: Dragon’s might for 30 s"]);
    game.seconds(10.0);
    assert_eq!(
        [0, 1, 2, 3].map(|person| (game.own(person).statuses.len(), game.player(person).gold)),
        [(1, 50), (1, 50), (0, 50), (0, 0)]
    );
    assert_eq!(game.view(0).sides[0].points, 9 - 10);
    assert_eq!((game.seconds(20.0).own(0).statuses.len(), game.seconds(300.0).count(ARRIVED)), (0, 1));
}

#[test]
fn with_no_teams_the_buff_is_the_killers_alone() {
    let mut game = with_dragon("Free-for-All")
        .amend("mode", "Free-for-All", "settings.mechanics.objective-monsters", json!({}))
        .start(&[0, 0]);
    slay(game.until(ARRIVED), 1, "Dragon");
    assert_eq!([0, 1].map(|person| game.own(person).statuses.len()), [0, 1]);
    assert_eq!(with_dragon("Free-for-All").start(&[0]).seconds(5.0).count(ARRIVED), 0);
}

#[test]
fn the_checklist_knows_the_jungle() {
    assert_row(with_camp("Team Deathmatch", json!({ "gold": 0, "clear_bonus": 0 })), Amber, "Camp rewards nothing");
    assert_row(
        with_camp("Team Deathmatch", json!({})).set(json!({ "gear": "kit" })),
        Amber,
        "Camp pays match gold, and this arena has no wallet",
    );
    assert_row(
        clearing("Team Deathmatch").marker("Lair", json!("objective-monster"), (20, 6), 0),
        Red,
        "Lair has no monster",
    );
}
