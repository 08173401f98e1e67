use super::{on, race, until_sure};
use arena_content::ErrorKind;
use arena_runtime::lab::{self, Batch, CauseKind, Mark, Monitor, Verdict};
use arena_runtime::{Match, Setup};
use arena_tests::{AsciiArena, assert_contains, planted};
use more_asserts::{assert_gt, assert_lt};
use serde_json::json;

#[test]
fn a_run_stops_once_it_is_sure_at_the_same_match_on_any_number_of_threads() {
    let (lopsided, even) = (until_sure(&race(4)).summary(), until_sure(&race(12)));
    assert_contains(&lopsided.verdict, "Blue is favoured");
    assert_lt!(lopsided.matches, 60);
    assert_eq!((even.summary().fairness, even.batch.matches), (Verdict::Fair, even.tally.matches));
    let alone = lab::play(&race(12).compile(), on(1, Batch::until_sure(1)), &Monitor::default()).unwrap();
    assert_eq!(alone.tally, even.tally);
    let mut short = Batch::until_sure(1);
    short.matches = 30;
    assert_contains(lab::run(&race(12).compile(), short).unwrap().verdict, "Too close to call in 30 matches");
}

#[test]
fn a_cause_has_a_place_and_a_replay_and_a_fair_arena_has_none() {
    let (arena, mut run) = (race(4).compile(), until_sure(&race(4)));
    let causes = lab::explain(&arena, &run, &Monitor::default()).unwrap();
    assert_eq!((causes[0].kind, causes[0].at.cell().x), (CauseKind::Distance, 4));
    assert_contains(&causes[0].sentence, "Blue can reach Hill, at 4, 2, 3.6 s sooner than Orange. Move Hill to 12, 2");
    assert!((causes[0].low..=causes[0].high).contains(&causes[0].points) && causes[0].low > 10.0, "{causes:?}");
    let shown = Match::new(arena.clone(), Setup::bots_only(causes[0].seed.unwrap())).unwrap().play_out();
    assert_eq!(shown.winner.as_deref(), Some("Blue"));
    run.batch = on(3, run.batch);
    assert_eq!(lab::explain(&arena, &run, &Monitor::default()).unwrap(), causes);
    assert_eq!(lab::explain(&race(12).compile(), &until_sure(&race(12)), &Monitor::default()).unwrap(), []);
}

#[test]
fn two_causes_are_both_named_and_their_points_add_up() {
    let arena = race(9).set(json!({ "bots.teams": [{ "team": 2, "skill": "Easy" }] }));
    let run = until_sure(&arena);
    let causes = lab::explain(&arena.compile(), &run, &Monitor::default()).unwrap();
    let mut kinds: Vec<_> = causes.iter().map(|cause| cause.kind).filter(|kind| *kind != CauseKind::Unknown).collect();
    kinds.sort();
    assert_eq!(kinds, [CauseKind::Distance, CauseKind::Bots], "{causes:?}");
    assert!((30.0..=50.1).contains(&causes.iter().map(|cause| cause.points).sum::<f64>()), "{causes:?}");
}

#[test]
fn what_no_experiment_explains_is_unknown() {
    let blue = json!({ "type": "players-on", "team": { "type": "team", "number": 1 } });
    let gift = json!({ "type": "give-item", "players": blue, "item": { "item": "Dragon plate" } });
    let script = json!({ "triggers": [{ "name": "Armour", "when": "spawns", "do": [gift] }] });
    let arena = crate::matches::triggers::try_scripted(&race(12), script).unwrap();
    let causes = lab::explain(&arena.compile(), &until_sure(&arena), &Monitor::default()).unwrap();
    assert_eq!(causes.iter().map(|cause| cause.kind).collect::<Vec<_>>(), [CauseKind::Unknown]);
    assert_contains(&causes[0].sentence, "so it lies in the team’s role or rules");
}

#[test]
fn planted_walls_and_markers_are_told_apart() {
    for (kind, seed) in [(CauseKind::Chokepoint, 2), (CauseKind::Pickups, 2), (CauseKind::Structures, 1)] {
        let arena = planted::arena(kind, seed);
        let causes = lab::explain(&arena.compile(), &until_sure(&arena), &Monitor::default()).unwrap();
        assert_eq!(causes[0].kind, kind, "{causes:?}");
    }
}

fn mends(arena: &AsciiArena, threads: usize) -> Vec<lab::Mend> {
    lab::mend(&arena.compile(), on(threads, Batch::of(8000, 1)), &Monitor::default()).unwrap()
}

#[test]
fn a_mend_makes_it_fair_and_leaves_what_is_locked() {
    let arena = race(7);
    let [offers, again] = [1, 2].map(|threads| mends(&arena, threads));
    assert_eq!((offers[0].sentence.as_str(), offers[0].after.fairness), ("Move Hill to 12, 2", Verdict::Fair));
    assert_eq!(json!(offers), json!(again));
    assert_eq!(until_sure(&arena.apply(&offers[0].transaction)).summary().fairness, Verdict::Fair);

    let locked = race(7).amend("marker", "Map/Hill", "locked", json!(true));
    let others = mends(&locked, 2);
    assert_gt!(others.len(), 0);
    for offer in others {
        assert!(
            !offer.marks.iter().any(|mark| matches!(mark, Mark::Moved { from, .. } if from.cell().x == 7)),
            "{offer:?}"
        );
        assert_contains(offer.sentence, "spawn");
    }
}

#[test]
fn terrain_is_locked_by_its_map_or_by_an_area_and_a_lock_makes_no_run_stale() {
    let (arena, [inside, outside]) = (race(12), [(3, 1), (9, 1)].map(|(x, y)| arena_content::grid::Cell::new(x, y)));
    let area = arena.clone().marker("Keep", json!("area"), (3, 2), 0);
    let kept = area.clone().amend("marker", "Map/Keep", "locked", json!(true));
    let whole = area.clone().amend("map", "Map", "locked", json!(true));
    let locks = |arena: &AsciiArena| [inside, outside].map(|cell| arena.plan().is_terrain_locked(cell));
    assert_eq!([&area, &kept, &whole].map(locks), [[false, false], [true, false], [true, true]]);
    let fingerprint = |arena: &AsciiArena| arena_content::bundle::Snapshot::fingerprint_of(&arena.project, arena.id);
    assert_eq!([&kept, &whole].map(fingerprint), [&area, &area].map(fingerprint));
}

#[test]
fn a_search_tells_what_it_has_confirmed_before_it_ends() {
    let (arena, monitor) = (race(7), Monitor::default());
    let causes = lab::explain(&arena.compile(), &until_sure(&arena), &monitor).unwrap();
    assert!(matches!(monitor.take_interim(), Some(lab::Interim::Causes(first)) if first[0] == causes[0]));
    let offers = lab::mend(&arena.compile(), Batch::of(8000, 1), &monitor).unwrap();
    assert!(matches!(monitor.take_interim(), Some(lab::Interim::Mends(first)) if json!(first) == json!(offers)));
    assert!(monitor.take_interim().is_none());
}

#[test]
fn a_cancelled_search_stops() {
    let (arena, run, monitor) = (race(4).compile(), until_sure(&race(4)), Monitor::default());
    monitor.cancel();
    let errors = [lab::explain(&arena, &run, &monitor).err(), lab::mend(&arena, Batch::of(8000, 1), &monitor).err()];
    assert_eq!((errors.map(|error| error.unwrap().kind()), monitor.played()), ([ErrorKind::Cancelled; 2], 0));
}
