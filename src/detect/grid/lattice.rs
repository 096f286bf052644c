//! Infers a grid that spans the whole sheet: lines at an even pitch that the art does not cross.

use super::{Cells, Grid, cells, guides};
use crate::detect::profile::{Inside, Profile, quantile};
use crate::detect::sheet::Sheet;
use crate::geometry::{Axis, Rect};
use std::ops::Range;

const PITCHES: Range<i32> = 8..1025;
const SAMPLED_LINES: i32 = 192;
/// The most that art may continue across any one line of a grid, and across its lines on average.
const WORST_LINE: f32 = 0.75;
const MEAN_LINE: f32 = 0.45;

#[derive(Clone, Debug)]
pub struct Lattice {
    lines: [Lines; 2],
    /// The columns and the rows, without their guide lines.
    spans: [Vec<Range<i32>>; 2],
    pub has_guides: bool,
}

/// The lines along one axis. The art lies between the first and the last.
#[derive(Clone, Copy, Debug)]
struct Lines {
    first: i32,
    pitch: f32,
    cells: i32,
    /// How much the art continues across them.
    continuity: f32,
}

impl Lines {
    fn at(self, index: i32) -> i32 {
        self.first + (index as f32 * self.pitch).round() as i32
    }

    fn cell(self, index: i32) -> Range<i32> {
        self.at(index)..self.at(index + 1)
    }
}

impl Lattice {
    pub(in crate::detect) fn infer(sheet: &Sheet) -> Option<Self> {
        let art = sheet.mask.content(sheet.bounds())?;
        let along = |axis| {
            candidates(
                &Profile::of(sheet, art, axis, SAMPLED_LINES),
                axis.span(art),
                axis.length(sheet.bounds()),
            )
        };
        let (columns, rows) = rayon::join(|| along(Axis::X), || along(Axis::Y));
        let pairs = columns.iter().flat_map(|&across| rows.iter().map(move |&down| [across, down]));
        let is_plausible = |[across, down]: &[Lines; 2]| {
            across.cells * down.cells >= 4
                && across.pitch.max(down.pitch) <= 4.0 * across.pitch.min(down.pitch)
        };
        // Every multiple of the true pitch fits as well, so the finest wins.
        let lines =
            pairs.filter(is_plausible).max_by_key(|[across, down]| across.cells * down.cells)?;
        if std::env::var_os("DEBUG").is_some() {
            eprintln!("{lines:?}");
        }
        let mut spans = Axis::BOTH.map(|axis| {
            let (lines, length) = (lines[axis as usize], axis.length(sheet.bounds()));
            let spans = (0..lines.cells).map(|index| lines.cell(index));
            spans.map(|span| span.start.max(0)..span.end.min(length)).collect()
        });
        let has_guides = guides::leave_out(sheet, art, &mut spans);
        Some(Self { lines, spans, has_guides })
    }

    pub fn cells(&self) -> impl Iterator<Item = Rect> {
        cells(&self.spans)
    }

    pub fn counts(&self) -> [usize; 2] {
        self.spans.each_ref().map(Vec::len)
    }

    pub fn continuity(&self) -> f32 {
        self.lines[0].continuity.max(self.lines[1].continuity)
    }

    /// The nearest that the settings of a [`Grid`] can come.
    pub(super) fn as_grid(&self, sheet: &Sheet) -> Grid {
        let spacing = self.spans.each_ref().map(|spans| match &spans[..] {
            [first, second, ..] => (second.start - first.end) as u16,
            _ => 0,
        });
        let margin =
            self.spans.each_ref().map(|spans| spans.first().map_or(0, |span| span.start as u16));
        let cells = if self.lines.iter().all(|lines| lines.pitch.fract() == 0.0) {
            Cells::Size([0, 1].map(|n| (self.lines[n].pitch as u16).saturating_sub(spacing[n])))
        } else {
            Cells::Count(Axis::BOTH.map(|axis| {
                let n = axis as usize;
                let room =
                    axis.length(sheet.bounds()) - 2 * i32::from(margin[n]) + i32::from(spacing[n]);
                (room as f32 / self.lines[n].pitch).round() as u16
            }))
        };
        Grid { cells, margin, spacing }
    }
}

