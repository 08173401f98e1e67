//! *Place for me*: adds the markers that an arena lacks, where they can be reached and are fair by walking time.

mod areas;
mod homes;
pub(crate) mod jungle;
pub(crate) mod lanes;
mod site;
mod spread;

use crate::checklist::spawns_needed;
use crate::grid::{Cell, Field, Search};
use crate::mechanics::{BARRIER, SPAWN};
use crate::records::{Arena, Marker, WarmUpStyle};
use crate::units::TeamNumber;
use crate::{Error, Plan, Project, Ref, Result, Transaction, Vec2};
use homes::Homes;
use serde_json::json;
use site::Site;

pub use areas::{far_apart, roomy_cells};

const MOST_SPAWNS_FOR_A_TEAM: u32 = 4;
/// How far an objective stands in front of its team's spawns: this share of the way to the enemy, up to a limit in cells.
const FORWARD_SHARE: f32 = 0.24;
const MOST_FORWARD: f32 = 20.0;
const BASE_FORWARD: f32 = 5.0;

/// The transaction that adds what an arena lacks. It has no edits if nothing is lacking.
pub fn place_for_me(project: &Project, arena: Ref<Arena>) -> Result<Transaction> {
    let plan = Plan::new(project, arena)?;
    if plan.own_ground().is_some() {
        return Ok(stand_ins(&plan));
    }
    let no_room =
        || Error::Request(format!("{} has too little floor to place markers on; paint some more", plan.map.name));
    let site = Site::of(&plan).ok_or_else(no_room)?;
    let mut placer = Placer {
        plan: &plan,
        homes: Homes::choose(&plan, &site),
        site,
        added: Vec::new(),
        ids: Vec::new(),
        lanes: Vec::new(),
    };
    if plan.teams().is_empty() && plan.needs_spawns() {
        placer.spread_spawns();
    } else {
        placer.for_each_team(SPAWN, Placer::spawn_cluster);
    }
    plan.mechanics().for_each(|mechanic| mechanic.place(&mut placer));
    plan.mechanics().for_each(|mechanic| mechanic.place_extras(&mut placer));
    if plan.settings.warm_up.style == WarmUpStyle::BehindBarriers && plan.live(BARRIER).next().is_none() {
        placer.pen_the_spawns();
    }
    if plan.settings.warm_up.style == WarmUpStyle::InArea {
        placer.set_aside_a_warm_up_area();
    }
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

/// What a mechanic places its markers through.
pub struct Placer<'a> {
    pub plan: &'a Plan<'a>,
    site: Site<'a>,
    homes: Homes,
    added: Vec<Marker>,
    ids: Vec<Ref<Marker>>,
    /// Those laid in this run.
    lanes: Vec<lanes::Lane>,
}

