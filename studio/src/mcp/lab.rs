//! The tools that play many matches.

use super::writing::{DryRun, Short};
use super::{Answer, McpSession, McpTool};
use crate::operations::lab::{Aim, Sides, heat_as_json, in_brief, matchups_as_json, sweep_as_json};
use arena_content::{Error, Plan, Result, Transaction};
use arena_runtime::lab::{self, Batch, Tunable};
use arena_runtime::{Compiled, Mechanics};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

const MOST_MATCHES: u64 = 10_000;
const MOST_VALUES: usize = 12;
/// How many places of each heat map are given.
const HOTTEST: usize = 8;

fn batch(matches: Option<u64>, usual: u64) -> Result<Batch> {
    match matches {
        Some(matches) if !(1..=MOST_MATCHES).contains(&matches) => {
            Err(Error::denied(format!("matches must be from 1 to {MOST_MATCHES}")))
        }
        _ => Ok(Batch::of(matches.unwrap_or(usual), 1)),
    }
}

impl McpSession {
    fn compile(&self, arena: &str) -> Result<Arc<Compiled>> {
        Compiled::new(&self.project(), self.project().named(arena)?, &Mechanics::standard())
    }

    /// So that a long search is not spent on a change that could never be saved.
    fn check_saving(&self, DryRun(dry_run): DryRun) -> Result<()> {
        if !dry_run && self.store.is_read_only() { Err(Error::denied(super::writing::READ_ONLY)) } else { Ok(()) }
    }

    /// What a search found, with under `save` what the save tool would say of its change.
    fn offer(
        &mut self,
        mut found: Value,
        change: Option<&Transaction>,
        dry_run: DryRun,
        short: Short,
    ) -> Result<Answer> {
        if let Some(Answer::Json(saved)) =
            change.map(|change| self.save(change, dry_run, short, Vec::new())).transpose()?
        {
            found["save"] = saved;
        }
        Ok(Answer::Json(found))
    }
}

/// Plays many bot matches and says whether the arena is fair, with the evidence. Set `until_sure` for a verdict, and
/// `explain` to have the causes of an unfair one found by experiment.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lab {
    arena: String,
    /// By default 200, or with `until_sure` as many as it takes.
    #[schemars(range(min = 1, max = MOST_MATCHES))]
    matches: Option<u64>,
    /// Of the first match. By default 1.
    seed: Option<u64>,
    #[serde(default)]
    until_sure: bool,
    #[serde(default)]
    explain: bool,
    /// Adds the hottest cells of each team's deaths, kills and traffic.
    #[serde(default)]
    heat: bool,
}

impl McpTool for Lab {
    const NAME: &str = "lab";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let mut batch = batch(self.matches, if self.until_sure { MOST_MATCHES } else { 200 })?;
        (batch.first_seed, batch.until_sure) = (self.seed.unwrap_or(1), self.until_sure);
        let arena = session.compile(&self.arena)?;
        let run = lab::play(&arena, batch, &session.monitor)?;
        session.stop_if_cancelled()?;
        let causes = self.explain.then(|| lab::explain(&arena, &run, &session.monitor)).transpose()?;
        let mut reply = crate::report::as_json(&run, causes.as_deref());
        if self.heat {
            reply["heat"] = heat_as_json(&run, HOTTEST);
        }
        Ok(Answer::Json(reply))
    }
}

/// Plays kits, bot skills, styles or levels against each other from both ends, and says whether one beats all the rest.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Matchups {
    arena: String,
    sides: Sides,
    /// For each pair. By default 200.
    matches: Option<u64>,
}

impl McpTool for Matchups {
    const NAME: &str = "matchups";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let (arena, sides) = (session.compile(&self.arena)?, self.sides.contenders(&session.project())?);
        Ok(Answer::Json(matchups_as_json(&lab::Matchups::play(
            &arena,
            &sides,
            batch(self.matches, 200)?,
            &session.monitor,
        )?)))
    }
}

