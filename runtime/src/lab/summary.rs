//! What a batch of matches shows.

use super::Totals;
use crate::{EndedBy, seconds};
use arena_content::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

/// The normal quantile for a 95 % interval.
const Z: f64 = 1.959_964;
/// An arena is fair when every side's whole interval lies within this of an even share.
const FAIR_WITHIN: f64 = 0.05;

/// The summary of many bot matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// Matches that nobody won.
    pub draws: u64,
    /// How often each kind of event happened, in all.
    pub events: BTreeMap<String, u64>,
    /// For each kind of event, the number of matches in which it happened.
    pub matches_with: BTreeMap<String, u64>,
    pub ended_by: BTreeMap<EndedBy, u64>,
    /// Of the time that bots spent trying to walk, the part in stretches of 3 s or more that gained under a metre.
    pub stuck_share: f64,
    /// One sentence.
    pub verdict: String,
    pub fairness: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every side's whole interval is within 5 points of an even share.
    Fair,
    /// Not fair, and some side's interval excludes an even share.
    Favoured,
    /// There are too few decided matches to say.
    Undecided,
}

/// The 95 % Wilson score interval for a share.
pub fn wilson(successes: u64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (share, n) = (successes as f64 / trials as f64, trials as f64);
    let (centre, scale) = (share + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
}

impl Summary {
    pub(super) fn new(arena: &str, totals: Totals) -> Summary {
        let decided: u64 = totals.wins.iter().map(|(_, wins)| wins).sum();
        let ratio = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
        let side = |(name, wins): (String, u64)| {
            let (low, high) = wilson(wins, decided);
            SideSummary { name, wins, rate: ratio(wins, decided), low, high }
        };
        let sides: Vec<SideSummary> = totals.wins.into_iter().map(side).collect();
        let (fairness, verdict) = judge(&sides, decided);
        let mut up_to = totals.lengths.iter().scan(0, |sum, (length, count)| {
            *sum += count;
            Some((*length, *sum))
        });
        let median_seconds = up_to.find(|(_, sum)| sum * 2 >= totals.matches).map_or(0, |(length, _)| length);
        Summary {
            arena: arena.to_owned(),
            matches: totals.matches,
            ticks: totals.ticks,
            median_seconds,
            median_counts: totals
                .counts
                .iter()
                .scan(0, |sum, ((name, count), matches)| {
                    let before = *sum % totals.matches;
                    *sum += matches;
                    Some(
                        (before * 2 < totals.matches && (before + matches) * 2 >= totals.matches)
                            .then(|| (name.clone(), *count)),
                    )
                })
                .flatten()
                .collect(),
            mean_entities: ratio(totals.body_ticks, totals.ticks),
            sides,
            draws: totals.matches - decided,
            events: totals.events,
            matches_with: totals.matches_with,
            ended_by: EndedBy::ALL.map(|how| (how, totals.ended_by.get(&how).copied().unwrap_or(0))).into(),
            stuck_share: ratio(totals.walking.stuck, totals.walking.trying),
            verdict,
            fairness,
        }
    }
}

fn judge(sides: &[SideSummary], decided: u64) -> (Verdict, String) {
    let even = 1.0 / sides.len().max(1) as f64;
    let within = |side: &SideSummary| side.low >= even - FAIR_WITHIN && side.high <= even + FAIR_WITHIN;
    let rate = |side: &SideSummary| {
        format!(
            "it wins {:.0} % of decided matches ({:.0} to {:.0} %)",
            side.rate * 100.0,
            side.low * 100.0,
            side.high * 100.0
        )
    };
    if decided == 0 {
        return (Verdict::Undecided, "No match had a winner, so there is nothing to compare.".to_owned());
    }
    if sides.iter().all(within) {
        return (
            Verdict::Fair,
            format!("Fair between bots: every side wins within 5 points of {:.0} %.", even * 100.0),
        );
    }
    if let Some(ahead) = sides.iter().filter(|side| side.low > even).max_by_key(|side| side.wins) {
        return (Verdict::Favoured, format!("{} is favoured: {}.", ahead.name, rate(ahead)));
    }
    if let Some(behind) = sides.iter().find(|side| side.high < even) {
        return (Verdict::Favoured, format!("{} is at a disadvantage: {}.", behind.name, rate(behind)));
    }
    // At this many, an interval is half as wide as the fair band, so it either fits in the band or excludes even.
    let enough = (Z * Z * even * (1.0 - even) / (FAIR_WITHIN * FAIR_WITHIN / 4.0)).ceil() as u64;
    let more = enough.saturating_sub(decided).max(100).next_multiple_of(100);
    (Verdict::Undecided, format!("Too few matches to say: run about {} more.", words::grouped(more)))
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = seconds((self.ticks / self.matches.max(1)) as u32).clock();
        let matches = words::count(self.matches as usize, "bot match", "bot matches");
        writeln!(f, "{}: {matches}, {mean} long on average\n{}\n", self.arena, self.verdict)?;
        for SideSummary { name, wins, rate, low, high } in &self.sides {
            writeln!(
                f,
                "  {name:<14} {wins:>6} wins  {:>5.1} %  ({:.1} to {:.1} %)",
                rate * 100.0,
                low * 100.0,
                high * 100.0
            )?;
        }
        writeln!(f, "  {:<14} {:>6}\n", "No winner", self.draws)?;
        let endings = self.ended_by.iter().filter(|(_, count)| **count > 0);
        let endings: Vec<_> =
            endings.map(|(how, count)| format!("{} {}", words::grouped(*count), how.phrase())).collect();
        write!(f, "{}. Bots were stuck for {:.2} % of their walking.", endings.join(", "), self.stuck_share * 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(wins: &[u64]) -> Verdict {
        let wins = wins.iter().map(|wins| (String::new(), *wins)).collect();
        Summary::new("", Totals { matches: 10_000, wins, ..Totals::default() }).fairness
    }

    #[test]
    fn the_interval_matches_a_published_one() {
        // Newcombe (1998), "Two-sided confidence intervals for the single proportion": 81 of 263.
        let (low, high) = wilson(81, 263);
        assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    }

    #[test]
    fn verdicts_follow_the_intervals() {
        assert_eq!(verdict(&[1020, 980]), Verdict::Fair);
        assert_eq!(verdict(&[1160, 840]), Verdict::Favoured);
        assert_eq!(verdict(&[12, 8]), Verdict::Undecided);
        assert_eq!(verdict(&[0, 0]), Verdict::Undecided);
        assert_eq!(verdict(&[700, 700, 700]), Verdict::Fair);
    }
}