impl Placer<'_> {
    pub fn add(&mut self, kind: &str, cell: Cell, team: Option<TeamNumber>) -> &mut Marker {
        let marker = Marker::new(self.plan.project, self.plan.arena.map, kind, cell.into(), team, &self.added);
        self.ids.push(Ref::random());
        self.added.push_mut(marker)
    }

    /// Adds a marker with settings written as for [`crate::mechanics::MarkerType::stock`].
    pub fn add_with(&mut self, kind: &str, cell: Cell, team: Option<TeamNumber>, settings: &str) -> &mut Marker {
        let project = self.plan.project;
        let marker = self.add(kind, cell, team);
        marker.kind.settings.extend(
            project.catalog().marker_type(kind).map(|kind| kind.resolved(project, settings)).unwrap_or_default(),
        );
        marker
    }

    fn teams(&self) -> Vec<TeamNumber> {
        self.plan.numbered_teams().map(|(team, _)| team).collect()
    }

    /// Where every live marker is, whoever placed it.
    fn taken(&self) -> Vec<Cell> {
        self.plan
            .grounded()
            .map(|placed| placed.cell())
            .chain(self.added.iter().map(|marker| marker.at.cell()))
            .collect()
    }

    /// The cell nearest to a point, within `reach`, that has floor all round it and no marker beside it.
    fn room_near(&self, point: Vec2, reach: i32) -> Option<Cell> {
        let taken = self.taken();
        // Two structures with one cell between them leave a gap that routes take and bodies cannot.
        let structures = self
            .plan
            .grounded()
            .map(|placed| placed.marker)
            .chain(&self.added)
            .filter(|marker| crate::mechanics::structures::ROLES.contains(&marker.kind.name.as_str()));
        let kept_clear: Vec<(Cell, i32)> =
            taken.into_iter().map(|cell| (cell, 2)).chain(structures.map(|marker| (marker.at.cell(), 3))).collect();
        let apart = |cell: &Cell| {
            kept_clear.iter().all(|(other, gap)| (other.x - cell.x).abs().max((other.y - cell.y).abs()) >= *gap)
        };
        let free = Cell::at(point)
            .square(reach)
            .filter(|cell| {
                self.site.holds(*cell) && self.site.is_roomy(*cell) && self.site.grid.in_sight(point, cell.centre())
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
    pub(crate) fn a_stroll_from_home(&self) -> Cell {
        let from_taken = Field::new(self.site.grid, self.taken());
        self.site.best(|cell| from_taken.distance(cell).map_or(f32::MIN, |far| -(far - BASE_FORWARD).abs()))
    }

    /// The cells of a team's markers of one type, whether the author placed them or this placer did.
    fn cells(&self, kind: &str, team: Option<TeamNumber>) -> Vec<Cell> {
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
                    |cell| self.homes.carry(self.site.grid, *other, team, cell).filter(|to| self.site.holds(*to));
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
        let (grid, home) = (self.site.grid, self.homes.of(team));
        let from_home = self.plan.ground.distances_to(home);
        let enemies =
            self.plan.numbered_teams().filter(|(other, _)| *other != team).map(|(other, _)| self.homes.of(other));
        let enemy =
            enemies.min_by_key(|cell| from_home.distance(*cell).map_or(u32::MAX, |far| far as u32)).unwrap_or(home);
        let mut search = Search::new(grid);
        let corners = search.route(grid, home, enemy, 0).unwrap_or_default();
        let (steps, taken) = (Cell::steps_along(corners), self.taken());
        let misfit = |cell: &Cell| {
            let cramped = if self.site.is_roomy(*cell) { 0.0 } else { 1.5 };
            (from_home.distance(*cell).unwrap_or(f32::MAX) - wanted).abs() + cramped
        };
        let near_route = steps.take(MOST_FORWARD as usize * 3).flat_map(|cell| cell.square(1));
        let free = near_route.filter(|cell| self.site.holds(*cell) && !taken.contains(cell));
        free.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(home)
    }

    /// A few cells around a team's home, with a gap between each two.
    fn spawn_cluster(&self, team: TeamNumber) -> Vec<Cell> {
        let home = self.homes.of(team);
        let from_home = self.plan.ground.distances_to(home);
        let walk = |cell: Cell| from_home.distance(cell).filter(|far| *far <= 6.0).map(|far| (far, cell));
        let mut near: Vec<(f32, Cell)> = home.square(6).filter_map(walk).collect();
        near.sort_by(|a, b| self.site.is_roomy(b.1).cmp(&self.site.is_roomy(a.1)).then(a.0.total_cmp(&b.0)));
        let mut taken: Vec<Cell> = self.plan.grounded().map(|placed| placed.cell()).collect();
        let first = taken.len();
        for (_, cell) in near {
            let wanted = taken.len() - first < self.plan.settings.team_size.min(MOST_SPAWNS_FOR_A_TEAM) as usize;
            if wanted && taken.iter().all(|other| other.centre().distance(cell.centre()) >= 2.0) {
                taken.push(cell);
            }
        }
        if taken.len() == first { vec![home] } else { taken.split_off(first) }
    }

    /// Spawns for everyone against everyone, each as far as can be from the rest and if possible out of their sight.
    fn spread_spawns(&mut self) {
        let (grid, swap) = (self.site.grid, self.site.symmetries.first().copied());
        let range = (self.plan.settings.fighter.sight_range.0 / self.plan.map.cell_size.0) as f32;
        loop {
            let spawns = self.cells(SPAWN, None);
            if spawns.len() >= spawns_needed(self.plan) {
                return;
            }
            let sees =
                |a: Cell, b: Cell| a.centre().distance(b.centre()) <= range && grid.in_sight(a.centre(), b.centre());
            let twin = |cell: Cell| swap.map(|swap| swap.apply(grid, cell)).filter(|twin| *twin != cell);
            let from_others = Field::new(grid, if spawns.is_empty() { vec![self.site.centre] } else { spawns.clone() });
            let merit = |cell: Cell| {
                let exposed = spawns.iter().copied().chain(twin(cell)).any(|other| sees(cell, other));
                let from_twin = twin(cell).map_or(f32::MAX, |twin| twin.centre().distance(cell.centre()));
                from_others.distance(cell).unwrap_or(0.0).min(from_twin) * if exposed { 0.25 } else { 1.0 }
            };
            let best = self.site.best(merit);
            for cell in std::iter::once(best).chain(twin(best)) {
                // Limited to this mode, or team modes on the same map would deal them out to their teams.
                let mode = self.plan.arena.mode;
                self.add(SPAWN, cell, None).only_in.modes.push(mode);
            }
        }
    }

    /// A hollow barrier around each team's spawns, or around each spawn where there are no teams.
    fn pen_the_spawns(&mut self) {
        let by_team = self.plan.numbered_teams().map(|(team, _)| self.cells(SPAWN, Some(team)));
        let groups: Vec<Vec<Cell>> =
            by_team.chain(self.cells(SPAWN, None).into_iter().map(|cell| vec![cell])).collect();
        for group in groups {
            let Some(&centre) = group.first() else { continue };
            let reach = group.iter().map(|cell| (cell.x - centre.x).abs().max((cell.y - centre.y).abs())).max();
            let side = (reach.unwrap_or(0) * 2 + 3).min(255);
            let settings = [("width", json!(side)), ("height", json!(side)), ("hollow", json!(true))];
            self.add(BARRIER, centre, None).kind.settings.extend(settings.map(|(key, value)| (key.to_owned(), value)));
        }
    }
}
