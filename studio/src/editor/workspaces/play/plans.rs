//! What the bots mean to do, over the match, for an author who watches it.

use super::playtest::Playtest;
use crate::ui::{self, theme};
use arena_content::words;
use egui::{Align2, Area, Frame, Id, Rect, Ui, vec2};

/// It keeps clear of the followed bot's bars in the middle.
const WIDTH: f32 = 210.0;

/// Each team's plan, and then the reason of the bot that is being followed.
pub(super) fn show(ui: &Ui, screen: Rect, playtest: &Playtest) {
    let (game, world) = (&playtest.game, playtest.game.current().world());
    let teams = world.sides().take(world.arena.teams()).filter_map(|(id, side)| {
        let mut players = world.present().filter(|(_, player)| player.side == id);
        let plan = players.find_map(|(player, _)| game.bot_plan(player))?.squad?;
        Some((format!("{}: {plan}.", words::possessive(&side.name, "plan")), theme::ui().text))
    });
    let followed = playtest.following.and_then(|player| {
        let plan = game.bot_plan(player)?;
        Some((format!("{}: {}, {}.", world.player(player).name, plan.goal, plan.reason?), theme::ui().accent))
    });
    let lines: Vec<_> = teams.chain(followed).collect();
    if lines.is_empty() {
        return;
    }
    let area = Area::new(Id::unique("bots' plans"))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(screen.left_bottom() + vec2(10.0, -10.0));
    area.interactable(false).accessible_name("Bots’ plans").show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(WIDTH);
            lines.into_iter().for_each(|(text, colour)| ui::tinted_note(ui, text, colour));
        });
    });
}
