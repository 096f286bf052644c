//! The cells along one axis that a set of boxes may have been laid in.
//!
//! Scores are natural logarithms of odds against boxes that lie anywhere, so they add up.

use super::axis_cells::AxisCells;
use super::profile::middle_of_lowest;
use std::ops::Range;

const SMALLEST_PITCH: i32 = 4;
/// Larger cells, and cells this many times the usual box, are tried only as shares of the sheet.
const LARGEST_PITCH: i32 = 512;
const ROOMIEST: i32 = 8;
const MOST_SHARES: i32 = 32;
const PITCHES: usize = 5;
const FRAMINGS: usize = 6;
/// Every margin and spacing up to this is tried. Wider ones must show in the boxes.
const USUAL_SPACING: i32 = 5;
/// What a box costs that is not alone and whole in a cell.
const ASTRAY: f32 = 3.0;
/// Mistakes come in crowds, so more boxes than this weigh no more.
const CROWD: f32 = 80.0;
const BLANK_COLUMN: f32 = 1.0;

/// Where some boxes lie along one axis.
pub(super) struct Spread {
    /// In the order of their middles.
    spans: Vec<Range<i32>>,
    length: i32,
}

/// Lines of one pitch.
#[derive(Clone)]
pub(super) struct Pitch {
    /// How well the boxes keep their place from cell to cell.
    pub steadiness: f32,
    /// Each margin and spacing with its score, the best first.
    pub framings: Vec<(f32, AxisCells)>,
}

/// What it costs that `astray` of `all` boxes don't keep to the cells.
pub(super) fn cost_of_strays(astray: usize, all: usize) -> f32 {
    ASTRAY * astray as f32 * (CROWD / all as f32).min(1.0)
}

impl Spread {
    pub fn new(mut spans: Vec<Range<i32>>, length: i32) -> Self {
        spans.sort_by_key(|span| span.start + span.end);
        Self { spans, length }
    }

    /// The likeliest pitches, and that of a single cell.
    pub fn pitches(&self) -> Vec<f32> {
        let mut sizes = Vec::from_iter(self.spans.iter().map(|span| span.end - span.start));
        sizes.sort_unstable();
        let least = sizes[sizes.len() / 2].max(SMALLEST_PITCH);
        let most = (ROOMIEST * sizes[3 * sizes.len() / 4]).clamp(64, LARGEST_PITCH);
        let whole = (least..=most.min(self.length)).map(|pitch| pitch as f32);
        let shared_out = |length: i32| {
            // A pitch that is not whole gives some cells that are a pixel longer.
            (2..=MOST_SHARES.min(length / (least - 1)))
                .map(move |count| length as f32 / count as f32)
        };
        let within_margin = self.margin().map(|margin| self.length - 2 * margin);
        let shares = [self.length]
            .into_iter()
            .chain(within_margin)
            .flat_map(shared_out)
            .filter(|&pitch| pitch.fract() != 0.0 || pitch > most as f32);
        let rate = |pitch: f32| {
            let lines = self.clearest(pitch);
            let cut = self.cut_by(lines);
            let score = || {
                self.steadiness(lines)
                    - cost_of_strays(cut, self.spans.len())
                    - 0.5 * self.rarity(lines)
            };
            (3 * cut <= self.spans.len()).then(|| (score(), pitch))
        };
        let mut rated = Vec::from_iter(whole.chain(shares).filter_map(rate));
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = rated.into_iter().take(PITCHES).map(|(_, pitch)| pitch);
        best.chain([self.length as f32]).collect()
    }

    /// The room before the first box, if there is some, and just as much after the last.
    fn margin(&self) -> Option<i32> {
        let before = self.spans.iter().map(|span| span.start).min()?;
        let after = self.length - self.spans.iter().map(|span| span.end).max()?;
        (before > 0 && before == after).then_some(before)
    }

    pub fn pitch(&self, size: f32) -> Pitch {
        let clearest = self.clearest(size);
        let rate = |lines: AxisCells| {
            let strays = cost_of_strays(self.cut_by(lines), self.spans.len());
            (self.snugness(lines) - self.rarity(lines) - strays, lines)
        };
        let mut framings = Vec::from_iter(self.framings(clearest).into_iter().map(rate));
        framings.sort_by(|a, b| b.0.total_cmp(&a.0));
        framings.truncate(FRAMINGS);
        Pitch { steadiness: self.steadiness(clearest), framings }
    }

