//! The Lab's questions as the commands and the agent put them, and their answers as JSON.

use arena_content::units::Seconds;
use arena_content::{Error, Plan, Project, Record, Ref, Result, words};
use arena_runtime::lab::{Contender, HeatKind, Matchups, Run, Summary, Target};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tap::Tap;

/// The sides to compare, by name. The nth side has the nth of each list, and a list of one holds for all.
#[derive(clap::Args, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub struct Sides {
    /// A side's kit; give one for each side
    #[arg(long = "kit", value_name = "NAME")]
    kits: Vec<String>,
    /// A side's bot skill
    #[arg(long = "skill", value_name = "NAME")]
    skills: Vec<String>,
    /// A side's bot style
    #[arg(long = "style", value_name = "NAME")]
    styles: Vec<String>,
    /// A side's level
    #[arg(long = "level", value_name = "N")]
    levels: Vec<u32>,
    /// One side for each of the project's bot styles
    #[arg(long, conflicts_with = "styles")]
    each_style: bool,
}

fn all_named<T: Record>(project: &Project, names: &[String]) -> Result<Vec<Ref<T>>> {
    names.iter().map(|name| project.named(name)).collect()
}

fn nth<T: Copy>(list: &[T], side: usize) -> Option<T> {
    list.get(side).or(list.first()).copied()
}

impl Sides {
    pub fn contenders(&self, project: &Project) -> Result<Vec<Contender>> {
        let (kits, skills) = (all_named(project, &self.kits)?, all_named(project, &self.skills)?);
        let styles = match self.each_style {
            true => Contender::each_style(project).iter().filter_map(|contender| contender.style).collect(),
            false => all_named(project, &self.styles)?,
        };
        if self.each_style && styles.len() < 2 {
            return Err(Error::not_found(
                "the project has no bot styles to compare; add-stock gives it the stock ones",
            ));
        }
        let counts = [kits.len(), skills.len(), styles.len(), self.levels.len()];
        let sides = counts.into_iter().max().unwrap_or(0);
        if counts.iter().any(|count| *count > 1 && *count != sides) {
            return Err(Error::denied(format!(
                "give each of kit, skill, style and level once, or once for each of the {sides} sides"
            )));
        }
        let contender = |side| {
            Contender::default().tap_mut(|it| {
                (it.kit, it.skill, it.style, it.level) =
                    (nth(&kits, side), nth(&skills, side), nth(&styles, side), nth(&self.levels, side))
            })
        };
        Ok((0..sides).map(contender).collect())
    }
}

/// What to tune for. With none of these, it is even sides.
#[derive(clap::Args, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub struct Aim {
    /// Aim at this win rate, in %, for the team or for the first of the sides
    #[arg(long, value_name = "PERCENT", group = "aim", value_parser = percent)]
    win_rate: Option<f64>,
    /// Whose win rate that is [default: the first team's]
    #[arg(long, value_name = "NAME", requires = "win_rate")]
    team: Option<String>,
    /// Aim at the win rate of whichever team has more of this class, such as a hero
    #[arg(long, value_name = "KIT", conflicts_with_all = ["team", "length", "clear_rate"])]
    class: Option<String>,
    /// Aim at this length for the middle match, such as 5:00
    #[arg(long, value_name = "TIME", group = "aim")]
    length: Option<String>,
    /// Aim at a crew clearing this many of its runs, in %
    #[arg(long, value_name = "PERCENT", group = "aim", value_parser = percent)]
    clear_rate: Option<f64>,
}

fn percent(text: &str) -> Result<f64, String> {
    arena_content::units::parse_number(text.trim_end_matches('%'))
        .ok_or_else(|| "write a number, such as 60".to_owned())
}

