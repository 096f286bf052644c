//! Edits that change the texture's pixels, and what they start from. Like the other edits, each
//! returns an [`Edit`](super::Edit) and changes nothing itself.

mod earlier_sheets;
pub mod gather;
mod loose_art;
pub mod picture_file;
pub mod place;
mod redrawn;
pub mod relocate;
pub mod repack;
mod surface;

pub use loose_art::LooseArt;
pub use redrawn::Redrawn;
pub use surface::Surface;
