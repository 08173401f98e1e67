use super::prelude::*;
use super::{Arena, Map, Mode, Own};
use crate::base::english;
use crate::grid::{Cell, stencil};
use crate::model::shape::Shape;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeSet;

/// Something placed on a map: a spawn, a flag stand, a barrier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marker {
    pub name: String,
    #[schemars(extend("x-hidden" = true))]
    pub map: Ref<Map>,
    /// Whose it is.
    #[serde(default)]
    #[schemars(extend("x-when" = "has-team"))]
    pub team: Option<TeamNumber>,
    /// In cells from the top left corner. The middle of the first cell is 0.5, 0.5.
    #[schemars(title = "Position")]
    pub at: Point,
    #[schemars(extend("x-slot" = "marker-types", "x-fixed" = true))]
    pub kind: MarkerKind,
    /// It does nothing until a wire or a sequence switches it on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(title = "Starts switched off", extend("x-more" = true))]
    pub starts_off: bool,
    /// Find a fairer layout leaves it as it is. A locked Area also keeps the terrain inside it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(extend("x-more" = true))]
    pub locked: bool,
    /// If any modes or arenas are listed, it is used only in those.
    #[serde(default)]
    #[schemars(title = "Use only in", extend("x-more" = true))]
    pub only_in: OnlyIn,
    #[serde(default)]
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
    /// The id of the object in the map's file that it follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-hidden" = true))]
    pub source: Option<String>,
}

/// Which type of marker it is, with that type's own settings. Those of a type that is not known are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MarkerKind {
    #[serde(rename = "type")]
    pub name: String,
    #[serde(flatten)]
    pub settings: serde_json::Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OnlyIn {
    #[schemars(extend("x-row" = "mode"))]
    pub modes: Vec<Ref<Mode>>,
    #[schemars(extend("x-row" = "arena"))]
    pub arenas: Vec<Ref<Arena>>,
}

impl Record for Marker {
    const KIND: &'static str = "marker";
    const PLURAL: &'static str = "markers";
    const ICON: &'static str = "map-pin";
    const OWNER: Option<&'static str> = Some("map");
    const NAMED_WITHIN_OWNER: bool = true;

    fn validate(&self, _: Option<&Marker>, project: &Project) -> Result<(), Refusal> {
        let Some(kind) = project.catalog().marker_type(&self.kind.name) else { return Ok(()) };
        for (field, other) in self.links(project) {
            if let Some(other) =
                project.get(other).filter(|other| other.map != self.map || !field.takes(&other.kind.name))
            {
                let reason = format!("must be a {} on the same map, and {} is not", field.nouns(project), other.name);
                return Err(Refusal::new(&field.key, reason).within("kind"));
            }
        }
        (kind.validate)(project, self).map_err(|refusal| refusal.within("kind"))
    }
}

impl Marker {
    /// A marker with its type's stock settings, named like "Spawn 3" so as to differ from the others on its map
    /// and from those in `pending`.
    pub fn new(
        project: &Project,
        map: Ref<Map>,
        kind: &str,
        at: Point,
        team: Option<TeamNumber>,
        pending: &[Marker],
    ) -> Marker {
        let known = project.catalog().marker_type(kind);
        let name = Marker::free_name(project, map, known.map_or(kind, |known| known.label), pending);
        let kind = MarkerKind {
            name: kind.to_owned(),
            settings: known.map(|known| known.resolved(project, known.stock)).unwrap_or_default(),
        };
        let (only_in, own) = Default::default();
        Marker { name, map, team, at, kind, starts_off: false, locked: false, only_in, own, source: None }
    }

    pub(crate) fn free_name(project: &Project, map: Ref<Map>, label: &str, pending: &[Marker]) -> String {
        let taken: BTreeSet<String> = pending.iter().map(|other| english::folded(&other.name)).collect();
        let free = |name: &String| {
            project.named_within(Marker::KIND, map.id, name).is_none() && !taken.contains(&english::folded(name))
        };
        (1..).map(|number| format!("{label} {number}")).find(free).unwrap_or_default()
    }

    /// In any letter case. No marker has the empty tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        !tag.trim().is_empty() && self.own.tags.iter().any(|own| english::same_name(own, tag))
    }

    /// Gives each list that cannot be empty a first row, of whichever record `choose` gives for a kind.
    pub fn fill_lists(&mut self, project: &Project, choose: crate::model::shape::AnyRecord) {
        let fields = project
            .catalog()
            .marker_type(&self.kind.name)
            .and_then(|kind| kind.shape.body(&Value::Null))
            .into_iter()
            .flat_map(|body| &body.fields);
        fields
            .filter(|field| matches!(&field.shape, Shape::List(list) if list.min > 0))
            .for_each(|field| self.set(&field.key, field.shape.blank(choose)));
    }

    /// The cells that it is painted on, if its type is painted.
    pub fn painted(&self, project: &Project) -> Option<Vec<Cell>> {
        let rows = self.kind.settings.get(project.catalog().marker_type(&self.kind.name)?.painted?);
        Some(stencil::cells(self.at, &rows.and_then(|rows| Vec::deserialize(rows).ok()).unwrap_or_default()))
    }

    /// Has it cover these cells, and stand at their middle. It does nothing to a marker whose type is not painted.
    pub fn paint(&mut self, project: &Project, cells: &[Cell]) {
        let field = project.catalog().marker_type(&self.kind.name).and_then(|kind| kind.painted);
        if let Some((field, (middle, rows))) = field.zip(stencil::rows(cells)) {
            self.at = middle;
            self.set(field, rows);
        }
    }

    /// Moves it, its waypoints and its painted cells.
    pub fn carry(&mut self, project: &Project, to: impl Fn(Point) -> Point) {
        let painted = self.painted(project).unwrap_or_default();
        self.at = to(self.at);
        self.paint(project, &painted.into_iter().map(|cell| to(cell.into()).cell()).collect::<Vec<_>>());
        self.set_path(project, self.path(project).unwrap_or_default().into_iter().map(to).collect());
    }

    /// It does nothing to a marker whose type has no waypoints.
    pub fn set_path(&mut self, project: &Project, points: Vec<Point>) {
        project
            .catalog()
            .marker_type(&self.kind.name)
            .and_then(|kind| kind.path)
            .into_iter()
            .for_each(|field| self.set(field, &points));
    }

    /// Its waypoints, if its type has any.
    pub fn path(&self, project: &Project) -> Option<Vec<Point>> {
        let field = project.catalog().marker_type(&self.kind.name)?.path?;
        Some(self.kind.settings.get(field).and_then(|points| Vec::deserialize(points).ok()).unwrap_or_default())
    }

    /// Changes one of its type's settings.
    pub fn set(&mut self, field: &str, value: impl Serialize) {
        self.kind.settings.insert(field.to_owned(), serde_json::json!(value));
    }

    /// Its type's settings.
    pub fn settings<T: DeserializeOwned + Default>(&self) -> T {
        T::deserialize(&self.kind.settings).unwrap_or_default()
    }
}

impl OnlyIn {
    pub fn allows(&self, arena: Ref<Arena>, mode: Ref<Mode>) -> bool {
        *self == OnlyIn::default() || self.modes.contains(&mode) || self.arenas.contains(&arena)
    }
}
