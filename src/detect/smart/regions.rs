//! Proposes the stretches of even colour in a box. They find images that are packed edge to edge
//! where no straight cut through the box parts them.

use super::line_counts::{LEVELS, LineCounts};
use crate::base::{Cancelled, Progress};
use crate::detect::islands;
use crate::geometry::{Axis, Rect};

const LEAST_SIDE: i32 = 4;
/// The boxes of one level's regions cover the whole at most this many times.
const MOST_COVER: i64 = 4;
/// A patch of colour inside a picture has more art going on across the sides of its box.
const MOST_CONTINUITY: f32 = 0.55;

/// Each with the level of [`LineCounts::even_art`] that gave it.
pub fn propose(
    lines: &LineCounts,
    whole: Rect,
    progress: &Progress,
) -> Result<Vec<(Rect, u8)>, Cancelled> {
    let mut found = Vec::new();
    for level in 0..LEVELS {
        let (mask, left) = lines.even_art(whole, level);
        let mut regions = Vec::new();
        let keep = |region: Rect| {
            if region.width.min(region.height) >= LEAST_SIDE {
                regions.push(region.moved(left, whole.y));
            }
        };
        islands::label_watched(&mask, progress, keep)?;
        let mut area_left = MOST_COVER * whole.area();
        for region in regions {
            // The first row and column past a step are not in the mask.
            let Rect { x, y, .. } = region;
            let first = Rect::from_edges(x - 1, y - 1, region.right(), region.bottom());
            let region = if level == 0 { region } else { first };
            if area_left > 0 && continuity(lines, region) <= MOST_CONTINUITY {
                area_left -= region.area();
                // An image often has a thin border of another colour.
                let with_borders = (0..3).filter_map(|border| lines.trimmed(region.grown(border)));
                found.extend(with_borders.map(|rect| (rect, level)));
            }
        }
    }
    Ok(found)
}

/// The share of the art on a box's outline that goes on outside it.
fn continuity(lines: &LineCounts, rect: Rect) -> f32 {
    let (mut continuity, mut art) = (0.0, 1.0);
    for axis in Axis::BOTH {
        let (span, across) = (axis.span(rect), axis.other().span(rect));
        let [first, last] =
            [span.start, span.end].map(|at| lines.crossing(axis, at, across.clone()));
        continuity += first.continuity() + last.continuity();
        art += first.after + last.before;
    }
    continuity / art
}
