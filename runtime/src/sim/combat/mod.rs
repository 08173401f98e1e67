//! From a press of a button to a death: casting, delivery, damage and status effects.

mod casting;
mod damage;
mod deaths;
mod delivery;
mod dying;
mod impacts;
mod odds;
mod passives;
mod statuses;
mod summons;
mod taunts;
mod waits;
mod walls;
mod zones;

pub(crate) use impacts::Impact;
pub(crate) use odds::Strength;

use super::{BodyId, Intent, PlayerId, World};
use crate::{Compiled, Ticks};
use damage::Hit;
use delivery::{Blast, Projectile};
use passives::Provocation;
use serde::Serialize;
use walls::RaisedCell;
use zones::Zone;

/// The attacks that are under way.
#[derive(Clone, Serialize)]
pub(crate) struct Combat {
    projectiles: Vec<Projectile>,
    blasts: Vec<Blast>,
    zones: Vec<Zone>,
    walls: Vec<RaisedCell>,
    /// What passives have yet to answer.
    provocations: Vec<Provocation>,
    /// What the taunted meant to do in this tick.
    #[serde(skip)]
    overruled: Vec<(BodyId, Intent)>,
    /// This tick's, which land together.
    hits: Vec<Hit>,
    /// This tick's, where there is anything for them to break.
    pub impacts: Vec<Impact>,
    wild_last_hurt: Option<Ticks>,
    /// The players whose deaths wait for this tick's triggers.
    #[serde(skip)]
    dying: Vec<PlayerId>,
}

impl Combat {
    pub(super) fn new(players: usize) -> Combat {
        Combat {
            projectiles: Vec::with_capacity(players * 16),
            blasts: Vec::with_capacity(players),
            hits: Vec::with_capacity(players * 16),
            zones: Vec::new(),
            walls: Vec::new(),
            provocations: Vec::new(),
            overruled: Vec::new(),
            impacts: Vec::new(),
            wild_last_hurt: None,
            dying: Vec::new(),
        }
    }

    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    /// The areas that have yet to land.
    pub fn blasts(&self) -> &[Blast] {
        &self.blasts
    }

    /// The lingering areas, auras and traps.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    pub fn walls(&self) -> &[RaisedCell] {
        &self.walls
    }

    /// When a wild monster was last hurt.
    #[inline]
    pub fn wild_last_hurt(&self) -> Option<Ticks> {
        self.wild_last_hurt
    }

    pub(super) fn begin_round(&mut self) {
        self.projectiles.clear();
        self.blasts.clear();
        self.impacts.clear();
        self.hits.clear();
        self.zones.clear();
        self.walls.clear();
        self.provocations.clear();
    }
}

impl World {
    /// In a rules-only match, no attack that a trigger sets off is carried out. Walls that it raises still come down.
    pub(super) fn discard_attacks(&mut self) {
        let Combat { projectiles, blasts, zones, provocations, hits, .. } = &mut self.combat;
        projectiles.clear();
        blasts.clear();
        zones.clear();
        provocations.clear();
        hits.clear();
        if !self.combat.walls.is_empty() {
            self.lower_the_walls();
        }
    }

    #[inline]
    pub(super) fn fight(&mut self, arena: &Compiled) {
        for word in 0..self.bodies.acting().words() {
            self.bodies.acting().in_word(word).for_each(|place| self.cast(arena, place));
        }
        self.fly_projectiles(arena);
        self.land_blasts(arena);
        if !self.combat.zones.is_empty() {
            self.work_the_zones(arena);
        }
        self.land_hits(arena);
        if arena.has_passives {
            self.answer_with_passives(arena);
        }
        if !self.combat.walls.is_empty() {
            self.lower_the_walls();
        }
    }
}
