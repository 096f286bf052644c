//! Quick counts of colours, from a few of a texture's pixels.

pub(super) use crate::detect::features::share_of;
use crate::geometry::Rect;
use crate::texture::{Pixel, Texture};

/// The largest difference in a channel at which two colours count as the same.
pub(super) const ALIKE: u8 = 8;
const SAMPLES: i64 = 2048;

pub fn rgb([r, g, b, _]: Pixel) -> [u8; 3] {
    [r, g, b]
}

pub fn distance(pixel: Pixel, colour: [u8; 3]) -> u8 {
    (0..3).map(|channel| pixel[channel].abs_diff(colour[channel])).fold(0, u8::max)
}

pub(super) fn outline(texture: &Texture, area: Rect) -> impl Iterator<Item = Pixel> {
    area.outline().map(|(x, y)| texture.pixel(x, y))
}

/// Sample points spread evenly over `area`, irregularly so that they don't line up with a grid.
pub(super) fn places(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    // The golden ratio, in 65536ths.
    const STRIDE: i64 = 40503;
    (0..SAMPLES).map(move |n| {
        let x = n * STRIDE % 65536 * i64::from(area.width) / 65536;
        (area.x + x as i32, area.y + (n * i64::from(area.height) / SAMPLES) as i32)
    })
}

pub(super) fn samples(texture: &Texture, area: Rect) -> impl Iterator<Item = Pixel> {
    places(area).map(|(x, y)| texture.pixel(x, y))
}

/// The share of the pixels that are opaque and like `colour`.
pub(super) fn share(pixels: impl Iterator<Item = Pixel>, colour: [u8; 3]) -> f32 {
    share_of(pixels, |pixel| pixel[3] == u8::MAX && distance(pixel, colour) <= ALIKE)
}

/// The commonest item, and how often it occurs.
pub(super) fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.chunk_by(T::eq).map(|same| (same[0], same.len())).max_by_key(|&(_, count)| count)
}

pub(super) fn main_colour(pixels: impl Iterator<Item = Pixel>) -> Option<[u8; 3]> {
    commonest(pixels.filter(|pixel| pixel[3] == u8::MAX).map(rgb)).map(|(colour, _)| colour)
}

/// The central colour of some, and the largest distance from it.
pub(super) fn spread(colours: &[Pixel]) -> ([u8; 3], u8) {
    let middle = [0, 1, 2].map(|channel| {
        let levels = || colours.iter().map(|colour| colour[channel]);
        levels().fold(u8::MAX, u8::min).midpoint(levels().fold(0, u8::max))
    });
    (middle, colours.iter().map(|&colour| distance(colour, middle)).fold(0, u8::max))
}
