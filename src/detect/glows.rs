//! Where glows join images, their boxes meet at the faintest line.

use super::Detected;
use super::sheet::{SOLID, Sheet};
use crate::geometry::{Axis, Rect, RectIndex};

/// Faint art that goes on for longer is no glow.
const WIDEST_GLOW: i32 = 16;

/// Gives each box that cuts through a glow its own body's glow, and no other's.
pub(super) fn part(sheet: &Sheet, boxes: &mut Vec<Detected>) {
    let (mut glows, mut bodiless) = (RectIndex::default(), Vec::new());
    for (number, found) in boxes.iter_mut().enumerate() {
        if sheet.stands_free(found.rect) {
            continue;
        }
        match body(sheet, found.rect).map(|body| with_glow(sheet, body)) {
            Some(Some(glow)) => {
                found.rect = glow;
                glows.insert(glow, number);
            }
            Some(None) => {}
            None => bodiless.push(number),
        }
    }
    // The faint strip between two bodies may have had a box of its own.
    bodiless.retain(|&number| {
        let rect = boxes[number].rect;
        let taken = glows.overlapping(rect).map(|glow| boxes[glow].rect.shared_area(rect));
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

/// `None` unless the alpha falls away about as far on every side. Authors often leave out a shadow
/// that lies to one side.
fn with_glow(sheet: &Sheet, body: Rect) -> Option<Rect> {
    let reaches = [
        reach(sheet, body, Axis::X, body.x, -1)?,
        reach(sheet, body, Axis::Y, body.y, -1)?,
        reach(sheet, body, Axis::X, body.right() - 1, 1)?,
        reach(sheet, body, Axis::Y, body.bottom() - 1, 1)?,
    ];
    let [left, top, right, bottom] = reaches;
    let (least, most) = (reaches.into_iter().min()?, reaches.into_iter().max()?);
    (least >= 2 && most - least <= 2).then(|| {
        Rect::from_edges(body.x - left, body.y - top, body.right() + right, body.bottom() + bottom)
    })
}

/// The lines past `edge` that belong to `body`. It shares a level valley with its neighbour.
fn reach(sheet: &Sheet, body: Rect, axis: Axis, edge: i32, step: i32) -> Option<i32> {
    let (mut level, mut falling) = (SOLID, 0);
    for depth in 1..=WIDEST_GLOW {
        match sheet.strongest_alpha(axis.line(body, edge + step * depth)) {
            alpha if alpha <= sheet.rule.alpha => return Some(depth - 1),
            alpha if alpha > level => return Some(i32::midpoint(falling, depth - 1)),
            alpha if alpha < level => (level, falling) = (alpha, depth),
            _ => {}
        }
    }
    None
}
