use arena_content::checklist::Level::{Amber, Red};
use arena_content::mechanics::lanes::WAVE;
use arena_content::mechanics::structures::{DESTROYED, TEAM_OUT};
use arena_runtime::view::Figure;
use arena_runtime::world::{Body, BodyId};
use arena_runtime::{EndedBy, Event, Match, Setup};
use arena_tests::{AsciiArena, TestMatch};
use more_asserts::{assert_gt, assert_lt};
use serde_json::{Value, json};

fn field() -> AsciiArena {
    let (open, walled) = (".".repeat(60), format!("{}#{}", ".".repeat(29), ".".repeat(30)));
    let rows = [vec![format!("a{}b", ".".repeat(58))], vec![walled; 5], vec![open; 19]].concat();
    AsciiArena::new("Siege", &rows.join(" "))
}

fn structure(role: &str, monster: &str, protector: Option<&str>) -> Value {
    json!({ "type": role, "monster": monster, "protected_by": protector })
}

/// Unarmed Cores at either end, and spawners that never send anything.
fn siege() -> AsciiArena {
    let idle = json!({ "type": "spawner", "first_after": 3600, "waves": [{ "party": "One" }] });
    field()
        .put("party", json!({ "name": "One", "members": [{ "monster": "Footman" }] }))
        .marker("Blue Core", structure("core", "Barracks", None), (2, 10), 1)
        .marker("Orange Core", structure("core", "Barracks", None), (57, 10), 2)
        .marker("Blue spawner", idle.clone(), (5, 3), 1)
        .marker("Orange spawner", idle, (54, 3), 2)
}

/// Blue sends one footman at once, along these waypoints.
fn marching(arena: AsciiArena, lane: Value) -> AsciiArena {
    arena.marker(
        "Blue spawner",
        json!({ "type": "spawner", "first_after": 0, "every": 3600, "waves": [{ "party": "One" }], "lane": lane }),
        (5, 3),
        1,
    )
}

fn at(game: &TestMatch, x: i32, y: i32) -> Option<&Body> {
    game.inner.world().structures().find(|body| body.at == arena_content::grid::Cell::new(x, y).centre())
}

fn id_at(game: &TestMatch, x: i32, y: i32) -> BodyId {
    at(game, x, y).unwrap().id
}

fn footman(game: &TestMatch) -> &Body {
    game.monsters("Footman")[0]
}

#[test]
fn one_monster_serves_every_team_and_graphic_and_tint_change_only_the_look() {
    let dressed = json!({ "type": "tower", "monster": "Tower", "graphic": "skull", "tint": "#00ff00" });
    let mut game = siege()
        .marker("Ours", structure("tower", "Tower", None), (10, 12), 1)
        .marker("Theirs", dressed, (45, 12), 2)
        .start(&[0, 0]);
    game.put(0, 12, 12).put(1, 42, 12).seconds(1.2);
    assert_eq!([0, 1].map(|person| game.body(person).vigour() < 1.0), [false, true]);
    let view = game.view(0);
    let look =
        |name: &str| view.bodies.iter().find(|body| body.name == name).map(|body| body.look.clone().unwrap()).unwrap();
    assert_eq!(
        (look("Ours").icon.as_str(), look("Theirs").icon.as_str(), look("Theirs").colour.0),
        ("castle-turret", "skull", [0, 255, 0])
    );
}

#[test]
fn a_protected_tower_takes_no_damage_until_its_protector_falls() {
    let arena = siege().marker("Outer", structure("tower", "Barracks", None), (40, 12), 2).marker(
        "Inner",
        structure("tower", "Barracks", Some("Outer")),
        (50, 12),
        2,
    );
    let mut game = arena.start(&[0]);
    let punch = arena_runtime::Intent {
        aim: arena_content::Vec2::X,
        buttons: arena_runtime::Buttons { attack: true, ..Default::default() },
        ..Default::default()
    };
    assert_eq!(game.put(0, 48, 12).walk(0, 1.0, 0.0).seconds(0.2).send(0, punch).seconds(2.0).count(Event::HIT), 0);
    let outer = id_at(&game, 40, 12);
    assert_eq!(game.finish(0, outer).player(0).score, 300);
    assert!(game.put(0, 48, 12).walk(0, 1.0, 0.0).seconds(0.2).send(0, punch).seconds(2.0).count(Event::HIT) > 2);
}

