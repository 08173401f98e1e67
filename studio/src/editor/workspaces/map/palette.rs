//! What to place or paint, for which team, and what the canvas shows.

use super::canvas::Layers;
use super::tools::{BRUSH_SIZES, Medium, Toolbox};
use super::tree::heading;
use crate::editor::actions::{Brush, Tool};
use crate::editor::panels::context::PanelContext;
use crate::ui::{self, Bullet, Row, theme};
use arena_content::grid::Terrain;
use arena_content::mechanics::devices::{PATCH, is_device};
use arena_content::mechanics::{MarkerType, TeamUse};
use arena_content::records::{Map, Surface, Theme};
use arena_content::{Plan, Project, Transaction, stock};
use arena_player::render::terrain_colour;
use egui::{Margin, Ui};
use tap::Tap;

const TERRAINS: [(Terrain, &str, &str); 4] = [
    (Terrain::Wall, "Wall", "Stops walking, sight and shots."),
    (Terrain::Floor, "Floor", "Can be walked on."),
    (Terrain::Low, "Water or low cover", "Stops walking only."),
    (Terrain::Void, "Void", "Whoever steps or is pushed in dies."),
];

/// The height of its tabs, the mode's markers, the teams and the first devices, which the list of maps leaves room for.
pub fn essential_height(plan: Option<&Plan>) -> f32 {
    let offered = plan
        .map_or(0, |plan| plan.marker_types.iter().filter(|kind| is_the_modes(kind)).count() + plan.mode.needs.len());
    260.0 + offered as f32 * (theme::ROW + 1.0)
}

/// Whether it is one of the author's own, which belong to no mode.
fn is_plain(kind: &MarkerType) -> bool {
    arena_content::mechanics::plain::ALL.contains(&kind.name)
}

pub(super) fn is_the_modes(kind: &MarkerType) -> bool {
    !is_plain(kind) && !is_device(kind.name)
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, plan: Option<&Plan>, tools: &mut Toolbox, layers: &mut Layers) {
    let Some(map) = cx.selection.map.and_then(|map| cx.project.get(map)) else { return };
    if tools.tool == Tool::Paint {
        brushes(ui, cx, tools)
    } else {
        markers(ui, cx.project, plan, tools)
    }
    if tools.tool != Tool::Paint {
        ui.add_space(4.0);
        inset(ui, |ui| _ = ui::choose(ui, "Snap", &mut tools.snap, SNAPS));
    }
    heading(ui, "Theme");
    in_pairs(ui, &Theme::NAMED, |ui, &(theme, text)| {
        if (Row { text, selected: map.theme() == theme, ..Row::default() }).show(ui).clicked() {
            let themed = map.clone().tap_mut(|map| map.theme = Some(theme));
            cx.commit(
                cx.selection
                    .map
                    .map(|id| Transaction::new(format!("Change the theme of {}", map.name)).put(id, &themed)),
            );
            layers.art = true;
        }
    });
    if map.has_art() {
        inset(ui, |ui| ui::note(ui, "It shows only where the map’s own art does not, and where you paint."));
    }
    heading(ui, "Show");
    inset(ui, |ui| {
        ui.checkbox(&mut layers.art, "Map art");
        if map.has_art() {
            ui.checkbox(&mut layers.walls, "Walls over the art");
        }
        ui.checkbox(&mut layers.ranges, "Ranges and links");
        ui.checkbox(&mut layers.names, "Marker names");
        ui.checkbox(&mut layers.other_markers, "Other modes’ markers");
    });
}

const BRUSHES: [(Brush, &str, &str); 5] = [
    (Brush::Freehand, "Brush", "paint-brush"),
    (Brush::Line, "Line", "line-segment"),
    (Brush::Rectangle, "Rectangle", "square"),
    (Brush::Ellipse, "Ellipse", "circle"),
    (Brush::Fill, "Fill", "paint-bucket"),
];
const SNAPS: [(f64, &str); 3] = [(1.0, "Snap to cells"), (0.5, "Snap to half cells"), (0.05, "No snapping")];

