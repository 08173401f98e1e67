use arena_content::checklist::Level::Red;
use arena_content::records::{Arena, Marker, Mode};
use arena_content::{Plan, Transaction};
use arena_runtime::{EndedBy, Event, Match, Setup};
use arena_tests::{AsciiArena, TestMatch, soundness};
use more_asserts::assert_lt;
use serde_json::{Value, json};

fn in_rounds(settings: Value) -> AsciiArena {
    let two_rounds = json!({ "rounds.on": true, "rounds.time": 10, "rounds.match_win": { "type": "reach", "count": 2, "of": "rounds" }, "scores.death": 0 });
    AsciiArena::new("Team Deathmatch", "a..............b").set(two_rounds).set(settings)
}

fn shoot(game: &mut TestMatch, killer: u32) -> &mut TestMatch {
    game.put(0, 6, 0).put(1, 9, 0).attack(killer, 1 - killer).until(Event::KILL).rest(killer)
}

fn ending(game: &TestMatch) -> Option<(Option<String>, EndedBy)> {
    game.inner.result().map(|result| (result.winner, result.ended_by))
}

#[test]
fn at_its_time_limit_the_higher_score_takes_a_round_and_everyone_starts_afresh() {
    for (scores, kept) in [("accumulate", 100), ("reset", 0)] {
        let mut game = in_rounds(json!({ "rounds.scores": scores })).start(&[0, 1]);
        assert_eq!(shoot(&mut game, 0).until(Event::ROUND_WON).view(0).banner.unwrap(), "Blue takes the round");
        game.until(Event::LIVE);
        assert_lt!(game.body(0).at.x, 1.0);
        assert_eq!(game.body(1).vigour(), 1.0);
        assert_eq!((game.player(0).score, game.view(0).sides[0].count, game.inner.world().round()), (kept, 1, 2));
        assert_eq!(ending(shoot(&mut game, 0).until(Event::WON)), Some((Some("Blue".to_owned()), EndedBy::Objective)));
    }
}

#[test]
fn at_the_round_limit_most_rounds_wins_and_a_tie_gets_one_more_only_with_sudden_death() {
    let mut game = in_rounds(json!({})).start(&[0, 1]);
    assert_eq!(ending(shoot(&mut game, 1).until(Event::WON)), Some((Some("Orange".to_owned()), EndedBy::Time)));
    assert_eq!(game.inner.world().round(), 3);
    let rounds_played = |sudden_death| {
        in_rounds(json!({ "rounds.limit": 1, "sudden_death": sudden_death }))
            .start(&[0, 1])
            .until(Event::DRAW)
            .inner
            .world()
            .round()
    };
    assert_eq!([0, 1].map(rounds_played), [1, 2]);
}

#[test]
fn a_late_joiner_watches_until_the_next_round() {
    let mut game = AsciiArena::new("Elimination", "a..............b").start(&[0, 1]);
    game.join(&[1]);
    assert!(!game.seconds(2.0).body(2).alive);
    assert!(game.kill(1).until(Event::LIVE).body(2).alive);
}

#[test]
fn the_match_can_be_won_on_what_adds_up_over_rounds() {
    let ways = json!({ "type": "group", "ways": [{ "type": "reach", "count": 9, "of": "rounds" }, { "type": "reach", "count": 2, "of": "kills" }] });
    let mut game =
        in_rounds(json!({ "rounds.match_win": ways, "win": { "type": "reach", "count": 1 } })).start(&[0, 1]);
    assert_eq!(game.view(0).goal, "Reach 9 rounds, or reach 2 kills. To take a round: Reach 1 kill.");
    assert_eq!(shoot(shoot(&mut game, 0).until(Event::LIVE), 0).count(Event::WON), 1);
    let misplaced = in_rounds(json!({ "win": { "type": "reach", "of": "rounds" } }));
    assert_eq!(misplaced.rows(Red), ["Rounds cannot win a round: count them under the ways to win the match"]);
}

#[test]
fn a_siege_in_rounds_puts_its_structures_back_and_swaps_them() {
    let rounds = json!({ "rounds.on": true, "rounds.time": 40, "rounds.swap_after": 1 });
    let mut game = AsciiArena::starter("Three Rivers Siege").set(rounds).start(&[0, 1]);
    let core = |game: &TestMatch| {
        game.monsters("Core").iter().find(|core| core.side.0 == 0).map(|core| (core.at.x < 20.0, core.id)).unwrap()
    };
    let (left, id) = core(&game);
    game.inner.world_mut().body_mut(id).health = 0.0;
    game.until(Event::LIVE);
    assert_eq!((left, core(&game).0, game.monsters("Tower").len(), game.body(0).alive), (true, false, 12, true));
}

#[test]
fn other_modes_markers_leave_a_match_as_it_is() {
    let starter = AsciiArena::starter("Crossfire Control");
    let arenas: Vec<_> = starter.project.on_map::<Arena>(starter.plan().arena.map).map(|(id, _)| id).collect();
    assert!(arenas.len() >= 5);
    for arena in arenas {
        let whole = AsciiArena { id: arena, ..starter.clone() };
        let plan = Plan::new(&whole.project, arena).unwrap();
        let others = whole.project.on_map::<Marker>(plan.arena.map).filter(|(id, _)| plan.index_of(*id).is_none());
        let bare = whole.clone().apply(&others.fold(Transaction::default(), |all, (id, _)| all.remove(id.id)));
        let more = whole.clone().put(
            "marker",
            json!({ "name": "Extra", "map": "Crossfire", "kind": "spawner", "team": 1, "at": [4.5, 4.5] }),
        );
        let [whole, bare, more] = [whole.clone(), bare, more]
            .map(|arena| Match::new(arena.compile(), Setup::bots_only(3)).unwrap().play_out());
        assert_eq!(whole, bare);
        assert_eq!(whole, more);
    }
}

#[test]
fn three_and_four_teams_play_every_team_mode_that_allows_them() {
    let ground = AsciiArena::starter("Crossfire Control").plan().ground.grid().rows().join(" ");
    let library = AsciiArena::new("Control", ".").project;
    for (_, mode) in library.all::<Mode>().filter(|(_, mode)| {
        mode.sides == arena_content::records::Sides::Teams && !mode.settings.mechanics.contains_key("bomb")
    }) {
        for count in [3, 4] {
            let settings = json!({ "teams": arena_content::records::Team::suggested()[..count], "team_size": 2 });
            let summary = soundness::batch(&AsciiArena::new(&mode.name, &ground).set(settings).placed().compile(), 1);
            assert_eq!((summary.sides.len(), summary.ended_by[&EndedBy::Cap]), (count, 0), "{}", mode.name);
        }
    }
}

#[test]
fn a_stock_banner_agrees_with_a_plural_name_and_a_reworded_one_is_kept() {
    let arena = || in_rounds(json!({ "teams": [{ "name": "Wolves" }, { "name": "Sheep" }] }));
    let mut game = arena().start(&[0, 1]);
    assert_eq!(shoot(&mut game, 0).until(Event::ROUND_WON).view(0).banner.unwrap(), "Wolves take the round");
    assert_eq!(shoot(game.until(Event::LIVE), 0).until(Event::WON).view(0).banner.unwrap(), "Wolves win");

    let reworded = json!({ "name": "Round won", "when": "round-won", "text": "One for {side}", "place": "label" });
    let mut game = arena().try_put("message", reworded).unwrap().start(&[0, 1]);
    assert_eq!(shoot(&mut game, 0).until(Event::ROUND_WON).view(0).banner.unwrap(), "One for Wolves");
}
