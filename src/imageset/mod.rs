//! CEGUI imagesets: the model; reading, writing, checking and converting.
//!
//! A file is kept as its text. Typed values are read from each tag, and writing patches only
//! the attributes whose values have changed, so that everything else survives byte for byte.

mod check;
mod convert;
pub mod export;
mod fields;
mod fix;
mod format;
mod layout;
pub mod locate;
mod model;
pub mod names;
pub mod oriented;
mod read;
pub mod store;
mod tag;
mod write;

pub use check::{Finding, Severity, TextureState, check};
pub use convert::convert;
pub use fix::Fix;
pub use format::Format;
pub use model::{AutoScale, Header, Image, Imageset, Offset, Origin, Scaling};
pub use read::{Opened, Stamp, is_imageset, open, parse, parse_fragment};
pub use write::{Rendered, fragment, render};
