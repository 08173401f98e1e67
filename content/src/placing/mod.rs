//! *Place for me*: adds the markers that an arena lacks, where they can be reached and are fair by walking time.

mod areas;
mod homes;
mod needs;
mod play_area;
mod spawns;
mod spread;
mod symmetry;

use crate::base::{Error, Result};
use crate::grid::{Cell, Field, Search, Walk};
use crate::model::mechanic::{BARRIER, SPAWN};
use crate::model::placer::{Homes, PlayArea};
use crate::model::records::{Arena, Marker, WarmUpStyle};
use crate::model::units::TeamNumber;
use crate::model::{Plan, Project, Ref, Transaction};
use glam::Vec2;

pub use crate::model::placer::{Placer, Route};
pub use areas::{far_apart, roomy_cells};

/// How far an objective stands in front of its team's spawns: this share of the way to the enemy, up to a limit in cells.
const FORWARD_SHARE: f32 = 0.24;
const MOST_FORWARD: f32 = 20.0;
const BASE_FORWARD: f32 = 5.0;

/// What earlier layouts have shown.
#[derive(Default)]
pub(crate) struct Attempt {
    /// Cells where a marker was in the way.
    pub banned: Vec<Cell>,
    /// Whether markers that an arena can do without are left out.
    pub bare: bool,
}

/// One layout of what an arena lacks. It has no edits if nothing is lacking.
pub(crate) fn lay_out(project: &Project, arena: Ref<Arena>, attempt: &Attempt) -> Result<Transaction> {
    let plan = Plan::new(project, arena)?;
    if plan.own_ground().is_some() {
        return Ok(stand_ins(&plan));
    }
    let no_room =
        || Error::Request(format!("{} has too little floor to place markers on; paint some more", plan.map.name));
    let area = PlayArea::of(&plan, &attempt.banned).ok_or_else(no_room)?;
    let mut placer = Placer {
        plan: &plan,
        homes: Homes::choose(&plan, &area),
        area,
        added: Vec::new(),
        ids: Vec::new(),
        routes: Vec::new(),
        one_sided: Vec::new(),
    };
    if plan.teams().is_empty() && plan.needs_spawns() {
        placer.spread_spawns();
    } else {
        placer.for_each_team(SPAWN, Placer::spawn_cluster);
        placer.top_up_dealt_spawns();
    }
    plan.mechanics().for_each(|mechanic| mechanic.place(&mut placer));
    placer.meet_the_needs();
    plan.mechanics().filter(|_| !attempt.bare).for_each(|mechanic| mechanic.place_extras(&mut placer));
    if plan.settings.warm_up.style == WarmUpStyle::InArea {
        placer.set_aside_a_warm_up_area();
    }
    placer.make_symmetric();
    placer.drop_needless_twins();
    if plan.settings.warm_up.style == WarmUpStyle::BehindBarriers && plan.live(BARRIER).next().is_none() {
        placer.pen_the_spawns();
    }
    placer.spare_the_other_arenas();
    Ok(placer
        .ids
        .iter()
        .zip(&placer.added)
        .fold(Transaction::new("Place for me"), |all, (id, marker)| all.put(*id, marker)))
}

/// The markers of a mechanic with ground of its own, which need no floor on the map.
fn stand_ins(plan: &Plan) -> Transaction {
    let middle = Cell::at(plan.ground.grid().size() / 2.0).into();
    let kinds = plan
        .mechanics()
        .filter(|mechanic| mechanic.own_ground(plan).is_some())
        .flat_map(|mechanic| mechanic.marker_types());
    kinds.filter(|kind| plan.live(kind.name).next().is_none()).fold(Transaction::new("Place for me"), |all, kind| {
        all.put(Ref::random(), &Marker::new(plan.project, plan.arena.map, kind.name, middle, None, &[]))
    })
}

