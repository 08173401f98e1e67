//! How fast whole starter matches go, with normal bots and the Lab's statistics on:
//! `cargo bench -p arena-runtime --bench matches [WORD [FILE]]`. With a word, only the arenas whose names hold it are
//! played, and with the full path of a project or a bundle, only its own.

use arena_runtime::content::records::Arena;
use arena_runtime::content::{Result, load, stock, words};
use arena_runtime::lab::{self, Batch};
use arena_runtime::{Compiled, Mechanics, TICKS_PER_SECOND};
use cpu_time::ProcessTime;
use std::time::Instant;
use tap::Tap;

/// Each arena plays about this many ticks.
const TICKS: u64 = 2_000_000;

fn main() -> Result<()> {
    let mechanics = Mechanics::standard();
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let word = arguments.next().unwrap_or_default();
    let project = match arguments.next() {
        Some(file) => load(file.as_ref(), mechanics.catalog())?,
        None => stock::starter(mechanics.catalog())?,
    };
    for (id, record) in
        project.all::<Arena>().filter(|(_, arena)| arena.name.contains(&word) && !arena.is_open_ended(&project))
    {
        let arena = Compiled::new(&project, id, &mechanics)?;
        let on = |threads, matches| Batch::of(matches, 0).tap_mut(|batch| batch.threads = Some(threads));
        let matches = TICKS * 4 / lab::run(&arena, on(1, 4))?.ticks;
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        let summary = lab::run(&arena, on(1, matches))?;
        let (rate, alone, wall) =
            ((summary.ticks as f64 / cpu.elapsed().as_secs_f64()) as u64, wall.elapsed(), Instant::now());
        lab::run(&arena, on(2, matches))?;
        println!(
            "{:<34} {:>9} ticks a CPU-second, {:>7} times real time, {:>3.0} bodies, {:.2} times as fast on two threads",
            record.name,
            words::grouped(rate),
            words::grouped(rate / u64::from(TICKS_PER_SECOND)),
            summary.mean_entities,
            alone.as_secs_f64() / wall.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
