//! Devices in the checklist, and through the edits that every marker goes through.

use crate::matches::devices::{device, door, vault, yard};
use arena_content::checklist::Level::{Amber, Red};
use arena_content::grid::{Cell, Symmetry};
use arena_content::layout::{self, Mirror};
use arena_content::mechanics::devices::{self, LinkEnd};
use arena_content::records::Marker;
use arena_content::units::Point;
use arena_content::{Ref, Transaction};
use arena_tests::{AsciiArena, assert_contains};
use serde_json::{Value, json};

fn id(arena: &AsciiArena, name: &str) -> Ref<Marker> {
    arena.project.named(name).unwrap()
}

fn kind_of(arena: &AsciiArena, name: &str) -> Value {
    arena.project.document(arena.project.find("marker", name).unwrap()).body["kind"].clone()
}

/// That an arena has a red row, and that a button of that row's mends it.
#[track_caller]
fn is_red_until(arena: AsciiArena, row: &str, fix: &str) {
    assert_contains(arena.rows(Red).join("\n"), row);
    assert_eq!(arena.fix(fix).rows(Red), [""; 0]);
}

#[test]
fn a_teleporter_into_a_wall_is_red_with_a_fix() {
    let arena = yard("Team Deathmatch").marker("Exit", json!("point"), (10, 0), 0);
    is_red_until(
        arena.marker("Pad", device("teleporter", json!({ "to": "Exit" })), (4, 2), 0),
        "Pad leads into a wall",
        "Move Exit",
    );
    is_red_until(
        yard("Team Deathmatch").marker("Pad", device("launcher", json!({})), (4, 2), 0),
        "Pad leads nowhere",
        "Delete it",
    );
}

#[test]
fn a_door_that_nothing_opens_is_red_with_a_fix() {
    let rows = "a....#.. ........ b....#..";
    let arena =
        AsciiArena::new("Team Deathmatch", rows).marker("Gate", door(json!({ "opens": "any-wire" })), (5, 1), 0);
    is_red_until(arena.clone(), "Gate never opens: nothing is wired to it", "Open when near");
    let button = device("button", json!({ "wires": [{ "to": "Gate" }] }));
    is_red_until(
        arena.clone().marker("Inside", button.clone(), (7, 0), 0),
        "nobody can work what is wired to it",
        "Open when near",
    );
    assert_eq!(arena.marker("Outside", button, (3, 0), 0).rows(Red), [""; 0]);
    let small = vault(
        AsciiArena::new(
            "Team Deathmatch",
            &["a.........#..", "..........#..", ".............", "..........#..", "b.........#.."].join(" "),
        ),
        5,
    );
    assert_contains(small.set(json!({ "team_size": 1 })).rows(Amber).join("\n"), "Vault takes 2 players to open");
}

#[test]
fn a_goal_that_a_carryable_cannot_reach_is_red_with_a_fix() {
    let arena = AsciiArena::new("Team Deathmatch", "a.......b~~...").marker(
        "Goal",
        device("area", json!({ "width": 1, "height": 1 })),
        (12, 0),
        0,
    );
    let ball = |range: u32| {
        arena.clone().marker("Ball", device("carryable", json!({ "goals": ["Goal"], "throw_range": range })), (4, 0), 0)
    };
    is_red_until(ball(0), "Ball cannot be brought to Goal", "Move in reach");
    assert_eq!(ball(8).rows(Red), [""; 0]);
}

#[test]
fn walks_go_through_devices_and_round_harm() {
    let arena = AsciiArena::new("Capture the Flag", "aA...#...Bb .....#..... .....#.....");
    assert_ne!(arena.rows(Red), [""; 0]);
    let joined = arena.marker("Far", device("teleporter", json!({})), (7, 0), 0);
    let joined = joined.marker("Near", device("teleporter", json!({ "to": "Far" })), (3, 0), 0);
    assert_eq!(joined.rows(Red), [""; 0]);
    assert_ne!(joined.amend("marker", "Near", "kind.two_way", json!(false)).rows(Red), [""; 0]);

    let cells = |arena: &AsciiArena| {
        let plan = arena.plan();
        (plan.walking_time(Cell::new(2, 0), Cell::new(6, 0)).unwrap().0 * plan.settings.fighter.speed.0 * 10.0).round()
            / 10.0
    };
    let lava = device("surface", json!({ "surface": "Lava", "rows": ["#"] }));
    let open = AsciiArena::new("Team Deathmatch", "a.......b .........");
    assert_eq!([cells(&open), cells(&open.clone().marker("Pool", lava, (4, 0), 0))], [4.0, 4.8]);
}

