//! `sweep [MATCHES] [FIRST SEED]`: made-up arenas and unruly players, checked at every tick.

use arena_tests::sweep::{self, MATCHES_AN_ARENA};
use std::process::ExitCode;

// Much of its time goes to making views and throwing them away.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let argument =
        |place, usual| std::env::args().nth(place).map_or(usual, |text| text.parse().expect("a whole number"));
    let (arenas, first): (u64, u64) = (u64::div_ceil(argument(1, 100_000), MATCHES_AN_ARENA), argument(2, 0));
    let report = sweep::run(first..first + arenas);
    report.faults.iter().for_each(|fault| println!("{fault}"));
    println!(
        "{} hosted games, of which {} paid; {} matches, {} ticks, {} kinds of event, {} arenas thrown away as not ready, {} faults",
        report.hosted,
        report.paid,
        report.matches,
        report.ticks,
        report.events.len(),
        report.not_ready,
        report.faults.len()
    );
    ExitCode::from(u8::from(!report.faults.is_empty()))
}
