//! The inside of a box along one axis: where it could be cut, and how cleanly.

use super::lines::Lines;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

/// No cut leaves less than this on either side, unless it runs through a gap.
const THINNEST: usize = 3;
const PITCHES: Range<usize> = 5..513;
/// A line is compared with those this far to each side.
const NEAR: usize = 3;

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
        let across = axis.other().span(rect);
        let mut interior = Self::default();
        let length = axis.length(rect) as usize;
        let (mut ties, mut counts) = (Vec::with_capacity(length), Vec::with_capacity(length));
        let mut both = 0.0;
        for at in axis.span(rect) {
            let crossing = lines.crossing(axis, at, across.clone());
            if !ties.is_empty() {
                both += crossing.both;
                interior.solid += crossing.solid;
                (0..3).for_each(|n| interior.steps[n] += crossing.steps[n]);
            }
            ties.push(if ties.is_empty() { 0.0 } else { crossing.tie() });
            counts.push(crossing.after);
        }
        interior.art = counts.iter().sum();
        interior.solid /= both.max(1.0);
        interior.steps = interior.steps.map(|steps| steps / both.max(1.0));
        let unevenness: f32 =
            counts.iter().zip(counts.iter().rev()).map(|(a, b)| (a - b).abs()).sum();
        interior.lopsidedness = unevenness / (2.0 * interior.art).max(1.0);
        let most = ties.iter().copied().fold(0.01, f32::max);
        let middle = &ties[(length / 4 + 1).min(length)..length - length / 4];
        interior.waist = middle.iter().copied().fold(most, f32::min) / most;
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
            let before = &ease[at.saturating_sub(2)..at];
            let after = &ease[at + 1..(at + 3).min(ease.len())];
            ease[at] >= least
                && before.iter().all(|&other| other < ease[at])
                && after.iter().all(|&other| other <= ease[at])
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

/// A boundary is easy to cut if it ties less than its own art could, less than the boundaries
/// beside it, and less than the art on either side of it does at its strongest.
fn ease(ties: &[f32], counts: &[f32]) -> Vec<f32> {
    let length = ties.len();
    let mut ease = vec![0.0; length];
    let mut most = 0.0_f32;
    for at in (0..length).rev() {
        ease[at] = most;
        most = most.max(ties[at]);
    }
    let strongest = |ties: &[f32]| ties.iter().copied().fold(0.0, f32::max);
    most = 0.0;
    for at in 0..length {
        let (tie, either_side) = (ties[at], most.min(ease[at]));
        most = most.max(tie);
        ease[at] = if at > 0 && tie == 0.0 {
            1.0
        } else if at < THINNEST || at + THINNEST > length {
            0.0
        } else {
            let near = strongest(&ties[at - NEAR..at])
                .min(strongest(&ties[at + 1..(at + 1 + NEAR).min(length)]));
            let drop = |from: f32| 1.0 - tie / from.max(tie);
            (drop(counts[at].max(counts[at - 1])) + drop(near) + drop(either_side)) / 3.0
        };
    }
    ease
}
