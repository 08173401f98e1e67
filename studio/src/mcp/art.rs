//! The tools that bring in pictures, sounds and fonts, and paint tiles.

use super::importing::within_the_folder;
use super::writing::{DryRun, Short, corner};
use super::{Answer, McpSession, McpTool};
use arena_content::grid::Cell;
use arena_content::layout::{Laying, TileBrush, Tiling};
use arena_content::{Error, Result, import_asset};
use schemars::JsonSchema;
use serde::Deserialize;

/// Copies an image, Aseprite's JSON with its sprite sheet, a sound or a font into the project.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportFile {
    /// A path from the project's folder, which it may not leave.
    file: String,
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

impl McpTool for ImportFile {
    const NAME: &str = "import_file";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let (_, adding) = import_asset(&session.project(), &within_the_folder(session, &self.file)?)?;
        session.save(&adding, self.dry_run, self.short, Vec::new())
    }
}

/// Adds a `tileset` to a map, or paints a rectangle of `tiles` on it. Tile numbers count from the tileset's `first`, row
/// by row. The map's `art` has its layers, and the `terrains` that tiles bring. Set `short`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PaintTiles {
    map: String,
    tileset: Option<NewTileset>,
    /// Rows of tile numbers. With no rows, it erases.
    tiles: Option<Vec<Vec<u32>>>,
    #[serde(default)]
    laying: Laying,
    /// From 0, the lowest.
    #[serde(default)]
    layer: u16,
    /// The column and row of one corner cell, and of the opposite one.
    #[serde(default)]
    corners: [[u16; 2]; 2],
    #[serde(default)]
    dry_run: DryRun,
    #[serde(default)]
    short: Short,
}

/// An image of square tiles. Sizes are in pixels.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewTileset {
    image: String,
    tile_size: u32,
    #[serde(default)]
    margin: u32,
    #[serde(default)]
    spacing: u32,
}

impl McpTool for PaintTiles {
    const NAME: &str = "paint_tiles";
    const WRITES: bool = true;

    fn answer(self, session: &mut McpSession) -> Result<Answer> {
        let project = session.project();
        let tiling = Tiling::of(&project, project.named(&self.map)?)?;
        let [from, to] = self.corners.map(corner);
        let change = match (self.tileset, self.tiles) {
            (Some(set), None) => {
                tiling.add_tileset(project.named(&set.image)?, [set.tile_size, set.margin, set.spacing])?
            }
            (None, Some(block)) => {
                let cells: Vec<Cell> = from.span_to(to, false, None).collect();
                tiling.paint(
                    self.layer.into(),
                    &TileBrush { block, laying: self.laying, erases: false },
                    from,
                    &cells,
                )?
            }
            _ => return Err(Error::denied("give either tileset or tiles")),
        };
        session.save(&change, self.dry_run, self.short, Vec::new())
    }
}
