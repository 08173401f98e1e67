//! Two files with one name, as when two people have each added a "Door 3", and which of them a wire means.

use super::paths;
use super::read::Incoming;
use crate::base::{Error, Result, english};
use crate::model::records::Marker;
use crate::model::{Id, Kind, Project, Record, Stored, Transaction};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

type NameKey = (&'static str, String);

/// The marker that had a name in the project, and the one that has come from the folder with the same.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    ours: Id,
    theirs: Id,
}

/// By whichever of the two keeps the name.
type Pairs = HashMap<Id, Pair>;

/// Refuses two files of one name, unless they are markers. Of those, the one with the lowest tag keeps it and the rest are
/// numbered, so that everyone who has the same files renames the same ones. Gives a warning for each.
///
/// `staying` is the project's other records, by path. One that is renamed joins `files`.
pub(super) fn settle_names(
    project: &Project,
    folder: &Path,
    files: &mut Vec<Incoming>,
    staying: &[(&str, &Stored)],
) -> Result<(Vec<String>, Pairs)> {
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
    let (mut given, mut warnings, mut pairs) = (HashSet::new(), Vec::new(), Pairs::new());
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
        if let [(.., keeper), (.., other)] = claims[..] {
            pairs.extend(pair(project, files, [*keeper, *other]));
        }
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
    Ok((warnings, pairs))
}

/// With the id of the first, which keeps the name. There is none unless the project had one of the two by that name.
fn pair(project: &Project, files: &[Incoming], holders: [Holder; 2]) -> Option<(Id, Pair)> {
    let [(keeper, first), (other, second)] = holders.map(|holder| match holder {
        Holder::Record(id) => (Some(id), None),
        Holder::File(place) => (files[place].id, Some(&files[place])),
    });
    let (ids, file) = ([keeper?, other?], first.or(second)?);
    let ours = project.identify(&file.kind, &file.heading).1.filter(|id| ids.contains(id))?;
    Some((ids[0], Pair { ours, theirs: ids.into_iter().find(|id| *id != ours)? }))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Record(Id),
    /// By its place in the list.
    File(usize),
}

/// A file names a marker only by its name, which leads to the one that kept it. What referred to ours before still does,
/// and any other reference came with theirs. Gives the project with those put right, and the records that it changed.
pub(super) fn rewire(before: &Project, after: Project, files: &[Incoming], pairs: &Pairs) -> (Project, BTreeSet<Id>) {
    let mut rewiring = Transaction::default();
    let saved = files.iter().filter(|_| !pairs.is_empty()).filter_map(|file| after.stored(file.id?));
    for record in saved.filter(|record| record.mentions().iter().any(|id| pairs.contains_key(id))) {
        let known = before.stored(record.id).map_or(&[][..], Stored::mentions);
        let mut body = record.entry().body.clone();
        record.kind.shape.visit_references(&mut body, "", "", &mut |reference, place| {
            if let Some(Pair { ours, theirs }) = pairs.get(&reference.target) {
                *place = if known.contains(ours) { ours } else { theirs }.to_string().into();
            }
        });
        if body != record.entry().body {
            rewiring = rewiring.put_body(record.id, record.kind.name, body);
        }
    }
    // If it is refused, the other marker cannot have been meant.
    match (!rewiring.edits.is_empty()).then(|| after.apply(&rewiring)) {
        Some(Ok(rewired)) => (rewired, rewiring.edits.iter().map(|edit| edit.record()).collect()),
        _ => (after, BTreeSet::new()),
    }
}
