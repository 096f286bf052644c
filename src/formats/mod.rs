//! The atlas formats of other engines, one file each.

mod bmfont;
mod format;
mod frame;
mod libgdx;
mod open;
mod pivot;
mod plain_json;
mod plist;
mod reader;
mod starling;
mod texture_packer;
mod tiled;

pub use format::{AtlasFormat, TextureFile};
pub use frame::FontMetrics;
pub use open::{EXTENSIONS, Page, open};

/// The command line and the Export menu offer these, in this order.
pub static ALL: &[&AtlasFormat] = &[&texture_packer::FORMAT, &starling::FORMAT, &libgdx::FORMAT];

pub fn by_id(id: &str) -> Option<&'static AtlasFormat> {
    ALL.iter().copied().find(|format| format.id == id)
}
