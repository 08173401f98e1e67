//! Goals for the bot that is choosing. Of several, it takes the first of the highest priority.

use super::{DONE, Node, Op, Run, Value};
use crate::Goal;
use crate::sim::Body;
use arena_content::Vec2;
use arena_content::grid::Cell;

const PRIORITIES: [u8; 4] = [Goal::IDLE + 10, Goal::USUAL, Goal::DUTY, Goal::PRESSING];
/// How many places a bot weighs to run to.
const REFUGES: usize = 16;

fn bot<'r>(run: &'r Run) -> Option<&'r Body> {
    run.world().alive(run.frame.subject?)
}

/// A bot is never told where an enemy is whom its side cannot see.
fn known_place(run: &mut Run, node: &Node) -> Option<Vec2> {
    let (value, world) = (run.value(node)?, run.world());
    match value {
        Value::Body(id) => world
            .alive(id)
            .filter(|body| bot(run).is_some_and(|me| world.side_sees_body(me.side, body)))
            .map(|body| body.at),
        _ => run.place_of(&value),
    }
}

fn offer(run: &mut Run, blanks: &[Node], goal: Goal) -> Option<Value> {
    let (priority, ground) = (PRIORITIES[blanks.last()?.index()], &run.world().arena.ground);
    let is_in_reach = ground.connected(Cell::at(bot(run)?.at), Cell::at(goal.at));
    if is_in_reach && run.goal.is_none_or(|best| priority > best.priority) {
        run.goal = Some(Goal { priority, pressing: priority == Goal::PRESSING, ..goal });
    }
    DONE
}

fn break_it(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let marker = run.marker(&blanks[0])?;
    let (me, world, middle) = (bot(run)?, run.world(), run.place_of(&Value::Marker(marker))?);
    let face = world.detours()?.gates.get(&marker).filter(|_| !world.is_held(marker))?.block.face(me.at);
    let (range, face) = (me.threat_range(&world.arena.library)?, face.move_towards(me.at, 0.05));
    let attacks_at =
        (me.at.distance(face) <= range * 0.9 && world.sees(me, face)).then(|| face.move_towards(middle, 0.35));
    offer(run, blanks, Goal { attacks_at, ..Goal::hold("Breaking something", face, range * 0.7) })
}

fn avoid(run: &mut Run, blanks: &[Node]) -> Option<Value> {
    let (reach, threat, arena) = (run.cells(&blanks[0]), known_place(run, &blanks[1])?, run.world().arena.clone());
    let at = Some(bot(run)?.at).filter(|at| at.distance(threat) < reach)?;
    let away = (at - threat).normalize_or_zero();
    let spots = (0..REFUGES).filter_map(|_| run.rng.pick(&arena.roaming).map(|cell| cell.centre()));
    let merit =
        |spot: &Vec2| (*spot - at).normalize_or_zero().dot(away) * reach + spot.distance(threat).min(2.0 * reach);
    let refuge = spots.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    offer(run, blanks, Goal::reach("Keeping away", refuge))
}

pub(super) fn called(key: &str) -> Option<Op> {
    let op: Op = match key {
        "go-to" => |run, blanks| {
            known_place(run, &blanks[0]).and_then(|at| offer(run, blanks, Goal::reach("Going somewhere", at)))
        },
        "hold" => |run, blanks| {
            let (radius, at) = (run.cells(&blanks[0]).max(0.0), known_place(run, &blanks[1])?);
            offer(run, blanks, Goal::hold("Holding a place", at, radius).guarding_from_within())
        },
        "hunt" => |run, blanks| {
            let (id, world) = (run.body(&blanks[0])?.id, run.world());
            let prey = world
                .alive(id)
                .filter(|prey| bot(run).is_some_and(|me| me.id != id && world.side_sees_body(me.side, prey)))?;
            offer(run, blanks, Goal::attack("Hunting someone", prey))
        },
        "use" => |run, blanks| {
            run.place(&blanks[0]).and_then(|at| offer(run, blanks, Goal::reach("Using something", at).interacting()))
        },
        "break" => break_it,
        "avoid" => avoid,
        "keep-still" => |run, blanks| offer(run, blanks, Goal::keep_still("Keeping still", bot(run)?.at)),
        _ => return None,
    };
    Some(op)
}
