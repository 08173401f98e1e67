//! Everyone's scores, by side.

use crate::ui::{Skin, paint_line};
use arena_content::Wording;
use arena_runtime::View;
use arena_runtime::view::{PlayerView, SideView};
use arena_runtime::world::PlayerId;
use egui::{Align2, Color32, FontId, Response, Role, Sense, Ui, WidgetInfo, vec2};

const COLUMNS: [(&str, f32); 4] =
    [("hud-score", 0.0), ("hud-assists", 52.0), ("hud-deaths", 78.0), ("hud-kills", 104.0)];

const MARGIN: f32 = 6.0;
const OWN_COLUMN: f32 = 56.0;
const SHORTEST_NAME: f32 = 70.0;

/// Marks the `chosen` player's row, and gives the player whose row was clicked.
pub fn scoreboard(
    ui: &mut Ui,
    skin: &Skin,
    wording: &Wording,
    view: &View,
    chosen: Option<PlayerId>,
) -> Option<PlayerId> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut players: Vec<&PlayerView> = view.players.iter().collect();
    let standing = |player: &PlayerView| view.sides.iter().find(|side| side.id == player.side).map(|side| side.place);
    let placed = |place: Option<u32>, name: &str| format!("{}.  {name}", place.unwrap_or(0));
    players.sort_by_key(|player| (standing(player), view.teams.then_some(player.side), -player.score));
    let title = |side: &SideView| format!("{}   {}", placed(Some(side.place), &side.name), side.count);
    let width_of = |text| ui.painter().layout_no_wrap(text, skin.strong(13.5), skin.text).size().x;
    let widest = view.sides.iter().filter(|_| view.teams).map(title).map(width_of).fold(0.0, f32::max);
    let own_columns = players.first().map_or(0, |player| player.columns.len());
    // Beside the columns' headings a team's total would be cut off, so each team's has a line to itself.
    let is_narrow = widest > layout(ui.available_width() - 2.0 * MARGIN, COLUMNS.len() + own_columns).0;
    let mut clicked = None;
    for group in players.chunk_by(|a, b| a.side == b.side || !view.teams) {
        let side = view.sides.iter().find(|side| side.id == group[0].side).filter(|_| view.teams);
        let (heading, colour) =
            side.map_or((wording.label("hud-players"), skin.weak), |side| (title(side), skin.ink(side.colour)));
        ui.add_space(6.0);
        let own = group[0].columns.iter().map(|(heading, _)| heading.clone());
        let headings = COLUMNS.iter().map(|(cue, _)| wording.label(cue)).chain(own).collect();
        if is_narrow {
            line(ui, skin, &heading, skin.strong(13.5), colour, Vec::new(), Sense::hover());
        }
        line(ui, skin, if is_narrow { "" } else { &heading }, skin.strong(13.5), colour, headings, Sense::hover());
        for player in group {
            let figures = [player.score, player.assists.into(), player.deaths.into(), player.kills.into()];
            let (name, colour) = if view.teams {
                (player.name.clone(), skin.text)
            } else {
                (placed(standing(player), &player.name), skin.ink(player.colour))
            };
            let colour = colour.gamma_multiply(if player.alive { 1.0 } else { 0.5 });
            let backing = ui.painter().add(egui::Shape::Noop);
            let figures = figures.iter().map(i64::to_string).chain(player.columns.iter().map(|(_, own)| own.clone()));
            let row = line(ui, skin, &name, skin.regular(13.0), colour, figures.collect(), Sense::click());
            if chosen == Some(player.id) || row.hovered() || row.has_focus() {
                ui.painter().set(backing, egui::Shape::rect_filled(row.rect, 4, skin.wash()));
            }
            clicked = clicked.or(row.clicked().then_some(player.id));
        }
    }
    clicked
}

/// In a line of this width with this many figures: the room for the name, and how far from the right each figure ends.
fn layout(width: f32, figures: usize) -> (f32, impl Iterator<Item = f32>) {
    // The author's own columns go to the left of the usual ones, as far as there is room.
    let own = (0..figures.saturating_sub(COLUMNS.len())).map(|place| 130.0 + place as f32 * OWN_COLUMN);
    let own = own.take_while(move |inset| inset + OWN_COLUMN + SHORTEST_NAME <= width);
    let taken = if figures == 0 { 0.0 } else { 124.0 + own.clone().count() as f32 * OWN_COLUMN };
    (width - taken, COLUMNS.into_iter().map(|(_, inset)| inset).chain(own))
}

fn line(
    ui: &mut Ui,
    skin: &Skin,
    name: &str,
    font: FontId,
    colour: Color32,
    figures: Vec<String>,
    sense: Sense,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 23.0), sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Label };
    if !name.is_empty() {
        response.widget_info(|| WidgetInfo::labeled(role, true, name));
    }
    let (painter, inner) = (ui.painter(), rect.shrink(MARGIN));
    let (room, insets) = layout(inner.width(), figures.len());
    paint_line(painter, inner.left_center(), room, name, font, colour);
    for (figure, inset) in figures.iter().zip(insets) {
        let colour = if sense.senses_click() { skin.text } else { skin.weak };
        painter.text(inner.right_center() - vec2(inset, 0.0), Align2::RIGHT_CENTER, figure, skin.regular(12.0), colour);
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::{self, theme};
    use arena_runtime::{Compiled, Match, Mechanics, Setup, Viewer};

    #[test]
    fn a_narrow_scoreboard_shows_each_teams_whole_name_and_total() {
        let project = arena_content::stock::starter(Mechanics::standard().catalog()).unwrap();
        let arena =
            Compiled::new(&project, project.named("Three Rivers Siege").unwrap(), &Mechanics::standard()).unwrap();
        let mut game = Match::new(arena, Setup::bots_only(1)).unwrap();
        game.step(&[]);
        let mut view = game.view(Viewer::Everything);
        view.sides.iter_mut().for_each(|side| (side.name, side.count) = ("Violet".to_owned(), 3125));
        let (ctx, wording) = (egui::Context::default(), Wording::of(&project));
        theme::install(&ctx);
        let mut output = ctx.run_ui(egui::RawInput::default(), |ui| {
            ui::column(ui, 220.0, |ui| scoreboard(ui, &Skin::for_panels(), &wording, &view, None));
        });
        output.textures_delta.clear();
        let is_cut = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if text.galley.text().ends_with("Violet   3125") => Some(text.galley.elided),
            _ => None,
        });
        assert_eq!(is_cut.collect::<Vec<_>>(), [false, false]);
    }
}
