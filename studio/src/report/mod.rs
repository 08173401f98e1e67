//! A run as a file for someone else to read.

mod html;

use arena_content::files::Overwrite;
use arena_content::table::spreadsheet;
use arena_content::{Error, Result, files};
use arena_runtime::lab::{Cause, Entry, Run, Summary};
use serde_json::{Value, json};
use std::path::Path;

pub const EXTENSIONS: &[&str] = &["html", "csv", "json"];
/// The field that holds what a shard adds to its run.
pub const SHARD: &str = "shard";

/// The scale of a chart of wins, in a report and in the window alike. Both are shares of the decided matches.
pub struct WinScale {
    pub even: f64,
    /// The chart's right edge, which leaves room beyond an even share.
    pub widest: f64,
}

impl WinScale {
    pub fn of(summary: &Summary) -> WinScale {
        let even = 1.0 / summary.sides.len().max(1) as f64;
        WinScale { even, widest: summary.rivals().iter().map(|side| side.high).fold(even * 1.4, f64::max).min(1.0) }
    }
}

/// Refuses a name whose ending does not say what to write.
fn format_of(path: &Path) -> Result<&'static str> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    EXTENSIONS
        .iter()
        .copied()
        .find(|known| *known == ending || (*known, ending.as_str()) == ("html", "htm"))
        .ok_or_else(|| Error::file(path, "a report's name must end in .html, .csv or .json"))
}

fn is_a_report(text: &str) -> bool {
    let mut lines = text.lines();
    let starts = ["Arena,", "Verdict,"].iter().all(|start| lines.next().is_some_and(|line| line.starts_with(start)));
    let is_a_spreadsheet = starts && lines.any(|line| line == ",");
    let is_a_summary =
        |old: Value| ["arena", "matches", "sides", "verdict", "fairness"].iter().all(|key| old.get(key).is_some());
    is_a_spreadsheet || html::is_a_page(text) || files::parse_json(text).is_ok_and(is_a_summary)
}

/// Refuses a path that a report cannot be written to, or where it would overwrite something else.
pub fn check(path: &Path, overwrite: Overwrite) -> Result<()> {
    format_of(path)?;
    overwrite.check(path, "a report of the Lab", || files::read_text(path).is_ok_and(|old| is_a_report(&old)))
}

pub fn write(path: &Path, run: &Run, causes: Option<&[Cause]>, overwrite: Overwrite) -> Result<()> {
    check(path, overwrite)?;
    let bytes = match format_of(path)? {
        "html" => html::page(run, causes.unwrap_or_default()).into_bytes(),
        "csv" => csv(&run.summary(), causes.unwrap_or_default()),
        _ => format!("{:#}\n", as_json(run, causes)).into_bytes(),
    };
    files::write_atomically(path, &bytes)
}

/// `causes` are there if they were looked for.
pub fn as_json(run: &Run, causes: Option<&[Cause]>) -> Value {
    let mut summary = json!(run.summary());
    if let Some(causes) = causes {
        summary["causes"] = json!(causes);
    }
    if run.batch.shard.is_some() {
        summary[SHARD] = json!(run);
    }
    summary
}

fn csv(summary: &Summary, causes: &[Cause]) -> Vec<u8> {
    let cell =
        |entry: &Entry| if let Entry::Text(text) = entry { spreadsheet::guarded(text) } else { entry.to_string() };
    let heading = [
        ("Arena", Some(&summary.arena)),
        ("Verdict", Some(&summary.verdict)),
        ("Reason", summary.explanation.as_ref()),
    ]
    .into_iter()
    .chain(causes.iter().map(|cause| ("Cause", Some(&cause.sentence))))
    .chain(summary.deciders.iter().map(|decider| ("Seen", Some(&decider.sentence))))
    .filter_map(|(name, text)| Some(vec![name.to_owned(), spreadsheet::guarded(text?)]));
    let tables = summary.tables().into_iter().flat_map(|table| {
        [vec![String::new(); 2], vec![table.title.to_owned()], table.columns]
            .into_iter()
            .chain(table.rows.into_iter().map(|row| row.iter().map(cell).collect()))
    });
    spreadsheet::write(heading.chain(tables))
}
