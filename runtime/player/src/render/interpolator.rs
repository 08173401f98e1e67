//! A match as its viewer knows it: the last two views, to move smoothly between, and what has lately happened.

use super::batch::Batch;
use super::bodies::FALL;
use super::effects::Effect;
use super::motion::{Motion, lately};
use super::recap::Recap;
use super::{Pose, SpritePainter, Viewport, figures};
use crate::ui::{Skin, theme};
use arena_content::Vec2;
use arena_content::mechanics::CueEffect;
use arena_content::records::MessagePlace;
use arena_runtime::view::{BodyView, Figure, Happening, ShapeView};
use arena_runtime::world::BodyId;
use arena_runtime::{Event, TICKS_PER_SECOND, Ticks, View};
use egui::Painter;
use std::collections::HashMap;
use tap::Tap;

const FEED_LINES: usize = 5;
const FEED_LASTS: Ticks = 8 * TICKS_PER_SECOND;
const CALLOUT_LASTS: Ticks = 5 * TICKS_PER_SECOND / 2;
/// A body that went farther than this in a tick, in cells, was put there and does not glide.
const JUMP: f32 = 4.0;

pub struct Interpolator {
    pub view: View,
    /// The tick of the first view.
    pub(crate) opened: Ticks,
    motions: HashMap<BodyId, Motion>,
    /// The bodies that went out of view in the last tick, and those that have lately died, with when.
    gone: Vec<BodyView>,
    fallen: Vec<(BodyView, Ticks)>,
    pub(crate) recap: Recap,
    /// The way toward whoever last hit the viewer.
    pub(crate) hit_from: Option<Vec2>,
    /// How far the picture is from the view before to this one, from 0 to 1.
    pub blend: f32,
    /// Where to draw the viewer's own fighter, for a client that is ahead of its server.
    pub predicted: Option<(BodyId, Vec2)>,
    effects: Vec<Effect>,
    pub(crate) feed: Vec<Line>,
    pub(crate) callout: Option<Line>,
}

/// Which words are drawn over the match.
#[derive(Clone, Copy)]
pub(crate) struct Labels {
    pub names: bool,
    pub numbers: bool,
}

pub(crate) struct Line {
    pub text: String,
    pub colour: Option<arena_content::units::Colour>,
    until: Ticks,
}

impl Interpolator {
    pub fn new(view: View) -> Interpolator {
        Interpolator {
            opened: view.tick,
            view,
            motions: HashMap::new(),
            gone: Vec::new(),
            fallen: Vec::new(),
            recap: Recap::default(),
            hit_from: None,
            blend: 1.0,
            predicted: None,
            effects: Vec::new(),
            feed: Vec::new(),
            callout: None,
        }
    }

    pub fn push(&mut self, view: View) {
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
        self.fallen.retain(|(_, died)| (tick.saturating_sub(*died) as f32) < FALL * TICKS_PER_SECOND as f32);
        self.effects.retain(|effect| !effect.is_over(tick));
        self.feed.retain(|line| line.until > tick);
        self.feed.drain(..self.feed.len().saturating_sub(FEED_LINES));
        self.callout.take_if(|line| line.until <= tick);
    }

    pub(crate) fn add_event(&mut self, happening: &Happening, style: Option<CueEffect>, tick: Ticks) {
        self.effects.extend(Effect::new(happening, style, tick));
        happening.body.into_iter().for_each(|body| self.animate(body, happening, tick));
        let Some((place, text)) = &happening.message else { return };
        let line = |lasts| Line { text: text.clone(), colour: happening.colour, until: tick + lasts };
        if *place == MessagePlace::Callout {
            self.callout = Some(line(CALLOUT_LASTS));
        }
        if *place == MessagePlace::Feed || happening.player.is_some() || happening.body.is_some() {
            self.feed.push(line(FEED_LASTS));
        }
    }

    /// An event may come before the view of its tick or after it.
    fn animate(&mut self, body: BodyId, happening: &Happening, tick: Ticks) {
        let own = self.view.own.as_ref().map(|own| own.player);
        match happening.kind.as_str() {
            Event::HIT => {
                self.motions.entry(body).or_default().hit = Some(tick);
                if own.is_some() && happening.other == own {
                    self.recap.add(happening, tick);
                    self.hit_from = happening.from;
                }
            }
            Event::ATTACK | Event::ABILITY | Event::CHANNELLED => {
                let motion = self.motions.entry(body).or_default();
                (motion.struck, motion.swung) = (Some(tick), matches!(happening.figure, Some(Figure::Sweep { .. })));
            }
            Event::SPAWN if own.is_some() && happening.player == own => self.recap = Recap::default(),
            Event::KILL | Event::DEATH | Event::SLAIN => {
                let last_seen = self.view.bodies.iter().chain(&self.gone).find(|seen| seen.id == body);
                self.fallen.extend(
                    last_seen.map(|seen| {
                        (seen.clone().tap_mut(|body| (body.casting, body.protected) = (None, false)), tick)
                    }),
                );
            }
            _ => {}
        }
    }

