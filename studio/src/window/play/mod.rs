//! The Play workspace: a match of the selected arena.

mod controls;
mod running;

use super::context::Context;
use super::{map, notices};
use crate::look::{self, theme};
use crate::render::{Camera, GroundPainter, Lens, Showing, hud};
use arena_content::records::Arena;
use arena_content::{Ref, Result};
use arena_runtime::world::PlayerId;
use egui::{Align2, CentralPanel, Frame, Panel, RichText, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo};
use running::Running;

/// The least zoom at which someone is followed, in points a cell.
const FOLLOWING_ZOOM: f32 = 26.0;

pub struct Play {
    /// The arena that a match was last started for, and that match or why there is none.
    current: Option<(Ref<Arena>, Result<Running>)>,
    seed: u64,
    speed: u32,
    paused: bool,
    following: Option<PlayerId>,
    camera: Camera,
    ground: GroundPainter,
}

impl Default for Play {
    fn default() -> Play {
        let (camera, ground) = Default::default();
        Play { current: None, seed: 1, speed: 1, paused: false, following: None, camera, ground }
    }
}

impl Play {
    pub fn is_playing(&self) -> bool {
        self.current.is_some()
    }

    /// The next frame starts a match of the arena as it is now.
    pub fn restart(&mut self) {
        (self.current, self.paused, self.following, self.camera) = (None, false, None, Camera::default());
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let backdrop = CentralPanel::default().frame(Frame::new().fill(theme::CANVAS));
        let Some(arena) = cx.selection.arena else {
            backdrop.show(ui, |ui| {
                notice(ui, "There is nothing to play yet", |ui| {
                    look::note(ui, "Choose an arena in the Map workspace, or add a mode to a map.")
                })
            });
            return;
        };
        if !self.current.as_ref().is_some_and(|(id, running)| *id == arena && running.is_ok()) {
            self.restart();
        }
        let (_, mut started) =
            self.current.take().unwrap_or_else(|| (arena, Running::start(cx.project, arena, self.seed)));
        let mut again = false;
        match &mut started {
            Ok(running) => {
                Panel::right("match").exact_size(290.0).frame(theme::panel()).show(ui, |ui| {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| again |= self.controls(ui, cx, running));
                });
                if !self.paused && running.result.is_none() {
                    running.play_for(ui.input(|input| input.stable_dt) * self.speed as f32);
                    ui.ctx().request_repaint();
                }
                backdrop.show(ui, |ui| again |= self.field(ui, cx, running));
            }
            Err(error) => {
                backdrop.show(ui, |ui| {
                    notice(ui, "This arena is not ready to play", |ui| match cx.checklist(arena).ready() {
                        true => look::tinted_note(ui, notices::sentence(error), theme::RED),
                        false => map::red_rows(ui, cx, arena),
                    });
                });
            }
        }
        self.current = Some((arena, started));
        if again {
            self.restart();
            ui.ctx().request_repaint();
        }
    }

    /// Gives whether the author asked for another match.
    fn field(&mut self, ui: &mut Ui, cx: &mut Context, running: &Running) -> bool {
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The match"));
        let (arena, stage) = (running.game.arena(), &running.stage);
        let mut lens = self.camera.steer(ui, &canvas, &arena.ground, true);
        if let Some(pointer) = canvas.interact_pointer_pos().filter(|_| canvas.clicked() || canvas.dragged()) {
            let body = stage.body_near(lens.to_map(pointer), 14.0 / lens.zoom).filter(|_| canvas.clicked());
            self.follow(
                stage.view.players.iter().find(|player| Some(player.body) == body).map(|player| player.id),
                lens,
            );
        }
        let followed = stage.view.players.iter().find(|player| Some(player.id) == self.following);
        let followed = followed.and_then(|player| Some((player.id, stage.body(player.body)?)));
        if let Some((_, body)) = &followed {
            self.camera.look_at(body.at, lens.zoom.max(FOLLOWING_ZOOM));
            lens = self.camera.lens(canvas.rect, &arena.ground);
        }
        self.ground.paint(
            &painter,
            lens,
            (&arena.project, arena.record.map),
            cx.pictures,
            Showing { art: true, walls: false },
        );
        if let Some((body, plan)) = followed.and_then(|(player, body)| Some((body, running.game.bot_plan(player)?))) {
            let route: Vec<_> = std::iter::once(body.at).chain(plan.route).map(|point| lens.to_screen(point)).collect();
            painter.extend(Shape::dashed_line(&route, Stroke::new(2.0, theme::TEXT.gamma_multiply(0.7)), 6.0, 5.0));
        }
        stage.paint(&painter, lens);
        hud::show(ui, canvas.rect, stage);
        running.result.is_some()
            && hud::pin(ui, canvas.rect, "Results", Align2::CENTER_CENTER, 0.0, |ui| self.results(ui, running))
    }

    fn follow(&mut self, player: Option<PlayerId>, lens: Lens) {
        self.following = player;
        self.camera.look_at(lens.centre, lens.zoom);
    }

    fn results(&mut self, ui: &mut Ui, running: &Running) -> bool {
        let (view, Some(result)) = (&running.stage.view, &running.result) else { return false };
        let card = theme::card().fill(theme::PANEL).inner_margin(20).show(ui, |ui| {
            ui.set_width(380.0);
            ui.label(RichText::new(view.banner.as_deref().unwrap_or_default()).font(theme::strong(26.0)));
            look::note(
                ui,
                format!("It was {} after {}.", result.ended_by.phrase(), arena_runtime::seconds(result.ticks).clock()),
            );
            ScrollArea::vertical()
                .max_height(300.0)
                .min_scrolled_height(300.0)
                .show(ui, |ui| hud::scoreboard(ui, view, None));
            result.prizes.withheld.as_ref().inspect(|reason| look::note(ui, *reason));
            look::primary(ui, "Play another").clicked()
        });
        self.seed = self.seed.wrapping_add(card.inner.into());
        card.inner
    }
}

fn notice(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui)) {
    ui.add_space(ui.available_height() * 0.3);
    ui.horizontal_top(|ui| {
        ui.add_space((ui.available_width() - 420.0).max(0.0) / 2.0);
        look::column(ui, 420.0, |ui| {
            look::title(ui, title);
            add(ui);
        });
    });
}
