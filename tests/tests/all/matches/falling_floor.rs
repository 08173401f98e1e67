use arena_content::Vec2;
use arena_content::checklist::Level::Red;
use arena_content::grid::Cell;
use arena_content::mechanics::floor::{
    BLACKOUT, CROWNED, DROP, FALL, FIGHT, LAST_STANDING, NOBODY, SHATTERED, WARNING,
};
use arena_runtime::view::Figure;
use arena_runtime::{Buttons, Command, Event, Intent};
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::assert_gt;
use serde_json::json;

/// The column and the row of the platform's middle.
pub const MIDDLE: i32 = 16;

/// The map is all wall, since a platform needs no room on it.
fn platform() -> AsciiArena {
    AsciiArena::new("Last Loser Standing", "###").placed()
}

pub fn punch(game: &mut TestMatch, person: u32) -> &mut TestMatch {
    game.send(
        person,
        Intent { aim: Vec2::X, buttons: Buttons { attack: true, ..Buttons::default() }, ..Intent::default() },
    )
}

pub fn take_the_crown(game: &mut TestMatch, person: u32) -> &mut TestMatch {
    punch(game.put(person, MIDDLE - 1, MIDDLE), person).until(SHATTERED).interact(person).until(CROWNED)
}

fn fighting(players: usize) -> TestMatch {
    let mut game = platform().start(&vec![0; players]);
    game.until(FIGHT);
    game
}

fn says(game: &TestMatch) -> String {
    game.view(0)
        .shapes
        .into_iter()
        .find_map(|shape| if let Figure::Head { says, .. } = shape.figure { Some(says) } else { None })
        .unwrap()
}

fn in_the_core(game: &mut TestMatch) -> &mut TestMatch {
    game.put(0, MIDDLE - 2, MIDDLE).put(1, MIDDLE + 2, MIDDLE)
}

#[test]
fn the_default_timeline_holds_to_the_tick_and_nobody_wins_when_the_core_falls() {
    let mut game = platform().start(&[0, 0]);
    let (start, mut timeline) = (game.inner.world().tick(), vec![]);
    assert_eq!(game.count(BLACKOUT), 1);
    let shapes = game.view(0).shapes;
    assert!(shapes.iter().any(|shape| matches!(shape.figure, Figure::Curtain { .. })), "{shapes:?}");
    for kind in [DROP, FIGHT, WARNING, FALL, WARNING, FALL, WARNING, FALL, WARNING, FALL, NOBODY, Event::NOBODY_WINS] {
        timeline.push(game.until(kind).inner.world().tick() - start);
        if kind == FIGHT {
            in_the_core(&mut game);
        }
    }
    assert_eq!(timeline, [60, 180, 480, 540, 840, 900, 1200, 1260, 1560, 1620, 1621, 1741]);
    let shapes = game.view(0).shapes;
    assert_eq!(says(&game), "");
    assert!(shapes.iter().any(|shape| matches!(shape.figure, Figure::Case { .. })), "{shapes:?}");
    assert!(shapes.iter().all(|shape| !matches!(shape.figure, Figure::Tiles { .. })), "{shapes:?}");
}

#[test]
fn everyone_drops_from_a_height_onto_a_circle_with_weapons_near_the_centre() {
    let (mut game, middle) = (platform().start(&[0; 5]), Cell::new(MIDDLE, MIDDLE).centre());
    let weapons = game.inner.world().pickups();
    assert_eq!(weapons.len(), 6);
    for distance in weapons.iter().map(|weapon| weapon.at.distance(middle)) {
        assert!((1.19..4.31).contains(&distance), "{distance}");
    }
    assert_eq!((game.until(DROP).view(0).bodies[0].height, says(&game).as_str()), (40.0, "LAST LOSER STANDING"));
    let facing_in =
        |game: &TestMatch, person| (game.body(person).at + game.body(person).facing * 7.0).distance(middle) < 0.01;
    assert!((0..5).all(|person| facing_in(&game, person)));
    assert!(facing_in(game.walk(0, 1.0, 0.0).seconds(2.8), 0));
    assert_gt!(game.view(0).bodies[0].height, 0.0);
    assert!(!facing_in(game.seconds(0.2), 0));
    assert_eq!(game.view(0).bodies[0].height, 0.0);
}

