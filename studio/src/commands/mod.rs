//! The command line. Scripts depend on these names and on the fields of their JSON: add, but never rename.

mod authoring;
mod lab;
mod maps;
mod records;
mod testing;

use arena_content::grid::Cell;
use arena_content::{Catalog, Project, Result, Store};
use arena_runtime::terminal::{MatchArguments, Reply};
use clap::{Parser, Subcommand};
use std::path::{Path, PathBuf};

/// Author, playtest and publish top-down multiplayer arenas. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "arena-studio", version)]
pub struct Arguments {
    /// The project to open in the window
    pub project: Option<PathBuf>,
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
    Check { project: PathBuf, arena: Option<String> },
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
        project: PathBuf,
        #[command(flatten)]
        game: MatchArguments,
        /// Save a replay
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Play many bot matches and say whether the arena is fair
    Lab {
        project: PathBuf,
        #[command(flatten)]
        lab: lab::LabArguments,
    },
    /// Put the shards of a lab run together
    Merge {
        /// The JSON of each shard
        #[arg(required = true, value_name = "FILE")]
        shards: Vec<PathBuf>,
        #[command(flatten)]
        output: lab::Output,
    },
    /// Write a bundle of the ready arenas
    Publish {
        project: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// What is new in this version
        #[arg(long, value_name = "TEXT", default_value = "")]
        notes: String,
    },
}

fn cell(text: &str) -> Result<Cell, String> {
    let parts = text.split_once(',').and_then(|(x, y)| Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parts.ok_or_else(|| "write a column and a row, such as 12,4".to_owned())
}

fn open(path: &Path) -> Result<Store> {
    Store::open(path, Catalog::standard())
}

fn read(path: &Path) -> Result<Project> {
    arena_content::load(path, Catalog::standard())
}

impl Command {
    pub fn run(self) -> Result<Reply> {
        match self {
            Command::New { project, empty } => authoring::new(&project, empty),
            Command::Import { project, map } => map.run(&mut open(&project)?),
            Command::Export { project, arena, out } => maps::export(&read(&project)?, &arena, &out),
            Command::AddArena { project, map, mode, name, place } => {
                authoring::add_arena(&mut open(&project)?, &map, &mode, name, place)
            }
            Command::List { project, kind } => records::list(&read(&project)?, &kind),
            Command::Get { project, kind, name } => records::get(&read(&project)?, &kind, &name),
            Command::Put { project, kind, file, dry_run } => records::put(&mut open(&project)?, &kind, &file, dry_run),
            Command::Remove { project, kind, name, dry_run } => {
                records::remove(&mut open(&project)?, &kind, &name, dry_run)
            }
            Command::Check { project, arena } => testing::check(&read(&project)?, arena.as_deref()),
            Command::Path { project, map, ends, scenario } => {
                testing::path(&read(&project)?, &map, &ends, scenario.as_deref())
            }
            Command::Playtest { project, game, record } => game.play(&read(&project)?, record.as_deref()),
            Command::Lab { project, lab } => lab.run(&read(&project)?),
            Command::Merge { shards, output } => output.merge(&shards),
            Command::Publish { project, out, notes } => authoring::publish(&mut open(&project)?, &out, &notes),
        }
    }
}
