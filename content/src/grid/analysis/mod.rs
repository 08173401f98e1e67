//! A map as a player reads it: rooms and the chokepoints between them, the routes to a place, cover and sight lines.

mod approaches;
mod cover;
mod lookouts;
mod rooms;
mod routes;

pub use approaches::Approach;
pub use cover::Cover;
pub use rooms::{Chokepoint, Room, Rooms};
pub use routes::Route;

use super::{Cell, Grid, Obstacles, Terrain};
use approaches::Image;
use glam::Vec2;

/// Sixteen over half a turn, as unit vectors.
fn directions() -> impl Iterator<Item = Vec2> {
    (-4..4i8).map(f32::from).flat_map(|step| [Vec2::new(4.0, step), Vec2::new(-step, 4.0)]).map(Vec2::normalize)
}

#[derive(Debug)]
pub struct Analysis {
    /// With every door open and every breakable broken, and no way over harmful ground.
    grid: Grid,
    pub rooms: Rooms,
    /// Row by row.
    pub cover: Vec<Cover>,
    /// By cell and then for the end, how much of that comes before it.
    cover_before: Vec<u32>,
    images: Vec<Image>,
}

impl Analysis {
    pub fn new(grid: &Grid, obstacles: &Obstacles) -> Analysis {
        let mut grid = grid.clone();
        obstacles.harmful.iter().for_each(|cell| grid.set(*cell, Terrain::Low));
        obstacles.walls.iter().for_each(|cell| grid.set(*cell, Terrain::Wall));
        let (cover, mut cover_before) = (cover::all(&grid), vec![0; grid.terrains().len() + 1]);
        cover.iter().filter_map(|cover| grid.index(cover.at)).for_each(|index| cover_before[index + 1] += 1);
        (1..cover_before.len()).for_each(|index| cover_before[index] += cover_before[index - 1]);
        Analysis { rooms: Rooms::of(&grid, &obstacles.gates), cover, cover_before, images: Image::all_of(&grid), grid }
    }

    /// The cover in the square of `reach` cells round a point.
    #[inline]
    pub fn cover_near(&self, point: Vec2, reach: i32) -> impl Iterator<Item = &Cover> {
        let (middle, width) = (Cell::at(point), self.grid.width() as i32);
        let columns = [middle.x - reach, middle.x + reach + 1].map(|x| x.clamp(0, width));
        let rows = (middle.y - reach).max(0)..(middle.y + reach + 1).min(self.grid.height() as i32);
        rows.flat_map(move |y| {
            let [first, end] = columns.map(|x| self.cover_before[(y * width + x) as usize] as usize);
            &self.cover[first..end]
        })
    }

