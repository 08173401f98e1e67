//! Fighting from a corner: stepping out to shoot, and back while the weapon is not ready.

use super::BotContext;
use crate::compile::Delivery;
use crate::sim::Body;
use crate::{TICKS_PER_SECOND, Ticks};
use arena_content::Vec2;
use arena_content::grid::analysis::Cover;
use serde::Serialize;

/// How many cells it goes for a corner.
const SEARCH: i32 = 3;
/// The spot to shoot from is reached within this many cells.
const OUT: f32 = 0.3;
/// A weapon that is ready sooner than this leaves no time to duck.
const LEAST_WAIT: Ticks = 6;
/// Nearer than this many cells, an enemy would be round the corner in a moment.
const TOO_CLOSE: f32 = 5.5;
/// A teammate has the corners within this many cells of theirs.
const TAKEN: f32 = 1.2;
/// It leaves a corner from which it has seen nobody for this long.
const BLIND: Ticks = TICKS_PER_SECOND;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Peek {
    hide: Vec2,
    look: Vec2,
    until: Ticks,
}

impl Peek {
    /// The corner to fight from now, given the one that it had. `enemy` is whom it sees.
    pub fn choose(
        me: &Body,
        enemy: Option<&Body>,
        before: Option<Peek>,
        is_allowed: impl Fn(Vec2) -> bool,
        cx: &BotContext,
    ) -> Option<Peek> {
        let (world, library) = (cx.world, &cx.arena.library);
        let Some(enemy) = enemy else { return before.filter(|peek| peek.until > world.tick()) };
        let (weapon, theirs) = (&library[me.stats.weapon], &library[enemy.stats.weapon]);
        let shoots = |delivery: &Delivery| matches!(delivery, Delivery::Projectile { .. });
        if weapon.cooldown < LEAST_WAIT || !shoots(&weapon.delivery) || !shoots(&theirs.delivery) {
            return None;
        }
        let (grid, until) = (world.grid(), world.tick() + BLIND);
        let serves = |peek: &Peek| {
            is_allowed(peek.look) && (TOO_CLOSE..weapon.range * 0.95).contains(&peek.look.distance(enemy.at))
                && !grid.in_sight(peek.hide, enemy.at)
                // With room to spare, so that its shots clear the corner.
                && grid.in_sight(peek.look.lerp(peek.hide, OUT), enemy.at)
        };
        if let Some(peek) = before.filter(serves) {
            return Some(Peek { until, ..peek });
        }
        let (ground, mut best) = (world.safe_ground(me.side), (f32::MAX, None));
        cx.arena.tactical_map.analysis.cover_near(me.at, SEARCH).for_each(|Cover { at, peek }| {
            let peek = Peek { hide: at.centre(), look: peek.centre(), until };
            let (walk, toward) = (peek.look.distance_squared(me.at), enemy.at - peek.look);
            let is_across = toward.dot(peek.look - peek.hide).abs() < toward.perp_dot(peek.look - peek.hide).abs();
            if walk < best.0
                && is_across
                && serves(&peek)
                && ground.is_floor(*at)
                && ground.clear_walk(me.at, peek.look, 0.0)
                && !cx.shuns(peek.look)
                && cx
                    .squad
                    .living(world.tick())
                    .all(|mate| mate.body == me.id || mate.post.is_none_or(|post| post.distance(peek.look) > TAKEN))
            {
                best = (walk, Some(peek));
            }
        });
        best.1
    }

    pub fn spot(&self) -> Vec2 {
        self.look
    }

    /// Whether a shot would clear the corner. On its way there, it shoots as it goes.
    pub fn is_clear(&self, me: &Body) -> bool {
        me.at.distance(self.look) <= OUT || me.at.distance(self.hide) > 1.0
    }

    /// The way to walk this tick.
    pub fn steer(&self, me: &Body, tick: Ticks) -> Vec2 {
        let (speed, to_look) = (me.speed(tick).max(0.01), self.look.distance(me.at));
        let is_due = me.weapon_ready as f32 <= tick as f32 + (to_look - OUT) / speed + 1.0;
        let (to, slack) = if is_due || to_look > 1.0 + OUT { (self.look, OUT * 0.9) } else { (self.hide, 0.1) };
        let gap = to - me.at;
        if gap.length() <= slack { Vec2::ZERO } else { (gap / speed).clamp_length_max(1.0) }
    }
}
