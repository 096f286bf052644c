//! The smallest texture for some rectangles.
//!
//! MaxRects fills strips of many widths in a few plain orders, and the best few are improved by
//! swapping rectangles. The effort is counted and not timed, so the result is always the same.

use crate::base::{Cancelled, Progress};
use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};
use fastrand::Rng;
use rayon::prelude::*;
use std::cmp::Reverse;

/// How many rectangles are placed in all the tries of each of the two stages, while they are few.
const EFFORT: usize = 400_000;
/// Above this, any order but by height leaves so many gaps that the time grows with the square.
const MANY: usize = 1000;
const MOST_WIDTHS: usize = 64;
const FINALISTS: usize = 8;
/// Longer than all rectangles that a texture can hold, end to end.
const STRIP_LENGTH: i32 = 1 << 30;

/// What a texture's sides may be.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    pub longest: i32,
    pub are_powers_of_two: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// Longer than was allowed, if nothing smaller was found.
    pub size: [i32; 2],
    pub corners: Vec<[i32; 2]>,
}

/// The rectangles, each with its padding on the right and below.
struct Problem<'a> {
    /// As they are, and mirrored in the diagonal, for a strip that runs across.
    sizes: [Vec<[i32; 2]>; 2],
    padding: i32,
    sides: Sides,
    progress: &'a Progress,
}

#[derive(Clone)]
struct Plan {
    runs_across: bool,
    width: i32,
    order: Vec<usize>,
}

/// Less is better, in the order of the fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    excess: i64,
    of_texture: i64,
    /// Tells apart what rounds up to the same powers of two.
    used: i64,
}

/// No size is empty. `padding` lies between the rectangles, and not round the edge.
pub fn arrange(
    sizes: &[[i32; 2]],
    padding: i32,
    sides: Sides,
    progress: &Progress,
) -> Result<Arrangement, Cancelled> {
    let padded = Vec::from_iter(sizes.iter().map(|size| size.map(|side| side + padding)));
    let mirrored = padded.iter().copied().map(mirror).collect();
    let problem = Problem { sizes: [padded, mirrored], padding, sides, progress };
    let count = sizes.len().max(1);
    let tries = EFFORT / (count * (1 + count / 200));
    let rate = |plan: Plan| Ok((problem.cost(&plan)?, plan));
    let mut rated: Vec<_> =
        problem.plain_plans(tries).into_par_iter().map(rate).collect::<Result<_, _>>()?;
    rated.sort_by_key(|(cost, _)| *cost);
    rated.truncate(FINALISTS);
    // A swap matters little among many, and a few rectangles have few orders.
    let swaps = if count > MANY { 0 } else { (tries / FINALISTS).min(2 * (count - 1).pow(2)) };
    let improve = |(seed, (cost, plan))| problem.improve(cost, plan, swaps, seed as u64);
    let improved: Vec<_> =
        rated.into_par_iter().enumerate().map(improve).collect::<Result<_, _>>()?;
    let (_, best) = improved.into_iter().min_by_key(|(cost, _)| *cost).expect("there are plans");
    let (used, corners) = problem.carry_out(&best)?;
    Ok(Arrangement { size: used.map(|side| sides.round_up(side)), corners })
}

impl Sides {
    pub fn round_up(self, side: i32) -> i32 {
        let side = side.clamp(1, 1 << 30);
        if self.are_powers_of_two { (side as u32).next_power_of_two() as i32 } else { side }
    }

    pub fn longest_allowed(self) -> i32 {
        if self.are_powers_of_two { 1 << self.longest.ilog2() } else { self.longest }
    }
}

