//! What the art does at each boundary between two columns, or two rows.

use super::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::{Pixel, premultiplied};
use std::ops::Range;

/// A mean change of colour up to this is shading or compression noise, never a seam.
const SHADING: f32 = 4.0;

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
        let look = |pixel: Pixel| Look {
            colour: premultiplied(pixel),
            weight: if sheet.interest.includes(pixel) { pixel[3] } else { 0 },
        };

        let mut sums = vec![Sums::default(); axis.length(rect) as usize + 1];
        match axis {
            Axis::X => {
                for &y in &lines {
                    let mut before = Look::default();
                    let row = &sheet.row(y)[rect.x as usize..rect.right() as usize];
                    for (sums, &pixel) in sums.iter_mut().zip(row) {
                        sums.add(&mut before, look(pixel));
                    }
                }
            }
            Axis::Y => {
                let mut before = vec![Look::default(); lines.len()];
                for (sums, y) in sums.iter_mut().zip(rect.rows()) {
                    let row = sheet.row(y);
                    for (before, &x) in before.iter_mut().zip(&lines) {
                        sums.add(before, look(row[x as usize]));
                    }
                }
            }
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

#[derive(Clone, Copy, Default)]
struct Sums {
    flow: u32,
    jump: u32,
    pairs: u32,
}

impl Sums {
    #[inline]
    fn add(&mut self, before: &mut Look, here: Look) {
        if before.weight | here.weight != 0 {
            let jumps = (0..4).map(|n| before.colour[n].abs_diff(here.colour[n]));
            self.flow += u32::from(before.weight.min(here.weight));
            self.jump += u32::from(jumps.fold(0, u8::max));
            self.pairs += 1;
        }
        *before = here;
    }
}

#[derive(Clone, Copy, Default)]
struct Look {
    colour: Pixel,
    /// The alpha of art; 0 for the background.
    weight: u8,
}
