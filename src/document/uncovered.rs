//! The art that no box covers.

use super::{Art, Content};
use crate::base::limits;
use crate::detect::merge_mask;
use crate::geometry::Rect;

/// A rectangle round each patch of it.
pub fn find(content: &Content, art: &Art) -> Vec<Rect> {
    let mut mask = art.rule.mask(&art.texture, art.bounds());
    content.images().for_each(|image| mask.clear(image.rect));
    let mut patches = Vec::new();
    merge_mask(&mask, |patch| patches.extend((patches.len() < limits::IMAGES).then_some(patch)));
    patches
}