/// For each number of cells, the lines that fit best, if any do.
fn candidates(profile: &Profile, art: Range<i32>, length: i32) -> Vec<Lines> {
    let extent = art.len() as i32;
    let occupied: Vec<_> =
        profile.flows(art.clone()).iter().copied().filter(|&flow| flow > 0.0).collect();
    let usual =
        Inside { flow: quantile(&occupied, 0.9), jump: quantile(profile.jumps(art.clone()), 0.25) };
    // A quick and lenient test rules out nearly every pitch at its first line.
    let is_open: Vec<_> =
        (0..=length).map(|at| profile.cleanest(at, 1, usual).1 <= WORST_LINE).collect();

    let shares = |first: i32, span: i32| {
        (1..=span / PITCHES.start).map(move |count| (first, span as f32 / count as f32))
    };
    let whole = PITCHES.take_while(|&pitch| pitch <= length).flat_map(|pitch| {
        (art.start - pitch / 2..=art.start + 2).map(move |first| (first, pitch as f32))
    });
    let mut best: Vec<Option<(f32, Lines)>> = vec![None; (extent / PITCHES.start + 3) as usize];
    for (first, pitch) in shares(0, length).chain(shares(art.start, extent)).chain(whole) {
        let first = if first == 0 {
            ((art.start as f32 / pitch).floor() * pitch).round() as i32
        } else {
            first
        };
        // A sliver past the last line is the end of a guide line, not a cell.
        let cells = ((art.end - first) as f32 / pitch - 0.2).ceil().max(1.0) as i32;
        let lines = Lines { first, pitch, cells, continuity: 0.0 };
        let is_on_sheet = first >= -2 && lines.at(cells) <= length + 2;
        if !is_on_sheet
            || !(1..cells).all(|index| is_open[lines.at(index).clamp(0, length) as usize])
        {
            continue;
        }
        let Some(cost) = misfit(profile, lines, &art) else { continue };
        if let Some(kept) = best
            .get_mut(cells as usize)
            .filter(|kept| kept.is_none_or(|(least, _)| cost.1 < least - 1e-3))
        {
            *kept = Some((cost.1, Lines { continuity: cost.0, ..lines }));
        }
    }
    best.into_iter().flatten().map(|(_, lines)| lines).collect()
}

/// How much the art continues across the lines, and how badly they sit; `None` if they are no grid.
fn misfit(profile: &Profile, lines: Lines, art: &Range<i32>) -> Option<(f32, f32)> {
    let (mut sum, mut exact_sum, mut count, mut empty) = (0.0, 0.0, 0, 0);
    let mut before = profile.inside(lines.cell(0));
    for index in 1..lines.cells {
        let after = profile.inside(lines.cell(index));
        let inside = std::mem::replace(&mut before, after).between(after);
        if inside.flow == 0.0 {
            empty += 1;
            if 3 * empty > lines.cells {
                return None;
            }
            continue;
        }
        let (_, continuity) = profile.cleanest(lines.at(index), 1, inside);
        if continuity > WORST_LINE {
            return None;
        }
        (sum, count) = (sum + continuity, count + 1);
        exact_sum += profile.cleanest(lines.at(index), 0, inside).1;
    }
    let count = count.max(1) as f32;
    // Where gaps leave a choice, cells start at the sheet's corner, or else centre the art.
    let lopsided =
        ((art.start - lines.first) - (lines.at(lines.cells) - art.end)).abs() as f32 / lines.pitch;
    let oddness = if lines.first == 0 { 0.0 } else { 0.02 + 0.05 * lopsided };
    (sum / count <= MEAN_LINE).then_some((sum / count, exact_sum / count + oddness))
}
