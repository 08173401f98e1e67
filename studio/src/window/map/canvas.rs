//! The map itself, with the tool bar over it.

use super::markers::Pin;
use super::overlay::{Overlay, Walks};
use super::tools::{Scene, Tool, Toolbox};
use crate::look::{self, theme};
use crate::render::{Camera, GroundPainter, Lens, Showing};
use crate::window::context::Context;
use crate::window::menu::key_pressed;
use arena_content::grid::{Cell, Grid, Terrain};
use arena_content::records::Map;
use arena_content::{Plan, Ref, Vec2};
use arena_runtime::lab::HeatKind;
use egui::{Align2, EventFilter, Key, Painter, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use std::collections::HashMap;

/// The zoom, in points a cell, that reads as 100 %.
const FULL_SIZE: f32 = 32.0;

pub struct Layers {
    pub art: bool,
    pub walls: bool,
    pub ranges: bool,
    pub names: bool,
    pub other_markers: bool,
    /// From the selected arena's last run in the Lab.
    pub heat: Option<HeatKind>,
}

impl Default for Layers {
    fn default() -> Layers {
        Layers { art: true, walls: true, ranges: true, names: false, other_markers: true, heat: None }
    }
}

#[derive(Default)]
pub struct Canvas {
    pub layers: Layers,
    pub status: String,
    /// A place to bring into view.
    pub reveal: Option<Vec2>,
    pub walks: Walks,
    preview: super::overlay::Preview,
    cameras: HashMap<Ref<Map>, Camera>,
    fit: bool,
    ground: GroundPainter,
    heat: crate::render::HeatMap,
}

impl Canvas {
    pub fn fit(&mut self) {
        self.fit = true;
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, map: Ref<Map>, plan: Option<&Plan>, tools: &mut Toolbox) {
        let project = cx.project;
        let Some(ground) = project.ground(map) else { return };
        let (canvas, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map canvas"));
        if canvas.clicked() || canvas.drag_stopped() {
            canvas.request_focus();
        }
        let keys = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, keys));

        let camera = self.cameras.entry(map).or_default();
        if std::mem::take(&mut self.fit) || key_pressed(ui, Key::F) {
            *camera = Camera::default();
        }
        let lens = camera.lens(canvas.rect, ground);
        if let Some(point) = self
            .reveal
            .take()
            .filter(|point| lens.zoom < 10.0 || !canvas.rect.shrink(40.0).contains(lens.to_screen(*point)))
        {
            camera.look_at(point, lens.zoom.max(14.0));
        }
        let lens = camera.lens(canvas.rect, ground);

        let showing = Showing { art: self.layers.art, walls: self.layers.walls || tools.tool == Tool::Paint };
        self.ground.paint(&painter, lens, (project, map), cx.pictures, showing);
        if let Some((kind, kept)) = self
            .layers
            .heat
            .zip(plan)
            .and_then(|(kind, plan)| Some((kind, cx.runs.of(cx.store, plan.id).first().cloned()?)))
        {
            self.heat.paint(&painter, lens, &kept.run, kind);
        }
        let mut pins = Pin::all(project, map, plan);
        let selected = |pin: &Pin| cx.selection.marker == Some(pin.id);
        pins.retain(|pin| pin.live || self.layers.other_markers || selected(pin));
        let overlay = Overlay { painter: &painter, lens, project };
        plan.filter(|_| self.layers.ranges)
            .into_iter()
            .for_each(|plan| self.preview.of(project, plan).iter().for_each(|circle| overlay.circle(circle)));
        for pin in pins.iter().filter(|pin| pin.live || selected(pin)) {
            if self.layers.ranges || selected(pin) {
                overlay.range(pin);
                overlay.links(pin, selected(pin));
            }
            self.walks.of(project, pin.id, pin.marker).inspect(|walk| overlay.lane(pin, walk, selected(pin)));
        }
        pins.iter().for_each(|pin| pin.paint(&painter, lens, selected(pin)));
        let named = |pin: &&Pin| {
            selected(pin) || pin.live && (self.layers.names || pin.kind.is_some_and(|kind| kind.objective))
        };
        pins.iter().filter(named).for_each(|pin| pin.paint_name(&painter, lens));

        let hint = tools.work(&Scene { ui, canvas: &canvas, painter: &painter, lens, map, plan, pins: &pins }, cx);
        paint_hint(&painter, canvas.rect, hint);
        // After the tool, which may have claimed the drag.
        let steered = camera.steer(ui, &canvas, ground, tools.leaves_drags_free());
        let status = status(lens, ground.grid(), canvas.hover_pos());
        if (steered.centre, steered.zoom) != (lens.centre, lens.zoom) || status != self.status {
            ui.ctx().request_repaint();
        }
        self.status = status;
        self.tool_bar(ui, canvas.rect, plan.is_some(), tools);
    }

    fn tool_bar(&mut self, ui: &mut Ui, canvas: Rect, has_arena: bool, tools: &mut Toolbox) {
        let bar = &mut ui.new_child(UiBuilder::new().max_rect(canvas.shrink(12.0)));
        bar.horizontal(|ui| {
            for (tool, name, key) in
                [(Tool::Select, "Select", "V"), (Tool::Paint, "Paint", "B"), (Tool::Place, "Place", "P")]
            {
                let on = tools.tool == tool || tool == Tool::Place && tools.is_placing();
                let button = ui.add_enabled_ui(has_arena || tool != Tool::Place, |ui| look::toggle(ui, name, on)).inner;
                if button
                    .on_hover_text(format!("Key: {key}"))
                    .on_disabled_hover_text("Choose or add a mode first")
                    .clicked()
                {
                    tools.tool = tool;
                }
            }
            self.fit |=
                look::from_right(ui, |ui| ui.button("Fit")).on_hover_text("Show the whole map. Key: F").clicked();
        });
    }
}

fn paint_hint(painter: &Painter, canvas: Rect, hint: String) {
    if !hint.is_empty() {
        let text = painter.layout(hint, theme::regular(12.5), theme::TEXT, canvas.width() - 60.0);
        let place = Align2::CENTER_BOTTOM.anchor_size(canvas.center_bottom() - vec2(0.0, 20.0), text.size());
        painter.rect_filled(place.expand2(vec2(16.0, 7.0)), 14, egui::Color32::from_black_alpha(215));
        painter.galley(place.min, text, theme::TEXT);
    }
}

fn status(lens: Lens, grid: &Grid, pointer: Option<egui::Pos2>) -> String {
    let cell = pointer.map(|at| Cell::at(lens.to_map(at))).filter(|cell| grid.contains(*cell));
    let place = cell.map(|cell| {
        let ground = match grid.terrain(cell) {
            Terrain::Floor => "floor",
            Terrain::Wall => "wall",
            Terrain::Low => "low",
            Terrain::Void => "void",
        };
        format!("{}, {} · {ground} · ", cell.x, cell.y)
    });
    format!("{}{:.0} %", place.unwrap_or_default(), lens.zoom / FULL_SIZE * 100.0)
}
