//! One image's record in the side file.

use super::extras::ImageExtras;
use super::untrimmed::Untrimmed;
use crate::geometry::{OrientedRect, Turn};
use crate::texture::PackedChannel;
use serde::{Deserialize, Serialize};

/// What the side file holds for one image.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SideEntry {
    pub image: String,
    /// How many earlier images have the same name.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub repeat: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub half_extents: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub degrees: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untrimmed: Option<Untrimmed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turned: Option<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub packed: Option<PackedChannel>,
    #[serde(default, skip_serializing_if = "ImageExtras::is_empty")]
    pub extras: ImageExtras,
}

impl SideEntry {
    pub fn oriented(&self) -> Option<OrientedRect> {
        let (center, half_extents, degrees) = (self.center?, self.half_extents?, self.degrees?);
        Some(OrientedRect { center, half_extents, degrees })
    }

    /// The lowest version of the file that holds it.
    pub fn version(&self) -> u32 {
        if self.turned == Some(Turn::Half) || self.packed.is_some() || !self.extras.is_empty() {
            3
        } else if self.untrimmed.is_some() || self.turned.is_some() {
            2
        } else {
            1
        }
    }

    pub fn is_whole(&self) -> bool {
        let has_no_box = (self.center, self.half_extents, self.degrees) == (None, None, None);
        self.oriented().is_some() || has_no_box && self.version() > 1
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}
