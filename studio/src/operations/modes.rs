//! Commands that move modes between projects.

use arena_content::files::Overwrite;
use arena_content::{Entry, Error, OnClash, Package, Project, Result, Store, words};
use arena_runtime::terminal::Reply;
use serde_json::json;
use std::path::Path;

pub fn export(project: &Project, mode: &str, out: &Path, overwrite: Overwrite) -> Result<Reply> {
    Package::of_mode(project, project.named(mode)?)?.write(out, overwrite)?;
    Ok(Reply::new(format!("Saved {}.", out.display()), &json!({ "file": out })))
}

/// With no answer to clashes, any of them is refused by name.
pub fn add(store: &mut Store, package: &Package, on_clash: Option<OnClash>, dry_run: bool) -> Result<Reply> {
    let before = store.project().clone();
    let clashes: Vec<String> = package.clashes(&before).into_iter().map(Entry::described).collect();
    let ask = || {
        let list = words::list(&clashes, "and");
        Error::Request(format!("the project has its own {list}; choose with --on-clash rename, keep or replace"))
    };
    let on_clash = on_clash.or(clashes.is_empty().then_some(OnClash::Keep)).ok_or_else(ask)?;
    let transaction = package.adding(&before, on_clash)?;
    let after = super::records::save(store, &transaction, dry_run)?;
    let kinds = after.catalog().kinds().iter().flat_map(|kind| after.entries(kind.name));
    let added: Vec<String> = kinds.filter(|entry| before.entry(entry.id).is_none()).map(Entry::described).collect();
    let replaced = if on_clash == OnClash::Replace { clashes } else { Vec::new() };
    let lines = [(["Added", "Would add"], &added), (["Replaced", "Would replace"], &replaced)];
    let lines =
        lines.iter().flat_map(|(verbs, all)| all.iter().map(|one| format!("{} {one}.", verbs[usize::from(dry_run)])));
    Ok(Reply::new(
        lines.collect::<Vec<_>>().join("\n"),
        &json!({ "saved": !dry_run, "added": added, "replaced": replaced }),
    ))
}
