//! Measuring the similarity of a part of the old texture and a part of the new one.

use crate::geometry::Rect;
use crate::texture::{Art, Pixel, difference};

/// Likeness looks at no more than this many points along each side.
const SAMPLES: i32 = 32;
/// Colours that differ by this much have nothing in common.
const UNLIKE: f32 = 96.0;
/// The share of likeness that comes from having art in the same places, whatever its colour.
const SHAPE_SHARE: f32 = 0.3;

/// The pixel, or zero if it is not art, so that hidden colours and the background are not compared.
#[inline]
pub fn masked(art: &Art, pixel: Pixel) -> Pixel {
    if art.rule.includes(pixel) { pixel } else { [0; 4] }
}

pub fn masked_at(art: &Art, x: i32, y: i32) -> Pixel {
    if art.bounds().contains(x, y) { masked(art, art.texture.pixel(x, y)) } else { [0; 4] }
}

/// Whether the pixels just outside `rect` are as they were.
pub fn has_same_surround(old: &Art, rect: Rect, new: &Art, [dx, dy]: [i32; 2]) -> bool {
    rect.grown(1).outline().all(|(x, y)| masked_at(new, x + dx, y + dy) == masked_at(old, x, y))
}

/// Whether no art touches `rect` from outside.
pub fn stands_alone(art: &Art, rect: Rect) -> bool {
    rect.grown(1).outline().all(|(x, y)| masked_at(art, x, y) == [0; 4])
}

/// The similarity from 0 to 1, with `after` stretched over `before`. Colours count most, but
/// recoloured art is known by its outline and its inner edges, and art with other
/// edges is other art.
pub fn similarity(old: &Art, before: Rect, new: &Art, after: Rect) -> f32 {
    let a: Vec<_> = samples(old, before, before, SAMPLES).collect();
    let b: Vec<_> = samples(new, after, before, SAMPLES).collect();
    let likeness = likeness_of(a.iter().copied().zip(b.iter().copied()));
    if likeness >= 0.9 {
        return likeness;
    }
    let alphas = || a.iter().zip(&b).map(|(a, b)| (u32::from(a[3]), u32::from(b[3])));
    let shared: u32 = alphas().map(|(a, b)| a.min(b)).sum();
    let outline = shared as f32 / alphas().map(|(a, b)| a.max(b)).sum::<u32>().max(1) as f32;
    match shared_edges(&a, &b, before.width.min(SAMPLES) as usize) {
        edges @ 0.6.. if outline >= 0.95 => likeness.max((0.56 + 1.5 * (edges - 0.6)).min(0.89)),
        ..0.4 if likeness < 0.8 => likeness.min(0.5),
        _ => likeness,
    }
}

/// The share of the changes of colour inside the art that both pictures have.
fn shared_edges(a: &[Pixel], b: &[Pixel], width: usize) -> f32 {
    /// Any change of colour from this on is a full edge, since recolouring changes its strength.
    const FULL_EDGE: u8 = 24;
    /// What two pictures with no inner edges get: enough for a match, and too little for trust.
    const BOTH_FLAT: f32 = 0.7;
    let (mut shared, mut all, mut pairs) = (0, 0, 0);
    for here in 0..a.len() {
        let right = (here % width + 1 < width).then_some(here + 1);
        for next in right.into_iter().chain(Some(here + width).filter(|&below| below < a.len())) {
            if [a[here], a[next], b[here], b[next]].iter().all(|pixel| pixel[3] > 0) {
                let [a, b] =
                    [a, b].map(|it| u32::from(difference(it[here], it[next]).min(FULL_EDGE)));
                (shared, all, pairs) = (shared + a.min(b), all + a.max(b), pairs + 1);
            }
        }
    }
    // Faint shading agrees by chance, so half a level for each pair counts against it.
    if 4 * all <= pairs { BOTH_FLAT } else { shared as f32 / (all + pairs / 2) as f32 }
}

/// The similarity of pairs of pixels, from 0 to 1, by their colour and alpha.
pub fn likeness_of(pairs: impl Iterator<Item = (Pixel, Pixel)>) -> f32 {
    let (mut shared, mut total) = (0.0, 0.0);
    for (a, b) in pairs {
        let colour = 1.0 - (f32::from(difference(a, b)) / UNLIKE).min(1.0);
        shared += f32::from(a[3].min(b[3])) * (SHAPE_SHARE + (1.0 - SHAPE_SHARE) * colour);
        total += f32::from(a[3].max(b[3]));
    }
    if total > 0.0 { shared / total } else { 0.0 }
}

/// The pixels at an even lattice of points on `rect`: one for each pixel of `like`, up to `most` a side.
pub fn samples(art: &Art, rect: Rect, like: Rect, most: i32) -> impl Iterator<Item = Pixel> {
    spread(rect, [like.width.min(most), like.height.min(most)]).map(|(x, y)| masked_at(art, x, y))
}

/// Every point of `rect`, or an even choice of `most` a side.
pub fn sample_points(rect: Rect, most: i32) -> impl Iterator<Item = (i32, i32)> {
    spread(rect, [rect.width.min(most), rect.height.min(most)])
}

fn spread(rect: Rect, [columns, rows]: [i32; 2]) -> impl Iterator<Item = (i32, i32)> {
    Rect::new(0, 0, columns, rows).points().map(move |(column, row)| {
        let x = rect.x + (2 * column + 1) * rect.width / (2 * columns);
        (x, rect.y + (2 * row + 1) * rect.height / (2 * rows))
    })
}

/// The mean colours of a 4×4 grid on `rect`: a cheap first test of likeness.
pub fn thumbnail(art: &Art, rect: Rect) -> [u8; 64] {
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
