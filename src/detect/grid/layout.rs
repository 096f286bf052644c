//! The grid that best explains a set of boxes.

use super::lines::Lines;
use super::spread::{Pitch, Spread, cost_of_strays};
use super::{Cells, Grid, Lattice, Spans, cells};
use crate::base::limits;
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};

const SAMPLED_BOXES: usize = 200;
/// Boxes make a sheet a grid if this share of so many lie one to a cell, with this score.
const CLEAR_ORDER: f32 = 0.85;
const FEWEST_BOXES: usize = 3;
const CLEAR_SCORE: f32 = 3.0;
/// Where the pixels fit the same pitch fairly, less order will do. If they fit it well, any will.
const FAIR_ORDER: f32 = 0.5;
pub(super) const FAIR_FIT: f32 = 0.5;
pub(super) const GOOD_FIT: f32 = 0.6;

/// A column and a row.
pub(super) type Place = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub lines: [Lines; 2],
    /// The logarithm of the odds that boxes in cells did not get there by chance.
    score: f32,
    /// The share of the boxes that lie whole and alone in a cell.
    pub order: f32,
    /// That of the best lattice, if it has these pitches, and otherwise 0.
    pub fit: f32,
    boxes: usize,
}

impl Layout {
    /// The grid that the sheet clearly is.
    pub fn clear(sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        let is_clear = |layout: &Self| layout.is_clear();
        let own = Self::of(sheet.bounds(), boxes, lattices);
        own.filter(is_clear).or_else(|| {
            lattices.first().filter(|best| best.fit >= GOOD_FIT)?;
            Self::of_lattice(sheet, boxes, lattices).filter(is_clear)
        })
    }

    /// The best grid, however slight the evidence.
    pub fn likeliest(sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        let own = Self::of(sheet.bounds(), boxes, lattices)?;
        let rival = (!own.is_clear()).then(|| Self::of_lattice(sheet, boxes, lattices)).flatten();
        Some(rival.filter(|rival| rival.is_clear() || rival.score > own.score).unwrap_or(own))
    }

    fn is_clear(self) -> bool {
        let is_borne_out = self.order >= CLEAR_ORDER
            || self.order >= FAIR_ORDER && self.fit >= FAIR_FIT
            || self.fit >= GOOD_FIT;
        is_borne_out && self.boxes >= FEWEST_BOXES && self.score >= CLEAR_SCORE
    }

    /// From the art in the best lattice's cells, for `boxes` that are in disorder.
    fn of_lattice(sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        let cells = cells(&lattices.first()?.spans).take(limits::IMAGES);
        let art = Vec::from_iter(cells.filter_map(|cell| sheet.mask.content(cell)));
        let layout = Self::of(sheet.bounds(), &art, lattices)?;
        let order = 1.0 - strays(layout.lines, boxes) as f32 / boxes.len().max(1) as f32;
        Some(Self { order, ..layout })
    }

    pub fn of(bounds: Rect, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        if boxes.is_empty() {
            return None;
        }
        // Runs of neighbours show boxes that share a cell, which single samples would not.
        let step = boxes.len().div_ceil(SAMPLED_BOXES);
        let mut sorted = boxes.to_vec();
        sorted.sort_unstable_by_key(|rect| (rect.y, rect.x));
        let boxes =
            Vec::from_iter(sorted.chunks(SAMPLED_BOXES / 10).step_by(step).flatten().copied());
        let [across, down] = Axis::BOTH.map(|axis| {
            Spread::new(boxes.iter().map(|&rect| axis.span(rect)).collect(), axis.length(bounds))
        });
        let (widths, heights) = rayon::join(|| across.pitches(), || down.pitches());
        let pitches = |spread: &Spread, axis: Axis, own: &[f32], other: &[f32]| {
            let heard = lattices.iter().take(2).map(|lattice| lattice.lines[axis as usize].pitch);
            // A few rows show little of their own, but cells are often square.
            let square = other.iter().copied().take(2).filter(|pitch| pitch.fract() == 0.0);
            let mut sizes = Vec::from_iter(own.iter().copied().chain(heard).chain(square));
            sizes.sort_by(f32::total_cmp);
            sizes.dedup();
            Vec::from_iter(sizes.into_iter().map(|size| spread.pitch(size)))
        };
        let (columns, rows) = rayon::join(
            || pitches(&across, Axis::X, &widths, &heights),
            || pitches(&down, Axis::Y, &heights, &widths),
        );
        let pairs = columns.iter().flat_map(|column| rows.iter().map(move |row| [column, row]));
        let rated = pairs.filter_map(|pair| Self::rate(bounds, pair, &boxes));
        let (_, best) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(lattices.first().map_or(best, |lattice| best.beside(lattice)))
    }

