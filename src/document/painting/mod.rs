//! Edits that change the texture's pixels, and what they start from. Like the other edits, each
//! returns an [`Edit`](super::Edit) and changes nothing itself.

mod earlier_sheets;
mod folder_names;
pub mod gather;
pub mod link;
mod loose_art;
mod page_export;
pub mod pages;
pub mod picture_file;
pub mod place;
mod redrawn;
pub mod relocate;
pub mod repack;
mod surface;

pub use loose_art::{LooseArt, Picture};
pub use page_export::PageExport;
pub use redrawn::Redrawn;
pub use surface::Surface;
