//! The whole map in a corner, with what the viewer knows of.

use super::Hud;
use crate::render::{Viewport, WHOLE};
use crate::ui::{icons, theme};
use arena_content::Vec2;
use arena_runtime::view::{Figure, Form};
use egui::{Align2, Color32, Rect, Role, Sense, Stroke, StrokeKind, TextureId, Ui, WidgetInfo, vec2};

/// A surface that is larger than this would cost too much to draw again in each frame.
const MOST_CELLS: usize = 2000;

impl Hud<'_> {
    /// `shown` is the part of the map that is on screen.
    pub(crate) fn minimap(&self, ui: &Ui, terrain: TextureId, map_size: Vec2, shown: Viewport) {
        let (zoom, view) = (self.skin.minimap / map_size.max_element(), &self.interpolator.view);
        if zoom == 0.0 {
            return;
        }
        self.pin(ui, "Minimap", (Align2::LEFT_TOP, 0.0), false, |ui| {
            self.skin.plate().inner_margin(4).show(ui, |ui| {
                let (response, painter) = ui.allocate_painter(vec2(map_size.x, map_size.y) * zoom, Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
                let (viewport, own) = (
                    Viewport { screen: response.rect, centre: map_size / 2.0, zoom },
                    self.interpolator.own_body().map(|body| body.id),
                );
                painter.image(terrain, response.rect, WHOLE, Color32::from_gray(210));
                for shape in view.shapes.iter().filter(|shape| shape.pattern.is_some()) {
                    if let Figure::Tiles { cells, .. } = &shape.figure
                        && cells.len() <= MOST_CELLS
                    {
                        let colour = theme::colour(shape.colour).gamma_multiply(0.6);
                        let place =
                            |cell: &Vec2| Rect::from_center_size(viewport.to_screen(*cell), egui::Vec2::splat(zoom));
                        painter.extend(cells.iter().map(|cell| egui::Shape::rect_filled(place(cell), 0, colour)));
                    }
                }
                for body in &view.bodies {
                    let (at, colour) = (viewport.to_screen(body.at), theme::colour(body.colour));
                    match body.form {
                        Form::Fighter => painter.circle(
                            at,
                            3.0,
                            colour,
                            Stroke::new(1.2, if Some(body.id) == own { Color32::WHITE } else { theme::DARK.canvas }),
                        ),
                        Form::Monster => painter.circle_filled(at, 1.0 + body.radius * 2.0, colour),
                        Form::Structure => painter.rect_filled(
                            Rect::from_center_size(at, egui::Vec2::splat(3.0 + body.radius * 3.0)),
                            1,
                            colour,
                        ),
                    };
                }
                for shape in &view.shapes {
                    let centre = viewport.to_screen(shape.at);
                    match shape.figure {
                        Figure::Boundary { radius } => crate::render::set_pieces::boundary(
                            &painter,
                            centre,
                            radius * zoom,
                            theme::colour(shape.colour),
                        ),
                        Figure::Outline { radius } => {
                            _ = painter.circle_stroke(
                                centre,
                                radius * zoom,
                                Stroke::new(1.0, theme::colour(shape.colour)),
                            )
                        }
                        _ => {}
                    }
                    if let Figure::Icon { name, .. } | Figure::Pin { name } = &shape.figure {
                        painter.text(
                            viewport.to_screen(shape.at),
                            Align2::CENTER_CENTER,
                            icons::glyph(name),
                            icons::filled(12.0),
                            theme::colour(shape.colour),
                        );
                    }
                }
                let [first, last] =
                    [shown.screen.min, shown.screen.max].map(|corner| viewport.to_screen(shown.to_map(corner)));
                painter.rect_stroke(
                    Rect::from_min_max(first, last),
                    0,
                    Stroke::new(1.0, Color32::from_white_alpha(70)),
                    StrokeKind::Inside,
                );
            })
        });
    }
}
