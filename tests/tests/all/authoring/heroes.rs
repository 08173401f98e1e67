//! What an author is told about heroes, and the tools that making them calls for.

use crate::matches::devices::yard;
use arena_content::bundle::Selection;
use arena_content::checklist::Level::{Amber, Red};
use arena_content::records::{Ability, Arena, Item, Map, Marker};
use arena_content::{Plan, Ref, Tooltips, Wording};
use arena_tests::{AsciiArena, assert_contains};
use serde_json::json;

fn refusal(arena: &AsciiArena, kind: &str, body: serde_json::Value) -> String {
    arena.try_put(kind, body).err().unwrap()
}

#[test]
fn a_recipe_that_needs_itself_and_a_curve_that_falls_are_refused_by_field() {
    let arena = yard("Team Deathmatch");
    let circle = json!({ "name": "Whetstone", "built_from": ["Sandglass", "Tyrant’s crown"] });
    assert_contains(refusal(&arena, "item", circle), "built_from.1: Whetstone would be built from itself");
    let curve = |fields: serde_json::Value| refusal(&arena, "level-curve", fields);
    assert_contains(
        curve(json!({ "name": "A", "xp": [0, 100, 90] })),
        "xp.2: level 3 must take more than the 100 of level 2",
    );
    assert_contains(curve(json!({ "name": "A", "xp": [5, 100] })), "xp.0: everyone starts at level 1");
    assert_contains(curve(json!({ "name": "A", "for_characters": true })), "characters already follow Characters");
}

#[test]
fn the_checklist_wants_a_curve_and_flags_a_rank_that_can_never_be_had() {
    let arena = yard("Team Deathmatch").set(json!({ "kit": "Ranger", "levels.on": true }));
    assert_eq!(arena.rows(Red), ["Players gain levels, and no level curve is chosen"]);
    let arena = arena.fix("Choose one");
    let about_ranks =
        |arena: &AsciiArena| arena.rows(Amber).into_iter().filter(|row| row.contains("level")).collect::<Vec<_>>();
    assert_eq!((arena.rows(Red).len(), about_ranks(&arena).len()), (0, 0));
    let late = arena.clone().amend("ability", "Flare", "ranks.unlocks_at", json!(12));
    assert_eq!(about_ranks(&late), ["Flare: Number of ranks puts rank 3 at level 16, and the last level is 15"]);
    let many = arena.amend("ability", "Flare", "ranks.count", json!(8));
    assert_eq!(about_ranks(&many), ["Ranger: its Abilities can be raised 15 times, and there are 14 levels to gain"]);
}

#[test]
fn a_mode_with_no_shop_gets_one_with_its_gold_and_the_checklist_stocks_it() {
    let arena = yard("Kill Confirmed").set(json!({ "gear": "kit", "kit": "Shade", "match_gold": true }));
    assert_contains(arena.rows(Amber).join("\n"), "There is gold, and the shop sells nothing");
    let stocked = arena.fix("Stock it");
    assert_eq!(stocked.rows(Amber).iter().filter(|row| row.contains("shop")).count(), 0);
    assert_eq!(stocked.clone().start(&[0, 1]).choose(0, "Whetstone").player(0).gold, 0);

    let rows = json!([{ "type": "item", "item": "Whetstone", "price": 300 }, { "type": "item", "item": "Bloodletter", "price": 500 }, { "type": "item", "item": "Thorn mail" }]);
    let rows = stocked.set(json!({ "mechanics.shop.rows": rows })).rows(Amber).join("\n");
    assert_contains(&rows, "Bloodletter costs 500, and its parts cost 600");
    assert_contains(&rows, "Thorn mail is built from Oak token, which the shop does not sell");
    assert_contains(&rows, "Shade: Suggested items has Giant’s heart, which the shop does not sell");
}

#[test]
fn tooltips_follow_the_numbers_and_the_authors_words() {
    let arena = yard("Team Deathmatch").amend("message", "Tip damage", "text", json!("{a} Schaden"));
    let (project, wording) = (&arena.project, Wording::of(&arena.project));
    let tooltips = Tooltips::new(project, &wording);
    let ability = |name, rank| tooltips.ability(project.get(project.named::<Ability>(name).unwrap()).unwrap(), rank);
    assert_eq!(
        ability("Bear trap", 2),
        "Up to 7 m away, a trap of 1.2 m: 47.25 Schaden, Rooted for 1.2 s (cannot move). Cooldown 9.9 s, 2 charges, costs 15."
    );
    assert_eq!(
        tooltips.item(project.get(project.named::<Item>("Thorn mail").unwrap()).unwrap()),
        "+90 health, +14 % resistance. When hit, once in 0.5 s: 6 Schaden. Built from Oak token, Iron scale."
    );
}

#[test]
fn a_map_is_duplicated_with_its_markers_and_arenas_and_an_arena_with_its_own_markers() {
    let project = AsciiArena::starter("Three Rivers Siege").project;
    let (copy, duplication) = project.duplicate(project.find("map", "Three Rivers").unwrap());
    let after = project.apply(&duplication).unwrap();
    let result = |name: &str| {
        let arena =
            arena_runtime::Compiled::new(&after, after.named(name).unwrap(), &arena_runtime::Mechanics::standard());
        arena_runtime::Match::new(arena.unwrap(), arena_runtime::Setup::bots_only(1)).unwrap().play_out().events
    };
    assert_eq!(result("Three Rivers copy Siege"), result("Three Rivers Siege"));
    let mut links =
        after.on_map::<Marker>(Ref::<Map>::new(copy)).flat_map(|(_, marker)| marker.links(&after)).peekable();
    assert!(links.peek().is_some(), "the copy has no links");
    assert!(links.all(|(_, other)| after.get(other).unwrap().map.id == copy));

    let arena = yard("Team Deathmatch").marker("Own", json!({ "type": "point" }), (3, 3), 0).amend(
        "marker",
        "Own",
        "only_in.arenas",
        json!(["Arena"]),
    );
    let (copy, duplication) = arena.project.duplicate(arena.project.find("arena", "Arena").unwrap());
    let after = arena.project.apply(&duplication).unwrap();
    assert_eq!(Plan::new(&after, Ref::<Arena>::new(copy)).unwrap().live("point").count(), 1);
}

#[test]
fn a_withheld_arena_stays_out_of_the_bundle_unless_it_is_a_finale() {
    let arena = AsciiArena::field("Horde", 40, 40)
        .placed()
        .and_arena("Last", "Last Loser Standing")
        .and_arena("Spare", "Team Deathmatch");
    let arena =
        ["Last", "Spare"].into_iter().fold(arena, |arena, name| arena.amend("arena", name, "withheld", json!(true)));
    let published =
        |arena: &AsciiArena| Selection::of(&arena.project).ready.into_iter().map(|(_, name)| name).collect::<Vec<_>>();
    assert_eq!(published(&arena), ["Arena"]);
    assert_eq!(published(&arena.set(json!({ "finale": "Last" }))), ["Arena", "Last"]);
}
