use super::prelude::*;
use super::{Own, Sheet};
use image::{ImageReader, Limits, RgbaImage};

/// A picture kept inside the project: a PNG, JPEG, GIF or BMP file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Image {
    pub name: String,
    /// In pixels.
    #[schemars(range(max = limits::IMAGE_SIDE), extend("x-hidden" = true))]
    pub width: u32,
    /// In pixels.
    #[schemars(range(max = limits::IMAGE_SIDE), extend("x-hidden" = true))]
    pub height: u32,
    #[schemars(title = "Your own data", extend("x-more" = true))]
    pub own: Own,
    /// Cuts it into frames, so that whatever has it as a picture is animated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Sprite sheet")]
    pub sheet: Option<Sheet>,
}

impl Record for Image {
    const KIND: &'static str = "image";
    const PLURAL: &'static str = "images";
    const ICON: &'static str = "image";
}

impl Image {
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Reads only its header, and a PNG's end.
    pub(crate) fn looks_whole(file: &[u8]) -> bool {
        let reader = ImageReader::new(std::io::Cursor::new(file)).with_guessed_format();
        let is_cut_short = file.starts_with(b"\x89PNG") && !file.windows(4).rev().any(|tag| tag == b"IEND");
        !is_cut_short && reader.is_ok_and(|reader| reader.into_dimensions().is_ok())
    }

    pub fn decode(file: &[u8]) -> Result<RgbaImage, String> {
        let mut reader =
            ImageReader::new(std::io::Cursor::new(file)).with_guessed_format().map_err(|e| e.to_string())?;
        let mut bounds = Limits::default();
        (bounds.max_image_width, bounds.max_image_height) = (Some(limits::IMAGE_SIDE), Some(limits::IMAGE_SIDE));
        reader.limits(bounds);
        reader.decode().map(|picture| picture.into_rgba8()).map_err(|error| match error {
            image::ImageError::Limits(_) => {
                format!("it is larger than the limit of {0} × {0} pixels", limits::IMAGE_SIDE)
            }
            image::ImageError::Unsupported(_) => "it is not a PNG, JPEG, GIF or BMP image".to_owned(),
            other => format!("it is damaged or cut short ({other})"),
        })
    }
}
