//! The mean colours of a part of a texture, on a grid of any size.

use crate::geometry::Rect;
use crate::texture::{Texture, premultiplied};

/// Pixels are skipped beyond this many to a cell's side, so a huge image costs little more.
const MOST_SAMPLES: usize = 12;

/// Row by row, with alpha premultiplied. A pixel counts by how much of it a cell covers.
pub fn mean_colours(texture: &Texture, area: Rect, [columns, rows]: [usize; 2]) -> Vec<[f32; 4]> {
    let (across, down) = (shares(area.width, columns), shares(area.height, rows));
    let (mut cells, mut line) = (vec![[0.0; 4]; columns * rows], vec![[0.0; 4]; columns]);
    for of_row in down.chunk_by(|a, b| a.pixel == b.pixel) {
        let pixels = texture.row(area, area.y + of_row[0].pixel as i32);
        line.fill([0.0; 4]);
        for share in &across {
            let [r, g, b, a] = premultiplied(pixels[share.pixel]);
            add(&mut line[share.cell], [r.into(), g.into(), b.into(), a.into()], share.weight);
        }
        for share in of_row {
            for column in 0..columns {
                add(&mut cells[share.cell * columns + column], line[column], share.weight);
            }
        }
    }
    cells
}

#[inline(always)]
fn add(sum: &mut [f32; 4], [r, g, b, a]: [f32; 4], weight: f32) {
    *sum = [sum[0] + weight * r, sum[1] + weight * g, sum[2] + weight * b, sum[3] + weight * a];
}

/// How much of a cell one pixel is, along an axis.
struct Share {
    pixel: usize,
    cell: usize,
    weight: f32,
}

/// In the order of the pixels.
fn shares(length: i32, cells: usize) -> Vec<Share> {
    let length = length as usize;
    let samples = length.min(MOST_SAMPLES * cells);
    // In these units a sample is `cells` long, and a cell `samples`.
    let of_sample = |sample: usize| {
        let (start, end) = (sample * cells, (sample + 1) * cells);
        (start / samples..end.div_ceil(samples)).map(move |cell| Share {
            pixel: (2 * sample + 1) * length / (2 * samples),
            cell,
            weight: (end.min((cell + 1) * samples) - start.max(cell * samples)) as f32
                / samples as f32,
        })
    };
    (0..samples).flat_map(of_sample).collect()
}
