//! Moves a chosen box's edges to the line where its image ends: in a glow that it shares, at a seam,
//! or inside a JPEG's ripples.

use super::samples::change;
use super::summary::SheetSummary;
use crate::base::{Cancelled, Progress};
use crate::detect::Detected;
use crate::detect::features::features;
use crate::detect::network::{Network, exp};
use crate::geometry::{Axis, Rect, RectIndex};
use crate::texture::Pixel;
use rayon::prelude::*;

/// An edge moves by at most this many lines, either way.
const REACH: i32 = 5;
/// The lines that are looked at, from the inside to the outside.
const LINES: usize = 2 * REACH as usize + 4;
const POINTS: usize = 12;
/// With less chance of another line, an edge stays where it is.
const CONVINCING: f32 = 0.7;

features! {
    pub struct EdgeFeatures {
        art: [f32; LINES],
        strongest_alpha: [f32; LINES],
        from_background: [f32; LINES],
        // From the line before.
        continuity: [f32; LINES],
        sharp_steps: [f32; LINES],
        colour_change: [f32; LINES],
        // From the line that is as far inside the opposite edge.
        from_opposite: [f32; LINES],
        in_other_box: [f32; LINES],
        size: [f32; 2],
        is_noisy: f32,
        is_far_side: f32,
        confidence: f32,
    }
}

/// Left, top, right and bottom.
pub const SIDES: [(Axis, i32); 4] = [(Axis::X, -1), (Axis::Y, -1), (Axis::X, 1), (Axis::Y, 1)];

/// A box keeps its confidence only as far as the network is sure of its new edges.
pub fn refine(
    summary: &SheetSummary<'_>,
    network: &Network,
    boxes: &[Detected],
    progress: &Progress,
) -> Result<Vec<Detected>, Cancelled> {
    let index = RectIndex::new(boxes.iter().map(|found| found.rect));
    let refined = |number: usize| {
        let (own, mut certainty) = (boxes[number], 1.0_f32);
        let [left, top, right, bottom] = SIDES.map(|side| {
            let Some(inputs) = features(summary, boxes, &index, number, side) else { return 0 };
            let odds = Vec::from_iter(network.run(&inputs).into_iter().map(exp));
            let best = (0..odds.len()).max_by(|&a, &b| odds[a].total_cmp(&odds[b]));
            let Some(best) = best.filter(|&best| best as i32 != REACH) else { return 0 };
            let chance = odds[best] / odds.iter().sum::<f32>();
            if chance < CONVINCING {
                return 0;
            }
            certainty = certainty.min(chance);
            best as i32 - REACH
        });
        let Rect { x, y, .. } = own.rect;
        let moved = Rect::from_edges(
            x - left,
            y - top,
            own.rect.right() + right,
            own.rect.bottom() + bottom,
        );
        let moved =
            Some(moved).filter(|&it| it != own.rect).and_then(|it| summary.lines.trimmed(it));
        let confidence = (f32::from(own.confidence) * (0.75 + 0.25 * certainty)) as u8;
        progress.check().map(|()| moved.map_or(own, |rect| Detected::new(rect, confidence)))
    };
    (0..boxes.len()).into_par_iter().map(refined).collect()
}

/// `None` for an edge that the art ends at, which leaves no doubt.
pub fn features(
    summary: &SheetSummary<'_>,
    boxes: &[Detected],
    index: &RectIndex,
    number: usize,
    (axis, outwards): (Axis, i32),
) -> Option<Vec<f32>> {
    let (sheet, Detected { rect, confidence, .. }) = (summary.sheet, boxes[number]);
    let (span, across) = (axis.span(rect), axis.other().span(rect));
    let (edge, opposite) =
        if outwards < 0 { (span.start, span.end) } else { (span.end, span.start) };
    let goes_on = summary.lines.crossing(axis, edge, across.clone()).both > 0.0;
    if !sheet.is_noisy && (!goes_on || summary.is_island(rect)) {
        return None;
    }
    // Step 0 is the first line outside.
    let line_at = |edge: i32, way: i32, step: i32| edge + way * step - i32::from(way < 0);
    let points = |at: i32| -> [Pixel; POINTS] {
        std::array::from_fn(|point| {
            let along = across.start + (across.len() * (2 * point + 1) / (2 * POINTS)) as i32;
            if axis == Axis::X { sheet.art_at(at, along) } else { sheet.art_at(along, at) }
        })
    };
    let window = axis.with_span(rect, edge - LINES as i32 / 2..edge + LINES as i32 / 2);
    let others = Vec::from_iter(index.overlapping(window).filter(|&other| other != number).take(8));
    let background =
        sheet.rule.background.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
    let mut features = EdgeFeatures {
        size: [span.len() as f32, across.len() as f32],
        is_noisy: sheet.is_noisy.into(),
        is_far_side: (outwards > 0).into(),
        confidence: f32::from(confidence) / 100.0,
        ..EdgeFeatures::default()
    };
    let (first, length) = (-(LINES as i32) / 2, across.len() as f32);
    let mut before = points(line_at(edge, outwards, first - 1));
    for (place, step) in (0..LINES).zip(first..) {
        let at = line_at(edge, outwards, step);
        let (here, crossing) =
            (points(at), summary.lines.crossing(axis, edge + outwards * step, across.clone()));
        features.art[place] =
            (if outwards < 0 { crossing.before } else { crossing.after } / length).sqrt();
        features.strongest_alpha[place] =
            f32::from(here.iter().map(|it| it[3]).fold(0, u8::max)) / 32.0;
        features.from_background[place] =
            change(here.map(|it| if it[3] == 0 { background } else { it }), [background; POINTS]);
        features.continuity[place] = (crossing.continuity() / length).sqrt();
        features.sharp_steps[place] = crossing.steps[2] / crossing.both.max(1.0);
        features.colour_change[place] = change(std::mem::replace(&mut before, here), here);
        features.from_opposite[place] = change(here, points(line_at(opposite, -outwards, step)));
        let covered =
            others.iter().map(|&other| boxes[other].rect.shared_area(axis.line(rect, at)));
        features.in_other_box[place] = (covered.sum::<i64>() as f32 / length).min(1.0);
    }
    let mut inputs = Vec::with_capacity(8 * LINES + 5);
    features.write(&mut inputs);
    Some(inputs)
}
