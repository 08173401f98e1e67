//! What the `schemas/` folder should hold.

use arena_content::{Catalog, bundle, import, schema_of};
use arena_runtime::{MatchResult, host, lab, server};
use std::collections::BTreeMap;

/// Each file's text, by its path in the folder.
pub fn all() -> BTreeMap<String, String> {
    let catalog = Catalog::standard();
    let records = catalog.kinds().iter().map(|kind| (format!("records/{}", kind.name), kind.file_schema()));
    let others = [
        ("bundle/manifest", schema_of::<bundle::Manifest>()),
        ("replies/layout", schema_of::<arena_content::layout::export::Layout>()),
        ("replies/cause", schema_of::<lab::Cause>()),
        ("replies/import", schema_of::<import::Report>()),
        ("replies/publish", schema_of::<bundle::Published>()),
        ("replies/result", schema_of::<MatchResult>()),
        ("replies/summary", schema_of::<lab::Summary>()),
    ];
    // Views refer to the same few types many times over, so these keep their definitions apart.
    let protocol = [
        ("protocol/opening", schemars::schema_for!(server::Opening)),
        ("protocol/request", schemars::schema_for!(host::Request)),
        ("protocol/notice", schemars::schema_for!(host::Notice)),
        ("protocol/status", schemars::schema_for!(server::Status)),
        ("protocol/view", schemars::schema_for!(arena_runtime::View)),
    ];
    let all = records
        .chain(protocol.map(|(name, schema)| (name.to_owned(), schema.to_value())))
        .chain(others.map(|(name, schema)| (name.to_owned(), arena_content::described(schema))));
    all.map(|(name, schema)| (format!("{name}.json"), format!("{schema:#}\n"))).collect()
}
