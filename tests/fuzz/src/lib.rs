//! Feeds any bytes to each reader that is our own. A reader may refuse what it is given, but never panic.
//!
//! An input is a line that says what it is, such as a file's ending or a record's kind, and then the bytes.

mod zips;

pub use zips::{Entries, unzipped, zipped, zipped_by};

use arena_content::records::{Arena, Image};
use arena_content::{Catalog, Document, OnClash, Package, Project, Ref, bundle, files, folder, import, place, table};
use arena_runtime::host::{CharacterFile, Host, Notice, Programme};
use arena_runtime::lab::{HeatKind, Run};
use arena_runtime::protocol::Link;
use arena_runtime::replay::{RecordingFolder, Replay};
use arena_runtime::{Compiled, Match, Mechanics, Setup, View};
use flate2::{Compression, write::DeflateEncoder};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Each says what the first line of its input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reader {
    /// The file's ending.
    Map,
    /// The same, for an image, a sprite sheet or a sound.
    Asset,
    /// The entry that is replaced, or anything else for the whole zip.
    Bundle,
    Replay,
    /// The file of the folder that is replaced.
    Folder,
    /// The kind of record.
    Table,
    Record,
    /// The mode whose script it is.
    Triggers,
    /// Nothing.
    SavedMode,
    /// Nothing. Each further line is a record of a match that is being recorded: its letter, and then its JSON.
    Recording,
    Shard,
    Scenario,
    Link,
    /// Nothing. Each further line is a player's letter and a request, or `+` or `-` for coming and going.
    Protocol,
}

