//! Carrying out each command.

use super::{Arguments, Command, authoring, experiments, maps};
use crate::editor;
use crate::operations::sharing::{load, load_leniently as read};
use crate::operations::{modes, records, sharing, testing};
use arena_content::files::Overwrite;
use arena_content::table::UnknownColumns;
use arena_content::{Catalog, OnClash, Package, Project, Result, Store, bundle, folder};
use arena_player::client::JoinOptions;
use arena_runtime::terminal::Reply;
use std::path::Path;

fn open(path: &Path) -> Result<Store> {
    Store::open(path, Catalog::standard())
}

/// A dry run sees a linked folder's changes too, and saves none of them.
fn edit(path: &Path, dry_run: bool, work: impl FnOnce(&mut Store) -> Result<Reply>) -> Result<Reply> {
    let store = &mut open(path)?;
    if dry_run {
        _ = folder::preview(store);
        return work(store);
    }
    sharing::in_step(store, work)
}

/// A long search, which may end by saving what it finds.
fn search(path: &Path, saves: bool, work: impl FnOnce(&Project, experiments::Save) -> Result<Reply>) -> Result<Reply> {
    if !saves {
        return work(&load(path)?, &mut |_| Ok(()));
    }
    edit(path, false, |store| work(&store.project().clone(), &mut |change| store.commit(change).map(drop)))
}

impl Command {
    pub fn run(self) -> Result<Reply> {
        match self {
            Command::New { project, empty } => authoring::new(&project, empty),
            Command::Import { project, map } => edit(&project, false, |store| map.run(store)),
            Command::Export { project, arena, out, force } => {
                maps::export(&read(&project)?, &arena, &out, Overwrite::forced(force))
            }
            Command::AddArena { project, map, mode, name, place } => {
                edit(&project, false, |store| authoring::add_arena(store, &map, &mode, name, place))
            }
            Command::ExportMode { project, mode, out, force } => {
                modes::export(&read(&project)?, &mode, &out, Overwrite::forced(force))
            }
            Command::AddMode { project, file, on_clash, dry_run } => edit(&project, dry_run, |store| {
                let answers = [("rename", OnClash::Rename), ("keep", OnClash::Keep), ("replace", OnClash::Replace)];
                let on_clash =
                    answers.into_iter().find(|(word, _)| on_clash.as_deref() == Some(word)).map(|(_, answer)| answer);
                modes::add(store, &Package::read(&file, Catalog::standard())?, on_clash, dry_run)
            }),
            Command::AddStock { project, dry_run } => edit(&project, dry_run, |store| {
                modes::add(store, &Package::stock(Catalog::standard())?, Some(OnClash::Keep), dry_run)
            }),
            Command::Trace { project, game, trigger } => {
                crate::operations::trace::trace(&read(&project)?, &game, (trigger.as_deref(), usize::MAX), || Ok(()))
            }
            Command::List { project, kind } => records::list(&read(&project)?, &kind),
            Command::Get { project, kind, name } => records::get(&read(&project)?, &kind, &name),
            Command::Put { project, kind, file, dry_run } => {
                edit(&project, dry_run, |store| records::put(store, &kind, &file, dry_run))
            }
            Command::Remove { project, kind, name, dry_run } => {
                edit(&project, dry_run, |store| records::remove(store, &kind, &name, dry_run))
            }
            Command::Check { project, arena } => testing::check(&load(&project)?, arena.as_deref()),
            Command::Path { project, map, ends, scenario } => {
                testing::path(&read(&project)?, &map, &ends, scenario.as_deref())
            }
            Command::Playtest { project, game, record, force } => {
                game.play(&load(&project)?, record.as_deref(), Overwrite::forced(force))
            }
            Command::Lab { project, lab } => lab.run(&load(&project)?),
            Command::Matchups { project, matchups } => matchups.run(&load(&project)?),
            Command::Sweep { project, sweep } => sweep.run(&load(&project)?),
            Command::Tune { project, tune } => search(&project, tune.apply, |project, save| tune.run(project, save)),
            Command::Mend { project, mend } => {
                search(&project, mend.apply.is_some(), |project, save| mend.run(project, save))
            }
            Command::Join { url, name, password } => {
                editor::join(JoinOptions { address: url, name, password, ..JoinOptions::default() })
                    .map(|()| Reply::silence())
            }
            Command::ExportGame { project, export } => {
                export.write(&load(&project)?, &project).map(|exported| exported.reply())
            }
            Command::Completions(completions) => Ok(completions.of::<Arguments>()),
            Command::Merge { shards, output } => output.merge(&shards),
            Command::Publish { project, out, notes } if project.is_dir() => {
                Ok(authoring::published(&folder::publish(&project, Catalog::standard(), &out, &notes)?, &out))
            }
            Command::Publish { project, out, notes } => {
                edit(&project, false, |store| Ok(authoring::published(&bundle::publish(store, &out, &notes)?, &out)))
            }
            Command::Unpack { project, dir, link, force } => {
                sharing::unpack(&open(&project)?, &dir, link, force.into())
            }
            Command::Pack { dir, project, link } => sharing::pack(&dir, &project, link),
            Command::Sync { project, stop, force } => sharing::sync(&mut open(&project)?, stop, force.into()),
            Command::ExportCsv { project, kind, out, force } => {
                sharing::export_csv(&read(&project)?, &kind, &out, Overwrite::forced(force))
            }
            Command::ImportCsv { project, kind, file, skip_unknown_columns, dry_run } => {
                let unknown = UnknownColumns::skipped(skip_unknown_columns);
                edit(&project, dry_run, |store| sharing::import_csv(store, &kind, &file, unknown, dry_run))
            }
            Command::Agent { project, allow_write } => {
                crate::mcp::serve(open(&project)?, allow_write).map(|()| Reply::silence())
            }
        }
    }
}
