//! Proposes the parts of a box that may hold several images: cut at a seam or a neck, or into
//! equal parts, and those again, for as long as the parts don't convince.

use super::Candidate;
use super::evidence::{Cut, Survey};
use super::interior::Interior;
use crate::base::{Cancelled, Progress};
use crate::geometry::{Axis, Rect};
use std::collections::HashSet;

const LEAST_EASE: f32 = 0.3;
/// A box that is this likely to be an image is not looked into.
pub const CONVINCING: f32 = 0.85;
/// All the parts that are measured cover the first box at most this many times.
const MOST_COVER: i64 = 40;
const PIXELS_FOR_EACH_PART: i64 = 24;
const MOST_PARTS: i64 = 6000;

struct Open {
    priority: f32,
    promise: f32,
    rect: Rect,
    depth: u8,
}

/// `weigh` measures a part. `effort` scales how much is measured.
pub fn propose(
    survey: &Survey<'_>,
    whole: Rect,
    effort: f32,
    weigh: impl Fn(Rect, Cut) -> Candidate,
    progress: &Progress,
) -> Result<Vec<Candidate>, Cancelled> {
    let mut area_left = ((MOST_COVER * whole.area()) as f32 * effort) as i64;
    let most_parts =
        (12 + whole.area() / PIXELS_FOR_EACH_PART).min(MOST_PARTS + whole.area() / 1000);
    let (mut found, mut seen) = (Vec::new(), HashSet::from([whole]));
    let mut open = vec![Open { priority: 1.0, promise: 1.0, rect: whole, depth: 0 }];
    while area_left > 0
        && (found.len() as i64) < most_parts
        && let Some(best) =
            (0..open.len()).max_by(|&a, &b| open[a].priority.total_cmp(&open[b].priority))
    {
        let Open { promise, rect, depth, .. } = open.swap_remove(best);
        for axis in Axis::BOTH {
            for (span, cut) in parts(&Interior::of(&survey.lines, rect, axis)) {
                progress.check()?;
                let start = axis.span(rect).start;
                let part = axis.with_span(rect, start + span[0] as i32..start + span[1] as i32);
                let Some(part) = survey.lines.trimmed(part).filter(|&it| seen.insert(it)) else {
                    continue;
                };
                let share = part.area() as f32 / whole.area() as f32;
                let promise = promise * cut.ease.min(1.0);
                let candidate = weigh(part, Cut { depth: depth + 1, promise, share, ..cut });
                area_left -= part.area();
                if candidate.chance < CONVINCING && part.longer_side() >= 8 {
                    let priority =
                        promise * promise * (part.area() as f32).sqrt() * (1.0 - candidate.chance);
                    open.push(Open { priority, promise, rect: part, depth: depth + 1 });
                }
                found.push(candidate);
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
