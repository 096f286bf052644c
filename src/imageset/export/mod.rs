//! Getting the work out: other engines' formats, and pictures.

pub mod json;
pub mod pictures;
mod starling;
mod texture_packer;

use super::{Image, Imageset};
use crate::base::words::count;
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    TexturePacker,
    Starling,
}

/// The set as `engine` reads it, and a note on each thing that it can't hold.
/// `size` is the texture's, if that is known.
pub fn for_engine(
    engine: Engine,
    set: &Imageset,
    imagefile: &str,
    size: Option<[u32; 2]>,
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
    leave_out("on another texture", &mut |image| image.has_own_texture());
    let text = match engine {
        Engine::TexturePacker => {
            // PixiJS refuses a whole sheet for one frame past the edge.
            let is_past = |image: &Image, [width, height]: [u32; 2]| {
                image.rect.right() > width as i32 || image.rect.bottom() > height as i32
            };
            leave_out("past the texture's edge", &mut |image| {
                size.is_some_and(|size| is_past(image, size))
            });
            texture_packer::write(&images, imagefile, size)
        }
        Engine::Starling => {
            notes.extend(starling::note_on_pivots(&images));
            starling::write(&images, imagefile)
        }
    };
    (text, notes)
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
