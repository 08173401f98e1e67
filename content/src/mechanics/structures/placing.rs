//! Cores, and towers and barracks along the routes between them.

use super::{BARRACKS, CORE, TOWER, footprint};
use crate::grid::{Cell, Field, Grid, Terrain, Walk};
use crate::model::Ref;
use crate::model::mechanic::SPAWN;
use crate::model::placer::{Placer, Route};
use crate::model::records::Marker;
use crate::model::units::TeamNumber;
use glam::Vec2;

/// How far from the base the barracks are, in cells.
const BARRACKS_AT: f32 = 7.0;
/// The shares of a lane at which its towers stand, from the base outward. A short lane has only the first.
const TOWERS_AT: [f32; 2] = [0.22, 0.37];
const SHORT: f32 = 45.0;
/// How many cells are tried for a Core.
const MOST_SITES: usize = 150;

/// In front of a team's spawns, or if it would block the way there, at the nearest place where it does not.
pub(super) fn core_site(placer: &Placer, team: TeamNumber) -> Cell {
    let (plan, usual, taken) = (placer.plan, placer.base_of(team), placer.taken());
    let ends: Vec<Cell> = placer.teams().into_iter().flat_map(|team| placer.cells(SPAWN, Some(team))).collect();
    let leaves_the_way = |cell: &Cell| {
        let under = footprint(plan, &Marker::new(plan.project, plan.arena.map, CORE, (*cell).into(), None, &[]));
        let mut grid = Grid::clone(placer.area.grid);
        under.iter().for_each(|cell| grid.set(*cell, Terrain::Low));
        let field = Field::new(&grid, ends.first().copied());
        !under.iter().any(|cell| taken.contains(cell))
            && ends.iter().all(|end| !placer.area.holds(*end) || field.distance(*end).is_some())
    };
    if leaves_the_way(&usual) {
        return usual;
    }
    let from_home = plan.ground.distances_to(placer.homes.of(team));
    let mut sites: Vec<Cell> = usual.square(20).filter(|cell| placer.area.holds(*cell)).collect();
    sites.sort_by_key(|cell| from_home.distance(*cell).map(f32::to_bits));
    // Where every place is in the way, the checklist says so. Past halfway it would pass, and be no base at all.
    let is_its_own =
        |cell: &Cell| from_home.distance(*cell).is_some_and(|far| far * 2.0 < placer.homes.closest_pair(plan));
    let last_resort = Some(usual).filter(is_its_own).unwrap_or(placer.homes.of(team));
    sites.into_iter().take(MOST_SITES).find(leaves_the_way).unwrap_or(last_resort)
}

/// Towers and barracks beside the routes just laid, for teams that have none. Each protects the next one in.
pub(super) fn fortify(placer: &mut Placer) {
    let bare: Vec<TeamNumber> = placer
        .teams()
        .into_iter()
        .filter(|team| [TOWER, BARRACKS].iter().all(|kind| placer.cells(kind, Some(*team)).is_empty()))
        .collect();
    let mirrored = placer.homes.are_mirrored() && bare.len() == 2 && placer.teams().len() == 2;
    let mut last_sites = Vec::new();
    for index in 0..placer.routes.len() {
        let Route { team, walk, start } = placer.routes[index].clone();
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
            let copied = |cell: &Option<Cell>| placer.homes.carry(placer.area.grid, bare[0], team, (*cell)?);
            let site = if mirrored && team != bare[0] {
                last_sites.get(step).and_then(copied)
            } else {
                beside(placer, &walk, along)
            };
            sites.push(site);
            let Some(cell) = site.filter(|cell| !placer.taken().contains(cell)) else { continue };
            placer.add(kind, cell, Some(team)).set("protected_by", protector);
            protector = placer.ids.last().copied();
            // What the route starts from is tied to the barracks, if it has a field for them.
            let source = &mut placer.added[start];
            let field = source.link_fields(placer.plan.project).find(|field| field.of == [kind]);
            if let Some((field, barracks)) = field.zip(protector).filter(|_| kind == BARRACKS) {
                source.link(field, barracks);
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
        [point + aside, point - aside].into_iter().filter(|side| placer.area.grid.clear_walk(point, *side, 0.0));
    sides.filter_map(|side| placer.room_near(side, 0)).next().or_else(|| placer.room_near(point, 3))
}
