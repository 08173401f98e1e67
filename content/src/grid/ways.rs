//! Walks that go through doors and teleporters, and round harmful ground.
//!
//! The map is taken with every gate shut and every pad in the way. Each way through one of those is a [`Hop`], and a
//! walk is a chain of hops with plain walking between them.

use super::{Cell, Field, Grid, Ground, Region, Terrain, Walk};
use crate::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// Memory for the distances from each port. Ports beyond it measure as the crow flies.
const FIELD_BUDGET: usize = 96 << 20;
/// How many cells into a gate or harmful ground a place can be, and still count as walked to.
const DEEPEST: usize = 12;

/// What stands in the way of walking, or cuts it short. A `device` is its owner's number for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Obstacles {
    pub gates: Vec<Gate>,
    pub pads: Vec<Pad>,
    /// Cells that stay shut.
    pub walls: Vec<Cell>,
    pub harmful: Vec<Cell>,
}

/// Cells that block until they are opened or broken.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub device: usize,
    pub cells: Vec<Cell>,
}

/// Cells that send whoever steps on them elsewhere, in the time of `length` cells' walk.
#[derive(Clone, Debug, PartialEq)]
pub struct Pad {
    pub device: usize,
    pub cells: Vec<Cell>,
    pub to: Cell,
    pub length: f32,
}

/// One way through a gate or over a pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub device: usize,
    /// A cell of the gate or the pad.
    pub through: Cell,
    /// Where a pad leads.
    pub to: Option<Cell>,
    /// Of the rectangle round the gate or the pad.
    corners: (Vec2, Vec2),
    length: f32,
    entry: usize,
    exit: usize,
}

/// The floor on one side of a gate, or around a pad. Where two gates touch there is a port with no floor.
#[derive(Debug, Default)]
struct Port {
    cells: Vec<Cell>,
    field: OnceLock<Field>,
    /// To every port.
    distances: OnceLock<Vec<f32>>,
}

/// A walk that ends with a hop, `after` another among those found.
struct Leg<'a> {
    hop: &'a Hop,
    length: f32,
    after: Option<usize>,
}

/// A place, as the floor from which it is so many steps in.
struct Foothold {
    cells: Vec<Cell>,
    steps: f32,
}

#[derive(Debug)]
pub struct Ways {
    open: Arc<Grid>,
    shut: Arc<Ground>,
    hops: Vec<Hop>,
    ports: Vec<Port>,
    /// The same with no care for harmful ground, for where there is no way round it.
    wading: Option<Box<Ways>>,
    pub(crate) obstacles: Obstacles,
}

/// Where walks from some cells can lead.
pub struct Reach<'a> {
    ways: &'a Ways,
    regions: BTreeSet<Region>,
}

impl Reach<'_> {
    pub fn has(&self, cell: Cell) -> bool {
        self.ways.regions_at(cell).any(|region| self.regions.contains(&region))
    }

    /// Whether the two share any floor. They may be of different ways over one map.
    pub fn meets(&self, other: &Reach) -> bool {
        let is_own = |cell: &Cell| self.ways.shut.region(*cell).is_some_and(|region| self.regions.contains(&region));
        self.ways.open.cells().filter(is_own).any(|cell| other.has(cell))
    }
}

fn corners_of(cells: &[Cell]) -> (Vec2, Vec2) {
    let middles = cells.iter().map(|cell| cell.centre());
    middles.fold((Vec2::MAX, Vec2::MIN), |(low, high), middle| (low.min(middle - 0.5), high.max(middle + 0.5)))
}

