//! A tile map's layers, as a map's art.

use super::model::Object;
use super::outline;
use super::pictures::{self, Pictures, Source};
use super::scene::{Scene, SceneLayer};
use crate::base::files::Budget;
use crate::base::limits;
use crate::model::records::{Art, ArtLayer, Decor, Tile, Tileset};
use crate::model::units::{Colour, Degrees, Point};
use glam::{DVec2, dvec2};

/// A picture that repeats is drawn no more than this many times along each side.
const MOST_REPEATS: usize = 64;
/// About what a piece of decor takes in memory while it is saved. A small file can repeat a picture many times over.
const DECOR_BYTES: u64 = 2048;
/// Image layers' pictures are numbered from here, clear of any tileset's tiles.
const FIRST_BACKDROP: u32 = 1 << 27;

fn point(vector: DVec2) -> Point {
    Point(vector.x, vector.y)
}

/// The art, and each of its layers' tiles. `left_out` are the layers that only mark walls.
pub fn arrange(
    mut scene: Scene,
    pictures: &mut Pictures,
    (left_out, finer): (&[usize], u32),
    warnings: &mut Vec<String>,
) -> Result<(Art, Vec<Vec<u32>>), String> {
    let [cell_width, cell_height] = scene.cell.map(|side| (side as u32 / finer).min(limits::IMAGE_SIDE));
    let origin = point(dvec2(scene.origin.x.into(), scene.origin.y.into()) * f64::from(finer));
    let mut art = Art { cell_width, cell_height, origin, ..Art::default() };
    if scene.isometric {
        warnings.push("The map is isometric, so its grid was imported without its art.".to_owned());
        return Ok((art, Vec::new()));
    }
    let (mut tiles, mut budget) = (Vec::new(), Budget::default());
    let layers = std::mem::take(&mut scene.layers).into_iter().enumerate();
    for (_, layer) in layers.filter(|(index, layer)| layer.visible && !left_out.contains(index)) {
        let mut shown: Vec<&Object> = layer.objects.iter().filter(|object| object.visible).collect();
        if !layer.keeps_order {
            shown.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let mut decor: Vec<Decor> = shown.into_iter().filter_map(|object| decor(&scene, pictures, object)).collect();
        decor.extend(backdrop(&scene, &layer, pictures, warnings).unwrap_or_default());
        budget.spend(decor.len() as u64 * DECOR_BYTES).map_err(|cause| format!("with all its decor {cause}"))?;
        budget
            .spend(layer.tiles.len() as u64 * u64::from(finer * finer) * 4)
            .map_err(|cause| format!("on a finer grid {cause}"))?;
        let cells = drawn_tiles(&scene, pictures, &layer.tiles, finer as usize);
        if !decor.is_empty() || cells.iter().any(|tile| *tile != 0) {
            let tint =
                Some(Colour(layer.tint.map(|part| (part * 255.0).round() as u8))).filter(|tint| tint.0 != [255; 3]);
            let (offset, opacity) = (point(layer.offset.into()), layer.opacity);
            art.layers.push(ArtLayer { name: layer.name, opacity, tint, offset, decor, ..ArtLayer::default() });
            tiles.push(cells);
        }
    }
    if !art.layers.is_empty() {
        (art.tilesets, art.animations) = (pictures.cut.tilesets.clone(), pictures.cut.animations.clone());
    }
    Ok((art, tiles))
}

/// The tile that is drawn for a tile, if it has a picture.
fn drawn(scene: &Scene, pictures: &Pictures, tile: u32) -> Option<u32> {
    let has_a_picture = |tile: &Tile| tile.number() != 0 && pictures.cut.locate(*tile).is_some();
    [Tile(tile), scene.first_frame(Tile(tile))].into_iter().find(has_a_picture).map(|tile| tile.0)
}

/// A tile hangs from its cell's bottom left corner, so on a finer grid it goes in the part that is there.
fn drawn_tiles(scene: &Scene, pictures: &Pictures, tiles: &[u32], finer: usize) -> Vec<u32> {
    let (width, mut cells) = (scene.width as usize, vec![0; tiles.len() * finer * finer]);
    for (index, tile) in tiles.iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let (column, row) = (index % width * finer, index / width * finer + finer - 1);
        cells[row * width * finer + column] = drawn(scene, pictures, *tile).unwrap_or(0);
    }
    cells
}

fn decor(scene: &Scene, pictures: &Pictures, object: &Object) -> Option<Decor> {
    let tile = drawn(scene, pictures, object.gid)?;
    let (set, _) = pictures.cut.locate(Tile(tile))?;
    let side = |given: f64, own: u32| if given > 0.0 { given } else { own.into() };
    let size = dvec2(side(object.width, set.tile_width), side(object.height, set.tile_height));
    let to_corner =
        ((DVec2::Y - outline::anchor(scene, object)) * size).rotate(DVec2::from_angle(object.rotation.to_radians()));
    let (at, opacity) =
        (point(dvec2(object.x, object.y) + to_corner), Some(object.opacity.max(0.0)).filter(|opacity| *opacity < 1.0));
    Some(Decor { tile, at, size: point(size), rotation: Degrees(object.rotation), opacity })
}

/// An image layer's picture, as one more tile, wherever it is drawn.
fn backdrop(
    scene: &Scene,
    layer: &SceneLayer,
    pictures: &mut Pictures,
    warnings: &mut Vec<String>,
) -> Option<Vec<Decor>> {
    let backdrop = layer.backdrop.as_ref()?;
    let source =
        Source { folder: &scene.folder, named: &backdrop.image, transparent: &backdrop.transparent, padded_for: None };
    let part = pictures::part_of(
        pictures.open(source, warnings)?,
        backdrop.crop.unwrap_or_default().map(|pixels| pixels.round() as u32),
    );
    let size = dvec2(part.tile_width.into(), part.tile_height.into()) * DVec2::from(backdrop.scale);
    let after_the_rest = pictures.cut.tilesets.last().map_or(0, |last| last.first.saturating_add(last.count));
    let tile = after_the_rest.max(FIRST_BACKDROP);
    pictures.cut.tilesets.push(Tileset { first: tile, ..part });
    let places = |axis: usize| -> Vec<f64> {
        let (offset, end) = (layer.offset[axis], f64::from([scene.width, scene.height][axis]) * scene.cell[axis]);
        let repeated = (0..MOST_REPEATS).map(|step| ((-offset / size[axis]).floor() + step as f64) * size[axis]);
        if backdrop.repeats[axis] { repeated.take_while(|at| at + offset < end).collect() } else { vec![0.0] }
    };
    let copy = move |x, y| Decor { tile, at: Point(x, y + size.y), size: point(size), ..Decor::default() };
    Some(places(1).into_iter().flat_map(|y| places(0).into_iter().map(move |x| copy(x, y))).collect())
}
