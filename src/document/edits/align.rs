//! Offsets that keep an animation's frames from jittering.

use crate::document::{Art, Content, Edit, EditKind, ImageId};
use crate::geometry::{Axis, Rect};
use crate::imageset::{Image, Offset};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Each where it lies in its cell of the sheet's grid, or in its untrimmed picture.
    Cell,
    Centre,
    /// The lowest art on one line, and the weight over one point.
    Feet,
}

/// The least offset on each axis is 0, so that all frames are drawn inside a window.
pub fn align(content: &Content, ids: &[ImageId], alignment: Alignment, art: &Art) -> Edit {
    let images = Vec::from_iter(content.some(ids).map(|(_, image)| image));
    let visible = |image: &Image| art.content(image.rect).unwrap_or(image.rect);
    // For each, the point of the texture that is to be drawn at the common place.
    let anchors: Vec<[i32; 2]> = match alignment {
        Alignment::Cell => cell_corners(&images, art.bounds()),
        Alignment::Centre => images
            .iter()
            .map(|it| visible(it))
            .map(|it| [it.x + it.width / 2, it.y + it.height / 2])
            .collect(),
        Alignment::Feet => images
            .iter()
            .map(|it| visible(it))
            .map(|it| [middle_of_weight(art, it), it.bottom()])
            .collect(),
    };
    let offsets = Vec::from_iter(
        images.iter().zip(anchors).map(|(image, [x, y])| [image.rect.x - x, image.rect.y - y]),
    );
    let least = [0, 1].map(|axis| offsets.iter().map(|it| it[axis]).min().unwrap_or(0));
    let mut offsets = offsets.into_iter();
    Edit::of_each(EditKind::Align, content, ids, |image| {
        let (mut image, [x, y]) = (image.clone(), offsets.next().unwrap_or(least));
        image.offset = Offset { x: x - least[0], y: y - least[1] };
        image
    })
}

/// An arm that reaches out moves this far less than it moves the box's middle.
fn middle_of_weight(art: &Art, rect: Rect) -> i32 {
    let on_texture = rect.intersection(art.bounds()).unwrap_or_default();
    let columns = on_texture.points().filter(|&(x, y)| art.rule.includes(art.texture.pixel(x, y)));
    let (sum, count) = columns.fold((0, 0), |(sum, count), (x, _)| (sum + i64::from(x), count + 1));
    (sum + count / 2).checked_div(count).map_or(rect.x, |it| it as i32)
}

fn cell_corners(images: &[&Image], texture: Rect) -> Vec<[i32; 2]> {
    let corners = Axis::BOTH.map(|axis| {
        cell_starts(
            &Vec::from_iter(images.iter().map(|it| axis.span(it.rect))),
            axis.length(texture),
        )
    });
    let was_packed = images.iter().any(|image| image.untrimmed.is_some());
    let corner = |(at, image): (usize, &&Image)| match image.untrimmed.map(|it| it.margin) {
        Some([x, y]) => [image.rect.x - x, image.rect.y - y],
        None if was_packed => [image.rect.x, image.rect.y],
        None => [corners[0][at], corners[1][at]],
    };
    images.iter().enumerate().map(corner).collect()
}

/// For each span, where its column of the grid starts. The step is the one that holds each column
/// in a cell of its own, and that divides the texture if one does.
fn cell_starts(spans: &[Range<i32>], texture_side: i32) -> Vec<i32> {
    let mut columns = spans.to_vec();
    columns.sort_by_key(|span| span.start);
    columns.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    let [first, .., last] = &columns[..] else { return vec![0; spans.len()] };
    let mean = f64::from(last.start + last.end - first.start - first.end)
        / 2.0
        / (columns.len() - 1) as f64;
    let holds_each = |&step: &i32| {
        (first.start / step..)
            .zip(&columns)
            .all(|(cell, span)| span.start / step == cell && (span.end - 1) / step == cell)
    };
    let cost = |&step: &i32| (texture_side % step != 0, (f64::from(step) - mean).abs() as i32);
    let step = (1..=texture_side).filter(holds_each).min_by_key(cost).map_or(mean, f64::from);
    let column_of = |span: &Range<i32>| columns.partition_point(|it| it.start <= span.start) - 1;
    spans.iter().map(|span| (column_of(span) as f64 * step).round() as i32).collect()
}