#[test]
fn an_enemys_door_is_a_wall_to_the_checklist() {
    let arena = AsciiArena::new("Capture the Flag", "aA...#...Bb ........... .....#.....");
    assert_contains(arena.clone().marker("Gate", door(json!({})), (5, 1), 1).rows(Red).join("\n"), "A 1,0");
    assert_eq!(arena.marker("Gate", door(json!({})), (5, 1), 0).rows(Red), [""; 0]);
}

#[test]
fn a_mirror_and_a_copy_are_wired_among_themselves() {
    let arena = yard("Team Deathmatch").marker("Gate", door(json!({})), (5, 2), 1).marker(
        "Button",
        device("button", json!({})),
        (3, 4),
        0,
    );
    let wiring =
        devices::linking(&arena.project, id(&arena, "Button"), None, LinkEnd::Marker(id(&arena, "Gate"))).unwrap();
    let arena = arena.apply(&wiring);
    assert_eq!(kind_of(&arena, "Gate")["opens"], "any-wire");
    let wired = |arena: AsciiArena| {
        let plan = arena.plan();
        let mut ends: Vec<_> = devices::wires(&plan)
            .iter()
            .map(|(from, _, to)| [*from, *to].map(|end| plan.markers[end].cell().x))
            .collect();
        ends.sort();
        ends
    };
    let map = arena.plan().arena.map;
    let mirrored = Mirror::new(&arena.project, map, Symmetry::LeftRight, 2).unwrap().copy_part([2.0, 2.0].into());
    assert_eq!(wired(arena.clone().apply(&mirrored)), [[3, 5], [17, 15]]);
    let both = ["Button", "Gate"].map(|name| (id(&arena, name), arena.project.get(id(&arena, name)).unwrap().clone()));
    let (_, copied) = layout::copies(&arena.project, map, &both, Point(1.0, 0.0));
    assert_eq!(wired(arena.apply(&copied)), [[3, 5], [4, 6]]);
}

#[test]
fn painting_joins_a_patch_covers_another_surface_and_wipes() {
    let paint = |arena: AsciiArena, surface: Option<&str>, xs: std::ops::Range<i32>| {
        let (cells, surface): (Vec<Cell>, _) =
            (xs.map(|x| Cell::new(x, 0)).collect(), surface.map(|name| arena.project.named(name).unwrap()));
        let edit: Transaction = devices::paint(&arena.project, arena.plan().arena.map, surface, &cells);
        arena.apply(&edit)
    };
    let arena =
        paint(paint(paint(yard("Team Deathmatch"), Some("Lava"), 3..5), Some("Lava"), 5..12), Some("Mud"), 4..6);
    // The wall at 10 takes no paint.
    assert_eq!(
        ["Lava 1", "Lava 2", "Mud 1"].map(|name| kind_of(&arena, name)["rows"].clone()),
        [json!(["#..####"]), json!(["#"]), json!(["##"])]
    );
    assert_eq!(devices::all(&paint(arena, None, 0..20).plan()).count(), 0);
}

#[test]
fn each_device_mode_says_what_it_needs_and_can_be_placed() {
    for (mode, row) in [
        ("Hardpoint", "It needs 3 hills"),
        ("Payload", "Attackers need 1 cart"),
        ("Oddball", "It needs 1 oddball"),
        ("Ball", "It needs 1 ball"),
    ] {
        let arena = AsciiArena::new(mode, &vec![".".repeat(40); 24].join(" "));
        assert_contains(arena.rows(Red).join("\n"), row);
        assert_eq!(arena.placed().rows(Red), [""; 0], "{mode}");
    }
    let out_of_range = yard("Ball").try_set(json!({ "answers": [{ "question": "Throw range", "value": 400 }] }));
    assert_contains(out_of_range.err().unwrap(), "Throw range must be from 2 to 40");
}

#[test]
fn a_door_that_shuts_players_in_is_amber_until_there_is_a_way_out() {
    let button = device("button", json!({ "wires": [{ "to": "Gate" }] }));
    let arena = AsciiArena::new("Team Deathmatch", "a....#... ......... b....#...")
        .marker("Gate", door(json!({ "opens": "any-wire" })), (5, 1), 0)
        .marker("Outside", button.clone(), (3, 0), 0);
    let traps = |arena: &AsciiArena| arena.rows(Amber).iter().any(|row| row.contains("Gate can shut players in"));
    assert!(traps(&arena));
    assert!(!traps(&arena.clone().marker("Inside", button, (8, 0), 0)));
    assert!(!traps(&arena.fix("Leave it open")));
}

