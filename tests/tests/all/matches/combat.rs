use super::attacking;
use arena_content::Vec2;
use arena_runtime::Event;
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::{assert_gt, assert_lt};
use serde_json::json;

const RANGE: &str = "
    a......................b
    ...#....................
    ...~....................
    ......_.................";

fn arena() -> AsciiArena {
    AsciiArena::new("Team Deathmatch", RANGE)
}

#[test]
fn walls_stop_shots_and_sight_while_low_ground_stops_only_walking() {
    for (row, hit) in [(1, false), (2, true)] {
        let mut game = arena().start(&[0, 1]);
        game.put(0, 1, row).put(1, 5, row).attack(0, 1).seconds(1.0);
        assert_eq!((game.count(Event::HIT) > 0, game.view(0).bodies.len() == 2), (hit, hit));
        assert!(game.walk(0, 1.0, 0.0).seconds(2.0).body(0).at.x < 3.0);
    }
}

#[test]
fn a_team_sees_what_any_member_sees_and_no_farther() {
    let mut game = arena().start(&[0, 1, 0]);
    assert_eq!(game.put(0, 0, 0).put(2, 1, 0).put(1, 20, 0).view(0).bodies.len(), 2);
    assert_eq!(game.put(2, 10, 0).view(0).bodies.len(), 3);
}

#[test]
fn two_players_can_kill_each_other() {
    let mut game = arena().start(&[0, 1]);
    game.put(0, 8, 0).put(1, 12, 0).attack(0, 1).attack(1, 0).until(Event::KILL);
    assert_eq!([0, 1].map(|person| (game.player(person).kills, game.player(person).score)), [(1, 90); 2]);
}

#[test]
fn the_latest_attacker_gets_the_kill_and_the_others_an_assist() {
    let mut game = arena().start(&[0, 1, 0]);
    game.put(0, 8, 0)
        .put(1, 12, 0)
        .put(2, 16, 0)
        .attack(0, 1)
        .until(Event::HIT)
        .rest(0)
        .attack(2, 1)
        .until(Event::KILL);
    assert_eq!([0, 2].map(|person| (game.player(person).kills, game.player(person).assists)), [(0, 1), (1, 0)]);
    assert_eq!(game.view(0).sides[0].points, 150);
}

#[test]
fn a_fall_counts_for_whoever_hit_within_five_seconds() {
    for (wait, kills) in [(4.5, 1), (5.5, 0)] {
        let mut game = arena().start(&[0, 1]);
        game.put(0, 8, 0).put(1, 12, 0).attack(0, 1).until(Event::HIT).rest(0).seconds(wait).put(1, 6, 3).ticks(1);
        assert_eq!((game.player(0).kills, game.player(1).deaths), (kills, 1));
    }
}

#[test]
fn friendly_fire_is_off_unless_set_and_never_scores() {
    for (friendly_fire, deaths) in [(false, 0), (true, 1)] {
        let mut game = arena().set(json!({ "friendly_fire": friendly_fire })).start(&[0, 0]);
        game.put(0, 8, 0).put(1, 12, 0).attack(0, 1).seconds(4.0);
        assert_eq!((game.player(1).deaths, game.player(0).kills), (deaths, 0));
    }
}

#[test]
fn a_player_respawns_protected_until_they_attack() {
    let mut game = arena().start(&[0, 1]);
    game.put(1, 6, 3).ticks(1).seconds(2.9);
    assert!(!game.body(1).alive);
    game.until(Event::SPAWN).put(0, 19, 0).attack(0, 1).seconds(0.8);
    assert_gt!(game.body(1).at.x, 22.0);
    assert_eq!(game.count(Event::HIT), 0);
    game.send(1, attacking(Vec2::X));
    assert!(game.seconds(0.8).count(Event::HIT) > 0);
}

#[test]
fn two_pass_each_other_in_a_one_cell_corridor() {
    let mut game = AsciiArena::new("Team Deathmatch", "a..........b").start(&[0, 1]);
    game.put(0, 2, 0).put(1, 9, 0).walk(0, 1.0, 0.0).walk(1, -1.0, 0.0).seconds(4.0);
    assert_gt!(game.body(0).at.x, 10.0);
    assert_lt!(game.body(1).at.x, 2.0);
}

#[test]
fn no_input_moves_a_body_faster_than_it_walks() {
    let gone = |x: f32| {
        let mut game: TestMatch = arena().start(&[0]);
        game.put(0, 0, 0).walk(0, x, 0.0).seconds(1.0).body(0).at.x - 0.5
    };
    assert_lt!((gone(1.0) - 4.5).abs(), 0.01);
    assert_eq!(gone(900.0), gone(1.0));
    assert_eq!([gone(f32::NAN), gone(f32::INFINITY)], [0.0; 2]);
}

#[test]
fn monsters_at_rest_in_a_heap_are_parted_and_one_that_changes_sides_is_fought_as_an_enemy() {
    let camp = json!({ "type": "camp", "monsters": [{ "count": 12, "monster": "Wolf" }] });
    let mut game = AsciiArena::new(
        "Team Deathmatch",
        &format!("a{0} {1}{0}b", ".".repeat(39), format!("{} ", ".".repeat(40)).repeat(9)),
    )
    .marker("Camp", camp, (20, 5), 0)
    .start(&[0]);
    let wolves: Vec<_> = game.ticks(2).monsters("Wolf").iter().map(|wolf| (wolf.id, wolf.at)).collect();
    for (index, (id, _)) in wolves.iter().enumerate() {
        let wolf = game.inner.world_mut().body_mut(*id);
        (wolf.at, wolf.duty) = (
            wolves[0].1 + index as f32 * arena_content::Vec2::new(0.01, 0.003 * index as f32),
            arena_runtime::world::Duty::Stand,
        );
    }
    let parted = game.seconds(3.0).monsters("Wolf");
    assert!(
        parted
            .iter()
            .all(|a| parted.iter().all(|b| a.id == b.id || a.at.distance(b.at) > a.radius() + b.radius() - 0.05))
    );
    let turncoat = game.inner.world_mut().body_mut(wolves[0].0);
    (turncoat.side, turncoat.protected_until) = (arena_runtime::world::SideId(0), 0);
    assert!(game.seconds(2.0).log.iter().any(|event| event.kind == Event::HIT && event.body == Some(wolves[0].0)));
}