#[test]
fn a_tower_cannot_be_outranged_unless_the_author_says_so() {
    for allowed in [false, true] {
        let settings = json!({ "gear": "kit", "mechanics.structures.can_be_outranged": allowed });
        let mut game =
            siege().marker("Tower", structure("tower", "Tower", None), (45, 12), 2).set(settings).start(&[0, 1]);
        assert_eq!(game.put(0, 34, 12).put(1, 50, 12).attack(0, 1).seconds(2.0).count(Event::HIT) > 0, allowed);
    }
}

#[test]
fn structures_that_protect_each_other_in_a_circle_are_refused() {
    let arena = siege().marker("A", structure("tower", "Tower", None), (10, 12), 1).marker(
        "B",
        structure("tower", "Tower", Some("A")),
        (14, 12),
        1,
    );
    let protected_by = |name: &str| {
        arena.try_put("marker", json!({ "name": "A", "map": "Map", "at": [10.5, 12.5], "kind": structure("tower", "Tower", Some(name)) })).err().unwrap()
    };
    arena_tests::assert_contains(protected_by("B"), "kind.protected_by: A and B would protect each other in a circle");
    arena_tests::assert_contains(protected_by("A"), "kind.protected_by: a structure cannot protect itself");
    assert!(protected_by("Blue spawner").contains("must be a tower, barracks or Core on the same map"));
}

#[test]
fn a_wave_walks_round_a_wall_to_its_waypoints_and_then_attacks_the_nearest_open_structure() {
    let arena = siege().marker("Outer", structure("tower", "Barracks", None), (48, 20), 2).marker(
        "Inner",
        structure("tower", "Barracks", Some("Outer")),
        (48, 3),
        2,
    );
    let mut game = marching(
        arena.amend("marker", "Orange Core", "kind.protected_by", json!("Inner")).amend(
            "monster",
            "Barracks",
            "health",
            json!(20),
        ),
        json!([[38.5, 3.5]]),
    )
    .start(&[0]);
    assert!((0..400).any(|_| {
        game.ticks(1)
            .monsters("Footman")
            .first()
            .is_some_and(|creep| creep.at.distance(arena_content::Vec2::new(38.5, 3.5)) < 2.6)
    }));
    game.until(DESTROYED);
    assert_eq!([at(&game, 48, 20).is_some(), at(&game, 48, 3).is_some()], [false, true]);
    assert_eq!(game.until(Event::WON).count(DESTROYED), 3);
}

#[test]
fn creeps_resume_the_lane_after_a_lure() {
    let mut game = marching(siege(), json!([[5.5, 8.5], [50.5, 8.5]]))
        .set(json!({ "fighter.speed": 3.2, "fighter.health": 9999 }))
        .start(&[1]);
    game.put(0, 15, 11).until(Event::HIT).walk(0, 0.0, 1.0).seconds(2.0);
    assert!(footman(&game).at.y > 12.0, "it was lured");
    assert_gt!(game.seconds(12.0).monsters("Footman")[0].at.x, 25.0);
    assert_lt!((footman(&game).at.y - 8.5).abs(), 1.0);
}

#[test]
fn creeps_resume_the_lane_after_a_structure_on_it_falls() {
    let arena = siege().marker("Gate", structure("tower", "Barracks", None), (20, 8), 2).amend(
        "monster",
        "Barracks",
        "health",
        json!(20),
    );
    let mut game = marching(arena, json!([[5.5, 8.5], [35.5, 8.5], [35.5, 22.5]])).start(&[0]);
    assert!(footman(game.until(DESTROYED).seconds(8.5)).at.distance(arena_content::Vec2::new(35.5, 19.0)) < 3.0);
}

