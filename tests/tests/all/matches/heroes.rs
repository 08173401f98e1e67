//! Kits with bodies of their own, levels and ranks, and gold with kits.

use super::devices::yard;
use arena_content::mechanics::shop::BOUGHT;
use arena_content::records::Kit;
use arena_runtime::lab::{self, Batch, Rehearsal};
use arena_runtime::{Command, Event, Match, Setup, Subject};
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::{assert_ge, assert_gt, assert_lt};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn as_hero(kit: &str) -> AsciiArena {
    yard("Team Deathmatch").set(json!({ "kit": kit, "fighter.level_bonus": 0, "levels.on": true, "levels.curve": "Hero levels", "levels.each_second": 0 }))
}

fn grant(game: &mut TestMatch, person: u32, xp: u32) -> &mut TestMatch {
    let player = game.body(person).player.unwrap();
    game.inner.world_mut().grant_xp(player, xp);
    game.ticks(1)
}

fn shopping(kit: &str, gold: u32) -> TestMatch {
    let prices = [
        ("Whetstone", 300),
        ("Oak token", 300),
        ("Bloodletter", 1100),
        ("Giant’s heart", 1100),
        ("Tyrant’s crown", 2900),
        ("Wayfarer’s key", 1000),
        ("Sandglass", 300),
        ("Iron scale", 300),
    ];
    let rows: Vec<Value> =
        prices.iter().map(|(item, price)| json!({ "type": "item", "item": item, "price": price })).collect();
    let shop = json!({ "rows": rows, "starting_gold": gold, "sell_back": 50, "most_charms": 3 });
    // This mode has no shop of its own.
    yard("Kill Confirmed")
        .set(json!({ "gear": "kit", "kit": kit, "match_gold": true, "mechanics.shop": shop }))
        .start(&[0, 1])
}

fn charms(game: &TestMatch) -> Vec<String> {
    game.own(0).menus[0].rows.iter().skip(1).map(|row| format!("{} {}", row.name, row.aside)).collect()
}

#[test]
fn a_kit_has_its_own_body_and_pays_for_abilities_from_its_own_resource() {
    let mut game = as_hero("Warden").start(&[0, 1]);
    assert_eq!((game.body(0).full_health(), game.body(0).radius()), (440.0, 0.42));
    let fury = |game: &TestMatch| (game.own(0).resource.unwrap().2.now, game.own(0).abilities[1].command.is_some());
    assert_eq!(fury(&game), (0.0, false));
    game.put(0, 4, 2).put(1, 5, 2).ticks(1).attack(0, 1).seconds(4.0).rest(0);
    let (before, can_pay) = fury(&game);
    assert!(can_pay, "{before}");
    assert_lt!(fury(game.cast(0, 1, 1)).0, before - 20.0);
    assert_eq!(game.body(0).stamina, 1.0);

    let pace = |kit| as_hero(kit).start(&[0, 1]).put(0, 0, 2).walk(0, 1.0, 0.0).seconds(2.0).body(0).at.x;
    assert_eq!((pace("Shade") - pace("Warden")).round(), 1.0);
}

#[test]
fn kills_assists_and_monsters_nearby_give_xp_and_a_level_makes_a_hero_grow() {
    let camp = json!({ "type": "camp", "monsters": [{ "monster": "Wolf" }] });
    let mut game = as_hero("Ranger")
        .marker("Camp", camp, (18, 3), 0)
        .set(json!({ "levels.monster": 20, "levels.range": 6 }))
        .start(&[0, 0, 0, 1]);
    let wolf = game.seconds(1.0).monsters("Wolf")[0].id;
    game.put(1, 14, 3).finish(0, wolf);
    let xp =
        |game: &TestMatch| [0, 1, 2, 3].map(|person| (game.player(person).level, game.own(person).xp.unwrap().now));
    assert_eq!(xp(&game), [(1, 10.0), (1, 10.0), (1, 0.0), (1, 0.0)]);

    game.put(3, 5, 2).put(1, 2, 2).put(0, 8, 2).attack(1, 3).ticks(1).rest(1).seconds(0.5).body_mut(3).health = 1.0;
    game.attack(0, 3).until(Event::LEVEL_UP);
    assert_eq!(xp(&game), [(2, 10.0), (1, 60.0), (1, 0.0), (1, 0.0)]);
    assert_eq!([game.body(0).full_health(), game.body(1).full_health()], [215.0, 200.0]);
    assert_eq!(game.inner.departure(arena_runtime::PersonId(0)).unwrap().level, 1);
}

