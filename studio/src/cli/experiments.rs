//! The commands that play an arena with something changed.

use super::lab::Playing;
use super::progress::with_a_bar;
use crate::operations::lab::{Aim, Sides, matchups_as_json, sweep_as_json};
use arena_content::units::{format_number, parse_number};
use arena_content::{Error, Plan, Project, Result, Transaction};
use arena_runtime::lab::{self, Matchups, Tunable};
use arena_runtime::terminal::Reply;
use arena_runtime::{Compiled, Mechanics};
use serde_json::json;
use std::sync::Arc;

/// Saves a change to the project.
pub type Save<'a> = &'a mut dyn FnMut(&Transaction) -> Result<()>;

#[derive(clap::Args)]
struct OnAnArena {
    /// The arena's name
    arena: String,
    #[command(flatten)]
    playing: Playing,
}

impl OnAnArena {
    fn compile(&self, project: &Project) -> Result<Arc<Compiled>> {
        Compiled::new(project, project.named(&self.arena)?, &Mechanics::standard())
    }
}

fn count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=1_000_000)
}

fn number(text: &str) -> Result<f64, String> {
    parse_number(text).ok_or_else(|| "write a number".to_owned())
}

#[derive(clap::Args)]
pub struct MatchupArguments {
    #[command(flatten)]
    on: OnAnArena,
    #[command(flatten)]
    sides: Sides,
    /// For each pair
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = count())]
    matches: u64,
}

impl MatchupArguments {
    pub fn run(&self, project: &Project) -> Result<Reply> {
        let (arena, sides, batch) =
            (self.on.compile(project)?, self.sides.contenders(project)?, self.on.playing.batch(self.matches));
        let pairs = (sides.len() * sides.len().saturating_sub(1) / 2) as u64;
        let matchups =
            with_a_bar(Some(pairs * self.matches), |monitor| Matchups::play(&arena, &sides, batch, monitor))?;
        Ok(Reply::new(&matchups, &matchups_as_json(&matchups)))
    }
}

#[derive(clap::Args)]
pub struct SweepArguments {
    #[command(flatten)]
    on: OnAnArena,
    /// The number, named as for tune
    #[arg(long, value_name = "FIELD")]
    vary: String,
    /// The values to play it at
    #[arg(long, value_name = "VALUE", num_args = 1.., required = true, allow_negative_numbers = true, value_parser = number)]
    at: Vec<f64>,
    /// For each value
    #[arg(long, default_value_t = 400, value_name = "N", value_parser = count())]
    matches: u64,
}

impl SweepArguments {
    pub fn run(&self, project: &Project) -> Result<Reply> {
        let (arena, batch) = (self.on.compile(project)?, self.on.playing.batch(self.matches));
        let number = Tunable::find(&Plan::new(project, arena.id)?, &self.vary)?;
        let all = Some(self.matches * self.at.len() as u64);
        let points = with_a_bar(all, |monitor| lab::sweep(&arena, &number.field, &self.at, batch, monitor))?;
        let lines: Vec<String> =
            points.iter().map(|(value, run)| format!("At {}: {}", format_number(*value), run.verdict)).collect();
        Ok(Reply::new(lines.join("\n"), &sweep_as_json(&points)))
    }
}

#[derive(clap::Args)]
pub struct TuneArguments {
    #[command(flatten)]
    on: OnAnArena,
    /// A number that may change: respawn.delay, "answers.Head start", or KIND/NAME/FIELD as in
    /// "item/Short bow/kind.attack.cooldown". =LOW..HIGH may follow
    #[arg(long, value_name = "FIELD", num_args = 1.., required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    sides: Sides,
    /// About how many the search may play
    #[arg(long, default_value_t = lab::USUAL_TO_TUNE, value_name = "N", value_parser = count())]
    matches: u64,
    /// Save the changes
    #[arg(long)]
    pub apply: bool,
}

impl TuneArguments {
    pub fn run(&self, project: &Project, save: Save) -> Result<Reply> {
        let (arena, batch) = (self.on.compile(project)?, self.on.playing.batch(self.matches));
        let plan = Plan::new(project, arena.id)?;
        let numbers = self.vary.iter().map(|field| Tunable::find(&plan, field)).collect::<Result<Vec<_>>>()?;
        let target = self.aim.target(&plan, &self.sides)?;
        let tuning = with_a_bar(None, |monitor| lab::tune(&arena, &numbers, &target, batch, monitor))?;
        let applied = self.apply && !tuning.changes.is_empty();
        applied.then(|| save(&tuning.transaction)).transpose()?;
        let ending = match applied {
            true => "\nSaved.",
            false if tuning.changes.is_empty() => "",
            false => "\nNothing was saved: --apply does that.",
        };
        let mut json = json!(tuning);
        json["applied"] = applied.into();
        Ok(Reply::new(format!("{tuning}{ending}"), &json))
    }
}

#[derive(clap::Args)]
pub struct MendArguments {
    #[command(flatten)]
    on: OnAnArena,
    /// About how many the search may play
    #[arg(long, default_value_t = lab::USUAL_TO_MEND, value_name = "N", value_parser = count())]
    matches: u64,
    /// Save this offer, counted from 1
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = clap::value_parser!(u8).range(1..=3))]
    pub apply: Option<u8>,
}

impl MendArguments {
    pub fn run(&self, project: &Project, save: Save) -> Result<Reply> {
        let (arena, batch) = (self.on.compile(project)?, self.on.playing.batch(self.matches));
        let offers = with_a_bar(None, |monitor| lab::mend(&arena, batch, monitor))?;
        if let Some(number) = self.apply {
            let missing = || {
                Error::not_found(format!(
                    "nothing was saved: there is no offer {number} among the {} found",
                    offers.len()
                ))
            };
            save(&offers.get(usize::from(number) - 1).ok_or_else(missing)?.transaction)?;
        }
        let first = offers
            .first()
            .map_or("No fairer layout was found.".to_owned(), |offer| format!("Now: {}", offer.before.verdict));
        let each = (1..)
            .zip(&offers)
            .map(|(number, offer)| format!("\n{number}. {}.\n   {}", offer.sentence, offer.after.verdict));
        let ending = self.apply.map(|number| format!("\nSaved offer {number}."));
        let text: String = [first].into_iter().chain(each).chain(ending).collect();
        Ok(Reply::new(text, &json!({ "offers": offers, "applied": self.apply })))
    }
}
