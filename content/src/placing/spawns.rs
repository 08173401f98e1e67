//! Spawns, and the barriers around them.

use crate::grid::{Cell, Field};
use crate::model::mechanic::{BARRIER, SPAWN};
use crate::model::placer::Placer;
use crate::model::units::TeamNumber;
use serde_json::json;

const MOST_SPAWNS_FOR_A_TEAM: u32 = 4;

impl Placer<'_> {
    /// A few cells around a team's home, with a gap between each two.
    pub(super) fn spawn_cluster(&self, team: TeamNumber) -> Vec<Cell> {
        let home = self.homes.of(team);
        let from_home = self.plan.ground.distances_to(home);
        let walk = |cell: Cell| from_home.distance(cell).filter(|far| *far <= 6.0).map(|far| (far, cell));
        let mut near: Vec<(f32, Cell)> = home.square(6).filter_map(walk).collect();
        near.sort_by(|a, b| self.area.is_roomy(b.1).cmp(&self.area.is_roomy(a.1)).then(a.0.total_cmp(&b.0)));
        let mut taken: Vec<Cell> = self.plan.grounded().map(|placed| placed.cell()).collect();
        let first = taken.len();
        for (_, cell) in near {
            let wanted = taken.len() - first
                < self.plan.settings.largest_team(self.plan.mode.sides).min(MOST_SPAWNS_FOR_A_TEAM) as usize;
            if wanted && taken.iter().all(|other| other.centre().distance(cell.centre()) >= 2.0) {
                taken.push(cell);
            }
        }
        if taken.len() == first { vec![home] } else { taken.split_off(first) }
    }

    /// A team that has only been dealt a map's own starting point gets as many spawns as the others have been given.
    pub(super) fn top_up_dealt_spawns(&mut self) {
        let given = |team: TeamNumber| self.added.iter().filter(|marker| marker.team == Some(team)).count();
        let Some(wanted) = self.teams().into_iter().map(given).filter(|count| *count > 0).min() else { return };
        for team in self.teams() {
            if self.plan.of_team(SPAWN, team).all(|placed| placed.marker.team.is_none()) {
                let (lacking, taken) = (wanted.saturating_sub(self.cells(SPAWN, Some(team)).len()), self.taken());
                for cell in self.spawn_cluster(team).into_iter().filter(|cell| !taken.contains(cell)).take(lacking) {
                    self.add(SPAWN, cell, Some(team));
                }
            }
        }
    }

    /// Spawns for everyone against everyone, each as far as can be from the rest and if possible out of their sight.
    pub(super) fn spread_spawns(&mut self) {
        let (grid, swap) = (self.area.grid, self.area.symmetries.first().copied());
        let range = (self.plan.settings.fighter.sight_range.0 / self.plan.map.cell_size.0) as f32;
        loop {
            let spawns = self.cells(SPAWN, None);
            if spawns.len() >= self.plan.spawns_needed() {
                return;
            }
            let sees =
                |a: Cell, b: Cell| a.centre().distance(b.centre()) <= range && grid.in_sight(a.centre(), b.centre());
            let twin = |cell: Cell| swap.map(|swap| swap.apply(grid, cell)).filter(|twin| *twin != cell);
            let from_others = Field::new(grid, if spawns.is_empty() { vec![self.area.centre] } else { spawns.clone() });
            let merit = |cell: Cell| {
                let exposed = spawns.iter().copied().chain(twin(cell)).any(|other| sees(cell, other));
                let from_twin = twin(cell).map_or(f32::MAX, |twin| twin.centre().distance(cell.centre()));
                from_others.distance(cell).unwrap_or(0.0).min(from_twin) * if exposed { 0.25 } else { 1.0 }
            };
            let best = self.area.best(merit);
            for cell in std::iter::once(best).chain(twin(best)) {
                // Limited to this mode, or team modes on the same map would deal them out to their teams.
                let mode = self.plan.arena.mode;
                self.add(SPAWN, cell, None).only_in.modes.push(mode);
            }
        }
    }

    /// A hollow barrier around each team's spawns, or around each spawn where there are no teams.
    pub(super) fn pen_the_spawns(&mut self) {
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
