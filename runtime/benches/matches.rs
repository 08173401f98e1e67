//! How many ticks of whole starter matches one core plays in a second of CPU time: `cargo bench -p arena-runtime`.

use arena_runtime::content::{Result, records::Arena, stock, words};
use arena_runtime::{Compiled, Match, Mechanics, Setup, TICKS_PER_SECOND};
use cpu_time::ThreadTime;

const MATCHES: u64 = 400;

fn main() -> Result<()> {
    let mechanics = Mechanics::standard();
    let project = stock::starter(mechanics.catalog())?;
    for (id, record) in project.all::<Arena>() {
        let arena = Compiled::new(&project, id, &mechanics)?;
        let (started, mut ticks) = (ThreadTime::now(), 0);
        for seed in 0..MATCHES {
            ticks += u64::from(Match::new(arena.clone(), Setup::bots_only(seed))?.play_out().ticks);
        }
        let rate = (ticks as f64 / started.elapsed().as_secs_f64()) as u64;
        let (speed, times) = (words::grouped(rate), words::grouped(rate / u64::from(TICKS_PER_SECOND)));
        println!("{:<32} {speed:>10} ticks a CPU-second, {times} times real time", record.name);
    }
    Ok(())
}
