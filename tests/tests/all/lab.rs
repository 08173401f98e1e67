use arena_content::Catalog;
use arena_content::bundle::Snapshot;
use arena_content::grid::{Cell, Grid, Terrain};
use arena_runtime::lab::{self, Batch, Contender, HeatKind, Matchups, Monitor, Run, Verdict};
use arena_runtime::replay::Replay;
use arena_runtime::view::Change;
use arena_runtime::{Match, PersonId, Setup, View, Viewer};
use arena_tests::{AsciiArena, TestMatch, lopsided, soundness, walks};
use more_asserts::assert_lt;
use serde_json::json;
use tap::Tap;

fn run(arena: &AsciiArena, batch: Batch) -> Run {
    lab::play(&arena.compile(), batch, &Monitor::default()).unwrap()
}

/// A run as it would be with these wins for two teams, and none drawn.
fn with_wins(wins: [u64; 2], planned: u64) -> lab::Summary {
    let mut json = json!(run(&AsciiArena::starter("Crossfire Capture the Flag"), Batch::of(1, 1)));
    (json["tally"]["wins"], json["tally"]["matches"], json["batch"]["matches"]) =
        (json!(wins), json!(wins[0] + wins[1]), json!(planned));
    serde_json::from_value::<Run>(json).unwrap().summary()
}

#[test]
fn a_verdict_is_given_only_at_the_planned_count() {
    let cases = [
        ([1020, 980], 2000, "Fair between bots: every side wins within 5 points of 50 %."),
        ([5200, 4800], 10_000, "Fair between bots: every side wins within 5 points of 50 %."),
        ([840, 1160], 2000, "Orange is favoured: it wins 58 % of decided matches (56 to 60 %)."),
        ([55, 45], 100, "Too few matches to say: run about 1,500 more."),
        ([90, 10], 2000, "No verdict until all 2,000 matches are played: 100 so far."),
    ];
    cases.into_iter().for_each(|(wins, planned, verdict)| assert_eq!(with_wins(wins, planned).verdict, verdict));
}

#[test]
fn a_moved_zone_is_detected_explained_and_mended_and_swapping_teams_swaps_the_result() {
    let [_, arena] = lopsided::all();
    let arena = arena.set(json!({ "win": { "type": "reach", "count": 60, "of": "points" } }));
    let [summary, swapped] = [&arena, &lopsided::swapped(&arena)].map(|arena| soundness::batch(&arena.compile(), 60));
    assert!(summary.verdict.starts_with("Blue is favoured"), "{summary}\n{swapped}");
    assert!(swapped.verdict.starts_with("Orange is favoured"), "{summary}\n{swapped}");
    assert!(summary.explanation.as_ref().unwrap().starts_with("Blue reaches Zone B "), "{summary}");
    let proposal = lab::find_fairer_layout_in(&arena.compile(), 660, &Monitor::default()).unwrap().unwrap();
    assert_lt!((proposal.after.sides[0].rate - 0.5).abs(), 0.2, "{}", proposal.after);
    assert_eq!(proposal.transaction.edits.len(), 1, "{}", proposal.after);
}

#[test]
fn with_nothing_to_move_no_fairer_layout_is_offered() {
    assert!(
        lab::find_fairer_layout_in(
            &AsciiArena::starter("Crossfire Team Deathmatch").compile(),
            40,
            &Monitor::default()
        )
        .unwrap()
        .is_none()
    );
}

#[test]
fn the_evidence_agrees_with_the_events() {
    let run = run(&AsciiArena::starter("Crossfire Capture the Flag"), Batch::of(6, 1));
    let (summary, tally) = (run.summary(), json!(run.tally));
    let sum = |field: &str| tally[field].as_array().unwrap().iter().filter_map(|count| count.as_u64()).sum::<u64>();
    assert_eq!(
        [sum("kills"), sum("deaths"), summary.lengths.iter().map(|bar| bar.1).sum()],
        [summary.events["kill"], summary.events["kill"] + summary.events.get("death").unwrap_or(&0), 6]
    );
    assert_eq!((summary.usage.iter().map(|row| row.kills).sum::<f64>() * 6.0).round() as u64, summary.events["kill"]);
    assert_eq!((summary.usage[0].name.as_str(), summary.objectives[0].first.iter().sum::<f64>()), ("Short bow", 1.0));
    let cold = |kind| {
        run.about
            .heat
            .levels(&run.tally, kind)
            .into_iter()
            .zip(run.about.heat.ground.chars())
            .all(|(level, ground)| ground != '#' || level == 0.0)
    };
    assert_eq!(HeatKind::ALL.map(cold), HeatKind::ALL.map(|_| true));
    assert_lt!(summary.first_fight_seconds.unwrap(), 20);
    let quickest = Match::new(
        AsciiArena::starter("Crossfire Capture the Flag").compile(),
        Setup::bots_only(summary.worth_watching[0].seed),
    )
    .unwrap()
    .play_out();
    assert_eq!(
        summary.worth_watching[0].what,
        format!("The quickest win: {} in {}", quickest.winner.unwrap(), arena_runtime::seconds(quickest.ticks).clock())
    );
}

