//! Searching among changes whose worth can only be sampled, a few matches at a time.

use super::Run;
use super::statistics::Z;
use super::trials::Outcome;
use arena_content::Result;
use std::collections::BTreeMap;

/// A win rate goes up about evenly with its cause while it is within this of a half.
const STRAIGHT: f64 = 0.25;

/// Readings of one figure, each from a match.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    count: f64,
    sum: f64,
    squares: f64,
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Sample {
        let one = |value: f64| Sample { count: 1.0, sum: value, squares: value * value };
        values.into_iter().map(one).fold(Sample::default(), Sample::and)
    }
}

impl Sample {
    pub fn and(self, other: Sample) -> Sample {
        Sample { count: self.count + other.count, sum: self.sum + other.sum, squares: self.squares + other.squares }
    }

    pub fn is_empty(self) -> bool {
        self.count == 0.0
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// Half of the width of the mean's 95 % interval.
    pub fn margin(self) -> f64 {
        let variance = (self.squares / self.count - self.mean().powi(2)).max(0.0);
        // The second term keeps a few matches that all went one way from looking certain.
        if self.is_empty() { 1.0 } else { Z * (variance / self.count + self.count.powi(-2)).sqrt() }
    }

    /// With its sign turned if another's mean is below zero.
    pub fn toward(self, other: Sample) -> Sample {
        Sample { sum: if other.sum < 0.0 { -self.sum } else { self.sum }, ..self }
    }

    /// How much lower another's mean is, if that is beyond chance.
    pub fn fall_to(self, other: Sample) -> Option<f64> {
        Some(self.mean() - other.mean()).filter(|fall| *fall > self.margin().hypot(other.margin()))
    }
}

/// The way in which an arena is unfair: its team that is furthest from an even share, and to which side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tilt {
    pub team: usize,
    even: f64,
    sign: f64,
}

impl Tilt {
    /// Of two teams, it is the winner's.
    pub fn of(run: &Run) -> Tilt {
        let (wins, teams) = (&run.tally.wins, run.tally.wins.len().max(1) as i128);
        let all: i128 = wins.iter().map(|wins| i128::from(*wins)).sum();
        let leads = wins.iter().map(|wins| i128::from(*wins) * teams - all).enumerate();
        let (team, lead) = leads.max_by_key(|(_, lead)| (lead.abs(), *lead)).unwrap_or_default();
        Tilt { team, even: 1.0 / teams as f64, sign: if lead < 0 { -1.0 } else { 1.0 } }
    }

    fn reading(self, winner: usize) -> f64 {
        (f64::from(winner == self.team) - self.even) * self.sign
    }

    /// Its mean is how far the decided matches lean that way: 0 where they are even.
    pub fn in_outcomes(self, outcomes: &[Outcome]) -> Sample {
        outcomes.iter().filter_map(|outcome| Some(self.reading(outcome.winner?))).collect()
    }

    pub fn in_run(self, run: &Run) -> Sample {
        let each = run.tally.wins.iter().enumerate().map(|(team, wins)| (self.reading(team), *wins as f64));
        let sample = |(value, count): (f64, f64)| Sample { count, sum: value * count, squares: value * value * count };
        each.map(sample).fold(Sample::default(), Sample::and)
    }

    pub fn is_borne_out_by(self, outcome: &Outcome) -> bool {
        outcome.winner.is_some_and(|winner| self.reading(winner) > 0.0)
    }

    /// How far it could lean at most.
    pub fn most(self) -> f64 {
        if self.sign > 0.0 { 1.0 - self.even } else { self.even }
    }

    /// The team's share of the wins, in a sample that leans so far.
    pub fn share(self, lean: f64) -> f64 {
        self.even + lean * self.sign
    }
}

/// Successive halving: every entrant is sampled on the same seeds, and the better half goes on to twice as many, until
/// `keep` are left. `play` is given a range of seeds, and gives `None` for an entrant that cannot be played.
/// They come back with the least `cost` first.
pub(super) fn race<T>(
    entrants: Vec<T>,
    (first_round, keep): (u64, usize),
    mut play: impl FnMut(&T, std::ops::Range<u64>) -> Result<Option<Sample>>,
    cost: impl Fn(&T, f64) -> f64,
) -> Result<Vec<(T, Sample)>> {
    let (mut left, mut seeds): (Vec<_>, _) =
        (entrants.into_iter().map(|entrant| (entrant, Sample::default())).collect(), 0..first_round);
    loop {
        let mut played = Vec::new();
        for (entrant, so_far) in left {
            let sample = play(&entrant, seeds.clone())?.map(|more| so_far.and(more));
            played.extend(sample.filter(|sample| !sample.is_empty()).map(|sample| (entrant, sample)));
        }
        played.sort_by(|a, b| cost(&a.0, a.1.mean()).total_cmp(&cost(&b.0, b.1.mean())));
        played.truncate(played.len().div_ceil(2).max(keep));
        if played.len() <= keep {
            return Ok(played);
        }
        (left, seeds) = (played, seeds.end..seeds.end * 2);
    }
}

/// Finds the step at which a noisy figure that falls along a row of steps reaches zero. Step 0 is no change.
/// Sampling each step that it names gathers the matches round the answer.
pub(super) struct Crossing {
    steps: Vec<usize>,
    samples: BTreeMap<usize, Sample>,
}

impl Crossing {
    pub fn new(start: Sample, steps: usize) -> Crossing {
        Crossing { steps: (1..=steps).collect(), samples: [(0, start)].into() }
    }

