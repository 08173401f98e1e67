//! Walking, sprinting, being knocked back, and stopping at walls.

use super::{Bodies, Body};
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::{Cell, Grid};
use arena_content::records::Control;
use serde::{Deserialize, Serialize};

/// The longest move that one look at a cell's neighbours can settle.
const LONGEST_STEP: f32 = 0.45;
/// The share of a knock-back that is spent each tick.
const KNOCKBACK_RATE: f32 = 0.4;
/// A winded body can sprint again with this much stamina.
const SECOND_WIND: f32 = 0.35;
const CASTING_PACE: f32 = 0.5;
const STUCK_AFTER: Ticks = 3 * TICKS_PER_SECOND;

/// Where a body ends up when it tries to move by `step`, sliding along whatever is solid.
/// This is the only code that moves a body, so a client can predict with it.
#[inline(always)]
pub fn slide(grid: &Grid, from: Vec2, step: Vec2, clearance: f32) -> Vec2 {
    let length = step.length_squared();
    if length <= LONGEST_STEP * LONGEST_STEP {
        return slide_once(grid, from, step, clearance);
    }
    slide_far(grid, from, step, clearance)
}

fn slide_far(grid: &Grid, from: Vec2, step: Vec2, clearance: f32) -> Vec2 {
    let parts = (step.length() / LONGEST_STEP) as u32 + 1;
    (0..parts).fold(from, |at, _| slide_once(grid, at, step / parts as f32, clearance))
}

#[inline(always)]
fn slide_once(grid: &Grid, from: Vec2, step: Vec2, clearance: f32) -> Vec2 {
    if grid.is_in_the_open(from) { from + step } else { slide_by_walls(grid, from, step, clearance) }
}

fn slide_by_walls(grid: &Grid, from: Vec2, step: Vec2, clearance: f32) -> Vec2 {
    let cell = Cell::at(from);
    let solid = grid.solid_around(cell);
    // Measured from the cell's middle, where both axes and both directions are alike.
    let (centre, limit) = (cell.centre(), 0.5 - clearance);
    let mut offset = from - centre + step;
    let (leftward, upward) = (u8::from(offset.x < 0.0), u8::from(offset.y < 0.0));
    let [across, down, corner] = [leftward, 2 + upward, 4 + leftward + 2 * upward].map(|bit| solid >> bit & 1 == 1);
    if across {
        offset.x = offset.x.clamp(-limit, limit);
    }
    if down {
        offset.y = offset.y.clamp(-limit, limit);
    }
    if corner && !across && !down {
        offset = round_corner(offset.abs(), clearance) * offset.signum();
    }
    centre + offset
}

/// Pushes a point clear of the solid square whose nearest corner is at 0.5, 0.5.
fn round_corner(point: Vec2, clearance: f32) -> Vec2 {
    let nearest = point.max(Vec2::splat(0.5));
    match (point - nearest).try_normalize() {
        Some(_) if point.distance(nearest) >= clearance => point,
        Some(outward) => nearest + outward * clearance,
        None if point.x < point.y => Vec2::new(0.5 - clearance, point.y),
        None => Vec2::new(point.x, 0.5 - clearance),
    }
}

/// Ticks that bots spent trying to walk, and the part in stretches of 3 s or more that gained under a metre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WalkingTally {
    pub trying: u64,
    pub stuck: u64,
}

/// How long a body has been trying to walk without getting a metre from `start`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct StuckTimer {
    start: Vec2,
    pub ticks: Ticks,
}

impl StuckTimer {
    pub fn is_stuck(&self) -> bool {
        self.ticks >= STUCK_AFTER
    }

    #[inline]
    pub(super) fn record(&mut self, at: Vec2, trying: bool, metre: f32, tally: &mut WalkingTally) {
        tally.trying += u64::from(trying);
        if !trying || at.distance_squared(self.start) >= metre * metre {
            *self = StuckTimer { start: at, ticks: 0 };
            return;
        }
        self.ticks += 1;
        if self.ticks >= STUCK_AFTER {
            tally.stuck += if self.ticks == STUCK_AFTER { STUCK_AFTER.into() } else { 1 };
        }
    }
}

