//! What an action leaves behind: lingering areas, auras and traps.

use crate::compile::{ZoneKind, ZoneSpec};
use crate::sim::{HitSource, World};
use crate::{Compiled, Library, Ticks};
use arena_content::{Vec2, limits};
use serde::Serialize;

/// A wall that would rise on its maker rises this many cells ahead of them.
const ELBOW_ROOM: f32 = 1.5;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Zone {
    pub at: Vec2,
    pub source: HitSource,
    /// When it can next go off.
    next: Ticks,
    until: Ticks,
}

impl Zone {
    pub fn spec(&self, library: &Library) -> Option<ZoneSpec> {
        library[self.source.action].effects.zone
    }
}

impl World {
    /// Puts down whatever an action leaves where it lands. `heading` is the way that it was going.
    pub(super) fn leave_behind(&mut self, arena: &Compiled, source: HitSource, at: Vec2, heading: Vec2) {
        let (effects, tick) = (&arena.library[source.action].effects, self.tick());
        if let Some(wall) = effects.wall {
            let user = self.body(source.body).at;
            let middle = if user.distance(at) < ELBOW_ROOM { user + heading * ELBOW_ROOM } else { at };
            self.raise_a_wall(wall, source.side, middle, heading);
        }
        let (Some(spec), zones) = (effects.zone, &mut self.combat.zones) else { return };
        let is_alike = |zone: &Zone| (zone.source.body, zone.source.action) == (source.body, source.action);
        let oldest = match zones.iter().filter(|zone| is_alike(zone)).count() >= spec.most {
            true => zones.iter().position(is_alike),
            false => (zones.len() >= limits::ZONES).then_some(0),
        };
        let replaced = oldest.map(|place| zones.remove(place));
        let next = match spec.kind {
            ZoneKind::Trap => tick + spec.every,
            // Or renewing one would make it go off more often.
            ZoneKind::Aura => replaced.filter(is_alike).map_or(tick, |before| before.next),
            ZoneKind::Lingering => tick,
        };
        zones.push(Zone { at, source, next, until: tick + spec.lasts });
    }

    pub(super) fn work_the_zones(&mut self, arena: &Compiled) {
        let (tick, mut zones) = (self.tick(), std::mem::take(&mut self.combat.zones));
        zones.retain_mut(|zone| {
            let Some(spec) = zone.spec(&arena.library).filter(|_| tick < zone.until) else { return false };
            if spec.kind == ZoneKind::Aura {
                let Some(user) = self.alive(zone.source.body) else { return false };
                zone.at = user.at;
            }
            if tick < zone.next {
                return true;
            }
            let before = self.combat.hits.len();
            if spec.kind != ZoneKind::Trap {
                zone.next = tick + spec.every;
                self.strike_a_circle(arena, zone.source, zone.at, spec.radius);
                return true;
            }
            self.hit_all_within(arena, zone.source, zone.at, spec.radius);
            let is_sprung = self.combat.hits.len() > before;
            if is_sprung {
                self.announce_a_blast(zone.source, zone.at, spec.radius);
            }
            !is_sprung
        });
        self.combat.zones = zones;
    }
}
