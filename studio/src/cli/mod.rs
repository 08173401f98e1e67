//! The command line. Scripts depend on these names and on the fields of their JSON: add, but never rename.

mod authoring;
mod experiments;
mod lab;
mod maps;
mod progress;
mod run;

use crate::operations::export::Export;
use arena_content::Result;
use arena_content::grid::Cell;
use arena_runtime::terminal::MatchArguments;
use clap::{Parser, Subcommand};
use std::path::PathBuf;

/// Author, playtest and publish top-down multiplayer arenas. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "arena-studio", version)]
pub struct Arguments {
    /// The project to open in the window
    pub project: Option<PathBuf>,
    /// Open the window without the power to change the project
    #[arg(long, requires = "project")]
    pub read_only: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON value in place of text
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a project: a copy of the starter
    New {
        project: PathBuf,
        /// Keep the stock modes and library, with no maps or arenas
        #[arg(long)]
        empty: bool,
    },
    /// Add a map from Tiled, LDtk or Moving AI, or from an image of its walls
    Import {
        project: PathBuf,
        #[command(flatten)]
        map: maps::ImportArguments,
    },
    /// Write an arena's markers, lanes and settings, in its source map's pixels
    Export {
        project: PathBuf,
        arena: String,
        /// .tmx or .tmj for Tiled, or .json
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Overwrite a file that is not an exported layout
        #[arg(long)]
        force: bool,
    },
    /// Add an arena with its mode's defaults
    AddArena {
        project: PathBuf,
        #[arg(long)]
        map: String,
        #[arg(long)]
        mode: String,
        /// The arena's name [default: the map's and the mode's]
        #[arg(long)]
        name: Option<String>,
        /// Place the markers that it needs
        #[arg(long)]
        place: bool,
    },
    /// Save a mode as one file with all that it uses, to add to another project
    ExportMode {
        project: PathBuf,
        #[arg(long)]
        mode: String,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Overwrite a file that is not a saved mode
        #[arg(long)]
        force: bool,
    },
    /// Add a mode that was saved from another project
    AddMode {
        project: PathBuf,
        file: PathBuf,
        /// What becomes of a record whose name the project has for a different one [default: list them, and add nothing]
        #[arg(long, value_parser = ["rename", "keep", "replace"])]
        on_clash: Option<String>,
        /// Say what would be added, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Add the stock modes, items and other records that a project lacks, leaving its own alone
    AddStock {
        project: PathBuf,
        /// Say what would be added, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Play one match between bots, and show what its triggers did
    Trace {
        project: PathBuf,
        #[command(flatten)]
        game: arena_runtime::terminal::MatchArguments,
        /// Show the lines of only this trigger
        #[arg(long, value_name = "NAME")]
        trigger: Option<String>,
    },
    /// List the records of a kind, such as map, arena, mode or item
    List { project: PathBuf, kind: String },
    /// Print a record, in the form that put takes
    Get { project: PathBuf, kind: String, name: String },
    /// Save a record, replacing any of the same name
    Put {
        project: PathBuf,
        kind: String,
        /// A JSON file, or - for standard input
        file: PathBuf,
        /// Check it and save nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Delete a record, and with a map its markers and arenas
    Remove {
        project: PathBuf,
        kind: String,
        name: String,
        /// Say what uses it and delete nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Show the checklist; exits with 1 while any row is red
    Check {
        /// A project, or a folder that unpack wrote
        project: PathBuf,
        arena: Option<String>,
    },
    /// Measure shortest walks, in cells
    Path {
        project: PathBuf,
        map: String,
        /// The two ends, each as X,Y
        #[arg(value_name = "X,Y", num_args = 2, value_parser = cell, required_unless_present = "scenario")]
        ends: Vec<Cell>,
        /// A Moving AI scenario file
        #[arg(long, value_name = "FILE", conflicts_with = "ends")]
        scenario: Option<PathBuf>,
    },
    /// Play one match between bots
    Playtest {
        /// A project, or a folder that unpack wrote
        project: PathBuf,
        #[command(flatten)]
        game: MatchArguments,
        /// Save a replay
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Overwrite a file that is not a replay
        #[arg(long, requires = "record")]
        force: bool,
    },
    /// Play many bot matches and say whether the arena is fair
    Lab {
        /// A project, or a folder that unpack wrote
        project: PathBuf,
        #[command(flatten)]
        lab: lab::LabArguments,
    },
    /// Play kits, bot skills, styles or levels against each other, from both ends
    Matchups {
        /// A project, or a folder that unpack wrote
        project: PathBuf,
        #[command(flatten)]
        matchups: experiments::MatchupArguments,
    },
    /// Play an arena with one number at several values
    Sweep {
        /// A project, or a folder that unpack wrote
        project: PathBuf,
        #[command(flatten)]
        sweep: experiments::SweepArguments,
    },
    /// Search numbers for even sides, a win rate, a match length or a clear rate
    Tune {
        project: PathBuf,
        #[command(flatten)]
        tune: experiments::TuneArguments,
    },
    /// Find up to three small changes that make an arena fair
    Mend {
        project: PathBuf,
        #[command(flatten)]
        mend: experiments::MendArguments,
    },
    /// Put the shards of a lab run together
    Merge {
        /// The JSON of each shard
        #[arg(required = true, value_name = "FILE")]
        shards: Vec<PathBuf>,
        #[command(flatten)]
        output: lab::Output,
    },
    /// Write the project as a folder of JSON, one file to a record
    Unpack {
        project: PathBuf,
        dir: PathBuf,
        /// Keep the two in step from now on
        #[arg(long)]
        link: bool,
        /// Replace other people's files too
        #[arg(long)]
        force: bool,
    },
    /// Make a project from such a folder
    Pack {
        dir: PathBuf,
        project: PathBuf,
        /// Keep the two in step from now on
        #[arg(long)]
        link: bool,
    },
    /// Take in the linked folder's changes, and write the project's to it
    Sync {
        project: PathBuf,
        /// End the link
        #[arg(long)]
        stop: bool,
        /// Take in a large deletion, after backing the project up
        #[arg(long, conflicts_with = "stop")]
        force: bool,
    },
    /// Write the items, abilities or monsters as a spreadsheet
    ExportCsv {
        project: PathBuf,
        kind: String,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Overwrite a file that is not an exported table
        #[arg(long)]
        force: bool,
    },
    /// Change or add items, abilities or monsters from a spreadsheet
    ImportCsv {
        project: PathBuf,
        kind: String,
        file: PathBuf,
        /// Leave out the columns that are not fields, such as remarks
        #[arg(long)]
        skip_unknown_columns: bool,
        /// Say what would change and save nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Serve an assistant, by the Model Context Protocol on standard input and output
    Agent {
        project: PathBuf,
        /// Let it save and publish
        #[arg(long)]
        allow_write: bool,
    },
    /// Write a bundle of the ready arenas
    Publish {
        /// A project, or a folder that unpack wrote
        project: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// What is new in this version
        #[arg(long, value_name = "TEXT", default_value = "")]
        notes: String,
    },
    /// Write a game that needs no studio
    ExportGame {
        /// A project, a folder that unpack wrote, or a bundle
        project: PathBuf,
        #[command(flatten)]
        export: Export,
    },
    /// Open the window as a player's client
    Join {
        /// The server, such as ws://127.0.0.1:7878, or an invite link
        url: String,
        /// Your character's name. Without it, the window asks
        #[arg(long)]
        name: Option<String>,
        /// The server's join password
        #[arg(long, env = "ARENA_PASSWORD", hide_env_values = true)]
        password: Option<String>,
    },
    /// Print a script that completes these commands in a shell
    Completions(arena_runtime::terminal::Completions),
}

fn cell(text: &str) -> Result<Cell, String> {
    let parts = text.split_once(',').and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parts.ok_or_else(|| "write a column and a row, such as 12,4".to_owned())
}
