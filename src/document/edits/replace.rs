//! Putting new boxes in the place of old ones, which hand on their names.

use super::cut::piece_of;
use crate::detect::refine::{ExistingBox, Replacement};
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::imageset::names::{self, DefaultNames, FreeNames};
use crate::imageset::{Image, Offset, Origin, Scaling};
use std::cmp::Reverse;

/// Whether deleting it would lose nothing that the user made.
pub(super) fn is_plain(image: &Image) -> bool {
    names::is_default(&image.name)
        && (image.offset, image.scaling) == (Offset::default(), Scaling::default())
        && image.oriented.is_none()
}

/// The images on the set's own texture, as [`crate::detect::refine`] takes them.
pub(super) fn existing_boxes(content: &Content) -> Vec<ExistingBox<ImageId>> {
    let own = content.iter().filter(|(_, image)| !image.is_on_other_texture());
    let boxes = own.map(|(id, image)| ExistingBox {
        id,
        rect: image.rect,
        is_hand_made: image.origin == Origin::Hand,
        is_plain: is_plain(image),
    });
    boxes.collect()
}

/// The edit that makes the replacements. Each old image becomes the new box that it overlaps most,
/// while there are any left. Those that the user has named choose first.
pub(super) fn replace(
    content: &Content,
    kind: EditKind,
    replacements: impl IntoIterator<Item = Replacement<ImageId>>,
    origin: Origin,
) -> Edit {
    let mut edit = Edit::new(kind);
    let mut free = FreeNames::among(content.images());
    let mut fresh = DefaultNames::after(content.images(), 1);
    for Replacement { old, mut new } in replacements {
        let mut old: Vec<_> = content.some(&old).collect();
        old.sort_by_key(|&(id, image)| (is_plain(image), id));
        for &(id, image) in &old {
            let nearest = (0..new.len()).min_by_key(|&n| Reverse(new[n].shared_area(image.rect)));
            let mut heir = nearest.map(|nearest| image.reshaped(new.remove(nearest)));
            heir.iter_mut().for_each(|heir| heir.origin = origin);
            edit.changes.push((id, heir));
        }
        for rect in new {
            let mut piece = match old.first() {
                Some((_, whole)) if names::is_default(&whole.name) => {
                    piece_of(whole, &fresh.take(), rect)
                }
                Some((_, whole)) => piece_of(whole, &free.take(&whole.name), rect),
                None => Image::new(&fresh.take(), rect),
            };
            piece.origin = origin;
            edit.added.push(piece);
        }
    }
    edit
}
