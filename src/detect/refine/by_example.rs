//! Repeating a correction of boxes at every other place whose art has a similar outline.

use super::{ExistingBox, Replacement, uncovered};
use crate::base::Progress;
use crate::geometry::{Axis, Rect, RectIndex, sort_in_reading_order};
use crate::texture::{Art, Mask};
use std::collections::HashSet;

/// Two outlines are similar from this intersection over union.
const SIMILAR: f64 = 0.75;
/// Outlines are compared at about this many points a side.
const SAMPLES: i32 = 48;

/// Changes `before` to `after` wherever boxes of the same sizes and arrangement lie on similar art.
pub fn in_boxes<Id: Copy>(
    before: &[Rect],
    after: &[Rect],
    boxes: &[ExistingBox<Id>],
    art: &Art,
    progress: &Progress,
) -> Vec<Replacement<Id>> {
    let Some(&anchor) = before.iter().max_by_key(|rect| rect.area()) else {
        return Vec::new();
    };
    let scene = before.iter().chain(after).fold(anchor, |a, &b| a.union(b));
    let mask = art.rule.mask(&art.texture, art.bounds());
    let own: HashSet<_> = after.iter().collect();
    let others = Vec::from_iter(boxes.iter().filter(|it| !own.contains(&it.rect)));
    let mut free = RectIndex::new(others.iter().map(|it| it.rect));
    let mut places = Vec::new();
    for image in &others {
        if progress.is_cancelled() || !has_size_of(image.rect, anchor) {
            continue;
        }
        let [dx, dy] = shift_between(anchor, image.rect);
        let counterpart_of = |rect: &Rect| {
            let expected = rect.moved(dx, dy);
            let fits = |&n: &usize| match others[n] {
                // A box that is a little off may be one that was fixed like this already.
                counterpart if counterpart.is_hand_made => counterpart.rect == expected,
                counterpart => is_near(counterpart.rect, expected, anchor),
            };
            free.overlapping(expected)
                .filter(fits)
                .min_by_key(|&n| (-others[n].rect.shared_area(expected), n))
        };
        let Some(counterparts) = before.iter().map(counterpart_of).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let rects: Vec<_> = counterparts.iter().map(|&n| others[n].rect).collect();
        let transfer =
            |&rect: &Rect| transferred(rect, before, &rects, [dx, dy]).intersection(art.bounds());
        let Some(mut new) = after.iter().map(transfer).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let loses_names = counterparts.iter().filter(|&&n| !others[n].is_plain).count() > new.len();
        let are_distinct = HashSet::<_>::from_iter(&counterparts).len() == counterparts.len();
        if are_distinct && !loses_names && new != rects && is_similar(&mask, scene, [dx, dy]) {
            counterparts.iter().for_each(|&n| free.remove(others[n].rect, n));
            sort_in_reading_order(&mut new, |&rect| rect);
            places.push(Replacement {
                old: counterparts.iter().map(|&n| others[n].id).collect(),
                new,
            });
        }
    }
    places
}

/// Repeats the drawn boxes `after` on art that has no box and a similar outline.
pub fn on_unboxed_art<Id>(
    after: &[Rect],
    boxes: &[ExistingBox<Id>],
    art: &Art,
) -> Vec<Replacement<Id>> {
    let scene = Rect::around(after.iter().copied()).unwrap_or_default();
    let mut unboxed = art.rule.mask(&art.texture, art.bounds());
    let own: HashSet<_> = after.iter().collect();
    boxes.iter().filter(|it| !own.contains(&it.rect)).for_each(|it| unboxed.clear(it.rect));
    let mut patches = uncovered::patches_in(&unboxed);
    sort_in_reading_order(&mut patches, |&patch| patch);
    let anchor = patches.iter().copied().max_by_key(|patch| patch.shared_area(scene));
    let Some(anchor) = anchor.filter(|anchor| anchor.overlaps(scene)) else { return Vec::new() };

    let mut taken = RectIndex::new([anchor.union(scene)]);
    let mut places = Vec::new();
    for patch in patches.into_iter().filter(|&patch| has_size_of(patch, anchor)) {
        let [dx, dy] = shift_between(anchor, patch);
        if taken.overlapping(patch).next().is_none() && is_similar(&unboxed, scene, [dx, dy]) {
            taken.insert(scene.moved(dx, dy), 0);
            let new = after.iter().map(|&rect| transferred(rect, &[anchor], &[patch], [dx, dy]));
            let new = new.filter_map(|rect| rect.intersection(art.bounds())).collect();
            places.push(Replacement { old: Vec::new(), new });
        }
    }
    places
}

/// How far a length may be from this one and count as the same.
fn tolerance(length: i32) -> i32 {
    (length + 4) / 8
}

fn has_size_of(rect: Rect, model: Rect) -> bool {
    let fits = |axis: Axis| {
        (axis.length(rect) - axis.length(model)).abs() <= tolerance(axis.length(model))
    };
    Axis::BOTH.into_iter().all(fits)
}

/// Whether each edge is within the tolerance that a box of the size of `scale` has.
fn is_near(rect: Rect, expected: Rect, scale: Rect) -> bool {
    Axis::BOTH.into_iter().all(|axis| {
        let (a, b) = (axis.span(rect), axis.span(expected));
        (a.start - b.start).abs().max((a.end - b.end).abs()) <= tolerance(axis.length(scale))
    })
}

/// The shift from one rectangle's centre to the other's.
fn shift_between(from: Rect, to: Rect) -> [i32; 2] {
    Axis::BOTH.map(|axis| {
        axis.span(to).start - axis.span(from).start + (axis.length(to) - axis.length(from)) / 2
    })
}

/// `rect`, moved to another place. An edge that it shares with one of `models` goes to the same
/// edge of that one's counterpart, so that art which is a little larger is not clipped.
fn transferred(rect: Rect, models: &[Rect], counterparts: &[Rect], shift: [i32; 2]) -> Rect {
    let [columns, rows] = Axis::BOTH.map(|axis| {
        let (span, shift) = (axis.span(rect), shift[axis as usize]);
        let pairs = models.iter().zip(counterparts).filter(|(model, _)| model.overlaps(rect));
        let pairs = pairs.map(|(&model, &counterpart)| (axis.span(model), axis.span(counterpart)));
        let starts = pairs.clone().filter(|(model, _)| model.start == span.start);
        let ends = pairs.filter(|(model, _)| model.end == span.end);
        let start =
            starts.map(|(_, counterpart)| counterpart.start).min().unwrap_or(span.start + shift);
        start..ends.map(|(_, counterpart)| counterpart.end).max().unwrap_or(span.end + shift)
    });
    Rect::from_edges(columns.start, rows.start, columns.end, rows.end)
}

/// Whether the art in `scene` has much the same outline as the art `[dx, dy]` further on.
fn is_similar(art: &Mask, scene: Rect, [dx, dy]: [i32; 2]) -> bool {
    // An odd step doesn't fall in with dithering.
    let samples =
        |axis: Axis| axis.span(scene).step_by((axis.length(scene) / SAMPLES) as usize | 1);
    let (mut both, mut either) = (0, 0);
    for (x, y) in samples(Axis::Y).flat_map(|y| samples(Axis::X).map(move |x| (x, y))) {
        let (here, there) = (art.get(x, y), art.get(x + dx, y + dy));
        both += i32::from(here && there);
        either += i32::from(here || there);
    }
    both > 0 && f64::from(both) >= SIMILAR * f64::from(either)
}
