//! The atlas formats of other engines, one file each.

mod atlas_frame;
mod bmfont;
mod extra;
mod format;
mod found;
mod libgdx;
pub(crate) mod nine_patch;
mod open;
mod page;
mod pivot;
mod plain_json;
mod plist;
mod reader;
mod redraw;
mod resize;
mod sequences;
mod starling;
mod texture_packer;
mod tiled;

pub use extra::notes_for_cegui;
pub use format::{AtlasFormat, TextureFile};
pub use open::{EXTENSIONS, open};
pub use page::Page;
pub use redraw::Redraw;

/// The command line and the Export menu offer these, in this order.
pub static ALL: &[&AtlasFormat] = &[&texture_packer::FORMAT, &starling::FORMAT, &libgdx::FORMAT];

pub fn by_id(id: &str) -> Option<&'static AtlasFormat> {
    ALL.iter().copied().find(|format| format.id == id)
}
