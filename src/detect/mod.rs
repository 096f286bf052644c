//! Finding the boxes on a texture, with one file or folder for each method, and all other analysis
//! of pixels.

pub(crate) mod anchors;
pub(crate) mod appearance;
mod art;
mod backdrop;
mod detector;
#[doc(hidden)]
pub mod division;
mod doubt;
mod features;
mod fit;
mod glows;
mod grid;
mod islands;
pub(crate) mod look_alikes;
pub(crate) mod matte;
mod merge;
mod model;
mod network;
pub(crate) mod refine;
mod settings;
mod shadows;
mod sheet;
mod smart;
pub(crate) mod stretch;
#[cfg(feature = "training")]
pub mod training;
mod voxels;

pub(crate) use art::{art_on, art_rule};
pub(crate) use detector::Detector;
pub use fit::Fit;
pub(crate) use grid::Tiling;
pub use grid::{Cells, Grid};
pub use merge::merge_boxes;
pub(crate) use merge::merge_mask;
pub use settings::{Method, Settings};
pub(crate) use voxels::VoxelSweep;
pub use voxels::merge_voxels;

use crate::base::language::{t, tr};
use crate::base::{Cancelled, Progress, limits, words};
use crate::geometry::Rect;
use crate::texture::Texture;
use std::fmt;

/// A box that detection found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detected {
    /// Where it is on the texture.
    pub rect: Rect,
    /// Whether it rests on a close call, and so deserves a look.
    pub unsure: bool,
    /// In percent.
    pub(crate) confidence: u8,
}

impl Detected {
    fn new(rect: Rect, confidence: u8) -> Self {
        Self { rect, unsure: false, confidence }
    }

    pub(crate) fn sure(rect: Rect) -> Self {
        Self::new(rect, 100)
    }
}

/// Why detection gave no boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DetectError {
    /// There would be more than the 250,000 that an imageset may hold.
    TooManyBoxes,
    /// [`Settings::area`] holds no pixel of the texture.
    AreaOutside,
    /// The work was stopped from outside.
    Cancelled,
}

impl From<Cancelled> for DetectError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for DetectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyBoxes => f.write_str(&tr!(
                "there are more boxes than the limit of {}; raise min-size, gap, alpha, \
                 tolerance or the cell size",
                words::grouped(limits::IMAGES)
            )),
            Self::AreaOutside => f.write_str(t("the area lies outside the texture")),
            Self::Cancelled => f.write_str(t("detection was cancelled")),
        }
    }
}

impl std::error::Error for DetectError {}

/// Boxes the art on a texture. The boxes come in reading order.
///
/// ```
/// use atlasbox::{Method, Rect, Settings, Texture, detect};
///
/// let (clear, red) = ([0, 0, 0, 0], [255, 0, 0, 255]);
/// let texture = Texture::from_rgba(4, 1, [red, red, clear, red].concat()).unwrap();
/// let mut settings = Settings::default();
/// settings.method = Method::Merge;
/// let boxes = detect(&texture, &settings)?;
/// assert_eq!(boxes[0].rect, Rect::new(0, 0, 2, 1));
/// assert_eq!(boxes[1].rect, Rect::new(3, 0, 1, 1));
/// # Ok::<(), atlasbox::DetectError>(())
/// ```
pub fn detect(texture: &Texture, settings: &Settings) -> Result<Vec<Detected>, DetectError> {
    detect_watched(texture, settings, &Progress::default())
}

/// As [`detect`], for whoever wants to watch the work or stop it.
#[doc(hidden)]
pub fn detect_watched(
    texture: &Texture,
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Detected>, DetectError> {
    Detector::new(texture, settings).run(settings.area, progress).map(|(boxes, _)| boxes)
}
