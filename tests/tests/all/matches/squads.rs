use arena_content::checklist::Level;
use arena_content::records::Marker;
use arena_runtime::{BotCount, BotPlan, Match, Setup};
use arena_tests::{AsciiArena, TestMatch, assert_contains, yardstick};
use more_asserts::{assert_ge, assert_gt, assert_lt};
use serde_json::json;
use std::collections::BTreeSet;

/// Attackers start in the south. Three lanes lead north, to a site at each side and to the defenders between them.
fn lanes() -> AsciiArena {
    let floor = [
        (2..68, 62..68),
        (4..8, 20..62),
        (33..37, 8..62),
        (62..66, 20..62),
        (2..18, 6..20),
        (52..68, 6..20),
        (18..52, 6..10),
        (8..62, 36..39),
    ];
    let crates = [(9, 15), (10, 15), (13, 10), (5, 11), (60, 15), (59, 15), (56, 10), (64, 11)];
    let letter = |x, y| match (x, y) {
        (33..38, 65) => 'a',
        (33..38, 7) => 'b',
        _ if !crates.contains(&(x, y)) && floor.iter().any(|(xs, ys)| xs.contains(&x) && ys.contains(&y)) => '.',
        _ => '#',
    };
    let rows: Vec<String> = (0..70).map(|y| (0..70).map(|x| letter(x, y)).collect()).collect();
    AsciiArena::new("Search and Destroy", &rows.join(" "))
        .marker("West", json!("bomb-site"), (9, 12), 0)
        .marker("East", json!("bomb-site"), (60, 12), 0)
        .set(json!({ "team_size": 5, "rounds.swap_after": 0 }))
}

fn plans(game: &Match) -> impl Iterator<Item = BotPlan> {
    game.world().present().filter(|(id, _)| game.world().body_of(*id).alive).filter_map(|(id, _)| game.bot_plan(id))
}

/// Every reason and squad's plan in a few matches, as lines.
fn all_that_they_say(arena: &AsciiArena, matches: u64) -> String {
    let (arena, mut said) = (arena.compile(), BTreeSet::new());
    for seed in 1..=matches {
        Match::new(arena.clone(), Setup::bots_only(seed)).unwrap().play_out_watched(|game| {
            if game.world().tick() % 10 == 0 {
                said.extend(plans(game).flat_map(|plan| [plan.reason.map(str::to_owned), plan.squad]).flatten());
            }
        });
    }
    said.into_iter().collect::<Vec<_>>().join("\n")
}

#[test]
fn squads_use_each_of_their_tactics_and_simple_bots_none() {
    let said = all_that_they_say(&lanes(), 6);
    let defence =
        ["hold East and West", "overlooks a way in", "early warning", "rotate to", "falling back", "behind cover"];
    let attack =
        ["by a flank", "from two sides", "feint at", "to draw the guards", "go in together", "less well guarded"];
    defence.into_iter().chain(attack).for_each(|phrase| assert_contains(&said, phrase));
    let simple = all_that_they_say(&lanes().set(json!({ "bots.style": "Simple" })), 1);
    assert!(defence.into_iter().chain(attack).all(|phrase| !simple.contains(phrase)), "{simple}");
}

#[test]
fn tactics_let_defenders_hold_sites_that_they_would_lose() {
    let share = |style| yardstick::defence(&lanes().set(json!({ "bots.style": style })), 12).share();
    let (simple, balanced) = (share("Simple"), share("Balanced"));
    assert_gt!(balanced, 0.25);
    assert_gt!(balanced, simple * 2.0);
}

#[test]
fn guards_rotate_for_an_attacker_whom_they_see_and_not_for_one_whom_they_do_not() {
    let arena = lanes().set(json!({ "team_size": 2, "bots.teams": [{ "team": 2, "count": 2 }] }));
    let mut game = TestMatch::with(&arena, Setup::new(1, BotCount::Authored));
    game.join(&[0]);
    let plan = |game: &mut TestMatch| plans(&game.inner).find_map(|plan| plan.squad).unwrap();
    assert_eq!(plan(game.put(0, 14, 37).seconds(20.0)), "hold East and West");
    assert_eq!(plan(game.put(0, 9, 12).seconds(1.0)), "rotate to West");
}

#[test]
fn balanced_bots_beat_simple_ones() {
    for name in ["Crossfire Team Deathmatch", "Crossfire Domination", "Plaza Kill Confirmed"] {
        assert_ge!(yardstick::contest(&AsciiArena::starter(name), ["Balanced", "Simple"], 8).share(), 0.7, "{name}");
    }
}

#[test]
fn styles_and_skills_differ_as_they_say() {
    let said = |settings| all_that_they_say(&AsciiArena::starter("Crossfire Team Deathmatch").set(settings), 1);
    let habits = ["lying in wait", "behind cover", "falling back", "by mistake"];
    let of = |settings| {
        let said = said(settings);
        habits.map(|habit| said.contains(habit))
    };
    assert_eq!(of(json!({})), [false, true, true, false]);
    assert_eq!(of(json!({ "bots.style": "Camper" })), [true, true, true, false]);
    assert_eq!(of(json!({ "bots.style": "Rusher" })), [false; 4]);
    assert_eq!(of(json!({ "bots.style": "Rusher", "bots.skill": "Easy" })), [false, false, false, true]);
    let flanks = |style| all_that_they_say(&lanes().set(json!({ "bots.style": style })), 1).contains("by a longer way");
    assert_eq!([flanks("Flanker"), flanks("Rusher")], [true, false]);
}

