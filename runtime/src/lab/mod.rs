//! Many bot matches at once, to learn whether an arena is fair. They are the very matches that people play.
//!
//! An [`Observer`] turns a match into a [`Tally`]. Tallies add up exactly, in any order. With what they are [`About`]
//! they make a [`Run`], which gives a [`Summary`].

mod arena_info;
mod causes;
mod deciders;
mod drama;
mod experiments;
mod heat_map;
mod matchups;
mod mending;
mod numbers;
mod observer;
mod recordings;
mod rehearsal;
pub(crate) mod replay;
mod search;
mod sequential;
mod statistics;
mod summary;
mod tables;
mod tally;
mod trials;
mod tuning;
mod variants;
mod verdict;

use crate::{BotCount, Compiled};
use arena_content::{Error, Result};
pub use arena_info::{About, Device, Objective};
pub use causes::{Cause, USUAL_TO_EXPLAIN, explain};
pub use deciders::{Decider, DeciderKind};
pub use drama::Drama;
pub use experiments::{at_each_skill, sweep};
pub use heat_map::{Heat, HeatKind};
pub use matchups::{Contender, Duel, Matchups};
#[cfg(not(target_family = "wasm"))]
pub use mending::find_fairer_layout;
pub use mending::{Mend, Proposal, USUAL_TO_MEND, find_fairer_layout_in, mend};
pub use numbers::Tunable;
pub use observer::Observer;
pub use recordings::Recordings;
pub use rehearsal::{Potency, Rehearsal};
use serde::{Deserialize, Serialize};
pub use statistics::wilson;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
pub use summary::{DeviceUse, Moment, Notable, ObjectiveSummary, SideSummary, Summary, TriggerUse, Usage};
pub use tables::{Entry, Table};
pub use tally::Tally;
pub use tuning::{NumberChange, Reading, Target, Tuning, USUAL_TO_TUNE, tune};
pub use variants::{CauseKind, Mark};
pub use verdict::Verdict;

/// An arena that is on the brink between two verdicts is given up on after this many matches.
const MOST_UNTIL_SURE: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Batch {
    pub matches: u64,
    /// Match `n` has this seed plus `n`, so `playtest` can repeat any of them.
    pub first_seed: u64,
    pub bots: BotCount,
    /// With none, one for each core.
    #[serde(skip)]
    pub threads: Option<usize>,
    /// With `Some((i, n))`, only every `n`th match from the `i`th is played. They count from 1.
    pub shard: Option<(u64, u64)>,
    /// Whether it stops as soon as a sequential test allows a verdict. `matches` is then the most that are played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub until_sure: bool,
}

impl Batch {
    /// Bots in every slot, on every core.
    pub fn of(matches: u64, first_seed: u64) -> Batch {
        Batch { matches, first_seed, bots: BotCount::Fill, threads: None, shard: None, until_sure: false }
    }

    /// Only as many matches as a verdict takes.
    pub fn until_sure(first_seed: u64) -> Batch {
        Batch { until_sure: true, ..Batch::of(MOST_UNTIL_SURE, first_seed) }
    }

    /// How many matches are this shard's.
    pub fn share(&self) -> u64 {
        self.shard.map_or(self.matches, |(index, of)| self.matches.saturating_sub(index - 1).div_ceil(of))
    }
}

/// A way to follow and to stop work from another thread.
#[derive(Default)]
pub struct Monitor {
    played: AtomicU64,
    cancelled: AtomicBool,
    so_far: Mutex<Tally>,
    doing: Mutex<String>,
    interim: Mutex<Option<Interim>>,
}

/// What a search has confirmed while it goes on looking for more.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Interim {
    Causes(Vec<Cause>),
    /// Each of them is fair.
    Mends(Vec<Mend>),
}

impl Monitor {
    /// Matches, over all the batches that it has followed.
    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// What a search is trying at the moment.
    pub fn doing(&self) -> MutexGuard<'_, String> {
        self.doing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All that a search has confirmed so far, if that has grown since this was last asked.
    pub fn take_interim(&self) -> Option<Interim> {
        self.interim.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn report(&self, interim: Interim) {
        *self.interim.lock().unwrap_or_else(PoisonError::into_inner) = Some(interim);
    }

    /// The batch that is being played. Its matches wait while this is held.
    pub fn so_far(&self) -> MutexGuard<'_, Tally> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A batch that has been played, wholly or in part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    pub about: About,
    pub batch: Batch,
    pub tally: Tally,
}

/// Plays a batch. If it is cancelled, it gives the matches that were finished.
pub fn play(arena: &Arc<Compiled>, batch: Batch, monitor: &Monitor) -> Result<Run> {
    trials::Trials::new(arena, batch, monitor)?.observe(arena, batch)
}

/// Plays a batch and sums it up.
pub fn run(arena: &Arc<Compiled>, batch: Batch) -> Result<Summary> {
    Ok(play(arena, batch, &Monitor::default())?.summary())
}

impl Run {
    pub fn new(about: About, batch: Batch, tally: Tally) -> Run {
        Run { about, batch, tally }
    }

    /// The whole run, from all of its shards in any order.
    pub fn merge(shards: &[Run]) -> Result<Run> {
        Run::merge_named(shards, |place| match shards[place].batch.shard {
            Some((index, of)) => format!("shard {index}/{of}"),
            None => "a whole run".to_owned(),
        })
    }

    /// As [`Run::merge`]. A refusal calls a shard by the name that is given for its place in `shards`, such as its file's.
    pub fn merge_named(shards: &[Run], name: impl Fn(usize) -> String) -> Result<Run> {
        let refuse = |why: String| Err(Error::Request(why));
        let mut by_version = std::collections::BTreeMap::<u32, Vec<String>>::new();
        for (place, run) in shards.iter().enumerate() {
            by_version.entry(run.about.rules_version).or_default().push(name(place));
        }
        if by_version.len() > 1 {
            let groups: Vec<String> =
                by_version.iter().map(|(version, names)| format!("version {version}: {}", names.join(", "))).collect();
            return refuse(format!(
                "the shards were played by different versions of the rules ({}); play them all with one release",
                groups.join("; ")
            ));
        }
        let Some((first, (_, of))) = shards.first().and_then(|first| Some((first, first.batch.shard?))) else {
            return refuse("there are no shards to merge".to_owned());
        };
        let mut whole =
            Run { about: first.about.clone(), batch: Batch { shard: None, ..first.batch }, tally: Tally::default() };
        let mut seen = std::collections::BTreeSet::new();
        for run in shards {
            let index = run
                .batch
                .shard
                .filter(|(index, total)| *total == of && (1..=of).contains(index))
                .map(|(index, _)| index);
            let Some(index) =
                index.filter(|_| run.about == whole.about && Batch { shard: None, ..run.batch } == whole.batch)
            else {
                return refuse(
                    "the shards are not all of one run: their content, seed, matches, bots and number must be the same"
                        .to_owned(),
                );
            };
            if !seen.insert(index) || run.tally.matches != run.batch.share() {
                return refuse(format!("shard {index}/{of} is given twice, or is unfinished"));
            }
            whole.tally.add(&run.tally);
        }
        match (1..=of).find(|index| !seen.contains(index)) {
            Some(missing) => refuse(format!("shard {missing}/{of} is missing")),
            None => Ok(whole),
        }
    }
}