#[test]
fn a_pickup_in_a_moat_with_no_gap_is_amber() {
    let moated = |rows: Value| {
        let lava = device("surface", json!({ "surface": "Lava", "rows": rows }));
        let arena = yard("Team Deathmatch").marker("Moat", lava, (5, 3), 0);
        let rows = arena.marker("Prize", device("pickup", json!({})), (5, 3), 0).rows(Amber);
        rows.iter().any(|row| row.contains("Prize is beyond harmful ground"))
    };
    assert!(moated(json!(["###", "#.#", "###"])) && !moated(json!(["###", "..#", "###"])));
}

#[test]
fn deleting_a_door_takes_the_wires_to_it() {
    let arena = yard("Team Deathmatch").marker("Gate", door(json!({})), (10, 2), 0);
    let mut arena = arena.marker("Switch", device("button", json!({ "wires": [{ "to": "Gate" }] })), (4, 2), 0);
    arena.project = arena.project.apply(&arena.project.deletion(id(&arena, "Gate").id)).unwrap();
    assert_eq!((&kind_of(&arena, "Switch")["wires"], arena.rows(Red)), (&json!([]), vec![]));
}

#[test]
fn placing_for_a_new_mode_leaves_the_maps_other_arenas_as_they_were() {
    let project = arena_content::stock::starter(arena_content::Catalog::standard()).unwrap();
    let siege = json!({ "name": "New", "map": "Crossfire", "mode": "Siege" });
    let project = project.with_documents(&[arena_content::Document::new("arena", siege)]).unwrap();
    let placed =
        project.apply(&arena_content::place::place_for_me(&project, project.named("New").unwrap()).unwrap()).unwrap();
    let spawns =
        |name: &str| arena_content::Plan::new(&placed, placed.named(name).unwrap()).unwrap().live("spawn").count();
    assert!(spawns("New") > 0);
    assert_eq!(spawns("Crossfire Team Deathmatch"), 8);
}

fn mirror(arena: &AsciiArena) -> Mirror<'_> {
    Mirror::new(&arena.project, arena.plan().arena.map, Symmetry::LeftRight, 2).unwrap()
}

#[test]
fn a_surface_across_the_axis_is_mirrored_cell_by_cell() {
    for painted in [7..12, 9..16] {
        let (arena, cells): (_, Vec<Cell>) =
            (yard("Team Deathmatch"), painted.clone().map(|x| Cell::new(x, 2)).collect());
        let lava = devices::paint(&arena.project, arena.plan().arena.map, arena.project.named("Lava").ok(), &cells);
        let arena = arena.apply(&lava);
        let arena = arena.clone().apply(&mirror(&arena).copy_part([2.0, 2.0].into()));
        let cells = arena.project.all::<Marker>().flat_map(|(_, marker)| marker.painted(&arena.project)).flatten();
        assert_eq!(cells.map(|cell| cell.x).collect::<Vec<_>>(), Vec::from_iter(painted.start..21 - painted.start));
    }
}

#[test]
fn mirroring_leaves_no_loose_wire_and_twins_keep_their_own_tags_and_modes() {
    let arena = yard("Team Deathmatch").marker("Gate", door(json!({})), (15, 2), 0);
    let arena = arena.marker("Button", device("button", json!({ "wires": [{ "to": "Gate" }] })), (3, 4), 0);
    let arena = arena.clone().apply(&mirror(&arena).copy_part([2.0, 2.0].into()));
    assert_eq!(kind_of(&arena, "Button")["wires"], json!([]));

    let point = |arena: AsciiArena, name: &str, x, mode: &str| {
        let arena = arena.marker(name, json!("point"), (x, 1), 0).amend("marker", name, "own.tags", json!([name]));
        arena.amend("marker", name, "only_in.modes", json!([mode]))
    };
    let arena = point(point(arena, "West", 4, "Ball"), "East", 16, "Ball");
    let arena = point(point(arena, "Left", 4, "Oddball"), "Right", 16, "Oddball");
    for (moved, twin) in [("West", "East"), ("Left", "Right")] {
        let mut marker = arena.project.get(id(&arena, moved)).unwrap().clone();
        marker.at = Point(5.5, 1.5);
        let after =
            arena.clone().apply(&mirror(&arena).follow(Transaction::new("Move").put(id(&arena, moved), &marker)));
        let found = after.project.get(id(&after, twin)).unwrap();
        assert_eq!((found.at, found.own.tags.as_slice()), (Point(15.5, 1.5), &[twin.to_owned()][..]));
    }
}
