//! What every panel is given: a snapshot to read, caches, and a list to add its actions to. It has no store.

use crate::editor::actions::{AppAction, ProjectAction};
use crate::editor::services::checklists::Checklists;
use crate::editor::services::quiet_run::QuietRun;
use crate::editor::services::saved_runs::SavedRuns;
use crate::editor::services::store_info::StoreInfo;
use arena_content::checklist::Checklist;
use arena_content::records::{Arena, Map, Marker};
use arena_content::{Project, Ref, Transaction};
use arena_player::render::Pictures;
use std::sync::Arc;

pub struct PanelContext<'a> {
    pub project: &'a Arc<Project>,
    pub selection: Selection,
    pub file: &'a StoreInfo,
    pub runs: &'a mut SavedRuns,
    pub quiet_run: &'a QuietRun,
    pub checklists: &'a mut Checklists,
    pub pictures: &'a mut Pictures,
    pub actions: &'a mut Vec<AppAction>,
}

impl PanelContext<'_> {
    pub fn ask(&mut self, action: impl Into<AppAction>) {
        self.actions.push(action.into());
    }

    /// It goes ahead of the frame's other actions, since the click that finished an edit may also delete its record.
    pub fn commit(&mut self, edit: Option<Transaction>) {
        self.actions.splice(..0, edit.map(|transaction| ProjectAction::Commit(transaction).into()));
    }

    pub fn checklist(&mut self, arena: Ref<Arena>) -> Arc<Checklist> {
        self.checklists.of(self.project, arena)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub map: Option<Ref<Map>>,
    pub arena: Option<Ref<Arena>>,
    pub marker: Option<Ref<Marker>>,
}

impl Selection {
    /// A map with its first arena.
    pub fn of_map(project: &Project, map: Option<Ref<Map>>) -> Selection {
        Selection { map, arena: map.and_then(|map| project.on_map(map).next()).map(|(id, _)| id), marker: None }
    }

    /// Less whatever an edit or an undo has removed.
    pub fn mended(self, project: &Project) -> Selection {
        if self.map.and_then(|map| project.get(map)).is_none() {
            return Selection::of_map(project, project.all().next().map(|(id, _)| id));
        }
        let arena = match self.arena {
            Some(arena) if project.get(arena).is_none() => Selection::of_map(project, self.map).arena,
            kept => kept,
        };
        Selection { map: self.map, arena, marker: self.marker.filter(|marker| project.get(*marker).is_some()) }
    }
}
