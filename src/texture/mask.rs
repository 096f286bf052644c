//! A bit for each pixel of an area.

use crate::geometry::Rect;
use rayon::prelude::*;
use std::ops::Range;

/// Below this many pixels, handing work to another thread costs more than it saves.
const PIXELS_FOR_THREADS: usize = 1 << 20;
/// Memory delivers this many rows side by side half as fast again as one after another.
const BAND_HEIGHT: usize = 8;

/// One bit for each pixel. Bit 0 of a row's first word is its leftmost pixel, and every row
/// ends in at least one clear bit, so that each run has an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    width: i32,
    height: i32,
    words: Vec<u64>,
}

pub fn words_per_row(width: i32) -> usize {
    width as usize / 64 + 1
}

impl Mask {
    pub fn new(width: i32, height: i32) -> Self {
        let words = vec![0; words_per_row(width) * height as usize];
        Self { width, height, words }
    }

    /// Has `fill` write the words of some rows at a time, on several threads if the mask is large.
    pub fn from_bands(
        width: i32,
        height: i32,
        fill: impl Fn(Range<i32>, &mut [u64]) + Sync,
    ) -> Self {
        let mut mask = Self::new(width, height);
        let stride = words_per_row(width);
        let fill_band = |(band, words): (usize, &mut [u64])| {
            let top = band * BAND_HEIGHT;
            fill(top as i32..(top + words.len() / stride) as i32, words);
        };
        if 64 * mask.words.len() <= PIXELS_FOR_THREADS {
            mask.words.chunks_mut(BAND_HEIGHT * stride).enumerate().for_each(fill_band);
        } else {
            mask.words.par_chunks_mut(BAND_HEIGHT * stride).enumerate().for_each(fill_band);
        }
        mask
    }

    pub fn from_rows(width: i32, height: i32, fill: impl Fn(i32, &mut [u64]) + Sync) -> Self {
        Self::from_bands(width, height, |rows, words| {
            rows.zip(words.chunks_mut(words_per_row(width))).for_each(|(y, row)| fill(y, row));
        })
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn row(&self, y: i32) -> &[u64] {
        let stride = words_per_row(self.width);
        &self.words[y as usize * stride..][..stride]
    }

    fn row_mut(&mut self, y: i32) -> &mut [u64] {
        let stride = words_per_row(self.width);
        &mut self.words[y as usize * stride..][..stride]
    }

    /// Pixels outside the mask are clear.
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.bounds().contains(x, y) && self.row(y)[x as usize / 64] >> (x % 64) & 1 == 1
    }

    /// `area` lies inside the mask.
    #[inline]
    pub fn set(&mut self, area: Rect) {
        // The canvas sets a tiny area for each of many boxes, and most of those lie in one word.
        if (1..=64 - area.x % 64).contains(&area.width) {
            let (stride, bits) = (words_per_row(self.width), u64::MAX >> (64 - area.width));
            for y in area.rows() {
                self.words[y as usize * stride + area.x as usize / 64] |= bits << (area.x % 64);
            }
            return;
        }
        for y in area.rows() {
            set_bits(self.row_mut(y), area.columns());
        }
    }

    pub fn clear(&mut self, area: Rect) {
        let Some(area) = area.intersection(self.bounds()) else { return };
        for y in area.rows() {
            clear_bits(self.row_mut(y), area.columns());
        }
    }

    /// How many bits are set in a part of a row.
    pub fn count(&self, y: i32, columns: Range<i32>) -> i32 {
        let row = self.row(y);
        words_of(columns).map(|(index, wanted)| (row[index] & wanted).count_ones() as i32).sum()
    }

    /// The smallest rectangle round the set bits in `area`.
    pub fn content(&self, area: Rect) -> Option<Rect> {
        let area = area.intersection(self.bounds())?;
        let has_bits = |&y: &i32| {
            words_of(area.columns()).any(|(index, wanted)| self.row(y)[index] & wanted != 0)
        };
        let (top, last) = (area.rows().find(has_bits)?, area.rows().rfind(has_bits)?);
        let used = |(index, wanted): (usize, u64)| {
            let bits = (top..last + 1).fold(0, |bits, y| bits | self.row(y)[index]) & wanted;
            (bits != 0).then_some((64 * index as i32, bits))
        };
        let (x, bits) = words_of(area.columns()).find_map(used)?;
        let left = x + bits.trailing_zeros() as i32;
        let (x, bits) = words_of(area.columns()).rev().find_map(used)?;
        Some(Rect::from_edges(left, top, x + 64 - bits.leading_zeros() as i32, last + 1))
    }

