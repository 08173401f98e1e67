//! Many bot matches at once, to learn whether an arena is fair. They are the very matches that people play.

mod summary;

pub use summary::{SideSummary, Summary, Verdict, wilson};

use crate::world::WalkingTally;
use crate::{BotCount, Compiled, EndedBy, Match, Setup};
use arena_content::{Error, Result};
use rayon::prelude::*;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub matches: u64,
    /// Match `n` has this seed plus `n`, so `playtest` can repeat any of them.
    pub first_seed: u64,
    pub bots: BotCount,
    /// With none, one for each core.
    pub threads: Option<usize>,
}

/// Sums over matches. They are whole numbers, so the order in which threads add them changes nothing.
#[derive(Clone, Debug, Default)]
struct Totals {
    matches: u64,
    ticks: u64,
    body_ticks: u64,
    /// How many matches lasted each whole number of seconds.
    lengths: BTreeMap<u32, u64>,
    /// Each side's name and wins.
    wins: Vec<(String, u64)>,
    ended_by: BTreeMap<EndedBy, u64>,
    events: BTreeMap<String, u64>,
    /// For each kind of event, the number of matches in which it happened.
    matches_with: BTreeMap<String, u64>,
    walking: WalkingTally,
    /// For each counter, how many matches ended with each count as the best side's.
    counts: BTreeMap<(String, i64), u64>,
}

/// Plays a batch, calling `on_match` after each match.
pub fn run(arena: &Arc<Compiled>, batch: Batch, on_match: impl Fn() + Sync) -> Result<Summary> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(batch.threads.unwrap_or(0)).build();
    let pool = pool.map_err(|error| Error::Request(format!("the threads could not be started: {error}")))?;
    let play = |index: u64| {
        let setup = Setup { seed: batch.first_seed.wrapping_add(index), bots: batch.bots };
        Match::new(arena.clone(), setup).map(Totals::of).inspect(|_| on_match())
    };
    let totals = pool
        .install(|| (0..batch.matches).into_par_iter().map(play).try_reduce(Totals::default, |a, b| Ok(a.plus(b))))?;
    Ok(Summary::new(arena.name(), totals))
}

impl Totals {
    fn of(mut game: Match) -> Totals {
        let result = game.play_out();
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        Totals {
            matches: 1,
            ticks: result.ticks.into(),
            body_ticks: game.body_ticks,
            lengths: [(result.ticks / crate::TICKS_PER_SECOND, 1)].into(),
            wins: game.world().sides().map(|(id, side)| (side.name.clone(), u64::from(winner == Some(id)))).collect(),
            ended_by: [(result.ended_by, 1)].into(),
            matches_with: result.events.keys().map(|kind| (kind.clone(), 1)).collect(),
            counts: game
                .arena()
                .counters
                .iter()
                .map(|name| {
                    ((name.to_string(), result.sides.iter().map(|side| side.counters[*name]).max().unwrap_or(0)), 1)
                })
                .collect(),
            events: result.events,
            walking: game.world().walking,
        }
    }

    fn plus(mut self, other: Totals) -> Totals {
        fn add<K: Ord>(sums: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
            more.into_iter().for_each(|(key, count)| *sums.entry(key).or_default() += count);
        }
        if self.matches == 0 {
            return other;
        }
        self.matches += other.matches;
        self.ticks += other.ticks;
        self.body_ticks += other.body_ticks;
        self.walking.trying += other.walking.trying;
        self.walking.stuck += other.walking.stuck;
        self.wins.iter_mut().zip(other.wins).for_each(|(sum, (_, wins))| sum.1 += wins);
        add(&mut self.ended_by, other.ended_by);
        add(&mut self.events, other.events);
        add(&mut self.counts, other.counts);
        add(&mut self.lengths, other.lengths);
        add(&mut self.matches_with, other.matches_with);
        self
    }
}
