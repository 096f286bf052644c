//! The grid that best explains a set of boxes.

use super::captions::Captions;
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
/// Some grid or other fits a few boxes, so they need this score divided by their number.
const SCORE_OF_FEW: f32 = 18.0;
/// With this score, and pixels that fit the same pitch somewhat, it is enough that few boxes are
/// cut, or that most are in order. If the pixels fit it well, the boxes don't matter.
const STRONG_SCORE: f32 = 8.0;
const FEW_CUT: f32 = 0.15;
const FAIR_ORDER: f32 = 0.7;
pub(super) const SOME_FIT: f32 = 0.35;
pub(super) const GOOD_FIT: f32 = 0.6;

/// A column and a row.
pub(super) type Place = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct CellLayout {
    pub lines: [Lines; 2],
    /// The logarithm of the odds that boxes in cells did not get there by chance.
    score: f32,
    /// The share of the boxes that lie whole and alone in a cell.
    pub order: f32,
    /// That of the lattice with these pitches, or 0 if there is none.
    pub fit: f32,
    /// The share of the boxes that lie across a line.
    cut: f32,
    boxes: usize,
}

impl CellLayout {
    /// The grid that the sheet clearly is.
    pub fn clear(sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        let own = Self::of(sheet.bounds(), boxes, lattices)?;
        let has_rival = lattices.first().is_some_and(|best| best.fit >= GOOD_FIT);
        let best = if has_rival { own.or_rival(sheet, boxes, lattices) } else { own };
        best.is_clear().then_some(best)
    }

    /// The best grid, however slight the evidence.
    pub fn likeliest(sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        Some(Self::of(sheet.bounds(), boxes, lattices)?.or_rival(sheet, boxes, lattices))
    }

    fn is_clear(self) -> bool {
        let is_backed = self.score >= STRONG_SCORE && self.fit >= SOME_FIT;
        let is_borne_out = self.order >= CLEAR_ORDER
            || is_backed && (self.cut <= FEW_CUT || self.order >= FAIR_ORDER)
            || self.fit >= GOOD_FIT;
        let least_score = CLEAR_SCORE.max(SCORE_OF_FEW / self.boxes as f32);
        is_borne_out && self.boxes >= FEWEST_BOXES && self.score >= least_score
    }

    /// The best lattice takes the place of a weak layout, if it does better.
    fn or_rival(self, sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Self {
        if self.is_clear() || self.score >= STRONG_SCORE && self.order >= FAIR_ORDER {
            return self;
        }
        let rival = Self::of_lattice(sheet, boxes, lattices);
        rival.filter(|rival| rival.fit >= GOOD_FIT || rival.score > self.score).unwrap_or(self)
    }

    /// From the art in the best lattice's cells, for `boxes` that are in disorder.
    fn of_lattice(sheet: &Sheet, boxes: &[Rect], lattices: &[Lattice]) -> Option<Self> {
        let cells = cells(&lattices.first()?.spans).take(limits::IMAGES);
        let art = Vec::from_iter(cells.filter_map(|cell| sheet.mask.content(cell)));
        Some(Self::of(sheet.bounds(), &art, lattices)?.against(boxes))
    }

    fn against(self, boxes: &[Rect]) -> Self {
        let share = |count: usize| count as f32 / boxes.len().max(1) as f32;
        let is_cut = |&&rect: &&Rect| place_of(self.lines, rect, Lines::leeway).is_none();
        let cut = share(boxes.iter().filter(is_cut).count());
        Self { order: 1.0 - share(strays(self.lines, boxes)), cut, ..self }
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
        Some(best.beside(lattices).against(&boxes))
    }

    /// Takes what a lattice of the same pitches knows from the pixels.
    fn beside(self, lattices: &[Lattice]) -> Self {
        let pairs = |lattice: &Lattice| self.lines.into_iter().zip(lattice.lines);
        let agrees = |lattice: &&Lattice| {
            pairs(lattice).all(|(own, heard)| (own.pitch - heard.pitch).abs() <= 0.5)
        };
        let Some(lattice) = lattices.iter().find(agrees) else { return self };
        // Boxes don't show the rims that repeat each tile's edge.
        let has_rims = pairs(lattice).all(|(own, heard)| {
            let is_spaced = heard.spacing > 0 && heard.first >= 0;
            own.spacing == 0 && is_spaced && heard.cell(0).len().is_multiple_of(8)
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
        let layout = Self { lines, score, order: 0.0, fit: 0.0, cut: 0.0, boxes: boxes.len() };
        Some((score - cut - shared, layout))
    }

    /// If a row of `images` would reach a caption, all rows shrink to what the images use.
    pub fn outside(self, captions: &Captions, images: &[Rect], bounds: Rect) -> Option<Self> {
        let [columns, rows] = self.lines;
        if !images.iter().any(|image| captions.reach(rows.cell(rows.home_of(image.rows()).0))) {
            return None;
        }
        let spans = images.iter().map(|image| image.rows()).collect();
        let used = Spread::new(spans, bounds.height).used_part(rows)?;
        let spacing = (rows.pitch as i32 - used.len() as i32).max(0);
        let rows = Lines { first: (rows.first + used.start).max(0), spacing, ..rows };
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
pub(super) fn place_of(lines: [Lines; 2], rect: Rect, slack: fn(Lines) -> i32) -> Option<Place> {
    let [column, row] = Axis::BOTH.map(|axis| {
        let lines = lines[axis as usize];
        let (index, overhang) = lines.home_of(axis.span(rect));
        (index >= 0 && overhang <= slack(lines)).then_some(index)
    });
    Some([column?, row?])
}

/// How many boxes have no cell of their own.
pub(super) fn strays(lines: [Lines; 2], boxes: &[Rect]) -> usize {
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
        - 2.5 * unlike.into_iter().map(f32::from).sum::<f32>()
}
