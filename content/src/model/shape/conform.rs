//! Checks a value against its shape and rewrites it in the one form that is stored.

use super::{List, Number, SCHEMA, Shape, Struct, TAG, Variant};
use crate::base::{Refusal, english, limits};
use crate::model::Id;
use crate::model::units::{Colour, Seconds, parse_number};
use serde_json::{Map, Value, json};

/// Turns a reference as written, given the kind that it points at, into an id.
pub type Resolve<'a> = &'a dyn Fn(&str, &str) -> Result<Id, String>;

/// The [`Resolve`] for values that already hold ids.
pub fn keep_ids(_kind: &str, id: &str) -> Result<Id, String> {
    id.parse()
}

/// Far beyond any map, and small enough that sums of coordinates cannot overflow.
const FARTHEST_POINT: f64 = 1e6;

/// What is stored must be shallow enough to be read back.
const DEEPEST_JSON: usize = 100;

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new("", reason))
}

fn expected<T>(what: &str, found: &Value) -> Result<T, Refusal> {
    match found {
        Value::Null => refuse(format!("must be {what}, and is empty")),
        Value::Array(_) => refuse(format!("must be {what}, not a list")),
        Value::Object(_) => refuse(format!("must be {what}, not a group of fields")),
        _ => refuse(format!("must be {what}, not {found}")),
    }
}

impl Shape {
    /// The value with defaults filled in and numbers, words and references in their stored form.
    pub fn conform(&self, value: &Value, resolve: Resolve) -> Result<Value, Refusal> {
        match (self, value) {
            (Shape::Optional(_), Value::Null) | (Shape::Anything, _) => Ok(value.clone()),
            (Shape::Expression, _) => conform_expression(value, resolve, 0),
            (Shape::Optional(inner), _) => inner.conform(value, resolve),
            (Shape::Flag, Value::Bool(_)) | (Shape::Properties, Value::Object(_)) => Ok(value.clone()),
            (Shape::Flag, _) => expected("true or false", value),
            (Shape::Number(number), _) => number.conform(value),
            (Shape::Team, _) => {
                Number { whole: true, min: 1.0, max: limits::TEAMS.into(), unit: String::new() }.conform(value)
            }
            (Shape::Text { .. }, Value::String(_)) => Ok(value.clone()),
            (Shape::Icon | Shape::Counter | Shape::Feat | Shape::Cue, Value::String(word)) => {
                Ok(english::kebab_case(word).into())
            }
            (Shape::Text { .. } | Shape::Icon | Shape::Counter | Shape::Feat | Shape::Cue, _) => {
                expected("text", value)
            }
            (Shape::Colour, Value::String(text)) => Colour::try_from(text.clone()).map(|c| json!(c)).or_else(refuse),
            (Shape::Colour, _) => expected("a colour such as \"#4da3ff\"", value),
            (Shape::Point, _) => conform_point(value),
            (Shape::Ref(kind), Value::String(name)) => {
                resolve(kind, name).map(|id| json!(id.to_string())).or_else(refuse)
            }
            (Shape::Ref(kind), _) => expected(&format!("the name of one {kind}"), value),
            (Shape::Choice(choices), _) => pick(choices, value).map(|choice| json!(choice.key)),
            (Shape::Variants { .. }, Value::Object(fields))
                if !fields.contains_key(TAG) && fields.keys().any(|key| key.eq_ignore_ascii_case(TAG)) =>
            {
                self.conform(
                    &fields
                        .iter()
                        .map(|(key, value)| (if key.eq_ignore_ascii_case(TAG) { TAG } else { key }, value.clone()))
                        .collect(),
                    resolve,
                )
            }
            (Shape::Variants { variants, open }, Value::Object(fields)) => match pick(variants, &value[TAG]) {
                Ok(variant) => {
                    let rest: Map<_, _> = fields.clone().into_iter().filter(|(key, _)| key != TAG).collect();
                    let tag = (TAG.to_owned(), json!(variant.key));
                    Ok(std::iter::once(tag).chain(variant.body.conform(&rest, resolve)?).collect())
                }
                Err(_) if *open && value[TAG].is_string() => Ok(value.clone()),
                Err(refusal) => Err(refusal.within(TAG)),
            },
            (Shape::Variants { .. }, Value::String(_)) => self.conform(&json!({ TAG: value }), resolve),
            (Shape::Struct(body), Value::Object(fields)) => body.conform(fields, resolve).map(Value::Object),
            (Shape::Variants { .. } | Shape::Struct(_) | Shape::Properties, _) => expected("a group of fields", value),
            (Shape::List(list), Value::Array(rows)) => list.conform(rows, resolve),
            (Shape::List(_), _) => expected("a list", value),
            (Shape::TooDeep, _) => refuse(format!("is nested deeper than the limit of {}", limits::NESTING)),
        }
    }
}

