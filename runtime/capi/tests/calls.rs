//! The library, called as C would call it.

#![allow(clippy::undocumented_unsafe_blocks)]

use arena::*;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::path::Path;
use std::ptr::{null, null_mut};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const FLAGS: &CStr = c"Crossfire Capture the Flag";

fn frozen() -> Vec<u8> {
    std::fs::read(Path::new(HERE).join("../../tests/frozen/1/game.arenapack")).unwrap()
}

fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

/// What a call writes to its last argument, or its status and message.
fn get<T>(call: impl FnOnce(*mut T) -> ArenaStatus) -> Result<T, (ArenaStatus, String)> {
    let mut out = MaybeUninit::uninit();
    match call(out.as_mut_ptr()) {
        ArenaStatus::Ok => Ok(unsafe { out.assume_init() }),
        status => Err((status, text(arena_error()))),
    }
}

fn list<T: Copy>(call: impl FnOnce(*mut *const T, *mut usize) -> ArenaStatus) -> Vec<T> {
    let mut count = 0;
    let first = get(|first| call(first, &mut count)).unwrap();
    unsafe { std::slice::from_raw_parts(first, count) }.to_vec()
}

/// Its bundle is freed at once.
fn start(arena: &CStr, rules_only: bool) -> Result<*mut ArenaMatch, (ArenaStatus, String)> {
    let (bytes, start) = (frozen(), if rules_only { arena_match_start_rules_only } else { arena_match_start });
    let bundle = get(|out| unsafe { arena_bundle_read(bytes.as_ptr(), bytes.len(), out) }).unwrap();
    let game = get(|out| unsafe { start(bundle, arena.as_ptr(), 7, ARENA_BOTS_FILL, out) });
    unsafe { arena_bundle_free(bundle) };
    game
}

fn step(game: *mut ArenaMatch) -> ArenaPhase {
    get(|phase| unsafe { arena_match_step(game, phase) }).unwrap()
}

#[track_caller]
fn assert_fails(status: ArenaStatus, expected: ArenaStatus, words: &str) {
    assert!(status == expected && text(arena_error()).contains(words), "{status:?}: {}", text(arena_error()));
}

#[test]
fn the_header_is_that_of_the_source() {
    let (config, path) =
        (cbindgen::Config::from_file(Path::new(HERE).join("cbindgen.toml")), Path::new(HERE).join("include/arena.h"));
    let (builder, mut header) = (cbindgen::Builder::new().with_src(Path::new(HERE).join("src/lib.rs")), Vec::new());
    builder.with_config(config.unwrap()).generate().unwrap().write(&mut header);
    if std::env::var_os("ARENA_WRITE_HEADER").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == header, "run ARENA_WRITE_HEADER=1 cargo test -p arena-capi");
}

#[test]
fn a_full_match_is_the_same_as_in_rust() {
    let mechanics = arena_runtime::Mechanics::standard();
    let project = arena_content::bundle::from_bytes(frozen(), mechanics.catalog()).unwrap().project;
    let arena =
        arena_runtime::Compiled::new(&project, project.named(FLAGS.to_str().unwrap()).unwrap(), &mechanics).unwrap();
    let result = arena_runtime::Match::new(arena, arena_runtime::Setup::bots_only(7)).unwrap().play_out();
    let (game, mut captures) = (start(FLAGS, false).unwrap(), 0);
    loop {
        let phase = step(game);
        let events = list(|events, count| unsafe { arena_match_events(game, ARENA_NONE, events, count) });
        captures += events
            .iter()
            .filter(|event| text(event.kind) == "flag-captured" && !text(event.message).is_empty())
            .count();
        if phase == ArenaPhase::Over {
            break;
        }
    }
    let view = get(|view| unsafe { arena_match_view(game, ARENA_NONE, view) }).unwrap();
    let json = text(get(|json| unsafe { arena_match_result_json(game, json) }).unwrap());
    assert_eq!(json, serde_json::json!(result).to_string());
    let winner = text(unsafe { *view.sides.add(view.winner as usize) }.name);
    assert_eq!(
        (view.tick, Some(winner), captures as u64),
        (result.ticks, result.winner, result.events["flag-captured"])
    );
    unsafe { arena_match_free(game) };
}

