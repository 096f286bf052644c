//! Takes the last of a JPEG's ripples off a box: those that outran the tolerance.

use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::Interest;

/// Ripples keep to their block of 8 pixels, and are strong only in the nearer half.
const REACH: i32 = 4;

pub fn exclude(sheet: &Sheet, rect: Rect) -> Rect {
    let strict =
        Interest { tolerance: sheet.interest.tolerance.saturating_mul(2), ..sheet.interest };
    Axis::BOTH.into_iter().fold(rect, |rect, axis| {
        let is_art =
            |at| axis.line(rect, at).points().any(|(x, y)| strict.includes(sheet.pixel(x, y)));
        let (span, tried) = (axis.span(rect), REACH.min(axis.length(rect) / 4) as usize + 1);
        // Art that stays faint for longer is faint by design.
        let start = span.clone().take(tried).find(|&at| is_art(at)).unwrap_or(span.start);
        let last = span.clone().rev().take(tried).find(|&at| is_art(at)).unwrap_or(span.end - 1);
        axis.with_span(rect, start..last + 1)
    })
}
