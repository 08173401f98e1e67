//! Ends that are easy to get wrong: who has won, who is placed where, and who is paid.

use arena_content::checklist::Level::{Amber, Red};
use arena_runtime::{Command, EndedBy};
use arena_tests::AsciiArena;
use more_asserts::assert_gt;
use serde_json::json;

fn raid(mode: &str) -> AsciiArena {
    AsciiArena::new(mode, "s.s.s.s.......")
        .marker("Exit", json!({ "type": "extraction-point", "opens": 0, "radius": 1 }), (13, 0), 0)
        .marker("Loot", json!({ "type": "loot-area", "treasure": "Valuables" }), (9, 0), 0)
        .set(json!({ "mechanics.extraction.hold": 1, "prizes.taking_part.xp": 5 }))
}

#[test]
fn a_crew_does_not_win_by_running_out_of_time_or_rounds() {
    let horde = AsciiArena::field("Horde", 9, 9).marker("Gate", json!("gate"), (8, 8), 0);
    let mut game = horde
        .set(
            json!({ "rounds.on": true, "rounds.time": 1, "rounds.limit": 2, "rounds.pause": 0, "rounds.countdown": 0 }),
        )
        .start(&[0]);
    assert_eq!(game.seconds(4.0).inner.result().map(|result| result.winner), Some(None));
    let mut game = raid("Crew Extraction").set(json!({ "win": { "type": "lead", "after": 1 } })).start(&[0]);
    assert_eq!(game.seconds(2.0).kill(0).inner.result().map(|result| result.winner), Some(None));
}

#[test]
fn a_horde_can_be_won_on_kills_or_points() {
    for of in ["kills", "points"] {
        let horde = AsciiArena::field("Horde", 12, 12)
            .marker("Gate", json!("gate"), (11, 11), 0)
            .set(json!({ "win": { "type": "reach", "count": 3, "of": of } }));
        assert_eq!(arena_tests::TestMatch::new(&horde, 4).inner.play_out().winner.as_deref(), Some("Crew"));
    }
}

#[test]
fn whoever_got_out_outranks_those_who_fell_later_and_is_paid_though_the_rest_quit() {
    let mut game = raid("Extraction").set(json!({ "squad_size": 1, "max_players": 3 })).start(&[0, 0, 0]);
    game.put(0, 13, 0).seconds(2.0).kill(1).ticks(1).kill(2);
    assert_eq!(game.inner.result().unwrap().sides.iter().map(|side| side.place).collect::<Vec<_>>(), [1, 3, 2]);
    assert_eq!(game.view(0).banner.as_deref(), Some("Nobody wins"));

    let mut game = raid("Crew Extraction").start(&[0, 0]);
    let result = game
        .put(0, 13, 0)
        .seconds(2.0)
        .send(0, Command::Leave)
        .send(1, Command::Leave)
        .ticks(1)
        .inner
        .result()
        .unwrap();
    assert_eq!(
        (result.ended_by, result.prizes.paid.iter().map(|payout| payout.person).collect::<Vec<_>>()),
        (EndedBy::Abandoned, vec![0])
    );
}

#[test]
fn someone_who_only_watched_comes_last_and_does_not_keep_a_lone_player_company() {
    let arena = AsciiArena::new("Free-for-All", "s.s.s.s").set(json!({ "max_players": 4, "respawn.returns": false, "win": { "type": "lead", "after": 2 }, "prizes.taking_part.xp": 5 }));
    let mut game = arena.clone().start(&[0, 0]);
    game.kill(1).ticks(1).join(&[0]);
    assert_eq!(game.seconds(2.0).inner.result().unwrap().sides[2].place, 3);
    let mut game = arena.start(&[0]);
    game.ticks(1).join(&[0]);
    assert!(game.seconds(2.0).inner.result().unwrap().prizes.withheld.unwrap().contains("alone"));
}

#[test]
fn the_checklist_knows_an_end_that_cannot_come_and_settings_that_do_nothing() {
    let says = |arena: AsciiArena, level, words: &str| arena.rows(level).iter().any(|row| row.contains(words));
    let duel = AsciiArena::new("Team Deathmatch", "a..b");
    assert!(says(
        duel.clone().set(json!({ "respawn.returns": false, "win": { "type": "reach", "count": 50 } })),
        Red,
        "no way to win"
    ));
    assert!(says(duel.set(json!({ "mechanics.zones.suits": 2 })), Amber, "does not have that mechanic"));
    assert!(says(
        raid("Crew Extraction").set(json!({ "win": { "type": "reach", "of": "kills" } })),
        Amber,
        "No target stops play"
    ));
}

#[test]
fn the_goal_and_the_score_bar_can_be_reworded() {
    let view = AsciiArena::new("Team Deathmatch", "a..b")
        .set(json!({ "goal": "Gagnez.", "counting": "victimes" }))
        .start(&[0])
        .view(0);
    assert_eq!([view.goal, view.counting], ["Gagnez.", "victimes"]);
}

#[test]
fn nobody_is_left_or_put_inside_a_cell_that_has_closed() {
    use arena_content::grid::{Cell, Terrain};
    let mut game = AsciiArena::new("Team Deathmatch", "a......b").set(json!({ "respawn.delay": 0 })).start(&[0, 1]);
    game.put(0, 0, 0).inner.world_mut().set_terrain(Cell::new(0, 0), Terrain::Low);
    assert!(game.body(0).at.x > 1.0);
    assert!(game.kill(0).ticks(1).body(0).alive);
    assert_gt!(game.body(0).at.x, 1.0);
}

#[test]
fn the_smallest_drop_circle_lands_nobody_in_the_glass_case() {
    let arena = AsciiArena::field("Last Loser Standing", 9, 9).amend("map", "Map", "cell_size", json!(2.0)).placed();
    let mut game = arena.set(json!({ "mechanics.falling-floor.drop_circle": 1 })).start(&[0, 0]);
    game.until(arena_content::mechanics::floor::DROP);
    assert!(
        (0..2).all(|person| game.inner.world().grid().is_floor(arena_content::grid::Cell::at(game.body(person).at)))
    );
}

#[test]
fn rounds_that_end_at_once_still_reach_the_cap_for_bots() {
    let settings = json!({ "max_players": 2, "min_players": 1, "warm_up.time": 0, "respawn.returns": false, "win": "last-alive", "bots.cap": 20,
        "rounds.on": true, "rounds.match_win": { "type": "reach", "count": 1_000_000, "of": "rounds" } });
    let mut game = arena_tests::TestMatch::new(&AsciiArena::new("Free-for-All", "s.s").set(settings), 1);
    assert_eq!(game.seconds(30.0).inner.outcome().map(|outcome| outcome.ended_by), Some(EndedBy::Cap));
}
