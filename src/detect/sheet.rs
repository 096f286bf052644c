//! The part of a texture that detection searches, with its masks.

use super::backdrop::Separation;
use crate::geometry::Rect;
use crate::texture::{ArtRule, Mask, Pixel, Texture};
use std::borrow::Cow;

/// From this alpha a pixel is no shadow or glow.
pub(super) const SOLID: u8 = 200;

/// The part of a texture that is searched. Its top-left pixel is (0, 0).
pub(super) struct Sheet<'a> {
    texture: &'a Texture,
    area: Rect,
    /// The simple test that comes nearest to `mask`.
    pub rule: ArtRule,
    pub mask: Cow<'a, Mask>,
    /// Whether `rule.tolerance` is the measured noise on a flat background.
    pub is_noisy: bool,
    /// Further boxes worth weighing, which other ideas of the background give.
    pub hints: Vec<Rect>,
    /// The insides of ruled cells.
    pub ruled: Vec<Rect>,
}

impl<'a> Sheet<'a> {
    pub fn new(texture: &'a Texture, area: Rect, whole: &'a Separation) -> Self {
        let Separation { rule, is_noisy, ref mask, ref hints, ref ruled, .. } = *whole;
        let within = |rects: &[Rect]| {
            let parts = rects.iter().filter_map(|rect| rect.intersection(area));
            parts.map(|part| part.moved(-area.x, -area.y)).collect()
        };
        let mask = if area == texture.bounds() {
            Cow::Borrowed(mask)
        } else {
            Cow::Owned(mask.cropped(area))
        };
        Self { texture, area, rule, mask, is_noisy, hints: within(hints), ruled: within(ruled) }
    }

    pub fn bounds(&self) -> Rect {
        self.mask.bounds()
    }

    /// Whether the box is tight round its art, and no other art lies against it.
    pub fn stands_free(&self, rect: Rect) -> bool {
        self.mask.content(rect.grown(1)) == Some(rect)
    }

    /// 0 outside the sheet.
    pub fn strongest_alpha(&self, area: Rect) -> u8 {
        let Some(area) = area.intersection(self.bounds()) else { return 0 };
        let pixels = area.rows().flat_map(|y| &self.row(y)[area.x as usize..area.right() as usize]);
        pixels.map(|pixel| pixel[3]).fold(0, u8::max)
    }

    pub fn row(&self, y: i32) -> &'a [Pixel] {
        self.texture.row(self.area, self.area.y + y)
    }

    /// The pixel if it is art, and otherwise a clear one. No branch waits for the mask.
    #[inline]
    pub fn art_at(&self, x: i32, y: i32) -> Pixel {
        if !self.bounds().contains(x, y) {
            return [0; 4];
        }
        (u32::from_le_bytes(self.pixel(x, y)) * u32::from(self.mask.get(x, y))).to_le_bytes()
    }

    pub fn pixel(&self, x: i32, y: i32) -> Pixel {
        self.texture.pixel(self.area.x + x, self.area.y + y)
    }
}
