//! Reads maps made in other tools: Tiled (TMX and JSON) and the Moving AI benchmarks.

pub mod movingai;
mod tiled;

pub use tiled::WallRule;

use crate::grid::{Grid, Terrain};
use crate::records::{Art, Image, Map};
use crate::{Error, Layer, Project, Record, Ref, Result, Transaction, files, words};
use schemars::JsonSchema;
use serde::Serialize;
use std::{path::Path, sync::Arc};

/// The file name endings of the maps that can be imported. A file is told by its content, not by these.
pub const EXTENSIONS: &[&str] = &["tmx", "tmj", "json", "xml", "map"];

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// By default, the file's name.
    pub name: Option<String>,
    /// By default, a guess.
    pub walls: Option<WallRule>,
}

/// What an import found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Report {
    pub map: String,
    pub width: u32,
    pub height: u32,
    /// How many cells cannot be walked on.
    pub blocked: usize,
    /// How the walls were found.
    pub walls: String,
    pub warnings: Vec<String>,
}

/// A map that has been read, and is saved by committing its transaction.
pub struct Import {
    pub map: Ref<Map>,
    pub transaction: Transaction,
    pub report: Report,
}

/// What a reader of one format gives.
struct Source {
    grid: Grid,
    walls: String,
    warnings: Vec<String>,
    /// Its references are the ids in `images`.
    art: Art,
    /// The tiles of each art layer, row by row.
    tiles: Vec<Vec<u32>>,
    images: Vec<(Ref<Image>, Image, Arc<[u8]>)>,
}

pub fn import(project: &Project, path: &Path, options: &Options) -> Result<Import> {
    let bytes = files::read(path)?;
    let text = files::decode(&bytes);
    let source = match text.trim_start().as_bytes() {
        [] => Err("it is empty".to_owned()),
        [b'<' | b'{', ..] => tiled::read(&text, path, options.walls.as_ref()),
        _ if movingai::looks_like_one(&text) => movingai::read(&text),
        _ => Err(format!(
            "it is {}, and only Tiled maps (TMX or JSON) and Moving AI maps can be imported",
            foreign(&bytes)
        )),
    };
    let source = source.map_err(|cause| Error::file(path, cause))?;

    let name = options.name.clone().unwrap_or_else(|| project.free_name(Map::KIND, &files::record_name(path)));
    Ok(source.into_import(project, name))
}

fn foreign(bytes: &[u8]) -> &'static str {
    match bytes {
        _ if bytes.starts_with(b"SQLite") => "a project or another database",
        [b'P', b'K', ..] => "a bundle or another zip file",
        _ if image::guess_format(bytes).is_ok() => "an image",
        _ => "not a map in a known format",
    }
}

impl Source {
    fn into_import(mut self, project: &Project, name: String) -> Import {
        let mut transaction = Transaction::new(format!("Import {name}"));
        self.add_images(project, &mut transaction);
        let (id, width, height) = (Ref::random(), self.grid.width(), self.grid.height());
        transaction.add(id, &Map { name: name.clone(), width, height, art: self.art, ..Map::default() }, None);
        transaction.fill_terrain(id, &self.grid);
        for (index, tiles) in self.tiles.into_iter().enumerate() {
            transaction.fill_layer(id, Layer::art(index), width, tiles);
        }
        if self.grid.cells().all(|cell| self.grid.terrain(cell) != Terrain::Floor) {
            self.warnings.push(
                "Every cell is blocked, so there is nowhere to walk. Choose another rule for the walls.".to_owned(),
            );
        }
        let report = Report {
            map: name,
            width,
            height,
            blocked: self.grid.blocked(),
            walls: self.walls,
            warnings: self.warnings,
        };
        Import { map: id, transaction, report }
    }

    /// Maps that share a tileset share one copy of its image.
    fn add_images(&mut self, project: &Project, transaction: &mut Transaction) {
        let mut taken: Vec<String> = Vec::new();
        for (id, mut image, data) in std::mem::take(&mut self.images) {
            if let Some(same) = project.entries(Image::KIND).find(|entry| entry.data.as_ref() == Some(&data)) {
                let users = self.art.tilesets.iter_mut().filter(|tileset| tileset.image == Some(id));
                users.for_each(|tileset| tileset.image = Some(Ref::new(same.id)));
                continue;
            }
            let numbered = (2..).map(|number| format!("{} ({number})", image.name));
            let names =
                std::iter::once(image.name.clone()).chain(numbered).map(|name| project.free_name(Image::KIND, &name));
            image.name = { names }.find(|name| !taken.contains(&words::folded(name))).unwrap_or_default();
            taken.push(words::folded(&image.name));
            transaction.add(id, &image, Some(data));
        }
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let blocked = words::grouped(self.blocked as u64);
        write!(f, "{} × {} cells, {blocked} blocked. Walls: {}.", self.width, self.height, self.walls)
    }
}
