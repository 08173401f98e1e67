//! Cells that lie over the map's floor, such as lava or a goal.

use super::atlas::{Drawing, Placement};
use super::batch::Batch;
use super::terrain::{blob, noise};
use super::{SpritePainter, Viewport};
use arena_content::Vec2;
use arena_content::grid::Cell;
use arena_runtime::view::Graphic;
use egui::{Color32, Painter, vec2};
use std::collections::HashSet;

/// The least zoom at which a pattern is drawn, in points a cell.
const PATTERNED_FROM: f32 = 8.0;
/// How many cells wide a plant is drawn. Its leaves overlap its neighbours', which hides the grid.
const PLANT: f32 = 1.45;

impl SpritePainter<'_> {
    /// `cells` are their middles. A pattern with no icon and no image leaves them plain.
    pub fn patch(&mut self, painter: &Painter, viewport: Viewport, cells: &[Vec2], colour: Color32, pattern: &Graphic) {
        let Some(first) = cells.first() else { return };
        let (in_view, zoom) = (viewport.screen.expand(viewport.zoom * 2.0), viewport.zoom);
        // Counted from the first, since a patch that moves is between the map's cells.
        let seen = cells.iter().filter(|middle| in_view.contains(viewport.to_screen(**middle)));
        let seen: Vec<Cell> = seen.map(|middle| Cell::at(*middle - *first + 0.5)).collect();
        let middle = |cell: Cell| viewport.to_screen(*first) + vec2(cell.x as f32, cell.y as f32) * zoom;
        let (own, drawing): (HashSet<Cell>, _) =
            (seen.iter().copied().collect(), Drawing::find(&["surface", &pattern.icon]));
        let (solid, alpha) = (colour.to_opaque(), Color32::from_white_alpha(colour.a()));
        let (rim, cover) = match drawing {
            Some(_) => (solid.lerp_to_gamma(Color32::BLACK, 0.45), 1.0),
            None => (solid.lerp_to_gamma(Color32::WHITE, 0.5), if pattern.icon.is_empty() { 0.4 } else { 0.6 }),
        };
        let batch = &mut Batch::new(painter);
        blob(
            (batch, self.pictures),
            &seen,
            |cell| own.contains(&cell),
            (middle, zoom),
            [rim, solid, alpha.gamma_multiply(cover)],
        );
        for cell in seen.iter().filter(|_| !pattern.icon.is_empty() && zoom >= PATTERNED_FROM) {
            // A picture is a tile, and a drawing or a symbol is strewn.
            if self.picture(batch, pattern, Placement::new(middle(*cell), zoom).tinted(alpha)) {
                continue;
            }
            let phase = noise(*cell) as f32 % 7.0;
            let turn = egui::Vec2::angled(phase);
            let astray = middle(*cell) + turn * 0.07 * zoom;
            if let Some(drawing) = drawing {
                let stir = 0.92 + 0.05 * (self.pictures.time * 2.0 + phase).sin();
                let mut place = match pattern.icon == "plant" {
                    true => Placement::new(astray, zoom * stir * PLANT).facing(turn),
                    false => Placement::new(middle(*cell), zoom * stir),
                };
                place.size.x *= if phase < 3.0 { -1.0 } else { 1.0 };
                batch.sprite(self.pictures, drawing.coloured(solid, solid), place.tinted(alpha));
            } else if (cell.x + cell.y) % 2 == 0 {
                self.graphic(batch.painter(), pattern, astray, zoom * 0.6, rim.gamma_multiply(0.85));
            }
        }
    }
}
