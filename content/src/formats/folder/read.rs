//! From a folder's files to records, with each fault traced to its file and line.

use super::{Digest, FILE, Listing, identity, is_a_record, manifest, namesakes, paths};
use crate::base::{Error, Result, english, files, json, limits};
use crate::editing::Document;
use crate::model::records::{Font, Image, Sound};
use crate::model::shape::SCHEMA;
use crate::model::{Catalog, Id, Kind, Project, Record, Stored};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

/// The endings that an image's file can have. The last is for any file whose format is not known.
const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "bin"];

/// The files in the folders of the kinds. Hidden ones and links are passed over, so nothing outside is ever read.
pub(crate) fn scan(folder: &Path, catalog: &Catalog) -> Result<Listing> {
    let (mut found, mut budget) = (Listing::new(), files::Budget::default());
    let has_assets = |kind: &Kind| [Image::KIND, Sound::KIND, Font::KIND].contains(&kind.name);
    let mut pending: Vec<(String, bool)> =
        catalog.kinds().iter().map(|kind| (paths::folder_for(kind), has_assets(kind))).collect();
    let of_assets = [IMAGE_EXTENSIONS, Sound::EXTENSIONS, Font::EXTENSIONS].concat();
    while let Some((inner, has_assets)) = pending.pop() {
        let place = folder.join(&inner);
        if !place.symlink_metadata().is_ok_and(|about| about.is_dir()) {
            continue;
        }
        for entry in place.read_dir().map_err(|error| Error::io(&place, &error))?.flatten() {
            let (name, kind) = (
                entry.file_name().to_string_lossy().into_owned(),
                entry.file_type().map_err(|error| Error::io(&place, &error))?,
            );
            let ends =
                |endings: &[&str]| endings.iter().any(|ending| name.to_lowercase().ends_with(&format!(".{ending}")));
            if name.starts_with('.') {
                continue;
            }
            if kind.is_dir() {
                pending.push((format!("{inner}/{name}"), has_assets));
            } else if kind.is_file() && (is_a_record(&name) || has_assets && ends(&of_assets)) {
                let bytes = files::read(&entry.path())?;
                budget.spend(bytes.len() as u64).map_err(|cause| Error::file(folder, cause))?;
                let path = format!("{inner}/{name}");
                found.insert(path.clone(), Digest::of(&path, &bytes));
            }
            if found.len() > 2 * limits::RECORDS {
                return Err(Error::file(
                    folder,
                    format!("it has more than the limit of {} records", english::grouped(limits::RECORDS as u64)),
                ));
            }
        }
    }
    Ok(found)
}

/// A record's file that is being taken in.
pub(super) struct Incoming {
    pub path: String,
    pub kind: Arc<Kind>,
    pub heading: Document,
    /// Its fields as JSON. Parsed, those of a large folder would not fit in memory.
    text: Box<str>,
    data: Option<Arc<[u8]>>,
    /// The file beside it that holds its picture or its sound.
    asset: Option<String>,
    pub id: Option<Id>,
}

impl Incoming {
    fn new(path: &str, kind: Arc<Kind>, document: Document) -> Incoming {
        let (heading, text) = (document.heading(&kind), document.body.to_string().as_str().into());
        Incoming { path: path.to_owned(), kind, heading, text, data: document.data, asset: None, id: None }
    }

    pub fn document(&self) -> Document {
        // Null is refused like any other bad value.
        let body = serde_json::from_str(&self.text).unwrap_or_default();
        Document { kind: self.kind.name.to_owned(), body, data: self.data.clone() }
    }

    fn read(catalog: &Catalog, folder: &Path, listing: &Listing, path: &str) -> Result<Incoming> {
        let fault = |cause: String| Error::file(&folder.join(path), cause);
        let mut kinds = catalog.kinds().iter();
        let kind = kinds.find(|kind| path.split('/').next() == Some(&paths::folder_for(kind)));
        let kind = kind.ok_or_else(|| fault("it is in no kind's folder".to_owned()))?.clone();
        let mut body = files::parse_json(&files::read_text(&folder.join(path))?).map_err(fault)?;
        let fields =
            body.as_object_mut().ok_or_else(|| fault("it must hold one record, between { and }".to_owned()))?;
        fields.shift_remove(SCHEMA);
        let beside = |name: serde_json::Value| {
            let asset = name.as_str().zip(path.rsplit_once('/')).map(|(name, (folder, _))| format!("{folder}/{name}"));
            asset
                .filter(|asset| listing.contains_key(asset))
                .ok_or_else(|| fault(format!("its file, {name}, is not beside it")))
        };
        let asset = fields.shift_remove(FILE).map(beside).transpose()?;
        let data: Option<Arc<[u8]>> =
            asset.as_ref().map(|asset| files::read(&folder.join(asset))).transpose()?.map(Arc::from);
        if let Some(file) = data.as_ref().filter(|_| kind.name == Image::KIND) {
            let image = Image::decode(file).map_err(|cause| fault(format!("its file cannot be read: {cause}")))?;
            (body["width"], body["height"]) = (image.width().into(), image.height().into());
        }
        let document = Document { kind: kind.name.to_owned(), body, data };
        Ok(Incoming { asset, ..Incoming::new(path, kind, document) })
    }