#[test]
fn a_crew_gets_a_clear_rate_and_a_free_for_all_the_advantage_by_spawn() {
    let horde = soundness::batch(
        &AsciiArena::starter("Old Keep Horde").set(json!({ "mechanics.waves.stronger": 400 })).compile(),
        4,
    );
    assert_eq!(horde.fairness, Verdict::Cooperative, "{horde}");
    assert!(horde.verdict.starts_with("Bots clear 0.0 % of runs"), "{horde}");
    assert!(horde.verdict.ends_with(" waves."), "{horde}");
    // Whoever starts beside the chest gets the only bow.
    let duel = AsciiArena::new("Free-for-All", "s...........~~~~~~....s")
        .amend("mode", "Free-for-All", "settings.mechanics", json!({ "loot": {} }))
        .put("treasure-rule", json!({ "name": "Bows", "rows": [{ "item": "Storm bow" }] }));
    let duel = duel.marker("Chest", json!({ "type": "loot-area", "treasure": "Bows", "radius": 0 }), (1, 0), 0).set(json!({ "gear": "nothing", "max_players": 2, "min_players": 2, "win": { "type": "lead", "of": "kills", "after": 60 } }));
    let summary = soundness::batch(&duel.compile(), 20);
    assert!(summary.verdict.starts_with("s 0,0 is favoured"), "{summary}");
}

#[test]
fn shards_merge_into_exactly_the_whole_run() {
    let (arena, whole) = (AsciiArena::starter("Crossfire Control"), Batch::of(7, 5));
    let shards = [3, 1, 2].map(|index| run(&arena, whole.tap_mut(|batch| batch.shard = Some((index, 3)))));
    assert_eq!(Run::merge(&shards).unwrap(), run(&arena, whole));
    assert_eq!(Run::merge(&shards[..2]).unwrap_err().to_string(), "shard 2/3 is missing");
    let other = run(&arena.set(json!({ "team_size": 3 })), whole.tap_mut(|batch| batch.shard = Some((2, 3))));
    assert!(
        Run::merge(&[shards[0].clone(), shards[1].clone(), other])
            .unwrap_err()
            .to_string()
            .contains("not all of one run")
    );
}

#[test]
fn a_run_records_its_rules_version_and_shards_of_two_versions_are_refused() {
    let arena = AsciiArena::quick_duel();
    let mut shards = [1, 2].map(|index| run(&arena, Batch::of(2, 1).tap_mut(|batch| batch.shard = Some((index, 2)))));
    assert_eq!(json!(shards[0])["about"]["rules_version"], arena_runtime::RULES_VERSION);
    (shards[0].about.rules_version, shards[1].about.rules_version) = (4, 3);
    let refusal = Run::merge(&shards).unwrap_err().to_string();
    arena_tests::assert_contains(refusal, "(version 3: shard 2/2; version 4: shard 1/2)");
    shards[1].about.rules_version = 4;
    assert_eq!(Run::merge(&shards).unwrap().about.rules_version, 4);
}

#[test]
fn matchups_and_sweeps_show_what_a_mirror_match_hides() {
    let arena =
        AsciiArena::starter("Crossfire Team Deathmatch").set(json!({ "win": { "type": "reach", "count": 10 } }));
    let contenders = ["Archer", "Champion"]
        .map(|kit| Contender::default().tap_mut(|contender| contender.kit = arena.project.named(kit).ok()));
    let matchups = Matchups::play(&arena.compile(), &contenders, Batch::of(8, 1), &Monitor::default()).unwrap();
    assert_eq!(
        (matchups.rate(1, 0).unwrap()[0], matchups.usage.iter().map(|usage| usage[0].name.as_str()).collect()),
        (1.0, vec!["Short bow", "Storm bow"])
    );
    let swept = lab::sweep(&arena.compile(), "win.count", &[5.0, 25.0], Batch::of(4, 1), &Monitor::default()).unwrap();
    assert!(swept[0].1.median_seconds * 2 < swept[1].1.median_seconds);
}

