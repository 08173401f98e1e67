//! Several records saved or removed as one, with what it takes to undo that and to notice a stale read.

use super::Document;
use crate::base::{Error, Result};
use crate::model::{Entry, Id, Project, Transaction};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

/// One record to save or to remove.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Save {
    /// Singular, such as `item` or `marker`.
    pub kind: String,
    /// The whole record, with references as names. Fields that are left out take their defaults. With none, `replaces` is removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Value>,
    /// The name of the record that it replaces, where that is not its own. A marker's is `Map/Marker`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
    /// The revision that was read. The save is refused if the record has changed since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
}

#[non_exhaustive]
pub struct Prepared {
    pub transaction: Transaction,
    /// Each record that exists and would be replaced or removed.
    pub replaced: Vec<Id>,
}

impl Project {
    /// A short text that changes whenever a record does. Renaming what it refers to changes it too.
    pub fn revision(&self, entry: &Entry) -> String {
        let digest = Sha256::new()
            .chain_update(self.document(entry).body.to_string())
            .chain_update(entry.data.as_deref().unwrap_or_default());
        format!("{:x}", digest.finalize())[..12].to_owned()
    }

    pub fn prepare(&self, name: &str, saves: &[Save]) -> Result<Prepared> {
        let (mut documents, mut ids, mut replaced, mut removed) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for save in saves {
            let (kind, document) =
                (self.catalog.kind(&save.kind)?, save.record.clone().map(|body| Document::new(&save.kind, body)));
            let old = match (&save.replaces, &document) {
                (Some(name), _) => Some(self.find(kind.name, name)?),
                (None, Some(document)) => self.identify(kind, document).1.and_then(|id| self.entry(id)),
                (None, None) => {
                    return Err(Error::Request("a save needs a record, or the name of one to remove".to_owned()));
                }
            };
            if save.revision.is_some() && save.revision != old.map(|old| self.revision(old)) {
                return Err(Error::Conflict(old.map_or(format!("that {}", kind.noun()), Entry::described)));
            }
            replaced.extend(old.map(|old| old.id));
            match document {
                Some(document) => {
                    documents.push(document);
                    ids.push(old.map(|old| old.id));
                }
                None => removed.extend(old.map(|old| old.id)),
            }
        }
        let mut transaction = self.deletion_of_all(name.to_owned(), &removed);
        transaction.edits.extend(self.saving_as(name, &documents, &ids).map_err(|(_, error)| error)?.0.edits);
        Ok(Prepared { transaction, replaced })
    }

    /// The records that differ between two states of one project.
    pub fn changed_records(&self, other: &Project) -> BTreeSet<Id> {
        self.differences(other).map(|difference| difference.record()).collect()
    }

    /// The saves that turn this project back into an earlier state of it. The file of a removed image is not among them.
    pub fn saves_back_to(&self, earlier: &Project) -> Vec<Save> {
        let save = |id: Id| {
            let (now, then) = (self.entry(id), earlier.entry(id));
            Some(Save {
                kind: now.or(then)?.kind.name.to_owned(),
                record: then.map(|entry| earlier.document(entry).body),
                replaces: now.map(|entry| self.full_name(entry)),
                revision: now.map(|entry| self.revision(entry)),
            })
        };
        self.changed_records(earlier).into_iter().filter_map(save).collect()
    }
}
