//! Stripes over low terrain. Its tint is blue, and so is lost on a map's own water.

use arena_content::grid::{Cell, Terrain};
use arena_content::records::Map;
use arena_content::{Project, Ref};
use arena_player::render::Viewport;
use egui::{Color32, ColorImage, Context, Id, Mesh, Painter, Rect, TextureHandle, TextureOptions};

/// From one stripe to the next, in points at any zoom.
const PERIOD: usize = 8;
/// With more cells than this on screen, a cell is smaller than a stripe.
const MOST_CELLS: f32 = 100_000.0;

/// A map with no art of its own needs none, since its theme shows the terrain.
pub fn low_terrain(painter: &Painter, viewport: Viewport, project: &Project, map: Ref<Map>) {
    let Some(ground) = project.ground(map).filter(|_| project.get(map).is_some_and(Map::has_art)) else { return };
    let (grid, mut mesh) = (ground.grid(), Mesh::with_texture(stripes(painter.ctx()).id()));
    let low: Vec<Cell> =
        viewport.cells(grid.size(), 0.0, MOST_CELLS).filter(|cell| grid.terrain(*cell) == Terrain::Low).collect();
    for run in low.chunk_by(|a, b| *a + Cell::new(1, 0) == *b) {
        let place = viewport.cell_rect(run[0]).union(viewport.cell_rect(run[run.len() - 1]));
        let repeats = Rect::from_min_max(place.min / PERIOD as f32, place.max / PERIOD as f32);
        mesh.add_rect_with_uv(place, repeats, Color32::WHITE);
    }
    painter.add(mesh);
}

/// A light line beside a dark one, so that one of them shows on any art.
fn stripes(ctx: &Context) -> TextureHandle {
    let id = Id::unique("stripes");
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let pixels = (0..PERIOD * PERIOD).map(|index| match (index % PERIOD + index / PERIOD) % PERIOD {
            0 | 1 => Color32::from_white_alpha(130),
            2 => Color32::from_black_alpha(130),
            _ => Color32::TRANSPARENT,
        });
        let image = ColorImage::new([PERIOD; 2], pixels.collect());
        let texture = ctx.load_texture("stripes", image, TextureOptions::LINEAR_REPEAT);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
