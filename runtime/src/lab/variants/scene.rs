//! An unfair arena, as seen between the team that wins most and the one that wins least.

use crate::Compiled;
use crate::lab::Run;
use arena_content::grid::{Cell, Field, Grid};
use arena_content::mechanics::SPAWN;
use arena_content::units::TeamNumber;
use arena_content::{Placed, Plan, Result, Vec2};

/// A spawn can be shot at from about this many metres.
const IN_RANGE: f32 = 14.0;
const MOST_SPAWNS: usize = 8;

pub(in crate::lab) struct Scene<'a> {
    pub plan: Plan<'a>,
    pub(super) run: &'a Run,
    pub(super) ahead: TeamNumber,
    pub(super) behind: TeamNumber,
    /// By team, the walks from its spawns.
    fields: Vec<Field>,
}

impl<'a> Scene<'a> {
    /// `run` is of this arena, which has teams.
    pub fn new(arena: &'a Compiled, run: &'a Run) -> Result<Scene<'a>> {
        let plan = Plan::new(&arena.project, arena.id)?;
        let mut teams: Vec<TeamNumber> = plan.numbered_teams().map(|(team, _)| team).collect();
        let walks = |team: &TeamNumber| Field::new(plan.ground.grid(), plan.of_team(SPAWN, *team).map(Placed::cell));
        let fields = teams.iter().map(walks).collect();
        teams.sort_by_key(|team| run.tally.wins.get(team.index()));
        Ok(Scene { plan, run, ahead: teams[teams.len() - 1], behind: teams[0], fields })
    }

    pub(super) fn grid(&self) -> &Grid {
        self.plan.ground.grid()
    }

    pub(super) fn name(&self, team: TeamNumber) -> &str {
        &self.plan.teams()[team.index()].name
    }

    /// As in "Blue’s spawns" and "Survivors’ spawns".
    pub(super) fn possessive(&self, team: TeamNumber) -> String {
        let name = self.name(team);
        format!("{name}’{}", if name.ends_with(['s', 'S']) { "" } else { "s" })
    }

    pub(super) fn cells(&self, metres: f32) -> f32 {
        metres / self.plan.map.cell_size.0 as f32
    }

    pub(super) fn seconds(&self, cells: f32) -> f64 {
        f64::from(cells) * self.plan.map.cell_size.0 / self.plan.settings.fighter.speed.0
    }

    pub(super) fn spawns(&self, team: TeamNumber) -> Vec<&Placed<'a>> {
        self.plan.of_team(SPAWN, team).collect()
    }

    pub(super) fn has_homes(&self) -> bool {
        [self.ahead, self.behind].iter().all(|team| !self.spawns(*team).is_empty())
    }

    /// The middle one of a team's spawns, or of the map if it has none.
    pub fn home(&self, team: TeamNumber) -> Vec2 {
        let spawns: Vec<Vec2> = self.spawns(team).iter().map(|spawn| spawn.marker.at.vec2()).collect();
        let middle = spawns.iter().sum::<Vec2>() / spawns.len() as f32;
        let nearest = spawns.into_iter().min_by_key(|spawn| spawn.distance_squared(middle).to_bits());
        nearest.unwrap_or(self.grid().size() / 2.0)
    }

    /// In cells, from a team's nearest spawn.
    pub(super) fn walk(&self, team: TeamNumber, to: Cell) -> Option<f32> {
        self.fields[team.index()].distance(to)
    }

    /// Of the two teams, the one whose spawns are nearer to a place, and then the other.
    pub(super) fn nearer_first(&self, at: Vec2) -> [TeamNumber; 2] {
        let walk = |team| {
            let walks = Cell::at(at).square(2).filter_map(|cell| self.walk(team, cell));
            walks.reduce(f32::min).unwrap_or_else(|| self.home(team).distance(at))
        };
        if walk(self.ahead) <= walk(self.behind) { [self.ahead, self.behind] } else { [self.behind, self.ahead] }
    }

    /// From how many cells of floor an average spawn of a team's can be shot at.
    pub(super) fn exposure(&self, grid: &Grid, team: TeamNumber) -> f32 {
        let (range, spawns) = (self.cells(IN_RANGE), self.spawns(team));
        let seen = |spawn: &&Placed| {
            let at = spawn.marker.at.vec2();
            let near = spawn.cell().square(range as i32).filter(|cell| cell.centre().distance(at) <= range);
            near.filter(|cell| grid.is_floor(*cell) && grid.in_sight(cell.centre(), at)).count()
        };
        spawns.iter().take(MOST_SPAWNS).map(seen).sum::<usize>() as f32 / spawns.len().clamp(1, MOST_SPAWNS) as f32
    }

    /// Whether a cell can be filled, or given a marker, and be in the way of no marker but those that are `moving`.
    pub(super) fn is_clear(&self, cell: Cell, moving: &[&Placed]) -> bool {
        let mut others = self.plan.grounded().filter(|other| moving.iter().all(|placed| placed.id != other.id));
        self.grid().is_floor(cell) && others.all(|other| other.cell().centre().distance(cell.centre()) >= 1.5)
    }
}
