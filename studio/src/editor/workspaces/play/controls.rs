//! The panel beside a match: pause and speed, the seed, and whom to follow.

use super::{Participation, Play, Playtest};
use crate::editor::actions::commands::key_pressed;
use crate::editor::panels::arena_picker;
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::playback::{pause_button, speeds};
use crate::ui::{self, theme};
use arena_player::hud;
use egui::{Key, Ui};
use std::sync::Arc;

impl Play {
    pub(super) fn controls(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        playtest: &mut Playtest,
    ) -> Option<Participation> {
        arena_picker::show(ui, cx);
        ui::note(ui, &playtest.scene.interpolator.view.goal);
        if !Arc::ptr_eq(&playtest.scene.project, cx.project) {
            ui::tinted_note(
                ui,
                "The project has changed since this match began. Restart to see the changes.",
                theme::ui().amber,
            );
        }
        ui.add_space(4.0);
        let again = self.transport(ui, playtest) | self.seed_field(ui);
        if playtest.game.current().trigger_counts().next().is_some() {
            ui.checkbox(&mut self.shows_triggers, "Show what the triggers do")
                .on_hover_text("It stays while you play.");
        }
        ui::section(ui, "Play it yourself");
        let plays = self.slot_form.show(ui, cx.project, playtest.game.arena());
        self.hosting(ui, cx);
        ui::section(ui, "Players");
        let following = playtest
            .following
            .and_then(|player| Some((playtest.game.current().world().player(player), playtest.game.bot_plan(player)?)));
        match following {
            Some((player, plan)) => ui::tinted_note(ui, format!("{}: {}", player.name, plan.goal), theme::ui().accent),
            None => ui::note(ui, "Click one to follow them and see their plan."),
        }
        let skin = ui::Skin::for_panels();
        if let Some(player) = hud::scoreboard(
            ui,
            &skin,
            &playtest.game.arena().wording,
            &playtest.scene.interpolator.view,
            playtest.following,
        ) {
            playtest.follow(Some(player).filter(|_| playtest.following != Some(player)));
            self.renderer.reset_camera();
        }
        if plays { Some(Participation::Play) } else { again.then_some(Participation::Watch) }
    }

    fn transport(&mut self, ui: &mut Ui, playtest: &mut Playtest) -> bool {
        let buttons = ui.horizontal(|ui| {
            pause_button(ui, &mut self.paused);
            if ui.button("Step").on_hover_text("Advance one tick. Key: full stop").clicked()
                || key_pressed(ui, Key::Period)
            {
                self.paused = true;
                playtest.step(1);
            }
            ui.button("Restart").clicked()
        });
        speeds(ui, &mut self.speed);
        buttons.inner
    }

    fn seed_field(&mut self, ui: &mut Ui) -> bool {
        let before = self.seed;
        ui.horizontal(|ui| {
            ui.weak("Seed").on_hover_text("The same seed gives the same match, here and on the command line.");
            let typed =
                ui::column(ui, 100.0, |ui| ui::text_field(ui, egui::Id::unique("seed"), &before.to_string(), "Seed"));
            self.seed = typed.and_then(|text| text.trim().parse().ok()).unwrap_or(before);
            if ui.button("Next seed").clicked() {
                self.seed = self.seed.wrapping_add(1);
            }
        });
        self.seed != before
    }
}
