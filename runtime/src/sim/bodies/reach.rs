//! Who is near enough to a place to touch it or work it.

use crate::sim::{Body, PlayerId, World};
use arena_content::Vec2;
use arena_content::records::Control;

/// How far from a fighter's edge something can be picked up or worked, in cells.
pub(crate) const ARMS_LENGTH: f32 = 1.1;

impl World {
    /// Whether a living player could put a hand on a point.
    pub fn within_reach(&self, player: PlayerId, point: Vec2) -> bool {
        let body = self.body_of(player);
        self.is_near(body, point, body.radius() + ARMS_LENGTH)
    }

    /// Whether a living body's middle is within some cells of a point, with no wall between.
    #[inline]
    pub fn is_near(&self, body: &Body, point: Vec2, reach: f32) -> bool {
        body.alive && body.at.distance_squared(point) <= reach * reach && self.grid.in_sight(body.at, point)
    }

    /// The one of some players who is nearest to a point. Of equals, it is the first.
    pub fn nearest_of(&self, players: impl Iterator<Item = PlayerId>, point: Vec2) -> Option<PlayerId> {
        players.min_by_key(|player| self.body_of(*player).at.distance_squared(point).to_bits())
    }

    /// Whether a player is holding Interact, and is able to.
    pub fn interacting(&self, player: PlayerId) -> bool {
        let body = self.body_of(player);
        body.alive && body.intent.buttons.interact && body.control != Control::Stun
    }
}
