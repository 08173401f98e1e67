//! Tracing triggers through one match.

use arena_content::{Error, Project, Result, words};
use arena_runtime::Match;
use arena_runtime::mechanics::triggers::{Line, Verdict};
use arena_runtime::terminal::{MatchArguments, Reply};
use serde_json::json;

pub fn sentence(line: &Line) -> String {
    let about = if line.about.is_empty() { String::new() } else { format!(" ({})", line.about.join(", ")) };
    let verdict = match &line.verdict {
        Verdict::Failed(condition) => format!(" did not fire: it is not so that {condition}"),
        Verdict::Stopped => " was stopped: it did too much".to_owned(),
        _ => String::new(),
    };
    let notes: String = line.notes.iter().map(|note| format!(" · {note}")).collect();
    format!("{} {}{about}{verdict}{notes}", arena_content::units::Seconds(line.clock).clock(), line.trigger)
}

/// Plays one match between bots. `only` is a trigger's name, and `go_on` can stop the play.
pub fn trace(
    project: &Project,
    game: &MatchArguments,
    (only, most): (Option<&str>, usize),
    go_on: impl Fn() -> Result<()>,
) -> Result<Reply> {
    let mut played = Match::new(game.compile(project)?, game.setup())?;
    let is_wanted = |name: &str| only.is_none_or(|only| words::folded(only) == words::folded(name));
    played.trace_triggers();
    let result = played.try_play_out(|_| go_on())?;
    let mut report = played.trigger_report();
    // Only now, since a finale's triggers are not known until it begins.
    if let Some(only) = only.filter(|_| !report.triggers.iter().any(|count| is_wanted(&count.name))) {
        let hint = words::suggestion(only, report.triggers.iter().map(|count| count.name.clone()));
        return Err(Error::Request(format!("there is no trigger called \"{only}\"{hint}")));
    }
    report.trace.retain(|line| is_wanted(&line.trigger));
    report.trace.truncate(most);
    let counts = report
        .triggers
        .iter()
        .filter_map(|count| Some(format!("{}: {}", count.name, words::count(count.fired? as usize, "time", "times"))));
    let values = report.variables.iter().map(|variable| {
        let values = variable.values.iter().map(|(owner, value)| format!("{owner} {value}").trim().to_owned());
        format!("{} = {}", variable.name, values.collect::<Vec<_>>().join(", "))
    });
    let lines: Vec<String> =
        report.trace.iter().map(sentence).chain([String::new()]).chain(counts).chain(values).collect();
    let json = json!({ "winner": result.winner, "ended_by": result.ended_by, "ticks": result.ticks, "report": report });
    Ok(Reply::new(format!("{}\n\n{result}", lines.join("\n")), &json))
}
