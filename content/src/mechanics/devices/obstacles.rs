//! What devices do to getting about the map.

use super::{
    AREA, Area, BREAKABLE, BUTTON, Button, DOOR, Door, LAUNCHER, Launcher, MOVER, Mover, Opens, PATCH, Patch,
    TELEPORTER, Whom, all, destination, of_type, operators, wires,
};
use crate::grid::{Cell, Gate, Obstacles, Pad, Reach, Ways};
use crate::model::mechanic::{Barrier, SPAWN};
use crate::model::records::Marker;
use crate::model::units::{Point, TeamNumber};
use crate::model::{Placed, Plan};

/// Each costs a search of the map's regions.
const MOST_TRAPS: usize = 32;

/// The cells of a door or a breakable.
pub(super) fn footprint(marker: &Marker) -> Vec<Cell> {
    let side = |field| marker.kind.settings.get(field).and_then(serde_json::Value::as_u64).unwrap_or(1) as u32;
    Barrier { width: side("width"), height: side("height"), hollow: false }.around(marker.at.cell())
}

/// Those of them that are floor.
pub fn block(plan: &Plan, placed: &Placed) -> Vec<Cell> {
    footprint(placed.marker).into_iter().filter(|cell| plan.ground.grid().is_floor(*cell)).collect()
}

/// The floor that a teleporter or a launcher lies on, which is more than one cell if it is between them.
pub fn pad_cells(plan: &Plan, placed: &Placed) -> Vec<Cell> {
    let [first, last] = [-0.45, 0.45].map(|reach| (placed.marker.at + Point(reach, reach)).cell());
    first.span_to(last, false, None).filter(|cell| plan.ground.grid().is_floor(*cell)).collect()
}

/// The floor of an area or a patch that does harm and stays where it is, and whom it harms.
pub fn harmed_ground(plan: &Plan, placed: &Placed) -> Option<(Vec<Cell>, Whom)> {
    let grid = plan.ground.grid();
    match placed.kind.name {
        AREA => {
            let is_carried =
                || of_type(plan, MOVER).any(|(_, mover)| mover.marker.settings::<Mover>().carries == Some(placed.id));
            let area =
                Some(plan.settings_of::<Area>(placed)).filter(|area| area.effects.is_harmful() && !is_carried())?;
            // A body anywhere in a cell must be clear of it.
            let wider = Area { width: area.width + 0.9, height: area.height + 0.9, ..area };
            Some((wider.cells(grid, placed.marker.at.vec2()), wider.affects))
        }
        PATCH => {
            let Patch { surface, affects, .. } = placed.marker.settings();
            plan.project.get(surface?).filter(|surface| surface.effects.is_harmful())?;
            Some((
                placed.marker.painted(plan.project)?.into_iter().filter(|cell| grid.is_floor(*cell)).collect(),
                affects,
            ))
        }
        _ => None,
    }
}

/// What is in the way of a team, with every gate shut. With no team, it is what wild monsters meet.
pub fn obstacles(plan: &Plan, team: Option<TeamNumber>) -> Obstacles {
    gather(plan, |owner| owner.is_none() || owner == team, |whom, owner| whom.includes(owner, team))
}

fn gather(
    plan: &Plan,
    may_use: impl Fn(Option<TeamNumber>) -> bool,
    is_harmed: impl Fn(Whom, Option<TeamNumber>) -> bool,
) -> Obstacles {
    let (mut found, [can_be_on, can_be_off]) = (Obstacles::default(), wires::switchable(plan));
    for (device, placed) in all(plan).filter(|(_, placed)| placed.kind.name == DOOR) {
        found.gates.push(Gate { device, cells: block(plan, placed) });
    }
    for (device, placed) in all(plan).filter(|(index, placed)| !placed.marker.starts_off || can_be_on.contains(index)) {
        match placed.kind.name {
            BREAKABLE => found.gates.push(Gate { device, cells: block(plan, placed) }),
            TELEPORTER | LAUNCHER if may_use(placed.team) => found.pads.extend(destination(plan, placed).map(|end| {
                let flight = (placed.kind.name == LAUNCHER).then(|| {
                    let pace = plan.settings.fighter.speed.0 / plan.settings_of::<Launcher>(placed).speed.0;
                    placed.marker.at.vec2().distance(end.marker.at.vec2()) * pace as f32
                });
                Pad { device, cells: pad_cells(plan, placed), to: end.cell(), length: flight.unwrap_or(0.0) }
            })),
            // Harm that comes and goes closes no way for good.
            _ if can_be_off.contains(&device) => {}
            _ => {
                let harmed = harmed_ground(plan, placed).filter(|(_, whom)| is_harmed(*whom, placed.team));
                found.harmful.extend(harmed.into_iter().flat_map(|(cells, _)| cells));
            }
        }
    }
    found
}

/// With no team, whatever any team may use can be used, and only harm to everyone counts.
fn for_planning(plan: &Plan, team: Option<TeamNumber>) -> Obstacles {
    match team {
        Some(_) => obstacles(plan, team),
        None => gather(plan, |_| true, |whom, owner| whom == Whom::Everyone || owner.is_none()),
    }
}

