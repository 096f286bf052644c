//! An island that is a row of square tiles, or a column. Its length says exactly where they part.

use super::evidence::Survey;
use crate::detect::Detected;
use crate::geometry::{Axis, Rect, RectIndex};
use crate::texture::difference;

const FEWEST_TILES: i32 = 3;
const SMALLEST_TILE: i32 = 12;
/// The tiles' frames may hide their seam, and show a line or two to either side of it.
const FRAME: i32 = 2;
/// Colour changes this many times as much at each seam as a little way into the tiles.
const LEAST_CONTRAST: f32 = 4.0;

/// Gives each such row its tiles, in place of the boxes that it had.
pub fn cut_rows(survey: &Survey<'_>, boxes: &mut Vec<Detected>) {
    let tiles = survey.islands.iter().filter_map(|&island| tiles_of(survey, island));
    let tiles = Vec::from_iter(tiles.flatten());
    let index = RectIndex::new(tiles.iter().copied());
    boxes.retain(|found| {
        let shared = index.overlapping(found.rect).map(|n| tiles[n].shared_area(found.rect));
        let shared: i64 = shared.sum();
        shared == 0 || survey.is_island(found.rect) && 2 * shared < found.rect.area()
    });
    boxes.extend(tiles.into_iter().map(Detected::sure));
}

fn tiles_of(survey: &Survey<'_>, island: Rect) -> Option<Vec<Rect>> {
    let axis = if island.width > island.height { Axis::X } else { Axis::Y };
    let (side, span) = (axis.other().length(island), axis.span(island));
    let length = axis.length(island);
    if side < SMALLEST_TILE || length < FEWEST_TILES * side || length % side != 0 {
        return None;
    }
    let change = |at: i32| {
        let line = axis.line(island, at);
        let before = axis.line(island, at - 1).points().map(|(x, y)| survey.sheet.pixel(x, y));
        let here = line.points().map(|(x, y)| survey.sheet.pixel(x, y));
        let changes = before.zip(here).map(|(a, b)| f32::from(difference(a, b)));
        changes.sum::<f32>() / side as f32
    };
    let is_seam = |at: i32| {
        let sharpest = (at - FRAME..=at + FRAME).map(change).fold(0.0, f32::max);
        let inside = [-8, -4, 4, 8]
            .map(|part| change(at + side / part))
            .into_iter()
            .fold(f32::MAX, f32::min);
        sharpest >= LEAST_CONTRAST * (inside + 1.0)
    };
    let starts = span.step_by(side as usize);
    let is_filled = survey.lines.art_in(island) >= 0.9 * island.area() as f32;
    (is_filled && starts.clone().skip(1).all(is_seam))
        .then(|| starts.map(|start| axis.with_span(island, start..start + side)).collect())
}
