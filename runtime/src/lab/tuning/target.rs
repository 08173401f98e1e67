//! What tuning aims at, and how near an arena is to it.

use crate::Compiled;
use crate::lab::search::{Sample, Tilt};
use crate::lab::trials::{TO_BE_SURE, Trials};
use crate::lab::{Contender, Run, SideSummary, Summary, Verdict, matchups};
use crate::{TICKS_PER_SECOND, seconds};
use arena_content::records::Kit;
use arena_content::units::Seconds;
use arena_content::{Error, Plan, Project, Ref, Result};
use serde::Serialize;
use std::ops::Range;

/// A target is met within this much of a share, or this share of a length.
pub(super) const NEAR_ENOUGH: f64 = 0.04;

/// Shares are from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// Every team has the same share of the wins.
    Even,
    /// A team, by its place from 0, has this share of the decided matches.
    WinRate { team: usize, share: f64 },
    /// The middle match lasts this long, with its warm-up.
    Length(Seconds),
    /// A crew clears this share of its runs.
    ClearRate(f64),
    /// Of two teams, the one that has more of a class wins this share.
    Class { kit: Ref<Kit>, share: f64 },
    /// The first contender has this share of its matches against the others, from both ends.
    Matchup { contenders: Vec<Contender>, share: f64 },
}

/// Where an arena stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// A share, or a length in seconds.
    pub figure: f64,
    pub sentence: String,
    /// A matchup has none.
    #[serde(flatten)]
    pub summary: Option<Summary>,
    /// How far the figure is from the target.
    #[serde(skip)]
    pub(super) distance: f64,
    /// For even sides, its matches as [`Gauge::miss`] would give them.
    #[serde(skip)]
    pub(super) miss: Option<Sample>,
}

/// A target on one arena.
pub(super) struct Gauge<'a> {
    pub trials: Trials<'a>,
    arena: &'a Compiled,
    target: &'a Target,
    /// For even sides, the way that the arena leans to begin with.
    tilt: Option<Tilt>,
}

impl Target {
    fn check(&self, arena: &Compiled) -> Result<()> {
        let refuse = |why: &str| Err(Error::denied(why));
        match *self {
            Target::WinRate { share, .. }
            | Target::ClearRate(share)
            | Target::Matchup { share, .. }
            | Target::Class { share, .. }
                if !(share > 0.0 && share < 1.0) =>
            {
                refuse("a rate to aim at must be above 0 and below 100 %")
            }
            Target::Length(Seconds(length)) if !(1.0..=86_400.0).contains(&length) => {
                refuse("a length to aim at must be from a second to a day")
            }
            Target::Even | Target::WinRate { .. } if arena.teams() < 2 => {
                refuse("this arena has no rival teams; aim at a match length, or for a crew at a clear rate")
            }
            Target::WinRate { team, .. } if team >= arena.teams() => refuse("this arena has no such team"),
            Target::ClearRate(_) if arena.teams() != 1 => refuse("only a crew has a clear rate"),
            Target::Class { kit, .. }
                if arena.teams() != 2
                    || arena.classes.len() < 2
                    || arena.settings.classes.iter().all(|class| class.kit != kit) =>
            {
                refuse("a class's win rate needs two teams, and a choice of classes that has this one")
            }
            Target::Matchup { ref contenders, .. } => matchups::check(arena, contenders),
            _ => Ok(()),
        }
    }
}

