//! Feeds full matches to rules-only ones: `cargo run --release -p arena-tests --bin rules_only [MATCHES]`.

use arena_content::records::Arena;
use arena_runtime::{Compiled, Mechanics};
use arena_tests::rules_only;
use rayon::prelude::*;
use std::process::ExitCode;

fn main() -> ExitCode {
    let matches: u64 = std::env::args().next_back().and_then(|count| count.parse().ok()).unwrap_or(100);
    let mechanics = Mechanics::standard();
    let project = arena_content::stock::starter(mechanics.catalog()).unwrap();
    let mut same = true;
    for (id, record) in project.all::<Arena>().filter(|(_, arena)| !arena.is_open_ended(&project)) {
        let arena = Compiled::new(&project, id, &mechanics).unwrap();
        let all: Vec<_> = (1..=matches).into_par_iter().filter_map(|seed| rules_only::compare(&arena, seed)).collect();
        match all.len() {
            0 => println!("{}: it needs our combat", record.name),
            count => println!("{}: {} of {count} are the same", record.name, all.iter().flatten().count()),
        }
        all.iter().filter_map(|it| it.as_ref().err()).take(2).for_each(|difference| println!("  {difference}"));
        same &= all.iter().all(Result::is_ok);
    }
    ExitCode::from(u8::from(!same))
}
