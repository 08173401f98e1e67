//! The match on screen, as an author who watches or plays it sees it.

use super::playtest::Playtest;
use super::{Participation, Play, plans};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::playback::FASTEST_HEARD;
use crate::ui;
use arena_player::scene::MatchRenderer;
use egui::Ui;

impl Play {
    pub(super) fn match_screen(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        playtest: &mut Playtest,
    ) -> Option<Participation> {
        let (canvas, painter) = MatchRenderer::screen(ui);
        let speed = self.advance(ui, &canvas, playtest);
        let mut following = playtest.following;
        let viewport = self
            .renderer
            .player_camera(&canvas, &mut playtest.scene)
            .unwrap_or_else(|| self.renderer.watch(ui, &canvas, &mut playtest.scene, &mut following));
        if following != playtest.following {
            playtest.follow(following);
        }
        let route =
            following.and_then(|player| playtest.game.bot_plan(player)).map(|plan| plan.route).unwrap_or_default();
        self.renderer.paint(ui, (&painter, viewport), &mut playtest.scene, cx.pictures, &route, speed <= FASTEST_HEARD);
        let Some(result) = &playtest.result else {
            if self.participation == Participation::Watch {
                plans::show(ui, canvas.rect, playtest);
            }
            return playtest.scene.settings(ui, canvas.rect, "Paused", |ui| {
                let (restart, leave) = (ui.button("Restart").clicked(), ui.button("Leave the match").clicked());
                if leave { Some(Participation::Watch) } else { restart.then_some(Participation::Play) }
            });
        };
        playtest.scene.hud(canvas.rect).victory_screen(ui, |ui| {
            ui.label(playtest.scene.skin.small(format!(
                "It was {} after {}.",
                result.ended_by.phrase(),
                arena_runtime::seconds(result.ticks).clock()
            )));
            ui.horizontal(|ui| {
                let another = ui::primary(ui, "Play another").clicked();
                let again = ui.button("Restart").on_hover_text("The same seed again").clicked() || another;
                self.seed = self.seed.wrapping_add(another.into());
                if self.participation == Participation::Play && ui.button("Watch the bots").clicked() {
                    Some(Participation::Watch)
                } else {
                    again.then_some(self.participation)
                }
            })
            .inner
        })
    }

    /// Takes the author's input, plays the ticks that are due, and gives the speed.
    fn advance(&mut self, ui: &Ui, canvas: &egui::Response, playtest: &mut Playtest) -> u32 {
        if playtest.result.is_some() {
            return 0;
        }
        self.renderer.read(ui, canvas, &mut playtest.scene);
        let speed = match &playtest.scene.controller {
            Some(controller) => u32::from(!controller.settings),
            None if self.paused => 0,
            None => self.speed,
        };
        if speed > 0 {
            playtest.play_for(ui.input(|input| input.stable_dt) * speed as f32);
            ui.ctx().request_repaint();
        }
        speed
    }
}
