//! Downscaled, premultiplied copies of a texture, for drawing it zoomed out.

use super::{Pixel, Texture, premultiplied};
use crate::base::with_avx2;
use crate::geometry::Rect;
use rayon::prelude::*;

const OVERVIEW_SIDE: u32 = 2048;

/// A part of a texture made smaller, ready for a graphics card.
pub struct Reduced {
    pub area: Rect,
    /// Each pixel stands for this many of the texture's a side.
    pub factor: i32,
    pub size: [usize; 2],
    /// With alpha premultiplied.
    pub pixels: Vec<Pixel>,
}

impl Reduced {
    /// Each pixel is the mean of all those that it covers. `factor` is a power of two.
    pub fn of(texture: &Texture, area: Rect, factor: i32) -> Self {
        let mut reduced = Self::blank(area, factor);
        let rows = reduced.pixels.par_chunks_mut(reduced.size[0]).enumerate();
        rows.for_each(|(y, row)| {
            reduce_row(texture, area, area.y + y as i32 * factor, factor, row)
        });
        reduced
    }

    /// Each pixel is the mean of about `samples`² of those that it covers. It uses no other
    /// thread, so the UI thread never queues behind the pool's work.
    pub fn sampled(texture: &Texture, area: Rect, factor: i32, samples: i32) -> Self {
        let mut reduced = Self::blank(area, factor);
        let step = (factor / samples).max(1) as usize;
        for (y, row) in (0..).zip(reduced.pixels.chunks_mut(reduced.size[0])) {
            let band = Rect::new(area.x, area.y + y * factor, area.width, factor);
            let band = band.intersection(area).unwrap_or_default();
            let mut means = vec![Mean::default(); row.len()];
            for y in band.rows().step_by(step) {
                let blocks = texture.row(band, y).chunks(factor as usize);
                for (mean, block) in means.iter_mut().zip(blocks) {
                    block.iter().step_by(step).for_each(|&sample| mean.add(sample));
                }
            }
            row.iter_mut().zip(means).for_each(|(pixel, mean)| *pixel = mean.pixel());
        }
        reduced
    }

    /// All of the texture: small enough for any card, and then halved again and again.
    pub fn overviews(texture: &Texture) -> Vec<Self> {
        let side = texture.width().max(texture.height());
        let factor = side.div_ceil(OVERVIEW_SIDE).next_power_of_two() as i32;
        let largest = Self::of(texture, texture.bounds(), factor);
        let next = |last: &Self| (last.pixels.len() > 1).then(|| last.halved());
        std::iter::successors(Some(largest), next).collect()
    }

    fn blank(area: Rect, factor: i32) -> Self {
        let size = [area.width, area.height].map(|side| ((side + factor - 1) / factor) as usize);
        Self { area, factor, size, pixels: vec![[0; 4]; size[0] * size[1]] }
    }

    fn halved(&self) -> Self {
        let (mut half, width) = (Self::blank(self.area, 2 * self.factor), self.size[0]);
        for (row, pair) in half.pixels.chunks_mut(half.size[0]).zip(self.pixels.chunks(2 * width)) {
            halve(&pair[..width], &pair[pair.len() - width..], row);
        }
        half
    }
}

/// Fills `row` from the `factor` rows of `area` that begin at `top`.
fn reduce_row(texture: &Texture, area: Rect, top: i32, factor: i32, row: &mut [Pixel]) {
    if factor == 1 {
        let source = texture.row(area, top.min(area.bottom() - 1));
        return with_avx2(
            #[inline(always)]
            || row.iter_mut().zip(source).for_each(|(to, &from)| *to = premultiplied(from)),
        );
    }
    let half = factor / 2;
    let [upper, lower] = [top, top + half].map(|top| {
        let mut finer = vec![[0; 4]; ((area.width + half - 1) / half) as usize];
        reduce_row(texture, area, top, half, &mut finer);
        finer
    });
    halve(&upper, &lower, row);
}

fn halve(upper: &[Pixel], lower: &[Pixel], row: &mut [Pixel]) {
    let ((upper, upper_rest), (lower, lower_rest)) = (upper.as_chunks(), lower.as_chunks());
    if let (&[a], &[b]) = (upper_rest, lower_rest) {
        row[upper.len()] = mean_of([a, a, b, b]);
    }
    with_avx2(
        #[inline(always)]
        || {
            for (pixel, (&[a, b], &[c, d])) in row.iter_mut().zip(upper.iter().zip(lower)) {
                *pixel = mean_of([a, b, c, d]);
            }
        },
    );
}

/// Two channels at a time, which the compiler vectorises.
#[inline(always)]
fn mean_of(pixels: [Pixel; 4]) -> Pixel {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let [mut red_blue, mut green_alpha] = [0x0002_0002; 2];
    for pixel in pixels {
        red_blue += u32::from_le_bytes(pixel) & ALTERNATE;
        green_alpha += u32::from_le_bytes(pixel) >> 8 & ALTERNATE;
    }
    (red_blue >> 2 & ALTERNATE | (green_alpha >> 2 & ALTERNATE) << 8).to_le_bytes()
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sums: [u32; 4],
    count: u32,
}

impl Mean {
    fn add(&mut self, sample: Pixel) {
        let channels = self.sums.iter_mut().zip(premultiplied(sample));
        channels.for_each(|(sum, level)| *sum += u32::from(level));
        self.count += 1;
    }

    fn pixel(self) -> Pixel {
        self.sums.map(|sum| (sum / self.count) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_gives_the_mean_of_each_block_within_rounding() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise = (0..4 * 90 * 70).map(|_| random.u8(..)).collect();
        let texture = Texture::from_rgba(90, 70, noise).unwrap();
        for factor in [1, 2, 4, 8] {
            // One pixel more than whole blocks, so the last row and column are partly covered.
            let area = Rect::new(3, 5, 9 * factor + 1, 7 * factor + 1);
            let halved = Reduced::of(&texture, area, factor);
            let exact = Reduced::sampled(&texture, area, factor, factor);
            assert_eq!(halved.size, [10, 8]);
            for (a, b) in halved.pixels.iter().zip(&exact.pixels) {
                assert!((0..4).all(|n| a[n].abs_diff(b[n]) <= 2), "{a:?} {b:?} at {factor}");
            }
        }
    }

    #[test]
    fn overviews_go_from_a_size_that_any_card_takes_down_to_one_pixel() {
        let colour = [200, 100, 50, 255];
        let texture = Texture::from_rgba(4099, 5, colour.repeat(4099 * 5)).unwrap();
        let overviews = Reduced::overviews(&texture);
        let first = Vec::from_iter(overviews.iter().take(3).map(|it| (it.factor, it.size)));
        assert_eq!(first, [(4, [1025, 2]), (8, [513, 1]), (16, [257, 1])]);
        assert_eq!(overviews.last().unwrap().size, [1, 1]);
        assert!(overviews.iter().flat_map(|it| &it.pixels).all(|&pixel| pixel == colour));
    }
}
