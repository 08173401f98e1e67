//! What devices put in the way of walking, and what it takes to get past each.

use crate::base::{SideId, Ticks, ticks};
use arena_content::grid::{Cell, Obstacles, Ways};
use arena_content::mechanics::devices::{
    self, AREA, Area, BREAKABLE, BUTTON, Breakable, Button, DOOR, Door, LAUNCHER, MOVER, Opens, PATCH, Patch, SEQUENCE,
    TELEPORTER, Whom, WireEffect, WorkedBy,
};
use arena_content::units::{Seconds, TeamNumber};
use arena_content::{Placed, Plan, Vec2};
use std::collections::{BTreeMap, BTreeSet};

/// Half a cell, and a hair, so that a line to the face of a block stops short of it.
pub(crate) const FACE: f32 = 0.51;

pub(crate) struct Detours {
    /// One for each different way that sides meet the devices.
    pub charts: Vec<SideRoutes>,
    /// The place of each team's chart, and then of everyone else's.
    by_team: Vec<usize>,
    /// By marker.
    pub gates: BTreeMap<usize, Gate>,
    /// Each pad, and where it leads.
    pub links: Vec<(Cell, Cell)>,
    /// By marker, the cells that it makes a hazard for anyone.
    pub hazard_cells: BTreeMap<usize, BTreeSet<Cell>>,
    /// The cells of every gate and pad.
    pub fixtures: BTreeSet<Cell>,
}

/// The devices as one side meets them.
pub(crate) struct SideRoutes {
    pub ways: Ways,
    /// The cells not to step on by chance, each with the pads and harmful ground that make it so while they are on.
    pub hazards: BTreeMap<Cell, Vec<usize>>,
}

/// A rectangle of cells that can be shut.
#[derive(Clone, Default)]
pub(crate) struct Block {
    pub cells: Vec<Cell>,
    low: Vec2,
    high: Vec2,
}

pub(crate) struct Gate {
    pub marker: usize,
    pub side: Option<SideId>,
    pub block: Block,
    pub opening: Opening,
}

pub(crate) enum Opening {
    Breaks {
        health: f32,
    },
    /// `others` are what is wired to it and is no [`Control`].
    Door {
        opens: Opens,
        price: u32,
        stays_open: Ticks,
        controls: Vec<Control>,
        others: Vec<usize>,
    },
}

/// A device that a player can go and work.
#[derive(Clone)]
pub(crate) struct Control {
    pub marker: usize,
    pub at: Vec2,
    pub work: Work,
    side: Option<SideId>,
    whom: Whom,
    pub price: u32,
    pub takes: Ticks,
    /// How long it stays held once it is let go.
    pub lasts: Ticks,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Work {
    Press,
    Stand,
    Break,
}

/// Longer than any match, and safe to add to.
pub(crate) const FOR_GOOD: Ticks = Ticks::MAX / 4;

pub(crate) fn ticks_or_for_good(time: Option<Seconds>) -> Ticks {
    time.map_or(FOR_GOOD, ticks)
}

impl Block {
    pub fn new(cells: Vec<Cell>) -> Block {
        let [first, last] = Cell::bounds(&cells).unwrap_or_default();
        Block { cells, low: first.centre() - FACE, high: last.centre() + FACE }
    }

    /// Its nearest point, which is in sight if the block is.
    #[inline]
    pub fn face(&self, from: Vec2) -> Vec2 {
        from.clamp(self.low, self.high)
    }
}

impl Control {
    pub fn of(plan: &Plan, marker: usize) -> Option<Control> {
        let placed = &plan.markers[marker];
        let (at, side) = (placed.marker.at.vec2(), placed.team.map(SideId::from));
        let standing = |at, whom| Control { marker, at, work: Work::Stand, side, whom, price: 0, takes: 0, lasts: 0 };
        Some(match placed.kind.name {
            BUTTON => {
                let Button { worked_by, price, hold_time, stays_down, .. } = plan.settings_of(placed);
                let work = if worked_by == WorkedBy::Standing { Work::Stand } else { Work::Press };
                Control {
                    work,
                    price,
                    takes: ticks(hold_time),
                    lasts: ticks(stays_down),
                    ..standing(at, Whom::OwnTeam)
                }
            }
            AREA => standing(post_in(plan, placed)?, plan.settings_of::<Area>(placed).affects),
            PATCH => standing(post_in(plan, placed)?, plan.settings_of::<Patch>(placed).affects),
            BREAKABLE => {
                let lasts = ticks_or_for_good(plan.settings_of::<Breakable>(placed).comes_back_after);
                Control { work: Work::Break, lasts, ..standing(at, Whom::Enemies) }
            }
            _ => return None,
        })
    }