#[test]
fn a_higher_level_is_worth_more_waits_longer_and_a_latecomer_catches_up() {
    let growing = json!({ "levels.kill": 0, "levels.xp_bounty": 30, "levels.gold_bounty": 7, "levels.respawn_delay": 2, "respawn.delay": 1, "match_gold": true });
    let mut game = as_hero("Ranger").set(growing).start(&[0, 1]);
    grant(&mut game, 1, 300).put(0, 4, 2).put(1, 6, 2).body_mut(1).health = 1.0;
    game.attack(0, 1).until(Event::KILL).rest(0);
    assert_eq!(
        (game.own(0).xp.unwrap().now, game.player(0).gold, game.view(0).players[1].back_in.unwrap().0),
        (60.0, 14, 5.0)
    );
    game.join(&[0]);
    assert_eq!(game.own(2).xp.unwrap().now, 60.0);
}

#[test]
fn a_level_raises_one_rank_within_its_limits_and_the_last_ability_unlocks_late() {
    let mut game = as_hero("Ranger").start(&[0, 1]);
    let ranks = |game: &TestMatch| game.own(0).abilities.iter().map(|slot| slot.rank.unwrap().0).collect::<Vec<_>>();
    let raise = |place| Command::act("raise-rank", place);
    assert_eq!((game.own(0).abilities[3].aside.as_str(), game.cast(0, 3, 1).count(Event::ABILITY)), ("Lv 5", 0));
    assert_eq!(ranks(grant(&mut game, 0, 100).send(0, raise(0)).ticks(1)), [1, 1, 1, 1]);
    grant(&mut game, 0, 600).send(0, raise(1)).ticks(1).send(0, raise(99)).ticks(1);
    for _ in 0..5 {
        game.send(0, Command::act("take-suggestion", 0)).ticks(1);
    }
    assert_eq!((game.player(0).level, ranks(&game)), (5, vec![3, 3, 1, 1]));
    assert!(
        game.own(0).abilities[0].details.contains("85 damage. Cooldown 5.67 s"),
        "{}",
        game.own(0).abilities[0].details
    );
    game.put(0, 2, 2).put(1, 6, 2).ticks(1).cast(0, 0, 1).seconds(1.0);
    // 85, and 4 % more for each of four levels.
    assert_eq!((200.0 - game.body(1).health).round(), 99.0);
    assert_eq!(game.cast(0, 3, 1).count(Event::ABILITY), 2);
}

#[test]
fn where_no_levels_are_gained_a_late_ability_is_ready_from_the_start() {
    let mut game = yard("Team Deathmatch").set(json!({ "kit": "Ranger" })).start(&[0, 1]);
    assert_eq!((game.cast(0, 3, 1).count(Event::ABILITY), game.own(0).xp), (1, None));
}

#[test]
fn items_are_built_from_their_parts_add_up_and_are_sold_back() {
    let mut game = shopping("Ranger", 5000);
    game.choose(0, "Whetstone").choose(0, "Oak token").choose(0, "Oak token");
    assert_eq!((game.body(0).full_health(), game.player(0).gold), (320.0, 4100));
    let shop = |game: &TestMatch, name: &str| {
        let row = game
            .own(0)
            .menus
            .into_iter()
            .find(|menu| menu.key == 'N')
            .unwrap()
            .rows
            .into_iter()
            .find(|row| row.name == name)
            .unwrap();
        (row.aside, row.command.is_some())
    };
    assert_eq!(
        [shop(&game, "Tyrant’s crown"), shop(&game, "Sandglass")],
        [("2000 gold".to_owned(), true), ("300 gold".to_owned(), false)]
    );
    game.choose(0, "Tyrant’s crown").kill(0).seconds(5.0);
    assert_eq!(
        (charms(&game), game.body(0).full_health(), game.player(0).gold),
        (vec!["Tyrant’s crown × 1".to_owned()], 500.0, 2100)
    );
    for _ in 0..2 {
        game.send(0, Command::act("sell", 4)).ticks(1);
    }
    assert_eq!((charms(&game).len(), game.body(0).full_health(), game.player(0).gold), (0, 200.0, 3550));
}

