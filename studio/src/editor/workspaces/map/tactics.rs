//! Overlays of how a map plays: its rooms and chokepoints, the routes to each objective, and cover.

use super::analysis::{Subject, fighter};
use crate::editor::services::pending::{ByAddress, Pending};
use crate::ui::theme;
use arena_content::grid::analysis::{Analysis, Cover, Route};
use arena_content::grid::{Cell, Ground, Obstacles};
use arena_content::mechanics::SPAWN;
use arena_content::records::Arena;
use arena_content::{Plan, Project, Ref, Vec2, words};
use arena_player::render::{Viewport, WHOLE};
use egui::{Color32, ColorImage, Painter, Shape, Stroke, TextureHandle, TextureOptions, epaint::Hsva};
use std::sync::Arc;

/// Each costs a search of the whole map.
const MOST_OBJECTIVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Chokepoints,
    Routes,
    Cover,
}

impl Tactic {
    pub const ALL: [(Tactic, &str); 3] =
        [(Tactic::Chokepoints, "Chokepoints"), (Tactic::Routes, "Routes"), (Tactic::Cover, "Cover and sight lines")];
}

type Question = (ByAddress<Ground>, Option<(ByAddress<Project>, Ref<Arena>)>, f32);

#[derive(Default)]
pub(super) struct TacticsOverlay(Pending<Question, Findings>);

struct Findings {
    analysis: Arc<Analysis>,
    rooms: TextureHandle,
    sight_lines: Vec<[Vec2; 2]>,
    approaches: Vec<Approach>,
    /// Where the first two teams meet, on each way between them.
    meetings: Vec<Vec2>,
}

/// One team's ways to one place.
struct Approach {
    /// "Blue to Site A".
    name: String,
    colour: Color32,
    routes: Vec<Route>,
    overlooks: Vec<Cover>,
}

impl Findings {
    /// `sight` is in cells.
    fn new(ctx: &egui::Context, ground: &Ground, plan: Option<&Plan>, sight: f32) -> Findings {
        let grid = ground.grid();
        let bare = || Arc::new(Analysis::new(grid, &Obstacles::default()));
        let analysis = plan.map_or_else(bare, |plan| plan.analysis().clone());
        // Steps of the golden ratio keep neighbours' hues apart.
        let tint =
            |room: usize| Color32::from(Hsva::new((room as f32 * 0.618).fract(), 0.7, 0.9, 1.0)).gamma_multiply(0.35);
        let pixels = grid.cells().map(|cell| analysis.rooms.at(cell).map_or(Color32::TRANSPARENT, tint)).collect();
        let image = ColorImage::new([grid.width() as usize, grid.height() as usize], pixels);
        let mut findings = Findings {
            rooms: ctx.load_texture("rooms", image, TextureOptions::NEAREST),
            sight_lines: analysis.sight_lines(sight),
            approaches: Vec::new(),
            meetings: Vec::new(),
            analysis,
        };
        plan.into_iter().for_each(|plan| findings.add_routes(plan, sight));
        findings
    }

    /// With no objective, the teams' goal is each other.
    fn add_routes(&mut self, plan: &Plan, sight: f32) {
        let (analysis, objectives) = (&self.analysis, plan.markers.iter().filter(|placed| placed.is_a_goal()));
        let homes = plan.numbered_teams().map(|(number, team)| {
            (number, team, plan.of_team(SPAWN, number).map(|spawn| spawn.marker.at.vec2()).collect::<Vec<_>>())
        });
        let (homes, objectives): (Vec<_>, Vec<_>) = (homes.collect(), objectives.take(MOST_OBJECTIVES).collect());
        let mut add = |team: &arena_content::records::Team, from: &[Vec2], goal: &str, to: &[Vec2]| {
            let found = analysis.approaches(from, to, sight);
            let overlooks = found.iter().flat_map(|approach| approach.overlooks.clone()).collect();
            let routes = found.into_iter().map(|approach| approach.route).collect();
            self.approaches.push(Approach {
                name: format!("{} to {goal}", team.name),
                colour: theme::colour(team.colour),
                routes,
                overlooks,
            });
        };
        for objective in &objectives {
            let to = [objective.marker.at.vec2()];
            for (_, team, from) in homes.iter().filter(|(number, ..)| objective.team != Some(*number)) {
                add(team, from, &objective.marker.name, &to);
            }
        }
        if let [(_, first, from), (_, second, to), ..] = &homes[..] {
            if objectives.is_empty() {
                add(first, from, &second.name, to);
            }
            self.meetings =
                analysis.approaches(from, to, 0.0).iter().map(|approach| approach.route.halfway()).collect();
        }
    }

