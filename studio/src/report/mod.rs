//! A run as a file for someone else to read.

mod html;

use arena_content::table::spreadsheet;
use arena_content::{Error, Result, files};
use arena_runtime::lab::{Entry, Run, Summary};
use serde_json::{Value, json};
use std::path::Path;

pub const EXTENSIONS: &[&str] = &["html", "csv", "json"];
/// The field that holds what a shard adds to its run.
pub const SHARD: &str = "shard";

/// Refuses a name whose ending does not say what to write.
pub fn format_of(path: &Path) -> Result<&'static str> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    EXTENSIONS
        .iter()
        .copied()
        .find(|known| *known == ending || (*known, ending.as_str()) == ("html", "htm"))
        .ok_or_else(|| Error::file(path, "a report's name must end in .html, .csv or .json"))
}

pub fn write(path: &Path, run: &Run) -> Result<()> {
    let bytes = match format_of(path)? {
        "html" => html::page(run).into_bytes(),
        "csv" => csv(&run.summary()),
        _ => format!("{:#}\n", as_json(run)).into_bytes(),
    };
    files::write_atomically(path, &bytes)
}

pub fn as_json(run: &Run) -> Value {
    let mut summary = json!(run.summary());
    if run.batch.shard.is_some() {
        summary[SHARD] = json!(run);
    }
    summary
}

fn csv(summary: &Summary) -> Vec<u8> {
    let cell =
        |entry: &Entry| if let Entry::Text(text) = entry { spreadsheet::guarded(text) } else { entry.to_string() };
    let heading = [
        ("Arena", Some(&summary.arena)),
        ("Verdict", Some(&summary.verdict)),
        ("Reason", summary.explanation.as_ref()),
    ]
    .into_iter()
    .filter_map(|(name, text)| Some(vec![name.to_owned(), spreadsheet::guarded(text?)]));
    let tables = summary.tables().into_iter().flat_map(|table| {
        [vec![String::new(); 2], vec![table.title.to_owned()], table.columns]
            .into_iter()
            .chain(table.rows.into_iter().map(|row| row.iter().map(cell).collect()))
    });
    spreadsheet::write(heading.chain(tables))
}
