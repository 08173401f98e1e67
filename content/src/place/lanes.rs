//! Lanes along real routes between the teams' bases, and the structures that guard them.

use super::Placer;
use crate::grid::{Cell, Grid, Search, Terrain, Walk};
use crate::mechanics::lanes::SPAWNER;
use crate::mechanics::structures::{BARRACKS, CORE, TOWER};
use crate::records::Marker;
use crate::units::{Point, TeamNumber};
use crate::{Ref, Vec2};

const MOST_BETWEEN_TWO: usize = 3;
/// A side lane may be this much longer than the shortest.
const LONGEST: f32 = 1.7;
/// The middles of two lanes are at least this far apart, as a share of the shortest one's length.
const APART: f32 = 0.2;
/// How far from the base the spawner and the barracks are, in cells.
const SPAWNER_AT: f32 = 4.0;
const BARRACKS_AT: f32 = 7.0;
/// The shares of a lane at which its towers stand, from the base outward. A short lane has only the first.
const TOWERS_AT: [f32; 2] = [0.22, 0.37];
const SHORT: f32 = 45.0;

pub(super) struct Lane {
    pub team: TeamNumber,
    /// From the team's base to an enemy's.
    pub walk: Walk,
    /// Its place among the markers added.
    spawner: usize,
}

impl Placer<'_> {
    fn base(&self, team: TeamNumber) -> Cell {
        self.cells(CORE, Some(team)).first().map_or(self.homes.of(team), |core| self.site.nearest(*core))
    }

    /// The same walk as another team would make it, on a symmetric map.
    fn carried(&self, from: TeamNumber, to: TeamNumber, walk: &Walk) -> Option<Walk> {
        let corners = walk
            .corners
            .iter()
            .map(|corner| self.homes.carry(self.site.grid, from, to, Cell::at(*corner)).map(Cell::centre));
        Some(Walk { corners: corners.collect::<Option<_>>()? })
    }
}

/// Gives each team that has no spawner one for each lane: up to three lanes between two teams, or one to each enemy.
pub(crate) fn lay(placer: &mut Placer) {
    let teams = placer.teams();
    let lacking: Vec<TeamNumber> =
        teams.iter().copied().filter(|team| placer.cells(SPAWNER, Some(*team)).is_empty()).collect();
    for (index, &a) in teams.iter().enumerate().filter(|_| !lacking.is_empty()) {
        for &b in &teams[index + 1..] {
            let walks = between(placer, a, b, if teams.len() == 2 { MOST_BETWEEN_TWO } else { 1 });
            for walk in walks {
                let back = placer.carried(a, b, &walk).filter(|_| teams.len() == 2).unwrap_or_else(|| walk.reversed());
                [(a, walk), (b, back)]
                    .into_iter()
                    .filter(|(team, _)| lacking.contains(team))
                    .for_each(|(team, walk)| add_spawner(placer, team, walk));
            }
        }
    }
}

/// Each lane is the shortest walk that keeps clear of the middles of those before it.
fn between(placer: &Placer, a: TeamNumber, b: TeamNumber, most: usize) -> Vec<Walk> {
    let (mut grid, mut search, mut walks) =
        (Grid::clone(placer.site.grid), Search::new(placer.site.grid), Vec::<Walk>::new());
    while let Some(walk) = search.route(&grid, placer.base(a), placer.base(b), 0).map(|route| Walk::along(&grid, route))
    {
        let shortest = walks.first().unwrap_or(&walk).length();
        let middle = |walk: &Walk| walk.at(walk.length() / 2.0);
        // On a symmetric map, the enemy's creeps come down a lane's mirror image. If that is another way, it is a lane too.
        let twin = placer
            .carried(a, b, &walk)
            .filter(|twin| most > 1 && middle(twin).distance(middle(&walk)) > shortest * APART / 2.0);
        let found: Vec<Walk> = [walk].into_iter().chain(twin.map(|twin| twin.reversed())).collect();
        if found[0].length() > shortest * LONGEST || walks.len() + found.len() > most {
            break;
        }
        for (walk, share) in found.iter().flat_map(|walk| [0.35, 0.5, 0.65].map(|share| (walk, share))) {
            let (point, reach) = (walk.at(walk.length() * share), (shortest * APART).max(2.0));
            Cell::at(point)
                .square(reach as i32)
                .filter(|cell| cell.centre().distance(point) <= reach)
                .for_each(|cell| grid.set(cell, Terrain::Wall));
        }
        walks.extend(found);
    }
    walks
}

