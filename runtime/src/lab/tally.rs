//! Sums over matches. They are whole numbers, so the order in which they are added changes nothing.

use super::HeatKind;
use super::deciders::Holds;
use super::drama::DramaTally;
use crate::sim::WalkingTally;
use crate::{EndedBy, Ticks};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many matches had each value.
pub(super) type Histogram = BTreeMap<i64, u64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub matches: u64,
    pub(super) ticks: u64,
    pub(super) body_ticks: u64,
    /// In whole seconds.
    pub(super) lengths: Histogram,
    pub(super) first_fights: Histogram,
    /// Each side's wins, and the first of its names in the alphabet.
    pub(super) wins: Vec<u64>,
    pub(super) names: Vec<String>,
    pub(super) ended_by: BTreeMap<EndedBy, u64>,
    pub(super) events: BTreeMap<String, u64>,
    pub(super) matches_with: BTreeMap<String, u64>,
    pub(super) walking: WalkingTally,
    /// For each counter, the best side's count at the end.
    pub(super) counts: BTreeMap<String, Histogram>,
    /// For the matches that nobody won: the best count on the score bar.
    pub(super) lost_at: Histogram,
    /// Kills, and those of them just after a spawn.
    pub(super) spawn_kills: [u64; 2],
    /// For each objective and team, the matches in which it took it first.
    pub(super) firsts: Vec<Vec<u64>>,
    /// For each place to start from, the sides that did in a decided match, and those of them that won.
    pub(super) starts: Vec<[u64; 2]>,
    /// For each moment and team: the matches still going, and the sums of its count, its gold, its lead and that squared.
    pub(super) timeline: Vec<Vec<[i64; 5]>>,
    /// For each weapon, ability or item, and each team or all players: uses, damage, healing and kills.
    pub(super) usage: BTreeMap<String, Vec<[u64; 4]>>,
    /// For each device: its uses, and the matches in which it had any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) devices: Vec<[u64; 2]>,
    /// For each trigger, by name: how often it fired, the matches in which it did, and those in which it was stopped.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) triggers: BTreeMap<String, [u64; 3]>,
    pub(super) deaths: Vec<u64>,
    pub(super) kills: Vec<u64>,
    pub(super) traffic: Vec<u64>,
    pub(super) stuck: Vec<u64>,
    /// Where there are rival teams: the deaths, kills and traffic of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) team_heat: Vec<[Vec<u64>; 3]>,
    /// For each kit: the decided matches in which one of two teams had more of it, and those of them that it won.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) kits: BTreeMap<String, [u64; 2]>,
    #[serde(default)]
    pub(super) drama: DramaTally,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) holds: Holds,
    pub(super) quickest: Best,
    pub(super) longest: Best,
    pub(super) comeback: Best,
}

/// The match with the least of something, and of equals the lowest seed: that figure, its seed, its ticks and its winner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Best(pub Option<(i64, u64, Ticks, Option<String>)>);

trait Sum {
    fn add(&mut self, other: &Self);
}

impl Sum for u64 {
    fn add(&mut self, other: &u64) {
        *self = self.saturating_add(*other);
    }
}

impl Sum for i64 {
    fn add(&mut self, other: &i64) {
        *self = self.saturating_add(*other);
    }
}

impl Sum for String {
    fn add(&mut self, other: &String) {
        if self.is_empty() || other < self {
            self.clone_from(other);
        }
    }
}

impl Sum for Best {
    fn add(&mut self, other: &Best) {
        self.0 = self.0.take().into_iter().chain(other.0.clone()).min();
    }
}

impl Sum for WalkingTally {
    fn add(&mut self, other: &Self) {
        self.trying.add(&other.trying);
        self.stuck.add(&other.stuck);
    }
}

impl Sum for DramaTally {
    fn add(&mut self, other: &Self) {
        self.leads.add(&other.leads);
        self.decided.add(&other.decided);
        self.time.add(&other.time);
    }
}

impl<T: Sum, const N: usize> Sum for [T; N] {
    fn add(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(sum, more)| sum.add(more));
    }
}

impl<T: Sum + Default> Sum for Vec<T> {
    fn add(&mut self, other: &Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut().zip(other).for_each(|(sum, more)| sum.add(more));
    }
}

impl<K: Ord + Clone, T: Sum + Default> Sum for BTreeMap<K, T> {
    fn add(&mut self, other: &Self) {
        other.iter().for_each(|(key, more)| self.entry(key.clone()).or_default().add(more));
    }
}

impl Tally {
    /// For each bin of the run's [`Heat`](super::Heat), of one team or of everyone. It is empty where nothing was counted.
    pub fn heat(&self, kind: HeatKind, team: Option<usize>) -> &[u64] {
        let (place, all) = match kind {
            HeatKind::Deaths => (0, &self.deaths),
            HeatKind::Kills => (1, &self.kills),
            HeatKind::Traffic | HeatKind::Unused => (2, &self.traffic),
            HeatKind::Stuck => return &self.stuck,
        };
        team.map_or(Some(all), |team| Some(&self.team_heat.get(team)?[place])).map_or(&[], Vec::as_slice)
    }

    /// How many teams have heat maps of their own.
    pub fn teams_with_heat(&self) -> usize {
        self.team_heat.len()
    }

    pub fn add(&mut self, other: &Tally) {
        // Taken apart in full, so that a new field cannot be forgotten here.
        macro_rules! add { ($($field:ident),*) => {{ let Tally { $($field),* } = other; $(Sum::add(&mut self.$field, $field);)* }}; }
        add!(
            matches,
            ticks,
            body_ticks,
            lengths,
            first_fights,
            wins,
            names,
            ended_by,
            events,
            matches_with,
            walking,
            counts,
            lost_at,
            spawn_kills,
            firsts,
            starts,
            timeline,
            usage,
            devices,
            triggers,
            deaths,
            kills,
            traffic,
            stuck,
            team_heat,
            kits,
            drama,
            holds,
            quickest,
            longest,
            comeback
        )
    }
}

/// The value that this share of the matches are at or below.
pub(super) fn quantile(histogram: &Histogram, share: f64) -> Option<i64> {
    let (all, mut so_far) = (histogram.values().map(|count| *count as f64).sum::<f64>(), 0.0);
    histogram
        .iter()
        .find(|(_, count)| {
            so_far += **count as f64;
            so_far >= all * share
        })
        .map(|(value, _)| *value)
}