    /// Whether the whole screen is covered, so that nothing is to be laid over it.
    pub fn is_covered(&self) -> bool {
        self.view.shapes.iter().any(|shape| matches!(shape.figure, Figure::Curtain { .. }))
    }

    /// A body as it is drawn now, if it is in view.
    pub fn body(&self, id: BodyId) -> Option<BodyView> {
        self.view.bodies.iter().find(|body| body.id == id).map(|body| self.blended(body))
    }

    fn blended(&self, body: &BodyView) -> BodyView {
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

    fn pose(&self, body: &BodyView) -> Pose {
        self.motions.get(&body.id).copied().unwrap_or_default().pose(body, self.now())
    }

    /// How lately the viewer was hit, from 1 down to 0 over this many seconds.
    pub(crate) fn hit_flash(&self, lasts: f32) -> f32 {
        lately(self.view.own_body().and_then(|body| self.pose(body).since_hit), lasts)
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.now() / TICKS_PER_SECOND as f32
    }

    fn now(&self) -> f32 {
        self.view.tick as f32 - 1.0 + self.blend
    }

    /// `aim` turns the viewer's own fighter at once, without waiting for the next tick. `roofs` draws what is over the bodies.
    pub(crate) fn paint(
        &self,
        sprites: &mut SpritePainter,
        painter: &Painter,
        viewport: Viewport,
        skin: &Skin,
        labels: Labels,
        (aim, roofs): (Option<Vec2>, impl FnOnce(&mut SpritePainter)),
    ) {
        let on_screen = |body: &&BodyView| {
            viewport.screen.expand((body.radius + 2.0) * viewport.zoom).contains(viewport.to_screen(body.at))
        };
        let seen = self.view.bodies.iter().filter(on_screen);
        let mut bodies: Vec<(BodyView, Pose)> = seen.map(|body| (self.blended(body), self.pose(body))).collect();
        bodies.sort_by_key(|(body, _)| std::cmp::Reverse(body.form as u8));
        let own = self.view.own_body();
        let is_own = |body: &BodyView| own.is_some_and(|own| own.id == body.id);
        if let Some((body, _)) = bodies.iter_mut().find(|(body, _)| is_own(body)) {
            body.facing = aim.and_then(Vec2::try_normalize).unwrap_or(body.facing);
        }
        let paint_shapes = |sprites: &mut SpritePainter, standing: bool| {
            let stands_up = |shape: &ShapeView| match shape.figure {
                Figure::Floating { height, .. } => height != 0.0,
                Figure::Icon { .. }
                | Figure::Shot { .. }
                | Figure::Case { .. }
                | Figure::Boundary { .. }
                | Figure::Head { .. }
                | Figure::Curtain { .. } => true,
                _ => false,
            };
            for shape in self.view.shapes.iter().filter(|shape| stands_up(shape) == standing) {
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
                    self.blend - 1.0,
                );
            }
        };
        paint_shapes(sprites, false);
        let mut batch = Batch::new(painter);
        for (body, died) in &self.fallen {
            let since = (self.now() + 1.0 - *died as f32).max(0.0) / TICKS_PER_SECOND as f32;
            sprites.body(&mut batch, viewport, body, Pose { since_death: Some(since), ..Pose::default() });
        }
        bodies.iter().for_each(|(body, _)| sprites.footing(&mut batch, viewport, body, is_own(body)));
        bodies.iter().for_each(|(body, pose)| sprites.body(&mut batch, viewport, body, *pose));
        drop(batch);
        roofs(sprites);
        let grounded: Vec<&BodyView> = bodies.iter().map(|(body, _)| body).filter(|body| body.height == 0.0).collect();
        sprites.bars(painter, viewport, &grounded, skin, own);
        grounded.iter().for_each(|body| sprites.tag(painter, viewport, body, labels.names));
        paint_shapes(sprites, true);
        self.effects
            .iter()
            .filter(|_| !self.is_covered())
            .for_each(|effect| effect.paint(sprites, painter, viewport, self.now(), labels.numbers.then_some(skin)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arena_runtime::{Compiled, Match, Mechanics, Setup, Viewer};

    #[test]
    fn an_objective_monsters_arrival_is_called_out_and_stays_in_the_feed() {
        let project = arena_content::stock::starter(Mechanics::standard().catalog()).unwrap();
        let arena =
            Compiled::new(&project, project.named("Three Rivers Siege").unwrap(), &Mechanics::standard()).unwrap();
        let mut game = Match::new(arena, Setup::bots_only(1)).unwrap();
        assert!((0..20_000).any(|_| game.step(&[]).iter().any(|event| event.kind == "monster-arrived")));
        let mut interpolator = Interpolator::new(game.view(Viewer::Everything));
        game.happenings(Viewer::Everything).iter().for_each(|happening| interpolator.add_event(happening, None, 0));
        let feed: Vec<&str> = interpolator.feed.iter().map(|line| line.text.as_str()).collect();
        assert!(feed.contains(&"Dragon has arrived"), "{feed:?}");
        assert_eq!(interpolator.callout.map(|line| line.text).as_deref(), Some("Dragon has arrived"));
    }
}
