//! What the `schemas/` folder should hold.

use arena_content::{Catalog, bundle, import, schema_of};
use arena_runtime::{MatchResult, lab};
use std::{collections::BTreeMap, path::Path, path::PathBuf};

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../schemas")
}

/// Each file's text, by its path in the folder.
pub fn all() -> BTreeMap<String, String> {
    let catalog = Catalog::standard();
    let records = catalog.kinds().iter().map(|kind| (format!("records/{}", kind.name), kind.file_schema()));
    let others = [
        ("bundle/manifest", schema_of::<bundle::Manifest>()),
        ("replies/layout", schema_of::<arena_content::layout::export::Layout>()),
        ("replies/import", schema_of::<import::Report>()),
        ("replies/publish", schema_of::<bundle::Published>()),
        ("replies/result", schema_of::<MatchResult>()),
        ("replies/summary", schema_of::<lab::Summary>()),
    ];
    let all = records.chain(others.map(|(name, schema)| (name.to_owned(), arena_content::described(schema))));
    all.map(|(name, schema)| (format!("{name}.json"), format!("{schema:#}\n"))).collect()
}
