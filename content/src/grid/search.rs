//! Shortest walks by jump point search. It needs no preprocessing, so it follows a grid that changes mid-match.

use super::{Cell, Grid};
use crate::base::Rng;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

// Whole numbers, so that equal walks compare equal whatever order their steps were added in.
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;

fn octile(from: Cell, to: Cell) -> u64 {
    let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
    across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
}

/// The length in cells of a route from [`Search::route`].
pub fn route_length(route: &[Cell]) -> f64 {
    let leg = |pair: &[Cell]| {
        let step = pair[1] - pair[0];
        f64::from(step.x * step.x + step.y * step.y).sqrt()
    };
    route.windows(2).map(leg).fold(0.0, |sum, leg| sum + leg)
}

#[derive(Clone)]
struct Node {
    cell: Cell,
    cost: u64,
    parent: u32,
    closed: bool,
}

/// Working memory for searches on one grid. Once it has grown, a search allocates nothing.
#[derive(Clone)]
pub struct Search {
    /// For each cell, its place in `nodes` plus one, or zero.
    node_of: Vec<u32>,
    nodes: Vec<Node>,
    /// Estimated length, tie-break and node, packed into one number because that compares with no branches.
    open: BinaryHeap<Reverse<u128>>,
    route: Vec<Cell>,
    /// What the way still to go is multiplied by, in eighths.
    greed: u64,
}

impl Search {
    pub fn new(grid: &Grid) -> Search {
        Search {
            node_of: vec![0; grid.cells.len()],
            nodes: Vec::with_capacity(1024),
            open: BinaryHeap::with_capacity(1024),
            route: Vec::with_capacity(256),
            greed: 8,
        }
    }

    /// One that looks at far fewer cells, for walks that may be a little longer than the shortest. None is over a quarter longer.
    #[doc(hidden)]
    pub fn hasty(grid: &Grid) -> Search {
        Search { greed: 10, ..Search::new(grid) }
    }

    /// The corners of a shortest walk, both ends included. `seed` chooses among equally short ones.
    pub fn route(&mut self, grid: &Grid, from: Cell, to: Cell, seed: u64) -> Option<&[Cell]> {
        for node in self.nodes.drain(..) {
            self.node_of[(node.cell.y * grid.width + node.cell.x) as usize] = 0;
        }
        self.open.clear();
        if !grid.is_floor(from) || !grid.is_floor(to) {
            return None;
        }
        let mut ties = Rng::new(seed, 0);
        self.reach(grid, Node { cell: from, cost: 0, parent: 0, closed: false }, to, &mut ties);
        while let Some(index) = self.open.pop().map(|Reverse(packed)| packed as u32) {
            let node = &mut self.nodes[index as usize];
            if std::mem::replace(&mut node.closed, true) {
                continue;
            }
            let (cell, cost, parent) = (node.cell, node.cost, node.parent);
            if cell == to {
                return Some(self.trace(index));
            }
            let came = cell - self.nodes[parent as usize].cell;
            let came = Cell::new(came.x.signum(), came.y.signum());
            let mut directions = worth_trying(grid.blocked_around(cell), came);
            while directions != 0 {
                let direction = directions.trailing_zeros() as usize;
                directions &= directions - 1;
                if let Some(next) = jump(grid, cell, direction, to) {
                    let node = Node { cell: next, cost: cost + octile(cell, next), parent: index, closed: false };
                    self.reach(grid, node, to, &mut ties);
                }
            }
        }
        None
    }

    fn reach(&mut self, grid: &Grid, node: Node, goal: Cell, ties: &mut Rng) {
        let estimate = node.cost + octile(node.cell, goal) * self.greed / 8;
        let slot = &mut self.node_of[(node.cell.y * grid.width + node.cell.x) as usize];
        match slot.checked_sub(1).map(|index| &mut self.nodes[index as usize]) {
            Some(known) if known.cost <= node.cost => return,
            Some(known) => *known = node,
            None => {
                self.nodes.push(node);
                *slot = self.nodes.len() as u32;
            }
        }
        self.open.push(Reverse(u128::from(estimate) << 64 | u128::from(ties.bits() << 32) | u128::from(*slot - 1)));
    }

    fn trace(&mut self, last: u32) -> &[Cell] {
        let parents = std::iter::successors(Some(last), |&at| (at != 0).then(|| self.nodes[at as usize].parent));
        self.route.clear();
        self.route.extend(parents.map(|at| self.nodes[at as usize].cell));
        self.route.reverse();
        &self.route
    }
}

/// A step's bit among a cell's neighbours.
const fn bit(x: i32, y: i32) -> u8 {
    [[128, 8, 64], [2, 0, 1], [32, 4, 16]][(y + 1) as usize][(x + 1) as usize]
}

/// The neighbours that must be floor to take a step.
const fn needed(step: Cell) -> u8 {
    bit(step.x, step.y) | bit(step.x, 0) | bit(0, step.y)
}

/// The steps by which a shortest walk that arrived by `came` could leave, and not be matched by one that skips this cell.
#[inline]
fn worth_trying(blocked: u8, came: Cell) -> u8 {
    let if_opened = |behind: u8, ways: u8| if blocked & behind != 0 { ways } else { 0 };
    let onward = match (came.x, came.y) {
        (0, 0) => u8::MAX,
        (x, 0) => {
            bit(x, 0) | if_opened(bit(-x, 1), bit(0, 1) | bit(x, 1)) | if_opened(bit(-x, -1), bit(0, -1) | bit(x, -1))
        }
        (0, y) => {
            bit(0, y) | if_opened(bit(1, -y), bit(1, 0) | bit(1, y)) | if_opened(bit(-1, -y), bit(-1, 0) | bit(-1, y))
        }
        _ => needed(came),
    };
    onward & !blocked
}

/// The next cell in a direction at which a shortest walk might turn.
#[inline]
fn jump(grid: &Grid, from: Cell, direction: usize, goal: Cell) -> Option<Cell> {
    if direction < 4 {
        return jump_straight(grid, from, direction, goal);
    }
    let step = Cell::STEPS[direction];
    let (across, down) = (usize::from(step.x < 0), 2 + usize::from(step.y < 0));
    let (mut cell, needed) = (from, needed(step));
    while grid.blocked_around(cell) & needed == 0 {
        cell = cell + step;
        if cell == goal || [across, down].into_iter().any(|way| jump_straight(grid, cell, way, goal).is_some()) {
            return Some(cell);
        }
    }
    None
}

#[inline(always)]
fn jump_straight(grid: &Grid, from: Cell, direction: usize, goal: Cell) -> Option<Cell> {
    let (line, start) = grid.along(direction, from);
    let (end, blocked) = grid.lines[direction].scan(line, start);
    let (goal_line, goal_along) = grid.along(direction, goal);
    if goal_line == line && start < goal_along && goal_along <= end {
        return Some(goal);
    }
    let step = Cell::STEPS[direction];
    (!blocked).then(|| from + Cell::new(step.x * (end - start), step.y * (end - start)))
}
