//! Finding the part of an image that can be stretched, which is the middle of a nine-slice.

use crate::geometry::{Axis, Rect};
use crate::texture::{Texture, difference};
use std::ops::Range;

/// The longest run of nearly equal columns or rows in `rect`.
pub fn longest_even_run(texture: &Texture, rect: Rect, axis: Axis) -> Option<Range<i32>> {
    /// The most by which a channel changes from one line to the next in a gradient or in grain.
    const GRAIN: u8 = 12;
    /// How many places along a line are compared.
    const SAMPLES: usize = 256;
    let rect = rect.intersection(texture.bounds())?;
    let (span, step) = (axis.span(rect), axis.other().length(rect) as usize / SAMPLES + 1);
    let is_like_last = |at: i32| {
        let pairs = axis.line(rect, at).points().zip(axis.line(rect, at - 1).points());
        pairs.step_by(step).all(|((x, y), (last_x, last_y))| {
            difference(texture.pixel(x, y), texture.pixel(last_x, last_y)) <= GRAIN
        })
    };
    let breaks = (span.start + 1..span.end).filter(|&at| !is_like_last(at));
    let breaks: Vec<_> = [span.start].into_iter().chain(breaks).chain([span.end]).collect();
    let stretches = breaks.windows(2).map(|pair| pair[0]..pair[1]);
    stretches.max_by_key(Range::len).filter(|stretch| stretch.len() > 1)
}