fn is_for(team: Option<TeamNumber>, placed: &Placed) -> bool {
    team.is_none() || placed.team.is_none() || placed.team == team
}

/// Says whether someone of a team who has some reach can get through a device.
fn passing(plan: &Plan, team: Option<TeamNumber>) -> impl Fn(usize, &Reach) -> bool {
    let (wires, [can_be_on, _]) = (wires(plan), wires::switchable(plan));
    let is_theirs = move |placed: &Placed| is_for(team, placed);
    let is_on: Vec<bool> = (0..)
        .zip(&plan.markers)
        .map(|(index, placed)| !placed.marker.starts_off || can_be_on.contains(&index))
        .collect();
    let can_work = move |index: usize, reach: &Reach| {
        let placed = &plan.markers[index];
        match placed.kind.name {
            BUTTON => {
                let is_affordable = plan.has_wallet() || plan.settings_of::<Button>(placed).price == 0;
                is_theirs(placed) && is_affordable && reach.has(placed.cell())
            }
            AREA => {
                let cells = plan.settings_of::<Area>(placed).cells(plan.ground.grid(), placed.marker.at.vec2());
                cells.into_iter().any(|cell| reach.has(cell))
            }
            _ => true,
        }
    };
    move |device: usize, reach: &Reach| {
        let placed = &plan.markers[device];
        if placed.kind.name != DOOR {
            return placed.kind.name != BREAKABLE || team.is_none() || placed.team != team;
        }
        let (door, operators) = (plan.settings_of::<Door>(placed), operators(&wires, device));
        let works = |operator: &usize| is_on[*operator] && can_work(*operator, reach);
        let by_any_wire = || operators.iter().any(works);
        is_on[device]
            && match door.opens {
                _ if wires::may_be_operated_by_a_trigger(plan, device) => true,
                Opens::Near => is_theirs(placed) || by_any_wire(),
                Opens::Price => is_theirs(placed) && (plan.has_wallet() || door.price == 0) || by_any_wire(),
                Opens::AnyWire => by_any_wire(),
                Opens::AllWires => !operators.is_empty() && operators.iter().all(works),
            }
    }
}

/// The doors and breakables that a team can get through from its spawns, by their places among the live markers.
fn passable(plan: &Plan, team: Option<TeamNumber>, obstacles: &Obstacles) -> Vec<usize> {
    let can_pass = passing(plan, team);
    let spawns = plan.live(SPAWN).filter(|spawn| is_for(team, spawn)).map(Placed::cell);
    let has_none = spawns.clone().next().is_none();
    let anywhere = plan.main_region().filter(|_| has_none).into_iter().flat_map(|main| plan.ground.cells_of(main));
    let ways = Ways::new(plan.ground, &Obstacles { harmful: Vec::new(), ..obstacles.clone() });
    let reach = ways.reach(spawns.chain(anywhere), |hop, reach| can_pass(hop.device, reach));
    obstacles.gates.iter().map(|gate| gate.device).filter(|device| can_pass(*device, &reach)).collect()
}

/// The first door that shuts behind players and leaves them no way back to any spawn.
pub(super) fn trap<'a, 'b>(plan: &'b Plan<'a>) -> Option<&'b Placed<'a>> {
    let shuts = |(_, placed): &(usize, &Placed)| {
        let door: Door = plan.settings_of(placed);
        door.closes_after.is_some() && [Opens::AnyWire, Opens::AllWires].contains(&door.opens)
    };
    let mut doors = of_type(plan, DOOR).filter(shuts).take(MOST_TRAPS).peekable();
    doors.peek().and(plan.live(SPAWN).next())?;
    let ways = Ways::new(plan.ground, &Obstacles { harmful: Vec::new(), ..for_planning(plan, None) });
    let can_pass = passing(plan, None);
    let is_shut_in = |cell: Cell| {
        let reach = ways.reach([cell].into_iter(), |hop, reach| can_pass(hop.device, reach));
        !plan.live(SPAWN).any(|spawn| reach.has(spawn.cell()))
    };
    let (_, door) =
        doors.find(|(door, _)| can_be_opened(plan, *door) && ways.sides_of(*door).into_iter().any(is_shut_in))?;
    Some(door)
}

pub(super) fn can_be_opened(plan: &Plan, door: usize) -> bool {
    let Some(cell) = block(plan, &plan.markers[door]).first().copied() else { return true };
    plan.ways(None).is_none_or(|ways| !ways.is_walled_up(cell))
}

/// A team's ways, on which the gates that it can get through are floor and the rest are wall.
pub(super) fn ways(plan: &Plan, team: Option<TeamNumber>) -> Option<Ways> {
    all(plan).next()?;
    let is_plain = |obstacles: &Obstacles| *obstacles == Obstacles::default();
    // Either every team has ways or none has.
    if is_plain(&gather(plan, |_| true, |_, _| true)) {
        return None;
    }
    let mut obstacles = for_planning(plan, team);
    let passable = if obstacles.gates.is_empty() { Vec::new() } else { passable(plan, team, &obstacles) };
    let shut = obstacles.gates.drain(..).filter(|gate| !passable.contains(&gate.device));
    obstacles.walls = shut.flat_map(|gate| gate.cells).collect();
    Some(Ways::new(plan.ground, &obstacles))
}
