use super::assert_row;
use arena_content::checklist::Level::{Amber, Red};
use arena_content::records::{Ability, Item};
use arena_content::{Character, Rng, Vec2};
use arena_runtime::world::{Pickup, SideId};
use arena_runtime::{BotCount, Buttons, Command, Entrant, Event, Input, Intent, PersonId, Setup, Subject};
use arena_tests::{AsciiArena, TestMatch};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};
use tap::Tap;

fn arena(gear: &str) -> AsciiArena {
    AsciiArena::new("Team Deathmatch", "a........b ..........").set(json!({ "gear": gear, "rules": "Even Footing" }))
}

fn as_veteran(arena: AsciiArena) -> TestMatch {
    let character = arena.character("Veteran");
    arena.start_with([Entrant::default().tap_mut(|entrant| entrant.character = character)])
}

fn held(game: &TestMatch) -> Vec<String> {
    game.own(0).held.iter().map(|(name, reason)| format!("{name}: {reason}")).collect()
}

#[test]
fn each_held_thing_is_named_with_its_reason() {
    let game = as_veteran(arena("own").amend("rule-set", "Even Footing", "abilities.ban", json!(["Fireball"])));
    let expected = [
        "Storm bow: it is tier 4, and the limit is 2",
        "Dragon plate: it is tier 4, and the limit is 2",
        "Knight’s helm: it is tier 3, and the limit is 2",
        "Hound whistle: pets are not allowed",
        "Pony: mounts are not allowed",
        "2 × Healing potion: only 3 may be carried",
        "2 × Elixir: it is tier 3, and the limit is 2",
        "3 × Fire bomb: only 3 may be carried",
        "Fireball: it is banned",
    ];
    assert_eq!(held(&game), expected);
    assert_eq!((game.own(0).weapon.unwrap().name.as_str(), game.own(0).abilities.len()), ("Steel sword", 3));
}

#[test]
fn a_ban_beats_an_allow_and_an_allow_beats_a_ceiling() {
    let bow = |gear: Value| {
        held(&as_veteran(arena("own").put("rule-set", json!({ "name": "Even Footing", "gear": gear }))))
            .into_iter()
            .find(|line| line.starts_with("Storm bow"))
    };
    assert_eq!(bow(json!({ "best_quality": "rare" })).unwrap(), "Storm bow: it is epic, and the limit is rare");
    assert_eq!(bow(json!({ "highest_level": 20 })).unwrap(), "Storm bow: it asks for level 30, and the limit is 20");
    assert_eq!(bow(json!({ "highest_tier": 1, "allow": ["Storm bow"] })), None);
    assert_eq!(bow(json!({ "allow": ["Storm bow"], "ban": ["Storm bow"] })).unwrap(), "Storm bow: it is banned");
}

#[test]
fn a_character_cannot_bring_what_is_above_their_level_or_unknown() {
    let character = Character::default()
        .tap_mut(|character| (character.level, character.gear) = (5, vec!["steel SWORD".into(), "Laser".into()]));
    let game = arena("own").start_with([Entrant::default().tap_mut(|entrant| entrant.character = character)]);
    assert_eq!(
        held(&game),
        ["steel SWORD: it needs level 8, and you are level 5", "Laser: this arena does not know it"]
    );
}

#[test]
fn a_kit_or_nothing_stashes_everything_and_says_so() {
    for (gear, weapon) in [("kit", Some("Short bow")), ("nothing", None)] {
        let game = as_veteran(arena(gear));
        assert_eq!((game.own(0).weapon.map(|weapon| weapon.name).as_deref(), held(&game).len()), (weapon, 14));
    }
}

#[test]
fn the_rules_hold_inside_too() {
    let banned =
        as_veteran(arena("own").set(json!({ "rules": null }))).player(0).belongings.all_worn().next().unwrap().item;
    let mut game = as_veteran(arena("own"));
    let banned_name = &game.inner.arena().library[banned].record.name.clone();
    let at = game.body(0).at;
    game.inner.world_mut().drop_item(Pickup::new(at, banned, 1));
    assert_eq!(
        game.interact(0).ticks(1).told(0),
        [format!("{banned_name} cannot be used here: it is tier 4, and the limit is 2")]
    );
    assert_eq!(game.send(0, Command::Use(banned)).ticks(1).own(0).weapon.unwrap().name, "Steel sword");
}

