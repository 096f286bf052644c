//! What a few of a box's pixels say: its colours, its border, and whether it repeats.

use super::summary::SheetSummary;
use crate::detect::features::{features, least_and_most, mean_and_spread};
use crate::geometry::{Axis, Rect};
use crate::texture::{Pixel, difference};

features! {
    /// Pairs are across and down. Differences are from 0 to 1.
    pub struct SampleFeatures {
        // The lesser and the greater difference from the places beside it.
        from_neighbours: [[f32; 2]; 2],
        from_other_half: [f32; 2],
        from_mirror_image: [f32; 2],
        // The mean and the spread of red, green, blue and alpha.
        colour: [[f32; 2]; 4],
        // At three depths. A framed image has the same border on both sides.
        between_opposite_sides: [[f32; 3]; 2],
        between_top_and_left: f32,
        across_edges: [[f32; 2]; 2],
        corners_with_art: f32,
    }
}

pub fn of(summary: &SheetSummary<'_>, rect: Rect) -> SampleFeatures {
    const SAMPLES: i32 = 24;
    // Steps that share no factor with the count scatter the points evenly.
    let points: [_; SAMPLES as usize] = std::array::from_fn(|n| {
        let along =
            |step: i32, length: i32| (2 * (n as i32 * step % SAMPLES) + 1) * length / (2 * SAMPLES);
        (along(7, rect.width), along(1, rect.height))
    });
    // Fetched in a loop of their own, the pixels' cache misses overlap.
    let seen = |places: [(i32, i32); SAMPLES as usize]| {
        let mut pixels = [[0; 4]; SAMPLES as usize];
        for (pixel, (x, y)) in pixels.iter_mut().zip(places) {
            *pixel = summary.sheet.art_at(rect.x + x, rect.y + y);
        }
        pixels
    };
    let own = seen(points);
    let unlikeness = |partner: &dyn Fn(i32, i32) -> (i32, i32)| {
        let (mut sum, mut count) = (0, 0);
        for (a, b) in own.into_iter().zip(seen(points.map(|(x, y)| partner(x, y)))) {
            sum += u32::from(difference(a, b).min(64));
            count += u32::from(a[3] | b[3] != 0);
        }
        (sum + 32) as f32 / (64 * count + 64) as f32
    };
    let Rect { width, height, .. } = rect;
    let art = Vec::from_iter(own.into_iter().filter(|pixel| pixel[3] > 0));
    let side = |axis: Axis, at: i32| {
        let across = axis.other().span(rect);
        [1, 3, 5, 7, 9].map(|tenth| {
            let along = across.start + across.len() as i32 * tenth / 10;
            let (x, y) = if axis == Axis::X { (at, along) } else { (along, at) };
            summary.sheet.art_at(x, y)
        })
    };
    let corners = [0, width - 1].into_iter().flat_map(|x| [(x, 0), (x, height - 1)]);
    SampleFeatures {
        from_neighbours: [(width, 0), (0, height)].map(|(dx, dy)| {
            least_and_most([-1, 1].map(|way| unlikeness(&|x, y| (x + way * dx, y + way * dy))))
        }),
        from_other_half: [
            unlikeness(&|x, y| ((x + width / 2) % width, y)),
            unlikeness(&|x, y| (x, (y + height / 2) % height)),
        ],
        from_mirror_image: [
            unlikeness(&|x, y| (width - 1 - x, y)),
            unlikeness(&|x, y| (x, height - 1 - y)),
        ],
        colour: [0, 1, 2, 3]
            .map(|at| mean_and_spread(art.iter().map(|it| f32::from(it[at]) / 255.0))),
        between_opposite_sides: Axis::BOTH.map(|axis| {
            let span = axis.span(rect);
            [0, 1, 3].map(|depth| {
                change(side(axis, span.start + depth), side(axis, span.end - 1 - depth))
            })
        }),
        between_top_and_left: change(side(Axis::X, rect.x), side(Axis::Y, rect.y)),
        across_edges: Axis::BOTH.map(|axis| {
            let edges = [axis.span(rect).start, axis.span(rect).end];
            least_and_most(edges.map(|at| change(side(axis, at - 2), side(axis, at + 1))))
        }),
        corners_with_art: corners
            .filter(|&(x, y)| summary.sheet.mask.get(rect.x + x, rect.y + y))
            .count() as f32,
    }
}

/// The mean difference. The root makes a small one count.
pub fn change<const N: usize>(from: [Pixel; N], to: [Pixel; N]) -> f32 {
    let sum: u32 =
        from.into_iter().zip(to).map(|(a, b)| u32::from(difference(a, b).min(128))).sum();
    (sum as f32 / (128 * N) as f32).sqrt()
}
