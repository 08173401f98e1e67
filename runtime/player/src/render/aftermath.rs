//! What events leave on the map for a moment: their effects, and the bodies of the dead.

use super::batch::Batch;
use super::bodies::FALL;
use super::effects::Effect;
use super::{Interpolator, Pose, SpritePainter, Viewport};
use crate::ui::Skin;
use arena_content::mechanics::CueEffect;
use arena_runtime::view::{BodyView, Happening};
use arena_runtime::{Event, TICKS_PER_SECOND, Ticks};
use egui::Painter;
use tap::Tap;

#[derive(Default)]
pub(crate) struct Aftermath {
    effects: Vec<Effect>,
    /// Each with when it died.
    corpses: Vec<(BodyView, Ticks)>,
}

impl Aftermath {
    pub fn add(&mut self, happening: &Happening, style: Option<CueEffect>, tick: Ticks, interpolator: &Interpolator) {
        self.effects.extend(Effect::new(happening, style, tick));
        if matches!(happening.kind.as_str(), Event::KILL | Event::DEATH | Event::SLAIN)
            && let Some(body) = happening.body.and_then(|body| interpolator.last_seen(body))
        {
            self.corpses.push((body.clone().tap_mut(|body| (body.casting, body.protected) = (None, false)), tick));
        }
    }

    pub fn expire(&mut self, tick: Ticks) {
        self.corpses.retain(|(_, died)| (tick.saturating_sub(*died) as f32) < FALL * TICKS_PER_SECOND as f32);
        self.effects.retain(|effect| !effect.is_over(tick));
    }

    /// `now` is in ticks.
    pub(super) fn paint_corpses(&self, sprites: &mut SpritePainter, batch: &mut Batch, viewport: Viewport, now: f32) {
        for (body, died) in &self.corpses {
            let since = (now + 1.0 - *died as f32).max(0.0) / TICKS_PER_SECOND as f32;
            sprites.body(batch, viewport, body, Pose { since_death: Some(since), ..Pose::default() });
        }
    }

    /// Gives numbers the colours of `numbers`, and with `None` leaves them out.
    pub(super) fn paint_effects(
        &self,
        sprites: &mut SpritePainter,
        painter: &Painter,
        viewport: Viewport,
        now: f32,
        numbers: Option<&Skin>,
    ) {
        self.effects.iter().for_each(|effect| effect.paint(sprites, painter, viewport, now, numbers));
    }
}
