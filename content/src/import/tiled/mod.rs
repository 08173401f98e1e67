//! Tiled maps. TMX and LDtk are first rewritten as Tiled's JSON, so there is one model and one reader for all three.

mod art;
mod document;
mod guesses;
mod ldtk;
mod model;
mod objects;
mod scene;
mod tile_data;
mod walls;
mod xml;

use super::{Options, Source, Survey};
use scene::Scene;
use std::path::Path;

pub(super) fn read(text: &str, path: &Path, options: &Options) -> Result<Source, String> {
    let (mut level, mut survey) = (None, Survey::default());
    let (mut scene, guesses) = match document::parse(text)? {
        (kind, map) if kind == "map" => {
            let scene = Scene::load(map, path)?;
            let guesses = guesses::for_tiled(&scene);
            (scene, guesses)
        }
        (kind, project) if kind == "ldtk" => {
            let found = ldtk::level(project, path, options.level.as_deref())?;
            let mut scene = Scene::load(found.map, path)?;
            scene.warnings.extend(found.warning);
            (level, survey.levels, survey.files) = (Some(found.name), found.levels, found.file.into_iter().collect());
            (scene, guesses::for_ldtk(&found.grids))
        }
        (kind, _) if kind == "tileset" || kind == "template" => {
            return Err(format!("it is a Tiled {kind}; import a map that uses it"));
        }
        _ => return Err("it is JSON or XML, but not a Tiled map or an LDtk project".to_owned()),
    };
    let mut pictures = art::Pictures::load(&mut scene);
    let (walls, objects) = (walls::find(&scene, &pictures, options.walls.as_ref(), guesses)?, objects::all(&scene));
    survey.rules = guesses::choices(&scene);
    survey.files.append(&mut scene.files);
    let (mut warnings, whole) = (std::mem::take(&mut scene.warnings), scene.whole);
    warnings.extend(walls.warnings);
    let (art, tiles) = pictures.arrange(scene, walls.layers.as_slice(), &mut warnings);
    survey.whole = whole && pictures.all_were_read();
    survey.files.append(&mut pictures.files);
    Ok(Source {
        grid: walls.grid,
        walls: walls.description,
        warnings,
        images: pictures.used_by(&art),
        art,
        tiles,
        objects,
        level,
        survey,
    })
}
