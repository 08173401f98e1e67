//! The keys and gestures that are not in any menu.

use super::{Answer, Question};
use crate::look;
use arena_content::Project;
use egui::{ScrollArea, Ui};

const SHEETS: &[(&str, &[(&str, &str)])] = &[
    (
        "On the map",
        &[
            ("Wheel or pinch", "Zoom"),
            ("Two fingers, middle button or Space", "Pan"),
            ("F", "Fit the map"),
            ("V, B, P", "Select, paint, place"),
            ("1 to 9", "Choose a marker to place"),
            ("Arrow keys", "Move the selected marker"),
            ("Delete", "Delete the selected marker"),
            ("Esc", "Cancel a drag, or put the tool down"),
        ],
    ),
    (
        "Playing",
        &[
            ("W A S D, Shift", "Walk, sprint"),
            ("Mouse", "Aim and attack"),
            ("1 to 4, 5 to 8", "Abilities, quick slots"),
            ("E, I, C", "Interact, bag, class"),
            ("N, H, B", "Shop, recall, build"),
            ("Tab, Enter, Esc", "Scoreboard, chat, settings"),
        ],
    ),
    ("Watching bots", &[("Space", "Pause"), ("Full stop", "One tick on"), ("Click a fighter", "Follow them")]),
];

pub(super) struct Help;

impl Question for Help {
    fn show(&mut self, ui: &mut Ui, _: Option<&Project>) -> Option<Answer> {
        look::title(ui, format!("Arena Studio {}", env!("CARGO_PKG_VERSION")));
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 200.0).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            for (heading, lines) in SHEETS {
                look::section(ui, heading);
                for (keys, effect) in *lines {
                    ui.horizontal(|ui| {
                        look::column(ui, 240.0, |ui| ui.weak(*keys));
                        ui.label(*effect);
                    });
                }
            }
        });
        look::from_right(ui, |ui| look::primary(ui, "Close")).clicked().then_some(Answer::Cancel)
    }
}
