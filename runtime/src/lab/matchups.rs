//! Sides that differ in kit, skill, style or level, played against each other from both ends.

use super::experiments::play_in;
use super::{Batch, Monitor, Run, SideSummary, Tally, Usage, numbers};
use crate::Compiled;
use arena_content::records::{BotSkill, BotStyle, Gear, Kit, TeamBots, TeamRules};
use arena_content::units::TeamNumber;
use arena_content::{Error, Plan, Project, Ref, Result, words};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::fmt;

/// The pairs grow with the square of this.
const MOST_CONTENDERS: usize = 16;

/// One side of a matchup. Whatever is left empty is as the arena has it for all.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contender {
    pub kit: Option<Ref<Kit>>,
    pub skill: Option<Ref<BotSkill>>,
    pub style: Option<Ref<BotStyle>>,
    pub level: Option<u32>,
}

impl Contender {
    /// One for each of a project's bot styles.
    pub fn each_style(project: &Project) -> Vec<Contender> {
        project.all::<BotStyle>().map(|(id, _)| Contender { style: Some(id), ..Contender::default() }).collect()
    }

    pub fn name(&self, project: &Project) -> String {
        let named = [self.kit.map(|kit| kit.id), self.skill.map(|skill| skill.id), self.style.map(|style| style.id)]
            .into_iter()
            .filter_map(|id| Some(project.entry(id?)?.name.clone()));
        let parts: Vec<String> = named.chain(self.level.map(|level| format!("level {level}"))).collect();
        if parts.is_empty() { "As the arena has it".to_owned() } else { parts.join(", ") }
    }
}

pub(super) fn check(arena: &Compiled, contenders: &[Contender]) -> Result<()> {
    if arena.teams() != 2 || contenders.len() < 2 {
        return Err(Error::Request(
            "matchups need an arena with two teams, and at least two sides to compare".to_owned(),
        ));
    }
    if contenders.len() > MOST_CONTENDERS {
        return Err(Error::denied(format!("matchups compare at most {MOST_CONTENDERS} sides")));
    }
    Ok(())
}

/// A project in which an arena's two teams are these contenders. They get their kits as its own players would.
pub(super) fn facing(plan: &Plan, pair: [&Contender; 2]) -> Result<Project> {
    let (settings, mut bots, mut rules) = (&plan.settings, Vec::new(), Vec::new());
    for (index, Contender { kit, skill, style, level }) in pair.into_iter().cloned().enumerate() {
        let team = TeamNumber::from_index(index);
        let mut own: TeamBots = settings.bots.teams.iter().find(|row| row.team == team).cloned().unwrap_or_default();
        let mut its: TeamRules = settings.rules_of(plan.mode.sides, index).cloned().unwrap_or_default();
        (own.team, own.skill, own.style, own.level, its.team) = (team, skill, style, level, team);
        // What is brought is held to the match rules and used up. What is handed out is fresh in each life.
        if pair.iter().any(|contender| contender.kit.is_some()) {
            (own.kit, its.kit) = if settings.gear == Gear::Own { (kit, None) } else { (None, kit) };
        }
        bots.push(own);
        rules.push(its);
    }
    numbers::with_settings(plan.project, plan.id, &[("bots.teams", json!(bots)), ("team_rules", json!(rules))])
}

/// How one contender fared against another, playing half of the matches from each end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    pub between: [usize; 2],
    pub first: SideSummary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matchups {
    pub names: Vec<String>,
    /// Each pair once.
    pub duels: Vec<Duel>,
    /// By contender, over all of its matches.
    pub usage: Vec<Vec<Usage>>,
}

impl Matchups {
    /// `batch` is for each pair, and is always played to its end.
    pub fn play(arena: &Compiled, contenders: &[Contender], batch: Batch, monitor: &Monitor) -> Result<Matchups> {
        check(arena, contenders)?;
        let names: Vec<String> = contenders.iter().map(|contender| contender.name(&arena.project)).collect();
        let (plan, mut duels, mut notes) =
            (Plan::new(&arena.project, arena.id)?, Vec::new(), vec![None::<Run>; contenders.len()]);
        let half_batch = Batch { matches: batch.matches.div_ceil(2), until_sure: false, ..batch };
        for (a, b) in (0..contenders.len()).flat_map(|a| (a + 1..contenders.len()).map(move |b| (a, b))) {
            let mut wins = [0, 0];
            for (half, order) in [[a, b], [b, a]].into_iter().enumerate() {
                let run = play_in(&facing(&plan, order.map(|index| &contenders[index]))?, arena, half_batch, monitor)?;
                for (team, contender) in order.into_iter().enumerate() {
                    wins[team ^ half] += run.tally.wins.get(team).copied().unwrap_or(0);
                    let usage = run.tally.usage.iter().map(|(name, teams)| (name.clone(), vec![teams[team]])).collect();
                    let own = Tally { matches: run.tally.matches, usage, ..Default::default() };
                    let blank = || Run::new(run.about.clone(), run.batch, Tally::default());
                    notes[contender].get_or_insert_with(blank).tally.add(&own);
                }
            }
            duels.push(Duel { between: [a, b], first: SideSummary::new(&names[a], wins[0], wins[0] + wins[1]) });
        }
        Ok(Matchups { names, duels, usage: notes.iter().flatten().map(|run| run.usage(None)).collect() })
    }

    /// One contender's share of its decided matches against another, with the ends of its interval.
    pub fn rate(&self, of: usize, against: usize) -> Option<[f64; 3]> {
        self.duels.iter().find_map(|Duel { between, first }| match *between {
            pair if pair == [of, against] => Some([first.rate, first.low, first.high]),
            pair if pair == [against, of] => Some([first.rate, first.high, first.low].map(|share| 1.0 - share)),
            _ => None,
        })
    }

    /// The contender that is shown to beat every other.
    pub fn dominant(&self) -> Option<usize> {
        let all = || 0..self.names.len();
        all().find(|one| all().all(|other| self.rate(*one, other).map_or(other == *one, |[_, low, _]| low > 0.5)))
    }

    /// One sentence.
    pub fn verdict(&self) -> String {
        let Some(best) = self.dominant() else { return "None of these is shown to beat all the rest.".to_owned() };
        let rates = (0..self.names.len()).filter_map(|other| Some((self.rate(best, other)?[0], &self.names[other])));
        let each: Vec<String> = rates.map(|(rate, name)| format!("{:.0} % against {name}", rate * 100.0)).collect();
        format!("{} beat all the rest, with {}.", self.names[best], words::list(&each, "and"))
    }
}

impl fmt::Display for Matchups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.verdict())?;
        self.duels.iter().try_for_each(|Duel { between, first }| {
            let [rate, low, high] = [first.rate, first.low, first.high].map(|share| share * 100.0);
            let other = self.names.get(between[1]).map_or("", String::as_str);
            write!(f, "\n  {} against {other}: {rate:.0} % ({low:.0} to {high:.0} %)", first.name)
        })
    }
}
