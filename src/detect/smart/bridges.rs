//! An island of equal, solid bodies that only their shadows join, such as the states of a button.

use super::evidence::Survey;
use crate::detect::Detected;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const THINNEST_BODY: usize = 12;
/// Marks on a translucent plate are one image, and leave more of it bare than this allows.
const LEAST_SOLID: f32 = 0.7;

/// Cuts each box round such an island, at the faintest line between each two bodies.
pub fn cut(survey: &Survey<'_>, boxes: &mut Vec<Detected>) {
    let cut_up = |found: &Detected| {
        let parts = Axis::BOTH.into_iter().find_map(|axis| parts(survey, found.rect, axis));
        let rects = parts.unwrap_or_else(|| vec![found.rect]);
        Vec::from_iter(rects.into_iter().map(|rect| Detected { rect, ..*found }))
    };
    *boxes = boxes.iter().flat_map(cut_up).collect();
}

fn parts(survey: &Survey<'_>, island: Rect, axis: Axis) -> Option<Vec<Rect>> {
    let (span, across) = (axis.span(island), axis.other().span(island));
    if span.len() < 2 * THINNEST_BODY || !survey.is_island(island) {
        return None;
    }
    let solid = |at: i32| survey.lines.crossing(axis, at, across.clone()).solid;
    let lines = Vec::from_iter(span.clone().map(|at| (at, solid(at))));
    let stretches = lines.chunk_by(|a, b| (a.1 > 0.0) == (b.1 > 0.0)).filter(|it| it[0].1 > 0.0);
    let bodies = Vec::from_iter(stretches.map(|it| it[0].0 - 1..it[it.len() - 1].0 + 1));
    let is_like_first = |body: &Range<i32>| body.len().abs_diff(bodies[0].len()) <= 1;
    let solid_share = lines.iter().map(|line| line.1).sum::<f32>() / island.area() as f32;
    if bodies.len() < 2
        || bodies[0].len() < THINNEST_BODY
        || !bodies.iter().all(is_like_first)
        || solid_share < LEAST_SOLID
    {
        return None;
    }
    let strongest = |&at: &i32| survey.sheet.strongest_alpha(axis.line(island, at));
    let mut edges = vec![span.start];
    for pair in bodies.windows(2) {
        edges.push((pair[0].end..pair[1].start).rev().min_by_key(strongest)?);
    }
    edges.push(span.end);
    edges.windows(2).map(|it| survey.lines.trimmed(axis.with_span(island, it[0]..it[1]))).collect()
}
