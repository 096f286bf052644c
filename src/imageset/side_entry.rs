use super::untrimmed::Untrimmed;
use crate::geometry::{OrientedRect, Turn};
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
}

impl SideEntry {
    pub fn oriented(&self) -> Option<OrientedRect> {
        let (center, half_extents, degrees) = (self.center?, self.half_extents?, self.degrees?);
        Some(OrientedRect { center, half_extents, degrees })
    }

    /// Whether it has more than version 1 of the file can hold.
    pub fn is_about_packing(&self) -> bool {
        self.untrimmed.is_some() || self.turned.is_some()
    }

    pub fn is_whole(&self) -> bool {
        let has_no_box = (self.center, self.half_extents, self.degrees) == (None, None, None);
        self.oriented().is_some() || has_no_box && self.is_about_packing()
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}
