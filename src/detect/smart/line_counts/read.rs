//! From a sheet's pixels to its lines' bits.

use super::strips::{Strips, Word};
use crate::base::{Cancelled, Progress, with_avx2};
use crate::detect::sheet::{SOLID, Sheet};
use crate::texture::Pixel;
use crate::texture::mask::word_from;
use rayon::prelude::*;

/// Changes of colour above these are a faint, a plain and a sharp step.
pub const STEPS: [u8; 3] = [3, 16, 56];

/// The strips of the columns, and those of the rows.
pub fn strips(sheet: &Sheet, progress: &Progress) -> Result<[Strips; 2], Cancelled> {
    let bounds = sheet.bounds();
    let mut columns = Strips::clear(bounds.width, bounds.height);
    let mut rows = Strips::clear(bounds.height, bounds.width);
    // A band of 64 rows is one strip of the columns, and one block in each strip of the rows.
    let mut row_strips = Vec::from_iter(rows.blocks());
    let bands = columns.blocks().map(|column_blocks| {
        let row_blocks = row_strips.iter_mut().filter_map(Iterator::next);
        Vec::from_iter(column_blocks.zip(row_blocks))
    });
    Vec::from_iter(bands).into_par_iter().enumerate().try_for_each(|(band, mut blocks)| {
        with_avx2(
            #[inline(always)]
            || read_band(sheet, 64 * band as i32, &mut blocks),
        );
        progress.check()
    })?;
    rayon::join(|| columns.add_up(), || rows.add_up());
    Ok([columns, rows])
}

/// Fills in each square of 64 pixels a side, as columns and as rows.
#[inline(always)]
fn read_band(sheet: &Sheet, top: i32, blocks: &mut [(&mut [Word; 64], &mut [Word; 64])]) {
    for (line, y) in (top..(top + 64).min(sheet.bounds().height)).enumerate() {
        let (row, mask) = (sheet.row(y), sheet.mask.row(y));
        let (row_above, mask_above) = (sheet.row((y - 1).max(0)), sheet.mask.row((y - 1).max(0)));
        for (index, (columns, rows)) in blocks.iter_mut().enumerate() {
            let art = mask[index];
            if art == 0 {
                continue;
            }
            let span = 64 * index..(64 * index + 64).min(row.len());
            let here = &row[span.clone()];
            let solid =
                art & word_from(here, |pixel| u32::from_le_bytes(pixel) >> 24 >= SOLID.into());
            let down = steps(&row_above[span.clone()], here, art & mask_above[index]);
            let across = match index {
                0 => steps(here, &here[1..], art & art >> 1).map(|steps| steps << 1),
                _ => steps(&row[span.start - 1..], here, art & (art << 1 | mask[index - 1] >> 63)),
            };
            rows[line] = Word { art, solid, steps: down };
            columns[line] = Word { art, solid, steps: across };
        }
    }
    for (columns, _) in blocks {
        transpose_words(columns);
    }
}

/// For each of [`STEPS`], the `wanted` pixels in which a channel changes by more. Each loop is
/// shaped so that the compiler vectorises it.
#[inline(always)]
fn steps(from: &[Pixel], to: &[Pixel], wanted: u64) -> [u64; 3] {
    let mut changes = [[0_u8; 4]; 64];
    let channels = from.as_flattened().iter().zip(to.as_flattened());
    for (change, (a, b)) in changes.as_flattened_mut().iter_mut().zip(channels) {
        *change = a.abs_diff(*b);
    }
    let mut most = [0; 64];
    for (most, &change) in most.iter_mut().zip(&changes) {
        let word = u32::from_le_bytes(change);
        let (near, far) =
            ((word & 0xFF).max(word >> 8 & 0xFF), (word >> 16 & 0xFF).max(word >> 24));
        *most = near.max(far) as u8;
    }
    let mut steps = [0; 3];
    for (bits, step) in steps.iter_mut().zip(STEPS) {
        *bits = word_from(&most, |change| change > step) & wanted;
    }
    steps
}

#[inline(always)]
fn transpose_words(block: &mut [Word; 64]) {
    let mut planes = [[0; 64]; 5];
    for (line, word) in block.iter().enumerate() {
        let [faint, plain, sharp] = word.steps;
        for (plane, bits) in planes.iter_mut().zip([word.art, word.solid, faint, plain, sharp]) {
            plane[line] = bits;
        }
    }
    planes.iter_mut().for_each(transpose);
    let [art, solid, faint, plain, sharp] = &planes;
    for (n, word) in block.iter_mut().enumerate() {
        *word = Word { art: art[n], solid: solid[n], steps: [faint[n], plain[n], sharp[n]] };
    }
}

/// Swaps ever smaller squares of bits across the diagonal.
#[inline]
pub fn transpose(block: &mut [u64; 64]) {
    if block.iter().all(|&bits| bits == 0) || block.iter().all(|&bits| bits == u64::MAX) {
        return;
    }
    let (mut side, mut lower) = (32, u64::MAX >> 32);
    while side > 0 {
        for pair in block.chunks_mut(2 * side) {
            let (upper_rows, lower_rows) = pair.split_at_mut(side);
            for (a, b) in upper_rows.iter_mut().zip(lower_rows) {
                let differing = (*a >> side ^ *b) & lower;
                (*a, *b) = (*a ^ differing << side, *b ^ differing);
            }
        }
        side /= 2;
        lower ^= lower << side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;

    #[test]
    fn a_transposed_block_has_each_bit_across_the_diagonal() {
        let mut random = fastrand::Rng::with_seed(1);
        let rows = [(); 64].map(|()| random.u64(..));
        let mut columns = rows;
        transpose(&mut columns);
        for (x, y) in Rect::new(0, 0, 64, 64).points() {
            assert_eq!(rows[y as usize] >> x & 1, columns[x as usize] >> y & 1);
        }
    }
}
