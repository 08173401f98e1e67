mod clones;
mod determinism;
mod disks;
mod frozen;
mod frozen_2;
mod golden;
mod limits;
mod locks;
mod outputs;
mod scale;

use arena_tests::{fuzz, sweep};

#[test]
fn whatever_the_checklist_passes_is_played_to_an_end_with_every_invariant_kept() {
    let report = sweep::run(0..32);
    assert!(report.faults.is_empty(), "{}", report.faults.join("\n"));
    assert_eq!(report.matches, 320, "{report:?}");
    let manual = include_str!("../../../../docs/reference/names.md");
    let unlisted: Vec<_> = report.events.keys().filter(|kind| !manual.contains(&format!("| `{kind}` |"))).collect();
    assert!(unlisted.is_empty(), "the manual lacks {unlisted:?}");
    assert!((1..report.hosted).contains(&report.paid), "{report:?}");
    assert!(
        ["left", "kill", "flag-taken", "slain", "chat"].iter().all(|kind| report.events.contains_key(*kind)),
        "{report:?}"
    );
}

#[test]
fn no_reader_panics_on_damaged_input() {
    let counts = fuzz::Fuzzer::new(&fuzz::sample_maps()).run(0..52 * fuzz::Reader::ALL.len() as u64);
    assert!(
        counts
            .iter()
            .all(|(reader, [taken, refused])| *taken > 0 && (*refused > 0 || *reader == fuzz::Reader::Protocol)),
        "{counts:?}"
    );
}

#[test]
fn a_walk_that_ends_just_inside_a_corner_is_not_clear() {
    let grid = arena_content::grid::Grid::from_rows(&["...", "...", "..#"]).unwrap();
    let clear = |end: f32| grid.clear_walk(arena_content::Vec2::splat(0.5), arena_content::Vec2::splat(end), 0.3);
    assert_eq!([clear(1.9), clear(2.1)], [true, false]);
}

#[test]
fn a_recording_that_a_newer_version_left_is_refused() {
    let fuzzer = fuzz::Fuzzer::new(&[]);
    let opens = |version: u32| {
        let (then, now) = (r#""format_version":1"#, format!(r#""format_version":{version}"#));
        fuzzer.takes(fuzz::Reader::Recording, |good| str::from_utf8(good).unwrap().replacen(then, &now, 1).into())
    };
    assert_eq!([1, 2].map(opens), [true, false]);
}
