//! The long check of the Lab's causes and mends:
//! `cargo run --release -p arena-tests --bin planted [EACH_KIND] [FIRST_SEED] [explain|mend]`.

use arena_runtime::lab::{self, Batch, Monitor, Verdict};
use arena_tests::planted;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |place: usize, usual| arguments.get(place).map_or(usual, |text| text.parse().expect("a number"));
    let does = |job: &str| arguments.get(2).is_none_or(|only| only == job);
    let (monitor, mut all, mut named, mut mended) = (Monitor::default(), 0, 0, 0);
    for kind in planted::KINDS {
        for (seed, arena, run) in planted::unfair(kind, number(1, 1000)).take(number(0, 5) as usize) {
            let compiled = arena.compile();
            println!("{kind:?} {seed}, {}: {}", arena.plan().mode.name, run.summary().verdict);
            all += 1;
            if does("explain") {
                let causes = lab::explain(&compiled, &run, &monitor).unwrap();
                causes.iter().for_each(|cause| println!("  {:?}: {}", cause.kind, cause.sentence));
                named += usize::from(causes[0].kind == kind);
            }
            if does("mend") {
                let offers = lab::mend(&compiled, Batch::of(lab::USUAL_TO_MEND, 1), &monitor).unwrap();
                offers.iter().for_each(|offer| println!("  {}: {}", offer.sentence, offer.after.verdict));
                // The first offer is judged again, on seeds that the search never saw.
                let again = offers.first().map(|offer| arena.apply(&offer.transaction).compile());
                let again = again.map(|arena| lab::run(&arena, Batch::until_sure(1 << 50)).unwrap());
                again.iter().for_each(|summary| println!("  Played again: {}", summary.verdict));
                mended += usize::from(again.is_some_and(|summary| summary.fairness == Verdict::Fair));
            }
        }
    }
    does("explain").then(|| println!("The first cause named is the planted one in {named} of {all}"));
    does("mend").then(|| println!("The first offer makes {mended} of {all} fair"));
}
