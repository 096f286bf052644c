//! The rest of CEGUI, beyond the imageset: nine-slices, widget states, fonts, animations,
//! looknfeels, drawing a widget, and writing a skin.

mod bounds;
pub mod draw;
mod element;
mod falagard;
pub mod font;
mod image_table;
pub mod library;
pub mod nine_slice;
pub mod skin;
pub mod snippets;
mod sprite;
pub mod states;

pub use bounds::Bounds;
pub use image_table::ImageTable;
pub use sprite::{DISPLAY, Sprite};
