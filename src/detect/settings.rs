//! The detection methods and their settings.

use super::{Fit, Grid};
use crate::geometry::Rect;
use crate::texture::Background;

/// How boxes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// One box for each image, as an author would draw it. A small trained model chooses them.
    #[default]
    Smart,
    /// Exactly the boxes of [`merge_boxes`](crate::merge_boxes).
    Merge,
    /// One box for each group of pixels that touch at an edge or a corner.
    Islands,
    /// The cells of [`Settings::grid`] that hold art.
    Grid,
}

/// What [`detect`](crate::detect) looks for. Start from `default()` and set fields.
///
/// An unset number is 0 for [`Method::Merge`] and [`Method::Islands`]. The other methods choose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How boxes are found.
    pub method: Method,
    /// Whether boxes go round the art or round whole cells.
    pub fit: Fit,
    /// The colour that is not art.
    pub background: Background,
    /// How far a channel may be from the background's.
    pub tolerance: Option<u8>,
    /// Art has an alpha above this.
    pub alpha: Option<u8>,
    /// Pieces with at most this many pixels between them are joined.
    pub gap: Option<u8>,
    /// A box is dropped when both its sides are shorter than this.
    pub min_size: Option<u16>,
    /// The part of the texture to search. Unset, it is all of it.
    pub area: Option<Rect>,
    /// The cells for [`Method::Grid`]. Unset, they are guessed.
    pub grid: Option<Grid>,
}
