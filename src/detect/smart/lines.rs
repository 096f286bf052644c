//! The sheet as bits, by rows and by columns, so that any line of it is measured in a few steps.

use crate::base::{Cancelled, Progress};
use crate::detect::sheet::{SOLID, Sheet};
use crate::geometry::{Axis, Rect};
use crate::texture::mask::words_of;
use crate::texture::{Mask, Pixel};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::OnceLock;

/// Changes of colour above these are a faint, a plain and a sharp step.
const STEPS: [u8; 3] = [3, 16, 56];

/// A longer stretch of a line is measured from running totals.
const FEW_WORDS: usize = 4;
/// The fields of a [`Crossing`], in their order.
type Counts = [u16; 7];

/// How many ways [`Lines::even_art`] has.
pub const LEVELS: u8 = 4;

/// 64 pixels of a line.
#[derive(Clone, Copy, Default)]
struct Word {
    art: u64,
    solid: u64,
    /// Where the colour changes from the line before, with art on both.
    steps: [u64; 3],
}

impl Word {
    const CLEAR: Self = Self { art: 0, solid: 0, steps: [0; 3] };

    #[inline]
    fn meeting(&self, next: &Self, wanted: u64) -> Counts {
        if (self.art | next.art) & wanted == 0 {
            return Counts::default();
        }
        let [faint, plain, sharp] = next.steps;
        let (both, solid) = (self.art & next.art, self.solid & next.solid);
        // An even number of them is vectorised.
        let all = [self.art, next.art, both, solid, faint, plain, sharp, 0];
        let counts = all.map(|bits| u64::from((bits & wanted).count_ones()));
        std::array::from_fn(|n| counts[n] as u16)
    }
}

#[inline]
fn sum(a: Counts, b: Counts) -> Counts {
    std::array::from_fn(|n| a[n] + b[n])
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
    /// For each line, the counts before each of its words.
    totals: [Vec<OnceLock<Vec<Counts>>>; 2],
    strides: [usize; 2],
    pub bounds: Rect,
}

impl Lines {
    pub fn of(sheet: &Sheet, progress: &Progress) -> Result<Self, Cancelled> {
        let bounds = sheet.bounds();
        let strides = [bounds.height, bounds.width].map(|length| (length as usize).div_ceil(64));
        let [down, across] = strides;
        let mut rows = vec![Word::default(); 64 * down * across];
        let read = |(band, rows): (usize, &mut [Word])| {
            progress.check().map(|()| read_band(sheet, 64 * band as i32, rows))
        };
        let bands = rows
            .par_chunks_mut(64 * across)
            .enumerate()
            .map(read)
            .collect::<Result<Vec<_>, _>>()?;
        let mut columns = vec![Word::default(); 64 * down * across];
        columns.par_chunks_mut(64 * down).enumerate().for_each(|(block, columns)| {
            for (band, blocks) in bands.iter().enumerate() {
                for (x, &word) in blocks[block].iter().flat_map(|words| words.iter()).enumerate() {
                    columns[x * down + band] = word;
                }
            }
        });
        let totals =
            [bounds.width, bounds.height].map(|lines| vec![OnceLock::new(); lines as usize]);
        Ok(Self { words: [columns, rows], totals, strides, bounds })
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
        if across.len() > 64 * 2 * FEW_WORDS && axis.span(self.bounds).contains(&at) {
            return self.crossing(axis, at, across).after as u32;
        }
        let line = self.line(axis, at);
        let bits = |(index, wanted): (usize, u64)| line.get(index).map_or(0, |it| it.art & wanted);
        words_of(self.clamped(axis, across)).map(|word| bits(word).count_ones()).sum()
    }

    /// Between column or row `at` and the one before it.
    #[inline]
    pub fn crossing(&self, axis: Axis, at: i32, across: Range<i32>) -> Crossing {
        let (before, after) = (self.line(axis, at - 1), self.line(axis, at));
        let counts = |index: usize, wanted: u64| {
            let [a, b] = [before, after].map(|line| line.get(index).unwrap_or(&Word::CLEAR));
            a.meeting(b, wanted)
        };
        let across = self.clamped(axis, across);
        let mut sums = Counts::default();
        match self.totals[axis as usize].get(at as usize) {
            Some(totals) if across.len() > 64 * FEW_WORDS => {
                let totals = totals.get_or_init(|| {
                    let mut totals = vec![Counts::default(); after.len() + 1];
                    for index in 0..after.len() {
                        totals[index + 1] = sum(totals[index], counts(index, u64::MAX));
                    }
                    totals
                });
                let [to_start, to_end] = [across.start as usize, across.end as usize]
                    .map(|end| sum(totals[end / 64], counts(end / 64, (1 << (end % 64)) - 1)));
                sums = std::array::from_fn(|n| to_end[n] - to_start[n]);
            }
            _ => {
                words_of(across).for_each(|(index, wanted)| sums = sum(sums, counts(index, wanted)))
            }
        }
        let [before, after, both, solid, steps @ ..] = sums.map(f32::from);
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

    /// The art in `area` that is solid, at level 0, or else has no sharp, no plain or not even a
    /// faint step from the pixels before it. The mask begins at the column that comes with it.
    pub fn even_art(&self, area: Rect, level: u8) -> (Mask, i32) {
        let [left, top] = [area.x, area.y].map(|edge| edge / 64 * 64);
        let even = |word: &Word| match level {
            0 => word.solid,
            _ => word.art & !word.steps[usize::from(LEVELS - 1 - level)],
        };
        let blocks = (area.right() - left + 63) as usize / 64;
        let mut across = Vec::new();
        for y in (top..area.bottom()).step_by(64) {
            for x in (left..area.right()).step_by(64) {
                let word = |n: usize| self.line(Axis::X, x + n as i32).get(y as usize / 64);
                let mut block = std::array::from_fn(|n| word(n).map_or(0, even));
                transpose(&mut block);
                across.push(block);
            }
        }
        let mask = Mask::from_rows(area.right() - left, area.height, |y, bits| {
            let (row, below_top) = (self.line(Axis::Y, area.y + y), (area.y + y - top) as usize);
            for (block, (index, wanted)) in words_of(area.columns()).enumerate() {
                let across = across[below_top / 64 * blocks + block][below_top % 64];
                bits[block] = even(&row[index]) & across & wanted;
            }
        });
        (mask, left)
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
        let planes: [fn(&mut Word) -> &mut u64; 5] = [
            |word| &mut word.art,
            |word| &mut word.solid,
            |word| &mut word.steps[0],
            |word| &mut word.steps[1],
            |word| &mut word.steps[2],
        ];
        for plane in planes {
            let mut bits = block.each_mut().map(|word| *plane(word));
            transpose(&mut bits);
            block.iter_mut().zip(bits).for_each(|(word, bits)| *plane(word) = bits);
        }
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
fn transpose(block: &mut [u64; 64]) {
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
