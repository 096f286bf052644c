//! Mends the chosen boxes where the pixels leave no doubt. The model weighs each box alone, and
//! takes one that is a pixel off for as good as right.

use super::evidence::Survey;
use super::{LARGEST_SPECK, bridges, tiles};
use crate::detect::{Detected, Settings};
use crate::geometry::{Axis, Rect, RectIndex};
use crate::texture::Background;

/// In percent. A speck or a scrap needs more to be an image.
const CREDIBLE: u8 = 40;
/// A spark lies this near to a body that is this many times as long.
const SPARK_GAP: i32 = 2;
const BODY_TO_SPARK: i32 = 6;
/// Up to this many pixels of art, spread thinly over a box, are dust.
const DUST: f32 = 12.0;
const WIDEST_OVERLAP: i32 = 4;

pub fn tidy(survey: &Survey<'_>, settings: &Settings, boxes: &mut Vec<Detected>) {
    if settings.background == Background::Auto && is_one_picture(survey, boxes) {
        *boxes = vec![Detected::sure(survey.lines.bounds)];
        return;
    }
    tiles::cut_rows(survey, boxes);
    if settings.min_size.is_none() {
        boxes.retain(|found| found.confidence >= CREDIBLE || !is_scrap(survey, found.rect));
    }
    complete_islands(survey, boxes);
    bridges::cut(survey, boxes);
    meet_at_seams(survey, boxes);
    if settings.gap.is_none() {
        gather_sparks(survey, boxes);
    }
}

/// Whether what passed for the background is only a flat part of a picture, such as its sky.
fn is_one_picture(survey: &Survey<'_>, boxes: &[Detected]) -> bool {
    let rects = || boxes.iter().map(|found| found.rect);
    let Some(main) = rects().max_by_key(|rect| rect.area()) else { return false };
    let bounds = survey.lines.bounds;
    let reaches_sides =
        [main.x == 0, main.y == 0, main.right() == bounds.width, main.bottom() == bounds.height];
    survey.sheet.rule.background.is_some()
        && reaches_sides.into_iter().filter(|&reaches| reaches).count() >= 3
        && 4 * main.area() >= 3 * rects().map(Rect::area).sum::<i64>()
}

/// A stray pixel, a few that were joined, or a sliver that a cut has left over.
fn is_scrap(survey: &Survey<'_>, rect: Rect) -> bool {
    let art = survey.lines.art_in(rect);
    let is_dust = art <= DUST && 4.0 * art < rect.area() as f32;
    rect.area() == 1 || !survey.is_island(rect) && (is_dust || rect.width.min(rect.height) == 1)
}

/// An island that has only one box is all in it, unless that leaves out a rim on every side.
fn complete_islands(survey: &Survey<'_>, boxes: &mut [Detected]) {
    let index = RectIndex::new(boxes.iter().map(|found| found.rect));
    for number in 0..boxes.len() {
        let rect = boxes[number].rect;
        let around = survey.islands_over(rect).filter(|island| island.encloses(rect));
        let Some(island) = around.min_by_key(|island| island.area()) else { continue };
        let is_rival = |other: usize| {
            let other_rect = boxes[other].rect;
            other != number && (other_rect == island || !survey.is_island(other_rect))
        };
        if !island.encloses(rect.grown(1))
            && 2 * rect.area() > island.area()
            && !index.overlapping(island).any(is_rival)
        {
            boxes[number].rect = island;
        }
    }
}

/// Neighbours that were cut out with a few lines in common meet where the art holds together least.
fn meet_at_seams(survey: &Survey<'_>, boxes: &mut [Detected]) {
    let index = RectIndex::new(boxes.iter().map(|found| found.rect));
    let was_cut = Vec::from_iter(boxes.iter().map(|found| !survey.is_island(found.rect)));
    for axis in Axis::BOTH {
        for first in (0..boxes.len()).filter(|&number| was_cut[number]) {
            for second in index.overlapping(boxes[first].rect).filter(|&number| was_cut[number]) {
                let (a, b) = (boxes[first].rect, boxes[second].rect);
                if let Some(seam) = seam_between(survey, a, b, axis) {
                    boxes[first].rect = axis.with_span(a, axis.span(a).start..seam);
                    boxes[second].rect = axis.with_span(b, seam..axis.span(b).end);
                }
            }
        }
    }
}

/// `None` unless the end of `a` and the start of `b` share a thin strip along most of their sides.
fn seam_between(survey: &Survey<'_>, a: Rect, b: Rect, axis: Axis) -> Option<i32> {
    let shared = a.intersection(b)?;
    let (along, across) = (axis.span(shared), axis.other().span(shared));
    let is_thin_strip = axis.length(shared) <= WIDEST_OVERLAP
        && 2 * across.len() as i32 > axis.other().length(a).max(axis.other().length(b));
    let are_in_order = axis.span(a).start < along.start && along.end < axis.span(b).end;
    if !(is_thin_strip && are_in_order) {
        return None;
    }
    let tie = |&at: &i32| survey.lines.crossing(axis, at, across.clone()).tie();
    (along.start..=along.end).min_by(|a, b| tie(a).total_cmp(&tie(b)))
}

/// Specks that are no images of their own belong to the body that they all but touch.
fn gather_sparks(survey: &Survey<'_>, boxes: &mut Vec<Detected>) {
    let index = RectIndex::new(boxes.iter().map(|found| found.rect));
    let (mut grown, mut is_spark) = (boxes.clone(), vec![false; boxes.len()]);
    for &speck in survey.islands.iter().filter(|island| island.longer_side() <= LARGEST_SPECK) {
        let is_own = |&number: &usize| boxes[number].rect == speck;
        let (own, near): (Vec<_>, Vec<_>) =
            index.overlapping(speck.grown(SPARK_GAP + 1)).partition(is_own);
        let [body] = near[..] else { continue };
        let rect = boxes[body].rect;
        // A filled rectangle seldom has loose parts.
        let is_filled = survey.lines.art_in(rect) >= 0.9 * rect.area() as f32;
        if own.iter().all(|&number| boxes[number].confidence < CREDIBLE)
            && Axis::BOTH.iter().all(|axis| axis.length(speck) > 1)
            && rect.longer_side() >= BODY_TO_SPARK * speck.longer_side()
            && !is_filled
        {
            grown[body].rect = grown[body].rect.union(speck);
            own.into_iter().for_each(|number| is_spark[number] = true);
        }
    }
    let kept = grown.into_iter().zip(is_spark).filter(|(_, is_spark)| !is_spark);
    *boxes = kept.map(|(found, _)| found).collect();
}