#[test]
fn a_fingerprint_follows_what_is_played_and_not_what_is_said() {
    let fingerprint = |arena: AsciiArena| Snapshot::fingerprint_of(&arena.project, arena.id);
    let (arena, before) =
        (AsciiArena::starter("Crossfire Control"), fingerprint(AsciiArena::starter("Crossfire Control")));
    assert_eq!(
        fingerprint(arena.clone().amend("message", "Kill", "text", json!("Ouch")).amend(
            "item",
            "War axe",
            "value",
            json!(1)
        )),
        before
    );
    assert_ne!(fingerprint(arena.amend("item", "Short bow", "kind.attack.cooldown", json!(1))), before);
}

#[test]
fn a_saved_replay_shows_the_match_as_it_was() {
    let (folder, arena) =
        (tempfile::tempdir().unwrap(), AsciiArena::starter("Sunken Vault Last Loser Standing").compile());
    let path = folder.path().join("match.arenareplay");
    Replay::of_bots(arena.clone(), Setup::bots_only(3)).unwrap().save(&path).unwrap();
    let (replay, mut game) =
        (Replay::open(&path, Catalog::standard()).unwrap(), Match::new(arena, Setup::bots_only(3)).unwrap());
    for frame in 0..replay.frames().len() {
        game.step(&[]);
        assert_eq!(replay.frames()[frame].happenings, game.happenings(Viewer::Everything));
        if frame % 97 == 0 {
            assert_alike(replay.view_at(frame), game.view(Viewer::Everything));
        }
    }
    assert_eq!(Some(replay.header.result), game.result());
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    assert!(
        Replay::open(&path, Catalog::standard())
            .err()
            .unwrap()
            .to_string()
            .ends_with("the replay is damaged or cut short")
    );
}

/// Motion is kept to a hundredth, and all else exactly.
fn assert_alike(mut rebuilt: View, real: View) {
    for (body, real) in rebuilt.bodies.iter_mut().zip(&real.bodies) {
        assert_lt!(body.at.distance(real.at), 0.01);
        assert_lt!((body.health - real.health).abs(), 0.006);
        (body.at, body.facing, body.health, body.shield, body.height) =
            (real.at, real.facing, real.health, real.shield, real.height);
    }
    assert_eq!(rebuilt, real);
}

#[test]
fn changes_rebuild_a_players_view_through_json() {
    for arena in ["Three Rivers Siege", "Old Keep Zombies"] {
        let (mut game, mut last, mut rebuilt) =
            (TestMatch::with(&AsciiArena::starter(arena), Setup::bots_only(1)), View::default(), View::default());
        game.join(&[0]);
        for _ in 0..700 {
            let view = game.ticks(1).inner.view(Viewer::Person(PersonId(0)));
            let text = serde_json::to_string(&Change::between(Some(&last), &view, Vec::new())).unwrap();
            serde_json::from_str::<Change>(&text).unwrap().apply(&mut rebuilt).unwrap();
            assert_alike(rebuilt.clone(), view.clone());
            last = view;
        }
    }
}

#[test]
fn walks_equal_a_stars_among_600_pieces() {
    let grid =
        Grid::from_fn(70, 50, |cell| if cell.x % 17 == 5 && cell.y % 13 > 2 { Terrain::Wall } else { Terrain::Floor });
    assert!(walks::agree_among_pieces(
        &grid,
        &(0..40).map(|step| (Cell::new(step % 4, step), Cell::new(69 - step, 49 - step % 7))).collect::<Vec<_>>()
    ));
}

#[test]
fn a_sweep_can_vary_a_question_of_the_mode() {
    let when = json!({ "type": "every", "seconds": { "type": "answer", "question": "Wait" } });
    let script =
        json!({ "triggers": [{ "name": "End", "when": when, "do": [{ "type": "win", "team": { "type": "team" } }] }] });
    let arena = crate::matches::devices::yard("Team Deathmatch").amend(
        "mode",
        "Team Deathmatch",
        "questions",
        json!([{ "name": "Wait", "value": 9, "min": 1 }]),
    );
    let arena = crate::matches::triggers::try_scripted(&arena, script).unwrap().compile();
    let points = lab::sweep(&arena, "answers.Wait", &[2.0, 7.0], Batch::of(2, 1), &Monitor::default()).unwrap();
    assert_eq!(points[1].1.median_seconds - points[0].1.median_seconds, 5);
}

#[test]
fn a_verdict_agrees_with_a_plural_name() {
    let mut json = json!(run(&AsciiArena::starter("Plaza Infection"), Batch::of(1, 1)));
    (json["tally"]["wins"], json["tally"]["matches"], json["batch"]["matches"]) =
        (json!([1160, 840]), json!(2000), json!(2000));
    let verdict = serde_json::from_value::<Run>(json).unwrap().summary().verdict;
    assert_eq!(verdict, "Survivors are favoured: they win 58 % of decided matches (56 to 60 %).");
}