#[test]
fn deleting_a_rule_set_leaves_its_arenas_ready_and_unrestricted() {
    let arena = arena("own").remove("rule-set", "Even Footing");
    assert_eq!((arena.rows(Red), held(&as_veteran(arena))), (vec![], vec![]));
}

#[test]
fn the_checklist_knows_rule_sets_and_classes() {
    assert_row(
        arena("own").put("rule-set", json!({ "name": "Even Footing" })),
        Amber,
        "The rule set \"Even Footing\" restricts nothing",
    );
    assert_row(
        arena("kit").set(json!({ "kit": "Champion" })),
        Amber,
        "The rule set forbids Storm bow in the kit \"Champion\": it is tier 4, and the limit is 2",
    );
    assert_row(arena("classes").set(json!({ "classes": [] })), Red, "There are no classes to choose from");
    assert_row(
        arena("classes").set(json!({ "classes": [{ "kit": "Mage", "limit": 3 }] })),
        Red,
        "The classes have room for only 3 of 4 players",
    );
}

#[test]
fn a_class_has_a_limit_for_each_team_and_changes_with_the_next_life() {
    let classes = json!({ "classes": [{ "kit": "Archer" }, { "kit": "Fighter", "limit": 1 }] });
    let mut game = arena("classes").set(classes).start(&[0, 0, 1]);
    assert_eq!(game.choose(0, "Fighter").told(0), ["You will respawn as Fighter"]);
    assert_eq!(game.choose(1, "Fighter").told(1), ["There is no room for another Fighter"]);
    assert_eq!(game.choose(2, "Fighter").own(0).weapon.unwrap().name, "Short bow");
    assert_eq!(game.kill(0).until(Event::SPAWN).own(0).weapon.unwrap().name, "Iron sword");
    assert_eq!([0, 1, 2].map(|person| game.player(person).class), [Some(1), Some(0), Some(1)]);
}

#[test]
fn bots_spread_over_the_classes_and_give_way_to_a_person() {
    let arena = arena("classes").set(json!({ "classes": [{ "kit": "Archer" }, { "kit": "Healer", "limit": 1 }] }));
    let mut game = TestMatch::with(&arena, Setup::bots_only(1));
    game.join(&[0]);
    let healers = |game: &TestMatch| {
        game.inner
            .world()
            .roster()
            .filter(|(_, player)| player.class == Some(1))
            .map(|(_, player)| player.person)
            .collect::<Vec<_>>()
    };
    assert_eq!(healers(&game), [None, None]);
    assert_eq!(healers(game.choose(0, "Healer")), [Some(PersonId(0)), None]);
}

fn names<T: arena_content::Record>() -> Vec<String> {
    arena("own").project.entries(T::KIND).map(|entry| entry.name.clone()).collect()
}

fn any_character() -> impl Strategy<Value = Character> {
    let item = select(
        [
            names::<Item>(),
            vec!["Unheard of".to_owned()],
            vec!["Healing potion".to_owned(); 6],
            vec!["Fire bomb".to_owned(); 6],
        ]
        .concat(),
    );
    let parts = (
        0..40u32,
        0..1000u64,
        prop::collection::vec(item.clone(), 0..6),
        prop::collection::vec((item, 0..5u32), 0..8),
        subsequence(names::<Ability>(), 0..7),
    );
    parts.prop_map(|(level, silver, gear, bag, abilities)| {
        Character::default().tap_mut(|character| {
            character.level = level;
            character.silver = silver;
            character.gear = gear;
            character.bag = bag;
            character.abilities = abilities;
        })
    })
}

