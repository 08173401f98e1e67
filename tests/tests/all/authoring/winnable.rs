//! Arenas that have all their markers, and still cannot be won.

use arena_content::checklist::Level::{Amber, Red};
use arena_tests::{AsciiArena, assert_contains};
use serde_json::json;

/// The arena has an amber row with these words, and the button mends it.
#[track_caller]
fn is_flagged(arena: AsciiArena, words: &str, button: &str) {
    assert_eq!(arena.rows(Red), [""; 0]);
    assert_contains(arena.rows(Amber).join("\n"), words);
    let after = arena.fix(button).rows(Amber);
    assert!(!after.iter().any(|row| row.contains(words)), "{after:?}");
}

#[test]
fn a_crew_that_is_sealed_in_with_no_income() {
    let sealed = AsciiArena::new("Zombies", "a..#....... ........... ...#.......")
        .marker("Door", json!({ "type": "paid-barrier", "price": 750, "width": 1 }), (3, 1), 0)
        .marker("Gate", json!({ "type": "gate" }), (9, 1), 0)
        .set(json!({ "mechanics.shop.starting_gold": 0, "mechanics.shop.gold_per_second": 0 }));
    let earning = sealed.clone().set(json!({ "mechanics.shop.gold_per_second": 5 })).rows(Amber);
    assert!(!earning.iter().any(|row| row.contains("seals in")), "{earning:?}");
    is_flagged(sealed.clone(), "Door seals in a 0,0", "Make it free");
    is_flagged(sealed, "Door seals in a 0,0", "Start with its price");
}

#[test]
fn an_exit_that_shuts_before_anyone_can_leave() {
    let arena = AsciiArena::field("Extraction", 30, 20).placed();
    let brief = arena.clone().amend("marker", "Extraction point 1", "kind.open_for", json!(2));
    is_flagged(brief, "is open for 2 s, and getting out takes 8 s", "Keep it open");
    is_flagged(
        arena.set(json!({ "mechanics.extraction.raid": 65 })),
        "Extraction point 1 is open for 5 s",
        "Open it at once",
    );
}

#[test]
fn a_bomb_that_cannot_be_planted_or_defused_in_time() {
    let arena = AsciiArena::field("Search and Destroy", 30, 20).placed();
    let slow = arena.clone().set(json!({ "mechanics.bomb.plant_time": 60, "rounds.time": 30 }));
    is_flagged(slow, "to plant", "Plant in 3 s");
    is_flagged(arena.set(json!({ "mechanics.bomb.defuse_time": 40 })), "to defuse", "Lengthen the fuse");
}

#[test]
fn a_kill_target_with_a_kit_that_hurts_nobody() {
    let arena = AsciiArena::new("Team Deathmatch", "a........b")
        .put("item", json!({ "name": "Feather", "kind": { "type": "weapon", "attack": { "effects": [{ "type": "damage", "amount": 0 }] } } }))
        .put("kit", json!({ "name": "Tickler", "gear": ["Feather"] }))
        .set(json!({ "kit": "Tickler" }));
    is_flagged(arena, "the kit \"Tickler\" does no damage", "Give it a weapon");
}

#[test]
fn a_tower_that_is_wider_than_its_range() {
    let arena = AsciiArena::field("Siege", 60, 30).amend("monster", "Tower", "radius", json!(2.5));
    let arena = arena.amend("monster", "Tower", "attack.delivery.range", json!(1)).placed();
    is_flagged(arena, "range of 1 m, and its radius of 2.5 m", "Let it be outranged");
}

#[test]
fn a_target_that_is_beyond_one_sitting() {
    let reach = |count: u32, of: &str| json!({ "type": "reach", "count": count, "of": of });
    let flags = AsciiArena::new("Capture the Flag", "a.A......B.b").set(json!({ "win": reach(100_000, "captures") }));
    is_flagged(flags, "Nobody can win in less than", "Add a time limit");
    let rounds = AsciiArena::new("Elimination", "a.......b").set(json!({ "rounds.match_win": reach(5000, "rounds") }));
    is_flagged(rounds, "in 200 rounds", "Play 5 at most");
}

#[test]
fn what_can_never_be_reached_is_given_no_time() {
    let settings = json!({ "win": { "type": "reach", "count": 100, "of": "points" }, "scores.scoring": "objective" });
    let arena = AsciiArena::new("Team Deathmatch", "a......b").set(settings);
    assert_eq!(arena.rows(Red).len(), 1);
    assert_eq!(arena.rows(Amber).iter().find(|row| row.contains("hours")), None);
}
