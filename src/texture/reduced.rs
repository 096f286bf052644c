use super::{Pixel, Texture, premultiplied};
use crate::geometry::Rect;
use glam::Vec4;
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
            let band = Rect::new(area.x, area.y + row as i32 * factor, area.width, factor);
            let band = band.intersection(area).unwrap_or_default();
            let mut means = vec![Mean::default(); pixels.len()];
            for y in band.rows().step_by(step) {
                let blocks = texture.row(band, y).chunks(factor as usize);
                for (mean, block) in means.iter_mut().zip(blocks) {
                    block.iter().step_by(step).for_each(|&sample| mean.add(sample));
                }
            }
            pixels.iter_mut().zip(means).for_each(|(pixel, mean)| *pixel = mean.pixel());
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

/// In floats, whose four channels a processor divides at once. Sums of 256² samples are still exact.
#[derive(Clone, Copy, Default)]
struct Mean {
    sums: Vec4,
    count: f32,
}

impl Mean {
    fn add(&mut self, sample: Pixel) {
        self.sums += Vec4::from(premultiplied(sample).map(f32::from));
        self.count += 1.0;
    }

    fn pixel(self) -> Pixel {
        (self.sums / self.count).to_array().map(|channel| channel as u8)
    }
}
