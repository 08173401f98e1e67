//! Our search against the `pathfinding` crate's A* on the Moving AI benchmarks:
//! `ARENA_PUBLIC_MAPS=… cargo run --release -p arena-tests --bin paths`.

use arena_content::grid::{Grid, Search, route_length};
use arena_content::import::movingai;
use arena_tests::{public_maps, walks};
use cpu_time::ThreadTime;
use std::process::ExitCode;
use std::time::Duration;

fn timed<T>(sum: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = ThreadTime::now();
    let outcome = work();
    *sum += started.elapsed();
    outcome
}

fn main() -> ExitCode {
    let ([mut preparing, mut ours, mut theirs], mut count, mut right) = ([Duration::ZERO; 3], 0, true);
    for map in public_maps::all().iter().filter(|map| map.file.ends_with(".map")) {
        let ((project, import), walks) =
            (map.import().unwrap(), movingai::read_scenario(&map.path.with_extension("map.scen")).unwrap());
        let source = project.ground(import.map).unwrap().grid();
        let grid =
            timed(&mut preparing, || Grid::from_fn(source.width(), source.height(), |cell| source.terrain(cell)));
        let mut search = timed(&mut preparing, || Search::new(&grid));
        let found: Vec<_> = timed(&mut ours, || {
            walks.iter().map(|&(from, to)| search.route(&grid, from, to, 0).map(route_length)).collect()
        });
        let expected: Vec<_> =
            timed(&mut theirs, || walks.iter().map(|&(from, to)| walks::by_a_star(&grid, from, to)).collect());
        right &= found.iter().zip(expected).all(|(ours, theirs)| (ours.unwrap() - theirs.unwrap()).abs() < 1e-3)
            && walks::agree_among_pieces(&grid, &walks);
        count += walks.len();
    }
    println!(
        "{count} walks: {ours:.1?} against {theirs:.1?} for A*, {:.1} times as fast, after {preparing:.1?} to pack the grids",
        theirs.as_secs_f64() / ours.as_secs_f64()
    );
    println!("The lengths {} A*'s, with and without 600 pieces", if right { "equal" } else { "DO NOT EQUAL" });
    ExitCode::from(u8::from(!right || count == 0))
}
