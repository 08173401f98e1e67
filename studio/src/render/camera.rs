//! Which part of a map is on screen, and how the wheel, fingers and mouse move it.

use arena_content::{Vec2, grid::Cell};
use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Ui, pos2, vec2};
use std::ops::RangeInclusive;

/// Points for each cell.
const ZOOMS: RangeInclusive<f32> = 0.1..=160.0;
const FIT_MARGIN: f32 = 56.0;

/// Until someone moves it, it shows the whole map, whatever the size of the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    chosen: Option<(Vec2, f32)>,
}

/// A camera as it is in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub screen: Rect,
    pub centre: Vec2,
    /// Points for each cell.
    pub zoom: f32,
}

impl Camera {
    pub fn lens(&self, screen: Rect, map_size: Vec2) -> Lens {
        let room = Vec2::new(screen.width() - 24.0, screen.height() - 2.0 * FIT_MARGIN);
        let fitting = (room / map_size).min_element().clamp(*ZOOMS.start(), *ZOOMS.end());
        let (centre, zoom) = self.chosen.unwrap_or((map_size / 2.0, fitting));
        Lens { screen, centre, zoom }
    }

    pub fn look_at(&mut self, centre: Vec2, zoom: f32) {
        self.chosen = Some((centre, zoom.clamp(*ZOOMS.start(), *ZOOMS.end())));
    }

    /// Whether a drag with the first button belongs to the camera.
    pub fn is_grabbing(ui: &Ui) -> bool {
        ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused()
    }

    /// The wheel and a pinch zoom. Two fingers, the middle button and Space pan, and so does any drag if `any_drag`.
    pub fn steer(&mut self, ui: &Ui, canvas: &Response, map_size: Vec2, any_drag: bool) -> Lens {
        let lens = self.lens(canvas.rect, map_size);
        let (mut pan, mut scale) = (egui::Vec2::ZERO, 1.0);
        if canvas.dragged_by(PointerButton::Middle) || canvas.dragged() && (any_drag || Camera::is_grabbing(ui)) {
            pan += canvas.drag_delta();
        }
        if canvas.contains_pointer() {
            ui.input(|input| {
                scale *= input.zoom_delta();
                for event in &input.events {
                    match event {
                        // With Ctrl it is already in `zoom_delta`.
                        Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => pan += *delta,
                        Event::MouseWheel { delta, .. } => scale *= 1.2f32.powf(delta.y),
                        _ => {}
                    }
                }
            });
        }
        if pan != egui::Vec2::ZERO || scale != 1.0 {
            let zoom = (lens.zoom * scale).clamp(*ZOOMS.start(), *ZOOMS.end());
            let fixed = lens.to_map(canvas.hover_pos().unwrap_or(canvas.rect.center()));
            let centre = fixed + (lens.centre - fixed) * lens.zoom / zoom - Vec2::new(pan.x, pan.y) / zoom;
            self.look_at(centre.clamp(Vec2::ZERO, map_size), zoom);
        }
        self.lens(canvas.rect, map_size)
    }
}

impl Lens {
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.zoom;
        self.screen.center() + vec2(offset.x, offset.y)
    }

    pub fn to_map(self, position: Pos2) -> Vec2 {
        let offset = (position - self.screen.center()) / self.zoom;
        self.centre + Vec2::new(offset.x, offset.y)
    }

    pub fn cell_rect(self, cell: Cell) -> Rect {
        Rect::from_center_size(self.to_screen(cell.centre()), egui::Vec2::splat(self.zoom))
    }

    pub fn map_rect(self, map_size: Vec2) -> Rect {
        Rect::from_min_max(self.to_screen(Vec2::ZERO), self.to_screen(map_size))
    }

    /// The cells of a map that are on screen or within `margin` cells of it, row by row, unless there are over `most`.
    pub fn cells(self, map_size: Vec2, margin: f32, most: f32) -> impl Iterator<Item = Cell> + Clone {
        let first = (self.to_map(self.screen.min) - margin).floor().clamp(Vec2::ZERO, map_size);
        let beyond = (self.to_map(self.screen.max) + margin).ceil().clamp(Vec2::ZERO, map_size);
        let beyond = if (beyond - first).element_product() > most { first } else { beyond };
        let columns = first.x as i32..beyond.x as i32;
        (first.y as i32..beyond.y as i32).flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// The whole of a texture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
