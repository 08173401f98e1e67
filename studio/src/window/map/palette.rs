//! What to place or paint, for which team, and what the canvas shows.

use super::canvas::Layers;
use super::tools::{BRUSH_SIZES, Tool, Toolbox};
use super::tree::heading;
use crate::look::{self, Bullet, Row, theme};
use crate::render::terrain_colour;
use crate::window::context::Context;
use arena_content::Plan;
use arena_content::grid::Terrain;
use arena_content::mechanics::TeamUse;
use arena_runtime::lab::HeatKind;
use egui::{Margin, Ui};

const TERRAINS: [(Terrain, &str, &str); 4] = [
    (Terrain::Wall, "Wall", "Stops walking, sight and shots."),
    (Terrain::Floor, "Floor", "Can be walked on."),
    (Terrain::Low, "Water or low cover", "Stops walking only."),
    (Terrain::Void, "Void", "Whoever steps or is pushed in dies."),
];

pub fn show(ui: &mut Ui, cx: &mut Context, plan: Option<&Plan>, tools: &mut Toolbox, layers: &mut Layers) {
    let Some(map) = cx.selection.map.and_then(|map| cx.project.get(map)) else { return };
    match plan {
        _ if tools.tool == Tool::Paint => brushes(ui, tools),
        Some(plan) => markers(ui, plan, tools),
        None => {}
    }
    heading(ui, "Show");
    inset(ui, |ui| {
        if !map.art.layers.is_empty() {
            ui.checkbox(&mut layers.art, "Map art");
            ui.checkbox(&mut layers.walls, "Walls over the art");
        }
        ui.checkbox(&mut layers.ranges, "Ranges and links");
        ui.checkbox(&mut layers.names, "Marker names");
        ui.checkbox(&mut layers.other_markers, "Other modes’ markers");
        if plan.is_some_and(|plan| !cx.runs.of(cx.store, plan.id).is_empty()) {
            let choice =
                |kind: Option<HeatKind>| look::Choice::plain(kind.map_or("No heat map", |kind| kind.words().0));
            let choices =
                || [None].into_iter().chain(HeatKind::ALL.map(Some)).map(|kind| (kind, choice(kind))).collect();
            layers.heat = look::picker(ui, "Heat map", &choice(layers.heat), choices).unwrap_or(layers.heat);
        }
    });
}

fn inset(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    egui::Frame::new().inner_margin(Margin::symmetric(8, 0)).show(ui, add);
}

fn brushes(ui: &mut Ui, tools: &mut Toolbox) {
    heading(ui, "Paint with");
    for (terrain, text, help) in TERRAINS {
        let bullet = Bullet::Icon("wall".to_owned(), terrain_colour(terrain).lerp_to_gamma(theme::TEXT, 0.2));
        if (Row { text, bullet, selected: tools.terrain == terrain, ..Row::default() })
            .show(ui)
            .on_hover_text(help)
            .clicked()
        {
            tools.terrain = terrain;
        }
    }
    heading(ui, "Brush size");
    inset(ui, |ui| {
        ui.horizontal(|ui| {
            for reach in BRUSH_SIZES {
                if look::toggle(ui, &(reach * 2 + 1).to_string(), tools.reach == reach).clicked() {
                    tools.reach = reach;
                }
            }
        });
    });
}

fn markers(ui: &mut Ui, plan: &Plan, tools: &mut Toolbox) {
    heading(ui, &format!("Place for {}", plan.mode.name));
    for (index, kind) in plan.marker_types.iter().enumerate() {
        let (selected, aside) = (tools.is_placing() && tools.kind == kind.name, &(index + 1).to_string());
        let row = Row { text: kind.label, bullet: Bullet::icon(kind.icon), aside, selected, ..Row::default() };
        if row.show(ui).on_hover_text(kind.help()).clicked() {
            tools.place(kind.name, tools.team);
        }
    }
    let team_use = plan.marker_types.iter().find(|kind| kind.name == tools.kind).map(|kind| kind.team);
    if plan.teams().len() < 2 || team_use == Some(TeamUse::Never) {
        return;
    }
    heading(ui, "For team");
    let teams =
        plan.numbered_teams().map(|(number, team)| (Some(number), team.name.as_str(), theme::colour(team.colour)));
    let teams: Vec<_> =
        teams.chain((team_use == Some(TeamUse::Optional)).then_some((None, "Shared", theme::NEUTRAL))).collect();
    for pair in teams.chunks(2) {
        let width = (ui.available_width() - 6.0) / 2.0;
        ui.horizontal(|ui| {
            for &(team, text, colour) in pair {
                let row = Row { text, bullet: Bullet::Dot(colour), selected: tools.team == team, ..Row::default() };
                if look::column(ui, width, |ui| row.show(ui)).clicked() {
                    tools.place(tools.kind, team);
                }
            }
        });
    }
}
