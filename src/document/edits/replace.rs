//! Putting new boxes in the place of old ones, which hand on their names.

use super::cut::piece_of;
use super::redetect::is_plain;
use crate::document::{Content, Edit, EditKind, ImageId};
use crate::geometry::Rect;
use crate::imageset::names::{self, DefaultNames, FreeNames};
use crate::imageset::{Image, Origin};
use std::cmp::Reverse;

pub(super) struct Replacement {
    pub old: Vec<ImageId>,
    pub new: Vec<Rect>,
}

/// Each old image lives on in the new box that it shares most with, for as long as those last.
/// The ones that the user has named choose first.
pub(super) fn replace(
    content: &Content,
    kind: EditKind,
    replacements: impl IntoIterator<Item = Replacement>,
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
