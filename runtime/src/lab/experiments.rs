//! Batches of one arena with something changed between them, all on the same seeds.

use super::{Batch, Monitor, Run, Summary, numbers, play};
use crate::Compiled;
use arena_content::records::{BotSkill, TeamBots};
use arena_content::{Error, Project, Result};
use serde_json::json;
use tap::Tap;

const MOST_VALUES: usize = 100;

/// Plays an arena as another state of its project has it.
pub(super) fn play_in(project: &Project, arena: &Compiled, batch: Batch, monitor: &Monitor) -> Result<Run> {
    let run = play(&Compiled::new(project, arena.id, arena.registry())?, batch, monitor)?;
    if monitor.is_cancelled() { Err(Error::Request("it was cancelled".to_owned())) } else { Ok(run) }
}

/// A batch for each of the project's bot skills, the slowest to react first.
pub fn at_each_skill(arena: &Compiled, batch: Batch, monitor: &Monitor) -> Result<Vec<(String, Summary)>> {
    let mut skills: Vec<_> = arena.project.all::<BotSkill>().collect();
    skills.sort_by(|a, b| b.1.reaction_time.0.total_cmp(&a.1.reaction_time.0));
    let teams: Vec<TeamBots> =
        arena.settings.bots.teams.iter().map(|team| team.clone().tap_mut(|bots| bots.skill = None)).collect();
    let at_skill = |(id, skill): (_, &BotSkill)| {
        let changes = [("bots.skill", json!(id)), ("bots.teams", json!(teams))];
        let project = numbers::with_settings(&arena.project, arena.id, &changes)?;
        Ok((skill.name.clone(), play_in(&project, arena, batch, monitor)?.summary()))
    };
    skills.into_iter().map(at_skill).collect()
}

/// A batch for each value of one number, which is named as for [`Tunable::find`](super::Tunable::find).
pub fn sweep(
    arena: &Compiled,
    field: &str,
    values: &[f64],
    batch: Batch,
    monitor: &Monitor,
) -> Result<Vec<(f64, Summary)>> {
    if values.len() > MOST_VALUES {
        return Err(Error::Request(format!("a sweep takes at most {MOST_VALUES} values, not {}", values.len())));
    }
    // All are tried first, so that a bad value does not come to light after the others have been played.
    let projects = values.iter().map(|value| numbers::with_number(&arena.project, arena.id, field, *value));
    let played = |(value, project): (&f64, Project)| Ok((*value, play_in(&project, arena, batch, monitor)?.summary()));
    values.iter().zip(projects.collect::<Result<Vec<_>>>()?).map(played).collect()
}
