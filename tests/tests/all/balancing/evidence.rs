use super::race;
use arena_runtime::lab::{self, Batch, Drama, HeatKind, Monitor};
use arena_tests::{AsciiArena, soundness};
use more_asserts::{assert_gt, assert_lt};
use serde_json::json;

#[test]
fn each_teams_heat_adds_up_to_everyones() {
    let run = lab::play(&race(4).compile(), Batch::of(20, 1), &Monitor::default()).unwrap();
    for kind in [HeatKind::Deaths, HeatKind::Kills, HeatKind::Traffic] {
        let [blue, orange, all] = [Some(0), Some(1), None].map(|team| run.tally.heat(kind, team));
        assert_eq!(blue.iter().zip(orange).map(|(one, other)| one + other).collect::<Vec<_>>(), all);
    }
    let at_oranges_spawn = |team| run.tally.heat(HeatKind::Traffic, Some(team))[2 * 25 + 24];
    assert_eq!([0, 1].map(|team| at_oranges_spawn(team) > 0), [false, true]);
}

#[test]
fn drama_follows_the_rules_and_a_stock_arena_is_within_the_stock_range() {
    let arena = AsciiArena::starter("Crossfire Team Deathmatch");
    let drama = |settings| soundness::batch(&arena.clone().set(settings).compile(), 12).drama.unwrap();
    let [usual, slow, rout] =
        [json!({}), json!({ "respawn.delay": 12 }), json!({ "bots.teams": [{ "team": 1, "skill": "Easy" }] })]
            .map(drama);
    assert_gt!(slow.dead, usual.dead * 1.5);
    assert_lt!(rout.decided_at, usual.decided_at);
    assert_lt!(rout.lead_changes, usual.lead_changes);
    let [least, most] = Drama::STOCK;
    assert!(
        (least.dead..=most.dead).contains(&usual.dead) && (least.walking..=most.walking).contains(&usual.walking),
        "{usual:?}"
    );
}

#[test]
fn spawn_kills_that_go_both_ways_are_not_said_to_decide_the_match() {
    // Whoever dies comes back unprotected, in range of whoever killed them.
    let camped = AsciiArena::new("Team Deathmatch", "......... a.......b .........").set(json!({
        "team_size": 2, "warm_up.time": 0, "respawn.protection": 0, "respawn.delay": 4, "win": { "type": "reach", "count": 12 } }));
    let summary = soundness::batch(&camped.compile(), 150);
    assert!(summary.spawn_kill_share > 0.25 && summary.deciders.is_empty(), "{summary}");
}

#[test]
fn bomb_sites_are_objectives_and_classes_have_win_rates() {
    let summary = soundness::batch(&AsciiArena::starter("Crossfire Search and Destroy").compile(), 4);
    assert_eq!(summary.objectives.len(), 2);
    assert_gt!(summary.objectives.iter().flat_map(|site| &site.first).sum::<f64>(), 0.0);
    let classes = json!([{ "kit": "Archer" }, { "kit": "Champion" }]);
    let summary = soundness::batch(&race(12).set(json!({ "gear": "classes", "classes": classes })).compile(), 80);
    let rates: Vec<_> = summary.kits.iter().map(|kit| (kit.name.as_str(), kit.rate > 0.7)).collect();
    assert_eq!(rates, [("Archer", false), ("Champion", true)]);
}
