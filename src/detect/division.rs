//! Dividing one box into equal cells.

use crate::base::limits;
use crate::geometry::{Axis, Rect};
use crate::texture::Art;
use std::ops::Range;

/// How a box is divided.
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
    /// The cells of `rect`, row by row.
    pub fn cells(self, rect: Rect, art: Option<&Art>) -> Vec<Rect> {
        let [columns, rows] = Axis::BOTH.map(|axis| self.spans(rect, axis));
        let cells = rows.iter().flat_map(|row| {
            columns
                .iter()
                .map(|column| Rect::from_edges(column.start, row.start, column.end, row.end))
        });
        let is_wanted = |&cell: &Rect| !self.skips_empty || art.is_none_or(|art| art.is_in(cell));
        cells.filter(is_wanted).take(limits::IMAGES + 1).collect()
    }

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
