//! What goes into a bundle, and what is left out.

use crate::checklist::{Checklist, Finding, Level};
use crate::records::{Arena, Map, Marker};
use crate::{Document, Entry, Error, Id, Plan, Project, Record, Ref, Result};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub ready: Vec<(Ref<Arena>, String)>,
    pub left_out: Vec<LeftOut>,
}

/// An arena that is not ready.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LeftOut {
    #[serde(skip)]
    pub id: Ref<Arena>,
    pub name: String,
    /// Its red rows.
    pub findings: Vec<Finding>,
}

impl Selection {
    pub fn of(project: &Project) -> Selection {
        let mut selection = Selection::default();
        for (id, arena) in project.all::<Arena>() {
            let findings: Vec<Finding> = Checklist::of(project, id).at(Level::Red).cloned().collect();
            if findings.is_empty() {
                selection.ready.push((id, arena.name.clone()));
            } else {
                selection.left_out.push(LeftOut { id, name: arena.name.clone(), findings });
            }
        }
        selection
    }

    pub(super) fn require_an_arena(&self) -> Result<()> {
        if !self.ready.is_empty() {
            return Ok(());
        }
        let rows = self
            .left_out
            .iter()
            .flat_map(|arena| arena.findings.iter().map(|row| format!("\n  {}: {}", arena.name, row.message)));
        Err(Error::Request(format!("no arena is ready, so nothing was published{}", rows.collect::<String>())))
    }

    /// The ready arenas, their live markers and all that those use, by kind and name.
    pub fn entries<'a>(&self, project: &'a Project) -> Vec<&'a Entry> {
        let plans = self.ready.iter().filter_map(|(id, _)| Plan::new(project, *id).ok());
        let used = plans.flat_map(|plan| {
            plan.markers
                .iter()
                .map(|placed| placed.id.id)
                .chain([plan.id.id])
                .chain(plan.may_be_brought())
                .chain(plan.scenery().iter().map(|(id, _)| id.id))
                .collect::<Vec<Id>>()
        });
        let always = project.catalog().kinds().iter().filter(|kind| kind.always_published);
        let start = used.chain(always.flat_map(|kind| project.entries(kind.name)).map(|entry| entry.id));
        let mut entries = project.reachable(start, |entry| entry.kind.name != Arena::KIND);
        entries.sort_by_cached_key(|entry| (entry.kind.name, project.full_name(entry)));
        entries
    }

    /// The same records as a bundle holds them.
    pub fn documents(&self, project: &Project) -> Vec<Document> {
        let published = |name: &serde_json::Value| self.ready.iter().any(|(_, ready)| name == ready);
        let document = |entry: &Entry| {
            let mut document = project.document(entry);
            if entry.kind.name == Marker::KIND
                && let Some(arenas) = document.body["only_in"]["arenas"].as_array_mut()
            {
                arenas.retain(published);
            }
            // Where the author keeps a map's file is no concern of players.
            if entry.kind.name == Map::KIND {
                document.body.as_object_mut().map(|fields| fields.shift_remove("link"));
            }
            document
        };
        self.entries(project).into_iter().map(document).collect()
    }
}
