//! The grid that best explains a set of boxes.

use super::axis_cells::AxisCells;
use super::captions::Captions;
use super::spread::{Pitch, Spread, cost_of_strays};
use super::{Cells, Grid, Lattice, Spans};
use crate::geometry::{Axis, Rect};

const SAMPLED_BOXES: usize = 200;

/// A column and a row.
pub(super) type Place = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(in crate::detect) struct CellLayout {
    pub(super) lines: [AxisCells; 2],
    /// The logarithm of the odds that boxes in cells did not get there by chance.
    pub score: f32,
    /// The share of the boxes that lie whole and alone in a cell.
    pub order: f32,
    /// That of the lattice with these pitches, or 0 if there is none.
    pub fit: f32,
    /// How well the boxes keep their place from cell to cell, across and down.
    pub(super) steadiness: [f32; 2],
}

impl CellLayout {
    /// The cell that holds `rect`, but for a slight overhang.
    pub fn place_of(self, rect: Rect) -> Option<Place> {
        place_of(self.lines, rect, AxisCells::leeway)
    }

    /// With its order among other boxes.
    pub(super) fn against(self, boxes: &[Rect]) -> Self {
        Self { order: 1.0 - strays(self.lines, boxes) as f32 / boxes.len().max(1) as f32, ..self }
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
            let seen = lattices.iter().take(2).map(|lattice| lattice.lines[axis as usize].pitch);
            // A few rows show little of their own, but cells are often square.
            let square = other.iter().copied().take(2).filter(|pitch| pitch.fract() == 0.0);
            let mut sizes = Vec::from_iter(own.iter().copied().chain(seen).chain(square));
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
        Some(best.beside(lattices).against(&boxes))
    }

    /// Takes what a lattice of the same pitches knows from the pixels.
    fn beside(self, lattices: &[Lattice]) -> Self {
        let pairs = |lattice: &Lattice| self.lines.into_iter().zip(lattice.lines);
        let agrees = |lattice: &&Lattice| {
            pairs(lattice).all(|(own, seen)| (own.pitch - seen.pitch).abs() <= 0.5)
        };
        let Some(lattice) = lattices.iter().find(agrees) else { return self };
        // Boxes don't show the rims that repeat each tile's edge.
        let has_rims = pairs(lattice).all(|(own, seen)| {
            let is_spaced = seen.spacing > 0 && seen.first >= 0;
            own.spacing == 0 && is_spaced && seen.cell(0).len().is_multiple_of(8)
        });
        Self { lines: if has_rims { lattice.lines } else { self.lines }, fit: lattice.fit, ..self }
    }

    /// The best layout of two pitches, after what ranks it among others.
    fn rate(bounds: Rect, [column, row]: [&Pitch; 2], boxes: &[Rect]) -> Option<(f32, Self)> {
        let pairs = column.framings.iter().flat_map(|&(across, columns)| {
            row.framings.iter().map(move |&(down, rows)| {
                (across + down + shape_score(bounds, [columns, rows]), [columns, rows])
            })
        });
        let (framing, lines) = pairs.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let cut = boxes
            .iter()
            .filter(|&&rect| place_of(lines, rect, AxisCells::rounding).is_none())
            .count();
        let astray = strays(lines, boxes);
        let [cut, shared] =
            [cut, astray.saturating_sub(cut)].map(|count| cost_of_strays(count, boxes.len()));
        // The framings have paid for the boxes that they cut.
        let score = column.steadiness + row.steadiness + framing + cut;
        let layout = Self {
            lines,
            score,
            order: 0.0,
            fit: 0.0,
            steadiness: [column.steadiness, row.steadiness],
        };
        Some((score - cut - shared, layout))
    }

    /// If a row of `images` would reach a caption, all rows shrink to what the images use.
    pub(super) fn outside(
        self,
        captions: &Captions,
        images: &[Rect],
        bounds: Rect,
    ) -> Option<Self> {
        let [columns, rows] = self.lines;
        if !images.iter().any(|image| captions.reach(rows.cell(rows.home_of(image.rows()).0))) {
            return None;
        }
        let spans = images.iter().map(|image| image.rows()).collect();
        let used = Spread::new(spans, bounds.height).used_part(rows)?;
        let spacing = (rows.pitch as i32 - used.len() as i32).max(0);
        let rows = AxisCells { first: (rows.first + used.start).max(0), spacing, ..rows };
        Some(Self { lines: [columns, rows], ..self })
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
pub(super) fn place_of(
    lines: [AxisCells; 2],
    rect: Rect,
    slack: fn(AxisCells) -> i32,
) -> Option<Place> {
    let [column, row] = Axis::BOTH.map(|axis| {
        let lines = lines[axis as usize];
        let (index, overhang) = lines.home_of(axis.span(rect));
        (index >= 0 && overhang <= slack(lines)).then_some(index)
    });
    Some([column?, row?])
}

/// How many boxes have no cell of their own.
pub(super) fn strays(lines: [AxisCells; 2], boxes: &[Rect]) -> usize {
    let mut places =
        Vec::from_iter(boxes.iter().filter_map(|&rect| place_of(lines, rect, AxisCells::leeway)));
    places.sort_unstable();
    boxes.len() - places.chunk_by(Place::eq).filter(|same| same.len() == 1).count()
}

/// Cells are often square, seldom long, and have the same margin and spacing both ways.
fn shape_score(bounds: Rect, [columns, rows]: [AxisCells; 2]) -> f32 {
    let [width, height] = [columns, rows].map(|lines| lines.cell(0).len() as f32);
    let stretch = width.max(height) / width.min(height);
    let is_single = columns.at(1) >= bounds.width || rows.at(1) >= bounds.height;
    let unlike = [columns.first != rows.first, columns.spacing != rows.spacing && !is_single];
    1.5 * f32::from(width == height)
        - (stretch / 2.0).max(1.0).ln()
        - 2.5 * unlike.into_iter().map(f32::from).sum::<f32>()
}
