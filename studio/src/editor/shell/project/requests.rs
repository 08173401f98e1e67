//! What each request does to the open project.

use super::{Editor, Services};
use crate::editor::actions::{Dialog, ProjectAction, Workspace};
use crate::editor::panels::context::Selection;
use crate::editor::services::hosting::Hosting;
use crate::editor::services::pending;
use crate::editor::sync::folder::LinkedFolder;
use arena_content::checklist::Place;
use arena_content::files::Overwrite;
use arena_content::records::{Arena, Image, Map, Marker};
use arena_content::{Error, Id, Package, Ref, Result, Store, bundle, place};
use arena_runtime::lab::Recordings;
use arena_runtime::replay::Replay;

impl Editor {
    pub fn run(&mut self, request: ProjectAction, services: &mut Services) -> Result<()> {
        let project = self.project().clone();
        match request {
            ProjectAction::Commit(transaction) => self.session.commit(&transaction)?,
            ProjectAction::Undo => self.session.undo()?,
            ProjectAction::Redo => self.session.redo()?,
            ProjectAction::Delete(id) if project.used_by(id).is_empty() => {
                self.session.commit(&project.deletion(id))?
            }
            ProjectAction::Delete(id) => services.dialog = Some(Dialog::Delete(id)),
            ProjectAction::GoTo(id) | ProjectAction::Show(Place::Record(id)) => self.go_to(id, services),
            ProjectAction::Show(Place::Marker(marker)) => self.go_to(marker.id, services),
            ProjectAction::Show(Place::Setting(field)) => self.map.reveal_setting(field),
            ProjectAction::Show(Place::Trigger(place)) => {
                (self.workspace, self.triggers.revealed) = (Workspace::Triggers, Some(place))
            }
            ProjectAction::Show(_) => {}
            ProjectAction::SelectMarker(marker) => self.selection.marker = marker,
            ProjectAction::SelectArena(arena) => {
                let workspace = self.workspace;
                self.go_to(arena.id, services);
                self.workspace = workspace;
            }
            ProjectAction::Switch(workspace) => {
                self.workspace = workspace;
                if workspace == Workspace::Lab {
                    self.runs.refresh();
                }
                // The file's watcher may have been refused by the system.
                self.file.read_versions(self.session.store());
            }
            ProjectAction::StartWizard(map) => {
                self.end_wizard(true, services)?;
                self.session.begin_group();
                self.map.start_wizard(map);
                (self.workspace, self.selection) =
                    (Workspace::Map, Selection { map: Some(map), ..Selection::default() });
            }
            ProjectAction::EndWizard { keep } => self.end_wizard(keep, services)?,
            ProjectAction::PlaceForMe(arena) => services.jobs.start("Placing markers".to_owned(), move |_| {
                let placing = place::place_for_me(&project, arena)?;
                let complete = || Error::Request("nothing is missing, so no marker was placed".to_owned());
                (!placing.edits.is_empty()).then(|| ProjectAction::Commit(placing).into()).ok_or_else(complete)
            }),
            ProjectAction::ImportAsset(path) => services.jobs.start("Importing the file".to_owned(), move |_| {
                let (id, transaction) = arena_content::import_asset(&project, &path)?;
                Ok(ProjectAction::add(transaction, id).into())
            }),
            ProjectAction::ImportTiles(path) => services.jobs.start("Importing the tiles".to_owned(), move |_| {
                Ok(ProjectAction::Commit(Image::import(&project, &path)?.1).into())
            }),
            ProjectAction::StartLab(arena, experiment) => {
                self.lab.start(&self.ctx, self.session.store(), arena, *experiment)?
            }
            ProjectAction::CancelLab => self.lab.cancel(),
            ProjectAction::ShowPlace(at) => {
                self.workspace = Workspace::Map;
                self.map.reveal_point(at);
            }
            ProjectAction::ReadRecordings { folder, arena, reply } => reply.fill(&self.ctx, move || {
                let recordings =
                    if folder.exists() { Recordings::in_folder(&folder, &arena)? } else { Recordings::default() };
                let summary = recordings.summary();
                Ok((recordings, summary))
            }),
            ProjectAction::OpenReplay(path) => services.jobs.start("Opening the replay".to_owned(), move |_| {
                Ok(ProjectAction::Watch(Box::new(Replay::open(&path, project.catalog().clone())?)).into())
            }),
            ProjectAction::Watch(replay) => {
                self.workspace = Workspace::Lab;
                self.lab.watch(*replay);
            }
            ProjectAction::SaveReplay(path) => self.lab.save_replay(path, services.jobs),
            ProjectAction::SaveReport(path) => self.lab.save_report(&path, services.notices)?,
            ProjectAction::Tell(message) => services.notices.tell(message),
            ProjectAction::Fail(error) => return Err(error),
            ProjectAction::Map(command) => {
                self.workspace = Workspace::Map;
                self.map.commands.push(command);
            }
            ProjectAction::LinkFolder(_) | ProjectAction::Publish { .. } if self.session.store().is_read_only() => {
                return Err(Error::denied("the project is open for reading only"));
            }
            ProjectAction::LinkFolder(folder) => {
                let (path, catalog) = (self.path().to_owned(), project.catalog().clone());
                services.jobs.start("Linking the folder".to_owned(), move |_| {
                    let store = Store::open(&path, catalog)?;
                    folder
                        .map_or_else(
                            || arena_content::folder::unlink(&store),
                            |folder| arena_content::folder::adopt(&store, &folder),
                        )
                        .map(|()| ProjectAction::FolderChanged.into())
                });
            }
            ProjectAction::FolderChanged => self.folder = LinkedFolder::of(&self.ctx, self.session.store()),
            ProjectAction::ConfirmDeletion(deletion) => {
                self.folder.iter_mut().for_each(|folder| folder.confirm(deletion.clone()))
            }
            ProjectAction::ExportTable(kind, path) => {
                arena_content::table::Table::of(&project, kind)?.write(&path, Overwrite::OwnOutput)?;
                services.notices.tell(format!("Saved {}.", path.display()));
            }
            ProjectAction::ImportTable(kind, path, unknown) => {
                services.jobs.start("Importing the table".to_owned(), move |_| {
                    let imported = arena_content::table::import(&project, kind, &path, unknown)?;
                    let (note, transaction) =
                        (imported.note().map(|note| format!(" {note}")).unwrap_or_default(), imported.transaction);
                    let news = format!(
                        "The table {}.{note}",
                        arena_content::changes::in_brief(&arena_content::changes::between(
                            &project,
                            &project.apply(&transaction)?
                        ))
                    );
                    Ok(ProjectAction::All(vec![ProjectAction::Commit(transaction), ProjectAction::Tell(news)]).into())
                })
            }
            ProjectAction::SaveMode(path) => {
                let arena = self.selection.arena.and_then(|arena| project.get(arena));
                let mode = arena.ok_or_else(|| Error::Request("choose an arena of that mode first".to_owned()))?.mode;
                Package::of_mode(&project, mode)?.write(&path, Overwrite::OwnOutput)?;
                services.notices.tell(format!("Saved {}.", path.display()));
            }
            ProjectAction::ReadPackage(path) => services.jobs.start("Reading".to_owned(), move |_| {
                let catalog = project.catalog().clone();
                let package = path
                    .as_ref()
                    .map_or_else(|| Package::stock(catalog.clone()), |path| Package::read(path, catalog.clone()))?;
                Ok(Dialog::AddPackage(Box::new(package), path.is_none()).into())
            }),
            ProjectAction::ShowHistory => services.dialog = Some(Dialog::History(self.session.history())),
            ProjectAction::Export(path) => {
                let arena = self.selection.arena.ok_or_else(|| Error::Request("choose an arena first".to_owned()))?;
                arena_content::layout::export::Layout::of(&project, arena)?.write(&path, Overwrite::OwnOutput)?;
                services.notices.tell(format!("Saved {}.", path.display()));
            }
            ProjectAction::Playtest if self.workspace == Workspace::Play && self.play.is_playing() => {
                self.workspace = Workspace::Map
            }
            ProjectAction::Playtest => {
                self.workspace = Workspace::Play;
                self.play.restart();
            }
            ProjectAction::Publish { out, notes } => {
                let (path, catalog) = (self.session.store().path().to_owned(), project.catalog().clone());
                services.jobs.start("Publishing".to_owned(), move |cancelled| {
                    let published = bundle::publish_unless(&mut Store::open(&path, catalog)?, &out, &notes, cancelled)?;
                    Ok(ProjectAction::Published(published, out).into())
                });
            }
            ProjectAction::ExportGame(export) => {
                let path = self.path().to_owned();
                services.jobs.start("Exporting the game".to_owned(), move |_| {
                    Ok(ProjectAction::GameExported(export.write(&project, &path)?).into())
                });
            }
            ProjectAction::GameExported(exported) => self.publish.export.written = Some(exported),
            ProjectAction::AskToHost if self.play.hosting.is_some() => self.workspace = Workspace::Play,
            ProjectAction::AskToHost => services.dialog = Some(Dialog::Host(self.publish.file()?)),
            ProjectAction::Host(options) => {
                let (path, may_publish) = (self.path().to_owned(), !self.session.store().is_read_only());
                services.jobs.start("Starting the server".to_owned(), move |_| {
                    Ok(ProjectAction::Hosting(Box::new(Hosting::start(&path, *options, may_publish)?)).into())
                });
            }
            ProjectAction::Hosting(hosting) => {
                // A playtest that was left behind may be of an arena that has changed since.
                if self.workspace != Workspace::Play {
                    self.play.restart();
                }
                (self.workspace, self.play.hosting) = (Workspace::Play, Some(*hosting));
            }
            ProjectAction::StopHosting => {
                // Stopping waits for the recordings to be saved.
                let hosting = self.play.hosting.take();
                pending::spawn(&self.ctx, move || drop(hosting));
            }
            ProjectAction::Published(published, out) => {
                self.publish.report(published, out);
                self.file.read_versions(self.session.store());
            }
            ProjectAction::RestoreVersion(version) => {
                let then = self.session.store().published(version)?;
                self.session.commit(&bundle::restoring(&project, &then, &format!("Restore version {version}"))?)?;
                services.notices.tell(format!("Version {version} is back in the project."));
            }
            ProjectAction::All(requests) => requests.into_iter().try_for_each(|request| self.run(request, services))?,
        }
        Ok(())
    }

