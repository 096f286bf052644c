//! Thin lines of one colour that an artist drew between the cells.

use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::{Pixel, difference};
use std::ops::Range;

const THICKEST: i32 = 4;
/// Art may cover a part of a guide, and compression may shift its colour.
const LEAST_SHARE: f32 = 0.7;
const TOLERANCE: u8 = 24;
const SAMPLES: usize = 64;

/// Shortens the columns and rows so that they hold no guide, and says whether there are any.
pub(super) fn leave_out(sheet: &Sheet, art: Rect, spans: &mut [Vec<Range<i32>>; 2]) -> bool {
    let colour_at = |axis: Axis, at: i32| colour_of(sheet, axis.line(art, at).intersection(art)?);
    let inner_lines = || {
        Axis::BOTH.into_iter().flat_map(|axis| {
            spans[axis as usize].iter().skip(1).map(move |span| (axis, span.start))
        })
    };
    let colours = inner_lines().filter_map(|(axis, at)| {
        [at, at - 1, at + 1].into_iter().find_map(|at| colour_at(axis, at))
    });
    let mut colours: Vec<_> = colours.collect();
    colours.sort_unstable();
    let Some(&guide) = colours.get(colours.len() / 2) else { return false };
    let is_guide_colour = |colour: Pixel| difference(colour, guide) <= TOLERANCE;
    let guided = colours.iter().filter(|&&colour| is_guide_colour(colour)).count();
    if (guided as f32) < LEAST_SHARE * inner_lines().count() as f32 {
        return false;
    }
    let shortened = Axis::BOTH.map(|axis| {
        let is_guide = |at: i32| colour_at(axis, at).is_some_and(is_guide_colour);
        let shorten = |span: &Range<i32>| {
            let depths = || 0..=THICKEST.min(span.len() as i32 / 4);
            let start = depths()
                .rfind(|depth| is_guide(span.start + depth))
                .map_or(span.start, |depth| span.start + depth + 1);
            let end = depths()
                .rfind(|depth| is_guide(span.end - 1 - depth))
                .map_or(span.end, |depth| span.end - 1 - depth);
            // Anything thicker is the cell's own backdrop.
            (!is_guide(start) && !is_guide(end - 1) && start < end).then_some(start..end)
        };
        spans[axis as usize].iter().map(shorten).collect::<Option<Vec<_>>>()
    });
    let [Some(columns), Some(rows)] = shortened else { return false };
    *spans = [columns, rows];
    true
}

/// The colour of art that most of a row or column has.
fn colour_of(sheet: &Sheet, line: Rect) -> Option<Pixel> {
    let step = (line.area() as usize / SAMPLES) | 1;
    let along = (0..line.longer_side()).step_by(step);
    let points =
        along.map(|n| if line.width > 1 { (line.x + n, line.y) } else { (line.x, line.y + n) });
    let mut pixels: Vec<_> = points.map(|(x, y)| sheet.pixel(x, y)).collect();
    pixels.sort_unstable();
    let middle = pixels[pixels.len() / 2];
    let alike = pixels.iter().filter(|&&pixel| difference(pixel, middle) <= TOLERANCE).count();
    (sheet.interest.includes(middle) && alike as f32 >= LEAST_SHARE * pixels.len() as f32)
        .then_some(middle)
}
