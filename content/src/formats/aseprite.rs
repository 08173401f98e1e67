//! The JSON that Aseprite exports beside a sprite sheet.

use super::tilemap::named_files;
use crate::base::{files, limits};
use crate::model::records::{Animation, Cut, Sheet};
use crate::model::units::{Percent, Seconds};
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    sprite_source_size: Area,
    source_size: Option<Area>,
    /// In milliseconds.
    duration: Option<u16>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u16,
    to: u16,
    #[serde(default)]
    direction: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<Tag>,
    #[serde(default)]
    slices: Vec<Value>,
}

/// The sheet, and where its image is.
pub(super) fn read(text: &str, folder: &Path) -> Result<(Sheet, PathBuf), String> {
    let export = files::parse_json(text)?;
    let listed: Vec<&Value> = match &export["frames"] {
        Value::Array(frames) => frames.iter().collect(),
        Value::Object(frames) => frames.values().collect(),
        _ => return Err("it is not a sprite sheet's JSON from Aseprite: it has no frames".to_owned()),
    };
    if !(1..=limits::FRAMES as usize).contains(&listed.len()) {
        return Err(format!("it has {} frames, outside the limit of 1 to {}", listed.len(), limits::FRAMES));
    }
    let frame = |(number, frame): (usize, &Value)| match Frame::deserialize(frame) {
        Ok(frame) if frame.rotated => Err(format!("frame {number} is packed on its side; export it without rotation")),
        read => read.map_err(|cause| format!("frame {number} is not valid: {cause}")),
    };
    let frames: Vec<Frame> = (1..).zip(listed).map(frame).collect::<Result<_, _>>()?;
    let meta = Meta::deserialize(&export["meta"]).map_err(|cause| format!("its meta is not valid: {cause}"))?;
    let whole = frames[0].source_size.unwrap_or(frames[0].frame);
    let mut sheet = Sheet { frame_width: whole.w, frame_height: whole.h, ..Sheet::default() };
    sheet.cuts = frames.iter().map(cut).collect();
    sheet.animations = meta.frame_tags.into_iter().map(|tag| animation(tag, frames.len())).collect::<Result<_, _>>()?;
    if sheet.animations.is_empty() {
        sheet.animations.push(Animation { frames: frames.len() as u32, ..Animation::default() });
    }
    if let Some(key) = meta.slices.iter().map(|slice| &slice["keys"][0]).find(|key| key["pivot"].is_object()) {
        let share = |axis: &str, side: u32| {
            let pixels = ["bounds", "pivot"].map(|part| key[part][axis].as_f64().unwrap_or(0.0));
            Percent(((pixels[0] + pixels[1]) * 100.0 / f64::from(side.max(1))).clamp(0.0, 100.0).round())
        };
        (sheet.pivot_across, sheet.pivot_down) = (share("x", whole.w), share("y", whole.h));
    }
    Ok((sheet, named_files::resolve(folder, &meta.image)))
}

fn cut(Frame { frame, sprite_source_size: trimmed, duration, .. }: &Frame) -> Cut {
    let lasts = Seconds(f64::from(duration.unwrap_or(100).max(1)) / 1000.0);
    Cut { source: [frame.x, frame.y, frame.w, frame.h], offset: [trimmed.x, trimmed.y], lasts }
}

fn animation(Tag { name, from, to, direction }: Tag, frames: usize) -> Result<Animation, String> {
    if from > to || usize::from(to) >= frames {
        return Err(format!("the tag \"{name}\" runs from frame {from} to {to}, and there are {frames}"));
    }
    let (backwards, bounces) = match direction.trim().to_lowercase().as_str() {
        "" | "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        _ => {
            return Err(format!(
                "the tag \"{name}\" has the direction \"{direction}\", which is not forward, reverse, pingpong or pingpong_reverse"
            ));
        }
    };
    Ok(Animation {
        name,
        first: u32::from(from) + 1,
        frames: u32::from(to - from) + 1,
        frame_time: None,
        backwards,
        bounces,
    })
}
