//! Edits that cut boxes into pieces.

use crate::base::limits;
use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::Image;
use crate::imageset::names::{self, DefaultNames, FreeNames};

pub use crate::detect::division::Division;

/// Cuts before column or row `at`.
pub fn at_line(content: &Content, ids: &[ImageId], axis: Axis, at: i32) -> Edit {
    into_pieces(content, ids, |rect| match axis.span(rect) {
        span if span.start < at && at < span.end => {
            vec![axis.with_span(rect, span.start..at), axis.with_span(rect, at..span.end)]
        }
        _ => Vec::new(),
    })
}

pub fn into_grid(
    content: &Content,
    ids: &[ImageId],
    division: Division,
    art: Option<&Art>,
) -> Edit {
    into_pieces(content, ids, |rect| division.cells(rect, art))
}

/// Cuts each image. The first piece stays the image that it was, so its references still find it.
fn into_pieces(content: &Content, ids: &[ImageId], pieces: impl Fn(Rect) -> Vec<Rect>) -> Edit {
    let mut edit = Edit::new(EditKind::Divide);
    let mut free = FreeNames::among(content.images());
    let mut fresh = DefaultNames::after(content.images(), 1);
    for (id, image) in content.some(ids) {
        let pieces = pieces(image.rect);
        let Some((&first, rest)) = pieces.split_first() else { continue };
        edit.changes.push((id, Some(image.reshaped(first))));
        for &rect in rest {
            let wish =
                if names::is_default(&image.name) { fresh.take() } else { image.name.to_string() };
            edit.added.push(piece_of(image, &free.take(&wish), rect));
        }
        // Applying will refuse it, so there is no point in going on.
        if edit.added.len() > limits::IMAGES {
            break;
        }
    }
    edit
}

/// A new image cut from `image`. It inherits the overrides, but not what describes the whole.
pub(super) fn piece_of(image: &Image, name: &str, rect: Rect) -> Image {
    let mut piece = image.duplicate(name);
    (piece.rect, piece.offset, piece.oriented) = (rect, Default::default(), None);
    piece.untrimmed = None;
    piece
}
