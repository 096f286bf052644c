//! The sheet as bits, by rows and by columns, so that any line of it is measured in a few steps.

use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::Pixel;
use crate::texture::mask::words_of;
use rayon::prelude::*;
use std::ops::Range;

/// From this alpha a pixel is no shadow or glow.
const SOLID: u8 = 200;
/// Changes of colour above these are a faint, a plain and a sharp step.
const STEPS: [u8; 3] = [3, 16, 56];

/// 64 pixels of a line.
#[derive(Clone, Copy, Default)]
struct Word {
    art: u64,
    solid: u64,
    /// Where the colour changes from the line before, with art on both.
    steps: [u64; 3],
}

/// What happens where one line meets the one before it, in pixels.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    pub before: f32,
    pub after: f32,
    pub both: f32,
    pub solid: f32,
    pub steps: [f32; 3],
}

impl Crossing {
    /// How much art goes on across. Faint pixels and changes of colour hold less.
    pub fn tie(&self) -> f32 {
        let [faint, plain, sharp] = self.steps;
        let smooth = 1.0 - (0.35 * faint + 0.35 * plain + 0.25 * sharp) / self.both.max(1.0);
        (0.3 * self.both + 0.7 * self.solid) * smooth
    }
}

pub struct Lines {
    /// For each axis, its columns or rows one after another.
    words: [Vec<Word>; 2],
    strides: [usize; 2],
    pub bounds: Rect,
}

impl Lines {
    pub fn of(sheet: &Sheet) -> Self {
        let bounds = sheet.bounds();
        let strides = [bounds.height, bounds.width].map(|length| (length as usize).div_ceil(64));
        let [down, across] = strides;
        let mut rows = vec![Word::default(); 64 * down * across];
        let read = |(band, rows): (usize, &mut [Word])| read_band(sheet, 64 * band as i32, rows);
        let bands: Vec<_> = rows.par_chunks_mut(64 * across).enumerate().map(read).collect();
        let mut columns = vec![Word::default(); 64 * down * across];
        columns.par_chunks_mut(64 * down).enumerate().for_each(|(block, columns)| {
            for (band, blocks) in bands.iter().enumerate() {
                for (x, &word) in blocks[block].iter().flat_map(|words| words.iter()).enumerate() {
                    columns[x * down + band] = word;
                }
            }
        });
        Self { words: [columns, rows], strides, bounds }
    }

    /// Empty outside the sheet.
    fn line(&self, axis: Axis, at: i32) -> &[Word] {
        let stride = self.strides[axis as usize];
        match axis.span(self.bounds).contains(&at) {
            true => &self.words[axis as usize][at as usize * stride..][..stride],
            false => &[],
        }
    }

    fn clamped(&self, axis: Axis, across: Range<i32>) -> Range<i32> {
        let length = axis.other().length(self.bounds);
        across.start.clamp(0, length)..across.end.clamp(across.start.clamp(0, length), length)
    }

    /// The pixels of art in a part of column or row `at`.
    pub fn count(&self, axis: Axis, at: i32, across: Range<i32>) -> u32 {
        let line = self.line(axis, at);
        let bits = |(index, wanted): (usize, u64)| line.get(index).map_or(0, |it| it.art & wanted);
        words_of(self.clamped(axis, across)).map(|word| bits(word).count_ones()).sum()
    }

    /// Between column or row `at` and the one before it.
    #[inline]
    pub fn crossing(&self, axis: Axis, at: i32, across: Range<i32>) -> Crossing {
        let (before, after) = (self.line(axis, at - 1), self.line(axis, at));
        let mut sums = [0; 7];
        for (index, wanted) in words_of(self.clamped(axis, across)) {
            let [a, b] = [before, after].map(|line| line.get(index).copied().unwrap_or_default());
            if (a.art | b.art) & wanted != 0 {
                let [faint, plain, sharp] = b.steps;
                let bits = [a.art, b.art, a.art & b.art, a.solid & b.solid, faint, plain, sharp];
                for (sum, bits) in sums.iter_mut().zip(bits) {
                    *sum += (bits & wanted).count_ones();
                }
            }
        }
        let [before, after, both, solid, steps @ ..] = sums.map(|sum| sum as f32);
        Crossing { before, after, both, solid, steps }
    }