    /// Takes what a lattice of the same pitches knows from the pixels.
    fn beside(self, lattice: &Lattice) -> Self {
        let pairs = || self.lines.into_iter().zip(lattice.lines);
        if pairs().any(|(own, heard)| (own.pitch - heard.pitch).abs() > 0.5) {
            return self;
        }
        // Boxes don't show the rims that repeat each tile's edge.
        let has_rims = pairs().all(|(own, heard)| {
            own.spacing == 0
                && heard.spacing > 0
                && heard.first >= 0
                && heard.cell(0).len() % 8 == 0
        });
        Self { lines: if has_rims { lattice.lines } else { self.lines }, fit: lattice.fit, ..self }
    }

    /// The best layout of two pitches, after what ranks it among others.
    fn rate(bounds: Rect, [column, row]: [&Pitch; 2], boxes: &[Rect]) -> Option<(f32, Self)> {
        let pairs = column.framings.iter().flat_map(|&(across, columns)| {
            row.framings.iter().map(move |&(down, rows)| {
                (across + down + harmony(bounds, [columns, rows]), [columns, rows])
            })
        });
        let (framing, lines) = pairs.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let cut =
            boxes.iter().filter(|&&rect| place_of(lines, rect, Lines::rounding).is_none()).count();
        let astray = strays(lines, boxes);
        let [cut, shared] =
            [cut, astray.saturating_sub(cut)].map(|count| cost_of_strays(count, boxes.len()));
        // The framings have paid for the boxes that they cut.
        let score = column.steadiness + row.steadiness + framing + cut;
        let order = 1.0 - astray as f32 / boxes.len() as f32;
        Some((score - cut - shared, Self { lines, score, order, fit: 0.0, boxes: boxes.len() }))
    }

    pub fn spans(self, bounds: Rect) -> Spans {
        Axis::BOTH.map(|axis| self.lines[axis as usize].spans(axis.length(bounds)))
    }

    pub fn grid(self, bounds: Rect) -> Grid {
        let cells = if self.lines.iter().all(|lines| lines.is_whole()) {
            Cells::Size(self.lines.map(|lines| lines.cell(0).len() as u16))
        } else {
            Cells::Count(self.spans(bounds).map(|spans| spans.len() as u16))
        };
        let margin = self.lines.map(|lines| lines.first as u16);
        Grid { cells, margin, spacing: self.lines.map(|lines| lines.spacing as u16) }
    }
}

/// The cell that holds `rect`, but for an overhang of up to `slack`.
pub(super) fn place_of(lines: [Lines; 2], rect: Rect, slack: fn(Lines) -> i32) -> Option<Place> {
    let [column, row] = Axis::BOTH.map(|axis| {
        let lines = lines[axis as usize];
        let (index, overhang) = lines.home_of(axis.span(rect));
        (index >= 0 && overhang <= slack(lines)).then_some(index)
    });
    Some([column?, row?])
}

/// How many boxes have no cell of their own.
fn strays(lines: [Lines; 2], boxes: &[Rect]) -> usize {
    let mut places =
        Vec::from_iter(boxes.iter().filter_map(|&rect| place_of(lines, rect, Lines::leeway)));
    places.sort_unstable();
    boxes.len() - places.chunk_by(Place::eq).filter(|same| same.len() == 1).count()
}

/// Cells are often square, seldom long, and have the same margin and spacing both ways.
fn harmony(bounds: Rect, [columns, rows]: [Lines; 2]) -> f32 {
    let [width, height] = [columns, rows].map(|lines| lines.cell(0).len() as f32);
    let stretch = width.max(height) / width.min(height);
    let is_single = columns.at(1) >= bounds.width || rows.at(1) >= bounds.height;
    let unlike = [columns.first != rows.first, columns.spacing != rows.spacing && !is_single];
    1.5 * f32::from(width == height)
        - (stretch / 2.0).max(1.0).ln()
        - 2.0 * unlike.into_iter().map(f32::from).sum::<f32>()
}
