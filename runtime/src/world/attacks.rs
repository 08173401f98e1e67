//! From a press of the attack button to the bodies that it reaches.

use super::harm::Hit;
use super::nearby::Neighbour;
use super::{BodyId, SideId, World};
use crate::compile::{ActionId, Delivery};
use crate::{Compiled, Event, math};
use arena_content::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile {
    pub at: Vec2,
    /// Of length 1.
    pub heading: Vec2,
    pub speed: f32,
    pub radius: f32,
    pub range_left: f32,
    pub owner: BodyId,
    pub side: SideId,
    pub action: ActionId,
}

fn can_hit(arena: &Compiled, attacker: BodyId, side: SideId, target: &Neighbour) -> bool {
    target.side != side || arena.settings.friendly_fire && target.id != attacker
}

impl World {
    pub(super) fn start_attacks(&mut self, arena: &Compiled) {
        for id in (0..self.bodies.len() as u32).map(BodyId) {
            let body = &mut self.bodies[id.index()];
            if body.alive && body.intent.buttons.attack && body.weapon_ready <= self.tick {
                let weapon = body.build.weapon;
                (body.weapon_ready, body.protected_until) = (self.tick + arena.action(weapon).cooldown, 0);
                self.deliver(arena, id, weapon);
            }
        }
    }

    fn deliver(&mut self, arena: &Compiled, owner: BodyId, action: ActionId) {
        let body = self.body(owner);
        let (at, facing, side, range) = (body.at, body.facing, body.side, arena.action(action).range);
        self.announce(Event { player: Some(body.player), ..Event::seen(Event::ATTACK, owner, at) });
        match &arena.action(action).delivery {
            Delivery::Melee { least_cosine, .. } => self.nearby.within(at, range, |target| {
                let heading = (target.at - at).normalize_or(facing);
                let swept = heading.dot(facing) >= *least_cosine;
                if swept && can_hit(arena, owner, side, target) && self.grid.in_sight(at, target.at) {
                    self.hits.push(Hit { attacker: owner, target: target.id, action, heading });
                }
            }),
            &Delivery::Projectile { speed, radius, ref fan } => {
                let shot = |heading| Projectile { at, heading, speed, radius, range_left: range, owner, side, action };
                self.projectiles.extend(fan.iter().map(|turn| shot(facing.rotate(*turn))));
            }
        }
    }

    pub(super) fn fly_projectiles(&mut self, arena: &Compiled) {
        self.projectiles.retain_mut(|shot| {
            let distance = shot.speed.min(shot.range_left);
            let flight = shot.heading * distance;
            let wall = self.grid.wall_between(shot.at, shot.at + flight);
            let mut first = (wall.unwrap_or(f32::MAX), None);
            self.nearby.within(shot.at + flight * 0.5, distance * 0.5 + shot.radius, |target| {
                if can_hit(arena, shot.owner, shot.side, target)
                    && let Some(share) = math::first_touch(shot.at, flight, target.at, target.radius + shot.radius)
                    && share < first.0
                    // A wide shot must not clip someone on the far side of a wall.
                    && self.grid.in_sight(shot.at + flight * share, target.at)
                {
                    first = (share, Some(target.id));
                }
            });
            if let Some(target) = first.1 {
                self.hits.push(Hit { attacker: shot.owner, target, action: shot.action, heading: shot.heading });
            }
            shot.at += flight;
            shot.range_left -= distance;
            first.1.is_none() && wall.is_none() && shot.range_left > 0.0
        });
    }
}
