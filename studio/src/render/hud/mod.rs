//! What is laid over a match: the score bar, the feed, callouts and the scoreboard.

mod scoreboard;

pub use scoreboard::scoreboard;

use super::Stage;
use crate::look::{icons, theme};
use arena_runtime::View;
use arena_runtime::view::SideView;
use egui::{Align, Align2, Area, Color32, Frame, Id, Label, Layout, Margin, Rect, RichText, Ui, vec2};

/// Where there are no teams, the score bar shows this many leaders.
const LEADERS: usize = 4;

fn plate() -> Frame {
    Frame::new()
        .fill(theme::CANVAS.gamma_multiply(0.85))
        .corner_radius(theme::RADIUS)
        .inner_margin(Margin::symmetric(10, 4))
}

/// Pins a group of widgets to a corner or an edge of the screen.
pub fn pin<R>(ui: &Ui, screen: Rect, name: &str, at: Align2, down: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let place = at.pos_in_rect(&screen.shrink(10.0)) + vec2(0.0, down);
    let area =
        Area::new(Id::unique(("hud", name))).pivot(at).fixed_pos(place).constrain_to(screen).accessible_name(name);
    let add = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().interact_size.y = 18.0;
        add(ui)
    };
    area.interactable(at == Align2::CENTER_CENTER).fade_in(false).show(ui.ctx(), add).inner
}

pub fn show(ui: &Ui, screen: Rect, stage: &Stage) {
    pin(ui, screen, "Score", Align2::CENTER_TOP, 0.0, |ui| score_bar(ui, &stage.view));
    pin(ui, screen, "Objectives", Align2::CENTER_TOP, 46.0, |ui| badges(ui, &stage.view));
    pin(ui, screen, "Feed", Align2::RIGHT_TOP, 46.0, |ui| feed(ui, stage));
    let callout = stage.callout.as_ref().map(|line| (&line.text, line.colour));
    let banner = stage.view.banner.as_ref().map(|text| (text, None));
    let over = matches!(stage.view.phase, arena_runtime::world::Phase::Over(_));
    if let Some((text, colour)) = banner.or(callout).filter(|_| !over) {
        pin(ui, screen, "Callout", Align2::CENTER_TOP, 84.0, |ui| {
            plate().show(ui, |ui| {
                ui.label(RichText::new(text).font(theme::strong(20.0)).color(colour.unwrap_or(theme::TEXT)))
            })
        });
    }
    if stage.view.banner.is_some() && !over {
        pin(ui, screen, "Goal", Align2::CENTER_TOP, 122.0, |ui| plate().show(ui, |ui| ui.label(&stage.view.goal)));
    }
}

fn score_bar(ui: &mut Ui, view: &View) {
    let mut sides: Vec<&SideView> = view.sides.iter().collect();
    if !view.teams {
        sides.sort_by_key(|side| -side.count);
        sides.truncate(LEADERS);
    }
    let score = |ui: &mut Ui, side: &SideView| {
        let colour = theme::colour(side.colour);
        ui.label(RichText::new(&side.name).color(colour));
        ui.label(RichText::new(side.count.to_string()).font(theme::strong(22.0)).color(colour));
        ui.add_space(8.0);
    };
    let (left, right) = sides.split_at(sides.len().div_ceil(2));
    plate().inner_margin(Margin::symmetric(14, 4)).show(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(0.0, 32.0), Layout::left_to_right(Align::Center), |ui| {
            left.iter().for_each(|side| score(ui, side));
            let (clock, _) = ui.allocate_exact_size(vec2(84.0, 32.0), egui::Sense::hover());
            let target = view.target.map_or(view.counting.clone(), |target| format!("{target} {}", view.counting));
            ui.painter().text(
                clock.center_top(),
                Align2::CENTER_TOP,
                view.clock.clock(),
                theme::strong(16.0),
                theme::TEXT,
            );
            ui.painter().text(clock.center_bottom(), Align2::CENTER_BOTTOM, target, theme::regular(10.5), theme::WEAK);
            ui.add_space(8.0);
            right.iter().for_each(|side| score(ui, side));
        });
    });
}

fn badges(ui: &mut Ui, view: &View) {
    ui.horizontal(|ui| {
        for badge in &view.badges {
            plate().show(ui, |ui| {
                ui.label(icons::tinted(&badge.icon, 15.0, theme::colour(badge.colour)));
                ui.label(RichText::new(&badge.text).size(12.0).color(if badge.urgent {
                    theme::AMBER
                } else {
                    theme::WEAK
                }));
            });
        }
    });
}

fn feed(ui: &mut Ui, stage: &Stage) {
    ui.set_width(260.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.with_layout(Layout::top_down(Align::Max), |ui| {
        for line in &stage.feed {
            let colour = line.colour.map_or(theme::TEXT, |colour| colour.lerp_to_gamma(Color32::WHITE, 0.35));
            plate().show(ui, |ui| ui.add(Label::new(RichText::new(&line.text).size(12.5).color(colour)).truncate()));
        }
    });
}