#[test]
fn a_person_joins_walks_talks_and_leaves() {
    let game = start(FLAGS, false).unwrap();
    let me = get(|out| unsafe { arena_match_add_player(game, c"Åsa".as_ptr(), 1, out) }).unwrap();
    let find = || {
        let view = get(|view| unsafe { arena_match_view(game, ARENA_NONE, view) }).unwrap();
        let bodies = unsafe { std::slice::from_raw_parts(view.bodies, view.body_count) };
        bodies.iter().find(|body| body.player == me).map(|body| (text(body.name), body.at.y))
    };
    while step(game) != ArenaPhase::Live {}
    let (before, input) =
        (find().unwrap(), ArenaInput { movement: ArenaVector { x: 0.0, y: 1.0 }, ..Default::default() });
    unsafe { [arena_match_input(game, me, &input), arena_match_command(game, me, cr#"{"say": "Hej"}"#.as_ptr())] };
    step(game);
    let events = list(|events, count| unsafe { arena_match_events(game, me, events, count) });
    assert!(events.iter().any(|event| event.player == me && text(event.message).contains("Hej")));
    assert!(before.0 == "Åsa" && find().unwrap().1 > before.1);
    assert!(text(get(|json| unsafe { arena_match_view_json(game, me, json) }).unwrap()).contains("\"abilities\""));
    assert_eq!(unsafe { arena_match_remove_player(game, me) }, ArenaStatus::Ok);
    step(game);
    assert_eq!(find(), None);
    assert_fails(
        unsafe { arena_match_input(game, me, &input) },
        ArenaStatus::NotFound,
        "not someone whom you have added",
    );
    unsafe { arena_match_free(game) };
}

#[test]
fn a_reported_death_is_a_kill_and_brings_a_spawn() {
    let game = start(FLAGS, true).unwrap();
    while step(game) != ArenaPhase::Live {}
    let view = get(|view| unsafe { arena_match_view(game, ARENA_NONE, view) }).unwrap();
    let players = unsafe { std::slice::from_raw_parts(view.players, view.player_count) };
    let [player, by] = [0, 1].map(|side| players.iter().find(|player| player.side == side).unwrap().id);
    assert!(get(|advice| unsafe { arena_match_advice(game, by, advice) }).is_ok());
    let death = ArenaReport { kind: ArenaReportKind::Died as u32, player, by, ..Default::default() };
    assert_eq!(unsafe { arena_match_report(game, &death) }, ArenaStatus::Ok);
    let mut asked = Vec::new();
    for _ in 0..400 {
        step(game);
        let requests = list(|requests, count| unsafe { arena_match_requests(game, requests, count) });
        asked.extend(requests.iter().filter(|it| it.player == player).map(|it| (it.kind, text(it.name))));
    }
    let expected = [(ArenaRequestKind::Remove, ""), (ArenaRequestKind::Spawn, ""), (ArenaRequestKind::Kit, "Archer")];
    assert_eq!(asked[..3], expected.map(|(kind, name)| (kind, name.to_owned())));
    unsafe { arena_match_free(game) };
}

#[test]
fn nulls_bad_numbers_and_damaged_bundles_are_errors() {
    use ArenaStatus::{BadFile, NotFound, Refused};
    let (game, full, bytes) = (start(FLAGS, true).unwrap(), start(FLAGS, false).unwrap(), frozen());
    let (mut bundle, mut number, mut other) = (null_mut(), 0, null_mut());
    step(game);
    step(full);
    let body = ArenaReport { amount: -1.0, ..Default::default() };
    let hurt = ArenaReport { kind: ArenaReportKind::Hurt as u32, ..body };
    let nowhere = ArenaVector { x: f32::NAN, y: 0.0 };
    unsafe {
        assert_fails(arena_bundle_open(null(), &mut bundle), Refused, "path is null");
        assert_fails(arena_bundle_open(c"\xff".as_ptr(), &mut bundle), Refused, "not UTF-8");
        assert_fails(arena_bundle_open(CString::new(HERE).unwrap().as_ptr(), &mut bundle), BadFile, HERE);
        assert_fails(arena_bundle_read(bytes.as_ptr(), bytes.len() / 2, &mut bundle), BadFile, "the bundle");
        assert_fails(arena_bundle_read(bytes.as_ptr(), usize::MAX, &mut bundle), Refused, "length");
        assert!(bundle.is_null());
        assert_fails(arena_match_start(bundle, FLAGS.as_ptr(), 1, 0, &mut other), Refused, "bundle is null");
        assert_fails(arena_match_step(null_mut(), null_mut()), Refused, "game is null");
        assert_fails(arena_match_step(game, null_mut()), Refused, "phase is null");
        assert_fails(arena_match_add_player(game, c"A".as_ptr(), 2, &mut number), NotFound, "no team 2");
        assert_fails(arena_match_command(game, 0, c"{".as_ptr()), Refused, "not a command");
        assert_fails(arena_match_report(game, &ArenaReport { kind: 99, ..body }), Refused, "kind is 99");
        assert_fails(arena_match_report(game, &ArenaReport { player: 65_536, ..body }), NotFound, "no player 65536");
        assert_fails(arena_match_report(game, &ArenaReport { at: nowhere, ..body }), Refused, "at must be");
        assert_fails(arena_match_report(game, &ArenaReport { amount: f32::NAN, ..body }), Refused, "NaN");
        assert_fails(arena_match_report(game, &hurt), Refused, "-1 is not");
        assert_fails(arena_match_report(full, &body), Refused, "a full match");
        [game, full, null_mut()].into_iter().for_each(|game| arena_match_free(game));
    }
    assert_eq!(start(c"Crossfire Capture the Flags", true).unwrap_err().0, NotFound);
    assert!(start(c"Three Rivers Siege", true).unwrap_err().1.contains("need our combat"));
}
