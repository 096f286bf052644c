//! What all the formats are read into.

use crate::base::limits::COORDINATE;
use crate::geometry::{OrientedRect, Rect, Turn};
use crate::imageset::{Image, Offset, Untrimmed};
use std::collections::HashMap;

/// One texture, and the frames on it.
#[derive(Default)]
pub(super) struct StatedPage {
    /// As the file names it, which may be wrong or empty.
    pub texture: String,
    pub frames: Vec<Frame>,
    /// What the file holds and an imageset can't, such as "frame durations".
    pub lost: Vec<&'static str>,
    pub metrics: Option<FontMetrics>,
}

/// What a font knows of its characters, and an imageset doesn't.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FontMetrics {
    pub glyphs: HashMap<char, GlyphMetrics>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlyphMetrics {
    /// From the pen, on the baseline.
    pub offset: [i32; 2],
    pub advance: i32,
}

#[derive(Clone, Default)]
pub(super) struct Frame {
    pub name: String,
    pub corner: [f64; 2],
    /// Of the upright picture.
    pub size: [f64; 2],
    pub turn: Option<Turn>,
    /// What was trimmed on the left and at the top.
    pub margin: [f64; 2],
    pub untrimmed_size: Option<[f64; 2]>,
    /// In pixels from the untrimmed picture's top-left corner.
    pub pivot: [f64; 2],
    pub oriented: Option<OrientedRect>,
}

impl StatedPage {
    pub fn on(texture: impl Into<String>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    pub fn loses(&mut self, what: &'static str, has_it: bool) {
        if has_it && !self.lost.contains(&what) {
            self.lost.push(what);
        }
    }
}

impl Frame {
    /// The pivot, from fractions of the untrimmed size.
    pub fn pivot_at(&mut self, [x, y]: [f64; 2]) {
        let [width, height] = self.untrimmed_size.unwrap_or(self.size);
        self.pivot = [x * width.max(1.0), y * height.max(1.0)];
    }

    pub fn has_pivot(&self) -> bool {
        self.pivot.map(whole) != [0, 0]
    }

    pub fn to_image(&self, name: &str) -> Image {
        let [[x, y], size, margin, pivot] =
            [self.corner, self.size, self.margin, self.pivot].map(|pair| pair.map(whole));
        let [width, height] = if self.turn.is_some() { [size[1], size[0]] } else { size };
        let mut image = Image::new(name, Rect::new(x, y, width, height));
        let [x, y] = [0, 1].map(|axis| (margin[axis] - pivot[axis]).clamp(-COORDINATE, COORDINATE));
        (image.offset, image.turn, image.oriented) = (Offset { x, y }, self.turn, self.oriented);
        let untrimmed = self.untrimmed_size.map(|size| Untrimmed { margin, size: size.map(whole) });
        image.untrimmed = untrimmed.filter(|it| *it != Untrimmed::whole(size) && it.holds(size));
        image
    }
}

pub(super) fn whole(number: f64) -> i32 {
    (number.round() as i32).clamp(-COORDINATE, COORDINATE)
}
