//! Copies an image, a sprite sheet, a sound or a font into a project.

use crate::base::{Error, Result, files, limits};
use crate::model::records::{Font, Image, Sheet, Sound};
use crate::model::{Id, Project, Record, Ref, Transaction};
use std::path::Path;

/// What a file is goes by its ending. A `.json` is Aseprite's, and brings its image.
pub fn import_asset(project: &Project, path: &Path) -> Result<(Id, Transaction)> {
    let ends_in = |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    if Sound::EXTENSIONS.iter().any(ends_in) {
        Sound::import(project, path).map(|(id, adding)| (id.id, adding))
    } else if Font::EXTENSIONS.iter().any(ends_in) {
        font(project, path)
    } else if ends_in(&"json") {
        let (sheet, image) = super::aseprite::read(&files::read_text(path)?, files::folder_of(path))
            .map_err(|cause| Error::file(path, cause))?;
        with_a_sheet(project, path, &image, sheet)
    } else {
        Image::import(project, path).map(|(id, adding)| (id.id, adding))
    }
}

fn with_a_sheet(project: &Project, path: &Path, image: &Path, sheet: Sheet) -> Result<(Id, Transaction)> {
    let file = super::tilemap::named_files::read(image)
        .map_err(|cause| Error::file(path, format!("its image, {}, could not be read ({cause})", image.display())))?;
    let (width, height) = Image::decode(&file).map_err(|cause| Error::file(image, cause))?.dimensions();
    let is_outside =
        |[left, top, across, down]: [u32; 4]| left.saturating_add(across) > width || top.saturating_add(down) > height;
    if let Some(frame) = sheet.cuts.iter().position(|cut| is_outside(cut.source)) {
        return Err(Error::file(
            path,
            format!("frame {} is outside its image of {width} × {height} pixels", frame + 1),
        ));
    }
    let name = project.free_name(Image::KIND, &files::record_name(path));
    Ok(adding(&name.clone(), &Image { name, width, height, sheet: Some(sheet), ..Image::default() }, file))
}

fn font(project: &Project, path: &Path) -> Result<(Id, Transaction)> {
    if path.metadata().is_ok_and(|file| file.len() > limits::FONT_BYTES) {
        return Err(Error::file(path, format!("a font can be at most {} MiB", limits::FONT_BYTES >> 20)));
    }
    let (file, name) = (files::read(path)?, project.free_name(Font::KIND, &files::record_name(path)));
    if !Font::is_usable(&file) {
        return Err(Error::file(path, "it is not a TrueType or OpenType font, or is damaged"));
    }
    Ok(adding(&name.clone(), &Font { name, ..Font::default() }, file))
}

fn adding<T: Record>(name: &str, record: &T, file: Vec<u8>) -> (Id, Transaction) {
    let (id, mut transaction) = (Ref::random(), Transaction::new(format!("Import {name}")));
    transaction.add(id, record, Some(file.into()));
    (id.id, transaction)
}
