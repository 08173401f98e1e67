//! What the command lines of `arena-runtime` and `arena-studio` have in common.

use crate::{BotCount, Compiled, Match, MatchResult, Mechanics, Setup};
use arena_content::Character;
use arena_content::checklist::Checklist;
use arena_content::files::Overwrite;
use arena_content::records::Arena;
use arena_content::{Error, Project, Ref, Result, words};
use serde::Serialize;
use std::io::{self, Write};
use std::{fmt::Display, path::Path, process::ExitCode, sync::Arc};

/// What a command has to say, in both of its forms.
pub struct Reply {
    text: String,
    json: serde_json::Value,
    exit_code: u8,
}

impl Reply {
    pub fn new(text: impl Display, json: &impl Serialize) -> Reply {
        Reply { text: text.to_string(), json: serde_json::to_value(json).unwrap_or_default(), exit_code: 0 }
    }

    /// For a command that has used standard output for something else.
    pub fn silence() -> Reply {
        Reply::new("", &())
    }

    pub fn into_json(self) -> serde_json::Value {
        self.json
    }

    /// Makes the exit code 1 unless `succeeded`.
    pub fn succeeding_if(self, succeeded: bool) -> Reply {
        self.exiting_with(u8::from(!succeeded))
    }

    pub fn exiting_with(self, exit_code: u8) -> Reply {
        Reply { exit_code, ..self }
    }

    /// For a command that goes on running, so that a script can read its answer as one line.
    pub fn print_on_one_line(&self, json: bool) -> Result<()> {
        if json { print(format_args!("{}", self.json)) } else { print(&self.text) }
    }
}

/// What a write to standard output means for a command. A reader that closes the pipe early has had all that it wants,
/// so that is no error.
pub fn delivered(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Request(format!("standard output could not be written: {error}; send it somewhere else")))
        }
        _ => Ok(()),
    }
}

fn print(value: impl Display) -> Result<()> {
    delivered(writeln!(io::stdout(), "{value:#}").and_then(|()| io::stdout().flush()))
}

/// Where standard error cannot be written there is nobody left to tell, and `eprintln!` would panic.
fn print_aside(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {message}");
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| print_aside("warning", warning));
}

/// As [`clap::Parser::parse`], which exits with 0 even if the help or the version could not be written.
pub fn arguments<Arguments: clap::Parser>() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|answer| {
        let printed = delivered(answer.print().and_then(|()| io::stdout().flush()));
        match printed {
            Err(error) if !answer.use_stderr() => {
                print_aside("error", error);
                std::process::exit(1)
            }
            _ => std::process::exit(answer.exit_code()),
        }
    })
}

/// Prints a reply on standard output or an error on standard error, and gives the exit code.
pub fn finish(outcome: Result<Reply>, json: bool) -> ExitCode {
    let (printed, exit_code) = match outcome {
        Ok(reply) if reply.text.is_empty() && reply.json.is_null() => (Ok(()), reply.exit_code),
        Ok(reply) => (if json { print(&reply.json) } else { print(&reply.text) }, reply.exit_code),
        Err(error) => {
            print_aside("error", &error);
            (if json { print(serde_json::json!({ "error": error.to_string() })) } else { Ok(()) }, 1)
        }
    };
    let printed = printed.inspect_err(|error| print_aside("error", error));
    ExitCode::from(if printed.is_err() { 1 } else { exit_code })
}

#[derive(clap::Args)]
pub struct MatchArguments {
    /// The arena's name
    pub arena: String,
    /// The same seed gives the same match
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
    /// Bots for each team, or in all where there are no teams [default: every slot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub bots: Option<u32>,
}

impl MatchArguments {
    pub fn compile(&self, project: &Project) -> Result<Arc<Compiled>> {
        Compiled::new(project, project.named(&self.arena)?, &Mechanics::standard())
    }

    pub fn setup(&self) -> Setup {
        Setup::new(self.seed, BotCount::from(self.bots))
    }

    /// With a path, it also saves a replay there.
    pub fn play(&self, project: &Project, record: Option<&Path>, overwrite: Overwrite) -> Result<Reply> {
        let setup = self.setup();
        let result: MatchResult = match record {
            Some(path) => crate::replay::record_bots(self.compile(project)?, setup, path, overwrite)?,
            None => Match::new(self.compile(project)?, setup)?.play_out(),
        };
        Ok(Reply::new(&result, &result))
    }
}

pub fn list_arenas(project: &Project) -> Reply {
    #[derive(Serialize)]
    struct Row<'a> {
        name: &'a str,
        mode: Option<&'a str>,
        map: Option<&'a str>,
        ready: bool,
    }
    let name = |id| project.entry(id).map(|entry| entry.name.as_str());
    let row = |(id, arena): (Ref<Arena>, &Arena)| Row {
        name: name(id.id).unwrap_or_default(),
        mode: name(arena.mode.id),
        map: name(arena.map.id),
        ready: Checklist::of(project, id).ready(),
    };
    let rows: Vec<Row> = project.all().map(row).collect();
    let line = |Row { name, mode, map, ready }: &Row| {
        let state = if *ready { "ready" } else { "not ready" };
        format!("{name}: {} on {}, {state}", mode.unwrap_or("a deleted mode"), map.unwrap_or_default())
    };
    let lines: Vec<String> = rows.iter().map(line).collect();
    Reply::new(if rows.is_empty() { "There are no arenas.".to_owned() } else { lines.join("\n") }, &rows)
}

pub fn list_characters(file: &Path) -> Result<Reply> {
    let characters = crate::host::CharacterFile::list(file)?;
    let line = |(name, Character { level, xp, silver, gold, .. }): &(String, Character)| {
        format!("{name}: level {level}, {xp} XP, {silver} silver, {gold} gold")
    };
    let lines: Vec<String> = characters.iter().map(line).collect();
    let rows: Vec<_> = characters
        .iter()
        .map(|(name, character)| serde_json::json!({ "name": name, "character": character }))
        .collect();
    Ok(Reply::new(if rows.is_empty() { "There are no characters.".to_owned() } else { lines.join("\n") }, &rows))
}

pub fn back_up_characters(file: &Path, to: &Path, force: bool) -> Result<Reply> {
    let characters = crate::host::CharacterFile::back_up(file, to, force)?;
    Ok(Reply::new(
        format!("Backed up {} to {}.", words::count(characters as usize, "character", "characters"), to.display()),
        &serde_json::json!({ "backup": to.to_string_lossy(), "characters": characters }),
    ))
}

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn of<Arguments: clap::CommandFactory>(&self) -> Reply {
        let (mut command, mut script) = (Arguments::command(), Vec::new());
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        let script = String::from_utf8_lossy(&script);
        Reply::new(&script, &script)
    }
}
