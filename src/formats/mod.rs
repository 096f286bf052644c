//! The atlas formats of other engines, one file each.

mod format;
mod pivot;
mod starling;
mod texture_packer;

pub use format::{AtlasFormat, TextureFile};

/// The command line and the Export menu offer these, in this order.
pub static ALL: &[&AtlasFormat] = &[&texture_packer::FORMAT, &starling::FORMAT];

pub fn by_id(id: &str) -> Option<&'static AtlasFormat> {
    ALL.iter().copied().find(|format| format.id == id)
}
