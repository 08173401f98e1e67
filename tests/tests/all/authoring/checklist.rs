use arena_content::checklist::Level::{Amber, Red};
use arena_tests::AsciiArena;
use serde_json::json;

const CTF: &str = "Capture the Flag";
const TDM: &str = "Team Deathmatch";
const NOTHING: [&str; 0] = [];

#[test]
fn each_team_needs_a_spawn_and_a_stand() {
    assert_eq!(AsciiArena::new(CTF, "a..A....").rows(Red), ["Orange needs a spawn", "Orange needs a flag stand"]);
    assert_eq!(AsciiArena::new(CTF, "a.A..B.b").rows(Red), NOTHING);
}

#[test]
fn an_added_team_gets_its_own_rows() {
    let teams = json!({ "teams": [{ "name": "Blue" }, { "name": "Orange" }, { "name": "Green" }] });
    assert_eq!(
        AsciiArena::new(CTF, "a.A..B.b").set(teams).rows(Red),
        ["Green needs a spawn", "Green needs a flag stand"]
    );
}

#[test]
fn a_team_with_a_plural_name_takes_a_plural_verb() {
    let teams = json!({ "teams": [{ "name": "Blue" }, { "name": "Zombies" }] });
    assert_eq!(AsciiArena::new(TDM, "a.......").set(teams).rows(Red), ["Zombies need a spawn"]);
}

#[test]
fn one_spawn_for_a_large_team_is_advice() {
    let advised = |arena: AsciiArena, size: u32| {
        let rows = arena.set(json!({ "team_size": size })).rows(Amber);
        rows.iter().filter(|row| row.contains("is the only spawn for")).count()
    };
    assert_eq!([7, 8].map(|size| advised(AsciiArena::new(TDM, "a.a....b"), size)), [0, 1]);
    let bare = AsciiArena::new(TDM, &vec![".".repeat(40); 30].join(" "));
    assert_eq!(advised(bare.set(json!({ "team_size": 8 })).placed(), 8), 0);
}

#[test]
fn shared_spawns_are_dealt_to_the_nearest_team() {
    let arena = AsciiArena::new(CTF, "B.s.s......s.s.A");
    let dealt: Vec<usize> = arena.plan().live("spawn").map(|spawn| spawn.team.unwrap().index()).collect();
    assert_eq!(dealt, [1, 1, 0, 0]);
}

#[test]
fn a_free_for_all_needs_a_spawn_for_each_player() {
    let arena = AsciiArena::new("Free-for-All", "a.b.s");
    assert_eq!(arena.rows(Red), ["Place 5 more spawns, so that 8 players can start apart"]);
    assert_eq!(arena.set(json!({ "max_players": 3 })).rows(Red), NOTHING);
}

#[test]
fn a_stand_with_no_team_is_given_to_the_team_that_lacks_one() {
    let arena = AsciiArena::new(CTF, "a.A..F.b");
    assert!(arena.rows(Red).contains(&"F 5,0 has no team".to_owned()));
    assert_eq!(arena.fix("Give to Orange").rows(Red), NOTHING);
}

#[test]
fn a_marker_off_the_floor_is_named_and_moved_back() {
    for (at, fault) in
        [(0.5, "is in a wall"), (1.5, "is in the void"), (2.5, "is in water or on low cover"), (40.5, "is off the map")]
    {
        let arena = AsciiArena::new(TDM, "#_~.a..b").amend("marker", "a 4,0", "at", json!([at, 0.5]));
        assert_eq!(arena.rows(Red), [format!("a 4,0 {fault}")]);
        assert_eq!(arena.fix("Move to floor").rows(Red), NOTHING);
    }
}

#[test]
fn an_objective_must_be_within_walking() {
    let arena = AsciiArena::new(CTF, "a.A..b.~B");
    assert_eq!(arena.rows(Red), ["Blue cannot walk to B 8,0"]);
    assert_eq!(arena.fix("Move in reach").rows(Red), NOTHING);
}

#[test]
fn only_live_markers_are_checked() {
    assert_eq!(AsciiArena::new(TDM, "a.F..b.#F").rows(Red), NOTHING);
    let limited = AsciiArena::new(TDM, "a....b").amend("marker", "b 5,0", "only_in.modes", json!([CTF]));
    assert_eq!(limited.rows(Red), ["Orange needs a spawn"]);
}

#[test]
fn a_deleted_record_is_a_red_row_until_it_is_cleared() {
    let arena = AsciiArena::new(TDM, "a....b").remove("bot-skill", "Normal");
    assert_eq!(arena.rows(Red), ["The bot skill chosen for \"Skill\" has been deleted"]);
    assert_eq!(arena.fix("Clear it").rows(Red), NOTHING);
    let inside = AsciiArena::new(TDM, "a....b").remove("item", "Short bow");
    assert_eq!(inside.rows(Red), ["The kit \"Archer\" uses a deleted item in \"Gear\""]);
    assert_eq!(inside.fix("Clear it").rows(Red), NOTHING);
}

#[test]
fn a_match_needs_a_way_to_end_that_its_mode_counts() {
    let endless = AsciiArena::new(TDM, "a....b").set(json!({ "win": { "type": "group" } }));
    assert_eq!(endless.rows(Red), ["There is no way for the match to end"]);
    assert_eq!(endless.clone().fix("Add a time limit").rows(Red), NOTHING);
    let uncounted = endless.set(json!({ "win": { "type": "reach", "of": "captures" } }));
    assert_eq!(uncounted.rows(Red), ["A way to win counts captures, and Team Deathmatch has none"]);
}

#[test]
fn advice_never_stops_an_arena() {
    let arena = AsciiArena::new(CTF, "aA..B......b");
    assert_eq!(arena.rows(Red), NOTHING);
    let advice = [
        "Enemies at a 0,0 and b 11,0 start in sight of each other",
        "The target of captures could be reached in about 4 s",
        "Blue reaches B 4,0 in 0.9 s, while Orange needs 2.2 s for its own goal",
    ];
    assert_eq!(arena.rows(Amber), advice);
}

#[test]
fn a_warm_up_behind_barriers_needs_some() {
    let arena = AsciiArena::starter("Crossfire Team Deathmatch").set(json!({ "warm_up.style": "behind-barriers" }));
    assert_eq!(arena.rows(Red), ["The warm-up is behind barriers, and there are none"]);
    let placed = arena.placed();
    assert_eq!((placed.rows(Red), placed.rows(Amber)), (vec![], vec![]));
}

#[test]
fn the_starter_has_nothing_to_fix_and_no_advice() {
    let project = arena_content::stock::starter(arena_content::Catalog::standard()).unwrap();
    for (id, arena) in project.all() {
        let arena: &arena_content::records::Arena = arena;
        assert_eq!(arena_content::checklist::Checklist::of(&project, id).findings(), [], "{}", arena.name);
    }
}

#[test]
fn too_many_players_for_a_small_map_is_advice_with_a_fix() {
    let arena = AsciiArena::field("Battle Royale", 40, 30).placed();
    assert!(arena.rows(Amber).contains(&"100 players are too many for a map of this size".to_owned()));
    assert!(arena.fix("Make it 15").rows(Amber).iter().all(|row| !row.contains("too many")));
}
