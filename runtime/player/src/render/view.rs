//! Paints a view's shapes, bodies and effects, from the ground up.

use super::batch::Batch;
use super::{Aftermath, Interpolator, Pose, SpritePainter, Viewport, figures};
use crate::ui::{Skin, theme};
use arena_content::Vec2;
use arena_runtime::view::{BodyView, Figure, ShapeView};
use egui::Painter;

pub(crate) struct ViewPainter<'a> {
    pub painter: &'a Painter,
    pub viewport: Viewport,
    pub interpolator: &'a Interpolator,
    pub aftermath: &'a Aftermath,
    pub skin: &'a Skin,
    /// Whether names are drawn over bodies, and numbers over hits.
    pub names: bool,
    pub numbers: bool,
    /// Turns the viewer's own fighter at once, without waiting for the next tick.
    pub aim: Option<Vec2>,
}

/// Whether it is drawn over the bodies, and not under them.
fn stands_up(shape: &ShapeView) -> bool {
    match shape.figure {
        Figure::Floating { height, .. } => height != 0.0,
        Figure::Icon { .. }
        | Figure::Shot { .. }
        | Figure::Case { .. }
        | Figure::Boundary { .. }
        | Figure::Head { .. }
        | Figure::Curtain { .. } => true,
        _ => false,
    }
}

impl ViewPainter<'_> {
    /// `roofs` draws what hides the bodies, but not their bars.
    pub fn paint(&self, sprites: &mut SpritePainter, roofs: impl FnOnce(&mut SpritePainter)) {
        let ViewPainter { painter, viewport, interpolator, aftermath, skin, .. } = *self;
        let (own, now) = (interpolator.view.own_body(), interpolator.now());
        let is_own = |body: &BodyView| own.is_some_and(|own| own.id == body.id);
        let mut bodies = self.bodies_on_screen();
        if let Some((body, _)) = bodies.iter_mut().find(|(body, _)| is_own(body)) {
            body.facing = self.aim.and_then(Vec2::try_normalize).unwrap_or(body.facing);
        }
        self.shapes(sprites, &bodies, false);
        let mut batch = Batch::new(painter);
        aftermath.paint_corpses(sprites, &mut batch, viewport, now);
        bodies.iter().for_each(|(body, _)| sprites.footing(&mut batch, viewport, body, is_own(body)));
        bodies.iter().for_each(|(body, pose)| sprites.body(&mut batch, viewport, body, *pose));
        drop(batch);
        roofs(sprites);
        let grounded: Vec<&BodyView> = bodies.iter().map(|(body, _)| body).filter(|body| body.height == 0.0).collect();
        sprites.bars(painter, viewport, &grounded, skin, own);
        grounded.iter().for_each(|body| sprites.tag(painter, viewport, body, self.names));
        self.shapes(sprites, &bodies, true);
        if !interpolator.is_covered() {
            aftermath.paint_effects(sprites, painter, viewport, now, self.numbers.then_some(skin));
        }
    }

    /// In the order in which they are drawn.
    fn bodies_on_screen(&self) -> Vec<(BodyView, Pose)> {
        let ViewPainter { viewport, interpolator, .. } = *self;
        let on_screen = |body: &&BodyView| {
            viewport.screen.expand((body.radius + 2.0) * viewport.zoom).contains(viewport.to_screen(body.at))
        };
        let seen = interpolator.view.bodies.iter().filter(on_screen);
        let mut bodies: Vec<(BodyView, Pose)> =
            seen.map(|body| (interpolator.blended(body), interpolator.pose(body))).collect();
        bodies.sort_by_key(|(body, _)| std::cmp::Reverse(body.form as u8));
        bodies
    }

    fn shapes(&self, sprites: &mut SpritePainter, bodies: &[(BodyView, Pose)], standing: bool) {
        let ViewPainter { painter, viewport, interpolator, .. } = *self;
        for shape in interpolator.view.shapes.iter().filter(|shape| stands_up(shape) == standing) {
            let on = shape.on.and_then(|on| bodies.iter().find(|(body, _)| body.id == on));
            let at = on.map_or(shape.at, |(body, _)| body.at);
            if let (Figure::Tiles { cells, .. }, Some(pattern)) = (&shape.figure, &shape.pattern) {
                sprites.patch(painter, viewport, cells, theme::colour(shape.colour), pattern);
                continue;
            }
            figures::figure(
                sprites,
                painter,
                viewport,
                (&shape.figure, shape.look.as_ref()),
                at,
                theme::colour(shape.colour),
                interpolator.blend - 1.0,
            );
        }
    }
}
