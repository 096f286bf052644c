//! The inside of a box along one axis: where it could be cut, and how cleanly.

use super::lines::{Crossing, Lines};
use crate::base::with_modern_instructions;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const PITCHES: Range<usize> = 5..513;

/// Equal parts: a cut at `first` and every `pitch` lines after it.
#[derive(Clone, Copy, Default)]
pub struct Repeat {
    pub first: usize,
    pub pitch: usize,
    pub cuts: usize,
    pub ease: f32,
}

#[derive(Default)]
pub struct Interior {
    /// For the boundary before each line: near 0 where the art goes on, and 1 or more in a gap.
    pub ease: Vec<f32>,
    pub art: f32,
    pub solid: f32,
    /// The shares of its art that lie at a faint, a plain and a sharp step.
    pub steps: [f32; 3],
    pub gaps: f32,
    pub widest_gap: f32,
    /// From 0 for art that is spread alike from both ends, to 1.
    pub lopsidedness: f32,
    /// The least tie in its middle half, over its greatest.
    pub waist: f32,
}

impl Interior {
    pub fn of(lines: &Lines, rect: Rect, axis: Axis) -> Self {
        let crossings = lines.crossings(axis, rect);
        with_modern_instructions(
            #[inline(always)]
            || Self::from_crossings(&crossings),
        )
    }

    #[inline(always)]
    fn from_crossings(crossings: &[Crossing]) -> Self {
        let (mut interior, length) = (Self::default(), crossings.len());
        let (mut ties, mut counts) = (vec![0.0; length], vec![crossings[0].after; length]);
        let mut both = 0.0_f32;
        for at in 1..length {
            let crossing = &crossings[at];
            both += crossing.both;
            interior.solid += crossing.solid;
            (0..3).for_each(|n| interior.steps[n] += crossing.steps[n]);
            (ties[at], counts[at]) = (crossing.tie(), crossing.after);
        }
        interior.art = counts.iter().sum();
        interior.solid /= both.max(1.0);
        interior.steps = interior.steps.map(|steps| steps / both.max(1.0));
        let unevenness: f32 =
            counts.iter().zip(counts.iter().rev()).map(|(a, b)| (a - b).abs()).sum();
        interior.lopsidedness = unevenness / (2.0 * interior.art).max(1.0);
        let most = ties.iter().copied().fold(0.01, greater);
        let middle = &ties[(length / 4 + 1).min(length)..length - length / 4];
        interior.waist = middle.iter().copied().fold(most, lesser) / most;
        interior.ease = ease(&ties, &counts);
        let mut start = 0;
        for stretch in counts.chunk_by(|a, b| (*a == 0.0) == (*b == 0.0)) {
            if stretch[0] == 0.0 {
                let width = stretch.len() as f32;
                interior.gaps += 1.0;
                interior.widest_gap = interior.widest_gap.max(width);
                let end = (start + stretch.len() + 1).min(length);
                interior.ease[start..end].fill(1.0 + 0.3 * width / (width + 6.0));
            }
            start += stretch.len();
        }
        interior
    }

    /// The lines at which it is easier to cut than nearby, easiest first.
    pub fn cuts(&self, least: f32) -> Vec<(usize, f32)> {
        let ease = &self.ease;
        let is_peak = |&at: &usize| {
            ease[at] >= least
                && ease[at.saturating_sub(2)..at].iter().all(|&other| other < ease[at])
                && ease[at + 1..].iter().take(2).all(|&other| other <= ease[at])
        };
        let mut cuts: Vec<_> = (1..ease.len()).filter(is_peak).map(|at| (at, ease[at])).collect();
        cuts.sort_by(|a, b| b.1.total_cmp(&a.1));
        cuts
    }

    /// The best equal parts for each number of cuts, best first. The first and the last part may
    /// be a little short, since the box is tight round the art.
    pub fn repeats(&self) -> Vec<Repeat> {
        let length = self.ease.len();
        let mut best: Vec<Repeat> = Vec::new();
        for pitch in PITCHES.take_while(|pitch| 3 * pitch <= 2 * length) {
            for first in (pitch - pitch / 3..=pitch).filter(|&first| self.ease[first] > 0.25) {
                let last_part = (length - first - 1) % pitch + 1;
                if 3 * last_part < 2 * pitch {
                    continue;
                }
                let cuts = (length - first - 1) / pitch + 1;
                let eases = self.ease[first..].iter().step_by(pitch);
                let (sum, least) = eases
                    .fold((0.0, 1.0_f32), |(sum, least), &it| (sum + it.min(1.0), least.min(it)));
                let shortfall = (2 * pitch - first - last_part) as f32 / pitch as f32;
                let ease =
                    0.7 * sum / cuts as f32 + 0.3 * least - 0.1 * shortfall - 0.15 / cuts as f32;
                let repeat = Repeat { first, pitch, cuts, ease };
                match best.iter_mut().rfind(|other| other.cuts == cuts) {
                    Some(other) if other.ease < ease => *other = repeat,
                    Some(_) => {}
                    None => best.push(repeat),
                }
            }
        }
        best.sort_by(|a, b| b.ease.total_cmp(&a.ease));
        best
    }
}

/// A boundary is easy to cut if it ties less than its own art could, less than the three
/// boundaries on each side, and less than the art on either side of it does at its strongest.
#[inline(always)]
fn ease(ties: &[f32], counts: &[f32]) -> Vec<f32> {
    let length = ties.len();
    let (mut before, mut after) = (vec![0.0; length], vec![0.0; length]);
    let (mut from_start, mut from_end) = (0.0, 0.0);
    for (at, back) in (0..length).zip((0..length).rev()) {
        (before[at], after[back]) = (from_start, from_end);
        (from_start, from_end) = (greater(from_start, ties[at]), greater(from_end, ties[back]));
    }
    let mut ease = vec![0.0; length];
    // No cut leaves less than three lines, unless it runs through a gap. The padding gives the last
    // that may be made as many neighbours as the others have.
    let padded = [ties, &[0.0]].concat();
    for (around, at) in padded.array_windows().zip(3..length) {
        let [a, b, c, tie, d, e, f] = *around;
        let near = lesser(greater(greater(a, b), c), greater(greater(d, e), f));
        let drop = |from: f32| 1.0 - tie / greater(from, tie);
        let own_art = greater(counts[at], counts[at - 1]);
        ease[at] = (drop(own_art) + drop(near) + drop(lesser(before[at], after[at]))) / 3.0;
    }
    for (ease, &tie) in ease.iter_mut().zip(ties).skip(1) {
        *ease = if tie == 0.0 { 1.0 } else { *ease };
    }
    ease
}

/// One instruction, where `f32::max` takes several to look out for NaN.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
