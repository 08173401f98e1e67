use super::attacking;
use arena_content::Vec2;
use arena_content::checklist::Level::Amber;
use arena_content::grid::Cell;
use arena_runtime::world::SideId;
use arena_runtime::{Command, Entrant, Event, PersonId};
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::assert_lt;
use serde_json::json;
use tap::Tap;

/// Two teams who can build, with a kit that has one of each kind of attack.
fn yard(weapon: &str) -> AsciiArena {
    let drawing = vec![".".repeat(40); 30].join(" ").replacen("..........", "a........b", 1);
    let area = json!({ "type": "area", "range": 0, "radius": 3, "delay": 0 });
    let quake = json!({ "delivery": area, "effects": [{ "type": "damage", "amount": 30 }] });
    let bag = json!([{ "item": "Barricade", "count": 700 }]);
    AsciiArena::new("Team Deathmatch", &drawing)
        .amend("mode", "Team Deathmatch", "settings.mechanics", json!({ "building": {} }))
        .put("ability", json!({ "name": "Quake", "action": quake }))
        .put("kit", json!({ "name": "Archer", "gear": [weapon], "bag": bag, "abilities": ["Quake"] }))
}

fn health(game: &TestMatch, x: i32, y: i32) -> Option<f32> {
    game.inner.world().piece_at(Cell::new(x, y)).map(|piece| piece.health)
}

/// Person 0 stands at 10, 10, with their own, an ally's and an enemy's piece in a column two cells to the right.
fn three_pieces(weapon: &str) -> TestMatch {
    let mut game = yard(weapon).set(json!({ "fighter.level_bonus": 50 })).start_with([0, 0, 1].map(|team| {
        Entrant::default().tap_mut(|entrant| {
            (entrant.side, entrant.character) =
                (Some(SideId(team)), arena_content::Character::default().tap_mut(|character| character.level = 3))
        })
    }));
    for (person, y) in [(0, 9), (1, 10), (2, 11)] {
        game.put(person, 9, 10).build(person, 11, y).put(person, 20 + person as i32, 20);
    }
    game.put(0, 10, 10);
    game
}

fn column(game: &TestMatch) -> [f32; 3] {
    [9, 10, 11].map(|y| health(game, 11, y).unwrap())
}

fn swing(game: &mut TestMatch, aim: Vec2) -> &mut TestMatch {
    game.send(0, attacking(aim)).ticks(1).rest(0).seconds(1.0)
}

#[test]
fn an_area_at_bare_ground_hits_only_enemy_pieces_and_for_its_base_damage() {
    assert_eq!(column(three_pieces("Short bow").send(0, Command::Ability(0)).seconds(1.0)), [200.0, 200.0, 170.0]);
}

#[test]
fn a_sweep_hits_enemy_pieces_only_when_it_strikes_someone() {
    let mut game = three_pieces("Iron sword");
    assert_eq!(column(swing(&mut game, Vec2::X)), [200.0; 3]);
    assert_eq!(column(swing(game.put(2, 12, 10), Vec2::X)), [200.0, 200.0, 164.0]);
}

#[test]
fn a_shot_never_hits_a_piece_and_only_a_tall_one_stops_it() {
    let mut game = three_pieces("Short bow");
    assert_eq!((column(swing(game.put(2, 13, 13), Vec2::ONE)), game.count(Event::HIT)), ([200.0; 3], 1));
    let mut game = yard("Short bow").amend("item", "Barricade", "kind.tall", json!(true)).start(&[0, 1]);
    game.put(0, 10, 10).put(1, 13, 10).build(1, 12, 10);
    assert_eq!((health(swing(&mut game, Vec2::X), 12, 10), game.count(Event::HIT)), (Some(200.0), 0));
}

#[test]
fn the_601st_piece_is_refused_and_so_is_one_past_a_players_own_limit() {
    let told = |per_player: u32| {
        let mut game = yard("Short bow")
            .set(json!({ "mechanics.building.per_player": per_player, "mechanics.building.reach": 30 }))
            .start(&[0, 1]);
        game.put(0, 20, 3).put(1, 21, 3);
        (0..=per_player.min(600) as i32).for_each(|index| {
            _ = game.build(if per_player == 600 { index as u32 % 2 } else { 0 }, 5 + index % 30, 5 + index / 30)
        });
        (game.inner.world().pieces().len(), game.told(0))
    };
    assert_eq!(
        told(600),
        (600, vec!["Barricade cannot be placed: the match has as many pieces as it can hold".to_owned()])
    );
    assert_eq!(told(3), (3, vec!["Barricade cannot be placed: you have placed as many as you may".to_owned()]));
}

