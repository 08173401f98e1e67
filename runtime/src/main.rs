//! `arena-runtime`: plays the arenas of a bundle or a project, with no editor and no display.

use arena_runtime::content::{self, Catalog};
use arena_runtime::terminal::{self, MatchArguments};
use clap::{Parser, Subcommand};
use std::{path::PathBuf, process::ExitCode};

/// Plays the arenas made in Arena Studio
#[derive(Parser)]
#[command(name = "arena-runtime", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value in place of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// List the arenas
    List {
        /// A bundle or a project
        source: PathBuf,
    },
    /// Play one match between bots
    Run {
        /// A bundle or a project
        source: PathBuf,
        #[command(flatten)]
        game: MatchArguments,
        /// Save a replay
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let outcome = match command {
        Command::List { source } => {
            content::load(&source, Catalog::standard()).map(|project| terminal::list_arenas(&project))
        }
        Command::Run { source, game, record } => {
            content::load(&source, Catalog::standard()).and_then(|project| game.play(&project, record.as_deref()))
        }
    };
    terminal::finish(outcome, json)
}
