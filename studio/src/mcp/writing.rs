//! The tools that change records. All go through [`McpSession::save`].

use super::{Answer, McpSession, McpTool};
use crate::operations::testing::ArenaCheck;
use crate::operations::{records, sharing};
use arena_content::checklist::{Checklist, Fix, Level};
use arena_content::grid::{Cell, Terrain};
use arena_content::layout::Tiling;
use arena_content::records::{Arena, Map, Marker};
use arena_content::units::{Point, TeamNumber};
use arena_content::{Error, Project, Record, Result, Save, Transaction, bundle, changes, files, place, schema_of};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;

pub(super) const READ_ONLY: &str = "this server only reads, so nothing was saved; start it with --allow-write";

/// Unless this is false, everything is checked and nothing is written.
#[derive(Clone, Copy, serde::Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct DryRun(pub bool);

impl Default for DryRun {
    fn default() -> DryRun {
        DryRun(true)
    }
}

/// Set it to true. The reply then has an `undo_id` for the undo tool, in place of the old records, which can be a whole map.
#[derive(Clone, Copy, Default, serde::Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(super) struct Short(pub bool);

impl McpSession {
    pub(super) fn commit(&mut self, transaction: &Transaction) -> Result<()> {
        if self.store.is_read_only() {
            return Err(Error::denied(READ_ONLY));
        }
        self.stop_if_cancelled()?;
        self.store.commit(transaction)?;
        sharing::catch_up(&mut self.store);
        Ok(())
    }

    /// `unplaced` names the markers that were sent with no place.
    pub(super) fn save(
        &mut self,
        transaction: &Transaction,
        DryRun(dry_run): DryRun,
        Short(short): Short,
        unplaced: Vec<Value>,
    ) -> Result<Answer> {
        let before = self.project();
        let after = before.apply(transaction)?;
        let changed = before.changed_records(&after);
        if let Some(entry) = changed
            .iter()
            .filter(|id| after.entry(**id).is_none())
            .filter_map(|id| before.entry(*id))
            .find(|entry| entry.data.is_some())
        {
            return Err(Error::denied(format!(
                "{} holds a file that an undo from here could not put back, so delete it in the window",
                entry.described()
            )));
        }
        if !dry_run {
            self.commit(transaction)?;
            self.seen.extend(changed.iter().filter_map(|id| Some((*id, after.revision(after.entry(*id)?)))));
        }
        let concerned = after.all::<Arena>().filter(|(id, arena)| {
            let on_its_map = |other| {
                [&*before, &after].iter().any(|project| {
                    project
                        .entry(other)
                        .is_some_and(|entry| entry.get::<Marker>().is_some_and(|marker| marker.map == arena.map))
                })
            };
            changed.iter().any(|other| *other == id.id || *other == arena.map.id || on_its_map(*other))
                || Checklist::of(&before, *id).findings().len() != Checklist::of(&after, *id).findings().len()
        });
        let (mut checks, mut unplaced) = (Vec::new(), unplaced);
        for (check, arena) in concerned.map(|(id, arena)| (ArenaCheck::of(&after, id), arena)) {
            let fixes = check.findings.iter().filter(|row| row.level == Level::Red).flat_map(|row| &row.fixes);
            unplaced.extend(fixes.filter_map(|fix| match fix {
                Fix::Add { kind, team } => Some(json!({ "arena": check.name, "type": kind, "team": team })),
                Fix::Supply { need, team } => {
                    let need = after.get(arena.mode)?.needs.get(*need)?;
                    Some(json!({ "arena": check.name, "type": need.marker.name, "team": team, "tag": need.name }))
                }
                _ => None,
            }));
            checks.push(check);
        }
        let mut reply = json!({ "saved": !dry_run, "changes": changes::between(&before, &after), "arenas": checks, "unplaced": unplaced });
        if !short {
            reply["undo"] = json!(after.saves_back_to(&before));
        } else if !dry_run {
            reply["undo_id"] = self.undos.keep(after.saves_back_to(&before)).into();
        }
        Ok(Answer::Json(reply))
    }
}

/// Saves or removes several records as one transaction. The reply has the changes, the checklists that they touch, the markers
/// that are still unplaced, and `undo`: the old records, which this tool takes as they are, or with `short` an `undo_id`. A record
/// that has changed since it was read is refused. An arena is `{name, map, mode, overrides}`, with overrides by field path, such as `"team_size": 3`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveRecords {
    pub(super) records: Vec<Save>,
    #[serde(default)]
    pub(super) dry_run: DryRun,
    #[serde(default)]
    pub(super) short: Short,
}

