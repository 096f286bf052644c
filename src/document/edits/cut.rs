//! Edits that cut boxes into pieces.

use crate::base::limits;
use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::Image;
use crate::imageset::names::{self, DefaultNames, FreeNames};
use std::ops::Range;

/// Cuts before column or row `at`.
pub fn at_line(content: &Content, ids: &[ImageId], axis: Axis, at: i32) -> Edit {
    into_pieces(content, ids, |rect| match axis.span(rect) {
        span if span.start < at && at < span.end => {
            vec![axis.with_span(rect, span.start..at), axis.with_span(rect, at..span.end)]
        }
        _ => Vec::new(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division {
    /// Columns and rows.
    pub counts: [i32; 2],
    /// In place of `counts`: as many pieces of this size as fit.
    pub cell: Option<[i32; 2]>,
    /// Pixels round them all.
    pub margin: i32,
    /// Pixels between the pieces.
    pub spacing: i32,
    pub skips_empty: bool,
}

impl Division {
    fn spans(self, rect: Rect, axis: Axis) -> Vec<Range<i32>> {
        let (whole, spacing) = (axis.span(rect), self.spacing);
        let first = whole.start + self.margin;
        if let Some(side) = self.cell.map(|cell| cell[axis as usize].max(1)) {
            // Tilesets often have their margin only on the left and at the top.
            let starts = (first..=whole.end - side).step_by((side + spacing) as usize);
            return starts.take(limits::IMAGES + 1).map(|start| start..start + side).collect();
        }
        let count = i64::from(self.counts[axis as usize].max(1));
        let length = i64::from(whole.end - self.margin - first + spacing);
        let start = |index: i64| first + (length * index / count) as i32;
        (0..count)
            .map(|index| start(index)..start(index + 1) - spacing)
            .filter(|span| !span.is_empty())
            .collect()
    }
}

pub fn into_grid(
    content: &Content,
    ids: &[ImageId],
    division: Division,
    art: Option<&Art>,
) -> Edit {
    into_pieces(content, ids, |rect| {
        let [columns, rows] = Axis::BOTH.map(|axis| division.spans(rect, axis));
        let cells = rows.iter().flat_map(|row| {
            columns
                .iter()
                .map(|column| Rect::from_edges(column.start, row.start, column.end, row.end))
        });
        let is_wanted =
            |&cell: &Rect| !division.skips_empty || art.is_none_or(|art| art.is_in(cell));
        cells.filter(is_wanted).take(limits::IMAGES + 1).collect()
    })
}

/// The first piece stays the image that it was, so whatever refers to it still finds it.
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

/// It inherits the overrides, but not what describes the whole.
pub(super) fn piece_of(image: &Image, name: &str, rect: Rect) -> Image {
    let mut piece = image.duplicate(name);
    (piece.rect, piece.offset, piece.oriented) = (rect, Default::default(), None);
    piece.untrimmed = None;
    piece
}
