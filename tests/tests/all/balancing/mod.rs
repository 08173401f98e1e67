//! The Lab from a verdict, through its causes, to a mend or a tuning.

mod causes;
mod commands;
mod evidence;
mod tuning;

use arena_runtime::lab::{self, Batch, Monitor, Run};
use arena_tests::AsciiArena;
use serde_json::json;

/// One against one for a zone in this column, in matches of a few seconds. The middle is column 12.
pub fn race(zone: i32) -> AsciiArena {
    let row = ".".repeat(25);
    let rows = [&row, &row, &format!("a{}b", &row[2..]), &row, &row].map(String::as_str).join(" ");
    let win = json!({ "type": "reach", "count": 3, "of": "points" });
    let settings = json!({ "team_size": 1, "warm_up.time": 0, "win": win, "bots.cap": 90 });
    AsciiArena::new("Control", &rows).marker("Hill", json!("zone"), (zone, 2), 0).set(settings)
}

fn until_sure(arena: &AsciiArena) -> Run {
    lab::play(&arena.compile(), Batch::until_sure(1), &Monitor::default()).unwrap()
}

fn on(threads: usize, mut batch: Batch) -> Batch {
    batch.threads = Some(threads);
    batch
}
