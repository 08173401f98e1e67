//! From an action that has gone off to the bodies that it reaches.

use super::{Hit, Impact};
use crate::base::math;
use crate::compile::{Delivery, ZoneKind};
use crate::sim::bodies::Neighbour;
use crate::sim::{BodyId, HitSource, SideId, World};
use crate::{Compiled, Event, Subject, Ticks};
use arena_content::{Vec2, limits};
use serde::Serialize;

/// A homing shot looks this many cells ahead, and to either side by the angle with this cosine.
const HOMING: (f32, f32) = (9.0, 0.2);

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Projectile {
    pub at: Vec2,
    /// Of length 1.
    pub heading: Vec2,
    pub speed: f32,
    pub radius: f32,
    burst: f32,
    range_left: f32,
    pub source: HitSource,
    /// Those that it has passed through.
    pierced: Vec<BodyId>,
}

/// A circle that hits everyone in it when it lands.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Blast {
    pub at: Vec2,
    pub radius: f32,
    pub lands: Ticks,
    heading: Vec2,
    pub source: HitSource,
}

impl HitSource {
    /// Whether its action touches a body other than its user's.
    #[inline]
    pub(super) fn touches(&self, arena: &Compiled, target: &Neighbour) -> bool {
        let ally = target.side == self.side;
        // Only players' own attacks can be friendly fire, so a tower never hurts its own side.
        let careless = || arena.settings.friendly_fire && self.player.is_some() && !target.fixed;
        target.id != self.body
            && if arena.library[self.action].for_allies { ally && !target.fixed } else { !ally || careless() }
    }

    fn covers(&self, arena: &Compiled, target: &Neighbour) -> bool {
        self.touches(arena, target) || target.id == self.body && arena.library[self.action].for_allies
    }
}

impl World {
    /// `aim` is from its user to what they point at.
    pub(super) fn deliver(&mut self, arena: &Compiled, source: HitSource, aim: Vec2) {
        let (body, action) = (self.body(source.body), &arena.library[source.action]);
        let (at, facing) = (body.at, body.facing);
        let is_an_aura = action.effects.zone.is_some_and(|zone| zone.kind == ZoneKind::Aura);
        if action.leaves_something()
            && (is_an_aura || matches!(action.delivery, Delivery::OnSelf | Delivery::Melee { .. }))
        {
            let ahead = if is_an_aura || matches!(action.delivery, Delivery::OnSelf) { 0.0 } else { action.range };
            self.leave_behind(arena, source, self.as_far_as(at, facing * ahead), facing);
            if action.effects.zone.is_some() {
                return;
            }
        }
        match action.delivery {
            Delivery::OnSelf => self.combat.hits.push(Hit { source, target: source.body, heading: facing }),
            Delivery::Melee { least_cosine, .. } => {
                let (in_front, before) = (
                    |point: Vec2| (point - at).normalize_or(facing).dot(facing) >= least_cosine,
                    self.combat.hits.len(),
                );
                self.bodies.spatial_index().within(at, action.range, |target| {
                    if in_front(target.at) && source.covers(arena, target) && self.grid.in_sight(at, target.at) {
                        self.combat.hits.push(Hit {
                            source,
                            target: target.id,
                            heading: (target.at - at).normalize_or(facing),
                        });
                    }
                });
                let sweep = |impact: Impact| impact.spread(action.range, Some((facing, least_cosine)));
                self.combat.impacts.extend(Impact::of(arena, source, at).map(sweep));
                if self.combat.hits.len() > before {
                    self.pieces.strike(arena, source, (at, action.range), in_front);
                }
            }
            Delivery::Projectile { speed, radius, burst, ref fan, .. } => {
                let shot = |heading| Projectile {
                    at,
                    heading,
                    speed,
                    radius,
                    burst,
                    range_left: action.range,
                    source,
                    pierced: Vec::new(),
                };
                let room = limits::SHOTS.saturating_sub(self.combat.projectiles.len());
                self.combat.projectiles.extend(fan.iter().take(room).map(|turn| shot(facing.rotate(*turn))));
            }
            Delivery::Area { throw, radius, delay } => {
                let (at, lands) = (self.as_far_as(at, aim.clamp_length_max(throw)), self.timeline.tick() + delay);
                let radius = action.effects.zone.map_or(radius, |zone| zone.radius);
                self.combat.blasts.push(Blast { at, radius, lands, heading: facing, source });
            }
        }
    }

    /// Where a toss comes down, which a wall may cut short.
    fn as_far_as(&self, from: Vec2, toss: Vec2) -> Vec2 {
        from + toss * self.grid.wall_between(from, from + toss).map_or(1.0, short_of_the_wall)
    }

    /// Its heading once it has turned by at most `turn` toward the nearest target ahead, and a player before any other.
    fn homing(&self, arena: &Compiled, shot: &Projectile, turn: Vec2) -> Vec2 {
        let mut best = None::<((bool, f32), Vec2)>;
        self.bodies.spatial_index().within(shot.at, shot.range_left.min(HOMING.0), |target| {
            let (way, rank) =
                ((target.at - shot.at).normalize_or_zero(), (!target.player, target.at.distance(shot.at)));
            if shot.source.touches(arena, target)
                && way.dot(shot.heading) >= HOMING.1
                && best.is_none_or(|(least, _)| rank < least)
                && !shot.pierced.contains(&target.id)
                && !self.body(target.id).is_hidden(self.tick())
                && self.grid.in_sight(shot.at, target.at)
            {
                best = Some((rank, way));
            }
        });
        match best {
            Some((_, way)) if way.dot(shot.heading) >= turn.x => way,
            Some((_, way)) => {
                shot.heading.rotate(turn.with_y(turn.y.copysign(shot.heading.perp_dot(way)))).normalize_or(way)
            }
            None => shot.heading,
        }
    }

