//! What can be seen. Views, events and bots all ask here.

use crate::sim::{Body, SideId, World};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;

/// How long attacking or being hit keeps a body from hiding.
const EXPOSURE: Ticks = TICKS_PER_SECOND * 3 / 2;
/// Cover hides nobody from a body whose edge is within this many cells of theirs.
const BRUSHING: f32 = 0.5;

impl Body {
    /// Whether it is in cover or in stealth, and has done nothing to give itself away.
    #[inline]
    pub fn is_hidden(&self, tick: Ticks) -> bool {
        (self.cover.is_some() | self.conditions.is_stealthed) && tick >= self.exposed_until && !self.is_revealed()
    }

    #[inline]
    pub(in crate::sim) fn expose(&mut self, tick: Ticks) {
        self.exposed_until = tick + EXPOSURE;
    }
}

impl World {
    /// Whether a point is within a body's sight range and line of sight.
    #[inline]
    pub fn sees(&self, watcher: &Body, point: Vec2) -> bool {
        let range = watcher.stats.sight;
        watcher.alive && watcher.at.distance_squared(point) <= range * range && self.grid.in_sight(watcher.at, point)
    }

    /// Whether cover keeps one body from another's sight.
    #[inline]
    pub(crate) fn is_hidden_from(&self, watcher: &Body, body: &Body) -> bool {
        body.is_hidden(self.tick())
            && (watcher.cover != body.cover || body.conditions.is_stealthed)
            && watcher.at.distance(body.at) > watcher.radius() + body.radius() + BRUSHING
    }

    /// As [`World::sees`], for a body, which may be hidden.
    #[inline]
    pub fn sees_body(&self, watcher: &Body, body: &Body) -> bool {
        !self.is_hidden_from(watcher, body) && self.sees(watcher, body.at)
    }

    /// A side sees what any of its members does.
    pub fn side_sees(&self, side: SideId, point: Vec2) -> bool {
        self.bodies.iter().any(|body| body.side == side && self.sees(body, point))
    }

    pub fn side_sees_body(&self, side: SideId, body: &Body) -> bool {
        body.side == side || body.is_known_to_all() || self.side_has_in_sight(side, body)
    }

    /// Whether any of a side's members sees a body with their own eyes.
    pub(crate) fn side_has_in_sight(&self, side: SideId, body: &Body) -> bool {
        self.bodies.iter().any(|watcher| watcher.side == side && self.sees_body(watcher, body))
    }
}
