//! Painting a map's tiles, and arranging its tilesets and layers.

use super::Mirror;
use crate::base::{Error, Result, Rng};
use crate::grid::{Cell, Terrain};
use crate::model::records::{ArtLayer, Image, Map, Tile, Tileset};
use crate::model::units::Point;
use crate::model::{Layer, Project, Ref, Transaction};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The layer that says where the terrain no longer matches the art.
const REPAINTED: &str = "Repainted terrain";

/// How a block of tiles is laid over the cells that are painted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Laying {
    /// The block, over and over.
    #[default]
    Stamp,
    /// Any one of its tiles in each cell.
    Random,
    /// Edges and corners by each cell's neighbours. The block is 3 × 3, or 4 × 4 with strips of one cell's width
    /// on its right and below.
    Auto,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileBrush {
    /// Rows of tile numbers, all of one length. With none, it erases.
    pub block: Vec<Vec<u32>>,
    pub laying: Laying,
    /// Whether it takes tiles away, with any terrain that they brought. An auto brush then refits those that are left.
    pub erases: bool,
}

impl TileBrush {
    /// Why it cannot paint, if it cannot.
    pub fn fault(&self) -> Option<&'static str> {
        let (rows, is_square) = (self.block.len(), self.block.iter().all(|row| row.len() == self.block.len()));
        if self.block.iter().any(|row| row.is_empty() || row.len() != self.block[0].len()) {
            return Some("the rows of a block of tiles must be of one length");
        }
        (self.laying == Laying::Auto && !(is_square && [0, 3, 4].contains(&rows)))
            .then_some("auto-tiling takes a block of 3 × 3 or 4 × 4 tiles")
    }

    /// `joins` is whether a cell is part of the same patch.
    fn tile(&self, cell: Cell, start: Cell, joins: impl Fn(Cell) -> bool) -> u32 {
        let Some(first) = self.block.first() else { return 0 };
        let (width, height) = (first.len() as i32, self.block.len() as i32);
        let along = |step: Cell| match (joins(cell - step), joins(cell + step)) {
            (false, true) => 0,
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => {
                if width == 4 {
                    3
                } else {
                    1
                }
            }
        };
        let (column, row) = match self.laying {
            Laying::Stamp => ((cell.x - start.x).rem_euclid(width), (cell.y - start.y).rem_euclid(height)),
            Laying::Random => {
                let mut rng = Rng::new((cell.x as u64) << 32 | cell.y as u64, (start.x + start.y * 4099) as u64);
                return rng.pick(&self.block).and_then(|row| rng.pick(row)).copied().unwrap_or(0);
            }
            Laying::Auto => (along(Cell::new(1, 0)), along(Cell::new(0, 1))),
        };
        self.block[row as usize][column as usize]
    }
}

/// Changes to one map's art.
pub struct Tiling<'a> {
    project: &'a Project,
    id: Ref<Map>,
    map: &'a Map,
}

