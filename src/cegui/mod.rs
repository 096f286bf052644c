//! The rest of CEGUI, beyond the imageset: nine-slices, widget states, fonts, animations,
//! looknfeels, drawing a widget, and writing a skin.

pub mod animation_file;
mod bounds;
mod definition;
pub mod draw;
mod element;
mod falagard;
pub mod font;
pub mod font_file;
mod image_table;
pub mod library;
pub mod nine_slice;
pub mod saved_font;
pub mod skin;
pub mod snippets;
mod sprite;
pub mod states;

pub use bounds::Bounds;
pub use definition::{Definition, SetReference};
pub use image_table::ImageTable;
pub use sprite::{DISPLAY, Sprite};
