//! Searches numbers for a target.
//!
//! Each number is tried a little way up and down. Then all are moved together, each by as much as it helps, which is
//! the least change in the sense of least squares, and the point on that line where the target is met is looked for.

mod target;

use super::search::{Crossing, Sample};
use super::trials::{FRESH_SEEDS, SCREENING_SEEDS, Trials};
use super::{Batch, Monitor, Tunable, numbers};
use crate::Compiled;
use arena_content::units::format_number;
use arena_content::{Error, Project, Result, Transaction, words};
use serde::Serialize;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use target::{Gauge, NEAR_ENOUGH};
pub use target::{Reading, Target};

/// How many matches a search is given unless the author says otherwise.
pub const USUAL_TO_TUNE: u64 = 4000;
const MOST_NUMBERS: usize = 12;
/// The budget is spent in rounds, of which it holds about this many. The rest are the rounds for each stage.
const ROUNDS: u64 = 60;
const TO_LOOK: u64 = 4;
const TO_PROBE: u64 = 3;
const TO_BALANCE: u64 = 20;
const TO_READ: u64 = 10;
/// A number is first tried this much higher and lower, as a share of itself. A smaller change than the second is not made.
const NUDGE: f64 = 0.4;
const LEAST: f64 = 0.02;
/// Each step of the search changes the numbers this many times as much as the last.
const GROWTH: f64 = 1.07;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NumberChange {
    pub field: String,
    pub label: String,
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// There are none if the target is met already, or if none of the numbers brings it nearer.
    pub changes: Vec<NumberChange>,
    /// Both are on the same seeds, which the search did not play.
    pub before: Reading,
    pub after: Reading,
    /// Whether `after` meets the target.
    pub reached: bool,
    #[serde(skip)]
    pub transaction: Transaction,
}

/// `batch.matches` is about how many matches it may play.
pub fn tune(
    arena: &Arc<Compiled>,
    numbers: &[Tunable],
    target: &Target,
    batch: Batch,
    monitor: &Monitor,
) -> Result<Tuning> {
    if !(1..=MOST_NUMBERS).contains(&numbers.len()) {
        return Err(Error::denied(format!("give from 1 to {MOST_NUMBERS} numbers to vary")));
    }
    if let Some(twice) = (1..numbers.len()).find(|at| numbers[..*at].iter().any(|it| it.field == numbers[*at].field)) {
        return Err(Error::denied(format!("{} is given twice", numbers[twice].field)));
    }
    let round = (batch.matches / ROUNDS).max(4);
    let gauge = Gauge::new(Trials::new(arena, batch, monitor)?, arena, target, 0..TO_LOOK * round)?;
    let (search, fresh) = (Search { gauge, arena, numbers, round }, FRESH_SEEDS..FRESH_SEEDS + TO_READ * round);
    search.gauge.trials.announce("Measuring it as it is");
    let (before, is_met) = search.gauge.read(&arena.project, fresh.clone())?;
    let mut found = None::<(Vec<f64>, Project, Reading, bool)>;
    let mut approach = if is_met { None } else { search.approach()? };
    let mut tried = Vec::new();
    // A near miss gets two more tries.
    for rounds in [TO_BALANCE, TO_BALANCE / 2, TO_BALANCE / 2] {
        let Some(approach) = approach.as_mut().filter(|_| !found.as_ref().is_some_and(|(.., reached)| *reached)) else {
            break;
        };
        let Some(step) = search.close_in(approach, rounds)? else { break };
        if tried.contains(&step) {
            continue;
        }
        tried.push(step);
        let values = approach.line[step - 1].clone();
        search.gauge.trials.announce("Confirming it");
        let project = search.with(&values)?;
        let (after, reached) = search.gauge.read(&project, fresh.clone())?;
        if let Some(miss) = after.miss {
            approach.crossing.note(step, Some(miss.toward(approach.miss)));
        }
        let to_beat = found.as_ref().map_or(&before, |(_, _, nearest, _)| nearest).distance;
        if reached || after.distance < to_beat {
            found = Some((values, project, after, reached));
        }
    }
    let Some((values, project, after, reached)) = found else {
        let (changes, transaction) = Default::default();
        return Ok(Tuning { changes, after: before.clone(), before, reached: is_met, transaction });
    };
    let change = |(number, to): (&Tunable, f64)| NumberChange {
        field: number.field.clone(),
        label: number.label.clone(),
        from: number.value,
        to,
    };
    let changes: Vec<_> = numbers.iter().zip(values).map(change).filter(|change| change.from != change.to).collect();
    let name = format!("Tune {}", words::list(&changes.iter().map(|change| &change.label).collect::<Vec<_>>(), "and"));
    Ok(Tuning {
        changes,
        before,
        after,
        reached,
        transaction: Transaction { name, edits: arena.project.edits_to(&project) },
    })
}

struct Search<'a> {
    gauge: Gauge<'a>,
    arena: &'a Compiled,
    numbers: &'a [Tunable],
    round: u64,
}

/// The values to search among, and what is known of them.
struct Approach {
    line: Vec<Vec<f64>>,
    crossing: Crossing,
    /// Before any change.
    miss: Sample,
}

/// What a change is measured against: the number itself, or if that is zero a part of its range.
fn scale(number: &Tunable) -> f64 {
    if number.value == 0.0 { (number.range.end() - number.range.start()).max(1.0) / 4.0 } else { number.value.abs() }
}

