//! Writing a first skin from a set's names: a looknfeel, and a scheme that maps its widgets.
//!
//! `slots` says which names count, `pieces` finds them in a set, `widgets` writes a look for each
//! widget that has art, and `files` adds those looks to whatever is on disk.

mod area;
mod files;
mod look;
mod pieces;
mod renaming;
mod slots;
mod widgets;

pub use files::{SkinUpdate, paths_beside};
pub use pieces::{Piece, Pieces};
pub use renaming::Renaming;
pub use slots::{KINDS, Slot, SlotState, WidgetKind};
pub use widgets::Draft;
