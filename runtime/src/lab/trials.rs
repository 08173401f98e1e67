//! Playing matches on many threads, with answers that do not depend on how many.

use super::{About, Batch, Monitor, Observer, Run, Tally, verdict};
use crate::{Compiled, Match, Setup, Ticks};
use arena_content::{Error, Result};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

/// A run that stops when it is sure plays this many matches a thread between two looks, and at most so many in all.
const AHEAD: (u64, u64) = (12, 96);
/// Seeds from here on are for choosing among changes, and from the second for confirming the choice.
pub(super) const SCREENING_SEEDS: u64 = 1 << 32;
pub(super) const FRESH_SEEDS: u64 = 1 << 40;

/// With fewer matches than this, even an even arena would often not be called fair.
pub(super) const TO_BE_SURE: u64 = 1500;

/// The threads that one job plays on. Its seeds count from its batch's first.
pub(super) struct Trials<'a> {
    pool: rayon::ThreadPool,
    batch: Batch,
    monitor: &'a Monitor,
    spent: std::cell::Cell<u64>,
}

/// All that a search needs of a match.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub seed: u64,
    pub winner: Option<usize>,
    pub ticks: Ticks,
}

impl<'a> Trials<'a> {
    pub fn new(arena: &Compiled, batch: Batch, monitor: &'a Monitor) -> Result<Trials<'a>> {
        if arena.record.is_open_ended(&arena.project) {
            return Err(Error::Request(format!(
                "{} is a hub, which has no matches to judge; choose an arena that it leads to",
                arena.name()
            )));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(batch.threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Error::Request(format!("the threads could not be started: {error}")))?;
        Ok(Trials { pool, batch, monitor, spent: Default::default() })
    }

    /// How many matches have counted so far.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn announce(&self, doing: &str) {
        doing.clone_into(&mut self.monitor.doing());
    }

    fn unless_cancelled<T>(&self, found: T) -> Result<T> {
        if self.monitor.is_cancelled() { Err(Error::cancelled("it was cancelled")) } else { Ok(found) }
    }

    /// In the order of their seeds.
    pub fn outcomes(&self, arena: &Arc<Compiled>, seeds: Range<u64>) -> Result<Vec<Outcome>> {
        let (Batch { first_seed, bots, .. }, monitor) = (self.batch, self.monitor);
        let play = |offset: u64| {
            let seed = first_seed.wrapping_add(offset);
            let mut game = Match::new(arena.clone(), Setup::new(seed, bots))?;
            let ticks = game.play_out().ticks;
            monitor.played.fetch_add(1, Ordering::Relaxed);
            Ok(Outcome { seed, winner: game.outcome().and_then(|end| end.winner).map(|side| side.index()), ticks })
        };
        self.spent.set(self.spent() + seeds.end - seeds.start);
        let wanted = seeds.into_par_iter().filter(|_| !monitor.is_cancelled());
        self.unless_cancelled(self.pool.install(|| wanted.map(play).collect::<Result<_>>())?)
    }

    /// A whole run on some of its seeds.
    pub fn run(&self, arena: &Arc<Compiled>, seeds: Range<u64>, until_sure: bool) -> Result<Run> {
        let (matches, first_seed) = (seeds.end - seeds.start, self.batch.first_seed.wrapping_add(seeds.start));
        let run = self.observe(arena, Batch { matches, first_seed, until_sure, shard: None, ..self.batch })?;
        self.spent.set(self.spent() + run.tally.matches);
        self.unless_cancelled(run)
    }

    /// If it is cancelled, it gives the matches that were finished.
    pub fn observe(&self, arena: &Arc<Compiled>, mut batch: Batch) -> Result<Run> {
        let (about, (first, stride), monitor) =
            (Arc::new(About::new(arena)), batch.shard.unwrap_or((1, 1)), self.monitor);
        let Batch { first_seed, bots, .. } = batch;
        let play = |index: u64| {
            let seed = first_seed.wrapping_add(first - 1 + index * stride);
            let (mut game, mut observer) =
                (Match::new(arena.clone(), Setup::new(seed, bots))?, Observer::new(about.clone()));
            game.play_out_watched(|game| observer.watch(game));
            monitor.played.fetch_add(1, Ordering::Relaxed);
            Ok::<_, Error>(observer.finish(&game))
        };
        *monitor.so_far() = Tally::default();
        if batch.until_sure {
            let ahead = (AHEAD.0 * self.pool.current_num_threads() as u64).min(AHEAD.1);
            'blocks: for start in (0..batch.share()).step_by(ahead as usize).take_while(|_| !monitor.is_cancelled()) {
                let block = (start..(start + ahead).min(batch.share())).into_par_iter();
                let block = block.filter(|_| !monitor.is_cancelled()).map(play);
                // It looks after each match in the order of the seeds, so that the size of a block changes nothing.
                for tally in self.pool.install(|| block.collect::<Result<Vec<Tally>>>())? {
                    let mut so_far = monitor.so_far();
                    so_far.add(&tally);
                    if verdict::if_sure(&about, &so_far).is_some() {
                        batch.matches = so_far.matches;
                        break 'blocks;
                    }
                }
            }
        } else {
            let all = (0..batch.share()).take_while(|_| !monitor.is_cancelled()).par_bridge();
            self.pool.install(|| all.try_for_each(|index| play(index).map(|tally| monitor.so_far().add(&tally))))?;
        }
        Ok(Run { about: About::clone(&about), batch, tally: std::mem::take(&mut monitor.so_far()) })
    }
}
