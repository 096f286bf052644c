//! Bounding boxes for game assets: the icons on a texture, the cells of a map, voxels and meshes.
//!
//! What these pages show is the public API, and keeps working in later releases. The modules
//! that they hide are there for the `atlasbox` program and its tests, and may change at any time.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod base;
#[doc(hidden)]
pub mod cegui;
#[doc(hidden)]
pub mod cli;
mod detect;
#[doc(hidden)]
pub mod document;
#[doc(hidden)]
pub mod follow;
#[doc(hidden)]
pub mod formats;
mod geometry;
#[doc(hidden)]
pub mod imageset;
#[doc(hidden)]
pub mod pack;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod session;
mod texture;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;
#[doc(hidden)]
pub mod xml;

pub use base::FileError;
#[doc(hidden)]
pub use detect::detect_watched;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use detect::training;
pub use detect::{
    Cells, DetectError, Detected, Fit, Grid, Method, Settings, detect, merge_boxes, merge_voxels,
};
#[doc(hidden)]
pub use geometry::mesh::read_points;
pub use geometry::{Cuboid, FitError, OrientedBox, OrientedRect, Rect};
pub use texture::{Background, Texture};