#[test]
fn a_later_wave_row_replaces_the_earlier_and_waves_grow() {
    let waves = json!({ "type": "spawner", "first_after": 0, "every": 3, "lane": [[50.5, 8.5]], "waves": [{ "from_wave": 3, "party": "Spirit wolves" }, { "party": "One" }] });
    let mut game =
        siege().marker("Blue spawner", waves, (5, 3), 1).set(json!({ "mechanics.lanes.growth": 10 })).start(&[0]);
    game.seconds(11.0);
    assert_eq!(
        game.monsters("Footman").iter().map(|creep| creep.full_health().round()).collect::<Vec<_>>(),
        [130.0, 143.0]
    );
    assert_eq!(game.monsters("Spirit wolf").len(), 4);
}

#[test]
fn a_spawner_with_no_lane_acts_as_a_gate() {
    let arena = marching(siege(), json!([]));
    assert!(
        arena
            .rows(Amber)
            .contains(&"Blue spawner has no lane, so it will act as a gate: its monsters hunt players".to_owned())
    );
    assert!(arena.start(&[1]).put(0, 20, 22).until(Event::HIT).body(0).vigour() < 1.0);
}

#[test]
fn destroying_a_barracks_stops_its_waves() {
    let spawner = json!({ "type": "spawner", "first_after": 0, "every": 2, "stops_with": "Hall", "waves": [{ "party": "One" }], "lane": [[5.5, 1.5]] });
    let mut game = siege()
        .marker("Hall", structure("barracks", "Barracks", None), (20, 22), 1)
        .marker("Blue spawner", spawner, (5, 3), 1)
        .start(&[1]);
    let hall = id_at(&game, 20, 22);
    assert_eq!(game.seconds(3.0).finish(0, hall).seconds(10.0).count(WAVE), 2);
}