impl Ways {
    pub fn new(ground: &Arc<Ground>, obstacles: &Obstacles) -> Ways {
        let Obstacles { gates, pads, walls, harmful } = obstacles;
        let devices = gates.iter().flat_map(|gate| &gate.cells).chain(pads.iter().flat_map(|pad| &pad.cells));
        let mut grid = ground.grid().clone();
        walls.iter().for_each(|cell| Arc::make_mut(&mut grid).set(*cell, Terrain::Wall));
        let open = grid.clone();
        devices.chain(harmful).for_each(|cell| Arc::make_mut(&mut grid).set(*cell, Terrain::Low));
        let shut = match Arc::ptr_eq(&grid, ground.grid()) {
            true => ground.clone(),
            false => Arc::new(Ground::new(Arc::unwrap_or_clone(grid))),
        };
        let careless = || Box::new(Ways::new(ground, &Obstacles { harmful: Vec::new(), ..obstacles.clone() }));
        let wading = (!harmful.is_empty()).then(careless);
        let mut ways = Ways { open, shut, hops: Vec::new(), ports: Vec::new(), wading, obstacles: obstacles.clone() };
        ways.add_gates(gates);
        pads.iter().for_each(|pad| ways.add_pad(pad));
        ways
    }

    fn add_port(&mut self, cells: Vec<Cell>) -> usize {
        self.ports.push(Port { cells, ..Port::default() });
        self.ports.len() - 1
    }

    fn beside(&self, cells: &[Cell], steps: &[Cell]) -> BTreeSet<Cell> {
        let around = cells.iter().flat_map(|cell| steps.iter().map(|step| *cell + *step));
        around.filter(|cell| self.shut.grid().is_floor(*cell)).collect()
    }

    fn add_pad(&mut self, pad: &Pad) {
        let Some(&through) = pad.cells.first() else { return };
        let entry = self.add_port(self.beside(&pad.cells, &Cell::STEPS[..4]).into_iter().collect());
        let landing = self.foothold(pad.to);
        let (length, exit) = (1.0 + pad.length + landing.steps, self.add_port(landing.cells));
        self.hops.push(Hop {
            device: pad.device,
            through,
            to: Some(pad.to),
            corners: corners_of(&pad.cells),
            length,
            entry,
            exit,
        });
    }

    fn add_gates(&mut self, gates: &[Gate]) {
        let owners: BTreeMap<Cell, usize> =
            (0..).zip(gates).flat_map(|(index, gate)| gate.cells.iter().map(move |cell| (*cell, index))).collect();
        let mut joints = BTreeMap::new();
        for (index, gate) in gates.iter().enumerate() {
            let Some(&through) = gate.cells.first() else { continue };
            let mut sides: Vec<usize> = self.sides(&gate.cells).into_iter().map(|side| self.add_port(side)).collect();
            let touching = gate.cells.iter().flat_map(|cell| Cell::STEPS[..4].iter().map(|step| *cell + *step));
            let others: BTreeSet<usize> = touching.filter_map(|cell| owners.get(&cell).copied()).collect();
            for other in others.into_iter().filter(|other| *other != index) {
                let pair = (index.min(other), index.max(other));
                sides.push(*joints.entry(pair).or_insert_with(|| self.add_port(Vec::new())));
            }
            let corners = corners_of(&gate.cells);
            let pairs = sides.iter().flat_map(|entry| sides.iter().map(move |exit| (*entry, *exit)));
            for (entry, exit) in pairs.filter(|(entry, exit)| entry != exit) {
                let [near, far] = [entry, exit].map(|port| &self.ports[port].cells);
                let across = near.iter().flat_map(|a| far.iter().map(|b| a.centre().distance(b.centre())));
                let length = across.reduce(f32::min).unwrap_or(1.5);
                self.hops.push(Hop { device: gate.device, through, to: None, corners, length, entry, exit });
            }
        }
    }