impl<'a> Tiling<'a> {
    pub fn of(project: &'a Project, id: Ref<Map>) -> Result<Tiling<'a>> {
        Ok(Tiling { project, id, map: project.get(id).ok_or_else(|| Error::not_found("the map has been deleted"))? })
    }

    fn changing(&self, deed: &str, change: impl FnOnce(&mut Map)) -> Transaction {
        let mut map = self.map.clone();
        change(&mut map);
        Transaction::new(format!("{deed} {}", map.name)).put(self.id, &map)
    }

    fn write(&self, into: &mut Transaction, layer: usize, tiles: impl IntoIterator<Item = (Cell, u32)>) {
        into.write_cells(self.id, Layer::art(layer), tiles.into_iter(), |key| {
            self.project.chunk(key).map(|chunk| **chunk)
        });
    }

    /// A layer is added with the first. Its tiles fill a cell each.
    pub fn add_tileset(&self, image: Ref<Image>, [side, margin, spacing]: [u32; 3]) -> Result<Transaction> {
        let picture = self.project.get(image).ok_or_else(|| Error::not_found("the image has been deleted"))?;
        let fitting =
            |length: u32| length.saturating_add(spacing).saturating_sub(margin) / side.saturating_add(spacing).max(1);
        let (columns, rows) = (fitting(picture.width), fitting(picture.height));
        if side == 0 || columns * rows == 0 {
            let (name, width, height) = (&picture.name, picture.width, picture.height);
            return Err(Error::denied(format!("no tile of {side} pixels fits in {name}, which is {width} × {height}")));
        }
        let first = self.map.art.tilesets.last().map_or(1, |last| last.first.saturating_add(last.count));
        if first.saturating_add(columns * rows) >= Tile::FIRST_THEMED {
            return Err(Error::denied("the map has no tile numbers left"));
        }
        Ok(self.changing("Add a tileset to", |map| {
            // Or gaining art would change its theme.
            map.theme = Some(map.theme());
            let art = &mut map.art;
            if art.tilesets.is_empty() {
                (art.cell_width, art.cell_height) = (side, side);
            }
            let cell = Point(art.cell_width.into(), art.cell_height.into());
            art.tilesets.push(Tileset {
                first,
                count: columns * rows,
                columns,
                image: Some(image),
                tile_width: side,
                tile_height: side,
                margin,
                spacing,
                drawn_size: Some(cell).filter(|_| [art.cell_width, art.cell_height] != [side; 2]),
                ..Tileset::default()
            });
            if art.layers.iter().all(|layer| layer.name == REPAINTED) {
                art.layers.push(ArtLayer { name: "Ground".to_owned(), ..ArtLayer::default() });
            }
        }))
    }

    pub fn add_layer(&self) -> Transaction {
        let name = format!("Layer {}", self.map.art.layers.len() + 1);
        self.changing("Add a layer to", |map| map.art.layers.push(ArtLayer { name, ..ArtLayer::default() }))
    }

    pub fn set_above(&self, layer: usize, above: bool) -> Transaction {
        self.changing("Change a layer of", |map| {
            map.art.layers.get_mut(layer).into_iter().for_each(|layer| layer.above = above)
        })
    }

    /// Keeps only these layers, in this order.
    pub fn arrange(&self, order: &[usize]) -> Transaction {
        let layers = order.iter().filter_map(|from| self.map.art.layers.get(*from).cloned()).collect();
        let mut arranging = self.changing("Arrange the layers of", |map| map.art.layers = layers);
        arranging.clear_cells(self.project, self.id);
        let moves = (0..).zip(order).map(|(to, from)| (Layer::art(to), Layer::art(*from)));
        for (to, from) in moves.chain([(Layer::TERRAIN, Layer::TERRAIN)]) {
            arranging.fill_layer(self.id, to, self.map.width, self.project.cells(self.id, from));
        }
        arranging
    }

    /// What painting these tiles does to the terrain from now on.
    pub fn set_terrain(&self, tiles: &[u32], terrain: Option<Terrain>) -> Transaction {
        self.changing("Change the tiles of", |map| {
            map.art.terrains.retain(|(tile, _)| !tiles.contains(tile));
            map.art.terrains.extend(tiles.iter().filter_map(|tile| Some((*tile, terrain?.symbol()))));
        })
    }

    /// A stamp has its top left tile at `start`.
    pub fn paint(&self, layer: usize, brush: &TileBrush, start: Cell, cells: &[Cell]) -> Result<Transaction> {
        let art = &self.map.art;
        brush.fault().map_or(Ok(()), |fault| Err(Error::denied(fault)))?;
        if layer >= art.layers.len() {
            return Err(Error::denied(format!("{} has no layer {}", self.map.name, layer + 1)));
        }
        if let Some(tile) = brush.block.iter().flatten().find(|tile| **tile != 0 && art.locate(Tile(**tile)).is_none())
        {
            return Err(Error::denied(format!("no tileset of {} has a tile {tile}", self.map.name)));
        }
        let painted: HashSet<Cell> = cells.iter().copied().filter(|cell| self.map.contains(*cell)).collect();
        let own: HashSet<u32> = brush.block.iter().flatten().copied().collect();
        let erases = brush.erases || brush.block.is_empty();
        let was_own = |cell: Cell| own.contains(&self.project.tile(self.id, layer, cell).number());
        let joins = |cell: Cell| if painted.contains(&cell) { !erases } else { was_own(cell) };
        let beside = painted.iter().flat_map(|cell| Cell::STEPS[..4].iter().map(move |step| *cell + *step));
        let refitted = beside.filter(|cell| brush.laying == Laying::Auto && self.map.contains(*cell) && was_own(*cell));
        let tile = |cell: Cell| if erases && painted.contains(&cell) { 0 } else { brush.tile(cell, start, joins) };
        let tiles: BTreeMap<Cell, u32> =
            painted.iter().copied().chain(refitted).map(|cell| (cell, tile(cell))).collect();
        let brings: HashMap<u32, Terrain> =
            art.terrains.iter().filter_map(|(tile, symbol)| Some((*tile, Terrain::from_symbol(*symbol)?))).collect();
        let terrain = |cell: Cell, tile: u32| match tile {
            0 => brings.get(&self.project.tile(self.id, layer, cell).number()).map(|_| Terrain::Floor),
            _ => brings.get(&tile).copied(),
        };
        let terrains: Vec<_> = tiles.iter().filter_map(|(cell, tile)| Some((*cell, terrain(*cell, *tile)?))).collect();
        let mut painting = Transaction::new(format!("Paint tiles on {}", self.map.name));
        if let Some(marks) = self.repainted_layer().filter(|marks| *marks != layer) {
            self.write(&mut painting, marks, terrains.iter().map(|(cell, _)| (*cell, 0)));
        }
        self.write(&mut painting, layer, tiles);
        painting.paint(self.project, self.id, terrains);
        Ok(painting)
    }

    /// As [`Tiling::paint`], at the cells' images too. There a stamp is laid whole and upright, from its own corner.
    pub fn paint_mirrored(
        &self,
        mirror: &Mirror,
        layer: usize,
        brush: &TileBrush,
        start: Cell,
        cells: &[Cell],
    ) -> Result<Transaction> {
        let images = |cell: Cell| {
            let all = std::iter::successors(Some(cell), |last| Some(mirror.symmetry.apply(mirror.grid, *last)));
            all.take(1 + mirror.symmetry.images()).collect::<Vec<_>>()
        };
        if brush.laying != Laying::Stamp {
            return self.paint(layer, brush, start, &cells.iter().flat_map(|cell| images(*cell)).collect::<Vec<_>>());
        }
        let size = Cell::new(brush.block.first().map_or(1, Vec::len) as i32, brush.block.len().max(1) as i32);
        let mut painting = self.paint(layer, brush, start, cells)?;
        let corners = images(start).into_iter().zip(images(start + size - Cell::new(1, 1)));
        for (turns, (one, other)) in corners.enumerate().skip(1) {
            let (so_far, start) = (self.project.apply(&painting)?, Cell::new(one.x.min(other.x), one.y.min(other.y)));
            let cells: Vec<Cell> = cells.iter().map(|cell| images(*cell)[turns]).collect();
            painting.edits.extend(Tiling::of(&so_far, self.id)?.paint(layer, brush, start, &cells)?.edits);
        }
        Ok(painting)
    }

    fn repainted_layer(&self) -> Option<usize> {
        self.map.art.layers.iter().position(|layer| layer.name == REPAINTED)
    }

    /// Changes terrain so that players see it: where art would hide the change, the theme is drawn over the art.
    pub fn repaint(&self, cells: impl IntoIterator<Item = (Cell, Terrain)>) -> Transaction {
        let cells: Vec<_> = cells.into_iter().filter(|(cell, _)| self.map.contains(*cell)).collect();
        let (layers, known) = (self.map.art.layers.len(), self.repainted_layer());
        let is_covered = |cell: Cell| {
            self.map.background.is_some()
                || self.map.art.layers.iter().any(|layer| !layer.decor.is_empty())
                || (0..layers).any(|layer| self.project.tile(self.id, layer, cell).0 != 0)
        };
        let mark = |&(cell, terrain): &(Cell, Terrain)| {
            let remembered = known.and_then(|marks| self.project.tile(self.id, marks, cell).hidden_terrain());
            let shown = remembered.or_else(|| Some(self.project.ground(self.id)?.grid().terrain(cell)))?;
            (shown != terrain || remembered.is_some())
                .then(|| (cell, if shown == terrain { 0 } else { Tile::themed(shown).0 }))
        };
        let marks: Vec<_> =
            cells.iter().filter(|(cell, _)| self.map.has_art() && is_covered(*cell)).filter_map(mark).collect();
        let mut painting = self.marking(marks);
        painting.paint(self.project, self.id, cells);
        painting
    }

    /// Has the theme drawn on cells whose art shows only floor.
    pub(crate) fn reveal(&self, cells: impl IntoIterator<Item = Cell>) -> Transaction {
        self.marking(cells.into_iter().map(|cell| (cell, Tile::themed(Terrain::Floor).0)).collect())
    }

    fn marking(&self, marks: Vec<(Cell, u32)>) -> Transaction {
        let known = self.repainted_layer();
        let mut painting = match known {
            None if !marks.is_empty() => self.changing("Paint", |map| {
                map.art.layers.push(ArtLayer { name: REPAINTED.to_owned(), ..ArtLayer::default() })
            }),
            _ => Transaction::new(format!("Paint {}", self.map.name)),
        };
        self.write(&mut painting, known.unwrap_or(self.map.art.layers.len()), marks);
        painting
    }
}