    /// The longest looks across the map, one for each lane that has any of `least` cells.
    pub fn sight_lines(&self, least: f32) -> Vec<[Vec2; 2]> {
        cover::sight_lines(&self.grid, self.rooms.all.iter().map(|room| room.middle), least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Gate;

    /// Two halls with a gap between them, and a corridor round the south.
    const HALLS: [&str; 12] = [
        "..........###..........",
        "..........###..........",
        "..........###..........",
        ".......................",
        ".......................",
        "..........###..........",
        "..........###..........",
        "..........###..........",
        "#####..#########..#####",
        "#####..#########..#####",
        "#####.............#####",
        "#####.............#####",
    ];

    fn analysed(rows: &[&str], obstacles: &Obstacles) -> Analysis {
        Analysis::new(&Grid::from_rows(rows).unwrap(), obstacles)
    }

    const ENDS: [Vec2; 2] = [Vec2::new(1.5, 6.5), Vec2::new(21.5, 6.5)];

    fn routes(analysis: &Analysis) -> Vec<Route> {
        analysis.approaches(&ENDS[..1], &ENDS[1..], 15.0).into_iter().map(|approach| approach.route).collect()
    }

    #[test]
    fn a_mirrored_map_is_read_alike_from_both_ends() {
        let rows: Vec<String> = HALLS
            .iter()
            .chain(HALLS.iter().rev())
            .map(|row| row[..12].chars().chain(row[..12].chars().rev()).collect())
            .collect();
        let analysis = Analysis::new(&Grid::from_rows(&rows).unwrap(), &Obstacles::default());
        let mirror = |point: Vec2| Vec2::new(24.0 - point.x, point.y);
        let (home, middle) = (Vec2::new(1.5, 2.5), Vec2::new(12.0, 12.0));
        let [one, other] = [home, mirror(home)].map(|from| analysis.approaches(&[from], &[middle], 15.0));
        let places = |approach: &Approach| {
            let posts = approach.overlooks.iter().map(|cover| cover.peek.centre());
            approach.route.walk.corners.iter().copied().chain(posts).collect::<Vec<_>>()
        };
        assert!(!one.is_empty());
        assert_eq!(
            one.iter().flat_map(places).map(mirror).collect::<Vec<_>>(),
            other.iter().flat_map(places).collect::<Vec<_>>()
        );
    }

    #[test]
    fn the_cover_near_a_point_is_what_a_look_at_all_of_it_would_find() {
        let analysis = analysed(&HALLS, &Obstacles::default());
        for cell in analysis.grid.cells() {
            let is_near = |cover: &&Cover| (cover.at.x - cell.x).abs().max((cover.at.y - cell.y).abs()) <= 3;
            assert!(analysis.cover_near(cell.centre(), 3).eq(analysis.cover.iter().filter(is_near)));
        }
    }

    #[test]
    fn halls_are_rooms_and_the_ways_between_them_are_chokepoints_and_routes() {
        let analysis = analysed(&HALLS, &Obstacles::default());
        let widths: Vec<f32> = analysis.rooms.chokepoints.iter().map(|choke| choke.width).collect();
        assert_eq!((analysis.rooms.all.len(), widths), (2, vec![2.0, 2.0]));
        let routes = routes(&analysis);
        assert_eq!(routes.iter().map(|route| route.halfway().y > 9.0).collect::<Vec<_>>(), [false, true]);
        assert!(routes.iter().all(|route| (route.halfway().x - 11.5).abs() <= 1.0));
    }

    #[test]
    fn open_ground_is_one_room_with_one_route_and_no_cover() {
        let analysis = analysed(&[".".repeat(23).as_str(); 30], &Obstacles::default());
        assert_eq!([analysis.rooms.all.len(), routes(&analysis).len(), analysis.cover.len()], [1, 1, 0]);
        assert!(routes(&analysed(&["#"], &Obstacles::default())).is_empty());
    }

    #[test]
    fn a_gate_is_a_chokepoint_however_wide_and_harmful_ground_closes_a_route() {
        let gates = vec![Gate { device: 4, cells: (0..9).map(|y| Cell::new(11, y)).collect() }];
        let analysis = analysed(&[".".repeat(23).as_str(); 9], &Obstacles { gates, ..Obstacles::default() });
        let found: Vec<_> = analysis.rooms.chokepoints.iter().map(|choke| (choke.gate, choke.width)).collect();
        assert_eq!((found, routes(&analysis).len()), (vec![(Some(4), 9.0)], 1));

        let harmful = vec![Cell::new(11, 3), Cell::new(11, 4)];
        let routes = routes(&analysed(&HALLS, &Obstacles { harmful, ..Obstacles::default() }));
        assert_eq!(routes.iter().map(|route| route.halfway().y > 9.0).collect::<Vec<_>>(), [true]);
    }

    #[test]
    fn an_overlook_is_on_the_defenders_side_and_hides_them_until_they_peek() {
        let analysis = analysed(&HALLS, &Obstacles::default());
        let best = analysis.approaches(&ENDS[..1], &ENDS[1..], 15.0)[0].overlooks[0];
        let sees = |from: Cell| analysis.grid.in_sight(from.centre(), Vec2::new(9.5, 4.5));
        assert_eq!((best.at.x, sees(best.at), sees(best.peek)), (13, false, true));
    }

    #[test]
    fn the_longest_sight_line_runs_through_the_gap() {
        let [one, other] = analysed(&HALLS, &Obstacles::default()).sight_lines(15.0)[0];
        assert!(one.distance(other) > 22.0 && (3.0..5.0).contains(&one.midpoint(other).y), "{one} {other}");
    }
}
