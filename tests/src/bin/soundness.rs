//! The long check that every stock mode is sound: `cargo run --release -p arena-tests --bin soundness [WORD]`.
//! With a word, only the arenas whose names hold it are played.

use arena_content::{mechanics::bomb, records::Arena, stock};
use arena_runtime::{Compiled, EndedBy, Mechanics};
use arena_tests::{public_maps, soundness};
use std::process::ExitCode;

const MATCHES: u64 = soundness::MEASURED_MATCHES;
const FOR_FAIRNESS: u64 = 4000;
const ON_EACH_MAP: u64 = 10;

fn main() -> ExitCode {
    let (mechanics, word, mut sound) = (Mechanics::standard(), std::env::args().nth(1).unwrap_or_default(), true);
    let project = stock::starter(mechanics.catalog()).unwrap();
    for (id, _) in
        project.all::<Arena>().filter(|(_, arena)| arena.name.contains(&word) && !arena.is_open_ended(&project))
    {
        let arena = Compiled::new(&project, id, &mechanics).unwrap();
        let (summary, idle) = (soundness::batch(&arena, MATCHES), soundness::wins_against_the_idle(&arena, MATCHES));
        let mut faults = soundness::faults(&arena, &summary);
        faults
            .extend(idle.is_some_and(|wins| wins < MATCHES).then(|| "bots do not always beat idle people".to_owned()));
        println!(
            "{}: {}{}",
            arena.name(),
            figures(&summary),
            idle.map_or(String::new(), |wins| format!("; bots beat idle people in {wins}"))
        );
        soundness::targets(&arena, &summary).iter().for_each(|target| println!("  {target}"));
        for trigger in &summary.triggers {
            println!("  {} fires {:.2} times a match, in {:.0} %", trigger.name, trigger.fired, trigger.share * 100.0);
        }
        let by_role = arena.settings.rounds.on && arena.settings.rounds.swap_after > 0 || soundness::has_roles(&arena);
        for kind in [bomb::ATTACKERS_WON, bomb::DEFENDERS_WON, bomb::PLANTED]
            .into_iter()
            .filter(|kind| summary.events.contains_key(*kind))
        {
            println!(
                "  {kind} in {:.1} % of decided rounds",
                summary.events[kind] as f64 * 100.0 / summary.events[arena_runtime::Event::ROUND_WON] as f64
            );
        }
        if arena.teams() == 2 && !by_role {
            // A few over, so that draws leave enough decided.
            let over = (FOR_FAIRNESS / 20).max(2 * FOR_FAIRNESS * summary.draws / MATCHES);
            let many = soundness::batch(&arena, FOR_FAIRNESS + over);
            let (first, decided) = (&many.sides[0], many.matches - many.draws);
            println!("  {} wins {:.1} % of {decided} decided matches", first.name, first.rate * 100.0);
            faults.extend(
                (decided < FOR_FAIRNESS || !(0.47..=0.53).contains(&first.rate)).then(|| "it is not even".to_owned()),
            );
        }
        faults.iter().for_each(|fault| println!("  NOT SOUND: {fault}"));
        sound &= faults.is_empty();
    }
    for arena in public_maps::all().iter().flat_map(soundness::placed_on).filter(|arena| arena.name().contains(&word)) {
        let summary = soundness::batch(&arena, ON_EACH_MAP);
        println!("{}: {}", arena.name(), figures(&summary));
        soundness::targets(&arena, &summary).iter().for_each(|target| println!("  {target}"));
        let has_a_ring = arena.settings.mechanics.contains_key(arena_content::mechanics::ring::NAME);
        let checks = [
            (has_a_ring && !soundness::circles_are_sound(&arena, ON_EACH_MAP), "a circle of the ring is misplaced"),
            (summary.ended_by[&EndedBy::Cap] > 0, "a match ran to the cap"),
        ];
        for (_, fault) in checks.into_iter().filter(|(failed, _)| *failed) {
            println!("  NOT SOUND: {fault}");
            sound = false;
        }
    }
    ExitCode::from(u8::from(!sound))
}

fn figures(summary: &arena_runtime::lab::Summary) -> String {
    let [by_play, by_time, capped, _] = EndedBy::ALL.map(|how| summary.ended_by[&how]);
    let (median, stuck) = (arena_content::units::Seconds(summary.median_seconds.into()).clock(), summary.stuck_share);
    format!(
        "{by_play} by play, {by_time} by time, {capped} capped, {} drawn, median {median}, stuck {stuck:.4}",
        summary.draws
    )
}
