//! A test of fairness that stays valid however often it is looked at.
//!
//! Each claim is weighed by a likelihood ratio, as in Wald's test. While the claim is false its ratio is a fair bet, so
//! by Ville's inequality the chance that it *ever* reaches `n` is at most one in `n`.

use super::Verdict;

/// The odds that a claim must reach. One in 25 is a little stricter than the 5 % that is promised.
const ODDS: f64 = 25.0;
/// The leads that *favoured* is tested against, as multiples of the fair band.
const LEADS: [f64; 4] = [1.0, 2.0, 4.0, 7.0];

/// How one side or starting place has done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub wins: u64,
    pub of: u64,
}

impl Record {
    /// The logarithm of how much likelier it is at one true share than at another.
    fn evidence(self, share: f64, against: f64) -> f64 {
        let losses = self.of.saturating_sub(self.wins) as f64;
        self.wins as f64 * (share / against).ln() + losses * ((1.0 - share) / (1.0 - against)).ln()
    }
}

/// `Fair` once every side is shown to be within `band` of `even`, or `Favoured` once some side is shown not to be even.
pub(super) fn judge(records: &[Record], even: f64, band: f64) -> Option<Verdict> {
    // Fairness is wrongly claimed only if the one false part of it passes, so the parts need no correction.
    let is_inside =
        |record: &Record| [even - band, even + band].iter().all(|edge| record.evidence(even, *edge) >= ODDS.ln());
    if !records.is_empty() && records.iter().all(is_inside) {
        return Some(Verdict::Fair);
    }
    let shares = LEADS.iter().flat_map(|lead| [even - lead * band, even + lead * band]);
    let shares = shares.filter(|share| (0.001..0.999).contains(share));
    // A mean of fair bets is a fair bet.
    let odds: Vec<f64> =
        shares.flat_map(|share| records.iter().map(move |record| record.evidence(share, even).exp())).collect();
    (odds.iter().sum::<f64>() > ODDS * odds.len() as f64).then_some(Verdict::Favoured)
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_content::Rng;

    const RUNS: u64 = 1000;

    /// Of many runs in which the first team has this share: the verdicts that are fair, and the median of matches.
    fn runs(teams: usize, share: f64) -> (u64, u64) {
        let run = |seed| {
            let (mut rng, mut records) = (Rng::new(seed, teams as u64), vec![Record { wins: 0, of: 0 }; teams]);
            loop {
                let winner = if rng.chance(share as f32) { 0 } else { 1 + rng.below(teams as u32 - 1) as usize };
                records[winner].wins += 1;
                records.iter_mut().for_each(|record| record.of += 1);
                if let Some(verdict) = judge(&records, 1.0 / teams as f64, 0.05) {
                    return (records[0].of, verdict == Verdict::Fair);
                }
            }
        };
        let mut all: Vec<_> = (0..RUNS).map(run).collect();
        all.sort_unstable();
        let found = (all.iter().filter(|(_, fair)| *fair).count() as u64, all[all.len() / 2].0);
        println!("{teams} teams, the first at {share:.2}: {} of {RUNS} fair, in a median of {}", found.0, found.1);
        found
    }

    #[test]
    fn an_even_arena_is_soon_called_fair_and_seldom_favoured() {
        for (teams, most) in [(2, 1000), (3, 1200), (4, 1200)] {
            let (fair, median) = runs(teams, 1.0 / teams as f64);
            assert!(fair >= RUNS * 95 / 100 && median <= most, "{teams} teams: {fair} fair, in a median of {median}");
        }
    }

    #[test]
    fn one_at_the_edge_of_the_band_is_seldom_called_fair() {
        for (teams, lead) in [(2, 0.05), (3, 0.05), (4, 0.05), (4, -0.05)] {
            assert!(runs(teams, 1.0 / teams as f64 + lead).0 <= RUNS * 5 / 100);
        }
    }

    #[test]
    fn one_at_seventy_per_cent_is_called_within_a_hundred_matches() {
        assert!(matches!(runs(2, 0.7), (0, ..=100)));
    }
}
