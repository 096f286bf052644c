//! What CEGUI makes of images, beyond the imageset: nine-slices, widget states, fonts, animations.

pub mod font;
mod image_table;
pub mod nine_slice;
pub mod snippets;
pub mod states;

pub use image_table::ImageTable;
