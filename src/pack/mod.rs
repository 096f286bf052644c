//! Placing rectangles, on a new texture or among what is on an old one, and the pixels round them.

mod arrange;
mod rim;
mod sheet;
pub mod sheet_file;
mod space;

pub use arrange::{Arrangement, Sides, arrange};
pub use rim::Rim;
pub use sheet::{PackError, Packed, Packing, pack};
pub use space::Space;
