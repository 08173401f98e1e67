//! Which record each file is. Files hold no ids, so that goes by path, tag, name and content.

use super::paths;
use super::read::Incoming;
use crate::base::{Error, Result, english};
use crate::model::records::Marker;
use crate::model::stored::checksum;
use crate::model::{Id, Kind, Project, Record, Stored};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::path::Path;

type NameKey = (&'static str, String);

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

/// Refuses two files of one name, unless they are markers. Of those, the one with the lowest tag keeps it and the rest are
/// numbered, so that everyone who has the same files renames the same ones. Gives a warning for each.
///
/// `staying` is the project's other records, by path. One that is renamed joins `files`.
pub(super) fn settle_names(
    project: &Project,
    folder: &Path,
    files: &mut Vec<Incoming>,
    staying: &[(&str, &Stored)],
) -> Result<Vec<String>> {
    let mut holders: BTreeMap<NameKey, Vec<(u64, String, Holder)>> = BTreeMap::new();
    let mut hold = |kind: &Kind, full_name: String, path: &str, holder| {
        let claims = holders.entry((kind.name, english::folded(&full_name))).or_default();
        claims.push((paths::tag(path), path.to_owned(), holder));
    };
    for (path, record) in staying {
        hold(&record.kind, project.full_name_of(record), path, Holder::Record(record.id));
    }
    for (place, file) in files.iter().enumerate() {
        hold(&file.kind, project.identify(&file.kind, &file.heading).0, &file.path, Holder::File(place));
    }
    let (mut given, mut warnings) = (HashSet::new(), Vec::new());
    for ((kind, full_name), claims) in holders.iter().filter(|(_, claims)| claims.len() > 1) {
        if let [(_, other, _), .., (_, path, Holder::File(place))] = &claims[..]
            && *kind != Marker::KIND
        {
            let name = files[*place].heading.text("name");
            return Err(Error::file(
                &folder.join(path),
                format!("{other} has the name \"{name}\" too; rename one of them"),
            ));
        }
        let mut claims: Vec<_> = claims.iter().collect();
        claims.sort();
        for (_, path, holder) in &claims[1..] {
            let file = match holder {
                Holder::File(place) => &mut files[*place],
                Holder::Record(id) => files.push_mut(Incoming::of_record(project, *id, path)),
            };
            let is_free = |key: NameKey| !holders.contains_key(&key) && given.insert(key);
            let number =
                (2..).map(|number| (*kind, format!("{full_name} ({number})"))).position(is_free).unwrap_or(0) + 2;
            let name = file.heading.text("name").to_owned();
            file.rename(format!("{name} ({number})"));
            warnings.push(format!(
                "Two markers are called \"{name}\", so the one in {path} is now \"{name} ({number})\". Check any wire, \
                 link or trigger that names \"{name}\": it may have meant either."
            ));
        }
    }
    Ok(warnings)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Record(Id),
    /// By its place in the list.
    File(usize),
}
