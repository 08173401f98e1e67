//! Opens Tiled's files, and the files that they name.

use super::xml;
use crate::files;
use serde_json::Value;
use std::path::{Component, Path, PathBuf};

/// What kind of file it is (`map`, `tileset` or `template`), and its content as JSON.
pub fn parse(text: &str) -> Result<(String, Value), String> {
    if text.trim_start().starts_with('<') {
        return xml::to_json(text);
    }
    let mut value = files::parse_json(text)?;
    drop_idle_decimals(&mut value);
    let kind = match value["type"].as_str() {
        Some(kind) => kind,
        None if value["layers"].is_array() && value["tilewidth"].is_number() => "map",
        None if value["tilewidth"].is_number() => "tileset",
        None if value.get("__header__").is_some() => "ldtk",
        None => "",
    };
    Ok((kind.to_owned(), value))
}

/// Some scripts write every number with a decimal point, sizes and tile numbers included.
fn drop_idle_decimals(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_idle_decimals),
        Value::Object(fields) => fields.values_mut().for_each(drop_idle_decimals),
        _ => {
            if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
    }
}

/// Reads a file that another names, and gives its content and its own folder.
pub fn open(folder: &Path, named: &str, kind: &str) -> Result<(Value, PathBuf), String> {
    let path = resolve(folder, named);
    let (found, value) = parse(&files::decode(&read(&path)?))?;
    if found != kind || !value.is_object() {
        return Err(format!("it is not a Tiled {kind}"));
    }
    Ok((value, files::folder_of(&path).to_owned()))
}

/// Reads a file that a map names. A map may name anything, and reading a pipe or a device could wait for ever.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    if !path.is_file() {
        return Err("the file is missing".to_owned());
    }
    files::read(path).map_err(|error| error.to_string())
}

/// The path that `named` means, even if it was written on a system with backslashes and no regard for letter case.
pub fn resolve(folder: &Path, named: &str) -> PathBuf {
    Path::new(&named.replace('\\', "/")).components().fold(folder.to_owned(), |path, component| {
        let exact = path.join(component);
        let Component::Normal(name) = component else { return exact };
        if exact.exists() {
            return exact;
        }
        let mut siblings = path.read_dir().into_iter().flatten().flatten();
        siblings.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map_or(exact, |entry| entry.path())
    })
}

/// Rewrites a tileset from before Tiled 1.2, which kept tiles and their properties in objects keyed by number.
pub fn modernise_tileset(tileset: &mut Value) {
    if tileset["tiles"].is_array() {
        return;
    }
    let mut tiles = tileset["tiles"].as_object().cloned().unwrap_or_default();
    tiles.retain(|_, tile| tile.is_object());
    for (id, properties) in tileset["tileproperties"].as_object().into_iter().flatten() {
        tiles.entry(id).or_insert(serde_json::json!({}))["properties"] = properties.clone();
    }
    let numbered = tiles.into_iter().filter_map(|(id, mut tile)| {
        tile["id"] = id.parse::<u32>().ok()?.into();
        Some(tile)
    });
    tileset["tiles"] = numbered.collect();
}