    /// The smallest rectangle round the art in `area`.
    pub fn trimmed(&self, area: Rect) -> Option<Rect> {
        Axis::BOTH.into_iter().try_fold(area.intersection(self.bounds)?, |rect, axis| {
            let has_art = |&at: &i32| self.count(axis, at, axis.other().span(rect)) > 0;
            let first = axis.span(rect).find(has_art)?;
            Some(axis.with_span(rect, first..axis.span(rect).rfind(has_art)? + 1))
        })
    }

    /// The pixels of art in `area`, estimated from some of its rows if it has many.
    pub fn art_in(&self, area: Rect) -> f32 {
        let rows = area.rows().step_by(area.height as usize / 32 + 1);
        let share = area.height as f32 / rows.len().max(1) as f32;
        rows.map(|y| self.count(Axis::Y, y, area.columns())).sum::<u32>() as f32 * share
    }
}

/// Fills in 64 rows, and gives the same pixels as blocks of 64 columns where there is any art.
fn read_band(sheet: &Sheet, top: i32, rows: &mut [Word]) -> Vec<Option<Box<[Word; 64]>>> {
    let stride = rows.len() / 64;
    let mut blocks = vec![None; stride];
    for y in top..(top + 64).min(sheet.bounds().height) {
        let (row, mask) = (sheet.row(y), sheet.mask.row(y));
        let (row_above, mask_above) = (sheet.row((y - 1).max(0)), sheet.mask.row((y - 1).max(0)));
        for index in (0..stride).filter(|&index| mask[index] != 0) {
            let span = 64 * index..(64 * index + 64).min(row.len());
            let (art, here) = (mask[index], &row[span.clone()]);
            let solid = art & bits(&levels(here, here, |pixel, _| pixel[3]), SOLID - 1);
            let steps = |other: &[Pixel], here: &[Pixel], shift: u32, has_art: u64| {
                let changes = levels(here, other, change);
                STEPS.map(|step| bits(&changes, step) << shift & art & has_art)
            };
            let down = steps(&row_above[span.clone()], here, 0, mask_above[index]);
            rows[(y - top) as usize * stride + index] = Word { art, solid, steps: down };
            let across = match index {
                0 => steps(here, &here[1..], 1, art << 1),
                _ => steps(&row[span.start - 1..], here, 0, art << 1 | mask[index - 1] >> 63),
            };
            let block = blocks[index].get_or_insert_with(|| Box::new([Word::default(); 64]));
            block[(y - top) as usize] = Word { art, solid, steps: across };
        }
    }
    for block in blocks.iter_mut().flatten() {
        transpose(block);
    }
    blocks
}

#[inline]
fn change(a: Pixel, b: Pixel) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

/// Shaped, like `bits`, so that the compiler vectorises it.
#[inline]
fn levels(a: &[Pixel], b: &[Pixel], level: impl Fn(Pixel, Pixel) -> u8) -> [u8; 64] {
    let mut levels = [0; 64];
    for (slot, (&a, &b)) in levels.iter_mut().zip(a.iter().zip(b)) {
        *slot = level(a, b);
    }
    levels
}

#[inline]
fn bits(levels: &[u8; 64], above: u8) -> u64 {
    // Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = levels.map(|level| u8::from(level > above));
    let eights = flags.as_chunks().0.iter();
    eights.rfold(0, |word, &eight| word << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56)
}

/// Swaps ever smaller squares of bits across the diagonal.
fn transpose(block: &mut [Word; 64]) {
    let (mut side, mut lower) = (32, u64::MAX >> 32);
    while side > 0 {
        for pair in block.chunks_mut(2 * side) {
            let (upper_rows, lower_rows) = pair.split_at_mut(side);
            for (a, b) in upper_rows.iter_mut().zip(lower_rows) {
                let swap = |a: &mut u64, b: &mut u64| {
                    let differing = (*a >> side ^ *b) & lower;
                    (*a, *b) = (*a ^ differing << side, *b ^ differing);
                };
                swap(&mut a.art, &mut b.art);
                swap(&mut a.solid, &mut b.solid);
                a.steps.iter_mut().zip(&mut b.steps).for_each(|(a, b)| swap(a, b));
            }
        }
        side /= 2;
        lower ^= lower << side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transposed_block_has_each_bit_across_the_diagonal() {
        let mut random = fastrand::Rng::with_seed(1);
        let rows = [(); 64].map(|()| Word { art: random.u64(..), ..Word::default() });
        let mut columns = rows;
        transpose(&mut columns);
        for (x, y) in Rect::new(0, 0, 64, 64).points() {
            assert_eq!(rows[y as usize].art >> x & 1, columns[x as usize].art >> y & 1);
        }
    }
}
