//! Thin lines of one colour, solid or dashed, that an artist ruled between the images.
//!
//! Art has thin lines too. Guides are those that close cells side by side, with art in them.

use super::sampling::{self, commonest, share_of};
use super::{FEWEST_IMAGES, SMALLEST_IMAGE, Separation, images};
use crate::geometry::Rect;
use crate::texture::{ArtRule, Mask, Texture, difference};
use std::cmp::Reverse;
use std::ops::Range;

const THICKEST: i32 = 4;
const SHORTEST: i32 = 12;
/// The widest gap between dashes, and the widest art that may hide a solid line.
const DASH_GAP: i32 = 10;
const HIDDEN: i32 = 64;
const FEWEST_DASHES: usize = 5;
const TOLERANCE: u8 = 12;
const SAMPLED_ROWS: usize = 128;
/// A cell is at most this many times as long as wide, and as large as the usual cell.
const MOST_STRETCH: i32 = 5;
const MOST_AREAS: i64 = 10;
/// Cells that cover less than one part in this many of the sheet are details of its art.
const LEAST_PART: i64 = 12;

/// Takes the guides out of the mask, and notes the cells between them.
pub(super) fn remove(texture: &Texture, art: &mut Separation) {
    let Some(colour) = likeliest_colour(texture, &art.mask) else { return };
    let bounds = texture.bounds();
    let noise = if art.is_noisy { art.rule.tolerance } else { 0 };
    let other =
        ArtRule { alpha: 0, background: Some(colour), tolerance: TOLERANCE.saturating_add(noise) };
    let ink = art.mask.without(&other.mask(texture, bounds));
    let mut lines = level_lines(&ink, |x, y| art.mask.get(x, y));
    let upright = level_lines(&ink.transposed(), |y, x| art.mask.get(x, y));
    lines.extend(upright.iter().map(|line| Rect::new(line.y, line.x, line.height, line.width)));
    if lines.len() < FEWEST_IMAGES - 1 {
        return;
    }
    // A frame that was taken for padding closes the outer cells.
    let cells = cells(&painted(bounds, &[art.inner]).without(&painted(bounds, &lines)).inverted());
    // Art that has a frame of its own has the frame's colour in its corners too.
    let holds_art =
        |cell: &&Rect| art.mask.content(cell.grown(-1)).is_some() && !ink.get(cell.x, cell.y);
    let ruled_area: i64 = cells.iter().map(|cell| cell.area()).sum();
    if cells.iter().filter(holds_art).count() < FEWEST_IMAGES
        || LEAST_PART * ruled_area < art.mask.content(bounds).map_or(0, Rect::area)
    {
        return;
    }
    let near = painted(
        bounds,
        &Vec::from_iter(cells.iter().filter_map(|cell| cell.grown(THICKEST).intersection(bounds))),
    );
    let insides = painted(bounds, &cells);
    let rims = near.without(&insides);
    lines.retain(|&line| rims.content(line).is_some());
    art.mask = art.mask.without(&painted(bounds, &lines).without(&insides));
    art.ruled = cells;
}

fn painted(bounds: Rect, rects: &[Rect]) -> Mask {
    let mut mask = Mask::new(bounds.width, bounds.height);
    rects.iter().for_each(|&rect| mask.set(rect));
    mask
}

/// The commonest colour of upright lines that have background on both sides.
fn likeliest_colour(texture: &Texture, mask: &Mask) -> Option<[u8; 3]> {
    let bounds = mask.bounds();
    let rows = bounds.rows().step_by((bounds.height as usize / SAMPLED_ROWS) | 1);
    // Lines that leave no room for images between them are hatching, and slow to follow.
    let most_votes =
        (rows.len() * bounds.width as usize / SMALLEST_IMAGE as usize).max(FEWEST_IMAGES);
    let runs = rows.flat_map(|y| mask.runs(y).map(move |run| (y, run)));
    let votes = runs.filter(|(_, run)| run.end - run.start <= THICKEST).filter_map(|(y, run)| {
        let pixel = texture.pixel(run.start, y);
        let goes_on = |&y: &i32| {
            mask.get(run.start, y)
                && !mask.get(run.start - 1, y)
                && !mask.get(run.end, y)
                && difference(texture.pixel(run.start, y), pixel) <= TOLERANCE
        };
        let length = (y - SHORTEST..y + SHORTEST).filter(goes_on).count() as i32;
        (3 * length >= 2 * SHORTEST).then_some(sampling::rgb(pixel))
    });
    let (colour, votes) = commonest(votes)?;
    (FEWEST_IMAGES..=most_votes).contains(&votes).then_some(colour)
}