impl Aim {
    pub fn target(&self, plan: &Plan, sides: &Sides) -> Result<Target> {
        let (contenders, share) = (sides.contenders(plan.project)?, |percent: f64| percent / 100.0);
        if let Some(rate) = self.win_rate.or(self.clear_rate).filter(|rate| *rate > 0.0 && *rate < 1.0) {
            return Err(Error::denied(format!(
                "a rate is in per cent: write {:.0} if that is what {rate} means",
                rate * 100.0
            )));
        }
        Ok(match (self.win_rate, &self.length, self.clear_rate) {
            (None, ..) if self.team.is_some() => return Err(Error::denied("a team needs a win rate to aim at")),
            (rate, None, None)
                if contenders.is_empty()
                    && let Some(class) = &self.class =>
            {
                Target::Class { kit: plan.project.named(class)?, share: rate.map_or(0.5, share) }
            }
            _ if self.class.is_some() => return Err(Error::denied("for a class, the target is its team's win rate")),
            (rate, None, None) if !contenders.is_empty() && self.team.is_none() => {
                Target::Matchup { contenders, share: rate.map_or(0.5, share) }
            }
            _ if !contenders.is_empty() => {
                return Err(Error::denied("with sides to compare, the target is the first one's win rate"));
            }
            (None, None, None) => Target::Even,
            (Some(rate), None, None) => Target::WinRate { team: self.team_in(plan)?, share: share(rate) },
            (None, Some(length), None) => {
                Target::Length(Seconds::parse(length).ok_or_else(|| {
                    Error::denied(format!("{length} is not a length of time: write it as 5:00 or 300"))
                })?)
            }
            (None, None, Some(rate)) => Target::ClearRate(share(rate)),
            _ => return Err(Error::denied("give one target: a win rate, a length or a clear rate")),
        })
    }

    fn team_in(&self, plan: &Plan) -> Result<usize> {
        let (Some(wanted), names) = (&self.team, plan.teams().iter().map(|team| &team.name)) else { return Ok(0) };
        let missing = || {
            Error::not_found(format!("there is no team called {wanted}{}", words::suggestion(wanted, names.clone())))
        };
        names.clone().position(|name| words::folded(name) == words::folded(wanted)).ok_or_else(missing)
    }
}

pub fn matchups_as_json(matchups: &Matchups) -> Value {
    let names = &matchups.names;
    let duels = matchups.duels.iter().map(|duel| {
        let (between, first) = (duel.between.map(|side| &names[side]), &duel.first);
        json!({ "between": between, "wins": first.wins, "rate": first.rate, "low": first.low, "high": first.high })
    });
    let sides = names.iter().zip(&matchups.usage).map(|(name, usage)| json!({ "name": name, "usage": usage }));
    json!({
        "verdict": matchups.verdict(),
        "dominant": matchups.dominant().map(|side| &names[side]),
        "duels": duels.collect::<Vec<_>>(),
        "sides": sides.collect::<Vec<_>>(),
    })
}

/// What is worth saying of one among several runs.
pub fn in_brief(summary: &Summary) -> Value {
    json!({ "verdict": summary.verdict, "fairness": summary.fairness, "sides": summary.sides, "median_seconds": summary.median_seconds })
}

pub fn sweep_as_json(points: &[(f64, Summary)]) -> Value {
    let point = |(value, summary): &(f64, Summary)| in_brief(summary).tap_mut(|point| point["value"] = json!(value));
    json!({ "points": points.iter().map(point).collect::<Vec<_>>() })
}

/// Deaths, kills and traffic for everyone and for each team, as the `most` hottest bins: a column, a row and a count.
pub fn heat_as_json(run: &Run, most: usize) -> Value {
    let (heat, teams) = (&run.about.heat, (0..run.tally.teams_with_heat()).map(Some));
    let map = |team: Option<usize>, kind: HeatKind| {
        let counts = (0u32..).zip(run.tally.heat(kind, team)).filter(|(_, count)| **count > 0);
        let mut bins: Vec<_> =
            counts.map(|(bin, count)| (bin % heat.columns * heat.bin, bin / heat.columns * heat.bin, *count)).collect();
        bins.sort_by_key(|(.., count)| std::cmp::Reverse(*count));
        bins.truncate(most);
        let team = team.and_then(|team| run.about.teams.get(team)).map(|team| &team.name);
        json!({ "kind": kind.words().0.to_lowercase(), "team": team, "cells": bins })
    };
    let kinds = [HeatKind::Deaths, HeatKind::Kills, HeatKind::Traffic];
    let maps = [None].into_iter().chain(teams).flat_map(|team| kinds.map(|kind| map(team, kind)));
    json!({ "bin": heat.bin, "maps": maps.collect::<Vec<_>>() })
}
