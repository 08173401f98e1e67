//! What a run shows.

use super::observer::MOMENT;
use super::statistics::{ratio, total, wilson};
use super::tally::{Best, quantile};
use super::{Decider, Drama, Run, Verdict, verdict};
use crate::{EndedBy, TICKS_PER_SECOND, seconds};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The scores over time stop once fewer than this share of the matches are still going.
const STILL_GOING: f64 = 0.1;
const LENGTH_BARS: i64 = 20;
const STUCK_PLACES: usize = 5;

/// The summary of many bot matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    pub arena: String,
    pub matches: u64,
    /// Of all the matches together.
    pub ticks: u64,
    /// The length of the middle match, with its warm-up.
    pub median_seconds: u32,
    /// For each thing that the arena counts, the best side's count in the middle match.
    pub median_counts: BTreeMap<String, i64>,
    /// How many bodies are alive in an average tick.
    pub mean_entities: f64,
    pub sides: Vec<SideSummary>,
    /// Where there are no teams, how those fared who started from each place.
    pub starts: Vec<SideSummary>,
    /// Matches that nobody won.
    pub draws: u64,
    /// How often each kind of event happened, in all.
    pub events: BTreeMap<String, u64>,
    /// For each kind of event, the number of matches in which it happened.
    pub matches_with: BTreeMap<String, u64>,
    pub ended_by: BTreeMap<EndedBy, u64>,
    /// Of the time that bots and monsters spent trying to walk, the part in stretches of 3 s or more that gained under a metre.
    pub stuck_share: f64,
    /// The worst places for that: each a column and a row, and its part of the time spent stuck.
    pub stuck_at: Vec<([u32; 2], f64)>,
    /// One sentence.
    pub verdict: String,
    pub fairness: Verdict,
    /// The likeliest reason that a team is favoured.
    pub explanation: Option<String>,
    /// Seconds of play before the first blow, in the middle match.
    pub first_fight_seconds: Option<i64>,
    /// The share of kills that came within 5 s of their victim's spawning.
    pub spawn_kill_share: f64,
    /// Evenly spaced lengths in seconds, each with how many matches ended from then to the next.
    pub lengths: Vec<(i64, u64)>,
    /// For the matches that nobody won, each count on the score bar with how many ended on it.
    pub lost_at: Vec<(i64, u64)>,
    pub over_time: Vec<Moment>,
    pub objectives: Vec<ObjectiveSummary>,
    /// Most damage and healing first.
    pub usage: Vec<Usage>,
    /// The least used first.
    #[serde(default)]
    pub devices: Vec<DeviceUse>,
    /// The least fired first.
    #[serde(default)]
    pub triggers: Vec<TriggerUse>,
    /// Where there are two teams, how one fared that had more of a kit than the other.
    #[serde(default)]
    pub kits: Vec<SideSummary>,
    /// How much there is to play for. A crew has none.
    #[serde(default)]
    pub drama: Option<Drama>,
    /// Whatever a team wins by getting early on, the strongest first.
    #[serde(default)]
    pub deciders: Vec<Decider>,
    pub worth_watching: Vec<Notable>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SideSummary {
    pub name: String,
    pub wins: u64,
    /// Its share of the decided matches, from 0 to 1.
    pub rate: f64,
    /// The lower end of the rate's 95 % Wilson interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Means over the matches still going. Each list has an entry for each team, or one for whoever leads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Moment {
    pub seconds: u32,
    /// What the score bar counts.
    pub counts: Vec<f64>,
    /// All the match gold earned so far.
    pub gold: Vec<f64>,
    /// The first team's lead over the best of the rest, and its standard deviation.
    pub lead: [f64; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ObjectiveSummary {
    pub name: String,
    /// Each team's walk from its spawns, in seconds.
    pub walks: Vec<Option<f64>>,
    /// The share of matches in which each team took it first.
    pub first: Vec<f64>,
}

/// What players did with one weapon, ability or item in an average match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Usage {
    pub name: String,
    pub uses: f64,
    pub damage: f64,
    pub healing: f64,
    pub kills: f64,
}

/// How often one trigger fired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TriggerUse {
    pub name: String,
    /// In an average match.
    pub fired: f64,
    /// Of the matches: the share in which it fired, and that in which it was stopped for doing too much.
    pub share: f64,
    pub stopped: f64,
}

