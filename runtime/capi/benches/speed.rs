//! What the C library costs: `cargo bench -p arena-capi`.

#![allow(clippy::undocumented_unsafe_blocks)]

use arena::*;
use arena_content::records::Arena;
use arena_content::{Plan, Project, bundle};
use arena_runtime::rules_only::Report;
use arena_runtime::{Compiled, Match, Mechanics, Setup};
use cpu_time::ProcessTime;
use std::ffi::CString;
use std::ptr::null_mut;
use std::sync::Arc;

const SEEDS: u64 = 20;
const TURNS: usize = 7;

/// The starter with eight a side, in Rust and as the library has it.
struct Both {
    project: Project,
    bundle: *mut ArenaBundle,
}

impl Both {
    fn new() -> Both {
        let starter = arena_content::stock::starter(Mechanics::standard().catalog()).unwrap();
        let grown = starter
            .all::<Arena>()
            .filter_map(|(id, _)| Plan::new(&starter, id).ok().filter(|plan| plan.teams().len() == 2));
        let project = grown
            .fold(starter.clone(), |project, plan| project.apply(&plan.set("team_size", 8.into()).unwrap()).unwrap());
        let folder = tempfile::tempdir().unwrap();
        let (mut store, file) = (
            arena_content::Store::create(&folder.path().join("p.arena"), &project).unwrap(),
            folder.path().join("p.arenapack"),
        );
        bundle::publish(&mut store, &file, "").unwrap();
        let (bytes, mut bundle) = (std::fs::read(file).unwrap(), null_mut());
        assert_eq!(unsafe { arena_bundle_read(bytes.as_ptr(), bytes.len(), &mut bundle) }, ArenaStatus::Ok);
        Both { project, bundle }
    }

    fn in_rust(&self, name: &str) -> Arc<Compiled> {
        Compiled::new(&self.project, self.project.named(name).unwrap(), &Mechanics::standard()).unwrap()
    }

    fn in_c(&self, name: &str, seed: u64, rules_only: bool) -> *mut ArenaMatch {
        let (start, mut game) = (if rules_only { arena_match_start_rules_only } else { arena_match_start }, null_mut());
        assert_eq!(
            unsafe { start(self.bundle, CString::new(name).unwrap().as_ptr(), seed, ARENA_BOTS_FILL, &mut game) },
            ArenaStatus::Ok
        );
        game
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The library's speed as a share of Rust's, in the middle one of several turns.
fn full_match(both: &Both, name: &str) -> f64 {
    let arena = both.in_rust(name);
    let rust = || (0..SEEDS).for_each(|seed| _ = Match::new(arena.clone(), Setup::bots_only(seed)).unwrap().play_out());
    let c = || {
        for game in (0..SEEDS).map(|seed| both.in_c(name, seed, false)) {
            let mut phase = ArenaPhase::Waiting;
            while phase != ArenaPhase::Over && unsafe { arena_match_step(game, &mut phase) } == ArenaStatus::Ok {}
            unsafe { arena_match_free(game) };
        }
    };
    let mut shares: Vec<f64> = (0..TURNS).map(|_| seconds(rust) / seconds(c)).collect();
    shares.sort_by(f64::total_cmp);
    shares[TURNS / 2]
}

fn for_c(report: &Report) -> Option<ArenaReport> {
    let (blank, by) =
        (ArenaReport::default(), |by: Option<arena_runtime::world::PlayerId>| by.map_or(ARENA_NONE, |by| by.0.into()));
    Some(match *report {
        Report::Body(body) => ArenaReport {
            player: body.player.0.into(),
            at: body.at.into(),
            input: body.intent.into(),
            amount: body.health?,
            ..blank
        },
        Report::Hurt { player, by: attacker, amount, .. } => ArenaReport {
            kind: ArenaReportKind::Hurt as u32,
            player: player.0.into(),
            by: by(attacker),
            amount,
            ..blank
        },
        Report::Died { player, by: killer } => {
            ArenaReport { kind: ArenaReportKind::Died as u32, player: player.0.into(), by: by(killer), ..blank }
        }
        _ => return None,
    })
}

/// The microseconds that a recorded tick takes: its reports, the step, and reading the requests and events.
fn rules_only_tick(both: &Both, name: &str) -> f64 {
    let mut full = Match::new(both.in_rust(name), Setup::bots_only(1)).unwrap();
    let next = || full.outcome().is_none().then(|| full.step_reporting(&[]).iter().filter_map(for_c).collect());
    let ticks: Vec<Vec<ArenaReport>> = std::iter::from_fn(next).collect();
    let play = |game| {
        let (mut phase, mut requests, mut events, mut count) =
            (ArenaPhase::Waiting, std::ptr::null(), std::ptr::null(), 0);
        for reports in &ticks {
            unsafe {
                reports.iter().for_each(|report| _ = arena_match_report(game, report));
                arena_match_step(game, &mut phase);
                arena_match_requests(game, &mut requests, &mut count);
                arena_match_events(game, ARENA_NONE, &mut events, &mut count);
            }
        }
        unsafe { arena_match_free(game) };
    };
    seconds(|| (0..SEEDS).for_each(|_| play(both.in_c(name, 1, true)))) / (SEEDS as usize * ticks.len()) as f64 * 1e6
}

fn main() {
    let both = Both::new();
    for name in ["Crossfire Capture the Flag", "Foundry Hardpoint", "Plaza Kill Confirmed"] {
        let (share, tick) = (full_match(&both, name) * 100.0, rules_only_tick(&both, name));
        println!("{name}, 16 players: a full match at {share:.0} % of Rust's speed; a rules-only tick in {tick:.1} µs");
    }
}
