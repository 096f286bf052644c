//! Falagard, the format of CEGUI's looknfeel files: the model of a widget's look, and reading it.
//! The spellings of 0.7 and of 0.8 give the same model.

mod area;
mod colours;
mod image_source;
mod imagery;
mod look;
pub mod values;

pub use area::{Area, Dimension, Edge, FontMetric, Operator};
pub use colours::{ColourSource, Colours};
pub use image_source::ImageSource;
pub use imagery::{Component, FRAME_PARTS, Formatting, Imagery, Setting};
pub use look::{Child, Link, Look, SectionUse, read_looks};
