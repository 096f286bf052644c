//! The pitches that one axis of a sheet keeps to.
//!
//! Two things show a pitch: art that stops or changes at its lines, and a profile that recurs.

use super::axis_cells::AxisCells;
use super::profile::{Profile, folded, middle_of_lowest, quantile};

pub(super) const SMALLEST_PITCH: i32 = 6;
/// Larger cells are tried only where they share out the sheet.
const LARGEST_PITCH: i32 = 512;
const MOST_SHARES: i32 = 32;
/// The lines that get a close look.
const SHORTLIST: usize = 40;
/// A mean change of colour up to this is shading or compression noise, never a seam.
const SHADING: f32 = 3.0;
/// The quality of a single cell, of which the profile says nothing.
const UNKNOWN: f32 = 0.4;
/// A few open lines are easily found by chance, so a share of a closed one is counted in.
const DOUBT: f32 = 0.3;
const THICKEST_SPACING: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    pub lines: AxisCells,
    /// The lines before any spacing was found.
    pub unspaced: AxisCells,
    /// From 0 to 1, however many the lines are.
    pub quality: f32,
    /// The lines that have art in the cells on both sides.
    pub support: i32,
    /// The quality, weighed with the support and with how usual such lines are.
    pub score: f32,
}

pub(super) struct PeriodFinder {
    profile: Profile,
    /// The share of the variance that recurs every few pixels, as enlarged pixel art does.
    grain: [f32; SMALLEST_PITCH as usize],
    variance: f32,
    /// The change at each inner boundary, less the mean.
    swing: Vec<f32>,
}

impl PeriodFinder {
    pub fn new(profile: Profile) -> Self {
        let change = &profile.change[profile.inner(profile.art.clone())];
        // The root keeps a few sharp edges from drowning the rest.
        let mut swing: Vec<_> = change.iter().map(|change| change.sqrt()).collect();
        let count = swing.len().max(1) as f32;
        let mean = swing.iter().sum::<f32>() / count;
        swing.iter_mut().for_each(|value| *value -= mean);
        let variance = swing.iter().map(|value| value * value).sum::<f32>() / count;
        let mut periods = Self { profile, grain: Default::default(), variance, swing };
        for pitch in 2..SMALLEST_PITCH as usize {
            periods.grain[pitch] = periods.recurrence(pitch as f32).min(0.95);
        }
        periods
    }

    /// The likeliest first, each of another pitch.
    pub fn best(&self, most: usize) -> Vec<Period> {
        let mut tried = self.rough();
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        let shortlist = tried.into_iter().take(SHORTLIST);
        let mut periods: Vec<_> = shortlist.map(|(_, lines)| self.judge(lines)).collect();
        periods.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut best: Vec<Period> = Vec::new();
        for period in periods {
            let is_new =
                best.iter().all(|kept| (kept.lines.pitch - period.lines.pitch).abs() > 0.4);
            best.extend((is_new && period.support > 0 && best.len() < most).then_some(period));
        }
        best.push(self.judge(AxisCells::new(0, self.profile.length() as f32)));
        best
    }

    /// Lines of this pitch from the corner.
    pub fn cornered(&self, pitch: f32) -> Option<Period> {
        (pitch <= self.profile.length() as f32).then(|| self.judge(AxisCells::new(0, pitch)))
    }

