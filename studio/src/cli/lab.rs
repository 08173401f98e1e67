//! The commands that judge an arena.

use super::progress::with_a_bar;
use crate::operations::lab::{heat_as_json, in_brief};
use crate::report;
use arena_content::checklist::Checklist;
use arena_content::files::Overwrite;
use arena_content::records::{Arena, BotSkill};
use arena_content::{Error, Project, Ref, Result, files};
use arena_runtime::lab::{self, Batch, Cause, Run, Summary, Verdict};
use arena_runtime::terminal::{Reply, warn};
use arena_runtime::{Compiled, Mechanics};
use serde_json::{Value, json};
use std::path::PathBuf;
use tap::Tap;

const USUAL_MATCHES: u64 = 2000;
/// The exit code of `--require-fair`, which an error never has.
const NOT_FAIR: u8 = 3;

/// How matches are played.
#[derive(clap::Args)]
pub struct Playing {
    /// The first match's seed. The same seed gives the same answer
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Bots for each team, or in all where there are no teams [default: every slot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    bots: Option<u32>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Playing {
    pub fn batch(&self, matches: u64) -> Batch {
        Batch::of(matches, self.seed)
            .tap_mut(|batch| (batch.bots, batch.threads) = (self.bots.into(), self.threads.map(usize::from)))
    }
}

#[derive(clap::Args)]
pub struct LabArguments {
    /// The arena's name
    #[arg(required_unless_present = "all")]
    arena: Option<String>,
    /// Every arena that is ready, but for hubs
    #[arg(long, conflicts_with_all = ["arena", "report", "shard"])]
    all: bool,
    /// [default: 2000, or with --until-sure at most 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,
    /// Stop as soon as a verdict is safe
    #[arg(long)]
    until_sure: bool,
    /// If a side is favoured, find the causes by experiment
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    playing: Playing,
    /// Play only this part of the run, counted from 1, for merge to put together
    #[arg(long, value_name = "I/N", value_parser = shard)]
    #[arg(conflicts_with_all = ["fail_if_unfair", "require_fair", "each_skill", "until_sure", "explain"])]
    shard: Option<(u64, u64)>,
    /// Play it at each bot skill too
    #[arg(long)]
    each_skill: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Output {
    /// Write a report: .html, .csv or .json
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Overwrite a file that is not a report
    #[arg(long, requires = "report")]
    force: bool,
    /// Exit with 1 if a side is favoured
    #[arg(long)]
    fail_if_unfair: bool,
    /// Exit with 3 on any verdict but fair
    #[arg(long)]
    require_fair: bool,
    /// Add each team's heat maps to the JSON
    #[arg(long)]
    heat: bool,
}

/// All that was found out about one arena.
struct Findings {
    run: Run,
    causes: Option<Vec<Cause>>,
    skills: Vec<(String, Summary)>,
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let parts =
        text.split_once('/').and_then(|(index, of)| Some((index.trim().parse().ok()?, of.trim().parse().ok()?)));
    parts
        .filter(|(index, of)| (1..=*of).contains(index))
        .ok_or_else(|| "write a part from 1 and the number of parts, such as 2/8".to_owned())
}

impl LabArguments {
    pub fn run(&self, project: &Project) -> Result<Reply> {
        self.output.check()?;
        if let Some(name) = &self.arena {
            return self.output.reply(&self.examine(project, project.named(name)?)?);
        }
        let (mut texts, mut summaries, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
        for (id, arena) in project.all::<Arena>().filter(|(_, arena)| !arena.is_open_ended(project)) {
            if !Checklist::of(project, id).ready() {
                warn(&[format!("{} is not ready, so it was left out", arena.name)]);
                continue;
            }
            let findings = self.examine(project, id)?;
            texts.push(format!("{}: {}{}", arena.name, findings.run.summary().verdict, findings.afterword()));
            summaries.push(self.output.json(&findings));
            verdicts.extend(findings.verdicts());
        }
        if texts.is_empty() {
            return Err(Error::Request("no arena is ready to play; check says what each lacks".to_owned()));
        }
        Ok(Reply::new(texts.join("\n"), &json!({ "arenas": summaries })).exiting_with(self.output.exit_code(&verdicts)))
    }

    fn examine(&self, project: &Project, arena: Ref<Arena>) -> Result<Findings> {
        let usual = if self.until_sure { Batch::until_sure(0).matches } else { USUAL_MATCHES };
        let mut batch = self.playing.batch(self.matches.unwrap_or(usual));
        (batch.shard, batch.until_sure) = (self.shard, self.until_sure);
        let (arena, extent) =
            (Compiled::new(project, arena, &Mechanics::standard())?, Some(batch.share()).filter(|_| !self.until_sure));
        let run = with_a_bar(extent, |monitor| lab::play(&arena, batch, monitor))?;
        let causes =
            self.explain.then(|| with_a_bar(None, |monitor| lab::explain(&arena, &run, monitor))).transpose()?;
        let extent = extent.map(|each| each.saturating_mul(project.all::<BotSkill>().count() as u64));
        let skills = self.each_skill.then(|| with_a_bar(extent, |monitor| lab::at_each_skill(&arena, batch, monitor)));
        Ok(Findings { run, causes, skills: skills.transpose()?.unwrap_or_default() })
    }
}

impl Findings {
    fn verdicts(&self) -> Vec<Verdict> {
        self.skills.iter().map(|(_, summary)| summary.fairness).chain([self.run.summary().fairness]).collect()
    }

    /// A line for each cause and each skill.
    fn afterword(&self) -> String {
        let causes = self.causes.iter().flatten().map(|cause| {
            format!(
                "\n  {}{}",
                cause.sentence,
                cause.seed.map(|seed| format!(" Seed {seed} shows it.")).unwrap_or_default()
            )
        });
        causes.chain(self.skills.iter().map(|(name, summary)| format!("\n{name}: {}", summary.verdict))).collect()
    }
}

impl Output {
    /// So that a slip in the name is found before the matches are played.
    fn check(&self) -> Result<()> {
        let Some(path) = &self.report else { return Ok(()) };
        report::check(path, Overwrite::forced(self.force))?;
        if files::folder_of(path).is_dir() {
            Ok(())
        } else {
            Err(Error::io(files::folder_of(path), &std::io::ErrorKind::NotFound.into()))
        }
    }

    fn json(&self, Findings { run, causes, skills }: &Findings) -> Value {
        let mut json = report::as_json(run, causes.as_deref());
        if !skills.is_empty() {
            json["skills"] =
                skills.iter().map(|(name, summary)| in_brief(summary).tap_mut(|it| it["name"] = json!(name))).collect();
        }
        if self.heat {
            json["heat"] = heat_as_json(run, usize::MAX);
        }
        json
    }

    fn exit_code(&self, verdicts: &[Verdict]) -> u8 {
        match self.require_fair && verdicts.iter().any(|verdict| *verdict != Verdict::Fair) {
            true => NOT_FAIR,
            false => u8::from(self.fail_if_unfair && verdicts.contains(&Verdict::Favoured)),
        }
    }

    fn reply(&self, findings: &Findings) -> Result<Reply> {
        let (Findings { run, causes, .. }, overwrite) = (findings, Overwrite::forced(self.force));
        self.report.iter().try_for_each(|path| report::write(path, run, causes.as_deref(), overwrite))?;
        let heading = if causes.as_ref().is_some_and(|causes| !causes.is_empty()) { "\n\nCauses" } else { "" };
        let text = format!("{}{heading}{}", run.summary(), findings.afterword());
        Ok(Reply::new(text, &self.json(findings)).exiting_with(self.exit_code(&findings.verdicts())))
    }

    pub fn merge(&self, shards: &[PathBuf]) -> Result<Reply> {
        self.check()?;
        let read = |path: &PathBuf| {
            let mut json = files::parse_json(&files::read_text(path)?).map_err(|cause| Error::file(path, cause))?;
            let shard = json.get_mut(report::SHARD).ok_or_else(|| {
                Error::file(path, "it is not a shard: save one with lab --shard I/N --report FILE.json")
            })?;
            serde_json::from_value(shard.take())
                .map_err(|error| Error::file(path, format!("the shard is damaged: {error}")))
        };
        let runs = shards.iter().map(read).collect::<Result<Vec<Run>>>()?;
        let run = Run::merge_named(&runs, |place| shards[place].display().to_string())?;
        self.reply(&Findings { run, causes: None, skills: Vec::new() })
    }
}
