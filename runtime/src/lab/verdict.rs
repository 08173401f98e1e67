//! The one sentence that a run comes to, and the likeliest reason for it.

use super::sequential::{self, Record};
use super::statistics::{Z, total, wilson};
use super::{About, Run, SideSummary, Summary, Tally};
use arena_content::records::Sides;
use arena_content::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An arena is fair when every side's whole interval lies within this of an even share.
pub(super) const FAIR_WITHIN: f64 = 0.05;
/// A run that stops when it is sure gives up if nobody has won any of this many matches.
const ALL_DRAWN: u64 = 200;
/// A team that gets somewhere this many seconds sooner has a head start worth naming.
const HEAD_START: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every side is shown to be within 5 points of an even share.
    Fair,
    /// Not fair, and some side is shown not to have an even share.
    Favoured,
    /// There are too few decided matches to say.
    Undecided,
    /// A crew has no rivals, so there is a clear rate in place of fairness.
    Cooperative,
    /// The run is not over. Judging a fixed count before its end would accuse fair arenas.
    Unfinished,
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

/// An even share, and how far from it is still fair.
fn fair_band(about: &About, sides: usize) -> (f64, f64) {
    let even = 1.0 / sides.max(1) as f64;
    (even, if about.sides == Sides::Solo { FAIR_WITHIN.min(even * 0.4) } else { FAIR_WITHIN })
}

/// The verdict, if the matches so far allow one.
pub(super) fn if_sure(about: &About, tally: &Tally) -> Option<Verdict> {
    let decided = total(tally.wins.iter().copied());
    let records: Vec<Record> = match about.sides {
        Sides::Coop => {
            let (low, high) = wilson(decided, tally.matches);
            return (high - low <= 2.0 * FAIR_WITHIN).then_some(Verdict::Cooperative);
        }
        _ if decided == 0 => return (tally.matches >= ALL_DRAWN).then_some(Verdict::Undecided),
        Sides::Solo => tally.starts.iter().filter(|[of, _]| *of > 0).map(|&[of, wins]| Record { wins, of }).collect(),
        _ => tally.wins.iter().map(|&wins| Record { wins, of: decided }).collect(),
    };
    let (even, band) = fair_band(about, tally.wins.len());
    sequential::judge(&records, even, band)
}

/// `summary` has all but its verdict. `lost_at` is the middle lost run's count.
pub(super) fn judge(Run { about, batch, tally }: &Run, summary: &Summary, lost_at: Option<i64>) -> (Verdict, String) {
    let sure = batch.until_sure.then(|| if_sure(about, tally));
    if summary.matches < batch.matches && sure.flatten().is_none() {
        let [planned, played] = [batch.matches, summary.matches].map(words::grouped);
        let words = match batch.until_sure {
            true => format!("No verdict yet: {played} matches so far."),
            false => format!("No verdict until all {planned} matches are played: {played} so far."),
        };
        return (Verdict::Unfinished, words);
    }
    let (decided, (even, band)) =
        (summary.matches.saturating_sub(summary.draws), fair_band(about, summary.sides.len()));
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
    let (rivals, each) =
        if about.sides == Sides::Solo { (&summary.starts, "starting place") } else { (&summary.sides, "side") };
    let is_fair = || rivals.iter().all(|side| side.low >= even - band && side.high <= even + band);
    if sure.map_or_else(is_fair, |sure| sure == Some(Verdict::Fair)) {
        return (
            Verdict::Fair,
            format!(
                "Fair between bots: every {each} wins within {} points of {} %.",
                format_share(band),
                format_share(even)
            ),
        );
    }
    let accused = || rivals.iter().filter(|_| sure != Some(None));
    if let Some(ahead) = accused().filter(|side| side.low > even).max_by(|a, b| a.rate.total_cmp(&b.rate)) {
        return (
            Verdict::Favoured,
            format!(
                "{} {}.",
                agreeing(&ahead.name, "is favoured: it wins", "are favoured: they win"),
                rate(ahead, "decided matches")
            ),
        );
    }
    if let Some(behind) = accused().find(|side| side.high < even) {
        return (
            Verdict::Favoured,
            format!(
                "{} {}.",
                agreeing(&behind.name, "is at a disadvantage: it wins", "are at a disadvantage: they win"),
                rate(behind, "decided matches")
            ),
        );
    }
    if let Some(best) = rivals.iter().max_by(|a, b| a.rate.total_cmp(&b.rate)).filter(|_| batch.until_sure) {
        let (played, wins) = (words::grouped(summary.matches), rate(best, "decided matches"));
        let played = if played == "1" { "1 match".to_owned() } else { format!("{played} matches") };
        return (
            Verdict::Undecided,
            format!("Too close to call in {played}: {} {wins}.", agreeing(&best.name, "wins", "win")),
        );
    }
    // At this many, an interval is half as wide as the fair band, so it either fits in the band or excludes even.
    let enough = Z * Z * even * (1.0 - even) / (band * band / 4.0) * summary.matches as f64 / decided as f64;
    let more = (enough.ceil() as u64).saturating_sub(summary.matches).max(100).next_multiple_of(100);
    (Verdict::Undecided, format!("Too few matches to say: run about {} more.", words::grouped(more)))
}

fn agreeing(name: &str, singular: &str, plural: &str) -> String {
    format!("{name} {}", words::agreeing(name, singular, plural))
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
            "{} {} {lead:.1} s sooner and {} it first in {:.0} % of matches.",
            agreeing(name, "reaches", "reach"),
            objective.name,
            words::agreeing(name, "takes", "take"),
            objective.first.get(team)? * 100.0
        ),
        None => format!(
            "{} no shorter walk to an objective, so look at cover, sight lines and how far each team has to go to defend.",
            agreeing(name, "has", "have")
        ),
    })
}