#[test]
fn the_bar_says_why_a_piece_cannot_go_somewhere() {
    let mut game = yard("Short bow").start(&[0, 1]);
    game.put(0, 2, 2).put(1, 3, 2).build(0, 2, 3);
    let reasons = [(3, 2), (1, 0), (2, 3), (9, 2), (4, 4)]
        .map(|(x, y)| game.pointing(0, x, y).rows[0].1.clone().unwrap_or_default());
    assert_eq!(
        reasons,
        [
            "someone is in the way",
            "it is too close to a spawn or a gate",
            "it needs free floor",
            "it is out of reach",
            ""
        ]
    );
    for form in ["edge-wall", "floor", "roof", "chest", "crafting-station"] {
        let mut game = yard("Short bow").amend("item", "Barricade", "kind.form", json!(form)).start(&[0]);
        assert_eq!(
            game.put(0, 5, 5).build(0, 6, 6).told(0),
            ["Barricade cannot be placed: only objects and build parts can be placed in a match"]
        );
    }
}

#[test]
fn a_piece_blocks_the_way_and_only_its_builder_takes_it_down() {
    let arena = yard("Short bow").set(json!({ "gear": "own" }));
    let character =
        arena_content::Character::default().tap_mut(|character| character.bag = vec![("Barricade".to_owned(), 3)]);
    let mut game = arena.start_with([0, 0].map(|team| {
        Entrant::default()
            .tap_mut(|entrant| (entrant.side, entrant.character) = (Some(SideId(team)), character.clone()))
    }));
    game.put(0, 5, 5).put(1, 7, 5).build(0, 6, 5).build(0, 4, 5).walk(0, 1.0, 0.0).seconds(2.0);
    assert_lt!(game.body(0).at.x, 6.0);
    assert_eq!(game.pointing(1, 6, 5).removal, None);
    let removal = game.pointing(0, 6, 5).removal.unwrap();
    assert_eq!(health(game.send(1, removal.clone()).ticks(1), 6, 5), Some(200.0));
    assert_eq!(health(game.send(0, removal).ticks(1), 6, 5), None);
    assert_eq!(game.inner.departure(PersonId(0)).unwrap().bag, [("Barricade".to_owned(), 2)]);
}

/// One monster at the far end of a corridor three cells wide, and a person who has walled off this many of them.
fn corridor(monster: &str, walled: i32) -> TestMatch {
    let arena = AsciiArena::field("Horde", 24, 3)
        .marker("Gate", json!("gate"), (22, 1), 0)
        .put("party", json!({ "name": "Shamblers", "members": [{ "monster": monster }] }));
    let mut game = arena
        .set(json!({ "mechanics.waves.pause": 1, "mechanics.building.health": 60, "fighter.health": 9000 }))
        .start(&[0]);
    (0..walled).for_each(|y| _ = game.put(0, 14, 1).build(0, 16, y));
    game.put(0, 3, 0);
    game
}

#[test]
fn a_monster_walks_round_a_wall_when_it_can_and_breaks_through_when_it_cannot() {
    for monster in ["Shambler", "Spitter"] {
        assert_eq!(corridor(monster, 2).until(Event::HIT).count(Event::PIECE_HIT), 0, "{monster}");
        assert_eq!(corridor(monster, 3).until(Event::HIT).count(Event::PIECE_BROKEN), 1, "{monster}");
    }
}

#[test]
fn a_monster_stops_breaking_once_a_way_round_opens() {
    let mut game = corridor("Shambler", 3);
    let removal = game.until(Event::PIECE_HIT).put(0, 13, 1).pointing(0, 16, 2).removal.unwrap();
    assert_eq!(game.send(0, removal).until(Event::HIT).count(Event::PIECE_BROKEN), 0);
}

#[test]
fn no_piece_is_safe_from_a_monsters_blast() {
    let mut game = corridor("Dragon", 2);
    let wall = |game: &TestMatch| [0, 1].map(|y| health(game, 16, y));
    let before = wall(&game);
    assert!(before.iter().all(Option::is_some), "{before:?}");
    let after = wall(game.put(0, 15, 0).until(Event::BLAST));
    assert!(after.iter().all(|health| *health < Some(60.0)), "{after:?}");
}

#[test]
fn a_camp_monster_attacks_the_piece_that_keeps_it_from_its_attacker() {
    let arena = yard("Short bow").amend(
        "mode",
        "Team Deathmatch",
        "settings.mechanics",
        json!({ "building": {}, "camps": {} }),
    );
    let mut game = arena
        .marker("Den", json!({ "type": "camp", "monsters": [{ "monster": "Wolf" }], "spread": 0 }), (6, 29), 0)
        .start(&[0]);
    for (x, y) in [(0, 27), (1, 27), (2, 27), (2, 28), (2, 29)] {
        game.put(0, 0, 29).build(0, x, y);
    }
    swing(&mut game, Vec2::X).until(Event::PIECE_HIT);
}

#[test]
fn building_with_no_source_of_pieces_is_amber() {
    let row = "Building is allowed, and no kit, loot or shop has a piece".to_owned();
    let bare = AsciiArena::field("Horde", 9, 9).set(json!({ "kit": "Archer" }));
    assert!(bare.rows(Amber).contains(&row), "{:?}", bare.rows(Amber));
    let rows = bare.fix("Turn it off").rows(Amber);
    assert!(!rows.contains(&row), "{rows:?}");
    assert!(!AsciiArena::field("Horde", 9, 9).rows(Amber).contains(&row));
}
