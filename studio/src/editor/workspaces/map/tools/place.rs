//! Clicking markers into place.

use super::{CanvasFrame, Toolbox};
use crate::editor::actions::{Dialog, Placement, commands};
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::pins::Pin;
use crate::ui::theme;
use arena_content::mechanics::TeamUse;
use arena_content::units::Point;
use arena_content::{Plan, Ref, words};
use egui::{CursorIcon, Stroke, StrokeKind};

impl Toolbox {
    pub(super) fn place_marker(&self, frame: &CanvasFrame, cx: &mut PanelContext) -> String {
        let Some((kind, ground)) = cx.project.catalog().marker_type(self.kind).zip(cx.project.ground(frame.map)) else {
            return String::new();
        };
        let teams = frame.plan.map_or(&[][..], Plan::teams);
        let team = self.team.filter(|team| kind.team != TeamUse::Never && team.index() < teams.len());
        let need = frame.plan.zip(self.need);
        let noun = need
            .and_then(|(plan, need)| plan.mode.needs.get(need))
            .map_or(kind.noun(), |need| need.name.to_lowercase());
        let what = team.map_or(format!("a new {noun}"), |team| words::possessive(&teams[team.index()].name, &noun));
        let hint = format!("Click to place {what} · Esc stops");
        // With no pointer, Enter places it in the middle of the view, for the arrows to move.
        let entered = frame.canvas.has_focus() && commands::key_pressed(frame.ui, egui::Key::Enter);
        let Some(at) = frame
            .place_under_pointer()
            .or(entered.then_some(frame.viewport.centre))
            .map(|place| self.snapped(place - 0.5) + Point(0.5, 0.5))
            .filter(|at| ground.grid().contains(at.cell()))
        else {
            return hint;
        };
        let need = need.map(|(plan, need)| (plan.arena.mode, need));
        let (cell, placement) = (at.cell(), Placement { kind: kind.name, at, team, holding: None, need });
        let marker = placement.marker(cx.project, frame.map);
        let on_floor = ground.grid().is_floor(cell) || kind.footing == arena_content::mechanics::Footing::Anywhere;
        let outline = Stroke::new(1.5, if on_floor { theme::DARK.text } else { theme::DARK.red });
        frame.painter.rect_stroke(frame.viewport.cell_rect(cell), 0, outline, StrokeKind::Outside);
        let mut ghost = frame.painter.clone();
        ghost.set_opacity(0.6);
        let mirror = self.mirror(cx.project, frame.map, frame.plan);
        for shown in
            mirror.iter().flat_map(|mirror| mirror.images(&marker)).map(|(_, image)| image).chain([marker.clone()])
        {
            Pin::new(Ref::random(), &shown, Some(kind), shown.team, teams).paint(&ghost, frame.viewport, false);
        }
        frame.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        if frame.canvas.clicked() && kind.asks_for.is_some() {
            cx.ask(Dialog::FirstRecord(placement));
        } else if frame.canvas.clicked() {
            cx.ask(placement.request(cx.project, frame.map));
        }
        if on_floor { hint } else { "Nobody can stand here: choose open floor".to_owned() }
    }
}
