//! Teams with rules of their own, and lives.

use super::devices::yard;
use arena_content::checklist::Level;
use arena_runtime::world::SideId;
use arena_runtime::{Match, Setup};
use arena_tests::assert_contains;
use serde_json::json;

#[test]
fn a_team_has_its_own_size_kit_and_respawn_delay() {
    let rules = json!([{ "team": 2, "size": 1, "kit": "Mage", "respawn_delay": 9 }]);
    let arena = yard("Team Deathmatch").set(json!({ "team_size": 3, "kit": "Archer", "team_rules": rules }));
    let mut bots = Match::new(arena.compile(), Setup::bots_only(1)).unwrap();
    bots.step(&[]);
    assert_eq!([0, 1].map(|team| bots.world().side(SideId(team)).members), [3, 1]);

    let mut game = arena.start(&[0, 1, 1]);
    assert_eq!([0, 1, 2].map(|person| game.player(person).side.0), [0, 1, 0]);
    let weapons = [0, 1, 2].map(|person| game.own(person).weapon.unwrap().name);
    assert_eq!((weapons[0] == weapons[1], weapons[0] == weapons[2]), (false, true), "{weapons:?}");
    game.kill(0).kill(1).seconds(5.0);
    assert_eq!([game.body(0).alive, game.body(1).alive], [true, false]);
    assert!(game.seconds(5.0).body(1).alive);
}

#[test]
fn a_team_cannot_have_two_sets_of_rules() {
    let twice = yard("Team Deathmatch").try_set(json!({ "team_rules": [{ "team": 2 }, { "team": 2 }] }));
    assert_contains(twice.err().unwrap(), "that team already has rules of its own");
}

#[test]
fn lives_run_out_and_then_the_last_alive_wins() {
    let arena = yard("Team Deathmatch").set(json!({ "win": { "type": "last-alive" }, "respawn.delay": 1 }));
    assert_contains(arena.rows(Level::Red).join("\n"), "dead players always respawn");
    let mut game = arena.set(json!({ "respawn.lives": 2, "team_rules": [{ "team": 1, "lives": 5 }] })).start(&[0, 1]);
    let lives = |game: &arena_tests::TestMatch| [0, 1].map(|person| game.view(person).badges[0].text.clone());
    assert_eq!(lives(game.kill(1).seconds(2.0)), ["Lives: 5", "Lives: 1"]);
    assert!(game.inner.outcome().is_none());
    assert_eq!(game.kill(1).seconds(2.0).inner.outcome().unwrap().winner, Some(SideId(0)));
}

#[test]
fn a_player_is_told_what_the_rules_hold_back_from_their_teams_kit() {
    let arena = yard("Team Deathmatch").put("rule-set", json!({ "name": "Dry", "most_consumables": 0 }));
    let rules = json!({ "gear": "own", "rules": "Dry", "team_rules": [{ "team": 2, "kit": "Archer" }] });
    let game = arena.set(rules).start(&[0, 1]);
    assert_eq!([0, 1].map(|person| game.own(person).held.len()), [0, 1]);
}
