//! Proposes the parts of a box that may hold several images: cut at a seam or a neck, or into
//! equal parts, and those again, for as long as the parts don't convince.

use super::candidate::{Candidate, Cut};
use super::interior::Interior;
use super::regions;
use super::summary::SheetSummary;
use crate::base::{Cancelled, Progress};
use crate::geometry::{Axis, Rect};
use rustc_hash::FxHashSet;

/// A box that is this likely to be an image is not looked into.
pub const CONVINCING: f32 = 0.9;

/// Measuring a box takes one step for each of its lines, and about a hundred more.
pub fn work(rect: Rect) -> i64 {
    100 + i64::from(rect.width + rect.height)
}

const LEAST_SCORE: f32 = 0.3;
const SMALLEST_TILE: usize = 12;
/// A region is cut further as readily as a part that came off with this score.
const REGION_SCORE: f32 = 0.5;
/// However large the budget, a box has only so many parts that are worth a look.
const PIXELS_FOR_EACH_PART: i64 = 24;
/// Finding the regions of this many pixels is one unit of work.
const REGION_PIXELS: i64 = 16;

#[derive(Clone, Copy)]
pub struct Whole {
    pub rect: Rect,
    /// In the units of [`work`].
    pub budget: i64,
    pub is_island: bool,
}

struct Open {
    priority: f32,
    path_score: f32,
    rect: Rect,
    depth: u8,
    region: u8,
}

/// `weigh` measures a part.
pub fn propose(
    summary: &SheetSummary<'_>,
    Whole { rect: whole, budget, is_island }: Whole,
    weigh: impl Fn(Rect, Cut) -> Candidate,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let most_parts = (12 + whole.area() / PIXELS_FOR_EACH_PART) as usize;
    let (mut found, mut seen, mut left) = (Vec::new(), FxHashSet::from_iter([whole]), budget);
    let mut open =
        vec![Open { priority: f32::MAX, path_score: 1.0, rect: whole, depth: 0, region: 0 }];
    let mut add = |rect: Rect, cut: Cut, open: &mut Vec<Open>| {
        if !seen.insert(rect) {
            return 0;
        }
        let candidate = weigh(rect, Cut { share: rect.area() as f32 / whole.area() as f32, ..cut });
        if candidate.chances.image < CONVINCING && rect.longer_side() >= 8 {
            let Cut { path_score, depth, region, .. } = cut;
            let doubt = 1.0 - candidate.chances.image;
            let priority = path_score * path_score * (rect.area() as f32).sqrt() * doubt;
            open.push(Open { priority, path_score, rect, depth, region });
        }
        found.push(candidate);
        work(rect)
    };

    if is_island && whole.area() / REGION_PIXELS <= budget {
        for (rect, level) in
            regions::propose(&summary.lines, whole, progress)?.into_iter().take(most_parts)
        {
            if left < budget / 2 {
                break;
            }
            progress.check()?;
            let cut = Cut { region: level + 1, path_score: REGION_SCORE, ..Cut::default() };
            left -= add(rect, cut, &mut open);
        }
    }
    left = left.min(most_parts as i64 * work(Rect::new(0, 0, 16, 16)) + 4 * work(whole));
    while left >= work(whole)
        && let Some(best) =
            (0..open.len()).max_by(|&a, &b| open[a].priority.total_cmp(&open[b].priority))
    {
        let Open { path_score, rect, depth, region, .. } = open.swap_remove(best);
        left -= 2 * work(rect);
        for axis in Axis::BOTH {
            for (span, cut) in
                parts(&Interior::of(&summary.lines, rect, axis), axis.other().length(rect) as usize)
            {
                progress.check()?;
                let start = axis.span(rect).start;
                let part = axis.with_span(rect, start + span[0] as i32..start + span[1] as i32);
                if let Some(part) = summary.lines.trimmed(part).filter(|_| left > -budget) {
                    let (path_score, depth) =
                        (path_score * cut.score.min(1.0), depth.saturating_add(1));
                    left -= add(part, Cut { depth, path_score, region, ..cut }, &mut open);
                }
            }
        }
    }
    Ok(found)
}

/// Spans of lines, each with the way that it was cut.
fn parts(interior: &Interior, breadth: usize) -> Vec<([usize; 2], Cut)> {
    let length = interior.score.len();
    let mut parts = Vec::new();
    let mut cut_at = |mut lines: Vec<usize>, score: f32, is_even: bool| {
        lines.extend([0, length]);
        lines.sort_unstable();
        let cut = Cut { score, siblings: lines.len() as f32 - 1.0, is_even, ..Cut::default() };
        parts.extend(lines.windows(2).map(|pair| ([pair[0], pair[1]], cut)));
    };
    for repeat in interior.repeats().iter().take(2).filter(|repeat| repeat.score >= LEAST_SCORE) {
        cut_at((repeat.first..length).step_by(repeat.pitch).collect(), repeat.score + 0.1, true);
    }
    // A row of square tiles may show little at its seams.
    if breadth >= SMALLEST_TILE && length > breadth && length.is_multiple_of(breadth) {
        let seams = Vec::from_iter((breadth..length).step_by(breadth));
        let mean = seams.iter().map(|&at| interior.score[at]).sum::<f32>() / seams.len() as f32;
        cut_at(seams, mean + 0.1, true);
    }
    let cuts = interior.cuts(LEAST_SCORE);
    if let Some(&(_, best)) = cuts.first() {
        let nearly_best = cuts.iter().take_while(|(_, score)| *score >= 0.9 * best);
        cut_at(nearly_best.map(|&(at, _)| at).collect(), 0.95 * best, false);
    }
    for &(at, score) in cuts.iter().take(2) {
        cut_at(vec![at], score, false);
    }
    parts
}
