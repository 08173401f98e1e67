//! Commands that ask questions of a project and change nothing.

use arena_content::checklist::{Checklist, CombatParts, Finding, Level, needing_our_combat};
use arena_content::grid::{Cell, Search, route_length};
use arena_content::import::movingai;
use arena_content::records::Arena;
use arena_content::{Error, Plan, Project, Ref, Result, units};
use arena_runtime::terminal::Reply;
use serde::Serialize;
use serde_json::json;
use std::fmt;
use std::path::Path;

#[derive(Serialize)]
pub struct ArenaCheck {
    pub name: String,
    pub ready: bool,
    pub findings: Vec<Finding>,
    /// Left out where a game with its own engine can have all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_our_combat: Option<CombatParts>,
}

impl ArenaCheck {
    pub fn of(project: &Project, id: Ref<Arena>) -> ArenaCheck {
        let (checklist, name) = (Checklist::of(project, id), project.get(id).map(|arena| arena.name.clone()));
        let parts = Plan::new(project, id).ok().map(|plan| needing_our_combat(&plan));
        let needs_our_combat = parts.filter(|parts| *parts != CombatParts::default());
        ArenaCheck {
            name: name.unwrap_or_default(),
            ready: checklist.ready(),
            findings: checklist.findings(),
            needs_our_combat,
        }
    }
}

impl fmt::Display for ArenaCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}", self.name, if self.ready { "ready." } else { "not ready." })?;
        let level = |row: &Finding| if row.level == Level::Red { "red  " } else { "amber" };
        self.findings.iter().try_for_each(|row| write!(f, "\n  {}  {}", level(row), row.message))
    }
}

pub fn check(project: &Project, arena: Option<&str>) -> Result<Reply> {
    let ids = match arena {
        Some(name) => vec![project.named(name)?],
        None => project.all().map(|(id, _)| id).collect(),
    };
    let checks: Vec<ArenaCheck> = ids.into_iter().map(|id| ArenaCheck::of(project, id)).collect();
    let lines: Vec<String> = checks.iter().map(ArenaCheck::to_string).collect();
    let text = if checks.is_empty() { "There are no arenas to check.".to_owned() } else { lines.join("\n") };
    Ok(Reply::new(text, &json!({ "arenas": checks })).succeeding_if(checks.iter().all(|check| check.ready)))
}

pub fn path(project: &Project, map: &str, ends: &[Cell], scenario: Option<&Path>) -> Result<Reply> {
    let ground = project.ground(project.named(map)?).ok_or_else(|| Error::not_found(format!("{map} has no cells")))?;
    let walks = match scenario {
        Some(file) => movingai::read_scenario(file)?,
        None => ends.as_chunks().0.iter().map(|&[from, to]| (from, to)).collect(),
    };
    let (grid, mut search) = (ground.grid(), Search::new(ground.grid()));
    let measure = |(from, to)| ground.connected(from, to).then(|| search.route(grid, from, to, 0).map(route_length))?;
    let lengths: Vec<Option<f64>> = walks.into_iter().map(measure).collect();
    let lines: Vec<_> =
        lengths.iter().map(|length| length.map_or("no way there".to_owned(), units::format_number)).collect();
    Ok(Reply::new(lines.join("\n"), &json!({ "lengths": lengths })))
}