impl Reader {
    pub const ALL: [Reader; 14] = {
        use Reader::*;
        [
            Map, Asset, Bundle, Replay, Folder, Table, Record, Triggers, SavedMode, Recording, Shard, Scenario, Link,
            Protocol,
        ]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub struct Readers {
    scratch: tempfile::TempDir,
    project: Project,
    bundle: Entries,
    replay: Entries,
    folder: Entries,
}

fn json_of(bytes: &[u8]) -> Option<Value> {
    files::parse_json(&files::decode(bytes)).ok()
}

fn play(project: &Project, arena: Ref<Arena>, ticks: u32) -> Option<()> {
    let compiled = Compiled::new(project, arena, &Mechanics::standard()).ok()?;
    let mut game = Match::new(compiled, Setup::bots_only(1)).ok()?;
    (0..ticks).for_each(|_| _ = game.step(&[]));
    Some(())
}

fn summarise(run: &Run) {
    _ = (run.summary().tables(), HeatKind::ALL.map(|kind| run.about.heat.levels(&run.tally, kind)));
}

fn watch(file: &Path) -> Option<()> {
    let replay = Replay::open(file, Catalog::standard()).ok()?;
    replay.view_at(usize::MAX);
    summarise(&replay.header.run);
    Some(())
}

impl Readers {
    /// `good` has `good.arena`, `good.arenapack`, `good.arenareplay`, `sheet.png`, and a project's folder as `folder.zip`.
    pub fn new(good: &Path) -> Readers {
        let [bundle, replay, folder] =
            ["good.arenapack", "good.arenareplay", "folder.zip"].map(|name| unzipped(&good.join(name)));
        let scratch = tempfile::tempdir().unwrap();
        std::fs::copy(good.join("sheet.png"), scratch.path().join("sheet.png")).unwrap();
        let project = arena_content::load(&good.join("good.arena"), Catalog::standard()).unwrap();
        Readers { scratch, project, bundle, replay, folder }
    }

    /// `None` if it is refused. What is taken is also used, since that is where a value that slipped through does harm.
    pub fn read(&self, reader: Reader, input: &[u8]) -> Option<()> {
        let end = input.iter().position(|byte| *byte == b'\n')?;
        let (what, bytes, project) = (str::from_utf8(&input[..end]).ok()?, &input[end + 1..], &self.project);
        match reader {
            Reader::Map => {
                let import = import::import(project, &self.file(what, bytes)?, &Default::default()).ok()?;
                project.apply(&import.transaction).ok()?.ground(import.map).map(drop)
            }
            Reader::Asset => self.add_an_asset(&self.file(what, bytes)?),
            Reader::Bundle => {
                let project = bundle::from_bytes(zip_of(&self.bundle, what, bytes), Catalog::standard()).ok()?.project;
                play(&project, project.all().next()?.0, 60)
            }
            Reader::Replay => watch(&self.file("arenareplay", &zip_of(&self.replay, what, bytes))?),
            Reader::Recording => self.recover(bytes),
            Reader::Folder => self.publish_a_folder(what, bytes),
            Reader::Table => {
                let unknown = table::UnknownColumns::skipped(bytes.len().is_multiple_of(2));
                let import = table::import(project, what, &self.file("csv", bytes)?, unknown).ok()?;
                project.apply(&import.transaction).ok().map(drop)
            }
            Reader::Record => project.with_documents(&[Document::new(what, json_of(bytes)?)]).ok().map(drop),
            Reader::Triggers => {
                let mut document = project.document(project.find("mode", what).ok()?);
                document.body["script"] = json_of(bytes)?;
                play_a_mode(&project.with_documents(&[document]).ok()?, what)
            }
            Reader::SavedMode => {
                let package = Package::read(&self.file("arenamode", bytes)?, Catalog::standard()).ok()?;
                let project = project.apply(&package.adding(project, OnClash::Replace).ok()?).ok()?;
                play_a_mode(&project, json_of(bytes)?["records"]["mode"][0]["name"].as_str()?)
            }
            Reader::Shard => Run::merge(&serde_json::from_slice::<Vec<Run>>(bytes).ok()?).ok().as_ref().map(summarise),
            Reader::Scenario => import::movingai::read_scenario(&self.file("scen", bytes)?).ok().map(drop),
            Reader::Link => {
                let link = Link::parse(str::from_utf8(bytes).ok()?);
                _ = (link.page(), link.is_local(), link.to_string());
                Some(())
            }
            Reader::Protocol => self.converse(bytes),
        }
    }

    fn file(&self, ending: &str, bytes: &[u8]) -> Option<PathBuf> {
        let path = self.scratch.path().join(format!("damaged.{ending}"));
        let is_an_ending = ending.len() < 20 && ending.bytes().all(|letter| letter.is_ascii_alphanumeric());
        is_an_ending.then(|| std::fs::write(&path, bytes).map(|()| path).unwrap())
    }

    fn add_an_asset(&self, file: &Path) -> Option<()> {
        let (id, adding) = arena_content::import_asset(&self.project, file).ok()?;
        let project = self.project.apply(&adding).ok()?;
        if let Some((image, sheet)) =
            project.entry(id)?.get::<Image>().and_then(|image| Some((image, image.sheet.as_ref()?)))
        {
            sheet.clips(image.size(), "walk").iter().for_each(|clip| _ = clip.at(1.0));
        }
        Some(())
    }

    fn publish_a_folder(&self, replaced: &str, bytes: &[u8]) -> Option<()> {
        let scratch = tempfile::tempdir().unwrap();
        let inside = scratch.path().join("folder");
        for (name, good) in &self.folder {
            let path = inside.join(name);
            std::fs::create_dir_all(path.parent()?).unwrap();
            std::fs::write(path, if name == replaced { bytes } else { good }).unwrap();
        }
        folder::publish(&inside, Catalog::standard(), &scratch.path().join("out.arenapack"), "").ok().map(drop)
    }

    /// What a crash left must open as it is, and then again as the replay that a server makes of it.
    fn recover(&self, lines: &[u8]) -> Option<()> {
        let (_, bundle) = self.replay.iter().find(|(name, _)| name.ends_with(bundle::EXTENSION))?;
        let records = lines.split(|byte| *byte == b'\n').filter_map(|line| line.split_first());
        let mut journal = DeflateEncoder::new(b"arena-recording 1\n".to_vec(), Compression::none());
        for (tag, bytes) in [(&b'B', &bundle[..])].into_iter().chain(records) {
            journal.write_all(&[&[*tag][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat()).unwrap();
        }
        let scratch = tempfile::tempdir().unwrap();
        let file = scratch.path().join("0123456789abcdef.arenapart");
        std::fs::write(&file, journal.finish().unwrap()).unwrap();
        let as_it_is = watch(&file);
        drop(RecordingFolder::open(scratch.path(), None).unwrap());
        assert!(as_it_is.is_none() || watch(&file.with_extension("arenareplay")).is_some(), "it was not recovered");
        as_it_is
    }

    /// Whatever is said, each frame must follow from the last, and nobody may be left over at the end.
    fn converse(&self, lines: &[u8]) -> Option<()> {
        let (programme, scratch) =
            (Programme::of_project(&self.project, &Mechanics::standard()).unwrap(), tempfile::tempdir().unwrap());
        let mut host = Host::new(programme, CharacterFile::open(&scratch.path().join("players")).unwrap())
            .seeded(lines.len() as u64);
        let mut views = BTreeMap::<_, View>::new();
        for line in lines.split(|byte| *byte == b'\n').filter(|line| !line.is_empty()) {
            let player = ["C", "A", "B"][usize::from(line[0] % 4 % 3)];
            match &line[1..] {
                b"+" => host.arrive(player).unwrap(),
                b"-" => host.lose(player),
                text => serde_json::from_slice(text).into_iter().for_each(|request| host.ask(player, request)),
            }
            for (name, notice) in (0..line.len() % 3).flat_map(|_| host.tick()) {
                match notice {
                    Notice::Match { .. } => _ = views.insert(name, View::default()),
                    Notice::Frame { change, .. } => change.apply(views.entry(name).or_default()).unwrap(),
                    _ => {}
                }
            }
        }
        host.stop();
        assert_eq!((host.census().people, host.census().matches, host.census().queued), (0, 0, 0));
        Some(())
    }
}

fn zip_of(good: &Entries, entry: &str, bytes: &[u8]) -> Vec<u8> {
    let place = good.iter().position(|(name, _)| name == entry);
    place.map_or_else(|| bytes.to_vec(), |place| zips::with_entry(good, place, bytes))
}

fn play_a_mode(project: &Project, mode: &str) -> Option<()> {
    let arena = json!({ "name": "Damaged", "map": "Map", "mode": mode, "overrides": { "warm_up.time": 0 } });
    let project = project.with_documents(&[Document::new("arena", arena)]).ok()?;
    let arena = project.named("Damaged").ok()?;
    play(&project.apply(&place::place_for_me(&project, arena).ok()?).ok()?, arena, 400)
}
