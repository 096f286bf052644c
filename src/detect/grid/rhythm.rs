//! Painted cells with no seam between them, such as icons on a texture of stone.
//!
//! No single line shows the grid, but busy and quiet stretches recur at its pitch.

use super::{Lines, Spans};
use crate::detect::profile::Profile;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const SAMPLED_LINES: i32 = 256;
/// A finer rhythm is a fabric, or the blocks of a JPEG.
const SMALLEST_CELL: f32 = 20.0;
const FINEST_TRIED: i32 = 4;
/// The share of a profile's variance that recurs in every cell: the least that counts, enough
/// where both axes agree on square cells, and enough alone.
const FAINT_BEAT: f32 = 0.12;
const SQUARE_BEAT: f32 = 0.2;
const CLEAR_BEAT: f32 = 0.5;
/// The share of the cells' area that is painted. The rest is for unused cells at the end.
const LEAST_PAINTED: f32 = 0.6;

pub(super) fn cells(sheet: &Sheet, art: Rect) -> Option<Spans> {
    let painted: i32 = art.rows().map(|y| sheet.mask.count(y, art.columns())).sum();
    if (painted as f32) < LEAST_PAINTED * art.area() as f32 {
        return None;
    }
    let length = |axis: Axis| axis.length(sheet.bounds());
    let found = Axis::BOTH.map(|axis| {
        beat(&Profile::of(sheet, art, axis, SAMPLED_LINES), axis.span(art), length(axis))
    });
    // One or two rows have no rhythm of their own, but they are as tall as the cells are wide.
    let square = |axis: Axis| {
        let (span, (share, other)) = (axis.span(art), found[axis.other() as usize]?);
        let lines = lines_over(&span, other.pitch);
        (lines.cells <= 2 && (lines.at(lines.cells) - span.end).abs() <= 2)
            .then_some((share, lines))
    };
    let [across, down] = Axis::BOTH.map(|axis| square(axis).or(found[axis as usize]));
    let both @ [(across_share, across), (down_share, down)] = [across?, down?];
    let stretch = across.pitch.max(down.pitch) / across.pitch.min(down.pitch);
    let is_square = stretch <= 1.02 && across_share.midpoint(down_share) >= SQUARE_BEAT;
    (is_square || stretch <= 2.0 && across_share.min(down_share) >= CLEAR_BEAT).then(|| {
        Axis::BOTH.map(|axis| {
            let (_, lines) = both[axis as usize];
            (0..lines.cells).map(|n| lines.at(n)..lines.at(n + 1).min(length(axis))).collect()
        })
    })
}

/// Art that begins near the sheet's corner has only lost its dark rim to the background.
fn lines_over(art: &Range<i32>, pitch: f32) -> Lines {
    let first = if (art.start as f32) < pitch / 4.0 { 0 } else { art.start };
    Lines { first, pitch, cells: ((art.end - first) as f32 / pitch).round() as i32 }
}

/// The finest lines that fit nearly as well as any, since multiples of the true pitch fit too.
fn beat(profile: &Profile, art: Range<i32>, length: i32) -> Option<(f32, Lines)> {
    let extent = art.len() as i32;
    let whole = (FINEST_TRIED..=extent * 2 / 5).map(|pitch| pitch as f32);
    let shared = (3..=length / SMALLEST_CELL as i32)
        .flat_map(|count| [length, extent].map(|span| span as f32 / count as f32));
    let fits = |lines: &Lines| {
        let rest = (lines.at(lines.cells) - art.end).abs() as f32;
        lines.cells >= 3 && (rest <= lines.pitch / 5.0 || lines.pitch < SMALLEST_CELL)
    };
    let tried = whole.chain(shared).map(|pitch| lines_over(&art, pitch)).filter(fits);
    let scored: Vec<_> = tried.map(|lines| (recurring(profile, lines, &art), lines)).collect();
    let best = scored.iter().map(|&(share, _)| share).fold(0.0, f32::max);
    let good = scored.into_iter().filter(|&(share, _)| share >= FAINT_BEAT.max(0.7 * best));
    let finest = good.max_by(|a, b| a.1.cells.cmp(&b.1.cells).then(a.0.total_cmp(&b.0)));
    finest.filter(|(_, lines)| lines.pitch >= SMALLEST_CELL)
}

/// How much of the variance a mean cell explains, beyond what it would by chance.
fn recurring(profile: &Profile, lines: Lines, art: &Range<i32>) -> f32 {
    #[derive(Clone, Copy, Default)]
    struct Sums {
        count: f64,
        sum: f64,
        squares: f64,
    }
    let (mut phases, mut all) = (vec![Sums::default(); lines.pitch as usize], Sums::default());
    for cell in (0..lines.cells).map(|index| lines.cell(index)) {
        let start = cell.start.max(art.start + 1);
        let jumps = profile.jumps(start..cell.end.min(art.end));
        for (phase, &jump) in phases.iter_mut().skip((start - cell.start) as usize).zip(jumps) {
            for sums in [phase, &mut all] {
                let jump = f64::from(jump);
                *sums = Sums {
                    count: sums.count + 1.0,
                    sum: sums.sum + jump,
                    squares: sums.squares + jump * jump,
                };
            }
        }
    }
    let spread = |sums: &Sums| sums.squares - sums.sum * sums.sum / sums.count.max(1.0);
    let within = phases.iter().map(spread).sum::<f64>() / (all.count - phases.len() as f64);
    // Below one level of colour, a profile is flat but for rounding.
    (1.0 - (within + 0.5) / (spread(&all) / all.count + 0.5)) as f32
}