    pub(super) fn fly_projectiles(&mut self, arena: &Compiled) {
        let mut shots = std::mem::take(&mut self.combat.projectiles);
        shots.retain_mut(|shot| {
            let action = &arena.library[shot.source.action];
            let Delivery::Projectile { pierces, homing, .. } = action.delivery else { return false };
            shot.heading = homing.map_or(shot.heading, |turn| self.homing(arena, shot, turn));
            let distance = shot.speed.min(shot.range_left);
            let flight = shot.heading * distance;
            let wall = self.grid.wall_between(shot.at, shot.at + flight);
            let mut first = (wall.unwrap_or(f32::MAX), None);
            let spared =
                if arena.settings.friendly_fire || action.for_allies { SideId::NOBODY } else { shot.source.side };
            let bodies = self.bodies.spatial_index();
            bodies.others_within(spared, shot.at + flight * 0.5, distance * 0.5 + shot.radius, |target| {
                let reach = target.radius + shot.radius;
                if shot.source.touches(arena, target)
                    && let Some(share) = math::first_touch(shot.at, flight, target.at, reach)
                    && share < first.0
                    && !shot.pierced.contains(&target.id)
                    && !self.bodies[shot.source.body.index()].is_allied_by_role(&self.bodies[target.id.index()])
                    // A wide shot must not clip someone on the far side of a wall.
                    && self.grid.in_sight(shot.at + flight * share, target.at)
                {
                    first = (share, Some(target.id));
                }
            });
            if let Some(target) = first.1.filter(|_| shot.pierced.len() < pierces) {
                // It goes on from there in the next tick, so that it misses nobody who is close behind.
                (shot.at, shot.range_left) = (shot.at + flight * first.0, shot.range_left - distance * first.0);
                shot.pierced.push(target);
                let hit = Hit { source: shot.source, target, heading: shot.heading };
                self.combat.hits.extend(action.effects.zone.is_none().then_some(hit));
                return true;
            }
            shot.range_left -= distance;
            let spent = first.1.is_some() || wall.is_some() || shot.range_left <= 0.0;
            let end = || shot.at + flight * short_of_the_wall(first.0.min(1.0));
            if spent && (shot.burst > 0.0 || action.effects.zone.is_some()) {
                let (lands, heading) = (self.timeline.tick(), shot.heading);
                self.combat.blasts.push(Blast { at: end(), radius: shot.burst, lands, heading, source: shot.source });
                return false;
            }
            if spent && action.leaves_something() {
                self.leave_behind(arena, shot.source, end(), shot.heading);
            }
            if let Some(target) = first.1 {
                self.combat.hits.push(Hit { source: shot.source, target, heading: shot.heading });
            } else if let Some(share) = wall {
                self.combat.impacts.extend(Impact::of(arena, shot.source, shot.at + flight * short_of_the_wall(share)));
            }
            shot.at += flight;
            !spent
        });
        self.combat.projectiles = shots;
    }

    pub(super) fn land_blasts(&mut self, arena: &Compiled) {
        let (tick, mut blasts) = (self.tick(), std::mem::take(&mut self.combat.blasts));
        for Blast { at, radius, heading, source, .. } in blasts.extract_if(.., |blast| blast.lands <= tick) {
            let action = &arena.library[source.action];
            if action.effects.zone.is_none() && !action.is_only_a_wall() {
                self.announce_a_blast(source, at, radius);
                self.strike_a_circle(arena, source, at, radius);
            }
            if action.leaves_something() {
                self.leave_behind(arena, source, at, heading);
            }
        }
        self.combat.blasts = blasts;
    }

    pub(super) fn announce_a_blast(&mut self, source: HitSource, at: Vec2, radius: f32) {
        let seen = Event::seen(Event::BLAST, source.body, at).about(Subject::Action(source.action));
        self.announce(Event { player: source.player, amount: radius, ..seen });
    }

    /// The bodies in it, and whatever else can be broken.
    pub(super) fn strike_a_circle(&mut self, arena: &Compiled, source: HitSource, at: Vec2, radius: f32) {
        self.pieces.strike(arena, source, (at, radius), |_| true);
        self.combat.impacts.extend(Impact::of(arena, source, at).map(|impact| impact.spread(radius, None)));
        self.hit_all_within(arena, source, at, radius);
    }

    pub(super) fn hit_all_within(&mut self, arena: &Compiled, source: HitSource, at: Vec2, radius: f32) {
        self.bodies.spatial_index().within(at, radius, |target| {
            if source.covers(arena, target) && self.grid.in_sight(at, target.at) {
                self.combat.hits.push(Hit { source, target: target.id, heading: (target.at - at).normalize_or_zero() });
            }
        });
    }
}

/// A point right on a wall's face could count as inside it, and see nothing.
fn short_of_the_wall(share: f32) -> f32 {
    (share - 0.02).max(0.0)
}
