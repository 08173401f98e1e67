//! Made-up arenas: any mode, other mechanics mixed in, a generated map, devices, heroes, triggers, and settings drawn from their own ranges.

use crate::ascii_arena::{AsciiArena, LIBRARY};
use arena_content::checklist::{Checklist, Fix};
use arena_content::records::{Marker, Mode};
use arena_content::shape::Shape;
use arena_content::{Project, Rng, Transaction, path, place};
use serde_json::{Value, json};

/// Settings that say how long a sweep takes, with the most that each may be.
const BOUNDED: [(&str, f64); 6] = [
    ("bots.cap", 45.0),
    ("warm_up.time", 3.0),
    ("rounds.pause", 2.0),
    ("rounds.countdown", 2.0),
    ("team_size", 6.0),
    ("max_players", 12.0),
];

/// An arena with no red rows, and how many were thrown away before it. Seeds take the modes in turn.
pub(super) fn ready(seed: u64, rng: &mut Rng) -> (AsciiArena, u64) {
    let modes: Vec<&Mode> = LIBRARY.all().map(|(_, mode)| mode).collect();
    let mode = modes[seed as usize % modes.len()];
    let attempt = |thrown_away| Some((mended(made_up(mode, rng)?)?, thrown_away));
    (0..).find_map(attempt).unwrap()
}

fn made_up(mode: &Mode, rng: &mut Rng) -> Option<AsciiArena> {
    let mut arena = AsciiArena::new(&mode.name, &ground(rng)).amend(
        "map",
        "Map",
        "cell_size",
        json!(rng.pick(&[1.0, 1.0, 1.0, 0.5, 2.0])),
    );
    for _ in 0..rng.below(4) {
        let (mut body, mechanic) = (
            arena.project.document(arena.project.find("mode", &mode.name).unwrap()).body,
            rng.pick(LIBRARY.catalog().mechanics())?.name(),
        );
        body["settings"]["mechanics"].as_object_mut()?.entry(mechanic).or_insert(json!({}));
        arena = arena.try_put("mode", body).unwrap_or(arena);
    }
    arena = arena.set(json!({ "min_players": 1, "max_players": 8, "warm_up.time": 1, "bots.cap": 45 }));
    for _ in 0..rng.below(25) {
        let (plan, mut fields) = (arena.plan(), Vec::new());
        leaves(LIBRARY.catalog().settings_shape(), &plan.settings_json, "", &mut fields);
        let (field, shape) = rng.pick(&fields)?;
        let value = drawn(shape, path::get(&plan.settings_json, field)?, &arena.project, rng);
        let value = BOUNDED
            .iter()
            .find(|(name, _)| name == field)
            .and_then(|(_, most)| Some(json!(value.as_f64()?.min(*most))))
            .unwrap_or(value);
        arena.project = plan
            .set(field, value)
            .ok()
            .and_then(|edit| arena.project.apply(&edit).ok())
            .unwrap_or(arena.project.clone());
    }
    if arena.plan().teams().len() == 1 && rng.chance(0.3) {
        arena = arena.and_arena("Finale", "Last Loser Standing").set(json!({ "finale": "Finale" }));
    }
    arena.project = arena.project.apply(&place::place_for_me(&arena.project, arena.id).ok()?).ok()?;
    if rng.chance(0.6) {
        arena = super::devices::strew(arena, rng)?;
    }
    for _ in 0..rng.below(8) {
        let markers: Vec<_> = arena.project.entries(<Marker as arena_content::Record>::KIND).collect();
        let (marker, mut fields) = (*rng.pick(&markers)?, Vec::new());
        leaves(&marker.kind.shape, &marker.body, "", &mut fields);
        let ((field, shape), mut body) = (rng.pick(&fields)?, marker.body.clone());
        let value = drawn(shape, path::get(&body, field)?, &arena.project, rng);
        path::set(&mut body, field, value);
        arena.project = arena
            .project
            .apply(&Transaction::default().put_body(marker.id, marker.kind.name, body))
            .unwrap_or(arena.project.clone());
    }
    if rng.chance(0.3) {
        arena = super::heroes::add_some(arena, rng)?;
    }
    if rng.chance(0.4) { super::triggers::add_some(arena, rng) } else { Some(arena) }
}

