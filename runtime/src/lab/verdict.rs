//! The one sentence that a run comes to, and the likeliest reason for it.

use super::{About, SideSummary, Summary};
use arena_content::records::Sides;
use arena_content::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The normal quantile for a 95 % interval.
pub(super) const Z: f64 = 1.959_964;
/// An arena is fair when every side's whole interval lies within this of an even share.
const FAIR_WITHIN: f64 = 0.05;
/// A team that gets somewhere this many seconds sooner has a head start worth naming.
const HEAD_START: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every side's whole interval is within 5 points of an even share.
    Fair,
    /// Not fair, and some side's interval excludes an even share.
    Favoured,
    /// There are too few decided matches to say.
    Undecided,
    /// A crew has no rivals, so there is a clear rate in place of fairness.
    Cooperative,
    /// The planned matches have not all been played. Judging before then would accuse fair arenas.
    Unfinished,
}

/// The 95 % Wilson score interval for a share.
pub fn wilson(successes: u64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (share, n) = ((successes as f64 / trials as f64).min(1.0), trials as f64);
    let (centre, scale) = (share + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
}

fn rate(side: &SideSummary, of: &str) -> String {
    let decimals = usize::from(side.rate < 0.05);
    format!(
        "{:.decimals$} % of {of} ({:.decimals$} to {:.decimals$} %)",
        side.rate * 100.0,
        side.low * 100.0,
        side.high * 100.0
    )
}

/// `summary` has all but its verdict. `lost_at` is the middle lost run's count.
pub(super) fn judge(about: &About, summary: &Summary, planned: u64, lost_at: Option<i64>) -> (Verdict, String) {
    if summary.matches < planned {
        return (
            Verdict::Unfinished,
            format!(
                "No verdict until all {} matches are played: {} so far.",
                words::grouped(planned),
                words::grouped(summary.matches)
            ),
        );
    }
    let (decided, even) = (summary.matches.saturating_sub(summary.draws), 1.0 / summary.sides.len().max(1) as f64);
    if about.sides == Sides::Coop {
        let lost =
            lost_at.map_or(String::new(), |count| format!("; the middle lost run ends at {count} {}", about.counting));
        return (
            Verdict::Cooperative,
            format!("Bots clear {}{lost}.", rate(&SideSummary::new("", decided, summary.matches), "runs")),
        );
    }
    if decided == 0 {
        return (Verdict::Undecided, "No match had a winner, so there is nothing to compare.".to_owned());
    }
    let (rivals, each, band) = if about.sides == Sides::Solo {
        (&summary.starts, "starting place", FAIR_WITHIN.min(even * 0.4))
    } else {
        (&summary.sides, "side", FAIR_WITHIN)
    };
    if rivals.iter().all(|side| side.low >= even - band && side.high <= even + band) {
        return (
            Verdict::Fair,
            format!(
                "Fair between bots: every {each} wins within {} points of {} %.",
                format_share(band),
                format_share(even)
            ),
        );
    }
    if let Some(ahead) = rivals.iter().filter(|side| side.low > even).max_by(|a, b| a.rate.total_cmp(&b.rate)) {
        return (Verdict::Favoured, format!("{} is favoured: it wins {}.", ahead.name, rate(ahead, "decided matches")));
    }
    if let Some(behind) = rivals.iter().find(|side| side.high < even) {
        return (
            Verdict::Favoured,
            format!("{} is at a disadvantage: it wins {}.", behind.name, rate(behind, "decided matches")),
        );
    }
    // At this many, an interval is half as wide as the fair band, so it either fits in the band or excludes even.
    let enough = Z * Z * even * (1.0 - even) / (band * band / 4.0) * summary.matches as f64 / decided as f64;
    let more = (enough.ceil() as u64).saturating_sub(summary.matches).max(100).next_multiple_of(100);
    (Verdict::Undecided, format!("Too few matches to say: run about {} more.", words::grouped(more)))
}

fn format_share(share: f64) -> String {
    format!("{:.1}", share * 100.0).trim_end_matches(".0").to_owned()
}

/// For a favoured team, its largest head start.
pub(super) fn explain(summary: &Summary) -> Option<String> {
    let team = (0..summary.sides.len())
        .max_by_key(|team| summary.sides[*team].wins)
        .filter(|_| summary.fairness == Verdict::Favoured && summary.starts.is_empty())?;
    let name = &summary.sides[team].name;
    let leads = summary.objectives.iter().filter_map(|objective| {
        let others = objective
            .walks
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != team)
            .filter_map(|(_, walk)| *walk)
            .reduce(f64::min)?;
        Some((others - (*objective.walks.get(team)?)?, objective))
    });
    Some(match leads.filter(|(lead, _)| *lead >= HEAD_START).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((lead, objective)) => format!(
            "{name} reaches {} {lead:.1} s sooner and takes it first in {:.0} % of matches.",
            objective.name,
            objective.first.get(team)? * 100.0
        ),
        None => format!(
            "{name} has no shorter walk to an objective, so look at cover, sight lines and how far each team has to go to defend."
        ),
    })
}
