use arena_content::records::Arena;
use arena_runtime::lab::{self, Batch};
use arena_runtime::{Compiled, Event, Match, Mechanics, Setup};
use arena_tests::{AsciiArena, TestMatch, soundness};
use more_asserts::{assert_gt, assert_lt};
use serde_json::json;
use std::collections::BTreeSet;
use tap::Tap;

#[test]
fn every_starter_arena_is_sound_on_a_few_matches() {
    let project = arena_content::stock::starter(Mechanics::standard().catalog()).unwrap();
    for (id, record) in project.all::<Arena>().filter(|(_, arena)| !arena.is_open_ended(&project)) {
        let arena = Compiled::new(&project, id, &Mechanics::standard()).unwrap();
        // A crew wins or loses as one, so its figures take more matches to settle.
        let matches = if arena.teams() == 1 { 160 } else { 20 };
        assert_eq!(soundness::faults(&arena, &soundness::batch(&arena, matches)), [""; 0], "{}", record.name);
        assert_eq!(soundness::wins_against_the_idle(&arena, 4), (arena.teams() != 1).then_some(4), "{}", record.name);
    }
}

#[test]
fn a_bot_that_fights_at_the_brink_does_not_sidestep_onto_floor_that_is_about_to_fall() {
    let arena = AsciiArena::starter("Sunken Vault Last Loser Standing").compile();
    assert_eq!(soundness::wins_against_the_idle(&arena, 60), Some(60));
}

#[test]
fn a_summary_is_the_same_on_any_number_of_threads() {
    let arena = AsciiArena::starter("Crossfire Capture the Flag").compile();
    let on = |threads| lab::run(&arena, Batch::of(9, 3).tap_mut(|batch| batch.threads = Some(threads)));
    assert_eq!(on(1).unwrap(), on(3).unwrap());
}

#[test]
fn bots_carry_a_flag_through_a_maze_of_one_cell_doors() {
    let maze = "
        aA.#...#...#.Bb
        ##.#.#.#._.#.##
        ...#.#.#._.#...
        .###.#.#._.###.
        .....#..._.....";
    let mut game =
        TestMatch::with(&AsciiArena::new("Capture the Flag", maze).set(json!({ "team_size": 1 })), Setup::bots_only(1));
    game.join(&[1]);
    assert_eq!(game.inner.play_out().winner.as_deref(), Some("Blue"));
}

#[test]
fn bots_hold_their_fire_without_a_line_of_sight() {
    let attacks =
        |drawing| TestMatch::new(&AsciiArena::new("Team Deathmatch", drawing), 1).seconds(40.0).count(Event::ATTACK);
    assert_eq!(attacks("a..#..b"), 0);
    assert!(attacks("a..~..b") > 0);
}

#[test]
fn a_bot_waits_out_its_reaction_time() {
    let first_attack = |reaction: f32| {
        let arena = AsciiArena::new("Team Deathmatch", "a..~..b").amend(
            "bot-skill",
            "Normal",
            "reaction_time",
            json!(reaction),
        );
        TestMatch::new(&arena.amend("kit", "Archer", "abilities", json!([])), 1)
            .until(Event::ATTACK)
            .inner
            .world()
            .tick()
    };
    assert_eq!(first_attack(2.5) - first_attack(0.5), 40);
}

#[test]
fn aim_error_makes_bots_miss() {
    let hit_share = |degrees: u32| {
        let arena =
            AsciiArena::new("Team Deathmatch", "a~~~~~~~~b").amend("bot-skill", "Normal", "aim_error", json!(degrees));
        let mut game = TestMatch::new(&arena, 1);
        game.seconds(120.0).count(Event::HIT) as f32 / game.count(Event::ATTACK) as f32
    };
    assert_gt!(hit_share(0), 0.7);
    assert_lt!(hit_share(40), 0.35);
}

#[test]
fn bots_attack_escort_and_defend() {
    let mut game =
        Match::new(AsciiArena::starter("Crossfire Capture the Flag").compile(), Setup::bots_only(2)).unwrap();
    let mut goals = BTreeSet::new();
    while game.outcome().is_none() {
        game.step(&[]);
        goals.extend(game.world().present().filter_map(|(id, _)| Some(game.bot_plan(id)?.goal)));
    }
    for goal in ["Going for the flag", "Bringing the flag home", "Escorting the carrier", "Defending the flag"] {
        assert!(goals.contains(goal), "{goal} is not among {goals:?}");
    }
}

#[test]
fn filling_evens_the_teams_and_a_late_person_replaces_a_bot() {
    let arena = AsciiArena::starter("Crossfire Team Deathmatch").set(json!({ "team_size": 8 }));
    let mut game = TestMatch::with(&arena, Setup::bots_only(1));
    let bots =
        |game: &TestMatch| [0, 1].map(|side| game.view(0).players.iter().filter(|p| p.bot && p.side.0 == side).count());
    game.join(&[0, 0, 0, 1]);
    assert_eq!(bots(&game), [5, 7]);
    game.join(&[1]);
    assert_eq!(bots(&game), [5, 6]);
}

#[test]
fn skill_and_gear_tell_in_a_few_matches() {
    for contest in &arena_tests::balance::contests()[..2] {
        assert!(contest.expected.contains(&contest.share(10)), "{}", contest.name);
    }
}

#[test]
fn bots_use_every_kits_ability_and_consumable_unless_their_skill_forbids() {
    let used = |skill: serde_json::Value| {
        let bag = ["Elixir", "Shield tonic", "Fire bomb"].map(|item| json!({ "item": item }));
        let classes = ["Archer", "Fighter", "Mage", "Healer", "Brawler", "Gunner"].map(|kit| json!({ "kit": kit }));
        let arena = AsciiArena::starter("Crossfire Team Deathmatch")
            .amend("kit", "Archer", "bag", json!(bag))
            .put("bot-skill", skill);
        let mut game = TestMatch::with(&arena.set(json!({ "team_size": 6, "classes": classes })), Setup::bots_only(1));
        game.seconds(150.0);
        let uses = game.log.iter().filter(|event| [Event::ABILITY, Event::ITEM_USED].contains(&event.kind));
        let name = |event: &Event| {
            if let Some(arena_runtime::Subject::Action(action)) = event.about {
                game.inner.arena().library[action].name.clone()
            } else {
                String::new()
            }
        };
        uses.map(name).collect::<BTreeSet<_>>()
    };
    let project = AsciiArena::starter("Crossfire Team Deathmatch").project;
    let abilities = project
        .all()
        // Heroes have a test of their own, in a match where they gain levels.
        .filter(|(_, kit): &(_, &arena_content::records::Kit)| kit.suggested_ranks.is_empty())
        .flat_map(|(_, kit)| &kit.abilities)
        .collect::<BTreeSet<_>>()
        .len();
    let all = used(json!({ "name": "Normal" }));
    assert_eq!(all.len(), abilities + 4, "{all:?}");
    assert_eq!(used(json!({ "name": "Normal", "uses_abilities": false, "uses_potions": false })), BTreeSet::new());
}

#[test]
fn a_bot_that_is_losing_retreats() {
    let retreats = |skill: &str| {
        let mut game = Match::new(
            AsciiArena::starter("Crossfire Team Deathmatch").set(json!({ "bots.skill": skill })).compile(),
            Setup::bots_only(1),
        )
        .unwrap();
        (0..2000).any(|_| {
            game.step(&[]);
            game.world().present().any(|(id, _)| game.bot_plan(id).unwrap().goal == "Retreating")
        })
    };
    assert_eq!([retreats("Normal"), retreats("Easy")], [true, false]);
}