impl Problem<'_> {
    fn plain_plans(&self, tries: usize) -> Vec<Plan> {
        let keys: [fn([i32; 2]) -> [i32; 2]; 3] = [
            |[width, height]| [height, width],
            |[width, height]| [width * height, height],
            |[width, height]| [width + height, height],
        ];
        let mut plans = Vec::new();
        for (sizes, runs_across) in self.sizes.iter().zip([false, true]) {
            let widths = self.widths(sizes, (tries / 8).clamp(2, MOST_WIDTHS));
            for key in keys.iter().take(if sizes.len() > MANY { 1 } else { keys.len() }) {
                let mut order = Vec::from_iter(0..sizes.len());
                order.sort_by_key(|&index| Reverse(key(sizes[index])));
                let plan = |&width| Plan { runs_across, width, order: order.clone() };
                plans.extend(widths.iter().map(plan));
            }
        }
        plans
    }

    /// From a square's to twice that, which keeps the texture's shape handy.
    fn widths(&self, sizes: &[[i32; 2]], count: usize) -> Vec<i32> {
        let area: f64 = sizes.iter().map(|&[width, height]| f64::from(width * height)).sum();
        let widest = sizes.iter().map(|size| size[0]).max().unwrap_or(1);
        let longest = self.sides.longest_allowed();
        let width = |step: usize| {
            let wanted = area.sqrt() * (1.0 + step as f64 / count as f64) - f64::from(self.padding);
            let side = self.sides.round_up((wanted.ceil() as i32).max(widest - self.padding));
            (side.min(longest) + self.padding).max(widest)
        };
        let mut widths = Vec::from_iter((0..count).map(width));
        if self.sides.are_powers_of_two {
            widths.push(((widths[0] - self.padding) / 2 + self.padding).max(widest));
        }
        widths.dedup();
        widths
    }

    fn improve(
        &self,
        mut cost: Cost,
        mut plan: Plan,
        swaps: usize,
        seed: u64,
    ) -> Result<(Cost, Plan), Cancelled> {
        let mut random = Rng::with_seed(seed);
        // `usize` would give other numbers on a 32-bit system.
        let mut place = |count: usize| random.u32(..count as u32) as usize;
        for _ in 0..swaps {
            let (a, b) = (place(plan.order.len()), place(plan.order.len()));
            plan.order.swap(a, b);
            match self.cost(&plan)? {
                new if new <= cost => cost = new,
                _ => plan.order.swap(a, b),
            }
        }
        Ok((cost, plan))
    }

    /// The size that it uses, and the corners.
    fn carry_out(&self, plan: &Plan) -> Result<([i32; 2], Vec<[i32; 2]>), Cancelled> {
        let sizes = &self.sizes[usize::from(plan.runs_across)];
        let mut strip = MaxRectsBin::new(plan.width, STRIP_LENGTH);
        let mut corners = vec![[0; 2]; sizes.len()];
        for &index in &plan.order {
            self.progress.check()?;
            let size = Dimension::with_id(0, sizes[index][0], sizes[index][1], 0);
            let place = strip.insert(&size, Heuristic::BottomLeftRule);
            corners[index] = place.map_or([0, STRIP_LENGTH], |place| [place.x(), place.y()]);
        }
        if plan.runs_across {
            corners.iter_mut().for_each(|corner| *corner = mirror(*corner));
        }
        let used = [0, 1].map(|axis| {
            let ends = corners.iter().zip(&self.sizes[0]);
            let end = ends.map(|(corner, size)| corner[axis].saturating_add(size[axis])).max();
            end.map_or(0, |end| end - self.padding)
        });
        Ok((used, corners))
    }

    fn cost(&self, plan: &Plan) -> Result<Cost, Cancelled> {
        let used = self.carry_out(plan)?.0;
        let [width, height] = used.map(|side| i64::from(self.sides.round_up(side)));
        let longest = i64::from(self.sides.longest_allowed());
        Ok(Cost {
            excess: (i64::from(used[0].max(used[1])) - longest).max(0),
            // Of two that are about as large, the squarer wins.
            of_texture: width * height + (width - height).pow(2) / 400,
            used: i64::from(used[0]) * i64::from(used[1]),
        })
    }
}

fn mirror([x, y]: [i32; 2]) -> [i32; 2] {
    [y, x]
}
