//! Actions on variables, the match and the map.

use super::super::program::Cause;
use super::super::state::{Dropped, Frame};
use super::selections::somewhere_near;
use super::{DONE, LONGEST, Node, Op, Run, Value};
use crate::sim::{Audience, Duty, Order, Outcome, SideId, World};
use crate::{Event, TICKS_PER_SECOND};
use arena_content::grid::{Cell, Terrain};
use arena_content::mechanics::triggers::{CALLOUT, FEED, SOUND};
use arena_content::mechanics::{devices, plain};
use arena_content::records::Holds;
use arena_content::units::Seconds;
use arena_content::{Vec2, limits};

/// What each of these costs, in steps.
const SPAWNING: usize = 100;
const DROPPING: usize = 20;
const SIGNALLING: usize = 20;
const TELLING: usize = 50;
const SETTING_A_CELL: usize = 10;
/// In cells: how far several drops scatter, and how far a guard is drawn from its post.
const SCATTER: f32 = 1.5;
const LEASH: f32 = 8.0;

/// With `None`, the variable is as it began, and so a timer is stopped.
fn store(run: &mut Run, variable: usize, key: usize, value: Option<Value>) -> Option<Value> {
    let value = match (run.program.variables[variable].holds, value) {
        (Holds::Timer, Some(Value::Number(seconds))) => {
            Some((f64::from(run.world().timeline.played()) + (seconds * f64::from(TICKS_PER_SECOND)).round()).into())
        }
        (Holds::Team, Some(Value::Body(id))) => run.world().body(id).side.team().map(Value::Team),
        (Holds::Number, None) => Some(0.0.into()),
        (_, value) => value,
    };
    let kept = &mut run.change()?.1.variables[variable];
    _ = match value {
        Some(value) => kept.insert(key, value),
        None => kept.remove(&key),
    };
    DONE
}

fn set(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (key, value) = (run.owner(blanks[0].index(), &blanks[1])?, run.value(&blanks[2]));
    store(run, blanks[0].index(), key, value)
}

fn add(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (amount, variable) = (run.number(&blanks[0]), blanks[1].index());
    let key = run.owner(variable, &blanks[2])?;
    let Value::Number(before) = run.state().read(run.program, variable, key, run.world().timeline.played())? else {
        return None;
    };
    store(run, variable, key, Some((before + amount).into()))
}

fn for_each(run: &mut Run, all: Vec<Value>, actions: &Node) -> Option<Value> {
    all.iter().for_each(|one| _ = run.with(one, |run| run.value(actions)));
    DONE
}

fn decide(run: &mut Run, winner: Option<SideId>) -> Option<Value> {
    let decided = &mut run.change()?.1.decided;
    // Two sides that win in one tick have drawn.
    *decided = Some(Outcome::by_play(winner.filter(|_| decided.is_none_or(|before| before.winner == winner))));
    DONE
}

fn lose(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let side = run.team(&blanks[0])?;
    let world = run.change()?.0;
    if !world.side(side).eliminated {
        world.eliminate(side);
    }
    let left: Vec<SideId> = world.sides().filter(|(_, side)| side.contending()).map(|(id, _)| id).take(2).collect();
    if left.len() < 2 { decide(run, left.first().copied()) } else { DONE }
}

/// A place, or floor close to it, from which the rest of the map can be walked to.
pub(super) fn footing(world: &World, place: Vec2) -> Option<Vec2> {
    let is_floor = |cell: &Cell| world.arena.ground.grid().is_floor(*cell);
    let around = || Cell::at(place).square(3).filter(is_floor).map(Cell::centre);
    Some(place)
        .filter(|_| is_floor(&Cell::at(place)))
        .or_else(|| around().min_by_key(|spot| spot.distance_squared(place).to_bits()))
}

fn spawn_party(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (Node::Party(members), place) = (&blanks[0], run.place(&blanks[1])?) else { return None };
    let (home, side) = (footing(run.world(), place)?, run.team(&blanks[2]).unwrap_or(SideId::WILD));
    let duty = [Duty::Hunt, Duty::Guard { home, leash: LEASH }, Duty::Stand][blanks[3].index()];
    for species in members {
        run.spend(SPAWNING)?;
        if run.change()?.0.spawn_monster(*species, side, home, duty).is_none() {
            run.fuel = -1;
        }
    }
    DONE
}