    /// The stretches of set bits in a row, from the left.
    pub fn runs(&self, y: i32) -> impl Iterator<Item = Range<i32>> {
        runs(self.row(y))
    }

    /// The part in `area`, which lies inside the mask.
    pub fn cropped(&self, area: Rect) -> Self {
        Self::from_rows(area.width, area.height, |y, bits| {
            let parts = self
                .runs(area.y + y)
                .map(|run| (run.start - area.x).max(0)..(run.end - area.x).min(area.width));
            parts.filter(|part| !part.is_empty()).for_each(|part| set_bits(bits, part));
        })
    }

    /// The bits that are not set in `other`, which has the same size.
    pub fn without(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(own, other)| own & !other).collect();
        Self { words, ..*self }
    }

    pub fn inverted(&self) -> Self {
        let mut full = Self::new(self.width, self.height);
        full.set(self.bounds());
        full.without(self)
    }

    /// The mask with its rows as columns.
    pub fn transposed(&self) -> Self {
        let mut turned = Self::new(self.height, self.width);
        for y in 0..self.height {
            for x in self.runs(y).flatten() {
                turned.row_mut(x)[y as usize / 64] |= 1 << (y % 64);
            }
        }
        turned
    }

    /// A larger mask in which every pixel also covers `reach` more to its right and below.
    pub fn smeared(&self, reach: i32) -> Self {
        let mut wide = Self::from_rows(self.width + reach, self.height + reach, |y, bits| {
            if y < self.height {
                let mut covered = 0;
                for run in self.runs(y) {
                    set_bits(bits, run.start.max(covered)..run.end + reach);
                    covered = run.end + reach;
                }
            }
        });
        // Each pass doubles the rows that a pixel covers.
        let stride = words_per_row(wide.width);
        let mut covered = 0;
        while covered < reach {
            let step = (covered + 1).min(reach - covered);
            let distance = step as usize * stride;
            for index in (distance..wide.words.len()).rev() {
                wide.words[index] |= wide.words[index - distance];
            }
            covered += step;
        }
        wide
    }
}

/// The stretches of set bits in a row that ends in a clear bit.
pub fn runs(row: &[u64]) -> impl Iterator<Item = Range<i32>> {
    let mut words = row.iter();
    let (mut base, mut edges, mut last_bit) = (-64, 0_u64, 0);
    let mut next_edge = move || {
        while edges == 0 {
            let word = *words.next()?;
            edges = word ^ (word << 1 | last_bit);
            last_bit = word >> 63;
            base += 64;
        }
        let x = base + edges.trailing_zeros() as i32;
        edges &= edges - 1;
        Some(x)
    };
    std::iter::from_fn(move || Some(next_edge()?..next_edge()?))
}

/// A bit for each of up to 64 items, set if it passes. Shaped so that the compiler vectorises it.
#[inline(always)]
pub fn word_from<T: Copy>(items: &[T], passes: impl Fn(T) -> bool) -> u64 {
    // Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    for (flag, &item) in flags.iter_mut().zip(items) {
        *flag = u8::from(passes(item));
    }
    let mut word = 0;
    for (number, &eight) in flags.as_chunks().0.iter().enumerate() {
        word |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (8 * number);
    }
    word
}

pub fn set_bits(row: &mut [u64], columns: Range<i32>) {
    for (index, bits) in words_of(columns) {
        row[index] |= bits;
    }
}

pub fn clear_bits(row: &mut [u64], columns: Range<i32>) {
    for (index, bits) in words_of(columns) {
        row[index] &= !bits;
    }
}

/// Each word that holds some of the columns, with those columns' bits.
#[inline]
pub fn words_of(columns: Range<i32>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    let (start, end) = (columns.start as usize, columns.end as usize);
    (start / 64..end.div_ceil(64)).map(move |index| {
        let from_start = u64::MAX << start.saturating_sub(64 * index);
        let up_to_end = u64::MAX >> (64 * (index + 1)).saturating_sub(end);
        (index, from_start & up_to_end)
    })
}
