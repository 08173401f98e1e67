//! Tiled maps. TMX is first rewritten as Tiled's JSON, so there is one model and one reader for both.

mod art;
mod document;
mod model;
mod scene;
mod tile_data;
mod walls;
mod xml;

pub use walls::WallRule;

use super::Source;
use scene::Scene;
use std::path::Path;

pub(super) fn read(text: &str, path: &Path, rule: Option<&WallRule>) -> Result<Source, String> {
    let mut scene = Scene::load(text, path)?;
    let mut pictures = art::Pictures::load(&mut scene);
    let walls = walls::find(&scene, &pictures, rule)?;
    let mut warnings = std::mem::take(&mut scene.warnings);
    warnings.extend(walls.warnings);
    let (art, tiles) = pictures.arrange(scene, walls.layers.as_slice(), &mut warnings);
    Ok(Source { grid: walls.grid, walls: walls.description, warnings, images: pictures.used_by(&art), art, tiles })
}
