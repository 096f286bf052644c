//! Captions: lines of text between the rows of a sheet, which belong in no cell.

use crate::detect::Detected;
use crate::geometry::{Axis, Rect};
use crate::texture::Mask;
use std::ops::{Range, RangeInclusive};

const HEIGHTS: RangeInclusive<usize> = 5..=24;
const FEWEST_STROKES: usize = 3;

/// Stretches of rows that hold only text, from the top.
pub(super) struct Captions(Vec<Range<i32>>);

impl Captions {
    pub fn on(mask: &Mask) -> Self {
        let has_art = |&y: &i32| mask.row(y).iter().any(|&word| word != 0);
        let rows = Vec::from_iter(mask.bounds().rows().filter(has_art));
        let bands = rows.chunk_by(|a, b| a + 1 == *b).map(|rows| rows[0]..rows[rows.len() - 1] + 1);
        let bands = Vec::from_iter(bands);
        let tallest = bands.iter().map(Range::len).max().unwrap_or(0);
        let is_caption = |band: &Range<i32>| {
            HEIGHTS.contains(&band.len())
                && 4 * band.len() <= 3 * tallest
                && has_strokes(mask, band)
        };
        Self(bands.into_iter().filter(is_caption).collect())
    }

    /// Whether any lie in these rows.
    pub fn reach(&self, rows: Range<i32>) -> bool {
        let next = self.0.partition_point(|band| band.end <= rows.start);
        self.0.get(next).is_some_and(|band| band.start < rows.end)
    }

    /// Sorts the boxes into images, less any caption at their top or bottom, and boxes of text.
    pub fn sort_out(&self, mask: &Mask, boxes: &[Detected]) -> (Vec<Detected>, Vec<Detected>) {
        let (mut images, mut text) = (Vec::new(), Vec::new());
        for &found in boxes {
            match self.without_caption(mask, found.rect) {
                Some(rect) => images.push(Detected { rect, ..found }),
                None => text.push(found),
            }
        }
        (images, text)
    }

    fn without_caption(&self, mask: &Mask, rect: Rect) -> Option<Rect> {
        if !self.reach(rect.rows()) {
            return Some(rect);
        }
        let is_free = |&y: &i32| !self.reach(y..y + 1) && mask.count(y, rect.columns()) > 0;
        let (top, last) = (rect.rows().find(is_free)?, rect.rows().rfind(is_free)?);
        mask.content(Axis::Y.with_span(rect, top..last + 1))
    }
}

/// Letters are thin strokes, close together. Shadows are wide, and sparks are far apart.
fn has_strokes(mask: &Mask, band: &Range<i32>) -> bool {
    let near = band.len() as i32 / 2 + 1;
    let runs = Vec::from_iter(mask.runs(band.start + band.len() as i32 / 2));
    let words =
        runs.chunk_by(|a, b| 2 * (b.start - a.end) <= 3 * near).filter(|word| word.len() > 1);
    let strokes = words.flatten().filter(|run| run.end - run.start <= near).count();
    strokes >= FEWEST_STROKES && 3 * strokes >= 2 * runs.len()
}
