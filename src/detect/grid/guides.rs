//! Thin lines of one colour that an artist drew between the cells.

use super::Spans;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use crate::texture::{Pixel, difference};
use std::ops::Range;

const THICKEST: usize = 4;
const SMALLEST_CELL: usize = 8;
/// Art may cover a part of a guide, and compression may shift its colour.
const SAMPLES: i32 = 40;
const LEAST_ALIKE: usize = 30;
const TOLERANCE: u8 = 20;

/// The columns and rows between guides that cross all of `art`, if it has such guides.
pub(super) fn cells_between(sheet: &Sheet, art: Rect) -> Option<Spans> {
    let colours = Axis::BOTH
        .map(|axis| Vec::from_iter(axis.span(art).map(|at| colour_of(sheet, axis.line(art, at)))));
    // A guide's colour is unlike the lines a little to either side of it.
    let thin =
        colours.iter().flat_map(|lines| lines.windows(2 * THICKEST + 1)).filter_map(|near| {
            near[THICKEST].filter(|&colour| !is(near[0], colour) && !is(near[2 * THICKEST], colour))
        });
    let mut thin: Vec<_> = thin.collect();
    thin.sort_unstable();
    let guide = *thin.get(thin.len() / 2)?;
    let [columns, rows] = Axis::BOTH.map(|axis| {
        let is_guide: Vec<_> = colours[axis as usize].iter().map(|&line| is(line, guide)).collect();
        even_spans(&is_guide, axis.span(art).start)
    });
    let (columns, rows) = (columns?, rows?);
    (columns.len() * rows.len() >= 4).then_some([columns, rows])
}

/// The stretches between the guides, if those are thin and evenly spread.
fn even_spans(is_guide: &[bool], mut start: i32) -> Option<Vec<Range<i32>>> {
    let mut spans = Vec::new();
    for stretch in is_guide.chunk_by(PartialEq::eq) {
        let span = start..start + stretch.len() as i32;
        start = span.end;
        match stretch[0] {
            true if stretch.len() > THICKEST => return None,
            true => {}
            false => spans.push(span),
        }
    }
    let mut lengths: Vec<_> = spans.iter().map(Range::len).collect();
    lengths.sort_unstable();
    let usual = *lengths.get(lengths.len() / 2)?;
    let is_usual = |span: &Range<i32>| span.len().abs_diff(usual) <= 1 + usual / 16;
    // What is left over at either end is a margin.
    spans.pop_if(|last| last.len() < usual && !is_usual(last));
    if spans.first().is_some_and(|first| first.len() < usual && !is_usual(first)) {
        spans.remove(0);
    }
    (usual >= SMALLEST_CELL && spans.iter().all(is_usual)).then_some(spans)
}

fn is(line: Option<Pixel>, colour: Pixel) -> bool {
    line.is_some_and(|line| difference(line, colour) <= TOLERANCE)
}

/// The colour of art that most of a row or column has.
fn colour_of(sheet: &Sheet, line: Rect) -> Option<Pixel> {
    let place = |n: i32| {
        let share = (n as f32 * 0.618).fract();
        (line.x + (share * line.width as f32) as i32, line.y + (share * line.height as f32) as i32)
    };
    let mut pixels = [[0; 4]; SAMPLES as usize];
    let mut bare = 0;
    for (pixel, (x, y)) in pixels.iter_mut().zip((1..).map(place)) {
        bare += usize::from(!sheet.mask.get(x, y));
        if bare > SAMPLES as usize - LEAST_ALIKE {
            return None;
        }
        *pixel = sheet.pixel(x, y);
    }
    let middle = *pixels
        .select_nth_unstable_by_key(SAMPLES as usize / 2, |&pixel| u32::from_be_bytes(pixel))
        .1;
    let alike = pixels.iter().filter(|&&pixel| difference(pixel, middle) <= TOLERANCE).count();
    (alike >= LEAST_ALIKE).then_some(middle)
}
