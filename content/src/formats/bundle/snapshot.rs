//! One arena as it stands, with all that it uses.

use super::{Selection, archive};
use crate::base::{Error, Result};
use crate::editing::Document;
use crate::model::records::{Arena, Font, GameTitle, HudTheme, Image, Map, Marker, Message, Sound};
use crate::model::{Plan, Project, Record, Ref};

/// The kinds that change how a match looks and sounds, and never how it goes.
const ONLY_SHOWN: [&str; 6] = [GameTitle::KIND, Font::KIND, Image::KIND, Sound::KIND, Message::KIND, HudTheme::KIND];

#[non_exhaustive]
pub struct Snapshot {
    /// It changes with anything that could change how a match goes.
    pub fingerprint: String,
    /// A bundle of that arena and its finale.
    pub bundle: Vec<u8>,
}

fn documents(project: &Project, arena: Ref<Arena>) -> Vec<Document> {
    let arenas = [arena].into_iter().chain(Plan::new(project, arena).ok().and_then(|plan| plan.finale()));
    let ready = arenas.filter_map(|id| Some((id, project.get(id)?.name.clone()))).collect();
    Selection { ready, ..Selection::default() }.documents(project)
}

fn fingerprint(documents: &[Document]) -> String {
    let played = documents.iter().filter(|document| !ONLY_SHOWN.contains(&document.kind.as_str()));
    let text = |document: &Document| {
        let mut body = std::borrow::Cow::Borrowed(&document.body);
        let is_on_a_map = [Map::KIND, Marker::KIND].contains(&document.kind.as_str());
        for field in ["theme", "locked"].into_iter().filter(|field| is_on_a_map && document.body.get(field).is_some()) {
            body.to_mut().as_object_mut().map(|fields| fields.shift_remove(field));
        }
        body.to_string()
    };
    archive::sha256(played.map(text).collect::<String>().as_bytes())
}

impl Snapshot {
    pub fn of(project: &Project, arena: Ref<Arena>) -> Result<Snapshot> {
        let documents = documents(project, arena);
        let bundle = archive::write(&documents, 0, "")
            .map_err(|cause| Error::Request(format!("the arena could not be packed: {cause}")))?;
        Ok(Snapshot { fingerprint: fingerprint(&documents), bundle })
    }

    pub fn fingerprint_of(project: &Project, arena: Ref<Arena>) -> String {
        fingerprint(&documents(project, arena))
    }
}
