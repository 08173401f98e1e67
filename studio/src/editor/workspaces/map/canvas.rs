//! The map itself, with the tool bar over it.

use super::analysis::{Analysis, AnalysisOverlay, Subject};
use super::overlay::{Overlay, Preview, Walks};
use super::tactics::{Tactic, TacticsOverlay};
use super::tools::{CanvasFrame, Medium, Toolbox};
use crate::editor::actions::Tool;
use crate::editor::panels::context::PanelContext;
use crate::editor::panels::hatching;
use crate::editor::panels::pins::Pin;
use crate::ui::{HeatMap, theme};
use arena_content::grid::{Cell, Grid, Ground, Terrain};
use arena_content::mechanics::plain;
use arena_content::records::Map;
use arena_content::{Plan, Ref, Vec2};
use arena_player::render::{Camera, GroundLayers, GroundPainter, SpritePainter, Viewport};
use arena_runtime::lab::HeatKind;
use egui::{Align2, EventFilter, Painter, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use std::collections::{HashMap, HashSet};

/// The zoom, in points a cell, that reads as 100 %.
const FULL_SIZE: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Analysis(Analysis),
    Tactic(Tactic),
    /// From the selected arena's last run in the Lab.
    Heat(HeatKind),
}

pub struct Layers {
    pub art: bool,
    pub walls: bool,
    pub ranges: bool,
    pub names: bool,
    pub other_markers: bool,
    pub tint: Option<Tint>,
}

impl Default for Layers {
    fn default() -> Layers {
        Layers { art: true, walls: true, ranges: true, names: false, other_markers: true, tint: None }
    }
}

#[derive(Default)]
pub struct Canvas {
    pub layers: Layers,
    pub status: String,
    /// A place to bring into view, and what to multiply the zoom by.
    pub reveal: Option<Vec2>,
    pub zoom: Option<f32>,
    /// The cell under the pointer, or else in the middle of the view.
    pub focus: Option<Cell>,
    pub walks: Walks,
    preview: Preview,
    /// Each with the size of the map that it was set up for.
    cameras: HashMap<Ref<Map>, (Camera, Vec2)>,
    fit: bool,
    ground: GroundPainter,
    heat: HeatMap,
    analysis: AnalysisOverlay,
    tactics: TacticsOverlay,
}

