//! Moves the edges of finished boxes over what is too faint to find images by.

use super::sheet::Sheet;
use super::{Detected, Settings, glows};
use crate::geometry::{Axis, Rect};
use crate::texture::{ArtRule, Mask};

/// A shadow fades. Alpha that stays level for more lines than this is a tint over the sheet.
const PATIENCE: i32 = 8;
/// Ripples keep to their block of 8 pixels, and are strong only in the nearer half.
const RIPPLE_REACH: i32 = 4;

/// Gives each box the faint end of its shadow, or takes a JPEG's ripples off it.
pub(super) fn refine(sheet: &Sheet, settings: &Settings, boxes: &mut Vec<Detected>) {
    if settings.alpha.is_some() || settings.tolerance.is_some() {
        return;
    }
    if sheet.rule.background.is_none() {
        glows::part(sheet, boxes);
        include_shadows(sheet, boxes);
    } else if sheet.is_noisy {
        boxes.iter_mut().for_each(|found| found.rect = without_ripples(sheet, found.rect));
    }
}

fn include_shadows(sheet: &Sheet, boxes: &mut [Detected]) {
    let mut taken = Mask::new(sheet.bounds().width, sheet.bounds().height);
    boxes.iter().for_each(|found| taken.set(found.rect));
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

fn without_ripples(sheet: &Sheet, rect: Rect) -> Rect {
    let strict = ArtRule { tolerance: sheet.rule.tolerance.saturating_mul(2), ..sheet.rule };
    Axis::BOTH.into_iter().fold(rect, |rect, axis| {
        // Ripples are patchy, while the edge of pale art runs on.
        let is_art = |at| {
            let line = axis.line(rect, at);
            let set = line.points().filter(|&(x, y)| sheet.mask.get(x, y)).count();
            3 * set as i64 >= line.area()
                || line.points().any(|(x, y)| strict.includes(sheet.pixel(x, y)))
        };
        let (span, tried) = (axis.span(rect), RIPPLE_REACH.min(axis.length(rect) / 4) as usize + 1);
        // Art that stays faint for longer is faint by design.
        let start = span.clone().take(tried).find(|&at| is_art(at)).unwrap_or(span.start);
        let last = span.clone().rev().take(tried).find(|&at| is_art(at)).unwrap_or(span.end - 1);
        axis.with_span(rect, start..last + 1)
    })
}
