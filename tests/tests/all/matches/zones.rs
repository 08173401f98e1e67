use super::points;
use arena_content::checklist::Level::{Amber, Red};
use arena_content::mechanics::zones::CAPTURED;
use arena_runtime::{EndedBy, Event};
use arena_tests::AsciiArena;
use serde_json::json;

fn one_zone(mode: &str) -> AsciiArena {
    let teams = json!({ "teams": [{ "name": "Blue" }, { "name": "Orange" }, { "name": "Pink" }] });
    AsciiArena::new(mode, "a..............c..............b").marker("Hill", json!("zone"), (8, 0), 0).set(teams)
}

#[test]
fn a_zone_is_taken_over_time_shows_its_owner_and_pays_each_second() {
    let mut game = one_zone("Control").start(&[0, 1]);
    assert_eq!(game.put(0, 8, 0).seconds(3.0).own(0).progress, Some(("Taking Hill".to_owned(), 0.5)));
    assert_eq!((game.seconds(2.95).count(CAPTURED), game.ticks(1).told(1)), (0, vec!["Blue took Hill".to_owned()]));
    assert_eq!((points(game.put(0, 0, 0).seconds(10.0)), game.player(0).score), (vec![10, 0, 0], 100));
    assert_eq!(game.view(1).badges[0].colour, game.view(1).sides[0].colour);
}

#[test]
fn a_zone_contested_by_three_teams_stalls_until_one_has_it_alone() {
    let mut game = one_zone("Control").start(&[0, 1, 2]);
    game.put(0, 7, 0).seconds(4.0).put(1, 8, 0).put(2, 9, 0).seconds(20.0);
    assert_eq!(game.own(2).progress, Some(("Hill is contested".to_owned(), 4.0 / 6.0)));
    assert_eq!(game.put(1, 29, 0).seconds(20.0).count(CAPTURED), 0);
    // Blue's four seconds must fade before Pink's six begin.
    assert_eq!(
        (game.put(0, 0, 0).seconds(9.9).count(CAPTURED), game.seconds(0.1).told(0)),
        (0, vec!["Pink took Hill".to_owned()])
    );
}

#[test]
fn two_teams_that_reach_the_target_on_one_tick_draw_or_play_on() {
    let race = |sudden_death: u32| {
        let mut game = one_zone("Domination")
            .marker("Dale", json!("zone"), (22, 0), 0)
            .set(json!({ "sudden_death": sudden_death }))
            .start(&[0, 1]);
        game.put(0, 8, 0).put(1, 22, 0).seconds(17.0);
        game
    };
    assert_eq!((points(&race(0)), race(0).count(Event::DRAW)), (vec![200, 200, 0], 1));
    let mut game = race(30);
    assert_eq!((game.count(Event::SUDDEN_DEATH), game.inner.outcome()), (1, None));
    assert_eq!(
        game.put(0, 0, 0).put(1, 8, 0).until(Event::WON).inner.result().unwrap().winner.as_deref(),
        Some("Orange")
    );
    assert_eq!(
        race(30).seconds(30.0).inner.result().map(|result| (result.winner, result.ended_by)),
        Some((None, EndedBy::Time))
    );
}

#[test]
fn the_checklist_wants_zones_and_suggests_a_target_for_domination() {
    assert_eq!(AsciiArena::new("Control", "a....b").rows(Red), ["There is no zone yet"]);
    let advice = one_zone("Domination").rows(Amber);
    for row in
        ["Domination suits 3 zones or more, and this has 1", "The target of points could be reached in about 12 s"]
    {
        assert!(advice.contains(&row.to_owned()), "{advice:?}");
    }
    assert!(!one_zone("Domination").fix("Make it 1,300").rows(Amber).iter().any(|row| row.contains("target")));
}
