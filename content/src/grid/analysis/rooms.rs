//! Splits the floor where it narrows. Rooms grow from the cells with most clearance, and two stay apart where the floor
//! on which they meet is much narrower than either.

use crate::grid::{Cell, Gate, Grid};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Clearance is counted in these, which are near enough to 1 and the square root of two.
const STEPS: [u16; 2] = [5, 7];
/// Two rooms stay apart where they meet at no more than this share of the lesser one's clearance.
const NARROWING: f32 = 0.75;
/// With fewer cells than this by then, it is a nook of the other.
const LEAST_ROOM: usize = 12;
/// Widths are measured in steps of this many cells.
const PROBE: f32 = 0.25;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// Its cell that is furthest from any wall.
    pub middle: Cell,
    pub cells: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chokepoint {
    pub at: Cell,
    /// Of a line across it.
    pub ends: [Vec2; 2],
    /// In cells.
    pub width: f32,
    /// The device, if it is a door or a breakable.
    pub gate: Option<usize>,
}

#[derive(Debug)]
pub struct Rooms {
    pub all: Vec<Room>,
    pub chokepoints: Vec<Chokepoint>,
    width: u32,
    /// By cell.
    labels: Vec<u32>,
}

struct Growing {
    /// Itself, or one that it has become part of.
    parent: u32,
    room: Room,
    peak: u16,
}

/// How far each cell is from any that is not open.
fn clearances(grid: &Grid, is_open: &[bool]) -> Vec<u16> {
    let mut clearance: Vec<u16> = is_open.iter().map(|is_open| if *is_open { u16::MAX / 2 } else { 0 }).collect();
    let behind = [(Cell::new(-1, 0), 0), (Cell::new(0, -1), 0), (Cell::new(-1, -1), 1), (Cell::new(1, -1), 1)];
    let cells: Vec<Cell> = grid.cells().collect();
    let mut relax = |index: usize, way: fn(Cell, Cell) -> Cell| {
        for (step, length) in behind {
            let beside = grid.index(way(cells[index], step)).map_or(0, |other| clearance[other]);
            clearance[index] = clearance[index].min(beside + STEPS[length]);
        }
    };
    (0..cells.len()).filter(|index| is_open[*index]).for_each(|index| relax(index, |cell, step| cell + step));
    (0..cells.len()).rev().filter(|index| is_open[*index]).for_each(|index| relax(index, |cell, step| cell - step));
    clearance
}

/// The open cells, by falling clearance. Those that are level come in waves from the ones before, so that two rooms meet
/// in the middle of a corridor.
fn flood(grid: &Grid, clearance: &[u16]) -> Vec<(usize, Cell)> {
    let mut cells: Vec<(usize, Cell)> = grid.cells().enumerate().filter(|(index, _)| clearance[*index] > 0).collect();
    cells.sort_by_key(|(index, _)| std::cmp::Reverse(clearance[*index]));
    let around =
        |cell: Cell| Cell::STEPS[..4].iter().filter_map(move |step| Some((grid.index(cell + *step)?, cell + *step)));
    let (mut order, mut has_come) = (Vec::with_capacity(cells.len()), vec![false; clearance.len()]);
    for level in cells.chunk_by(|(one, _), (other, _)| clearance[*one] == clearance[*other]) {
        let mut wave: VecDeque<_> =
            level.iter().copied().filter(|(_, cell)| around(*cell).any(|(beside, _)| has_come[beside])).collect();
        let mut rest = level.iter().copied();
        while let Some((index, cell)) = wave.pop_front().or_else(|| rest.next()) {
            if !std::mem::replace(&mut has_come[index], true) {
                order.push((index, cell));
                wave.extend(
                    around(cell).filter(|(beside, _)| !has_come[*beside] && clearance[*beside] == clearance[index]),
                );
            }
        }
    }
    order
}

fn root(growing: &mut [Growing], mut room: u32) -> u32 {
    while growing[room as usize].parent != room {
        growing[room as usize].parent = growing[growing[room as usize].parent as usize].parent;
        room = growing[room as usize].parent;
    }
    room
}