fn drop(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (count, place) = (run.number(&blanks[0]) as usize, run.place(&blanks[2])?);
    let (place, owner) = (footing(run.world(), place)?, run.body(&blanks[3]).map(|body| (body.id, body.side.team())));
    for _ in 0..count {
        run.spend(if run.state().drops.len() < limits::DROPS { DROPPING } else { run.fuel.max(0) as usize + 1 })?;
        let at = if count == 1 { place } else { somewhere_near(run, place, SCATTER) };
        let ((world, state), (owner, team)) = (run.change()?, owner.unzip());
        let (kind, since) = (blanks[1].index(), world.tick());
        state
            .drops
            .insert(state.next_drop, Dropped { kind, at, owner, team: team.flatten(), since, touching: Vec::new() });
        state.next_drop += 1;
    }
    DONE
}

fn spawn_copy(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (marker, place) = (run.marker(&blanks[0])?, run.place(&blanks[1])?);
    let at = footing(run.world(), place)?;
    run.spend(if run.world().copies() < limits::COPIES { SPAWNING } else { run.fuel.max(0) as usize + 1 })?;
    run.change()?.0.order(Order::Copy(marker, at));
    DONE
}

fn on_markers(
    run: &mut Run,
    node: &Node,
    work: impl Fn(&mut World, &mut super::super::state::State, usize),
) -> Option<Value> {
    let markers = match run.value(node)? {
        Value::Group(all) => all,
        one => vec![one],
    };
    run.spend(markers.len() * SETTING_A_CELL)?;
    let (world, state) = run.change()?;
    markers.iter().for_each(|marker| work(world, state, marker.key()));
    DONE
}

/// Whether any other cell that the map joins to this one is still floor.
fn has_other_floor(world: &World, cell: Cell) -> bool {
    let (ground, is_open) = (&world.arena.ground, |other: Cell| other != cell && world.grid().is_floor(other));
    cell.square(2).any(|near| is_open(near) && ground.connected(cell, near))
        || ground.region(cell).is_some_and(|region| ground.cells_of(region).any(is_open))
}

fn set_cells(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (reach, place) = (run.cells(&blanks[0]).max(0.0), run.place(&blanks[1])?);
    let (terrain, around) =
        ([Terrain::Wall, Terrain::Floor, Terrain::Low, Terrain::Void][blanks[2].index()], reach as i32 + 1);
    // The widest square costs more than WebAssembly's `usize` holds.
    let steps = (2 * around as usize + 1).pow(2).saturating_mul(SETTING_A_CELL);
    run.spend(steps.saturating_add(run.world().arena.markers.len()))?;
    let (world, state) = run.change()?;
    // A spawn or a ball's home must stay on floor. A point or an area only says where.
    let says_where = |kind: &str| kind == devices::AREA || plain::ALL.contains(&kind);
    let standing = world.arena.markers.iter().filter(|marker| !says_where(&marker.kind.name));
    // A mechanic's own ground has spawns with no markers, and the rest of its floor may fall away.
    let unmarked = world.layout().spawns.iter().filter(|_| !world.arena.on_its_map).map(|spawn| spawn.at);
    let places = standing.map(|marker| marker.at.vec2()).chain(unmarked);
    let taken: Vec<Cell> = places.filter(|at| at.distance(place) <= reach + 2.0).map(Cell::at).collect();
    for cell in
        Cell::at(place).square(around).filter(|cell| *cell == Cell::at(place) || cell.centre().distance(place) <= reach)
    {
        let is_free =
            world.arena.ground.grid().is_floor(cell) && !world.has_a_fixture(cell) && world.piece_at(cell).is_none();
        // Whoever is in a cell that closes has to be put somewhere.
        let is_needed = || terrain.is_solid() && !has_other_floor(world, cell);
        if is_free && !taken.contains(&cell) && world.grid().terrain(cell) != terrain && !is_needed() {
            world.set_terrain(cell, terrain);
            _ = if terrain == Terrain::Floor { state.cells.remove(&cell) } else { state.cells.insert(cell) };
        }
    }
    DONE
}

/// Some words, with the last two blanks in place of `{a}` and `{b}`.
fn filled_in(run: &mut Run, text: &Node, blanks: &[Node]) -> String {
    let [a, b] = [2, 1].map(|back| {
        let value = run.value(&blanks[blanks.len() - back]);
        run.words(value.as_ref())
    });
    // Split first, so that a name with braces in it stays as it is.
    text.text().split("{a}").map(|part| part.replace("{b}", &b)).collect::<Vec<_>>().join(&a)
}