/// The thin lines along the rows of `ink`, each one pixel high.
fn level_lines(ink: &Mask, is_art: impl Fn(i32, i32) -> bool) -> Vec<Rect> {
    let bounds = ink.bounds();
    let mut lines = Vec::new();
    for y in bounds.rows() {
        let span = |runs: &[Range<i32>]| runs[0].start..runs[runs.len() - 1].end;
        let is_thin = |span: &Range<i32>| {
            let beside =
                [y - THICKEST, y + THICKEST].into_iter().filter(|y| bounds.rows().contains(y));
            2 * beside.map(|y| ink.count(y, span.clone())).fold(0, i32::max)
                <= ink.count(y, span.clone())
        };
        let mut runs = Vec::from_iter(ink.runs(y));
        for dashes in runs.chunk_by(|a, b| b.start - a.end <= DASH_GAP) {
            if let Some(gap) = even_gap(dashes).filter(|_| is_thin(&span(dashes))) {
                // A dashed line may end in a gap.
                let Range { start, end } = span(dashes);
                lines.push(Rect::from_edges(
                    (start - gap).max(0),
                    y,
                    (end + gap).min(bounds.width),
                    y + 1,
                ));
            }
        }
        runs.retain(|run| run.end - run.start > THICKEST);
        let is_hidden = |a: &Range<i32>, b: &Range<i32>| {
            b.start - a.end <= HIDDEN && (a.end..b.start).all(|x| is_art(x, y))
        };
        let solid = runs
            .chunk_by(is_hidden)
            .map(span)
            .filter(|span| span.end - span.start >= SHORTEST && is_thin(span));
        lines.extend(solid.map(|span| Rect::from_edges(span.start, y, span.end, y + 1)));
    }
    lines
}

/// The gap between the dashes, if most have the same length and gap.
fn even_gap(dashes: &[Range<i32>]) -> Option<i32> {
    if dashes.len() < FEWEST_DASHES {
        return None;
    }
    let steps = dashes.windows(2).map(|pair| (pair[0].len(), pair[1].start - pair[0].end));
    let ((_, gap), count) = commonest(steps)?;
    (2 * count >= dashes.len()).then_some(gap)
}

/// The rectangles that the lines and the sheet's border close, and that share a line with another.
fn cells(lines: &Mask) -> Vec<Rect> {
    let bounds = lines.bounds();
    let mut cells = images(&lines.inverted());
    cells.retain(|cell| {
        let is_closed = |(x, y)| lines.get(x, y) || !bounds.contains(x, y);
        cell.longer_side() <= MOST_STRETCH * cell.width.min(cell.height)
            && 2 * cell.area() <= bounds.area()
            && share_of(cell.grown(1).outline(), is_closed) >= 0.9
    });
    // What lies within a cell is its art.
    cells.sort_by_key(|cell| Reverse(cell.area()));
    let mut insides = Mask::new(bounds.width, bounds.height);
    cells.retain(|&cell| {
        let is_free = !insides.get(cell.x, cell.y);
        if is_free {
            insides.set(cell);
        }
        is_free
    });
    let usual = cells.get(cells.len() / 2).map_or(0, |cell| cell.area());
    let leads_to_cell = |(x, y): (i32, i32), (dx, dy): (i32, i32)| {
        let mut way = (1..=THICKEST + 1).map(|step| (x + step * dx, y + step * dy));
        way.find(|&(x, y)| !lines.get(x, y)).is_some_and(|(x, y)| insides.get(x, y))
    };
    cells.retain(|cell| {
        let (x, y) = (cell.x + cell.width / 2, cell.y + cell.height / 2);
        let ways = [
            ((cell.x, y), (-1, 0)),
            ((cell.right() - 1, y), (1, 0)),
            ((x, cell.y), (0, -1)),
            ((x, cell.bottom() - 1), (0, 1)),
        ];
        cell.area() <= MOST_AREAS * usual
            && ways.into_iter().any(|(from, step)| leads_to_cell(from, step))
    });
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells
}
