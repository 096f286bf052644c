//! The sheet as bits, by rows and by columns, so that any line of it is measured in a few steps.

mod read;
mod strips;

use crate::base::{Cancelled, Progress, with_avx2};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::Mask;
use crate::texture::mask::words_of;
use std::ops::Range;
use strips::{Counts, Strips, Word};

/// How many ways [`LineCounts::even_art`] has.
pub const LEVELS: u8 = 4;

/// What happens where one line meets the one before it, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    pub before: f32,
    pub after: f32,
    pub both: f32,
    pub solid: f32,
    pub steps: [f32; 3],
}

impl Crossing {
    #[inline(always)]
    fn of(counts: Counts) -> Self {
        let [before, after, both, solid, steps @ .., _] = counts.map(f32::from);
        Self { before, after, both, solid, steps }
    }

    /// How much art goes on across. Faint pixels and changes of colour hold less.
    #[inline(always)]
    pub fn continuity(&self) -> f32 {
        let [faint, plain, sharp] = self.steps;
        let smooth = 1.0 - (0.35 * faint + 0.35 * plain + 0.25 * sharp) / self.both.max(1.0);
        (0.3 * self.both + 0.7 * self.solid) * smooth
    }
}

pub struct LineCounts {
    /// Of the columns, and of the rows.
    strips: [Strips; 2],
    pub bounds: Rect,
}

impl LineCounts {
    pub fn of(sheet: &Sheet, progress: &Progress) -> Result<Self, Cancelled> {
        Ok(Self { strips: read::strips(sheet, progress)?, bounds: sheet.bounds() })
    }

    /// All zero outside the sheet.
    #[inline(always)]
    fn counts(&self, axis: Axis, at: i32, across: Range<i32>) -> Counts {
        let across = across.start.max(0)..across.end.min(axis.other().length(self.bounds));
        if across.is_empty() || at < 0 || at > axis.length(self.bounds) {
            return Counts::default();
        }
        self.strips[axis as usize].stretch(across).counts(at as usize)
    }

    /// The pixels of art in a part of column or row `at`.
    pub fn count(&self, axis: Axis, at: i32, across: Range<i32>) -> u32 {
        with_avx2(
            #[inline(always)]
            || self.counts(axis, at, across)[1].into(),
        )
    }

    /// Between column or row `at` and the one before it.
    pub fn crossing(&self, axis: Axis, at: i32, across: Range<i32>) -> Crossing {
        with_avx2(
            #[inline(always)]
            || Crossing::of(self.counts(axis, at, across)),
        )
    }

    /// Before each column or row of `rect`, which lies inside the sheet.
    pub fn crossings(&self, axis: Axis, rect: Rect) -> Vec<Crossing> {
        let stretch = self.strips[axis as usize].stretch(axis.other().span(rect));
        let mut crossings = vec![Crossing::default(); axis.length(rect) as usize];
        with_avx2(
            #[inline(always)]
            || {
                for (crossing, at) in crossings.iter_mut().zip(axis.span(rect)) {
                    *crossing = Crossing::of(stretch.counts(at as usize));
                }
            },
        );
        crossings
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
        let [columns, rows] = &self.strips;
        let blocks = (area.right() - left + 63) as usize / 64;
        let mut across = Vec::new();
        for y in (top..area.bottom()).step_by(64) {
            for x in (left..area.right()).step_by(64) {
                let word = |n: usize| columns.word(y as usize / 64, x + n as i32);
                let mut block = std::array::from_fn(|n| even(word(n)));
                read::transpose(&mut block);
                across.push(block);
            }
        }
        let mask = Mask::from_rows(area.right() - left, area.height, |y, bits| {
            let below_top = (area.y + y - top) as usize;
            for (block, (index, wanted)) in words_of(area.columns()).enumerate() {
                let across = across[below_top / 64 * blocks + block][below_top % 64];
                bits[block] = even(rows.word(index, area.y + y)) & across & wanted;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::detect::sheet::SOLID;
    use crate::detect::{Settings, backdrop};
    use crate::texture::{Pixel, Texture};

    fn by_pixels(sheet: &Sheet, axis: Axis, at: i32, across: Range<i32>) -> Crossing {
        let art = |at: i32, along: i32| {
            let (x, y) = if axis == Axis::X { (at, along) } else { (along, at) };
            sheet.mask.get(x, y).then(|| sheet.pixel(x, y))
        };
        let change = |a: Pixel, b: Pixel| (0..4).map(|n| a[n].abs_diff(b[n])).max().unwrap();
        let mut sums = Crossing::default();
        for (before, after) in across.map(|along| (art(at - 1, along), art(at, along))) {
            sums.before += f32::from(before.is_some());
            sums.after += f32::from(after.is_some());
            if let (Some(a), Some(b)) = (before, after) {
                sums.both += 1.0;
                sums.solid += f32::from(a[3].min(b[3]) >= SOLID);
                (0..3).for_each(|n| sums.steps[n] += f32::from(change(a, b) > read::STEPS[n]));
            }
        }
        sums
    }

    #[test]
    fn every_measure_of_a_line_agrees_with_its_pixels() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height) in [(1, 1), (64, 128), (65, 63), (300, 193)] {
            let mut pixel = |_| {
                let level = random.u8(..4).pow(4);
                [level, 0, random.u8(..8), [0, SOLID - 1, SOLID, 255][random.usize(..4)]]
            };
            let rgba = (0..width * height).flat_map(&mut pixel).collect();
            let texture = Texture::from_rgba(width, height, rgba).unwrap();
            let separation = backdrop::separate(&texture, &Settings::default());
            let sheet = Sheet::new(&texture, texture.bounds(), &separation);
            let lines = LineCounts::of(&sheet, &Progress::default()).unwrap();
            for axis in Axis::BOTH {
                let length = axis.other().length(sheet.bounds());
                for at in -2..axis.length(sheet.bounds()) + 3 {
                    let start = random.i32(-5..length + 5);
                    let across = start..random.i32(start..length + 10);
                    let expected = by_pixels(&sheet, axis, at, across.clone());
                    assert_eq!(lines.crossing(axis, at, across.clone()), expected);
                    assert_eq!(lines.count(axis, at, across) as f32, expected.after);
                }
                let whole =
                    axis.span(sheet.bounds()).map(|at| by_pixels(&sheet, axis, at, 0..length));
                assert_eq!(lines.crossings(axis, sheet.bounds()), Vec::from_iter(whole));
            }
        }
    }
}
