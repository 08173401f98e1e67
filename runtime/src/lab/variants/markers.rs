//! The markers that one team has more of, or in a better place.

use super::change::{place, point};
use super::terrain::SHELTERED;
use super::{CauseKind, Change, Likeness, Purpose, Scene, walks};
use arena_content::mechanics::SPAWN;
use arena_content::records::Marker;
use arena_content::units::TeamNumber;
use arena_content::{Placed, Vec2, words};

/// A marker this many cells from another's image is still its twin. A block of even size is a cell off.
const TWIN_WITHIN: [f32; 2] = [0.6, 1.5];
/// How many of one type are tried by themselves.
const MOST_ALONE: usize = 3;
/// Beyond this many of one type, twins are not looked for.
const MOST_OF_A_TYPE: usize = 200;

/// `None` for a marker that has no bearing on who wins.
fn kind_of(placed: &Placed) -> Option<CauseKind> {
    let kind = placed.kind;
    match () {
        () if kind.name == SPAWN || placed.is_a_goal() => Some(CauseKind::Distance),
        () if kind.supplies => Some(CauseKind::Pickups),
        () if !kind.used_by.is_empty() => Some(CauseKind::Devices),
        () => (placed.team.is_some() && (kind.solid || kind.pace.is_some())).then_some(CauseKind::Structures),
    }
}

fn names(markers: &[&Placed]) -> String {
    match markers {
        [_] | [_, _] => words::list(&markers.iter().map(|placed| &placed.marker.name).collect::<Vec<_>>(), "and"),
        _ => format!("{} and {} more", markers[0].marker.name, markers.len() - 1),
    }
}

/// The team that a marker serves, and then the other.
fn owners(scene: &Scene, placed: &Placed) -> [TeamNumber; 2] {
    match placed.team {
        Some(team) => [team, if team == scene.behind { scene.ahead } else { scene.behind }],
        None => scene.nearer_first(placed.marker.at.vec2()),
    }
}

/// Whether one could stand for the other on the far side of the map.
fn faces(a: &Placed, b: &Placed) -> bool {
    a.team.is_some() == b.team.is_some() && (a.team.is_none() || a.team != b.team)
}

pub(super) fn mirrored(scene: &Scene, likeness: &Likeness, purpose: Purpose) -> Vec<Change> {
    let off = |a: &Placed, b: &Placed| likeness.point(a.marker.at).vec2().distance(b.marker.at.vec2());
    let mut changes = Vec::new();
    for kind in &scene.plan.marker_types {
        let all: Vec<&Placed> = scene.plan.live(kind.name).filter(|placed| kind_of(placed).is_some()).collect();
        if all.len() > MOST_OF_A_TYPE {
            continue;
        }
        let within = TWIN_WITHIN[usize::from(kind.footprint.is_some())];
        let twin = |a: &Placed| all.iter().copied().find(|b| faces(a, b) && off(a, b) <= within);
        let twins = all.iter().filter_map(|a| Some((*a, twin(a)?))).filter(|(a, _)| owners(scene, a)[0] == scene.ahead);
        changes.extend(twins.filter_map(|(a, b)| set_alike(scene, a, b)).take(MOST_ALONE));

        let mut odd: Vec<&Placed> = all.iter().copied().filter(|placed| twin(placed).is_none()).collect();
        let (mut pairs, mut single) = (Vec::new(), Vec::new());
        while let Some(a) = odd.pop() {
            match (0..odd.len()).filter(|b| faces(a, odd[*b])).min_by_key(|b| off(a, odd[*b]).to_bits()) {
                Some(b) if owners(scene, a)[0] == scene.ahead => pairs.push([a, odd.remove(b)]),
                Some(b) => pairs.push([odd.remove(b), a]),
                None => single.push(a),
            }
        }
        changes.extend([0, 1].into_iter().filter_map(|moved| lined_up(scene, likeness, &pairs, moved)));
        let (goals, extra): (Vec<_>, Vec<_>) =
            single.into_iter().partition(|placed| placed.is_a_goal() && placed.team.is_none());
        changes.extend(goals.into_iter().map(|goal| centred(scene, likeness, goal)));
        changes.extend(groups(&extra).map(|group| match purpose {
            Purpose::Experiment => removed(scene, group).exact(),
            Purpose::Mend => twinned(scene, likeness, group),
        }));
    }
    changes
}

/// The first few by themselves, and then all together.
fn groups<'g, 'p, 'a>(markers: &'g [&'p Placed<'a>]) -> impl Iterator<Item = &'g [&'p Placed<'a>]> {
    markers.chunks(1).take(MOST_ALONE).chain((markers.len() > 1).then_some(markers))
}

/// Where the map has no mirror image: takes away what the winning team has more of.
pub(super) fn surplus_removed(scene: &Scene) -> Vec<Change> {
    let mut changes = Vec::new();
    for kind in &scene.plan.marker_types {
        let all =
            scene.plan.live(kind.name).filter(|placed| kind_of(placed).is_some_and(|kind| kind != CauseKind::Distance));
        let of = |team| all.clone().filter(move |placed| owners(scene, placed)[0] == team);
        let mut theirs: Vec<&Placed> = of(scene.ahead).collect();
        // Those that lie furthest forward are in the most fights.
        theirs.sort_by_key(|placed| scene.walk(scene.behind, placed.cell()).unwrap_or(f32::MAX).to_bits());
        theirs.truncate(theirs.len().saturating_sub(of(scene.behind).count()));
        changes.extend(groups(&theirs).map(|group| removed(scene, group)));
    }
    changes
}

