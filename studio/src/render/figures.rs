//! The bodies and shapes of a view.

use super::Lens;
use crate::look::{icons, theme};
use arena_content::{Vec2, grid::Cell};
use arena_runtime::view::{BodyView, Figure};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, epaint::TextShape, vec2};
use std::f32::consts::{FRAC_PI_4, TAU};

/// Bodies are drawn a little larger than they are, and never too small to see.
const BODY_SCALE: f32 = 1.35;
const SMALLEST_BODY: f32 = 5.0;
/// Names show from this zoom.
const NAMES_FROM: f32 = 17.0;
const WOOD: Color32 = Color32::from_rgb(0xd9, 0xa8, 0x6c);

fn on_screen(vector: Vec2) -> egui::Vec2 {
    vec2(vector.x, vector.y)
}

/// Text with a shadow, so that it reads on any art.
pub(super) fn shadowed(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, colour: Color32) {
    painter.text(at + vec2(1.0, 1.0), anchor, text, font.clone(), Color32::from_black_alpha(colour.a() / 4 * 3));
    painter.text(at, anchor, text, font, colour);
}

pub(super) fn arc(centre: Pos2, radius: f32, from: f32, sweep: f32) -> Vec<Pos2> {
    (0..=24).map(|step| centre + egui::Vec2::angled(from + sweep * step as f32 / 24.0) * radius).collect()
}

pub(super) fn drawn_radius(lens: Lens, radius: f32) -> f32 {
    (radius * lens.zoom * BODY_SCALE).max(SMALLEST_BODY)
}

/// `flash` is how lately it was hit, from 1 down to 0.
pub(super) fn body(painter: &Painter, lens: Lens, body: &BodyView, flash: f32) {
    let (centre, radius, facing) = (lens.to_screen(body.at), drawn_radius(lens, body.radius), on_screen(body.facing));
    let colour = theme::colour(body.colour).lerp_to_gamma(Color32::WHITE, flash);
    painter.circle_filled(centre + vec2(0.15, 0.25) * radius, radius * 1.05, Color32::from_black_alpha(70));
    for side in [-0.75, 0.75] {
        let hand = centre + (facing * 0.8 + facing.rot90() * side) * radius;
        painter.circle(hand, radius * 0.3, colour, Stroke::new(1.0, theme::CANVAS));
    }
    if let Some(weapon) = &body.weapon {
        held(painter, centre + facing * radius * 1.45, facing.angle(), weapon, radius * 1.5);
    }
    painter.circle(centre, radius, colour, Stroke::new(1.5, theme::CANVAS));
    let visor = arc(centre, radius * 0.58, facing.angle() - 0.9, 1.8);
    painter.add(Shape::line(visor, Stroke::new(radius * 0.32, theme::CANVAS.gamma_multiply(0.8))));
    if body.protected {
        painter.circle(
            centre,
            radius * 1.5,
            Color32::from_white_alpha(18),
            Stroke::new(1.0, Color32::from_white_alpha(140)),
        );
    }
}

fn held(painter: &Painter, at: Pos2, angle: f32, icon: &str, size: f32) {
    if icon == "bow" {
        // The font has no bow.
        let limb = arc(at - egui::Vec2::angled(angle) * size * 0.55, size * 0.75, angle - 1.0, 2.0);
        painter.line_segment([limb[0], limb[limb.len() - 1]], Stroke::new(1.0, theme::TEXT));
        painter.add(Shape::line(limb, Stroke::new(size * 0.15, WOOD)));
        return;
    }
    let galley = painter.layout_no_wrap(icons::glyph(icon).to_string(), icons::filled(size.round()), theme::TEXT);
    // The font draws its weapons pointing up and to the right.
    let turn = angle + FRAC_PI_4;
    let corner = at - galley.size() / 2.0;
    painter.add(TextShape::new(corner, galley, theme::TEXT).with_angle_and_anchor(turn, Align2::CENTER_CENTER));
}

/// The name and bars over a body.
pub(super) fn tag(painter: &Painter, lens: Lens, body: &BodyView) {
    let (centre, radius) = (lens.to_screen(body.at), drawn_radius(lens, body.radius));
    let track = Rect::from_center_size(centre - vec2(0.0, radius + 8.0), vec2((radius * 2.6).max(18.0), 4.0));
    let part = |share: f32| track.with_max_x(track.left() + track.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(track.expand(1.0), 2, Color32::from_black_alpha(190));
    painter.rect_filled(part(body.health), 1, if body.health < 0.35 { theme::RED } else { theme::GREEN });
    painter.rect_filled(part(body.shield).with_max_y(track.top() + 1.5), 0, Color32::WHITE);
    if lens.zoom >= NAMES_FROM {
        let above = track.center_top() - vec2(0.0, 2.0);
        shadowed(painter, above, Align2::CENTER_BOTTOM, &body.name, theme::regular(11.0), theme::TEXT);
    }
}

/// `ahead` is the share of a tick by which moving things are drawn on from `at`.
pub(super) fn figure(painter: &Painter, lens: Lens, figure: &Figure, at: Vec2, colour: Color32, ahead: f32) {
    let centre = lens.to_screen(at);
    match figure {
        Figure::Ring { radius } => {
            painter.circle(centre, radius * lens.zoom, colour.gamma_multiply(0.18), Stroke::new(2.0, colour));
        }
        Figure::Icon { name, size } => {
            let (size, symbol) = ((size * lens.zoom).clamp(18.0, 96.0).round(), icons::glyph(name).to_string());
            shadowed(
                painter,
                centre + vec2(0.33, -0.38) * size,
                Align2::CENTER_CENTER,
                &symbol,
                icons::filled(size),
                colour,
            );
        }
        Figure::Block => {
            let edge = Stroke::new(1.0, colour.gamma_multiply(0.7));
            painter.rect(
                lens.cell_rect(Cell::at(at)).shrink(1.0),
                2,
                colour.gamma_multiply(0.2),
                edge,
                StrokeKind::Inside,
            );
        }
        Figure::Shot { velocity, radius } => {
            let (head, width) = (lens.to_screen(at + *velocity * ahead), (radius * lens.zoom).max(1.5));
            let tail = head - on_screen(velocity.clamp_length_max(1.0)) * lens.zoom * 0.8;
            painter.line_segment([tail, head], Stroke::new(width, colour.gamma_multiply(0.6)));
            painter.circle_filled(head, width, colour.lerp_to_gamma(Color32::WHITE, 0.55));
        }
        Figure::Dial { radius, left } => {
            painter.add(Shape::line(arc(centre, radius * lens.zoom, -TAU / 4.0, TAU * left), Stroke::new(3.0, colour)));
        }
        Figure::Sweep { facing, radius, degrees } => {
            let (sweep, reach) = (degrees.to_radians(), radius * lens.zoom);
            let blade = arc(centre, reach * 0.8, facing.to_angle() - sweep / 2.0, sweep);
            painter.add(Shape::line(blade, Stroke::new(reach * 0.35, colour.gamma_multiply(0.5))));
        }
    }
}
