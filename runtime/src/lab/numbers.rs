//! The numbers that an arena's matches depend on, and how to change one.

use arena_content::records::{Ability, Answer, Arena, Item, Kit, Marker, Monster, Question, StatusEffect};
use arena_content::shape::{Field, Number, Shape};
use arena_content::units::{format_number, parse_number};
use arena_content::{Entry, Error, Plan, Project, Record, Ref, Result, Transaction, path, words};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

const ANSWERS: &str = "answers.";
/// The kinds of record whose numbers are listed. Any other's can be named.
const LISTED: [&str; 6] = [Kit::KIND, Item::KIND, Ability::KIND, StatusEffect::KIND, Monster::KIND, Marker::KIND];
/// Fields that have no bearing on who wins.
const PASSED_OVER: [&str; 4] = ["prizes", "look", "own", "fair_play"];
/// Unless it is given a range, a number is searched from this many times less to this many times more.
const WIDEST: f64 = 4.0;
/// And one that is zero, this far each way.
const FROM_ZERO: f64 = 20.0;

/// A number that can be swept or tuned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tunable {
    /// As [`Tunable::find`] takes it.
    pub field: String,
    pub label: String,
    pub value: f64,
    /// Where to search.
    pub range: RangeInclusive<f64>,
    pub whole: bool,
    limits: RangeInclusive<f64>,
}

impl Tunable {
    fn new(field: String, label: String, number: &Number, value: f64) -> Tunable {
        let [low, high] = if value == 0.0 { [-FROM_ZERO, FROM_ZERO] } else { [value / WIDEST, value * WIDEST] };
        let range = low.min(high).max(number.min)..=low.max(high).min(number.max);
        Tunable { field, label, value, range, whole: number.whole, limits: number.min..=number.max }
    }

    /// The mode's questions, the arena's settings, and the numbers of the records that it uses.
    pub fn all(plan: &Plan) -> Vec<Tunable> {
        let mut settings = serde_json::to_string(&plan.settings_json).unwrap_or_default();
        settings.extend(plan.markers.iter().map(|placed| json!(placed.marker.kind).to_string()));
        let listed = LISTED.iter().flat_map(|kind| plan.project.entries(kind));
        let named = listed.filter(|entry| settings.contains(&entry.id.to_string())).map(|entry| entry.id);
        let start = named.chain(plan.markers.iter().map(|placed| placed.id.id));
        let mut records = plan.project.reachable(start, |entry| LISTED.contains(&entry.kind.name));
        records.sort_by_key(|entry| (LISTED.iter().position(|kind| *kind == entry.kind.name), &entry.name));
        own(plan).into_iter().chain(records.into_iter().flat_map(|entry| of_record(plan, entry))).collect()
    }

    /// A setting by its path, as `respawn.delay`; one of the mode's questions, as `answers.Head start`; or a record's
    /// field, as `item/Short bow/kind.attack.cooldown`. `=LOW..HIGH` may follow, to say where to search.
    pub fn find(plan: &Plan, text: &str) -> Result<Tunable> {
        let ends = |(field, range)| Some((field, str::split_once(range, "..")?));
        let (field, ends) =
            text.rsplit_once('=').and_then(ends).map_or((text, None), |(field, ends)| (field, Some(ends)));
        let (known, wanted) = match in_a_record(plan.project, field.trim())? {
            Some((entry, inner)) => (of_record(plan, entry), path_in(plan.project, entry, inner)),
            None => (own(plan), field.trim().to_owned()),
        };
        let Some(found) = known.iter().find(|number| words::folded(&number.field) == words::folded(&wanted)) else {
            let hint = words::suggestion(&wanted, known.iter().map(|number| &number.field));
            return Err(Error::not_found(format!("{wanted} is not a number that {} has{hint}", plan.arena.name)));
        };
        let Some((low, high)) = ends else { return Ok(found.clone()) };
        let range = parse_number(low).zip(parse_number(high)).map(|(low, high)| low..=high);
        let is_allowed = |range: &RangeInclusive<f64>| {
            !range.is_empty() && [range.start(), range.end()].iter().all(|end| found.limits.contains(end))
        };
        let [least, most] = [found.limits.start(), found.limits.end()].map(|end| format_number(*end));
        let refusal = || Error::denied(format!("the range of {wanted} must be LOW..HIGH, within {least} to {most}"));
        Ok(Tunable { range: range.filter(is_allowed).ok_or_else(refusal)?, ..found.clone() })
    }

    /// The nearest value in its range that is whole if it has to be, and otherwise has three figures.
    pub fn rounded(&self, value: f64) -> f64 {
        let value = value.max(*self.range.start()).min(*self.range.end());
        let neat = if self.whole { value.round() } else { format!("{value:.2e}").parse().unwrap_or(value) };
        neat.max(*self.limits.start()).min(*self.limits.end())
    }
}

