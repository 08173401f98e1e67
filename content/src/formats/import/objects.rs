//! Objects of a map file, and the markers that they become.

use crate::base::{Result, english, limits};
use crate::editing::layout::Names;
use crate::model::records::{Map, Mapping, Marker};
use crate::model::shape::keep_ids;
use crate::model::units::{Point, TeamNumber};
use crate::model::{Edit, Project, Ref, Transaction};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

/// Places and sizes are in cells.
pub(crate) struct SourceObject {
    pub id: String,
    pub name: String,
    pub class: String,
    /// Its middle, or the start of its line.
    pub at: Point,
    pub size: Point,
    pub round: bool,
    /// The rest of its line.
    pub points: Vec<Point>,
    pub properties: BTreeMap<String, Value>,
}

impl std::str::FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Mapping, String> {
        let help = || {
            "write the objects' type or name, then a type of marker and perhaps a team, such as start=spawn:2"
                .to_owned()
        };
        let (objects, rest) = text.rsplit_once('=').ok_or_else(help)?;
        let (marker, team) = rest.split_once(':').map_or((rest, None), |(marker, team)| (marker, Some(team)));
        let team = team.map(|team| team.trim().parse().ok().and_then(numbered_team).ok_or_else(help)).transpose()?;
        Ok(Mapping { objects: objects.to_owned(), marker: marker.to_owned(), team })
    }
}

fn numbered_team(number: u64) -> Option<TeamNumber> {
    (1..=limits::TEAMS.into()).contains(&number).then(|| TeamNumber::from_index(number as usize - 1))
}

impl SourceObject {
    /// What a mapping would call it.
    pub fn label(&self) -> &str {
        if self.class.is_empty() { &self.name } else { &self.class }
    }

    fn is_called(&self, wanted: &str) -> bool {
        [&self.class, &self.name].iter().any(|name| english::folded(name) == english::folded(wanted))
    }

    /// Gives a marker all that the file says of it, and leaves the rest.
    fn shape(&self, marker: &mut Marker, project: &Project, map: &Map) {
        marker.at = self.at;
        marker.own.properties.extend(self.properties.clone());
        if !self.points.is_empty() {
            marker.set_path(project, self.points.clone());
        }
        if self.size.0 > 0.0 && marker.painted(project).is_some() {
            let reach = Point((self.size.0 / 2.0 - 0.5).max(0.0), (self.size.1 / 2.0 - 0.5).max(0.0));
            let within = |point: Point| {
                Point(point.0.clamp(0.0, map.width.into()), point.1.clamp(0.0, map.height.into())).cell()
            };
            let cells = within(self.at - reach).span_to(within(self.at + reach), self.round, None);
            marker.paint(project, &cells.collect::<Vec<_>>());
        }
        let Some(body) = project
            .catalog()
            .marker_type(&marker.kind.name)
            .and_then(|kind| kind.shape.body(&Value::Null))
            .filter(|_| self.size.0 > 0.0)
        else {
            return;
        };
        let sizes = [
            ("width", self.size.0),
            ("height", self.size.1),
            ("radius", self.size.0.max(self.size.1) / 2.0 * map.cell_size.0),
        ];
        for (field, value) in sizes
            .iter()
            .flat_map(|(field, size)| [(*field, json!(size.round())), (field, json!(size))])
            .chain([("round", json!(self.round))])
        {
            body.field(field)
                .and_then(|known| known.shape.conform(&value, &keep_ids).ok())
                .into_iter()
                .for_each(|value| marker.set(field, value));
        }
    }
}

/// Adds, moves and removes a map's markers so that they follow its objects. `shift` moves those that follow none.
pub(crate) fn follow(
    project: &Project,
    (id, map): (Ref<Map>, &Map),
    objects: &[SourceObject],
    mappings: &[Mapping],
    shift: Point,
    transaction: &mut Transaction,
) -> Result<Vec<String>> {
    let (mut names, mut known, mut blanks, mut warnings) =
        (Names::on(project, id), HashMap::new(), Vec::new(), Vec::new());
    for (marker_id, marker) in project.on_map::<Marker>(id) {
        if let Some(source) = &marker.source {
            known.insert(source.as_str(), (marker_id, marker));
        } else if shift != Point::default() {
            let mut moved = marker.clone();
            moved.carry(project, |point| point + shift);
            transaction.add(marker_id, &moved, None);
        }
    }
    for mapping in mappings {
        let kind = project.catalog().marker_type_called(&mapping.marker)?;
        blanks
            .push_mut(Marker::new(project, id, kind.name, Point::default(), mapping.team, &[]))
            .fill_lists(project, &|kind| project.any_record(kind));
        if !objects.iter().any(|object| object.is_called(&mapping.objects)) {
            warnings.push(format!("No object has the type or name \"{}\".", mapping.objects));
        }
    }
    for object in objects {
        let Some((_, blank)) = mappings.iter().zip(&blanks).find(|(mapping, _)| object.is_called(&mapping.objects))
        else {
            continue;
        };
        let (marker_id, earlier) = known.remove(object.id.as_str()).unzip();
        let mut marker = earlier.filter(|earlier| earlier.kind.name == blank.kind.name).cloned().unwrap_or_else(|| {
            let name =
                if object.name.replace(char::is_control, "").trim().is_empty() { &blank.name } else { &object.name };
            Marker { name: names.take(name), source: Some(object.id.clone()), ..blank.clone() }
        });
        marker.team = blank
            .team
            .or(object.properties.get("team").and_then(Value::as_u64).and_then(numbered_team))
            .or(marker.team);
        object.shape(&mut marker, project, map);
        transaction.add(marker_id.unwrap_or_else(Ref::random), &marker, None);
    }
    transaction.edits.extend(known.values().map(|(gone, _)| Edit::Remove(gone.id)));
    project.cut_links(transaction);
    Ok(warnings)
}
