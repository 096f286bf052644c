//! Telling whether a detected box lies on art that existing boxes already cover.

use crate::geometry::{Rect, RectIndex};

/// Tells which detected boxes are on art that existing boxes have dealt with.
pub(crate) struct Coverage {
    rects: Vec<Rect>,
    index: RectIndex,
}

impl Coverage {
    pub fn of(rects: impl Iterator<Item = Rect>, found: &[Rect]) -> Self {
        // A name for the whole sheet says nothing about the icons on it.
        const MOST_FRAGMENTS: usize = 8;
        let all = Rect::around(found.iter().copied()).unwrap_or_default();
        let is_whole_sheet = |rect: &Rect| found.len() > MOST_FRAGMENTS && rect.encloses(all);
        let rects: Vec<_> = rects.filter(|rect| !is_whole_sheet(rect)).collect();
        Self { index: RectIndex::new(rects.iter().copied()), rects }
    }

    /// True if half of `rect` is boxed, or it holds most of some box.
    pub fn has(&self, rect: Rect) -> bool {
        let mut covered = 0;
        self.index.overlapping(rect).any(|position| {
            let shared = self.rects[position].shared_area(rect);
            covered += shared;
            2 * covered >= rect.area() || 2 * shared > self.rects[position].area()
        })
    }
}
