//! What the window remembers from one run to the next.

use super::folders::Folders;
use crate::ui::theme;
use arena_player::input;
use egui::{Context, ViewportBuilder, vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FILE: &str = "preferences.json";
pub const SCALES: [u32; 8] = [75, 90, 100, 110, 125, 150, 175, 200];
/// The least room that everything fits in, in points.
const SMALLEST: egui::Vec2 = vec2(960.0, 540.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light: bool,
    /// In per cent.
    pub scale: u32,
    /// Whether the selected arena is played in the background while it is edited.
    pub quiet_run: bool,
    /// The commands whose keys have been changed, by label. One with none is null.
    pub keys: BTreeMap<String, Option<egui::KeyboardShortcut>>,
    size: [f32; 2],
    position: Option<[f32; 2]>,
    maximised: bool,
    player: input::Preferences,
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            light: false,
            scale: 100,
            quiet_run: true,
            keys: BTreeMap::new(),
            size: [1440.0, 900.0],
            position: None,
            maximised: false,
            player: input::Preferences::default(),
        }
    }
}

impl Preferences {
    pub fn load(folders: &Folders) -> Preferences {
        folders.load(FILE)
    }

    pub fn save(&self, folders: &Folders) {
        folders.save(FILE, self);
    }

    pub fn viewport(&self) -> ViewportBuilder {
        let viewport = ViewportBuilder::default()
            .with_inner_size(egui::Vec2::from(self.size).clamp(SMALLEST, vec2(8192.0, 8192.0)))
            .with_min_inner_size(SMALLEST)
            .with_maximized(self.maximised);
        ViewportBuilder { position: self.position.map(Into::into), ..viewport }
    }

    /// Those of a window, as they stand.
    pub fn of(ctx: &Context) -> Preferences {
        ctx.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn change(ctx: &Context, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = Preferences::of(ctx);
        change(&mut preferences);
        preferences.install(ctx);
    }

    pub fn install(self, ctx: &Context) {
        theme::choose(ctx, self.light);
        self.player.clone().keep(ctx);
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
    }

    /// Sets the scale, as far as the window has room for it, and takes note of the window as it is now.
    pub fn follow(ctx: &Context) -> Preferences {
        let (mut now, zoom, (outer, maximised)) = (
            Preferences::of(ctx),
            ctx.zoom_factor(),
            ctx.input(|input| (input.viewport().outer_rect, input.viewport().maximized == Some(true))),
        );
        let size = (ctx.viewport_rect().size() * zoom).round();
        let wanted = (now.scale.clamp(SCALES[0], SCALES[7]) as f32 / 100.0)
            .min(((size / SMALLEST).min_elem() * 20.0).floor().max(10.0) / 20.0);
        if (wanted - zoom).abs() > 0.01 {
            ctx.set_zoom_factor(wanted);
        }
        if !maximised {
            (now.size, now.position) = (size.into(), outer.map(|outer| (outer.min * zoom).round().into()));
        }
        (now.maximised, now.player) = (maximised, input::Preferences::of(ctx));
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, now.clone()));
        now
    }

    /// The window's size and place change in every frame of a drag, so they wait to be written until it closes.
    pub fn differ_only_in_place(&self, other: &Preferences) -> bool {
        *self == Preferences { size: self.size, position: self.position, ..other.clone() }
    }

    /// The next scale up or down.
    pub fn step_scale(&mut self, larger: bool) {
        let next = if larger {
            SCALES.into_iter().find(|scale| *scale > self.scale)
        } else {
            SCALES.into_iter().rfind(|scale| *scale < self.scale)
        };
        self.scale = next.unwrap_or(self.scale);
    }
}
