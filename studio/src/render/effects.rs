//! What shows for a moment when something happens: blows, damage, deaths and arrivals.

use super::{Lens, figures};
use crate::look::{icons, theme};
use arena_content::Vec2;
use arena_runtime::view::Happening;
use arena_runtime::world::BodyId;
use arena_runtime::{Event, Ticks};
use egui::{Align2, Color32, Painter, Stroke, vec2};

/// In ticks.
const FLASH: f32 = 4.0;

pub(super) struct Effect {
    happening: Happening,
    at: Vec2,
    born: Ticks,
    lasts: f32,
}

impl Effect {
    pub fn new(happening: &Happening, born: Ticks) -> Option<Effect> {
        let lasts = match happening.kind.as_str() {
            _ if happening.figure.is_some() => 5.0,
            Event::ATTACK => return None,
            Event::HIT | Event::SPAWN => 14.0,
            _ => 36.0,
        };
        Some(Effect { happening: happening.clone(), at: happening.at?, born, lasts })
    }

    pub fn is_over(&self, now: Ticks) -> bool {
        now.saturating_sub(self.born) as f32 > self.lasts
    }

    /// How white this makes a body, from 1 down to 0.
    pub fn flash(&self, body: BodyId, now: f32) -> f32 {
        let struck = self.happening.kind == Event::HIT && self.happening.body == Some(body);
        if struck { (1.0 - (now - self.born as f32) / FLASH).clamp(0.0, 0.85) } else { 0.0 }
    }

    pub fn paint(&self, painter: &Painter, lens: Lens, now: f32) {
        let age = ((now - self.born as f32) / self.lasts).clamp(0.0, 1.0);
        let (centre, fade) = (lens.to_screen(self.at), 1.0 - age * age);
        let colour = self.happening.colour.map_or(Color32::WHITE, theme::colour).gamma_multiply(fade);
        if let Some(figure) = &self.happening.figure {
            return figures::figure(painter, lens, figure, self.at, colour, 0.0);
        }
        match self.happening.kind.as_str() {
            Event::HIT if self.happening.amount >= 0.5 && lens.zoom >= 10.0 => {
                let (at, amount) = (
                    centre + vec2(12.0 + (self.born % 3) as f32 * 7.0, 6.0 - age * 26.0),
                    format!("{:.0}", self.happening.amount),
                );
                figures::shadowed(
                    painter,
                    at,
                    Align2::LEFT_CENTER,
                    &amount,
                    theme::strong(12.0),
                    theme::TEXT.gamma_multiply(fade),
                );
            }
            Event::HIT => {}
            Event::KILL | Event::DEATH => {
                let burst = (age * 4.0).min(1.0);
                for spoke in 0..10 {
                    let shard = centre + egui::Vec2::angled(spoke as f32 * 0.63 + self.born as f32) * lens.zoom * burst;
                    painter.circle_filled(shard, lens.zoom * 0.12 * (1.0 - burst), theme::TEXT);
                }
                let font = icons::filled((lens.zoom * 0.8).clamp(12.0, 48.0).round());
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    icons::glyph("skull"),
                    font,
                    theme::TEXT.gamma_multiply(fade * 0.7),
                );
            }
            Event::SPAWN => _ = painter.circle_stroke(centre, lens.zoom * (1.3 - age), Stroke::new(2.0, colour)),
            _ => _ = painter.circle_stroke(centre, lens.zoom * (0.5 + 3.5 * age.sqrt()), Stroke::new(3.0, colour)),
        }
    }
}