fn tell(run: &mut Run, whom: &Node, kind: &'static str, text: String) -> Option<Value> {
    let bodies = run.bodies(whom)?;
    run.spend(TELLING + bodies.len())?;
    let world = run.change()?.0;
    let players: Vec<_> = bodies.iter().filter_map(|id| world.body(*id).player).collect();
    if players.len() >= world.roster.headcount() {
        world.log.say(Event { audience: Audience::Everyone, ..Event::new(kind) }, text);
    } else {
        players.into_iter().for_each(|player| world.log.say(Event::told(kind, player), text.clone()));
    }
    DONE
}

pub(super) fn called(key: &str) -> Option<Op> {
    let op: Op = match key {
        "set" | "start-timer" => set,
        "add" => add,
        "stop-timer" => |run, blanks| {
            run.owner(blanks[0].index(), &blanks[1]).and_then(|key| store(run, blanks[0].index(), key, None))
        },
        "if" => |run, blanks| {
            let branch = if run.is_true(&blanks[0]) { 1 } else { 2 };
            run.value(&blanks[branch])
        },
        "for-each-player" => |run, blanks| {
            let all = run.bodies(&blanks[0])?.into_iter().map(Value::Body).collect();
            for_each(run, all, &blanks[1])
        },
        "for-each-team" | "for-each-marker" => |run, blanks| {
            let all = run.group(&blanks[0]);
            for_each(run, all, &blanks[1])
        },
        "note" => |_, _| DONE,
        "signal" => |run, blanks| {
            let (subject, amount) = (run.body(&blanks[1]).map(|body| body.id), run.number(&blanks[2]));
            run.spend(SIGNALLING)?;
            run.change()?
                .1
                .queue
                .push_back((Cause::Signal(blanks[0].index()), Frame { subject, amount, ..Frame::default() }));
            DONE
        },
        "score-team" => |run, blanks| {
            let (points, side) = (run.number(&blanks[0]), run.team(&blanks[1])?);
            run.change()?.0.add_to_counter(side, crate::sim::CounterId::POINTS, (points as i32).into());
            DONE
        },
        "win" => |run, blanks| run.team(&blanks[0]).and_then(|side| decide(run, Some(side))),
        "lose" => lose,
        "draw" => |run, _| decide(run, None),
        "add-time" => |run, blanks| {
            let (more, left) = (run.number(&blanks[0]).clamp(-LONGEST, LONGEST), run.world().time_left()?);
            let (world, left) = (run.change()?.0, crate::seconds(left).0);
            world.set_deadline(world.clock() + crate::ticks(Seconds((left + more).clamp(0.0, LONGEST))));
            DONE
        },
        "set-time" => |run, blanks| {
            let (left, world) = (run.ticks(&blanks[0]), run.change()?.0);
            world.set_deadline(world.clock() + left);
            DONE
        },
        "switch" => |run, blanks| {
            on_markers(run, &blanks[0], |world, _, marker| {
                world.switch(marker, [true, false, !world.is_on(marker)][blanks[1].index()])
            })
        },
        "operate" => |run, blanks| {
            let lasts = crate::ticks(Seconds(run.number(&blanks[1]).max(0.0)));
            on_markers(run, &blanks[0], |world, _, marker| world.operate(marker, lasts))
        },
        "give-marker" => |run, blanks| {
            let side = run.team(&blanks[1])?;
            on_markers(run, &blanks[0], |world, _, marker| world.hand_over(marker, side))
        },
        "spawn-copy" => spawn_copy,
        "remove-copies" => {
            |run, blanks| on_markers(run, &blanks[0], |world, _, marker| world.order(Order::RemoveCopies(marker)))
        }
        "remove" => |run, blanks| {
            on_markers(run, &blanks[0], |world, state, marker| {
                world.switch(marker, false);
                state.drops.remove(&marker);
            })
        },
        "spawn-party" => spawn_party,
        "drop" => drop,
        "set-cells" => set_cells,
        "tell" => |run, blanks| {
            let text = filled_in(run, &blanks[1], blanks);
            tell(run, &blanks[0], [CALLOUT, FEED][blanks[2].index()], text)
        },
        "play-sound" => |run, blanks| tell(run, &blanks[1], SOUND, blanks[0].text().to_owned()),
        // It takes the same steps whether or not anyone is listening.
        "log" => |run, blanks| {
            let text = filled_in(run, &blanks[0], blanks);
            run.note(|| text);
            DONE
        },
        _ => return None,
    };
    Some(op)
}
