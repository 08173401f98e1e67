//! Painting terrain, surfaces and tiles.

use super::{CanvasFrame, Drag, Toolbox};
use crate::editor::actions::Brush;
use crate::editor::panels::context::PanelContext;
use crate::ui::theme;
use arena_content::grid::{Cell, Grid, Terrain};
use arena_content::layout::{Mirror, TileBrush, Tiling};
use arena_content::mechanics::devices;
use arena_content::records::{Map, Surface};
use arena_content::{Project, Ref, Result, Transaction};
use arena_player::render::terrain_colour;
use egui::{Color32, Mesh, PointerButton, StrokeKind};
use tap::Tap;

pub const BRUSH_SIZES: [i32; 4] = [0, 1, 2, 4];

/// What is painted with.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Terrain(Terrain),
    /// With none, it wipes surfaces away.
    Surface(Option<Ref<Surface>>),
    /// Those that are chosen in the palette, or none.
    Tiles {
        erases: bool,
    },
}

impl Medium {
    /// What the right button paints with, and the words for that.
    fn eraser(self) -> (Medium, &'static str) {
        match self {
            Medium::Terrain(_) => (Medium::Terrain(Terrain::Floor), "paints floor"),
            Medium::Surface(_) => (Medium::Surface(None), "wipes"),
            Medium::Tiles { .. } => (Medium::Tiles { erases: true }, "erases"),
        }
    }

    fn deed(self, project: &Project) -> String {
        match self {
            Medium::Terrain(_) => "paint".to_owned(),
            Medium::Tiles { .. } => "paint tiles".to_owned(),
            Medium::Surface(id) => {
                id.and_then(|id| project.get(id)).map_or("wipe".to_owned(), |surface| format!("paint {}", surface.name))
            }
        }
    }

    fn colour(self, project: &Project) -> Color32 {
        match self {
            Medium::Terrain(terrain) => terrain_colour(terrain),
            Medium::Tiles { erases } => if erases { theme::VOID } else { theme::DARK.accent }.gamma_multiply(0.5),
            Medium::Surface(id) => {
                id.and_then(|id| project.get(id)).map_or(theme::FLOOR, |surface| theme::colour(surface.look.colour))
            }
        }
    }
}

pub(super) struct Stroke {
    medium: Medium,
    from: Cell,
    to: Option<Cell>,
    /// Row by row, each once.
    cells: Vec<Cell>,
}

impl Stroke {
    fn extend_to(&mut self, to: Cell, grid: &Grid, (brush, reach, filled): (Brush, i32, bool)) {
        let last = self.to.replace(to);
        let thick = |from: Cell| from.line_to(to).flat_map(move |cell| cell.square(reach));
        match brush {
            _ if last == Some(to) => return,
            Brush::Freehand => self.cells.extend(thick(last.unwrap_or(self.from))),
            Brush::Line => self.cells = thick(self.from).collect(),
            Brush::Rectangle | Brush::Ellipse => {
                self.cells =
                    self.from.span_to(to, brush == Brush::Ellipse, (!filled).then_some(reach * 2 + 1)).collect()
            }
            Brush::Fill if last.is_none() => {}
            Brush::Fill => return,
        }
        self.cells.retain(|cell| grid.contains(*cell));
        self.cells.sort_by_key(|cell| (cell.y, cell.x));
        self.cells.dedup();
    }
}

fn with_images(mirror: Option<Mirror>, cell: Cell) -> impl Iterator<Item = Cell> {
    let images: Vec<Cell> = mirror.iter().flat_map(|mirror| mirror.orbit(cell).skip(1)).collect();
    images.into_iter().chain([cell])
}

impl Toolbox {
    fn painting(
        &self,
        project: &Project,
        (id, map): (Ref<Map>, &Map),
        stroke: &Stroke,
        mirror: Option<Mirror>,
    ) -> Result<Transaction> {
        let tiling = Tiling::of(project, id)?;
        let cells: Vec<Cell> = stroke.cells.iter().flat_map(|cell| with_images(mirror, *cell)).collect();
        Ok(match stroke.medium {
            Medium::Surface(surface) => devices::paint(project, id, surface, &cells),
            Medium::Terrain(terrain) if self.mends_the_import => Transaction::new(format!("Paint {}", map.name))
                .tap_mut(|painting| painting.paint(project, id, cells.iter().map(|cell| (*cell, terrain)))),
            Medium::Terrain(terrain) => tiling.repaint(cells.iter().map(|cell| (*cell, terrain))),
            Medium::Tiles { erases } => {
                let brush = TileBrush { erases, ..self.tiles.brush(&map.art) };
                match mirror {
                    Some(mirror) => {
                        tiling.paint_mirrored(&mirror, self.tiles.layer, &brush, stroke.from, &stroke.cells)?
                    }
                    None => tiling.paint(self.tiles.layer, &brush, stroke.from, &cells)?,
                }
            }
        })
    }