pub(super) fn inset(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    egui::Frame::new().inner_margin(Margin::symmetric(8, 0)).show(ui, add);
}

/// Rows side by side, two to a line.
fn in_pairs<T>(ui: &mut Ui, items: &[T], mut add: impl FnMut(&mut Ui, &T)) {
    let width = (ui.available_width() - 6.0) / 2.0;
    for pair in items.chunks(2) {
        ui.horizontal(|ui| pair.iter().for_each(|item| ui::column(ui, width, |ui| add(ui, item))));
    }
}

fn media(ui: &mut Ui, cx: &mut PanelContext, tools: &mut Toolbox) {
    let mut row = |ui: &mut Ui, medium, text: &str, bullet, help: &str| {
        if (Row { text, bullet, selected: tools.medium == medium, ..Row::default() })
            .show(ui)
            .on_hover_text(help)
            .clicked()
        {
            tools.medium = medium;
        }
    };
    heading(ui, "Paint with");
    for (terrain, text, help) in TERRAINS {
        let bullet = Bullet::Icon("wall".to_owned(), terrain_colour(terrain).lerp_to_gamma(theme::ui().text, 0.2));
        row(ui, Medium::Terrain(terrain), text, bullet, help);
    }
    if cx.selection.map.and_then(|map| cx.project.get(map)).is_some_and(Map::has_art) {
        let help =
            "For mending walls that were read wrongly. Otherwise what you paint is drawn over the art, in the theme.";
        inset(ui, |ui| _ = ui.checkbox(&mut tools.mends_the_import, "The art already shows it").on_hover_text(help));
    }
    heading(ui, "Surfaces");
    in_pairs(ui, &cx.project.all::<Surface>().collect::<Vec<_>>(), |ui, &(id, surface)| {
        let bullet = Bullet::Icon(surface.look.icon.0.clone(), theme::colour(surface.look.colour));
        row(
            ui,
            Medium::Surface(Some(id)),
            &surface.name,
            bullet,
            "Lies over the floor. What it does is set in the Database.",
        );
    });
    if cx.project.all::<Surface>().next().is_some() {
        row(ui, Medium::Surface(None), "No surface", Bullet::icon("eraser"), "Wipes any surface away.");
    } else if ui::link(ui, "Add lava, mud and the rest").clicked() {
        cx.commit(stock::surfaces(cx.project).ok());
    }
}

fn brushes(ui: &mut Ui, cx: &mut PanelContext, tools: &mut Toolbox) {
    let mut has_tiles = matches!(tools.medium, Medium::Tiles { .. });
    inset(ui, |ui| {
        ui.horizontal(|ui| {
            for (name, medium) in
                [("Terrain", Medium::Terrain(Terrain::Wall)), ("Tiles", Medium::Tiles { erases: false })]
            {
                let is_tiles = matches!(medium, Medium::Tiles { .. });
                if ui::toggle(ui, name, has_tiles == is_tiles).clicked() {
                    (tools.medium, has_tiles) = (medium, is_tiles);
                }
            }
        });
    });
    ui.add_space(4.0);
    if has_tiles {
        inset(ui, |ui| _ = ui::choose(ui, "Shape", &mut tools.brush, BRUSHES.map(|(brush, name, _)| (brush, name))));
        ui.add_space(4.0);
        tools.tiles.show(ui, cx);
    } else {
        media(ui, cx, tools);
        shapes(ui, tools);
    }
    sizes(ui, tools);
}

fn shapes(ui: &mut Ui, tools: &mut Toolbox) {
    heading(ui, "Shape");
    in_pairs(ui, &BRUSHES, |ui, &(brush, text, icon)| {
        if (Row { text, bullet: Bullet::icon(icon), selected: tools.brush == brush, ..Row::default() })
            .show(ui)
            .clicked()
        {
            tools.brush = brush;
        }
    });
}

