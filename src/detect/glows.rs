//! Where glows or shadows join rectangular images, their boxes meet at the faintest line.

use super::Detected;
use super::sheet::{SOLID, Sheet};
use crate::geometry::{Axis, Rect, RectIndex};

/// Faint art that goes on for longer is no glow.
const WIDEST_GLOW: i32 = 16;

/// Moves each edge that cuts through faint art to where that is faintest.
pub(super) fn part(sheet: &Sheet, boxes: &mut Vec<Detected>) {
    let (mut moved, mut bodiless) = (RectIndex::default(), Vec::new());
    for (number, found) in
        boxes.iter_mut().enumerate().filter(|(_, it)| !sheet.stands_free(it.rect))
    {
        let Some(body) = body(sheet, found.rect) else {
            bodiless.push(number);
            continue;
        };
        // Round art has no line along which its glow is faintest, so the network's edges stand.
        let is_solid = |&(x, y): &(i32, i32)| sheet.pixel(x, y)[3] >= SOLID;
        if 3 * body.outline().filter(is_solid).count() < 2 * body.outline().count() {
            continue;
        }
        let rect = Axis::BOTH.into_iter().fold(found.rect, |rect, axis| {
            let (span, inner) = (axis.span(rect), axis.span(body));
            let before =
                valley(sheet, body, axis, inner.start, -1).map(|lines| inner.start - lines);
            let after = valley(sheet, body, axis, inner.end - 1, 1).map(|lines| inner.end + lines);
            axis.with_span(rect, before.unwrap_or(span.start)..after.unwrap_or(span.end))
        });
        moved.insert(rect, number);
        if rect != found.rect {
            *found = Detected::new(rect, found.confidence - found.confidence / 20);
        }
    }
    // The faint strip between two bodies may have had a box of its own.
    bodiless.retain(|&number| {
        let rect = boxes[number].rect;
        let taken = moved.overlapping(rect).map(|other| boxes[other].rect.shared_area(rect));
        2 * taken.sum::<i64>() > rect.area()
    });
    bodiless.into_iter().rev().for_each(|number| _ = boxes.swap_remove(number));
}

fn body(sheet: &Sheet, rect: Rect) -> Option<Rect> {
    Axis::BOTH.into_iter().try_fold(rect, |rect, axis| {
        let is_solid = |&at: &i32| sheet.strongest_alpha(axis.line(rect, at)) >= SOLID;
        let first = axis.span(rect).find(is_solid)?;
        Some(axis.with_span(rect, first..axis.span(rect).rfind(is_solid)? + 1))
    })
}

/// The lines past `edge` that belong to `body`, if the alpha falls there and then rises again. It
/// shares a level valley with its neighbour.
fn valley(sheet: &Sheet, body: Rect, axis: Axis, edge: i32, step: i32) -> Option<i32> {
    let (mut level, mut falling) = (SOLID, 0);
    for depth in 1..=WIDEST_GLOW {
        match sheet.strongest_alpha(axis.line(body, edge + step * depth)) {
            alpha if alpha <= sheet.rule.alpha => return None,
            alpha if alpha > level => {
                return (depth > 2).then(|| i32::midpoint(falling, depth - 1));
            }
            alpha if alpha < level => (level, falling) = (alpha, depth),
            _ => {}
        }
    }
    None
}
