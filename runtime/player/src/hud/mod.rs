//! What is laid over a match, in the author's theme and words.

mod building;
mod coaching;
mod feed;
mod menus;
mod minimap;
mod own;
mod recap;
mod score;
mod scoreboard;
mod touch;

use crate::input::{Devices, PlayerController};
use crate::render::{Interpolator, SpritePainter};
use crate::ui::{Scrolling, Skin};
use arena_content::Wording;
use arena_runtime::world::Phase;
use egui::{Align2, Area, Id, Rect, ScrollArea, Ui, vec2};
pub(crate) use feed::Feed;
pub(crate) use menus::MENU_REACH;
pub(crate) use recap::Recap;
pub use scoreboard::scoreboard;

pub struct Hud<'a> {
    pub screen: Rect,
    pub skin: &'a Skin,
    pub wording: &'a Wording,
    pub interpolator: &'a Interpolator,
    pub(crate) feed: &'a Feed,
    pub(crate) recap: &'a Recap,
}

impl Hud<'_> {
    /// For what is not the match's own to say, such as a server's word.
    pub(crate) fn corner<R>(&self, ui: &Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
        self.pin(ui, "Server", (Align2::LEFT_CENTER, -60.0), true, add)
    }

    /// Pins a group of widgets to a corner or an edge of the screen. Only one that is `solid` takes clicks.
    fn pin<R>(&self, ui: &Ui, name: &str, (at, down): (Align2, f32), solid: bool, add: impl FnOnce(&mut Ui) -> R) -> R {
        let place = at.pos_in_rect(&self.screen.shrink(10.0)) + vec2(0.0, down);
        let area = Area::new(Id::unique(("hud", name)))
            .pivot(at)
            .fixed_pos(place)
            .constrain_to(self.screen)
            .accessible_name(name);
        let add = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().interact_size.y = 18.0;
            self.skin.apply_to(ui);
            add(ui)
        };
        area.interactable(solid).fade_in(false).show(ui.ctx(), add).inner
    }

    /// A sheet in the middle of the screen.
    pub(crate) fn sheet<R>(&self, ui: &Ui, name: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
        self.pin(ui, name, (Align2::CENTER_CENTER, 0.0), true, |ui| {
            self.skin
                .sheet()
                .show(ui, |ui| {
                    ui.set_width(width);
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                    add(ui)
                })
                .inner
        })
    }

    /// With no controller, the viewer only watches.
    pub(crate) fn show(&self, ui: &Ui, sprites: &mut SpritePainter, controller: Option<&mut PlayerController>) {
        let view = &self.interpolator.view;
        if self.interpolator.is_covered() {
            return;
        }
        self.scores(ui);
        if matches!(view.phase, Phase::Over(_)) {
            return;
        }
        self.announcements(ui);
        let Some(own) = &view.own else { return };
        let Some(controller) = controller else {
            return self.own(ui, sprites, own, &mut PlayerController::default(), false);
        };
        self.own(ui, sprites, own, controller, true);
        if view.own_body().is_some() {
            self.controls(ui, own);
            self.sign_of_a_hit(ui);
        } else {
            self.recap(ui);
        }
        self.touch_controls(ui, own, controller);
        self.menus(ui, sprites, own, controller);
        self.placing(ui, sprites, own, controller);
        if controller.scoreboard {
            self.sheet(ui, "Scoreboard", 420.0, |ui| {
                ui.label(self.skin.small(&view.goal));
                self.standings(ui);
            });
        }
    }

    fn standings(&self, ui: &mut Ui) {
        let (view, tallest) = (&self.interpolator.view, self.screen.height() - 300.0);
        let tallest = (tallest / if view.blocks.is_empty() { 1.0 } else { 2.0 }).max(120.0);
        ScrollArea::vertical()
            .max_height(tallest)
            .min_scrolled_height(tallest)
            .page(ui, |ui| scoreboard(ui, self.skin, self.wording, view, view.own.as_ref().map(|own| own.player)));
    }

    fn blocks(&self, ui: &mut Ui) {
        let (skin, tallest) = (self.skin, ((self.screen.height() - 300.0) / 2.0).max(80.0));
        ScrollArea::vertical().id_salt("blocks").max_height(tallest).min_scrolled_height(tallest).page(ui, |ui| {
            for block in &self.interpolator.view.blocks {
                ui.add_space(10.0);
                ui.label(skin.heading(&block.title, 15.0));
                for (name, words) in &block.rows {
                    ui.horizontal(|ui| {
                        ui.label(skin.words(name, 13.0));
                        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                            ui.label(skin.small(words))
                        });
                    });
                }
            }
        });
    }

    /// The placements and the prizes, and under them whatever `buttons` adds.
    pub fn victory_screen<R>(&self, ui: &Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
        let view = &self.interpolator.view;
        Devices::steer_menus(ui.ctx(), true);
        self.sheet(ui, "Results", 420.0, |ui| {
            ui.label(self.skin.heading(view.banner.as_deref().unwrap_or_default(), 28.0));
            self.standings(ui);
            self.blocks(ui);
            ui.add_space(8.0);
            ScrollArea::vertical().id_salt("prizes").max_height(110.0).min_scrolled_height(110.0).page(ui, |ui| {
                view.results
                    .iter()
                    .for_each(|line| _ = ui.label(self.skin.words(line, 13.0).color(self.skin.highlight)))
            });
            ui.add_space(4.0);
            ui.spacing_mut().interact_size.y = crate::ui::theme::ROW;
            buttons(ui)
        })
    }
}