impl McpTool for SaveRecords {
    const NAME: &str = "save";
    const WRITES: bool = true;

    /// Each kind's full schema is long, so this has their outermost fields and `describe_kind` has the rest.
    fn schema(project: &Project) -> Value {
        let (mut schema, kinds) = (schema_of::<Self>(), project.catalog().kinds());
        let outline = |kind: &std::sync::Arc<arena_content::Kind>| {
            let fields = kind.file_schema()["properties"]
                .as_object()
                .cloned()
                .unwrap_or_default()
                .into_iter()
                .filter(|(key, _)| !["$schema", "file"].contains(&key.as_str()));
            json!({ "title": kind.name, "type": "object", "description": kind.about(), "properties": fields.map(|(key, field)| (key, json!({ "description": field["description"] }))).collect::<Value>() })
        };
        let fields = &mut schema["properties"]["records"]["items"]["properties"];
        (fields["kind"]["enum"], fields["record"]["anyOf"]) =
            (kinds.iter().map(|kind| kind.name).collect(), kinds.iter().map(outline).collect());
        schema
    }

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let has_no_place = |save: &Save| {
            save.kind == Marker::KIND && save.record.as_ref().is_some_and(|marker| marker["at"].is_null())
        };
        let (project, (unplaced, mut saves)): (_, (Vec<Save>, Vec<Save>)) =
            (session.project(), self.records.into_iter().partition(has_no_place));
        for Save { kind, record, .. } in saves.iter_mut().filter(|save| save.replaces.is_none()) {
            record.iter_mut().for_each(|record| records::respell(&project, kind, record));
        }
        let prepared = project.prepare("Save records", &saves)?;
        let stale = |entry: &&arena_content::Entry| {
            Some(project.revision(entry)).is_some_and(|now| {
                session.seen.get(&entry.id).is_some_and(|seen| *seen != now)
                    && saves.iter().all(|save| save.revision.as_ref() != Some(&now))
            })
        };
        if let Some(entry) = prepared.replaced.iter().filter_map(|id| project.entry(*id)).find(stale) {
            return Err(Error::Conflict(entry.described()));
        }
        session.save(
            &prepared.transaction,
            self.dry_run,
            self.short,
            unplaced
                .into_iter()
                .filter_map(|save| save.record)
                .map(|marker| json!({ "name": marker["name"], "type": marker["kind"]["type"] }))
                .collect(),
        )
    }
}

/// Adds a map of open floor with a wall around it. A cell is one metre.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMap {
    name: String,
    width: u32,
    height: u32,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

impl McpTool for NewMap {
    const NAME: &str = "new_map";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        session.save(&Map::blank(&self.name, self.width, self.height)?.1, self.dry_run, self.short, Vec::new())
    }
}

/// Paints rectangles or ellipses of terrain on a map, in order. Set `short`, or the reply holds the whole map as it was.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    map: String,
    shapes: Vec<Patch>,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Patch {
    /// `.` floor, `#` wall, `~` low or `_` void.
    terrain: char,
    /// The column and row of one corner cell, and of the opposite one.
    from: [u16; 2],
    to: [u16; 2],
    #[serde(default)]
    round: bool,
}

/// Held to the largest map, so that a shape has no more cells than that.
pub(super) fn corner(place: [u16; 2]) -> Cell {
    let [x, y] = place.map(|along| u32::from(along).min(arena_content::limits::MAP_SIDE) as i32);
    Cell::new(x, y)
}

impl McpTool for Paint {
    const NAME: &str = "paint";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let (project, mut patches) = (session.project(), Vec::new());
        for Patch { terrain, from, to, round } in self.shapes {
            let terrain = Terrain::from_symbol(terrain)
                .ok_or_else(|| Error::denied(format!("terrain must be ., #, ~ or _, not {terrain}")))?;
            patches.push(corner(from).span_to(corner(to), round, None).map(move |cell| (cell, terrain)));
        }
        let painting = Tiling::of(&project, project.named(&self.map)?)?.repaint(patches.into_iter().flatten());
        session.save(&painting, self.dry_run, self.short, Vec::new())
    }
}

