//! Everyone's scores, by side.

use crate::look::{paint_line, theme};
use arena_runtime::View;
use arena_runtime::view::PlayerView;
use arena_runtime::world::PlayerId;
use egui::{Align2, Color32, FontId, Response, Role, Sense, Ui, WidgetInfo, vec2};

const COLUMNS: [(&str, f32); 4] = [("Score", 0.0), ("A", 50.0), ("D", 76.0), ("K", 102.0)];

/// Marks the `chosen` player's row, and gives the player whose row was clicked.
pub fn scoreboard(ui: &mut Ui, view: &View, chosen: Option<PlayerId>) -> Option<PlayerId> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut players: Vec<&PlayerView> = view.players.iter().collect();
    let standing = |player: &PlayerView| view.sides.iter().find(|side| side.id == player.side).map(|side| -side.count);
    players.sort_by_key(|player| (standing(player), view.teams.then_some(player.side), -player.score));
    let mut clicked = None;
    for group in players.chunk_by(|a, b| a.side == b.side || !view.teams) {
        let side = view.sides.iter().find(|side| side.id == group[0].side).filter(|_| view.teams);
        let (heading, colour) = side.map_or(("Players".to_owned(), theme::WEAK), |side| {
            (format!("{}  {}", side.name, side.count), theme::colour(side.colour))
        });
        ui.add_space(6.0);
        line(ui, &heading, theme::strong(13.5), colour, COLUMNS.map(|(name, _)| name.to_owned()), Sense::hover());
        for player in group {
            let figures = [player.score, player.assists.into(), player.deaths.into(), player.kills.into()];
            let colour = if view.teams { theme::TEXT } else { theme::colour(player.colour) };
            let colour = colour.gamma_multiply(if player.back_in.is_some() { 0.45 } else { 1.0 });
            let backing = ui.painter().add(egui::Shape::Noop);
            let row =
                line(ui, &player.name, theme::regular(13.0), colour, figures.map(|n| n.to_string()), Sense::click());
            if chosen == Some(player.id) || row.hovered() || row.has_focus() {
                ui.painter().set(backing, egui::Shape::rect_filled(row.rect, 4, theme::BORDER.gamma_multiply(0.7)));
            }
            clicked = clicked.or(row.clicked().then_some(player.id));
        }
    }
    clicked
}

fn line(ui: &mut Ui, name: &str, font: FontId, colour: Color32, figures: [String; 4], sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 23.0), sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    let (painter, inner) = (ui.painter(), rect.shrink(6.0));
    paint_line(painter, inner.left_center(), inner.width() - 124.0, name, font, colour);
    for (figure, (_, inset)) in figures.iter().zip(COLUMNS) {
        let colour = if sense.senses_click() { theme::TEXT } else { theme::WEAK };
        painter.text(
            inner.right_center() - vec2(inset, 0.0),
            Align2::RIGHT_CENTER,
            figure,
            theme::regular(12.0),
            colour,
        );
    }
    response
}