#[test]
fn attacking_does_not_end_the_protection() {
    let mut game = platform().start(&[0, 0]);
    game.until(DROP).put(0, 12, 12).put(1, 13, 12);
    punch(&mut game, 0).attack(1, 0).seconds(5.95);
    assert_eq!((game.count(Event::HIT), game.seconds(0.5).count(Event::HIT)), (0, 2));
}

#[test]
fn a_warned_ring_flashes_red_and_black_and_takes_its_weapons_with_it() {
    let mut game = platform()
        .set(json!({ "mechanics.falling-floor.weapons_from": 8.4, "mechanics.falling-floor.weapons_to": 8.5 }))
        .start(&[0, 0]);
    in_the_core(game.until(FIGHT)).until(WARNING);
    let colours = (0..11)
        .map(|_| {
            let colour = String::from(game.view(0).shapes[3].colour);
            game.ticks(1);
            colour
        })
        .collect::<Vec<_>>();
    assert_eq!(colours, [vec!["#e5232d"; 5], vec!["#000000"; 5], vec!["#e5232d"]].concat());
    assert_eq!(
        (says(&game).as_str(), game.inner.world().pickups().len(), game.until(FALL).inner.world().pickups().len()),
        ("THE FLOOR IS LEAVING", 3, 0)
    );
}

#[test]
fn a_shove_is_credited_4_9_s_before_the_fall_and_not_5_1_s_before() {
    let kills = |ticks: u32| {
        let mut game = fighting(3);
        punch(game.put(0, 12, 12).put(1, 13, 12), 0).ticks(1).rest(0).ticks(ticks - 1).put(1, 1, 1).ticks(1);
        (game.body(1).alive, game.player(0).kills, game.player(0).earnings.silver)
    };
    assert_eq!([kills(98), kills(102)], [(false, 1, 100), (false, 0, 0)]);
}

#[test]
fn a_hammer_knocks_someone_off_the_edge_and_the_announcer_takes_each_kill_in_turn() {
    let mut game = platform().set(json!({ "mechanics.falling-floor.weapons": ["Hammer"] })).start(&[0, 0]);
    let hammer = game.until(FIGHT).inner.world().pickups()[0].at;
    game.body_mut(0).at = hammer;
    punch(game.interact(0).ticks(1).put(0, MIDDLE + 8, MIDDLE).put(1, MIDDLE + 9, MIDDLE), 0).until(Event::KILL);
    assert_eq!((says(&game).as_str(), game.own(1).free_camera), ("P0 +$100", false));
    assert_eq!(
        (says(game.seconds(4.95)).as_str(), says(game.ticks(1)).as_str(), game.own(1).free_camera),
        ("P0 +$100", "BREAK THE GLASS", true)
    );
}

#[test]
fn a_crown_won_at_once_from_someone_who_never_touched_a_key_is_not_paid() {
    let mut game = fighting(2);
    let prizes = take_the_crown(game.kill(1), 0).until(Event::WON).inner.result().unwrap().prizes;
    assert_eq!(prizes.withheld.unwrap(), "No prizes are paid, because fewer than two sides really played.");
}

#[test]
fn the_case_cannot_be_broken_early_and_only_the_survivor_takes_the_crown() {
    // With no weapon in reach of the case, Interact picks none up, and it takes six punches.
    let mut game = platform().set(json!({ "mechanics.falling-floor.weapons_from": 4 })).start(&[0, 0]);
    game.until(FIGHT);
    game.stir(&[1]);
    assert_eq!(punch(game.put(0, MIDDLE - 1, MIDDLE).put(1, MIDDLE + 1, MIDDLE), 0).seconds(10.0).count(Event::HIT), 0);
    game.rest(0).kill(1).interact(1).interact(0).seconds(20.0);
    assert_eq!([LAST_STANDING, WARNING, CROWNED].map(|kind| game.count(kind)), [1, 0, 0]);
    punch(&mut game, 0).until(SHATTERED).rest(0).seconds(2.0);
    assert_eq!(
        (game.count(Event::HIT), game.count(CROWNED), game.own(0).prompt.unwrap().as_str(), game.own(1).prompt),
        (6, 0, "TAKE THE CROWN", None)
    );
    assert_eq!((says(game.interact(0).ticks(1)).as_str(), game.seconds(5.95).inner.outcome()), ("P0 WINS", None));
    let result = game.ticks(1).inner.result().unwrap();
    assert_eq!(
        (result.winner.as_deref(), result.prizes.paid[0].silver, game.view(1).blocks[0].rows[0].0.as_str()),
        (Some("P0"), 300, "P0  WINNER")
    );
}

