use super::{Pixel, Texture, premultiplied};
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
    /// Each pixel is the mean of up to `samples`² of those that it covers.
    pub fn of(texture: &Texture, area: Rect, factor: i32, samples: i32) -> Self {
        let size = [area.width, area.height].map(|side| ((side + factor - 1) / factor) as usize);
        let step = (factor / samples).max(1) as usize;
        let fill_row = |(row, pixels): (usize, &mut [Pixel])| {
            for (column, pixel) in (0..).zip(pixels) {
                let block = Rect::new(column * factor, row as i32 * factor, factor, factor);
                let block = block.moved(area.x, area.y).intersection(area).unwrap_or_default();
                *pixel = mean(texture, block, step);
            }
        };
        let mut pixels = vec![[0; 4]; size[0] * size[1]];
        // Small pictures are made on the UI thread, which must not queue behind the pool's work.
        if size[0].max(size[1]) <= 512 {
            pixels.chunks_mut(size[0]).enumerate().for_each(fill_row);
        } else {
            pixels.par_chunks_mut(size[0]).enumerate().for_each(fill_row);
        }
        Self { area, factor, size, pixels }
    }

    /// All of the texture, small enough for any card.
    pub fn overview(texture: &Texture) -> Self {
        let side = texture.width().max(texture.height());
        let factor = side.div_ceil(OVERVIEW_SIDE).next_power_of_two() as i32;
        Self::of(texture, texture.bounds(), factor, factor)
    }
}

fn mean(texture: &Texture, block: Rect, step: usize) -> Pixel {
    let (mut sums, mut count) = ([0_u32; 4], 0);
    for y in block.rows().step_by(step) {
        for &sample in texture.row(block, y).iter().step_by(step) {
            for (sum, channel) in sums.iter_mut().zip(premultiplied(sample)) {
                *sum += u32::from(channel);
            }
            count += 1;
        }
    }
    sums.map(|sum| (sum / count.max(1)) as u8)
}
