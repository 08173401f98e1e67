//! The Map workspace: maps and the palette on the left, the canvas, and the checklist or the wizard on the right.

mod analysis;
mod canvas;
mod card;
mod checklist;
mod commands;
mod inspector;
mod links;
mod list;
mod minimap;
mod mode_list;
mod overlay;
mod palette;
mod tactics;
mod tile_palette;
mod tool_bar;
mod tools;
mod tree;
mod wizard;

use crate::editor::actions::{AppAction, Dialog, MapCommand, ProjectAction, Tool};
use crate::editor::panels::context::{PanelContext, Selection};
use crate::ui::{self, Scrolling, theme};
use arena_content::import::Report;
use arena_content::records::{Arena, Map, Marker};
use arena_content::{Plan, Ref, Vec2};
use canvas::Canvas;
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use inspector::Inspector;
use tools::Toolbox;
use wizard::Wizard;

#[derive(Default)]
pub struct MapWorkspace {
    canvas: Canvas,
    tools: Toolbox,
    inspector: Inspector,
    wizard: Option<Wizard>,
    list: list::MarkerList,
    /// Those that are to be carried out in the next frame.
    pub commands: Vec<MapCommand>,
    clipboard: Vec<(Ref<Marker>, Marker)>,
}

impl MapWorkspace {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let project = cx.project;
        let plan = cx.selection.arena.and_then(|arena| Plan::new(project, arena).ok());
        let plan = plan.as_ref();
        self.tools.suit(cx, plan);
        std::mem::take(&mut self.commands).into_iter().for_each(|command| self.carry_out(ui, cx, plan, command));
        if let Some(wizard) = self.wizard.as_mut().filter(|wizard| wizard.fills_the_window()) {
            CentralPanel::default().frame(theme::panel()).show(ui, |ui| {
                wizard.show_buttons(ui, cx);
                wizard.show(ui, cx, plan, &mut self.tools);
            });
            return;
        }
        let narrow = ui.available_width() < 1200.0;
        Panel::left("maps")
            .resizable(false)
            .exact_size(if narrow { 200.0 } else { 236.0 })
            .frame(theme::panel().inner_margin(8))
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                tree::show(ui, cx, ui.available_height() - palette::essential_height(plan));
                if !self.list.show(ui, cx, plan, &mut self.tools) {
                    ScrollArea::vertical()
                        .id_salt(self.tools.tool == Tool::Paint)
                        .auto_shrink(false)
                        .page(ui, |ui| palette::show(ui, cx, plan, &mut self.tools, &mut self.canvas.layers));
                }
            });
        let backdrop = CentralPanel::default().frame(theme::backdrop());
        let Some(map) = cx.selection.map else {
            backdrop.show(ui, |ui| no_maps(ui, cx));
            return;
        };
        Panel::right("inspector")
            .resizable(false)
            .exact_size(if narrow { 340.0 } else { 380.0 })
            .frame(theme::panel())
            .show(ui, |ui| {
                if let Some(wizard) = &mut self.wizard {
                    wizard.show_buttons(ui, cx);
                }
                card::show(ui, cx, plan, &mut self.tools, &mut self.canvas.walks);
                match &mut self.wizard {
                    Some(wizard) => wizard.show(ui, cx, plan, &mut self.tools),
                    None => self.inspector.show(ui, cx, plan, &mut self.tools),
                }
            });
        backdrop.show(ui, |ui| self.canvas.show(ui, cx, map, plan, &mut self.tools));
        if let Some(mirror) = self.tools.mirror(project, map, plan) {
            for action in cx.actions.iter_mut() {
                if let AppAction::Edit(request) = action {
                    reflect(&mirror, request);
                }
            }
        }
    }

    /// The cell under the pointer, and the zoom.
    pub fn status(&self) -> &str {
        &self.canvas.status
    }

    pub fn reveal_point(&mut self, point: Vec2) {
        self.canvas.reveal = Some(point);
    }

    pub fn reveal_setting(&mut self, field: String) {
        match &mut self.wizard {
            Some(wizard) => wizard.reveal(field),
            None => self.inspector.reveal(field),
        }
    }

    pub fn start_wizard(&mut self, map: Ref<Map>) {
        self.wizard = Some(Wizard::new(map));
        self.tools.put_down();
    }

    pub fn report_import(&mut self, report: Report) {
        if let Some(wizard) = &mut self.wizard {
            wizard.imported = Some(report);
        }
    }

    pub fn wizard_is_about(&self, selection: Selection) -> bool {
        self.wizard.as_ref().is_some_and(|wizard| (Some(wizard.map), wizard.arena) == (selection.map, selection.arena))
    }

    /// If a wizard was open, gives the arena that it had made, if any.
    pub fn end_wizard(&mut self) -> Option<Option<Ref<Arena>>> {
        let wizard = self.wizard.take()?;
        self.inspector = Inspector::default();
        self.tools.put_down();
        Some(wizard.arena)
    }
}

/// Whichever tool, card or fix made an edit, the other side of a symmetric map gets it too.
fn reflect(mirror: &arena_content::layout::Mirror, request: &mut ProjectAction) {
    match request {
        ProjectAction::Commit(transaction) => *transaction = mirror.follow(std::mem::take(transaction)),
        ProjectAction::All(requests) => requests.iter_mut().for_each(|request| reflect(mirror, request)),
        _ => {}
    }
}

fn no_maps(ui: &mut Ui, cx: &mut PanelContext) {
    ui.add_space(ui.available_height() * 0.3);
    ui::centred(ui, 440.0, |ui| {
        ui::title(ui, "Every arena starts with a map");
        if ui::choice_card(
            ui,
            "map-trifold",
            "Import a map",
            "From Tiled or LDtk, a text grid, or an image of the walls. You can also drop the file here.",
            false,
        )
        .clicked()
        {
            cx.ask(Dialog::ImportMap);
        }
        if ui::choice_card(ui, "paint-brush", "Start a blank map", "Open floor to paint your own walls on.", false)
            .clicked()
        {
            cx.ask(Dialog::BlankMap);
        }
    });
}
