//! Gives finished boxes the ends of their shadows, which are too faint to find images by.

use super::Detected;
use super::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::Mask;

/// A shadow fades. Alpha that stays level for more lines than this is a tint over the sheet.
const PATIENCE: i32 = 8;

pub(super) fn include(sheet: &Sheet, boxes: &mut [Detected]) {
    let mut taken = Mask::new(sheet.bounds().width, sheet.bounds().height);
    let mut rects = Vec::from_iter(boxes.iter().map(|found| found.rect));
    // Boxes within boxes would have the same pixels set again and again.
    rects.sort_by_key(|rect| std::cmp::Reverse(rect.area()));
    rects.dedup_by(|inner, outer| outer.encloses(*inner));
    rects.into_iter().for_each(|rect| taken.set(rect));
    for Detected { rect, .. } in boxes {
        for axis in Axis::BOTH {
            let span = axis.span(*rect);
            let before = fade(sheet, &taken, *rect, axis, span.start, -1);
            let after = fade(sheet, &taken, *rect, axis, span.end - 1, 1);
            if before + after > 0 {
                *rect = axis.with_span(*rect, span.start - before..span.end + after);
                taken.set(*rect);
            }
        }
    }
}

/// For how many lines past `edge` the alpha falls: to nothing, or until a neighbour's begins.
fn fade(sheet: &Sheet, taken: &Mask, rect: Rect, axis: Axis, edge: i32, step: i32) -> i32 {
    let (mut level, mut kept) = (sheet.rule.alpha, 0);
    for depth in 1.. {
        let Some(line) = axis.line(rect, edge + step * depth).intersection(sheet.bounds()) else {
            return depth - 1;
        };
        let strongest = sheet.strongest_alpha(line);
        match strongest {
            0 => return depth - 1,
            _ if strongest > level || depth - kept > PATIENCE => break,
            _ if taken.content(line).is_some() => return depth - 1,
            _ if strongest < level => (level, kept) = (strongest, depth - 1),
            _ => {}
        }
    }
    kept
}