impl<'a> Gauge<'a> {
    /// It plays `seeds` if it has to learn which team is ahead.
    pub fn new(
        trials: Trials<'a>,
        arena: &'a std::sync::Arc<Compiled>,
        target: &'a Target,
        seeds: Range<u64>,
    ) -> Result<Gauge<'a>> {
        target.check(arena)?;
        let tilt = (*target == Target::Even).then(|| trials.run(arena, seeds, false)).transpose()?;
        Ok(Gauge { trials, arena, target, tilt: tilt.as_ref().map(Tilt::of) })
    }

    fn compile(&self, project: &Project) -> Result<std::sync::Arc<Compiled>> {
        Compiled::new(project, self.arena.id, self.arena.registry())
    }

    /// By how much the matches overshoot the target. `None` if the arena is not ready to play in this project.
    pub fn miss(&self, project: &Project, seeds: Range<u64>) -> Result<Option<Sample>> {
        let Ok(arena) = self.compile(project) else { return Ok(None) };
        let outcomes = || self.trials.outcomes(&arena, seeds.clone());
        Ok(Some(match self.target {
            Target::Even => outcomes().map(|all| self.tilt.map(|tilt| tilt.in_outcomes(&all)))?.unwrap_or_default(),
            Target::WinRate { team, share } => {
                outcomes()?.iter().filter_map(|it| Some(f64::from(it.winner? == *team) - share)).collect()
            }
            Target::ClearRate(share) => outcomes()?.iter().map(|it| f64::from(it.winner.is_some()) - share).collect(),
            Target::Class { kit, share } => {
                let run = self.trials.run(&arena, seeds.clone(), false)?;
                let [of, wins] =
                    project.get(*kit).and_then(|kit| run.tally.kits.get(&kit.name)).copied().unwrap_or_default();
                (0..of).map(|decided| f64::from(decided < wins) - share).collect()
            }
            // Mostly whether it ran over, whose mean is zero at the median. A little of how far shows the way from afar.
            Target::Length(length) => {
                let over = outcomes()?
                    .into_iter()
                    .map(|it| f64::from(it.ticks) / f64::from(TICKS_PER_SECOND) / length.0 - 1.0);
                over.map(|over| (over * 10.0).clamp(-0.5, 0.5) + 0.2 * over / (1.0 + over.max(0.0))).collect()
            }
            Target::Matchup { contenders, share } => {
                self.duels(project, contenders, seeds.clone())?.into_iter().map(|won| f64::from(won) - share).collect()
            }
        }))
    }

    /// For each decided match, whether the first contender won it. The seeds are shared out among the pairs and ends.
    fn duels(&self, project: &Project, contenders: &[Contender], seeds: Range<u64>) -> Result<Vec<bool>> {
        let (plan, mut results) = (Plan::new(project, self.arena.id)?, Vec::new());
        let each = (seeds.end - seeds.start).div_ceil(2 * (contenders.len() as u64 - 1));
        for (other, end) in contenders[1..].iter().flat_map(|other| [(other, 0), (other, 1)]) {
            let pair = if end == 0 { [&contenders[0], other] } else { [other, &contenders[0]] };
            let outcomes = self
                .trials
                .outcomes(&self.compile(&matchups::facing(&plan, pair)?)?, seeds.start..seeds.start + each)?;
            results.extend(outcomes.iter().filter_map(|outcome| Some(outcome.winner? == end)));
        }
        Ok(results)
    }

    /// With whether the target is met. Even sides are judged as soon as that is safe, on more seeds if need be.
    pub fn read(&self, project: &Project, seeds: Range<u64>) -> Result<(Reading, bool)> {
        let is_even = *self.target == Target::Even;
        let run = || -> Result<Run> {
            let end = if is_even { seeds.start + (4 * (seeds.end - seeds.start)).max(TO_BE_SURE) } else { seeds.end };
            self.trials.run(&self.compile(project)?, seeds.start..end, is_even)
        };
        let of_rate = |side: SideSummary, verb: &str, share: f64, summary: Option<Summary>| {
            let [rate, low, high] = [side.rate, side.low, side.high].map(|share| share * 100.0);
            let sentence = format!("{} {verb} {rate:.0} % ({low:.0} to {high:.0} %).", side.name);
            (
                Reading { figure: side.rate, sentence, summary, distance: (side.rate - share).abs(), miss: None },
                (side.rate - share).abs() <= NEAR_ENOUGH,
            )
        };
        if let Target::Matchup { contenders, share } = self.target {
            let results = self.duels(project, contenders, seeds.clone())?;
            let wins = results.iter().filter(|won| **won).count() as u64;
            return Ok(of_rate(
                SideSummary::new(&contenders[0].name(project), wins, results.len() as u64),
                "won",
                *share,
                None,
            ));
        }
        let run = run()?;
        let summary = run.summary();
        let rival = |team: usize| summary.rivals().get(team).cloned().unwrap_or_default();
        Ok(match *self.target {
            Target::WinRate { team, share } => of_rate(rival(team), "won", share, Some(summary)),
            Target::ClearRate(share) => of_rate(rival(0), "cleared", share, Some(summary)),
            Target::Class { kit, share } => {
                let name = project.get(kit).map_or("", |kit| &kit.name);
                let mut side =
                    summary.kits.iter().find(|side| side.name == name).cloned().unwrap_or(SideSummary::new(name, 0, 0));
                side.name = format!("The team with {name}");
                of_rate(side, "won", share, Some(summary))
            }
            Target::Length(Seconds(length)) => {
                let figure = f64::from(summary.median_seconds);
                let sentence =
                    format!("The middle match lasts {}.", seconds(summary.median_seconds * TICKS_PER_SECOND).clock());
                (
                    Reading { figure, sentence, summary: Some(summary), distance: (figure - length).abs(), miss: None },
                    (figure - length).abs() <= (length * NEAR_ENOUGH).max(1.0),
                )
            }
            _ => {
                let (figure, is_fair) =
                    (rival(self.tilt.map_or(0, |tilt| tilt.team)).rate, summary.fairness == Verdict::Fair);
                (
                    Reading {
                        figure,
                        sentence: summary.verdict.clone(),
                        distance: (figure - 1.0 / self.arena.teams() as f64).abs(),
                        summary: Some(summary),
                        miss: self.tilt.map(|tilt| tilt.in_run(&run)),
                    },
                    is_fair,
                )
            }
        })
    }
}
