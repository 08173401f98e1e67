//! Which record each file is. Files hold no ids, so that goes by path, tag, name and content.

use super::paths;
use super::read::Incoming;
use crate::base::english;
use crate::model::records::Marker;
use crate::model::stored::checksum;
use crate::model::{Id, Kind, Project, Record, Stored};
use serde_json::Value;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

/// Equal for two documents that differ in nothing but their names, whatever defaults either leaves out.
fn content_of(kind: &Kind, body: &Value) -> Option<u64> {
    let mut body = kind.shape.conform(body, &|_, name| Ok(Id(checksum(english::folded(name))))).ok()?;
    body["name"].take();
    Some(checksum((kind.name, body)))
}

/// Gives each file the id of its record, and gives those of `gone` that no file turned out to be.
pub(super) fn match_records(project: &Project, files: &mut [Incoming], gone: &BTreeSet<Id>) -> BTreeSet<Id> {
    let mut claimed: HashSet<Id> = files.iter().filter_map(|file| file.id).collect();
    let mut claim = |files: &mut [Incoming], find: &mut dyn FnMut(&Incoming) -> Option<Id>| {
        for file in files.iter_mut().filter(|file| file.id.is_none()) {
            file.id = find(file).filter(|id| claimed.insert(*id));
        }
        gone.iter().filter(|id| !claimed.contains(id)).filter_map(|id| project.stored(*id)).collect::<Vec<&Stored>>()
    };
    let markers = gone.iter().filter(|id| project.stored(**id).is_some_and(|record| record.kind.name == Marker::KIND));
    let by_tag: HashMap<u64, Id> = markers.map(|id| (paths::tag_of(*id), *id)).collect();
    let tag = |file: &Incoming| paths::written_tag(&file.path).filter(|_| file.kind.name == Marker::KIND);
    claim(files, &mut |file| by_tag.get(&tag(file)?).copied());
    // Two markers with different tags are two markers, unless one's file has made way for the other's.
    let left = claim(files, &mut |file| {
        let namesake = project.identify(&file.kind, &file.heading).1?;
        (tag(file).is_none_or(|tag| tag == paths::tag_of(namesake)) || gone.contains(&namesake)).then_some(namesake)
    });
    let mut by_content: HashMap<Option<u64>, VecDeque<Id>> = HashMap::new();
    let any_unmatched = files.iter().any(|file| file.id.is_none());
    for record in left.into_iter().filter(|_| any_unmatched) {
        by_content.entry(content_of(&record.kind, &project.document_of(record).body)).or_default().push_back(record.id);
    }
    let left = claim(files, &mut |file| {
        let content = (!by_content.is_empty()).then(|| content_of(&file.kind, &file.document().body))??;
        by_content.get_mut(&Some(content))?.pop_front()
    });
    for file in files.iter_mut().filter(|file| file.id.is_none()) {
        file.id = Some(if file.kind.name == Marker::KIND { paths::tagged_id(&file.path) } else { Id::random() });
    }
    left.into_iter().map(|record| record.id).collect()
}
