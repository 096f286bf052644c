//! What the art does at each boundary between two columns, or two rows.

use super::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::{Interest, Pixel, premultiplied};
use rayon::prelude::*;
use std::ops::Range;

/// A mean change of colour up to this is shading or compression noise, never a seam.
const SHADING: f32 = 4.0;
/// The rows that one thread takes at a time.
const BAND_HEIGHT: usize = 256;

/// Entry `n` is about the boundary just before line `start + n`.
pub(super) struct Profile {
    start: i32,
    /// The share of the boundary that art crosses, weighted by alpha.
    flow: Vec<f32>,
    /// The mean change of colour along the boundary, where there is art on either side.
    jump: Vec<f32>,
}

impl Profile {
    /// Looks along at most `samples` lines of `rect`.
    pub fn of(sheet: &Sheet, rect: Rect, axis: Axis, samples: i32) -> Self {
        let across = axis.other().span(rect);
        let count = samples.min(across.len() as i32);
        // The golden ratio scatters the samples, so that they can't fall in step with a grid.
        let scatter = |n: i32| (n as f32 + (n as f32 * 0.618).fract()) / count as f32;
        let offsets = (0..count).map(|n| match count == across.len() as i32 {
            true => n,
            false => (scatter(n) * across.len() as f32) as i32,
        });
        let lines: Vec<_> =
            offsets.map(|offset| (across.start + offset).min(across.end - 1)).collect();

        let mut sums = vec![Sums::default(); axis.length(rect) as usize + 1];
        match axis {
            Axis::X => sum_between_columns(sheet, rect, &lines, &mut sums),
            Axis::Y => sums.par_chunks_mut(BAND_HEIGHT).enumerate().for_each(|(band, sums)| {
                sum_between_rows(sheet, rect, &lines, rect.y + (band * BAND_HEIGHT) as i32, sums)
            }),
        }
        Self {
            start: axis.span(rect).start,
            flow: sums.iter().map(|sums| sums.flow as f32 / (255 * count) as f32).collect(),
            jump: sums.iter().map(|sums| sums.jump as f32 / sums.pairs.max(1) as f32).collect(),
        }
    }

    fn indices(&self, span: Range<i32>) -> Range<usize> {
        let index = |at: i32| (at - self.start).clamp(0, self.flow.len() as i32) as usize;
        index(span.start)..index(span.end.max(span.start))
    }

    pub fn flows(&self, span: Range<i32>) -> &[f32] {
        &self.flow[self.indices(span)]
    }

    pub fn jumps(&self, span: Range<i32>) -> &[f32] {
        &self.jump[self.indices(span)]
    }

    /// What is usual inside a cell, clear of a frame that it may have.
    pub fn inside(&self, cell: Range<i32>) -> Inside {
        let rim = (cell.len() as i32 / 6).max(2);
        let middle = cell.start + rim..cell.end - rim + 1;
        Inside {
            flow: quantile(self.flows(middle.clone()), 0.75),
            jump: quantile(self.jumps(middle), 0.9),
        }
    }

    /// The cleanest boundary within `slack` of `at`, and how much the art continues across it:
    /// from 0 at a gap or a sharp seam, to about 1 where it is as inside a cell.
    pub fn cleanest(&self, at: i32, slack: i32, inside: Inside) -> (i32, f32) {
        let continuity = |index: usize| {
            let crossing = self.flow[index] / inside.flow.max(f32::EPSILON);
            crossing.min(1.0) * inside.sameness(self.jump[index])
        };
        let tried = self.indices(at - slack..at + slack + 1);
        let tried = tried.map(|index| (self.start + index as i32, continuity(index)));
        let cost =
            |&(found, continuity): &(i32, f32)| continuity + 0.01 * (found - at).abs() as f32;
        tried.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or((at, 0.0))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Inside {
    pub flow: f32,
    pub jump: f32,
}

impl Inside {
    /// From 1 for a change of colour that is usual here, down to 0 for a far sharper one.
    pub fn sameness(self, jump: f32) -> f32 {
        ((self.jump + SHADING) / jump.max(f32::EPSILON)).min(1.0)
    }

    /// For the boundary between two cells.
    pub fn between(self, other: Self) -> Self {
        Self { flow: self.flow.min(other.flow), jump: (self.jump + other.jump) / 2.0 }
    }
}

pub(super) fn quantile(values: &[f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.to_vec().select_nth_unstable_by(rank, f32::total_cmp).1
}

fn sum_between_columns(sheet: &Sheet, rect: Rect, rows: &[i32], sums: &mut [Sums]) {
    let mut looks = Vec::new();
    for &y in rows {
        let pixels = &sheet.row(y)[rect.x as usize..rect.right() as usize];
        looks.clear();
        looks.push(Look::default());
        looks.extend(pixels.iter().map(|&pixel| Look::of(pixel, sheet.interest)));
        for (sums, (&before, &here)) in sums.iter_mut().zip(looks.iter().zip(&looks[1..])) {
            sums.add(before, here);
        }
    }
}

/// `sums` begin with the boundary above row `top`.
fn sum_between_rows(sheet: &Sheet, rect: Rect, columns: &[i32], top: i32, sums: &mut [Sums]) {
    let mut pixels = vec![[0; 4]; columns.len()];
    let mut read = |y: i32, looks: &mut [Look]| {
        // Fetched in a loop of their own, the pixels' cache misses overlap.
        let row = sheet.row(y);
        pixels.iter_mut().zip(columns).for_each(|(pixel, &x)| *pixel = row[x as usize]);
        looks
            .iter_mut()
            .zip(&pixels)
            .for_each(|(look, &pixel)| *look = Look::of(pixel, sheet.interest));
    };
    let [mut above, mut here] = [(); 2].map(|()| vec![Look::default(); columns.len()]);
    if top > rect.y {
        read(top - 1, &mut above);
    }
    for (sums, y) in sums.iter_mut().zip(top..rect.bottom()) {
        read(y, &mut here);
        above.iter().zip(&here).for_each(|(&before, &here)| sums.add(before, here));
        std::mem::swap(&mut above, &mut here);
    }
}

#[derive(Clone, Copy, Default)]
struct Sums {
    flow: u32,
    jump: u32,
    pairs: u32,
}

impl Sums {
    /// Has no branch, so that it vectorises.
    #[inline]
    fn add(&mut self, before: Look, here: Look) {
        let channel = |look: Look, n: u32| (look.colour >> (8 * n)) as u8;
        let jump = (0..4).map(|n| channel(before, n).abs_diff(channel(here, n))).fold(0, u8::max);
        let has_art = u32::from(before.weight | here.weight != 0);
        self.flow += before.weight.min(here.weight);
        self.jump += u32::from(jump) & has_art.wrapping_neg();
        self.pairs += has_art;
    }
}

#[derive(Clone, Copy, Default)]
struct Look {
    /// Premultiplied, with red in the lowest byte.
    colour: u32,
    /// The alpha of art; 0 for the background.
    weight: u32,
}

impl Look {
    #[inline]
    fn of(pixel: Pixel, interest: Interest) -> Self {
        let weight = u32::from(pixel[3]) * u32::from(interest.includes(pixel));
        Self { colour: u32::from_le_bytes(premultiplied(pixel)), weight }
    }
}
