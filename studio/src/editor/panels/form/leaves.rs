//! The controls for values that are typed or ticked.

use super::{Pass, Slot};
use crate::ui::{self, theme};
use arena_content::shape::Shape;
use arena_content::units::{format_number, parse_number};
use egui::Ui;
use serde_json::{Value, json};

impl Pass<'_> {
    /// One control, as wide as there is room for.
    pub(super) fn control(&mut self, ui: &mut Ui, shape: &Shape, slot: Slot) {
        let (shape, optional) = if let Shape::Optional(inner) = shape { (&**inner, true) } else { (shape, false) };
        let text = slot.value.as_str().unwrap_or_default();
        let as_typed = |text: String| if optional && text.trim().is_empty() { Value::Null } else { text.into() };
        match shape {
            Shape::Flag => {
                let mut on = slot.value == true;
                if ui.checkbox(&mut on, "").accessible_name(slot.name).changed() {
                    self.change(slot.path, on);
                }
            }
            Shape::Number(number) => {
                let shown = slot.value.as_f64().map(|value| number.show(value)).unwrap_or_default();
                self.typed(ui, slot, &shown, false, as_typed);
            }
            Shape::Text { paragraph } => self.typed(ui, slot, text, *paragraph, as_typed),
            Shape::Point => {
                let part = |index: usize| format_number(slot.value[index].as_f64().unwrap_or_default());
                self.typed(ui, slot, &format!("{}, {}", part(0), part(1)), false, read_point);
            }
            Shape::Colour => self.colour(ui, slot, optional),
            Shape::Anything => {
                let shown = slot.value.as_str().map_or_else(|| slot.value.to_string(), str::to_owned);
                self.typed(ui, slot, &shown, false, |text| serde_json::from_str(&text).unwrap_or(text.into()));
            }
            Shape::TooDeep => ui::note(ui, "Nothing can be nested deeper."),
            _ => self.picker(ui, shape, slot, optional),
        }
    }

    /// How wide a [`Pass::control`] must be to show its value whole.
    pub(super) fn least_width(&self, ui: &Ui, shape: &Shape, value: &Value) -> f32 {
        let typed = |text: &str| ui::text_width(ui, text).max(20.0) + 18.0;
        match shape {
            Shape::Optional(inner) => self.least_width(ui, inner, value),
            Shape::Flag | Shape::Colour => theme::ROW,
            Shape::Number(number) => {
                typed(&value.as_f64().map_or(super::NOT_SET.to_owned(), |value| number.show(value)))
            }
            // Text scrolls in its field.
            Shape::Text { .. } | Shape::Point | Shape::Anything | Shape::TooDeep => 60.0,
            _ => self.chosen(shape, value).width(ui),
        }
    }

    /// Numbers and times go on as text, so that a form and a file are read by the same code.
    pub(super) fn typed(
        &mut self,
        ui: &mut Ui,
        slot: Slot,
        stored: &str,
        paragraph: bool,
        read: impl FnOnce(String) -> Value,
    ) {
        let refused = self.refused.get(slot.path).and_then(|refused| refused.value.as_str());
        let typed = ui.scope(|ui| {
            if refused.is_some() {
                ui.visuals_mut().widgets.inactive.bg_stroke.color = theme::ui().red;
            }
            let hint = if slot.value.is_null() { super::NOT_SET } else { "" };
            ui::typed_text(ui, self.form.id.with(slot.path), refused.unwrap_or(stored), slot.name, hint, paragraph)
        });
        if let Some(text) = typed.inner {
            self.change(slot.path, read(text));
        }
    }
}

/// Two numbers, with a comma, a semicolon or a space between. Anything else stays text, and so is refused.
fn read_point(text: String) -> Value {
    let parts = [";", ", ", " ", ","].iter().find_map(|between| text.trim().split_once(between));
    parts.and_then(|(x, y)| Some(json!([parse_number(x)?, parse_number(y)?]))).unwrap_or(text.into())
}
