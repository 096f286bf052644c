//! Proposes the parts of a box that may hold several images: cut at a seam or a neck, or into
//! equal parts, and those again, for as long as the parts don't convince.

use super::Candidate;
use super::evidence::{Cut, Survey};
use super::interior::Interior;
use super::regions;
use crate::base::{Cancelled, Progress};
use crate::geometry::{Axis, Rect};
use std::collections::HashSet;

/// A box that is this likely to be an image is not looked into.
pub const CONVINCING: f32 = 0.85;

/// Measuring a box takes one step for each of its lines, and about a hundred more.
pub fn work(rect: Rect) -> i64 {
    100 + i64::from(rect.width + rect.height)
}

const LEAST_EASE: f32 = 0.3;
/// A region is cut further as readily as a part that came off with this ease.
const REGION_PROMISE: f32 = 0.5;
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
    promise: f32,
    rect: Rect,
    depth: u8,
    region: u8,
}

/// `weigh` measures a part.
pub fn propose(
    survey: &Survey<'_>,
    Whole { rect: whole, budget, is_island }: Whole,
    weigh: impl Fn(Rect, Cut) -> Candidate,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let most_parts = (12 + whole.area() / PIXELS_FOR_EACH_PART) as usize;
    let (mut found, mut seen, mut left) = (Vec::new(), HashSet::from([whole]), budget);
    let mut open =
        vec![Open { priority: f32::MAX, promise: 1.0, rect: whole, depth: 0, region: 0 }];
    let mut add = |rect: Rect, cut: Cut, open: &mut Vec<Open>| {
        if !seen.insert(rect) {
            return 0;
        }
        let candidate = weigh(rect, Cut { share: rect.area() as f32 / whole.area() as f32, ..cut });
        if candidate.chance < CONVINCING && rect.longer_side() >= 8 {
            let Cut { promise, depth, region, .. } = cut;
            let doubt = 1.0 - candidate.chance;
            let priority = promise * promise * (rect.area() as f32).sqrt() * doubt;
            open.push(Open { priority, promise, rect, depth, region });
        }
        found.push(candidate);
        work(rect)
    };

    if is_island && whole.area() / REGION_PIXELS <= budget {
        for (rect, level) in
            regions::propose(&survey.lines, whole, progress)?.into_iter().take(most_parts)
        {
            if left < budget / 2 {
                break;
            }
            progress.check()?;
            let cut = Cut { region: level + 1, promise: REGION_PROMISE, ..Cut::default() };
            left -= add(rect, cut, &mut open);
        }
    }
    left = left.min(most_parts as i64 * work(Rect::new(0, 0, 16, 16)) + 4 * work(whole));
    while left >= work(whole)
        && let Some(best) =
            (0..open.len()).max_by(|&a, &b| open[a].priority.total_cmp(&open[b].priority))
    {
        let Open { promise, rect, depth, region, .. } = open.swap_remove(best);
        left -= 2 * work(rect);
        for axis in Axis::BOTH {
            for (span, cut) in parts(&Interior::of(&survey.lines, rect, axis)) {
                progress.check()?;
                let start = axis.span(rect).start;
                let part = axis.with_span(rect, start + span[0] as i32..start + span[1] as i32);
                if let Some(part) = survey.lines.trimmed(part).filter(|_| left > -budget) {
                    let (promise, depth) = (promise * cut.ease.min(1.0), depth.saturating_add(1));
                    left -= add(part, Cut { depth, promise, region, ..cut }, &mut open);
                }
            }
        }
    }
    Ok(found)
}

/// Spans of lines, each with the way that it was cut.
fn parts(interior: &Interior) -> Vec<([usize; 2], Cut)> {
    let length = interior.ease.len();
    let mut parts = Vec::new();
    let mut cut_at = |mut lines: Vec<usize>, ease: f32, is_even: bool| {
        lines.extend([0, length]);
        lines.sort_unstable();
        let cut = Cut { ease, siblings: lines.len() as f32 - 1.0, is_even, ..Cut::default() };
        parts.extend(lines.windows(2).map(|pair| ([pair[0], pair[1]], cut)));
    };
    for repeat in interior.repeats().iter().take(2).filter(|repeat| repeat.ease >= LEAST_EASE) {
        cut_at((repeat.first..length).step_by(repeat.pitch).collect(), repeat.ease + 0.1, true);
    }
    let cuts = interior.cuts(LEAST_EASE);
    if let Some(&(_, best)) = cuts.first() {
        let nearly_best = cuts.iter().take_while(|(_, ease)| *ease >= 0.9 * best);
        cut_at(nearly_best.map(|&(at, _)| at).collect(), 0.95 * best, false);
    }
    for &(at, ease) in cuts.iter().take(2) {
        cut_at(vec![at], ease, false);
    }
    parts
}
