//! The top of the screen: the score bar, the objectives, the feed and callouts.

use super::Hud;
use crate::ui::icons;
use arena_runtime::view::SideView;
use egui::{Align, Align2, Label, Layout, Margin, Ui, vec2};

impl Hud<'_> {
    pub(super) fn scores(&self, ui: &Ui) {
        if !self.interpolator.view.on_the_bar.is_empty() || !self.interpolator.view.counting.is_empty() {
            self.pin(ui, "Score", (Align2::CENTER_TOP, 0.0), false, |ui| self.score_bar(ui));
        }
        self.pin(ui, "Objectives", (Align2::CENTER_TOP, 46.0), false, |ui| self.badges(ui));
        self.pin(ui, "Feed", (Align2::RIGHT_TOP, 80.0), false, |ui| self.feed(ui));
    }

    pub(super) fn announcements(&self, ui: &Ui) {
        let (skin, view) = (self.skin, &self.interpolator.view);
        let callout = self.feed.callout.as_ref().map(|line| (&line.text, line.colour));
        if let Some((text, colour)) = view.banner.as_ref().map(|text| (text, None)).or(callout) {
            let text = skin.heading(text, 20.0).color(colour.map_or(skin.text, |colour| skin.ink(colour)));
            self.pin(ui, "Callout", (Align2::CENTER_TOP, 84.0), false, |ui| skin.plate().show(ui, |ui| ui.label(text)));
        }
        if view.banner.is_some() {
            self.pin(ui, "Goal", (Align2::CENTER_TOP, 124.0), false, |ui| {
                skin.plate().show(ui, |ui| ui.label(skin.words(&view.goal, 13.5)))
            });
        }
    }

    fn score_bar(&self, ui: &mut Ui) {
        let (skin, view) = (self.skin, &self.interpolator.view);
        let sides: Vec<&SideView> = view.sides.iter().filter(|side| view.on_the_bar.contains(&side.id)).collect();
        let score = |ui: &mut Ui, side: &SideView| {
            ui.label(skin.words(&side.name, 13.5).color(skin.ink(side.colour)));
            let colour = crate::ui::theme::colour(side.colour);
            let ink = if colour.intensity() > 0.72 { egui::Color32::BLACK } else { egui::Color32::WHITE };
            let pill =
                egui::Frame::new().fill(colour).corner_radius(skin.corners).inner_margin(Margin::symmetric(12, 1));
            pill.show(ui, |ui| ui.label(skin.heading(side.count.to_string(), 22.0).color(ink)));
            ui.add_space(8.0);
        };
        let (left, right) = sides.split_at(sides.len().div_ceil(2));
        skin.plate().inner_margin(Margin::symmetric(14, 4)).show(ui, |ui| {
            ui.allocate_ui_with_layout(vec2(0.0, 32.0), Layout::left_to_right(Align::Center), |ui| {
                left.iter().for_each(|side| score(ui, side));
                let target = view.target.map_or(view.counting.clone(), |target| format!("{target} {}", view.counting));
                let target = ui.painter().layout_no_wrap(target, skin.regular(10.5), skin.weak);
                let (clock, _) = ui.allocate_exact_size(vec2(target.size().x.max(76.0), 32.0), egui::Sense::hover());
                ui.painter().text(
                    clock.center_top(),
                    Align2::CENTER_TOP,
                    view.clock.clock(),
                    skin.strong(16.0),
                    skin.text,
                );
                ui.painter().galley(
                    Align2::CENTER_BOTTOM.anchor_size(clock.center_bottom(), target.size()).min,
                    target,
                    skin.weak,
                );
                ui.add_space(8.0);
                right.iter().for_each(|side| score(ui, side));
            });
        });
    }

    fn badges(&self, ui: &mut Ui) {
        let skin = self.skin;
        ui.horizontal(|ui| {
            for badge in &self.interpolator.view.badges {
                skin.plate().show(ui, |ui| {
                    ui.label(icons::tinted(&badge.icon, 15.0, skin.ink(badge.colour)));
                    ui.label(skin.small(&badge.text).color(if badge.urgent { skin.highlight } else { skin.weak }));
                    if let Some(fill) = badge.fill {
                        let (bar, _) = ui.allocate_exact_size(egui::vec2(64.0, 6.0), egui::Sense::hover());
                        ui.painter().rect_filled(bar, 3, skin.wash());
                        let full = bar.with_max_x(bar.left() + bar.width() * fill.clamp(0.0, 1.0));
                        ui.painter().rect_filled(full, 3, skin.ink(badge.colour));
                    }
                });
            }
        });
    }

    fn feed(&self, ui: &mut Ui) {
        let skin = self.skin;
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.with_layout(Layout::top_down(Align::Max), |ui| {
            for line in &self.feed.lines {
                let text = skin.words(&line.text, 12.5).color(line.colour.map_or(skin.text, |colour| skin.ink(colour)));
                skin.plate().show(ui, |ui| ui.add(Label::new(text).wrap()));
            }
        });
    }
}
