//! Measures `Drama::STOCK`: `cargo run --release -p arena-tests --bin drama`.

use arena_content::records::Arena;
use arena_runtime::{Compiled, Mechanics};
use arena_tests::soundness;

const MATCHES: u64 = 100;

fn main() {
    let mechanics = Mechanics::standard();
    let project = arena_content::stock::starter(mechanics.catalog()).unwrap();
    let arenas = project.all::<Arena>().map(|(id, _)| Compiled::new(&project, id, &mechanics).unwrap());
    let mut all = Vec::new();
    for arena in arenas.filter(|arena| arena.teams() == 2) {
        let summary = soundness::batch(&arena, MATCHES);
        all.extend(summary.drama.map(|drama| drama.figures()));
        println!("{}: {:.1?}", arena.name(), all[all.len() - 1].map(|(_, figure)| figure));
        summary.deciders.iter().for_each(|decider| println!("  {}", decider.sentence));
    }
    for (place, (name, _)) in all[0].iter().enumerate() {
        let [least, most] = [f64::min, f64::max].map(|pick| all.iter().map(|it| it[place].1).reduce(pick).unwrap());
        println!("{name}: {least:.1} to {most:.1}");
    }
}