/// How much one device was used: taken, entered, opened, pressed, broken or set moving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeviceUse {
    pub name: String,
    /// What its type is called.
    pub kind: String,
    /// In an average match.
    pub uses: f64,
    /// The share of matches in which it was used at all.
    pub share: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Notable {
    pub what: String,
    pub seed: u64,
}

impl SideSummary {
    pub fn new(name: &str, wins: u64, of: u64) -> SideSummary {
        let (low, high) = wilson(wins, of);
        SideSummary { name: name.to_owned(), wins, rate: ratio(wins, of), low, high }
    }
}

impl Run {
    pub fn summary(&self) -> Summary {
        let (about, tally) = (&self.about, &self.tally);
        let decided = total(tally.wins.iter().copied());
        let objective = |(objective, firsts): (&super::Objective, &Vec<u64>)| ObjectiveSummary {
            name: objective.name.clone(),
            walks: objective.walks.clone(),
            first: firsts.iter().map(|count| ratio(*count, tally.matches)).collect(),
        };
        let mut summary = Summary {
            arena: about.arena.clone(),
            matches: tally.matches,
            ticks: tally.ticks,
            median_seconds: quantile(&tally.lengths, 0.5).unwrap_or(0) as u32,
            median_counts: tally
                .counts
                .iter()
                .filter_map(|(name, counts)| Some((name.clone(), quantile(counts, 0.5)?)))
                .collect(),
            mean_entities: ratio(tally.body_ticks, tally.ticks),
            sides: tally
                .names
                .iter()
                .zip(&tally.wins)
                .map(|(name, wins)| SideSummary::new(name, *wins, decided))
                .collect(),
            starts: about
                .starts
                .iter()
                .zip(&tally.starts)
                .filter(|(_, [starts, _])| *starts > 0)
                .map(|((name, _), [starts, wins])| SideSummary::new(name, *wins, *starts))
                .collect(),
            draws: tally.matches.saturating_sub(decided),
            events: tally.events.clone(),
            matches_with: tally.matches_with.clone(),
            ended_by: EndedBy::ALL.map(|how| (how, tally.ended_by.get(&how).copied().unwrap_or(0))).into(),
            stuck_share: ratio(tally.walking.stuck, tally.walking.trying),
            stuck_at: self.stuck_at(),
            verdict: String::new(),
            fairness: Verdict::Unfinished,
            explanation: None,
            first_fight_seconds: quantile(&tally.first_fights, 0.5),
            spawn_kill_share: ratio(tally.spawn_kills[1], tally.spawn_kills[0]),
            lengths: self.lengths(),
            lost_at: tally.lost_at.iter().map(|(count, runs)| (*count, *runs)).collect(),
            over_time: self.over_time(),
            objectives: about.objectives.iter().zip(&tally.firsts).map(objective).collect(),
            usage: self.usage(None),
            devices: self.devices(),
            triggers: self.triggers(),
            kits: tally.kits.iter().map(|(name, [of, wins])| SideSummary::new(name, *wins, *of)).collect(),
            drama: Drama::of(&tally.drama).filter(|_| tally.wins.len() > 1),
            deciders: Decider::all(self),
            worth_watching: self.worth_watching(),
        };
        (summary.fairness, summary.verdict) = verdict::judge(self, &summary, quantile(&tally.lost_at, 0.5));
        summary.explanation = verdict::explain(&summary);
        summary
    }

    fn lengths(&self) -> Vec<(i64, u64)> {
        let lengths = &self.tally.lengths;
        let Some((first, last)) = lengths
            .keys()
            .next()
            .zip(lengths.keys().last())
            .map(|(first, last)| ((*first).clamp(0, 1 << 30), (*last).clamp(0, 1 << 30)))
        else {
            return Vec::new();
        };
        let width = [1, 2, 5, 10, 15, 30, 60]
            .into_iter()
            .find(|width| width * LENGTH_BARS > last - first)
            .unwrap_or(((last - first) / LENGTH_BARS / 60 + 1) * 60);
        (first / width..=last / width)
            .map(|bar| (bar * width, total(lengths.range(bar * width..(bar + 1) * width).map(|(_, count)| *count))))
            .collect()
    }

