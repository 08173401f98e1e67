//! Custom properties, and the classes that give them defaults.

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::collections::HashMap;

/// How deep one class may be nested in another, and how many members one value may be given in all. They also end a
/// circle of classes.
const DEEPEST: usize = 4;
const MOST_MEMBERS: usize = 256;

/// From the weakest to the strongest, since a name may be there more than once.
#[derive(Clone, Debug, Default)]
pub struct Properties(Vec<Property>);

#[derive(Clone, Debug)]
struct Property {
    name: String,
    value: Value,
    /// The class that its value is of, if any.
    class: String,
}

/// Each class's members, with their defaults.
#[derive(Default)]
pub struct Classes(pub HashMap<String, Properties>);

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn flatten(name: &str, value: &Value, into: &mut Vec<(String, String)>) {
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(key, value)| flatten(&format!("{name}.{key}"), value, into))
        }
        _ => {
            into.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
            into.push((name.to_owned(), text(value)));
        }
    }
}

impl Properties {
    /// Adds those that it inherits.
    pub fn inherit(&mut self, from: &Properties) {
        self.0.splice(..0, from.0.iter().cloned());
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn values(&self) -> impl Iterator<Item = (String, Value)> {
        self.0.iter().map(|property| (property.name.clone(), property.value.clone()))
    }

    /// Sets each in `all`, as text. A class's members are named as in `physics.solid`.
    pub fn flatten_into(&self, all: &mut Vec<(String, String)>) {
        self.0.iter().for_each(|property| flatten(&property.name, &property.value, all));
    }
}

impl Classes {
    /// Gives something of a class the members that it does not set, and does the same for its properties' values.
    pub fn complete(&self, class: &str, properties: &mut Properties) {
        self.0.get(class).into_iter().for_each(|defaults| properties.inherit(defaults));
        for property in &mut properties.0 {
            self.complete_value(&property.class, &mut property.value, DEEPEST, &mut { MOST_MEMBERS });
        }
    }

    fn complete_value(&self, class: &str, value: &mut Value, depth: usize, left: &mut usize) {
        let (Some(defaults), Some(members)) = (self.0.get(class).filter(|_| depth > 0), value.as_object_mut()) else {
            return;
        };
        for default in &defaults.0 {
            let Some(fewer) = left.checked_sub(1) else { return };
            *left = fewer;
            let member = members.entry(&default.name).or_insert_with(|| default.value.clone());
            self.complete_value(&default.class, member, depth - 1, left);
        }
    }
}

/// In JSON, each item of a list has a type beside its value.
fn value_of(row: &Value) -> Value {
    match row["value"].as_array() {
        Some(items) if row["type"] == "list" => items.iter().map(value_of).collect(),
        _ => row["value"].clone(),
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let property = |row: &Value| {
            let class = row["propertytype"].as_str().or(row["propertyType"].as_str()).unwrap_or_default().to_owned();
            Property { name: text(&row["name"]), value: value_of(row), class }
        };
        Ok(Properties(match Value::deserialize(deserializer)? {
            Value::Array(rows) => rows.iter().map(property).collect(),
            // As Tiled wrote them before 1.2.
            Value::Object(fields) => {
                fields.into_iter().map(|(name, value)| Property { name, value, class: String::new() }).collect()
            }
            _ => Vec::new(),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_class_that_is_made_of_itself_stays_small() {
        let member = |number| json!({ "name": format!("part {number}"), "propertyType": "Knot", "value": {} });
        let mut knot = Properties::deserialize(json!((0..32).map(member).collect::<Vec<_>>())).unwrap();
        Classes([("Knot".to_owned(), knot.clone())].into()).complete("", &mut knot);
        assert_eq!(knot.0[0].value.to_string().matches("part").count(), MOST_MEMBERS);
    }
}