impl Canvas {
    pub fn fit(&mut self) {
        self.fit = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        map: Ref<Map>,
        plan: Option<&Plan>,
        tools: &mut Toolbox,
    ) {
        let project = cx.project;
        let Some((record, ground)) = project.get(map).zip(project.ground(map)) else { return };
        let whole = ui.available_rect_before_wrap();
        ui.add_space(super::tool_bar::extra_height(whole.width()));
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
        if canvas.clicked() || canvas.drag_stopped() {
            canvas.request_focus();
        }
        let keys = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, keys));
        let (size, mut camera) = (ground.grid().size(), self.aimed_camera(map, ground, canvas.rect));
        let viewport = camera.viewport(canvas.rect, ground);
        let paints_tiles = matches!(tools.medium, Medium::Tiles { .. });
        let (art, walls) = (self.layers.art, if tools.tool == Tool::Paint { !paints_tiles } else { self.layers.walls });
        self.ground.paint(&painter, viewport, (project, map), cx.pictures, GroundLayers { art, walls });
        if art && walls {
            hatching::low_terrain(&painter, viewport, project, map);
        }
        if self.layers.art {
            GroundPainter::paint_above(&painter, viewport, (project, map), cx.pictures);
        }
        // Dimmed, so that ranges, lanes and overlays stand out.
        if self.layers.art && tools.tool != Tool::Paint && !record.has_art() {
            painter.rect_filled(viewport.map_rect(size), 0, egui::Color32::from_black_alpha(60));
        }
        let pointer =
            canvas.hover_pos().map(|at| viewport.to_map(at)).filter(|at| ground.grid().contains(Cell::at(*at)));
        let origin = cx.selection.marker.and_then(|id| Some(project.get(id)?.at.vec2())).or(pointer);
        let remark = self.paint_tint(
            &painter,
            viewport,
            cx,
            &Subject { project, map: record, ground, plan, origin, pointer: pointer.map(Cell::at) },
        );
        let (mut pins, chosen): (_, HashSet<_>) =
            (Pin::all(project, map, plan), tools.chosen.iter().copied().collect());
        pins.retain(|pin| pin.live || self.layers.other_markers || chosen.contains(&pin.id));
        self.paint_markers(&Overlay { painter: &painter, viewport, project }, cx, plan, &pins, &|pin| {
            chosen.contains(&pin.id)
        });
        let hint =
            tools.work(&CanvasFrame { ui, canvas: &canvas, painter: &painter, viewport, map, plan, pins: &pins }, cx);
        let cropped = !camera.is_fitted() && !canvas.rect.contains_rect(viewport.map_rect(size));
        let beside_the_minimap =
            canvas.rect.with_max_x(canvas.rect.right() - if cropped { super::minimap::SIDE } else { 0.0 });
        paint_hint(
            ui,
            &painter,
            beside_the_minimap,
            [remark, hint].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"),
        );

        self.ground
            .texture()
            .filter(|_| cropped)
            .and_then(|terrain| super::minimap::show(ui, viewport, terrain, size, &pins))
            .inspect(|place| camera.look_at(*place, viewport.zoom));
        // After the tool, which may have claimed the drag.
        let steered = camera.steer(ui, &canvas, ground, tools.leaves_drags_free());
        let status = status(viewport, ground.grid(), pointer.map(Cell::at));
        if (steered.centre, steered.zoom) != (viewport.centre, viewport.zoom) || status != self.status {
            ui.ctx().request_repaint();
        }
        (self.status, self.focus) = (status, Some(Cell::at(pointer.unwrap_or(viewport.centre))));
        self.cameras.insert(map, (camera, size));
        self.fit |= super::tool_bar::show(ui, whole, cx, tools, &mut self.layers.tint);
    }

    /// The map's camera, once it has done what was asked of it since the last frame.
    fn aimed_camera(&mut self, map: Ref<Map>, ground: &Ground, screen: Rect) -> Camera {
        let fit = std::mem::take(&mut self.fit);
        let mut camera = self
            .cameras
            .get(&map)
            .filter(|(_, size)| !fit && *size == ground.grid().size())
            .map(|(camera, _)| *camera)
            .unwrap_or_default();
        let viewport = camera.viewport(screen, ground);
        self.zoom.take().inspect(|factor| camera.look_at(viewport.centre, viewport.zoom * factor));
        self.reveal
            .take()
            .filter(|point| viewport.zoom < 10.0 || !screen.shrink(40.0).contains(viewport.to_screen(*point)))
            .inspect(|point| camera.look_at(*point, viewport.zoom.max(14.0)));
        camera
    }

    fn paint_tint(
        &mut self,
        painter: &Painter,
        viewport: Viewport,
        cx: &mut PanelContext,
        subject: &Subject,
    ) -> String {
        match (self.layers.tint, subject.plan) {
            (Some(Tint::Analysis(analysis)), _) => return self.analysis.paint(painter, viewport, analysis, subject),
            (Some(Tint::Tactic(tactic)), _) => return self.tactics.paint(painter, viewport, tactic, subject),
            (Some(Tint::Heat(kind)), Some(plan)) => cx
                .runs
                .of(plan.id)
                .iter()
                .take(1)
                .for_each(|kept| self.heat.paint(painter, viewport, &kept.run, (kind, None))),
            _ => {}
        }
        String::new()
    }

    fn paint_markers(
        &mut self,
        overlay: &Overlay,
        cx: &mut PanelContext,
        plan: Option<&Plan>,
        pins: &[Pin],
        selected: &dyn Fn(&Pin) -> bool,
    ) {
        let Overlay { painter, viewport, project } = *overlay;
        let (crowded, primary) = (Pin::are_crowded(pins, viewport), |pin: &Pin| cx.selection.marker == Some(pin.id));
        pins.iter().filter(|pin| pin.is_painted()).for_each(|pin| overlay.patch(pin, cx.pictures, selected(pin)));
        for pin in pins.iter().filter(|pin| pin.live && pin.marker.kind.name == plain::DECOR) {
            SpritePainter { project, pictures: cx.pictures }.ornament(
                painter,
                viewport,
                pin.marker.at.vec2(),
                &pin.marker.settings(),
            );
        }
        if let Some(arena) = cx.selection.arena.filter(|_| self.layers.ranges) {
            self.preview.of(painter.ctx(), cx.project, arena).iter().for_each(|circle| overlay.circle(circle));
        }
        let near = viewport.screen.expand(viewport.screen.height() / 2.0);
        for pin in pins.iter().filter(|pin| pin.live || selected(pin)) {
            if self.layers.ranges
                && !crowded
                && (pins.len() < 500 || near.contains(viewport.to_screen(pin.marker.at.vec2())))
                || primary(pin)
            {
                overlay.range(pin);
                overlay.links(pin, plan, primary(pin));
            }
            if pin.kind.is_some_and(|kind| kind.path.is_some()) {
                self.walks.of(project, pin.id, pin.marker).inspect(|walk| overlay.lane(pin, walk, primary(pin)));
            }
        }
        Pin::paint_all(pins, painter, viewport, selected);
        let named = |pin: &&Pin| primary(pin) || !crowded && pin.live && (self.layers.names || pin.is_objective());
        pins.iter().filter(named).for_each(|pin| pin.paint_name(painter, viewport));
    }
}

fn paint_hint(ui: &Ui, painter: &Painter, canvas: Rect, hint: String) {
    if !hint.is_empty() {
        let text = painter.layout(hint.clone(), theme::regular(12.5), theme::DARK.text, canvas.width() - 60.0);
        let place = Align2::CENTER_BOTTOM.anchor_size(canvas.center_bottom() - vec2(0.0, 20.0), text.size());
        painter.rect_filled(place.expand2(vec2(16.0, 7.0)), 14, egui::Color32::from_black_alpha(215));
        painter.galley(place.min, text, theme::DARK.text);
        ui.interact(place, ui.scope_id().with("hint"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &hint));
    }
}

fn status(viewport: Viewport, grid: &Grid, pointer: Option<Cell>) -> String {
    let place = pointer.map(|cell| {
        let ground = match grid.terrain(cell) {
            Terrain::Floor => "floor",
            Terrain::Wall => "wall",
            Terrain::Low => "low",
            Terrain::Void => "void",
        };
        format!("{}, {} · {ground} · ", cell.x, cell.y)
    });
    format!("{}{:.0} %", place.unwrap_or_default(), viewport.zoom / FULL_SIZE * 100.0)
}
