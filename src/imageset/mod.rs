//! CEGUI imagesets: the model; reading, writing, checking and converting.
//!
//! A file is kept as its text. Typed values are read from each tag, and writing patches only
//! the attributes whose values have changed, so that everything else survives byte for byte.

mod check;
mod convert;
pub mod export;
mod extras;
mod fields;
mod fix;
mod format;
pub mod frame_names;
pub mod groups;
mod layout;
pub mod locate;
mod model;
pub mod names;
mod numbers;
mod open;
pub mod oriented;
mod read;
mod references;
mod side_entry;
pub mod store;
mod untrimmed;
mod utf8;
mod write;

#[doc(inline)]
pub use crate::xml::OpenError;
pub use check::{Finding, Severity, check};
pub use convert::convert;
pub use extras::{GlyphMetrics, ImageExtras, NinePatch, SheetExtras};
pub use fix::Fix;
pub use format::Format;
pub use locate::TextureState;
pub use model::{AutoScale, Header, Image, Imageset, Offset, Origin, Scaling};
pub(crate) use open::has_imageset_ending;
pub use open::{Opened, Stamp, is_imageset, open, open_as};
pub use read::{parse, parse_as, parse_fragment};
pub use untrimmed::Untrimmed;
pub use utf8::to_utf8;
pub use write::{Rendered, fragment, render, to_bytes};
