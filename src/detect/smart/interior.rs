//! The inside of a box along one axis: where it could be cut, and how cleanly.

use super::line_counts::{Crossing, LineCounts};
use crate::base::with_avx2;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const PITCHES: Range<usize> = 5..513;

/// Equal parts: a cut at `first` and every `pitch` lines after it.
#[derive(Clone, Copy, Default)]
pub struct Repeat {
    pub first: usize,
    pub pitch: usize,
    pub cuts: usize,
    pub score: f32,
}

#[derive(Default)]
pub struct Interior {
    /// For the boundary before each line: near 0 where the art goes on, and 1 or more in a gap.
    pub score: Vec<f32>,
    pub art: f32,
    pub solid: f32,
    /// The shares of its art that lie at a faint, a plain and a sharp step.
    pub steps: [f32; 3],
    /// The share of its art that goes on in the next line.
    pub thickness: f32,
    pub gaps: f32,
    pub widest_gap: f32,
    /// From 0 for art that is spread alike from both ends, to 1.
    pub lopsidedness: f32,
    /// The least continuity in its middle half, over its greatest.
    pub waist: f32,
}

impl Interior {
    pub fn of(lines: &LineCounts, rect: Rect, axis: Axis) -> Self {
        let crossings = lines.crossings(axis, rect);
        with_avx2(
            #[inline(always)]
            || Self::from_crossings(&crossings),
        )
    }

    #[inline(always)]
    fn from_crossings(crossings: &[Crossing]) -> Self {
        let (mut interior, length) = (Self::default(), crossings.len());
        let (mut continuities, mut counts) = (vec![0.0; length], vec![crossings[0].after; length]);
        let mut both = 0.0_f32;
        for at in 1..length {
            let crossing = &crossings[at];
            both += crossing.both;
            interior.solid += crossing.solid;
            (0..3).for_each(|n| interior.steps[n] += crossing.steps[n]);
            (continuities[at], counts[at]) = (crossing.continuity(), crossing.after);
        }
        interior.art = counts.iter().sum();
        interior.thickness = both / interior.art.max(1.0);
        interior.solid /= both.max(1.0);
        interior.steps = interior.steps.map(|steps| steps / both.max(1.0));
        let unevenness: f32 =
            counts.iter().zip(counts.iter().rev()).map(|(a, b)| (a - b).abs()).sum();
        interior.lopsidedness = unevenness / (2.0 * interior.art).max(1.0);
        let most = continuities.iter().copied().fold(0.01, greater);
        let middle = &continuities[(length / 4 + 1).min(length)..length - length / 4];
        interior.waist = middle.iter().copied().fold(most, lesser) / most;
        interior.score = score(&continuities, &counts);
        let mut start = 0;
        for stretch in counts.chunk_by(|a, b| (*a == 0.0) == (*b == 0.0)) {
            if stretch[0] == 0.0 {
                let width = stretch.len() as f32;
                interior.gaps += 1.0;
                interior.widest_gap = interior.widest_gap.max(width);
                let end = (start + stretch.len() + 1).min(length);
                interior.score[start..end].fill(1.0 + 0.3 * width / (width + 6.0));
            }
            start += stretch.len();
        }
        interior
    }

    /// The lines at which it is easier to cut than nearby, easiest first.
    pub fn cuts(&self, least: f32) -> Vec<(usize, f32)> {
        let score = &self.score;
        let is_peak = |&at: &usize| {
            score[at] >= least
                && score[at.saturating_sub(2)..at].iter().all(|&other| other < score[at])
                && score[at + 1..].iter().take(2).all(|&other| other <= score[at])
        };
        let mut cuts: Vec<_> = (1..score.len()).filter(is_peak).map(|at| (at, score[at])).collect();
        cuts.sort_by(|a, b| b.1.total_cmp(&a.1));
        cuts
    }

    /// The best equal parts for each number of cuts, best first. The first and the last part may
    /// be a little short, since the box is tight round the art.
    pub fn repeats(&self) -> Vec<Repeat> {
        let length = self.score.len();
        let mut best: Vec<Repeat> = Vec::new();
        for pitch in PITCHES.take_while(|pitch| 3 * pitch <= 2 * length) {
            for first in (pitch - pitch / 3..=pitch).filter(|&first| self.score[first] > 0.25) {
                let last_part = (length - first - 1) % pitch + 1;
                if 3 * last_part < 2 * pitch {
                    continue;
                }
                let cuts = (length - first - 1) / pitch + 1;
                let scores = self.score[first..].iter().step_by(pitch);
                let (sum, least) = scores
                    .fold((0.0, 1.0_f32), |(sum, least), &it| (sum + it.min(1.0), least.min(it)));
                let shortfall = (2 * pitch - first - last_part) as f32 / pitch as f32;
                let score =
                    0.7 * sum / cuts as f32 + 0.3 * least - 0.1 * shortfall - 0.15 / cuts as f32;
                let repeat = Repeat { first, pitch, cuts, score };
                match best.iter_mut().rfind(|other| other.cuts == cuts) {
                    Some(other) if other.score < score => *other = repeat,
                    Some(_) => {}
                    None => best.push(repeat),
                }
            }
        }
        best.sort_by(|a, b| b.score.total_cmp(&a.score));
        best
    }
}

/// A boundary is easy to cut if it continuities less than its own art could, less than the three
/// boundaries on each side, and less than the art on either side of it does at its strongest.
#[inline(always)]
fn score(continuities: &[f32], counts: &[f32]) -> Vec<f32> {
    let length = continuities.len();
    let (mut before, mut after) = (vec![0.0; length], vec![0.0; length]);
    let (mut from_start, mut from_end) = (0.0, 0.0);
    for (at, back) in (0..length).zip((0..length).rev()) {
        (before[at], after[back]) = (from_start, from_end);
        (from_start, from_end) =
            (greater(from_start, continuities[at]), greater(from_end, continuities[back]));
    }
    let mut score = vec![0.0; length];
    // No cut leaves less than three lines, unless it runs through a gap. The padding gives the last
    // that may be made as many neighbours as the others have.
    let padded = [continuities, &[0.0]].concat();
    for (around, at) in padded.array_windows().zip(3..length) {
        let [a, b, c, continuity, d, e, f] = *around;
        let near = lesser(greater(greater(a, b), c), greater(greater(d, e), f));
        let drop = |from: f32| 1.0 - continuity / greater(from, continuity);
        let own_art = greater(counts[at], counts[at - 1]);
        score[at] = (drop(own_art) + drop(near) + drop(lesser(before[at], after[at]))) / 3.0;
    }
    for (score, &continuity) in score.iter_mut().zip(continuities).skip(1) {
        *score = if continuity == 0.0 { 1.0 } else { *score };
    }
    score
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
