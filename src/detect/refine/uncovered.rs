//! Finding the art that no box covers.

use crate::base::limits;
use crate::detect::merge_mask;
use crate::geometry::{Rect, RectIndex};
use crate::texture::{Art, Mask};

/// A rectangle round each patch of art outside `boxes`.
pub fn find(boxes: impl Iterator<Item = Rect>, art: &Art) -> Vec<Rect> {
    let mut mask = art.rule.mask(&art.texture, art.bounds());
    boxes.for_each(|rect| mask.clear(rect));
    patches_in(&mask)
}

pub(super) fn patches_in(mask: &Mask) -> Vec<Rect> {
    let mut patches = Vec::new();
    merge_mask(mask, |patch| patches.extend((patches.len() < limits::IMAGES).then_some(patch)));
    patches
}

/// The smallest uncovered patch at a pixel.
pub fn patch_at(boxes: impl Iterator<Item = Rect>, art: &Art, [x, y]: [i32; 2]) -> Option<Rect> {
    let patches = find(boxes, art).into_iter().filter(|patch| patch.contains(x, y));
    patches.min_by_key(|patch| patch.area())
}

/// The largest part of `patch` round a pixel that is clear of the boxes. Where art lies edge to
/// edge, a patch runs on between them.
pub fn clear_part(
    boxes: impl Iterator<Item = Rect>,
    art: &Art,
    patch: Rect,
    [x, y]: [i32; 2],
) -> Option<Rect> {
    // A box that stands alone, such as an icon's inside a hollow frame, is in nobody's way.
    let is_touched = |rect: &Rect| {
        rect.grown(1)
            .outline()
            .any(|(x, y)| patch.contains(x, y) && art.is_in(Rect::new(x, y, 1, 1)))
    };
    let neighbours = Vec::from_iter(boxes.filter(|it| it.overlaps(patch)).filter(is_touched));
    art.content(largest_clear_of(&neighbours, patch, [x, y])?)
}

/// The largest rectangle in `area` that holds the pixel and overlaps none of `boxes`.
fn largest_clear_of(boxes: &[Rect], area: Rect, [x, y]: [i32; 2]) -> Option<Rect> {
    let index = RectIndex::new(boxes.iter().copied());
    // From the pixel's row on in one direction: for each width, the rectangle that reaches farthest.
    let steps = |rows: &mut dyn Iterator<Item = i32>| {
        let (mut steps, mut left, mut right) = (Vec::<Rect>::new(), area.x, area.right());
        for row in rows {
            for other in index.overlapping(Rect::from_edges(left, row, right, row + 1)) {
                match boxes[other] {
                    other if other.right() <= x => left = left.max(other.right()),
                    other if other.x > x => right = right.min(other.x),
                    _ => return steps,
                }
            }
            steps.pop_if(|last| last.width == right - left);
            steps.push(Rect::from_edges(left, row.min(y), right, row.max(y) + 1));
        }
        steps
    };
    let (above, below) = (steps(&mut (area.y..=y).rev()), steps(&mut (y..area.bottom())));
    let joined = |upper: &Rect, lower: &Rect| {
        let (left, right) = (upper.x.max(lower.x), upper.right().min(lower.right()));
        Rect::from_edges(left, upper.y, right, lower.bottom())
    };
    let all = above.iter().flat_map(|upper| below.iter().map(move |lower| joined(upper, lower)));
    all.max_by_key(|rect| rect.area())
}
