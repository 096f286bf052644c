//! Making textures out of others. Pixels are copied, and never blended.

use super::{ArtRule, Mask, Pixel, Texture};
use crate::base::limits;
use crate::geometry::{Rect, Turn};

#[doc(hidden)]
impl Texture {
    /// `None` if a side is below 1 or above the limit.
    pub fn filled([width, height]: [i32; 2], fill: Pixel) -> Option<Self> {
        let sides = 1..=limits::TEXTURE_SIDE as i32;
        (sides.contains(&width) && sides.contains(&height)).then(|| Self {
            width: width as u32,
            height: height as u32,
            rgba: fill.repeat(width as usize * height as usize),
        })
    }

    /// What lies outside the texture is clear. `None` as for [`Self::filled`].
    pub fn cropped(&self, area: Rect) -> Option<Self> {
        let mut part = Self::filled([area.width, area.height], [0; 4])?;
        part.copy(self, area, [0, 0]);
        Some(part)
    }

    pub(crate) fn size(&self) -> [i32; 2] {
        [self.width as i32, self.height as i32]
    }

    pub(crate) fn put(&mut self, picture: &Self, corner: [i32; 2]) {
        self.copy(picture, picture.bounds(), corner);
    }

    /// Puts `area` of `source` at a corner, as far as both textures reach.
    pub(crate) fn copy(&mut self, source: &Self, area: Rect, [x, y]: [i32; 2]) {
        let (dx, dy) = (x - area.x, y - area.y);
        let there = area.intersection(source.bounds());
        let Some(from) = there.and_then(|it| it.intersection(self.bounds().moved(-dx, -dy))) else {
            return;
        };
        for y in from.rows() {
            self.row_mut(from.moved(dx, dy), y + dy).copy_from_slice(source.row(from, y));
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, pixel: Pixel) {
        let area = area.intersection(self.bounds()).unwrap_or_default();
        area.rows().for_each(|y| self.row_mut(area, y).fill(pixel));
    }

    pub(crate) fn set_pixel(&mut self, x: i32, y: i32, pixel: Pixel) {
        self.row_mut(Rect::new(x, y, 1, 1), y)[0] = pixel;
    }

    pub(super) fn row_mut(&mut self, area: Rect, y: i32) -> &mut [Pixel] {
        let start = y as usize * self.width as usize + area.x as usize;
        &mut self.rgba.as_chunks_mut().0[start..start + area.width as usize]
    }

    /// Whether `other` has the pixels that this one has in `area`.
    pub(crate) fn shows_the_same(&self, other: &Self, area: Rect) -> bool {
        area.intersection(self.bounds()).is_none_or(|area| {
            other.bounds().encloses(area)
                && area.rows().all(|y| self.row(area, y) == other.row(area, y))
        })
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let bounds = turn.part_of(self.bounds(), self.bounds());
        let pixel = |(x, y)| {
            let from = turn.back().part_of(bounds, Rect::new(x, y, 1, 1));
            self.pixel(from.x, from.y)
        };
        Self {
            width: bounds.width as u32,
            height: bounds.height as u32,
            rgba: bounds.points().flat_map(pixel).collect(),
        }
    }

    /// With `colour` transparent.
    pub(crate) fn keyed_out(&self, colour: [u8; 3], tolerance: u8) -> Self {
        let rule = ArtRule { alpha: 0, background: Some(colour), tolerance };
        self.clone().cleared_outside(&rule.mask(self, self.bounds()))
    }

    /// Beside `art` a cleared pixel takes the art's colour, or its own would show as a fringe when
    /// the image is scaled.
    pub(crate) fn cleared_outside(mut self, art: &Mask) -> Self {
        let near_art = art.smeared(2);
        for (x, y) in self.bounds().points() {
            if self.pixel(x, y)[3] > 0 && !art.get(x, y) {
                let around = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
                let mut around = around.into_iter().map(|(dx, dy)| (x + dx, y + dy));
                let nearest =
                    near_art.get(x + 1, y + 1).then(|| around.find(|&(x, y)| art.get(x, y)));
                let [red, green, blue, _] =
                    nearest.flatten().map_or([0; 4], |(x, y)| self.pixel(x, y));
                self.set_pixel(x, y, [red, green, blue, 0]);
            }
        }
        self
    }
}
