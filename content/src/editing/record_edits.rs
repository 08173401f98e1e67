//! The transactions behind New, Duplicate and Delete, which work alike on every kind of record.

use crate::model::mechanic::DEVICE_PREFIX;
use crate::model::records::{Arena, Map, Marker};
use crate::model::{ChunkKey, Edit, Entry, Id, Kind, Project, Record, Ref, Transaction};
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeSet, HashMap};

/// Ids are random, so any text that is one of these is a reference to it, wherever it is kept.
fn redirect(value: &mut Value, ids: &HashMap<Id, Id>) {
    match value {
        Value::String(text) => {
            text.parse().ok().and_then(|id| ids.get(&id)).into_iter().for_each(|id| *text = id.to_string())
        }
        Value::Array(rows) => rows.iter_mut().for_each(|row| redirect(row, ids)),
        Value::Object(fields) => fields.values_mut().for_each(|field| redirect(field, ids)),
        _ => {}
    }
}

impl Project {
    /// A record with its kind's defaults.
    pub fn blank_record(&self, kind: &Kind) -> (Id, Transaction) {
        let (id, mut body) = (Id::random(), kind.shape.blank(&|kind| self.any_record(kind)));
        body["name"] = self.free_name(kind.name, &format!("New {}", kind.noun())).into();
        (id, Transaction::new(format!("Add a new {}", kind.noun())).put_body(id, kind.name, body))
    }

    /// A map comes with its markers and arenas, and an arena has the markers that were its original's alone.
    pub fn duplicate(&self, entry: &Entry) -> (Id, Transaction) {
        let (map, name) = (Ref::<Map>::new(entry.id), self.free_name(entry.kind.name, &format!("{} copy", entry.name)));
        let owned =
            self.on_map::<Marker>(map).map(|(id, _)| id.id).chain(self.on_map::<Arena>(map).map(|(id, _)| id.id));
        let originals: Vec<&Entry> = std::iter::once(entry).chain(owned.filter_map(|id| self.entry(id))).collect();
        let ids: HashMap<Id, Id> = originals.iter().map(|original| (original.id, Id::random())).collect();
        let mut arena_names: Vec<String> = Vec::new();
        let edits = originals.iter().map(|original| {
            let mut body = original.body.clone();
            if originals.len() > 1 {
                redirect(&mut body, &ids);
            }
            if original.id == entry.id {
                body["name"] = name.as_str().into();
            } else if original.kind.name == Arena::KIND {
                let own = original.name.strip_prefix(&entry.name).unwrap_or(&original.name).trim();
                let wanted = (0..).map(|clashes| {
                    self.free_name(Arena::KIND, format!("{name} {own}{}", " copy".repeat(clashes)).trim())
                });
                let free =
                    { wanted }.take(originals.len()).find(|free| !arena_names.contains(free)).unwrap_or_default();
                body["name"] = arena_names.push_mut(free).as_str().into();
            }
            Edit::Put { id: ids[&original.id], kind: original.kind.name, body, data: original.data.clone() }
        });
        let mut transaction = Transaction { name: format!("Duplicate {}", entry.name), edits: edits.collect() };
        let copy = Ref::new(ids[&entry.id]);
        transaction.edits.extend(
            self.chunks_of(map)
                .map(|(key, cells)| Edit::Paint { key: ChunkKey { map: copy, ..*key }, cells: Some(cells.clone()) }),
        );
        let markers = entry.get::<Arena>().into_iter().flat_map(|arena| self.on_map::<Marker>(arena.map));
        for (id, marker) in markers.filter(|(_, marker)| marker.only_in.arenas.contains(&Ref::new(entry.id))) {
            let mut marker = marker.clone();
            marker.only_in.arenas.push(Ref::new(ids[&entry.id]));
            transaction = transaction.put(id, &marker);
        }
        (ids[&entry.id], transaction)
    }

    pub fn deletion(&self, id: Id) -> Transaction {
        self.deletion_of_all(format!("Delete {}", self.entry(id).map_or("a record", |entry| &entry.name)), &[id])
    }

    /// Devices that are linked to any of them lose those links.
    #[doc(hidden)]
    pub fn deletion_of_all(&self, name: String, ids: &[Id]) -> Transaction {
        let mut deletion = ids.iter().fold(Transaction::new(name), |all, id| all.remove(*id));
        self.cut_links(&mut deletion);
        deletion
    }

    /// Has devices lose their links to the markers that a transaction removes.
    pub(crate) fn cut_links(&self, transaction: &mut Transaction) {
        let (mut removed, mut put) = (BTreeSet::new(), HashMap::new());
        for edit in &transaction.edits {
            match edit {
                Edit::Remove(id) => _ = removed.insert(*id),
                Edit::Put { id, body, .. } => _ = put.insert(*id, body),
                Edit::Paint { .. } => {}
            }
        }
        let maps: BTreeSet<_> = removed.iter().filter_map(|id| Some(self.get(Ref::<Marker>::new(*id))?.map)).collect();
        let devices = maps.into_iter().flat_map(|map| self.on_map::<Marker>(map));
        let devices =
            devices.filter(|(id, marker)| marker.kind.name.starts_with(DEVICE_PREFIX) && !removed.contains(&id.id));
        let cut = |(id, stored): (Ref<Marker>, &Marker)| {
            let mut marker = put.get(&id.id).map_or(Some(stored.clone()), |body| Marker::deserialize(*body).ok())?;
            let is_linked = marker.links(self).any(|(_, other)| removed.contains(&other.id));
            is_linked.then(|| marker.relink(self, |other| Some(other).filter(|other| !removed.contains(&other.id))))?;
            Some((id, marker))
        };
        for (id, marker) in devices.filter_map(cut).collect::<Vec<_>>() {
            transaction.add(id, &marker, None);
        }
    }
}
