//! Infers a grid that spans the whole sheet: lines at an even pitch that the art does not cross.

use crate::detect::profile::{Inside, Profile, quantile};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const PITCHES: Range<i32> = 8..1025;
const SAMPLED_LINES: i32 = 192;
/// The most that art may continue across any one line of a grid, and across its lines on average.
const WORST_LINE: f32 = 0.8;
const MEAN_LINE: f32 = 0.5;
/// A cell is at most this many times as long as it is wide.
const MOST_STRETCH: f32 = 4.0;

/// The lines along one axis. The art lies between the first and the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lines {
    pub first: i32,
    pub pitch: f32,
    pub cells: i32,
}

impl Lines {
    pub fn at(self, index: i32) -> i32 {
        self.first + (index as f32 * self.pitch).round() as i32
    }

    pub fn cell(self, index: i32) -> Range<i32> {
        self.at(index)..self.at(index + 1)
    }

    pub fn cell_of(self, at: i32) -> i32 {
        ((((at - self.first) as f32 + 0.5) / self.pitch) as i32).clamp(0, self.cells - 1)
    }

    /// The cells that a piece of art lies in, not counting a slight overhang.
    pub fn cells_of(self, span: Range<i32>) -> Range<i32> {
        let overhang = (1 + self.pitch as i32 / 16).min((span.len() as i32 - 1) / 2);
        self.cell_of(span.start + overhang)..self.cell_of(span.end - 1 - overhang) + 1
    }
}

/// The grids that the lines allow, finest first, since every multiple of the true pitch fits too.
pub(super) fn candidates(sheet: &Sheet, art: Rect) -> Vec<[Lines; 2]> {
    let lines_along = |axis| {
        let profile = Profile::of(sheet, art, axis, SAMPLED_LINES);
        along(&profile, axis.span(art), axis.length(sheet.bounds()))
    };
    let (columns, rows) = rayon::join(|| lines_along(Axis::X), || lines_along(Axis::Y));
    let pairs = columns.iter().flat_map(|&across| rows.iter().map(move |&down| [across, down]));
    let stretch =
        |[across, down]: &[Lines; 2]| across.pitch.max(down.pitch) / across.pitch.min(down.pitch);
    let count = |[across, down]: &[Lines; 2]| across.cells * down.cells;
    let mut pairs: Vec<_> =
        pairs.filter(|pair| count(pair) >= 4 && stretch(pair) <= MOST_STRETCH).collect();
    pairs.sort_by_key(|pair| std::cmp::Reverse(count(pair)));
    pairs
}

/// For each number of cells, the lines that fit best, if any do.
fn along(profile: &Profile, art: Range<i32>, length: i32) -> Vec<Lines> {
    let extent = art.len() as i32;
    let occupied: Vec<_> =
        profile.flows(art.clone()).iter().copied().filter(|&flow| flow > 0.0).collect();
    let usual =
        Inside { flow: quantile(&occupied, 0.9), jump: quantile(profile.jumps(art.clone()), 0.25) };
    // A quick and lenient test rules out nearly every pitch at its first line.
    let is_open: Vec<_> =
        (0..=length).map(|at| profile.cleanest(at, 1, usual).1 <= WORST_LINE).collect();

    // A pitch that is no whole number comes from sharing out the sheet, the art, or what lies
    // between equal margins.
    let shares = |margin: i32, span: i32| {
        (1..=span / PITCHES.start).map(move |count| {
            let pitch = span as f32 / count as f32;
            (margin + (((art.start - margin) as f32 / pitch).floor() * pitch).round() as i32, pitch)
        })
    };
    let shared = shares(0, length)
        .chain(shares(art.start, extent))
        .chain(shares(art.start, length - 2 * art.start));
    let whole = PITCHES.take_while(|&pitch| pitch <= length).flat_map(|pitch| {
        ((art.start - pitch / 2).max(0)..=art.start).map(move |first| (first, pitch as f32))
    });
    let mut best: Vec<Option<(f32, Lines)>> = vec![None; (extent / PITCHES.start + 3) as usize];
    for (first, pitch) in whole.chain(shared) {
        let lines = Lines {
            first,
            pitch,
            // A sliver of art past the last line is an overhang, and no cell.
            cells: ((art.end - first - 1) as f32 / pitch - 0.15).ceil().max(1.0) as i32,
        };
        // The spacing after the last cell may be missing.
        let is_on_sheet = lines.at(lines.cells) <= length + pitch as i32 / 8;
        if is_on_sheet
            && (1..lines.cells).all(|index| is_open[lines.at(index) as usize])
            && let Some(cost) = misfit(profile, lines, &art, length)
            && best[lines.cells as usize].is_none_or(|(least, _)| cost < least)
        {
            best[lines.cells as usize] = Some((cost, lines));
        }
    }
    best.into_iter().flatten().map(|(_, lines)| lines).collect()
}

/// How badly the lines sit; `None` if they are no grid.
fn misfit(profile: &Profile, lines: Lines, art: &Range<i32>, length: i32) -> Option<f32> {
    let (mut near, mut exact, mut count) = (0.0, 0.0, 0);
    let mut before = profile.inside(lines.cell(0));
    for index in 1..lines.cells {
        let after = profile.inside(lines.cell(index));
        let inside = std::mem::replace(&mut before, after).between(after);
        if inside.flow > 0.0 {
            let (_, continuity) = profile.cleanest(lines.at(index), 1, inside);
            (near, count) = (near + continuity, count + 1);
            exact += profile.cleanest(lines.at(index), 0, inside).1;
            if continuity > WORST_LINE {
                return None;
            }
        } else if 2 * (index - count) > lines.cells {
            return None;
        }
    }
    let count = count.max(1) as f32;
    // Where gaps leave a choice, cells share out the sheet from its corner, or centre the art.
    let lopsided =
        (art.start - lines.first).abs_diff(lines.at(lines.cells) - art.end) as f32 / lines.pitch;
    let is_cornered = (lines.first as f32 + 0.5) % lines.pitch < 1.0;
    let is_shared_out = is_cornered && (length as f32 + 0.5) % lines.pitch < 1.0;
    let oddness =
        0.05 * lopsided + 0.02 * f32::from(u8::from(!is_cornered) + u8::from(!is_shared_out));
    (near / count <= MEAN_LINE).then_some(exact / count + oddness)
}
