//! What the art does at each boundary between two columns, or two rows.

use crate::geometry::{Axis, Rect};
use crate::texture::{Pixel, premultiplied};
use std::ops::Range;

/// The pixels that are read for one profile, and the lines that are read however long they are.
const BUDGET: i32 = 1 << 18;
const FEWEST_SAMPLES: i32 = 48;
/// A change of colour counts for no more than this, so that a long seam outweighs a short outline.
const SHARPEST: u8 = 96;
/// Colours this far apart make a seam.
const SEAM: u8 = 32;

/// Entry `n` is about the boundary just before line `n`.
pub(super) struct Profile {
    /// The lines from the first that holds art to the last.
    pub art: Range<i32>,
    /// The share of the boundary that art crosses, weighted by alpha.
    pub flow: Vec<f32>,
    /// The mean change of colour along the whole boundary.
    pub change: Vec<f32>,
    /// The mean change of colour where art crosses it.
    pub jump: Vec<f32>,
    /// How much art crosses it in much the same colour.
    pub smooth: Vec<f32>,
    /// How much art line `n` has.
    pub fill: Vec<f32>,
    /// Whether line `n` is art of one colour from end to end.
    pub is_rule: Vec<bool>,
}

impl Profile {
    /// `art` is round all of it, and `art_at` gives a clear pixel where there is none.
    pub fn of(bounds: Rect, art: Rect, axis: Axis, art_at: impl Fn(i32, i32) -> Pixel) -> Self {
        let (along, across) = (axis.span(art), axis.other().span(art));
        let samples = scattered(across, (BUDGET / along.len() as i32).max(FEWEST_SAMPLES));
        let mut sums = vec![Sums::default(); axis.length(bounds) as usize + 1];
        let look = |x, y| premultiplied(art_at(x, y));
        let inside = &mut sums[along.start as usize..];
        match axis {
            Axis::X => {
                for &y in &samples {
                    let mut before = [0; 4];
                    for (sums, x) in inside.iter_mut().zip(along.clone()) {
                        let here = look(x, y);
                        sums.add(std::mem::replace(&mut before, here), here);
                    }
                }
            }
            Axis::Y => {
                let [mut above, mut row] = [(); 2].map(|()| vec![[0; 4]; samples.len()]);
                for (sums, y) in inside.iter_mut().zip(along.clone()) {
                    // Fetched in a loop of their own, the pixels' cache misses overlap.
                    row.iter_mut().zip(&samples).for_each(|(here, &x)| *here = look(x, y));
                    above.iter().zip(&row).for_each(|(&before, &here)| sums.add(before, here));
                    std::mem::swap(&mut above, &mut row);
                }
            }
        }
        let count = samples.len() as f32;
        let each = |value: &dyn Fn(&Sums) -> f32| sums.iter().map(value).collect();
        Self {
            art: along,
            flow: each(&|sums| sums.flow as f32 / (255.0 * count)),
            change: each(&|sums| sums.change as f32 / count),
            jump: each(&|sums| sums.jump as f32 / sums.flow.max(1) as f32),
            smooth: each(&|sums| sums.smooth as f32),
            fill: each(&|sums| sums.fill as f32),
            is_rule: sums
                .iter()
                .map(|sums| sums.alike as f32 >= 0.95 * (count - 1.0).max(8.0))
                .collect(),
        }
    }

    pub fn length(&self) -> i32 {
        self.flow.len() as i32 - 1
    }

    /// The entries for those boundaries of `span` that have art somewhere on both sides.
    pub fn inner(&self, span: Range<i32>) -> Range<usize> {
        let start = span.start.clamp(self.art.start + 1, self.art.end);
        start as usize..span.end.clamp(start, self.art.end) as usize
    }
}

/// The golden ratio scatters the samples, so that they can't fall in step with a grid.
fn scattered(span: Range<i32>, count: i32) -> Vec<i32> {
    if count >= span.len() as i32 {
        return span.collect();
    }
    let step = span.len() as f32 / count as f32;
    let offset = |n: i32| ((n as f32 + (n as f32 * 0.618).fract()) * step) as i32;
    (0..count).map(|n| (span.start + offset(n)).min(span.end - 1)).collect()
}

pub(super) fn quantile(values: &[f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.to_vec().select_nth_unstable_by(rank, f32::total_cmp).1
}

/// The sum of every `pitch`th value, for each place at which to begin.
pub(super) fn folded(values: &[f32], pitch: usize) -> Vec<f32> {
    let mut sums = vec![0.0; pitch];
    for cell in values.chunks(pitch) {
        sums.iter_mut().zip(cell).for_each(|(sum, value)| *sum += value);
    }
    sums
}

/// The middle of the longest stretch of least values, which may wrap round the end.
pub(super) fn middle_of_lowest(values: &[f32]) -> usize {
    let least = values.iter().copied().fold(f32::MAX, f32::min);
    let (mut run, mut longest, mut end) = (0, 0, 0);
    for (index, &value) in values.iter().chain(values).enumerate() {
        run = if value <= least { run + 1 } else { 0 };
        if run > longest {
            (longest, end) = (run, index);
        }
    }
    (end - longest / 2) % values.len()
}

#[derive(Clone, Copy, Default)]
struct Sums {
    flow: u32,
    change: u32,
    jump: u32,
    smooth: u32,
    fill: u32,
    /// The samples of art that have the colour of the one before.
    alike: u32,
    last: Pixel,
}

impl Sums {
    #[inline]
    fn add(&mut self, before: Pixel, here: Pixel) {
        let change = (0..4).map(|n| before[n].abs_diff(here[n])).fold(0, u8::max).min(SHARPEST);
        let flow = u32::from(before[3].min(here[3]));
        self.flow += flow;
        self.change += u32::from(change);
        self.jump += u32::from(change) * flow;
        self.smooth += u32::from(SEAM.saturating_sub(change)) * u32::from(flow > 0);
        self.fill += u32::from(here[3] != 0);
        self.alike += u32::from((here == self.last) & (here[3] != 0));
        self.last = here;
    }
}
