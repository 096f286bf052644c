//! Points by which an animation's frames are aligned: the centroid, and the start of a grid's cell.

use crate::geometry::Rect;
use crate::texture::Art;
use std::ops::Range;

/// The mean column of the art in `rect`. An outstretched arm moves it far less than the box's
/// centre.
pub fn centroid_x(art: &Art, rect: Rect) -> i32 {
    let on_texture = rect.intersection(art.bounds()).unwrap_or_default();
    let columns = on_texture.points().filter(|&(x, y)| art.rule.includes(art.texture.pixel(x, y)));
    let (sum, count) = columns.fold((0, 0), |(sum, count), (x, _)| (sum + i64::from(x), count + 1));
    (sum + count / 2).checked_div(count).map_or(rect.x, |it| it as i32)
}

/// For each span, where its column of the grid starts. The step is the one that holds each column
/// in a cell of its own, and that divides the texture if one does.
pub fn cell_starts(spans: &[Range<i32>], texture_side: i32) -> Vec<i32> {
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
