//! A map's terrain, with its art on top.

use super::camera::WHOLE;
use super::{Lens, Pictures, art};
use crate::look::theme;
use arena_content::grid::{Cell, Grid, Terrain};
use arena_content::records::Map;
use arena_content::{Project, Ref};
use egui::{Color32, ColorImage, Context, Mesh, Painter, TextureFilter, TextureHandle, TextureOptions, vec2};
use std::sync::Arc;

/// Walls get an edge while no more cells than this are on screen.
const MOST_EDGED: f32 = 20_000.0;

pub fn terrain_colour(terrain: Terrain) -> Color32 {
    match terrain {
        Terrain::Floor => theme::FLOOR,
        Terrain::Wall => theme::WALL,
        Terrain::Low => theme::LOW,
        Terrain::Void => theme::VOID,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    pub art: bool,
    /// Tints what cannot be walked on, so that it shows through the art.
    pub walls: bool,
}

/// Keeps the terrain as textures with one pixel to a cell.
#[derive(Default)]
pub struct GroundPainter {
    cached: Option<Textures>,
}

struct Textures {
    grid: Arc<Grid>,
    plain: TextureHandle,
    over_art: TextureHandle,
}

impl GroundPainter {
    /// The terrain last painted, to be drawn small.
    pub fn texture(&self) -> Option<egui::TextureId> {
        self.cached.as_ref().map(|textures| textures.plain.id())
    }

    pub fn paint(
        &mut self,
        painter: &Painter,
        lens: Lens,
        (project, map): (&Project, Ref<Map>),
        pictures: &mut Pictures,
        showing: Showing,
    ) {
        let Some(grid) = project.ground(map).map(|ground| ground.grid()) else { return };
        let fresh = self.cached.take().filter(|cached| Arc::ptr_eq(&cached.grid, grid));
        let textures = self.cached.insert(fresh.unwrap_or_else(|| Textures::new(painter.ctx(), grid)));
        let place = lens.map_rect(grid.size());
        painter.image(textures.plain.id(), place, WHOLE, Color32::WHITE);
        painter.add(edges(lens, grid));
        let has_art = project.get(map).is_some_and(|map| map.art.tilesets.iter().any(|set| set.image.is_some()));
        if showing.art && has_art {
            art::paint(painter, lens, project, map, pictures);
            if showing.walls {
                painter.image(textures.over_art.id(), place, WHOLE, Color32::WHITE);
            }
        }
    }
}

impl Textures {
    fn new(ctx: &Context, grid: &Arc<Grid>) -> Textures {
        let texture = |colour: &dyn Fn(Cell, Terrain) -> Color32| {
            let pixels = grid.cells().map(|cell| colour(cell, grid.terrain(cell))).collect();
            let image = ColorImage::new([grid.width() as usize, grid.height() as usize], pixels);
            ctx.load_texture(
                "terrain",
                image,
                TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST },
            )
        };
        let plain = texture(&|cell, terrain| match terrain {
            Terrain::Floor if (cell.x + cell.y) % 2 == 1 => theme::FLOOR_CHECK,
            other => terrain_colour(other),
        });
        let over_art = texture(&|_, terrain| match terrain {
            Terrain::Floor => Color32::TRANSPARENT,
            Terrain::Wall => Color32::from_rgba_unmultiplied(10, 6, 16, 125),
            Terrain::Low => Color32::from_rgba_unmultiplied(30, 110, 190, 120),
            Terrain::Void => Color32::from_black_alpha(215),
        });
        Textures { grid: grid.clone(), plain, over_art }
    }
}

/// A lit rim on each wall and a dim red one on the void, where they meet other ground.
fn edges(lens: Lens, grid: &Grid) -> Mesh {
    let (mut mesh, thickness) = (Mesh::default(), (lens.zoom * 0.08).max(1.0));
    for cell in lens.cells(grid.size(), 0.0, MOST_EDGED) {
        let terrain = grid.terrain(cell);
        let colour = match terrain {
            Terrain::Wall => theme::WALL_EDGE,
            Terrain::Void => theme::RED.gamma_multiply(0.45),
            Terrain::Floor | Terrain::Low => continue,
        };
        let whole = lens.cell_rect(cell);
        for step in Cell::STEPS[..4].iter().filter(|step| grid.terrain(cell + **step) != terrain) {
            let outward = vec2(step.x as f32, step.y as f32) * (lens.zoom - thickness);
            mesh.add_colored_rect(whole.intersect(whole.translate(outward)), colour);
        }
    }
    mesh
}