#[test]
fn one_key_buys_toward_what_a_kit_suggests() {
    let bought = |gold| {
        let mut game = shopping("Shade", gold);
        for _ in 0..6 {
            let key = game.own(0).controls.into_iter().find(|(key, _)| *key == 'G');
            key.and_then(|(_, offer)| offer.command).into_iter().for_each(|command| _ = game.send(0, command).ticks(1));
        }
        charms(&game)
    };
    assert_eq!(bought(700), ["Whetstone × 2"]);
    assert_eq!(bought(1500), ["Bloodletter × 1", "Whetstone × 1"]);
    assert_eq!(bought(4000), ["Bloodletter × 1", "Tyrant’s crown × 1"]);
}

#[test]
fn an_items_active_effect_has_its_own_cooldown_and_is_never_used_up() {
    let mut game = shopping("Ranger", 1000);
    game.choose(0, "Wayfarer’s key");
    let press = game.own(0).quick_slots[0].command.clone().unwrap();
    let mut uses = |wait| game.seconds(wait).send(0, press.clone()).ticks(1).count(Event::BLINKED);
    assert_eq!([uses(0.0), uses(5.0), uses(20.0)], [1, 1, 2]);
}

#[test]
fn gold_is_off_with_kits_until_an_arena_turns_it_on() {
    let gold = |on| {
        yard("Team Deathmatch")
            .set(json!({ "mechanics.shop.starting_gold": 50, "match_gold": on }))
            .start(&[0, 1])
            .player(0)
            .gold
    };
    assert_eq!([gold(false), gold(true)], [0, 50]);
}

#[test]
fn in_hero_siege_bots_level_and_shop_in_every_match_and_use_every_ability() {
    let (starter, mut used) = (AsciiArena::starter("Three Rivers Hero Siege"), BTreeSet::new());
    let arena = starter.compile();
    for seed in 1..=6 {
        let mut game = Match::new(arena.clone(), Setup::bots_only(seed)).unwrap();
        while game.outcome().is_none() {
            for event in game.step(&[]) {
                if let (Event::ABILITY, Some(Subject::Action(action))) = (event.kind, event.about) {
                    used.insert(arena.library[action].name.clone());
                }
            }
        }
        let result = game.result().unwrap().events;
        assert_gt!(result[Event::LEVEL_UP].min(result[BOUGHT]).min(result[Event::RANK_UP]), 20);
    }
    let kits = arena.settings.kits().into_iter().map(|kit| starter.project.get::<Kit>(kit).unwrap());
    let all: BTreeSet<String> = kits
        .flat_map(|kit| &kit.abilities)
        .map(|ability| starter.project.get(*ability).unwrap().name.clone())
        .collect();
    assert_eq!((all.len(), all.difference(&used).collect::<Vec<_>>()), (24, Vec::new()));
}

#[test]
fn bots_who_shop_and_raise_ranks_beat_those_who_do_not() {
    let arena = AsciiArena::starter("Three Rivers Hero Siege")
        .put("bot-skill", json!({ "name": "Thrifty", "shops": false, "raises_ranks": false }))
        .set(json!({ "bots.teams": [{ "team": 1, "skill": "Thrifty" }] }));
    assert_ge!(lab::run(&arena.compile(), Batch::of(10, 1)).unwrap().sides[1].wins, 9);
}

#[test]
fn a_rehearsal_measures_what_an_ability_or_a_weapon_really_does() {
    let project = yard("Team Deathmatch").project;
    let measured = |kind, name, rank| {
        let potency = Rehearsal::new(&project, project.find(kind, name).unwrap().id, rank).unwrap().measure();
        let rates = [potency.damage_per_second, potency.damage_per_second_to_all, potency.healing_per_second];
        (rates.map(|rate| (rate * 10.0).round() / 10.0), potency.time_to_kill.map(|time| time.0.round()))
    };
    // 19 in each 0.5 s, and seven hits for 125.
    assert_eq!(measured("item", "Longbow", 1), ([38.0, 38.0, 0.0], Some(3.0)));
    // 50 in each 7.2 s, through two dummies.
    assert_eq!(measured("ability", "Skewer", 1), ([6.9, 13.9, 0.0], Some(15.0)));
    // 55 × 1.35 in each 6.3 s.
    assert_eq!(measured("ability", "Mend", 2), ([0.0, 0.0, 11.8], None));
    for (id, _) in project.all::<arena_content::records::Ability>() {
        Rehearsal::new(&project, id.id, 1).unwrap().measure();
    }
}