#[test]
fn a_survivor_who_dies_leaves_or_dawdles_gets_no_crown() {
    let fates: [fn(&mut TestMatch) -> &mut TestMatch; 3] =
        [|game| game.kill(0), |game| game.send(0, Command::Leave).ticks(1), |game| game.seconds(60.0)];
    for fate in fates {
        assert_eq!(fate(fighting(2).kill(1)).count(NOBODY), 1);
    }
    assert_eq!(fighting(2).kill(1).seconds(59.95).count(NOBODY), 0);
}

#[test]
fn a_piece_left_out_of_the_order_never_falls() {
    let mut game = platform().amend("marker", "Platform 1", "kind.falls", json!(["inner-ring"])).start(&[0, 0]);
    in_the_core(game.until(FIGHT)).seconds(120.0);
    assert_eq!(
        (game.count(FALL), [2, 4, 6].map(|out| game.inner.world().grid().is_floor(Cell::new(MIDDLE + out, MIDDLE)))),
        (1, [true, false, true])
    );
    assert_eq!(AsciiArena::new("Last Loser Standing", "...").rows(Red), ["There is no platform yet"]);
}

#[test]
fn a_time_limit_ends_it_before_the_floor_does() {
    let ways = json!([{ "type": "achieve", "feat": "crown" }, { "type": "lead", "of": "kills", "after": 12 }]);
    let mut game = platform().set(json!({ "win": { "type": "group", "ways": ways } })).start(&[0, 1, 2]);
    game.until(FIGHT).put(0, 12, 12).put(1, 13, 12).attack(0, 1).ticks(1).rest(0).kill(1);
    let result = game.seconds(4.0).inner.result().unwrap();
    assert_eq!((result.ended_by, result.winner.as_deref()), (arena_runtime::EndedBy::Time, Some("P0")));
}

#[test]
fn sudden_death_ends_with_the_next_kill_and_nobody_has_the_crown() {
    let settings = json!({ "win": { "type": "lead", "of": "kills", "after": 12 }, "sudden_death": 60 });
    let mut game = platform().set(settings).start(&[0, 1, 2]);
    game.until(Event::SUDDEN_DEATH).put(0, 12, 12).put(1, 13, 12).attack(0, 1).ticks(1).rest(0).kill(1);
    let result = game.inner.result().unwrap();
    assert_eq!((result.winner.as_deref(), result.sides[0].counters["crown"]), (Some("P0"), 0));
}

#[test]
fn a_glass_case_that_a_trigger_clears_away_is_shattered() {
    assert_eq!(super::triggers::with_monsters_cleared(&platform()).start(&[0, 0]).seconds(2.0).count(SHATTERED), 1);
}

#[test]
fn a_trigger_walls_over_none_of_the_platforms_spawns() {
    let wall = json!({ "type": "set-cells", "metres": 3, "place": { "type": "random-player" } });
    let script = json!({ "triggers": [{ "when": { "type": "every", "seconds": 0.5 }, "do": [wall] }] });
    let mut game = super::triggers::try_scripted(&platform(), script).unwrap().start(&[0, 0]);
    let world = game.seconds(3.0).inner.world();
    let is_a_wall = |cell: &Cell| world.grid().terrain(*cell) == arena_content::grid::Terrain::Wall;
    assert_gt!(world.grid().cells().filter(is_a_wall).count(), 10);
    assert_eq!(world.spawns_of(arena_runtime::world::SideId(0)).map(Cell::at).find(is_a_wall), None);
}