    /// The part of a cell, counted from its start, that the boxes which lie in cells use.
    pub fn used_part(&self, lines: AxisCells) -> Option<Range<i32>> {
        let parts = self.housed(lines).map(|(_, part)| part);
        parts.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// Each box that lies in a cell: the cell's index, and the box as counted from its start.
    fn housed(&self, lines: AxisCells) -> impl Iterator<Item = (i32, Range<i32>)> {
        self.spans.iter().filter_map(move |span| {
            let (index, overhang) = lines.home_of(span.clone());
            let start = lines.at(index);
            (index >= 0 && overhang <= lines.rounding())
                .then(|| (index, span.start - start..span.end - start))
        })
    }

    fn cut_by(&self, lines: AxisCells) -> usize {
        self.spans.len() - self.housed(lines).count()
    }

    /// The lines of a pitch that cut the fewest boxes. Those from the corner win a tie.
    fn clearest(&self, pitch: f32) -> AxisCells {
        let cornered = AxisCells::new(0, pitch);
        if pitch >= self.length as f32 {
            return cornered;
        }
        if !cornered.is_whole() {
            let inset = self.margin().map(|margin| AxisCells::new(margin, pitch));
            return inset.filter(|it| it.shares_out(self.length)).unwrap_or(cornered);
        }
        let pitch = pitch as i32;
        let mut steps = vec![0.0; 2 * pitch as usize + 1];
        for span in self.spans.iter().filter(|span| span.end - span.start <= pitch) {
            let start = (span.start % pitch) as usize;
            steps[start + 1] += 1.0;
            steps[start + span.len()] -= 1.0;
        }
        let (mut cuts, mut level) = (vec![0.0_f32; pitch as usize], 0.0);
        for (at, step) in (0..pitch as usize).cycle().zip(steps) {
            level += step;
            cuts[at] += level;
        }
        let line = middle_of_lowest(&cuts);
        if cuts[0] <= cuts[line] {
            return cornered;
        }
        AxisCells::new(line as i32 - pitch, pitch as f32)
    }

    /// Frames are set against one side of their cells or in the middle, or else just fit in.
    fn steadiness(&self, lines: AxisCells) -> f32 {
        let housed = Vec::from_iter(self.housed(lines));
        let columns = Vec::from_iter(housed.chunk_by(|a, b| a.0 == b.0));
        let [first, .., last] = columns[..] else { return 0.0 };
        // Each is twice a place, which keeps the middle whole.
        let anchors: [fn(&Range<i32>) -> i32; 3] =
            [|part| 2 * part.start, |part| part.start + part.end, |part| 2 * part.end];
        let by_anchor = anchors.map(|anchor| {
            let mut places = Vec::from_iter(housed.iter().map(|(_, part)| anchor(part)));
            let usual = *places.select_nth_unstable(housed.len() / 2).1;
            let odds = |(_, part): &(i32, Range<i32>)| {
                let drift = (anchor(part) - usual).abs() as f32 / 2.0;
                let if_anchored = 1.0 / ((1.0 + drift) * (2.0 + drift));
                let if_loose = 1.0 / (lines.pitch - part.len() as f32 + 1.0).max(1.0);
                (lines.pitch * (0.4 * if_anchored + 0.5 * if_loose)).ln()
            };
            // The boxes of a column tend to agree on any sheet, so each adds less than the last.
            let of_column =
                |column: &&[_]| column.iter().map(odds).sum::<f32>() / (column.len() as f32).sqrt();
            columns.iter().map(of_column).sum::<f32>()
        });
        let count = columns.len() as f32;
        let blank = (last[0].0 - first[0].0 + 1) as f32 - count;
        // One column only says where the others should be.
        by_anchor.into_iter().fold(f32::MIN, f32::max) * (count - 1.0) / count
            - BLANK_COLUMN * blank
    }

    /// Margins and spacings that are usual, that fill the sheet, or that hug the boxes.
    fn framings(&self, clearest: AxisCells) -> Vec<AxisCells> {
        let (pitch, Some(used)) = (clearest.pitch as i32, self.used_part(clearest)) else {
            return vec![AxisCells::new(0, clearest.pitch)];
        };
        if !clearest.is_whole() {
            return vec![clearest];
        }
        let (start, room) = (clearest.first + used.start, pitch - used.len() as i32);
        let even = self.length % pitch / 2;
        let shown = [start, start - room / 2, even, even + pitch / 2];
        let firsts = (0..=USUAL_SPACING).chain(shown).map(|at| at.rem_euclid(pitch));
        // Art at the sheet's edge rules out a margin, even if touching images were cut amiss.
        let has_margin = self.spans.iter().all(|span| span.start > 0);
        let mut framings = Vec::new();
        for first in firsts.filter(|&first| first == 0 || has_margin) {
            let filling = (2 * first - self.length).rem_euclid(pitch);
            for spacing in (0..=USUAL_SPACING).chain([room, filling]) {
                let lines = AxisCells { first, spacing, ..clearest };
                if spacing <= room && !framings.contains(&lines) {
                    framings.push(lines);
                }
            }
        }
        framings
    }

    /// Boxes that reach both ends of their cells speak for those ends.
    fn snugness(&self, lines: AxisCells) -> f32 {
        let cell = 0..lines.cell(0).len() as i32;
        let filling = self.housed(lines).filter(|(_, part)| *part == cell).count();
        f32::from(self.used_part(lines) == Some(cell))
            + 1.5 * (2.0 * filling as f32 / self.spans.len() as f32).min(1.0)
    }

    /// How seldom people lay out a sheet so.
    fn rarity(&self, lines: AxisCells) -> f32 {
        if !lines.is_whole() {
            return 7.0;
        }
        let AxisCells { first, spacing, .. } = lines;
        let size = match lines.cell(0).len() {
            size if size % 16 == 0 => 0.0,
            size if size % 8 == 0 => 0.3,
            size if size % 4 == 0 || size % 10 == 0 => 1.0,
            _ => 2.5,
        };
        let frame = match (first, spacing) {
            (0, 0) => 0.0,
            _ if first == 0 || first == spacing || 2 * first == spacing => 2.0,
            (_, 0) => 2.5,
            _ => 4.5,
        };
        let rest = match self.length % lines.pitch as i32 {
            _ if lines.shares_out(self.length) => 0.0,
            0 if first == 0 => 0.7,
            // Padded for the graphics card.
            _ if self.length.count_ones() == 1 => 1.5,
            _ => 3.5,
        };
        let leading_blanks = lines.index_of(self.spans[0].end - 1).clamp(0, 2) as f32;
        size + frame + 0.15 * first.max(spacing).min(12) as f32 + rest + leading_blanks
    }
}
