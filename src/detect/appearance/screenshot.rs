//! Which image is in a crop of a screenshot, at an unknown scale and on an unknown background.
//!
//! Each candidate is laid over the background in a window of the crop. Its cost is the negative log
//! of how much likelier that makes the window's pixels than the background alone. The background is
//! known only by the crop's rim: where that is flat an outline counts, and where it is busy only
//! the opaque parts do.

use super::cells::mean_colours;
use super::signature::{Appearance, COARSE, FINE};
use crate::base::Progress;
use crate::texture::{Pixel, Texture};
use rayon::prelude::*;

/// A larger crop is reduced to this many pixels a side.
const LARGEST_SIDE: usize = 144;
/// The margins that every candidate is tried with, on each side, as parts of the crop.
const MARGINS: [f32; 4] = [0.0, 0.07, 0.14, 0.22];
/// How many of the best candidates have their windows adjusted, and by which part of the crop.
const ROUNDS: [(usize, f32); 4] = [(160, 0.036), (60, 0.018), (30, 0.009), (16, 0.004)];
/// The squared distance of colours that a right match still has. A coarse window fits worse.
const COARSE_NOISE: f32 = 300.0;
const FINE_NOISE: f32 = 30.0;
/// Ways to move a window's left, top, right and bottom edge.
const MOVES: [[f32; 4]; 7] = [
    [1.0, 0.0, 1.0, 0.0],
    [0.0, 1.0, 0.0, 1.0],
    [-1.0, -1.0, 1.0, 1.0],
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, 0.0, 1.0],
];

type Colour = [f32; 3];
/// Left, top, right and bottom, as parts of the crop.
type Window = [f32; 4];

pub struct Screenshot {
    /// In its own pixels.
    size: [f32; 2],
    /// Of the reduced crop.
    columns: usize,
    rows: usize,
    /// The summed-area table, with one more row and column.
    sums: Vec<Colour>,
    background: Colour,
    /// The usual squared distance of the rim from `background`.
    spread: f32,
}

/// The colours in a window's cells.
struct Sample {
    window: Window,
    cells: Vec<Colour>,
    noise: f32,
    cost_as_background: f32,
}

struct Placed {
    candidate: usize,
    window: Window,
    cost: f32,
}

impl Screenshot {
    pub fn of(picture: &Texture) -> Self {
        let [columns, rows] = picture.size().map(|side| LARGEST_SIDE.min(side as usize));
        let pixels = mean_colours(picture, picture.bounds(), [columns, rows]);
        let (mut sums, mut rim) = (vec![[0.0; 3]; (columns + 1) * (rows + 1)], Vec::new());
        for (y, row) in pixels.chunks(columns).enumerate() {
            let mut of_row = [0.0; 3];
            for (x, &[r, g, b, _]) in row.iter().enumerate() {
                of_row = plus(of_row, [r, g, b], 1.0);
                let above = y * (columns + 1) + x + 1;
                sums[above + columns + 1] = plus(sums[above], of_row, 1.0);
                if x == 0 || y == 0 || x + 1 == columns || y + 1 == rows {
                    rim.push([r, g, b]);
                }
            }
        }
        let background = [0, 1, 2].map(|channel| quantile(rim.iter().map(|it| it[channel]), 0.5));
        let spread = quantile(rim.iter().map(|&it| squared(plus(it, background, -1.0))), 0.6);
        let size = picture.size().map(|side| side as f32);
        Self { size, columns, rows, sums, background, spread }
    }

