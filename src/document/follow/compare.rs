//! How alike a part of the old texture and a part of the new one are.

use crate::document::Art;
use crate::geometry::Rect;
use crate::texture::{Pixel, difference};

/// Likeness looks at no more than this many points along each side.
const SAMPLES: i32 = 32;
/// Colours that differ by this much have nothing in common.
const UNLIKE: f32 = 96.0;
/// The share of likeness that comes from having art in the same places, whatever its colour.
const SHAPE_SHARE: f32 = 0.3;

/// All that is not art is one value, so hidden colours and the background don't count.
#[inline]
pub fn seen(art: &Art, pixel: Pixel) -> Pixel {
    if art.interest.includes(pixel) { pixel } else { [0; 4] }
}

pub fn seen_at(art: &Art, x: i32, y: i32) -> Pixel {
    if art.bounds().contains(x, y) { seen(art, art.texture.pixel(x, y)) } else { [0; 4] }
}

pub fn is_identical(old: &Art, rect: Rect, new: &Art, [dx, dy]: [i32; 2]) -> bool {
    let moved = rect.moved(dx, dy);
    new.bounds().encloses(moved)
        && rect.rows().all(|y| {
            let (before, after) = (old.texture.row(rect, y), new.texture.row(moved, y + dy));
            before == after || before.iter().zip(after).all(|(&a, &b)| seen(old, a) == seen(new, b))
        })
}

/// Whether the pixels just outside `rect` are as they were.
pub fn has_same_surround(old: &Art, rect: Rect, new: &Art, [dx, dy]: [i32; 2]) -> bool {
    rect.grown(1).outline().all(|(x, y)| seen_at(new, x + dx, y + dy) == seen_at(old, x, y))
}

/// From 0 to 1, with `after` stretched over `before`.
pub fn likeness(old: &Art, before: Rect, new: &Art, after: Rect) -> f32 {
    likeness_of(samples(old, before, before, SAMPLES).zip(samples(new, after, before, SAMPLES)))
}

pub fn likeness_of(pairs: impl Iterator<Item = (Pixel, Pixel)>) -> f32 {
    let (mut shared, mut total) = (0.0, 0.0);
    for (a, b) in pairs {
        let colour = 1.0 - (f32::from(difference(a, b)) / UNLIKE).min(1.0);
        shared += f32::from(a[3].min(b[3])) * (SHAPE_SHARE + (1.0 - SHAPE_SHARE) * colour);
        total += f32::from(a[3].max(b[3]));
    }
    if total > 0.0 { shared / total } else { 0.0 }
}

/// An even lattice of points on `rect`: one for each pixel of `like`, up to `most` a side.
pub fn samples(art: &Art, rect: Rect, like: Rect, most: i32) -> impl Iterator<Item = Pixel> {
    let lattice = Rect::new(0, 0, like.width.min(most), like.height.min(most));
    lattice.points().map(move |(column, row)| {
        let x = rect.x + (2 * column + 1) * rect.width / (2 * lattice.width);
        seen_at(art, x, rect.y + (2 * row + 1) * rect.height / (2 * lattice.height))
    })
}

/// The mean colours of a 4×4 grid on `rect`: a cheap first test of likeness.
pub fn sketch(art: &Art, rect: Rect) -> [u8; 64] {
    let mut sums = [0_u16; 64];
    for (index, pixel) in samples(art, rect, Rect::new(0, 0, 16, 16), 16).enumerate() {
        let cell = index / 64 * 4 + index % 16 / 4;
        for (sum, channel) in sums[4 * cell..].iter_mut().zip(crate::texture::premultiplied(pixel))
        {
            *sum += u16::from(channel);
        }
    }
    sums.map(|sum| (sum / 16) as u8)
}
