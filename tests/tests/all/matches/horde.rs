use arena_content::checklist::Level::Red;
use arena_content::mechanics::{buy_spots, revive, waves};
use arena_runtime::{EndedBy, Event};
use arena_tests::{AsciiArena, TestMatch};
use serde_json::json;

/// Its monsters never move or strike, so that a test can take its time.
fn keep(mode: &str) -> AsciiArena {
    let arena = AsciiArena::field(mode, 30, 3).marker("Gate", json!("gate"), (28, 1), 0).amend(
        "monster",
        "Shambler",
        "speed",
        json!(0.01),
    );
    arena.set(json!({ "mechanics.waves.pause": 2, "mechanics.waves.every": 0.05 }))
}

fn clear_the_wave(game: &mut TestMatch) -> &mut TestMatch {
    while let Some(id) = game.seconds(1.0).monsters("Shambler").first().map(|monster| monster.id) {
        game.finish(0, id).put(0, 1, 1);
    }
    game
}

#[test]
fn waves_grow_by_their_scaling_and_with_the_crew() {
    let arena = keep("Horde")
        .set(json!({ "mechanics.waves.more": 40, "mechanics.waves.stronger": 50, "mechanics.waves.per_player": 100 }));
    let wave = |game: &mut TestMatch| {
        let monsters = game.until(waves::BEGUN).seconds(1.0).monsters("Shambler");
        (monsters.len(), monsters[0].health)
    };
    let mut game = arena.clone().start(&[0]);
    assert_eq!(
        [wave(&mut game), wave(clear_the_wave(&mut game)), wave(&mut arena.start(&[0, 0]))],
        [(5, 60.0), (7, 90.0), (10, 60.0)]
    );
    assert_eq!(game.player(0).score, 50);
}

#[test]
fn surviving_the_last_wave_wins_and_pays_a_lone_player() {
    let arena =
        keep("Horde").set(json!({ "win": { "type": "reach", "count": 1, "of": "waves" }, "prizes.winners.xp": 40 }));
    assert_eq!(arena.plan().win_sentence(), "Survive 1 wave.");
    let result = clear_the_wave(arena.start(&[0]).until(waves::BEGUN)).inner.result().unwrap();
    assert_eq!((result.winner.as_deref(), result.prizes.paid[0].xp), (Some("Crew"), 40));
}

#[test]
fn the_downed_are_revived_in_time_or_watch_until_the_next_wave() {
    let mut game = keep("Horde").start(&[0, 0]);
    assert_eq!(game.until(waves::BEGUN).put(1, 5, 1).kill(1).own(1).fate.unwrap(), "You are down: 30 s to be revived");
    assert_eq!(game.put(0, 4, 1).own(0).prompt.unwrap(), "Revive P1");
    assert_eq!((game.interact(0).until(revive::REVIVED).body(1).health, game.player(0).score), (55.0, 50));
    game.rest(0).kill(1).seconds(30.1).interact(0).seconds(3.0);
    assert_eq!((game.count(revive::REVIVED), game.own(1).fate.unwrap().as_str()), (1, "Back for the next wave"));
    assert!(clear_the_wave(&mut game).body(1).alive);
}

#[test]
fn zombies_ends_with_the_whole_crew_down_and_says_the_wave_reached() {
    let mut game = keep("Zombies").start(&[0, 0]);
    assert_eq!(clear_the_wave(game.until(waves::BEGUN)).until(waves::BEGUN).kill(1).inner.outcome(), None);
    let (view, result) = (game.kill(0).view(0), game.inner.result().unwrap());
    assert_eq!(
        (view.banner.unwrap().as_str(), view.blocks[0].title.as_str(), result.ended_by),
        ("The run is over", "You reached wave 2", EndedBy::Objective)
    );
}

#[test]
fn hits_and_kills_earn_the_gold_for_weapons_and_barriers() {
    let arena = keep("Zombies")
        .marker("Bow", json!({ "type": "buy-spot", "item": "Short bow", "price": 600 }), (3, 1), 0)
        .marker("the hall", json!({ "type": "paid-barrier", "price": 150, "width": 1, "height": 3 }), (10, 1), 0);
    let mut game = arena.marker("Near gate", json!("gate"), (8, 1), 0).start(&[0]);
    assert_eq!(game.put(0, 3, 1).interact(0).seconds(1.0).own(0).progress.unwrap().0, "Short bow costs 600");
    // The far gate is behind the barrier, so all five come from the near one.
    assert!(game.until(waves::BEGUN).seconds(1.0).monsters("Shambler").iter().all(|monster| monster.at.x < 10.0));
    let earned = 5 * 50
        + 10 * clear_the_wave(&mut game)
            .log
            .iter()
            .filter(|event| event.kind == Event::HIT && event.player.is_some())
            .count() as u32;
    assert_eq!(game.player(0).gold, 500 + earned);
    assert_eq!(game.put(0, 3, 1).interact(0).seconds(0.5).own(0).weapon.unwrap().name, "Short bow");
    assert_eq!(
        (game.put(0, 9, 1).until(buy_spots::OPENED).told(0), game.player(0).gold),
        (vec!["P0 opened the hall".to_owned()], 500 + earned - 750)
    );
    assert!(game.until(waves::BEGUN).seconds(1.0).monsters("Shambler").iter().any(|monster| monster.at.x > 20.0));
}

#[test]
fn the_checklist_wants_a_gate_and_a_party() {
    assert_eq!(AsciiArena::field("Horde", 9, 9).rows(Red), ["There is no monster gate yet"]);
    assert_eq!(
        keep("Horde").set(json!({ "mechanics.waves.rows": [{}] })).rows(Red),
        ["The waves need a row from wave 1, and a monster party in every row"]
    );
    assert_eq!(keep("Zombies").rows(Red), [""; 0]);
}

#[test]
fn bots_stand_together_build_buy_and_revive() {
    let mut game = TestMatch::with(&AsciiArena::starter("Old Keep Zombies"), arena_runtime::Setup::bots_only(1));
    game.join(&[0]);
    game.until(Event::LIVE).seconds(8.0);
    assert!(game.inner.world().living().all(|(_, body)| body.at.distance(game.body(0).at) < 5.0));
    assert_eq!(game.count("bought"), 3);
    game.kill(0).until(revive::REVIVED);
    assert!(game.seconds(120.0).count("piece-built") > 0);
}

#[test]
fn the_fallen_come_back_away_from_the_wave() {
    let arena = keep("Horde")
        .marker("Far", json!("spawn"), (26, 1), 0)
        .set(json!({ "respawn.returns": true, "respawn.delay": 0 }));
    let mut game = arena.start(&[0]);
    game.until(waves::BEGUN).seconds(1.0);
    assert!((0..12).all(|_| game.put(0, 12, 1).kill(0).ticks(1).body(0).at.x < 5.0));
}

#[test]
fn a_wave_that_a_trigger_clears_away_is_over() {
    let mut game = super::triggers::with_monsters_cleared(&keep("Horde")).start(&[0]);
    assert_eq!(game.until(waves::BEGUN).seconds(5.0).count(waves::BEGUN), 2);
}