impl Placer<'_> {
    pub fn add(&mut self, kind: &str, cell: Cell, team: Option<TeamNumber>) -> &mut Marker {
        let marker = Marker::new(self.plan.project, self.plan.arena.map, kind, cell.into(), team, &self.added);
        self.ids.push(Ref::random());
        self.added.push_mut(marker)
    }

    /// Adds a marker with settings written as for [`crate::model::mechanic::MarkerType::stock`].
    pub fn add_with(&mut self, kind: &str, cell: Cell, team: Option<TeamNumber>, settings: &str) -> &mut Marker {
        let project = self.plan.project;
        let marker = self.add(kind, cell, team);
        marker.kind.settings.extend(
            project.catalog().marker_type(kind).map(|kind| kind.resolved(project, settings)).unwrap_or_default(),
        );
        marker
    }

    /// Adds the marker that a route starts from. Mechanics that place later find the route in [`Placer::routes`].
    pub fn add_route(&mut self, kind: &str, cell: Cell, team: TeamNumber, walk: Walk) -> &mut Marker {
        self.routes.push(Route { team, walk, start: self.added.len() });
        self.add(kind, cell, Some(team))
    }

    /// Keeps what it adds out of the map's other modes, where they have markers of that type already.
    fn spare_the_other_arenas(&mut self) {
        let (project, own) = (self.plan.project, self.plan.arena);
        let others = project.on_map::<Arena>(own.map).filter(|(_, other)| other.mode != own.mode);
        let others: Vec<Plan> = others.filter_map(|(id, _)| Plan::new(project, id).ok()).collect();
        for marker in self.added.iter_mut().filter(|marker| marker.only_in == Default::default()) {
            if others.iter().any(|other| other.live(&marker.kind.name).next().is_some()) {
                marker.only_in.modes = vec![own.mode];
            }
        }
    }

    /// The routes that have been laid in this run.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    pub(crate) fn teams(&self) -> Vec<TeamNumber> {
        self.plan.numbered_teams().map(|(team, _)| team).collect()
    }

    /// Where every live marker is, whoever placed it.
    pub(crate) fn taken(&self) -> Vec<Cell> {
        self.plan
            .grounded()
            .map(|placed| placed.cell())
            .chain(self.added.iter().map(|marker| marker.at.cell()))
            .collect()
    }

    /// The cell nearest to a point, within `reach`, that has floor all round it and no marker beside it.
    pub fn room_near(&self, point: Vec2, reach: i32) -> Option<Cell> {
        let taken = self.taken();
        // Two solid markers with one cell between them leave a gap that routes take and bodies cannot.
        let solid =
            self.plan.grounded().map(|placed| placed.marker).chain(&self.added).filter(|marker| {
                self.plan.project.catalog().marker_type(&marker.kind.name).is_some_and(|kind| kind.solid)
            });
        let kept_clear: Vec<(Cell, i32)> =
            taken.into_iter().map(|cell| (cell, 2)).chain(solid.map(|marker| (marker.at.cell(), 3))).collect();
        let apart = |cell: &Cell| {
            kept_clear.iter().all(|(other, gap)| (other.x - cell.x).abs().max((other.y - cell.y).abs()) >= *gap)
        };
        let free = Cell::at(point)
            .square(reach)
            .filter(|cell| {
                self.area.holds(*cell) && self.area.is_roomy(*cell) && self.area.grid.in_sight(point, cell.centre())
            })
            .filter(apart);
        free.min_by(|a, b| a.centre().distance(point).total_cmp(&b.centre().distance(point)))
    }

    /// A roomy cell just in front of a team's spawns.
    pub fn base_of(&self, team: TeamNumber) -> Cell {
        let near = self.toward_the_enemy(team, (self.homes.closest_pair(self.plan) * FORWARD_SHARE).min(BASE_FORWARD));
        self.room_near(near.centre(), 4).unwrap_or(near)
    }

    /// Where there is one side: a cell with room around it, a short walk from the spawns.
    pub(crate) fn near_the_spawns(&self) -> Cell {
        let from_taken = Field::new(self.area.grid, self.taken());
        self.area.best(|cell| from_taken.distance(cell).map_or(f32::MIN, |far| -(far - BASE_FORWARD).abs()))
    }

    /// The cells of a team's markers of one type, whether the author placed them or this placer did.
    pub(crate) fn cells(&self, kind: &str, team: Option<TeamNumber>) -> Vec<Cell> {
        let existing = self.plan.live(kind).filter(|placed| placed.team == team).map(|placed| placed.cell());
        let added = self.added.iter().filter(|marker| marker.kind.name == kind && marker.team == team);
        existing.chain(added.map(|marker| marker.at.cell())).collect()
    }

    /// Gives markers of a type to each team that has none. On a symmetric map they mirror another team's.
    pub fn for_each_team(&mut self, kind: &str, choose: impl Fn(&Self, TeamNumber) -> Vec<Cell>) {
        let teams = self.teams();
        for &team in &teams {
            if !self.cells(kind, Some(team)).is_empty() {
                continue;
            }
            let mirror = |other: &TeamNumber| {
                let carry =
                    |cell| self.homes.carry(self.area.grid, *other, team, cell).filter(|to| self.area.holds(*to));
                let cells: Option<Vec<Cell>> = self.cells(kind, Some(*other)).into_iter().map(carry).collect();
                cells.filter(|cells| !cells.is_empty())
            };
            for cell in teams.iter().find_map(mirror).unwrap_or_else(|| choose(self, team)) {
                self.add(kind, cell, Some(team));
            }
        }
    }

    /// A cell a little way from a team's spawns toward its nearest enemy's, as far for each team.
    pub fn in_front_of_home(&self, team: TeamNumber) -> Cell {
        self.toward_the_enemy(team, (self.homes.closest_pair(self.plan) * FORWARD_SHARE).min(MOST_FORWARD))
    }

    fn toward_the_enemy(&self, team: TeamNumber, wanted: f32) -> Cell {
        let (grid, home) = (self.area.grid, self.homes.of(team));
        let from_home = self.plan.ground.distances_to(home);
        let enemies =
            self.plan.numbered_teams().filter(|(other, _)| *other != team).map(|(other, _)| self.homes.of(other));
        let enemy =
            enemies.min_by_key(|cell| from_home.distance(*cell).map_or(u32::MAX, |far| far as u32)).unwrap_or(home);
        let mut search = Search::new(grid);
        let corners = search.route(grid, home, enemy, 0).unwrap_or_default();
        let (steps, taken) = (Cell::steps_along(corners), self.taken());
        let misfit = |cell: &Cell| {
            let cramped = if self.area.is_roomy(*cell) { 0.0 } else { 1.5 };
            (from_home.distance(*cell).unwrap_or(f32::MAX) - wanted).abs() + cramped
        };
        let near_route = steps.take(MOST_FORWARD as usize * 3).flat_map(|cell| cell.square(1));
        let free = near_route.filter(|cell| self.area.holds(*cell) && !taken.contains(cell));
        free.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(home)
    }
}
