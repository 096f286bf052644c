//! Edits of how the file is written: its format, and the fixes for its problems.

use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::{self, Fix, Format};
use std::collections::BTreeMap;

/// Comes with a note on each thing that changes meaning or is lost.
pub fn convert(content: &Content, format: Format) -> (Edit, Vec<String>) {
    let (set, notes) = imageset::convert(&content.to_imageset(), format);
    let changes = content.ids().zip(set.images.into_iter().map(Some)).collect();
    (Edit { header: Some(set.header), changes, ..Edit::new(EditKind::Convert) }, notes)
}

/// Each fix is for an image, or with `None` for the set.
pub fn fix<'a>(
    content: &Content,
    fixes: impl IntoIterator<Item = (Option<ImageId>, &'a Fix)>,
) -> Edit {
    let mut header = content.header().clone();
    let mut images = BTreeMap::new();
    let mut is_fixed = false;
    for (id, fix) in fixes {
        match id {
            // Once is enough for all the flaws of the file.
            None if *fix == Fix::Syntax && std::mem::replace(&mut is_fixed, true) => {}
            None => header = fix.on_header(&header),
            Some(id) => {
                if let Some(image) = images.entry(id).or_insert_with(|| content.get(id).cloned()) {
                    *image = fix.on_image(image, header.format());
                }
            }
        }
    }
    Edit { header: Some(header), changes: images.into_iter().collect(), ..Edit::new(EditKind::Fix) }
}
