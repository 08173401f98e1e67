//! The bottom of the screen: a player's bars and slots, and what they are doing or waiting for.

use super::Hud;
use super::touch::is_clicked;
use crate::input::bar::{self, Slot};
use crate::input::{PlayerController, Prompts, keys};
use crate::render::SpritePainter;
use arena_content::records::Look;
use arena_runtime::view::{Gauge, Graphic, Offer, OwnView};
use egui::{Align, Align2, Color32, Layout, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use std::borrow::Cow;
use tap::Tap;

const SLOT: f32 = 46.0;
const BARS: f32 = 190.0;
const XP: Color32 = Color32::from_rgb(0xc9, 0xa7, 0xff);

impl Hud<'_> {
    pub(super) fn own(
        &self,
        ui: &Ui,
        sprites: &mut SpritePainter,
        own: &OwnView,
        controller: &mut PlayerController,
        playing: bool,
    ) {
        let (skin, body) = (self.skin, self.interpolator.own_body());
        if let Some(body) = body.as_ref().filter(|_| playing) {
            let sting = self.interpolator.hit_flash(0.2).max(if body.health < 0.3 { 0.3 } else { 0.0 });
            let sting = if own.alarm && self.interpolator.view.tick % 10 < 5 { 1.0 } else { sting };
            for width in [6.0, 14.0, 26.0] {
                ui.painter().rect_stroke(
                    self.screen,
                    0,
                    Stroke::new(width, skin.danger.gamma_multiply(sting * 0.2)),
                    StrokeKind::Inside,
                );
            }
        }
        self.pin(ui, "Fighter", (Align2::CENTER_BOTTOM, 0.0), playing, |ui| {
            skin.plate().inner_margin(8).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| self.bars(ui, own));
                    self.slots(ui, sprites, own, controller);
                });
            })
        });
        self.pin(
            ui,
            "Current action",
            (Align2::CENTER_BOTTOM, (-SLOT - 26.0) * if controller.placing.is_some() { 2.0 } else { 1.0 }),
            false,
            |ui| {
                ui.set_width(420.0);
                ui.with_layout(Layout::top_down(Align::Center), |ui| {
                    if body.is_some() {
                        self.current_action(ui, own)
                    } else {
                        self.while_dead(ui, own, controller, playing)
                    }
                });
            },
        );
        self.pin(ui, "Status effects", (Align2::LEFT_BOTTOM, -SLOT - 60.0), false, |ui| {
            for (look, name, left) in own.statuses.iter().filter(|_| body.is_some()) {
                skin.plate().show(ui, |ui| {
                    ui.horizontal(|ui| {
                        let (place, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
                        sprites.graphic(ui.painter(), look, place.center(), 16.0, skin.ink(look.colour));
                        ui.label(skin.words(name, 12.5));
                        ui.label(skin.small(left.clock()));
                    })
                });
            }
        });
    }

    fn bars(&self, ui: &mut Ui, own: &OwnView) {
        let skin = self.skin;
        ui.spacing_mut().item_spacing.y = 3.0;
        let health = self.bar(
            ui,
            "Health",
            own.health,
            22.0,
            if own.health.now < own.health.full * 0.3 { skin.danger } else { skin.health },
        );
        ui.painter().text(
            health.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            format!("{:.0}", own.health.now.ceil()),
            skin.strong(14.0),
            Color32::WHITE,
        );
        ui.painter().text(
            health.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            self.wording.say("hud-level", &[("count", &own.level)]),
            skin.regular(11.0),
            Color32::WHITE,
        );
        if let Some((name, colour, gauge)) = &own.resource {
            let bar = self.bar(ui, name, *gauge, 13.0, crate::ui::theme::colour(*colour));
            let (place, text) = (bar.left_center() + vec2(6.0, 0.0), format!("{:.0} {name}", gauge.now));
            ui.painter().text(place, Align2::LEFT_CENTER, text, skin.strong(10.5), Color32::WHITE);
        }
        let height = if own.resource.is_some() || own.xp.is_some() { 4.0 } else { 9.0 };
        if own.shield.full > 0.0 || own.resource.is_none() {
            self.bar(ui, "Shield", own.shield, height, skin.shield);
        }
        self.bar(ui, "Stamina", own.stamina, height, skin.stamina);
        own.xp.into_iter().for_each(|xp| _ = self.bar(ui, "XP", xp, height, XP));
    }

    fn bar(&self, ui: &mut Ui, name: &str, gauge: Gauge, height: f32, colour: Color32) -> Rect {
        let (track, response) = ui.allocate_exact_size(vec2(BARS, height), Sense::hover());
        let (share, corners) = ((gauge.now / gauge.full.max(f32::EPSILON)).clamp(0.0, 1.0), self.skin.corners.min(3));
        response.widget_info(|| {
            WidgetInfo::labeled(Role::ProgressIndicator, true, format!("{name} {:.0} %", share * 100.0))
        });
        ui.painter().rect_filled(track, corners, Color32::from_black_alpha(130));
        ui.painter().rect_filled(track.with_max_x(track.left() + BARS * share), corners, colour.gamma_multiply(0.85));
        track
    }

    fn slots(&self, ui: &mut Ui, sprites: &mut SpritePainter, own: &OwnView, controller: &mut PlayerController) {
        ui.spacing_mut().item_spacing.x = 4.0;
        if let Some(weapon) = &own.weapon {
            self.slot(ui, sprites, weapon, "", true);
        }
        let (prompts, mut group) = (Prompts::of(ui.ctx()), None);
        let opener = |title: &str, icon: &str| Offer::new(title, "", &Graphic::symbol(icon, Look::default().colour));
        for (place, (control, slot)) in bar::slots(own).into_iter().enumerate() {
            let (offer, is_ready, its_group) = match slot {
                Slot::Ability(offer) => (Cow::Borrowed(offer), offer.command.is_some(), 0),
                Slot::Item(offer) => (Cow::Borrowed(offer), offer.command.is_some(), 1),
                Slot::Other(offer) => (Cow::Borrowed(offer), offer.command.is_some(), 2),
                Slot::Build(placing) => (Cow::Owned(opener(&placing.title, "hammer")), !placing.rows.is_empty(), 2),
                Slot::Menu(menu) => (
                    Cow::Owned(opener(&menu.title, &menu.icon).tap_mut(|offer| offer.aside = menu.aside.clone())),
                    true,
                    2,
                ),
            };
            if group.replace(its_group) != Some(its_group) {
                ui.add_space(6.0);
            }
            let response =
                self.slot(ui, sprites, &offer, control.map_or("", |control| prompts.name(control)), is_ready);
            if controller.cursor == Some(place) {
                self.mark(ui, &response);
                response.show_tooltip_text(&offer.name);
            }
            if is_clicked(&response, control, prompts.device, controller) {
                controller.press(slot);
            }
        }
    }

    /// Shows that a slot is the chosen one.
    pub(super) fn mark(&self, ui: &Ui, slot: &Response) {
        ui.painter().rect_stroke(
            slot.rect,
            self.skin.corners,
            Stroke::new(2.0, self.skin.highlight),
            StrokeKind::Inside,
        );
    }

    pub(super) fn slot(
        &self,
        ui: &mut Ui,
        sprites: &mut SpritePainter,
        offer: &Offer,
        key: &str,
        ready: bool,
    ) -> Response {
        let (skin, (rect, response)) = (self.skin, ui.allocate_exact_size(vec2(SLOT, SLOT), Sense::CLICK));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ready, &offer.name));
        let painter = ui.painter();
        painter.rect(
            rect,
            skin.corners,
            if ready { crate::ui::theme::colour(offer.look.colour).gamma_multiply(0.24) } else { skin.wash() },
            Stroke::new(1.0, if response.hovered() { skin.highlight } else { Color32::TRANSPARENT }),
            StrokeKind::Inside,
        );
        sprites.graphic(
            painter,
            &offer.look,
            rect.center(),
            24.0,
            skin.ink(offer.look.colour).gamma_multiply(if ready { 1.0 } else { 0.3 }),
        );
        if let Some((left, share)) = offer.wait {
            painter.rect_filled(
                rect.with_min_y(rect.bottom() - SLOT * share),
                skin.corners,
                Color32::from_black_alpha(130),
            );
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                format!("{:.0}", left.0.ceil()),
                skin.strong(16.0),
                skin.text,
            );
        }
        painter.text(rect.left_top() + vec2(4.0, 1.0), Align2::LEFT_TOP, key, skin.strong(10.5), skin.weak);
        painter.text(
            rect.right_bottom() - vec2(4.0, 1.0),
            Align2::RIGHT_BOTTOM,
            &offer.aside,
            skin.strong(11.0),
            skin.text,
        );
        let (rank, highest) = offer.rank.unwrap_or_default();
        for pip in 0..highest {
            let width = (SLOT - 4.0) / highest as f32;
            let place =
                Rect::from_min_size(rect.left_bottom() + vec2(3.0 + pip as f32 * width, 2.0), vec2(width - 2.0, 3.0));
            painter.rect_filled(place, 1, if pip < rank { XP } else { skin.wash() });
        }
        let lines = [&offer.name, &offer.description, &offer.details].into_iter().filter(|line| !line.is_empty());
        response.on_hover_text(lines.map(String::as_str).collect::<Vec<_>>().join("\n"))
    }

    fn current_action(&self, ui: &mut Ui, own: &OwnView) {
        let skin = self.skin;
        if let Some((what, done)) = &own.progress {
            skin.plate().inner_margin(8).show(ui, |ui| {
                ui.set_max_width(BARS);
                ui.label(skin.heading(what, 14.0));
                self.bar(ui, what, Gauge { now: *done, full: 1.0 }, 8.0, skin.highlight);
            });
        } else if let Some(prompt) = &own.prompt {
            let key = Prompts::of(ui.ctx()).name(keys::INTERACT);
            self.line(ui, skin.heading(format!("{key}   {prompt}").trim(), 14.0).color(skin.highlight));
        }
    }

    /// A plate just wide enough for its words.
    fn line(&self, ui: &mut Ui, text: egui::RichText) {
        let width =
            egui::WidgetText::from(text.clone()).into_galley(ui, None, f32::INFINITY, egui::TextStyle::Body).size().x;
        ui.allocate_ui_with_layout(vec2(width + 20.0, 0.0), Layout::top_down(Align::Min), |ui| {
            self.skin.plate().show(ui, |ui| ui.label(text))
        });
    }

    fn while_dead(&self, ui: &mut Ui, own: &OwnView, controller: &PlayerController, playing: bool) {
        let (skin, players) = (self.skin, &self.interpolator.view.players);
        let back_in = players.iter().find(|player| player.id == own.player).and_then(|player| player.back_in);
        self.line(
            ui,
            skin.heading(
                back_in.map_or_else(
                    || own.fate.clone().unwrap_or_else(|| self.wording.label("hud-out")),
                    |time| self.wording.say("hud-back-in", &[("count", &time.0.ceil())]),
                ),
                20.0,
            ),
        );
        if let Some(watched) = players.iter().find(|player| Some(player.id) == controller.watching) {
            self.line(ui, skin.words(self.wording.say("hud-watching", &[("player", &watched.name)]), 13.5));
        }
        if playing && own.free_camera {
            self.line(ui, skin.small(self.wording.label("hud-spectate")));
        }
    }
}