    /// Scores lines of every pitch quickly, against what is usual on the whole sheet.
    fn rough(&self) -> Vec<(f32, AxisCells)> {
        let Profile { art, flow, jump, .. } = &self.profile;
        let (length, inner) = (self.profile.length(), self.profile.inner(art.clone()));
        let crossed: Vec<_> = flow.iter().copied().filter(|&flow| flow > 0.0).collect();
        let usual =
            Inside { flow: quantile(&crossed, 0.75), jump: quantile(&jump[inner.clone()], 0.75) };
        let continuities: Vec<_> =
            flow.iter().zip(jump).map(|(&flow, &jump)| usual.continuity(flow, jump)).collect();
        let rate = |lines: AxisCells, recurrence: f32| {
            let indices = lines.index_of(art.start) + 1..lines.index_of(art.end - 1) + 1;
            let count = indices.len() as i32;
            let continuity: f32 =
                indices.map(|n| continuities[lines.at(n).clamp(0, length) as usize]).sum();
            let quality = quality(1.0 - continuity / count.max(1) as f32, recurrence);
            (if count > 0 { self.score(lines, quality, count) } else { 0.0 }, lines)
        };
        let mut tried = Vec::new();
        for pitch in SMALLEST_PITCH..=LARGEST_PITCH.min(art.len() as i32) {
            let line = inner.start
                + middle_of_lowest(&folded(&continuities[inner.clone()], pitch as usize));
            let mut phases = [0, art.start, line as i32]
                .map(|at| AxisCells::through(at, pitch, art.start))
                .to_vec();
            // Tiles with a border of their own have their sharpest lines just beside the true ones.
            phases.retain(|lines| length % pitch != 0 || lines.first.abs() != 1);
            phases.dedup();
            let recurrence = self.recurrence(pitch as f32);
            tried.extend(phases.into_iter().map(|lines| rate(lines, recurrence)));
        }
        for count in 2..=MOST_SHARES.min(length / (2 * SMALLEST_PITCH)) {
            let lines = AxisCells::new(0, length as f32 / count as f32);
            if !lines.is_whole() || lines.pitch > LARGEST_PITCH.min(art.len() as i32) as f32 {
                tried.push(rate(lines, self.recurrence(lines.pitch)));
            }
        }
        tried
    }

    /// Holds each line against the insides of the cells beside it.
    fn judge(&self, lines: AxisCells) -> Period {
        let Profile { art, flow, jump, .. } = &self.profile;
        let inside = |index: i32| {
            let (cell, rim) = (lines.cell(index), (lines.pitch as i32 / 8).max(2));
            let middle = self.profile.inner(cell.start + rim..cell.end - rim + 1);
            let flow = flow[middle.clone()].iter().copied().fold(0.0, f32::max);
            Inside { flow: 0.7 * flow, jump: quantile(&jump[middle], 0.85) }
        };
        let indices = lines.index_of(art.start).max(0)..=lines.index_of(art.end - 1);
        let insides: Vec<_> = indices.map(|index| (index, inside(index))).collect();
        let (mut open, mut support, mut blank) = (0.0, 0, 0);
        for (&(_, before), &(index, after)) in insides.iter().zip(insides.iter().skip(1)) {
            let both = Inside {
                flow: before.flow.min(after.flow),
                jump: before.jump.midpoint(after.jump),
            };
            if both.flow == 0.0 {
                blank += 1;
                continue;
            }
            let slack = lines.rounding();
            let near = self.profile.inner(lines.at(index) - slack..lines.at(index) + slack + 1);
            open += 1.0 - near.map(|at| both.continuity(flow[at], jump[at])).fold(1.0, f32::min);
            support += 1;
        }
        let quality = match support {
            0 => UNKNOWN / (1 + blank) as f32,
            _ => quality(
                open / (support as f32 + 0.25 * blank as f32 + DOUBT),
                self.recurrence(lines.pitch),
            ),
        };
        let unspaced = lines;
        let lines = if support > 0 && lines.is_whole() { self.spaced(lines) } else { lines };
        Period { lines, unspaced, quality, support, score: self.score(lines, quality, support) }
    }

    /// Every multiple of the true pitch has its quality too, so more lines must count for more.
    fn score(&self, lines: AxisCells, quality: f32, support: i32) -> f32 {
        let is_cornered = lines.first == 0 || (lines.spacing > 0 && lines.first <= lines.spacing);
        let usualness = match (is_cornered, lines.shares_out(self.profile.length())) {
            _ if !lines.is_whole() => 0.8,
            (true, true) => 1.0,
            (true, false) => 0.82,
            (false, _) => 0.68,
        };
        let root = (support as f32 + 1.0).sqrt().sqrt();
        quality * usualness * root * root.sqrt()
    }