    /// What a fill reaches: the cells joined to one that have its terrain, and for tiles its tile too.
    fn patch(&self, project: &Project, map: Ref<Map>, grid: &Grid, from: Cell) -> Vec<Cell> {
        let like = |cell| (grid.terrain(cell), project.tile(map, self.tiles.layer, cell));
        let only_alike = |cell| if like(cell) == like(from) { Terrain::Floor } else { Terrain::Wall };
        match self.medium {
            Medium::Tiles { .. } => Grid::from_fn(grid.width(), grid.height(), only_alike).patch_at(from),
            _ => grid.patch_at(from),
        }
    }

    pub(super) fn paint(&mut self, frame: &CanvasFrame, cx: &mut PanelContext) -> String {
        let mut hint = format!(
            "{} to {} · the right button {} · Esc cancels",
            if self.brush == Brush::Fill { "Click" } else { "Drag" },
            self.medium.deed(cx.project),
            self.medium.eraser().1
        );
        let (Some(cell), Some(map), Some(ground)) =
            (frame.cell_under_pointer(), cx.project.get(frame.map), cx.project.ground(frame.map))
        else {
            return hint;
        };
        let mirror = self.mirror(cx.project, frame.map, frame.plan);
        let orbit = |cell: Cell| with_images(mirror, cell);
        let pressed = |button| {
            frame.canvas.contains_pointer()
                && frame.canvas.hovered()
                && frame.ui.input(|input| input.pointer.button_pressed(button))
        };
        for (button, medium) in
            [(PointerButton::Primary, self.medium), (PointerButton::Secondary, self.medium.eraser().0)]
        {
            if pressed(button) && self.drag.is_none() {
                let from = frame
                    .ui
                    .input(|input| input.pointer.press_origin())
                    .map_or(cell, |at| Cell::at(frame.viewport.to_map(at)));
                let cells = if self.brush == Brush::Fill {
                    self.patch(cx.project, frame.map, ground.grid(), from)
                } else {
                    Vec::new()
                };
                self.drag = Some(Drag::Stroke(Stroke { medium, from, to: None, cells }));
            }
        }
        if let Some(Drag::Stroke(stroke)) = &mut self.drag {
            stroke.extend_to(cell, ground.grid(), (self.brush, self.reach, self.filled));
            let (mut wet, colour) =
                (Mesh::default(), stroke.medium.colour(cx.project).lerp_to_gamma(theme::DARK.text, 0.15));
            for run in stroke.cells.chunk_by(|a, b| *a + Cell::new(1, 0) == *b) {
                orbit(run[0]).zip(orbit(run[run.len() - 1])).for_each(|(first, last)| {
                    wet.add_colored_rect(frame.viewport.cell_rect(first).union(frame.viewport.cell_rect(last)), colour)
                });
            }
            frame.painter.add(wet);
            if !matches!(self.brush, Brush::Freehand | Brush::Fill) {
                hint = format!(
                    "{} × {} cells · Esc cancels",
                    cell.x.abs_diff(stroke.from.x) + 1,
                    cell.y.abs_diff(stroke.from.y) + 1
                );
            }
        }
        if let Some(Drag::Stroke(stroke)) =
            self.drag.as_ref().filter(|_| !frame.ui.input(|input| input.pointer.any_down()))
        {
            cx.commit(self.painting(cx.project, (frame.map, map), stroke, mirror).ok());
        }
        if matches!(self.medium, Medium::Tiles { .. }) && (map.art.layers.is_empty() || map.art.tilesets.is_empty()) {
            hint = "Add a tileset and a layer to paint with, on the left".to_owned();
        }
        let reach = if matches!(self.brush, Brush::Freehand | Brush::Line) { self.reach } else { 0 };
        for cell in orbit(cell) {
            frame.painter.rect_stroke(
                frame.viewport.cell_rect(cell).expand(reach as f32 * frame.viewport.zoom),
                0,
                egui::Stroke::new(1.5, theme::DARK.text),
                StrokeKind::Outside,
            );
        }
        hint
    }
}
