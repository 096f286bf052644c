//! Getting the work out: other engines' formats, and pictures.

pub mod json;
pub mod pictures;
mod starling;
mod texture_packer;

use super::{Image, Imageset};
use crate::base::words::count;
use crate::geometry::Rect;
use crate::texture::FileKind;
use image::ImageFormat;
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    TexturePacker,
    Starling,
}

/// The set as `engine` reads it, and a note on each thing that it can't hold.
/// `size` and `kind` are the texture's, if they are known.
pub fn for_engine(
    engine: Engine,
    set: &Imageset,
    imagefile: &str,
    size: Option<[u32; 2]>,
    kind: Option<FileKind>,
) -> (String, Vec<String>) {
    let mut images: Vec<_> = set.images.iter().collect();
    let mut notes = Vec::new();
    let mut leave_out = |reason: &str, is_unfit: &mut dyn FnMut(&Image) -> bool| {
        let left: Vec<_> = images.extract_if(.., |image| is_unfit(image)).collect();
        if let Some(first) = left.first() {
            let number = count(left.len(), "image");
            notes.push(format!("left out {number} {reason}, first \"{}\"", first.name));
        }
    };
    let mut names = HashSet::new();
    leave_out("with a repeated name", &mut |image| !names.insert(image.name.clone()));
    leave_out("on another texture", &mut |image| image.is_on_other_texture());
    let [width, height] = size.map_or([i32::MAX; 2], |size| size.map(|side| side as i32));
    let is_past = |image: &Image| !Rect::new(0, 0, width, height).encloses(image.rect);
    let text = match engine {
        Engine::TexturePacker => {
            // PixiJS refuses a whole sheet for one frame past the edge.
            leave_out("past the texture's edge", &mut |image| is_past(image));
            texture_packer::write(&images, imagefile, size)
        }
        Engine::Starling => {
            let past = images.iter().find(|image| is_past(image));
            notes.extend(past.map(|first| {
                format!("\"{}\" is the first to reach past the texture's edge", first.name)
            }));
            notes.extend(starling::note_on_pivots(&images));
            starling::write(&images, imagefile)
        }
    };
    notes.extend(kind.and_then(|kind| note_on_texture(engine, kind)));
    (text, notes)
}

fn note_on_texture(engine: Engine, kind: FileKind) -> Option<String> {
    let (reader, also_loads) = match engine {
        Engine::TexturePacker => ("PixiJS", ImageFormat::WebP),
        Engine::Starling => ("Starling", ImageFormat::Gif),
    };
    let loads = [ImageFormat::Png, ImageFormat::Jpeg, also_loads].contains(&kind.format);
    (!loads).then(|| {
        format!("{reader} can't load a {} texture; save it as a PNG and name that", kind.name())
    })
}

/// An offset as both engines hold it: they know trimmed margins, which can't be negative, and
/// pivots. The image is drawn at `margin - pivot`.
struct Placement {
    margin: [i32; 2],
    pivot: [i32; 2],
    /// The image with its margin.
    size: [i32; 2],
}

impl Placement {
    fn of(image: &Image) -> Self {
        let offset = [image.offset.x, image.offset.y];
        let margin = offset.map(|offset| offset.max(0));
        Self {
            margin,
            pivot: offset.map(|offset| (-offset).max(0)),
            size: [image.rect.width + margin[0], image.rect.height + margin[1]],
        }
    }
}
