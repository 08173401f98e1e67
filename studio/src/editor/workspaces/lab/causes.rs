//! The causes that experiments have found, each with its place on the map.

use super::{Lab, overview};
use crate::editor::actions::ProjectAction;
use crate::editor::panels::context::PanelContext;
use crate::ui::{self, theme};
use arena_content::Ref;
use arena_content::records::Arena;
use arena_runtime::lab::{Cause, CauseKind, Run};
use egui::{Align2, Color32, Label, Painter, Pos2, Sense, Ui, vec2};

const PIN: f32 = 10.0;

fn pin(painter: &Painter, at: Pos2, number: usize, cause: &Cause) {
    let colour = if cause.kind == CauseKind::Unknown { theme::DARK.weak } else { theme::DARK.amber };
    painter.circle_filled(at, PIN, colour);
    painter.text(at, Align2::CENTER_CENTER, number, theme::strong(12.0), Color32::BLACK);
}

impl Lab {
    pub(super) fn causes(&mut self, ui: &mut Ui, cx: &mut PanelContext, arena: Ref<Arena>, run: &Run) {
        let Some(causes) = self.causes.as_ref().filter(|causes| !causes.is_empty()) else { return };
        ui::sheet(ui, "Causes, by experiment", |ui| {
            ui.horizontal_top(|ui| {
                ui::column(ui, ui.available_width() * 0.3, |ui| {
                    if let Some((painter, viewport)) = self.overview.map(ui, cx, arena, "Where the causes are", 200.0) {
                        let placed = (1..).zip(causes).filter(|(_, cause)| cause.kind != CauseKind::Unknown);
                        placed.for_each(|(number, cause)| {
                            pin(&painter, viewport.to_screen(cause.at.vec2()), number, cause)
                        });
                    }
                });
                ui::column(ui, ui.available_width(), |ui| {
                    for (number, cause) in (1..).zip(causes) {
                        ui.push_id(number, |ui| row(ui, cx, run, (number, cause), self.work.is_none()));
                        ui.add_space(6.0);
                    }
                    ui::note(
                        ui,
                        "Each change was played on the same seeds as the arena. The ranges are 95 % intervals.",
                    );
                });
            });
        });
    }
}

fn row(ui: &mut Ui, cx: &mut PanelContext, run: &Run, (number, cause): (usize, &Cause), is_free: bool) {
    ui.horizontal_top(|ui| {
        let (response, painter) = ui.allocate_painter(vec2(PIN, PIN) * 2.0, Sense::hover());
        pin(&painter, response.rect.center(), number, cause);
        ui::column(ui, ui.available_width() - 140.0, |ui| ui.add(Label::new(&cause.sentence).wrap()));
        ui.horizontal(|ui| {
            let watch = ui.add_enabled(is_free && cause.seed.is_some(), egui::Button::new("Watch"));
            if let Some(seed) = cause.seed.filter(|_| watch.accessible_name(format!("Watch cause {number}")).clicked())
            {
                overview::watch(cx, run, seed);
            }
            if cause.kind != CauseKind::Unknown
                && ui.button("Show").accessible_name(format!("Show cause {number}")).clicked()
            {
                cx.ask(ProjectAction::ShowPlace(cause.at.vec2()));
            }
        });
    });
}
