//! The squares that paint programs show for transparency, saved into the picture.

use super::Separation;
use super::sampling::{self, ALIKE, commonest, distance, share, share_of};
use crate::detect::Settings;
use crate::geometry::{Axis, Rect};
use crate::texture::{Pixel, Texture};

/// Each of the two colours makes up this much of the border.
const LEAST_SHARE: f32 = 0.25;
const FEWEST_SQUARES: usize = 3;

pub(super) fn separate(
    texture: &Texture,
    settings: &Settings,
    first: [u8; 3],
) -> Option<Separation> {
    let bounds = texture.bounds();
    let border = || sampling::outline(texture, bounds);
    let second = sampling::main_colour(border().filter(|&pixel| distance(pixel, first) > ALIKE))?;
    let colours = [first, second];
    if colours.iter().any(|&colour| share(border(), colour) < LEAST_SHARE) {
        return None;
    }
    let is_second = |(x, y)| {
        let pixel = texture.pixel(x, y);
        distance(pixel, second) < distance(pixel, first)
    };
    let [across, down] = Axis::BOTH.map(|axis| squares(bounds, axis, is_second));
    let (across, down) = (across?, down?);
    if across.side.abs_diff(down.side) > 1 {
        return None;
    }
    let (odd_columns, odd_rows) = (across.odd_lines(bounds.width), down.odd_lines(bounds.height));
    let is_odd = |x: i32, y: i32| odd_columns[x as usize] != odd_rows[y as usize];
    let bare = bounds.outline().filter(|&(x, y)| {
        colours.iter().any(|&colour| distance(texture.pixel(x, y), colour) <= ALIKE)
    });
    let agreement = share_of(bare, |(x, y)| is_odd(x, y) == is_second((x, y)));
    let pixels = colours.map(|[r, g, b]| [r, g, b, u8::MAX]);
    Some(if (0.05..0.95).contains(&agreement) {
        // A board that was scaled has uneven squares with blended edges.
        Separation::varying(texture, settings, &pixels, 2, |_, _, pixel| {
            distance_from_blend(pixel, colours)
        })
    } else {
        Separation::varying(texture, settings, &pixels, 0, |x, y, pixel| {
            distance(pixel, colours[usize::from(is_odd(x, y) == (agreement > 0.5))])
        })
    })
}

struct Squares {
    side: i32,
    start: i32,
}

impl Squares {
    /// As a table, since dividing for each pixel would take most of the time.
    fn odd_lines(&self, count: i32) -> Vec<bool> {
        (0..count).map(|at| (at + self.side - self.start) / self.side % 2 == 1).collect()
    }
}

/// The even steps in which the colours alternate along one of the two borders that run along `axis`.
fn squares(bounds: Rect, axis: Axis, is_second: impl Fn((i32, i32)) -> bool) -> Option<Squares> {
    [0, axis.other().length(bounds) - 1].into_iter().find_map(|at| {
        let line = Vec::from_iter(axis.other().line(bounds, at).points().map(&is_second));
        let changes = Vec::from_iter(
            (1..line.len()).filter(|&at| line[at] != line[at - 1]).map(|at| at as i32),
        );
        let sides = || changes.windows(2).map(|pair| pair[1] - pair[0]);
        let (side, _) = commonest(sides())?;
        let even = sides().filter(|other| other.abs_diff(side) <= 1).count();
        let (start, _) = commonest(changes.iter().map(|at| at % side))?;
        (side > 1 && even >= FEWEST_SQUARES && 2 * even * side as usize >= line.len())
            .then_some(Squares { side, start })
    })
}

fn distance_from_blend(pixel: Pixel, [first, second]: [[u8; 3]; 2]) -> u8 {
    let from_first =
        |colour: [u8; 3]| [0, 1, 2].map(|at| i32::from(colour[at]) - i32::from(first[at]));
    let dot = |a: [i32; 3], b: [i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let way = from_first(second);
    let whole = dot(way, way);
    let part = dot(from_first(sampling::rgb(pixel)), way).clamp(0, whole);
    distance(pixel, [0, 1, 2].map(|at| (i32::from(first[at]) + way[at] * part / whole) as u8))
}