impl Search<'_> {
    fn with(&self, values: &[f64]) -> Result<Project> {
        let mut changed = self.numbers.iter().zip(values).filter(|(number, value)| number.value != **value);
        changed.try_fold(self.arena.project.clone(), |project, (number, value)| {
            numbers::with_number(&project, self.arena.id, &number.field, *value)
        })
    }

    fn unused(&self, rounds: u64) -> Range<u64> {
        let start = SCREENING_SEEDS + self.gauge.trials.spent();
        start..start + rounds * self.round
    }

    /// `None` for values that are refused, or that leave the arena unready.
    fn miss(&self, values: &[f64], seeds: Range<u64>) -> Result<Option<Sample>> {
        self.with(values).map_or(Ok(None), |project| self.gauge.miss(&project, seeds))
    }

    fn start(&self) -> Vec<f64> {
        self.numbers.iter().map(|number| number.value).collect()
    }

    /// How much a number helps for each share of itself that it is raised by. It is zero unless the help is beyond
    /// `doubt` times what chance could give.
    fn slope(&self, index: usize, miss: Sample, seeds: &Range<u64>, doubt: f64) -> Result<f64> {
        let number = &self.numbers[index];
        self.gauge.trials.announce(&number.label);
        let nudge = (scale(number) * NUDGE).max(f64::from(number.whole));
        for ends in [[number.value - nudge, number.value + nudge], [*number.range.start(), *number.range.end()]] {
            let mut best = 0.0_f64;
            for value in ends.map(|end| number.rounded(end)).into_iter().filter(|value| *value != number.value) {
                let mut values = self.start();
                values[index] = value;
                let tried = self.miss(&values, seeds.clone())?.map(|tried| tried.toward(miss));
                let help = tried.map(|tried| (miss.mean().abs() - tried.mean(), miss.margin().hypot(tried.margin())));
                let help = help.filter(|(help, chance)| *help > chance * doubt).map_or(0.0, |(help, _)| help);
                let slope = help * scale(number) / (value - number.value);
                best = if slope.abs() > best.abs() { slope } else { best };
            }
            if best != 0.0 {
                return Ok(best);
            }
        }
        Ok(0.0)
    }

    /// Ever larger changes, each number's in step with its slope, until all are at the ends of their ranges.
    fn line(&self, slopes: &[f64]) -> Vec<Vec<f64>> {
        let steepest = slopes.iter().fold(0.0, |most: f64, slope| most.max(slope.abs()));
        let sizes = std::iter::successors(Some(LEAST), |size| Some(size * GROWTH)).take_while(|size| *size < 1e4);
        let step = |size: f64| {
            let moved = |(number, slope): (&Tunable, &f64)| match size * slope / steepest {
                share if share.abs() >= LEAST => number.rounded(number.value + share * scale(number)),
                _ => number.value,
            };
            self.numbers.iter().zip(slopes).map(moved).collect::<Vec<f64>>()
        };
        let mut line: Vec<Vec<f64>> = sizes.map(step).filter(|values| *values != self.start()).collect();
        line.dedup();
        line
    }

    /// If no number is seen to help, it looks again with more matches and less doubt.
    fn approach(&self) -> Result<Option<Approach>> {
        for (effort, doubt) in [(1, 1.0), (4, 0.5)] {
            // On the same seeds, a number that changes nothing shows no slope at all.
            let seeds = self.unused(TO_PROBE * effort);
            let Some(miss) = self.miss(&self.start(), seeds.clone())? else { break };
            let slopes = (0..self.numbers.len()).map(|index| self.slope(index, miss, &seeds, doubt));
            let line = self.line(&slopes.collect::<Result<Vec<f64>>>()?);
            if !line.is_empty() {
                return Ok(Some(Approach { crossing: Crossing::new(miss.toward(miss), line.len()), line, miss }));
            }
        }
        Ok(None)
    }

    /// Plays on along the line, and gives the best step so far.
    fn close_in(&self, Approach { line, crossing, miss }: &mut Approach, rounds: u64) -> Result<Option<usize>> {
        self.gauge.trials.announce("Closing in");
        for _ in 0..rounds {
            let Some(step) = crossing.guess().filter(|_| !crossing.is_out_of_reach()) else { break };
            crossing.note(step, self.miss(&line[step - 1], self.unused(1))?.map(|tried| tried.toward(*miss)));
        }
        // Where the figure levels off at the target, the first step that is near enough is the smallest change.
        Ok(crossing.first_within(NEAR_ENOUGH / 2.0).or(crossing.guess().filter(|_| crossing.has_helped())))
    }
}

impl Tuning {
    /// One sentence.
    pub fn verdict(&self) -> &'static str {
        match (self.reached, self.changes.is_empty()) {
            (true, true) => "The target is met as it is.",
            (true, false) => "This meets the target.",
            (false, true) => "None of these numbers was seen to bring the target nearer.",
            (false, false) => "This is as near as it came: the target is not met.",
        }
    }
}

impl fmt::Display for NumberChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: from {} to {}", self.label, format_number(self.from), format_number(self.to))
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.verdict())?;
        self.changes.iter().try_for_each(|change| write!(f, "\n  {change}"))?;
        match self.changes.is_empty() {
            true => write!(f, "\n{}", self.before.sentence),
            false => write!(f, "\nBefore: {}\nAfter: {}", self.before.sentence, self.after.sentence),
        }
    }
}
