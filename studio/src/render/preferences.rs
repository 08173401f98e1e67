//! What a player can set for themselves.

use super::Speaker;
use crate::look;
use egui::{Slider, Ui};

const KEYS: [(&str, &str); 7] = [
    ("W A S D", "Walk, with Shift to sprint"),
    ("Mouse", "Aim and attack"),
    ("1 to 4", "Abilities"),
    ("5 to 8", "Quick slots"),
    ("E, B", "Interact, build"),
    ("Tab", "Scoreboard"),
    ("Enter", "Chat"),
];

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// From 0 to 100.
    pub volume: f32,
    /// How many cells fit from the top of the screen to the bottom.
    pub view_height: f32,
    pub names: bool,
    pub numbers: bool,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences { volume: 70.0, view_height: 24.0, names: true, numbers: true }
    }
}

impl Preferences {
    /// They are kept with the window, so that playtests, replays and matches on a server all have the same.
    pub fn of(ctx: &egui::Context) -> Preferences {
        ctx.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn keep(self, ctx: &egui::Context) {
        ctx.data_mut(|data| {
            data.insert_temp(egui::Id::NULL, Preferences { view_height: self.view_height.clamp(14.0, 40.0), ..self })
        });
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = 170.0;
        ui.add(Slider::new(&mut self.view_height, 14.0..=40.0).show_value(false).text("How much is in view"));
        ui.add_enabled(Speaker::BUILT_IN, Slider::new(&mut self.volume, 0.0..=100.0).show_value(false).text("Volume"))
            .on_disabled_hover_text(Speaker::NOT_BUILT_IN);
        ui.checkbox(&mut self.names, "Names");
        ui.checkbox(&mut self.numbers, "Damage numbers");
        ui.separator();
        for (keys, effect) in KEYS {
            ui.horizontal(|ui| {
                look::column(ui, 90.0, |ui| {
                    ui.set_height(16.0);
                    ui.weak(keys)
                });
                ui.label(effect);
            });
        }
    }
}
