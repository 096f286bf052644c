//! The unused cells at the end of an opaque grid.

use crate::detect::Detected;
use crate::detect::sheet::Sheet;
use crate::geometry::{Rect, sort_in_reading_order};
use crate::texture::{Pixel, difference};

/// A flat cell's pixels differ by no more than this, which allows for compression.
const FLAT: u8 = 8;

/// Drops the last boxes of a sheet that is all art, if they are of one and the same flat colour.
pub(in crate::detect) fn drop_blanks(sheet: &Sheet, boxes: &mut Vec<Detected>) {
    let bounds = sheet.bounds();
    let corner = [bounds.right() - 1, bounds.bottom() - 1];
    let is_full = || bounds.rows().all(|y| sheet.mask.count(y, bounds.columns()) == bounds.width);
    if !sheet.mask.get(corner[0], corner[1]) || !is_full() {
        return;
    }
    sort_in_reading_order(boxes, |found| found.rect);
    let is_flat = |rect: Rect, colour: Pixel| {
        let inner = rect.grown(-rect.width.min(rect.height) / 8);
        inner.points().all(|(x, y)| difference(sheet.pixel(x, y), colour) <= FLAT)
    };
    let blank = sheet.pixel(corner[0], corner[1]);
    let used = boxes.len() - boxes.iter().rev().take_while(|it| is_flat(it.rect, blank)).count();
    // A palette is all flat cells, and its last is as much wanted as the others.
    let middle = |rect: Rect| sheet.pixel(rect.x + rect.width / 2, rect.y + rect.height / 2);
    let painted = boxes.iter().filter(|it| !is_flat(it.rect, middle(it.rect))).count();
    if painted > 0 && 2 * painted >= used {
        boxes.truncate(used);
    }
}