#[test]
fn a_bot_that_puts_the_objective_first_runs_past_an_enemy_whom_another_stops_to_fight() {
    let drawing = ["aA..........................................Bb", &"~".repeat(46), &".".repeat(46)].join(" ");
    let reached = |style| {
        let settings = json!({ "team_size": 1, "bots.teams": [{ "team": 1, "count": 1, "style": style }] });
        let mut game = TestMatch::with(
            &AsciiArena::new("Capture the Flag", &drawing).set(settings),
            Setup::new(1, BotCount::Authored),
        );
        game.join(&[1]);
        game.put(0, 14, 2).body_mut(0).strengthen(1e6, 0.0);
        game.seconds(25.0).count(arena_content::mechanics::flags::TAKEN)
    };
    assert_eq!([reached("Objective first").min(1), reached("Balanced")], [1, 0]);
}

#[test]
fn a_royale_lasts_until_the_ring_moves() {
    let alive = |style| {
        let arena = AsciiArena::starter("Windward Isle Battle Royale").set(json!({ "bots.style": style }));
        let mut game = Match::new(arena.compile(), Setup::bots_only(1)).unwrap();
        (0..3760).for_each(|_| _ = game.step(&[]));
        plans(&game).count()
    };
    assert_gt!(alive("Balanced"), 30);
    assert_lt!(alive("Simple"), 15);
}

/// A yard, with a room against its north side. The room's south wall has a door at each of these columns.
fn yard(doors: &[usize]) -> AsciiArena {
    let letter = |x, y| match (x, y) {
        (1, 20..24) => 'a',
        (38, 4..8) => 'b',
        (20 | 32, 0..12) => '#',
        (20..33, 12) if !doors.contains(&x) => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..32).map(|y| (0..40).map(|x| letter(x, y)).collect()).collect();
    AsciiArena::new("Search and Destroy", &rows.join(" "))
}

#[test]
fn the_checklist_warns_of_a_site_behind_one_narrow_door_and_place_for_me_puts_none_there() {
    let advice = |doors| yard(doors).marker("Vault", json!("bomb-site"), (26, 4), 0).rows(Level::Amber);
    assert_eq!(advice(&[26]), ["Vault has only one way in, 1 m wide, so it is easy to hold: open another"]);
    assert_eq!(advice(&[24, 29]), [""; 0]);
    let sites_inside = |doors| {
        let placed = yard(doors).placed();
        let sites = placed.project.all::<Marker>().filter(|(_, marker)| marker.kind.name == "bomb-site");
        sites.filter(|(_, site)| (20..32).contains(&site.at.cell().x) && site.at.cell().y < 12).count()
    };
    assert_eq!([sites_inside(&[26]), sites_inside(&[24, 29])], [0, 1]);
}

#[test]
fn a_playtest_shows_each_squads_plan_and_the_reason_of_the_bot_that_it_follows() {
    let mut window = arena_tests::Window::open(Some(&lanes().project));
    window.key(egui::Key::F5).expect("Click one to follow them").click("Oak");
    window.wait_for("Orange’s plan: hold East and West").wait_for("Oak: Watching a site, ");
}

#[test]
fn a_squad_does_not_trade_a_bow_for_a_sword() {
    let swords = |style: &str| {
        let arena = AsciiArena::starter("Plaza Bed Wars").set(json!({ "bots.style": style }));
        let usage = arena_tests::soundness::batch(&arena.compile(), 3).usage;
        usage.iter().any(|row| ["Iron sword", "War axe"].contains(&row.name.as_str()))
    };
    assert_eq!(["Simple", "Balanced"].map(swords), [true, false]);
}

#[test]
fn a_bot_plays_as_the_team_that_it_is_now_on_and_a_zombie_does_not_flee() {
    let flees = |style: &str| {
        let arena =
            AsciiArena::starter("Plaza Infection").set(json!({ "bots.teams": [{ "team": 2, "style": style }] }));
        let (mut game, mut ticks) = (Match::new(arena.compile(), Setup::bots_only(1)).unwrap(), 0);
        game.play_out_watched(|game| {
            let zombies = game.world().present().filter(|(_, player)| player.side.index() == 1);
            ticks += zombies.filter_map(|(id, _)| game.bot_plan(id)).filter(|plan| plan.goal == "Retreating").count();
        });
        ticks
    };
    assert_lt!(flees("Balanced") * 10, flees("Simple"));
}

#[test]
fn with_tactics_zombies_run_survivors_down_and_survivors_save_each_other() {
    let survivors_win = |[survivors, zombies]: [&str; 2]| {
        let styles = json!([{ "team": 1, "style": survivors }, { "team": 2, "style": zombies }]);
        let arena = AsciiArena::starter("Plaza Infection").set(json!({ "bots.teams": styles }));
        arena_tests::soundness::batch(&arena.compile(), 40).sides[0].wins
    };
    assert_lt!(survivors_win(["Simple", "Balanced"]), 8);
    assert_gt!(survivors_win(["Balanced", "Balanced"]), 12);
}

#[test]
fn attackers_who_see_a_defuse_go_to_stop_it() {
    let arena = lanes().compile();
    let stops_it = |seed| {
        let mut seen = false;
        Match::new(arena.clone(), Setup::bots_only(seed)).unwrap().play_out_watched(|game| {
            seen |= game.world().tick() % 5 == 0 && plans(game).any(|plan| plan.goal == "Stopping the defuse");
        });
        seen
    };
    assert!((1..=10).any(stops_it));
}
