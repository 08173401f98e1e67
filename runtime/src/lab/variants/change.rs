//! One change to an arena, with the words for it.

use crate::Compiled;
use arena_content::grid::{Cell, Terrain};
use arena_content::records::Marker;
use arena_content::units::Point;
use arena_content::{Edit, Placed, Plan, Ref, Transaction, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A mend changes no more than this many cells of terrain.
const A_LITTLE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CauseKind {
    Distance,
    Cover,
    Chokepoint,
    SpawnExposure,
    Pickups,
    Structures,
    Devices,
    /// Kits and levels.
    Loadout,
    /// Sizes, lives and respawn delays.
    TeamRules,
    /// The skill or style of one team's bots.
    Bots,
    Unknown,
}

/// What a change does on the map, to be drawn there. Places are in cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    Moved {
        from: Point,
        to: Point,
    },
    Added {
        at: Point,
    },
    Removed {
        at: Point,
    },
    /// Terrain, by the middle of its cell.
    Filled {
        at: Point,
    },
    Cleared {
        at: Point,
    },
}

#[derive(Clone)]
pub(in crate::lab) struct Change {
    pub kind: CauseKind,
    /// The difference that it takes away, as a sentence with no full stop.
    pub fault: String,
    /// Its name is what it does, as an order.
    pub transaction: Transaction,
    pub at: Point,
    pub marks: Vec<Mark>,
    /// Whether it makes the teams exactly alike in its one respect, and so can have no side effect that favours either.
    pub is_exact: bool,
}

/// A place as the editor's status bar gives it.
pub(in crate::lab) fn place(at: Vec2) -> String {
    format!("{}, {}", Cell::at(at).x, Cell::at(at).y)
}

pub(super) fn point(at: Vec2) -> Point {
    Point(at.x.into(), at.y.into())
}

impl Change {
    pub fn new(kind: CauseKind, at: Vec2, fault: String, order: String) -> Change {
        Change { kind, fault, transaction: Transaction::new(order), at: point(at), marks: Vec::new(), is_exact: false }
    }

    pub(super) fn exact(self) -> Change {
        Change { is_exact: true, ..self }
    }

    pub(super) fn moving(mut self, plan: &Plan, placed: &Placed, to: Point) -> Change {
        let (mut marker, from) = (placed.marker.clone(), placed.marker.at);
        marker.carry(plan.project, |point| if point == from { to } else { point + (to - from) });
        self.transaction.add(placed.id, &marker, None);
        self.marks.push(Mark::Moved { from, to });
        self
    }

    pub(super) fn adding(mut self, marker: &Marker) -> Change {
        self.transaction.add(Ref::random(), marker, None);
        self.marks.push(Mark::Added { at: marker.at });
        self
    }

    pub(super) fn removing(mut self, plan: &Plan, markers: &[&Placed]) -> Change {
        let ids: Vec<_> = markers.iter().map(|placed| placed.id.id).collect();
        self.transaction.edits.extend(plan.project.deletion_of_all(String::new(), &ids).edits);
        self.marks.extend(markers.iter().map(|placed| Mark::Removed { at: placed.marker.at }));
        self
    }

    pub(super) fn painting(mut self, plan: &Plan, cells: Vec<(Cell, Terrain)>) -> Change {
        self.marks.extend(cells.iter().map(|&(cell, terrain)| match terrain {
            Terrain::Floor => Mark::Cleared { at: cell.into() },
            _ => Mark::Filled { at: cell.into() },
        }));
        self.transaction.paint(plan.project, plan.arena.map, cells);
        self
    }

    /// `None` if the arena would no longer be ready to play.
    pub fn applied_to(&self, arena: &Compiled) -> Option<Arc<Compiled>> {
        Compiled::new(&arena.project.apply(&self.transaction).ok()?, arena.id, arena.registry()).ok()
    }
}

/// Whether a change is small, and touches nothing that the author has locked.
pub(in crate::lab) fn is_allowed(plan: &Plan, transaction: &Transaction, marks: &[Mark]) -> bool {
    let is_locked = |edit: &Edit| plan.project.get(Ref::<Marker>::new(edit.record())).is_some_and(|it| it.locked);
    let cells: Vec<Cell> = (marks.iter())
        .filter_map(|mark| match mark {
            Mark::Filled { at } | Mark::Cleared { at } => Some(at.cell()),
            _ => None,
        })
        .collect();
    !transaction.edits.iter().any(is_locked)
        && cells.len() <= A_LITTLE
        && cells.iter().all(|cell| !plan.is_terrain_locked(*cell))
}