fn add_spawner(placer: &mut Placer, team: TeamNumber, walk: Walk) {
    let (taken, usual) = (placer.taken(), SPAWNER_AT.min(walk.length() / 4.0));
    let on_the_way = (0..8).map(|step| usual + step as f32).map(|along| (along, Cell::at(walk.at(along))));
    let (along, cell) = on_the_way
        .clone()
        .find(|(_, cell)| !taken.contains(cell) && placer.site.holds(*cell))
        .unwrap_or((0.0, placer.homes.of(team)));
    let passed = walk.corners.windows(2).scan(0.0, |gone, leg| {
        *gone += leg[0].distance(leg[1]);
        Some((*gone, leg[1]))
    });
    let mut waypoints: Vec<Point> =
        passed.filter(|(gone, _)| *gone > along).map(|(_, corner)| Cell::at(corner).into()).collect();
    waypoints.truncate(500);
    placer.add(SPAWNER, cell, Some(team)).set("lane", waypoints);
    placer.lanes.push(Lane { team, walk, spawner: placer.added.len() - 1 });
}

/// Towers and barracks beside the lanes just laid, for teams that have none. Each protects the next one in.
pub(crate) fn fortify(placer: &mut Placer) {
    let bare: Vec<TeamNumber> = placer
        .teams()
        .into_iter()
        .filter(|team| [TOWER, BARRACKS].iter().all(|kind| placer.cells(kind, Some(*team)).is_empty()))
        .collect();
    let mirrored = placer.homes.are_mirrored() && bare.len() == 2 && placer.teams().len() == 2;
    let mut last_sites = Vec::new();
    for index in 0..placer.lanes.len() {
        let (team, walk, spawner) =
            (placer.lanes[index].team, placer.lanes[index].walk.clone(), placer.lanes[index].spawner);
        if !bare.contains(&team) {
            continue;
        }
        let towers = TOWERS_AT[..if walk.length() < SHORT { 1 } else { 2 }]
            .iter()
            .rev()
            .map(|share| (TOWER, (walk.length() * share).max(BARRACKS_AT + 2.0)));
        let (mut protector, mut sites) = (None::<Ref<Marker>>, Vec::new());
        for (step, (kind, along)) in
            towers.chain([(BARRACKS, BARRACKS_AT)]).filter(|(_, along)| *along < walk.length() * 0.4).enumerate()
        {
            // Lanes were laid in pairs, so the second of each mirrors the first.
            let copied = |cell: &Option<Cell>| placer.homes.carry(placer.site.grid, bare[0], team, (*cell)?);
            let site = if mirrored && team != bare[0] {
                last_sites.get(step).and_then(copied)
            } else {
                beside(placer, &walk, along)
            };
            sites.push(site);
            let Some(cell) = site.filter(|cell| !placer.taken().contains(cell)) else { continue };
            placer.add(kind, cell, Some(team)).set("protected_by", protector);
            protector = placer.ids.last().copied();
            if kind == BARRACKS {
                placer.added[spawner].set("stops_with", protector);
            }
        }
        last_sites = sites;
        let unguarded = |core: &&mut Marker| {
            core.kind.name == CORE && core.team == Some(team) && !core.kind.settings.contains_key("protected_by")
        };
        placer.added.iter_mut().filter(unguarded).for_each(|core| core.set("protected_by", protector));
    }
}

/// A roomy cell by a lane, off to one side if there is space.
fn beside(placer: &Placer, walk: &Walk, along: f32) -> Option<Cell> {
    let (point, aside): (Vec2, Vec2) =
        (walk.at(along), (walk.at(along + 1.0) - walk.at(along - 1.0)).normalize_or_zero().perp() * 2.0);
    let sides =
        [point + aside, point - aside].into_iter().filter(|side| placer.site.grid.clear_walk(point, *side, 0.0));
    sides.filter_map(|side| placer.room_near(side, 0)).next().or_else(|| placer.room_near(point, 3))
}
