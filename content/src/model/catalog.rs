//! Every kind of record, mechanic and marker that this program knows.

use super::{Kind, Record, mechanic, records};
use crate::base::{Error, Result, english, field_path};
use crate::model::mechanic::{Counter, Cue, MarkerType, MechanicSpec};
use crate::model::records::Settings;
use crate::model::script::Vocabulary;
use crate::model::shape::{Shape, TAG};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};
use std::sync::Arc;

pub struct Catalog {
    kinds: Vec<Arc<Kind>>,
    mechanics: Vec<Arc<dyn MechanicSpec>>,
    marker_types: Vec<MarkerType>,
    /// The names of each mechanic and of its types of marker.
    owners: Vec<(&'static str, &'static str)>,
    settings_schema: Value,
    settings_shape: Shape,
    vocabulary: Vocabulary,
}

const EXPRESSION: &str = "#/$defs/Expression";

/// A type's JSON Schema, with every part written out in place unless it contains itself.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

impl Catalog {
    pub(crate) fn new(mechanics: Vec<Arc<dyn MechanicSpec>>) -> Arc<Catalog> {
        let (owners, from_mechanics): (Vec<_>, Vec<_>) = mechanics
            .iter()
            .flat_map(|mechanic| mechanic.marker_types().into_iter().map(|kind| ((mechanic.name(), kind.name), kind)))
            .unzip();
        let mut catalog = Catalog {
            kinds: Vec::new(),
            marker_types: mechanic::common_marker_types().into_iter().chain(from_mechanics).collect(),
            owners,
            vocabulary: Vocabulary::with(mechanics.iter().flat_map(|mechanic| mechanic.phrases())),
            mechanics,
            settings_schema: Value::Null,
            settings_shape: Shape::Anything,
        };
        catalog.settings_schema = catalog.completed_schema::<Settings>();
        catalog.settings_shape = Shape::from_schema(&catalog.settings_schema);
        records::register(&mut catalog);
        Arc::new(catalog)
    }

    pub(crate) fn register<T: Record>(&mut self) {
        self.kinds.push(Arc::new(Kind::of::<T>(self.completed_schema::<T>())));
    }

    pub fn kinds(&self) -> &[Arc<Kind>] {
        &self.kinds
    }