    pub fn is_for(&self, handed_to: Option<SideId>, side: SideId) -> bool {
        self.whom.includes(handed_to.or(self.side), Some(side))
    }
}

/// The floor of an area or a patch.
pub(crate) fn floor_of(plan: &Plan, placed: &Placed) -> Vec<Cell> {
    let grid = plan.ground.grid();
    match placed.marker.painted(plan.project) {
        Some(cells) => cells.into_iter().filter(|cell| grid.is_floor(*cell)).collect(),
        None => plan.settings_of::<Area>(placed).cells(grid, placed.marker.at.vec2()),
    }
}

/// Where to stand in an area or a patch: its middle, or as near as its floor comes.
pub(crate) fn post_in(plan: &Plan, placed: &Placed) -> Option<Vec2> {
    let (floor, middle) = (floor_of(plan, placed), placed.marker.at.vec2());
    let nearest = floor.iter().map(|cell| cell.centre()).min_by_key(|spot| spot.distance_squared(middle).to_bits());
    if floor.contains(&placed.cell()) { Some(middle) } else { nearest }
}

impl Gate {
    fn of(plan: &Plan, marker: usize, operators: Vec<usize>) -> Gate {
        let placed = &plan.markers[marker];
        let opening = if placed.kind.name == DOOR {
            let Door { opens, price, closes_after, .. } = plan.settings_of(placed);
            let controls: Vec<Control> = operators.iter().filter_map(|marker| Control::of(plan, *marker)).collect();
            let others = operators.into_iter().filter(|marker| controls.iter().all(|known| known.marker != *marker));
            let (others, stays_open) = (others.collect(), ticks_or_for_good(closes_after));
            Opening::Door { opens, price, stays_open, controls, others }
        } else {
            Opening::Breaks { health: plan.settings_of::<Breakable>(placed).health as f32 }
        };
        Gate { marker, side: placed.team.map(SideId::from), block: Block::new(devices::block(plan, placed)), opening }
    }

    /// Whether anything at all can get through it without help.
    pub fn stops_nobody(&self) -> bool {
        match self.opening {
            Opening::Breaks { .. } => true,
            Opening::Door { opens, .. } => opens == Opens::Near && self.side.is_none(),
        }
    }
}

fn hazards(plan: &Plan, team: Option<TeamNumber>, obstacles: &Obstacles) -> BTreeMap<Cell, Vec<usize>> {
    let harmful = devices::all(plan).filter_map(|(marker, placed)| {
        let (cells, whom) = devices::harmed_ground(plan, placed)?;
        whom.includes(placed.team, team).then_some((marker, cells))
    });
    let mut hazards: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (marker, cells) in obstacles.pads.iter().map(|pad| (pad.device, pad.cells.clone())).chain(harmful) {
        cells.into_iter().for_each(|cell| hazards.entry(cell).or_default().push(marker));
    }
    hazards
}

impl Detours {
    /// With nothing in anyone's way, there are none.
    pub fn of(plan: &Plan) -> Option<Detours> {
        devices::all(plan).next()?;
        let (mut distinct, mut by_team) = (Vec::new(), Vec::new());
        for team in plan.numbered_teams().map(|(team, _)| Some(team)).chain([None]) {
            let obstacles = devices::obstacles(plan, team);
            let met = (hazards(plan, team, &obstacles), obstacles);
            by_team.push(distinct.iter().position(|known| *known == met).unwrap_or(distinct.len()));
            distinct.extend((!distinct.contains(&met)).then_some(met));
        }
        if distinct.iter().all(|(hazards, obstacles)| hazards.is_empty() && obstacles.gates.is_empty()) {
            return None;
        }
        let wires = devices::wires(plan);
        let gates = devices::all(plan).filter(|(_, placed)| [DOOR, BREAKABLE].contains(&placed.kind.name));
        let gates: BTreeMap<usize, Gate> =
            gates.map(|(marker, _)| (marker, Gate::of(plan, marker, devices::operators(&wires, marker)))).collect();
        let pads = || devices::of_type(plan, TELEPORTER).chain(devices::of_type(plan, LAUNCHER)).map(|(_, pad)| pad);
        let shut = gates.values().flat_map(|gate| gate.block.cells.iter().copied());
        let mut hazard_cells: BTreeMap<usize, BTreeSet<Cell>> = BTreeMap::new();
        for (cell, markers) in distinct.iter().flat_map(|(hazards, _)| hazards) {
            markers.iter().for_each(|marker| _ = hazard_cells.entry(*marker).or_default().insert(*cell));
        }
        let chart = |(hazards, obstacles)| SideRoutes { ways: Ways::new(plan.ground, &obstacles), hazards };
        Some(Detours {
            charts: distinct.into_iter().map(chart).collect(),
            by_team,
            hazard_cells,
            links: pads().filter_map(|pad| Some((pad.cell(), devices::destination(plan, pad)?.cell()))).collect(),
            fixtures: shut.chain(pads().flat_map(|pad| devices::pad_cells(plan, pad))).collect(),
            gates,
        })
    }

    /// The place of a side's chart.
    #[inline]
    pub fn chart_of(&self, side: SideId) -> usize {
        self.by_team[side.index().min(self.by_team.len() - 1)]
    }
}

/// Whether a marker that a wire operates is simply on while that is held.
pub(crate) fn is_only_switched(placed: &Placed) -> bool {
    ![DOOR, MOVER, SEQUENCE].contains(&placed.kind.name)
}

/// For each live marker, whether it is off when a round starts.
pub(super) fn starting_off(plan: &Plan) -> Vec<bool> {
    let mut off: Vec<bool> = plan.markers.iter().map(|placed| placed.marker.starts_off).collect();
    let operated = devices::wires(plan).into_iter().filter(|(_, does, _)| *does == WireEffect::Operates);
    let operated = operated.map(|(.., to)| to).filter(|to| is_only_switched(&plan.markers[*to]));
    let in_turns = devices::of_type(plan, SEQUENCE).flat_map(|(_, placed)| devices::members(plan, placed));
    operated.chain(in_turns).for_each(|marker| off[marker] = true);
    off
}
