//! The Lab's bars, plots and tables.

use crate::report::WinScale;
use crate::ui::{self, theme};
use arena_content::records::Team;
use arena_runtime::lab::{Entry, Summary, Table};
use egui::{Align2, Color32, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use egui_plot::{Bar, BarChart, Line};

const MOST_BARS: usize = 12;

fn team_colour(teams: &[Team], index: usize) -> Color32 {
    teams.get(index).map_or(theme::ui().accent, |team| theme::colour(team.colour))
}

/// A bar for each rival with its interval, and a dashed line at an even share.
pub(super) fn wins(ui: &mut Ui, teams: &[Team], summary: &Summary) {
    let (rivals, WinScale { even, widest }) = (summary.rivals(), WinScale::of(summary));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, side) in rivals.iter().enumerate().take(MOST_BARS) {
        let (row, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), if rivals.len() > 4 { 19.0 } else { 34.0 }),
            Sense::hover(),
        );
        let words = format!(
            "{}: {:.1} %, from {:.1} to {:.1} %",
            side.name,
            side.rate * 100.0,
            side.low * 100.0,
            side.high * 100.0
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &words));
        let (painter, middle, x) = (ui.painter(), row.center().y, |share: f64| {
            egui::lerp(row.left() + 76.0..=row.right() - 54.0, (share / widest) as f32)
        });
        ui::paint_line(painter, row.left_center(), 72.0, &side.name, theme::regular(12.5), theme::ui().weak);
        painter.rect_filled(
            Rect::from_x_y_ranges(x(0.0)..=x(side.rate), row.shrink2(vec2(0.0, row.height() * 0.18)).y_range()),
            3,
            team_colour(teams, index),
        );
        painter.hline(x(side.low)..=x(side.high), middle, Stroke::new(2.0, theme::ui().text));
        if summary.sides.len() > 1 {
            painter.extend(egui::Shape::dashed_line(
                &[pos2(x(even), row.top()), pos2(x(even), row.bottom())],
                Stroke::new(1.0, theme::ui().weak),
                3.0,
                3.0,
            ));
        }
        painter.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            format!("{:.1} %", side.rate * 100.0),
            theme::regular(12.5),
            theme::ui().text,
        );
        response.on_hover_text(words);
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    if summary.sides.len() > 1 {
        ui::note(
            ui,
            format!(
                "Of decided matches. {:.1} % had no winner.",
                summary.draws as f64 * 100.0 / summary.matches.max(1) as f64
            ),
        );
    }
}

fn histogram(ui: &mut Ui, name: &str, axes: [&str; 2], bars: &[(i64, u64)], (width, scale): (i64, f64)) {
    let bar = |(at, count): &(i64, u64)| {
        Bar::new(*at as f64 / scale, *count as f64)
            .width(width as f64 / scale * 0.8)
            .fill(theme::ui().accent)
            .stroke(Stroke::NONE)
    };
    ui::plot(ui, name, axes, 130.0, |plot| plot.bar_chart(BarChart::new(axes[1], bars.iter().map(bar).collect())));
}

pub(super) fn lengths(ui: &mut Ui, summary: &Summary) {
    let width = summary.lengths.get(1).map_or(1, |second| second.0 - summary.lengths[0].0);
    histogram(ui, "Match length", ["minutes", "matches"], &summary.lengths, (width, 60.0));
}

pub(super) fn lost_runs(ui: &mut Ui, summary: &Summary, counting: &str) {
    let span =
        summary.lost_at.last().zip(summary.lost_at.first()).map_or(0, |(last, first)| last.0.saturating_sub(first.0));
    histogram(ui, "Where lost runs end", [counting, "runs"], &summary.lost_at, ((span / 40).max(1), 1.0));
}

/// A line for each team.
pub(super) fn over_time(
    ui: &mut Ui,
    unit: &str,
    teams: &[Team],
    summary: &Summary,
    values: fn(&arena_runtime::lab::Moment) -> &Vec<f64>,
) {
    ui::plot(ui, &format!("{unit} over time"), ["minutes", unit], 150.0, |plot| {
        for team in 0..teams.len().max(1) {
            let points: Vec<[f64; 2]> = summary
                .over_time
                .iter()
                .filter_map(|moment| Some([f64::from(moment.seconds) / 60.0, *values(moment).get(team)?]))
                .collect();
            plot.line(
                Line::new(teams.get(team).map_or("The leader", |team| &team.name), points)
                    .color(team_colour(teams, team))
                    .width(2.0),
            );
        }
    });
}

/// A line through the middles of some ranges, each of which is at a place along the bottom.
pub(super) fn band(ui: &mut Ui, name: &str, axes: [&str; 2], colour: Color32, ranges: &[(f64, [f64; 3])], rule: f64) {
    ui::plot(ui, name, axes, 150.0, |plot| {
        for pair in ranges.windows(2) {
            let [(from, [_, low, high]), (to, [_, next_low, next_high])] = [pair[0], pair[1]];
            plot.polygon(
                egui_plot::Polygon::new("", vec![[from, low], [to, next_low], [to, next_high], [from, high]])
                    .fill_color(colour.gamma_multiply(0.2))
                    .stroke(Stroke::new(0.01, Color32::TRANSPARENT))
                    .allow_hover(false),
            );
        }
        plot.hline(
            egui_plot::HLine::new("Even", rule).color(theme::ui().weak).style(egui_plot::LineStyle::dashed_dense()),
        );
        plot.line(
            Line::new(name, ranges.iter().map(|(at, [middle, ..])| [*at, *middle]).collect::<Vec<_>>())
                .color(colour)
                .width(2.0),
        );
    });
}

pub(super) fn table(ui: &mut Ui, table: &Table) {
    ui.spacing_mut().interact_size.y = 18.0;
    egui::Grid::new(table.title).striped(true).min_col_width(64.0).spacing([14.0, 4.0]).show(ui, |ui| {
        table.columns.iter().for_each(|column| _ = ui.weak(column));
        ui.end_row();
        for row in &table.rows {
            row.iter().for_each(|entry: &Entry| _ = ui.label(entry.to_string()));
            ui.end_row();
        }
    });
    ui.spacing_mut().interact_size.y = theme::ROW;
}