    pub fn rank(&self, candidates: &[&Appearance], progress: &Progress) -> Vec<usize> {
        let pairs = || MARGINS.into_iter().flat_map(|a| MARGINS.map(|b| (a, 1.0 - b)));
        let windows = pairs()
            .flat_map(|(left, right)| pairs().map(move |(top, bottom)| [left, top, right, bottom]));
        let samples = Vec::from_iter(windows.map(|it| self.sample(it, COARSE, COARSE_NOISE)));
        let place = |(candidate, it): (usize, &&Appearance)| {
            progress.check().ok()?;
            // The whole crop is always tried, so that an image of another shape has a rank too.
            let fitting = samples[1..].iter().filter(|s| self.stretch(it, s.window) < 0.06);
            let tried = samples[..1].iter().chain(fitting).map(|sample| Placed {
                candidate,
                window: sample.window,
                cost: self.cost(it, &it.coarse, sample),
            });
            tried.min_by(|a, b| a.cost.total_cmp(&b.cost))
        };
        let mut placed: Vec<_> = candidates.par_iter().enumerate().filter_map(place).collect();
        placed.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for (count, step) in ROUNDS {
            let count = count.min(placed.len());
            let best = &mut placed[..count];
            best.par_iter_mut().for_each(|it| self.adjust(it, candidates[it.candidate], step));
            best.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        placed.into_iter().map(|it| it.candidate).collect()
    }

    /// Moves the window's edges for as long as that lowers the cost.
    fn adjust(&self, placed: &mut Placed, candidate: &Appearance, step: f32) {
        let cost_in =
            |window| self.cost(candidate, &candidate.fine, &self.sample(window, FINE, FINE_NOISE));
        placed.cost = cost_in(placed.window);
        for _sweep in 0..3 {
            let before = placed.cost;
            for edges in MOVES {
                for step in [step, -step] {
                    let window = [0, 1, 2, 3]
                        .map(|edge| (placed.window[edge] + step * edges[edge]).clamp(0.0, 1.0));
                    let is_open = window[2] - window[0] > 0.2 && window[3] - window[1] > 0.2;
                    let cost = (is_open && window != placed.window).then(|| cost_in(window));
                    if let Some(cost) = cost.filter(|cost| *cost < placed.cost) {
                        (placed.window, placed.cost) = (window, cost);
                        break;
                    }
                }
            }
            if placed.cost == before {
                break;
            }
        }
    }

    fn cost(&self, candidate: &Appearance, cells: &[Pixel], sample: &Sample) -> f32 {
        let mut cost = 0.0;
        for (&[r, g, b, alpha], &seen) in cells.iter().zip(&sample.cells) {
            let clear = 1.0 - f32::from(alpha) / 255.0;
            let expected = plus([r.into(), g.into(), b.into()], self.background, clear);
            let variance = sample.noise + clear * clear * self.spread;
            cost += surprise(squared(plus(seen, expected, -1.0)), variance);
        }
        let [left, top, right, bottom] = sample.window;
        let area = (right - left) * (bottom - top);
        let scale = area * self.size[0] * self.size[1] / (candidate.size[0] * candidate.size[1]);
        // Scales from a half to double are all as likely, and the others less so.
        let odd_scale = (0.5 * scale.log2().abs() - 1.1).clamp(0.0, 1.0);
        area * (cost - sample.cost_as_background) / cells.len() as f32
            + 8.0 * self.stretch(candidate, sample.window).min(1.0)
            + odd_scale
    }

    /// By which part the window's shape differs from the candidate's, beyond a rounded pixel.
    #[inline]
    fn stretch(&self, candidate: &Appearance, [left, top, right, bottom]: Window) -> f32 {
        let (width, height) = ((right - left) * self.size[0], (bottom - top) * self.size[1]);
        let (a, b) = (width * candidate.size[1], height * candidate.size[0]);
        let rounding = 0.5 * (candidate.size[0] + candidate.size[1]);
        ((a - b).abs() - rounding).max(0.0) / a.min(b)
    }

    fn sample(&self, window: Window, side: usize, noise: f32) -> Sample {
        let [left, top, right, bottom] = window;
        let lines = |start: f32, end: f32, length: usize| {
            Vec::from_iter((0..=side).map(|line| {
                let at = (start + (end - start) * line as f32 / side as f32) * length as f32;
                let whole = (at as usize).min(length - 1);
                (whole, at - whole as f32)
            }))
        };
        let (across, stride) = (lines(left, right, self.columns), self.columns + 1);
        let mut corners = Vec::with_capacity((side + 1) * (side + 1));
        for (y, down) in lines(top, bottom, self.rows) {
            let (upper, lower) = self.sums[y * stride..].split_at(stride);
            for &(x, part) in &across {
                let above = between(upper[x], upper[x + 1], part);
                corners.push(between(above, between(lower[x], lower[x + 1], part), down));
            }
        }
        let pixels = (right - left) * (bottom - top) * (self.columns * self.rows) as f32;
        let per_pixel = (side * side) as f32 / pixels;
        let (mut cells, mut cost_as_background) = (Vec::with_capacity(side * side), 0.0);
        for y in 0..side {
            let (upper, lower) = corners[y * (side + 1)..].split_at(side + 1);
            for x in 0..side {
                let [above, below] =
                    [plus(upper[x + 1], upper[x], -1.0), plus(lower[x + 1], lower[x], -1.0)];
                let colour = plus([0.0; 3], plus(below, above, -1.0), per_pixel);
                let distance = squared(plus(colour, self.background, -1.0));
                cost_as_background += surprise(distance, noise + self.spread);
                cells.push(colour);
            }
        }
        Sample { window, cells, noise, cost_as_background }
    }
}

/// The negative log of a Cauchy density, whose long tail forgives a few cells that are quite wrong.
#[inline(always)]
fn surprise(squared_distance: f32, variance: f32) -> f32 {
    2.0 * rough_log2(variance + squared_distance) - 0.5 * rough_log2(variance)
}

/// A float's bits are its logarithm to within 0.09, and much faster to come by.
#[inline(always)]
fn rough_log2(value: f32) -> f32 {
    value.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

#[inline(always)]
fn plus(a: Colour, b: Colour, times: f32) -> Colour {
    [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]]
}

#[inline(always)]
fn between(a: Colour, b: Colour, part: f32) -> Colour {
    plus(a, plus(b, a, -1.0), part)
}

#[inline(always)]
fn squared([r, g, b]: Colour) -> f32 {
    r * r + g * g + b * b
}

fn quantile(values: impl Iterator<Item = f32>, part: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * part) as usize).copied().unwrap_or_default()
}