    fn over_time(&self) -> Vec<Moment> {
        let moment = |(index, teams): (u32, &Vec<[i64; 5]>)| {
            let going = teams
                .first()
                .map(|first| first[0] as f64)
                .filter(|going| *going >= self.tally.matches as f64 * STILL_GOING && *going > 0.0)?;
            let means = |column: usize| teams.iter().map(|sums| sums[column] as f64 / going).collect::<Vec<_>>();
            Some(Moment {
                seconds: index * MOMENT / TICKS_PER_SECOND,
                counts: means(1),
                gold: means(2),
                lead: [means(3)[0], (means(4)[0] - means(3)[0].powi(2)).max(0.0).sqrt()],
            })
        };
        (0..).zip(&self.tally.timeline).map_while(moment).collect()
    }

    /// For one team, or for everyone.
    pub(super) fn usage(&self, team: Option<usize>) -> Vec<Usage> {
        let usage = |(name, teams): (&String, &Vec<[u64; 4]>)| {
            let [uses, damage, healing, kills] = [0, 1, 2, 3].map(|column| {
                ratio(
                    total(
                        teams
                            .iter()
                            .enumerate()
                            .filter(|(index, _)| team.is_none_or(|team| team == *index))
                            .map(|(_, sums)| sums[column]),
                    ),
                    self.tally.matches,
                )
            });
            Usage { name: name.clone(), uses, damage, healing, kills }
        };
        let mut all: Vec<Usage> =
            self.tally.usage.iter().map(usage).filter(|usage| usage.uses + usage.damage > 0.0).collect();
        all.sort_by(|a, b| (b.damage + b.healing).total_cmp(&(a.damage + a.healing)));
        all
    }

    fn triggers(&self) -> Vec<TriggerUse> {
        let used = |(name, counts): (&String, &[u64; 3])| {
            let [fired, share, stopped] = counts.map(|count| ratio(count, self.tally.matches));
            TriggerUse { name: name.clone(), fired, share, stopped }
        };
        let mut all: Vec<TriggerUse> = self.tally.triggers.iter().map(used).collect();
        all.sort_by(|a, b| a.fired.total_cmp(&b.fired));
        all
    }

    fn devices(&self) -> Vec<DeviceUse> {
        let used = |(device, counts): (&super::Device, &[u64; 2])| {
            let [uses, share] = counts.map(|count| ratio(count, self.tally.matches));
            DeviceUse { name: device.name.clone(), kind: device.kind.clone(), uses, share }
        };
        let mut all: Vec<DeviceUse> = self.about.devices.iter().zip(&self.tally.devices).map(used).collect();
        all.sort_by(|a, b| a.uses.total_cmp(&b.uses));
        all
    }

    fn stuck_at(&self) -> Vec<([u32; 2], f64)> {
        let mut places: Vec<(usize, u64)> =
            self.tally.stuck.iter().copied().enumerate().filter(|(_, count)| *count > 0).collect();
        places.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let all = total(places.iter().map(|(_, count)| *count));
        places
            .iter()
            .take(STUCK_PLACES)
            .map(|(index, count)| (self.about.heat.centre(*index), ratio(*count, all)))
            .collect()
    }

    fn worth_watching(&self) -> Vec<Notable> {
        let notable = |best: &Best, words: &dyn Fn(i64, String, &str) -> String| {
            best.0.as_ref().map(|(figure, seed, ticks, winner)| Notable {
                what: words(*figure, seconds(*ticks).clock(), winner.as_deref().unwrap_or("nobody")),
                seed: *seed,
            })
        };
        let all = [
            notable(&self.tally.quickest, &|_, time, winner| format!("The quickest win: {winner} in {time}")),
            notable(&self.tally.comeback, &|behind, _, winner| {
                format!(
                    "The biggest comeback: {winner}, from {} {} behind",
                    arena_content::words::grouped(behind.unsigned_abs()),
                    self.about.counting
                )
            }),
            notable(&self.tally.longest, &|_, time, winner| format!("The longest match: {time}, won by {winner}")),
        ];
        all.into_iter().flatten().collect()
    }
}
