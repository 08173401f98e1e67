//! A goal's place, where it is one that the squad has studied.

use crate::Compiled;
use crate::sim::{SideId, World};
use arena_content::Vec2;
use arena_content::grid::analysis::Approach;
use arena_content::grid::{Cell, Field};
use arena_content::records::Marker;
use serde::Serialize;
use std::sync::Arc;

/// A goal within this many cells of a marker is at it.
const AT_A_MARKER: f32 = 4.0;

/// Only markers are studied, because there are few of them and they do not move.
#[derive(Clone, Serialize)]
pub(super) struct Site {
    pub at: Vec2,
    #[serde(skip)]
    walks: Arc<Field>,
}

pub(super) fn marker_at(place: Vec2, arena: &Compiled) -> Option<&Marker> {
    let away = |marker: &&Marker| marker.at.vec2().distance(place);
    arena.markers.iter().filter(|marker| away(marker) <= AT_A_MARKER).min_by_key(|marker| away(marker).to_bits())
}

/// The spawns that a team began with.
pub(super) fn home(side: SideId, world: &World) -> Vec<Vec2> {
    world.layout().spawns.iter().filter(|spawn| spawn.side == Some(side)).map(|spawn| spawn.at).collect()
}

impl Site {
    pub fn at(place: Vec2, arena: &Compiled) -> Option<Site> {
        let at = marker_at(place, arena).filter(|_| arena.teams() > 1)?.at.vec2();
        Some(Site { at, walks: arena.ground.distances_to(Cell::at(at)) })
    }

    /// In cells. Where it takes a teleporter, as the crow flies.
    pub fn walk_from(&self, place: Vec2) -> f32 {
        self.walks.distance(Cell::at(place)).unwrap_or(place.distance(self.at))
    }

    /// The ways that a team would come from its spawns.
    pub fn approaches(&self, side: SideId, world: &World) -> Arc<[Approach]> {
        world.arena.tactical_map.approaches(&home(side, world), self.at)
    }
}