impl Body {
    /// In cells a tick, at a walk.
    #[inline]
    pub(crate) fn speed(&self, tick: Ticks) -> f32 {
        let mut gain = 1.0 + self.modifiers.speed;
        if let Some((bonus, _)) = self.stats.mount
            && tick >= self.remounts_at
        {
            gain += bonus;
        }
        let speed =
            self.stats.speed * if gain > 0.0 { gain } else { 0.0 } * self.pace * (self.footing * self.load.pace);
        if self.cast.is_some() { speed * CASTING_PACE } else { speed }
    }

    /// How far it walks this tick. Sprinting spends stamina and anything else restores it.
    #[inline]
    fn stride(&mut self, movement: Vec2, tick: Ticks) -> Vec2 {
        let (stats, speed) = (&self.stats, self.speed(tick));
        let wants_to_sprint = self.intent.buttons.sprint && movement != Vec2::ZERO;
        if wants_to_sprint && !self.winded && self.stamina >= stats.stamina_drain {
            self.stamina -= stats.stamina_drain;
            self.winded = self.stamina < stats.stamina_drain;
            return movement * (speed * stats.sprint_factor);
        }
        self.stamina = (self.stamina + stats.stamina_refill).min(1.0);
        self.winded &= self.stamina < SECOND_WIND;
        movement * speed
    }
}

impl Bodies {
    /// Most monsters, most of the time, only walk on as they were.
    #[inline(never)]
    fn coast(&mut self, grid: &Grid, metre: f32) {
        let (bodies, mut walking) = (&mut self.list[..], self.walking);
        for index in self.coasting.iter() {
            let body = &mut bodies[index];
            let at = slide(grid, body.at, body.coasts_by, body.stats.clearance);
            (body.velocity, body.at) = (at - body.at, at);
            if let Some(stuck_timer) = &mut body.stuck_timer {
                stuck_timer.record(at, true, metre, &mut walking);
            }
            self.spatial_index.shift(index, at);
        }
        self.walking = walking;
    }

    /// Moves everyone, and notes who wants to use something. `metre` is in cells.
    #[inline(never)]
    pub(in crate::sim) fn walk(&mut self, grid: &Grid, tick: Ticks, frozen: bool, metre: f32) {
        if frozen {
            self.awake.add_all(&self.coasting);
        }
        self.coasting.remove_all(&self.awake);
        self.coast(grid, metre);
        self.acting.clear();
        for index in self.awake.iter() {
            let body = &mut self.list[index];
            if !body.alive {
                self.spatial_index.enter(body);
                continue;
            }
            let acts = body.intent.buttons.attack | body.requested.is_some() | body.cast.is_some();
            if acts {
                self.acting.insert(index);
            }
            let movement = if frozen || body.control != Control::Nothing { Vec2::ZERO } else { body.intent.movement };
            let aim = body.intent.aim.length_squared();
            if aim > 1e-20 && body.control != Control::Stun {
                body.facing = body.intent.aim / aim.sqrt();
            }
            // A monster needs telling only once which way to face.
            if !acts && body.player.is_none() {
                body.intent.aim = Vec2::ZERO;
            }
            let mut step =
                if body.player.is_some() { body.stride(movement, tick) } else { movement * body.speed(tick) };
            if body.knockback != Vec2::ZERO {
                let spent = if body.knockback.length_squared() < 0.01 {
                    body.knockback
                } else {
                    body.knockback * KNOCKBACK_RATE
                };
                (step, body.knockback) = (step + spent, body.knockback - spent);
            }
            let at = if step == Vec2::ZERO { body.at } else { slide(grid, body.at, step, body.stats.clearance) };
            (body.velocity, body.at) = (at - body.at, at);
            if let Some(stuck_timer) = &mut body.stuck_timer {
                stuck_timer.record(at, movement != Vec2::ZERO, metre, &mut self.walking);
            }
            if self.spatial_index.knows(body) {
                self.spatial_index.shift(index, at)
            } else {
                self.spatial_index.enter(body)
            }
        }
    }
}