impl Rooms {
    pub(super) fn of(grid: &Grid, gates: &[Gate]) -> Rooms {
        let mut is_open: Vec<bool> = grid.cells().map(|cell| grid.is_floor(cell)).collect();
        gates
            .iter()
            .flat_map(|gate| &gate.cells)
            .filter_map(|cell| grid.index(*cell))
            .for_each(|index| is_open[index] = false);
        let clearance = clearances(grid, &is_open);
        let (mut labels, mut growing) = (vec![NONE; is_open.len()], Vec::<Growing>::new());
        for (index, cell) in flood(grid, &clearance) {
            let mut own = None;
            let mut around =
                [0, 1, 2, 3].map(|way| grid.index(cell + Cell::STEPS[way]).filter(|beside| labels[*beside] != NONE));
            // It joins the room that it lies below, and not one that runs along the same wall.
            around.sort_by_key(|beside| std::cmp::Reverse(beside.map(|beside| clearance[beside])));
            for beside in around.into_iter().flatten() {
                let other = root(&mut growing, labels[beside]);
                let first = *own.get_or_insert(other);
                // The earlier of two has the greater peak.
                let (greater, lesser) = (first.min(other), first.max(other));
                let Growing { room, peak, .. } = growing[lesser as usize];
                if greater != lesser
                    && (room.cells < LEAST_ROOM || f32::from(clearance[index]) > f32::from(peak) * NARROWING)
                {
                    growing[greater as usize].room.cells += room.cells;
                    (growing[lesser as usize].parent, own) = (greater, Some(greater));
                }
            }
            labels[index] = own.unwrap_or_else(|| {
                let parent = growing.len() as u32;
                growing.push(Growing { parent, room: Room { middle: cell, cells: 0 }, peak: clearance[index] });
                parent
            });
            growing[labels[index] as usize].room.cells += 1;
        }

        let (mut all, mut numbers) = (Vec::new(), vec![NONE; growing.len()]);
        for (place, grown) in growing.iter().enumerate().filter(|(place, grown)| grown.parent as usize == *place) {
            numbers[place] = all.len() as u32;
            all.push(grown.room);
        }
        labels
            .iter_mut()
            .filter(|label| **label != NONE)
            .for_each(|label| *label = numbers[root(&mut growing, *label) as usize]);
        let mut rooms = Rooms { all, chokepoints: Vec::new(), width: grid.width(), labels };
        let widest =
            |border: Vec<Cell>| border.into_iter().max_by_key(|cell| grid.index(*cell).map(|index| clearance[index]));
        // A doorway may be on either side of the border.
        let narrowest = |at: Cell| {
            let across = Cell::STEPS[..4].iter().map(|step| at + *step).filter(|cell| rooms.at(*cell) > rooms.at(at));
            across.chain([at]).map(|cell| Chokepoint::through(grid, cell)).min_by_key(|choke| choke.width.to_bits())
        };
        let narrows = rooms.borders(grid).into_iter().filter_map(widest).filter_map(narrowest);
        rooms.chokepoints = narrows.chain(gates.iter().filter_map(Chokepoint::of_a_gate)).collect();
        rooms
    }

    /// The place in [`Rooms::all`] of the room that a cell is in.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (u32::try_from(cell.x).ok().filter(|x| *x < self.width)?, usize::try_from(cell.y).ok()?);
        self.labels
            .get(y * self.width as usize + x as usize)
            .filter(|label| **label != NONE)
            .map(|label| *label as usize)
    }

    /// By room, its door, if it has only one and that is no wider than `narrow` cells. A room that is most of
    /// the map is no dead end.
    pub fn dead_ends(&self, narrow: f32) -> Vec<Option<&Chokepoint>> {
        let mut doors = vec![Vec::new(); self.all.len()];
        for choke in &self.chokepoints {
            let beside: BTreeSet<usize> = choke.at.square(1).filter_map(|cell| self.at(cell)).collect();
            beside.into_iter().for_each(|room| doors[room].push(choke));
        }
        let floor: usize = self.all.iter().map(|room| room.cells).sum();
        let rooms = self.all.iter().zip(doors);
        rooms
            .map(|(room, doors)| {
                doors.first().copied().filter(|door| doors.len() == 1 && door.width <= narrow && room.cells * 2 < floor)
            })
            .collect()
    }

    /// Each unbroken line of cells along which one room meets another.
    fn borders(&self, grid: &Grid) -> Vec<Vec<Cell>> {
        let mut between = BTreeMap::<_, Vec<Cell>>::new();
        for (cell, own) in grid.cells().filter_map(|cell| Some((cell, self.at(cell)?))) {
            let other = Cell::STEPS[..4].iter().filter_map(|step| self.at(cell + *step)).find(|other| *other > own);
            other.into_iter().for_each(|other| between.entry((own, other)).or_default().push(cell));
        }
        let mut lines = Vec::new();
        for mut rest in between.into_values() {
            while let Some(first) = rest.pop() {
                let (mut line, mut done) = (vec![first], 0);
                while let Some(&cell) = line.get(done) {
                    line.extend(
                        rest.extract_if(.., |other| (other.x - cell.x).abs() <= 1 && (other.y - cell.y).abs() <= 1),
                    );
                    done += 1;
                }
                lines.push(line);
            }
        }
        lines
    }
}

impl Chokepoint {
    /// The shortest line from wall to wall that a cell is on.
    fn through(grid: &Grid, at: Cell) -> Chokepoint {
        let end = |way: Vec2| {
            let points = (0..).map(|step| at.centre() + way * (step as f32 + 0.5) * PROBE);
            points.take_while(|point| grid.is_floor(Cell::at(*point))).last().unwrap_or(at.centre()) + way * PROBE / 2.0
        };
        // Of two that measure the same, the one that is nearer to a row or a column.
        let rank =
            |way: &Vec2| ((end(*way).distance(end(-*way)) / PROBE).round() as u32, (way.x * way.y).abs().to_bits());
        let way = super::directions().min_by_key(rank).unwrap_or(Vec2::X);
        let ends = [end(way), end(-way)];
        Chokepoint { at, ends, width: ends[0].distance(ends[1]), gate: None }
    }

    fn of_a_gate(Gate { device, cells }: &Gate) -> Option<Chokepoint> {
        let apart = |cell: &&Cell, point: Vec2| cell.centre().distance_squared(point).to_bits();
        let furthest = |from: Vec2| cells.iter().max_by_key(|cell| apart(cell, from)).map(|cell| cell.centre());
        let one = furthest(cells.first()?.centre())?;
        let other = furthest(one)?;
        let at = *cells.iter().min_by_key(|cell| apart(cell, one.midpoint(other)))?;
        let half_a_cell = (other - one).normalize_or_zero() / 2.0;
        Some(Chokepoint {
            at,
            ends: [one - half_a_cell, other + half_a_cell],
            width: one.distance(other) + 1.0,
            gate: Some(*device),
        })
    }
}
