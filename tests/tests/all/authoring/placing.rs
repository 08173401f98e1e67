use arena_content::checklist::Level::Red;
use arena_content::grid::Symmetry;
use arena_content::place::place_for_me;
use arena_tests::AsciiArena;
use arena_tests::assert_contains;
use proptest::prelude::*;
use serde_json::{Value, json};

const MODES: &str = "Capture the Flag|Team Deathmatch|Free-for-All|Siege|Domination|Search and Destroy|Battle Royale|Horde|Zombies|Extraction|Crew Extraction";
const HALF_TURN: &str = "
    ....##..............
    ....##......#.......
    ............#.......
    ....................
    ....................
    .......#............
    .......#......##....
    ..............##....";

#[test]
fn a_symmetric_map_gets_a_symmetric_layout() {
    let arena = AsciiArena::new("Capture the Flag", HALF_TURN).placed();
    let plan = arena.plan();
    assert_eq!(plan.markers.len(), 10);
    for placed in &plan.markers {
        let opposite = Symmetry::HalfTurn.apply(plan.ground.grid(), placed.cell());
        assert!(plan.live(placed.kind.name).any(|twin| twin.cell() == opposite && twin.team != placed.team));
    }
}

#[test]
fn a_siege_on_the_starters_bare_map_gets_three_mirrored_lanes_and_a_jungle() {
    let starter = AsciiArena::starter("Three Rivers Siege");
    let arena = AsciiArena::new("Siege", &starter.plan().ground.grid().rows().join(" ")).placed();
    let plan = arena.plan();
    let counts = ["core", "spawner", "barracks", "tower", "objective-monster"].map(|kind| plan.live(kind).count());
    assert_eq!((counts, arena.rows(Red)), ([2, 6, 6, 12, 1], vec![]));
    for placed in plan.markers.iter().filter(|placed| placed.team.is_some()) {
        let opposite = Symmetry::Diagonal.apply(plan.ground.grid(), placed.cell());
        assert!(
            plan.live(placed.kind.name).any(|twin| twin.cell() == opposite && twin.team != placed.team),
            "{}",
            placed.marker.name
        );
    }
}

#[test]
fn only_what_is_missing_is_placed() {
    let arena = AsciiArena::new("Capture the Flag", &HALF_TURN.replacen("....##", "a.A.##", 1)).placed();
    assert_eq!(arena.plan().markers.len(), 4);
    assert_eq!(place_for_me(&arena.project, arena.id).unwrap().edits, []);
}

#[test]
fn a_map_with_no_room_says_so() {
    let arena = AsciiArena::new("Team Deathmatch", "#..#");
    let error = place_for_me(&arena.project, arena.id).unwrap_err();
    assert_eq!(error.to_string(), "Map has too little floor to place markers on; paint some more");
}

fn drawing(case: &str) -> String {
    let map: Value =
        serde_json::from_slice(&std::fs::read(crate::own_map(&format!("placing/{case}.json"))).unwrap()).unwrap();
    let map = map.get(0).unwrap_or(&map);
    map["terrain"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// A walled room of 14 × 8 cells, at 9,7 in an open field.
fn room_in_a_field() -> String {
    let symbol = |x: i32, y: i32| {
        if (8..24).contains(&x) && (6..16).contains(&y) && (x == 8 || x == 23 || y == 6 || y == 15) { '#' } else { '.' }
    };
    (0..30).map(|y| (0..40).map(|x| symbol(x, y)).collect::<String>()).collect::<Vec<_>>().join(" ")
}

fn in_the_room(arena: AsciiArena) -> (usize, usize) {
    let (arena, is_inside) = (arena.placed(), |x: i32, y: i32| (9..23).contains(&x) && (7..15).contains(&y));
    let cells: Vec<_> = arena.plan().markers.iter().map(|placed| placed.cell()).collect();
    (cells.iter().filter(|cell| is_inside(cell.x, cell.y)).count(), cells.len())
}

#[test]
fn markers_go_inside_the_walls_unless_the_author_chooses_the_field() {
    let arena = AsciiArena::new("Capture the Flag", &room_in_a_field());
    assert_eq!(in_the_room(arena.clone()), (10, 10));
    let mut map = arena.project.document(arena.project.find("map", "Map").unwrap()).body;
    map["play_area"] = json!([1.5, 1.5]);
    assert_eq!(in_the_room(arena.put("map", map)), (0, 10));
}

#[test]
fn a_core_is_not_put_in_its_teams_way() {
    assert_eq!(AsciiArena::new("Siege", &drawing("core-placed-in-the-way")).placed().rows(Red), [""; 0]);
}

#[test]
fn a_horde_gets_gates_beside_another_modes_spawns() {
    let mut arena = AsciiArena::new("Team Deathmatch", &drawing("horde-no-gate")).placed().and_arena("Second", "Horde");
    arena.id = arena.project.named("Second").unwrap();
    assert_eq!(arena.placed().rows(Red), [""; 0]);
}

#[test]
fn every_mode_is_as_symmetric_as_its_map() {
    for (mode, ground) in
        MODES.split('|').flat_map(|mode| [(mode, drawing("siege-placed-lopsided")), (mode, HALF_TURN.to_owned())])
    {
        let arena = AsciiArena::new(mode, &ground).placed();
        let plan = arena.plan();
        let grid = plan.ground.grid();
        // Only one team attacks the sites, so they are nearer to the other.
        let mirrored = || plan.markers.iter().filter(|placed| placed.kind.name != "bomb-site");
        let holds = |symmetry: Symmetry| {
            let image = |at| symmetry.carry(grid, at);
            let path = |placed: &arena_content::Placed| placed.marker.path(plan.project).unwrap_or_default();
            mirrored().all(|placed| {
                let is_its_twin = |twin: &arena_content::Placed| {
                    twin.marker.at == image(placed.marker.at)
                        && path(twin) == path(placed).into_iter().map(image).collect::<Vec<_>>()
                };
                plan.live(placed.kind.name).any(is_its_twin)
            })
        };
        let places: Vec<_> = mirrored().map(|placed| (&placed.marker.name, placed.marker.at)).collect();
        assert!(
            Symmetry::SWAPS.into_iter().any(|symmetry| symmetry.holds(grid) && holds(symmetry)),
            "{mode}: {places:?}"
        );
    }
}

#[test]
fn a_map_that_is_one_corridor_says_what_it_lacks() {
    let arena = AsciiArena::new("Siege", "aa.........bb");
    assert_contains(place_for_me(&arena.project, arena.id).unwrap_err().to_string(), "Map lacks an open space");
}

proptest! {
    #![proptest_config(crate::seeded(24))]
    #[test]
    fn any_roomy_map_ends_up_ready(cells in "[.]{72}[.........#~_]{360}", mode in MODES) {
        let rows: Vec<&str> = (0..18).map(|row| &cells[row * 24..][..24]).collect();
        prop_assert_eq!(AsciiArena::new(&mode, &rows.join(" ")).placed().rows(Red), Vec::<String>::new());
    }
}

#[test]
fn a_team_that_is_dealt_a_maps_one_starting_point_gets_as_many_spawns_as_the_other() {
    let arena = AsciiArena::new(
        "Team Deathmatch",
        &format!("##{} .....s{} {}", ".".repeat(28), ".".repeat(24), format!("{} ", ".".repeat(30)).repeat(12)),
    );
    let arena = arena.placed();
    let plan = arena.plan();
    let counts: Vec<usize> = plan.numbered_teams().map(|(team, _)| plan.of_team("spawn", team).count()).collect();
    assert_eq!(counts, [4, 4]);
}
