//! What a mechanic declares about one type of marker. The palette, the card and the canvas all work from this.

use crate::base::Refusal;
use crate::grid::Cell;
use crate::model::records::Marker;
use crate::model::shape::Shape;
use crate::model::units::{Metres, Speed};
use crate::model::{Placed, Plan, Project, schema_of};
use schemars::JsonSchema;
use serde_json::{Map, Value};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MarkerType {
    /// As stored, in kebab case.
    pub name: &'static str,
    pub label: &'static str,
    pub icon: &'static str,
    pub team: TeamUse,
    /// Whether the teams race for it, so that they should have about as far to walk.
    pub objective: bool,
    /// Whether one marker is an objective, where that depends on its settings.
    pub is_objective: fn(&Marker) -> bool,
    /// The events that count as a use of it, for the Lab. It is counted only if there are any.
    pub used_by: &'static [&'static str],
    /// False for one that is not there to be used, such as the far end of a one-way pad. The Lab does not count it.
    pub can_be_used: fn(&Plan, &Placed) -> bool,
    /// The events that mean that a side has taken it.
    pub taken_by: &'static [&'static str],
    /// Whether it hands out health, gear or gold, so that a team which has more of them near it is better off.
    pub supplies: bool,
    /// How it looks in arenas that do not use it, if it is still drawn there.
    pub scenery: Option<fn(&Project, &Marker) -> crate::model::records::Look>,
    pub footing: Footing,
    /// Whether bodies cannot walk through it in a match, so that *Place for me* leaves a wider gap around it.
    pub solid: bool,
    /// The cells that it takes up, if more than its own.
    pub footprint: Option<fn(&Marker) -> Vec<Cell>>,
    /// The rectangle or the ellipse that it covers, to be drawn around it.
    pub extent: Option<fn(&Marker) -> super::plain::Area>,
    /// The field that holds the cells that it is painted on, as rows of text, if it is painted.
    pub painted: Option<&'static str>,
    /// Suits a new one to the ground where it was clicked into place.
    pub fit: fn(&crate::grid::Grid, &mut Marker),
    /// How far it reaches, to be drawn around it.
    pub radius: fn(&Project, &Marker) -> Option<Metres>,
    /// The field that holds its waypoints, if it has any.
    pub path: Option<&'static str>,
    /// Set if its waypoints are a lane: walked along, around the walls. It gives the walkers' speed, if that is known.
    pub pace: Option<fn(&Project, &Marker) -> Option<Speed>>,
    /// A new one's settings as JSON, with stock records by name. A field whose record the project lacks is left out.
    pub stock: &'static str,
    /// The kind of record that a new one must be given at once.
    pub asks_for: Option<&'static str>,
    /// Refuses what its fields' own ranges cannot express.
    pub validate: fn(&Project, &Marker) -> Result<(), Refusal>,
    pub schema: Value,
    /// Of its settings.
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamUse {
    Never,
    Optional,
    Required,
}

/// Where a marker may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Footing {
    /// On floor that the players can walk to.
    InReach,
    AnyFloor,
    Anywhere,
}

impl MarkerType {
    /// A type whose settings are a `T`. The struct's doc comment is its help.
    pub fn new<T: JsonSchema>(
        name: &'static str,
        label: &'static str,
        icon: &'static str,
        team: TeamUse,
    ) -> MarkerType {
        let schema = schema_of::<T>();
        MarkerType {
            name,
            label,
            icon,
            team,
            objective: false,
            is_objective: |_| false,
            used_by: &[],
            can_be_used: |_, _| true,
            taken_by: &[],
            supplies: false,
            scenery: None,
            footing: Footing::InReach,
            solid: false,
            footprint: None,
            extent: None,
            painted: None,
            fit: |_, _| {},
            radius: |_, _| None,
            path: None,
            pace: None,
            stock: "{}",
            asks_for: None,
            validate: |_, _| Ok(()),
            shape: Shape::from_schema(&schema),
            schema,
        }
    }

    pub fn help(&self) -> String {
        self.schema["description"].as_str().unwrap_or_default().replace('\n', " ")
    }

    /// Its label for the middle of a sentence. Core keeps its capital, as a game's name for it.
    pub fn noun(&self) -> String {
        self.label.to_lowercase().replace("core", "Core")
    }

    /// Settings written as for [`MarkerType::stock`], in their stored form.
    pub fn resolved(&self, project: &Project, settings: &str) -> Map<String, Value> {
        let by_name =
            |kind: &str, name: &str| project.find(kind, name).map(|entry| entry.id).map_err(|error| error.to_string());
        let stored = |(key, value): (String, Value)| {
            Some((key.clone(), self.shape.body(&value)?.field(&key)?.shape.conform(&value, &by_name).ok()?))
        };
        serde_json::from_str::<Map<String, Value>>(settings)
            .unwrap_or_default()
            .into_iter()
            .filter_map(stored)
            .collect()
    }
}
