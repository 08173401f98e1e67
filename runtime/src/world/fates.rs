//! What a mechanic can do to a player's part in the match: hurt them, bring them back, let them out or pay them.

use super::{BodyId, PlayerId, World};
use crate::{Event, ItemId, Ticks};
use arena_content::Vec2;

/// What a player has won in play, on top of the arena's prizes and under the same rules.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Earnings {
    pub silver: u32,
    pub items: Vec<(ItemId, u32)>,
}

impl World {
    /// Takes health whatever the shields, the resistance and any protection.
    pub fn drain(&mut self, id: BodyId, amount: f32) {
        let (tick, body) = (self.tick, self.body_mut(id));
        (body.health, body.last_hurt) = (body.health - amount, tick);
        let (other, at) = (body.player, body.at);
        self.announce(Event { other, amount, ..Event::seen(Event::HIT, id, at) });
    }

    /// Marks a fallen player as one who can be revived until a tick, or with `None` no longer.
    pub fn set_downed(&mut self, id: PlayerId, until: Option<Ticks>) {
        self.players[id.index()].downed_until = until;
    }

    /// Stands a player at a place or close to it, with a share of their health. They keep what they had.
    pub fn stand_up(&mut self, id: PlayerId, near: Vec2, health: f32) {
        self.body_mut(self.player(id).body).alive = false;
        let at = self.free_spot_near(near, self.body_of(id).radius());
        let body = self.body_mut(self.player(id).body);
        body.restore(at);
        (body.health, body.shield) = (body.health * health, body.shield * health);
        (self.players[id.index()].downed_until, self.players[id.index()].respawn_at) = (None, None);
        self.roster_changed = true;
    }

    /// Has a player who is out come back at a spawn.
    pub fn bring_back(&mut self, id: PlayerId) {
        if !self.in_play(id) && self.player(id).withdrawn_at.is_none() {
            (self.players[id.index()].respawn_at, self.roster_changed) = (Some(self.tick), true);
        }
    }

    /// Takes a player off the map for good, with no death. They watch the rest, and can leave without losing their prize.
    pub fn withdraw(&mut self, id: PlayerId) {
        self.body_mut(self.player(id).body).alive = false;
        self.remove_followers(id);
        (self.players[id.index()].withdrawn_at, self.players[id.index()].respawn_at) = (Some(self.tick), None);
        self.roster_changed = true;
    }

    pub fn earn(&mut self, id: PlayerId, silver: u32) {
        let earned = &mut self.players[id.index()].earnings.silver;
        *earned = earned.saturating_add(silver);
    }

    /// Lets a player take something out of the match.
    pub fn award_item(&mut self, id: PlayerId, item: ItemId, count: u32) {
        self.players[id.index()].earnings.items.push((item, count));
    }

    /// The players of a side who are on their feet.
    pub fn standing(&self, side: super::SideId) -> impl Iterator<Item = (PlayerId, &super::Body)> + Clone {
        self.present()
            .filter(move |(_, player)| player.side == side)
            .map(|(id, _)| (id, self.body_of(id)))
            .filter(|(_, body)| body.alive)
    }
}
