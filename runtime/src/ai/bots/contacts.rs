//! Where a squad has last seen or heard each enemy player.

use crate::sim::{Body, BodyId, Strength, World};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use serde::Serialize;

/// How long a contact is remembered.
const MEMORY: Ticks = 12 * TICKS_PER_SECOND;
/// For this long, they are taken to be still about there.
pub(super) const FRESH: Ticks = 2 * TICKS_PER_SECOND;
/// Someone who comes within this many cells of an old contact, and finds nobody, has cleared it.
const CLEARED: f32 = 3.0;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Contact {
    pub body: BodyId,
    pub at: Vec2,
    pub when: Ticks,
    /// From when they have been in view without a break.
    pub since: Ticks,
    pub strength: Strength,
}

#[derive(Default, Clone, Serialize)]
pub(super) struct Contacts(Vec<Contact>);

impl Contacts {
    pub fn of(&self, body: BodyId) -> Option<&Contact> {
        self.0.iter().find(|contact| contact.body == body)
    }

    pub fn note(&mut self, enemy: &Body, at: Vec2, world: &World) {
        let since = self
            .of(enemy.id)
            .filter(|known| known.when + FRESH >= world.tick())
            .map_or(world.tick(), |known| known.since);
        let contact = Contact { body: enemy.id, at, when: world.tick(), since, strength: world.strength_of(enemy) };
        match self.0.iter_mut().find(|known| known.body == enemy.id) {
            Some(known) => *known = contact,
            None => self.0.push(contact),
        }
    }

    /// A hit tells a person which way it came from, and not how far.
    pub fn listen(&mut self, me: &Body, since: Ticks, world: &World) {
        let attacker = me.last_attacker.filter(|_| me.last_hurt >= since).and_then(|id| world.alive(id));
        let is_news = |enemy: &&Body| self.of(enemy.id).is_none_or(|known| known.when + FRESH < world.tick());
        // Poison and traps go on hurting, and tell nothing of where their maker has gone.
        let has_just_shot =
            |enemy: &&Body| enemy.exposed_until > world.tick() && world.grid().in_sight(me.at, enemy.at);
        let is_a_rival = |enemy: &&Body| enemy.player.is_some() && enemy.side != me.side;
        if let Some(enemy) = attacker.filter(is_a_rival).filter(is_news).filter(has_just_shot) {
            self.note(enemy, me.at.move_towards(enemy.at, me.stats.sight / 2.0), world);
        }
    }

    /// Forgets the old, those that `me` has found gone, and the dead, whom the kill feed tells everyone of.
    pub fn tidy(&mut self, me: &Body, world: &World) {
        self.0.retain(|contact| {
            let (age, body) = (world.tick() - contact.when, world.body(contact.body));
            let is_cleared = age > FRESH && contact.at.distance_squared(me.at) < CLEARED * CLEARED;
            age <= MEMORY && body.alive && body.side != me.side && !is_cleared
        });
    }

    pub fn all(&self) -> &[Contact] {
        &self.0
    }

    pub fn within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &Contact> + Clone {
        self.0.iter().filter(move |contact| contact.at.distance_squared(centre) <= reach * reach)
    }
}
