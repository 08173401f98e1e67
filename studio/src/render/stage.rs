//! A match as its viewer knows it: the last two views, to move smoothly between, and what has lately happened.

use super::effects::Effect;
use super::{Lens, figures};
use crate::look::theme;
use arena_content::Vec2;
use arena_content::records::MessagePlace;
use arena_runtime::view::{BodyView, Figure, Happening, ShapeView};
use arena_runtime::world::BodyId;
use arena_runtime::{TICKS_PER_SECOND, Ticks, View};
use egui::{Color32, Painter};

const FEED_LINES: usize = 5;
const FEED_LASTS: Ticks = 8 * TICKS_PER_SECOND;
const CALLOUT_LASTS: Ticks = 5 * TICKS_PER_SECOND / 2;
/// A body that went farther than this in a tick, in cells, was put there and does not glide.
const JUMP: f32 = 4.0;

pub struct Stage {
    pub view: View,
    before: Vec<BodyView>,
    /// How far the picture is from the view before to this one, from 0 to 1.
    pub blend: f32,
    effects: Vec<Effect>,
    pub(super) feed: Vec<Line>,
    pub(super) callout: Option<Line>,
}

pub(super) struct Line {
    pub text: String,
    pub colour: Option<Color32>,
    until: Ticks,
}

impl Stage {
    pub fn new(view: View) -> Stage {
        Stage { view, before: Vec::new(), blend: 1.0, effects: Vec::new(), feed: Vec::new(), callout: None }
    }

    pub fn show(&mut self, view: View) {
        let (tick, before) = (view.tick, std::mem::replace(&mut self.view, view));
        self.before = if before.tick + 1 == tick { before.bodies } else { Vec::new() };
        self.effects.retain(|effect| !effect.is_over(tick));
        self.feed.retain(|line| line.until > tick);
        self.feed.drain(..self.feed.len().saturating_sub(FEED_LINES));
        self.callout.take_if(|line| line.until <= tick);
    }

    pub fn hear(&mut self, happening: &Happening, tick: Ticks) {
        self.effects.extend(Effect::new(happening, tick));
        let Some((place, text)) = &happening.message else { return };
        let line =
            |lasts| Line { text: text.clone(), colour: happening.colour.map(theme::colour), until: tick + lasts };
        if *place == MessagePlace::Callout {
            self.callout = Some(line(CALLOUT_LASTS));
        }
        if *place == MessagePlace::Feed || happening.player.is_some() {
            self.feed.push(line(FEED_LASTS));
        }
    }

    /// A body as it is drawn now, if it is in view.
    pub fn body(&self, id: BodyId) -> Option<BodyView> {
        self.view.bodies.iter().find(|body| body.id == id).map(|body| self.blended(body))
    }

    fn blended(&self, body: &BodyView) -> BodyView {
        let before = self.before.iter().find(|before| before.id == body.id && before.at.distance(body.at) < JUMP);
        let Some(before) = before else { return body.clone() };
        let facing = before.facing.lerp(body.facing, self.blend).normalize_or(body.facing);
        BodyView { at: before.at.lerp(body.at, self.blend), facing, ..body.clone() }
    }

    /// The body drawn nearest to a point, within `reach` cells.
    pub fn body_near(&self, point: Vec2, reach: f32) -> Option<BodyId> {
        let near = self.view.bodies.iter().filter(|body| body.at.distance(point) <= reach + body.radius);
        near.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point))).map(|body| body.id)
    }

    pub fn paint(&self, painter: &Painter, lens: Lens) {
        let now = self.view.tick as f32 - 1.0 + self.blend;
        let bodies: Vec<BodyView> = self.view.bodies.iter().map(|body| self.blended(body)).collect();
        let paint_shape = |shape: &ShapeView| {
            let at = bodies.iter().find(|body| Some(body.id) == shape.on).map_or(shape.at, |body| body.at);
            figures::figure(painter, lens, &shape.figure, at, theme::colour(shape.colour), self.blend - 1.0);
        };
        let stands_up = |shape: &&ShapeView| matches!(shape.figure, Figure::Icon { .. } | Figure::Shot { .. });
        self.view.shapes.iter().filter(|shape| !stands_up(shape)).for_each(paint_shape);
        for body in &bodies {
            let flash = self.effects.iter().map(|effect| effect.flash(body.id, now)).fold(0.0, f32::max);
            figures::body(painter, lens, body, flash);
        }
        bodies.iter().for_each(|body| figures::tag(painter, lens, body));
        self.view.shapes.iter().filter(stands_up).for_each(paint_shape);
        self.effects.iter().for_each(|effect| effect.paint(painter, lens, now));
    }
}