fn sizes(ui: &mut Ui, tools: &mut Toolbox) {
    if matches!(tools.brush, Brush::Rectangle | Brush::Ellipse) {
        inset(ui, |ui| _ = ui.checkbox(&mut tools.filled, "Filled"));
    }
    heading(ui, "Width");
    inset(ui, |ui| {
        ui.horizontal(|ui| {
            for reach in BRUSH_SIZES {
                if ui::toggle(ui, &(reach * 2 + 1).to_string(), tools.reach == reach).clicked() {
                    tools.reach = reach;
                }
            }
        });
    });
}

fn markers(ui: &mut Ui, project: &Project, plan: Option<&Plan>, tools: &mut Toolbox) {
    let offered = Toolbox::offered(project, plan);
    let those = |belongs: fn(&MarkerType) -> bool| {
        offered.iter().copied().enumerate().filter(|(_, kind)| belongs(kind)).collect::<Vec<_>>()
    };
    let row = |ui: &mut Ui, tools: &mut Toolbox, kind: &MarkerType, aside: &str| {
        if (Row {
            text: kind.label,
            bullet: Bullet::icon(kind.icon),
            aside,
            selected: tools.holds(kind),
            ..Row::default()
        })
        .show(ui)
        .on_hover_text(kind.help())
        .clicked()
        {
            tools.pick(kind.name);
        }
    };
    if let Some(plan) = plan {
        heading(ui, &format!("Place for {}", plan.mode.name));
        those(is_the_modes).iter().for_each(|(index, kind)| row(ui, tools, kind, &(index + 1).to_string()));
        needs(ui, plan, tools);
        teams(ui, plan, tools);
    }
    devices(ui, project, &those(|kind| is_device(kind.name)), tools);
    heading(ui, "Custom markers");
    in_pairs(ui, &those(is_plain), |ui, (_, kind)| row(ui, tools, kind, ""));
}

fn devices(ui: &mut Ui, project: &Project, kinds: &[(usize, &MarkerType)], tools: &mut Toolbox) {
    if !kinds.is_empty() {
        heading(ui, "Devices");
    }
    let width = (ui.available_width() / 3.0).floor();
    for line in kinds.chunks(3) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (_, kind) in line {
                if ui::tile(ui, width, kind.icon, kind.label, tools.holds(kind)).on_hover_text(kind.help()).clicked() {
                    if kind.name == PATCH { tools.paint_a_surface(project) } else { tools.pick(kind.name) }
                }
            }
        });
    }
}

fn needs(ui: &mut Ui, plan: &Plan, tools: &mut Toolbox) {
    for (place, need) in plan.mode.needs.iter().enumerate() {
        let Some(kind) = plan.project.catalog().marker_type(&need.marker.name) else { continue };
        let icon = need.marker.settings.get("look").and_then(|look| look["icon"].as_str()).unwrap_or(kind.icon);
        let selected = tools.is_placing() && tools.need == Some(place);
        if (Row { text: &need.name, bullet: Bullet::icon(icon), selected, ..Row::default() })
            .show(ui)
            .on_hover_text(kind.help())
            .clicked()
        {
            tools.supply(place, need.owners(plan.teams().len())[0]);
        }
    }
}

fn teams(ui: &mut Ui, plan: &Plan, tools: &mut Toolbox) {
    let team_use = plan.marker_types.iter().find(|kind| kind.name == tools.kind).map(|kind| kind.team);
    if plan.teams().len() < 2 || team_use == Some(TeamUse::Never) {
        return;
    }
    heading(ui, "For team");
    let teams =
        plan.numbered_teams().map(|(number, team)| (Some(number), team.name.as_str(), theme::colour(team.colour)));
    let teams: Vec<_> =
        teams.chain((team_use == Some(TeamUse::Optional)).then_some((None, "Shared", theme::NEUTRAL))).collect();
    in_pairs(ui, &teams, |ui, &(team, text, colour)| {
        if (Row { text, bullet: Bullet::Dot(colour), selected: tools.team == team, ..Row::default() })
            .show(ui)
            .clicked()
        {
            (tools.tool, tools.team) = (Tool::Place, team);
        }
    });
}