    /// The floor against a block, in groups that cannot walk round to each other along it.
    fn sides(&self, block: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut rim, against) = (self.beside(block, &Cell::STEPS), self.beside(block, &Cell::STEPS[..4]));
        let mut sides = Vec::new();
        while let Some(first) = rim.pop_first() {
            let (mut side, mut next) = (vec![first], 0);
            while let Some(&cell) = side.get(next) {
                side.extend(Cell::STEPS[..4].iter().map(|step| cell + *step).filter(|other| rim.remove(other)));
                next += 1;
            }
            side.retain(|cell| against.contains(cell));
            sides.extend((!side.is_empty()).then_some(side));
        }
        sides
    }

    fn foothold(&self, cell: Cell) -> Foothold {
        let (mut front, mut seen) = (vec![cell], BTreeSet::new());
        for steps in 0..=DEEPEST {
            if front.iter().any(|cell| self.shut.grid().is_floor(*cell)) {
                front.retain(|cell| self.shut.grid().is_floor(*cell));
                return Foothold { cells: front, steps: steps as f32 };
            }
            let onward = front.iter().filter(|cell| self.open.is_floor(**cell));
            let onward = onward.flat_map(|cell| Cell::STEPS[..4].iter().map(|step| *cell + *step));
            front = onward.filter(|cell| seen.insert(*cell)).collect();
        }
        Foothold { cells: Vec::new(), steps: 0.0 }
    }

    fn regions_at(&self, cell: Cell) -> impl Iterator<Item = Region> {
        self.foothold(cell).cells.into_iter().filter_map(|cell| self.shut.region(cell))
    }

    /// These ways, and then those that cross harmful ground, each with whether it does.
    pub fn in_turn(&self) -> impl Iterator<Item = (&Ways, bool)> {
        std::iter::once((self, false)).chain(self.wading.as_deref().map(|wading| (wading, true)))
    }

    pub(crate) fn is_walled_up(&self, cell: Cell) -> bool {
        !self.open.is_floor(cell)
    }

    /// Whether one place can be walked to from another with no hop.
    pub fn connected(&self, from: Cell, to: Cell) -> bool {
        match (self.shut.region(from), self.shut.region(to)) {
            (Some(from), Some(to)) => from == to,
            _ => self.regions_at(from).any(|region| self.regions_at(to).any(|other| other == region)),
        }
    }

    /// In cells, with no hop. Distances to `to` are kept.
    pub fn on_foot(&self, from: Cell, to: Cell) -> Option<f32> {
        let (from, to) = (self.foothold(from), self.foothold(to));
        let walks = to.cells.iter().take(4).flat_map(|end| {
            let field = self.shut.distances_to(*end);
            from.cells.iter().filter_map(move |start| field.distance(*start))
        });
        walks.reduce(f32::min).map(|walk| walk + from.steps + to.steps)
    }

    /// The floor from which a hop is begun. There is none where it begins inside another gate.
    pub fn approaches(&self, hop: &Hop) -> &[Cell] {
        &self.ports[hop.entry].cells
    }

    /// A cell of the floor on each side of a gate.
    pub(crate) fn sides_of(&self, device: usize) -> BTreeSet<Cell> {
        self.hops
            .iter()
            .filter(|hop| hop.device == device)
            .filter_map(|hop| self.approaches(hop).first().copied())
            .collect()
    }

    /// Infinite where there is no walk.
    fn to_port(&self, port: usize, cells: &[Cell]) -> f32 {
        let (grid, Port { cells: own, field, .. }) = (self.shut.grid(), &self.ports[port]);
        let joined = || cells.iter().flat_map(|a| own.iter().map(move |b| (*a, *b)));
        let walk = if own.is_empty() {
            None
        } else if (port + 1) * size_of::<u32>() * grid.terrains().len() <= FIELD_BUDGET {
            let field = field.get_or_init(|| Field::new(grid, own.iter().copied()));
            cells.iter().filter_map(|cell| field.distance(*cell)).reduce(f32::min)
        } else {
            let pairs = joined().filter(|(a, b)| self.shut.connected(*a, *b));
            pairs.map(|(a, b)| a.centre().distance(b.centre())).reduce(f32::min)
        };
        walk.unwrap_or(f32::INFINITY)
    }

    fn distances_from(&self, port: usize) -> &[f32] {
        let to = |(other, known): (usize, &Port)| if other == port { 0.0 } else { self.to_port(port, &known.cells) };
        self.ports[port].distances.get_or_init(|| self.ports.iter().enumerate().map(to).collect())
    }

    /// The shortest walk that ends with each hop, among those shorter than `bound`. Each hop comes with what it costs.
    fn search<'a>(&self, from: &[Cell], bound: f32, hops: &[(&'a Hop, f32)]) -> Vec<Leg<'a>> {
        let leg = |(hop, cost): &(&'a Hop, f32)| {
            (Leg { hop, length: self.to_port(hop.entry, from) + cost, after: None }, *cost)
        };
        let (mut open, mut found): (Vec<_>, _) = (hops.iter().map(leg).collect(), Vec::new());
        let nearest = |open: &[(Leg, f32)]| {
            let near = (0..open.len()).filter(|place| open[*place].0.length < bound);
            near.min_by(|a, b| open[*a].0.length.total_cmp(&open[*b].0.length))
        };
        while let Some(place) = nearest(&open) {
            let (taken, _) = open.swap_remove(place);
            let onward = self.distances_from(taken.hop.exit);
            for (leg, cost) in &mut open {
                let length = taken.length + onward[leg.hop.entry] + *cost;
                if length < leg.length {
                    (leg.length, leg.after) = (length, Some(found.len()));
                }
            }
            found.push(taken);
        }
        found
    }

    /// The devices that would each make a walk shorter than `bound` if nothing else were in the way. It is far quicker
    /// than [`Ways::shortcut`], and misses only a chain of which no link helps by itself.
    pub fn promising(&self, from: Vec2, to: Vec2, bound: f32, toll: impl Fn(&Hop) -> Option<f32>) -> Vec<usize> {
        let helps = |hop: &&Hop| {
            let (low, high) = hop.corners;
            let walk =
                from.distance(from.clamp(low, high)) + hop.to.map_or(to.clamp(low, high), Cell::centre).distance(to);
            let walk = if hop.to.is_some() { walk + hop.length - 1.0 } else { walk.max(from.distance(to)) };
            walk < bound && toll(hop).is_some_and(|toll| walk + toll < bound)
        };
        self.hops
            .chunk_by(|a, b| a.device == b.device)
            .map(|hops| &hops[0])
            .filter(helps)
            .map(|hop| hop.device)
            .collect()
    }

    /// The length and the hops of the shortest walk that has any, if it is shorter than `bound`. `toll` says what a
    /// hop costs beyond its length, in cells, or that it cannot be taken.
    pub fn shortcut(
        &self,
        from: Cell,
        to: Cell,
        bound: f32,
        toll: impl Fn(&Hop) -> Option<f32>,
    ) -> Option<(f32, Vec<Hop>)> {
        let hops: Vec<_> = self.hops.iter().filter_map(|hop| Some((hop, hop.length + toll(hop)?))).collect();
        if hops.is_empty() {
            return None;
        }
        let (from, to) = (self.foothold(from), self.foothold(to));
        let legs = self.search(&from.cells, bound, &hops);
        let lengths = legs.iter().map(|leg| (leg, leg.length + self.to_port(leg.hop.exit, &to.cells)));
        let (last, length) = lengths.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, length)| *length < bound)?;
        let mut hops: Vec<Hop> =
            std::iter::successors(Some(last), |leg| legs.get(leg.after?)).map(|leg| *leg.hop).collect();
        hops.reverse();
        Some((length + from.steps + to.steps, hops))
    }

    fn shortest(&self, from: Cell, to: Cell) -> Option<(&Ways, f32, Vec<Hop>)> {
        self.in_turn().find_map(|(ways, _)| {
            let direct = ways.on_foot(from, to);
            let (length, hops) = ways
                .shortcut(from, to, direct.unwrap_or(f32::INFINITY), |_| Some(0.0))
                .or(direct.map(|length| (length, Vec::new())))?;
            Some((ways, length, hops))
        })
    }

    /// In cells, with every hop free to take. Distances to `to` are kept.
    pub fn distance(&self, from: Cell, to: Cell) -> Option<f32> {
        self.shortest(from, to).map(|(_, length, _)| length)
    }

    /// The stretches on foot of the shortest walk, and how many cells' walk the hops between them take.
    pub fn walks(&self, from: Cell, to: Cell) -> Option<(Vec<Walk>, f32)> {
        let (ways, _, hops) = self.shortest(from, to)?;
        let starts = std::iter::once(from).chain(hops.iter().map(|hop| hop.to.unwrap_or(hop.through)));
        let stretch = |(start, end): (Cell, Cell)| {
            let (near, far) = (ways.foothold(start).cells, ways.foothold(end).cells);
            let pairs = near.iter().flat_map(|a| far.iter().map(move |b| (*a, *b)));
            let ends = pairs
                .filter(|(a, b)| ways.shut.connected(*a, *b))
                .min_by_key(|(a, b)| a.centre().distance_squared(b.centre()).to_bits());
            let between = ends.map(|(a, b)| Walk::through(&ways.shut, a.centre(), [b.centre()])).unwrap_or_default();
            let mut corners = [&[start.centre()], &between.corners[..], &[end.centre()]].concat();
            corners.dedup();
            Walk { corners }
        };
        let walks = starts.zip(hops.iter().map(|hop| hop.through).chain([to])).map(stretch).collect();
        let aloft = |hop: &Hop| hop.length - 1.0 - hop.to.map_or(0.0, |to| ways.foothold(to).steps);
        Some((walks, hops.iter().filter(|hop| hop.to.is_some()).map(aloft).sum()))
    }

    /// Distances from the nearest of some cells to every other, with every hop free to take.
    pub fn field(&self, from: &[Cell]) -> Field {
        let from: Vec<Cell> = from.iter().flat_map(|cell| self.foothold(*cell).cells).collect();
        let legs =
            self.search(&from, f32::INFINITY, &self.hops.iter().map(|hop| (hop, hop.length)).collect::<Vec<_>>());
        let landings =
            legs.iter().flat_map(|leg| self.ports[leg.hop.exit].cells.iter().map(|cell| (*cell, leg.length)));
        let field = Field::with_head_starts(self.shut.grid(), from.iter().map(|cell| (*cell, 0.0)).chain(landings));
        match &self.wading {
            Some(wading) => field.or(&wading.field(&from)),
            None => field,
        }
    }

    /// `usable` says whether a hop can be taken by someone who has got so far.
    pub fn reach(&self, from: impl Iterator<Item = Cell>, usable: impl Fn(&Hop, &Reach) -> bool) -> Reach<'_> {
        self.wading.as_deref().unwrap_or(self).own_reach(from, usable)
    }

    /// With every hop free to take, and no step on harmful ground.
    pub(crate) fn safe_reach(&self, from: impl Iterator<Item = Cell>) -> Reach<'_> {
        self.own_reach(from, |_, _| true)
    }

    fn own_reach(&self, from: impl Iterator<Item = Cell>, usable: impl Fn(&Hop, &Reach) -> bool) -> Reach<'_> {
        let mut reach = Reach { ways: self, regions: from.flat_map(|cell| self.regions_at(cell)).collect() };
        let (mut untaken, mut ports) = (self.hops.clone(), BTreeSet::new());
        loop {
            let can_begin = |hop: &Hop| {
                ports.contains(&hop.entry) || self.ports[hop.entry].cells.iter().any(|cell| reach.has(*cell))
            };
            let taken: Vec<Hop> = untaken.extract_if(.., |hop| can_begin(hop) && usable(hop, &reach)).collect();
            if taken.is_empty() {
                return reach;
            }
            for hop in taken {
                ports.insert(hop.exit);
                reach.regions.extend(self.ports[hop.exit].cells.iter().filter_map(|cell| self.shut.region(*cell)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `1` to `3` are gates, `T` a pad that leads to `x`, and `!` harmful ground.
    fn ways(drawing: &str) -> Ways {
        let rows: Vec<&str> = drawing.split_whitespace().collect();
        let plain: Vec<String> = rows.iter().map(|row| row.replace(|letter| letter != '#', ".")).collect();
        let grid = Grid::from_rows(&plain).unwrap();
        let cells = |letter: char| -> Vec<Cell> {
            grid.cells().filter(|cell| rows[cell.y as usize].as_bytes()[cell.x as usize] == letter as u8).collect()
        };
        let obstacles = Obstacles {
            gates: (1..).zip(['1', '2', '3']).map(|(device, letter)| Gate { device, cells: cells(letter) }).collect(),
            pads: cells('x').into_iter().map(|to| Pad { device: 0, cells: cells('T'), to, length: 0.0 }).collect(),
            walls: Vec::new(),
            harmful: cells('!'),
        };
        Ways::new(&Arc::new(Ground::new(grid)), &obstacles)
    }

    fn devices(ways: &Ways, to: Cell, toll: impl Fn(&Hop) -> Option<f32>) -> Option<Vec<usize>> {
        let (_, hops) = ways.shortcut(Cell::new(0, 0), to, f32::INFINITY, toll)?;
        Some(hops.iter().map(|hop| hop.device).collect())
    }

    #[test]
    fn a_pad_leads_one_way() {
        let (ways, far) = (ways("..T#x.."), Cell::new(6, 0));
        assert_eq!(ways.distance(Cell::new(0, 0), far), Some(4.0));
        assert_eq!(ways.distance(far, Cell::new(0, 0)), None);
        assert_eq!(ways.field(&[Cell::new(0, 0)]).distance(far), Some(4.0));
    }

    #[test]
    fn gates_that_touch_are_passed_in_turn() {
        let (ways, far) = (ways(".12.3."), Cell::new(5, 0));
        assert_eq!(devices(&ways, far, |_| Some(0.0)), Some(vec![1, 2, 3]));
        assert_eq!(devices(&ways, far, |hop| (hop.device != 2).then_some(0.0)), None);
        assert!(!ways.reach([Cell::new(0, 0)].into_iter(), |hop, _| hop.device != 3).has(far));
    }

    #[test]
    fn the_cheaper_gate_is_taken() {
        let (ways, far) = (ways(".1. .#. .2."), Cell::new(2, 0));
        assert_eq!(devices(&ways, far, |_| Some(0.0)), Some(vec![1]));
        assert_eq!(devices(&ways, far, |hop| Some(if hop.device == 1 { 9.0 } else { 0.0 })), Some(vec![2]));
    }

    #[test]
    fn a_shortcut_is_ruled_out_only_where_there_is_none() {
        let (ways, from) = (ways("..T.1..... ....#....x"), Cell::new(0, 0).centre());
        let promising = |to: Cell, bound, toll| ways.promising(from, to.centre(), bound, |_| Some(toll));
        assert_eq!((promising(Cell::new(9, 0), 5.0, 0.0), promising(Cell::new(5, 0), 5.5, 0.0)), (vec![0], vec![1]));
        assert_eq!((promising(Cell::new(9, 0), 5.0, 3.0), promising(Cell::new(3, 1), 3.0, 0.0)), (vec![], vec![]));
    }

    #[test]
    fn harmful_ground_is_crossed_only_where_there_is_no_way_round() {
        let (from, to) = (Cell::new(0, 0), Cell::new(2, 0));
        assert_eq!(ways(".!. .!. ...").distance(from, to), Some(6.0));
        assert_eq!(ways(".!. .!. .!.").distance(from, to), Some(2.0));
    }
}