/// Only its references are checked here. The rest needs the record that it is in.
fn conform_expression(value: &Value, resolve: Resolve, depth: usize) -> Result<Value, Refusal> {
    let part = |step: &dyn ToString, part| {
        conform_expression(part, resolve, depth + 1).map_err(|refusal| refusal.within(step.to_string()))
    };
    match (super::record_in(value), value) {
        _ if depth > DEEPEST_JSON => refuse(format!("is nested more than {} deep", limits::TRIGGER_NESTING)),
        (Some((kind, name)), _) => resolve(kind, name).map(|id| json!({ kind: id.to_string() })).or_else(refuse),
        (_, Value::Object(blanks)) => blanks.iter().map(|(key, one)| Ok((key.clone(), part(key, one)?))).collect(),
        (_, Value::Array(rows)) => rows.iter().enumerate().map(|(row, one)| part(&row, one)).collect(),
        _ => Ok(value.clone()),
    }
}

fn conform_point(value: &Value) -> Result<Value, Refusal> {
    let coordinate = |part: &Value| part.as_f64().filter(|number| number.abs() <= FARTHEST_POINT);
    if let Some([x, y]) = value.as_array().map(Vec::as_slice)
        && let (Some(x), Some(y)) = (coordinate(x), coordinate(y))
    {
        return Ok(json!([x, y]));
    }
    refuse("must be a place on the map, such as [12.5, 4.5]")
}

fn pick<'a>(choices: &'a [Variant], value: &Value) -> Result<&'a Variant, Refusal> {
    let same = |a: &str, b: &str| english::same_name(&english::label(a), &english::label(b));
    let keys = || choices.iter().map(|choice| format!("\"{}\"", choice.key)).collect::<Vec<_>>();
    let exact = choices.iter().find(|choice| *value == choice.key);
    match exact.or_else(|| choices.iter().find(|choice| value.as_str().is_some_and(|word| same(word, &choice.key)))) {
        Some(choice) => Ok(choice),
        None => expected(&english::list(&keys(), "or"), value),
    }
}

impl Number {
    fn conform(&self, value: &Value) -> Result<Value, Refusal> {
        let read = match value {
            Value::String(text) if self.unit == "s" => Seconds::parse(text).map(|seconds| seconds.0),
            Value::String(text) => {
                parse_number(text.trim().trim_end_matches(self.unit.as_str()).trim_end_matches("cell"))
            }
            _ => value.as_f64(),
        };
        let Some(number) = read else {
            let wanted =
                if self.unit == "s" { "a time such as 90, 1:30 or 1.5 min" } else { "a number such as 1500 or 1.5" };
            return expected(wanted, value);
        };
        if number < self.min {
            refuse(format!("must be at least {}, not {}", self.show(self.min), self.show(number)))
        } else if number > self.max {
            refuse(format!("must be at most {}, not {}", self.show(self.max), self.show(number)))
        } else if self.whole && number.fract() != 0.0 {
            refuse(format!("must be a whole number, not {number}"))
        } else {
            Ok(self.value(number))
        }
    }
}

impl List {
    fn conform(&self, rows: &[Value], resolve: Resolve) -> Result<Value, Refusal> {
        if rows.len() < self.min {
            return refuse(format!("needs at least {}, and has {}", self.min, rows.len()));
        }
        if rows.len() > self.max {
            return refuse(format!("takes at most {}, and has {}", self.max, rows.len()));
        }
        let conform = |(index, row)| self.item.conform(row, resolve).map_err(|refusal| refusal.within(index));
        rows.iter().enumerate().map(conform).collect()
    }
}

impl Struct {
    fn conform(&self, given: &Map<String, Value>, resolve: Resolve) -> Result<Map<String, Value>, Refusal> {
        if let Some((key, field)) =
            given.keys().filter(|key| self.field(key).is_none()).find_map(|key| Some((key, self.field_like(key)?)))
        {
            let mut respelled = given.clone();
            let value = respelled.shift_remove(key).unwrap_or_default();
            return if respelled.insert(field.key.clone(), value).is_some() {
                Err(Refusal::new(key, "is given twice"))
            } else {
                self.conform(&respelled, resolve)
            };
        }
        let unknown: Vec<_> = given.iter().filter(|(key, _)| self.field(key).is_none() && *key != SCHEMA).collect();
        let kept = |key: &str| self.open_prefix.as_ref().is_some_and(|prefix| key.starts_with(prefix));
        if let Some((key, _)) = unknown.iter().find(|(key, _)| !kept(key)) {
            let hint = english::suggestion(key, self.fields.iter().map(|field| &field.key));
            return Err(Refusal::new(*key, format!("there is no such field{hint}")));
        }
        let mut stored = Map::with_capacity(self.fields.len());
        for field in &self.fields {
            let value = match (given.get(&field.key), &field.default) {
                (Some(value), _) => field.shape.conform(value, resolve),
                (None, Some(default)) => field.shape.conform(default, &keep_ids),
                (None, None) if field.required => refuse("is missing"),
                (None, None) => continue,
            };
            stored.insert(field.key.clone(), value.map_err(|refusal| refusal.within(&field.key))?);
        }
        stored.extend(unknown.into_iter().map(|(key, value)| (key.clone(), value.clone())));
        Ok(stored)
    }
}