fn lacking(scene: &Scene, extra: &[&Placed], order: String) -> Change {
    let (at, [owner, other]) = (extra[0].marker.at.vec2(), owners(scene, extra[0]).map(|team| scene.name(team)));
    let fault = format!("{owner} can use {}, at {}, with nothing to match for {other}", names(extra), place(at));
    Change::new(kind_of(extra[0]).unwrap_or(CauseKind::Unknown), at, fault, order)
}

fn removed(scene: &Scene, extra: &[&Placed]) -> Change {
    lacking(scene, extra, format!("Remove {}", names(extra))).removing(&scene.plan, extra)
}

fn twinned(scene: &Scene, likeness: &Likeness, extra: &[&Placed]) -> Change {
    let (project, other, mut twins) = (scene.plan.project, owners(scene, extra[0])[1], Vec::new());
    for placed in extra {
        let new = Marker::new(project, placed.marker.map, placed.kind.name, placed.marker.at, None, &twins);
        let mut twin = placed.marker.clone();
        (twin.name, twin.team, twin.source) = (new.name, placed.team.map(|_| owners(scene, placed)[1]), None);
        twin.carry(project, |point| likeness.point(point));
        twin.relink(project, |_| None);
        twins.push(twin);
    }
    let order = format!("Give {} the like of {}", scene.name(other), names(extra));
    twins.iter().fold(lacking(scene, extra, order).exact(), Change::adding)
}

/// Moves one of each pair to the image of the other.
fn lined_up(scene: &Scene, likeness: &Likeness, pairs: &[[&Placed; 2]], moved: usize) -> Option<Change> {
    let [first, model] = [moved, 1 - moved].map(|which| pairs.first().map(|pair| pair[which]));
    let (first, to) = (first?, likeness.point(model?.marker.at).vec2());
    let (at, all): (_, Vec<_>) = (first.marker.at.vec2(), pairs.iter().map(|pair| pair[moved]).collect());
    let (kind, fault) = match kind_of(first)? {
        _ if first.kind.name == SPAWN => unlike_spawns(scene),
        CauseKind::Distance => (CauseKind::Distance, walks::described(scene, first)),
        kind if owners(scene, first) == owners(scene, model?) => (kind, lacking(scene, &pairs[0], String::new()).fault),
        kind => (kind, format!("{}, at {}, is not placed as {} is", first.marker.name, place(at), model?.marker.name)),
    };
    let change = Change::new(kind, at, fault, format!("Move {} to {}", names(&all), place(to))).exact();
    let line_up = |change: Change, pair: &[&Placed; 2]| {
        change.moving(&scene.plan, pair[moved], likeness.point(pair[1 - moved].marker.at))
    };
    Some(pairs.iter().fold(change, line_up))
}

fn unlike_spawns(scene: &Scene) -> (CauseKind, String) {
    let (teams, [ahead, behind]) =
        ([scene.ahead, scene.behind], [scene.ahead, scene.behind].map(|team| scene.possessive(team)));
    let [sheltered, open] = teams.map(|team| scene.exposure(scene.grid(), team));
    let lead = walks::head_start(scene);
    if lead < walks::WORTH_NAMING && sheltered < open * SHELTERED {
        let at = place(scene.home(scene.behind));
        (CauseKind::SpawnExposure, format!("{behind} spawns, at {at}, lie more open than {ahead}"))
    } else {
        let way = if lead < 0.0 { "further from" } else { "nearer to" };
        let at = place(scene.home(scene.ahead));
        (
            CauseKind::Distance,
            format!("{ahead} spawns, at {at}, are {:.1} s {way} the fighting than {behind}", lead.abs()),
        )
    }
}

/// Moves a lone objective to where it is its own image.
fn centred(scene: &Scene, likeness: &Likeness, goal: &Placed) -> Change {
    let at = goal.marker.at.vec2();
    let to: Vec2 = at.midpoint(likeness.point(goal.marker.at).vec2());
    let order = format!("Move {} to {}", goal.marker.name, place(to));
    Change::new(CauseKind::Distance, at, walks::described(scene, goal), order).exact().moving(
        &scene.plan,
        goal,
        point(to),
    )
}

/// Gives one twin the other's settings, if they differ in any that a mirror leaves alone.
fn set_alike(scene: &Scene, placed: &Placed, model: &Placed) -> Option<Change> {
    let kind = match kind_of(placed)? {
        CauseKind::Distance if placed.kind.solid => CauseKind::Structures,
        CauseKind::Devices => return None,
        kind => kind,
    };
    let links: Vec<&str> = placed.marker.link_fields(scene.plan.project).map(|field| field.key.as_str()).collect();
    let is_plain = |key: &str| !links.contains(&key) && ![placed.kind.path, placed.kind.painted].contains(&Some(key));
    let mut alike = placed.marker.clone();
    model.marker.kind.settings.iter().filter(|(key, _)| is_plain(key)).for_each(|(key, value)| alike.set(key, value));
    let (at, name, other) = (placed.marker.at.vec2(), &placed.marker.name, &model.marker.name);
    let fault = format!("{name}, at {}, is not set as {other} is", place(at));
    let mut change = Change::new(kind, at, fault, format!("Set {name} like {other}")).exact();
    change.transaction.add(placed.id, &alike, None);
    (alike != *placed.marker).then_some(change)
}