/// Plays an arena with one number at several values, on the same seeds. The number is named as for tune.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    arena: String,
    vary: String,
    #[schemars(length(min = 1, max = MOST_VALUES))]
    values: Vec<f64>,
    /// For each value. By default 200.
    matches: Option<u64>,
}

impl McpTool for Sweep {
    const NAME: &str = "sweep";

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        if !(1..=MOST_VALUES).contains(&self.values.len()) {
            return Err(Error::denied(format!("give from 1 to {MOST_VALUES} values")));
        }
        let (arena, batch) = (session.compile(&self.arena)?, batch(self.matches, 200)?);
        let number = Tunable::find(&Plan::new(&arena.project, arena.id)?, &self.vary)?;
        Ok(Answer::Json(sweep_as_json(&lab::sweep(&arena, &number.field, &self.values, batch, &session.monitor)?)))
    }
}

/// Searches numbers for a target with the smallest change, and gives before and after on fresh seeds. The same call
/// gives the same answer, so repeat it with `dry_run` false to save.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tune {
    arena: String,
    /// Settings by path, as `respawn.delay`; the mode's questions, as `answers.Head start`; or records' fields, as
    /// `item/Short bow/kind.attack.cooldown`. `=LOW..HIGH` may follow each.
    vary: Vec<String>,
    #[serde(default)]
    target: Aim,
    /// With these, the target is the first side's win rate against the others.
    #[serde(default)]
    sides: Sides,
    /// About how many it may play. By default 4,000.
    matches: Option<u64>,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

impl McpTool for Tune {
    const NAME: &str = "tune";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        session.check_saving(self.dry_run)?;
        let (arena, batch) = (session.compile(&self.arena)?, batch(self.matches, lab::USUAL_TO_TUNE)?);
        let plan = Plan::new(&arena.project, arena.id)?;
        let numbers = self.vary.iter().map(|field| Tunable::find(&plan, field)).collect::<Result<Vec<_>>>()?;
        let tuning = lab::tune(&arena, &numbers, &self.target.target(&plan, &self.sides)?, batch, &session.monitor)?;
        let [before, after] =
            [&tuning.before, &tuning.after].map(|it| json!({ "figure": it.figure, "sentence": it.sentence }));
        let found = json!({ "changes": tuning.changes, "before": before, "after": after, "reached": tuning.reached });
        session.offer(found, Some(&tuning.transaction).filter(|_| !tuning.changes.is_empty()), self.dry_run, self.short)
    }
}

/// Finds up to three small changes to the layout that make an unfair arena fair, each confirmed on fresh seeds. It leaves
/// whatever is `locked`. The same call gives the same offers, so repeat it with `dry_run` false to save one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mend {
    arena: String,
    /// Which to save, from 1. By default the first.
    offer: Option<std::num::NonZero<usize>>,
    /// About how many it may play. By default 12,000.
    matches: Option<u64>,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

impl McpTool for Mend {
    const NAME: &str = "mend";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        session.check_saving(self.dry_run)?;
        let offers =
            lab::mend(&session.compile(&self.arena)?, batch(self.matches, lab::USUAL_TO_MEND)?, &session.monitor)?;
        let chosen = offers.get(self.offer.map_or(0, |number| number.get() - 1));
        if let Some(number) = self.offer.filter(|_| chosen.is_none()) {
            return Err(Error::not_found(format!("there is no offer {number} among the {} found", offers.len())));
        }
        let brief = |offer: &lab::Mend| {
            let [before, after] = [&offer.before, &offer.after].map(in_brief);
            json!({ "sentence": offer.sentence, "marks": offer.marks, "before": before, "after": after })
        };
        let found = json!({ "offers": offers.iter().map(brief).collect::<Vec<_>>() });
        session.offer(found, chosen.map(|offer| &offer.transaction), self.dry_run, self.short)
    }
}
