//! Telling sprites from background, by alpha or by a key colour.

mod scan;

use super::{Mask, Pixel, Texture};
use crate::geometry::Rect;
use std::collections::BTreeMap;

/// The colour that is not art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Background {
    /// None on a texture with transparency, and otherwise the border's main colour.
    #[default]
    Auto,
    /// Only alpha tells art from background.
    None,
    /// This red, green and blue.
    Colour([u8; 3]),
}

impl Background {
    pub(crate) fn colour_in(self, texture: &Texture) -> Option<[u8; 3]> {
        match self {
            Self::Colour(colour) => Some(colour),
            Self::Auto if !has_transparency(texture) => Some(main_border_colour(texture)),
            Self::Auto | Self::None => None,
        }
    }
}

fn has_transparency(texture: &Texture) -> bool {
    // Folding a block has no branch, so it vectorises.
    texture.pixels().chunks(1024).any(|block| {
        let all = block.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
        all >> 24 != 255
    })
}

fn main_border_colour(texture: &Texture) -> [u8; 3] {
    let mut counts = BTreeMap::<[u8; 3], u32>::new();
    for [r, g, b, _] in texture.bounds().outline().map(|(x, y)| texture.pixel(x, y)) {
        *counts.entry([r, g, b]).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.map_or([0; 3], |(colour, _)| colour)
}

/// The test that tells art from background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArtRule {
    /// Art has an alpha above this.
    pub alpha: u8,
    pub background: Option<[u8; 3]>,
    /// A colour is the background's when no channel differs by more than this.
    pub tolerance: u8,
}

impl ArtRule {
    #[inline]
    pub fn includes(self, [r, g, b, alpha]: Pixel) -> bool {
        let differs = |[key_r, key_g, key_b]: [u8; 3]| {
            r.abs_diff(key_r).max(g.abs_diff(key_g)).max(b.abs_diff(key_b)) > self.tolerance
        };
        (alpha > self.alpha) & self.background.is_none_or(differs)
    }

    /// One bit for each pixel of `area`, which lies inside the texture.
    pub fn mask(self, texture: &Texture, area: Rect) -> Mask {
        Mask::from_bands(area.width, area.height, |rows, bits| {
            scan::band(self, &Vec::from_iter(rows.map(|y| texture.row(area, area.y + y))), bits);
        })
    }
}