    /// With no sample, the step cannot be played, and is not named again.
    pub fn note(&mut self, step: usize, sample: Option<Sample>) {
        match sample.filter(|sample| !sample.is_empty()) {
            Some(more) => _ = self.samples.entry(step).and_modify(|sum| *sum = sum.and(more)).or_insert(more),
            None => self.steps.retain(|other| *other != step),
        }
    }

    /// The best guess so far, which is the last step while none has been seen to reach zero.
    pub fn guess(&self) -> Option<usize> {
        // Isotonic regression: neighbours that rise, where the figure should fall, are pooled.
        let mut pools: Vec<(f64, Sample)> = Vec::new();
        for (step, sample) in &self.samples {
            let mut pool = (*step as f64, *sample);
            while let Some((at, before)) = pools.pop_if(|(_, before)| before.mean() < pool.1.mean()) {
                let both = before.and(pool.1);
                pool = ((at * before.count + pool.0 * pool.1.count) / both.count, both);
            }
            pools.push(pool);
        }
        let at = match pools.iter().position(|(_, pool)| pool.mean() <= 0.0) {
            None => return self.steps.last().copied(),
            Some(0) => pools[0].0,
            Some(below) => {
                let [(from, high), (to, low)] = [below - 1, below].map(|index| (pools[index].0, pools[index].1.mean()));
                from + (to - from) * high / (high - low)
            }
        };
        // A line through a level stretch points anywhere, even beyond a cliff that has already been seen.
        let is_ruled_out = |root: &f64| {
            let mut known = pools.iter().filter(|(_, pool)| pool.mean().abs() > pool.margin());
            known.any(|(at, pool)| (root - at) * pool.mean().signum() <= 0.5)
        };
        let at = root_of_the_line_through(&pools).filter(|root| !is_ruled_out(root)).unwrap_or(at);
        self.steps.iter().copied().min_by_key(|step| (*step as f64 - at).abs().to_bits())
    }

    /// The first step that is known to be this near to zero.
    pub fn first_within(&self, near: f64) -> Option<usize> {
        let is_near = |sample: &Sample| sample.mean().abs() <= near && sample.margin() <= 3.0 * near;
        self.samples.iter().skip(1).find(|(_, sample)| is_near(sample)).map(|(step, _)| *step)
    }

    /// Whether any step has been seen to be lower than the start, beyond chance, or to reach zero.
    pub fn has_helped(&self) -> bool {
        let mut steps = self.samples.values().skip(1);
        steps.any(|step| step.mean() <= 0.0 || self.samples[&0].fall_to(*step).is_some())
    }

    /// Whether the last step has been seen to stay well above zero.
    pub fn is_out_of_reach(&self) -> bool {
        let last = self.steps.last().filter(|last| self.guess() == Some(**last));
        last.and_then(|last| self.samples.get(last)).is_some_and(|sample| sample.mean() > 1.5 * sample.margin())
    }
}

/// By weighted least squares, through the samples that are near enough to zero for the figure to be straight there.
fn root_of_the_line_through(samples: &[(f64, Sample)]) -> Option<f64> {
    let near = || samples.iter().filter(|(_, sample)| sample.mean().abs() <= STRAIGHT);
    let all = near().fold(Sample::default(), |all, (_, sample)| all.and(*sample));
    let middle = near().map(|(at, sample)| at * sample.count).sum::<f64>() / all.count;
    let spread: f64 = near().map(|(at, sample)| (at - middle).powi(2) * sample.count).sum();
    let slope = near().map(|(at, sample)| (at - middle) * sample.sum).sum::<f64>() / spread;
    (near().count() > 2 && slope < 0.0).then(|| middle - all.mean() / slope)
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_content::Rng;

    fn flips(rng: &mut Rng, share: f64, count: u64) -> Sample {
        (0..count).map(|_| f64::from(rng.chance(share as f32)) - 0.5).collect()
    }

    /// In how many of 100 searches the share at the answer is this near to a half.
    fn found_within(near: f64, steps: usize, [first, each]: [u64; 2], share: impl Fn(usize) -> f64) -> usize {
        let is_near = |seed: &u64| {
            let rng = &mut Rng::new(*seed, 0);
            let mut crossing = Crossing::new(flips(rng, share(0), first), steps);
            for _ in 0..20 {
                let step = crossing.guess().unwrap();
                crossing.note(step, Some(flips(rng, share(step), each)));
            }
            (share(crossing.guess().unwrap()) - 0.5).abs() < near
        };
        (0..100).filter(is_near).count()
    }

    #[test]
    fn the_crossing_is_found_where_a_level_stretch_ends_in_a_cliff() {
        let share = |step: usize| (0.57 - step as f64 * 0.001 - step.saturating_sub(30) as f64 * 0.04).max(0.0);
        assert!(found_within(0.1, 70, [200, 66], share) >= 90);
    }

    #[test]
    fn the_crossing_is_found_on_steep_and_on_gentle_slopes() {
        for (at, slope) in [(6.0, 0.15), (31.0, 0.15), (20.0, 0.03)] {
            let share = |step: usize| 1.0 / (1.0 + ((step as f64 - at) * slope).exp());
            assert!(found_within(0.04, 40, [240, 60], share) >= 90);
        }
    }

    #[test]
    fn a_race_passes_over_what_cannot_be_played_and_finds_the_evenest() {
        let rng = &mut Rng::new(1, 0);
        let play = |share: &f64, seeds: std::ops::Range<u64>| {
            Ok((*share > 0.0).then(|| flips(rng, *share, seeds.end - seeds.start)))
        };
        let left = race(vec![0.9, 0.0, 0.7, 0.5, 0.2, 0.8], (60, 1), play, |_, lean| lean.abs()).unwrap();
        assert_eq!(left.iter().map(|(share, _)| *share).collect::<Vec<_>>(), [0.5]);
    }
}