/// Adds markers to a map, as clicks in the editor would: with a name, and with stock monsters and loot filled in.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceMarkers {
    map: String,
    markers: Vec<Placing>,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Placing {
    /// As describe_modes lists them, such as `spawn` or `tower`.
    #[serde(rename = "type")]
    kind: String,
    name: Option<String>,
    /// `[x, y]` in cells from the map's top left corner. The middle of the first cell is `[0.5, 0.5]`.
    // A point's own schema has `prefixItems` and no `items`, which some clients insist on.
    #[schemars(with = "Option<[f64; 2]>")]
    at: Option<Point>,
    team: Option<TeamNumber>,
    /// What a mode's triggers know it by.
    tag: Option<String>,
    /// The waypoints of a spawner's lane, or of a path, each as `[x, y]`.
    #[serde(default)]
    #[schemars(with = "Vec<[f64; 2]>")]
    lane: Vec<Point>,
    /// Fields of its type, such as `"protected_by": "Tower 1"`.
    #[serde(default)]
    settings: serde_json::Map<String, Value>,
}

impl McpTool for PlaceMarkers {
    const NAME: &str = "place_markers";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let (project, mut added, mut documents, mut unplaced) = (session.project(), Vec::new(), Vec::new(), Vec::new());
        let (map, shape) = (project.named(&self.map)?, &project.catalog().kind(Marker::KIND)?.shape);
        for Placing { kind, name, at, team, tag, lane, settings } in self.markers {
            let kind = project.catalog().marker_type_called(&kind)?;
            let Some(at) = at else {
                unplaced.push(json!({ "name": name, "type": kind.name }));
                continue;
            };
            let mut marker = Marker::new(&project, map, kind.name, at, team, &added);
            marker.name = name.unwrap_or(marker.name);
            marker.own.tags.extend(tag);
            if kind.path.is_none() && !lane.is_empty() {
                return Err(Error::denied(format!("a {} has no lane", kind.noun())));
            }
            marker.set_path(&project, lane);
            let mut body = project.with_names(shape, &json!(marker));
            settings.into_iter().for_each(|(field, value)| body["kind"][field] = value);
            documents.push(arena_content::Document::new(Marker::KIND, body));
            added.push(marker);
        }
        let (transaction, ids) = project.saving("Place markers", &documents)?;
        if let Some(entry) = ids.iter().find_map(|id| project.entry(*id)) {
            return Err(Error::denied(format!("{} is already there; change it with save", entry.described())));
        }
        session.save(&transaction, self.dry_run, self.short, unplaced)
    }
}

/// Adds the markers that an arena lacks, where they can be reached and are fair, with lanes and towers for a Siege.
/// To choose the part of the map, first save a place in it as the map's `play_area`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceForMe {
    arena: String,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

impl McpTool for PlaceForMe {
    const NAME: &str = "place_for_me";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        session.save(
            &place::place_for_me(&session.project(), session.project().named(&self.arena)?)?,
            self.dry_run,
            self.short,
            Vec::new(),
        )
    }
}

/// Writes a bundle of the ready arenas beside the project, and names those that are left out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Publish {
    /// A file name with no folder. By default the project's own, ending in `.arenapack`.
    file: Option<String>,
    /// What is new in this version.
    #[serde(default)]
    notes: String,
    #[serde(default)]
    dry_run: DryRun,
}

impl McpTool for Publish {
    const NAME: &str = "publish";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let own = session.store.path().to_owned();
        if self.file.as_ref().is_some_and(|name| Path::new(name).file_name().is_none_or(|bare| bare != name.as_str())) {
            return Err(Error::denied("file must be a name with no folder"));
        }
        let out =
            self.file.map_or(own.clone(), |name| files::folder_of(&own).join(name)).with_extension(bundle::EXTENSION);
        let mut reply = match self.dry_run {
            DryRun(true) => {
                let selection = bundle::Selection::of(&session.project());
                json!({ "arenas": selection.ready.iter().map(|(_, name)| name).collect::<Vec<_>>(), "left_out": selection.left_out })
            }
            _ if session.store.is_read_only() => return Err(Error::denied(READ_ONLY)),
            _ => json!(bundle::publish_unless(&mut session.store, &out, &self.notes, &|| session
                .monitor
                .is_cancelled())?),
        };
        (reply["saved"], reply["file"]) = ((!self.dry_run.0).into(), out.display().to_string().into());
        Ok(Answer::Json(reply))
    }
}