fn any_rule_set() -> impl Strategy<Value = Value> {
    let limits = (prop::option::of(1..5), subsequence(names::<Item>(), 0..4), subsequence(names::<Item>(), 0..4))
        .prop_map(|(tier, allow, ban)| json!({ "highest_tier": tier, "allow": allow, "ban": ban }));
    (limits.clone(), limits, prop::option::of(0..6), any::<bool>(), subsequence(names::<Ability>(), 0..3)).prop_map(|(gear, consumables, most, pets, ban)| json!({ "name": "Even Footing", "gear": gear, "consumables": consumables, "most_consumables": most, "pets": pets, "abilities": { "ban": ban } }))
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn a_character_comes_out_as_it_went_in_less_what_it_used_plus_prizes(
        character in any_character(),
        rules in any_rule_set(),
        gear in select(&["own", "own", "own", "kit", "classes", "nothing"][..]),
        leaves_at in 1..700u32,
        seed in any::<u64>(),
    ) {
        let (expected, found) = a_stay(&character, rules, gear, leaves_at, seed);
        prop_assert_eq!(found, expected);
    }
}

/// Two people press keys at random for 25 s. Gives the first one's character as the events say it should be, and as it is.
fn a_stay(character: &Character, rules: Value, gear: &str, leaves_at: u32, seed: u64) -> (Character, Character) {
    let settings = json!({ "warm_up.time": 1, "win": { "type": "lead", "after": 25 }, "prizes.taking_part.silver": 7, "prizes.winners.items": [{ "item": "Elixir" }] });
    let arena = arena(gear).put("rule-set", rules).set(settings).amend(
        "item",
        "Healing potion",
        "kind.action.cooldown",
        json!(1),
    );
    let (mut game, mut rng) = (TestMatch::with(&arena, Setup::new(seed, BotCount::Exactly(0))), Rng::new(seed, 0));
    game.admit([0, 1].map(|team| {
        Entrant::default()
            .tap_mut(|entrant| (entrant.side, entrant.character) = (Some(SideId(team)), character.clone()))
    }));
    let mut expected = character.clone();
    for tick in 1..700 {
        for person in [0, 1] {
            let offers = game
                .view(person)
                .own
                .into_iter()
                .flat_map(|own| own.menus.into_iter().flat_map(|menu| menu.rows).chain(own.abilities));
            let command = rng
                .pick(&offers.collect::<Vec<_>>())
                .and_then(|offer| offer.command.clone())
                .filter(|_| rng.chance(0.2));
            let intent = Intent {
                movement: rng.in_circle(),
                aim: Vec2::X * rng.signed(),
                buttons: Buttons { attack: rng.chance(0.5), ..Buttons::default() },
            };
            game.send(
                person,
                Input {
                    intent,
                    command: if (tick, person) == (leaves_at, 0) { Some(Command::Leave) } else { command },
                },
            );
        }
        game.ticks(1);
    }
    for event in game.log.iter().filter(|event| {
        gear == "own" && event.kind == Event::ITEM_USED && event.player.is_some_and(|player| player.0 == 0)
    }) {
        let Some(Subject::Action(action)) = event.about else { panic!("a used item has a name") };
        let (name, project) = (&game.inner.arena().library[action].name, &arena.project);
        // An active effect is never used up.
        if project.get(project.named::<Item>(name).unwrap()).unwrap().active.is_none() {
            expected.spend(name, 1);
        }
    }
    let result = game.inner.result();
    if game.player(0).present {
        expected.silver += 7;
        if result.unwrap().winner.as_deref() == Some("Blue") {
            expected.gain("Elixir", 1);
        }
    }
    (expected, game.inner.departure(PersonId(0)).unwrap())
}

#[test]
fn a_quick_slot_that_has_run_out_goes_to_a_consumable_that_had_none() {
    let names = ["A", "B", "C", "D", "E"];
    let arena =
        names.iter().fold(arena("own"), |arena, name| arena.put("item", json!({ "name": name, "kind": "consumable" })));
    let character =
        Character::default().tap_mut(|character| character.bag = names.map(|name| (name.to_owned(), 1)).into());
    let mut game = arena
        .set(json!({ "rules": null }))
        .start_with([Entrant::default().tap_mut(|entrant| entrant.character = character)]);
    let drink = game.own(0).quick_slots[1].command.clone().unwrap();
    let slots = game.send(0, drink).ticks(1).own(0).quick_slots;
    assert_eq!(slots.iter().map(|slot| slot.name.as_str()).collect::<String>(), "AECD");
}
