//! How many ticks of whole starter matches one core plays in a second of CPU time: `cargo bench -p arena-runtime`.

use arena_runtime::content::{Result, records::Arena, stock, words};
use arena_runtime::{Compiled, Match, Mechanics, Setup, TICKS_PER_SECOND};
use cpu_time::ThreadTime;

/// Each arena plays whole matches until it has played this many ticks.
const TICKS: u64 = 2_000_000;

fn main() -> Result<()> {
    let mechanics = Mechanics::standard();
    let project = stock::starter(mechanics.catalog())?;
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for (id, record) in project.all::<Arena>().filter(|(_, arena)| arena.name.contains(&word)) {
        let arena = Compiled::new(&project, id, &mechanics)?;
        let (started, mut ticks, mut bodies) = (ThreadTime::now(), 0, 0.0);
        for seed in 0.. {
            let mut game = Match::new(arena.clone(), Setup::bots_only(seed))?;
            let played = game.play_out().ticks;
            (ticks, bodies) = (ticks + u64::from(played), bodies + game.mean_entities() * f64::from(played));
            if ticks >= TICKS {
                break;
            }
        }
        let rate = (ticks as f64 / started.elapsed().as_secs_f64()) as u64;
        let (speed, times) = (words::grouped(rate), words::grouped(rate / u64::from(TICKS_PER_SECOND)));
        println!(
            "{:<32} {speed:>10} ticks a CPU-second, {times} times real time, {:.0} bodies",
            record.name,
            bodies / ticks as f64
        );
    }
    Ok(())
}