    /// The share of the profile's variance that a mean cell explains, beyond chance and grain.
    fn recurrence(&self, pitch: f32) -> f32 {
        let (count, whole) = (self.swing.len(), pitch as usize);
        if whole < 2 || 2 * count < 3 * whole {
            return 0.0;
        }
        let (mut sums, mut counts) = (vec![0.0; whole], vec![0.0; whole]);
        let lines = AxisCells::new(0, pitch);
        for start in (0..).map(|n| lines.at(n) as usize).take_while(|&start| start < count) {
            let cell = &self.swing[start..count.min(start + whole)];
            sums.iter_mut().zip(cell).for_each(|(sum, value)| *sum += value);
            counts[..cell.len()].iter_mut().for_each(|count| *count += 1.0_f32);
        }
        let explained: f32 = sums.iter().zip(&counts).map(|(sum, count)| sum * sum / count).sum();
        let seen: f32 = counts.iter().sum();
        let rest = (self.variance * seen - explained).max(0.0) / (seen - whole as f32).max(1.0);
        // A profile that varies by less than this is flat but for rounding.
        let share = 1.0 - (rest + 0.01) / (self.variance + 0.01);
        let grains = (2..self.grain.len()).filter(|&step| pitch % step as f32 == 0.0);
        let grain = grains.map(|step| self.grain[step]).fold(0.0, f32::max);
        ((share - grain) / (1.0 - grain)).max(0.0)
    }

    /// Leaves out rules between the cells, or rims that repeat each tile's edge.
    fn spaced(&self, lines: AxisCells) -> AxisCells {
        let Profile { art, change, flow, is_rule, .. } = &self.profile;
        let pitch = lines.pitch as i32;
        // Sheets with spacing seldom have a round pitch, and tiles with a plain border often do.
        if pitch % 8 == 0 {
            return lines;
        }
        let indices = lines.index_of(art.start) + 1..lines.index_of(art.end - 1) + 1;
        let near = |offset: i32| {
            let places = indices.clone().map(move |index| lines.at(index) + offset);
            places.filter(|at| art.contains(at)).map(|at| at as usize)
        };
        let reach = |holds: &dyn Fn(i32) -> bool| {
            (0..=THICKEST_SPACING).take_while(|&step| holds(step)).count() as i32
        };
        let is_ruled =
            |offset| 4 * near(offset).filter(|&at| is_rule[at]).count() > 3 * indices.len();
        let ruled = [reach(&|step| is_ruled(-1 - step)), reach(&is_ruled)];
        let is_still = |offset| near(offset).all(|at| change[at] == 0.0);
        let rim = reach(&|step| is_still(-1 - step) && is_still(1 + step));
        let stills = (0..pitch).filter(|&offset| is_still(offset)).count() as i32;
        let is_extruded = lines.first == 0
            && !is_still(0)
            && near(1).any(|at| flow[at] > 0.0)
            && stills <= 2 * rim + pitch / 8;
        let [before, after] = match ruled {
            _ if is_extruded && (1..=2).contains(&rim) => [rim; 2],
            [before, after] if before + after <= THICKEST_SPACING.min(pitch / 4) => ruled,
            _ => [0; 2],
        };
        AxisCells {
            spacing: before + after,
            ..AxisCells::through(lines.first + after, pitch, art.start + after)
        }
    }
}

fn quality(openness: f32, recurrence: f32) -> f32 {
    0.55 * openness * openness + 0.45 * recurrence
}

/// What is usual inside a cell.
#[derive(Clone, Copy)]
struct Inside {
    flow: f32,
    jump: f32,
}

impl Inside {
    /// How much art continues across a boundary: from 0 at a gap or a sharp seam, to 1.
    fn continuity(self, flow: f32, jump: f32) -> f32 {
        let sameness = ((self.jump + SHADING) / jump.max(f32::EPSILON)).min(1.0);
        (flow / self.flow.max(f32::EPSILON)).min(1.0) * sameness * sameness
    }
}