    fn go_to(&mut self, id: Id, services: &mut Services) {
        let project = self.project().clone();
        let Some(entry) = project.entry(id) else { return };
        let selection = if let Some(marker) = entry.get::<Marker>() {
            self.map.reveal_point(marker.at.vec2());
            let elsewhere = Selection::of_map(&project, Some(marker.map));
            Selection {
                marker: Some(Ref::new(id)),
                ..if self.selection.map == elsewhere.map { self.selection } else { elsewhere }
            }
        } else if let Some(arena) = entry.get::<Arena>() {
            Selection { map: Some(arena.map), arena: Some(Ref::new(id)), marker: None }
        } else if entry.get::<Map>().is_some() {
            Selection { map: Some(Ref::new(id)), ..Selection::default() }
        } else {
            self.workspace = Workspace::Database;
            return self.database.select(entry);
        };
        if !self.map.wizard_is_about(selection)
            && let Err(error) = self.end_wizard(true, services)
        {
            services.notices.fail(&error);
        }
        (self.workspace, self.selection) = (Workspace::Map, selection);
    }

    fn end_wizard(&mut self, keep: bool, services: &mut Services) -> Result<()> {
        let Some(wizard) = self.map.end_wizard() else { return Ok(()) };
        let project = self.project().clone();
        let made = wizard.and_then(|id| Some((id, &project.get(id)?.name)));
        let step = made.map_or("Add an arena".to_owned(), |(_, name)| format!("Add {name}"));
        if !keep {
            return self.session.cancel_group(&step);
        }
        self.session.end_group(&step);
        if let Some((id, name)) = made {
            let checklist = self.checklists.of(&project, id);
            let state = if checklist.ready() { "It is ready to play".to_owned() } else { checklist.tally() };
            services.notices.tell(format!("Saved {name}. {state}."));
        }
        Ok(())
    }
}
