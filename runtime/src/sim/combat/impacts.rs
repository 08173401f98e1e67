//! Where this tick's attacks came down, for what stands on the map and can be broken.

use crate::Compiled;
use crate::compile::Block;
use crate::sim::{HitSource, PlayerId, SideId};
use arena_content::Vec2;
use arena_content::grid::Grid;
use serde::Serialize;

/// How far from where it is stopped a shot does its damage, in cells.
const DENT: f32 = 0.15;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Impact {
    pub side: SideId,
    pub player: Option<PlayerId>,
    pub damage: f32,
    at: Vec2,
    radius: f32,
    /// For a blow, the way that it faces and the cosine of half its sweep.
    sweep: Option<(Vec2, f32)>,
    is_reported: bool,
}

impl Impact {
    pub(in crate::sim) fn at(at: Vec2, side: SideId, player: Option<PlayerId>, damage: f32) -> Impact {
        Impact { side, player, damage, at, radius: DENT, sweep: None, is_reported: false }
    }

    /// One that a game has reported, at a place in what it struck or on its face.
    pub(in crate::sim) fn reported(at: Vec2, side: SideId, player: Option<PlayerId>, damage: f32) -> Impact {
        Impact { is_reported: true, ..Impact::at(at, side, player, damage) }
    }

    /// There is none if there is nothing to break, or the action breaks nothing.
    #[inline]
    pub(super) fn of(arena: &Compiled, source: HitSource, at: Vec2) -> Option<Impact> {
        let action = arena.has_breakables.then(|| &arena.library[source.action])?;
        let damage = action.effects.damage * source.strength;
        (action.is_hostile() && damage > 0.0).then(|| Impact::at(at, source.side, source.player, damage))
    }

    pub(super) fn spread(self, radius: f32, sweep: Option<(Vec2, f32)>) -> Impact {
        Impact { radius, sweep, ..self }
    }

    #[inline]
    pub fn reaches(&self, grid: &Grid, block: &Block) -> bool {
        let face = block.face(self.at);
        face.distance_squared(self.at) <= self.radius * self.radius
            && self.sweep.is_none_or(|(facing, least)| (face - self.at).normalize_or(facing).dot(facing) >= least)
            && (self.is_reported || grid.in_sight(self.at, face))
    }
}
