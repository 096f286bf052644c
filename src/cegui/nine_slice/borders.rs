//! The widths of a nine-slice's borders, and the parts that they cut a box into.

use super::NineSlice;
use crate::cegui::ImageTable;
use crate::detect::stretch::longest_even_run;
use crate::geometry::{Axis, Rect};
use crate::texture::Texture;
use std::ops::Range;

/// The borders that don't stretch. An axis with none gives three parts instead of nine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Borders {
    /// Left and top.
    pub start: [i32; 2],
    /// Right and bottom.
    pub end: [i32; 2],
}

impl Borders {
    /// Guesses the borders from the pixels: the middle is the longest run of nearly equal lines.
    pub fn guess(texture: Option<&Texture>, rect: Rect) -> Self {
        let [across, down] = Axis::BOTH.map(|axis| {
            let (span, third) = (axis.span(rect), axis.length(rect).max(0) / 3);
            let even = texture.and_then(|texture| longest_even_run(texture, rect, axis));
            let borders = even.map(|even| (even.start - span.start, span.end - even.end));
            borders.filter(|&(start, end)| start > 0 && end > 0).unwrap_or((third, third))
        });
        Self { start: [across.0, down.0], end: [across.1, down.1] }
    }

    /// Where a nine-slice's own guides are.
    pub fn of_slice<Id: Copy>(slice: &NineSlice<Id>, images: &impl ImageTable<Id = Id>) -> Self {
        let bounds = slice.bounds(images);
        let [across, down] = Axis::BOTH.map(|axis| {
            let spans = |line| {
                slice
                    .rects(images)
                    .filter(move |(place, _)| place[axis as usize] == line)
                    .map(move |(_, rect)| axis.span(rect))
            };
            let (start, end) = (spans(0).map(|it| it.end).max(), spans(2).map(|it| it.start).min());
            (
                start.map_or(0, |at| at - axis.span(bounds).start),
                end.map_or(0, |at| axis.span(bounds).end - at),
            )
        });
        Self { start: [across.0, down.0], end: [across.1, down.1] }
    }

    /// The three spans along one axis. Borders too wide for `rect` give way.
    pub fn spans(self, rect: Rect, axis: Axis) -> [Range<i32>; 3] {
        let (span, spare) = (axis.span(rect), (axis.length(rect) - 1).max(0));
        let start = self.start[axis as usize].clamp(0, spare);
        let end = self.end[axis as usize].clamp(0, spare - start);
        let (first, second) = (span.start + start, span.end - end);
        [span.start..first, first..second, second..span.end]
    }

    /// The parts that hold any pixels.
    pub fn parts(self, rect: Rect) -> impl Iterator<Item = ([u8; 2], Rect)> {
        let [columns, rows] = Axis::BOTH.map(|axis| self.spans(rect, axis));
        let parts = (0..9_u8).map(move |index| {
            let (column, row) = (&columns[usize::from(index % 3)], &rows[usize::from(index / 3)]);
            ([index % 3, index / 3], Rect::from_edges(column.start, row.start, column.end, row.end))
        });
        parts.filter(|(_, part)| !part.is_empty())
    }
}
