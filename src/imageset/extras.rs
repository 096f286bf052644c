//! What another engine's atlas says and CEGUI has no place for. It is kept for an export.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Of the texture as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SheetExtras {
    #[serde(rename = "premultiplied", skip_serializing_if = "std::ops::Not::not")]
    pub is_premultiplied: bool,
    /// For shrinking and for enlarging, in libGDX's words. `None` is linear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filters: Option<[String; 2]>,
    /// `x`, `y` or `xy`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
    /// On the graphics card, such as `RGBA4444`. `None` is `RGBA8888`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixel_format: Option<String>,
    /// The texture's pixels to one of the game's units. `None` is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    /// The names of each one's frames. An empty list says that the images with this name and a
    /// number had no indices in libGDX.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub animations: BTreeMap<String, Vec<String>>,
    /// Of the BMFont that the set was made from.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub glyphs: BTreeMap<char, GlyphMetrics>,
}

/// Where a glyph is drawn, and how far it moves the pen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GlyphMetrics {
    /// From the pen, on the baseline.
    pub offset: [i32; 2],
    pub advance: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageExtras {
    /// libGDX's number for it among the regions of one name. The image's name ends in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// In milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nine_patch: Option<NinePatch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NinePatch {
    /// Of the upright image when it was read. The rest means nothing at another size.
    pub size: [i32; 2],
    /// What doesn't stretch on the left, on the right, at the top and at the bottom.
    pub borders: [i32; 4],
    /// Round the content, in the same order. -1 is a side that has none of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub padding: Option<[i32; 4]>,
}

impl SheetExtras {
    /// The lowest version of the side file that holds it.
    pub(super) fn version(&self) -> u32 {
        match (self.is_empty(), self.glyphs.is_empty()) {
            (true, _) => 1,
            (_, true) => 3,
            _ => 4,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl ImageExtras {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
