//! The grids that a sheet may be laid out on, from its pixels.

use super::Spans;
use super::axis_cells::AxisCells;
use super::period::{Period, PeriodFinder};
use super::profile::Profile;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};

const MOST_LATTICES: usize = 4;
const PITCHES_PER_AXIS: usize = 5;
const SAMPLED_ISLANDS: usize = 512;
const LEAST_FIT: f32 = 0.05;

/// A grid that the sheet may be laid out on.
pub(in crate::detect) struct Lattice {
    pub spans: Spans,
    /// From 0 to 1: how well the pixels bear it out.
    pub fit: f32,
    pub(super) lines: [AxisCells; 2],
}

/// Up to four, best first. `islands` are the boxes of the sheet's islands.
pub(in crate::detect) fn lattices(sheet: &Sheet, islands: &[Rect]) -> Vec<Lattice> {
    let Some(art) = Rect::around(islands.iter().copied()) else { return Vec::new() };
    let find = |axis| {
        let periods =
            PeriodFinder::new(Profile::of(sheet.bounds(), art, axis, |x, y| sheet.art_at(x, y)));
        (periods.best(PITCHES_PER_AXIS), periods)
    };
    let ((columns, across), (rows, down)) = rayon::join(|| find(Axis::X), || find(Axis::Y));
    let mut pairs = Vec::new();
    for &column in &columns {
        pairs.extend(rows.iter().map(|&row| [column, row]));
        // A few rows show little of their own, but cells are often square.
        pairs.extend(down.cornered(column.lines.pitch).map(|row| [column, row]));
    }
    pairs.extend(rows.iter().filter_map(|&row| Some([across.cornered(row.lines.pitch)?, row])));

    let step = islands.len().div_ceil(SAMPLED_ISLANDS);
    let sampled: Vec<_> = islands.iter().copied().step_by(step).collect();
    let mut rated: Vec<_> = pairs.into_iter().map(|pair| rate(pair, &sampled)).collect();
    rated.sort_by(|a, b| b.score.total_cmp(&a.score));
    let best = rated[0].score;
    let mut found: Vec<Lattice> = Vec::new();
    for Rated { lines, score, fit } in rated {
        // A better reading of the same pixels speaks against this one.
        let fit = (fit * score / best).min(found.last().map_or(1.0, |last| last.fit));
        let differs = |(a, b): (&AxisCells, AxisCells)| (a.pitch - b.pitch).abs() > 0.05 * a.pitch;
        let is_new = found.iter().all(|kept| kept.lines.iter().zip(lines).any(differs));
        if score > 0.0 && fit >= LEAST_FIT && is_new && found.len() < MOST_LATTICES {
            let spans =
                Axis::BOTH.map(|axis| lines[axis as usize].spans(axis.length(sheet.bounds())));
            found.extend(spans.iter().all(|spans| !spans.is_empty()).then_some(Lattice {
                spans,
                fit,
                lines,
            }));
        }
    }
    found
}

struct Rated {
    lines: [AxisCells; 2],
    /// Ranks the grids of one sheet.
    score: f32,
    fit: f32,
}

fn rate([across, down]: [Period; 2], islands: &[Rect]) -> Rated {
    let mut lines = [across.lines, down.lines];
    // Spacing is the same both ways, so where only one way shows it, it is a part of the art.
    if across.support.min(down.support) > 0 && lines.iter().any(|lines| lines.spacing == 0) {
        lines = [across.unspaced, down.unspaced];
    }
    let support = (across.support + down.support) as f32;
    if support == 0.0 {
        return Rated { lines, score: 0.0, fit: 0.0 };
    }
    let [width, height] = lines.map(|lines| lines.pitch);
    let shape = match width.max(height) / width.min(height) {
        1.0 => 1.0,
        stretch => 0.85 / (stretch / 1.5).max(1.0).sqrt(),
    };
    let order = order(lines, islands);
    let quality = match (across.support, down.support) {
        (0, _) => down.quality,
        (_, 0) => across.quality,
        _ => (across.quality * down.quality).sqrt(),
    };
    Rated {
        lines,
        score: (across.score * down.score).sqrt() * shape * order,
        fit: quality * order * shape.sqrt() * support / (support + 1.0),
    }
}

/// The share of the islands' area that keeps to the cells. Sprites that touch make an island of
/// several cells, which is in order too.
fn order(lines: [AxisCells; 2], islands: &[Rect]) -> f32 {
    let is_astray = |island: &&Rect| {
        Axis::BOTH.into_iter().any(|axis| {
            let lines = lines[axis as usize];
            let (_, overhang) = lines.home_of(axis.span(**island));
            overhang > 1 + lines.pitch as i32 / 16
                && axis.length(**island) as f32 <= 1.3 * lines.pitch
        })
    };
    let astray: i64 = islands.iter().filter(is_astray).map(|island| island.area()).sum();
    1.0 - astray as f32 / islands.iter().map(|island| island.area()).sum::<i64>() as f32
}
