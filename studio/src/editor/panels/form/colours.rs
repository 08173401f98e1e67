//! The control for a colour. egui's own picker cannot be shown without its switch between bytes and floats.

use super::{Pass, Slot};
use crate::ui::{self, theme};
use arena_content::units::Colour;
use egui::epaint::HsvaGamma;
use egui::{Button, Color32, Mesh, Popup, PopupCloseBehavior, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use serde_json::Value;

const WIDTH: f32 = 220.0;
/// A gradient is blended between this many steps each way. The six pure hues fall on steps.
const STEPS: u32 = 12;

impl Pass<'_> {
    /// The colour is saved when the pointer lets go, so that one drag is one edit.
    pub(super) fn colour(&mut self, ui: &mut Ui, slot: Slot, optional: bool) {
        let stored = serde_json::from_value(slot.value.clone()).ok().map(theme::colour);
        let [memory, unsaved] = ["colour", "unsaved"].map(|part| self.form.id.with((slot.path, part)));
        let is_dragged = ui.data(|data| data.get_temp::<bool>(unsaved)).is_some();
        // Grey has no hue, so the last choice stands for as long as it gives the stored colour.
        let last = ui.data(|data| data.get_temp::<HsvaGamma>(memory));
        let last = last.filter(|last| is_dragged || stored == Some(Color32::from(*last)));
        let mut colour = last.unwrap_or_else(|| stored.unwrap_or(theme::ui().canvas).into());
        let swatch = Button::new(if stored.is_some() { "" } else { "None" }).fill(Color32::from(colour));
        let swatch =
            ui.add(swatch.min_size(vec2(ui.available_width().min(72.0), theme::ROW))).accessible_name(slot.name);
        let popup = Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.accessible_name(slot.name).show(|ui| {
            ui.set_width(WIDTH);
            if let Some(picked) = pick(ui, colour) {
                colour = picked;
                ui.data_mut(|data| {
                    data.insert_temp(memory, picked);
                    data.insert_temp(unsaved, true);
                });
            }
            let code = slot.value.as_str().unwrap_or_default();
            ui::labelled(ui, "Hex code", 70.0, |ui| {
                self.typed(ui, Slot { name: "Hex code", ..slot }, code, false, Value::from)
            });
            if optional && ui.button("No colour").clicked() {
                self.change(slot.path, Value::Null);
            }
        });
        if !ui.input(|input| input.pointer.any_down())
            && ui.data_mut(|data| data.remove_temp::<bool>(unsaved)).is_some()
        {
            let [red, green, blue, _] = Color32::from(colour).to_array();
            self.change(slot.path, String::from(Colour([red, green, blue])));
        }
    }
}

/// A square of shades over a strip of hues. Gives the colour that is being pressed on.
fn pick(ui: &mut Ui, now: HsvaGamma) -> Option<HsvaGamma> {
    let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..now };
    let hue = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
    let new_shade = gradient(ui, "Shade", 150.0, vec2(now.s, 1.0 - now.v), shade).map(shade);
    let new_hue = gradient(ui, "Hue", 18.0, vec2(now.h, 0.5), hue).map(|at| HsvaGamma { h: at.x, ..now });
    new_shade.or(new_hue)
}

/// Places in it run from 0 to 1 each way. Gives the one that is being pressed on.
fn gradient(ui: &mut Ui, name: &str, height: f32, marked: Vec2, colour: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    let (mut mesh, side) = (Mesh::default(), STEPS + 1);
    for corner in 0..side * side {
        let (column, row) = (corner % side, corner / side);
        let at = vec2(column as f32, row as f32) / STEPS as f32;
        mesh.colored_vertex(rect.lerp_inside(at), colour(at).into());
        if column < STEPS && row < STEPS {
            mesh.add_triangle(corner, corner + 1, corner + side);
            mesh.add_triangle(corner + 1, corner + side, corner + side + 1);
        }
    }
    ui.painter().add(mesh);
    for (radius, ink) in [(6.0, Color32::BLACK), (4.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(marked), radius, Stroke::new(1.5, ink));
    }
    response.interact_pointer_pos().map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size())
}