/// Presses the checklist's own buttons a few times.
fn mended(mut arena: AsciiArena) -> Option<AsciiArena> {
    for _ in 0..8 {
        let checklist = Checklist::of(&arena.project, arena.id);
        if checklist.ready() {
            return Some(arena);
        }
        let edit = checklist.rows[0]
            .fixes
            .iter()
            .find_map(|fix| if let Fix::Edit { transaction, .. } = fix { Some(transaction) } else { None })?;
        arena.project = arena
            .project
            .apply(edit)
            .unwrap_or_else(|error| panic!("the fix for \"{}\" was refused: {error}", checklist.rows[0].message));
    }
    None
}

/// Blocks of wall, water and void, and a scatter of pillars.
fn ground(rng: &mut Rng) -> String {
    let (width, height, pillars) =
        (12 + rng.below(45) as usize, 10 + rng.below(35) as usize, rng.unit() * rng.unit() * 0.25);
    let mut rows: Vec<Vec<char>> =
        (0..height).map(|_| (0..width).map(|_| if rng.chance(pillars) { '#' } else { '.' }).collect()).collect();
    for _ in 0..rng.below(14) {
        let ([x, y, across, down], terrain) = (
            [width as u32, height as u32, 8, 8].map(|most| rng.below(most) as usize),
            ['#', '#', '~', '_'][rng.below(4) as usize],
        );
        rows.iter_mut()
            .skip(y)
            .take(down + 1)
            .flat_map(|row| row.iter_mut().skip(x).take(across + 1))
            .for_each(|cell| *cell = terrain);
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join(" ")
}

pub(super) fn leaves<'a>(shape: &'a Shape, value: &Value, at: &str, found: &mut Vec<(String, &'a Shape)>) {
    if let Some(body) = shape.body(value).filter(|_| value.is_object()) {
        body.fields
            .iter()
            .filter(|field| !["map", "only_in"].contains(&field.key.as_str()) && value.get(&field.key).is_some())
            .for_each(|field| leaves(&field.shape, &value[&field.key], &path::join(at, &field.key), found));
        return;
    }
    if let (Shape::List(list), Some(rows)) = (shape, value.as_array()) {
        rows.iter()
            .enumerate()
            .take(2)
            .for_each(|(index, row)| leaves(&list.item, row, &path::join(at, &index.to_string()), found));
    }
    if !matches!(shape, Shape::Text { .. } | Shape::Colour | Shape::Icon | Shape::Properties) {
        found.push((at.to_owned(), shape));
    }
}

/// Numbers favour the ends of their ranges, and the neighbourhood of what they were.
pub(super) fn drawn(shape: &Shape, was: &Value, project: &Project, rng: &mut Rng) -> Value {
    match shape {
        Shape::Flag => json!(was != true),
        Shape::Number(number) => {
            let near = was.as_f64().unwrap_or(1.0).max(1.0) * f64::from(rng.unit() * 2.0);
            let value = [number.min, number.max, near, near, near / 10.0][rng.below(5) as usize]
                .clamp(number.min.max(-1e9), number.max.min(1e9));
            json!(if number.whole { value.round() } else { value })
        }
        Shape::Choice(choices) => json!(rng.pick(choices).map(|choice| &choice.key)),
        Shape::Ref(kind) => {
            json!(rng.pick(&project.entries(kind).collect::<Vec<_>>()).map(|entry| entry.id.to_string()))
        }
        Shape::Optional(_) if rng.chance(0.2) => Value::Null,
        Shape::Optional(inner) => drawn(inner, was, project, rng),
        Shape::Point => json!([0, 1].map(|axis| was[axis].as_f64().unwrap_or(0.0) + f64::from(rng.signed() * 3.0))),
        Shape::Team => json!(1 + rng.below(4)),
        Shape::List(list) => {
            let mut rows = was.as_array().cloned().unwrap_or_default();
            if rng.chance(0.6) {
                rows.push(list.new_row(rows.len(), &|kind| project.any_record(kind)));
            } else {
                rows.pop();
            }
            rows.into()
        }
        other => other.blank(&|kind| project.any_record(kind)),
    }
}
