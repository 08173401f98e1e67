//! Heat maps, laid over a map.

use arena_content::Vec2;
use arena_player::render::{Viewport, WHOLE};
use arena_runtime::lab::{HeatKind, Run};
use egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions};

/// From cool to hot. They grow lighter all the way, so that they read without colour too.
const SCALE: [[u8; 3]; 5] = [[58, 20, 110], [120, 28, 129], [190, 60, 110], [240, 130, 85], [250, 240, 175]];

pub fn heat_colour(level: f32) -> Color32 {
    let (along, stop) = (level.clamp(0.0, 1.0).sqrt() * 3.999, |index: usize| {
        Color32::from_rgb(SCALE[index][0], SCALE[index][1], SCALE[index][2])
    });
    stop(along as usize).lerp_to_gamma(stop(along as usize + 1), along.fract()).gamma_multiply((along * 1.6).min(0.88))
}

/// What is counted, and for which team if not for all.
type Shown = (HeatKind, Option<usize>);

/// Keeps the last one as a texture.
#[derive(Default)]
pub struct HeatMap(Option<((String, u64, Shown), TextureHandle)>);

impl HeatMap {
    pub fn paint(&mut self, painter: &Painter, viewport: Viewport, run: &Run, shown @ (kind, team): Shown) {
        let (heat, key) = (
            &run.about.heat,
            (run.about.fingerprint.clone(), run.tally.matches ^ run.batch.first_seed.rotate_left(32), shown),
        );
        let size = [heat.columns as usize, heat.rows() as usize];
        if size[0] * size[1] != heat.ground.len() || heat.ground.is_empty() {
            return;
        }
        let make = || {
            painter.ctx().load_texture(
                "heat",
                ColorImage::new(size, heat.levels_of(&run.tally, kind, team).into_iter().map(heat_colour).collect()),
                TextureOptions::NEAREST,
            )
        };
        let kept = self.0.take().filter(|(known, _)| *known == key);
        let (_, texture) = self.0.insert(kept.unwrap_or_else(|| (key, make())));
        painter.image(
            texture.id(),
            viewport.map_rect(Vec2::new(size[0] as f32, size[1] as f32) * heat.bin as f32),
            WHOLE,
            Color32::WHITE,
        );
    }
}