    pub fn kind(&self, name: &str) -> Result<&Arc<Kind>> {
        self.kinds.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<_> = self.kinds.iter().map(|kind| kind.name).collect();
            let hint = english::suggestion(name, &known);
            Error::Request(format!(
                "there is no kind of record called \"{name}\"{hint} The kinds are {}",
                english::list(&known, "and")
            ))
        })
    }

    pub fn mechanics(&self) -> &[Arc<dyn MechanicSpec>] {
        &self.mechanics
    }

    pub fn mechanic(&self, name: &str) -> Option<&Arc<dyn MechanicSpec>> {
        self.mechanics.iter().find(|mechanic| mechanic.name() == name)
    }

    /// As [`Catalog::marker_type`], for a name that someone has typed.
    pub fn marker_type_called(&self, name: &str) -> Result<&MarkerType> {
        let hint = || english::suggestion(name, self.marker_types.iter().map(|kind| kind.name));
        let stored = english::kebab_case(name);
        self.marker_type(&stored)
            .or_else(|| self.marker_types.iter().find(|kind| kind.noun().replace(' ', "-") == stored))
            .ok_or_else(|| Error::Request(format!("there is no type of marker called \"{name}\"{}", hint())))
    }

    /// The names of a mechanic's types of marker.
    pub(crate) fn types_of(&self, mechanic: &'static str) -> impl Iterator<Item = &'static str> {
        self.owners.iter().filter(move |(owner, _)| *owner == mechanic).map(|(_, kind)| *kind)
    }

    pub fn marker_types(&self) -> &[MarkerType] {
        &self.marker_types
    }

    pub fn marker_type(&self, name: &str) -> Option<&MarkerType> {
        self.marker_types.iter().find(|marker| marker.name == name)
    }

    /// Everything that any mode could count.
    pub fn counters(&self) -> Vec<Counter> {
        mechanic::common_counters().into_iter().chain(self.mechanics.iter().flat_map(|m| m.counters())).collect()
    }

    /// Everything that a match can announce.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let common =
            [mechanic::COMMON_CUES, mechanic::CONNECTION_CUES, super::goal::GOAL_CUES, super::tooltip::TOOLTIP_CUES];
        common.into_iter().flatten().chain(self.mechanics.iter().flat_map(|mechanic| mechanic.cues())).copied()
    }

    /// Everything that a trigger can say.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The shape of [`Settings`], mechanics included.
    pub fn settings_shape(&self) -> &Shape {
        &self.settings_shape
    }

    fn completed_schema<T: JsonSchema>(&self) -> Value {
        let mut schema = schema_of::<T>();
        if self.fill_slots(&mut schema) {
            schema["$defs"] = self.settings_schema["$defs"].clone();
        }
        if schema["properties"].get("script").is_some() {
            schema["$defs"]["Expression"] = self.vocabulary.schema(EXPRESSION);
        }
        schema
    }

    /// Writes out the parts of a schema that depend on which mechanics there are, each marked `x-slot`.
    /// Gives whether it copied from the settings' schema, whose definitions are then needed too.
    fn fill_slots(&self, schema: &mut Value) -> bool {
        let filling = match schema["x-slot"].as_str() {
            Some("mechanics") => {
                let listed = self.mechanics.iter().filter(|mechanic| !mechanic.is_in_every_mode());
                let settings = listed.map(|m| (m.name().to_owned(), nested(m.settings_schema())));
                json!({ "type": "object", "properties": settings.collect::<Map<_, _>>(), "x-open": "" })
            }
            Some("marker-types") => {
                let mut options: Vec<Value> = self.marker_types.iter().map(tagged).collect();
                let known: Vec<_> = self.marker_types.iter().map(|marker| marker.name).collect();
                options.push(json!({ "required": [TAG], "properties": { TAG: { "not": { "enum": known } } } }));
                json!({ "oneOf": options, "x-open": "" })
            }
            Some("expression") => json!({ "$ref": EXPRESSION }),
            Some("overrides") => {
                let mut by_path = Map::new();
                flatten(&self.settings_schema, "", &mut by_path);
                // An arena can have a shop that its mode lacks, and then holds all of its settings.
                for keeper in self.mechanics.iter().filter(|mechanic| mechanic.keeps_a_wallet()) {
                    let whole = &self.settings_schema["properties"]["mechanics"]["properties"][keeper.name()];
                    by_path.insert(field_path::join("mechanics", keeper.name()), whole.clone());
                }
                json!({
                    "type": "object",
                    "properties": by_path,
                    "patternProperties": { "^mechanics\\.": true },
                    "additionalProperties": false,
                    "x-open": "mechanics."
                })
            }
            _ => {
                let parts = schema.as_object_mut().into_iter().flat_map(Map::values_mut);
                return parts.fold(false, |copied, part| self.fill_slots(part) | copied);
            }
        };
        let copied = schema["x-slot"] == "overrides";
        if let (Some(schema), Value::Object(filling)) = (schema.as_object_mut(), filling) {
            schema.shift_remove("x-slot");
            schema.extend(filling);
        }
        copied
    }
}

/// A root schema made fit to stand inside another.
fn nested(mut schema: Value) -> Value {
    schema.as_object_mut().map(|keywords| keywords.shift_remove("$schema"));
    schema
}

fn tagged(marker: &MarkerType) -> Value {
    let mut schema = nested(marker.schema.clone());
    schema["title"] = marker.label.into();
    schema["properties"][TAG] = json!({ "const": marker.name });
    schema
}

/// Lists a struct's fields by path, down to the values that are overridden whole.
fn flatten(schema: &Value, at: &str, by_path: &mut Map<String, Value>) {
    if let Some(fields) = schema["properties"].as_object().filter(|_| schema[TAG] == "object") {
        fields.iter().for_each(|(key, field)| flatten(field, &field_path::join(at, key), by_path));
    } else if let Some(mut keywords) = schema.as_object().cloned() {
        keywords.shift_remove("default");
        by_path.insert(at.to_owned(), keywords.into());
    }
}

/// A schema in which a field that needed no help beyond its label has that label as its description.
pub fn described(mut schema: Value) -> Value {
    fn visit(schema: &mut Value) {
        for (key, field) in schema
            .get_mut("properties")
            .and_then(Value::as_object_mut)
            .into_iter()
            .flatten()
            .filter(|(_, field)| field.is_object() && field.get("description").is_none())
        {
            let label = field["title"]
                .as_str()
                .filter(|title| !title.is_empty())
                .map_or_else(|| english::label(key), str::to_owned);
            field["description"] =
                field["x-unit"].as_str().map_or(format!("{label}."), |unit| format!("{label}, in {unit}.")).into();
        }
        match schema {
            Value::Array(parts) => parts.iter_mut().for_each(visit),
            Value::Object(keywords) => keywords
                .iter_mut()
                .filter(|(key, _)| !["default", "not"].contains(&key.as_str()))
                .for_each(|(_, part)| visit(part)),
            _ => {}
        }
    }
    visit(&mut schema);
    schema
}