/// The record and the path within it, if a field is `KIND/NAME/PATH`.
fn in_a_record<'p, 'f>(project: &'p Project, field: &'f str) -> Result<Option<(&'p Entry, &'f str)>> {
    let Some((kind, rest)) = field.split_once('/').filter(|_| !field.starts_with(ANSWERS)) else { return Ok(None) };
    let refusal = || Error::Request(format!("write {field} as KIND/NAME/FIELD, such as kit/Archer/body.health"));
    let (name, inner) = rest.rsplit_once('/').ok_or_else(refusal)?;
    Ok(Some((project.find(project.catalog().kind(kind)?.name, name)?, inner)))
}

fn path_in(project: &Project, entry: &Entry, inner: &str) -> String {
    format!("{}/{}/{inner}", entry.kind.name, project.full_name(entry))
}

fn own(plan: &Plan) -> Vec<Tunable> {
    let (shape, questions) = (Question::shape(&plan.mode.questions), &plan.mode.questions);
    let question = |(field, question): (&Field, &Question)| {
        let (Shape::Number(number), name) = (&field.shape, &question.name) else { return None };
        Some(Tunable::new(format!("{ANSWERS}{name}"), name.clone(), number, question.answer(&plan.settings.answers)))
    };
    let fields = shape.body(&Value::Null).into_iter().flat_map(|body| &body.fields);
    let mut found = fields.zip(questions).filter_map(question).collect();
    walk(plan.project.catalog().settings_shape(), &plan.settings_json, ("", ""), &mut found);
    found
}

fn of_record(plan: &Plan, entry: &Entry) -> Vec<Tunable> {
    let (mut body, mut found) = (entry.body.clone(), Vec::new());
    // What a kit leaves empty is as for every fighter.
    for (key, own) in body.get_mut("body").and_then(Value::as_object_mut).into_iter().flatten() {
        if own.is_null() && entry.kind.name == Kit::KIND {
            *own = plan.settings_json["fighter"][key].clone();
        }
    }
    walk(&entry.kind.shape, &body, ("", &entry.name), &mut found);
    found.iter_mut().for_each(|number: &mut Tunable| number.field = path_in(plan.project, entry, &number.field));
    found
}

/// Every number in a value, at any depth.
fn walk(shape: &Shape, value: &Value, (at, label): (&str, &str), found: &mut Vec<Tunable>) {
    let mut within = |shape, value, key: &str, name: &str| {
        let label =
            if label.is_empty() || name.is_empty() { [label, name].concat() } else { format!("{label} › {name}") };
        walk(shape, value, (&path::join(at, key), &label), found)
    };
    match (shape, value) {
        (_, Value::Null) => {}
        (Shape::Optional(inner), _) => within(inner, value, "", ""),
        (Shape::Number(number), _) => {
            found.extend(value.as_f64().map(|value| Tunable::new(at.to_owned(), label.to_owned(), number, value)))
        }
        (Shape::List(list), Value::Array(rows)) => (rows.iter().enumerate())
            .for_each(|(index, row)| within(&list.item, row, &index.to_string(), &(index + 1).to_string())),
        _ => (shape.body(value).into_iter().flat_map(|body| &body.fields))
            .filter(|field| !PASSED_OVER.contains(&field.key.as_str()) && !field.hidden)
            .for_each(|field| within(&field.shape, &value[&field.key], &field.key, &field.label)),
    }
}

pub(super) fn with_settings(project: &Project, arena: Ref<Arena>, changes: &[(&str, Value)]) -> Result<Project> {
    let plan = Plan::new(project, arena)?;
    let mut settings = plan.settings_json.clone();
    if let Some((field, _)) = changes.iter().find(|(field, value)| !path::set(&mut settings, field, value.clone())) {
        return Err(Error::Request(format!("there is no setting called {field}")));
    }
    project.apply(&plan.set("", settings).map_err(|refusal| Error::Request(refusal.to_string()))?)
}

pub(super) fn with_number(project: &Project, arena: Ref<Arena>, field: &str, value: f64) -> Result<Project> {
    if let Some((entry, inner)) = in_a_record(project, field)? {
        let mut body = entry.body.clone();
        if !path::set(&mut body, inner, json!(value)) {
            return Err(Error::not_found(format!("{} has no field called {inner}", entry.described())));
        }
        return project.apply(&Transaction::default().put_body(entry.id, entry.kind.name, body));
    }
    let plan = Plan::new(project, arena)?;
    let Some(question) =
        plan.mode.questions.iter().find(|question| field.strip_prefix(ANSWERS) == Some(&question.name))
    else {
        return with_settings(project, arena, &[(field, json!(value))]);
    };
    let others =
        plan.settings.answers.iter().filter(|answer| words::folded(&answer.question) != words::folded(&question.name));
    let answers: Vec<Answer> = others.cloned().chain([Answer::new(question, value)]).collect();
    with_settings(project, arena, &[("answers", json!(answers))])
}
