use arena_content::checklist::Level::Amber;
use arena_content::mechanics::{flags, recall::BROKEN};
use arena_runtime::{Command, Event, PersonId};
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::assert_lt;
use serde_json::json;

fn shop(gear: &str) -> AsciiArena {
    let rows = json!([{ "type": "item", "item": "Short bow", "price": 100 }, { "type": "spell", "ability": "Volley", "price": 30 }, { "type": "item", "item": "Storm bow" }, { "type": "item", "item": "Leather cap" }]);
    let shop = json!({ "gear": gear, "rules": "Even Footing", "mechanics.shop.rows": rows, "mechanics.shop.starting_gold": 120, "mechanics.shop.gold_per_second": 0.5, "mechanics.shop.gold_per_kill": 1000 });
    AsciiArena::new("Team Deathmatch", "a..............b").set(shop)
}

fn on_offer(game: &TestMatch) -> Vec<String> {
    let shop = game.own(0).menus.into_iter().find(|menu| menu.key == 'N').unwrap();
    shop.rows.into_iter().filter(|row| row.command.is_some()).map(|row| row.name).collect()
}

#[test]
fn gold_comes_with_time_and_kills_and_buys_things_for_this_match_only() {
    let mut game = shop("nothing").start(&[0, 1]);
    assert_eq!(
        (game.choose(0, "Short bow").player(0).gold, on_offer(&game)),
        (20, vec!["Storm bow".to_owned(), "Leather cap".to_owned()])
    );
    assert_eq!(
        game.send(0, Command::act("buy", 1)).send(0, Command::act("buy", 99)).ticks(1).own(0).abilities.len(),
        0
    );
    assert_eq!(game.seconds(20.0).choose(0, "Volley").player(0).gold, 0);
    assert!(game.put(0, 5, 0).put(1, 8, 0).attack(0, 1).until(Event::KILL).player(0).gold >= 1000);
    assert_eq!(game.rest(0).kill(0).seconds(4.0).own(0).weapon.unwrap().name, "Short bow");
    assert_eq!(game.inner.departure(PersonId(0)).unwrap(), arena_content::Character::default());
}

#[test]
fn creeps_pay_for_each_hit_and_kill() {
    let gate = json!({ "type": "spawner", "first_after": 0, "waves": [{ "party": "Spirit wolves" }] });
    let settings = json!({ "win": { "type": "lead" , "of": "kills" }, "mechanics.shop.starting_gold": 0, "mechanics.shop.gold_per_second": 0, "mechanics.shop.gold_per_hit": 1, "mechanics.shop.gold_per_creep": 10 });
    let arena = AsciiArena::new("Siege", &format!("a{}b", ".".repeat(60))).marker("Theirs", gate, (58, 0), 2).marker(
        "Ours",
        json!({ "type": "spawner", "first_after": 999, "waves": [{ "party": "Spirit wolves" }] }),
        (2, 0),
        1,
    );
    let mut game = arena.set(settings).start(&[0]);
    let wolf = game.monsters("Spirit wolf")[0].id;
    assert_eq!(game.finish(0, wolf).player(0).gold, 11);
}

#[test]
fn with_no_wallet_only_free_rows_that_the_rules_allow_are_on_offer() {
    let mut game = shop("kit").start(&[0]);
    assert_eq!((game.seconds(5.0).player(0).gold, on_offer(&game)), (0, vec!["Leather cap".to_owned()]));
    let advice = shop("kit").rows(Amber);
    for row in
        ["The rule set forbids Storm bow in the shop", "Match gold is set under Shop", "only the shop's free rows"]
    {
        assert!(advice.iter().any(|line| line.contains(row)), "{advice:?}");
    }
}

#[test]
fn the_knocked_out_cannot_shop() {
    let mut game = shop("nothing").set(json!({ "respawn.returns": false })).start(&[0, 0, 1]);
    assert_eq!(game.kill(0).send(0, Command::act("buy", 0)).ticks(1).player(0).gold, 120);
}