#[test]
fn a_team_without_its_core_is_out_and_the_last_with_one_wins() {
    let teams = json!({ "teams": [{ "name": "Blue" }, { "name": "Orange" }, { "name": "Pink" }] });
    let arena = siege().marker("Pink Core", structure("core", "Barracks", None), (30, 20), 3).marker(
        "c",
        json!("spawn"),
        (30, 23),
        3,
    );
    let mut game = arena
        .marker("Pink spawner", json!({ "type": "spawner", "waves": [{ "party": "One" }] }), (34, 23), 3)
        .set(teams)
        .start(&[0, 1, 2]);
    let [pink, orange] = [id_at(&game, 30, 20), id_at(&game, 57, 10)];
    game.finish(0, pink).seconds(20.0);
    assert_eq!((game.count(TEAM_OUT), game.body(2).alive, game.count(WAVE), game.inner.outcome()), (1, false, 0, None));
    let result = game.finish(0, orange).inner.result().unwrap();
    assert_eq!((result.winner.as_deref(), result.ended_by), (Some("Blue"), EndedBy::Objective));
    assert_eq!(result.sides.iter().map(|side| side.place).collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn two_cores_that_fall_together_draw_and_at_the_time_limit_structure_health_decides() {
    let mut game = siege().start(&[0, 1]);
    for core in [id_at(&game, 2, 10), id_at(&game, 57, 10)] {
        game.inner.world_mut().body_mut(core).health = 0.0;
    }
    assert_eq!(game.ticks(1).count(Event::DRAW), 1);
    let timed = marching(siege(), json!([[50.5, 8.5]]))
        .set(json!({ "win": { "type": "lead", "of": "structure-health", "after": 30 } }));
    assert_eq!(timed.start(&[0, 1]).seconds(31.0).inner.result().unwrap().winner.as_deref(), Some("Blue"));
}

#[test]
fn a_towers_range_shows_when_near_and_it_warns_whom_it_turns_on() {
    let mut game = siege().marker("Tower", structure("tower", "Tower", None), (45, 12), 2).start(&[0, 1]);
    let heat = |game: &TestMatch, person| {
        game.view(person).shapes.iter().find_map(|shape| {
            if let Figure::Range { heat, .. } = shape.figure { Some((heat, shape.colour.0[0] == 255)) } else { None }
        })
    };
    assert_eq!(heat(game.put(0, 20, 12).ticks(1), 0), None);
    assert!(heat(game.put(0, 35, 12).put(1, 44, 14).ticks(1), 0).is_some_and(|(heat, red)| heat < 0.5 && red));
    assert_eq!((heat(&game, 1), game.own(0).alarm), (Some((0.1, false)), false));
    assert_eq!(game.put(0, 40, 12).until(Event::TARGETED).told(0), ["Tower has turned its fire on you"]);
    assert_eq!((heat(&game, 0), game.own(0).alarm, game.told(1).len()), (Some((1.0, true)), true, 0));
}

#[test]
fn a_tower_shoots_creeps_first_unless_a_player_hurts_one_of_its_own() {
    let arena = siege().marker("Tower", structure("tower", "Tower", None), (10, 8), 2).amend(
        "monster",
        "Footman",
        "health",
        json!(9999),
    );
    let mut game = marching(arena, json!([[9.5, 6.5]])).start(&[0, 1]);
    assert_eq!(game.seconds(1.0).put(0, 12, 9).put(1, 13, 9).seconds(3.0).count(Event::TARGETED), 0);
    assert_eq!(game.attack(0, 1).seconds(1.0).count(Event::TARGETED), 1);
}

#[test]
fn the_core_is_scenery_in_another_mode() {
    let with_core = AsciiArena::new("Team Deathmatch", "a.........b ...........").marker(
        "Core",
        structure("core", "Core", None),
        (5, 0),
        2,
    );
    let mut game = with_core.clone().start(&[0, 1]);
    assert!(
        game.view(0)
            .shapes
            .iter()
            .any(|shape| matches!(&shape.figure, Figure::Scenery { look } if look.icon == "diamond"))
    );
    assert!(game.put(0, 2, 0).put(1, 8, 0).attack(0, 1).until(Event::KILL).body(0).vigour() == 1.0);
    let hash = |arena: AsciiArena| Match::new(arena.compile(), Setup::bots_only(1)).unwrap().play_out().state_hash;
    assert_eq!(hash(with_core.clone()), hash(with_core.remove("marker", "Core")));
}

#[test]
fn the_checklist_knows_what_a_siege_lacks() {
    let towers_only = field().marker("T", structure("tower", "Tower", None), (9, 9), 1).marker(
        "Orange Core",
        structure("core", "Core", None),
        (50, 9),
        2,
    );
    assert_eq!(
        towers_only.rows(Red),
        ["Blue needs a Core", "Blue needs a creep spawner", "Orange needs a creep spawner"]
    );
    let half_made = siege().marker("T", json!("tower"), (9, 9), 1).marker(
        "S",
        json!({ "type": "spawner", "lane": [[29.5, 3.5]] }),
        (9, 5),
        1,
    );
    assert_eq!(
        half_made.rows(Red),
        ["T has no monster", "S has no monster party", "S has a waypoint, number 1, that is in a wall"]
    );
    assert_eq!(half_made.fix("Use the stock one").fix("Use the stock waves").fix("Move to floor").rows(Red), [""; 0]);
    assert_eq!(siege().marker("T", structure("tower", "Tower", None), (0, 0), 1).rows(Red), ["a 0,0 is under T"]);
    let plugged = AsciiArena::new("Siege", "a.........b")
        .marker("T", structure("tower", "Tower", None), (3, 0), 1)
        .marker("C", structure("core", "Core", None), (7, 0), 2);
    assert!(plugged.rows(Red).contains(&"T blocks the only way out from a 0,0".to_owned()));
}

#[test]
fn bots_push_farm_gather_recall_defend_and_finish() {
    let (mut game, mut goals) = (
        Match::new(AsciiArena::starter("Three Rivers Siege").compile(), Setup::bots_only(2)).unwrap(),
        std::collections::BTreeSet::new(),
    );
    while game.outcome().is_none() {
        game.step(&[]);
        goals.extend(game.world().present().filter_map(|(id, _)| Some(game.bot_plan(id)?.goal)));
    }
    for goal in [
        "Pushing a lane",
        "Farming a camp",
        "Gathering for the monster",
        "Slaying the monster",
        "Recalling",
        "Defending",
        "Attacking a structure",
    ] {
        assert!(goals.contains(goal), "{goal} is not among {goals:?}");
    }
    assert!(
        game.world().present().all(|(id, bot)| bot.belongings.all_worn().count()
            + game.view(arena_runtime::Viewer::Over(id)).own.unwrap().abilities.len()
            >= 5),
        "each has bought gear and spells"
    );
}

#[test]
fn a_bot_with_no_wave_keeps_out_of_a_towers_fire() {
    let mut game = TestMatch::new(
        &siege()
            .amend("marker", "Orange Core", "kind.monster", json!("Core"))
            .set(json!({ "team_size": 1, "min_players": 1, "bots.teams": [{ "team": 1, "count": 1 }] })),
        0,
    );
    game.inner = Match::new(game.inner.arena().clone(), Setup::new(1, arena_runtime::BotCount::Authored)).unwrap();
    game.seconds(90.0);
    let world = game.inner.world();
    let bot = world.body_of(world.present().next().unwrap().0);
    assert_gt!(bot.at.x, 44.0);
    assert_eq!(game.count(Event::HIT), 0);
}

#[test]
fn creeps_that_are_walking_stop_dead_when_a_round_ends() {
    let mut game =
        AsciiArena::starter("Three Rivers Siege").set(json!({ "rounds.on": true, "rounds.time": 10 })).start(&[0, 1]);
    let places = |game: &TestMatch| game.inner.world().living().map(|(_, body)| body.at).collect::<Vec<_>>();
    let (earlier, at_the_end) = (places(game.seconds(9.9)), places(game.seconds(0.2)));
    assert_ne!(earlier, at_the_end);
    assert_eq!(at_the_end, places(game.seconds(2.0)));
}

#[test]
fn a_structure_opens_once_all_or_any_of_its_protectors_have_fallen() {
    let guarded = |opens_after: &str| {
        let core = json!({ "type": "core", "monster": "Barracks", "protected_by": "North", "also_protected_by": ["South"], "opens_after": opens_after });
        let towers = siege().marker("North", structure("tower", "Barracks", None), (50, 8), 2);
        towers.marker("South", structure("tower", "Barracks", None), (50, 14), 2).amend(
            "marker",
            "Orange Core",
            "kind",
            core,
        )
    };
    let protection = |opens_after| {
        let mut game = guarded(opens_after).start(&[0, 1]);
        let at = |game: &TestMatch, x: f32| game.monsters("Barracks").iter().find(|body| body.at.x == x).unwrap().id;
        [0, 1].map(|_| {
            let (tower, core) = (at(&game, 50.5), at(&game, 57.5));
            game.finish(0, tower).ticks(1).inner.world().body(core).protected_until > 0
        })
    };
    assert_eq!([protection("all"), protection("any")], [[true, false], [false, false]]);
    let circle = json!({ "name": "South", "map": "Map", "at": [50, 14], "kind": { "type": "tower", "also_protected_by": ["North", "Orange Core"] } });
    arena_tests::assert_contains(
        guarded("all").try_put("marker", circle).err().unwrap(),
        "also_protected_by: South and Orange Core would protect each other",
    );
}

#[test]
fn a_team_whose_core_a_trigger_clears_away_is_out() {
    assert_eq!(super::triggers::with_monsters_cleared(&siege()).start(&[0, 1]).seconds(2.0).count(TEAM_OUT), 2);
}
