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
    let board = Board::find(texture, first, 0)?;
    let pixels = board.colours.map(|[r, g, b]| [r, g, b, u8::MAX]);
    Some(Separation::varying(texture, settings, &pixels, board.slack(), |x, y, pixel| {
        distance(pixel, board.colour_at(x, y, pixel))
    }))
}

pub(super) struct Board {
    pub colours: [[u8; 3]; 2],
    /// A board that was scaled has uneven squares with blended edges.
    is_even: bool,
    odd_columns: Vec<bool>,
    odd_rows: Vec<bool>,
    is_second_odd: bool,
}

impl Board {
    /// Also finds a board of only a few squares, as behind one sprite, if they are even.
    pub fn of_any_size(texture: &Texture, first: [u8; 3]) -> Option<Self> {
        Self::find(texture, first, 0)
            .or_else(|| Self::find(texture, first, 2).filter(|board| board.is_even))
    }

    /// `cut_squares` at the ends of a border count as whole ones.
    fn find(texture: &Texture, first: [u8; 3], cut_squares: usize) -> Option<Self> {
        let bounds = texture.bounds();
        let border = || sampling::outline(texture, bounds);
        let second =
            sampling::main_colour(border().filter(|&pixel| distance(pixel, first) > ALIKE))?;
        let colours = [first, second];
        if colours.iter().any(|&colour| share(border(), colour) < LEAST_SHARE) {
            return None;
        }
        let is_second = |(x, y)| {
            let pixel = texture.pixel(x, y);
            distance(pixel, second) < distance(pixel, first)
        };
        let [across, down] = Axis::BOTH.map(|axis| squares(bounds, axis, cut_squares, is_second));
        let (across, down) = (across?, down?);
        if across.side.abs_diff(down.side) > 1 {
            return None;
        }
        let (odd_columns, odd_rows) =
            (across.odd_lines(bounds.width), down.odd_lines(bounds.height));
        let is_odd = |x: i32, y: i32| odd_columns[x as usize] != odd_rows[y as usize];
        let bare = bounds.outline().filter(|&(x, y)| {
            colours.iter().any(|&colour| distance(texture.pixel(x, y), colour) <= ALIKE)
        });
        let agreement = share_of(bare, |(x, y)| is_odd(x, y) == is_second((x, y)));
        let is_even = !(0.05..0.95).contains(&agreement);
        Some(Self { colours, is_even, odd_columns, odd_rows, is_second_odd: agreement > 0.5 })
    }

    /// The board's colour under `pixel`, or on an uneven board the likeliest.
    #[inline]
    pub fn colour_at(&self, x: i32, y: i32, pixel: Pixel) -> [u8; 3] {
        if !self.is_even {
            return nearest_blend(pixel, self.colours);
        }
        let is_odd = self.odd_columns[x as usize] != self.odd_rows[y as usize];
        self.colours[usize::from(is_odd == self.is_second_odd)]
    }

    /// How far a bare pixel may be from that colour without any noise.
    pub fn slack(&self) -> u8 {
        if self.is_even { 0 } else { 2 }
    }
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
fn squares(
    bounds: Rect,
    axis: Axis,
    cut_squares: usize,
    is_second: impl Fn((i32, i32)) -> bool,
) -> Option<Squares> {
    [0, axis.other().length(bounds) - 1].into_iter().find_map(|at| {
        let line = Vec::from_iter(axis.other().line(bounds, at).points().map(&is_second));
        let changes = Vec::from_iter(
            (1..line.len()).filter(|&at| line[at] != line[at - 1]).map(|at| at as i32),
        );
        let sides = || changes.windows(2).map(|pair| pair[1] - pair[0]);
        let (side, _) = commonest(sides())?;
        let even = sides().filter(|other| other.abs_diff(side) <= 1).count() + cut_squares;
        let (start, _) = commonest(changes.iter().map(|at| at % side))?;
        (side > 1 && even >= FEWEST_SQUARES && 2 * even * side as usize >= line.len())
            .then_some(Squares { side, start })
    })
}

fn nearest_blend(pixel: Pixel, [first, second]: [[u8; 3]; 2]) -> [u8; 3] {
    let from_first =
        |colour: [u8; 3]| [0, 1, 2].map(|at| i32::from(colour[at]) - i32::from(first[at]));
    let dot = |a: [i32; 3], b: [i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let way = from_first(second);
    let whole = dot(way, way);
    let part = dot(from_first(sampling::rgb(pixel)), way).clamp(0, whole);
    [0, 1, 2].map(|at| (i32::from(first[at]) + way[at] * part / whole) as u8)
}
