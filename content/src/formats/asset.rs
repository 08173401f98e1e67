//! Copies an image, a sprite sheet, a sound or a font into a project.

use crate::base::{Error, Result, files, limits};
use crate::model::records::{Font, Image, Sheet, Sound};
use crate::model::{Id, Project, Record, Ref, Transaction};
use std::path::Path;

/// What a file is goes by its ending. A `.json` is Aseprite's, and brings its image.
pub fn import_asset(project: &Project, path: &Path) -> Result<(Id, Transaction)> {
    let ends_in = |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    if Sound::EXTENSIONS.iter().any(ends_in) {
        Sound::import(project, path).map(of_any_kind)
    } else if Font::EXTENSIONS.iter().any(ends_in) {
        font(project, path).map(of_any_kind)
    } else if ends_in(&"json") {
        let (sheet, image) = super::aseprite::read(&files::read_text(path)?, files::folder_of(path))
            .map_err(|cause| Error::file(path, cause))?;
        with_a_sheet(project, path, &image, sheet).map(of_any_kind)
    } else {
        Image::import(project, path).map(of_any_kind)
    }
}

fn of_any_kind<T>((record, adding): (Ref<T>, Transaction)) -> (Id, Transaction) {
    (record.id, adding)
}

impl Image {
    /// The transaction that copies an image file into a project, named after the file.
    pub fn import(project: &Project, path: &Path) -> Result<(Ref<Image>, Transaction)> {
        let file = files::read(path)?;
        let (width, height) = Image::decode(&file).map_err(|cause| Error::file(path, cause))?.dimensions();
        let name = project.free_name(Image::KIND, &files::record_name(path));
        Ok(adding(&name.clone(), &Image { name, width, height, ..Image::default() }, file))
    }
}

impl Sound {
    /// The transaction that copies a sound file into a project, named after the file.
    pub fn import(project: &Project, path: &Path) -> Result<(Ref<Sound>, Transaction)> {
        let file = files::read(path)?;
        Sound::extension_of(&file).ok_or_else(|| Error::file(path, "it is not a WAV or Ogg Vorbis sound"))?;
        #[cfg(not(target_family = "wasm"))]
        if !plays(file.clone()) {
            let cause = "it cannot be played: it is empty, damaged, or compressed in another way, such as Opus or ADPCM; \
                save it as an uncompressed WAV or as Ogg Vorbis";
            return Err(Error::file(path, cause));
        }
        let name = project.free_name(Sound::KIND, &files::record_name(path));
        Ok(adding(&name.clone(), &Sound { name, tone: None, ..Sound::default() }, file))
    }
}

/// Whether the decoders that play sounds get anything out of a file.
#[cfg(not(target_family = "wasm"))]
fn plays(file: Vec<u8>) -> bool {
    // They panic on some damaged headers, such as one with no sample rate.
    let decode = || rodio::Decoder::new(std::io::Cursor::new(file)).is_ok_and(|mut samples| samples.next().is_some());
    std::panic::catch_unwind(decode).unwrap_or(false)
}

fn with_a_sheet(project: &Project, path: &Path, image: &Path, sheet: Sheet) -> Result<(Ref<Image>, Transaction)> {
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

fn font(project: &Project, path: &Path) -> Result<(Ref<Font>, Transaction)> {
    if path.metadata().is_ok_and(|file| file.len() > limits::FONT_BYTES) {
        return Err(Error::file(path, format!("a font can be at most {} MiB", limits::FONT_BYTES >> 20)));
    }
    let (file, name) = (files::read(path)?, project.free_name(Font::KIND, &files::record_name(path)));
    if !Font::is_usable(&file) {
        return Err(Error::file(path, "it is not a TrueType or OpenType font, or is damaged"));
    }
    Ok(adding(&name.clone(), &Font { name, ..Font::default() }, file))
}

fn adding<T: Record>(name: &str, record: &T, file: Vec<u8>) -> (Ref<T>, Transaction) {
    let (id, mut transaction) = (Ref::random(), Transaction::new(format!("Import {name}")));
    transaction.add(id, record, Some(file.into()));
    (id, transaction)
}