    fn chokepoints(&self, painter: &Painter, viewport: Viewport, subject: &Subject) -> String {
        let rooms = &self.analysis.rooms;
        painter.image(self.rooms.id(), viewport.map_rect(subject.ground.grid().size()), WHOLE, Color32::WHITE);
        for choke in &rooms.chokepoints {
            let colour = if choke.gate.is_some() { theme::DARK.amber } else { theme::DARK.red };
            painter.line_segment(choke.ends.map(|end| viewport.to_screen(end)), Stroke::new(3.0, colour));
        }
        let is_pointed_at =
            |at: Cell| subject.pointer.is_some_and(|pointer| pointer.centre().distance(at.centre()) < 2.0);
        match rooms.chokepoints.iter().find(|choke| is_pointed_at(choke.at)) {
            Some(choke) => format!("{:.1} m wide", f64::from(choke.width) * subject.map.cell_size.0),
            None => format!(
                "{} and {}",
                words::count(rooms.all.len(), "room", "rooms"),
                words::count(rooms.chokepoints.len(), "chokepoint", "chokepoints")
            ),
        }
    }

    fn routes(&self, painter: &Painter, viewport: Viewport) -> String {
        for Approach { colour, routes, .. } in &self.approaches {
            for (place, route) in routes.iter().enumerate() {
                let corners = route.walk.corners.iter().map(|corner| viewport.to_screen(*corner)).collect();
                painter.add(Shape::line(corners, Stroke::new(if place == 0 { 3.5 } else { 1.5 }, *colour)));
            }
        }
        for meeting in &self.meetings {
            painter.circle(viewport.to_screen(*meeting), 6.0, Color32::WHITE, Stroke::new(2.0, theme::DARK.canvas));
        }
        let Some(fewest) = self.approaches.iter().min_by_key(|approach| approach.routes.len()) else {
            return "This needs an arena with teams".to_owned();
        };
        format!(
            "Fewest: {}, with {} · White is where the teams meet",
            fewest.name,
            words::count(fewest.routes.len(), "route", "routes")
        )
    }

    fn cover(&self, painter: &Painter, viewport: Viewport) -> String {
        let on_screen = self.analysis.cover.iter().map(|cover| viewport.cell_rect(cover.at));
        for cell in on_screen.filter(|cell| viewport.screen.intersects(*cell) && cell.width() >= 2.0) {
            painter.rect_filled(cell, 0, theme::DARK.accent.gamma_multiply(0.45));
        }
        for line in &self.sight_lines {
            painter.extend(Shape::dashed_line(
                &line.map(|end| viewport.to_screen(end)),
                Stroke::new(1.5, theme::DARK.amber),
                8.0,
                5.0,
            ));
        }
        for overlook in self.approaches.iter().flat_map(|approach| &approach.overlooks) {
            painter.circle(
                viewport.to_screen(overlook.at.centre()),
                4.5,
                theme::DARK.green,
                Stroke::new(1.5, theme::DARK.canvas),
            );
        }
        "Blue is cover, and green overlooks an approach · Dashes are the longest sight lines".to_owned()
    }
}

impl TacticsOverlay {
    /// Gives what it has to say.
    pub fn paint(&mut self, painter: &Painter, viewport: Viewport, tactic: Tactic, subject: &Subject) -> String {
        let sight = (fighter(subject.plan).sight_range.0 / subject.map.cell_size.0) as f32;
        let arena = subject.plan.map(|plan| (Arc::clone(subject.project), plan.id));
        let question =
            (ByAddress(subject.ground.clone()), arena.clone().map(|(project, id)| (ByAddress(project), id)), sight);
        let job = |_: &Question| {
            let (ctx, ground) = (painter.ctx().clone(), subject.ground.clone());
            move || {
                let plan = arena.as_ref().and_then(|(project, id)| Plan::new(project, *id).ok());
                Findings::new(&ctx, &ground, plan.as_ref(), sight)
            }
        };
        match (self.0.ask(painter.ctx(), question, job), tactic) {
            (None, _) => String::new(),
            (Some(findings), Tactic::Chokepoints) => findings.chokepoints(painter, viewport, subject),
            (Some(findings), Tactic::Routes) => findings.routes(painter, viewport),
            (Some(findings), Tactic::Cover) => findings.cover(painter, viewport),
        }
    }
}
