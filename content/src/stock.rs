//! What a new project starts with. It is all JSON data under `data/`, in the form that `put` takes.

use crate::{Catalog, Document, Error, Project, Result, files};
use std::sync::Arc;

const LIBRARY: &[&str] = &[
    include_str!("../data/library/modes.json"),
    include_str!("../data/library/gear.json"),
    include_str!("../data/library/bots.json"),
    include_str!("../data/library/messages.json"),
];

const STARTER: &[&str] = &[include_str!("../data/starter/crossfire.json")];

/// The stock modes and library, with no maps or arenas.
pub fn library(catalog: Arc<Catalog>) -> Result<Project> {
    Project::empty(catalog).with_documents(&documents(LIBRARY)?)
}

/// The library, and maps with arenas that are ready to play.
pub fn starter(catalog: Arc<Catalog>) -> Result<Project> {
    library(catalog)?.with_documents(&documents(STARTER)?)
}

/// Each text is an object with a list of records under each kind's name.
fn documents(texts: &[&str]) -> Result<Vec<Document>> {
    let mut documents = Vec::new();
    for text in texts {
        let by_kind = files::parse_json(text).map_err(Error::Request)?;
        for (kind, bodies) in by_kind.as_object().into_iter().flatten() {
            documents.extend(bodies.as_array().into_iter().flatten().map(|body| Document::new(kind, body.clone())));
        }
    }
    Ok(documents)
}
