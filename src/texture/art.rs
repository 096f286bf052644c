//! Where the sprites of a texture are, and their bounds.

use super::{ArtRule, Texture};
use crate::geometry::{Axis, OrientedRect, Rect};
use std::sync::Arc;

/// A texture, with the test that tells its art from its background.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Art {
    pub texture: Arc<Texture>,
    pub rule: ArtRule,
}

#[doc(hidden)]
impl Art {
    pub fn bounds(&self) -> Rect {
        self.texture.bounds()
    }

    pub fn is_in(&self, area: Rect) -> bool {
        self.row_spans(area).next().is_some()
    }

    /// The smallest rectangle round the art inside `area`.
    pub fn content(&self, area: Rect) -> Option<Rect> {
        Rect::around(self.row_spans(area))
    }

    /// The least rectangle at any angle round the whole pixels of art in `area`, measured from
    /// the area's top-left corner.
    pub fn oriented_content(&self, area: Rect) -> Option<OrientedRect> {
        let corners = self.row_spans(area).flat_map(|span| {
            let span = span.moved(-area.x, -area.y);
            let (right, bottom) = (span.right(), span.bottom());
            [[span.x, span.y], [span.x, bottom], [right, span.y], [right, bottom]]
        });
        OrientedRect::around(&corners.map(|corner| corner.map(f64::from)).collect::<Vec<_>>())
    }

    /// Whether, within `area`'s other axis, art begins at column or row `at`, or ends before it.
    pub fn has_edge(&self, area: Rect, axis: Axis, at: i32, begins: bool) -> bool {
        self.is_in(axis.line(area, at)) == begins && self.is_in(axis.line(area, at - 1)) != begins
    }

    /// For each row of `area` with art, from its first pixel of art to its last.
    fn row_spans(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let area = area.intersection(self.bounds()).unwrap_or_default();
        area.rows().filter_map(move |y| {
            let row = self.texture.row(area, y);
            let first = row.iter().position(|&pixel| self.rule.includes(pixel))? as i32;
            let last = row.iter().rposition(|&pixel| self.rule.includes(pixel))? as i32;
            Some(Rect::new(area.x + first, y, last + 1 - first, 1))
        })
    }
}