    /// A record as the project has it, to be saved again.
    pub fn of_record(project: &Project, id: Id, path: &str) -> Incoming {
        let record = project.stored(id).expect("it is one of the project's own");
        Incoming { id: Some(id), ..Incoming::new(path, record.kind.clone(), project.document_of(record)) }
    }

    pub fn rename(&mut self, name: String) {
        let mut document = self.document();
        if let Some(fields) = document.body.as_object_mut() {
            fields.retain(|key, _| !key.eq_ignore_ascii_case("name"));
            fields.insert("name".to_owned(), name.into());
        }
        *self = Incoming {
            asset: self.asset.take(),
            id: self.id,
            ..Incoming::new(&self.path, self.kind.clone(), document)
        };
    }
}

pub(crate) struct Taken {
    pub after: Project,
    pub warnings: Vec<String>,
    /// Each file that was read, pictures and sounds too, with its record.
    pub files: Vec<(String, Id)>,
    /// The records whose files name a marker by a name that it has lost, and so have to be written again.
    pub rewired: BTreeSet<Id>,
}

/// A folder as a project of its own.
pub(crate) fn whole(folder: &Path, catalog: Arc<Catalog>) -> Result<Taken> {
    manifest(folder)?;
    as_listed(folder, &scan(folder, &catalog)?, catalog)
}

pub(crate) fn as_listed(folder: &Path, listing: &Listing, catalog: Arc<Catalog>) -> Result<Taken> {
    let records: Vec<&str> = listing.keys().map(String::as_str).filter(|path| is_a_record(path)).collect();
    take_in(&Project::empty(catalog), folder, listing, &records, &BTreeSet::new())
}

/// The project with the records in the `changed` files saved, and without those that are `gone` and were not just moved.
pub(crate) fn take_in(
    project: &Project,
    folder: &Path,
    listing: &Listing,
    changed: &[&str],
    gone: &BTreeSet<Id>,
) -> Result<Taken> {
    let own: HashMap<String, &Stored> =
        project.all_stored().map(|record| (paths::of(project, record), record)).collect();
    let read = |path: &&str| {
        let id = own.get(*path).map(|record| record.id);
        Ok(Incoming { id, ..Incoming::read(project.catalog(), folder, listing, path)? })
    };
    let mut incoming: Vec<Incoming> = changed.iter().map(read).collect::<Result<_>>()?;
    let removed = identity::match_records(project, &mut incoming, gone);

    // A file with a record's name replaces that record only if the record has no file of its own.
    let at_their_paths: HashSet<Id> = changed.iter().filter_map(|path| Some(own.get(*path)?.id)).collect();
    let replaced: HashSet<Id> = incoming.iter().filter_map(|file| file.id).collect();
    let stays = |path: &str, id: &Id| {
        !removed.contains(id) && !at_their_paths.contains(id) && (!replaced.contains(id) || listing.contains_key(path))
    };
    let staying: Vec<_> = own
        .iter()
        .map(|(path, record)| (path.as_str(), *record))
        .filter(|(path, record)| stays(path, &record.id))
        .collect();
    let (mut warnings, pairs) = namesakes::settle_names(project, folder, &mut incoming, &staying)?;

    let mut files = Vec::new();
    for file in incoming.iter().take(changed.len()) {
        files.extend([&file.path].into_iter().chain(&file.asset).filter_map(|path| Some((path.clone(), file.id?))));
    }
    let after = save(project, folder, &incoming, &removed)?;
    let (after, rewired) = namesakes::rewire(project, after, &incoming, &pairs);
    warnings.extend(broken_references(project, &after, &removed));
    Ok(Taken { after, warnings, files, rewired })
}

fn save(project: &Project, folder: &Path, incoming: &[Incoming], removed: &BTreeSet<Id>) -> Result<Project> {
    let (ids, headings): (Vec<Option<Id>>, Vec<&Document>) =
        incoming.iter().map(|file| (file.id, &file.heading)).unzip();
    let blame = |place: Option<usize>, error: Error| match (place, error) {
        (Some(place), Error::Refused { refusal, .. }) => {
            let file = folder.join(&incoming[place].path);
            let line = json::line_of(&files::read_text(&file).unwrap_or_default(), &refusal.field);
            Error::file(&file, format!("line {line}: {refusal}"))
        }
        (_, other) => Error::file(folder, other),
    };
    project
        .with_each(&headings, &ids, |place| incoming[place].document(), removed.iter().copied())
        .map_err(|(place, error)| blame(place, error))
}

/// A warning for each removed record that another still uses.
fn broken_references(before: &Project, after: &Project, removed: &BTreeSet<Id>) -> Vec<String> {
    let (mut unmentioned, mut warnings) = (removed.clone(), Vec::new());
    for user in after.all_stored().filter(|user| user.mentions().iter().any(|id| removed.contains(id))) {
        let references = user.references();
        for old in references.iter().filter_map(|reference| before.entry(unmentioned.take(&reference.target)?)) {
            let old = english::capitalised(&old.described());
            warnings.push(format!("{old} was removed, and {} still uses it.", user.entry().described()));
        }
    }
    warnings
}
