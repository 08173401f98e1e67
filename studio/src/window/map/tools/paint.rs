//! The terrain brush.

use super::{Drag, Scene, Toolbox};
use crate::look::theme;
use crate::render::terrain_colour;
use crate::window::context::Context;
use arena_content::Transaction;
use arena_content::grid::{Cell, Terrain};
use egui::{Mesh, PointerButton, StrokeKind};
use std::collections::BTreeSet;

pub const BRUSH_SIZES: [i32; 4] = [0, 1, 2, 4];

pub(super) struct Stroke {
    terrain: Terrain,
    cells: BTreeSet<Cell>,
    last: Cell,
}

impl Stroke {
    /// Steps one way at a time, so that a slanting wall has no gaps at its corners.
    fn extend_to(&mut self, to: Cell, reach: i32) {
        let (from, line) = (self.last, to - self.last);
        let off_line = |cell: Cell| ((cell.x - from.x) * line.y - (cell.y - from.y) * line.x).abs();
        self.cells.extend(from.square(reach));
        while self.last != to {
            let steps = [Cell::new((to.x - self.last.x).signum(), 0), Cell::new(0, (to.y - self.last.y).signum())];
            let onward = steps.into_iter().filter(|step| *step != Cell::default()).map(|step| self.last + step);
            self.last = onward.min_by_key(|cell| off_line(*cell)).unwrap_or(to);
            self.cells.extend(self.last.square(reach));
        }
    }
}

impl Toolbox {
    pub(super) fn paint(&mut self, scene: &Scene, cx: &mut Context) -> String {
        let hint = "Drag to paint · the right button paints floor · Esc cancels".to_owned();
        let (Some(cell), Some(map)) = (scene.cell_under_pointer(), cx.project.get(scene.map)) else { return hint };
        let brush = scene.lens.cell_rect(cell).expand(self.reach as f32 * scene.lens.zoom);
        let pressed =
            |button| scene.canvas.contains_pointer() && scene.ui.input(|input| input.pointer.button_pressed(button));
        for (button, terrain) in [(PointerButton::Primary, self.terrain), (PointerButton::Secondary, Terrain::Floor)] {
            if pressed(button) && self.drag.is_none() {
                let origin = scene.ui.input(|input| input.pointer.press_origin());
                let last = origin.map_or(cell, |at| Cell::at(scene.lens.to_map(at)));
                self.drag = Some(Drag::Stroke(Stroke { terrain, cells: BTreeSet::new(), last }));
            }
        }
        if let Some(Drag::Stroke(stroke)) = &mut self.drag {
            stroke.extend_to(cell, self.reach);
            let (mut wet, colour) = (Mesh::default(), terrain_colour(stroke.terrain).lerp_to_gamma(theme::TEXT, 0.08));
            let cells = stroke.cells.iter().filter(|cell| map.contains(**cell));
            cells.clone().for_each(|cell| wet.add_colored_rect(scene.lens.cell_rect(*cell), colour));
            scene.painter.add(wet);
            if !scene.ui.input(|input| input.pointer.any_down()) {
                let mut painting = Transaction::new(format!("Paint {}", map.name));
                painting.paint(cx.project, scene.map, cells.map(|cell| (*cell, stroke.terrain)));
                cx.commit(Some(painting));
            }
        }
        scene.painter.rect_stroke(brush, 0, egui::Stroke::new(1.5, theme::TEXT), StrokeKind::Outside);
        hint
    }
}
