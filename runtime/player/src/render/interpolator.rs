//! The last two views of a match, and each body's place and pose between them.

use super::Pose;
use super::motion::{Motion, lately};
use arena_content::Vec2;
use arena_runtime::view::{BodyView, Figure, Happening};
use arena_runtime::world::BodyId;
use arena_runtime::{Event, TICKS_PER_SECOND, Ticks, View};
use std::collections::HashMap;

/// A body that went farther than this in a tick, in cells, was put there and does not glide.
const JUMP: f32 = 4.0;

pub struct Interpolator {
    pub view: View,
    /// The tick of the first view.
    pub(crate) opened: Ticks,
    motions: HashMap<BodyId, Motion>,
    /// The bodies that went out of view in the last tick.
    gone: Vec<BodyView>,
    /// How far the picture is from the view before to this one, from 0 to 1.
    pub blend: f32,
    /// Where to draw the viewer's own fighter, for a client that is ahead of its server.
    pub predicted: Option<(BodyId, Vec2)>,
}

impl Interpolator {
    pub fn new(view: View) -> Interpolator {
        Interpolator { opened: view.tick, view, motions: HashMap::new(), gone: Vec::new(), blend: 1.0, predicted: None }
    }

    pub(crate) fn push(&mut self, view: View) {
        let (tick, before) = (view.tick, std::mem::replace(&mut self.view, view));
        let mut earlier = std::mem::take(&mut self.motions);
        let carried_on =
            |body: &BodyView| (body.id, Motion { before: None, ..earlier.remove(&body.id).unwrap_or_default() });
        self.motions = self.view.bodies.iter().map(carried_on).collect();
        self.gone.clear();
        for body in before.bodies {
            match self.motions.get_mut(&body.id) {
                Some(motion) => {
                    motion.before = (before.tick + 1 == tick).then_some((body.at, body.facing, body.height))
                }
                None => self.gone.push(body),
            }
        }
    }

    /// An event may come before the view of its tick or after it.
    pub(crate) fn animate(&mut self, happening: &Happening, tick: Ticks) {
        let Some(body) = happening.body else { return };
        match happening.kind.as_str() {
            Event::HIT => self.motions.entry(body).or_default().hit = Some(tick),
            Event::ATTACK | Event::ABILITY | Event::CHANNELLED => {
                let motion = self.motions.entry(body).or_default();
                (motion.struck, motion.swung) = (Some(tick), matches!(happening.figure, Some(Figure::Sweep { .. })));
            }
            _ => {}
        }
    }

    /// A body that is in view, or was a tick ago.
    pub(super) fn last_seen(&self, id: BodyId) -> Option<&BodyView> {
        self.view.bodies.iter().chain(&self.gone).find(|body| body.id == id)
    }

    /// Whether the whole screen is covered, so that nothing is to be laid over it.
    pub fn is_covered(&self) -> bool {
        self.view.shapes.iter().any(|shape| matches!(shape.figure, Figure::Curtain { .. }))
    }

    /// A body as it is drawn now, if it is in view.
    pub fn body(&self, id: BodyId) -> Option<BodyView> {
        self.view.bodies.iter().find(|body| body.id == id).map(|body| self.blended(body))
    }

    pub(super) fn blended(&self, body: &BodyView) -> BodyView {
        let mut blended = body.clone();
        let before = self.motions.get(&body.id).and_then(|motion| motion.before);
        if let Some((at, facing, height)) = before.filter(|(at, ..)| at.distance(body.at) < JUMP) {
            blended.at = at.lerp(body.at, self.blend);
            blended.facing = facing.lerp(body.facing, self.blend).normalize_or(body.facing);
            blended.height = egui::lerp(height..=body.height, self.blend);
        }
        blended.at = self.predicted.filter(|(id, _)| *id == body.id).map_or(blended.at, |(_, at)| at);
        blended
    }

    /// The body drawn nearest to a point, within `reach` cells.
    pub fn body_near(&self, point: Vec2, reach: f32) -> Option<BodyId> {
        let near = self.view.bodies.iter().filter(|body| body.at.distance(point) <= reach + body.radius);
        near.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point))).map(|body| body.id)
    }

    /// The viewer's own body as it is drawn now, while it is alive.
    pub fn own_body(&self) -> Option<BodyView> {
        self.view.own_body().map(|body| self.blended(body))
    }

    pub(super) fn pose(&self, body: &BodyView) -> Pose {
        self.motions.get(&body.id).copied().unwrap_or_default().pose(body, self.now())
    }

    /// How lately the viewer was hit, from 1 down to 0 over this many seconds.
    pub(crate) fn hit_flash(&self, lasts: f32) -> f32 {
        lately(self.view.own_body().and_then(|body| self.pose(body).since_hit), lasts)
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.now() / TICKS_PER_SECOND as f32
    }

    /// In ticks.
    pub(super) fn now(&self) -> f32 {
        self.view.tick as f32 - 1.0 + self.blend
    }
}
