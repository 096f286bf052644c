//! Finding the places that look like an example.

use super::redetect::is_plain;
use super::replace::Replacement;
use crate::base::{Progress, limits};
use crate::detect::merge_mask;
use crate::document::{Art, Content};
use crate::geometry::{Axis, Rect, RectIndex, sort_in_reading_order};
use crate::imageset::Origin;
use crate::texture::Mask;
use std::collections::HashSet;

/// Two outlines are similar from this intersection over union.
const SIMILAR: f64 = 0.75;
/// Outlines are compared at about this many points a side.
const SAMPLES: i32 = 48;

/// Boxes of the sizes and in the arrangement that the example started from, on similar art.
pub(super) fn boxes(
    before: &[Rect],
    after: &[Rect],
    content: &Content,
    art: &Art,
    progress: &Progress,
) -> Vec<Replacement> {
    let Some(&anchor) = before.iter().max_by_key(|rect| rect.area()) else {
        return Vec::new();
    };
    let scene = before.iter().chain(after).fold(anchor, |a, &b| a.union(b));
    let mask = art.rule.mask(&art.texture, art.bounds());
    let own: HashSet<_> = after.iter().collect();
    let others: Vec<_> = content
        .iter()
        .filter(|(_, image)| !image.is_on_other_texture() && !own.contains(&image.rect))
        .collect();
    let mut free = RectIndex::new(others.iter().map(|(_, image)| image.rect));
    let mut places = Vec::new();
    for (_, image) in &others {
        if progress.is_cancelled() || !has_size_of(image.rect, anchor) {
            continue;
        }
        let [dx, dy] = shift_between(anchor, image.rect);
        let twin_of = |rect: &Rect| {
            let expected = rect.moved(dx, dy);
            let fits = |&n: &usize| match others[n].1 {
                // A box that is a little off may be one that was mended like this already.
                twin if twin.origin == Origin::Hand => twin.rect == expected,
                twin => is_near(twin.rect, expected, anchor),
            };
            free.overlapping(expected)
                .filter(fits)
                .min_by_key(|&n| (-others[n].1.rect.shared_area(expected), n))
        };
        let Some(twins) = before.iter().map(twin_of).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let rects: Vec<_> = twins.iter().map(|&n| others[n].1.rect).collect();
        let carry =
            |&rect: &Rect| carried(rect, before, &rects, [dx, dy]).intersection(art.bounds());
        let Some(mut new) = after.iter().map(carry).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let loses_names = twins.iter().filter(|&&n| !is_plain(others[n].1)).count() > new.len();
        let are_distinct = HashSet::<_>::from_iter(&twins).len() == twins.len();
        if are_distinct && !loses_names && new != rects && is_similar(&mask, scene, [dx, dy]) {
            twins.iter().for_each(|&n| free.remove(others[n].1.rect, n));
            sort_in_reading_order(&mut new, |&rect| rect);
            places.push(Replacement { old: twins.iter().map(|&n| others[n].0).collect(), new });
        }
    }
    places
}

/// Art with no box whose outline is like that in the drawn boxes.
pub(super) fn bare_art(after: &[Rect], content: &Content, art: &Art) -> Vec<Replacement> {
    let scene = Rect::around(after.iter().copied()).unwrap_or_default();
    let mut bare = art.rule.mask(&art.texture, art.bounds());
    let own: HashSet<_> = after.iter().collect();
    let others = content.images().filter(|image| !image.is_on_other_texture());
    others.filter(|image| !own.contains(&image.rect)).for_each(|image| bare.clear(image.rect));
    let mut patches = Vec::new();
    merge_mask(&bare, |patch| patches.extend((patches.len() < limits::IMAGES).then_some(patch)));
    sort_in_reading_order(&mut patches, |&patch| patch);
    let anchor = patches.iter().copied().max_by_key(|patch| patch.shared_area(scene));
    let Some(anchor) = anchor.filter(|anchor| anchor.overlaps(scene)) else { return Vec::new() };

    let mut taken = RectIndex::new([anchor.union(scene)]);
    let mut places = Vec::new();
    for patch in patches.into_iter().filter(|&patch| has_size_of(patch, anchor)) {
        let [dx, dy] = shift_between(anchor, patch);
        if taken.overlapping(patch).next().is_none() && is_similar(&bare, scene, [dx, dy]) {
            taken.insert(scene.moved(dx, dy), 0);
            let new = after.iter().map(|&rect| carried(rect, &[anchor], &[patch], [dx, dy]));
            let new = new.filter_map(|rect| rect.intersection(art.bounds())).collect();
            places.push(Replacement { old: Vec::new(), new });
        }
    }
    places
}

/// How far a length may be from this one and count as the same.
fn slack(length: i32) -> i32 {
    (length + 4) / 8
}

fn has_size_of(rect: Rect, model: Rect) -> bool {
    let fits =
        |axis: Axis| (axis.length(rect) - axis.length(model)).abs() <= slack(axis.length(model));
    Axis::BOTH.into_iter().all(fits)
}

/// Whether each edge is within the slack that a box of the size of `scale` has.
fn is_near(rect: Rect, expected: Rect, scale: Rect) -> bool {
    Axis::BOTH.into_iter().all(|axis| {
        let (a, b) = (axis.span(rect), axis.span(expected));
        (a.start - b.start).abs().max((a.end - b.end).abs()) <= slack(axis.length(scale))
    })
}

/// From middle to middle.
fn shift_between(from: Rect, to: Rect) -> [i32; 2] {
    Axis::BOTH.map(|axis| {
        axis.span(to).start - axis.span(from).start + (axis.length(to) - axis.length(from)) / 2
    })
}

/// `rect`, moved to another place. An edge that it shares with one of `models` goes to the same
/// edge of that one's twin, so that art which is a little larger is not clipped.
fn carried(rect: Rect, models: &[Rect], twins: &[Rect], shift: [i32; 2]) -> Rect {
    let [columns, rows] = Axis::BOTH.map(|axis| {
        let (span, shift) = (axis.span(rect), shift[axis as usize]);
        let pairs = models.iter().zip(twins).filter(|(model, _)| model.overlaps(rect));
        let pairs = pairs.map(|(&model, &twin)| (axis.span(model), axis.span(twin)));
        let starts = pairs.clone().filter(|(model, _)| model.start == span.start);
        let ends = pairs.filter(|(model, _)| model.end == span.end);
        let start = starts.map(|(_, twin)| twin.start).min().unwrap_or(span.start + shift);
        start..ends.map(|(_, twin)| twin.end).max().unwrap_or(span.end + shift)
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
