//! The long check that skill, gear and the bots' habits matter: `cargo run --release -p arena-tests --bin balance [MATCHES]`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let (matches, mut met) =
        (std::env::args().nth(1).map_or(2000, |count| count.parse().expect("a number of matches")), true);
    for contest in arena_tests::balance::contests() {
        let share = contest.share(matches);
        met &= contest.expected.contains(&share);
        println!(
            "{}: {:.1} % of {matches}{}",
            contest.name,
            share * 100.0,
            if contest.expected.contains(&share) { "" } else { "  NOT AS EXPECTED" }
        );
    }
    ExitCode::from(u8::from(!met))
}