const RECALL: Command = Command::act("recall", 0);

fn away_from_home() -> TestMatch {
    let settings =
        json!({ "mechanics.recall.allowed": true, "mechanics.recall.channel": 3, "mechanics.recall.cooldown": 60 });
    let mut game = AsciiArena::new("Capture the Flag", "a.A..............B....b")
        .set(settings)
        .amend("ability", "Snare", "action.effects", json!([{ "type": "status", "status": "Rooted" }]))
        .start(&[0, 1]);
    game.put(0, 12, 0).put(1, 20, 0).ticks(1);
    game
}

fn wait(game: &TestMatch) -> f64 {
    game.own(0).controls[0].1.wait.map_or(0.0, |(left, _)| left.0.ceil())
}

#[test]
fn a_finished_recall_ends_at_home_drops_a_flag_and_starts_the_cooldown() {
    let mut game = away_from_home();
    assert!(
        game.put(0, 17, 0)
            .ticks(1)
            .put(0, 12, 0)
            .send(0, RECALL)
            .seconds(1.55)
            .own(0)
            .progress
            .is_some_and(|(_, done)| done == 0.5)
    );
    assert_lt!(game.seconds(1.5).body(0).at.x, 2.0);
    assert_eq!(game.count(flags::DROPPED), 1);
    assert_eq!(game.count(flags::CAPTURED), 0);
    assert_eq!((wait(&game), game.send(0, RECALL).seconds(4.0).count(Event::RECALLED)), (60.0, 1));
}

#[test]
fn a_broken_recall_locks_it_for_two_seconds_and_starts_no_cooldown() {
    let breakers: [fn(&mut TestMatch) -> &mut TestMatch; 4] = [
        |game| game.walk(0, 1.0, 0.0),
        |game| game.attack(1, 0),
        |game| game.cast(1, 1, 0),
        |game| game.send(0, arena_runtime::Intent::default()).kill(0),
    ];
    for break_it in breakers {
        let mut game = away_from_home();
        break_it(game.send(0, RECALL).seconds(1.0)).seconds(0.6);
        assert_eq!(
            (game.count(BROKEN), wait(&game), game.rest(0).rest(1).seconds(9.0).count(Event::RECALLED)),
            (1, 2.0, 0)
        );
        assert_eq!(game.send(0, RECALL).seconds(3.1).count(Event::RECALLED), 1);
    }
}

#[test]
fn a_second_press_cancels_at_no_cost_and_there_is_no_recall_before_the_match_is_live() {
    let mut game = away_from_home();
    assert_eq!(
        (game.send(0, RECALL).seconds(1.0).send(0, RECALL).seconds(5.0).count(Event::RECALLED), wait(&game)),
        (0, 0.0)
    );
    let arena = AsciiArena::new("Team Deathmatch", "a..b").set(json!({ "mechanics.recall.allowed": true }));
    let mut early = TestMatch::new(&arena, 0);
    early.join(&[0, 1]);
    assert_eq!(early.send(0, RECALL).seconds(20.0).count(Event::RECALLED), 0);
    assert!(
        arena
            .try_set(json!({ "mechanics.recall.channel": 45 }))
            .err()
            .unwrap()
            .contains("channel: must be at most 30 s")
    );
}

#[test]
fn a_buy_spot_takes_no_gold_for_more_than_may_be_carried() {
    let gold_left = |count: u32| {
        let spot = json!({ "type": "buy-spot", "item": "Healing potion", "price": 100, "count": count });
        let arena = AsciiArena::field("Zombies", 20, 5).placed().marker("Stall", spot, (9, 3), 0);
        let settings = json!({ "gear": "own", "match_gold": true, "rules": "Even Footing", "mechanics.shop.starting_gold": 100, "mechanics.shop.gold_per_second": 0 });
        arena.set(settings).start(&[0]).put(0, 9, 3).interact(0).seconds(2.0).player(0).gold
    };
    assert_eq!([3, 4].map(gold_left), [0, 100]);
}
